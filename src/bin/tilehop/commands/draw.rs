use std::collections::HashSet;

use tilehop::{Board, Error, Format, Found};

use crate::destination::Destination;
use crate::exit::{Status, note, say};
use crate::input::{BoardFile, read, with_notes};
use crate::options::{BOARD_FORMATS, Drawing, format_among, stated_format};

/// Draw boards, with where they are stuck or at fault
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop draw game.txt
  tilehop draw game.txt --hops --animate -o game.svg
  tilehop tour 12 --rocks 20 -n 6 | tilehop draw - -o levels.pdf")]
pub struct Args {
    #[command(flatten)]
    input: BoardFile,
    #[command(flatten)]
    drawing: Drawing,
    /// Print a JSON object for each board
    #[arg(long)]
    json: bool,
    /// The format, if not the extension's or grid
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(BOARD_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

/// Nothing is written until every board has been read, so they are all held.
const MAX_BOARDS: usize = 100_000;

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let stated = stated_format(self.json, self.format);
        let format_of_one = self.destination.format(stated, Format::Grid)?;
        let format_of_several = self.destination.format_of_several(stated, Format::Grid)?;
        let boards = self.boards()?;
        for board in &boards {
            self.destination
                .admit(board.size(), "draw it with -o FILE.png")?;
        }
        let output = |format| {
            self.drawing
                .output(format)
                .colour(self.destination.takes_colour())
        };
        if let [board] = boards.as_slice() {
            self.destination
                .write(|out| output(format_of_one).write_board(board, out))?;
        } else {
            self.destination
                .write_several(|out| output(format_of_several).write_boards(&boards, out))?;
        }
        boards.iter().for_each(|board| say(board.verify()));
        Ok(Status::Yes)
    }

    fn boards(&self) -> anyhow::Result<Vec<Board>> {
        let (mut boards, mut cells, mut said) = (Vec::new(), 0, HashSet::new());
        let keep = |found: Found| {
            let (board, notes) = with_notes(found, Found::into_board)?;
            notes
                .into_iter()
                .filter(|text| said.insert(text.clone()))
                .for_each(|text| note(&text));
            cells += board.size().cells();
            boards.push(board);
            if cells > Board::MAX_CELLS || boards.len() > MAX_BOARDS {
                return Err(Error::Limit(
                    "draw takes up to 100,000 boards, with 4,000,000 cells in all".into(),
                ));
            }
            Ok(())
        };
        read(&self.input.file, |input| {
            self.input.reader().read_each(input, keep)
        })?;
        Ok(boards)
    }
}

use std::collections::HashSet;

use tilehop::{Board, Error, Format, Found};

use crate::destination::Destination;
use crate::exit::{Status, note, say};
use crate::input::{BoardFile, read, with_notes};
use crate::options::{BOARD_FORMATS, Drawing, format_among};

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
    /// The format, if not the extension's or grid
    #[arg(long, value_name = "F", value_parser = format_among(BOARD_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

/// Nothing is written until every board has been read, so they are all held.
const MAX_BOARDS: usize = 100_000;

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.destination.format(self.format, Format::Grid)?;
        let boards = self.boards()?;
        boards
            .iter()
            .try_for_each(|board| self.destination.admit(board.size(), "draw it with -o FILE.png"))?;
        let output = self.drawing.output(format).colour(self.destination.takes_colour());
        self.destination.write(|out| match format {
            Format::Svg | Format::Png | Format::Pdf => output.write_boards(&boards, out),
            _ => boards.iter().enumerate().try_for_each(|(index, board)| {
                out.write_all(if index > 0 && format != Format::Json { b"\n" } else { b"" })?;
                output.write_board(board, &mut *out)
            }),
        })?;
        boards.iter().for_each(|board| say(board.verify()));
        Ok(Status::Yes)
    }

    fn boards(&self) -> anyhow::Result<Vec<Board>> {
        let (mut boards, mut cells, mut said) = (Vec::new(), 0, HashSet::new());
        let keep = |found: Found| {
            let (board, notes) = with_notes(found, Found::into_board)?;
            notes.into_iter().filter(|text| said.insert(text.clone())).for_each(|text| note(&text));
            cells += board.size().cells();
            boards.push(board);
            if cells > Board::MAX_CELLS || boards.len() > MAX_BOARDS {
                return Err(Error::Limit(
                    "draw takes up to 100,000 boards, with 4,000,000 cells in all".into(),
                ));
            }
            Ok(())
        };
        read(&self.input.file, |input| self.input.reader().read_each(input, keep))?;
        Ok(boards)
    }
}

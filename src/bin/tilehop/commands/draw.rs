use tilehop::{Format, Found};

use crate::destination::Destination;
use crate::exit::{Status, say};
use crate::input::BoardFile;
use crate::options::{Drawing, format_among};

/// Draw a board, with where it is stuck or at fault
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop draw game.txt
  tilehop draw game.txt --hops --animate -o game.svg")]
pub struct Args {
    #[command(flatten)]
    input: BoardFile,
    #[command(flatten)]
    drawing: Drawing,
    /// The format, if not the extension's or grid
    #[arg(long, value_name = "F", value_parser = format_among(&[Format::Grid, Format::Csv, Format::Json, Format::Svg, Format::Png, Format::Pdf]))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.destination.format(self.format, Format::Grid)?;
        let (board, _) = self.input.board(Found::into_board)?;
        self.destination.admit(board.size(), "draw it with -o FILE.png")?;
        let output = self.drawing.output(format).colour(self.destination.takes_colour());
        self.destination.write(|out| output.write_board(&board, out))?;
        say(board.verify());
        Ok(Status::Yes)
    }
}

use std::num::NonZero;
use std::path::PathBuf;

use tilehop::{Board, Format, Found, Grade, Setter, Size};

use crate::bar::Bar;
use crate::destination::{Destination, write_json};
use crate::exit::Status;
use crate::input::Reading;
use crate::options::{Seeding, Styling, format_among, named_among, positive};

/// Make a puzzle with some numbers given and exactly one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop puzzle 8 --grade easy
  tilehop puzzle --seed random | tilehop solve - --explain
  tilehop puzzle 8 -n 6 -o sheet.pdf
  tilehop puzzle --shape heart.txt --json")]
pub struct Args {
    /// One number, or ROWSxCOLS, up to 400 cells
    #[arg(default_value = "10", allow_negative_numbers = true, conflicts_with = "shape")]
    size: Size,
    /// Use the cells of this board, which may have holes
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// The hardest kind of deduction that it needs
    #[arg(long, default_value = "medium", value_parser = named_among(Grade::ALL, Grade::name))]
    grade: Grade,
    #[command(flatten)]
    seeding: Seeding,
    /// Make N puzzles, from consecutive seeds
    #[arg(short = 'n', value_name = "N", default_value = "1", value_parser = positive::<NonZero<u64>>)]
    count: NonZero<u64>,
    /// Print a JSON object for each, with its solution
    #[arg(long)]
    json: bool,
    /// Draw empty grids to play on, and no puzzle
    #[arg(long, conflicts_with_all = ["json", "grade"])]
    blank: bool,
    /// The format, if not the extension's or grid
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(&[Format::Grid, Format::Csv, Format::Json, Format::Svg, Format::Png, Format::Pdf]))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    styling: Styling,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let format =
            self.destination.format(self.json.then_some(Format::Json).or(self.format), Format::Grid)?;
        let shape = self
            .shape
            .as_ref()
            .map(|path| self.reading.board(path, None, Found::into_board))
            .transpose()?
            .map(|(board, _)| board);
        let (output, count) = (self.styling.output(format), self.count.get());
        if self.blank {
            let shape = shape.map_or_else(|| Board::new(self.size), Ok)?;
            return self
                .destination
                .write(|out| output.write_blanks(&shape, count, out))
                .map(|()| Status::Yes);
        }
        output.check_count(shape.as_ref().map_or(self.size, Board::size), count)?;
        let setter = shape.as_ref().map_or_else(|| Setter::new(self.size), Setter::of_shape)?;
        let (setter, seed, bar) = (setter.grade(self.grade), self.seeding.seed()?, Bar::new("puzzles"));
        if self.destination.is_terminal() {
            bar.hide();
        }
        self.destination.write(|out| {
            let mut drawn = Vec::new();
            for number in 0..count {
                let puzzle = setter.make(seed.wrapping_add(number))?;
                match format {
                    Format::Json => write_json(&puzzle, out)?,
                    Format::Svg | Format::Png | Format::Pdf => drawn.push(puzzle),
                    _ => {
                        out.write_all(if number > 0 { b"\n" } else { b"" })?;
                        output.write_board(&puzzle.board, &mut *out)?;
                    }
                }
                bar.show(number + 1, count);
            }
            bar.hide();
            if drawn.is_empty() { Ok(()) } else { output.write_puzzles(&drawn, out) }
        })?;
        Ok(Status::Yes)
    }
}

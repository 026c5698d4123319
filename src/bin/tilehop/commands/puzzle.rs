use std::str::FromStr;

use tilehop::{Batch, Board, Builder, Error, Format, Grade, Output, Request, Setter, Size};

use crate::bar::Bar;
use crate::destination::{Destination, write_json};
use crate::exit::Status;
use crate::options::{Batching, Seeding, Styling, format_among};
use crate::shaping::{Extent, Shaping};

/// Make a puzzle with some numbers given and exactly one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop puzzle 8 --grade easy
  tilehop puzzle --seed random | tilehop solve - --explain
  tilehop puzzle 8 --grade beginner..medium -n 6 -o pack.pdf
  tilehop puzzle 16 --shape heart.png --fit --json")]
pub struct Args {
    /// One number, or ROWSxCOLS, up to 400 cells [default: 10, or a cell for each pixel of --shape]
    #[arg(allow_negative_numbers = true)]
    size: Option<Extent>,
    #[command(flatten)]
    shaping: Shaping,
    /// beginner, easy, medium, hard or expert; or a pack that rises, such as easy..hard
    #[arg(long, value_name = "G", default_value = "medium")]
    grade: Grades,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    batching: Batching,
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

#[derive(Clone, Copy)]
struct Grades {
    first: Grade,
    last: Grade,
}

impl FromStr for Grades {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        Ok(Self { first: first.parse()?, last: last.parse()? })
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let format =
            self.destination.format(self.json.then_some(Format::Json).or(self.format), Format::Grid)?;
        let Grades { first, last } = self.grade;
        let one_of_each = (first != last).then(|| Batch::new((first as u64).abs_diff(last as u64) + 1));
        let (batch, seed, bar) =
            (self.batching.batch()?.or(one_of_each), self.seeding.seed()?, Bar::new("puzzles"));
        let request = self.shaping.request(self.size, Size::new(10, 10)?)?.seed(seed);
        let (output, count) = (self.styling.output(format), batch.map_or(1, Batch::count));
        output.check_count(request.size(), count)?;
        if self.blank {
            anyhow::ensure!(
                matches!(format, Format::Svg | Format::Png | Format::Pdf),
                "--blank draws a picture; write to a .pdf, .svg or .png file"
            );
            return self
                .write_blanks(&request, batch.unwrap_or(1.into()), output, &bar)
                .map(|()| Status::Yes);
        }
        let setter = Setter::of_request(&request)?.grades(first, last);
        self.shaping.fit(setter.builder(), &bar)?;
        if self.destination.is_terminal() {
            bar.hide();
        }
        self.destination.write(|out| {
            let mut drawn = Vec::new();
            let puzzles: Box<dyn Iterator<Item = _>> = match batch {
                Some(batch) => Box::new(setter.batch(seed, batch)?),
                None => Box::new(std::iter::once(setter.make(seed))),
            };
            for (number, puzzle) in (0..).zip(puzzles) {
                let puzzle = puzzle?;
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

    fn write_blanks(
        &self,
        request: &Request,
        batch: Batch,
        output: Output<'_>,
        bar: &Bar,
    ) -> anyhow::Result<()> {
        let builder = Builder::new(request);
        self.shaping.fit(&builder, bar)?;
        self.destination.write(|out| {
            // Only rocks make one grid differ from the next.
            if self.shaping.rocks > 0 {
                let boards: Vec<Board> =
                    builder.batch(batch)?.map(|tour| Board::try_from(&tour?)).collect::<Result<_, _>>()?;
                return output.write_blank_boards(&boards, out);
            }
            let board = if self.shaping.shape.is_some() {
                Board::try_from(&builder.build(0)?)?
            } else {
                Board::new(request.size())?
            };
            output.write_blanks(&board, batch.count(), out)
        })
    }
}

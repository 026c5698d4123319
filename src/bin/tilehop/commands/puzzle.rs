//! `tilehop puzzle`: makes one puzzle or a pack of them, or draws blank grids to play on.

use std::io::Write;
use std::str::FromStr;

use tilehop::{Batch, Board, Builder, Error, Format, Grade, Output, Puzzle, Request, Setter};

use crate::bar::Bar;
use crate::destination::Destination;
use crate::exit::Status;
use crate::help::{Layout, Section};
use crate::options::{
    Batching, Extent, Seeding, Shaping, Styling, default_size, format_among, is_picture,
    stated_format,
};

/// The formats in which a puzzle can be written.
const FORMATS: &[Format] = &[
    Format::Grid,
    Format::Csv,
    Format::Table,
    Format::Json,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

const SECTIONS: &[Section] = &[
    Section {
        heading: "The puzzle",
        common: &["grade", "seed", "count"],
        rest: &["repeats", "blank"],
    },
    Section::OUTPUT,
    Section::SHAPES,
    Section {
        heading: "Pictures (SVG, PNG or PDF)",
        common: &["title", "paper"],
        rest: &["style", "width", "labels"],
    },
    Section::TYPED_SHAPE,
];

/// Make a puzzle with some numbers given and exactly one solution
#[derive(clap::Args)]
#[command(
    when_needed = |command| command.sections(SECTIONS),
    after_help = "\
Examples:
  tilehop puzzle 8 --grade easy
  tilehop puzzle 8 --grade beginner..medium -n 6 -o pack.pdf",
    after_long_help = "\
Examples:
  tilehop puzzle 8 --grade easy
  tilehop puzzle --seed random | tilehop solve - --explain
  tilehop puzzle 8 --grade beginner..medium -n 6 -o pack.pdf
  tilehop puzzle 16 --shape heart.png --fit --json"
)]
pub struct Args {
    /// The board: one number for a square, or ROWSxCOLS [default: 10]
    #[arg(allow_negative_numbers = true)]
    #[arg(long_help = "\
        Give one number for a square board, or ROWSxCOLS. It may have up to 400 cells, and the \
        default is 10. With --shape, one number is the longer side, and the default is a cell \
        for each pixel.")]
    size: Option<Extent>,
    #[command(flatten)]
    shaping: Shaping,
    /// Choose beginner, easy, medium, hard or expert, or a range such as easy..hard
    #[arg(long, value_name = "G", default_value = "medium")]
    #[arg(long_help = "\
        Choose how hard it is: beginner, easy, medium, hard or expert. A range such as \
        easy..hard makes a pack that rises from one to the other. A small board may not have the \
        harder grades.")]
    grade: Grades,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    batching: Batching,
    /// Print a JSON object for each puzzle, with its solution
    #[arg(long)]
    json: bool,
    /// Draw empty grids to play on, and no puzzle. This needs an SVG, PNG or PDF
    #[arg(long, conflicts_with_all = ["json", "grade"])]
    blank: bool,
    /// Write in this format
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(FORMATS))]
    #[arg(long_help = "\
        Write in this format. The default is that of the file's extension, or else grid, which \
        is plain text. A pdf is a worksheet with the rules and the answers, and table is CSV \
        with a row for each puzzle.")]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    styling: Styling,
}

/// The value of `--grade`: the grades of the first and the last puzzle of a pack. They are the same
/// if one grade was given.
#[derive(Clone, Copy)]
struct Grades {
    first: Grade,
    last: Grade,
}

impl FromStr for Grades {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        Ok(Self {
            first: first.parse()?,
            last: last.parse()?,
        })
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let batch = self.batch()?;
        let stated = stated_format(self.json, self.format);
        let format = match batch {
            Some(_) => self.destination.format_of_several(stated, Format::Grid)?,
            None => self.destination.format(stated, Format::Grid)?,
        };
        let seed = self.seeding.seed()?;
        let symmetry = None;
        let request = self
            .shaping
            .request(self.size, default_size()?, symmetry)?
            .seed(seed);
        let output = self.styling.output(format);
        let count = batch.map_or(1, Batch::count);
        output.check_count(request.size(), count)?;

        let bar = Bar::new("puzzles");
        if self.blank {
            anyhow::ensure!(
                is_picture(format),
                "--blank draws a picture; write to a .pdf, .svg or .png file"
            );
            self.write_blanks(&request, batch.unwrap_or(Batch::new(1)), output, &bar)?;
            return Ok(Status::Yes);
        }

        let setter = Setter::of_request(&request)?.grades(self.grade.first, self.grade.last);
        self.shaping.fit(setter.builder(), &bar)?;
        if self.destination.is_terminal() {
            bar.hide();
        }
        match batch {
            Some(batch) => self.destination.write_several(|out| {
                let puzzles = with_progress(setter.batch(seed, batch)?, count, &bar);
                write_puzzles(puzzles, output, format, out)
            })?,
            None => self.destination.write(|out| {
                let puzzles = with_progress(std::iter::once(setter.make(seed)), count, &bar);
                write_puzzles(puzzles, output, format, out)
            })?,
        }
        Ok(Status::Yes)
    }

    /// The batch of puzzles that `-n` asks for. Without `-n`, a range of grades gives a batch with
    /// one puzzle of each grade, and a single grade gives `None`.
    fn batch(&self) -> Result<Option<Batch>, Error> {
        let Grades { first, last } = self.grade;
        let asked = self.batching.batch()?;
        if asked.is_some() || first == last {
            return Ok(asked);
        }
        let grades = (first as u64).abs_diff(last as u64) + 1;
        Ok(Some(Batch::new(grades)))
    }

    /// Draws a picture of blank boards to play on: an empty grid of the board of `request` for each
    /// item of `batch`.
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
            if self.shaping.has_rocks() {
                let boards = builder.batch(batch)?.map(|tour| Board::try_from(&tour?));
                return draw_found(boards, |found: &[Board]| {
                    output.write_blank_boards(found, out)
                });
            }
            let board = if self.shaping.shape_file().is_some() {
                // Every seed tours the same cells.
                let any_seed = 0;
                Board::try_from(&builder.build(any_seed)?)?
            } else {
                Board::new(request.size())?
            };
            output.write_blanks(&board, batch.count(), out)
        })
    }
}

/// Wraps `items` in an iterator that advances the progress `bar` as each is yielded. `total` is how
/// many are expected.
fn with_progress<T>(
    items: impl Iterator<Item = T>,
    total: u64,
    bar: &Bar,
) -> impl Iterator<Item = T> {
    let mut done = 0;
    items.inspect(move |_| {
        done += 1;
        bar.show(done, total);
    })
}

/// Writes `puzzles` to `out` through `output`, whose format is `format`. Text is written as each
/// puzzle is made, and a picture once they all are.
fn write_puzzles(
    puzzles: impl Iterator<Item = Result<Puzzle, Error>>,
    output: Output<'_>,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), Error> {
    if is_picture(format) {
        return draw_found(puzzles, |found: &[Puzzle]| output.write_puzzles(found, out));
    }
    let mut writer = output.board_writer(out);
    for puzzle in puzzles {
        writer.write_puzzle(&puzzle?)?;
    }
    Ok(())
}

/// Gathers `items`, and has `draw` make one picture of them. If they end in an error, those before
/// it are still drawn, and then the error is returned.
fn draw_found<T>(
    items: impl Iterator<Item = Result<T, Error>>,
    draw: impl FnOnce(&[T]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut found = Vec::new();
    let mut outcome = Ok(());
    for item in items {
        match item {
            Ok(item) => found.push(item),
            Err(error) => {
                outcome = Err(error);
                break;
            }
        }
    }
    if !found.is_empty() {
        draw(&found)?;
    }
    outcome
}

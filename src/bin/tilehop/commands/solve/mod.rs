mod choices;
mod completions;
mod reasons;

use std::fmt::Display;
use std::num::NonZero;
use std::time::Duration;

use clap::ArgGroup;
use serde::Serialize;
use tilehop::{Board, Format, Found, Message, Outcome, Output, Solution, Solver, Watch};

use crate::bar::Bar;
use crate::destination::{Destination, print};
use crate::exit::{Status, say};
use crate::input::{BoardFile, Report};
use crate::options::{BOARD_FORMATS, Drawing, format_among, positive, seconds, stated_format};

/// What is said after an answer that the time cut short.
const MORE_TIME: &str = "try a longer --timeout";

/// Complete a game or a shaped board, or say where the game was lost
#[derive(clap::Args)]
#[command(group = ArgGroup::new("question"), group = ArgGroup::new("completions"), after_help = "\
Examples:
  tilehop solve game.txt
  tilehop solve game.txt --hint
  tilehop solve puzzle.txt --hint -o hint.png
  tilehop solve game.txt --hops -o better.svg
  tilehop solve game.txt --moves
  tilehop solve clues.txt --count --limit 2
  tilehop solve shape.txt --starts")]
pub struct Args {
    #[command(flatten)]
    input: BoardFile,
    /// The last cell must be a hop from the first
    #[arg(long)]
    closed: bool,
    /// Print only the cell of the next winning step, which on a puzzle is the easiest deduction; or draw it
    #[arg(long, group = "question")]
    hint: bool,
    /// Map the cells that can start a tour of the shape
    #[arg(long, group = "question")]
    starts: bool,
    /// Say of each legal hop whether it still wins
    #[arg(long, group = "question")]
    moves: bool,
    /// Give the deductions that fill in a puzzle, in plain words, and its grade
    #[arg(long, group = "question")]
    explain: bool,
    /// Count the ways to complete the board
    #[arg(long, groups = ["question", "completions"])]
    count: bool,
    /// Print every way to complete the board
    #[arg(long, groups = ["question", "completions"])]
    all: bool,
    /// Stop at N completions; --count --limit 2 asks whether a solution is unique
    #[arg(long, value_name = "N", requires = "completions", value_parser = positive::<NonZero<u64>>)]
    limit: Option<NonZero<u64>>,
    /// Say "unknown" after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Duration,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// The format, if not the extension's or grid
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(BOARD_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    drawing: Drawing,
}

/// A board, and all that any question about it needs.
struct Job<'a> {
    board: &'a Board,
    notes: &'a [Message],
    solver: Solver<'a>,
    format: Format,
    output: Output<'a>,
    destination: &'a Destination,
    /// To be hidden before anything is printed.
    bar: &'a Bar,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.format()?;
        let (board, notes) = self.input.board(Found::into_playable)?;
        if !self.hint && !self.count && !self.moves {
            self.destination
                .admit(board.size(), "write it with -o FILE")?;
        }

        let bar = Bar::new("checks");
        let progress = |done: u64, total: u64| bar.show(done, total);
        let solver = Solver::new()
            .closed(self.closed)
            .timeout(self.timeout)
            .watch(Watch::new().progress(&progress));
        let output = self
            .drawing
            .output(format)
            .colour(self.destination.takes_colour());
        let job = Job {
            board: &board,
            notes: &notes,
            solver,
            format,
            output,
            destination: &self.destination,
            bar: &bar,
        };
        let limit = self.limit.map(NonZero::get);
        match self {
            Self { starts: true, .. } => job.starts(),
            Self { moves: true, .. } => job.moves(),
            Self { explain: true, .. } => job.explain(),
            Self { count: true, .. } => job.count(limit),
            Self { all: true, .. } => job.all(limit),
            Self { hint: true, .. } => job.hint(),
            _ => job.finish(),
        }
    }

    /// The format to write, if the answer that was asked for has that format.
    fn format(&self) -> anyhow::Result<Format> {
        let stated = stated_format(self.json, self.format);
        if self.all {
            let format = self.destination.format_of_several(stated, Format::Grid)?;
            anyhow::ensure!(
                matches!(
                    format,
                    Format::Grid | Format::Csv | Format::Table | Format::Json
                ),
                "this answer is written as text, CSV or JSON, not as {format}"
            );
            return Ok(format);
        }
        let format = self.destination.format(stated, Format::Grid)?;
        let is_picture = matches!(format, Format::Svg | Format::Png | Format::Pdf);
        let is_report =
            self.starts || self.moves || self.explain || self.count || (self.hint && !is_picture);
        if is_report && !matches!(format, Format::Grid | Format::Json) {
            anyhow::bail!("this answer is written as text or JSON, not as {format}");
        }
        Ok(format)
    }
}

impl Job<'_> {
    /// Prints an answer as JSON or as `text`.
    fn answer(
        &self,
        is_whole: bool,
        report: &impl Serialize,
        text: impl Display,
    ) -> anyhow::Result<()> {
        let destination = self.destination.if_whole(is_whole);
        match self.format {
            Format::Json => destination.print_json(&Report::new(report, self.notes)),
            _ => destination.print(text),
        }
    }

    fn verdict(solution: &Solution) -> String {
        if solution.outcome() == Outcome::Unknown {
            format!("{solution}; {MORE_TIME}")
        } else {
            solution.to_string()
        }
    }

    fn finish(&self) -> anyhow::Result<Status> {
        let solution = self.solver.solve(self.board)?;
        self.bar.hide();
        let (is_whole, verdict) = (
            solution.outcome() != Outcome::Unknown,
            Self::verdict(&solution),
        );
        match solution {
            _ if self.format == Format::Json => self.answer(is_whole, &solution, "")?,
            _ if solution.tour().is_some() || solution.rescue().is_some() => {
                let output = if is_whole || !self.destination.is_file() {
                    self.output
                } else {
                    Output::default()
                };
                self.destination
                    .if_whole(is_whole)
                    .write(|out| output.write_solution(self.board, &solution, out))?;
                say(verdict);
            }
            _ => print(format_args!("{verdict}\n"))?,
        }
        Ok(solution.outcome().into())
    }
}

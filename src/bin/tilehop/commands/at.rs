//! `tilehop at`: looks up single cells and steps of a tour, which takes no time even on a board far
//! too large to write.

use clap::{ArgGroup, ArgMatches};
use tilehop::Cell;

use crate::destination::print;
use crate::exit::Status;
use crate::help::{Layout, Section};
use crate::options::TourOptions;

const SECTIONS: &[Section] = &[
    Section {
        heading: "What to look up",
        common: &["cell", "step"],
        rest: &[],
    },
    Section {
        heading: "The tour",
        common: &["start", "end", "closed", "seed", "mix"],
        rest: &["symmetry", "timeout"],
    },
    Section::SHAPES,
    Section::BLOCKS,
    Section::TYPED_SHAPE,
];

/// Look up cells and steps of a tour without writing it
///
/// The same options give the same tour as in `tilehop tour`. Repeat --cell and --step to ask more:
/// each gets a line, in the order asked.
#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("query").required(true).multiple(true),
    when_needed = |command| command.sections(SECTIONS),
    after_help = "\
Examples:
  tilehop at 10 --step 1 --step 100
  tilehop at 1000000000 --closed --cell 123456789,987654321"
)]
pub struct Args {
    /// Print the number at this row and column
    #[arg(long, value_name = "R,C", group = "query")]
    cell: Vec<Cell>,
    /// Print the row and column of this number
    #[arg(long, value_name = "N", group = "query")]
    step: Vec<u64>,
    #[command(flatten)]
    options: TourOptions,
}

/// The line that `tilehop at` prints for one `--cell` or `--step`, with that query's place on the
/// command line.
struct Answer {
    /// The index of the query among the command's arguments.
    index: usize,
    line: String,
}

impl Args {
    /// Prints the answers in the order in which the queries were given. Only `matches`, the
    /// command's raw arguments, knows how those of the two kinds were interleaved.
    pub fn run(self, matches: &ArgMatches) -> anyhow::Result<Status> {
        let deadline = self.options.start_deadline();
        let (request, seed) = self.options.request()?;
        let tour = self.options.build(&request, seed, deadline)?;

        let indices = |name: &str| matches.indices_of(name).into_iter().flatten();
        let mut answers = Vec::new();
        for (index, cell) in indices("cell").zip(self.cell) {
            let line = format!("{}\n", tour.step_at(cell)?);
            answers.push(Answer { index, line });
        }
        for (index, step) in indices("step").zip(self.step) {
            let line = format!("{}\n", tour.cell_at(step)?);
            answers.push(Answer { index, line });
        }
        answers.sort_by_key(|answer| answer.index);
        let text: String = answers.into_iter().map(|answer| answer.line).collect();
        print(text)?;
        Ok(Status::Yes)
    }
}

use clap::{ArgGroup, ArgMatches};
use tilehop::Cell;

use crate::destination::print;
use crate::exit::Status;
use crate::options::TourOptions;

/// Look up cells and steps of a tour without writing it
#[derive(clap::Args)]
#[command(group = ArgGroup::new("query").required(true).multiple(true), after_help = "\
Examples:
  tilehop at 10 --step 1 --step 100
  tilehop at 1000000000 --closed --cell 123456789,987654321")]
pub struct Args {
    /// Print the step in this cell
    #[arg(long, value_name = "R,C", group = "query")]
    cell: Vec<Cell>,
    /// Print the cell of this step
    #[arg(long, value_name = "N", group = "query")]
    step: Vec<u64>,
    #[command(flatten)]
    options: TourOptions,
}

impl Args {
    /// Only `matches` knows the order in which the two kinds of query were given.
    pub fn run(self, matches: &ArgMatches) -> anyhow::Result<Status> {
        let deadline = self.options.start_deadline();
        let (request, seed) = self.options.request()?;
        let tour = self.options.build(&request, seed, deadline)?;
        let places = |name: &str| matches.indices_of(name).into_iter().flatten();
        let steps = places("cell")
            .zip(self.cell)
            .map(|(place, cell)| Ok((place, format!("{}\n", tour.step_at(cell)?))));
        let cells = places("step")
            .zip(self.step)
            .map(|(place, step)| Ok((place, format!("{}\n", tour.cell_at(step)?))));
        let mut answers: Vec<(usize, String)> =
            steps.chain(cells).collect::<anyhow::Result<_>>()?;
        answers.sort();
        print(
            answers
                .into_iter()
                .map(|(_, answer)| answer)
                .collect::<String>(),
        )?;
        Ok(Status::Yes)
    }
}

use std::num::NonZero;

use tilehop::{Cell, Format, Output, Simulation, Size, Tally, Watch};

use crate::bar::Bar;
use crate::destination::{Destination, write_json};
use crate::exit::Status;
use crate::options::{CHART_FORMATS, Seeding, format_among, positive};

/// Play random games, and show how far they get
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop simulate 5 --start 1,1
  tilehop simulate 10 --games 100000000 -o histogram.svg")]
pub struct Args {
    /// One number, or ROWSxCOLS
    #[arg(default_value = "10", allow_negative_numbers = true)]
    size: Size,
    /// The number of games
    #[arg(long, value_name = "N", default_value = "1000000")]
    games: u64,
    /// Start every game here, and not in a random cell
    #[arg(long, value_name = "R,C")]
    start: Option<Cell>,
    #[command(flatten)]
    seeding: Seeding,
    /// Use up to N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<usize>>)]
    threads: Option<NonZero<usize>>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// The format, if not the extension's or text
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(CHART_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let printed = if self.json {
            Format::Json
        } else {
            Format::Grid
        };
        let format = self.destination.format(self.format, printed)?;
        anyhow::ensure!(
            CHART_FORMATS.contains(&format),
            "a histogram is written as text, CSV, JSON or a picture, not as {format}"
        );
        let bar = Bar::new("games");
        let progress = |done: u64, total: u64| bar.show(done, total);
        let simulation = Simulation::new(self.size)
            .games(self.games)
            .start(self.start)
            .seed(self.seeding.seed()?);
        let simulation = simulation
            .threads(self.threads.map_or(0, NonZero::get))
            .watch(Watch::new().progress(&progress));

        let tally = simulation.run()?;
        bar.hide();
        self.destination
            .write(|out| report(&tally, format, self.destination.takes_colour(), out))?;
        if self.destination.is_file() {
            let stdout = Destination::default();
            stdout.write(|out| report(&tally, printed, stdout.takes_colour(), out))?;
        }
        Ok(Status::Yes)
    }
}

fn report(
    tally: &Tally,
    format: Format,
    colour: bool,
    out: &mut dyn std::io::Write,
) -> Result<(), tilehop::Error> {
    // On a large board even the best game is a speck.
    let board = Some(tally.best_board()).filter(|board| board.size().cells() <= 10_000);
    match format {
        Format::Json => write_json(tally, out)?,
        Format::Grid => {
            write!(out, "{tally}")?;
            if let Some(board) = board {
                writeln!(out, "\nthe best game:")?;
                Output::new(Format::Grid)
                    .colour(colour)
                    .write_board(board, out)?;
            }
        }
        _ => Output::new(format).write_tally(tally, out)?,
    }
    Ok(())
}

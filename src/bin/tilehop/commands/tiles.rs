use std::num::NonZero;
use std::path::PathBuf;

use tilehop::{Cell, Format, Library, Selection, Size, Watch};

use crate::bar::Bar;
use crate::destination::{Destination, print};
use crate::exit::{Status, counted, say};
use crate::input::read;
use crate::options::{Ends, Seeding, Styling, format_among, positive, stated_format};

/// A note on a shortfall names so many pairs.
const NAMED_PAIRS: usize = 8;

/// Export, summarise and check tile libraries
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop tiles stats
  tilehop tiles export --games 1000 -o mine.json
  tilehop tiles check mine.json")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Export(Export),
    /// Count a library's tiles by start and by pair of ends
    #[command(after_help = "Examples:\n  tilehop tiles stats\n  tilehop tiles stats mine.json")]
    Stats {
        /// A library [default: every 5x5 tile]
        file: Option<PathBuf>,
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Check every tile of a library
    #[command(after_help = "Examples:\n  tilehop tiles check mine.json")]
    Check {
        /// A library as JSON, CSV or grids; - is standard input
        file: PathBuf,
    },
}

/// Write tiles, indexed by start and end
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop tiles export --start 1,1 --closed --format grid
  tilehop tiles export --start 3,3 --distinct -o sheet.svg
  tilehop tiles export --size 6x6 --per-pair 3 -o 6x6.json")]
struct Export {
    /// The size of a tile, up to 14x14
    #[arg(long, default_value = "5x5")]
    size: Size,
    #[command(flatten)]
    ends: Ends,
    /// Keep one of any tiles that are rotations or reflections of each other
    #[arg(long)]
    distinct: bool,
    /// Keep K tiles for each start and end, or all that it has
    #[arg(long, value_name = "K")]
    per_pair: Option<u32>,
    /// Keep only the wins of N random games from each start
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<u64>>)]
    games: Option<NonZero<u64>>,
    #[command(flatten)]
    seeding: Seeding,
    /// Print JSON, as is the default
    #[arg(long)]
    json: bool,
    /// The format, if not the extension's or json
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(&[Format::Json, Format::Csv, Format::Grid, Format::Svg, Format::Pdf]))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    styling: Styling,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        match self.command {
            Command::Export(export) => export.run()?,
            Command::Stats { file, json } => {
                let own = file
                    .map(|path| read(&path, |input| Library::read(input)))
                    .transpose()?;
                let stats = own.as_ref().unwrap_or(Library::builtin()).stats();
                print(if json {
                    serde_json::to_string(&stats)? + "\n"
                } else {
                    stats.to_string()
                })?;
            }
            Command::Check { file } => {
                let report = read(&file, |input| Library::check(input))?;
                print(&report)?;
                return Ok(if report.faults.is_empty() {
                    Status::Yes
                } else {
                    Status::No
                });
            }
        }
        Ok(Status::Yes)
    }
}

impl Export {
    fn run(self) -> anyhow::Result<()> {
        let format = self
            .destination
            .format(stated_format(self.json, self.format), Format::Json)?;
        let output = self.styling.output(format);
        let selection = Selection::new(self.size)
            .start(self.ends.start)
            .end(self.ends.end)
            .closed(self.ends.closed);
        let selection = selection
            .distinct(self.distinct)
            .per_pair(self.per_pair)
            .games(self.games.map(NonZero::get))
            .seed(self.seeding.seed()?);
        self.destination.write(|out| {
            let bar = Bar::new(if self.games.is_some() {
                "games"
            } else {
                "tiles"
            });
            let library = selection
                .clone()
                .watch(Watch::new().progress(&|done, total| bar.show(done, total)))
                .gather()?;
            bar.hide();
            output.write_library(&library, out)?;
            self.note_shortfall(&selection.shortfall(&library));
            Ok(())
        })
    }

    fn note_shortfall(&self, pairs: &[(Cell, Cell, usize)]) {
        let Some(wanted) = self.per_pair.filter(|_| !pairs.is_empty()) else {
            return;
        };
        let cause = match (self.games, self.distinct) {
            (Some(_), _) => "the games won no more",
            (_, true) => "the rest are rotations or reflections of tiles that are kept",
            _ => "no more exist",
        };
        let named = pairs
            .iter()
            .take(NAMED_PAIRS)
            .map(|(start, end, tiles)| format!("{start} to {end} has {tiles}"));
        let more = if pairs.len() > NAMED_PAIRS {
            "; `tilehop tiles stats` shows the others"
        } else {
            ""
        };
        say(format_args!(
            "note: fewer than {} in {}, since {cause}: {}{more}",
            counted(wanted.into(), "tile"),
            counted(pairs.len() as u64, "pair"),
            named.collect::<Vec<_>>().join("; ")
        ));
    }
}

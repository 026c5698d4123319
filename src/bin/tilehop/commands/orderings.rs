//! `tilehop orderings`: lists or counts the sequences in which a tour can take a board's blocks.

use std::io::{self, BufWriter, Write};

use serde_json::json;
use tilehop::{Error, Format, Ordering, Orderings, Size};

use crate::destination::Destination;
use crate::exit::{Status, is_cancelled, say};
use crate::help::{Layout, Section};
use crate::options::{Ends, stated_format};

const SECTIONS: &[Section] = &[
    Section {
        heading: "Which orders",
        common: &["start", "end", "closed"],
        rest: &[],
    },
    Section {
        heading: "Output",
        common: &["count", "output", "json"],
        rest: &[],
    },
];

/// List or count the orders in which a tour can take the blocks
///
/// tilehop cuts a board into blocks of about 5x5 cells. Each order is printed as a grid that
/// numbers the blocks, which `tilehop tour --ordering` reads.
#[derive(clap::Args)]
#[command(
    mut_arg("start", |arg| arg.help("Start in the block that holds this cell")),
    mut_arg("end", |arg| arg.help("End in the block that holds this cell")),
    mut_arg("closed", |arg| arg.help("End in a block that touches the first")),
    when_needed = |command| command.sections(SECTIONS),
    after_help = "\
Examples:
  tilehop orderings 10
  tilehop orderings 30 --closed --count
  tilehop orderings 15 --json | tail -n 1 | tilehop tour --ordering -"
)]
pub struct Args {
    /// The board in cells: one number, or ROWSxCOLS
    #[arg(default_value = "10", allow_negative_numbers = true)]
    #[arg(long_help = "\
        Give the board's size in cells: one number for a square, or ROWSxCOLS.")]
    size: Size,
    #[command(flatten)]
    ends: Ends,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    /// Print a JSON object for each
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let stated = stated_format(self.json, None);
        let format = self.destination.format(stated, Format::Grid)?;
        anyhow::ensure!(
            matches!(format, Format::Grid | Format::Json),
            "orderings are written as text or JSON, not as {format}"
        );
        let orderings = Orderings::new(self.size)
            .start(self.ends.start)
            .end(self.ends.end)
            .closed(self.ends.closed);
        if self.count {
            self.write_count(&orderings, format)
        } else {
            self.write_list(&orderings, format)
        }
    }

    /// Writes the number of `orderings`, as text or as JSON.
    fn write_count(&self, orderings: &Orderings, format: Format) -> anyhow::Result<Status> {
        let count = orderings.count()?.to_string();
        if format == Format::Json {
            let report = json!({ "count": count, "exact": true });
            self.destination.print_json(&report)?;
        } else {
            self.destination.print(count + "\n")?;
        }
        Ok(Status::Yes)
    }

    /// Writes each of the `orderings` of blocks as it is found, as text or as JSON. If there is
    /// none, it says so and the exit status is No.
    fn write_list(&self, orderings: &Orderings, format: Format) -> anyhow::Result<Status> {
        let written = self.destination.write_several(|out| {
            let mut out = BufWriter::new(out);
            let mut has_any = false;
            orderings.list(|ordering| {
                if format == Format::Json {
                    write_as_json(&ordering, &mut out)?;
                } else {
                    let separator = if has_any { "\n" } else { "" };
                    write!(out, "{separator}{ordering}")?;
                }
                has_any = true;
                Ok(())
            })?;
            out.flush()?;
            if !has_any {
                // Failing here keeps an empty list from replacing a file.
                return Err(Error::Cancelled);
            }
            Ok(())
        });
        match written {
            Ok(()) => Ok(Status::Yes),
            Err(error) if is_cancelled(&error) => {
                say("tilehop: no ordering fits, so any such tour must come back to some block");
                Ok(Status::No)
            }
            Err(error) => Err(error),
        }
    }
}

/// Writes `ordering` as one line of JSON: an object whose `grid` has each block's position, row by
/// row.
fn write_as_json(ordering: &Ordering, out: &mut impl Write) -> io::Result<()> {
    let positions = ordering.positions();
    let grid: Vec<&[u32]> = positions.chunks(ordering.shape().cols() as usize).collect();
    writeln!(out, "{}", json!({ "grid": grid }))
}

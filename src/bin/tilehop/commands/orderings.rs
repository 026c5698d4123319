use std::io::{BufWriter, Write};

use serde_json::json;
use tilehop::{Orderings, Size};

use crate::destination::{Destination, print};
use crate::exit::{Status, say};
use crate::options::Ends;

/// List or count the orders in which a tour can take the blocks
#[derive(clap::Args)]
#[command(
    mut_arg("start", |arg| arg.help("A cell of the first block")),
    mut_arg("end", |arg| arg.help("A cell of the last block")),
    mut_arg("closed", |arg| arg.help("The last block must touch the first")),
    after_help = "\
Examples:
  tilehop orderings 10
  tilehop orderings 30 --closed --count
  tilehop orderings 15 --json | tail -n 1 | tilehop tour --ordering -"
)]
pub struct Args {
    /// The board in cells: one number, or ROWSxCOLS
    #[arg(default_value = "10", allow_negative_numbers = true)]
    size: Size,
    #[command(flatten)]
    ends: Ends,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    /// Print a JSON object for each, one to a line
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let Ends { start, end, closed } = self.ends;
        let orderings = Orderings::new(self.size).start(start).end(end).closed(closed);
        if self.count {
            let count = orderings.count()?.to_string();
            let report = if self.json { json!({ "count": count, "exact": true }).to_string() } else { count };
            return print(report + "\n").map(|()| Status::Yes);
        }

        let mut any = false;
        Destination::default().write(|out| {
            let mut out = BufWriter::new(out);
            orderings.list(|ordering| {
                let is_first = !std::mem::replace(&mut any, true);
                if self.json {
                    let positions = ordering.positions();
                    let grid: Vec<&[u32]> = positions.chunks(ordering.shape().cols() as usize).collect();
                    writeln!(out, "{}", json!({ "grid": grid }))?;
                } else {
                    write!(out, "{}{ordering}", if is_first { "" } else { "\n" })?;
                }
                Ok(())
            })?;
            Ok(out.flush()?)
        })?;
        if !any {
            say("tilehop: no ordering fits, so any such tour must come back to some block");
        }
        Ok(if any { Status::Yes } else { Status::No })
    }
}

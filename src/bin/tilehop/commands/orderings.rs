use std::io::{BufWriter, Write};

use serde_json::json;
use tilehop::{Error, Format, Orderings, Size};

use crate::destination::Destination;
use crate::exit::{Status, say};
use crate::options::{Ends, stated_format};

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
    /// Print a JSON object for each
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self
            .destination
            .format(stated_format(self.json, None), Format::Grid)?;
        anyhow::ensure!(
            matches!(format, Format::Grid | Format::Json),
            "orderings are written as text or JSON, not as {format}"
        );
        let Ends { start, end, closed } = self.ends;
        let orderings = Orderings::new(self.size)
            .start(start)
            .end(end)
            .closed(closed);
        if !self.count {
            return self.list(&orderings, format);
        }
        let count = orderings.count()?.to_string();
        if format == Format::Json {
            self.destination
                .print_json(&json!({ "count": count, "exact": true }))?;
        } else {
            self.destination.print(count + "\n")?;
        }
        Ok(Status::Yes)
    }

    fn list(&self, orderings: &Orderings, format: Format) -> anyhow::Result<Status> {
        let mut has_any = false;
        let written = self.destination.write_several(|out| {
            let mut out = BufWriter::new(out);
            orderings.list(|ordering| {
                let separator = if has_any { "\n" } else { "" };
                has_any = true;
                if format == Format::Json {
                    let positions = ordering.positions();
                    let grid: Vec<&[u32]> =
                        positions.chunks(ordering.shape().cols() as usize).collect();
                    writeln!(out, "{}", json!({ "grid": grid }))?;
                } else {
                    write!(out, "{separator}{ordering}")?;
                }
                Ok(())
            })?;
            out.flush()?;
            // Failing here keeps an empty list from replacing a file.
            if has_any {
                Ok(())
            } else {
                Err(Error::Cancelled)
            }
        });
        match written {
            Ok(()) => Ok(Status::Yes),
            Err(error) if matches!(error.downcast_ref(), Some(Error::Cancelled)) => {
                say("tilehop: no ordering fits, so any such tour must come back to some block");
                Ok(Status::No)
            }
            Err(error) => Err(error),
        }
    }
}

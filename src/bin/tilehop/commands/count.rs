use std::num::NonZero;

use serde_json::{Value, json};
use tilehop::{BigUint, Count, Error, Estimate, Format, Output, Size, StartCounts, Watch};

use crate::bar::Bar;
use crate::destination::{Destination, write_json};
use crate::exit::{Status, say};
use crate::options::{CHART_FORMATS, Ends, Seeding, format_among, positive, stated_format};

/// Count the tours of a board, exactly or by estimate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop count 6
  tilehop count 5 --by-start
  tilehop count 8 --closed --memory 4G
  tilehop count 10 --composed
  tilehop count 10 --estimate
  tilehop count 10 --estimate --by-start -o starts.png")]
pub struct Args {
    /// One number, or ROWSxCOLS
    #[arg(default_value = "10", allow_negative_numbers = true)]
    size: Size,
    #[command(flatten)]
    ends: Ends,
    /// Print a grid with the count from each start
    #[arg(long, conflicts_with = "start")]
    by_start: bool,
    /// Count only tours that take each 5x5 block whole: an exact lower bound
    #[arg(long)]
    composed: bool,
    /// Estimate the count, with a 95% interval
    #[arg(long, conflicts_with = "composed")]
    estimate: bool,
    /// The samples behind an estimate [default: about ten seconds' worth]
    #[arg(long, value_name = "N", requires = "estimate")]
    samples: Option<u64>,
    /// Grant an exact count this much memory, such as 16G, and all the time that it needs
    #[arg(long, value_name = "SIZE", value_parser = bytes, conflicts_with_all = ["composed", "estimate"])]
    memory: Option<u64>,
    /// Use up to N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<usize>>)]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    seeding: Seeding,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// The format of --by-start, if not the extension's or grid
    #[arg(long, value_name = "F", conflicts_with = "json", value_parser = format_among(CHART_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes
        .ok()
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or("give a size of at least 1M, such as 500M or 16G")
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self
            .destination
            .format(stated_format(self.json, self.format), Format::Grid)?;
        let formats = if self.by_start {
            CHART_FORMATS
        } else {
            &[Format::Grid, Format::Json]
        };
        anyhow::ensure!(
            formats.contains(&format),
            "this count is not written as {format}; --by-start has CSV and pictures"
        );
        let bar = Bar::new(if self.estimate && !self.by_start {
            "samples"
        } else {
            "stages"
        });
        let progress = |done: u64, total: u64| bar.show(done, total);
        let Ends { start, end, closed } = self.ends;
        let count = Count::new(self.size)
            .start(start)
            .end(end)
            .closed(closed)
            .seed(self.seeding.seed()?)
            .threads(self.threads.map_or(0, NonZero::get))
            .memory(self.memory)
            .watch(Watch::new().progress(&progress));
        self.destination.write(|out| {
            let answer = if self.estimate {
                self.estimated(&count)?
            } else {
                self.exact(&count)?
            };
            bar.hide();
            if format == Format::Json {
                return Ok(write_json(&answer.report, out)?);
            }
            answer.remark.iter().for_each(say);
            match answer.grid {
                Some(grid) => Output::new(format)
                    .colour(self.destination.takes_colour())
                    .write_start_counts(&grid, out),
                None => Ok(writeln!(out, "{}", answer.total)?),
            }
        })?;
        Ok(Status::Yes)
    }

    fn exact(&self, count: &Count<'_>) -> Result<Answer, Error> {
        let method = |count: &Count<'_>| {
            if self.composed {
                count.composed()
            } else {
                count.exact()
            }
        };
        let counts = if self.by_start {
            count.by_start(method)?
        } else {
            vec![method(count)?]
        };
        let total = counts.iter().sum::<BigUint>().to_string();
        let mut report = json!({ "count": total, "exact": true, "composed": self.composed });
        let grid = self
            .by_start
            .then(|| StartCounts::exact(self.size, &counts))
            .transpose()?;
        self.add_grid(
            &mut report,
            counts
                .iter()
                .map(|count| count.to_string().into())
                .collect(),
        );
        Ok(Answer {
            total,
            report,
            grid,
            remark: None,
        })
    }

    fn estimated(&self, count: &Count<'_>) -> Result<Answer, Error> {
        let (all, each) = if self.by_start {
            count.estimate_by_start(self.samples)?
        } else {
            (count.estimate(self.samples)?, Vec::new())
        };
        let (
            Estimate {
                value,
                low,
                high,
                samples,
                ..
            },
            mut report,
        ) = (all, json!(all));
        report["exact"] = false.into();
        self.add_grid(
            &mut report,
            each.iter().map(|estimate| estimate.value.into()).collect(),
        );
        let mut remark = format!("95% interval {low:.3e} to {high:.3e}, from {samples} samples");
        if self.by_start {
            let spread = each
                .iter()
                .filter(|one| one.value > 0.0)
                .map(|one| one.high / one.value)
                .fold(1.0, f64::max);
            remark = format!(
                "{value:.3e} in all: {remark}; the widest interval of a start is {:.0}% each way",
                100.0 * (spread - 1.0)
            );
        }
        let grid = self
            .by_start
            .then(|| StartCounts::estimated(self.size, &each))
            .transpose()?;
        Ok(Answer {
            total: format!("{value:.3e}"),
            report,
            grid,
            remark: Some(remark),
        })
    }

    fn add_grid(&self, report: &mut Value, values: Vec<Value>) {
        if self.by_start {
            report["by_start"] = values.chunks(self.size.cols() as usize).collect();
        }
    }
}

struct Answer {
    total: String,
    report: Value,
    grid: Option<StartCounts>,
    /// For standard error.
    remark: Option<String>,
}

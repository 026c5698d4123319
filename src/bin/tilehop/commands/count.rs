use std::num::NonZero;

use serde_json::json;
use tilehop::{BigUint, Count, Error, Estimate, Size, Watch};

use crate::bar::Bar;
use crate::destination::print;
use crate::exit::{Status, say};
use crate::options::{Ends, Seeding, positive};

/// Count the tours of a board, exactly or by estimate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop count 6
  tilehop count 5 --by-start
  tilehop count 8 --closed --memory 4G
  tilehop count 10 --composed
  tilehop count 10 --estimate")]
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
    #[arg(long, conflicts_with_all = ["composed", "by_start"])]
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
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes.ok().filter(|&bytes| bytes >= 1 << 20).ok_or("give a size of at least 1M, such as 500M or 16G")
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let bar = Bar::new(if self.estimate { "samples" } else { "stages" });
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
        let method = |count: &Count<'_>| -> Result<BigUint, Error> {
            if self.composed { count.composed() } else { count.exact() }
        };

        let report = if self.estimate {
            let estimate @ Estimate { value, low, high, samples, .. } = count.estimate(self.samples)?;
            bar.hide();
            if self.json {
                let mut report = json!(estimate);
                report["exact"] = false.into();
                report.to_string()
            } else {
                say(format_args!("95% interval {low:.3e} to {high:.3e}, from {samples} samples"));
                format!("{value:.3e}")
            }
        } else if self.by_start {
            self.grid(&count.by_start(method)?)
        } else {
            let total = method(&count)?.to_string();
            if self.json {
                json!({ "count": total, "exact": true, "composed": self.composed }).to_string()
            } else {
                total
            }
        };
        bar.hide();
        print(report + "\n").map(|()| Status::Yes)
    }

    fn grid(&self, counts: &[BigUint]) -> String {
        let (texts, cols): (Vec<String>, usize) =
            (counts.iter().map(BigUint::to_string).collect(), self.size.cols() as usize);
        if self.json {
            let grid: Vec<&[String]> = texts.chunks(cols).collect();
            let total = counts.iter().sum::<BigUint>().to_string();
            return json!({ "count": total, "exact": true, "composed": self.composed, "by_start": grid })
                .to_string();
        }
        let width = texts.iter().map(String::len).max().unwrap_or(0);
        let row = |texts: &[String]| {
            texts.iter().map(|text| format!("{text:>width$}")).collect::<Vec<_>>().join(" ")
        };
        texts.chunks(cols).map(row).collect::<Vec<_>>().join("\n")
    }
}

//! Groups a tally into the bars of a histogram, and shows them as text.

use std::fmt;
use std::ops::RangeInclusive;

use super::Tally;
use crate::support::wording::{counted, digits};

/// These keep the text within 80 columns and one screen.
const TEXT_BARS: u64 = 25;
const TEXT_BAR_WIDTH: u64 = 44;

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(crate) fn round_up(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= least)
        .unwrap_or(least)
}

impl Tally {
    /// At most `limit` ranges of lengths from 1 up to the best, each with its games.
    pub(crate) fn bars(&self, limit: u64) -> Vec<(RangeInclusive<u64>, u64)> {
        let width = round_up(self.best().div_ceil(limit) as f64) as usize;
        let bar = |(index, games): (usize, &[u64])| {
            (
                (index * width + 1) as u64..=(index * width + games.len()) as u64,
                games.iter().sum(),
            )
        };
        self.lengths[1..]
            .chunks(width)
            .enumerate()
            .map(bar)
            .collect()
    }

    pub(crate) fn headline(&self) -> [String; 2] {
        let share = 100.0 * self.wins() as f64 / self.games() as f64;
        [
            format!(
                "{} on {}",
                counted(self.games(), "random game"),
                self.best.size()
            ),
            format!(
                "wins {} ({share:.3}%), mean {:.2}, best {}",
                self.wins(),
                self.mean(),
                self.best()
            ),
        ]
    }
}

impl fmt::Display for Tally {
    /// The figures, and the histogram in bars of `#`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bars, [title, figures]) = (self.bars(TEXT_BARS), self.headline());
        let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or(1);
        let (label_width, count_width) =
            ((2 * digits(self.best()) + 1).max(9), digits(tallest).max(5));
        writeln!(
            f,
            "{title}\n{figures}\n\n{:>label_width$}  {:>count_width$}",
            "last step", "games"
        )?;
        for (lengths, games) in bars.into_iter().skip_while(|&(_, games)| games == 0) {
            let (first, last) = lengths.into_inner();
            let label = if first == last {
                first.to_string()
            } else {
                format!("{first}-{last}")
            };
            let bar = "#".repeat((games * TEXT_BAR_WIDTH).div_ceil(tallest) as usize);
            writeln!(
                f,
                "{}",
                format!("{label:>label_width$}  {games:count_width$}  {bar}").trim_end()
            )?;
        }
        Ok(())
    }
}

//! A tally as a histogram, in text and as SVG.

use std::fmt;
use std::ops::RangeInclusive;

use super::Tally;
use crate::picture::{Anchor, Canvas, INK, MUTED, Point, Rect, Vector, heat};
use crate::wording::{counted, digits};

/// These keep the text within 80 columns and one screen.
const TEXT_BARS: u64 = 25;
const TEXT_BAR_WIDTH: u64 = 44;

const SVG_BARS: u64 = 120;
const PLOT: Rect = Rect { x: 84.0, y: 72.0, width: 720.0, height: 320.0 };

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_up(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= least)
        .unwrap_or(least)
}

impl Tally {
    /// At most `limit` ranges of lengths from 1 up to the best, each with its games.
    fn bars(&self, limit: u64) -> Vec<(RangeInclusive<u64>, u64)> {
        let width = round_up(self.best().div_ceil(limit) as f64) as usize;
        let bar = |(index, games): (usize, &[u64])| {
            ((index * width + 1) as u64..=(index * width + games.len()) as u64, games.iter().sum())
        };
        self.lengths[1..].chunks(width).enumerate().map(bar).collect()
    }

    fn headline(&self) -> [String; 2] {
        let share = 100.0 * self.wins() as f64 / self.games() as f64;
        [
            format!("{} on {}", counted(self.games(), "random game"), self.best.size()),
            format!("wins {} ({share:.3}%), mean {:.2}, best {}", self.wins(), self.mean(), self.best()),
        ]
    }

    /// The histogram as an SVG picture.
    pub fn to_svg(&self) -> String {
        let (bars, [title, figures]) = (self.bars(SVG_BARS), self.headline());
        let (right, bottom, middle) = (PLOT.x + PLOT.width, PLOT.y + PLOT.height, PLOT.x + PLOT.width / 2.0);
        let mut canvas = Vector::new(Point { x: right + 36.0, y: bottom + 60.0 }, &title);
        canvas.text(Point { x: middle, y: 22.0 }, Anchor::Middle, &title, INK);
        canvas.text(Point { x: middle, y: 44.0 }, Anchor::Middle, &figures, MUTED);

        let percent = |games: u64| 100.0 * games as f64 / self.games() as f64;
        let tallest = percent(bars.iter().map(|&(_, games)| games).max().unwrap_or(1));
        let tick = round_up(tallest / 5.0);
        let ticks = (tallest / tick).ceil();
        let y_of = |percent: f64| bottom - PLOT.height * (percent / (ticks * tick)) as f32;
        for level in (0..=ticks as u32).map(|index| f64::from(index) * tick) {
            let (y, decimals) = (y_of(level), (-tick.log10().floor()).max(0.0) as usize);
            canvas.line(Point { x: PLOT.x, y }, Point { x: right, y }, 0.4, MUTED);
            canvas.text(Point { x: PLOT.x - 8.0, y }, Anchor::End, &format!("{level:.decimals$}%"), MUTED);
        }

        let x_of = |length: f32| PLOT.x + PLOT.width * length / self.best() as f32;
        for (lengths, games) in bars.into_iter().filter(|&(_, games)| games > 0) {
            let (x, end) = (x_of(*lengths.start() as f32 - 1.0), x_of(*lengths.end() as f32));
            // Even one game in a million leaves a mark.
            let y = y_of(percent(games)).min(bottom - 1.0);
            canvas.fill(
                Rect { x: x + 0.5, y, width: (end - x - 1.0).max(1.0), height: bottom - y },
                0.5,
                heat((end - PLOT.x) / PLOT.width),
            );
        }
        let stride = round_up(self.best().div_ceil(10) as f64) as u64;
        for length in (stride..=self.best()).step_by(stride as usize) {
            canvas.text(
                Point { x: x_of(length as f32 - 0.5), y: bottom + 16.0 },
                Anchor::Middle,
                &length.to_string(),
                MUTED,
            );
        }
        canvas.text(
            Point { x: middle, y: bottom + 42.0 },
            Anchor::Middle,
            "share of games by last step",
            INK,
        );
        canvas.finish()
    }
}

impl fmt::Display for Tally {
    /// The figures, and the histogram in bars of `#`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bars, [title, figures]) = (self.bars(TEXT_BARS), self.headline());
        let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or(1);
        let (label_width, count_width) = ((2 * digits(self.best()) + 1).max(9), digits(tallest).max(5));
        writeln!(f, "{title}\n{figures}\n\n{:>label_width$}  {:>count_width$}", "last step", "games")?;
        for (lengths, games) in bars.into_iter().skip_while(|&(_, games)| games == 0) {
            let (first, last) = lengths.into_inner();
            let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
            let bar = "#".repeat((games * TEXT_BAR_WIDTH).div_ceil(tallest) as usize);
            writeln!(f, "{}", format!("{label:>label_width$}  {games:count_width$}  {bar}").trim_end())?;
        }
        Ok(())
    }
}

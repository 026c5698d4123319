//! Groups a tally of random games into the bars of a histogram, and shows them as text. The
//! pictures of a tally use the same bars and the same headline.

use std::fmt;
use std::ops::RangeInclusive;

use super::Tally;
use crate::support::wording::{counted, digits};

/// The most bars in a histogram that is shown as text, so that it fits one screen.
const MAX_TEXT_BARS: u64 = 25;

/// The length, in characters, of a text histogram's longest bar. It keeps lines within 80 columns.
const MAX_TEXT_BAR_LEN: u64 = 44;

const LENGTH_HEADING: &str = "last step";
const GAMES_HEADING: &str = "games";

/// Rounds `least` up to a round number: 1, 2 or 5 times a power of ten.
pub(crate) fn round_up(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= least)
        .unwrap_or(least)
}

/// One bar of a histogram of the lengths of games.
pub(crate) struct Bar {
    /// The lengths, in steps, that the bar stands for.
    pub(crate) lengths: RangeInclusive<u64>,
    /// The number of games that had one of those lengths.
    pub(crate) games: u64,
}

/// The two lines of text above a histogram.
pub(crate) struct Headline {
    /// The line that gives the number of games and the size of the board.
    pub(crate) title: String,
    /// The line that gives the wins, the mean length and the best length.
    pub(crate) figures: String,
}

impl Tally {
    /// The bars of a histogram of the games' lengths, at most `limit` of them. Together they cover
    /// 1 up to the best length.
    pub(crate) fn bars(&self, limit: u64) -> Vec<Bar> {
        let lengths_per_bar = round_up(self.best().div_ceil(limit) as f64) as usize;
        let mut bars = Vec::new();
        let mut first = 1;
        for games in self.games_by_length()[1..].chunks(lengths_per_bar) {
            let last = first + games.len() as u64 - 1;
            bars.push(Bar {
                lengths: first..=last,
                games: games.iter().sum(),
            });
            first = last + 1;
        }
        bars
    }

    /// The two lines above a histogram: a title, and then the wins, the mean and the best length.
    pub(crate) fn headline(&self) -> Headline {
        let games = counted(self.games(), "random game");
        let size = self.best_board().size();
        let wins = self.wins();
        let percent = 100.0 * wins as f64 / self.games() as f64;
        let mean = self.mean();
        let best = self.best();
        Headline {
            title: format!("{games} on {size}"),
            figures: format!("wins {wins} ({percent:.3}%), mean {mean:.2}, best {best}"),
        }
    }
}

impl fmt::Display for Tally {
    /// Writes the number of games, the wins, and the mean and best lengths, and then a histogram of
    /// the games' lengths in bars of `#`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Headline { title, figures } = self.headline();
        writeln!(f, "{title}\n{figures}\n")?;

        let bars = self.bars(MAX_TEXT_BARS);
        let tallest = bars.iter().map(|bar| bar.games).max().unwrap_or(1);
        let longest_label = 2 * digits(self.best()) + "-".len();
        let label_width = longest_label.max(LENGTH_HEADING.len());
        let count_width = digits(tallest).max(GAMES_HEADING.len());
        writeln!(
            f,
            "{LENGTH_HEADING:>label_width$}  {GAMES_HEADING:>count_width$}"
        )?;
        for Bar { lengths, games } in bars.into_iter().skip_while(|bar| bar.games == 0) {
            let (first, last) = lengths.into_inner();
            let label = if first == last {
                first.to_string()
            } else {
                format!("{first}-{last}")
            };
            let bar = "#".repeat((games * MAX_TEXT_BAR_LEN).div_ceil(tallest) as usize);
            let line = format!("{label:>label_width$}  {games:count_width$}  {bar}");
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

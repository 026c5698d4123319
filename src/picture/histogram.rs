//! How random games ended, as a bar chart.

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::drawing::Drawing;
use super::palette::{INK, MUTED, heat};
use crate::Tally;
use crate::simulate::round_up;

const MAX_BARS: u64 = 120;
const PLOT: Rect = Rect {
    x: 84.0,
    y: 72.0,
    width: 720.0,
    height: 320.0,
};

impl Tally {
    /// The histogram as an SVG picture.
    pub fn to_svg(&self) -> String {
        self.svg(None)
    }
}

impl Drawing for Tally {
    fn title(&self) -> String {
        let [title, _] = self.headline();
        title
    }

    fn extent(&self) -> Point {
        Point {
            x: PLOT.x + PLOT.width + 36.0,
            y: PLOT.y + PLOT.height + 60.0,
        }
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let (bars, [title, figures]) = (self.bars(MAX_BARS), self.headline());
        let (right, bottom, middle) = (
            PLOT.x + PLOT.width,
            PLOT.y + PLOT.height,
            PLOT.x + PLOT.width / 2.0,
        );
        canvas.text(Point { x: middle, y: 22.0 }, Anchor::Middle, &title, INK);
        canvas.text(
            Point { x: middle, y: 44.0 },
            Anchor::Middle,
            &figures,
            MUTED,
        );

        let percent = |games: u64| 100.0 * games as f64 / self.games() as f64;
        let tallest = percent(bars.iter().map(|&(_, games)| games).max().unwrap_or(1));
        let tick = round_up(tallest / 5.0);
        let ticks = (tallest / tick).ceil();
        let y_of = |percent: f64| bottom - PLOT.height * (percent / (ticks * tick)) as f32;
        for level in (0..=ticks as u32).map(|index| f64::from(index) * tick) {
            let (y, decimals) = (y_of(level), (-tick.log10().floor()).max(0.0) as usize);
            canvas.line(Point { x: PLOT.x, y }, Point { x: right, y }, 0.4, MUTED);
            canvas.text(
                Point { x: PLOT.x - 8.0, y },
                Anchor::End,
                &format!("{level:.decimals$}%"),
                MUTED,
            );
        }

        let x_of = |length: f32| PLOT.x + PLOT.width * length / self.best() as f32;
        for (lengths, games) in bars.into_iter().filter(|&(_, games)| games > 0) {
            let (x, end) = (
                x_of(*lengths.start() as f32 - 1.0),
                x_of(*lengths.end() as f32),
            );
            // Even one game in a million leaves a mark.
            let y = y_of(percent(games)).min(bottom - 1.0);
            canvas.fill(
                Rect {
                    x: x + 0.5,
                    y,
                    width: (end - x - 1.0).max(1.0),
                    height: bottom - y,
                },
                0.5,
                heat((end - PLOT.x) / PLOT.width),
            );
        }
        let stride = round_up(self.best().div_ceil(10) as f64) as u64;
        for length in (stride..=self.best()).step_by(stride as usize) {
            canvas.text(
                Point {
                    x: x_of(length as f32 - 0.5),
                    y: bottom + 16.0,
                },
                Anchor::Middle,
                &length.to_string(),
                MUTED,
            );
        }
        canvas.text(
            Point {
                x: middle,
                y: bottom + 42.0,
            },
            Anchor::Middle,
            "share of games by last step",
            INK,
        );
    }
}

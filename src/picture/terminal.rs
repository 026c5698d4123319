//! The grid as a heat map, in the 256 colours that every terminal has.

use anstyle::{Ansi256Color, Style};
use colorous::Color;

use super::palette::{FAULT, heat, ink_on};
use super::scene::{Mark, Scene};
use super::start_counts::fractions;
use crate::support::wording::digits;
use crate::{Square, StartCounts};

/// The most cells that are worth showing on a terminal.
pub(crate) const TERMINAL_CELLS: u64 = 10_000;

/// The levels of each channel in the terminal's 6x6x6 cube of colours.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Without its escapes, the text is the plain grid, so that it can be copied and read back.
pub(crate) fn terminal(scene: &Scene<'_>) -> String {
    let (samples, width) = (
        scene.sample(None),
        digits(scene.largest.max(scene.layout.size.cells())),
    );
    let mut text = String::new();
    for (at, square) in samples.iter() {
        let (label, style) = match (square, scene.mark_at(scene.window.global(at))) {
            (Square::Hole, _) => ("x".into(), Style::new().dimmed()),
            (Square::Empty, _) => (".".into(), Style::new()),
            (Square::Step(step), None) => (step.to_string(), on(heat(samples.fraction(step)))),
            (Square::Step(step), Some(Mark::End)) => (
                step.to_string(),
                on(super::palette::PAPER).bold().underline(),
            ),
            (Square::Step(step), Some(Mark::Trouble)) => {
                (step.to_string(), on(FAULT).bold().underline())
            }
        };
        let (width, ending) = (
            width + usize::from(at.x > 0),
            if at.col() == samples.size.cols {
                "\n"
            } else {
                ""
            },
        );
        text += &format!("{style}{label:>width$}{style:#}{ending}");
    }
    text
}

/// The same for counts.
pub(crate) fn terminal_counts(counts: &StartCounts) -> String {
    let mut styles = fractions(counts).map(|fraction| on(heat(fraction)));
    counts.grid(|text| {
        styles
            .next()
            .map(|style| format!("{style}{text}{style:#}"))
            .unwrap_or_default()
    })
}

fn on(background: Color) -> Style {
    let level = |channel: u8| {
        (0..6)
            .min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(channel))
            .unwrap_or(0)
    };
    let levels = |colour: Color| colour.into_array().map(level);
    let code = |[r, g, b]: [u8; 3]| Ansi256Color(16 + 36 * r + 6 * g + b);
    let [r, g, b] = levels(background).map(|level| LEVELS[usize::from(level)]);
    code(levels(ink_on(Color { r, g, b }))).on(code(levels(background)))
}

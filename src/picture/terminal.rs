//! A grid as a heat map, in the 256 colours that every terminal has.
//!
//! This printer stays apart from those of plain grids because each cell has escapes of its own.

use anstyle::{Ansi256Color, Style};
use colorous::Color;

use super::palette::{FAULT, PAPER, heat, ink_on};
use super::samples::Samples;
use super::scene::{Mark, Scene};
use super::start_counts::fractions;
use crate::support::wording::digits;
use crate::{Square, StartCounts};

/// The most cells of a grid that is printed in colour on a terminal. A larger grid is printed as
/// plain text.
pub(crate) const TERMINAL_CELLS: u64 = 10_000;

/// The number of values that each of red, green and blue can have in the cube of a terminal's 256
/// colours.
const CUBE_SIDE: u8 = 6;

/// The values that each of red, green and blue can have in the 6x6x6 cube of a terminal's 256
/// colours.
const CUBE_LEVELS: [u8; CUBE_SIDE as usize] = [0, 95, 135, 175, 215, 255];

/// The ANSI 256-colour code at which the terminal's 6x6x6 cube of colours begins. That colour is
/// black.
const FIRST_CUBE_CODE: u8 = 16;

/// `scene` as a grid whose cells are coloured by ANSI escapes. Without its escapes the text is the
/// plain grid, so that it can be copied and read back.
pub(crate) fn terminal(scene: &Scene<'_>) -> String {
    let samples = Samples::of_every_cell(scene);
    let number_width = digits(scene.largest().max(scene.layout().size().cells()));
    let mut text = String::new();
    for (at, square) in samples.iter() {
        let label = match square {
            Square::Hole => "x".into(),
            Square::Empty => ".".into(),
            Square::Step(step) => step.to_string(),
        };
        let style = match square {
            Square::Hole => Style::new().dimmed(),
            Square::Empty => Style::new(),
            Square::Step(step) => match scene.mark_at(scene.window().global(at)) {
                None => text_on(heat(samples.fraction(step))),
                Some(Mark::End) => text_on(PAPER).bold().underline(),
                Some(Mark::Trouble) => text_on(FAULT).bold().underline(),
            },
        };
        // The space between two cells takes the colour of the second.
        let width = number_width + usize::from(at.x > 0);
        text += &format!("{style}{label:>width$}{style:#}");
        if at.col() == samples.size().cols {
            text.push('\n');
        }
    }
    text
}

/// The number of tours that start in each cell, as a grid of text with each count coloured by ANSI
/// escapes.
pub(crate) fn terminal_counts(counts: &StartCounts) -> String {
    let mut styles = fractions(counts).map(|fraction| text_on(heat(fraction)));
    counts.grid(|text| match styles.next() {
        Some(style) => format!("{style}{text}{style:#}"),
        None => String::new(),
    })
}

/// The style for black or white text, whichever reads better, on the terminal's nearest colour to
/// `background`.
fn text_on(background: Color) -> Style {
    let [r, g, b] = nearest_in_cube(background).map(|index| CUBE_LEVELS[usize::from(index)]);
    let ink = ink_on(Color { r, g, b });
    nearest_code(ink).on(nearest_code(background))
}

/// The code of the nearest colour to `colour` in the terminal's cube.
fn nearest_code(colour: Color) -> Ansi256Color {
    let [r, g, b] = nearest_in_cube(colour);
    Ansi256Color(FIRST_CUBE_CODE + (r * CUBE_SIDE + g) * CUBE_SIDE + b)
}

/// For each of the red, green and blue of `colour`, the index of the nearest of [`CUBE_LEVELS`].
fn nearest_in_cube(colour: Color) -> [u8; 3] {
    colour.into_array().map(|channel| {
        let distance = |&index: &u8| CUBE_LEVELS[usize::from(index)].abs_diff(channel);
        (0..CUBE_SIDE).min_by_key(distance).unwrap_or(0)
    })
}

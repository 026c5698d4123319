//! The colours of every picture, and the scale that turns a step into a colour.

use colorous::Color;

const fn rgb(r: u8, g: u8, b: u8) -> Color {
    Color { r, g, b }
}

/// White, the colour of the background.
pub(super) const PAPER: Color = rgb(255, 255, 255);
pub(super) const BLACK: Color = rgb(0, 0, 0);
/// The near-black of captions and outlines.
pub(super) const INK: Color = rgb(34, 36, 44);
/// The mid grey of labels and thin lines.
pub(super) const MUTED: Color = rgb(100, 104, 114);
/// The light grey of a cell that has no number.
pub(super) const EMPTY: Color = rgb(228, 230, 234);
/// The grey of a cell whose number was given, and not found by a solver.
pub(super) const GIVEN: Color = rgb(208, 210, 216);
/// The red of doors, and of what a hint rules out. The heat scale has neither red nor pink in it.
pub(super) const DOOR: Color = rgb(226, 32, 44);
/// The blue of the routes that lead to a hint's cell, and of the numbers that they start from.
pub(super) const ROUTE: Color = rgb(20, 90, 210);
/// The yellow of the cell that a hint fills.
pub(super) const HINT: Color = rgb(255, 214, 80);
/// The pink of faults, stuck games and losing hops.
pub(super) const FAULT: Color = rgb(230, 0, 160);

/// The strength of a colour that is not paled at all.
pub(super) const FULL_STRENGTH: f32 = 1.0;

/// The relative luminance of a background on which black and white text have equal contrast.
const MIDDLE_LUMINANCE: f32 = 0.179;

/// The colour on the heat scale, from dark purple to yellow, of a step that lies `fraction` of the
/// way from the first step to the last.
pub(super) fn heat(fraction: f32) -> Color {
    colorous::VIRIDIS.eval_continuous(fraction.into())
}

/// The colour [`heat`] gives for `fraction`, paled with white. A `strength` of 0 is all white, and
/// 1 is the full colour.
pub(super) fn pale_heat(fraction: f32, strength: f32) -> Color {
    blend(PAPER, heat(fraction), strength)
}

/// Black or white, whichever reads better on `background`. By WCAG's formula, the contrast is at
/// least 4.5 to 1 on any colour.
pub(super) fn ink_on(background: Color) -> Color {
    if luminance(background) > MIDDLE_LUMINANCE {
        BLACK
    } else {
        PAPER
    }
}

/// The relative luminance of `colour`, from 0 for black to 1 for white. The formula and its
/// numbers are WCAG's.
fn luminance(colour: Color) -> f32 {
    let linear = |channel: u8| {
        let value = f32::from(channel) / 255.0;
        if value <= 0.04045 {
            value / 12.92
        } else {
            ((value + 0.055) / 1.055).powf(2.4)
        }
    };
    0.2126 * linear(colour.r) + 0.7152 * linear(colour.g) + 0.0722 * linear(colour.b)
}

/// The mixture of two colours that has the fraction `share` of `over`, and the rest of `under`.
pub(super) fn blend(under: Color, over: Color, share: f32) -> Color {
    let mix = |under: u8, over: u8| {
        let exact = f32::from(under) + (f32::from(over) - f32::from(under)) * share;
        (exact + 0.5) as u8
    };
    Color {
        r: mix(under.r, over.r),
        g: mix(under.g, over.g),
        b: mix(under.b, over.b),
    }
}

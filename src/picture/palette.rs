use colorous::Color;

pub(super) const PAPER: Color = Color {
    r: 255,
    g: 255,
    b: 255,
};
pub(super) const BLACK: Color = Color { r: 0, g: 0, b: 0 };
pub(super) const INK: Color = Color {
    r: 34,
    g: 36,
    b: 44,
};
pub(super) const MUTED: Color = Color {
    r: 100,
    g: 104,
    b: 114,
};
pub(super) const EMPTY: Color = Color {
    r: 228,
    g: 230,
    b: 234,
};
/// A number that a solver kept.
pub(super) const GIVEN: Color = Color {
    r: 208,
    g: 210,
    b: 216,
};
/// The heat scale has neither red nor pink in it.
pub(super) const DOOR: Color = Color {
    r: 226,
    g: 32,
    b: 44,
};
/// The routes that lead to a hint's cell, and that cell.
pub(super) const ROUTE: Color = Color {
    r: 20,
    g: 90,
    b: 210,
};
pub(super) const HINT: Color = Color {
    r: 255,
    g: 214,
    b: 80,
};
/// Faults, stuck games and losing hops.
pub(super) const FAULT: Color = Color {
    r: 230,
    g: 0,
    b: 160,
};

/// The colour of a step that lies `fraction` of the way from the first to the last.
pub(super) fn heat(fraction: f32) -> Color {
    colorous::VIRIDIS.eval_continuous(fraction.into())
}

/// Black or white, whichever reads better on `background`. By WCAG's formula, the contrast is at
/// least 4.5 to 1 on any colour.
pub(super) fn ink_on(background: Color) -> Color {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let luminance = 0.2126 * linear(background.r)
        + 0.7152 * linear(background.g)
        + 0.0722 * linear(background.b);
    if luminance > 0.179 { BLACK } else { PAPER }
}

/// `share` of `over`, and the rest of `under`.
pub(super) fn blend(under: Color, over: Color, share: f32) -> Color {
    let mix = |under: u8, over: u8| {
        (f32::from(under) + (f32::from(over) - f32::from(under)) * share + 0.5) as u8
    };
    Color {
        r: mix(under.r, over.r),
        g: mix(under.g, over.g),
        b: mix(under.b, over.b),
    }
}

//! The typeface of every picture, DejaVu Sans, and how much room a text takes in it.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId};

/// In pixels to the em.
pub(super) const FONT_SIZE: f32 = 14.0;
pub(super) const LINE_HEIGHT: f32 = 22.0;

/// No plain digit is wider.
pub(super) const DIGIT_WIDTH: f32 = 9.0;

/// The baseline lies this far below the middle of a digit.
pub(super) const BASELINE: f32 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Face {
    Plain,
    Bold,
}

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|file| FontRef::try_from_slice(file).expect("it is a font"))
});

impl Face {
    pub(super) fn font(self) -> &'static FontRef<'static> {
        &FONTS[self as usize]
    }

    /// A length of the font's own, in ems.
    pub(super) fn ems(self, units: f32) -> f32 {
        units / self.font().units_per_em().expect("the font states its em")
    }

    /// `None` if the font lacks the character, or has it in a script whose letters join or run from right to left.
    pub(super) fn glyph(self, character: char) -> Option<GlyphId> {
        let needs_shaping = matches!(character, '\u{590}'..='\u{fff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}');
        Some(self.font().glyph_id(character)).filter(|glyph| glyph.0 != 0 && !needs_shaping)
    }

    /// In pixels. A character that only an SVG viewer has is taken to be square.
    pub(super) fn advance(self, character: char) -> f32 {
        FONT_SIZE
            * self
                .glyph(character)
                .map_or(1.0, |glyph| self.ems(self.font().h_advance_unscaled(glyph)))
    }

    pub(super) fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// Breaks text into lines of up to `room` pixels, at spaces where it can.
    pub(super) fn wrapped(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => line.push(' '),
                _ => lines.push(String::new()),
            }
            for character in word.chars() {
                match lines.last_mut() {
                    Some(line)
                        if line.is_empty()
                            || self.width(line) + self.advance(character) <= room =>
                    {
                        line.push(character)
                    }
                    _ => lines.push(character.into()),
                }
            }
        }
        lines
    }
}

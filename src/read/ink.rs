//! The setting that chooses which pixels of a picture are its shape. `picture/ink.rs` applies it.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Which pixels of a picture are its shape. It displays in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// Whatever stands out from the ground. In a black and white picture, that is the black.
    #[default]
    Auto,
    /// The darker half, such as the lettering on a badge.
    Dark,
    /// Whatever is not transparent.
    Opaque,
    /// The shades of a photograph: the darker a part is, the more cells it gets. See
    /// [`Stencil::shaded`](crate::Stencil::shaded).
    Tone,
}

impl Ink {
    /// Every kind of ink.
    pub const ALL: &[Self] = &[Self::Auto, Self::Dark, Self::Opaque, Self::Tone];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dark => "dark",
            Self::Opaque => "opaque",
            Self::Tone => "tone",
        }
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Ink {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL
            .iter()
            .copied()
            .find(|ink| ink.name().eq_ignore_ascii_case(name));
        named.ok_or(Error::Syntax {
            expected: "an ink is one of auto, dark, opaque and tone",
        })
    }
}

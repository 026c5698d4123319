//! The choices that change how a picture looks.

use super::Width;
use super::font::Face;
use crate::base::message;
use crate::{Advice, Error};

/// What a picture shows, and in which colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Each cell is coloured by its step.
    #[default]
    Heat,
    /// Black on white.
    Print,
    /// The path alone, as one stroke, for up to 4,000,000 cells. A loop is closed.
    Line,
    /// The blocks of a composed tour apart, each with its own steps from 1, what is added to them, and the doors.
    Tiles,
}

/// The size of a PDF's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

const MAX_TITLE_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look<'a> {
    pub(crate) hops: bool,
    pub(crate) doors: bool,
    pub(crate) blocks: bool,
    pub(crate) animate: bool,
    pub(crate) labels: bool,
    /// `None` leaves it to what is drawn.
    pub(crate) style: Option<Style>,
    pub(crate) title: Option<&'a str>,
    pub(crate) width: Option<Width>,
    #[cfg_attr(
        not(feature = "pdf"),
        expect(dead_code, reason = "only a PDF has pages")
    )]
    pub(crate) paper: Paper,
}

impl Look<'_> {
    pub(super) fn is_print(&self) -> bool {
        self.style == Some(Style::Print)
    }

    /// Refuses the styles that show a path, for a picture that has none.
    pub(crate) fn check_is_of_cells(&self) -> Result<(), Error> {
        if matches!(self.style, Some(Style::Line | Style::Tiles)) {
            return Err(Error::Unsupported(message!(
                "this ",
                Advice::Style,
                " draws a tour; use heat or print here"
            )));
        }
        Ok(())
    }

    /// Refuses a title that is too long, or cannot be shown. An SVG leaves its letters to the viewer's fonts.
    pub(crate) fn check_title(&self, is_svg: bool) -> Result<(), Error> {
        let title = self.title.unwrap_or_default();
        if title.chars().count() > MAX_TITLE_CHARS {
            return Err(Error::Limit(message!(
                "a ",
                Advice::Title,
                " has up to 200 characters"
            )));
        }
        let shown = || title.chars().filter(|c| !c.is_whitespace());
        // XML has no way to hold these.
        if let Some(c) = shown().find(|&c| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
            return Err(Error::Unsupported(message!(
                "{c:?} is no letter or sign, and cannot be in a ",
                Advice::Title
            )));
        }
        shown().find(|&c| !is_svg && Face::Bold.glyph(c).is_none()).map_or(Ok(()), |c| {
            Err(Error::Unsupported(message!(
                "this format cannot show {c:?} in a ",
                Advice::Title,
                ", only Latin, Greek and Cyrillic letters and common signs; SVG can show any letter"
            )))
        })
    }
}

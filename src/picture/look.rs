//! The choices that change how a picture looks.

use crate::Advice;
use crate::Error;
use crate::base::message;

/// The colours of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Each cell is coloured by its step.
    #[default]
    Heat,
    /// Black on white.
    Print,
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
    pub(crate) blocks: bool,
    pub(crate) animate: bool,
    pub(crate) labels: bool,
    /// `None` leaves it to what is drawn.
    pub(crate) style: Option<Style>,
    pub(crate) title: Option<&'a str>,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a PDF has pages"))]
    pub(crate) paper: Paper,
}

impl Look<'_> {
    pub(super) fn is_print(&self) -> bool {
        self.style == Some(Style::Print)
    }

    /// Refuses a title that is too long, or that has a character for which `can_show` fails.
    pub(super) fn check_title(&self, can_show: impl Fn(char) -> bool) -> Result<(), Error> {
        let mut characters = self.title.unwrap_or_default().chars();
        if characters.clone().count() > MAX_TITLE_CHARS {
            return Err(Error::Limit(message!("a ", Advice::Title, " has up to 200 characters")));
        }
        characters.find(|&c| !c.is_whitespace() && (c.is_control() || !can_show(c))).map_or(Ok(()), |c| {
            Err(Error::Unsupported(message!(
                "this format cannot show {c:?} in a ",
                Advice::Title,
                "; SVG can show any letter"
            )))
        })
    }
}

//! Reads what a shape is cut from: a picture, a mask in npy, or any board.

use std::io::Read;

use super::marks::MISSING;
use super::sink::{Form, Sink};
use super::token::Token;
use super::{Reader, Subject, npy, source};
use crate::base::message;
use crate::support::memory;
use crate::support::schema::NPY_MAGIC;
use crate::{Advice, Error, Ink, Message, Size, Stencil};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

impl Reader {
    /// Chooses which pixels of a picture [`Self::read_stencil`] takes for its shape.
    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Reads a stencil, and gives the notes on how it was read.
    ///
    /// The ink is what [`Self::ink`] chooses in a picture, the true or non-zero values of an npy
    /// array, or the cells of a board. The feature `image` reads PNG, JPEG, WebP, GIF, BMP, PBM,
    /// PGM and PPM, and an animation gives its first frame. The feature `svg` reads SVG, and never
    /// opens another file or a network address.
    ///
    /// # Errors
    /// As for [`Self::read_one`]. [`Error::Unreadable`] for a damaged picture, another format, or
    /// an SVG that shows text, holds a bitmap or refers to anything outside itself.
    /// [`Error::Limit`] past [`Stencil::MAX_PIXELS`], or for an SVG that is too costly to draw.
    /// [`Error::Unsupported`] if an ink was chosen and this is no picture, or if the build lacks
    /// the format's feature.
    pub fn read_stencil(&self, input: impl Read) -> Result<(Stencil, Vec<Message>), Error> {
        let mut input = source::with_head(input)?;
        let head = source::head(&input);
        if let Some(format) = source::picture_format(head) {
            let (stencil, notes) = read_picture(input, format, self.ink)?;
            if self.ink == Ink::Tone {
                return Ok((stencil.shaded(), notes));
            }
            return Ok((stencil, notes));
        }
        if head.starts_with(GZIP_MAGIC) {
            let cause = "this file is compressed with gzip, as an .svgz is; unpack it, or save it as plain SVG";
            return Err(Error::unreadable(None, cause));
        }
        if self.ink != Ink::Auto {
            let cause = message!(
                Advice::Ink,
                " chooses among the pixels of a picture, and this is none; drop it"
            );
            return Err(Error::Unsupported(cause));
        }
        let names_marks = self.marks.holes.is_some() || self.marks.empty.is_some();
        if head.starts_with(NPY_MAGIC) && !names_marks {
            return Ok((read_mask(&mut input)?, Vec::new()));
        }
        let mut found = self.read_one(input)?;
        let mut notes = std::mem::take(&mut found.notes);
        notes.extend(found.size_note());
        Ok((Stencil::from(&found.into_board()?), notes))
    }
}

#[cfg(feature = "netpbm")]
use super::picture::read as read_picture;

#[cfg(not(feature = "netpbm"))]
fn read_picture(_: impl Read, format: &str, _: Ink) -> Result<(Stencil, Vec<Message>), Error> {
    Err(missing_feature(format))
}

/// The error for a picture whose `format`, such as `PNG`, was left out of this build.
pub(super) fn missing_feature(format: &str) -> Error {
    let feature = if format == "SVG" { "svg" } else { "image" };
    Error::Unsupported(message!(
        "this build reads no {format}; turn on the crate's feature `{feature}`"
    ))
}

/// Reads an npy array as a stencil with a pixel for each element. The shape is made of the elements
/// other than 0, false and NaN. Fails if the file is bad, too large, or holds several boards.
fn read_mask(input: &mut dyn Read) -> Result<Stencil, Error> {
    let reader = Reader {
        subject: Subject::Mask,
        ..Reader::new()
    };
    let mut mask = Mask::default();
    npy::read(input, reader, &mut mask)?;
    Stencil::new(Size::new(mask.rows, mask.cols)?, mask.ink)
}

/// The receiver of a parser's rows when an npy array is read as the mask of a shape. It collects a
/// stencil's pixels: no ink for 0, false or NaN, and full ink for any other element.
#[derive(Default)]
struct Mask {
    rows: u32,
    cols: u32,
    /// The ink of each pixel in reading order, which is 0 or 255.
    ink: Vec<u8>,
}

impl Sink for Mask {
    fn begin(&mut self, _: Form, _: Option<u64>) -> Result<(), Error> {
        if self.rows > 0 {
            let cause = "this npy file holds several boards; give one mask";
            return Err(Error::unreadable(None, cause));
        }
        Ok(())
    }

    fn push(&mut self, row: &[Token], _: Option<u64>) -> Result<(), Error> {
        self.rows += 1;
        self.cols = row.len() as u32;
        self.ink
            .try_reserve(row.len())
            .map_err(|_| memory::shortage())?;
        let is_ground =
            |token: &Token| matches!(token, Token::Number(0) | Token::Mark('0' | 'x' | MISSING));
        self.ink.extend(
            row.iter()
                .map(|token| if is_ground(token) { 0 } else { u8::MAX }),
        );
        Ok(())
    }

    fn finish(&mut self, _: Vec<Message>) -> Result<(), Error> {
        Ok(())
    }
}

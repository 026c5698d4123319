//! The formats and their names.
//!
//! A new format needs a variant here, with its place in [`Format::ALL`], its name, and a mention in
//! the error of `from_str`. The compiler then asks for its least length in `length.rs`. It does not
//! ask for the rest, since a format that nothing singles out is written like CSV:
//!
//! - `Output::medium` chooses the kind of writer, and `Output::write_body` calls it.
//! - A streamed format needs its `Renderer`, header and bytes for each cell in `stream.rs`. If it
//!   is rows of text, it needs only its notation and punctuation in `rows.rs`.
//! - [`Format::between_tours`] and [`Format::takes_window`] say how it is framed. If it shows a
//!   tour's seed, `Output::worker` in `small_tours.rs` must know.
//! - Boards, libraries and charts refuse it until their `write_` methods have an arm for it.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A way to write a tour, a board or a tile library. `docs/formats.md` describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line for each row, with the steps right-aligned.
    #[default]
    Grid,
    /// One line for each row, separated by commas.
    Csv,
    /// One object for each tour, on one line.
    Json,
    /// One `ROW,COL` for each step.
    Path,
    /// The tiles and doors that the tour is made of.
    Blocks,
    /// A NumPy array.
    Npy,
    /// A vector picture.
    Svg,
    /// A raster picture.
    Png,
    /// The legs that the tour is made of, as one JSON object on one line.
    Plan,
    /// Vector pictures on pages. It needs the feature `pdf`, which `cli` turns on.
    Pdf,
    /// CSV with a header, and a row for each tour, board or puzzle, which has a column for each
    /// cell.
    Table,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Csv,
        Self::Json,
        Self::Path,
        Self::Blocks,
        Self::Npy,
        Self::Svg,
        Self::Png,
        Self::Plan,
        Self::Pdf,
        Self::Table,
    ];

    /// The format's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Path => "path",
            Self::Blocks => "blocks",
            Self::Npy => "npy",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Plan => "plan",
            Self::Pdf => "pdf",
            Self::Table => "table",
        }
    }

    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf)
    }

    /// Whether the format can hold a part of a tour, and not only a whole one.
    pub(super) fn takes_window(self) -> bool {
        !matches!(self, Self::Json | Self::Path | Self::Blocks | Self::Plan)
    }

    /// The bytes that go between two tours or boards: a newline that makes a blank line, or none.
    pub(super) fn between_tours(self) -> &'static [u8] {
        if matches!(self, Self::Json | Self::Plan | Self::Npy | Self::Table) {
            b""
        } else {
            b"\n"
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let expected =
            "a format is one of grid, csv, table, json, path, blocks, plan, npy, svg, png and pdf";
        Self::ALL
            .iter()
            .copied()
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or(Error::Syntax { expected })
    }
}

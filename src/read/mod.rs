//! Reads boards and tile libraries, as we write them and as people save and paste them.
//!
//! Each format turns its input into rows of tokens, and `collect` turns those into a board.
//! Where a reading is a choice it leaves a note, and where it would be a guess it fails.

mod collect;
mod json;
mod line_reader;
mod list;
mod marks;
mod npy;
mod ordering;
mod text;
mod tiles;
mod token;

use std::io::Read;
use std::str::FromStr;

use line_reader::LineReader;
use marks::Marks;
pub use tiles::TileReport;

use crate::Advice;
use crate::base::message;
use crate::support::schema::NPY_MAGIC;
use crate::{Board, Error, Request, Size, Verdict};

/// Reads boards in any of the layouts that `docs/formats.md` lists.
///
/// ```
/// let pasted = "My game\n| 1 |   |   | 2 |\n|   |   |   |   |\n|   |   |   |   |\n|   |   |   | 3 |";
/// let found = tilehop::Reader::new().read_one(pasted.as_bytes())?;
/// assert_eq!(found.verdict.filled, 3);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    marks: Marks,
    from_zero: Option<bool>,
    size: Option<Size>,
}

/// One board of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// How the board stands.
    pub verdict: Verdict,
    /// The line of its first row, in formats that have lines.
    pub line: Option<u64>,
    /// The choices made in reading it, each with the option that changes it.
    pub notes: Vec<crate::Message>,
    board: Option<Board>,
    size_is_guessed: bool,
}

impl Found {
    /// The board itself.
    ///
    /// # Errors
    /// [`Error::Limit`] if it has more than [`Board::MAX_CELLS`], and so was checked as a stream.
    pub fn into_board(self) -> Result<Board, Error> {
        self.board.ok_or_else(|| Board::too_large(self.verdict.size))
    }

    /// The board, for a caller that will play on from it.
    ///
    /// # Errors
    /// As for [`Self::into_board`], and [`Error::Unreadable`] if it is a list of cells that reaches only
    /// over a board with no tour at all. The real board must then be larger.
    pub fn into_playable(self) -> Result<Board, Error> {
        let size = self.verdict.size;
        if self.size_is_guessed
            && self.verdict.fault().is_none()
            && matches!(Request::new(size).build(), Err(Error::NoTour(_)))
        {
            let cause = message!(
                "a list of cells does not show its board's size, and the {size} that this one reaches has no tour; state ",
                Advice::Size(None)
            );
            return Err(Error::unreadable(None, cause));
        }
        self.into_board()
    }
}

/// Takes each board as it is read.
type Visit<'a> = &'a mut dyn FnMut(Found) -> Result<(), Error>;

impl Reader {
    /// Works everything out from the input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads `mark` as a hole. `.` is then empty, unless it is the mark.
    pub fn holes(self, mark: impl Into<Option<char>>) -> Self {
        Self { marks: Marks { holes: mark.into().map(marks::usual), ..self.marks }, ..self }
    }

    /// Reads `mark` as an empty cell, whatever it would mean otherwise.
    pub fn empty(self, mark: impl Into<Option<char>>) -> Self {
        Self { marks: Marks { empty: mark.into().map(marks::usual), ..self.marks }, ..self }
    }

    /// States whether steps, or the coordinates in a list of cells, count from 0 or from 1.
    pub fn from_zero(self, from_zero: impl Into<Option<bool>>) -> Self {
        Self { from_zero: from_zero.into(), ..self }
    }

    /// States the board's size, which a list of cells or a flattened board cannot show.
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Shows `visit` each board of `input` as soon as it is read. There is at least one.
    ///
    /// # Errors
    /// [`Error::Unreadable`] for input that is malformed or ambiguous, [`Error::Limit`] for input
    /// past a limit, and any error of `visit`. An invalid board is not an error.
    pub fn read_each(
        &self,
        mut input: impl Read,
        mut visit: impl FnMut(Found) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.marks.check()?;
        let mut magic = Vec::new();
        input.by_ref().take(NPY_MAGIC.len() as u64).read_to_end(&mut magic)?;
        if magic == NPY_MAGIC {
            return npy::read(&mut input, self, &mut visit);
        }
        text::read(LineReader::new(&mut magic.as_slice().chain(input)), *self, text::SAMPLE_BYTES, &mut visit)
    }

    /// Reads input that holds exactly one board.
    ///
    /// # Errors
    /// As for [`Self::read_each`], and [`Error::Unreadable`] if there is a second board.
    pub fn read_one(&self, input: impl Read) -> Result<Found, Error> {
        let mut only = None;
        self.read_each(input, |found| match found.line {
            line if only.is_some() => Err(Error::unreadable(
                line,
                "a second board begins; give one board, with no blank line inside it",
            )),
            _ => {
                only = Some(found);
                Ok(())
            }
        })?;
        only.ok_or_else(no_board)
    }

    /// No board has two columns and a tour, so two numbers to a row are a list of cells.
    fn is_list(&self, cols: usize) -> bool {
        cols == 2 && self.size.is_none_or(|size| size.cols != 2)
    }
}

fn no_board() -> Error {
    Error::unreadable(None, "there is no board here; give one line of numbers for each row")
}

impl FromStr for Board {
    type Err = Error;

    /// Reads one board with a default [`Reader`].
    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().read_one(text.as_bytes())?.into_board()
    }
}

//! Reads boards and tile libraries, as we write them and as people save and paste them.
//!
//! Each format turns its input into rows of numbers, and `collect` turns those into a board.
//! Where a reading is a choice it leaves a note, and where it would be a guess it fails.

mod collect;
mod json;
mod loose;
mod npy;
mod ordering;
mod plain;
mod source;
mod tiles;
mod token;

use std::io::Read;
use std::str::FromStr;

use source::{Next, Source};
pub use tiles::TileReport;

use crate::schema::NPY_MAGIC;
use crate::{Board, Error, Size, Verdict};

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
    holes: Option<char>,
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
    pub notes: Vec<String>,
    board: Option<Board>,
}

impl Found {
    /// The board itself.
    ///
    /// # Errors
    /// [`Error::Limit`] if it has more than [`Board::MAX_CELLS`], and so was checked as a stream.
    pub fn into_board(self) -> Result<Board, Error> {
        self.board.ok_or_else(|| Board::too_large(self.verdict.size))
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
        Self { holes: mark.into(), ..self }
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
        if let Some(mark) = self.holes.filter(|&mark| !token::can_mark(mark)) {
            return Err(Error::Unsupported(format!(
                "{mark:?} is a step or a separator, and cannot mark holes"
            )));
        }
        let mut magic = Vec::new();
        input.by_ref().take(NPY_MAGIC.len() as u64).read_to_end(&mut magic)?;
        if magic == NPY_MAGIC {
            return npy::read(&mut input, self, &mut visit);
        }
        self.read_text(Source::new(&mut magic.as_slice().chain(input)), &mut visit)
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

    fn read_text(&self, mut source: Source<'_>, visit: Visit<'_>) -> Result<(), Error> {
        let mut any = false;
        loop {
            let found = match source.next_board(self.holes)? {
                Next::Json => return json::read(source, self, visit),
                Next::Large => plain::read(&mut source, self)?,
                Next::Text(lines) => loose::read(&lines, self)?,
                Next::End(_) if any => return Ok(()),
                Next::End(lines) => {
                    return Err(loose::why_no_board(&lines, self.holes).unwrap_or_else(no_board));
                }
            };
            any = true;
            visit(found)?;
        }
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

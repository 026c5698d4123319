//! Reads boards, orderings and tile libraries, as we write them and as people save and paste them.
//!
//! `source` tells the format, and `text`, `table`, `json` or `npy` turns it into rows of tokens. A `Sink` takes those:
//! `grid`, `list` and `step_table` make a board of them, `ordering` an ordering, and `stencil` a shape.
//!
//! The file's structure settles each choice, and the verdict never does. A reading that a person might not
//! expect leaves a note. Where two readings remain, the error gives both, each with its setting.

mod grid;
mod ink;
mod json;
mod line_reader;
mod list;
mod marks;
mod meaning;
mod npy;
mod ordering;
#[cfg(feature = "image")]
mod picture;
mod sink;
mod source;
mod stencil;
mod step_table;
mod table;
mod text;
mod tiles;
mod token;

use std::io::Read;
use std::str::FromStr;

pub use ink::Ink;
use marks::Marks;
use sink::{Form, Verdicts};
pub use tiles::TileReport;

use crate::base::message;
use crate::{Advice, Board, Error, Message, Size, Verdict};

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
    subject: Subject,
    ink: Ink,
}

/// What a file is expected to hold. Only a board can have empty cells, and only its reader has settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Subject {
    #[default]
    Board,
    Tile,
    Ordering,
    /// An array whose values are all that matter.
    Mask,
}

impl Subject {
    /// The error for a file that holds none.
    fn missing(self) -> Error {
        let cause = match self {
            Self::Ordering => {
                "there is no ordering here; give one line for each row of blocks, with their positions"
            }
            Self::Board | Self::Tile | Self::Mask => {
                "there is no board here; give one line of numbers for each row"
            }
        };
        Error::unreadable(None, cause)
    }
}

/// One board of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// How the board stands.
    pub verdict: Verdict,
    /// The line of its first row, in formats that have lines.
    pub line: Option<u64>,
    /// The readings that a person might not expect, each with the setting that changes it.
    pub notes: Vec<Message>,
    board: Option<Board>,
    /// Whether the size is only as far as a list of cells reaches.
    size_is_guessed: bool,
}

impl Found {
    /// The board itself.
    ///
    /// # Errors
    /// [`Error::Limit`] if it has more than [`Board::MAX_CELLS`], and so was checked as a stream.
    pub fn into_board(self) -> Result<Board, Error> {
        self.board
            .ok_or_else(|| Board::too_large(self.verdict.size))
    }

    /// The board, for a caller that will play on from it.
    ///
    /// # Errors
    /// As for [`Self::into_board`], and [`Error::Unreadable`] if it is a list of cells that leaves some out and
    /// no size was stated, since the real board may be larger.
    pub fn into_playable(self) -> Result<Board, Error> {
        let Verdict {
            size,
            cells,
            filled,
            ..
        } = self.verdict;
        if self.size_is_guessed && filled < cells && self.verdict.fault().is_none() {
            let cause = message!(
                "a list of cells does not show its board, which is {size} or larger; state ",
                Advice::Size(None)
            );
            return Err(Error::unreadable(None, cause));
        }
        self.into_board()
    }

    /// A note that names the size, if the board is a list of cells that fills its rectangle. It is for a caller
    /// that does not show the verdict, since such a list may also be a game on a larger board.
    pub fn size_note(&self) -> Option<Message> {
        (self.size_is_guessed && self.verdict.is_complete())
            .then(|| list::size_note(self.verdict.size))
    }
}

impl Reader {
    /// Works everything out from the input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads `mark` as a hole. `.` is then empty, unless it is the mark. In a list of cells, `.` stands for
    /// those that are left out.
    pub fn holes(self, mark: impl Into<Option<char>>) -> Self {
        Self {
            marks: Marks {
                holes: mark.into().map(marks::usual),
                ..self.marks
            },
            ..self
        }
    }

    /// Reads `mark` as an empty cell, whatever it would mean otherwise.
    pub fn empty(self, mark: impl Into<Option<char>>) -> Self {
        Self {
            marks: Marks {
                empty: mark.into().map(marks::usual),
                ..self.marks
            },
            ..self
        }
    }

    /// States whether steps, or the coordinates in a list of cells, count from 0 or from 1.
    pub fn from_zero(self, from_zero: impl Into<Option<bool>>) -> Self {
        Self {
            from_zero: from_zero.into(),
            ..self
        }
    }

    /// States the board's size, which a list of cells or a flattened board cannot show.
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self {
            size: size.into(),
            ..self
        }
    }

    /// Shows `visit` each board of `input` as soon as it is read. There is at least one.
    ///
    /// # Errors
    /// [`Error::Unreadable`] for input that is malformed or ambiguous, [`Error::Limit`] for input
    /// past a limit, and any error of `visit`. An invalid board is not an error.
    pub fn read_each(
        &self,
        input: impl Read,
        mut visit: impl FnMut(Found) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.marks.check()?;
        source::read(input, *self, &mut Verdicts::new(*self, &mut visit))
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
        only.ok_or_else(|| self.subject.missing())
    }

    /// What rows of `cols` plain numbers are. No board of two columns has a tour, so those are a list of cells.
    fn form(&self, cols: usize) -> Form {
        let is_list = cols == 2 && self.size.is_none_or(|size| size.cols != 2);
        if is_list && self.subject != Subject::Ordering {
            Form::CellList
        } else {
            Form::Grid
        }
    }
}

/// The refusal of a file that the rules leave open: what is in doubt, then each setting and what it gives.
fn two_readings(
    line: impl Into<Option<u64>>,
    doubt: &str,
    readings: [(Message, &str); 2],
) -> Error {
    let [(first, first_gives), (second, second_gives)] = readings;
    Error::unreadable(
        line,
        message!(
            "{doubt}; use ",
            first,
            " for {first_gives}, or ",
            second,
            " for {second_gives}"
        ),
    )
}

impl FromStr for Board {
    type Err = Error;

    /// Reads one board with a default [`Reader`].
    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().read_one(text.as_bytes())?.into_board()
    }
}

//! The one error type of the library, and the wording of its messages.

use std::io;

use super::{Advice, Cell, Message, Obstacle, Size};

/// Why a call failed. Each message is one line that a user can act on.
///
/// A message names a setting by the call that makes it, as in `` `order(snake)` ``.
/// [`Error::worded`] puts that in a front end's own terms.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is proved that no such tour exists.
    #[error("no such tour: {0}")]
    NoTour(Obstacle),

    /// A search ended with neither an answer nor a proof that there is none.
    #[error("gave up: {0}")]
    GaveUp(Message),

    /// The work is past a stated limit.
    #[error("{0}")]
    Limit(Message),

    /// The options cannot be used together, or not on this input.
    #[error("{0}")]
    Unsupported(Message),

    /// Text that does not spell a size, cell or window.
    #[error("{expected}")]
    #[non_exhaustive]
    Syntax {
        /// How to spell it.
        expected: &'static str,
    },

    /// A side of 0, or past [`Size::MAX_SIDE`].
    #[error("each side must be from 1 to 1,000,000,000")]
    Side,

    /// A cell that is not on the board.
    #[error("cell {cell} is off the {size} board, whose cells run from 1,1 to {},{}", size.rows(), size.cols())]
    #[non_exhaustive]
    OffBoard {
        /// The cell asked for.
        cell: Cell,
        /// The board.
        size: Size,
    },

    /// A cell that is no part of the shape.
    #[error("cell {0} is a hole")]
    Hole(Cell),

    /// A batch has fewer different members than were asked for.
    #[error("{} {found} of the {wanted} different ones that were asked for", shortfall_opening(*found, *all))]
    #[non_exhaustive]
    Shortfall {
        /// How many were found.
        found: u64,
        /// How many were asked for.
        wanted: u64,
        /// How many there are, if that is known.
        all: Option<u64>,
        /// Whether [`Request::mix`](crate::Request::mix) could be added, and would then draw from
        /// all of them.
        mixing_reaches_all: bool,
    },

    /// A step that is not in the tour.
    #[error("there is no step {step}: the steps run from 1 to {last}")]
    #[non_exhaustive]
    NoSuchStep {
        /// The step asked for.
        step: u64,
        /// The tour's last step.
        last: u64,
    },

    /// A buffer whose length is not the number of cells to fill.
    #[error("the buffer holds {found} numbers, but there are {needed} cells to fill")]
    #[non_exhaustive]
    BufferLength {
        /// The number of cells.
        needed: u64,
        /// The buffer's length.
        found: usize,
    },

    /// Input that is malformed, or can be read in two ways.
    #[error("{}{cause}", line_prefix(*line))]
    #[non_exhaustive]
    Unreadable {
        /// The line at fault, from 1, in formats that have lines.
        line: Option<u64>,
        /// What is wrong there.
        cause: Message,
    },

    /// A file from a later release.
    #[error(
        "this {format} file has version {version}, which is newer than this tilehop reads; upgrade tilehop"
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The format's name.
        format: &'static str,
        /// The file's version.
        version: u64,
    },

    /// A board that breaks the rules, where a legal one is needed.
    #[error("the board is invalid: {cause}")]
    #[non_exhaustive]
    InvalidBoard {
        /// The first step at fault.
        step: u64,
        /// What is wrong with it.
        cause: String,
    },

    /// A tile of a library that is not the tour it should be.
    #[error("tile {tile}: {cause}")]
    #[non_exhaustive]
    InvalidTile {
        /// The tile's place in its file, from 1.
        tile: usize,
        /// The first step at fault, unless the tile has the wrong shape.
        step: Option<u64>,
        /// What is wrong with it.
        cause: String,
    },

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// An ordering that skips or repeats a block, jumps, or does not suit the tour's ends.
    #[error("position {position} of the ordering: {cause}")]
    #[non_exhaustive]
    InvalidOrdering {
        /// The first position at fault, from 1.
        position: u64,
        /// What is wrong there.
        cause: String,
    },

    /// A [`Watch`](crate::Watch) cancelled the work.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// The message, with each setting that it names as `word` puts it. See [`Message::worded`].
    pub fn worded(&self, word: impl Fn(Advice) -> String) -> String {
        match self {
            Self::GaveUp(message) => Self::GaveUp(message.worded(word).into()).to_string(),
            Self::Limit(message) | Self::Unsupported(message) => message.worded(word),
            Self::Unreadable { line, cause } => {
                Self::unreadable(*line, cause.worded(word)).to_string()
            }
            Self::NoTour(obstacle) if obstacle.is_of_shape() => {
                let fit = word(Advice::Fit);
                format!("{self}; {fit} changes a few cells so that there is one")
            }
            Self::Shortfall {
                found,
                all: Some(all),
                mixing_reaches_all: true,
                ..
            } if found < all => {
                let mix = word(Advice::Mix);
                format!("{self}; there are {all} in all, and {mix} draws from every one")
            }
            Self::Shortfall { .. } => {
                let repeats = word(Advice::Repeats);
                format!("{self}; ask for fewer, or allow {repeats}")
            }
            _ => self.to_string(),
        }
    }

    /// An [`Error::Unreadable`], for input whose fault is `cause`. `line` is where the fault lies,
    /// or `None` if the format has no lines or no one line is at fault.
    pub(crate) fn unreadable(line: impl Into<Option<u64>>, cause: impl Into<Message>) -> Self {
        Self::Unreadable {
            line: line.into(),
            cause: cause.into(),
        }
    }
}

/// The first words of the message for a batch that `found` too few results. They are "there are
/// only" if `all`, the number of results that exist, is known and equals `found`, and otherwise
/// "found only".
fn shortfall_opening(found: u64, all: Option<u64>) -> &'static str {
    if all == Some(found) {
        "there are only"
    } else {
        "found only"
    }
}

/// The words that begin a message about input, such as `line 3: `. They are empty without a `line`.
fn line_prefix(line: Option<u64>) -> String {
    match line {
        Some(line) => format!("line {line}: "),
        None => String::new(),
    }
}

//! Decides where a board with blank cells ends at the left and the right, if its text does not
//! show.
//!
//! | Every row | As a rule | But perhaps |
//! | --- | --- | --- |
//! | Ends in a comma, or another separator | A blank cell follows it | It only closes the row |
//! | Begins or ends in a bar | That is a border | A blank cell lies beyond it |
//! | Has lost its last spaces | The board ends with its last filled column | Blank columns follow |
//!
//! Most boards are square. So the usual reading of a separator or a bar stands, unless the other
//! one makes the board square, and then the file is refused with both. A stated size, or labels
//! along the top, settle all three.

use super::frame::Frame;
use super::sides::{Side, Sides};
use super::table::Table;
use crate::base::message;
use crate::read::refusal::{FILL_EVERY_CELL, Reading, two_readings};
use crate::read::token::{BLANK, Token};
use crate::read::{Reader, Subject};
use crate::{Advice, Error, Message, Size};

/// The side of the smallest square board that has a tour. A file is refused as ambiguous if adding
/// or dropping a blank outer column would make its board square, but only if that square is at
/// least this large.
const SMALLEST_SQUARE: u32 = 5;

/// The most blank columns that are added at the right to give a board its stated size, if its cells
/// stand in fixed columns and its lines have lost their trailing spaces.
const MAX_TRIMMED_COLUMNS: usize = 20;

/// What is uncertain about the left and right ends of a board's rows, once its text is split into
/// cells: how many leading blank columns could be mere indentation, and whether the way the lines
/// end could hide blank columns or add a false one.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    /// The number of blank columns at the left that may only be indentation.
    pub(super) indent: usize,
    pub(super) ends: Ends,
}

/// How the lines of a board's rows end, which decides whether blank columns may be hidden there.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Ends {
    /// The lines show every column.
    #[default]
    Shown,
    /// A separator other than a bar ends every row.
    Separator,
    /// Bars separate the cells, and the outer ones may be borders.
    Bars(Sides),
    /// The cells stand in fixed columns, and the lines differ in length.
    Trimmed {
        /// Whether at least half the cells are filled, on a board too large for that to be chance.
        /// A wholly blank column is then unlikely.
        is_mostly_filled: bool,
    },
}

impl Edges {
    /// The most blank columns that could lie unseen at the right of a board's rows, if those rows
    /// begin with labels. It is 20 for fixed columns whose lines are not padded with spaces, with
    /// or without labels. It is 1 if the rows have no border at the left, and end in a bar that
    /// could have a blank cell after it. Otherwise it is 0.
    pub(super) fn unseen_after_labels(self) -> usize {
        match self.ends {
            Ends::Bars(Sides {
                left: Side::Open,
                right: Side::LikelyBorder,
            }) => 1,
            Ends::Trimmed { .. } => MAX_TRIMMED_COLUMNS,
            _ => 0,
        }
    }
}

/// The numbers of blank cells that are added at the left and at the right of each row of a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Padding {
    pub(super) left: usize,
    pub(super) right: usize,
}

impl Padding {
    pub(super) fn apply(self, cells: &mut Vec<Token>) {
        if self.left + self.right > 0 {
            cells.splice(..0, std::iter::repeat_n(BLANK, self.left));
            cells.resize(cells.len() + self.right, BLANK);
        }
    }
}

/// The blank columns to add on each side of the board so that it has its stated size, as far as the
/// text could be hiding such columns. With no stated size none are added. If some could be hidden,
/// this then adds a note, or fails if the board's width is too unclear.
pub(super) fn padding(
    table: &Table,
    frame: &Frame,
    edges: Edges,
    reader: Reader,
    notes: &mut Vec<Message>,
) -> Result<Padding, Error> {
    let most = most_unseen(frame, edges);
    if most.left + most.right == 0 || reader.subject != Subject::Board || table.rows.is_empty() {
        return Ok(Padding::default());
    }
    if let Some(stated) = reader.size {
        let lacking = (stated.cols as usize).saturating_sub(frame.columns.len());
        let left = lacking.min(most.left);
        let right = (lacking - left).min(most.right);
        return Ok(Padding { left, right });
    }

    let line = table.rows[0].line;
    let seen = Size {
        rows: table.rows.len() as u32,
        cols: frame.columns.len() as u32,
    };
    if let Ends::Trimmed { is_mostly_filled } = edges.ends {
        if !is_mostly_filled && seen.rows != seen.cols {
            return Err(too_sparse(seen, line));
        }
        notes.push(note_on_trimmed(seen));
    } else if table.is_whole && !frame.left_out.is_in_doubt() {
        // Any other doubt about the size comes first, since stating the size settles both.
        let note = note_on_bars(seen, most, line)?;
        notes.extend(note);
    }
    Ok(Padding::default())
}

/// The most blank columns that the text may fail to show, on each side of the board in `frame`.
fn most_unseen(frame: &Frame, edges: Edges) -> Padding {
    if frame.has_column_labels {
        return Padding::default();
    }
    let beyond = |side: Side| usize::from(side == Side::LikelyBorder);
    match edges.ends {
        Ends::Bars(sides) if !frame.has_row_labels => Padding {
            left: beyond(sides.left),
            right: beyond(sides.right),
        },
        _ => Padding {
            left: 0,
            right: edges.unseen_after_labels(),
        },
    }
}

/// The note that a board in fixed columns was taken to have the size `seen`, which is as far as its
/// cells reach. Its lines are not padded with spaces, so blank columns at the right would not show.
fn note_on_trimmed(seen: Size) -> Message {
    message!(
        "took the board to be {seen}, as far as its cells reach; ",
        Advice::Size(None),
        " adds blank columns"
    )
}

/// The error, naming `line`, for a board in fixed columns with too few filled cells to show whether
/// blank columns follow them at the right. `seen` is the board's size as far as its cells reach.
fn too_sparse(seen: Size, line: u64) -> Error {
    let cause = message!(
        "blank cells do not show where this board ends; {FILL_EVERY_CELL} or, if it is {seen}, use ",
        Advice::Size(Some(seen))
    );
    Error::unreadable(line, cause)
}

/// The note that the outer bars of a board of size `seen` were read as borders, or `None` if the
/// board is square. `most` is how many blank columns could lie beyond the bars on each side. Fails,
/// naming `line`, if such columns would make the board a square of at least 5x5.
fn note_on_bars(seen: Size, most: Padding, line: u64) -> Result<Option<Message>, Error> {
    if seen.rows == seen.cols {
        return Ok(None);
    }
    let widest = Size {
        cols: seen.cols + (most.left + most.right) as u32,
        ..seen
    };
    if seen.rows >= SMALLEST_SQUARE && (seen.cols..=widest.cols).contains(&seen.rows) {
        let square = Size {
            cols: seen.rows,
            ..seen
        };
        return Err(two_readings(
            line,
            "the outermost bars may or may not be borders",
            Reading::new(Advice::Size(Some(square)), "blank cells beyond them"),
            Reading::new(Advice::Size(Some(seen)), "borders"),
        ));
    }
    Ok(Some(message!(
        "read the outermost bars as borders, which leaves {seen}; ",
        Advice::Size(Some(widest)),
        " reads blank cells beyond them"
    )))
}

/// Fails, naming `line`, if a board of `size` would be a square of at least 5x5 without its last
/// column. The caller has found that column blank, with a separator at the end of every row, so the
/// column could be either empty cells or nothing at all.
pub(super) fn check_last_column(size: Size, line: u64) -> Result<(), Error> {
    if size.rows < SMALLEST_SQUARE || size.cols != size.rows + 1 {
        return Ok(());
    }
    let square = Size {
        cols: size.rows,
        ..size
    };
    Err(two_readings(
        line,
        "the separator that ends every row may or may not have a blank cell after it",
        Reading::new(Advice::Size(Some(size)), "a blank last column"),
        Reading::new(Advice::Size(Some(square)), "a board without it"),
    ))
}

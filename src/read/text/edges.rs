//! Where a board with blank cells ends at the left and at the right, if its text does not show that.
//!
//! | Every row | As a rule | But perhaps |
//! | --- | --- | --- |
//! | Ends in a comma, or another separator | A blank cell follows it | It only closes the row |
//! | Begins or ends in a bar | That is a border | A blank cell lies beyond it |
//! | Has lost its last spaces | The board ends with its last filled column | Blank columns follow |
//!
//! Most boards are square. So the usual reading of a separator or a bar stands, unless the other one makes the board
//! square, and then the file is refused with both. A stated size, or labels along the top, settle all three.

use super::frame::Frame;
use super::sides::{Side, Sides};
use super::table::Table;
use crate::base::message;
use crate::read::token::{BLANK, FILL_EVERY_CELL, Token};
use crate::read::{Reader, Subject, two_readings};
use crate::{Advice, Error, Message, Size};

/// No smaller square has a tour, so a smaller one is no reason to doubt a reading.
const SMALLEST_SQUARE: u32 = 5;

/// The most blank columns that a stated size may add to lines that have lost their last spaces.
const MAX_TRIMMED_COLUMNS: usize = 20;

/// What the way in which lines are split leaves open.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    /// The blank columns at the left that may only be indentation.
    pub(super) indent: usize,
    pub(super) ends: Ends,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Ends {
    /// The lines show every column.
    #[default]
    Shown,
    /// A separator other than a bar ends every row.
    Separator,
    Bars(Sides),
    /// The cells stand in fixed columns, and the lines differ in length.
    Trimmed {
        is_mostly_filled: bool,
    },
}

impl Edges {
    /// The most blank columns that may lie unseen beside a table whose first column holds labels.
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

/// The blank columns that are added to each row.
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

/// The unseen columns that a stated size asks for. Without one, none are added, and a doubt gets a note or a refusal.
pub(super) fn padding(
    table: &Table,
    frame: &Frame,
    edges: Edges,
    reader: Reader,
    notes: &mut Vec<Message>,
) -> Result<Padding, Error> {
    let most = most_unseen(frame, edges);
    let is_open = most.left + most.right > 0 && reader.subject == Subject::Board;
    let Some(first_row) = table.rows.first() else {
        return Ok(Padding::default());
    };
    if !is_open {
        return Ok(Padding::default());
    }
    if let Some(stated) = reader.size {
        let lacking = (stated.cols as usize).saturating_sub(frame.columns.len());
        let left = lacking.min(most.left);
        return Ok(Padding {
            left,
            right: (lacking - left).min(most.right),
        });
    }

    let seen = Size {
        rows: table.rows.len() as u32,
        cols: frame.columns.len() as u32,
    };
    match edges.ends {
        Ends::Trimmed { is_mostly_filled } if is_mostly_filled || seen.rows == seen.cols => {
            notes.push(note_on_trimmed(seen));
        }
        Ends::Trimmed { .. } => return Err(too_sparse(seen, first_row.line)),
        // Any other doubt about the size comes first, since stating the size settles both.
        _ if table.is_whole && !frame.left_out.is_in_doubt => {
            notes.extend(check_bars(seen, most, first_row.line)?)
        }
        _ => {}
    }
    Ok(Padding::default())
}

fn most_unseen(frame: &Frame, edges: Edges) -> Padding {
    let beyond = |side: Side| usize::from(side == Side::LikelyBorder);
    match edges.ends {
        _ if frame.has_column_labels => Padding::default(),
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

fn note_on_trimmed(seen: Size) -> Message {
    message!(
        "took the board to be {seen}, as far as its cells reach; ",
        Advice::Size(None),
        " adds blank columns"
    )
}

fn too_sparse(seen: Size, line: u64) -> Error {
    let cause = message!(
        "blank cells do not show where this board ends; {FILL_EVERY_CELL} or, if it is {seen}, use ",
        Advice::Size(Some(seen))
    );
    Error::unreadable(line, cause)
}

/// The note on a board of size `seen` whose outer bars are read as borders, or the refusal if that is in doubt.
fn check_bars(seen: Size, most: Padding, line: u64) -> Result<Option<Message>, Error> {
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
        let readings = [
            (stating(square), "blank cells beyond them"),
            (stating(seen), "borders"),
        ];
        return Err(two_readings(
            line,
            "the outermost bars may or may not be borders",
            readings,
        ));
    }
    Ok(Some(message!(
        "read the outermost bars as borders, which leaves {seen}; ",
        stating(widest),
        " reads blank cells beyond them"
    )))
}

/// Refuses a board of `size` whose last column is blank, if it would be square without that column.
pub(super) fn check_last_column(size: Size, line: u64) -> Result<(), Error> {
    if size.rows < SMALLEST_SQUARE || size.cols != size.rows + 1 {
        return Ok(());
    }
    let square = Size {
        cols: size.rows,
        ..size
    };
    let readings = [
        (stating(size), "a blank last column"),
        (stating(square), "a board without it"),
    ];
    Err(two_readings(
        line,
        "the separator that ends every row may or may not have a blank cell after it",
        readings,
    ))
}

fn stating(size: Size) -> Message {
    Advice::Size(Some(size)).into()
}

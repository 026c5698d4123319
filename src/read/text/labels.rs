//! The edges of a table that number or name its rows and columns.

use rustc_hash::FxHashSet;

use super::edges::{Edges, Ends};
use super::frame::Frame;
use super::table::{Row, Table};
use crate::base::message;
use crate::read::token::{BLANK, Key, Token};
use crate::read::{Reader, Subject};
use crate::{Advice, Message, Size};

const WHAT: &str = "labels that count along an edge";

/// A board with a shorter side has no tour, so a shorter count shows nothing.
const MIN_COUNT: usize = 4;

/// Beyond this many columns, a header of single letters is the alphabet and not `r`, `c`, `x` or `y`.
const MAX_LETTERED: usize = 6;

/// Whether cells count by ones, up from 0 or 1 or down to it.
pub(super) fn counts(cells: &[Token]) -> bool {
    let from = |first: u64| {
        let counted = || (first..).map(Token::Number).take(cells.len());
        cells.iter().copied().eq(counted()) || cells.iter().rev().copied().eq(counted())
    };
    !cells.is_empty() && (from(0) || from(1))
}

/// If the table is a list of cells with more than bare pairs: the columns of the row, the column and any step.
pub(super) fn columns_of_list(table: &mut Table, reader: Reader) -> Option<Vec<usize>> {
    if table.rows.iter().all(|row| row.is_named_cell) {
        return Some((0..table.width).collect());
    }
    if let Some(columns) = table
        .heading
        .as_ref()
        .and_then(|heading| named_columns(heading, table.width))
    {
        return Some(columns);
    }
    if reader.subject == Subject::Ordering
        || reader.size.is_some_and(|size| {
            size.cols as usize == table.width && size.rows as usize == table.rows.len()
        })
    {
        return None;
    }
    // pandas heads a list with 0 and 1.
    let header = usize::from(
        matches!(table.rows[0].cells[..], [corner, Token::Number(0), Token::Number(1)] if corner.number().is_none()),
    );
    // Two columns side by side, with no gap in them, beside blank ones or one that numbers the steps.
    let rows: Vec<&Row> = table.rows[header..]
        .iter()
        .filter(|row| !row.is_blank())
        .collect();
    let column = |x: usize| rows.iter().map(|row| row.cells[x]).collect::<Vec<Token>>();
    let is_used = |&x: &usize| rows.iter().any(|row| row.cells[x] != BLANK) && !names(&column(x));
    let used: Vec<usize> = (0..table.width).filter(is_used).take(4).collect();
    let is_steps = |x: usize| counts(&column(x)) && column(x)[0].number() <= Some(1);
    let pair = match used[..] {
        _ if rows.len() < MIN_COUNT && !rows.iter().all(|row| row.has_label) => return None,
        [y, x] if table.width > 2 || rows.len() < table.rows.len() => [y, x],
        [steps, y, x] if is_steps(steps) => [y, x],
        [y, x, steps] if is_steps(steps) => [y, x],
        _ => return None,
    };
    let is_full = pair
        .iter()
        .all(|&x| column(x).iter().all(|cell| cell.number().is_some()));
    (is_full && pair[0] + 1 == pair[1]).then(|| {
        table.rows.drain(..header);
        pair.into()
    })
}

fn named_columns(heading: &Row, width: usize) -> Option<Vec<usize>> {
    // NumPy writes its header as a comment, and R gives its column of row numbers no heading.
    let names = &heading.cells[usize::from(heading.is_comment && heading.cells.len() > width)..];
    let skipped = width
        .checked_sub(names.len())
        .filter(|&skipped| skipped <= 1)?;
    let key =
        |cell: &Token| match cell
            .word()
            .unwrap_or(if *cell == Token::Mark('x') { "x" } else { "" })
        {
            name if name.len() == 1 && width > MAX_LETTERED => None,
            name => Key::named(name.trim_start_matches('#')),
        };
    let place = |wanted: Key| {
        names
            .iter()
            .position(|cell| key(cell) == Some(wanted))
            .map(|at| at + skipped)
    };
    Some(
        [place(Key::Row)?, place(Key::Col)?]
            .into_iter()
            .chain(place(Key::Step))
            .collect(),
    )
}

/// Leaves the labels out of `table` and `frame`.
pub(super) fn leave_out(
    table: &mut Table,
    frame: &mut Frame,
    edges: Edges,
    reader: Reader,
    notes: &mut Vec<Message>,
) {
    // If a last column may be unseen, a table of the stated size may still have a column of labels.
    let is_as_stated = reader.size
        == Some(Size {
            rows: table.rows.len() as u32,
            cols: table.width as u32,
        });
    if is_as_stated && edges.unseen_after_labels() == 0 {
        return;
    }
    if table.rows[0].is_header && table.rows[0].is_blank() {
        let (rows, cols) = (table.rows.len() as u32, table.width as u32);
        table.rows.remove(0);
        if rows == cols
            && reader.size.is_none()
            && table.rows.iter().any(|row| row.cells.contains(&BLANK))
        {
            let setting = Advice::Size(Some(Size { rows, cols }));
            notes.push(message!(
                "left out the table's blank header; ",
                setting,
                " keeps it as a row"
            ));
        }
    }
    if !leave_out_corner(table, frame, reader) {
        leave_out_rows(table, frame, reader);
    }
    follow_heading(table, frame);
    if matches!(edges.ends, Ends::Bars(_)) {
        leave_out_markdown_rule(table, frame, reader);
    }
    leave_out_columns(table, frame, edges, reader);
}

/// A line of names above the rows, such as `A,B,C,D,E`, labels the columns.
fn follow_heading(table: &Table, frame: &mut Frame) {
    let Some(heading) = &table.heading else {
        return;
    };
    let names = heading.words();
    let has_only_names = heading
        .cells
        .iter()
        .all(|cell| *cell == BLANK || cell.word().is_some());
    // One column may have no name because it holds the rows' labels, and one because a separator closes each row.
    if names < MIN_COUNT || !has_only_names || !(names..=names + 2).contains(&table.width) {
        return;
    }
    // The words of a title may be as many by chance, but they are not parted as the cells are.
    let is_lettered = heading.cells.iter().filter(|cell| cell.is_letter()).count() == names;
    if heading.cells.len() == table.width || is_lettered {
        frame.has_column_labels = true;
        leave_out_unlabelled_column(table, frame, heading);
    }
}

/// Where `-` marks empty cells, a row of them right below the names of the columns is also Markdown's ruled line.
fn leave_out_markdown_rule(table: &mut Table, frame: &mut Frame, reader: Reader) {
    let (Some(heading), Some(first)) = (&table.heading, table.rows.first()) else {
        return;
    };
    let is_dashes = frame
        .columns
        .iter()
        .all(|&x| first.cells[x] == Token::Mark('-'));
    if !is_dashes || !frame.has_column_labels || first.line != heading.line + 1 || !table.is_whole {
        return;
    }
    let height = reader
        .size
        .map_or(heading.words(), |size| size.rows as usize);
    if table.rows.len() != height {
        let is_in_doubt = table.rows.len() != height + 1;
        frame
            .left_out
            .add([1, 0], "dashes below the header", is_in_doubt);
        table.rows.remove(0);
    }
}

/// A blank last column is none if its label in `header` is blank too, as when a comma ends every line.
fn leave_out_unlabelled_column(table: &Table, frame: &mut Frame, header: &Row) {
    let last = table.width - 1;
    if header.cells.len() == table.width
        && header.cells[last] == BLANK
        && frame.columns.last() == Some(&last)
        && table.column(last).all(|cell| cell == BLANK)
    {
        frame.columns.pop();
        frame.margin.push(last);
    }
}

/// Labels along the top or the bottom and down the left, which meet at a corner, are beyond doubt.
fn leave_out_corner(table: &mut Table, frame: &mut Frame, reader: Reader) -> bool {
    let Some(left) = (0..table.width).find(|&x| table.column(x).any(|cell| cell != BLANK)) else {
        return false;
    };
    let least = if reader.subject == Subject::Ordering {
        1
    } else {
        MIN_COUNT - 1
    };
    let has_blank_rows = table.rows.iter().any(Row::is_blank);
    let labelled = |row: &Row| {
        let len = row.cells[left + 1..]
            .iter()
            .take_while(|cell| cell.number().is_some())
            .count();
        let (labels, rest) = row.cells[left + 1..].split_at(len);
        // An ordering's first row may count, so a 0 or a name like the others may only be that row's label.
        let is_corner = match row.cells[left] {
            // Above a few steps that lie in the first column, a 0 is that column's label.
            Token::Number(number) => {
                number == 0 && reader.subject != Subject::Ordering && !has_blank_rows
            }
            _ => {
                reader.subject != Subject::Ordering
                    || !names(&table.column(left).collect::<Vec<Token>>())
            }
        };
        (len >= least
            && is_corner
            && counts(labels)
            && rest.iter().all(|cell| cell.number().is_none()))
        .then_some(len)
    };
    let is_used = |row: &Row| !row.is_blank();
    let top = table
        .rows
        .iter()
        .position(is_used)
        .and_then(|y| Some((y + 1, labelled(&table.rows[y])?)));
    let last = table
        .rows
        .iter()
        .rposition(is_used)
        .filter(|&y| table.is_whole && top.is_none_or(|(below, _)| y > below));
    let bottom = last.and_then(|y| Some((y, labelled(&table.rows[y])?)));
    let Some((_, len)) = top.or(bottom) else {
        return false;
    };

    let body = top.map_or(0, |(y, _)| y)..bottom.map_or(table.rows.len(), |(y, _)| y);
    let column = |x: usize| {
        table.rows[body.clone()]
            .iter()
            .filter(|row| is_used(row))
            .map(|row| row.cells[x])
            .collect::<Vec<Token>>()
    };
    let is_labels = |x: usize| {
        names(&column(x)) || counts(&column(x)) || (!table.is_whole && falls(&column(x)))
    };
    let is_spare = |x: usize| is_labels(x) || column(x).iter().all(|&cell| cell == BLANK);
    if column(left).len() < least
        || !is_labels(left)
        || !(left + 1 + len..table.width).all(is_spare)
    {
        return false;
    }
    frame.margin = (0..table.width)
        .filter(|&x| table.column(x).all(|cell| cell == BLANK))
        .collect();
    frame.columns = (left + 1..=left + len).collect();
    frame.has_column_labels = true;
    frame.has_row_labels = true;
    table.rows.truncate(body.end);
    table.rows.drain(..body.start);
    // Every row of the board has its label, so none is blank.
    table.rows.retain(is_used);
    true
}

/// Leaves out a first or a last row that counts.
fn leave_out_rows(table: &mut Table, frame: &mut Frame, reader: Reader) {
    leave_out_row(0, table, frame, reader);
    if table.is_whole {
        leave_out_row(table.rows.len().saturating_sub(1), table, frame, reader);
    }
}

fn leave_out_row(y: usize, table: &mut Table, frame: &mut Frame, reader: Reader) {
    if table.rows.len() < 2 {
        return;
    }
    let row = &table.rows[y];
    // A separator that closes each row leaves a blank column, which has no label.
    let is_closed = table.column(table.width - 1).all(|cell| cell == BLANK);
    let edge = &row.cells[..table.width - usize::from(is_closed)];
    let other_rows = table.rows.iter().filter(|other| !std::ptr::eq(*other, row));
    let others = other_rows.flat_map(|other| other.cells.iter().copied());
    let stated_rows = if table.is_whole {
        reader.size.map(|size| size.rows as usize)
    } else {
        None
    };
    let clues = Clues {
        is_set_off: row.is_header,
        is_too_long: stated_rows.map(|rows| table.rows.len() > rows),
        is_whole: table.is_whole,
        leaves_square: edge.len() + 1 == table.rows.len(),
    };
    let meaning = clues.judge(edge, others, reader.subject);
    if meaning == Meaning::Steps {
        return;
    }
    frame.left_out.add(
        [usize::from(!row.is_header), 0],
        WHAT,
        meaning == Meaning::InDoubt,
    );
    frame.has_column_labels = true;
    leave_out_unlabelled_column(table, frame, row);
    table.rows.remove(y);
}

#[derive(Clone, Copy)]
enum End {
    Left,
    Right,
}

impl End {
    /// Its place among `columns`, unless no other column would be left.
    fn place(self, columns: &[usize]) -> Option<usize> {
        match self {
            _ if columns.len() < 2 => None,
            Self::Left => Some(0),
            Self::Right => Some(columns.len() - 1),
        }
    }
}

/// Leaves out a column of names at either end, and then one that counts.
fn leave_out_columns(table: &Table, frame: &mut Frame, edges: Edges, reader: Reader) {
    let column = |x: usize| {
        table
            .rows
            .iter()
            .filter(|row| !row.is_blank())
            .map(|row| row.cells[x])
            .collect::<Vec<Token>>()
    };
    for end in [End::Left, End::Right] {
        let named = end
            .place(&frame.columns)
            .filter(|&at| names(&column(frame.columns[at])));
        if let Some(at) = named {
            frame.columns.remove(at);
            frame.has_row_labels = true;
        }

        // Two columns are a list of cells, whose rows or columns may count by chance.
        let Some(at) = end.place(&frame.columns) else {
            return;
        };
        if frame.columns.len() == 2 && reader.subject != Subject::Ordering {
            return;
        }
        let x = frame.columns[at];
        let other_columns = frame.columns.iter().filter(|&&other| other != x);
        let others = other_columns.flat_map(|&other| table.column(other));
        let is_set_off = x == usize::from(named.is_some())
            && (named.is_some() || has_corner(table) || table.rows.iter().all(|row| row.has_label));
        let unseen = if frame.has_column_labels {
            0
        } else {
            edges.unseen_after_labels()
        };
        let widest = frame.columns.len() - 1 + unseen;
        let narrowest = frame.columns.len() - 1 - usize::from(edges.ends == Ends::Separator);
        let clues = Clues {
            is_set_off,
            is_too_long: reader.size.map(|size| widest >= size.cols as usize),
            is_whole: table.is_whole,
            leaves_square: (narrowest..=widest).contains(&table.rows.len()),
        };
        let meaning = clues.judge(&column(x), others, reader.subject);
        if meaning != Meaning::Steps {
            frame.left_out.add(
                [0, usize::from(!is_set_off)],
                WHAT,
                meaning == Meaning::InDoubt,
            );
            frame.columns.remove(at);
            frame.has_row_labels = true;
        }
    }
}

/// A line of names that begins with a blank, or is one short, leaves room for a column of labels.
fn has_corner(table: &Table) -> bool {
    table.heading.iter().chain(&table.footer).any(|heading| {
        let is_one_short = heading.cells.len() + 1 == table.width && table.width > MIN_COUNT;
        let names = heading.cells.len().max(table.width)
            - usize::from(heading.cells.last() == Some(&BLANK));
        heading.words() + 1 >= names && (heading.cells[0] == BLANK || is_one_short)
    })
}

/// What an edge of the table holds.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Steps,
    Labels,
    InDoubt,
}

/// What is known of an edge that has no corner.
struct Clues {
    /// Whether a ruled line, a colon or a header sets it apart.
    is_set_off: bool,
    /// Whether the table is larger that way than the stated size.
    is_too_long: Option<bool>,
    is_whole: bool,
    /// Whether the board may be square without it.
    leaves_square: bool,
}

impl Clues {
    /// Steps that follow one another are never side by side, so an `edge` that counts is either labels or the mistake of a
    /// player who did not hop. Labels come again among the `others` once the game is long enough.
    fn judge(
        &self,
        edge: &[Token],
        others: impl Iterator<Item = Token>,
        subject: Subject,
    ) -> Meaning {
        let is_ordering = subject == Subject::Ordering;
        let shortest = if is_ordering {
            2 - usize::from(self.is_set_off)
        } else {
            MIN_COUNT
        };
        if !counts(edge) || edge.len() < shortest {
            return Meaning::Steps;
        }
        if let Some(is_too_long) = self.is_too_long {
            return if is_too_long {
                Meaning::Labels
            } else {
                Meaning::Steps
            };
        }

        let from_zero = edge[0] == Token::Number(0);
        let last_label = edge.len() as u64 - u64::from(edge.contains(&Token::Number(0)));
        let mut again = FxHashSet::default();
        let mut is_full = true;
        for cell in others {
            let step = cell.number().unwrap_or(0);
            is_full &= step > 0;
            if (1..=last_label).contains(&step) {
                again.insert(step);
            }
        }

        if again.len() as u64 == last_label {
            Meaning::Labels
        } else if is_ordering {
            // An ordering's own edge may count, so only the first rows of a large one need other signs.
            let is_marked_off = self.is_set_off && edge.len() > MIN_COUNT && !again.is_empty();
            if !self.is_whole && (from_zero || is_marked_off) {
                Meaning::Labels
            } else {
                Meaning::Steps
            }
        } else if self.is_set_off || from_zero || !self.is_whole {
            Meaning::Labels
        } else if is_full && again.is_empty() {
            Meaning::Steps
        } else if self.leaves_square {
            Meaning::Labels
        } else {
            Meaning::InDoubt
        }
    }
}

/// Whether cells count down by ones, as the first row labels of a large chessboard do.
fn falls(cells: &[Token]) -> bool {
    cells.array_windows().all(|[high, low]| {
        low.number()
            .is_some_and(|low| high.number() == Some(low + 1))
    })
}

/// `A`, `B`, `C`, or `Row` on every line. One short word over and over is an unknown mark.
fn names(cells: &[Token]) -> bool {
    let is_name = |cell: &&Token| {
        cell.word().is_some_and(|word| {
            word.trim_start_matches('*')
                .starts_with(char::is_alphabetic)
        })
    };
    // The letter X is also a mark.
    let (names, has_cross) = (
        cells.iter().filter(is_name).count(),
        cells.contains(&Token::Mark('x')),
    );
    names >= 2
        && names + usize::from(has_cross && names > 2) == cells.len()
        && (cells[0] != cells[1] || cells[0].word().is_some_and(|word| word.len() > 2))
}

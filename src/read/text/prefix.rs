//! Finds the *prefix* of a board: the comment characters or the bullet with which every row begins.
//!
//! A prefix such as `//` or `>` is beyond doubt. But `#`, `*` and `-` are also marks, so they could
//! be the board's first column:
//!
//! ```text
//! # 1 4 7       # 1 . #
//! # 2 5 8       # . . .
//! a comment     either, so the file is refused
//! ```

use super::line::{Kind, Line};
use crate::base::message;
use crate::read::refusal::{Reading, two_readings};
use crate::read::token::Token;
use crate::read::{Reader, Subject, tokenize};
use crate::{Advice, Error, Message};

/// The bullets that can begin each row of a board's text, with the space that must follow. The two
/// dashes that begin a comment in SQL are treated as a bullet too.
const BULLETS: [&str; 3] = ["-- ", "- ", "* "];

/// The *prefix* of a board: the comment characters or the bullet, such as `//` or `*`, that begin
/// all the `rows` among its `lines`. It is `None` if there is none, if the user has named that
/// character as a mark, if the rows plainly use it as a cell, or if lines like `xx..x` and `- - -`
/// are as many as the rows.
///
/// A prefix that is also a mark could be a column of cells. This fails if the two readings are
/// equally likely, and otherwise as a rule adds a note.
pub(super) fn find<'a>(
    lines: &[Line],
    rows: &[&'a Line],
    reader: Reader,
    notes: &mut Vec<Message>,
) -> Result<Option<&'a str>, Error> {
    // A mark that begins only the few lines that are plainly rows is no prefix.
    if lines.iter().filter(|line| is_only_marks(line)).count() >= rows.len() {
        return Ok(None);
    }
    let prefix = lead(rows[0]);
    let Some(mark) = prefix.chars().next() else {
        return Ok(None);
    };
    if reader.marks.names(mark) || !all_begin_with(rows, prefix) {
        return Ok(None);
    }

    let stands_apart = |row: &&Line| after(prefix, row).starts_with([' ', '\t', ',', ';']);
    let could_be_cell = reader.subject == Subject::Board
        && reader.marks.spelled(prefix).is_some()
        && rows.iter().all(stands_apart);
    if !could_be_cell {
        return Ok(Some(prefix));
    }
    if mark != '#' && is_used_as_cell(prefix, rows) {
        return Ok(None);
    }
    // By naming the mark for holes, the user has shown that the prefix is not that mark.
    if reader.marks.holes.is_some() {
        return Ok(Some(prefix));
    }

    let as_cell = if mark == '-' {
        Advice::Empty(Some(mark))
    } else {
        Advice::Holes(Some(mark))
    };
    if is_in_doubt(prefix, rows) {
        return Err(two_readings(
            rows[0].number,
            &format!("the {prefix:?} that begins each row could be a cell or a comment"),
            Reading::new(as_cell, "a cell"),
            Reading::new(Advice::Holes(Some('x')), "a comment"),
        ));
    }
    // Nobody doubles only the first mark of each row, so `##` needs no note.
    if prefix != "##" {
        notes.push(message!(
            "read the {prefix:?} that begins each row as a comment; ",
            as_cell,
            " reads it as a cell"
        ));
    }
    Ok(Some(prefix))
}

/// Whether `line` of a board's text is drawn with a character for each cell, as in `xx...xx`, or is
/// like `- - -` and not within a comment.
fn is_only_marks(line: &Line) -> bool {
    line.kind == Kind::Drawing || (line.kind == Kind::Dashes && line.comment().is_empty())
}

/// The bullet or the comment characters with which `row` begins. It is empty if there are none.
fn lead(row: &Line) -> &str {
    let text = row.text.trim_start();
    match BULLETS.into_iter().find(|bullet| text.starts_with(bullet)) {
        Some(bullet) => bullet.trim_end(),
        None => row.comment(),
    }
}

/// The text of a board's `row` after its indentation and `prefix`, the comment characters or bullet
/// that begin it.
fn after<'a>(prefix: &str, row: &'a Line) -> &'a str {
    &row.text.trim_start()[prefix.len()..]
}

/// Whether all `rows` begin with `prefix` at the same indentation. If the indentation differs, the
/// supposed prefix is a mark in a cell, with blank cells before it. The first row's indentation is
/// not compared, since pasting can lose it.
fn all_begin_with(rows: &[&Line], prefix: &str) -> bool {
    let indent = |row: &Line| row.text.len() - row.text.trim_start().len();
    let lines_up = rows[1..]
        .array_windows()
        .all(|[above, below]| indent(above) == indent(below));
    lines_up && rows.iter().all(|row| lead(row) == prefix)
}

/// Whether any of `rows` treats `prefix`, which begins them all, as a cell and not as a comment: it
/// occurs again later in the row, or a comma or a semicolon follows it.
fn is_used_as_cell(prefix: &str, rows: &[&Line]) -> bool {
    rows.iter().any(|row| {
        let rest = after(prefix, row);
        tokenize::pieces(rest).any(|piece| piece == prefix) || !rest.starts_with([' ', '\t'])
    })
}

/// Whether the `prefix` that begins all of a board's `rows` is as likely to be a column of cells as
/// a comment. For a prefix that begins with `#`, that is so if a row uses it as a cell, or if it is
/// a single `#` and the rows have other marks. For dashes, it is so if the rows have no other mark,
/// and only spaces between cells. For any other prefix it is false.
fn is_in_doubt(prefix: &str, rows: &[&Line]) -> bool {
    let has_other_marks = || {
        rows.iter()
            .any(|row| row.cells().skip(1).any(|cell| cell.is_mark()))
    };
    if prefix.starts_with('#') {
        // Nobody draws a column of holes beside nothing but plain numbers.
        is_used_as_cell(prefix, rows) || (prefix == "#" && has_other_marks())
    } else if prefix.starts_with('-') {
        // Beside a full board, the dashes would be its only empty cells.
        !has_other_marks() && rows.iter().all(|row| row.tokens.iter().all(Token::is_cell))
    } else {
        false
    }
}

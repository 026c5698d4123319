//! Columns of one width, in which a cell may be blank, or a long number touch its neighbour, as in `83100`.

use super::labels::counts;
use super::line::Line;
use crate::base::message;
use crate::read::marks::Marks;
use crate::read::token::{self, BLANK, FILL_EVERY_CELL, Token};
use crate::read::{Reader, Subject};
use crate::support::memory;
use crate::{Advice, Error, Message, Size};

const MAX_WIDTH: usize = 20;

pub(super) struct Columns {
    width: usize,
    is_right_aligned: bool,
    /// Where the columns lie, if some cells are blank.
    span: Option<Span>,
}

#[derive(Clone, Copy)]
struct Span {
    /// The place at which the first column's cells are aligned.
    origin: usize,
    count: usize,
    /// The blank columns at the left, which may only be indentation.
    indent: usize,
}

/// A run of text, and the place in its line at which it starts and at which it ends.
struct Piece<'a> {
    text: &'a str,
    start: usize,
    end: usize,
}

impl Columns {
    /// The columns to which `rows` keep, if spaces alone would not part them into a rectangle.
    pub(super) fn of(
        rows: &[&Line],
        reader: Reader,
        notes: &mut Vec<Message>,
    ) -> Result<Option<Self>, Error> {
        let is_labels = |row: &Line| row.tokens.len() > 3 && counts(&row.tokens);
        let all: Vec<&Line> = rows.iter().copied().filter(|row| !has_name(row)).collect();
        let rows: Vec<&Line> = all.iter().copied().filter(|row| !is_labels(row)).collect();
        let is_even =
            rows.array_windows().all(|[above, below]| above.cells().count() == below.cells().count());
        // Rows with as many cells each have blanks only if a space is as wide as a column.
        if (is_even && !rows.iter().any(|row| row.text.trim_end().contains("   ")))
            || rows.iter().any(|row| row.text.contains('\t'))
        {
            return Ok(None);
        }
        let Some(columns) = Self::aligned(&all).or_else(|| Self::aligned(&rows)) else { return Ok(None) };
        let longest =
            rows.iter().flat_map(|row| pieces(row)).map(|piece| piece.end - piece.start).max().unwrap_or(0);
        let places: Vec<Vec<usize>> =
            rows.iter().map(|row| columns.cells(row).map(|(place, _)| place).collect()).collect();

        let is_fused = longest > columns.width;
        let has_empty_marks =
            rows.iter().flat_map(|row| row.cells()).any(|cell| is_empty_mark(cell, reader.marks));
        let may_be_blank = reader.subject == Subject::Board && (reader.marks.names(' ') || !has_empty_marks);
        if is_even && (is_fused || !may_be_blank) {
            Ok(None)
        } else if may_be_blank && columns.shows_blanks(&places) {
            columns.with_span(&rows, &places, longest, reader, notes).map(Some)
        } else {
            Ok(is_fused.then_some(columns))
        }
    }

    /// The widest columns to which all pieces keep, by their ends or by their starts.
    fn aligned(rows: &[&Line]) -> Option<Self> {
        let width = |edge: fn(Piece<'_>) -> usize| {
            // A line of a few numbers may be a title, so it counts only if its neighbours are no longer.
            let is_full = |row: &&&Line| row.tokens.len() > 3;
            let mostly_full = rows.iter().skip(1).all(|row| is_full(&row));
            let mut edges =
                rows.iter().filter(|row| !mostly_full || is_full(row)).flat_map(|row| pieces(row)).map(edge);
            let first = edges.next().unwrap_or(0);
            edges.fold(0, |width, edge| common_divisor(width, edge.abs_diff(first)))
        };
        let (right, left) = (width(|piece| piece.end), width(|piece| piece.start));
        let columns = Self { width: right.max(left), is_right_aligned: right >= left, span: None };
        (2..=MAX_WIDTH).contains(&columns.width).then_some(columns)
    }

    /// Each cell of `line` and the place at which it is aligned. A piece wider than a column is several.
    fn cells<'a>(&self, line: &'a Line) -> impl Iterator<Item = (usize, &'a str)> {
        let &Self { width, is_right_aligned, .. } = self;
        pieces(line).flat_map(move |Piece { text, start, end }| {
            let count = if text.is_ascii() { text.len().div_ceil(width) } else { 1 };
            (0..count).map(move |at| match (count, is_right_aligned) {
                (1, _) => (if is_right_aligned { end } else { start }, text),
                (_, true) => {
                    let stop = text.len() - (count - 1 - at) * width;
                    (start + stop, &text[stop.saturating_sub(width)..stop])
                }
                (_, false) => (start + at * width, &text[at * width..text.len().min((at + 1) * width)]),
            })
        })
    }

    /// Whether the rows use different columns. It is a slip, and no sign of blanks, if rows are only shifted, or if
    /// all are alike but for one that is longer, or a first or last one that is far shorter.
    fn shows_blanks(&self, places: &[Vec<usize>]) -> bool {
        let Some(usual) = places.get(places.len() / 2) else { return false };
        let is_shifted = |row: &Vec<usize>| {
            row.len() == usual.len()
                && row.iter().zip(usual).all(|(place, other)| place - row[0] == other - usual[0])
        };
        let is_alike =
            |at: usize| places[at] == *usual || (is_shifted(&places[at]) && (at == 0 || usual.len() > 3));
        let odd: Vec<usize> = (0..places.len()).filter(|&at| !is_alike(at)).collect();
        let is_stray = |&at: &usize| {
            (at == 0 || at + 1 == places.len()) && (1..=3.min(usual.len() / 2)).contains(&places[at].len())
        };
        let has_extra = matches!(odd[..], [at] if places[at].len() > usual.len());
        !has_extra && !odd.iter().all(is_stray)
    }

    /// Finds the first and the last column. Blanks show those only where lines are padded to one length, or most
    /// cells are filled.
    fn with_span(
        self,
        rows: &[&Line],
        places: &[Vec<usize>],
        longest: usize,
        reader: Reader,
        notes: &mut Vec<Message>,
    ) -> Result<Self, Error> {
        let (all, width) = (|| places.iter().flatten().copied(), self.width);
        let (first, last) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
        let indent =
            if self.is_right_aligned { ((first + 1) / width).saturating_sub(1) } else { first / width };
        let origin = first - indent * width;
        let len = rows[0].text.chars().count();
        let is_padded = rows.iter().all(|row| row.text.chars().count() == len);
        let end = if self.is_right_aligned { len } else { (len + 1).saturating_sub(width) };
        let count = (if is_padded { last.max(end) } else { last } - origin) / width + 1;

        let size = Size { rows: rows.len() as u32, cols: count as u32 };
        let is_dense =
            2 * all().count() >= rows.len() * ((last - first) / width + 1) && size.short_side() >= 4;
        // If a column has room for two cells, every other column may be blank.
        let width_is_sure = is_dense || width < 2 * (longest + 1);
        let count = match reader.size {
            _ if !width_is_sure => {
                let cause =
                    message!("too few cells are filled to show where the columns are; {FILL_EVERY_CELL}");
                return Err(Error::unreadable(rows[0].number, cause));
            }
            Some(stated) if !is_padded && indent == 0 => {
                count.max((stated.cols as usize).min(count + MAX_WIDTH))
            }
            None if !is_padded && !is_dense => {
                let cause = message!(
                    "blank cells do not show where this board ends; {FILL_EVERY_CELL} or, if it is {size}, use ",
                    Advice::Size(Some(size))
                );
                return Err(Error::unreadable(rows[0].number, cause));
            }
            None if !is_padded => {
                notes.push(message!(
                    "took the board to be {size}, as far as its cells reach; ",
                    Advice::Size(None),
                    " adds blank columns"
                ));
                count
            }
            _ => count,
        };
        memory::require((size_of::<Token>() * count * rows.len()) as u64)?;
        Ok(Self { span: Some(Span { origin, count, indent }), ..self })
    }

    pub(super) fn indent(&self) -> usize {
        self.span.map_or(0, |span| span.indent)
    }

    /// The cells of `line`, or nothing if it does not keep to the columns.
    pub(super) fn row(&self, line: &Line, marks: Marks) -> Option<Vec<Token>> {
        if has_name(line) {
            return None;
        }
        let cells = self.cells(line).map(|(place, text)| (place, Token::new(text, marks)));
        let Some(Span { origin, count, .. }) = self.span else {
            return Some(cells.map(|(_, cell)| cell).collect());
        };
        let mut row = vec![BLANK; count];
        for (place, cell) in cells {
            let offset = place.checked_sub(origin).filter(|offset| offset % self.width == 0)?;
            *row.get_mut(offset / self.width)? = cell;
        }
        Some(row)
    }
}

/// Whether `cell` is written out as an empty cell.
pub(super) fn is_empty_mark(cell: Token, marks: Marks) -> bool {
    match cell {
        Token::Number(0) => !marks.is_hole('0'),
        Token::Mark(mark) => mark != ' ' && !marks.is_hole(mark),
        _ => false,
    }
}

fn has_name(line: &Line) -> bool {
    line.tokens.iter().filter_map(Token::word).any(|word| word.contains(char::is_alphabetic))
}

fn pieces(line: &Line) -> impl Iterator<Item = Piece<'_>> {
    // Places are counted in characters, since a box may be drawn with any.
    let (mut bytes, mut place) = (0, 0);
    token::pieces(&line.text).map(move |text| {
        let offset = text.as_ptr().addr() - line.text.as_ptr().addr();
        let start = place + line.text[bytes..offset].chars().count();
        (bytes, place) = (offset + text.len(), start + text.chars().count());
        Piece { text, start, end: place }
    })
}

fn common_divisor(a: usize, b: usize) -> usize {
    if a == 0 { b } else { common_divisor(b % a, a) }
}

//! Columns of one width, in which a cell may be blank, or a long number touch its neighbour, as in `83100`.

use super::edges::Edges;
use super::labels::counts;
use super::line::Line;
use super::span::{self, Span};
use crate::Error;
use crate::read::marks::Marks;
use crate::read::token::{self, BLANK, FILL_EVERY_CELL, Token};
use crate::read::{Reader, Subject};

const MAX_WIDTH: usize = 20;

/// A line with fewer cells may be a title, or a row in which most cells are blank.
const MIN_FULL_ROW: usize = 4;

/// The spaces between two cells of one character that have a blank one between them.
const NARROWEST_BLANK: &str = "   ";

/// The spaces between two steps of one digit that are a hop apart in a row.
const NARROWEST_HOP: usize = 5;

pub(super) struct Columns {
    ruler: Ruler,
    /// Where the columns lie, if some cells are blank.
    span: Option<Span>,
}

#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub(super) width: usize,
    pub(super) alignment: Alignment,
}

#[derive(Clone, Copy)]
pub(super) enum Alignment {
    Left,
    Right,
}

/// A run of text, and the place in its line at which it starts and at which it ends.
pub(super) struct Piece<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Columns {
    /// The columns to which the rows among `lines` keep, if spaces alone would not part them into a rectangle.
    pub(super) fn of(lines: &[Line], reader: Reader) -> Result<Option<Self>, Error> {
        let rows = plain_rows(lines);
        let is_even = rows
            .array_windows()
            .all(|[above, below]| above.cells().count() == below.cells().count());
        // Rows with as many cells each have blanks only if a gap is as wide as a column.
        let has_gaps = || rows.iter().any(|row| row.text.contains(NARROWEST_BLANK));
        if (is_even && !has_gaps()) || rows.iter().any(|row| row.text.contains('\t')) {
            return Ok(None);
        }

        let may_be_blank = may_have_blanks(&rows, reader);
        let has_blank_row = may_be_blank && rows.iter().any(|row| row.cells().next().is_none());
        let Some(ruler) = Ruler::of(&rows) else {
            let is_sparse =
                has_blank_row && rows.iter().all(|row| row.cells().count() < MIN_FULL_ROW);
            return if is_sparse {
                Err(span::too_few_cells(&rows))
            } else {
                Ok(None)
            };
        };

        let is_fused = longest_piece(&rows) > ruler.width;
        if is_even && is_fused {
            Ok(None)
        } else if has_blank_row || (may_be_blank && ruler.shows_blanks(&rows)) {
            check_no_row_is_lost(lines)?;
            Ok(Some(Self {
                ruler,
                span: Some(Span::of(&rows, ruler)?),
            }))
        } else {
            Ok(is_fused.then_some(Self { ruler, span: None }))
        }
    }

    pub(super) fn edges(&self) -> Edges {
        self.span.map(|span| span.edges).unwrap_or_default()
    }

    /// The cells of `line`, or nothing if it does not keep to the columns.
    pub(super) fn row(&self, line: &Line, marks: Marks) -> Option<Vec<Token>> {
        if has_name(line) {
            return None;
        }
        let cells = self
            .ruler
            .cells(line)
            .map(|(place, text)| (place, Token::new(text, marks)));
        let Some(Span { origin, count, .. }) = self.span else {
            return Some(cells.map(|(_, cell)| cell).collect());
        };
        let width = self.ruler.width;
        let mut row = vec![BLANK; count];
        for (place, cell) in cells {
            let offset = place
                .checked_sub(origin)
                .filter(|offset| offset % width == 0)?;
            *row.get_mut(offset / width)? = cell;
        }
        Some(row)
    }
}

impl Ruler {
    /// The widest columns to which all pieces keep, by their ends or by their starts.
    fn of(rows: &[&Line]) -> Option<Self> {
        // A first line of a few numbers may be a title, so it counts only if later lines are short too.
        let is_full = |row: &&Line| row.tokens.len() >= MIN_FULL_ROW;
        let rows = match rows {
            [first, others @ ..] if !is_full(first) && others.iter().all(is_full) => others,
            _ => rows,
        };
        let all_pieces = || rows.iter().flat_map(|row| pieces(row));
        let by_ends = common_distance(all_pieces().map(|piece| piece.end));
        let by_starts = common_distance(all_pieces().map(|piece| piece.start));
        let width = by_ends.max(by_starts);
        if !(2..=MAX_WIDTH).contains(&width) {
            return None;
        }
        // Pieces of one length keep to both. They are aligned left if they begin where a column would.
        let margin = span::left_border(rows).unwrap_or(0);
        let begins_column = all_pieces().next()?.start % width == margin % width;
        let is_left = by_starts > by_ends || (by_starts == by_ends && begins_column);
        Some(Self {
            width,
            alignment: if is_left {
                Alignment::Left
            } else {
                Alignment::Right
            },
        })
    }

    /// Each cell of `line` and the place at which it is aligned. A piece wider than a column is several.
    fn cells(self, line: &Line) -> impl Iterator<Item = (usize, &str)> {
        let width = self.width;
        pieces(line).flat_map(move |Piece { text, start, end }| {
            let count = if text.is_ascii() {
                text.len().div_ceil(width)
            } else {
                1
            };
            (0..count).map(move |at| match self.alignment {
                Alignment::Left if count == 1 => (start, text),
                Alignment::Right if count == 1 => (end, text),
                Alignment::Left => (
                    start + at * width,
                    &text[at * width..text.len().min((at + 1) * width)],
                ),
                Alignment::Right => {
                    let stop = text.len() - (count - 1 - at) * width;
                    (start + stop, &text[stop.saturating_sub(width)..stop])
                }
            })
        })
    }

    /// The place at which each cell of `line` is aligned.
    pub(super) fn places(self, line: &Line) -> impl Iterator<Item = usize> {
        self.cells(line).map(|(place, _)| place)
    }

    /// Whether the rows use different columns. Unless they are padded to one length, that is a slip and no sign of blanks
    /// if rows are only shifted, or if all are alike but for one that is longer, or a first or last one that is far shorter.
    fn shows_blanks(self, rows: &[&Line]) -> bool {
        let places: Vec<Vec<usize>> = rows.iter().map(|row| self.places(row).collect()).collect();
        let Some(usual) = places.get(places.len() / 2) else {
            return false;
        };
        if span::padded_len(rows).is_some() {
            return places.iter().any(|row| row != usual);
        }
        let is_shifted = |row: &Vec<usize>| {
            row.len() == usual.len()
                && row
                    .iter()
                    .zip(usual)
                    .all(|(place, other)| place - row[0] == other - usual[0])
        };
        let is_full = usual.len() >= MIN_FULL_ROW;
        let is_alike =
            |y: usize| places[y] == *usual || (is_shifted(&places[y]) && (y == 0 || is_full));
        let odd_rows: Vec<usize> = (0..places.len()).filter(|&y| !is_alike(y)).collect();
        let is_stray = |&y: &usize| {
            let len = places[y].len();
            (y == 0 || y + 1 == places.len())
                && len > 0
                && len < MIN_FULL_ROW
                && 2 * len <= usual.len()
        };
        let has_extra = is_full && matches!(odd_rows[..], [y] if places[y].len() > usual.len());
        !has_extra && !odd_rows.iter().all(is_stray)
    }
}

/// The rows among `lines`, without a header and without any that have words.
pub(super) fn plain_rows(lines: &[Line]) -> Vec<&Line> {
    lines
        .iter()
        .filter(|line| line.is_row() && !has_name(line) && !is_header(line))
        .collect()
}

/// Among rows with blank cells, an empty line may be a row that has lost its spaces, unless one follows every row.
pub(super) fn check_no_row_is_lost(lines: &[Line]) -> Result<(), Error> {
    let neighbours = || {
        lines
            .array_windows()
            .filter(|[above, below]| above.is_row() && below.is_row())
    };
    let distance = |[above, below]: &[Line; 2]| below.number - above.number;
    let least = neighbours().map(distance).min().unwrap_or(0);
    match neighbours().find(|pair| distance(pair) > least) {
        Some([above, _]) => {
            let cause = format!(
                "this empty line may or may not be a row of blank cells; remove it, or {FILL_EVERY_CELL}"
            );
            Err(Error::unreadable(above.number + 1, cause))
        }
        None => Ok(()),
    }
}

/// A blank is no cell where empty cells have another mark.
pub(super) fn may_have_blanks(rows: &[&Line], reader: Reader) -> bool {
    let mut cells = rows.iter().flat_map(|row| row.cells()).peekable();
    // A 0 that comes first may be the label of the first row.
    cells.next_if_eq(&Token::Number(0));
    reader.subject == Subject::Board
        && (reader.marks.names(' ') || !cells.any(|cell| is_empty_mark(cell, reader.marks)))
}

/// Whether `cell` is written out as an empty cell.
pub(super) fn is_empty_mark(cell: Token, marks: Marks) -> bool {
    match cell {
        Token::Number(0) => !marks.is_hole('0'),
        Token::Mark(mark) => mark != ' ' && !marks.is_hole(mark),
        _ => false,
    }
}

/// Whether a line has a word other than a letter that labels it as a row.
fn has_name(line: &Line) -> bool {
    let has_label = line.cells().next().is_some_and(|first| first.is_letter());
    let mut cells = line.cells().skip(usize::from(has_label));
    cells.any(|cell| {
        cell.word()
            .is_some_and(|word| word.contains(char::is_alphabetic))
    })
}

/// Whether a line labels columns, with numbers that count or with letters.
pub(super) fn is_header(line: &Line) -> bool {
    // This passes quickly over the rows of a large board.
    if let [Token::Number(first), Token::Number(second), ..] = line.tokens[..]
        && first.abs_diff(second) != 1
    {
        return false;
    }
    let cells: Vec<Token> = line.cells().collect();
    if cells.len() < MIN_FULL_ROW || !(is_alphabet(&cells) || counts(&cells)) {
        return false;
    }
    // Steps from 1 may count along a row too, with two blank cells between each and the next.
    let pieces: Vec<Piece<'_>> = pieces(line).collect();
    let has_wide_gap = pieces
        .array_windows()
        .any(|[left, right]| right.start - left.end >= NARROWEST_HOP);
    !has_wide_gap || cells[0].number().is_none_or(|first| first == 0)
}

pub(super) fn longest_piece(rows: &[&Line]) -> usize {
    rows.iter()
        .flat_map(|row| pieces(row))
        .map(|piece| piece.end - piece.start)
        .max()
        .unwrap_or(0)
}

/// `A B C D`, and not one letter that is an unknown mark.
fn is_alphabet(cells: &[Token]) -> bool {
    cells.iter().all(Token::is_letter)
        && cells
            .array_windows()
            .all(|[left, right]| left.word() < right.word())
}

pub(super) fn pieces(line: &Line) -> impl Iterator<Item = Piece<'_>> {
    // Places are counted in characters, since a box may be drawn with any.
    let (mut bytes, mut place) = (0, 0);
    token::pieces(&line.text).map(move |text| {
        let offset = text.as_ptr().addr() - line.text.as_ptr().addr();
        let start = place + line.text[bytes..offset].chars().count();
        (bytes, place) = (offset + text.len(), start + text.chars().count());
        Piece {
            text,
            start,
            end: place,
        }
    })
}

/// The largest number that divides every distance between `places`, or 0 if there is no distance.
fn common_distance(mut places: impl Iterator<Item = usize>) -> usize {
    let first = places.next().unwrap_or(0);
    places.fold(0, |distance, place| {
        common_divisor(distance, place.abs_diff(first))
    })
}

fn common_divisor(a: usize, b: usize) -> usize {
    if a == 0 { b } else { common_divisor(b % a, a) }
}

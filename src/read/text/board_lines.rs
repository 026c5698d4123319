//! Finds where one board's lines end.

use std::collections::VecDeque;

use super::line::{Kind, Line};
use crate::Error;
use crate::base::message;
use crate::read::line_reader::LineReader;
use crate::read::token::{CLOSE, OPEN, Token};
use crate::read::{Reader, Subject, json};

/// The most text with no row in it.
const MAX_IDLE_BYTES: usize = 8 << 20;
const MAX_IDLE_LINES: usize = 500_000;

/// `array([[np.int64(`, within a list of boards.
const MAX_DEPTH: usize = 5;

/// A line of spaces shorter than this is no row: four columns need seven characters.
const MIN_SPACES: usize = 7;
const MAX_SPACE_LINES: usize = 1_000;

/// The lines of one board, without the blank ones. A blank line ends it, unless one follows every row; then a
/// longer gap does. So does a JSON object, and the bracket that closes a list of rows.
pub(super) struct BoardLines<'a, 'b> {
    source: &'a mut LineReader<'b>,
    reader: Reader,
    max_line_bytes: usize,
    state: State,
}

#[derive(Default)]
struct State {
    rows: usize,
    is_over: bool,
    /// Rows since the last blank line.
    rows_together: usize,
    /// Blank lines since the last other line, and between the first two rows that had any.
    gap: usize,
    usual_gap: Option<usize>,
    idle_bytes: usize,
    idle_lines: usize,
    brackets: Vec<Bracket>,
    follows_drawing: bool,
    /// The line before, if it is one piece with dashes in it.
    dashed_line: Option<DashedLine>,
    /// Whether an item of an R list has begun, with a heading such as `$board`.
    in_r_item: bool,
    /// Whether the only row so far is a whole tour of 1x1.
    is_one_cell: bool,
    /// The length of the last row, if only spaces part its cells.
    spaced_len: Option<usize>,
    /// Lines of spaces above the first row, and lines that are waiting their turn behind those.
    spaces: Vec<Line>,
    waiting: VecDeque<Line>,
}

#[derive(Clone, Copy)]
struct DashedLine {
    len: usize,
    is_drawing: bool,
}

/// What an open bracket holds so far.
#[derive(Clone, Copy, Default)]
struct Bracket {
    cells: usize,
    has_rows: bool,
}

impl<'a, 'b> BoardLines<'a, 'b> {
    pub(super) fn new(
        source: &'a mut LineReader<'b>,
        reader: Reader,
        max_line_bytes: usize,
    ) -> Self {
        Self {
            source,
            reader,
            max_line_bytes,
            state: State::default(),
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.state.rows
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.is_over && self.state.waiting.is_empty()
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, Error> {
        while self.state.waiting.is_empty() && !self.state.is_over {
            let number = self.source.line();
            let text = if self.another_board_begins()? {
                None
            } else {
                self.source.next_line(self.max_line_bytes)?
            };
            match text {
                Some(text) => {
                    let mut line = Line::new(number, text, self.reader.marks)?;
                    // With nothing below it, `[[1]]` is a board and no heading.
                    if memchr::memchr2(b'$', b'[', line.text.as_bytes()).is_some()
                        && (self.state.in_r_item || !self.source.peek(2)?.trim_ascii().is_empty())
                    {
                        self.state.pass_over_r_list(&mut line);
                    }
                    self.state.take(line, self.reader)?;
                }
                None => self.state.is_over = true,
            }
        }
        Ok(self.state.waiting.pop_front())
    }

    fn another_board_begins(&mut self) -> Result<bool, Error> {
        let State {
            rows,
            gap,
            is_one_cell,
            ref brackets,
            ..
        } = self.state;
        if rows > 0 && !brackets.is_empty() {
            return Ok(false);
        }
        let next = self.source.peek(json::OPENING_BYTES)?;
        let first_line = || next.split(|byte| b"\r\n".contains(byte)).next();
        Ok(json::opening(next).is_some()
            || (is_one_cell && gap > 0 && matches!(first_line(), Some(b"1" | b"1,1"))))
    }
}

impl State {
    fn take(&mut self, mut line: Line, reader: Reader) -> Result<(), Error> {
        self.take_spaces_as_rows(&mut line, reader);
        if self.is_row(&line, reader) {
            self.is_one_cell = self.rows == 0 && matches!(line.text.as_str(), "1" | "1,1");
            self.usual_gap = self
                .usual_gap
                .or(Some(self.gap).filter(|&gap| gap > 0 && self.rows > 0));
            (self.rows, self.rows_together) = (self.rows + 1, self.rows_together + 1);
            (self.idle_bytes, self.idle_lines) = (0, 0);
        } else {
            (self.idle_bytes, self.idle_lines) =
                (self.idle_bytes + line.text.len(), self.idle_lines + 1);
            if self.idle_bytes > MAX_IDLE_BYTES || self.idle_lines > MAX_IDLE_LINES {
                let number = line.number;
                return Err(Error::Limit(message!(
                    "line {number}: no row of a board comes within 8 MiB or 500,000 lines of text"
                )));
            }
        }
        if line.kind == Kind::Blank {
            self.gap += 1;
            self.is_over = std::mem::take(&mut self.rows_together) > 1
                || self.usual_gap.is_some_and(|usual| self.gap > usual);
            if self.rows == 0
                && line.text.len() >= MIN_SPACES
                && self.spaces.len() < MAX_SPACE_LINES
            {
                self.spaces.push(line);
            }
        } else {
            self.gap = 0;
            let is_counted = line.kind != Kind::Title || !self.brackets.is_empty();
            self.is_over = is_counted && self.closes_list_of_rows(&line)? && self.rows > 0;
            self.waiting.push_back(line);
        }
        Ok(())
    }

    /// R prints a list as headings, such as `$n` or `[[2]]`, above its items. Only a matrix among those is a
    /// board, and not a vector such as `[1] 15`.
    fn pass_over_r_list(&mut self, line: &mut Line) {
        let text = line.uncommented();
        let is_index = |index: &str| index.parse::<u32>().is_ok();
        let is_heading = text
            .strip_prefix('$')
            .is_some_and(|name| name.starts_with(char::is_alphabetic) && !name.contains(' '))
            || text
                .strip_prefix("[[")
                .and_then(|rest| rest.split_once("]]"))
                .is_some_and(|(index, _)| is_index(index));
        let is_vector = text
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
            .is_some_and(|(index, _)| is_index(index));
        if is_heading || (self.in_r_item && is_vector) {
            (self.in_r_item, line.kind) = (true, Kind::Rule);
            line.tokens.clear();
        }
    }

    /// In fixed columns, a line of spaces as long as the rows is a row of blank cells.
    fn take_spaces_as_rows(&mut self, line: &mut Line, reader: Reader) {
        let is_spaces = |line: &Line, len| {
            Some(line.text.len()) == len && line.text.bytes().all(|byte| byte == b' ')
        };
        if line.kind == Kind::Blank {
            line.kind = if is_spaces(line, self.spaced_len) {
                Kind::Row
            } else {
                Kind::Blank
            };
            return;
        }
        let is_spaced = line.kind == Kind::Row
            && line.text.len() >= MIN_SPACES
            && line.tokens.iter().all(Token::is_cell);
        self.spaced_len =
            (is_spaced && reader.subject == Subject::Board).then_some(line.text.len());
        for above in std::mem::take(&mut self.spaces)
            .into_iter()
            .filter(|above| is_spaces(above, self.spaced_len))
        {
            self.waiting.push_back(Line {
                kind: Kind::Row,
                ..above
            });
        }
    }

    /// A drawing needs a second line, unless it has the stated size by itself.
    fn is_row(&mut self, line: &Line, reader: Reader) -> bool {
        let is_drawing = line.kind == Kind::Drawing;
        let is_drawn_row = is_drawing && (self.follows_drawing || is_flat_drawing(line, reader));
        if !matches!(line.kind, Kind::Blank | Kind::Rule) {
            self.follows_drawing = is_drawing;
        }
        let is_dashed_row = self.continues_dashed_drawing(line);
        is_drawn_row || is_dashed_row || matches!(line.kind, Kind::Row | Kind::Dashes)
    }

    /// Beside `2--1--`, the line `------` is the second line of a drawing, though by itself it is a ruled line.
    fn continues_dashed_drawing(&mut self, line: &Line) -> bool {
        let is_dashed = matches!(line.kind, Kind::Drawing | Kind::Rule) && line.text.contains("--");
        let this = DashedLine {
            len: line.text.len(),
            is_drawing: line.kind == Kind::Drawing,
        };
        let before = std::mem::replace(&mut self.dashed_line, is_dashed.then_some(this));
        is_dashed
            && before.is_some_and(|before| {
                before.len == this.len && before.is_drawing != this.is_drawing
            })
    }

    fn closes_list_of_rows(&mut self, line: &Line) -> Result<bool, Error> {
        if self.brackets.is_empty()
            && memchr::memchr3(b'[', b'(', b'{', line.text.as_bytes()).is_none()
        {
            return Ok(false);
        }
        let mut is_closed = false;
        for &token in &line.tokens {
            let closed = match token {
                OPEN if self.brackets.len() == MAX_DEPTH => {
                    let number = line.number;
                    return Err(Error::Limit(message!(
                        "line {number}: brackets may nest at most {MAX_DEPTH} deep"
                    )));
                }
                OPEN => {
                    self.brackets.push(Bracket::default());
                    continue;
                }
                CLOSE => self.brackets.pop().unwrap_or_default(),
                _ => Bracket {
                    cells: token.is_cell().into(),
                    has_rows: false,
                },
            };
            is_closed |= closed.has_rows;
            if let Some(outer) = self.brackets.last_mut() {
                // Brackets around one cell only decorate it.
                outer.cells += usize::from(closed.cells == 1);
                outer.has_rows |= closed.cells > 1;
            }
        }
        Ok(is_closed)
    }
}

/// Whether a drawn line has all the cells of the stated size.
fn is_flat_drawing(line: &Line, reader: Reader) -> bool {
    let (Some(size), Some(piece)) = (reader.size, line.only_piece()) else {
        return false;
    };
    // One run of digits may as well be steps that have lost their spaces.
    let has_marks = reader.marks.names('1') || !line.text.contains('1');
    piece.chars().count() as u64 == size.cells() && has_marks
}

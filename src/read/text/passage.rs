//! Finds where one board's lines end.

use super::line::{Kind, Line};
use crate::Error;
use crate::base::message;
use crate::read::Reader;
use crate::read::line_reader::LineReader;
use crate::read::token::{self, CLOSE, OPEN, Token};
use crate::support::memory;

/// The most text with no row in it.
const MAX_IDLE_BYTES: usize = 8 << 20;
const MAX_IDLE_LINES: usize = 500_000;

/// The lines of one board, without the blank ones. A blank line ends it, unless one follows every row; then
/// a longer gap does. So does the bracket that closes a list of lists.
#[derive(Default)]
pub(super) struct Passage {
    pub(super) rows: usize,
    /// Whether it stopped at a JSON object, which is then the next thing in the source.
    pub(super) met_json: bool,
    is_over: bool,
    rows_together: usize,
    /// Blank lines since the last other line, and between the first two rows that had any.
    gap: usize,
    spacing: Option<usize>,
    idle_bytes: usize,
    idle_lines: usize,
    depth: usize,
    /// The length of the last line, if it could be a row of a drawn shape.
    art: Option<usize>,
    /// Whether the last row was a whole tour of 1x1.
    was_one: bool,
    /// The line of a brace that stood alone.
    brace: Option<u64>,
}

impl Passage {
    pub(super) fn next(
        &mut self,
        source: &mut LineReader<'_>,
        reader: Reader,
        max_line_bytes: usize,
    ) -> Result<Option<Line>, Error> {
        while !self.is_over
            && let Some(mut bytes) = source.read_line(max_line_bytes)?
        {
            let number = source.line;
            if let Some(first_line) = self.json_from(&bytes, number, reader) {
                bytes.splice(
                    ..0,
                    (first_line..number).flat_map(|line| if line == first_line { *b"{\n" } else { *b" \n" }),
                );
                source.put_back(bytes, first_line);
                self.met_json = true;
                break;
            }
            (self.idle_bytes, self.idle_lines) = (self.idle_bytes + bytes.len(), self.idle_lines + 1);
            if bytes.pop() != Some(b'\n') {
                return Err(Error::Limit(
                    format!("line {number}: a line may be at most {} KiB long", max_line_bytes >> 10).into(),
                ));
            }
            memory::require((size_of::<Token>() * bytes.len()) as u64)?;
            let text =
                String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
            let line = Line::new(number, text, reader.marks);

            if self.is_row(&line, reader) {
                let is_one = matches!(line.text.as_str(), "1" | "1,1");
                if std::mem::replace(&mut self.was_one, is_one) && is_one && self.gap > 0 {
                    source.put_back((line.text + "\n").into(), number);
                    break;
                }
                self.spacing = self.spacing.or(Some(self.gap).filter(|&gap| gap > 0 && self.rows > 0));
                (self.rows, self.rows_together) = (self.rows + 1, self.rows_together + 1);
                (self.idle_bytes, self.idle_lines) = (0, 0);
            } else if self.idle_bytes > MAX_IDLE_BYTES || self.idle_lines > MAX_IDLE_LINES {
                return Err(Error::Limit(message!(
                    "line {number}: no row of a board comes within 8 MiB or 500,000 lines of text"
                )));
            }
            if line.kind != Kind::Blank {
                self.gap = 0;
                self.is_over = line.kind != Kind::Title && self.closes_nested_list(&line) && self.rows > 0;
                return Ok(Some(line));
            }
            self.gap += 1;
            self.is_over = std::mem::take(&mut self.rows_together) > 1
                || self.spacing.is_some_and(|usual| self.gap > usual);
        }
        self.is_over = true;
        Ok(None)
    }

    /// The line on which a JSON object begins, if `text` has its first key. A cell may be an object too.
    fn json_from(&mut self, text: &[u8], number: u64, reader: Reader) -> Option<u64> {
        let after_brace = text.trim_ascii().strip_prefix(b"{").filter(|_| self.rows + self.depth == 0);
        let (brace, rest) =
            (after_brace.map(|_| number).or(self.brace), after_brace.unwrap_or(text).trim_ascii());
        self.brace = brace.filter(|_| rest.is_empty());
        let first_token = || {
            token::tokens(&String::from_utf8_lossy(&rest[..rest.len().min(20)]), reader.marks)
                .first()
                .copied()
        };
        brace.filter(|_| rest.starts_with(b"\"") && !matches!(first_token(), Some(Token::Key(_))))
    }

    fn is_row(&mut self, line: &Line, reader: Reader) -> bool {
        let len = (line.kind == Kind::Art).then(|| line.only_piece().unwrap_or_default().chars().count());
        let is_whole_board =
            len.is_some() && len.map(|len| len as u64) == reader.size.map(|size| size.cells());
        let is_art = is_whole_board || (len.is_some() && self.art.is_some());
        self.art = if matches!(line.kind, Kind::Blank | Kind::Rule) { self.art } else { len };
        is_art || matches!(line.kind, Kind::Row | Kind::Dashes)
    }

    fn closes_nested_list(&mut self, line: &Line) -> bool {
        let mut deepest = self.depth;
        for &token in line.tokens.iter().filter(|token| matches!(token, Token::Sign(_))) {
            self.depth = (self.depth + usize::from(token == OPEN)).saturating_sub((token == CLOSE).into());
            deepest = deepest.max(self.depth);
        }
        deepest > 1 && self.depth == 0
    }
}

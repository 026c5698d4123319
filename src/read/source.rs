//! Decodes text, and cuts it into the lines of one board at a time.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::token::{CLOSING, LineKind, OPENING};
use crate::Error;

/// A board may be laid out freely up to here. A longer one must be plain, and is streamed.
const MAX_TEXT_BYTES: usize = 8 << 20;
const MAX_TEXT_LINES: usize = 500_000;

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    pub(super) kind: LineKind,
}

pub(super) enum Next {
    /// The lines of one board, without the blank ones.
    Text(Vec<Line>),
    /// A board too long to gather. The source is back at its first row.
    Large,
    Json,
    /// The lines after the last board.
    End(Vec<Line>),
}

/// UTF-8 from whatever a byte-order mark announces.
pub(super) fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(input)
}

pub(super) struct Source<'a> {
    /// Text that was read and put back.
    returned: Cursor<Vec<u8>>,
    input: BufReader<Box<dyn Read + 'a>>,
    /// The number of the last line read.
    pub(super) line: u64,
}

impl<'a> Source<'a> {
    pub(super) fn new(input: &'a mut dyn Read) -> Self {
        Self {
            returned: Cursor::default(),
            input: BufReader::with_capacity(1 << 16, Box::new(decoded(input))),
            line: 0,
        }
    }

    fn put_back(&mut self, mut text: Vec<u8>, first_line: u64) {
        text.extend(&self.returned.get_ref()[self.returned.position() as usize..]);
        self.returned = Cursor::new(text);
        self.line = first_line - 1;
    }

    /// Appends one line and a `\n` to `text`, however the line ended. It stops short, with no
    /// `\n`, once `text` is longer than `limit`. `false` at the end of the input.
    pub(super) fn read_line(&mut self, text: &mut Vec<u8>, limit: usize) -> io::Result<bool> {
        let start = text.len();
        self.line += 1;
        while text.len() <= limit {
            let available = self.fill_buf()?;
            if available.is_empty() {
                text.extend((text.len() > start).then_some(b'\n'));
                break;
            }
            let ending = memchr::memchr2(b'\n', b'\r', available);
            let len = ending.unwrap_or(available.len());
            let is_return = available.get(len) == Some(&b'\r');
            text.extend_from_slice(&available[..len]);
            self.consume(len + usize::from(ending.is_some()));
            if ending.is_some() {
                if is_return && self.fill_buf()?.first() == Some(&b'\n') {
                    self.consume(1);
                }
                text.push(b'\n');
                break;
            }
        }
        Ok(text.len() > start)
    }

    /// A blank line ends a board, unless one follows every row; then a longer gap does.
    pub(super) fn next_board(&mut self, holes: Option<char>) -> Result<Next, Error> {
        let (mut text, mut lines) = (Vec::new(), Vec::<Line>::new());
        // The first row's place in `text`, and in `lines`.
        let mut first_row: Option<(usize, usize)> = None;
        let (mut rows_together, mut gap, mut spacing) = (0, 0, None);
        let (mut depth, mut brace) = (0_usize, None);
        loop {
            let start = text.len();
            if !self.read_line(&mut text, MAX_TEXT_BYTES)? {
                break;
            }
            let (number, line) = (self.line, String::from_utf8_lossy(&text[start..]));
            let line = line.trim_end_matches('\n');
            // A list of cells may also begin with a brace, but no quote follows that one.
            let after_brace = line.trim_start().strip_prefix('{').map(str::trim_start);
            brace = after_brace.map(|_| (start, number)).or(brace);
            let after_brace = after_brace.unwrap_or(line.trim_start());
            if let Some((start, number)) =
                brace.filter(|_| first_row.is_none() && after_brace.starts_with('"'))
            {
                self.put_back(text.split_off(start), number);
                return Ok(Next::Json);
            }
            brace = brace.filter(|_| after_brace.is_empty());
            if text.len() > MAX_TEXT_BYTES || lines.len() > MAX_TEXT_LINES {
                if first_row.is_none() && text.len() - start < MAX_TEXT_BYTES / 2 {
                    return Err(Error::Limit(format!(
                        "line {number}: no board begins within 8 MiB or 500,000 lines of text"
                    )));
                }
                let (start, number) =
                    first_row.map_or((start, number), |(start, index)| (start, lines[index].number));
                text.drain(..start);
                self.put_back(text, number);
                return Ok(Next::Large);
            }

            let kind = LineKind::of(line, holes);
            if kind == LineKind::Blank {
                gap += 1;
                if rows_together > 1 || spacing.is_some_and(|spacing| gap > spacing) {
                    break;
                }
                rows_together = 0;
                continue;
            }
            if kind == LineKind::Row {
                let (_, first) = *first_row.get_or_insert((start, lines.len()));
                if let Some(first) = lines.get(first).filter(|_| gap > 0) {
                    if first.text == line && matches!(line, "1" | "1,1") {
                        // Two tours of 1x1, and not two rows.
                        self.put_back(text.split_off(start), number);
                        break;
                    }
                    spacing.get_or_insert(gap);
                }
                rows_together += 1;
            }
            gap = 0;
            let closes_list = kind != LineKind::Title && closes_nested_list(line, &mut depth);
            lines.push(Line { number, text: line.into(), kind });
            if closes_list && first_row.is_some() {
                break;
            }
        }
        Ok(if first_row.is_some() { Next::Text(lines) } else { Next::End(lines) })
    }
}

/// Whether `line` closes a list of lists. `depth` carries the open brackets from line to line.
fn closes_nested_list(line: &str, depth: &mut usize) -> bool {
    let mut deepest = *depth;
    for c in line.chars() {
        *depth = (*depth + usize::from(OPENING.contains(&c))).saturating_sub(CLOSING.contains(&c).into());
        deepest = deepest.max(*depth);
    }
    deepest > 1 && *depth == 0
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match self.returned.fill_buf()? {
            [] => self.input.fill_buf(),
            returned => Ok(returned),
        }
    }

    fn consume(&mut self, len: usize) {
        if self.returned.position() < self.returned.get_ref().len() as u64 {
            self.returned.consume(len);
        } else {
            self.input.consume(len);
        }
    }
}

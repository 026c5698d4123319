//! Hands out text by the line, with a look ahead.

use std::io::{self, Read};

use crate::Error;
use crate::base::message;
use crate::support::memory;

const CHUNK_BYTES: usize = 1 << 16;

/// How far past a bracket the next board of a list is looked for.
const BETWEEN_BOARDS_BYTES: usize = 8;

pub(super) struct LineReader<'a> {
    /// Valid UTF-8.
    input: &'a mut dyn Read,
    /// The text that has been read but not taken is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The number of the line that comes next.
    line: u64,
}

impl<'a> LineReader<'a> {
    pub(super) fn new(input: &'a mut dyn Read) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            line: 1,
        }
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// What comes next: at least `len` bytes, unless the text ends sooner.
    pub(super) fn peek(&mut self, len: usize) -> io::Result<&[u8]> {
        while self.end - self.start < len {
            if self.start > 0 {
                self.buffer.copy_within(self.start..self.end, 0);
                (self.start, self.end) = (0, self.end - self.start);
            }
            if self.buffer.len() < self.end + CHUNK_BYTES / 2 {
                self.buffer
                    .try_reserve(CHUNK_BYTES)
                    .map_err(|_| io::ErrorKind::OutOfMemory)?;
                self.buffer.resize(self.buffer.len() + CHUNK_BYTES, 0);
            }
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => break,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }

    /// Passes over `len` bytes that [`Self::peek`] has shown.
    pub(super) fn skip(&mut self, len: usize) {
        let text = &self.buffer[self.start..self.end];
        let ends_line = |&at: &usize| !text[at..].starts_with(b"\r\n");
        self.line += memchr::memchr2_iter(b'\n', b'\r', &text[..len])
            .filter(ends_line)
            .count() as u64;
        self.start += len;
    }

    /// The next line, without its ending. A list of boards on one line is handed out a board at a time, so that
    /// it may be of any length.
    pub(super) fn next_line(&mut self, max_bytes: usize) -> Result<Option<String>, Error> {
        let (line, mut searched) = (self.line, 0);
        let (len, ending) = loop {
            if searched > max_bytes {
                let kibibytes = max_bytes >> 10;
                return Err(Error::Limit(message!(
                    "line {line}: a line may be at most {kibibytes} KiB long"
                )));
            }
            let text = self.peek(searched + 1)?;
            let Some(at) =
                memchr::memchr3(b'\n', b'\r', b']', &text[searched..]).map(|at| searched + at)
            else {
                match text.len() {
                    0 => return Ok(None),
                    len if len == searched => break (len, 0),
                    len => searched = len,
                }
                continue;
            };
            let byte = text[at];
            match byte {
                b'\n' => break (at, 1),
                b'\r' => {
                    break (
                        at,
                        1 + usize::from(self.peek(at + 2)?.get(at + 1) == Some(&b'\n')),
                    );
                }
                _ if is_between_boards(self.peek(at + BETWEEN_BOARDS_BYTES)?, at) => {
                    break (at + 1, 0);
                }
                _ => searched = at + 1,
            }
        };
        memory::require(len as u64)?;
        let text = str::from_utf8(&self.buffer[self.start..][..len])
            .map_err(io::Error::other)?
            .to_owned();
        (self.start, self.line) = (self.start + len + ending, line + u64::from(ending > 0));
        Ok(Some(text))
    }
}

/// Whether the bracket `at` is the second of `]], [[`.
fn is_between_boards(text: &[u8], at: usize) -> bool {
    let after = text[at + 1..]
        .iter()
        .take(BETWEEN_BOARDS_BYTES - 1)
        .filter(|byte| !b", ".contains(byte));
    matches!(text[..at].trim_ascii_end(), [.., b']' | b')' | b'}'])
        && after.take(2).filter(|byte| b"[({".contains(byte)).count() == 2
}

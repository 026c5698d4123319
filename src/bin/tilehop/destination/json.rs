//! Lays JSON out as a file's extension promises.
//!
//! Commands write one JSON value to a line, which suits standard output and `.jsonl`. A `.json`
//! file must hold a single value, so there the lines are joined into a list as they pass. JSON has
//! no line break inside a string, so nothing needs to be parsed.

use std::io::{self, Write};

use tilehop::Error;

use super::Produce;

/// The bytes that are put before, between and after lines of JSON, in place of their line breaks.
#[derive(Clone, Copy)]
pub(super) struct Punctuation {
    opening: &'static [u8],
    between: &'static [u8],
    closing: &'static [u8],
}

/// The punctuation that makes one JSON list of values that have a line each.
pub(super) const LIST: Punctuation = Punctuation {
    opening: b"[\n",
    between: b",\n",
    closing: b"\n]\n",
};

/// The punctuation that puts one JSON value on one line, however many lines it had. A `.jsonl` file
/// needs that for a tile library, which is written with a line for each tile.
pub(super) const ONE_LINE: Punctuation = Punctuation {
    opening: b"",
    between: b"",
    closing: b"\n",
};

/// Runs `produce`, and passes the lines that it writes on to `out`, joined by `punctuation`.
///
/// If `produce` fails after some whole lines, as a batch that ends short does, the closing
/// punctuation is still written. So the reader of a named pipe gets valid JSON.
pub(super) fn join_lines(
    punctuation: Punctuation,
    out: &mut dyn Write,
    produce: impl Produce,
) -> Result<(), Error> {
    let mut joiner = Joiner {
        out,
        punctuation,
        place: Place::Start,
        joined: Vec::new(),
    };
    let outcome = produce(&mut joiner);
    let can_write = !matches!(outcome, Err(Error::Io(_)));
    if joiner.place == Place::AfterLine && can_write {
        joiner.out.write_all(punctuation.closing)?;
    }
    outcome
}

/// How far the writer that joins lines of JSON into one value has got, which decides the
/// punctuation before its next byte.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Nothing has been written yet.
    Start,
    InLine,
    /// A line has just ended. The punctuation after it waits until it is known whether that line
    /// was the last.
    AfterLine,
}

/// A writer that passes lines of JSON on to `out` as one value, with `punctuation` in place of the
/// line breaks.
struct Joiner<'a> {
    out: &'a mut dyn Write,
    punctuation: Punctuation,
    place: Place,
    /// A buffer that gathers the output of one `write`, since a system call for each line would be
    /// slow.
    joined: Vec<u8>,
}

impl Write for Joiner<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.joined.clear();
        let mut rest = bytes;
        while !rest.is_empty() {
            match self.place {
                Place::Start => self.joined.extend(self.punctuation.opening),
                Place::AfterLine => self.joined.extend(self.punctuation.between),
                Place::InLine => {}
            }
            let Some(line_break) = memchr::memchr(b'\n', rest) else {
                self.joined.extend(rest);
                self.place = Place::InLine;
                break;
            };
            self.joined.extend(&rest[..line_break]);
            self.place = Place::AfterLine;
            rest = &rest[line_break + 1..];
        }
        self.out.write_all(&self.joined)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

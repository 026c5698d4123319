//! Lays JSON out as a file's extension promises.
//!
//! Commands write one JSON value to a line, which suits standard output and `.jsonl`. A `.json` file must hold a single
//! value, so there the lines are joined into a list as they pass. JSON has no line break inside a string, so nothing
//! needs to be parsed.

use std::io::{self, Write};

use tilehop::Error;

use super::Produce;

/// What is put around and between lines, in place of their line breaks.
#[derive(Clone, Copy)]
pub(super) struct Punctuation {
    opening: &'static [u8],
    between: &'static [u8],
    closing: &'static [u8],
}

/// Makes one list of values that have a line each.
pub(super) const LIST: Punctuation = Punctuation {
    opening: b"[\n",
    between: b",\n",
    closing: b"\n]\n",
};

/// Puts one value on one line, however many it had. A tile library has a line for each tile.
pub(super) const ONE_LINE: Punctuation = Punctuation {
    opening: b"",
    between: b"",
    closing: b"\n",
};

/// Runs `produce`, and joins the lines that it writes.
///
/// If it fails after some whole lines, as a batch that ends short does, those are still closed. So the reader of a
/// named pipe gets valid JSON.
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

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Start,
    InLine,
    /// What follows a line is not written until it is known whether that line was the last.
    AfterLine,
}

struct Joiner<'a> {
    out: &'a mut dyn Write,
    punctuation: Punctuation,
    place: Place,
    /// Gathers the bytes of one `write`, since a system call for each line would be slow.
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

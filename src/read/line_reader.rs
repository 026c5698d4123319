//! Decodes text, and hands it out by the line.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;
use crate::base::message;

/// UTF-8 from whatever a byte-order mark announces.
fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(input)
}

/// All of the text of `what`, which may be so many MiB long.
pub(super) fn whole(input: impl Read, what: &str, mebibytes: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if decoded(input).take((mebibytes << 20) + 1).read_to_end(&mut bytes)? as u64 > mebibytes << 20 {
        return Err(Error::Limit(message!("{what} may be at most {mebibytes} MiB")));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

pub(super) struct LineReader<'a> {
    /// Text that was put back comes before the rest.
    pub(super) input: io::Chain<Cursor<Vec<u8>>, BufReader<Box<dyn Read + 'a>>>,
    /// The number of the last line read.
    pub(super) line: u64,
}

impl<'a> LineReader<'a> {
    pub(super) fn new(input: &'a mut dyn Read) -> Self {
        let input: Box<dyn Read> = Box::new(decoded(input));
        Self { input: Cursor::default().chain(BufReader::with_capacity(1 << 16, input)), line: 0 }
    }

    /// Makes `text`, which begins with line number `line`, the next to be read.
    pub(super) fn put_back(&mut self, mut text: Vec<u8>, line: u64) {
        let idle =
            Cursor::default().chain(BufReader::with_capacity(0, Box::new(io::empty()) as Box<dyn Read>));
        let (returned, rest) = std::mem::replace(&mut self.input, idle).into_inner();
        text.extend(&returned.get_ref()[returned.position() as usize..]);
        (self.input, self.line) = (Cursor::new(text).chain(rest), line - 1);
    }

    /// One line and a `\n`, however it ended. It stops short, with no `\n`, once it is longer than `limit`.
    pub(super) fn read_line(&mut self, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let mut text = Vec::new();
        self.line += 1;
        while text.len() <= limit {
            let available = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', available);
            let (len, ending) = (end.unwrap_or(available.len()), end.map(|end| available[end]));
            text.extend_from_slice(&available[..len]);
            self.input.consume(len + usize::from(end.is_some()));
            if ending == Some(b'\r') && self.input.fill_buf()?.first() == Some(&b'\n') {
                self.input.consume(1);
            }
            if end.is_some() || len == 0 {
                text.extend((end.is_some() || !text.is_empty()).then_some(b'\n'));
                break;
            }
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }
}

//! Streams a large board: cells and separators, with no frame.

use super::collect::{BLANK, Collector, check_width};
use super::source::Source;
use super::token::Token;
use super::{Found, Reader};
use crate::Error;

/// Room for the widest row that can be checked.
const MAX_LINE_BYTES: usize = 24 << 20;

pub(super) fn read(source: &mut Source<'_>, reader: &Reader) -> Result<Found, Error> {
    let mut collector = Collector::new(reader);
    let (mut text, mut row) = (Vec::new(), Vec::new());
    let mut saw_dot = false;
    while source.read_line(&mut text, MAX_LINE_BYTES)? && !text.trim_ascii().is_empty() {
        let line = source.line;
        if text.len() > MAX_LINE_BYTES {
            return Err(Error::Limit(format!("line {line}: a line may be at most 24 MiB long")));
        }
        let mut rest = text.trim_ascii();
        while !rest.is_empty() {
            let (mut len, mut code) = leading_number(rest);
            if len == 0 || rest.get(len).is_some_and(|&byte| !is_separator(byte)) {
                len = rest.iter().position(|&byte| is_separator(byte)).unwrap_or(rest.len());
                let word = String::from_utf8_lossy(&rest[..len]);
                code = reader.code(Token::new(&word, reader.holes), false, line).map_err(|_| {
                    Error::Limit(format!("line {line}: past 8 MiB or 500,000 lines, a board may hold only cells, spaces and commas"))
                })?;
                saw_dot |= code == BLANK && word == ".";
            }
            row.push(code);
            check_width(row.len(), Some(line))?;
            rest = rest[len..].trim_ascii_start();
            if let [b',' | b';', after @ ..] = rest {
                rest = after.trim_ascii_start();
                row.extend(rest.is_empty().then_some(BLANK));
            }
        }
        collector.push(&mut row, Some(line))?;
        if saw_dot && collector.saw_zero && reader.holes.is_none() {
            return Err(Error::unreadable(
                line,
                "this large board has both `.` and 0; say which is a hole with `holes()`",
            ));
        }
        text.clear();
        row.clear();
    }
    collector.finish()
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b',' || byte == b';'
}

/// The length and value of the digits that `text` begins with, up to 18 of them.
#[inline]
fn leading_number(text: &[u8]) -> (usize, u64) {
    let digits = text.iter().take(18).take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(len, value), &digit| (len + 1, value * 10 + u64::from(digit - b'0')))
}

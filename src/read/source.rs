//! Tells what kind of file the bytes are, and turns those of a text file into text.

use std::io::{Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memmem;

use super::line_reader::LineReader;
use super::sink::Sink;
use super::{Reader, npy, table, text};
use crate::base::message;
use crate::support::schema::NPY_MAGIC;
use crate::{Advice, Error};

/// Enough to see past an SVG file's XML declaration.
const HEAD_BYTES: u64 = 512;

/// How pictures begin, where `?` stands for any byte.
const PICTURES: [(&[u8], &str); 12] = [
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"GIF8?a", "GIF"),
    (b"%PDF-", "PDF"),
    (b"%!PS", "PostScript"),
    (b"BM????\0\0\0\0", "BMP"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
    (b"RIFF????WEBP", "WebP"),
    (b"\0???ftyp", "HEIF"),
    (b"\0\0\x01\0", "ICO"),
    (b"/* XPM */", "XPM"),
];

/// Gives `sink` the rows of each board in `input`.
pub(super) fn read(input: impl Read, reader: Reader, sink: &mut dyn Sink) -> Result<(), Error> {
    let mut input = unless_picture(input)?;
    if input.get_ref().0.get_ref().starts_with(NPY_MAGIC) {
        return npy::read(&mut input, reader, sink);
    }
    let mut text = decoded(input);
    let mut source = LineReader::new(&mut text);
    if table::read(&mut source, reader, sink)? {
        Ok(())
    } else {
        text::read(source, reader, sink)
    }
}

/// All of the text of `what`, which may be so many MiB long.
pub(super) fn whole_text(input: impl Read, what: &str, mebibytes: u64) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    let len = decoded(unless_picture(input)?)
        .take((mebibytes << 20) + 1)
        .read_to_end(&mut text)?;
    if len as u64 > mebibytes << 20 {
        return Err(Error::Limit(message!(
            "{what} may be at most {mebibytes} MiB"
        )));
    }
    text.shrink_to_fit();
    Ok(text)
}

/// Valid UTF-8, from UTF-8 or from whatever a byte-order mark announces.
fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input)
}

/// The same bytes, with the first ones in view.
pub(super) fn with_head<R: Read>(mut input: R) -> Result<Chain<Cursor<Vec<u8>>, R>, Error> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(Cursor::new(head).chain(input))
}

fn unless_picture<R: Read>(input: R) -> Result<Chain<Cursor<Vec<u8>>, R>, Error> {
    let input = with_head(input)?;
    let Some(format) = picture_format(input.get_ref().0.get_ref()) else {
        return Ok(input);
    };
    let cause = message!(
        "this is a picture ({format}), and not a grid of numbers; for its shape, use ",
        Advice::TourShape
    );
    Err(Error::unreadable(None, cause))
}

pub(super) fn picture_format(head: &[u8]) -> Option<&'static str> {
    let begins = |magic: &[u8]| {
        head.len() >= magic.len()
            && magic
                .iter()
                .zip(head)
                .all(|(wanted, byte)| *wanted == b'?' || wanted == byte)
    };
    let text = head
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(head)
        .trim_ascii_start();
    match text {
        [b'P', kind @ b'1'..=b'7', space, rest @ ..]
            if space.is_ascii_whitespace()
                && matches!(
                    rest.trim_ascii_start(),
                    [b'0'..=b'9' | b'#', ..] | [b'W', b'I', b'D', ..]
                ) =>
        {
            Some(["PBM", "PGM", "PPM", "PBM", "PGM", "PPM", "PAM"][usize::from(kind - b'1')])
        }
        [b'<', ..] if memmem::find(text, b"<svg").is_some() => Some("SVG"),
        _ => PICTURES
            .iter()
            .find(|(magic, _)| begins(magic))
            .map(|&(_, format)| format),
    }
}

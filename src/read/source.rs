//! The first stage of reading. It tells a file's format from its first bytes, decodes text to
//! UTF-8, and calls the parser for that format.

use std::io::{Chain, Cursor, Read};

use super::csv_table::{self, CsvTable};
use super::line_reader::LineReader;
use super::sink::Sink;
use super::{Reader, npy, text, xml};
use crate::base::message;
use crate::support::schema::NPY_MAGIC;
use crate::{Advice, Error};

/// The number of bytes at the start of a file that are examined to tell its format.
const HEAD_BYTES: u64 = 512;

/// The number of further bytes that are examined if a file begins as XML does. An SVG may have long
/// comments before its first element.
const XML_HEAD_BYTES: u64 = 1 << 20;

/// The bytes that begin a file of each picture format, and the format's name. `?` matches any byte.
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

/// The names of the Netpbm formats whose files begin with `P1` to `P7`.
const NETPBM_NAMES: [&str; 7] = ["PBM", "PGM", "PPM", "PBM", "PGM", "PPM", "PAM"];

/// The first ASCII characters in a file of each binary format that tilehop writes.
const BINARY_MARKS: [&[u8]; 3] = [b"NUMPY\x01", b"PNG\r\n\x1a", b"%PDF-"];

/// An input whose first bytes have been read ahead, so that [`head`] can show them. Reading from it
/// still gives every byte.
pub(super) type WithHead<R> = Chain<Cursor<Vec<u8>>, R>;

/// Parses `input` in whichever format it has, and gives `sink` the rows of each board.
pub(super) fn read(input: impl Read, reader: Reader, sink: &mut dyn Sink) -> Result<(), Error> {
    let mut input = with_head(input)?;
    check_is_no_picture(head(&input))?;
    if head(&input).starts_with(NPY_MAGIC) {
        return npy::read(&mut input, reader, sink);
    }
    let mut text = decoded(input);
    let mut source = LineReader::new(&mut text);
    if let Some(table) = CsvTable::open(&mut source, csv_table::MAX_ROW_BYTES)? {
        return table.read_boards(reader, sink);
    }
    text::read(source, reader, sink)
}

/// All of `input`, decoded to UTF-8. Fails if the input is a picture, or is longer than
/// `max_mebibytes`. `what` names the file in the message about its length, as in "a tile library".
pub(super) fn whole_text(
    input: impl Read,
    what: &str,
    max_mebibytes: u64,
) -> Result<Vec<u8>, Error> {
    let input = with_head(input)?;
    check_is_no_picture(head(&input))?;
    let max_bytes = max_mebibytes << 20;
    let mut text = Vec::new();
    decoded(input).take(max_bytes + 1).read_to_end(&mut text)?;
    if text.len() as u64 > max_bytes {
        return Err(Error::Limit(message!(
            "{what} may be at most {max_mebibytes} MiB"
        )));
    }
    text.shrink_to_fit();
    Ok(text)
}

/// `input` as valid UTF-8. It is decoded from UTF-8, or from what a byte-order mark announces.
#[cfg(not(all(target_family = "wasm", feature = "page")))]
pub(super) fn decoded(input: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input)
}

/// The same for the static site's engine, whose inputs are small and in memory. The decoder above
/// would link the tables of every East Asian encoding, which are a tenth of the site's first load.
#[cfg(all(target_family = "wasm", feature = "page"))]
pub(super) fn decoded(mut input: impl Read) -> impl Read {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, _) = bytes.as_chunks();
        String::from_utf16_lossy(&Vec::from_iter(pairs.iter().copied().map(unit)))
    };
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).expect("memory can be read");
    Cursor::new(match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    })
}

/// Reads ahead the first bytes of `input`, so that its format can be told without consuming it.
pub(super) fn with_head<R: Read>(mut input: R) -> Result<WithHead<R>, Error> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    check_is_not_garbled(&head)?;
    if xml::begins(&head) {
        input.by_ref().take(XML_HEAD_BYTES).read_to_end(&mut head)?;
    }
    Ok(Cursor::new(head).chain(input))
}

/// Fails if `head` begins a binary file that was taken for text and saved as UTF-16, which cannot be
/// undone. Windows PowerShell does that to whatever it redirects to a file.
fn check_is_not_garbled(head: &[u8]) -> Result<(), Error> {
    let Some(utf16) = head.strip_prefix(b"\xff\xfe") else {
        return Ok(());
    };
    let (units, _) = utf16.as_chunks::<2>();
    let ascii: Vec<u8> = units
        .iter()
        .filter(|[low, high]| low.is_ascii() && *high == 0)
        .map(|[low, _]| *low)
        .collect();
    if !BINARY_MARKS.iter().any(|mark| ascii.starts_with(mark)) {
        return Ok(());
    }
    let cause = "this binary file was garbled by being saved as text, as `>` does in Windows PowerShell; have the program write the file itself";
    Err(Error::unreadable(None, cause))
}

/// The first bytes of `input`, which [`with_head`] has read ahead.
pub(super) fn head<R>(input: &WithHead<R>) -> &[u8] {
    let (read_ahead, _) = input.get_ref();
    read_ahead.get_ref()
}

fn check_is_no_picture(head: &[u8]) -> Result<(), Error> {
    let Some(format) = picture_format(head) else {
        return Ok(());
    };
    let cause = message!(
        "this is a picture ({format}), and not a grid of numbers; for its shape, use ",
        Advice::TourShape
    );
    Err(Error::unreadable(None, cause))
}

/// The name of the picture format of a file that begins with `head`, or `None` if it is no picture.
pub(super) fn picture_format(head: &[u8]) -> Option<&'static str> {
    let byte_order_mark = "\u{feff}".as_bytes();
    let text = head.strip_prefix(byte_order_mark).unwrap_or(head);
    let text = text.trim_ascii_start();
    if let Some(format) = netpbm_format(text) {
        return Some(format);
    }
    if xml::is_svg(head) {
        return Some("SVG");
    }
    PICTURES
        .iter()
        .find(|(magic, _)| begins_with(head, magic))
        .map(|&(_, format)| format)
}

/// The name of the Netpbm format whose header begins `text`, if one does.
fn netpbm_format(text: &[u8]) -> Option<&'static str> {
    let [b'P', digit @ b'1'..=b'7', space, rest @ ..] = text else {
        return None;
    };
    // A title may begin with `P1` too. In a picture, a comment or the width comes next.
    let has_header = matches!(
        rest.trim_ascii_start(),
        [b'0'..=b'9' | b'#', ..] | [b'W', b'I', b'D', ..]
    );
    if !space.is_ascii_whitespace() || !has_header {
        return None;
    }
    Some(NETPBM_NAMES[usize::from(digit - b'1')])
}

/// Whether `head` begins with `pattern`, in which `?` matches any byte.
fn begins_with(head: &[u8], pattern: &[u8]) -> bool {
    let is_match = |(wanted, byte): (&u8, &u8)| *wanted == b'?' || wanted == byte;
    head.len() >= pattern.len() && pattern.iter().zip(head).all(is_match)
}

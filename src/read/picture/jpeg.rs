//! Tells whether a JPEG file reaches the end of its picture.
//!
//! The file is a row of segments, each after a marker: the byte 0xFF and a code. Searching for the
//! end marker is not enough. A segment may hold a thumbnail, which has one too, and phones put a
//! video or more pictures after the end.

use memchr::memchr;

const MARKER: u8 = 0xff;
const END_OF_IMAGE: u8 = 0xd9;

pub(super) fn is_whole(file: &[u8]) -> bool {
    let mut rest = file;
    while let Some(place) = memchr(MARKER, rest) {
        rest = &rest[place + 1..];
        match *rest {
            [END_OF_IMAGE, ..] => return true,
            [code, high, low, ..] if begins_segment(code) => {
                // The length counts its own two bytes, and not the code.
                let length = usize::from(u16::from_be_bytes([high, low]));
                rest = rest.get(1 + length..).unwrap_or_default();
            }
            _ => {}
        }
    }
    false
}

/// Whether a length follows the JPEG marker `code`. It does not follow the start of the image, a
/// restart, padding, or the 0 that marks a 0xFF as part of the compressed data.
fn begins_segment(code: u8) -> bool {
    !matches!(code, 0x00 | 0x01 | 0xd0..=0xd8 | MARKER)
}

//! Checks the sizes in a WebP file that its decoder trusts.
//!
//! The file is one RIFF chunk that holds others. A chunk is a name of four bytes, a length, and its
//! data. The decoder allocates whatever length the EXIF chunk claims, and decodes a lossy frame of
//! any size before it compares that with the picture's.

use super::{CUT_SHORT, damaged};
use crate::Error;

/// The bytes between the RIFF chunk's length and its first inner chunk, which spell `WEBP`.
const FORM_BYTES: usize = 4;

/// The bytes of an animation's frame that come before its inner chunks.
const FRAME_HEADER_BYTES: usize = 16;

/// The bits of a lossy frame's width and height that count pixels.
const SIDE_MASK: u16 = 0x3fff;

/// A width and a height, in pixels.
type Dimensions = (u32, u32);

struct Chunk<'a> {
    name: &'a [u8; 4],
    data: &'a [u8],
}

/// Fails if a chunk of `file` is cut short, or a lossy frame has another size than the file states
/// for it. `canvas` is the size of the whole picture.
pub(super) fn check(file: &[u8], canvas: Dimensions) -> Result<(), Error> {
    let mut rest = file;
    let riff = take_chunk(&mut rest)?;
    let mut chunks = riff.data.get(FORM_BYTES..).ok_or_else(cut_short)?;
    while !chunks.is_empty() {
        let chunk = take_chunk(&mut chunks)?;
        match chunk.name {
            b"VP8 " => check_lossy_size(chunk.data, canvas)?,
            b"ANMF" => check_animation_frame(chunk.data)?,
            _ => {}
        }
    }
    Ok(())
}

/// Removes the first chunk from `bytes`, with the byte that pads an odd length.
fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Result<Chunk<'a>, Error> {
    let (name, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let length = u32::from_le_bytes(*length) as usize;
    let (data, rest) = rest.split_at_checked(length).ok_or_else(cut_short)?;
    *bytes = rest.get(length % 2..).unwrap_or_default();
    Ok(Chunk { name, data })
}

/// Fails if the `data` of an ANMF chunk holds a lossy frame of another size than its header states.
fn check_animation_frame(data: &[u8]) -> Result<(), Error> {
    let (header, mut chunks) = data
        .split_at_checked(FRAME_HEADER_BYTES)
        .ok_or_else(cut_short)?;
    // The header begins with the left, top, width and height, in three bytes each.
    let side = |at: usize| 1 + u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]);
    let stated = (side(6), side(9));

    let first = take_chunk(&mut chunks)?;
    match first.name {
        b"VP8 " => check_lossy_size(first.data, stated),
        b"ALPH" => check_lossy_size(take_chunk(&mut chunks)?.data, stated),
        _ => Ok(()),
    }
}

/// Fails unless the lossy frame in `data` has the `stated` size.
fn check_lossy_size(data: &[u8], stated: Dimensions) -> Result<(), Error> {
    // The width and height follow a tag and a start code, of three bytes each.
    let header: &[u8; 10] = data.first_chunk().ok_or_else(cut_short)?;
    let side = |at: usize| u32::from(u16::from_le_bytes([header[at], header[at + 1]]) & SIDE_MASK);
    if (side(6), side(8)) != stated {
        return Err(damaged("WebP", "it states two sizes for one frame"));
    }
    Ok(())
}

fn cut_short() -> Error {
    damaged("WebP", CUT_SHORT)
}

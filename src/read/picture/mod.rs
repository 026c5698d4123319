//! Decodes a picture within limits on its size and memory, and makes a stencil of its ink.

mod ink;
mod jpeg;
mod pixels;

use std::io::{Cursor, Read};

use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::base::message;
use crate::support::memory;
use crate::{Error, Ink, Message, Size, Stencil};

/// The number of bytes of a picture's file that are read before its size is checked. They hold the
/// header of nearly any picture, so that a vast one is refused before the rest is read.
const HEAD_BYTES: u64 = 1 << 20;
const MAX_FILE_BYTES: u64 = 512 << 20;

/// The memory that a picture's decoder may use besides the pixels: for one row, for text in the
/// file, and for a colour profile. A profile is compressed, so a small file could otherwise fill
/// the memory. A profile that is too large is skipped.
const MAX_DECODER_BYTES: u64 = 32 << 20;

/// The most pixels on a side of a picture that is read as a shape. No shape has a longer side, so
/// decoding a longer picture would be slow and could not give a board.
const MAX_SIDE: u32 = 25_000_000;

/// Reads a picture as the stencil of a shape. `name` is the picture's format, such as `PNG`, and
/// `rule` says which pixels are the shape. Returns the stencil with any note for the user on which
/// pixels were taken. It fails if the picture is too large, is damaged, or has a format that is not
/// read.
pub(super) fn read(
    input: impl Read,
    name: &str,
    rule: Ink,
) -> Result<(Stencil, Vec<Message>), Error> {
    let format = format_named(name)?;
    let bytes = whole_file(input, format)?;
    let failed = |error: ImageError| explained(error, name);

    let mut decoder = decoder(&bytes, format).map_err(failed)?;
    check_size(&decoder)?;
    // The decoder would fill the missing part with grey, and report nothing.
    if format == ImageFormat::Jpeg && !jpeg::is_whole(&bytes) {
        return Err(damaged(name, "it is cut short"));
    }
    let orientation = decoder.orientation().map_err(failed)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(failed)?;

    let width = picture.width();
    let height = picture.height();
    let inked = ink::find(picture, rule);
    let levels = GrayImage::from_vec(width, height, inked.levels).expect("each pixel has its ink");
    let mut upright = DynamicImage::from(levels);
    upright.apply_orientation(orientation);
    let size = Size::new(upright.height(), upright.width())?;
    let stencil = Stencil::new(size, upright.into_bytes())?;
    Ok((stencil, Vec::from_iter(inked.note)))
}

fn format_named(name: &str) -> Result<ImageFormat, Error> {
    match name {
        "PNG" => Ok(ImageFormat::Png),
        "JPEG" => Ok(ImageFormat::Jpeg),
        "PBM" | "PGM" | "PPM" | "PAM" => Ok(ImageFormat::Pnm),
        _ => {
            let cause = format!("{name} pictures are not read; save it as PNG, JPEG, PBM or PGM");
            Err(Error::unreadable(None, cause))
        }
    }
}

/// Reads all the bytes of a picture's file. It fails early if the header shows that the picture is
/// too large, and also fails if the file is over 512 MiB.
fn whole_file(mut input: impl Read, format: ImageFormat) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    // A header that does not decode may only be longer than the head.
    if let Ok(decoder) = decoder(&bytes, format) {
        check_size(&decoder)?;
    }
    input.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::Limit(message!(
            "a picture's file may be at most 512 MiB"
        )));
    }
    Ok(bytes)
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, ImageError> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);

    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader.into_decoder()
}

fn check_size(decoder: &impl ImageDecoder) -> Result<(), Error> {
    let (cols, rows) = decoder.dimensions();
    let size = Size::new(rows, cols)?;
    Stencil::check_size(size)?;
    // Pixels of 16 bits are copied to 8, and the ink is copied to turn it upright.
    memory::require(decoder.total_bytes() * 3 / 2 + 2 * size.cells())
}

fn explained(error: ImageError, name: &str) -> Error {
    match error {
        ImageError::Unsupported(cause) => {
            Error::unreadable(None, format!("this kind of {name} is not read: {cause}"))
        }
        ImageError::Limits(_) => Error::Limit(message!(
            "a picture may have up to 25,000,000 pixels on a side, and 32 MiB in one row and its text together; \
             this {name} has more"
        )),
        ImageError::IoError(_) => damaged(name, "it is cut short"),
        other => damaged(name, other.to_string().trim()),
    }
}

fn damaged(name: &str, cause: &str) -> Error {
    Error::unreadable(None, format!("this {name} picture is damaged: {cause}"))
}

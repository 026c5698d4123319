//! Decodes a picture that is made of pixels, within limits on its size and memory.

use std::io::{Cursor, Read};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{CUT_SHORT, damaged, jpeg, webp};
use crate::base::message;
use crate::read::stencil::missing_feature;
use crate::support::memory;
use crate::{Error, Size, Stencil};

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

/// The bytes for each pixel that the WebP decoder may use besides its result, since it ignores
/// [`MAX_DECODER_BYTES`]. They hold a frame, its opacity, and the canvas of an animation.
const WEBP_BYTES_PER_PIXEL: u64 = 8;

/// Decodes a picture, or the first frame of an animation, and gives it with the turn that makes it
/// upright. `name` is the picture's format, such as `PNG`. It fails if the picture is too large, is
/// damaged, or has a format that is not read.
pub(super) fn decode(input: impl Read, name: &str) -> Result<(DynamicImage, Orientation), Error> {
    let format = format_named(name)?;
    let bytes = whole_file(input, format)?;
    let failed = |error: ImageError| explained(error, name);

    let mut decoder = decoder(&bytes, format).map_err(failed)?;
    check_size(&decoder, format)?;
    // The decoder would fill the missing part with grey, and report nothing.
    if format == ImageFormat::Jpeg && !jpeg::is_whole(&bytes) {
        return Err(damaged(name, CUT_SHORT));
    }
    if format == ImageFormat::WebP {
        webp::check(&bytes, decoder.dimensions())?;
    }
    let orientation = decoder.orientation().map_err(failed)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(failed)?;
    Ok((picture, orientation))
}

fn format_named(name: &str) -> Result<ImageFormat, Error> {
    let format = match name {
        "PNG" => ImageFormat::Png,
        "JPEG" => ImageFormat::Jpeg,
        "WebP" => ImageFormat::WebP,
        "GIF" => ImageFormat::Gif,
        "BMP" => ImageFormat::Bmp,
        "PBM" | "PGM" | "PPM" | "PAM" => return Ok(ImageFormat::Pnm),
        _ => {
            let cause = format!("{name} pictures are not read; save it as PNG, JPEG or SVG");
            return Err(Error::unreadable(None, cause));
        }
    };
    if !cfg!(feature = "image") {
        return Err(missing_feature(name));
    }
    Ok(format)
}

/// Reads all the bytes of a picture's file. It fails early if the header shows that the picture is
/// too large, and also fails if the file is over 512 MiB.
fn whole_file(mut input: impl Read, format: ImageFormat) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    // A header that does not decode may only be longer than the head.
    if let Ok(decoder) = decoder(&bytes, format) {
        check_size(&decoder, format)?;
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

fn check_size(decoder: &impl ImageDecoder, format: ImageFormat) -> Result<(), Error> {
    let (cols, rows) = decoder.dimensions();
    let size = Size::new(rows, cols)?;
    Stencil::check_size(size)?;
    if format == ImageFormat::WebP {
        memory::require(decoder.total_bytes() + WEBP_BYTES_PER_PIXEL * size.cells())?;
    }
    // Pixels of 16 bits are copied to 8, and the ink is copied to turn it upright.
    memory::require(decoder.total_bytes() * 3 / 2 + 2 * size.cells())
}

fn explained(error: ImageError, name: &str) -> Error {
    match error {
        ImageError::Unsupported(cause) => {
            Error::unreadable(None, format!("this kind of {name} is not read: {cause}"))
        }
        ImageError::Limits(_) if name == "GIF" => Error::Limit(message!(
            "a GIF's first frame may take up to 32 MiB unless it fits the picture exactly; save it as PNG"
        )),
        ImageError::Limits(_) => Error::Limit(message!(
            "a picture may have up to 25,000,000 pixels on a side, and 32 MiB in one row and its text together; \
             this {name} has more"
        )),
        ImageError::IoError(_) => damaged(name, CUT_SHORT),
        other => damaged(name, other.to_string().trim()),
    }
}

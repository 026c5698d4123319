//! Finds the ink of a picture: what a person would see as the shape, were it printed on white.

use std::io::{Cursor, Read};

use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use memchr::memmem;

use crate::base::message;
use crate::support::memory;
use crate::{Error, Size, Stencil};

/// Enough to hold the header of nearly any picture, so that a vast one is refused before it is read.
const HEAD_BYTES: u64 = 1 << 20;
const MAX_FILE_BYTES: u64 = 512 << 20;

/// With less between its lightest and darkest pixels, a picture is blank but for its noise.
const LEAST_CONTRAST: u8 = 40;

const WHITE: [u8; 3] = [u8::MAX; 3];

pub(super) fn read(mut input: impl Read, name: &str) -> Result<Stencil, Error> {
    let format = match name {
        "PNG" => ImageFormat::Png,
        "JPEG" => ImageFormat::Jpeg,
        "PBM" | "PGM" | "PPM" | "PAM" => ImageFormat::Pnm,
        _ => {
            return Err(Error::unreadable(
                None,
                format!("{name} pictures are not read; save it as PNG, JPEG, PBM or PGM"),
            ));
        }
    };
    let damaged = |cause: &str| Error::unreadable(None, format!("this {name} picture is damaged: {cause}"));
    let failed = |error: ImageError| match error {
        ImageError::Unsupported(cause) => {
            Error::unreadable(None, format!("this kind of {name} is not read: {cause}"))
        }
        ImageError::Limits(_) => memory::shortage(),
        ImageError::IoError(_) => damaged("it is cut short"),
        other => damaged(other.to_string().trim()),
    };

    let mut bytes = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    decoder(&bytes, format).map_or(Ok(()), |decoder| check_size(&decoder))?;
    input.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::Limit(message!("a picture's file may be at most 512 MiB")));
    }
    let mut decoder = decoder(&bytes, format).map_err(failed)?;
    check_size(&decoder)?;
    // The decoder would fill the rest with grey. No data after the last start of a scan looks like the end marker.
    let last_scan = || &bytes[memmem::rfind(&bytes, b"\xff\xda").unwrap_or(0)..];
    if format == ImageFormat::Jpeg && memmem::find(last_scan(), b"\xff\xd9").is_none() {
        return Err(damaged("it is cut short"));
    }
    let orientation = decoder.orientation().map_err(failed)?;
    let mut ink = DynamicImage::from(ink(DynamicImage::from_decoder(decoder).map_err(failed)?));
    ink.apply_orientation(orientation);
    Stencil::new(Size::new(ink.height(), ink.width())?, ink.into_bytes())
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, ImageError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    reader.into_decoder()
}

fn check_size(decoder: &impl ImageDecoder) -> Result<(), Error> {
    let (cols, rows) = decoder.dimensions();
    let size = Size::new(rows, cols)?;
    Stencil::check_size(size)?;
    memory::require(decoder.total_bytes() * 3 / 2 + 2 * size.cells())
}

fn ink(picture: DynamicImage) -> GrayImage {
    let (cols, rows, channels) = (picture.width(), picture.height(), picture.color().channel_count());
    let ink = match channels {
        1 => ink_of(&picture.into_luma8(), cols, |&[grey]| [grey, grey, grey, u8::MAX]),
        2 => ink_of(&picture.into_luma_alpha8(), cols, |&[grey, alpha]| [grey, grey, grey, alpha]),
        3 => ink_of(&picture.into_rgb8(), cols, |&[red, green, blue]| [red, green, blue, u8::MAX]),
        _ => ink_of(&picture.into_rgba8(), cols, |&pixel| pixel),
    };
    GrayImage::from_vec(cols, rows, ink).expect("each pixel has its ink")
}

fn ink_of<const N: usize>(bytes: &[u8], cols: u32, rgba: impl Fn(&[u8; N]) -> [u8; 4]) -> Vec<u8> {
    let pixels = bytes.as_chunks::<N>().0;
    let on_white = |pixel: &[u8; N]| {
        let [colour @ .., alpha] = rgba(pixel);
        colour.map(|channel| !((u16::from(!channel) * u16::from(alpha) / 255) as u8))
    };
    let lightness = |[red, green, blue]: [u8; 3]| {
        ((54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue)) >> 8) as u8
    };
    let rows = pixels.chunks(cols as usize);
    let sides = rows.clone().flat_map(|row| [&row[0], &row[row.len() - 1]]);
    let mut border: Vec<[u8; 3]> =
        sides.chain(rows.clone().take(1).chain(rows.last()).flatten()).map(on_white).collect();
    border.sort_unstable_by_key(|&colour| lightness(colour));
    // A tightly cut shape can take up much of the border, so the ground is taken from its lighter part.
    let ground = border.get(border.len() * 3 / 4).copied().unwrap_or(WHITE);

    // On a light ground any other colour is ink, even a light one such as yellow.
    let fall = |colour: [u8; 3]| {
        (0..3).map(|channel| ground[channel].saturating_sub(colour[channel])).max().unwrap_or(0)
    };
    let is_on_light = lightness(ground) > 127;
    let darkness =
        |pixel: &[u8; N]| if is_on_light { fall(on_white(pixel)) } else { !lightness(on_white(pixel)) };
    stretched(pixels.iter().map(darkness).collect())
        // A white shape on a transparent ground.
        .or_else(|| stretched(pixels.iter().map(|pixel| rgba(pixel)[3]).collect()))
        .unwrap_or_else(|| vec![if is_on_light { 0 } else { u8::MAX }; pixels.len()])
}

/// The same levels, from no ink at the least to full ink at the most. `None` if they hardly differ.
fn stretched(mut levels: Vec<u8>) -> Option<Vec<u8>> {
    let (least, most) =
        levels.iter().fold((u8::MAX, 0), |(least, most), &level| (level.min(least), level.max(most)));
    let range = u16::from(most.checked_sub(least).filter(|&range| range >= LEAST_CONTRAST)?);
    let table: [u8; 256] =
        std::array::from_fn(|level| ((level as u16).saturating_sub(least.into()) * 255 / range) as u8);
    levels.iter_mut().for_each(|level| *level = table[usize::from(*level)]);
    Some(levels)
}

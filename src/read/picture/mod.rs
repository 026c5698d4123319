//! Makes a stencil of a picture. `bitmap` decodes its pixels, or `svg` draws them, and `ink` then
//! decides which of them are the shape.

mod bitmap;
mod ink;
mod jpeg;
mod pixels;
#[cfg(feature = "svg")]
mod svg;
mod webp;

use std::io::Read;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage};

use crate::{Error, Ink, Message, Size, Stencil};

const CUT_SHORT: &str = "it is cut short";

/// Reads a picture as the stencil of a shape. `name` is the picture's format, such as `PNG`, and
/// `rule` says which pixels are the shape. Returns the stencil with any note for the user on which
/// pixels were taken. It fails if the picture is too large, is damaged, or has a format that is not
/// read.
pub(super) fn read(
    input: impl Read,
    name: &str,
    rule: Ink,
) -> Result<(Stencil, Vec<Message>), Error> {
    match name {
        #[cfg(feature = "svg")]
        "SVG" => {
            let (picture, own_size) = svg::draw(input)?;
            let (stencil, notes) = stencil_of(picture, Orientation::NoTransforms, rule)?;
            Ok((stencil.with_own_size(own_size), notes))
        }
        #[cfg(not(feature = "svg"))]
        "SVG" => Err(super::stencil::missing_feature(name)),
        _ => {
            let (picture, orientation) = bitmap::decode(input, name)?;
            stencil_of(picture, orientation, rule)
        }
    }
}

/// The ink that `rule` finds in `picture`, turned by `orientation`, with any note for the user.
fn stencil_of(
    picture: DynamicImage,
    orientation: Orientation,
    rule: Ink,
) -> Result<(Stencil, Vec<Message>), Error> {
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

fn damaged(name: &str, cause: &str) -> Error {
    Error::unreadable(None, format!("this {name} picture is damaged: {cause}"))
}

//! Decides how much ink each pixel of a picture has, from 0 to 255. A pixel with over half is part
//! of the shape.
//!
//! [`Ink::Auto`] looks for what a person would call the shape. The first of these that applies
//! decides:
//!
//! | The picture | Its ink |
//! | --- | --- |
//! | Looks black, but is a mask of small numbers | Every pixel that is not 0 |
//! | Has a transparent part | What stands out from white or, if that is little, the opaque part |
//! | Has a border of several colours, as a photograph does | The darker half |
//! | Is white on black | The black, as in any black and white picture |
//! | Has a border of one colour | What stands out from that colour |
//!
//! The edge of a shape is soft: its pixels blend the ink and the ground. So "stands out" is
//! measured against the palest colour that fills an area, and the outline falls half-way through
//! the blend.

use std::ops::RangeInclusive;

use image::{DynamicImage, Rgba};

use super::pixels::{Colour, Pixels};
use crate::base::message;
use crate::{Advice, Ink, Message};

/// When a picture is read as a shape, two colours count as the same if their red, green and blue
/// each differ by at most this much out of 255.
const ALIKE: u8 = 20;

/// The least difference in lightness, out of 255, that a picture's lightest and darkest pixels must
/// have for it to be split into shape and background by darkness. Any less is taken for noise.
const LEAST_CONTRAST: u8 = 40;

/// When a picture is read as a shape, a pale colour counts as part of the shape if its filled areas
/// hold more than one in this many of the pixels that differ from the background.
const PALE_SHARE: usize = 50;

/// A picture that is read as a shape counts as having a transparent background if at least one
/// pixel in this many is transparent.
const TRANSPARENT_SHARE: usize = 100;

pub(super) struct Inked {
    /// The ink of each pixel, in reading order.
    pub(super) levels: Vec<u8>,
    pub(super) note: Option<Message>,
}

impl From<Vec<u8>> for Inked {
    fn from(levels: Vec<u8>) -> Self {
        Self { levels, note: None }
    }
}

pub(super) fn find(picture: DynamicImage, rule: Ink) -> Inked {
    if rule == Ink::Auto
        && let Some(levels) = labelled_part(&picture)
    {
        return levels.into();
    }
    let pixels = Pixels::new(picture);
    match rule {
        Ink::Auto => what_stands_out(&pixels),
        Ink::Dark => darker_half(&pixels).into(),
        Ink::Opaque => opaque_part(&pixels).into(),
        Ink::Tone => darkness(&pixels).into(),
    }
}

/// How dark each pixel of a picture looks on white paper, from 0 to 255. A white drawing on a
/// transparent ground would not show there, so it counts as black.
fn darkness(pixels: &Pixels) -> Vec<u8> {
    let darkness: Vec<u8> = pixels.map(|pixel| u8::MAX - pixel.on_white().lightness());
    let is_blank = darkness.iter().all(|&level| level <= ALIKE);
    if is_blank && pixels.count_opaque() < pixels.len() {
        return opaque_part(pixels);
    }
    darkness
}

/// For each pixel, 255 if it is in the shape and 0 if not, when `picture` is a mask from a
/// labelling tool. Such a mask is a grey picture that looks black, with 0 for the background and 1,
/// 2 and so on for the objects. It is `None` for any other picture, or if either background or
/// objects are missing.
fn labelled_part(picture: &DynamicImage) -> Option<Vec<u8>> {
    match picture {
        DynamicImage::ImageLuma8(grey) => labels(grey.as_raw(), ALIKE),
        DynamicImage::ImageLuma16(grey) => labels(grey.as_raw(), u16::from(ALIKE) << 8),
        // A browser that has decoded a grey picture gives it in colour.
        DynamicImage::ImageRgba8(colour) if colour.pixels().all(is_nearly_black_grey) => {
            labels(picture.to_luma8().as_raw(), ALIKE)
        }
        _ => None,
    }
}

fn is_nearly_black_grey(&Rgba([red, green, blue, opacity]): &Rgba<u8>) -> bool {
    red <= ALIKE && red == green && red == blue && opacity == u8::MAX
}

/// Reads a picture's grey `values` as a mask, giving 0 for each that is 0 and 255 for any other.
/// Returns `None` unless they look like a mask: all are at most `nearly_black`, and some but not
/// all are 0.
fn labels<T: Copy + Ord + Default>(values: &[T], nearly_black: T) -> Option<Vec<u8>> {
    let zero = T::default();
    let looks_black = values.iter().all(|&value| value <= nearly_black);
    let is_mask =
        looks_black && values.contains(&zero) && values.iter().any(|&value| value != zero);
    if !is_mask {
        return None;
    }
    Some(
        values
            .iter()
            .map(|&value| if value == zero { 0 } else { u8::MAX })
            .collect(),
    )
}

fn what_stands_out(pixels: &Pixels) -> Inked {
    let opaque = pixels.count_opaque();
    let transparent = pixels.len() - opaque;
    if transparent * TRANSPARENT_SHARE >= pixels.len() {
        let levels = Contrast::new(pixels, Ground::PAPER).into_levels();
        let inked = levels.iter().filter(|&&level| level > u8::MAX / 2).count();
        // A white shape shows only its few dark features on white.
        if 4 * inked < opaque {
            return opaque_part(pixels).into();
        }
        return levels.into();
    }

    let Some(ground) = Ground::of_border(&pixels.border()) else {
        return darker_half(pixels).into();
    };
    let contrast = Contrast::new(pixels, ground);
    if contrast.strongest <= ALIKE {
        // The picture is blank: all ink if it is dark, and none if it is light.
        return darker_half(pixels).into();
    }
    if is_white_on_black(pixels, &contrast) {
        let note = message!(
            "the cells are the black of this picture; for the white, add ",
            Advice::Invert
        );
        return Inked {
            levels: darker_half(pixels),
            note: Some(note),
        };
    }
    contrast.into_levels().into()
}

fn is_white_on_black(pixels: &Pixels, contrast: &Contrast) -> bool {
    let is_on_black = contrast.ground.colour.distance(Colour::BLACK) <= ALIKE;
    let is_all_bright = contrast.full >= u8::MAX - 2 * ALIKE;
    let has_colour = || {
        pixels
            .map(|pixel| pixel.on_white().tint() > ALIKE)
            .contains(&true)
    };
    is_on_black && is_all_bright && !has_colour()
}

fn opaque_part(pixels: &Pixels) -> Vec<u8> {
    pixels.map(|pixel| pixel.opacity)
}

/// How dark each pixel is, from 0 for the picture's lightest to 255 for its darkest, so that the
/// darker half of that range becomes the shape. If the border is light, anything lighter than it
/// gives 0, so that a few highlights on grey paper move no outline. A picture with too little
/// contrast gives all 0 or all 255.
fn darker_half(pixels: &Pixels) -> Vec<u8> {
    let border = lighter_part(&pixels.border()).lightness();
    let is_on_light = border > u8::MAX / 2;
    let lightest = if is_on_light { border } else { u8::MAX };
    let darkness: Vec<u8> =
        pixels.map(|pixel| lightest.saturating_sub(pixel.on_white().lightness()));

    let least = darkness.iter().copied().min().unwrap_or(0);
    let most = darkness.iter().copied().max().unwrap_or(0);
    if most - least < LEAST_CONTRAST {
        return vec![if is_on_light { 0 } else { u8::MAX }; pixels.len()];
    }
    stretched(darkness, least, most)
}

/// Guesses a picture's background: the colour three quarters of the way up its `border`, when that
/// is sorted from dark to light. The median would not do, because a tightly cropped shape can cover
/// most of the border.
fn lighter_part(border: &[Colour]) -> Colour {
    let mut sorted = border.to_vec();
    sorted.sort_unstable_by_key(|colour| colour.lightness());
    sorted[sorted.len() * 3 / 4]
}

/// Rescales the `levels` of a picture's pixels, so that the level `none` and any below it become 0,
/// and the level `full` and any above it become 255.
fn stretched(mut levels: Vec<u8>, none: u8, full: u8) -> Vec<u8> {
    let table: [u8; 256] = std::array::from_fn(|level| {
        let above = level.saturating_sub(none.into());
        (above * 255 / usize::from(full - none)).min(255) as u8
    });
    for level in &mut levels {
        *level = table[usize::from(*level)];
    }
    levels
}

/// The background of a picture that is read as a shape: its one colour, and how far a pixel may
/// differ from that and still be background.
#[derive(Clone, Copy)]
struct Ground {
    colour: Colour,
    /// A pixel must differ from the background's colour by more than this to be part of the shape.
    tolerance: u8,
}

impl Ground {
    const PAPER: Self = Self {
        colour: Colour::WHITE,
        tolerance: ALIKE,
    };

    /// Finds the background of a picture from the colours along its `border`. It is `None`, as for
    /// a photograph, unless three quarters of the border are alike or a quarter of it is white.
    fn of_border(border: &[Colour]) -> Option<Self> {
        let colour = lighter_part(border);
        let mut distances: Vec<u8> = border.iter().map(|other| other.distance(colour)).collect();
        distances.sort_unstable();
        let unevenness = distances[(distances.len() - 1) * 3 / 4];
        if unevenness <= ALIKE {
            // Photographed paper is uneven, and its shadows are not ink.
            return Some(Self {
                colour,
                tolerance: ALIKE.max(3 * unevenness),
            });
        }
        if colour.distance(Colour::WHITE) <= ALIKE / 4 {
            return Some(Self {
                colour,
                tolerance: ALIKE,
            });
        }
        None
    }
}

/// How much each pixel of a picture differs in colour from the background, which decides whether it
/// is part of the shape.
struct Contrast {
    ground: Ground,
    /// Each pixel's difference in colour from the background, in reading order.
    distances: Vec<u8>,
    strongest: u8,
    /// The difference from the background's colour at which a pixel is wholly part of the shape:
    /// that of the palest filled area if there is one, or else the largest of any pixel.
    full: u8,
}

impl Contrast {
    fn new(pixels: &Pixels, ground: Ground) -> Self {
        let distances: Vec<u8> = pixels.map(|pixel| pixel.on_white().distance(ground.colour));
        let strongest = distances.iter().copied().max().unwrap_or(0);
        // A colour that is well past half of the strongest is ink by that measure too.
        let most_pale = (u16::from(strongest) * 2 / 3) as u8;
        let full = palest_area(&distances, pixels.cols(), ground.tolerance + 1..=most_pale)
            .unwrap_or(strongest);
        Self {
            ground,
            distances,
            strongest,
            full,
        }
    }

    /// How strongly each pixel belongs to the picture's shape, from 0 to 255, where over half
    /// counts as in it. A pixel is at that threshold if it differs from the background half as much
    /// as the shape's colour does, or by the background's tolerance if that is more.
    fn into_levels(self) -> Vec<u8> {
        let tolerance = self.ground.tolerance;
        let full = self.full.max(tolerance + 1);
        let none = (2 * tolerance).saturating_sub(full);
        stretched(self.distances, none, full)
    }
}

/// Finds the palest colour that fills whole areas of a picture, and so is part of the shape and not
/// a blurred outline or noise. `distances` has each pixel's difference from the background, in rows
/// of `cols`. Returns that colour's difference, or `None` if no difference in the range `pale`
/// fills enough of the picture.
fn palest_area(distances: &[u8], cols: usize, pale: RangeInclusive<u8>) -> Option<u8> {
    let differing = distances
        .iter()
        .filter(|&distance| distance >= pale.start())
        .count();
    let mut within_areas = [0_usize; 256];
    for (index, distance) in distances.iter().enumerate() {
        if pale.contains(distance) && is_within_area(distances, cols, index) {
            within_areas[usize::from(*distance)] += 1;
        }
    }
    let mut as_pale = 0;
    for distance in pale {
        as_pale += within_areas[usize::from(distance)];
        if as_pale * PALE_SHARE > differing {
            return Some(distance);
        }
    }
    None
}

/// Whether a picture's pixel at `index` lies within an area of one colour. That is so if the four
/// pixels beside it all differ from the background about as much as it does. `distances` has each
/// pixel's difference, in rows of `cols`.
fn is_within_area(distances: &[u8], cols: usize, index: usize) -> bool {
    let own = distances[index];
    let beside = [
        index.wrapping_sub(cols),
        index.wrapping_sub(1),
        index + 1,
        index + cols,
    ];
    beside.into_iter().all(|other| {
        distances
            .get(other)
            .is_some_and(|other| other.abs_diff(own) <= own / 8)
    })
}

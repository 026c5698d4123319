//! Pictures and masks give the shape that a person sees.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use tilehop::{Cell, Ink, Reader, Shape, Size, Stencil};

use super::{assert_holds_disc, sample};
use crate::support::*;

const ROWS: u32 = 48;
const COLS: u32 = 64;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const YELLOW: [u8; 4] = [255, 220, 0, 255];
const CLEAR: [u8; 4] = [0; 4];

/// Whether a pixel is part of an F, which every turn and mirror changes.
fn is_ink(y: u32, x: u32) -> bool {
    let right_edge = match y {
        8..16 => 56,
        24..32 => 40,
        16..24 | 32..40 => 16,
        _ => return false,
    };
    (8..right_edge).contains(&x)
}

/// The F on a board of `size`. Each cell takes after the pixel under its middle.
fn letter(size: Size) -> Shape {
    let is_cell = |cell: Cell| {
        let y = (2 * cell.row() - 1) * ROWS / size.rows() / 2;
        let x = (2 * cell.col() - 1) * COLS / size.cols() / 2;
        is_ink(y, x)
    };
    Shape::from_fn(size, is_cell).unwrap()
}

fn painted(ink: [u8; 4], ground: [u8; 4]) -> DynamicImage {
    RgbaImage::from_fn(COLS, ROWS, |x, y| {
        Rgba(if is_ink(y, x) { ink } else { ground })
    })
    .into()
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn as_png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    saved(picture, ImageFormat::Png)
}

fn as_jpeg(picture: DynamicImage) -> Vec<u8> {
    saved(picture.into_rgb8(), ImageFormat::Jpeg)
}

fn stencil(bytes: &[u8]) -> Stencil {
    let (stencil, _notes) = Reader::new().read_stencil(bytes).unwrap();
    stencil
}

fn one_bit_png(palette: Option<[u8; 6]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, COLS, ROWS);
    encoder.set_depth(png::BitDepth::One);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.to_vec());
    }
    // The edges of the F lie at multiples of 8, so the 8 pixels of a byte are alike.
    let mut data = Vec::new();
    for y in 0..ROWS {
        for x in (0..COLS).step_by(8) {
            data.push(if is_ink(y, x) { 0 } else { 255 });
        }
    }
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&data).unwrap();
    drop(writer);
    bytes
}

/// The F as text after `header`, with the word `ink` or `ground` for each pixel.
fn as_text(header: &str, ink: &str, ground: &str) -> Vec<u8> {
    let mut text = header.to_owned();
    for y in 0..ROWS {
        let words: Vec<&str> = (0..COLS)
            .map(|x| if is_ink(y, x) { ink } else { ground })
            .collect();
        text += &words.join(" ");
        text.push('\n');
    }
    text.into_bytes()
}

/// A photograph of the F on its side, with the Exif tag that says to turn it clockwise.
fn turned_photograph() -> Vec<u8> {
    let jpeg = as_jpeg(painted(BLACK, WHITE).rotate270());
    let tag =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (start_marker, rest) = jpeg.split_at(2);
    [start_marker, tag, rest].concat()
}

#[test]
fn every_kind_of_file_gives_one_shape() {
    let png = |ink, ground| as_png(painted(ink, ground));
    for (name, bytes) in [
        ("white", png(BLACK, WHITE)),
        ("off-white", png([40, 30, 90, 255], [238, 230, 210, 255])),
        ("transparent", png(BLACK, CLEAR)),
        ("white on transparent", png(WHITE, CLEAR)),
        ("yellow", png(YELLOW, WHITE)),
        ("on yellow", png(BLACK, YELLOW)),
        ("white on blue", png(WHITE, [20, 60, 200, 255])),
        ("red on black", png([200, 0, 0, 255], BLACK)),
        (
            "grey on black",
            as_png(painted([128, 128, 128, 255], BLACK).into_luma8()),
        ),
        ("red on green", png([220, 40, 40, 255], [0, 110, 0, 255])),
        ("faint", png([228, 228, 228, 255], WHITE)),
        ("labels", as_text("P2 64 48 255\n", "3", "0")),
        ("labels of 16 bits", as_text("P2 64 48 65535\n", "1", "0")),
        (
            "grey and alpha",
            as_png(painted(BLACK, CLEAR).into_luma_alpha8()),
        ),
        (
            "16 bits",
            as_png(painted([1, 1, 1, 255], [250; 4]).into_luma16()),
        ),
        ("1 bit", one_bit_png(None)),
        ("palette", one_bit_png(Some([160, 0, 0, 250, 250, 250]))),
        ("jpeg", as_jpeg(painted(BLACK, [200, 200, 190, 255]))),
        ("turned", turned_photograph()),
        ("pbm", as_text("P1\n# a comment\n64 48\n", "1", "0")),
        ("pgm", as_text("P2 64 48 1023\n", "12", "1000")),
        ("pgm of two levels", as_text("P2 64 48 1\n", "0", "1")),
        ("board", as_text("", ".", "x")),
        ("mask", as_text("", "1", "0")),
    ] {
        let stencil = stencil(&bytes);
        let scaled = stencil.size_with_longer_side(16).unwrap();
        assert_eq!(scaled, size(12, 16), "{name}");
        for size in [size(ROWS, COLS), size(12, 16), size(6, 64)] {
            let shape = stencil.shape(size).unwrap();
            assert!(shape == letter(size), "{name} at {size}");
        }
    }
    let inverted = stencil(&png(WHITE, BLACK)).invert();
    let frame = size(ROWS, COLS);
    assert_eq!(inverted.shape(frame).unwrap(), letter(frame));
}

fn shape_of(bytes: &[u8], ink: Ink) -> Shape {
    let (stencil, _) = Reader::new().ink(ink).read_stencil(bytes).unwrap();
    stencil.shape(stencil.size()).unwrap()
}

#[test]
fn a_disc_is_a_disc_on_any_ground() {
    for name in [
        "pale-with-dark.png",
        "pale-with-dark-on-white.png",
        "colour-on-dark.png",
        "white-on-colour.png",
        "labels-0-1.png",
        "trailing-data.jpg",
    ] {
        let disc = shape_of(&sample(name), Ink::Auto);
        assert_holds_disc(name, &disc);
    }
}

#[test]
fn the_ink_can_be_the_darker_half_or_the_opaque_part() {
    let frame = size(ROWS, COLS);
    let is_on_badge = |y: u32, x: u32| (2..ROWS - 2).contains(&y) && (2..COLS - 2).contains(&x);
    let badge = Shape::from_fn(frame, |cell| is_on_badge(cell.row() - 1, cell.col() - 1)).unwrap();
    let lettered = |colour: [u8; 4]| {
        let pixel = |x, y| match (is_ink(y, x), is_on_badge(y, x)) {
            (true, _) => Rgba(BLACK),
            (false, true) => Rgba(colour),
            (false, false) => Rgba(CLEAR),
        };
        as_png(RgbaImage::from_fn(COLS, ROWS, pixel))
    };
    let yellow = lettered(YELLOW);
    assert_eq!(shape_of(&yellow, Ink::Auto), badge);
    assert_eq!(shape_of(&yellow, Ink::Dark), letter(frame));
    let white = lettered(WHITE);
    assert_eq!(shape_of(&white, Ink::Auto), letter(frame));
    assert_eq!(shape_of(&white, Ink::Opaque), badge);

    let opaque = run("at --step 1 --shape - --ink Opaque", white);
    assert!(opaque.err.contains("has 2640 cells"), "{}", opaque.err);
    let typed = run("tour --shape tests/data/misread/ell.txt --ink dark", "");
    assert_eq!(typed.code, 2, "{}", typed.err);
    assert!(
        typed.err.contains("--ink chooses among the pixels"),
        "{}",
        typed.err
    );
}

#[test]
fn a_black_and_white_picture_gives_the_pixels_that_are_over_half_black() {
    // A disc whose edge blends over three pixels.
    let blend = |x: u32, y: u32| {
        let inside = 20.0 - (f64::from(x) - 31.3).hypot(f64::from(y) - 23.8);
        (127.5 + 85.0 * inside).clamp(0.0, 255.0) as u8
    };
    for is_on_black in [false, true] {
        let grey = |x, y| {
            if is_on_black {
                blend(x, y)
            } else {
                255 - blend(x, y)
            }
        };
        let picture = image::GrayImage::from_fn(COLS, ROWS, |x, y| image::Luma([grey(x, y)]));
        let bytes = as_png(picture);
        let black = Shape::from_fn(size(ROWS, COLS), |cell| {
            grey(cell.col() - 1, cell.row() - 1) < 128
        });
        assert_eq!(shape_of(&bytes, Ink::Auto), black.unwrap());
        let note = run("at --step 1 --shape -", bytes).err;
        assert_eq!(note.contains("for the white, add --invert"), is_on_black);
    }
}

#[test]
fn a_picture_whose_border_has_many_colours_gives_its_darker_half() {
    let ramp = image::RgbImage::from_fn(COLS, ROWS, |x, _| {
        image::Rgb([2 * x as u8, 2 * x as u8, 90])
    });
    let dark = shape_of(&as_png(ramp), Ink::Auto);
    for cell in cells(dark.size()).filter(|cell| cell.col().abs_diff(COLS / 2) > 2) {
        assert_eq!(dark.contains(cell), cell.col() < COLS / 2, "{cell}");
    }
}

#[test]
fn the_sample_masks_are_the_typed_shape() {
    let shape = |name: &str| {
        let bytes = std::fs::read(format!("tests/data/misread/{name}")).unwrap();
        let stencil = stencil(&bytes);
        stencil.shape(stencil.size()).unwrap()
    };
    let typed = shape("ell.txt");
    assert_eq!(typed.cells(), 85);
    assert_eq!(typed.pieces(), 1);
    for name in ["ell-255.npy", "ell-bool.npy", "ell-alpha.png"] {
        assert_eq!(shape(name), typed, "{name}");
    }
}

#[test]
fn hard_edges_stay_hard_and_soft_ones_stay_smooth() {
    let enlarged = stencil(&one_bit_png(None)).shape(size(240, 192)).unwrap();
    assert_eq!(enlarged, letter(size(240, 192)));

    // How many pixels the middle of a cell lies inside a disc of radius 15 on a picture of 40x40,
    // if `scale` cells span a pixel.
    let depth = |cell: Cell, scale: f64| {
        let y = (f64::from(cell.row()) - 0.5) / scale;
        let x = (f64::from(cell.col()) - 0.5) / scale;
        15.0 - (y - 20.0).hypot(x - 20.0)
    };
    let ink = |pixel| (127.5 + 127.5 * depth(pixel, 1.0)).clamp(0.0, 255.0) as u8;
    let pixels = cells(size(40, 40)).map(ink).collect();
    let soft = Stencil::new(size(40, 40), pixels).unwrap();
    let disc = soft.shape(size(800, 800)).unwrap();
    for cell in cells(disc.size()) {
        let depth_in_cells = 20.0 * depth(cell, 20.0);
        let is_at_rim = depth_in_cells.abs() < 2.0;
        if !is_at_rim {
            assert_eq!(disc.contains(cell), depth_in_cells > 0.0, "{cell}");
        }
    }
}

#[test]
fn a_picture_that_gives_no_shape_is_refused_with_the_cause() {
    let png = as_png(painted(BLACK, WHITE));
    let jpeg = as_jpeg(painted(BLACK, WHITE));
    for (bytes, words) in [
        (as_png(painted([250; 4], WHITE)), "--invert"),
        (png[..png.len() / 2].to_vec(), "PNG picture is damaged"),
        (jpeg[..jpeg.len() - 40].to_vec(), "JPEG picture is damaged"),
        (b"P5 9 9 255\nabc".to_vec(), "PGM picture is damaged"),
        (b"II*\0\x08\0\0\0".to_vec(), "TIFF pictures are not read"),
        (b"P4 124000000 1\n".to_vec(), "25,000,000 pixels on a side"),
        (b"P4 60000 60000\n".to_vec(), "125,000,000 pixels"),
    ] {
        let ran = run("tour --shape -", bytes);
        assert_eq!(ran.code, 2, "{words}: {}", ran.err);
        assert!(ran.err.contains(words), "{words}: {}", ran.err);
    }
    let too_large = run("tour 99999 --shape -", png.clone());
    assert!(too_large.err.contains("5,000,000 blocks"));
    assert!(run("solve -", png).err.contains("tour --shape"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_colour_profile_that_inflates_takes_little_memory() {
    let profile = miniz_oxide::deflate::compress_to_vec_zlib(&vec![0; 400 << 20], 1);
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 10, 10)
        .write_header()
        .unwrap();
    // The chunk holds the profile's name, its method of compression, and then the profile.
    let chunk = [b"vast\0\0", profile.as_slice()].concat();
    writer.write_chunk(png::chunk::iCCP, &chunk).unwrap();
    writer.write_image_data(&[0; 100]).unwrap();
    drop(writer);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("vast.png"), bytes).unwrap();
    let ran = crate::bin::unix::shell::shell(
        folder.path(),
        "ulimit -v 200000; tilehop tour --shape vast.png",
    );
    assert!(ran.status.success(), "{ran:?}");
    let steps = numbers(&String::from_utf8(ran.stdout).unwrap());
    assert_eq!(crate::checker::check(10, &steps).len(), 100);
}

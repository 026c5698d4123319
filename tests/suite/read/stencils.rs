//! Pictures and masks give the shape that a person sees.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use tilehop::{Cell, Ink, Reader, Shape, Size, Stencil};

use crate::support::*;

const ROWS: u32 = 48;
const COLS: u32 = 64;

/// An F, which no turn or mirror leaves alone.
fn is_ink(y: u32, x: u32) -> bool {
    (8..40).contains(&y) && x >= 8 && x < [56, 16, 40, 16][(y as usize - 8) / 8]
}

fn letter(size: Size) -> Shape {
    Shape::from_fn(size, |cell| {
        is_ink(
            (2 * cell.row() - 1) * ROWS / size.rows() / 2,
            (2 * cell.col() - 1) * COLS / size.cols() / 2,
        )
    })
    .unwrap()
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

fn stencil(bytes: &[u8]) -> Stencil {
    Reader::new().read_stencil(bytes).unwrap().0
}

fn one_bit_png(palette: Option<[u8; 6]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, COLS, ROWS);
    encoder.set_depth(png::BitDepth::One);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.to_vec());
    }
    let byte = |at: u32| {
        if is_ink(8 * at / COLS, 8 * at % COLS) {
            0
        } else {
            255
        }
    };
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&(0..ROWS * COLS / 8).map(byte).collect::<Vec<u8>>())
        .unwrap();
    bytes
}

fn as_text(header: &str, ink: &str, ground: &str) -> Vec<u8> {
    let rows = (0..ROWS).map(|y| {
        (0..COLS)
            .map(|x| if is_ink(y, x) { ink } else { ground })
            .collect::<Vec<_>>()
            .join(" ")
            + "\n"
    });
    format!("{header}{}", rows.collect::<String>()).into()
}

#[test]
fn every_kind_of_file_gives_one_shape() {
    let (black, white, clear) = ([0, 0, 0, 255], [255; 4], [0; 4]);
    // A photograph on its side, with the tag that says to turn it clockwise.
    let mut turned = saved(
        painted(black, white).rotate270().into_rgb8(),
        ImageFormat::Jpeg,
    );
    let tag =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    turned.splice(2..2, *tag);
    for (name, bytes) in [
        ("white", saved(painted(black, white), ImageFormat::Png)),
        (
            "off-white",
            saved(
                painted([40, 30, 90, 255], [238, 230, 210, 255]),
                ImageFormat::Png,
            ),
        ),
        (
            "transparent",
            saved(painted(black, clear), ImageFormat::Png),
        ),
        (
            "white on transparent",
            saved(painted(white, clear), ImageFormat::Png),
        ),
        (
            "yellow",
            saved(painted([255, 220, 0, 255], white), ImageFormat::Png),
        ),
        (
            "on yellow",
            saved(painted(black, [255, 220, 0, 255]), ImageFormat::Png),
        ),
        (
            "white on blue",
            saved(painted(white, [20, 60, 200, 255]), ImageFormat::Png),
        ),
        (
            "red on black",
            saved(painted([200, 0, 0, 255], black), ImageFormat::Png),
        ),
        (
            "grey on black",
            saved(
                painted([128, 128, 128, 255], black).into_luma8(),
                ImageFormat::Png,
            ),
        ),
        (
            "red on green",
            saved(
                painted([220, 40, 40, 255], [0, 110, 0, 255]),
                ImageFormat::Png,
            ),
        ),
        (
            "faint",
            saved(painted([228, 228, 228, 255], white), ImageFormat::Png),
        ),
        ("labels", as_text("P2 64 48 255\n", "3", "0")),
        ("labels of 16 bits", as_text("P2 64 48 65535\n", "1", "0")),
        (
            "grey and alpha",
            saved(painted(black, clear).into_luma_alpha8(), ImageFormat::Png),
        ),
        (
            "16 bits",
            saved(
                painted([1, 1, 1, 255], [250; 4]).into_luma16(),
                ImageFormat::Png,
            ),
        ),
        ("1 bit", one_bit_png(None)),
        ("palette", one_bit_png(Some([160, 0, 0, 250, 250, 250]))),
        (
            "jpeg",
            saved(
                painted(black, [200, 200, 190, 255]).into_rgb8(),
                ImageFormat::Jpeg,
            ),
        ),
        ("turned", turned),
        ("pbm", as_text("P1\n# a comment\n64 48\n", "1", "0")),
        ("pgm", as_text("P2 64 48 1023\n", "12", "1000")),
        ("pgm of two levels", as_text("P2 64 48 1\n", "0", "1")),
        ("board", as_text("", ".", "x")),
        ("mask", as_text("", "1", "0")),
    ] {
        let stencil = stencil(&bytes);
        assert_eq!(
            stencil.size_with_longer_side(16).unwrap(),
            size(12, 16),
            "{name}"
        );
        for size in [size(ROWS, COLS), size(12, 16), size(6, 64)] {
            assert!(
                stencil.shape(size).unwrap() == letter(size),
                "{name} at {size}"
            );
        }
    }
    let inverted = stencil(&saved(painted(white, black), ImageFormat::Png)).invert();
    assert_eq!(
        inverted.shape(size(ROWS, COLS)).unwrap(),
        letter(size(ROWS, COLS))
    );
}

fn shape_of(bytes: &[u8], ink: Ink) -> Shape {
    let (stencil, _) = Reader::new().ink(ink).read_stencil(bytes).unwrap();
    stencil.shape(stencil.size()).unwrap()
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/pictures/{name}")).unwrap()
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
        let from_middle =
            |cell: Cell| (f64::from(cell.row()) - 60.5).hypot(f64::from(cell.col()) - 60.5);
        for cell in cells(disc.size()).filter(|&cell| (from_middle(cell) - 50.0).abs() > 1.5) {
            assert_eq!(
                disc.contains(cell),
                from_middle(cell) < 50.0,
                "{name} at {cell}"
            );
        }
    }
}

#[test]
fn the_ink_can_be_the_darker_half_or_the_opaque_part() {
    let frame = size(ROWS, COLS);
    let is_on_badge = |y: u32, x: u32| (2..ROWS - 2).contains(&y) && (2..COLS - 2).contains(&x);
    let badge = Shape::from_fn(frame, |cell| is_on_badge(cell.row() - 1, cell.col() - 1)).unwrap();
    let lettered = |colour: [u8; 4]| {
        let pixel = |x, y| match (is_ink(y, x), is_on_badge(y, x)) {
            (true, _) => Rgba([0, 0, 0, 255]),
            (false, true) => Rgba(colour),
            (false, false) => Rgba([0; 4]),
        };
        saved(RgbaImage::from_fn(COLS, ROWS, pixel), ImageFormat::Png)
    };
    let yellow = lettered([255, 220, 0, 255]);
    assert_eq!(shape_of(&yellow, Ink::Auto), badge);
    assert_eq!(shape_of(&yellow, Ink::Dark), letter(frame));
    let white = lettered([255; 4]);
    assert_eq!(shape_of(&white, Ink::Auto), letter(frame));
    assert_eq!(shape_of(&white, Ink::Opaque), badge);

    assert!(
        run("at --step 1 --shape - --ink Opaque", white)
            .err
            .contains("has 2640 cells")
    );
    let typed = run("tour --shape tests/data/misread/ell.txt --ink dark", "");
    assert!(
        typed.code == 2 && typed.err.contains("--ink chooses among the pixels"),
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
        let bytes = saved(picture, ImageFormat::Png);
        let black = Shape::from_fn(size(ROWS, COLS), |cell| {
            grey(cell.col() - 1, cell.row() - 1) < 128
        });
        assert_eq!(shape_of(&bytes, Ink::Auto), black.unwrap());
        assert_eq!(
            run("at --step 1 --shape -", bytes)
                .err
                .contains("for the white, add --invert"),
            is_on_black
        );
    }
}

#[test]
fn a_picture_whose_border_has_many_colours_gives_its_darker_half() {
    let ramp = image::RgbImage::from_fn(COLS, ROWS, |x, _| {
        image::Rgb([2 * x as u8, 2 * x as u8, 90])
    });
    let dark = shape_of(&saved(ramp, ImageFormat::Png), Ink::Auto);
    for cell in cells(dark.size()).filter(|cell| cell.col().abs_diff(COLS / 2) > 2) {
        assert_eq!(dark.contains(cell), cell.col() < COLS / 2, "{cell}");
    }
}

#[test]
fn the_sample_masks_are_the_typed_shape() {
    let shape = |name: &str| {
        let stencil = stencil(&std::fs::read(format!("tests/data/misread/{name}")).unwrap());
        stencil.shape(stencil.size()).unwrap()
    };
    assert!(
        ["ell-255.npy", "ell-bool.npy", "ell-alpha.png"]
            .into_iter()
            .all(|name| shape(name) == shape("ell.txt"))
    );
    assert_eq!(
        (shape("ell.txt").cells(), shape("ell.txt").pieces()),
        (85, 1)
    );
}

#[test]
fn hard_edges_stay_hard_and_soft_ones_stay_smooth() {
    assert_eq!(
        stencil(&one_bit_png(None)).shape(size(240, 192)).unwrap(),
        letter(size(240, 192))
    );

    let beyond = |y: f64, x: f64| 15.0 - (y - 20.0).hypot(x - 20.0);
    let ink = |at: u32| {
        (127.5 + 127.5 * beyond(f64::from(at / 40) + 0.5, f64::from(at % 40) + 0.5))
            .clamp(0.0, 255.0) as u8
    };
    let disc = Stencil::new(size(40, 40), (0..1600).map(ink).collect())
        .unwrap()
        .shape(size(800, 800))
        .unwrap();
    let depth = |cell: Cell| {
        20.0 * beyond(
            (f64::from(cell.row()) - 0.5) / 20.0,
            (f64::from(cell.col()) - 0.5) / 20.0,
        )
    };
    assert!(
        cells(disc.size())
            .all(|cell| depth(cell).abs() < 2.0 || disc.contains(cell) == (depth(cell) > 0.0))
    );
}

#[test]
fn a_picture_that_gives_no_shape_is_refused_with_the_cause() {
    let picture = painted([0, 0, 0, 255], [255; 4]);
    let (png, jpeg) = (
        saved(picture.clone(), ImageFormat::Png),
        saved(picture.into_rgb8(), ImageFormat::Jpeg),
    );
    for (bytes, words) in [
        (
            saved(painted([250; 4], [255; 4]), ImageFormat::Png),
            "--invert",
        ),
        (png[..png.len() / 2].to_vec(), "PNG picture is damaged"),
        (jpeg[..jpeg.len() - 40].to_vec(), "JPEG picture is damaged"),
        (b"P5 9 9 255\nabc".to_vec(), "PGM picture is damaged"),
        (b"GIF89a\x01\0\x01\0".to_vec(), "GIF pictures are not read"),
        (b"<svg xmlns=''/>".to_vec(), "SVG pictures are not read"),
        (b"P4 124000000 1\n".to_vec(), "25,000,000 pixels on a side"),
        (b"P4 60000 60000\n".to_vec(), "125,000,000 pixels"),
    ] {
        let ran = run("tour --shape -", bytes);
        assert!(
            ran.code == 2 && ran.err.contains(words),
            "{words}: {}",
            ran.err
        );
    }
    assert!(
        run("tour 99999 --shape -", png.clone())
            .err
            .contains("5,000,000 blocks")
    );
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
    writer
        .write_chunk(
            png::chunk::iCCP,
            &[b"vast\0\0", profile.as_slice()].concat(),
        )
        .unwrap();
    writer.write_image_data(&[0; 100]).unwrap();
    drop(writer);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("vast.png"), bytes).unwrap();
    let ran = crate::bin::destinations::shell(
        folder.path(),
        "ulimit -v 200000; tilehop tour --shape vast.png",
    );
    assert!(ran.status.success(), "{ran:?}");
    assert_eq!(
        crate::checker::check(10, &numbers(&String::from_utf8(ran.stdout).unwrap())).len(),
        100
    );
}

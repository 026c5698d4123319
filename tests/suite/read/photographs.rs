//! Photographs that are shaded, and pictures that are cropped.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, Luma, LumaA};
use tilehop::{Builder, Cell, Ink, Reader, Request, Shape, Stencil};

use crate::games::Random;
use crate::support::*;

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture
        .into()
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A PNG of `rows` by `cols`, with the lightness that `lightness` gives for each row and column.
fn grey(rows: u32, cols: u32, mut lightness: impl FnMut(u32, u32) -> u32) -> Vec<u8> {
    png(GrayImage::from_fn(cols, rows, |x, y| {
        Luma([lightness(y, x) as u8])
    }))
}

fn stencil(file: &[u8], ink: Ink) -> Stencil {
    let (stencil, _notes) = Reader::new().ink(ink).read_stencil(file).unwrap();
    stencil
}

fn shaded(file: &[u8]) -> Shape {
    let stencil = stencil(file, Ink::Tone);
    stencil.shape(stencil.size()).unwrap()
}

/// Fits and checks a closed tour of `shape`, and returns it with the share of the cells that
/// changed.
fn toured(shape: &Shape) -> (Checked, f64) {
    let builder = Builder::new(
        &Request::of_shape(shape.clone())
            .fit(true)
            .closed(true)
            .mix(true),
    );
    let tour = checked_with_holes(builder.build(0).unwrap());
    assert!(tour.is_closed());
    let changes = builder.changes().unwrap();
    (
        tour,
        (changes.dropped + changes.added) as f64 / shape.cells() as f64,
    )
}

#[test]
fn in_a_grey_ramp_the_share_of_cells_rises_from_a_ninth_to_all() {
    // A ramp that is all pale, or all dark, is stretched to the same shades.
    for (lightest, darkest) in [(255, 0), (250, 200), (60, 10)] {
        let ramp = grey(60, 240, |_, x| lightest - (lightest - darkest) * x / 239);
        let (tour, changed) = toured(&shaded(&ramp));
        assert!(changed < 0.01, "{changed}");

        let mut shares = [0.0; 8];
        for &(_, col) in &tour.path {
            shares[(col - 1) / 30] += 1.0 / (60.0 * 30.0);
        }
        assert!(
            shares.is_sorted_by(|lighter, darker| lighter + 0.03 < *darker),
            "{shares:?}"
        );
        assert!(shares[0] < 0.12 && shares[7] > 0.9, "{shares:?}");
    }
}

#[test]
fn fitting_changes_under_one_cell_in_a_hundred_of_any_picture() {
    let mut random = Random::new(1);
    let mut pictures = vec![
        grey(120, 120, |_, _| random.below(256) as u32),
        grey(120, 120, |y, x| 255 * ((y / 7 + x / 7) % 2)),
        grey(120, 120, |y, x| (y * y + x * x) / 8 % 256),
        grey(
            120,
            120,
            |y, x| if y % 20 == 0 || x % 17 == 0 { 0 } else { 255 },
        ),
    ];
    // Each of the nine shades, by itself.
    pictures.extend((0..=12).map(|shade| grey(61, 61, |_, _| 21 * shade)));
    for (index, picture) in pictures.iter().enumerate() {
        let (_, changed) = toured(&shaded(picture));
        assert!(changed < 0.01, "picture {index}: {changed}");
    }
}

#[test]
fn a_white_drawing_on_a_transparent_ground_is_shaded_as_black() {
    let is_drawn = |y: u32, x: u32| (10..30).contains(&y) && (10..40).contains(&x);
    let white =
        image::ImageBuffer::from_fn(60, 45, |x, y| LumaA([255, 255 * u8::from(is_drawn(y, x))]));
    let black = grey(45, 60, |y, x| if is_drawn(y, x) { 0 } else { 255 });
    assert_eq!(shaded(&png(white)), shaded(&black));
}

#[test]
fn tone_implies_fitting_and_does_not_count_pieces() {
    let ran = run(
        "tour 31 --shape - --ink tone --closed",
        grey(9, 9, |_, _| 255),
    );
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert!(
        ran.err
            .starts_with("note: the shape has 121 cells, on 31x31\nnote: --fit"),
        "{}",
        ran.err
    );
    run("tour 2501 --shape - --ink tone", grey(9, 9, |_, _| 255)).assert_failed(2, "6,250,000");
}

#[test]
fn cropping_trims_the_ground_before_the_size_is_applied() {
    let is_drawn = |y: u32, x: u32| (5..15).contains(&y) && (30..50).contains(&x);
    let on = |ground: u32, ink: u32| grey(40, 60, |y, x| if is_drawn(y, x) { ink } else { ground });
    for (picture, options) in [
        (on(255, 0), ""),
        (on(0, 255), "--invert"),
        (on(200, 0), "--ink tone"),
    ] {
        let ran = run(&format!("tour 40 --shape - --crop {options}"), picture);
        assert!(
            ran.err.contains("800 cells") && ran.err.contains("on 20x40"),
            "{options}: {}",
            ran.err
        );
        assert_eq!(ran.code, 0, "{options}: {}", ran.err);
    }

    let (board, _notes) = Reader::new()
        .read_stencil("x x x x\nx x . x\nx . x x".as_bytes())
        .unwrap();
    let cropped = board.crop();
    let shape = cropped.shape(cropped.size()).unwrap();
    assert_eq!((shape.size(), shape.cells()), (size(2, 2), 2));
    assert!(shape.contains(Cell::new(1, 2)));

    let blank = stencil(&grey(4, 6, |_, _| 255), Ink::Auto);
    assert_eq!(blank.clone().crop(), blank);
}

#[test]
fn a_mask_of_small_numbers_is_known_in_colour_too() {
    let mask = GrayImage::from_fn(8, 8, |x, _| Luma([u8::from(x > 2)]));
    let in_colour = DynamicImage::from(mask.clone()).into_rgba8();
    assert_eq!(
        stencil(&png(in_colour), Ink::Auto),
        stencil(&png(mask), Ink::Auto)
    );
}

//! Mixed tours, batches, symmetry and shapes.

use std::f64::consts::SQRT_2;

use crate::building::{SEQ, verified};
use crate::games::Random;
use crate::measure::{compare, header, memory_header, peak_memory, report_memory};

pub fn mixing() {
    header();
    compare(
        9,
        verified("tilehop tour 10 --mix -n 10000 --threads 1"),
        SEQ,
        1.5,
    );
    compare(
        3,
        verified("tilehop tour 10 --mix -n 10000 --threads 1 --closed"),
        SEQ,
        3.0,
    );
    compare(
        3,
        verified("tilehop tour 20 --mix -n 1000 --threads 1"),
        SEQ,
        1.5,
    );
    compare(5, verified("tilehop tour 1000 --mix --threads 1"), SEQ, 2.0);
    compare(
        3,
        verified("tilehop tour 300 --rocks 18000 --threads 1"),
        SEQ,
        1.0,
    );
    memory_header();
    for (args, ceiling) in [
        ("2000 --mix", 400.0),
        ("10 -n 100000000", 2000.0),
        ("10 -n 10000000 --repeats", 64.0),
    ] {
        let line = format!("tilehop tour {args}");
        report_memory(&format!("`{line}`"), peak_memory(&line, None), ceiling);
    }
}

pub fn symmetry() {
    header();
    for (size, turn, format) in [
        ("10000", "half", "grid"),
        ("10000", "quarter", "grid"),
        ("10002", "quarter", "grid"),
        ("10001", "half", "grid"),
        ("10000", "half", "npy"),
        ("10000", "quarter", "npy"),
        ("10000", "quarter", "path"),
    ] {
        let plain = format!("tilehop tour {size} --threads 1 --format {format}");
        compare(
            9,
            verified(&format!("{plain} --symmetry {turn}")),
            &plain,
            1.5,
        );
    }
}

/// A grey picture of 500x500, with soft edges. `depth` is how far inside a point is, in half sides.
fn draw(name: &str, depth: impl Fn(f64, f64) -> f64) {
    let place = |at: u32| (f64::from(at) + 0.5) / 250.0 - 1.0;
    let grey = |at: u32| {
        (127.5 - 127.5 * 250.0 * depth(place(at / 500), place(at % 500))).clamp(0.0, 255.0) as u8
    };
    std::fs::write(
        name,
        b"P5 500 500 255\n"
            .iter()
            .copied()
            .chain((0..500 * 500).map(grey))
            .collect::<Vec<u8>>(),
    )
    .unwrap();
}

/// A black and white picture with a pixel for each cell. `is_black` is asked about each, in reading order.
fn draw_dots(name: &str, side: usize, mut is_black: impl FnMut(usize, usize) -> bool) {
    let mut bytes = format!("P5 {side} {side} 255\n").into_bytes();
    for y in 0..side {
        bytes.extend((0..side).map(|x| if is_black(y, x) { 0 } else { 255 }));
    }
    std::fs::write(name, bytes).unwrap();
}

/// Rolling hills of light and shade, dithered to one bit as a photograph is, by Floyd and Steinberg's method.
fn draw_dithered(name: &str, side: usize) {
    // The errors that each pixel is handed, with a spare column on each side.
    let mut errors = vec![vec![0.0; side + 2]; side + 1];
    draw_dots(name, side, |y, x| {
        let wave = |at: usize, turns: f64| (turns * at as f64 / side as f64).sin();
        let darkness = 0.5 + 0.45 * wave(y, 9.0) * wave(x, 7.0) + errors[y][x + 1];
        let is_black = darkness > 0.5;
        let error = darkness - f64::from(is_black);
        errors[y][x + 2] += error * 7.0 / 16.0;
        for (offset, share) in [3.0, 5.0, 1.0].into_iter().enumerate() {
            errors[y + 1][x + offset] += error * share / 16.0;
        }
        is_black
    });
}

/// Fitting takes time in step with the cells, of which side 1000 has 11 times as many as side 300.
fn compare_fitting() {
    for side in [300, 1_000] {
        let mut random = Random::new(0);
        draw_dots(&format!("noise{side}.pgm"), side, |_, _| {
            random.below(100) < 30
        });
        draw_dots(&format!("chequers{side}.pgm"), side, |y, x| {
            (y + x) % 2 == 0
        });
        draw_dithered(&format!("dithered{side}.pgm"), side);
    }
    for name in ["noise", "dithered", "chequers"] {
        let line = |side: usize| format!("tilehop tour --shape {name}{side}.pgm --fit --threads 1");
        compare(3, verified(&line(1_000)), &line(300), 20.0);
    }
}

/// Draws rings of light and shade as one line, at two sizes.
fn compare_photographs() {
    draw("rings.pgm", |y, x| (20.0 * y.hypot(x)).sin() * y / 250.0);
    for (side, ceiling) in [(400, 1.0), (2_000, 20.0)] {
        let tour = format!("tilehop tour {side} --shape rings.pgm --ink tone --closed --mix");
        let drawing = format!("{} --style curve --format svg", verified(&tour));
        compare(3, &drawing, SEQ, ceiling);
    }
}

pub fn shapes() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    draw("ring.pgm", |y, x| (0.99 - y.hypot(x)).min(y.hypot(x) - 0.5));
    // A square on its corner, with a disc on each upper side.
    draw("heart.pgm", |y, x| {
        let square = (0.8 - x.abs() - (y - 0.15).abs()) / SQRT_2;
        square.max(0.8 / SQRT_2 - (x.abs() - 0.4).hypot(y + 0.25))
    });
    header();
    let line =
        |side: u32, name: &str| format!("tilehop tour {side} --shape {name}.pgm --fit --threads 1");
    for (side, ceiling) in [(1_000, 0.25), (10_000, 4.0)] {
        for name in ["ring", "heart"] {
            compare(5, verified(&line(side, name)), SEQ, ceiling);
        }
    }
    compare_fitting();
    compare_photographs();
    memory_header();
    for line in ["ring", "heart"].map(|name| line(10_000, name)) {
        report_memory(&format!("`{line}`"), peak_memory(&line, None), 1000.0);
    }
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
}

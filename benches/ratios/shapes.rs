//! Mixed tours, batches, symmetry and shapes.

use std::f64::consts::SQRT_2;

use crate::building::{SEQ, verified};
use crate::measure::{compare, header, memory_header, peak_memory, report_memory};

pub fn mixing() {
    header();
    compare(9, verified("tilehop tour 10 --mix -n 10000 --threads 1"), SEQ, 1.5);
    compare(3, verified("tilehop tour 10 --mix -n 10000 --threads 1 --closed"), SEQ, 3.0);
    compare(3, verified("tilehop tour 20 --mix -n 1000 --threads 1"), SEQ, 1.5);
    compare(5, verified("tilehop tour 1000 --mix --threads 1"), SEQ, 2.0);
    compare(3, verified("tilehop tour 300 --rocks 18000 --threads 1"), SEQ, 1.0);
    memory_header();
    for (args, ceiling) in
        [("2000 --mix", 400.0), ("10 -n 100000000", 2000.0), ("10 -n 10000000 --repeats", 64.0)]
    {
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
        compare(9, verified(&format!("{plain} --symmetry {turn}")), &plain, 1.5);
    }
}

/// A grey picture of 500x500, with soft edges. `depth` is how far inside a point is, in half sides.
fn draw(name: &str, depth: impl Fn(f64, f64) -> f64) {
    let place = |at: u32| (f64::from(at) + 0.5) / 250.0 - 1.0;
    let grey =
        |at: u32| (127.5 - 127.5 * 250.0 * depth(place(at / 500), place(at % 500))).clamp(0.0, 255.0) as u8;
    std::fs::write(
        name,
        b"P5 500 500 255\n".iter().copied().chain((0..500 * 500).map(grey)).collect::<Vec<u8>>(),
    )
    .unwrap();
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
    let line = |side: u32, name: &str| format!("tilehop tour {side} --shape {name}.pgm --fit --threads 1");
    for (side, ceiling) in [(1_000, 0.25), (10_000, 4.0)] {
        for name in ["ring", "heart"] {
            compare(5, verified(&line(side, name)), SEQ, ceiling);
        }
    }
    memory_header();
    for line in ["ring", "heart"].map(|name| line(10_000, name)) {
        report_memory(&format!("`{line}`"), peak_memory(&line, None), 1000.0);
    }
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
}

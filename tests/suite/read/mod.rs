//! Reading boards, orderings and pictures.

mod boards;
mod layouts;
mod limits;
mod misreadings;
mod photographs;
mod picture_formats;
mod powershell;
mod stencils;

use tilehop::{Cell, Shape};

use crate::support::cells;

/// The bytes of the stored picture `name`.
fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/pictures/{name}")).unwrap()
}

/// Panics unless `disc` is a disc of radius 50 about the middle of 120x120 cells.
#[track_caller]
fn assert_holds_disc(name: &str, disc: &Shape) {
    let from_middle =
        |cell: Cell| (f64::from(cell.row()) - 60.5).hypot(f64::from(cell.col()) - 60.5);
    // The cells at the rim may fall either way.
    for cell in cells(disc.size()).filter(|&cell| (from_middle(cell) - 50.0).abs() > 1.5) {
        assert_eq!(
            disc.contains(cell),
            from_middle(cell) < 50.0,
            "{name} at {cell}"
        );
    }
}

/// A NumPy file of version 1.0 that holds `header` and `data`.
fn npy_file(header: &str, data: &[u8]) -> Vec<u8> {
    let mut bytes = b"\x93NUMPY\x01\x00".to_vec();
    bytes.extend((header.len() as u16).to_le_bytes());
    bytes.extend(header.as_bytes());
    bytes.extend(data);
    bytes
}

//! Scales a picture or a mask to a shape. The work is in proportion to the pixels and to the rows
//! of the shape, and not to the shape's cells.
//!
//! The two directions are scaled one after the other. For each row of the shape, some rows of
//! pixels are blended into one *line* of ink. Where the ink along that line crosses one half, a run
//! of cells begins or ends:
//!
//! ```text
//! ink of 4 pixels   |  0  | 255 | 255 |  0  |
//! 12 cells          |. . .|# # #|# # #|. . .|
//! ```
//!
//! In shrinking, a cell takes the mean of the pixels that it covers. In enlarging, a picture with
//! soft edges is interpolated, so that its outline stays smooth, and a mask keeps its square steps.

use std::ops::Range;

/// The level of ink, out of 255, above which a cell belongs to the shape when a picture is scaled
/// to a board. It is a little under half of 255, so that the mean of two pixels never equals it.
pub(super) const HALF_INK: f32 = 127.4;

/// Whether a stencil's outlines are soft (some pixels are partly inked) or hard, which decides how
/// it is enlarged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edges {
    /// Some pixels are partly inked, so the ink is interpolated between pixels.
    Soft,
    /// Every pixel has full ink or none, so a cell takes the ink of the nearest pixel.
    Hard,
}

/// One row or column of a picture's pixels, and its weight in the ink (the darkness) of one row or
/// column of cells, when the picture is scaled to a shape.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Share {
    /// The index of the pixel's row or column.
    pub(super) pixel: usize,
    /// The pixel's weight in the cell's ink. The weights for one cell add up to 1.
    pub(super) weight: f32,
}

/// The pixels whose weighted mean gives the ink of cell number `cell`, each with its weight, when a
/// line of `pixels` pixels is stretched or shrunk to `cells` cells. In stretching, `edges` chooses
/// between the nearest pixel alone and a blend of the two nearest.
pub(super) fn pixel_shares(cell: u32, pixels: u32, cells: u32, edges: Edges) -> Vec<Share> {
    if cells <= pixels {
        return covered_pixels(cell, pixels, cells).collect();
    }
    // This is where the middle of the cell lies, in pixels from the start of the line.
    let middle = (f64::from(cell) + 0.5) * f64::from(pixels) / f64::from(cells);
    if edges == Edges::Hard {
        return vec![Share {
            pixel: middle as usize,
            weight: 1.0,
        }];
    }
    let from_first_middle = (middle - 0.5).clamp(0.0, f64::from(pixels - 1));
    let before = from_first_middle as usize;
    let after = (before + 1).min(pixels as usize - 1);
    let weight_after = from_first_middle.fract() as f32;
    vec![
        Share {
            pixel: before,
            weight: 1.0 - weight_after,
        },
        Share {
            pixel: after,
            weight: weight_after,
        },
    ]
}

/// The pixels under cell number `cell`, when a line of `pixels` pixels is shrunk to `cells` cells.
/// The weight of each is the share of the cell that it covers.
fn covered_pixels(cell: u32, pixels: u32, cells: u32) -> impl Iterator<Item = Share> {
    // In these units every boundary is a whole number.
    let pixel_len = u64::from(cells);
    let cell_len = u64::from(pixels);
    let cell_start = u64::from(cell) * cell_len;
    let cell_end = cell_start + cell_len;
    (cell_start / pixel_len..cell_end.div_ceil(pixel_len)).map(move |pixel| {
        let overlap_start = cell_start.max(pixel * pixel_len);
        let overlap_end = cell_end.min((pixel + 1) * pixel_len);
        Share {
            pixel: pixel as usize,
            weight: (overlap_end - overlap_start) as f32 / cell_len as f32,
        }
    })
}

/// The ranges of cells that are over half inked, when a `line` of pixels is stretched or shrunk to
/// `cells` cells. A range may be empty.
pub(super) fn inked_runs(line: &[f32], cells: u32, edges: Edges) -> Vec<Range<u32>> {
    let pixels = line.len() as u32;
    if cells < pixels {
        return inked_runs(&shrunk(line, cells), cells, Edges::Hard);
    }
    let interpolates = edges == Edges::Soft && cells > pixels;
    // The cells at which a run begins and ends, by turns.
    let mut bounds = Vec::new();
    if line[0] > HALF_INK {
        bounds.push(0);
    }
    for (pixel, &[ink, next_ink]) in line.array_windows().enumerate() {
        if (ink > HALF_INK) == (next_ink > HALF_INK) {
            continue;
        }
        // The outline lies between the middles of the two pixels, at this share of the way.
        let along = if interpolates {
            f64::from((HALF_INK - ink) / (next_ink - ink))
        } else {
            0.5
        };
        let outline_in_pixels = pixel as f64 + 0.5 + along;
        let outline_in_cells = outline_in_pixels * f64::from(cells) / f64::from(pixels);
        // The bound is the first cell whose middle is not before the outline.
        bounds.push((outline_in_cells - 0.5).ceil() as u32);
    }
    // This ends a run that reaches the end of the line. If none does, it is left without a partner.
    bounds.push(cells);
    let (runs, _) = bounds.as_chunks();
    runs.iter().map(|&[start, end]| start..end).collect()
}

/// Shrinks a `line` of ink to `cells` values, each the mean of the pixels that it covers.
fn shrunk(line: &[f32], cells: u32) -> Vec<f32> {
    let mean = |cell: u32| {
        covered_pixels(cell, line.len() as u32, cells)
            .map(|share| share.weight * line[share.pixel])
            .sum()
    };
    (0..cells).map(mean).collect()
}

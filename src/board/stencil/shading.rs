//! Shades a board from a photograph: the darker a part of it is, the more of its squares are cells.
//!
//! A straight hop keeps a cell's row and column modulo 3. So the squares fall into nine *classes*,
//! each a square grid that hops can cross by itself, and a diagonal hop leads from one class to
//! another. Each class has a rank, by its place in a 3x3 pattern that repeats over the board:
//!
//! ```text
//! ranks        white        grey         black
//! 0 5 7        # . .        # . .        # # #
//! 6 1 3        . . .        . # #        # # #
//! 8 4 2        . . .        . . #        # # #
//! ```
//!
//! A darker part takes more classes, in the order of their ranks. Since it takes whole classes,
//! its cells have hops to spare, as those of an ordinary dither would not. Class 0 is everywhere,
//! so the cells are in one piece, and the lightest parts are an open maze.

use super::Stencil;
use super::scaling::{Edges, pixel_shares};
use crate::base::hop::REACH;
use crate::base::message;
use crate::support::memory;
use crate::{Cell, Error, Shape, Size};

/// For each square of the 3x3 pattern that repeats over a shaded board, how dark the picture must
/// be there for it to be a cell, from 0 to [`HIGHEST_RANK`].
const RANKS: [[u8; 3]; 3] = [[0, 5, 7], [6, 1, 3], [8, 4, 2]];
const HIGHEST_RANK: f32 = 8.0;

/// The most cells and holes of a shaded board. All its blocks have holes, and a shape may have only
/// 250,000 such blocks.
const MAX_SQUARES: u64 = 6_250_000;

/// The memory that shading a board from a photograph takes, for each of its cells and holes.
const BYTES_PER_SQUARE: u64 = 16;

/// When a photograph's contrast is stretched, the lightest one in this many of its squares become
/// pure white, and as many of the darkest pure black. A few highlights then do not hold it back.
const CLIPPED_SHARE: usize = 200;

/// A picture whose lightest and darkest parts differ by less than this, out of 255, is taken to be
/// blank. Stretching its contrast would only show noise.
const LEAST_CONTRAST: f32 = 12.0;

/// Hops blur a photograph, so it is sharpened first. Each square's darkness moves away from the
/// mean of those within a hop's reach, by this share of its difference from that mean.
const SHARPENING: f32 = 0.6;

/// The number of hops that a cell needs in a loop.
const HOPS_NEEDED: usize = 2;

/// The shape on a board of `size` whose cells are as dense as `stencil` is dark.
pub(super) fn shape(stencil: &Stencil, size: Size) -> Result<Shape, Error> {
    if size.cells() > MAX_SQUARES {
        return Err(Error::Limit(message!(
            "a photograph is shaded on a board of up to 6,250,000 cells and holes, and this is {size}; give a size such as 400"
        )));
    }
    memory::require(BYTES_PER_SQUARE * size.cells())?;

    let mut darkness = scaled(stencil, size);
    stretch_contrast(&mut darkness);
    sharpen(&mut darkness, size);
    let is_dark_enough = |(cell, darkness): (Cell, f32)| rank(cell) <= highest_rank(darkness);
    let mut is_cell: Vec<bool> = size.iter().zip(darkness).map(is_dark_enough).collect();
    remove_dead_ends(&mut is_cell, size);
    Shape::from_fn(size, |cell| is_cell[size.index(cell)])
}

/// How dark a photograph must be at `square` for that to be a cell, from 0 to [`HIGHEST_RANK`].
fn rank(square: Cell) -> u8 {
    RANKS[square.y as usize % RANKS.len()][square.x as usize % RANKS.len()]
}

/// The highest rank of square that is a cell, where a photograph has this `darkness` from 0 to 1.
///
/// It grows as the power 1.5 of the darkness. Strokes overlap more as they get denser, so the dark
/// shades need more of the ranks than the light ones.
fn highest_rank(darkness: f32) -> u8 {
    let darkness = darkness.clamp(0.0, 1.0);
    (HIGHEST_RANK * darkness * darkness.sqrt()).round() as u8
}

/// The ink of `stencil`, from 0 to 255, at each square of a board of `size`, in reading order.
fn scaled(stencil: &Stencil, size: Size) -> Vec<f32> {
    let pixels = stencil.pixels;
    let shares_of_column = |x: u32| pixel_shares(x, pixels.cols, size.cols, Edges::Soft);
    let columns: Vec<_> = (0..size.cols).map(shares_of_column).collect();
    let mut line = vec![0.0; pixels.cols as usize];
    let mut ink = Vec::with_capacity(size.len());
    for y in 0..size.rows {
        let rows = pixel_shares(y, pixels.rows, size.rows, Edges::Soft);
        stencil.blend_rows(&rows, &mut line);
        for shares in &columns {
            let parts = shares.iter().map(|share| share.weight * line[share.pixel]);
            ink.push(parts.sum());
        }
    }
    ink
}

/// Rescales the `darkness` of a photograph's squares, which runs from 0 to 255, so that its
/// lightest parts have 0 and its darkest have 1. A blank picture keeps its shade.
fn stretch_contrast(darkness: &mut [f32]) {
    let clipped = darkness.len() / CLIPPED_SHARE;
    let mut sorted = darkness.to_vec();
    let mut nth_lightest = |index: usize| *sorted.select_nth_unstable_by(index, f32::total_cmp).1;
    let mut lightest = nth_lightest(clipped);
    let mut darkest = nth_lightest(darkness.len() - 1 - clipped);
    if darkest - lightest < LEAST_CONTRAST {
        lightest = 0.0;
        darkest = u8::MAX.into();
    }
    for value in darkness {
        *value = (*value - lightest) / (darkest - lightest);
    }
}

/// Heightens the edges in `darkness`, which has a value for each square of a board of `size`, in
/// reading order.
fn sharpen(darkness: &mut [f32], size: Size) {
    let nearby = |line: u32, lines: u32| line.saturating_sub(REACH)..(line + REACH + 1).min(lines);
    let mean_across = |square: Cell| {
        let columns = nearby(square.x, size.cols);
        let count = columns.len() as f32;
        let values = columns.map(|x| darkness[size.index(Cell { x, ..square })]);
        values.sum::<f32>() / count
    };
    let means_across: Vec<f32> = size.iter().map(mean_across).collect();
    for (square, value) in size.iter().zip(darkness) {
        let rows = nearby(square.y, size.rows);
        let count = rows.len() as f32;
        let means = rows.map(|y| means_across[size.index(Cell { y, ..square })]);
        let mean = means.sum::<f32>() / count;
        *value += SHARPENING * (*value - mean);
    }
}

/// Makes holes of the cells that have too few hops to lie on a loop, until none is left. `is_cell`
/// has a flag for each square of a board of `size`. The cells of rank 0 always stay.
///
/// Such cells come from specks and fine detail. Fitting would drop them too, but far more slowly.
fn remove_dead_ends(is_cell: &mut [bool], size: Size) {
    let mut suspects = Vec::new();
    for square in size.iter() {
        suspects.push(square);
        while let Some(suspect) = suspects.pop() {
            if !is_cell[size.index(suspect)] || rank(suspect) == 0 {
                continue;
            }
            let landings = size.hops_from(suspect);
            let hops = landings.filter(|&other| is_cell[size.index(other)]).count();
            if hops < HOPS_NEEDED {
                is_cell[size.index(suspect)] = false;
                suspects.extend(size.hops_from(suspect));
            }
        }
    }
}

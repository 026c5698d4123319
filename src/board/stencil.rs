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

use std::fmt;
use std::ops::Range;

use super::Shape;
use crate::base::message;
use crate::{Advice, Board, Error, Size, Square};

/// The level of ink, out of 255, above which a cell belongs to the shape when a picture is scaled
/// to a board. It is a little under half of 255, so that the mean of two pixels never equals it.
const HALF_INK: f32 = 127.4;

/// A picture or a mask, from which a [`Shape`] of any size can be cut. Each pixel has from 0 to 255
/// of ink.
///
/// ```
/// use tilehop::{Reader, Request};
///
/// let (ell, _notes) = Reader::new().read_stencil(". x x\n. x x\n. . .".as_bytes())?;
/// let shape = ell.shape(ell.size_with_longer_side(30)?)?;
/// assert_eq!(Request::of_shape(shape).build()?.last_step(), 500);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct Stencil {
    size: Size,
    /// The ink of each pixel, in reading order.
    ink: Vec<u8>,
}

impl Stencil {
    /// The most pixels that it may have.
    pub const MAX_PIXELS: u64 = 125_000_000;

    /// A stencil from the ink of each pixel, row by row.
    ///
    /// # Errors
    /// [`Error::BufferLength`] unless there is one number for each pixel, and [`Error::Limit`] past
    /// [`Self::MAX_PIXELS`].
    pub fn new(size: Size, ink: Vec<u8>) -> Result<Self, Error> {
        Self::check_size(size)?;
        if ink.len() != size.len() {
            return Err(Error::BufferLength {
                needed: size.cells(),
                found: ink.len(),
            });
        }
        Ok(Self { size, ink })
    }

    /// Fails if a picture of `size` has more pixels than a stencil may have.
    pub(crate) fn check_size(size: Size) -> Result<(), Error> {
        if size.cells() <= Self::MAX_PIXELS {
            return Ok(());
        }
        Err(Error::Limit(message!(
            "a picture or a mask may have up to 125,000,000 pixels, and this is {size}"
        )))
    }

    /// The rows and columns of pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The size that keeps its proportions.
    ///
    /// # Errors
    /// [`Error::Side`] unless `side` is one that a board can have.
    pub fn size_with_longer_side(&self, side: u32) -> Result<Size, Error> {
        // A longer side of 0 is an error, and must not be rounded up to 1 below.
        Size::new(side, side)?;
        let longer = u64::from(self.size.long_side());
        let scaled = |own: u32| {
            let nearest = (u64::from(own) * u64::from(side) + longer / 2) / longer;
            (nearest as u32).max(1)
        };
        Size::new(scaled(self.size.rows), scaled(self.size.cols))
    }

    /// Exchanges the ink and the ground.
    pub fn invert(mut self) -> Self {
        for ink in &mut self.ink {
            *ink = u8::MAX - *ink;
        }
        self
    }

    /// The cells that are more than half inked, when it is stretched over a board of `size`. If it
    /// has soft edges, they stay smooth as it grows.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if there are none, and [`Error::Limit`] past [`Shape::MAX_BLOCKS`].
    pub fn shape(&self, size: Size) -> Result<Shape, Error> {
        Shape::check_size(size)?;
        let edges = self.edges();
        let mut shape = Shape::with_no_rows(size);
        let mut line = vec![0.0; self.size.cols as usize];
        let mut runs = Vec::new();
        let mut last_shares = Vec::new();
        for y in 0..size.rows {
            let shares = pixel_shares(y, self.size.rows, size.rows, edges);
            // In an enlarged mask many rows are alike, and their runs are worked out only once.
            if shares != last_shares {
                self.blend_rows(&shares, &mut line);
                runs = inked_runs(&line, size.cols, edges);
                last_shares = shares;
            }
            shape.push_row(runs.iter().cloned());
        }
        if shape.cells() == 0 {
            return Err(self.no_cells(size));
        }
        Ok(shape)
    }

    /// `Edges::Soft` if any pixel of this stencil is only partly inked, as along a smoothed
    /// outline, and otherwise `Edges::Hard`.
    fn edges(&self) -> Edges {
        if self.ink.iter().any(|ink| (1..u8::MAX).contains(ink)) {
            Edges::Soft
        } else {
            Edges::Hard
        }
    }

    /// Fills `line` with the weighted mean of the rows of pixels that `rows` lists.
    fn blend_rows(&self, rows: &[Share], line: &mut [f32]) {
        line.fill(0.0);
        for row in rows {
            let pixels = &self.ink[row.pixel * line.len()..];
            for (sum, &ink) in line.iter_mut().zip(pixels) {
                *sum += row.weight * f32::from(ink);
            }
        }
    }

    /// The error for a stencil that gives no cells when it is scaled to `size`.
    fn no_cells(&self, size: Size) -> Error {
        let has_ink = self.ink.iter().any(|&ink| f32::from(ink) > HALF_INK);
        let larger = if has_ink {
            "take a larger size, or "
        } else {
            ""
        };
        Error::Unsupported(message!(
            "this gives no cells at {size}; {larger}try ",
            Advice::Invert
        ))
    }
}

/// Whether a stencil's outlines are soft (some pixels are partly inked) or hard, which decides how
/// it is enlarged.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edges {
    /// Some pixels are partly inked, so the ink is interpolated between pixels.
    Soft,
    /// Every pixel has full ink or none, so a cell takes the ink of the nearest pixel.
    Hard,
}

/// One row or column of a picture's pixels, and its weight in the ink (the darkness) of one row or
/// column of cells, when the picture is scaled to a shape.
#[derive(Clone, Copy, PartialEq)]
struct Share {
    /// The index of the pixel's row or column.
    pixel: usize,
    /// The pixel's weight in the cell's ink. The weights for one cell add up to 1.
    weight: f32,
}

/// The pixels whose weighted mean gives the ink of cell number `cell`, each with its weight, when a
/// line of `pixels` pixels is stretched or shrunk to `cells` cells. In stretching, `edges` chooses
/// between the nearest pixel alone and a blend of the two nearest.
fn pixel_shares(cell: u32, pixels: u32, cells: u32, edges: Edges) -> Vec<Share> {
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
fn inked_runs(line: &[f32], cells: u32, edges: Edges) -> Vec<Range<u32>> {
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

impl From<&Board> for Stencil {
    /// A stencil with a pixel for each of the board's squares: no ink for a hole, and full ink for
    /// any other, whatever number it holds.
    fn from(board: &Board) -> Self {
        let ink = |cell| {
            if board.get(cell) == Square::Hole {
                0
            } else {
                u8::MAX
            }
        };
        Self {
            size: board.size(),
            ink: board.size().iter().map(ink).collect(),
        }
    }
}

impl fmt::Debug for Stencil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stencil({})", self.size)
    }
}

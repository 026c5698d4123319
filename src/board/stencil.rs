//! Scales a picture or a mask to a shape. The work is in step with the pixels, and with the rows of the shape.

use std::fmt;
use std::ops::Range;

use super::Shape;
use crate::base::message;
use crate::{Advice, Board, Error, Size, Square};

/// A cell is part of the shape if it has more ink than this. No mean of two pixels is exactly so much.
const HALF_INK: f32 = 127.4;

/// A picture or a mask, from which a [`Shape`] of any size can be cut. Each pixel has from 0 to 255 of ink.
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
        let longer = u64::from(self.size.long_side());
        let scaled = |own: u32| ((u64::from(own) * u64::from(side) + longer / 2) / longer) as u32;
        Size::new(side, side)?;
        Size::new(scaled(self.size.rows).max(1), scaled(self.size.cols).max(1))
    }

    /// Exchanges the ink and the ground.
    pub fn invert(mut self) -> Self {
        self.ink.iter_mut().for_each(|ink| *ink = !*ink);
        self
    }

    /// The cells that are more than half inked, when it is stretched over a board of `size`. If it has soft edges,
    /// they stay smooth as it grows.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if there are none, and [`Error::Limit`] past [`Shape::MAX_BLOCKS`].
    pub fn shape(&self, size: Size) -> Result<Shape, Error> {
        Shape::check_size(size)?;
        let is_soft = self.ink.iter().any(|ink| (1..u8::MAX).contains(ink));
        let (mut shape, mut line) = (
            Shape::with_no_rows(size),
            vec![0.0; self.size.cols as usize],
        );
        let mut runs = Vec::new();
        let mut last_weights = Vec::new();
        for y in 0..size.rows {
            let weights = weights(y, self.size.rows, size.rows, is_soft);
            if weights != last_weights {
                line.fill(0.0);
                for &(row, weight) in &weights {
                    let pixels = &self.ink[row * line.len()..];
                    line.iter_mut()
                        .zip(pixels)
                        .for_each(|(sum, &ink)| *sum += weight * f32::from(ink));
                }
                runs = inked_runs(&line, size.cols, is_soft);
                last_weights = weights;
            }
            shape.push_row(runs.iter().cloned());
        }
        if shape.cells() > 0 {
            return Ok(shape);
        }
        let larger = if self.ink.iter().any(|&ink| f32::from(ink) > HALF_INK) {
            "take a larger size, or "
        } else {
            ""
        };
        Err(Error::Unsupported(message!(
            "this gives no cells at {size}; {larger}try ",
            Advice::Invert
        )))
    }
}

/// The pixels that make up one cell of a line, each with its share, when `pixels` are stretched over `cells`.
fn weights(cell: u32, pixels: u32, cells: u32, is_soft: bool) -> Vec<(usize, f32)> {
    if cells <= pixels {
        return covered(cell, pixels, cells).collect();
    }
    let place = (f64::from(cell) + 0.5) * f64::from(pixels) / f64::from(cells);
    if !is_soft {
        return vec![(place as usize, 1.0)];
    }
    let between = (place - 0.5).clamp(0.0, f64::from(pixels - 1));
    let (before, share) = (between as usize, between.fract() as f32);
    vec![
        (before, 1.0 - share),
        ((before + 1).min(pixels as usize - 1), share),
    ]
}

/// The pixels under one cell, each with the share of the cell that it covers.
fn covered(cell: u32, pixels: u32, cells: u32) -> impl Iterator<Item = (usize, f32)> {
    // In these units a pixel is `cells` long, and a cell `pixels`.
    let (pixels, cells) = (u64::from(pixels), u64::from(cells));
    let (from, to) = (u64::from(cell) * pixels, u64::from(cell + 1) * pixels);
    (from / cells..to.div_ceil(cells)).map(move |pixel| {
        (
            pixel as usize,
            (to.min((pixel + 1) * cells) - from.max(pixel * cells)) as f32 / pixels as f32,
        )
    })
}

/// The runs of cells that have ink, when a line of pixels is stretched over `cells`.
fn inked_runs(line: &[f32], cells: u32, is_soft: bool) -> Vec<Range<u32>> {
    let pixels = line.len() as u32;
    if cells < pixels {
        let mean = |cell: u32| {
            covered(cell, pixels, cells)
                .map(|(pixel, share)| share * line[pixel])
                .sum()
        };
        return inked_runs(&(0..cells).map(mean).collect::<Vec<f32>>(), cells, false);
    }
    // Each edge lies between the middles of two pixels.
    let crossings = (0_u32..)
        .zip(line.array_windows())
        .filter(|(_, [a, b])| (*a > HALF_INK) != (*b > HALF_INK));
    let edges = crossings.map(|(pixel, [a, b])| {
        let along = if is_soft && cells > pixels {
            f64::from((HALF_INK - a) / (b - a))
        } else {
            0.5
        };
        ((f64::from(pixel) + 0.5 + along) * f64::from(cells) / f64::from(pixels) - 0.5).ceil()
            as u32
    });
    let edges: Vec<u32> = (line[0] > HALF_INK)
        .then_some(0)
        .into_iter()
        .chain(edges)
        .chain([cells])
        .collect();
    edges
        .as_chunks()
        .0
        .iter()
        .map(|&[from, to]| from..to)
        .collect()
}

impl From<&Board> for Stencil {
    /// The board's cells are the ink, whatever numbers they hold.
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

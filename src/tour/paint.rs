//! Writes the steps of runs as integers. `encode(first, later)` makes the element for step `first + later`.

use prefetch_index::prefetch_index;

use super::Tour;
use crate::compose::{Cut, Run, Stamp};
use crate::tiles::PaddedSteps;
use crate::{Size, Window};

/// The processor is asked to load the buffer this far ahead of where it is being written.
const CELLS_AHEAD: usize = 160;

/// A board of up to so many cells has too few blocks to repay setting up runs.
const FEW_CELLS: u64 = 1_000;

impl Tour {
    /// [`Self::fill_window`] without its checks.
    pub(crate) fn paint<T: Copy>(
        &self,
        window: Window,
        buffer: &mut [T],
        encode: impl Fn(u64, u8) -> T + Copy,
    ) {
        let (layout, width) = (self.plan.layout(), window.size.cols as usize);
        let is_small = window.size == layout.size && window.size.cells() <= FEW_CELLS;
        let Some(stamps) = self.plan.whole_stamps().filter(|_| is_small) else {
            return self
                .plan
                .runs(window, |run| self.paint_run(run, window, buffer, encode));
        };
        for (block, Stamp { steps, first }) in stamps {
            let (Window { origin, size }, new) =
                (layout.area(block), |_, step| encode(first, step));
            let (cells, painter) = (&mut buffer[layout.size.index(origin)..], |size: Size| {
                Painter::of(size, width)
            });
            // With a constant size the compiler unrolls it.
            if size == Size::BLOCK {
                painter(Size::BLOCK).block(steps, cells, new)
            } else {
                painter(size).block(steps, cells, new)
            }
        }
    }

    /// Paints a run that lies in `window`, whose cells `buffer` holds.
    #[inline]
    pub(crate) fn paint_run<T: Copy>(
        &self,
        run: &Run<'_, '_>,
        window: Window,
        buffer: &mut [T],
        encode: impl Fn(u64, u8) -> T + Copy,
    ) {
        let (area, width) = (run.area(), window.size.cols as usize);
        let cells = &mut buffer[window.index(area.origin)..];
        if self.plan.has_holes() && run.whole().is_none() {
            let rows = cells.chunks_mut(width).take(area.size.rows as usize);
            rows.for_each(|row| row[..area.size.cols as usize].fill(encode(0, 0)));
        }
        if let Some(stamps) = run.stamps {
            return paint_stamps(run, stamps, cells, width, encode);
        }
        self.plan.legs_in(run.first, |leg| {
            for (&index, later) in leg.path().iter().zip(0..) {
                let cell = leg.area.cell(index.into());
                if area.contains(cell) {
                    buffer[window.index(cell)] = encode(leg.first, later);
                }
            }
        });
    }
}

/// Writes into rows of `cells` that lie `width` apart. It takes a tile at a time, so that fetching tiles overlaps
/// with waiting for memory.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn paint_stamps<T: Copy, E: Fn(u64, u8) -> T + Copy>(
    run: &Run<'_, '_>,
    stamps: &[Stamp<'_>],
    cells: &mut [T],
    width: usize,
    encode: E,
) {
    let Size { rows, cols } = run.part.size;
    let stride = if run.goes_down {
        rows as usize * width
    } else {
        cols as usize
    };
    // The same code for each case. With constant sizes the compiler unrolls it.
    let is_plain = run.size == Size::BLOCK && run.part.size == Size::BLOCK;
    let plain = Painter {
        stride,
        ..Painter::of(Size::BLOCK, width)
    };
    let any = Painter {
        size: run.part.size,
        tile_cols: run.size.cols,
        shown: run.shown(),
        width,
        stride,
    };
    match run.cuts {
        None if is_plain => {
            // Storing eight cells at once is faster than five. The next stamp overwrites the three extra ones.
            let wide = if run.goes_down { 0 } else { stamps.len() - 1 };
            Painter {
                size: Size { rows: 5, cols: 8 },
                ..plain
            }
            .whole(&stamps[..wide], cells, encode);
            plain.whole(&stamps[wide..], &mut cells[5 * wide..], encode);
        }
        None => any.whole(stamps, cells, encode),
        Some(cuts) if is_plain => plain.cut(stamps, cuts, cells, encode),
        Some(cuts) => any.cut(stamps, cuts, cells, encode),
    }
}

/// Paints a part of each block, of some `size`, into rows that lie `width` apart.
#[derive(Clone, Copy)]
struct Painter {
    size: Size,
    tile_cols: u32,
    /// As for [`Run::shown`].
    shown: [u8; 2],
    width: usize,
    /// From one block to the next.
    stride: usize,
}

impl Painter {
    /// For the whole of one block.
    #[inline(always)]
    fn of(size: Size, width: usize) -> Self {
        Self {
            size,
            tile_cols: size.cols,
            shown: [0, size.len() as u8 - 1],
            width,
            stride: 0,
        }
    }

    #[inline(always)]
    fn whole<T: Copy>(self, stamps: &[Stamp<'_>], cells: &mut [T], encode: impl Fn(u64, u8) -> T) {
        for (index, &Stamp { steps, first }) in stamps.iter().enumerate() {
            Stamp::fetch_ahead(stamps, index, self.shown);
            (0..self.size.rows as usize).for_each(|y| {
                prefetch_index(&*cells, index * self.stride + y * self.width + CELLS_AHEAD)
            });
            self.block(steps, &mut cells[index * self.stride..], |_, step| {
                encode(first, step)
            });
        }
    }

    #[inline(always)]
    fn cut<T: Copy>(
        self,
        stamps: &[Stamp<'_>],
        cuts: &[Cut],
        cells: &mut [T],
        encode: impl Fn(u64, u8) -> T,
    ) {
        for (index, (&Stamp { steps, first }, &Cut { block, from, len })) in
            stamps.iter().zip(cuts).enumerate()
        {
            Stamp::fetch_ahead(stamps, index, self.shown);
            self.block(
                steps,
                &mut cells[usize::from(block) * self.stride..],
                |old, step| {
                    let later = step.wrapping_sub(from);
                    std::hint::select_unpredictable(later < len, encode(first, later), old)
                },
            );
        }
    }

    #[inline(always)]
    fn block<T: Copy>(self, steps: &PaddedSteps, cells: &mut [T], new: impl Fn(T, u8) -> T + Copy) {
        let (rows, cols) = (self.size.rows as usize, self.size.cols as usize);
        let cells = &mut cells[..(rows - 1) * self.width + cols];
        for y in 0..rows {
            let first = usize::from(self.shown[0]) + y * self.tile_cols as usize;
            in_groups(&mut cells[y * self.width..][..cols], &steps[first..], new);
        }
    }
}

/// Gives each cell a new value, from its old one and its step in the tile. The compiler makes a vector of each group.
#[inline(always)]
fn in_groups<T: Copy>(cells: &mut [T], steps: &[u8], new: impl Fn(T, u8) -> T + Copy) {
    let (cells, steps) = groups::<T, 8>(cells, steps, new);
    let (cells, steps) = groups::<T, 4>(cells, steps, new);
    cells
        .iter_mut()
        .zip(steps)
        .take(3)
        .for_each(|(cell, &step)| *cell = new(*cell, step));
}

/// Does the whole groups of `N`, and gives the rest.
#[inline(always)]
fn groups<'c, 's, T: Copy, const N: usize>(
    cells: &'c mut [T],
    steps: &'s [u8],
    new: impl Fn(T, u8) -> T,
) -> (&'c mut [T], &'s [u8]) {
    let (step_groups, other_steps) = steps[..cells.len()].as_chunks::<N>();
    let (groups, others) = cells.as_chunks_mut::<N>();
    for (cells, steps) in groups.iter_mut().zip(step_groups) {
        *cells = std::array::from_fn(|x| new(cells[x], steps[x]));
    }
    (others, other_steps)
}

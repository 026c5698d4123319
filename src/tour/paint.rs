//! Writes the steps of runs as integers. `encode(first, later)` makes the element for step `first + later`.

use prefetch_index::prefetch_index;

use super::Tour;
use crate::compose::{Cut, Run, Stamp};
use crate::{Size, Window};

/// The processor is asked to load the buffer this far ahead of where it is being written.
const CELLS_AHEAD: usize = 160;

impl Tour {
    /// [`Self::fill_window`] without its checks.
    pub(crate) fn paint<T: Copy>(&self, window: Window, buffer: &mut [T], encode: impl Fn(u64, u8) -> T + Copy) {
        self.plan.runs(window, |run| self.paint_run(run, window, buffer, encode));
    }

    /// Paints a run that lies in `window`, whose cells `buffer` holds.
    #[inline]
    pub(crate) fn paint_run<T: Copy>(&self, run: &Run<'_, '_>, window: Window, buffer: &mut [T], encode: impl Fn(u64, u8) -> T + Copy) {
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
            for (later, &index) in (0..).zip(leg.path()) {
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
fn paint_stamps<T: Copy, E: Fn(u64, u8) -> T + Copy>(run: &Run<'_, '_>, stamps: &[Stamp<'_>], cells: &mut [T], width: usize, encode: E) {
    // The same code twice. With constant sizes the compiler unrolls it.
    if run.size == Size::BLOCK && run.part.size == Size::BLOCK {
        let run = Run { size: Size::BLOCK, part: Size::BLOCK.into(), ..*run };
        paint_any_stamps(&run, stamps, cells, width, encode);
    } else {
        paint_any_stamps(run, stamps, cells, width, encode);
    }
}

#[inline(always)]
fn paint_any_stamps<T: Copy>(run: &Run<'_, '_>, stamps: &[Stamp<'_>], cells: &mut [T], width: usize, encode: impl Fn(u64, u8) -> T + Copy) {
    let (rows, cols) = (run.part.size.rows as usize, run.part.size.cols as usize);
    let (stride, span) = (if run.goes_down { rows * width } else { cols }, (rows - 1) * width + cols);
    let ends = run.shown();
    let row_start = |y: usize| usize::from(ends[0]) + y * run.size.cols as usize;
    let Some(cuts) = run.cuts else {
        for (index, &Stamp { steps, first }) in stamps.iter().enumerate() {
            Stamp::fetch_ahead(stamps, index, ends);
            let block = &mut cells[index * stride..][..span];
            for y in 0..rows {
                prefetch_index(&*block, y * width + CELLS_AHEAD);
                in_fours(&mut block[y * width..][..cols], &steps[row_start(y)..], |_, step| encode(first, step));
            }
        }
        return;
    };
    for (index, (&Stamp { steps, first }, &Cut { block, from, len })) in stamps.iter().zip(cuts).enumerate() {
        Stamp::fetch_ahead(stamps, index, ends);
        let block = &mut cells[usize::from(block) * stride..][..span];
        for y in 0..rows {
            in_fours(&mut block[y * width..][..cols], &steps[row_start(y)..], |old, step| {
                let later = step.wrapping_sub(from);
                std::hint::select_unpredictable(later < len, encode(first, later), old)
            });
        }
    }
}

/// Gives each cell a new value, from its old one and its step in the tile. The compiler makes a vector of each four.
#[inline(always)]
fn in_fours<T: Copy>(cells: &mut [T], steps: &[u8], new: impl Fn(T, u8) -> T) {
    let (step_fours, other_steps) = steps[..cells.len()].as_chunks::<4>();
    let (fours, others) = cells.as_chunks_mut::<4>();
    for (cells, &steps) in fours.iter_mut().zip(step_fours) {
        *cells = std::array::from_fn(|x| new(cells[x], steps[x]));
    }
    others.iter_mut().zip(other_steps).take(3).for_each(|(cell, &step)| *cell = new(*cell, step));
}

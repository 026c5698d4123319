//! Lists every tour of a small block. The build script compiles this file too, so it imports only
//! the hop rule.

use std::ops::ControlFlow;

use crate::base::hop;

/// The hops from each cell of a rectangle, with the cells numbered in reading order.
pub(crate) fn hops(rows: u32, cols: u32) -> Vec<Vec<u8>> {
    let from = |cell: u32| {
        hop::landings(cell / cols, cell % cols, rows, cols).map(|(y, x)| (y * cols + x) as u8)
    };
    (0..rows * cols).map(|cell| from(cell).collect()).collect()
}

/// Shows `visit` each tour from `start`, and to `end` if one is given, until it breaks off.
///
/// `hops` has each cell's neighbours, in any graph. A tour is its cells in step order.
pub(crate) fn tours<T>(
    hops: &[Vec<u8>],
    start: u8,
    end: Option<u8>,
    mut visit: impl FnMut(&[u8]) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let mut search = Search {
        hops,
        ways: hops.iter().map(|landings| landings.len() as u8).collect(),
        visited: vec![false; hops.len()],
        path: Vec::with_capacity(hops.len()),
    };
    search.enter(start, end, &mut visit)
}

/// Turns cells by step into steps by cell, and back.
pub(crate) fn invert(order: &[u8]) -> Vec<u8> {
    let mut inverse = vec![0; order.len()];
    for (position, &item) in order.iter().enumerate() {
        inverse[usize::from(item)] = position as u8;
    }
    inverse
}

struct Search<'a> {
    hops: &'a [Vec<u8>],
    /// For each cell, its neighbours that are not yet visited.
    ways: Vec<u8>,
    visited: Vec<bool>,
    path: Vec<u8>,
}

impl Search<'_> {
    fn enter<T>(
        &mut self,
        cell: u8,
        end: Option<u8>,
        visit: &mut impl FnMut(&[u8]) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let landings = &self.hops[usize::from(cell)];
        self.path.push(cell);
        self.visited[usize::from(cell)] = true;
        landings
            .iter()
            .for_each(|&next| self.ways[usize::from(next)] -= 1);

        if self.path.len() == self.hops.len() {
            if end.is_none_or(|end| end == cell) {
                visit(&self.path)?;
            }
        } else if end != Some(cell) {
            for &next in landings {
                if !self.visited[usize::from(next)]
                    && let Some(end) = self.end_after(landings, next, end)
                {
                    self.enter(next, end, visit)?;
                }
            }
        }

        landings
            .iter()
            .for_each(|&next| self.ways[usize::from(next)] += 1);
        self.visited[usize::from(cell)] = false;
        self.path.pop();
        ControlFlow::Continue(())
    }

    /// Going to `next` passes the other `landings` by. One that is left with a single free neighbour can only
    /// be the end. Gives the end as now known, or `None` if that leaves no tour.
    fn end_after(&self, landings: &[u8], next: u8, mut end: Option<u8>) -> Option<Option<u8>> {
        for &passed in landings {
            let ways = self.ways[usize::from(passed)];
            if passed == next || self.visited[usize::from(passed)] || ways > 1 {
                continue;
            }
            if ways == 0 || *end.get_or_insert(passed) != passed {
                return None;
            }
        }
        Some(end)
    }
}

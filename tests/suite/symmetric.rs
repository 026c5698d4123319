//! Symmetric tours by their definition alone: a check of one, and a plain search for them all.

use std::collections::HashSet;

use tilehop::{Size, Symmetry, Tour};

use crate::checker::{Place, is_hop};
use crate::games::place;
use crate::support::*;

/// Where the turn of `symmetry` takes a cell on a board of `size`.
pub fn turned(size: Size, symmetry: Symmetry, (row, col): Place) -> Place {
    let far_row = size.rows() as usize + 1 - row;
    let far_col = size.cols() as usize + 1 - col;
    if symmetry == Symmetry::Quarter {
        (col, far_row)
    } else {
        (far_row, far_col)
    }
}

/// The step that must be in the image of the cell of `step`, in a tour of `steps` cells.
pub fn turned_step(steps: u64, symmetry: Symmetry, step: u64) -> u64 {
    let later_by = |more: u64| (step - 1 + more) % steps + 1;
    if symmetry == Symmetry::Quarter {
        later_by(steps / 4)
    } else if steps % 2 == 1 {
        // The centre stays where it is, so the half turn reverses the tour.
        steps + 1 - step
    } else {
        later_by(steps / 2)
    }
}

/// Passes `tour` through the checker, and checks that every cell obeys `symmetry`.
#[track_caller]
pub fn symmetric(tour: Tour, symmetry: Symmetry) -> Checked {
    let checked = checked_with_holes(tour);
    let tour = &checked.tour;
    for (step, &cell) in (1..).zip(&checked.path) {
        let other_step = turned_step(tour.last_step(), symmetry, step);
        let other = checked.path[other_step as usize - 1];
        assert_eq!(other, turned(tour.size(), symmetry, cell), "{tour:?}");
    }
    let path = tour.path().map(place);
    assert!(path.eq(checked.path.iter().copied()), "{tour:?}");
    checked
}

/// Every symmetric tour of `cells` that begins at `start`, on a board of `size`.
pub fn all_tours(size: Size, symmetry: Symmetry, cells: &[Place], start: Place) -> Vec<Vec<Place>> {
    let sectors = if symmetry == Symmetry::Quarter { 4 } else { 2 };
    if symmetry == Symmetry::Quarter && !cells.len().is_multiple_of(4) {
        return Vec::new();
    }
    let mut search = Search {
        size,
        symmetry,
        cells,
        sector_steps: cells.len().div_ceil(sectors),
        tours: Vec::new(),
    };
    search.extend(&mut vec![start], &HashSet::new());
    search.tours
}

/// A depth-first search for the first sectors of symmetric tours.
struct Search<'a> {
    size: Size,
    symmetry: Symmetry,
    cells: &'a [Place],
    sector_steps: usize,
    tours: Vec<Vec<Place>>,
}

impl Search<'_> {
    /// Tries every way to go on from `path`. `used` has the images of all its cells but the last.
    fn extend(&mut self, path: &mut Vec<Place>, used: &HashSet<Place>) {
        if path.len() == self.sector_steps {
            self.tours.extend(self.completed(path));
            return;
        }
        let last = path[path.len() - 1];
        // The centre can only be the middle step.
        if turned(self.size, self.symmetry, last) == last {
            return;
        }
        let turn = |&cell: &Place| Some(turned(self.size, self.symmetry, cell));
        let mut used = used.clone();
        used.extend(std::iter::successors(Some(last), turn).take(4));
        for &next in self.cells {
            if is_hop(last, next) && !used.contains(&next) {
                path.push(next);
                self.extend(path, &used);
                path.pop();
            }
        }
    }

    /// The whole tour that the symmetry makes of `sector`, if it is one.
    fn completed(&self, sector: &[Place]) -> Option<Vec<Place>> {
        let steps = self.cells.len();
        let mut tour = vec![None; steps];
        for (mut step, mut cell) in (1..).zip(sector.iter().copied()) {
            for _ in 0..4 {
                if *tour[step as usize - 1].get_or_insert(cell) != cell {
                    return None;
                }
                step = turned_step(steps as u64, self.symmetry, step);
                cell = turned(self.size, self.symmetry, cell);
            }
        }
        let tour: Vec<Place> = tour.into_iter().collect::<Option<_>>()?;
        let is_by_hops = tour.windows(2).all(|hop| is_hop(hop[0], hop[1]));
        let has_every_cell = self.cells.iter().all(|cell| tour.contains(cell));
        (is_by_hops && has_every_cell).then_some(tour)
    }
}

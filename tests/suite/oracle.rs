//! A slow, obvious solver: it tries every path. Nothing here uses the library.

use crate::checker::{Place, is_hop};

/// Up to `most` of the tours of `cells` that agree with `steps`.
pub fn tours(
    cells: &[Place],
    steps: &[(usize, Place)],
    closed: bool,
    most: usize,
) -> Vec<Vec<Place>> {
    let mut neighbours = Vec::new();
    for &from in cells {
        let reached = (0..cells.len()).filter(|&to| is_hop(from, cells[to]));
        neighbours.push(reached.collect());
    }
    let mut given = vec![None; cells.len()];
    for &(step, cell) in steps {
        given[step - 1] = cells.iter().position(|&other| other == cell);
    }
    let mut is_taken = vec![false; cells.len()];
    for &cell in given.iter().flatten() {
        is_taken[cell] = true;
    }
    let mut search = Search {
        cells,
        neighbours,
        given,
        is_taken,
        closed,
        most,
        path: Vec::new(),
        found: Vec::new(),
    };
    for start in 0..cells.len() {
        search.enter(start);
    }
    search.found
}

/// A depth-first search for tours. It names each cell by its index in `cells`.
struct Search<'a> {
    cells: &'a [Place],
    /// For each cell, the cells that are a hop away.
    neighbours: Vec<Vec<usize>>,
    /// For each step, counted from 0, the cell that a clue gives it.
    given: Vec<Option<usize>>,
    /// For each cell, whether it is on `path` or holds a clue.
    is_taken: Vec<bool>,
    closed: bool,
    /// The number of tours at which the search stops.
    most: usize,
    path: Vec<usize>,
    found: Vec<Vec<Place>>,
}

impl Search<'_> {
    /// Adds to `found` the tours that begin with `path` and go on to `cell`.
    fn enter(&mut self, cell: usize) {
        let was_taken = self.is_taken[cell];
        let is_allowed = match self.given[self.path.len()] {
            Some(wanted) => cell == wanted,
            None => !was_taken,
        };
        if !is_allowed || self.found.len() == self.most {
            return;
        }
        self.is_taken[cell] = true;
        self.path.push(cell);
        if self.path.len() < self.cells.len() {
            for hop in 0..self.neighbours[cell].len() {
                self.enter(self.neighbours[cell][hop]);
            }
        } else if !self.closed || self.neighbours[cell].contains(&self.path[0]) {
            let tour = self.path.iter().map(|&cell| self.cells[cell]).collect();
            self.found.push(tour);
        }
        self.path.pop();
        self.is_taken[cell] = was_taken;
    }
}

//! A slow, obvious solver: it tries every path. Nothing here uses the library.

use crate::checker::{Place, is_hop};

/// Up to `most` of the tours of `cells` that agree with `steps`.
pub fn tours(
    cells: &[Place],
    steps: &[(usize, Place)],
    closed: bool,
    most: usize,
) -> Vec<Vec<Place>> {
    let next = cells
        .iter()
        .map(|&from| {
            (0..cells.len())
                .filter(|&to| is_hop(from, cells[to]))
                .collect()
        })
        .collect();
    let mut given = vec![None; cells.len()];
    steps
        .iter()
        .for_each(|&(step, cell)| given[step - 1] = cells.iter().position(|&other| other == cell));
    let is_taken = (0..cells.len())
        .map(|cell| given.contains(&Some(cell)))
        .collect();
    let mut search = Search {
        cells,
        next,
        given,
        is_taken,
        closed,
        most,
        path: Vec::new(),
        found: Vec::new(),
    };
    (0..cells.len()).for_each(|start| search.enter(start));
    search.found
}

struct Search<'a> {
    cells: &'a [Place],
    next: Vec<Vec<usize>>,
    given: Vec<Option<usize>>,
    is_taken: Vec<bool>,
    closed: bool,
    most: usize,
    path: Vec<usize>,
    found: Vec<Vec<Place>>,
}

impl Search<'_> {
    fn enter(&mut self, cell: usize) {
        let was_taken = self.is_taken[cell];
        if self.found.len() == self.most
            || self.given[self.path.len()].map_or(was_taken, |wanted| wanted != cell)
        {
            return;
        }
        self.is_taken[cell] = true;
        self.path.push(cell);
        if self.path.len() < self.cells.len() {
            (0..self.next[cell].len()).for_each(|hop| self.enter(self.next[cell][hop]));
        } else if !self.closed || self.next[cell].contains(&self.path[0]) {
            self.found
                .push(self.path.iter().map(|&cell| self.cells[cell]).collect());
        }
        self.path.pop();
        self.is_taken[cell] = was_taken;
    }
}

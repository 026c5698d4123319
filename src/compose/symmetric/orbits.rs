//! Searches a board, cell by cell, for a symmetric tour.
//!
//! An *orbit* is a cell together with its turned images. A sector takes exactly one cell of each
//! orbit, since the other sectors take the rest. So a sector is a Hamiltonian path in the graph of
//! orbits, where two orbits are joined if a hop leads from one to the other.
//!
//! The search finds such a path, and then chooses a cell of each orbit such that the cells are hops
//! apart and the sector ends where it must. That choice may not exist, and then it searches again.
//! A small rectangle is searched here. For a shape, `shape/symmetric/` has the solver find the path.
//!
//! - If the centre of the board is a cell, the sector ends there. It is found backwards.
//! - Otherwise the sector begins in the first cell in reading order, and must end a hop from that
//!   cell's image, where the next sector begins.

use std::ops::ControlFlow;
use std::rc::Rc;

use crate::search::{CellGraph, Goal, Node, enumerate, rotation};
use crate::support::seed::Dice;
use crate::{Cell, Size, Symmetry};

/// The number of random searches for a symmetric tour that are tried before an exhaustive search.
/// Only on the smallest boards do they all fail, and there the exhaustive search is quick.
const RANDOM_ATTEMPTS: usize = 300;

/// Stands in for the number of a cell's orbit, the set of its turned images, where the board has a
/// hole.
const NO_ORBIT: Node = Node::MAX;

/// A board as a graph of its orbits: the sets of cells that a symmetry turns into each other.
pub(crate) struct Orbits {
    size: Size,
    symmetry: Symmetry,
    /// The orbit of each cell of the board, in reading order, or [`NO_ORBIT`] for a hole.
    orbit_of: Vec<Node>,
    /// The graph with a node for each orbit, and an edge wherever a hop joins two orbits.
    graph: Rc<CellGraph>,
    /// The cell from which a sector is searched for: the centre of the board if that is a cell, and
    /// otherwise the first cell in reading order.
    root: Cell,
}

impl Orbits {
    pub(super) fn new(size: Size, symmetry: Symmetry) -> Self {
        Self::of_cells(size, symmetry, |_| true)
    }

    /// The orbits of those cells of a board of `size` for which `is_cell` holds. There must be
    /// some, and the turn of `symmetry` must lay them on each other.
    pub(crate) fn of_cells(size: Size, symmetry: Symmetry, is_cell: impl Fn(Cell) -> bool) -> Self {
        let images = |cell: Cell| symmetry.images(size, cell);
        // The first cell of each orbit, in reading order, stands for it.
        let first_cells: Vec<Cell> = size
            .iter()
            .filter(|&cell| images(cell).min() == Some(cell) && is_cell(cell))
            .collect();
        let mut orbit_of = vec![NO_ORBIT; size.len()];
        for (orbit, &first) in (0..).zip(&first_cells) {
            for cell in images(first) {
                orbit_of[size.index(cell)] = orbit;
            }
        }
        let graph = CellGraph::new(first_cells.len(), |orbit| {
            let landings = size.hops_from(first_cells[orbit as usize]);
            let mut neighbours: Vec<Node> =
                landings.map(|cell| orbit_of[size.index(cell)]).collect();
            neighbours.sort_unstable();
            neighbours.dedup();
            neighbours
                .into_iter()
                .filter(move |&other| other != orbit && other != NO_ORBIT)
        });
        let centre = size.centre().filter(|&cell| is_cell(cell));
        Self {
            size,
            symmetry,
            orbit_of,
            graph: Rc::new(graph),
            root: centre.unwrap_or(first_cells[0]),
        }
    }

    pub(crate) fn graph(&self) -> &Rc<CellGraph> {
        &self.graph
    }

    /// The orbit at which a path through the graph of orbits must begin, to give a symmetric tour.
    pub(crate) fn first_orbit(&self) -> Node {
        self.orbit(self.root)
    }

    /// The orbits at which a path through the graph of orbits may end, to give a symmetric tour, or
    /// `None` if it may end anywhere. `starts` is as for [`Self::tour_along`].
    pub(crate) fn last_orbits(&self, starts: &[Cell]) -> Option<Vec<Node>> {
        if !self.has_centre_cell() {
            return Some(self.graph.neighbours(self.first_orbit()).to_vec());
        }
        if starts.is_empty() {
            return None;
        }
        let mut orbits: Vec<Node> = starts.iter().map(|&cell| self.orbit(cell)).collect();
        orbits.retain(|&orbit| orbit != NO_ORBIT);
        orbits.sort_unstable();
        orbits.dedup();
        Some(orbits)
    }

    /// Returns the cells of a symmetric tour, in step order, by random searches and then an
    /// exhaustive one. So `None` proves that there is no such tour. The tour begins at `start`,
    /// which must be `None` unless the board has two odd sides.
    pub(super) fn search(&self, start: Option<Cell>, dice: &mut Dice) -> Option<Vec<Cell>> {
        for _ in 0..RANDOM_ATTEMPTS {
            if let Some(tour) = self.attempt(start, dice) {
                return Some(tour);
            }
        }
        self.search_exhaustively(start)
    }

    /// Tries every path through the orbits, the sets of cells that the symmetry turns into each
    /// other, and returns the cells of the first symmetric tour that one of them gives, from
    /// `start` if that is given.
    fn search_exhaustively(&self, start: Option<Cell>) -> Option<Vec<Cell>> {
        let neighbours_of = |orbit: Node| {
            let neighbours = self.graph.neighbours(orbit);
            neighbours.iter().map(|&other| other as u8).collect()
        };
        let neighbours: Vec<Vec<u8>> = self.graph.nodes().map(neighbours_of).collect();
        let first_orbit = self.first_orbit() as u8;
        let last_orbit = start.map(|cell| self.orbit(cell) as u8);
        let stop_at_tour = |path: &[u8]| {
            let orbits: Vec<Node> = path.iter().map(|&orbit| orbit.into()).collect();
            match self.tour_along(&orbits, start.as_slice()) {
                Some(tour) => ControlFlow::Break(tour),
                None => ControlFlow::Continue(()),
            }
        };
        enumerate::tours(&neighbours, first_orbit, last_orbit, stop_at_tour).break_value()
    }

    /// Makes one quick random search for a symmetric tour, and returns its cells in step order.
    /// Returns `None` if this search fails, though a tour may still exist. The tour begins at
    /// `start`, which must be `None` unless the board has two odd sides.
    pub(super) fn attempt(&self, start: Option<Cell>, dice: &mut Dice) -> Option<Vec<Cell>> {
        let last_orbits = self.last_orbits(start.as_slice());
        let goal = Goal {
            start: Some(self.first_orbit()),
            ends: last_orbits.as_deref(),
        };
        let may_go_on = |work: u64| work <= self.size.cells().pow(2);
        let orbits = rotation::attempt(&*self.graph, goal, may_go_on, dice).ok()?;
        self.tour_along(&orbits, start.as_slice())
    }

    fn has_centre_cell(&self) -> bool {
        self.size.centre() == Some(self.root)
    }

    fn orbit(&self, cell: Cell) -> Node {
        self.orbit_of[self.size.index(cell)]
    }

    /// Turns `orbits`, a path through every orbit, into the cells of a whole symmetric tour, by
    /// choosing one cell of each orbit for the first sector. An orbit is a set of cells that the
    /// symmetry turns into each other. The chosen cells must be hops apart, and begin at the centre
    /// cell, or at the first cell if the centre is none.
    ///
    /// Returns `None` if no such choice finishes where it must. With a centre cell, that is at one
    /// of `starts`, or anywhere if there are none. Without, it is a hop from the start of the next
    /// sector.
    pub(crate) fn tour_along(&self, orbits: &[Node], starts: &[Cell]) -> Option<Vec<Cell>> {
        let mut reachable = self.reachable_cells(orbits);
        let next_sector_start = self.size.turned(self.root, self.symmetry.quarters());
        let may_finish_at = |cell: &Cell| {
            if self.has_centre_cell() {
                starts.is_empty() || starts.contains(cell)
            } else {
                cell.is_hop_from(next_sector_start)
            }
        };

        // Trace a path back to the root, through one reachable cell of each orbit.
        let last_cells = reachable.pop()?;
        let mut cell = last_cells.into_iter().find(may_finish_at)?;
        let mut sector = vec![cell];
        for earlier_cells in reachable.into_iter().rev() {
            cell = earlier_cells
                .into_iter()
                .find(|earlier| earlier.is_hop_from(cell))?;
            sector.push(cell);
        }
        if !self.has_centre_cell() {
            sector.reverse();
        }
        Some(self.symmetry.unfold(self.size, &sector))
    }

    /// Returns, for each orbit of the path `orbits`, the cells of that orbit at which a walk can
    /// arrive by hopping through one cell of each earlier orbit. The walk begins at the centre
    /// cell, or at the first cell if the centre is none.
    ///
    /// An orbit is a set of cells that the symmetry turns into each other. Several cells of one
    /// orbit may be reachable, because a cell near the centre can hop to two of them.
    fn reachable_cells(&self, orbits: &[Node]) -> Vec<Vec<Cell>> {
        let mut reachable = vec![vec![self.root]];
        for (previous, &orbit) in orbits[1..].iter().enumerate() {
            let mut cells: Vec<Cell> = reachable[previous]
                .iter()
                .flat_map(|&cell| self.size.hops_from(cell))
                .filter(|&cell| self.orbit(cell) == orbit)
                .collect();
            cells.sort_unstable();
            cells.dedup();
            reachable.push(cells);
        }
        reachable
    }
}

//! Searches a small board for a symmetric tour. An *orbit* is a cell with its turned images. A sector takes one cell of
//! each, so it is a path through the graph of orbits.

use std::ops::ControlFlow;

use crate::search::{CellGraph, Goal, Node, enumerate, rotation};
use crate::support::seed::Dice;
use crate::{Cell, Size, Symmetry};

/// Only the smallest boards outlast this many, and their paths can be listed.
const ATTEMPTS: usize = 300;

pub(super) struct Orbits {
    size: Size,
    symmetry: Symmetry,
    /// For each cell, in reading order.
    orbit_of: Vec<Node>,
    graph: CellGraph,
}

impl Orbits {
    pub(super) fn new(size: Size, symmetry: Symmetry) -> Self {
        let images = |cell: Cell| {
            symmetry
                .turns()
                .map(move |quarters| size.turned(cell, quarters))
        };
        let firsts: Vec<Cell> = size
            .iter()
            .filter(|&cell| images(cell).min() == Some(cell))
            .collect();
        let mut orbit_of = vec![0; size.len()];
        for (orbit, &first) in (0..).zip(&firsts) {
            images(first).for_each(|cell| orbit_of[size.index(cell)] = orbit);
        }
        let graph = CellGraph::new(firsts.len(), |orbit| {
            let mut others: Vec<Node> = size
                .hops_from(firsts[orbit as usize])
                .map(|cell| orbit_of[size.index(cell)])
                .collect();
            others.sort_unstable();
            others.dedup();
            others.into_iter().filter(move |&other| other != orbit)
        });
        Self {
            size,
            symmetry,
            orbit_of,
            graph,
        }
    }

    /// The cells of a tour in step order. `None` is a proof that there is none. Only an odd board takes a `start`.
    pub(super) fn search(&self, start: Option<Cell>, dice: &mut Dice) -> Option<Vec<Cell>> {
        (0..ATTEMPTS)
            .find_map(|_| self.attempt(start, dice))
            .or_else(|| {
                let hops: Vec<Vec<u8>> = self
                    .graph
                    .nodes()
                    .map(|orbit| {
                        self.graph
                            .neighbours(orbit)
                            .iter()
                            .map(|&other| other as u8)
                            .collect()
                    })
                    .collect();
                let first = |orbits: &[u8]| {
                    let orbits: Vec<Node> = orbits.iter().map(|&orbit| orbit.into()).collect();
                    self.tour_along(&orbits, start)
                        .map_or(ControlFlow::Continue(()), ControlFlow::Break)
                };
                let end = start.map(|cell| self.orbit(cell) as u8);
                enumerate::tours(&hops, self.orbit(self.root()) as u8, end, first).break_value()
            })
    }

    /// One quick try at the same.
    pub(super) fn attempt(&self, start: Option<Cell>, dice: &mut Dice) -> Option<Vec<Cell>> {
        let (root, chosen) = (
            self.orbit(self.root()),
            start.map(|cell| [self.orbit(cell)]),
        );
        let ends = match self.size.centre() {
            Some(_) => chosen.as_ref().map(|chosen| chosen.as_slice()),
            None => Some(self.graph.neighbours(root)),
        };
        let in_budget = |work: u64| work <= self.size.cells().pow(2);
        self.tour_along(
            &rotation::attempt(
                &self.graph,
                Goal {
                    start: Some(root),
                    ends,
                },
                in_budget,
                dice,
            )
            .ok()?,
            start,
        )
    }

    /// Where the search begins. An odd board's sector ends in the centre, and so is found backwards.
    fn root(&self) -> Cell {
        self.size.centre().unwrap_or(Cell { y: 0, x: 0 })
    }

    fn orbit(&self, cell: Cell) -> Node {
        self.orbit_of[self.size.index(cell)]
    }

    /// The tour whose sector takes `orbits`, if a choice of their cells ends as it must.
    fn tour_along(&self, orbits: &[Node], start: Option<Cell>) -> Option<Vec<Cell>> {
        // Near the centre, a cell may hop to two cells of one orbit.
        let mut reached = vec![vec![self.root()]];
        for &orbit in &orbits[1..] {
            let landings = reached
                .last()?
                .iter()
                .flat_map(|&cell| self.size.hops_from(cell));
            let mut cells: Vec<Cell> = landings.filter(|&cell| self.orbit(cell) == orbit).collect();
            cells.sort_unstable();
            cells.dedup();
            reached.push(cells);
        }
        let (is_odd, next_start) = (
            self.size.centre().is_some(),
            self.size.turned(self.root(), self.symmetry.quarters()),
        );
        let may_end = |cell: &Cell| {
            if is_odd {
                start.is_none_or(|start| start == *cell)
            } else {
                cell.is_hop_from(next_start)
            }
        };
        let mut sector = vec![reached.pop()?.into_iter().find(may_end)?];
        while let Some(cells) = reached.pop() {
            sector.push(
                cells
                    .into_iter()
                    .find(|cell| cell.is_hop_from(sector[sector.len() - 1]))?,
            );
        }
        if !is_odd {
            sector.reverse();
        }
        Some(self.symmetry.unfold(self.size, &sector))
    }
}

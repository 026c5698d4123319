//! A board's cells as a graph, and its numbers as a [`Problem`] on that graph.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use super::engine::{Clue, Problem, Progress, reduce};
use super::{Solution, composing, finish, open_ground};
use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::{Board, Cell, Square};

/// The memory that a search takes at its peak: for each cell, and more for each empty one.
pub(super) const BYTES_PER_CELL: u64 = 100;
const BYTES_PER_EMPTY_CELL: u64 = 450;

/// The hops of a larger board are found again each time, since keeping them would take the solver past 1 GB.
const KEPT_CELLS: usize = 1_000_000;

/// Legal numbers of a board, in step order.
pub(crate) type Steps = [(u64, Cell)];

/// A board's cells, whatever numbers they hold.
pub(crate) struct Playfield<'a> {
    pub(super) board: &'a Board,
    pub(crate) len: usize,
    pub(crate) closed: bool,
    /// Made when first needed, since a board that can be composed needs none.
    hops: OnceCell<Rc<Hops>>,
}

pub(crate) struct Hops {
    /// The cell of each node, in reading order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) graph: Rc<CellGraph>,
}

impl Hops {
    pub(crate) fn node(&self, cell: Cell) -> Option<Node> {
        self.cells
            .binary_search(&cell)
            .ok()
            .map(|node| node as Node)
    }
}

/// A problem, and how its solutions are numbered on the board.
///
/// A loop can be numbered from anywhere, so for a closed tour the first clue is made step 1. With
/// no clue at all, the first cell is, and each solution stands for all its numberings.
pub(super) struct Posed {
    pub(super) problem: Problem,
    /// Each of these gives a tour: the solution, with its numbers moved round the loop by so many steps.
    pub(super) shifts: std::ops::Range<usize>,
}

impl<'a> Playfield<'a> {
    pub(crate) fn new(board: &'a Board, closed: bool) -> Self {
        Self {
            board,
            len: board.cells().count(),
            closed,
            hops: OnceCell::new(),
        }
    }

    pub(crate) fn hops(&self, budget: &mut WorkBudget<'_>) -> Result<Rc<Hops>, Stopped> {
        if let Some(hops) = self.hops.get() {
            return Ok(Rc::clone(hops));
        }
        let size = self.board.size();
        budget.require(BYTES_PER_CELL * size.cells())?;
        let (cells, mut nodes): (Vec<Cell>, _) = (
            self.board.cells().collect(),
            budget.filled(size.len(), Node::MAX)?,
        );
        (0..)
            .zip(&cells)
            .for_each(|(node, &cell)| nodes[size.index(cell)] = node);
        let graph = CellGraph::within_budget(cells.len(), budget, |node| {
            size.hops_from(cells[node as usize])
                .map(|cell| nodes[size.index(cell)])
                .filter(|&node| node != Node::MAX)
        })?;
        let hops = Rc::new(Hops {
            cells,
            graph: Rc::new(graph),
        });
        Ok(if self.len <= KEPT_CELLS {
            Rc::clone(self.hops.get_or_init(|| hops))
        } else {
            hops
        })
    }

    /// What [`Solver::solve`](super::Solver::solve) gives.
    pub(crate) fn finish(&self, steps: &Steps, budget: &mut WorkBudget<'_>) -> Solution {
        finish::finish(self, steps, budget)
    }

    /// The shape must have a cell.
    pub(super) fn pose(
        &self,
        steps: &Steps,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Posed, Stopped> {
        let hops = self.hops(budget)?;
        budget.require(BYTES_PER_EMPTY_CELL * (self.len - steps.len()) as u64)?;
        let shift = steps
            .first()
            .filter(|_| self.closed)
            .map_or(0, |&(step, _)| step as usize - 1);
        let mut clues = Vec::with_capacity(steps.len());
        for &(step, cell) in steps {
            budget.spend(8)?;
            clues.extend(hops.node(cell).map(|node| Clue {
                step: step as usize - shift,
                node,
            }));
        }
        let mut shifts = shift..shift + 1;
        if self.closed && clues.is_empty() {
            (clues, shifts) = (vec![Clue { step: 1, node: 0 }], 0..self.len);
        }
        let ends = self
            .closed
            .then(|| hops.graph.neighbours(clues[0].node).to_vec());
        Ok(Posed {
            problem: Problem {
                graph: Rc::clone(&hops.graph),
                clues,
                ends,
            },
            shifts,
        })
    }

    /// A tour that keeps `steps`, if one is found before `budget` counts to `until`.
    pub(super) fn find(
        &self,
        steps: &Steps,
        until: u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Progress<Vec<Cell>>, Stopped> {
        if self.len == 0 {
            return Ok(Progress::Exhausted);
        }
        if let Some(composed) = composing::build(self, steps) {
            return Ok(composed.map_or(Progress::Exhausted, |path| {
                Progress::Found(self.checked(path, steps))
            }));
        }
        if let Some(path) = open_ground::finish(self, steps, until, budget)? {
            return Ok(Progress::Found(self.checked(path, steps)));
        }
        self.search(steps, until, budget)
    }

    /// The same, by the engine alone.
    pub(super) fn search(
        &self,
        steps: &Steps,
        until: u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Progress<Vec<Cell>>, Stopped> {
        let Posed { problem, shifts } = self.pose(steps, budget)?;
        let Some(reduction) = reduce(&problem, budget)? else {
            return Ok(Progress::Exhausted);
        };
        drop(problem);
        Ok(match reduction.solve_once(|_| until, budget)? {
            Progress::Found(solution) => Progress::Found(self.tour(&solution, shifts.start, steps)),
            Progress::Exhausted => Progress::Exhausted,
            Progress::Paused => Progress::Paused,
        })
    }

    /// The cells of a solution, moved round by `shift` steps.
    pub(super) fn tour(&self, solution: &[Node], shift: usize, steps: &Steps) -> Vec<Cell> {
        let cells = self.hops.get().map_or_else(
            || self.board.cells().collect(),
            |hops| Cow::from(&hops.cells),
        );
        let mut path: Vec<Cell> = solution.iter().map(|&node| cells[node as usize]).collect();
        path.rotate_right(shift);
        self.checked(path, steps)
    }

    /// Every tour is checked against the rules before it leaves the solver.
    fn checked(&self, path: Vec<Cell>, steps: &Steps) -> Vec<Cell> {
        let (size, mut is_visited) = (self.board.size(), vec![false; self.board.size().len()]);
        let is_new = |&cell: &Cell| {
            self.board.get(cell) != Square::Hole
                && !std::mem::replace(&mut is_visited[size.index(cell)], true)
        };
        let is_right = path.len() == self.len
            && path.iter().all(is_new)
            && path.array_windows().all(|&[from, to]| to.is_hop_from(from))
            && steps
                .iter()
                .all(|&(step, cell)| path[step as usize - 1] == cell)
            && (!self.closed || path[0].is_hop_from(path[self.len - 1]));
        assert!(is_right, "the solver built a wrong tour, which is a bug");
        path
    }
}

/// The cell that `steps` give for the step `wanted`.
pub(super) fn given_cell(steps: &Steps, wanted: u64) -> Option<Cell> {
    steps
        .binary_search_by_key(&wanted, |&(step, _)| step)
        .ok()
        .map(|index| steps[index].1)
}

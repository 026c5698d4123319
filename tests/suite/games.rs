//! Seeded random games and shapes, made without the library's own randomness.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use tilehop::{Board, Cell, Request, Size, Square};

use crate::checker::{Place, is_hop};

pub struct Random(Xoshiro256PlusPlus);

/// The indices of those `cells` that are a hop from `from`.
fn hops_among(cells: &[Place], from: Place) -> Vec<usize> {
    (0..cells.len())
        .filter(|&index| is_hop(cells[index], from))
        .collect()
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// The cells of a rectangle in reading order, each left out with a chance of `percent` in 100.
    pub fn shape(&mut self, rows: usize, cols: usize, percent: usize) -> Vec<Place> {
        let mut cells = Vec::new();
        for row in 1..=rows {
            for col in 1..=cols {
                if self.below(100) >= percent {
                    cells.push((row, col));
                }
            }
        }
        cells
    }

    /// The path of a game on `cells` that starts anywhere and hops at random until it is stuck.
    pub fn game(&mut self, cells: &[Place]) -> Vec<Place> {
        let mut free = cells.to_vec();
        let mut path = Vec::new();
        let mut next = self.below(free.len());
        loop {
            let cell = free.swap_remove(next);
            path.push(cell);
            let options = hops_among(&free, cell);
            if options.is_empty() {
                return path;
            }
            next = options[self.below(options.len())];
        }
    }

    /// A tour of a square in which no block shows: a composed one, after many random rotations.
    /// A rotation joins the last cell to an earlier one, and reverses the path between the two.
    pub fn mixed_tour(&mut self, side: usize) -> Vec<Place> {
        const ROTATIONS_PER_CELL: usize = 100;
        const MOST_HOPS_FROM_A_CELL: usize = 8;
        let size = Size::new(side as u32, side as u32).unwrap();
        let seed = self.0.next_u64();
        let composed = Request::new(size).seed(seed).build().unwrap();
        let mut path: Vec<Place> = composed.path().map(place).collect();
        for _ in 0..ROTATIONS_PER_CELL * path.len() {
            if self.below(2) == 0 {
                path.reverse();
            }
            let pivots = hops_among(&path, path[path.len() - 1]);
            let choice = self.below(MOST_HOPS_FROM_A_CELL);
            if let Some(&pivot) = pivots.get(choice) {
                path[pivot + 1..].reverse();
            }
        }
        path
    }

    /// `count` random steps of `tour`, each with its cell, in step order.
    pub fn clues(&mut self, tour: &[Place], count: usize) -> Vec<(usize, Place)> {
        let mut steps: Vec<(usize, Place)> = (1..).zip(tour.iter().copied()).collect();
        while steps.len() > count {
            let dropped = self.below(steps.len());
            steps.swap_remove(dropped);
        }
        steps.sort_unstable();
        steps
    }

    /// Moves one clue of `steps` to a free one of `cells`. The clue stays a hop from any clue for
    /// the step before or after it, so that the board breaks no rule on its face.
    pub fn move_a_clue(&mut self, steps: &mut [(usize, Place)], cells: &[Place]) {
        loop {
            let index = self.below(steps.len());
            let target = cells[self.below(cells.len())];
            let moved_step = steps[index].0;
            let is_free = steps.iter().all(|&(_, cell)| cell != target);
            let mut adjacent = steps
                .iter()
                .filter(|(step, _)| step.abs_diff(moved_step) == 1);
            if is_free && adjacent.all(|&(_, cell)| is_hop(cell, target)) {
                steps[index].1 = target;
                return;
            }
        }
    }
}

pub fn place(cell: Cell) -> Place {
    (cell.row() as usize, cell.col() as usize)
}

/// A board of `cells` within a rectangle, holding `steps`.
pub fn board(
    rows: usize,
    cols: usize,
    cells: &[Place],
    steps: impl IntoIterator<Item = (usize, Place)>,
) -> Board {
    let index = |(row, col): Place| (row - 1) * cols + col - 1;
    let mut squares = vec![Square::Hole; rows * cols];
    for &cell in cells {
        squares[index(cell)] = Square::Empty;
    }
    for (step, cell) in steps {
        squares[index(cell)] = Square::Step(step as u64);
    }
    let size = Size::new(rows as u32, cols as u32).unwrap();
    Board::from_fn(size, |cell| squares[index(place(cell))]).unwrap()
}

/// The path of a solved board, checked to cover exactly `cells`, which are in reading order.
#[track_caller]
pub fn checked_path(board: &Board, cells: &[Place]) -> Vec<Place> {
    let size = board.size();
    let mut steps = Vec::new();
    for row in 1..=size.rows() {
        for col in 1..=size.cols() {
            let square = board.get(Cell::new(row, col));
            steps.push(square.step().unwrap_or(0));
        }
    }
    let path = crate::checker::path_of(size.cols() as usize, &steps).unwrap();
    let mut covered = path.clone();
    covered.sort_unstable();
    assert_eq!(covered, cells);
    path
}

//! Seeded random games and shapes, made without the library's own randomness.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use tilehop::{Board, Cell, Request, Size, Square};

use crate::checker::{Place, is_hop};

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// The cells of a rectangle, less about `percent` in a hundred.
    pub fn shape(&mut self, rows: usize, cols: usize, percent: usize) -> Vec<Place> {
        let all = (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col)));
        all.filter(|_| self.below(100) >= percent).collect()
    }

    /// Uniform hops from a uniform start, until stuck.
    pub fn game(&mut self, cells: &[Place]) -> Vec<Place> {
        let mut free = cells.to_vec();
        let mut path = vec![free.swap_remove(self.below(free.len()))];
        loop {
            let options: Vec<usize> = (0..free.len())
                .filter(|&index| is_hop(free[index], path[path.len() - 1]))
                .collect();
            if options.is_empty() {
                return path;
            }
            path.push(free.swap_remove(options[self.below(options.len())]));
        }
    }

    /// A tour of a square in which no block shows: a composed one, after many random rotations.
    pub fn mixed_tour(&mut self, side: usize) -> Vec<Place> {
        let request =
            Request::new(Size::new(side as u32, side as u32).unwrap()).seed(self.0.next_u64());
        let mut path: Vec<Place> = request.build().unwrap().path().map(place).collect();
        for _ in 0..100 * path.len() {
            if self.below(2) == 0 {
                path.reverse();
            }
            let last = path[path.len() - 1];
            let pivots: Vec<usize> = (0..path.len())
                .filter(|&index| is_hop(path[index], last))
                .collect();
            if let Some(&pivot) = pivots.get(self.below(8)) {
                path[pivot + 1..].reverse();
            }
        }
        path
    }

    /// So many of a tour's steps, in order.
    pub fn clues(&mut self, tour: &[Place], count: usize) -> Vec<(usize, Place)> {
        let mut steps: Vec<(usize, Place)> = (1..).zip(tour.iter().copied()).collect();
        while steps.len() > count {
            steps.swap_remove(self.below(steps.len()));
        }
        steps.sort_unstable();
        steps
    }

    /// Moves one clue to another of `cells`, where it breaks no rule on its face.
    pub fn move_a_clue(&mut self, steps: &mut [(usize, Place)], cells: &[Place]) {
        loop {
            let (index, cell) = (self.below(steps.len()), cells[self.below(cells.len())]);
            if steps.iter().all(|&(step, at)| {
                at != cell && (step.abs_diff(steps[index].0) != 1 || is_hop(at, cell))
            }) {
                steps[index].1 = cell;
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
    let mut squares = vec![Square::Hole; rows * cols];
    let index = |(row, col): Place| (row - 1) * cols + col - 1;
    cells
        .iter()
        .for_each(|&cell| squares[index(cell)] = Square::Empty);
    steps
        .into_iter()
        .for_each(|(step, cell)| squares[index(cell)] = Square::Step(step as u64));
    Board::from_fn(Size::new(rows as u32, cols as u32).unwrap(), |cell| {
        squares[index(place(cell))]
    })
    .unwrap()
}

/// The path of a solved board, checked to cover exactly `cells`, which are in reading order.
#[track_caller]
pub fn checked_path(board: &Board, cells: &[Place]) -> Vec<Place> {
    let size = board.size();
    let all =
        (1..=size.rows()).flat_map(|row| (1..=size.cols()).map(move |col| Cell::new(row, col)));
    let steps: Vec<u64> = all
        .map(|cell| board.get(cell).step().unwrap_or(0))
        .collect();
    let path = crate::checker::path_of(size.cols() as usize, &steps).unwrap();
    let mut covered = path.clone();
    covered.sort_unstable();
    assert_eq!(covered, cells);
    path
}

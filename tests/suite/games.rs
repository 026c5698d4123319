//! Seeded random games and shapes, made without the library's own randomness.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use tilehop::{Board, Cell, Size, Square};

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
            let options: Vec<usize> =
                (0..free.len()).filter(|&index| is_hop(free[index], path[path.len() - 1])).collect();
            if options.is_empty() {
                return path;
            }
            path.push(free.swap_remove(options[self.below(options.len())]));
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
    cells.iter().for_each(|&cell| squares[index(cell)] = Square::Empty);
    steps.into_iter().for_each(|(step, cell)| squares[index(cell)] = Square::Step(step as u64));
    Board::from_fn(Size::new(rows as u32, cols as u32).unwrap(), |cell| squares[index(place(cell))]).unwrap()
}

/// The path of a solved board, checked to cover exactly `cells`, which are in reading order.
#[track_caller]
pub fn checked_path(board: &Board, cells: &[Place]) -> Vec<Place> {
    let size = board.size();
    let all = (1..=size.rows()).flat_map(|row| (1..=size.cols()).map(move |col| Cell::new(row, col)));
    let steps: Vec<u64> = all.map(|cell| board.get(cell).step().unwrap_or(0)).collect();
    let path = crate::checker::path_of(size.cols() as usize, &steps).unwrap();
    let mut covered = path.clone();
    covered.sort_unstable();
    assert_eq!(covered, cells);
    path
}

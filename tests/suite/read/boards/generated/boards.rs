//! Random boards that break no rule.

use rand::RngExt;
use rand::seq::IndexedRandom;
use tilehop::{Board, Request, Square};

use super::Dice;
use crate::support::{Checked, built, size};

const SIDES: std::ops::RangeInclusive<u32> = 5..=10;
const TOURS_OF_EACH_SQUARE: u64 = 8;
const MAX_HOLES: u64 = 6;

/// Tours to cut boards from. Over half of them are square, as most real boards are.
pub struct Boards(Vec<Checked>);

/// Which steps of a tour a board shows.
#[derive(Clone, Copy)]
enum Shown {
    /// A game, a whole tour or an empty board.
    UpTo(u64),
    /// A puzzle, in which each step has this chance to be a clue.
    Share(f64),
}

impl Boards {
    pub fn new() -> Self {
        let mut tours = Vec::new();
        for rows in SIDES {
            for cols in SIDES {
                let seeds = if rows == cols {
                    TOURS_OF_EACH_SQUARE
                } else {
                    1
                };
                tours.extend(
                    (0..seeds).map(|seed| built(&Request::new(size(rows, cols)).seed(seed))),
                );
            }
        }
        Self(tours)
    }

    /// A shape's holes are the last steps of a tour, so the rest is a tour of the shape.
    pub fn random(&self, dice: &mut Dice) -> Board {
        let tour = self.0.choose(dice).unwrap();
        let holes = if dice.random_bool(0.4) {
            dice.random_range(1..=MAX_HOLES)
        } else {
            0
        };
        let cells = tour.grid.len() as u64 - holes;
        let choices = [
            Shown::UpTo(cells),
            Shown::UpTo(cells - dice.random_range(1..=3)),
            Shown::UpTo(dice.random_range(1..cells)),
            Shown::UpTo(dice.random_range(0..=8)),
            Shown::Share(dice.random_range(0.1..0.6)),
        ];
        let shown = *choices.choose(dice).unwrap();

        let mut squares = tour.grid.iter().map(|&step| match shown {
            _ if step > cells => Square::Hole,
            Shown::UpTo(last) if step <= last => Square::Step(step),
            Shown::Share(share) if dice.random_bool(share) => Square::Step(step),
            _ => Square::Empty,
        });
        Board::from_fn(tour.tour.size(), |_| squares.next().unwrap()).unwrap()
    }
}

/// The squares of `board`, row by row.
pub fn rows_of(board: &Board) -> Vec<Vec<Square>> {
    let squares: Vec<Square> = board.size().iter().map(|cell| board.get(cell)).collect();
    squares
        .chunks(board.size().cols() as usize)
        .map(Vec::from)
        .collect()
}

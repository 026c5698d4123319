//! A fair draw from all the tours of a small board.
//!
//! A *move* picks an end and one of the 8 hops. If the hop lands on a cell, the end is joined to it, and the part
//! between is reversed. Each move is as likely as the one that undoes it, so every tour that they reach becomes equally
//! likely. That they reach every tour, and soon enough, is tested and not proved.
//!
//! The ends must both move, or some tours are never reached. So a loop or a chosen end is lost and found again many
//! times. To stop at the first tour that has it would favour those that are easy to come upon. But the tours that have
//! it, counted at every move, are a fair walk of their own, and that can be stopped after a fixed count.

use crate::Cell;
use crate::base::hop::HOPS;
use crate::cover::Wanted;
use crate::support::seed::Dice;

const OFF_BOARD: u16 = u16::MAX;

/// The moves that forget a tour: so many for each cell, and more for the ends to wander the length of the board.
const MOVES_PER_CELL: usize = 40;
const MOVES_PER_SQUARED_LENGTH: usize = 8;
const MIN_MOVES: usize = 4_000;

/// The least count of moves on which the tour has its loop or its ends.
const MIN_VISITS: usize = 300;

/// About one tour in `cells / 5` is closed.
const CLOSED_ENDS: usize = 5;

/// On a shape, the wanted ends may be all but impossible to find again. It gives up after so many times the usual.
const PATIENCE: usize = 50;

pub(super) struct Rotations {
    /// In reading order.
    cells: Vec<Cell>,
    hops: Vec<[u16; 8]>,
    pub(super) moves: usize,
    pub(super) min_visits: usize,
}

impl Rotations {
    pub(super) fn new(path: &[Cell]) -> Self {
        let mut cells = path.to_vec();
        cells.sort_unstable();
        let landing = |from: &Cell, (down, right): (i32, i32)| {
            let to = Cell { y: from.y.wrapping_add_signed(down), x: from.x.wrapping_add_signed(right) };
            cells.binary_search(&to).map_or(OFF_BOARD, |index| index as u16)
        };
        let hops = cells.iter().map(|cell| HOPS.map(|hop| landing(cell, hop))).collect();
        let span = |part: fn(&Cell) -> u32| {
            cells.iter().map(part).max().unwrap_or(0) + 1 - cells.iter().map(part).min().unwrap_or(0)
        };
        let length = (span(|cell| cell.y).max(span(|cell| cell.x)) as usize).min(cells.len() / 4);
        let moves =
            (MOVES_PER_CELL * cells.len()).max(MOVES_PER_SQUARED_LENGTH * length * length).max(MIN_MOVES);
        Self { cells, hops, moves, min_visits: MIN_VISITS }
    }

    pub(super) fn mix(&self, mut tour: Vec<Cell>, wanted: Wanted, dice: &mut Dice) -> Vec<Cell> {
        let index =
            |cell: &Cell| self.cells.binary_search(cell).expect("every tour has the same cells") as u16;
        let mut path: Vec<u16> = tour.iter().map(index).collect();
        let (len, homes) = (path.len(), [wanted.start, wanted.end].map(|cell| cell.as_ref().map(index)));
        let is_found = match homes {
            _ if wanted.is_loop() => {
                let visits = self.min_visits.max(CLOSED_ENDS * self.moves / len);
                let is_closed = |[first, last]: [u16; 2]| self.hops[usize::from(first)].contains(&last);
                self.walk(&mut path, visits, [OFF_BOARD; 2], dice, is_closed)
            }
            [None, None] => self.walk(&mut path, self.moves, [OFF_BOARD; 2], dice, |_| true),
            [Some(start), Some(end)] => {
                let visits = (self.min_visits * len).max(self.moves);
                self.walk(&mut path, visits, [start, end], dice, |ends| ends == [start, end])
            }
            _ => {
                let (side, visits) = (usize::from(homes[0].is_none()), self.min_visits.max(self.moves / len));
                self.walk(&mut path, visits, [OFF_BOARD; 2], dice, |ends| Some(ends[side]) == homes[side])
            }
        };
        if is_found {
            tour.iter_mut().zip(path).for_each(|(cell, index)| *cell = self.cells[usize::from(index)]);
            wanted.arrange(&mut tour);
        }
        tour
    }

    /// Moves until the ends have been right so many times, and says whether they were.
    ///
    /// Two ends would seldom be right at once. So an end that is at its place among `homes` moves only once in as many
    /// tries as there are cells. That favours all the right tours alike.
    #[inline]
    fn walk(
        &self,
        path: &mut [u16],
        mut visits: usize,
        homes: [u16; 2],
        dice: &mut Dice,
        is_right: impl Fn([u16; 2]) -> bool,
    ) -> bool {
        let last = path.len() - 1;
        for _ in 0..PATIENCE * (self.moves + self.min_visits * path.len()) {
            let bits = dice.bits() as usize;
            let (side, way) = (bits >> 3 & 1, bits & 7);
            let end = path[side * last];
            let pivot = self.hops[usize::from(end)][way];
            if pivot != OFF_BOARD && (end != homes[side] || dice.below(path.len()) == 0) {
                let place = position(path, pivot);
                path[if side == 0 { 0..place } else { place + 1..last + 1 }].reverse();
            }
            visits -= usize::from(is_right([path[0], path[last]]));
            if visits == 0 {
                return true;
            }
        }
        false
    }
}

/// Where a cell is in the path. Looking at every place lets the compiler do many at once, with no jump to mispredict.
#[inline]
fn position(path: &[u16], cell: u16) -> usize {
    (0_u16..).zip(path).fold(0, |found, (place, &other)| found | if other == cell { place } else { 0 }).into()
}

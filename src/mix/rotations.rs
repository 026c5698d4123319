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

/// The places that one vector holds.
const LANES: usize = 16;

/// The moves that forget a tour: so many for each cell, and more for the ends to wander the length of the board.
const MOVES_PER_CELL: usize = 30;
const MOVES_PER_SQUARED_LENGTH: usize = 8;
const MIN_MOVES: usize = 3_000;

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
            let to = Cell {
                y: from.y.wrapping_add_signed(down),
                x: from.x.wrapping_add_signed(right),
            };
            cells
                .binary_search(&to)
                .map_or(OFF_BOARD, |index| index as u16)
        };
        let hops = cells
            .iter()
            .map(|cell| HOPS.map(|hop| landing(cell, hop)))
            .collect();
        let span = |part: fn(&Cell) -> u32| {
            cells.iter().map(part).max().unwrap_or(0) + 1
                - cells.iter().map(part).min().unwrap_or(0)
        };
        let length = (span(|cell| cell.y).max(span(|cell| cell.x)) as usize).min(cells.len() / 4);
        let moves = (MOVES_PER_CELL * cells.len())
            .max(MOVES_PER_SQUARED_LENGTH * length * length)
            .max(MIN_MOVES);
        Self {
            cells,
            hops,
            moves,
            min_visits: MIN_VISITS,
        }
    }

    pub(super) fn mix(&self, mut tour: Vec<Cell>, wanted: Wanted, dice: &mut Dice) -> Vec<Cell> {
        let index = |cell: &Cell| {
            self.cells
                .binary_search(cell)
                .expect("every tour has the same cells") as u16
        };
        let (len, ends) = (
            tour.len(),
            [tour[0], tour[tour.len() - 1]].map(|cell| index(&cell)),
        );
        let mut places = vec![OFF_BOARD; len.next_multiple_of(LANES)];
        (0..)
            .zip(&tour)
            .for_each(|(place, cell)| places[usize::from(index(cell))] = place);

        let homes = [wanted.start, wanted.end].map(|cell| cell.as_ref().map(index));
        let (goal, visits) = match homes {
            _ if wanted.is_loop() => (
                Goal::Loop,
                self.min_visits.max(CLOSED_ENDS * self.moves / len),
            ),
            [None, None] => (Goal::Any, self.moves),
            [Some(start), Some(end)] => (
                Goal::Both([start, end]),
                (self.min_visits * len).max(self.moves),
            ),
            [Some(home), None] | [None, Some(home)] => (
                Goal::One {
                    side: usize::from(homes[0].is_none()),
                    home,
                },
                self.min_visits.max(self.moves / len),
            ),
        };
        let patience = PATIENCE * (self.moves + self.min_visits * len);
        if walk(
            &self.hops,
            places.as_chunks_mut().0,
            ends,
            goal,
            [visits, patience],
            dice,
        ) {
            self.cells
                .iter()
                .zip(places)
                .for_each(|(&cell, place)| tour[usize::from(place)] = cell);
            wanted.arrange(&mut tour);
        }
        tour
    }
}

/// Which ends are right.
#[derive(Clone, Copy)]
enum Goal {
    Any,
    Loop,
    One {
        side: usize,
        home: u16,
    },
    /// Two ends would seldom be right at once. So one that is right moves only once in as many tries as there are
    /// cells, which favours all the right tours alike.
    Both([u16; 2]),
}

/// Moves until the `ends` have been right so many times, and says whether that was within its patience.
///
/// The tour is kept as the place of each cell. A reversal is then the same sum for every cell, which the compiler does
/// for many at once, with no jump to mispredict.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn walk(
    hops: &[[u16; 8]],
    places: &mut [[u16; LANES]],
    mut ends: [u16; 2],
    goal: Goal,
    limits: [usize; 2],
    dice: &mut Dice,
) -> bool {
    let ([mut visits, patience], last) = (limits, hops.len() as u16 - 1);
    for _ in 0..patience {
        let bits = dice.bits() as usize;
        let (side, way) = (bits >> 3 & 1, bits & 7);
        let pivot = hops[usize::from(ends[side])][way];
        let is_held = matches!(goal, Goal::Both(homes) if ends[side] == homes[side] && dice.below(hops.len()) > 0);
        if pivot != OFF_BOARD && !is_held {
            let place = places.as_flattened()[usize::from(pivot)];
            let (from, to) = std::hint::select_unpredictable(
                side == 0,
                (0, place.wrapping_sub(1)),
                (place + 1, last),
            );
            let new_end = std::hint::select_unpredictable(side == 0, to, from);
            ends[side] = reverse(places, from, to, new_end);
        }
        visits -= usize::from(match goal {
            Goal::Any => true,
            Goal::Loop => hops[usize::from(ends[0])].contains(&ends[1]),
            Goal::One { side, home } => ends[side] == home,
            Goal::Both(homes) => ends == homes,
        });
        if visits == 0 {
            return true;
        }
    }
    false
}

/// Reverses the places `from..=to`, and gives the cell that was at the place `sought`.
#[inline(always)]
fn reverse(places: &mut [[u16; LANES]], from: u16, to: u16, sought: u16) -> u16 {
    let (mut cells, mut found): ([u16; LANES], _) =
        (std::array::from_fn(|lane| lane as u16), [0; LANES]);
    let (span, sum) = (to.wrapping_sub(from), to.wrapping_add(from));
    for places in places {
        for lane in 0..LANES {
            let place = places[lane];
            found[lane] |= if place == sought { cells[lane] } else { 0 };
            places[lane] = if place.wrapping_sub(from) <= span {
                sum.wrapping_sub(place)
            } else {
                place
            };
            cells[lane] = cells[lane].wrapping_add(LANES as u16);
        }
    }
    found.into_iter().fold(0, |all, cell| all | cell)
}

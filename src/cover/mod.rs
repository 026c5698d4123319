//! Tours cells that are not cut into tiles: cover them with any loops, and then join those into one.
//!
//! | File | Job |
//! | --- | --- |
//! | `chain` | The one search. It gives a cell one more hop, by taking and dropping hops in turn |
//! | `offers` | The moves that a chain could pay for, by price |
//! | `fill` | Gives every cell its two hops |
//! | `join` | Makes one loop of many |
//! | `bridge` | Joins two loops across holes, where those may become cells |
//! | `change` | Does both where cells may change, and then looks for fewer changes |
//! | `stir` | Changes hops at random, and makes rocks |
//!
//! A path is a loop with two cells that want only one hop. None of this can prove that there is no tour.
//!
//! The solver guesses in the same way, on any graph. This works on the board itself, so it takes a few bytes for each
//! cell, and can turn cells into holes and back.

mod block_cells;
mod bridge;
mod chain;
mod change;
mod fill;
mod join;
mod offers;
mod stir;
mod wanted;

pub(crate) use block_cells::BlockCells;
pub(crate) use join::Effort;
pub(crate) use wanted::Wanted;

use crate::base::hop::HOPS;
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Dice;
use crate::{Block, Cell};

/// A cell or a hole: 32 times the number of its block, plus its place in that block.
type Spot = u32;

/// An index into [`HOPS`]. The way back is 7 less it.
type Way = u8;

/// What a cover takes at its peak.
const BYTES_PER_BLOCK: u64 = 800;

/// For each place in a block and each way: which of the 3x3 blocks around it the hop lands in, and at what place.
static LANDINGS: [[(u8, u8); 8]; 32] = {
    let (mut landings, mut index) = ([[(0, 0); 8]; 32], 0);
    while index < 25 * 8 {
        let (place, (down, right)) = (index / 8, HOPS[index % 8]);
        let (y, x) = (place as i32 / 5 + down + 5, place as i32 % 5 + right + 5);
        landings[place][index % 8] = ((y / 5 * 3 + x / 5) as u8, (y % 5 * 5 + x % 5) as u8);
        index += 1;
    }
    landings
};

#[derive(Clone, Copy, Default)]
struct State {
    /// A bit for each way in which a hop is taken.
    hops: u8,
    /// The hops that it needs: 2, or 1 at an end, or none if it is now a hole.
    wants: u8,
    /// Whether it was a cell to begin with.
    was_cell: bool,
    /// The price of making that otherwise, or 0 if it may not change.
    price: u8,
}

impl State {
    #[inline]
    fn is_cell(self) -> bool {
        self.wants > 0
    }

    #[inline]
    fn has(self, way: Way) -> bool {
        self.hops >> way & 1 == 1
    }

    #[inline]
    fn lack(self) -> i32 {
        i32::from(self.wants) - self.hops.count_ones() as i32
    }

    /// The price of turning it from a cell into a hole, or back. Undoing a change costs least.
    fn price(self) -> Option<u32> {
        if self.is_cell() == self.was_cell {
            (self.price > 0).then_some(self.price.into())
        } else {
            Some(1)
        }
    }
}

/// The ways of a set of them.
#[inline]
fn ways(mut set: u8) -> impl Iterator<Item = Way> {
    std::iter::from_fn(move || {
        let way = (set != 0).then_some(set.trailing_zeros() as Way)?;
        set &= set - 1;
        Some(way)
    })
}

pub(crate) struct Cover {
    /// In reading order, from number 1. Number 0 stands for all the others, and is always holes.
    blocks: Vec<Block>,
    /// For each block, the numbers of the 3x3 around it.
    around: Vec<[u32; 9]>,
    states: Vec<State>,
    wanted: Wanted,
    /// The earlier states of the spots that the latest trial has changed.
    log: Vec<(Spot, State)>,
    marks: chain::Marks,
    dice: Dice,
}

impl Cover {
    /// The cells of some `blocks`, which must be in reading order, with no hops yet.
    pub(crate) fn new(
        cells: &BlockCells,
        blocks: &[Block],
        wanted: Wanted,
        dice: Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        budget.require(BYTES_PER_BLOCK * blocks.len() as u64)?;
        let mut numbers = vec![0; cells.layout.blocks() as usize];
        (1..)
            .zip(blocks)
            .for_each(|(number, &block)| numbers[cells.layout.place(block) as usize] = number);
        let (mut around, mut states) = (vec![[0; 9]], vec![State::default(); 32]);
        for &block in blocks {
            budget.spend(40)?;
            around.push(std::array::from_fn(|index| {
                let other = block.beside((index as i32 / 3 - 1, index as i32 % 3 - 1));
                if cells.layout.contains(other) {
                    numbers[cells.layout.place(other) as usize]
                } else {
                    0
                }
            }));
            let are_cells = (0..32).map(|place| cells.of(block) >> place & 1 == 1);
            states.extend(are_cells.map(|was_cell| State {
                hops: 0,
                wants: 2 * u8::from(was_cell),
                was_cell,
                price: 0,
            }));
        }
        let marks = chain::Marks::new(states.len());
        let mut cover = Self {
            blocks: blocks.to_vec(),
            around,
            states,
            wanted,
            log: Vec::new(),
            marks,
            dice,
        };
        wanted
            .ends()
            .for_each(|end| cover.make_end(cover.spot(end)));
        Ok(cover)
    }

    /// The cells and hops of a tour. Its ends stay where they are, unless a loop is `wanted`.
    pub(crate) fn along(
        cells: &BlockCells,
        path: &[Cell],
        wanted: Wanted,
        dice: Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let mut cover = Self::new(
            cells,
            &cells.blocks().collect::<Vec<_>>(),
            wanted,
            dice,
            budget,
        )?;
        let (first, closing) = (
            cover.spot(path[0]),
            path.first().filter(|_| wanted.is_loop()),
        );
        let last =
            path.iter()
                .zip(path[1..].iter().chain(closing))
                .fold(first, |at, (from, to)| {
                    let hop = (
                        to.y.wrapping_sub(from.y) as i32,
                        to.x.wrapping_sub(from.x) as i32,
                    );
                    cover.toggle(
                        at,
                        HOPS.iter()
                            .position(|&other| other == hop)
                            .expect("a tour goes by hops") as Way,
                    )
                });
        [first, last]
            .into_iter()
            .filter(|_| closing.is_none())
            .for_each(|end| cover.make_end(end));
        Ok(cover)
    }

    /// The cells in step order, once all the loops are joined.
    pub(crate) fn path(&mut self) -> Vec<Cell> {
        let cells = || self.spots().filter(|&spot| self.state(spot).is_cell());
        let Some(first) = cells()
            .find(|&spot| self.state(spot).wants == 1)
            .or_else(|| cells().next())
        else {
            return Vec::new();
        };
        let mut path: Vec<Cell> = self.walk(first).map(|spot| self.cell(spot)).collect();
        if self.state(first).wants == 2 {
            let steps = self.dice.below(path.len());
            path.rotate_left(steps);
        }
        self.wanted.arrange(&mut path);
        path
    }

    /// The spots of one loop, or of a path from one of its ends.
    fn walk(&self, first: Spot) -> impl Iterator<Item = Spot> {
        let onward = move |&(at, behind): &(Spot, u8)| {
            let way = ways(self.state(at).hops & !behind).next()?;
            Some((self.landing(at, way), 1 << (7 - way))).filter(|&(next, _)| next != first)
        };
        std::iter::successors(Some((first, 0)), onward).map(|(spot, _)| spot)
    }

    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (1..self.around.len() as Spot).flat_map(|block| 32 * block..32 * block + 25)
    }

    fn spot(&self, cell: Cell) -> Spot {
        let number = self
            .blocks
            .binary_search(&Block::holding(cell))
            .expect("the cell is covered")
            + 1;
        32 * number as Spot + cell.y % 5 * 5 + cell.x % 5
    }

    fn cell(&self, spot: Spot) -> Cell {
        let (block, place) = (self.blocks[spot as usize / 32 - 1], spot % 32);
        Cell {
            y: 5 * block.y + place / 5,
            x: 5 * block.x + place % 5,
        }
    }

    #[inline]
    fn state(&self, spot: Spot) -> State {
        self.states[spot as usize]
    }

    #[inline]
    fn landing(&self, spot: Spot, way: Way) -> Spot {
        let (block, place) = LANDINGS[spot as usize % 32][usize::from(way) % 8];
        32 * self.around[spot as usize / 32][usize::from(block)] + Spot::from(place)
    }

    fn make_end(&mut self, spot: Spot) {
        self.states[spot as usize].wants = 1;
    }

    /// One of a set of ways, at random.
    fn any_way(&mut self, set: u8) -> Option<Way> {
        ways(set).nth(self.dice.below(set.count_ones() as usize))
    }

    /// Takes a hop or drops it, for good, and gives where it lands.
    #[inline]
    fn toggle(&mut self, spot: Spot, way: Way) -> Spot {
        let landing = self.landing(spot, way);
        self.states[spot as usize].hops ^= 1 << way;
        self.states[landing as usize].hops ^= 1 << (7 - way);
        landing
    }

    /// The same, so that it can be undone.
    fn try_toggle(&mut self, spot: Spot, way: Way) -> Spot {
        self.log
            .extend([spot, self.landing(spot, way)].map(|spot| (spot, self.states[spot as usize])));
        self.toggle(spot, way)
    }

    /// Turns a cell into a hole or back, so that it can be undone.
    fn try_change(&mut self, spot: Spot) {
        self.log.push((spot, self.state(spot)));
        self.states[spot as usize].wants = if self.state(spot).is_cell() { 0 } else { 2 };
    }

    /// Goes back to when the log had this length.
    fn undo(&mut self, len: usize) {
        self.log
            .drain(len..)
            .rev()
            .for_each(|(spot, state)| self.states[spot as usize] = state);
    }

    /// Keeps what `trial` changes if it succeeds, and otherwise undoes it.
    fn attempt(&mut self, trial: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        self.log.clear();
        trial(self).is_some() || {
            self.undo(0);
            false
        }
    }
}

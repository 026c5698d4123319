//! Tours any set of cells without tiles: cover the cells with loops, then join those into one.
//!
//! A *cover* is a choice of hops in which every cell has two. (In the words of graphs, it is a
//! 2-factor.) Such hops form loops, and a cover with only one loop is a closed tour. An open tour
//! is treated as a loop in which two cells, its ends, want only one hop. Finding some cover is
//! easy, and small local changes then nearly always join its loops. A failure proves nothing.
//!
//! # Words
//!
//! | Word | Meaning |
//! | --- | --- |
//! | spot | The index of a square of the board, which is either a cell or a hole |
//! | way | One of the eight directions of a hop |
//! | lack | A hop that a cell wants and does not have |
//! | chain | Hops that are taken and dropped in turn, to mend a lack: an augmenting path |
//! | tangle | A chain that cannot be applied, because it runs back over its own hops |
//! | crowded | Said of the cells among which a lack can be moved, but never mended for free |
//! | stray | Any loop but the longest |
//! | bridge | Two paths through holes that join a stray to another loop. The holes become cells |
//! | change | A cell that became a hole, or the reverse. The caller gives each change a *price* |
//! | trial | Edits that are logged, so that they can be undone |
//!
//! # An example
//!
//! The drawing is schematic: it shows which cells are joined, and not where they lie on the board.
//!
//! 1. Each cell greedily takes hops to neighbours that have room. That leaves `a` and `d` with a
//!    lack each. They are not a hop apart, so they cannot simply be joined.
//! 2. A chain mends both lacks: it takes `a - b`, drops `b - c` and takes `c - d`. Every cell now
//!    has two hops, and they make two loops.
//! 3. The shorter loop is a stray. Its hop `a - b` runs beside `c - d`, so those two are exchanged
//!    for `a - c` and `b - d`. One loop is left, and that is the tour.
//!
//! ```text
//!    1. two lacks        2. two loops        3. one loop
//!
//!    +-- short --+       +-- short --+       +-- short --+
//!    a           b       a --------- b       a           b
//!    +-----------+                           |           |
//!    c           d       c --------- d       c           d
//!    +-- long ---+       +-- long ---+       +-- long ---+
//! ```
//!
//! # Files
//!
//! | File | Job |
//! | --- | --- |
//! | `spot` | How spots and ways are numbered, and the state of one spot |
//! | `trial` | The log that undoes edits |
//! | `chain` | The search for a chain, which the other steps rely on, with a drawing of a tangle |
//! | `marks`, `offers` | That search's two queues: of free moves, and of moves that have a price |
//! | `fill` | Gives every cell its hops |
//! | `loops`, `join` | Finds the loops, and makes one loop of them |
//! | `bridge` | Joins a stray across holes, with a drawing |
//! | `change` | Fills and joins where changes are allowed, and then looks for fewer changes |
//! | `stir` | Changes the hops at random |
//! | `symmetric` | Stirs and joins in every sector of a symmetric tour at once |
//! | `rocks` | Makes holes of random cells |
//! | `block_cells` | The input: a set of cells |
//!
//! # Why the solver has a cover of its own
//!
//! `solve/engine/patching/` also covers with loops, mends by chains and exchanges hops. The two
//! share that idea, but neither could do the other's job:
//!
//! - The solver's works on an explicit graph with numbered edges. It must keep the edges that the
//!   exact search has taken and avoid those that it has dropped, and it runs one pass at a time,
//!   between turns of that search. Its nodes never change.
//! - This one stores no graph. It works out each hop from the geometry of the board, so a cell's
//!   state is four bytes, and a rim of millions of cells fits in memory. It can also turn cells
//!   into holes and back, at a price, which fitting a shape and placing rocks depend on.
//!
//! They also make different random draws, so merging them would change either the tours that seeds
//! give or the solutions that the solver finds.

mod block_cells;
mod bridge;
mod chain;
mod change;
mod fill;
mod join;
mod loops;
mod marks;
mod offers;
mod rocks;
mod spot;
mod stir;
mod symmetric;
mod trial;

pub(crate) use block_cells::BlockCells;
pub(crate) use fill::Filling;
pub(crate) use join::{Effort, Joining};
use marks::Marks;
use spot::{SPOTS_PER_BLOCK, Spot, State, Way, WaySet, opposite, set_of, ways};
pub(crate) use symmetric::SectorTurn;
use trial::Saved;

use crate::base::Wanted;
use crate::compose::Layout;
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Dice;
use crate::tiles::{BLOCK_CELLS, BLOCK_SIDE};
use crate::{Block, Cell};

/// The memory that a cover takes at its peak, for each of its blocks.
const BYTES_PER_BLOCK: u64 = 800;

/// The work that is charged to the budget for setting up one block of a cover.
const SETUP_WORK_PER_BLOCK: usize = 40;

/// The block number that stands for every block outside the cover. All its spots are holes, so a
/// hop that leaves the cover needs no special case.
const OUTSIDE: u32 = 0;

/// A tour in the making: the cells of some 5x5 blocks, and the hops that are currently taken
/// between them. Each cell is given its hops, which makes loops, and those are then joined into
/// one.
pub(crate) struct Cover {
    /// The covered blocks, in reading order. `blocks[0]` has block number 1, since 0 is
    /// [`OUTSIDE`].
    blocks: Vec<Block>,
    /// For each block number, the numbers of the 3x3 blocks centred on that block, in reading
    /// order.
    neighbourhoods: Vec<[u32; 9]>,
    /// The state of each spot.
    states: Vec<State>,
    wanted: Wanted,
    /// The undo log of the latest trial: each edited spot with its earlier state, oldest first.
    log: Vec<Saved>,
    /// What the searches for chains have visited.
    marks: Marks,
    dice: Dice,
}

impl Cover {
    /// A cover with no hops yet, of the `cells` that lie in `blocks`. The blocks must be in reading
    /// order.
    pub(crate) fn new(
        cells: &BlockCells,
        blocks: &[Block],
        wanted: Wanted,
        dice: Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        budget.require(BYTES_PER_BLOCK * blocks.len() as u64)?;
        let layout = cells.layout();
        let mut numbers = vec![OUTSIDE; layout.blocks() as usize];
        for (number, &block) in (1..).zip(blocks) {
            numbers[layout.place(block) as usize] = number;
        }

        let mut neighbourhoods = vec![[OUTSIDE; 9]];
        let mut states = vec![State::HOLE; SPOTS_PER_BLOCK as usize];
        for &block in blocks {
            budget.spend(SETUP_WORK_PER_BLOCK)?;
            neighbourhoods.push(neighbourhood(block, layout, &numbers));
            let bits = cells.of(block);
            states.extend((0..SPOTS_PER_BLOCK).map(|place| {
                let is_cell = bits >> place & 1 == 1;
                if is_cell { State::CELL } else { State::HOLE }
            }));
        }

        let mut cover = Self {
            blocks: blocks.to_vec(),
            neighbourhoods,
            marks: Marks::new(states.len()),
            states,
            wanted,
            log: Vec::new(),
            dice,
        };
        for end in wanted.ends() {
            cover.make_end(cover.spot(end));
        }
        Ok(cover)
    }

    /// A cover of `cells` that has the hops of `path`, which is a tour of them. If a loop is
    /// `wanted`, the closing hop is taken too. Otherwise the ends of `path` stay the ends.
    pub(crate) fn along(
        cells: &BlockCells,
        path: &[Cell],
        wanted: Wanted,
        dice: Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let blocks: Vec<Block> = cells.blocks().collect();
        let mut cover = Self::new(cells, &blocks, wanted, dice, budget)?;
        let first = cover.spot(path[0]);
        let mut last = first;
        for hop in path.windows(2) {
            last = cover.toggle(last, spot::way_between(hop[0], hop[1]));
        }
        if wanted.is_loop() {
            cover.toggle(last, spot::way_between(path[path.len() - 1], path[0]));
        } else {
            cover.make_end(first);
            cover.make_end(last);
        }
        Ok(cover)
    }

    /// The tour's cells in step order. All the loops must have been joined. A loop with no chosen
    /// end starts at a random cell.
    pub(crate) fn path(&mut self) -> Vec<Cell> {
        let end = self.spots().find(|&spot| self.state(spot).is_end());
        let Some(first) = end.or_else(|| self.cell_spots().next()) else {
            return Vec::new();
        };
        let mut path: Vec<Cell> = self.walk(first).map(|spot| self.cell(spot)).collect();
        if end.is_none() {
            let steps = self.dice.below(path.len());
            path.rotate_left(steps);
        }
        self.wanted.arrange(&mut path);
        path
    }

    /// The spots along the loop through `first`, once round, beginning with `first`. If `first`
    /// lies on the path of an open tour, they go one way along it, as far as an end.
    fn walk(&self, first: Spot) -> impl Iterator<Item = Spot> {
        let mut behind: WaySet = 0;
        std::iter::successors(Some(first), move |&at| {
            let way = ways(self.state(at).hops & !behind).next()?;
            behind = set_of(opposite(way));
            let next = self.landing(at, way);
            if next == first { None } else { Some(next) }
        })
    }

    /// Every spot of the covered blocks, whether it is a cell or a hole.
    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        self.block_numbers().flat_map(|number| {
            let first = SPOTS_PER_BLOCK * number;
            first..first + BLOCK_CELLS as Spot
        })
    }

    /// The spots that are cells at present.
    fn cell_spots(&self) -> impl Iterator<Item = Spot> {
        self.spots().filter(|&spot| self.state(spot).is_cell())
    }

    /// The numbers of the covered blocks, which leaves out [`OUTSIDE`].
    fn block_numbers(&self) -> std::ops::Range<u32> {
        1..self.neighbourhoods.len() as u32
    }

    /// The spot of `cell`, which must lie in a covered block.
    fn spot(&self, cell: Cell) -> Spot {
        let found = self.blocks.binary_search(&Block::holding(cell));
        let number = found.expect("the cell is covered") as u32 + 1;
        SPOTS_PER_BLOCK * number + spot::place_in_block(cell)
    }

    /// The board coordinates of `spot`.
    fn cell(&self, spot: Spot) -> Cell {
        let number = spot / SPOTS_PER_BLOCK;
        let place = spot % SPOTS_PER_BLOCK;
        let block = self.blocks[number as usize - 1];
        Cell {
            y: BLOCK_SIDE * block.y + place / BLOCK_SIDE,
            x: BLOCK_SIDE * block.x + place % BLOCK_SIDE,
        }
    }

    #[inline]
    fn state(&self, spot: Spot) -> State {
        self.states[spot as usize]
    }

    /// The spot on which the hop from `spot` in the direction `way` lands.
    #[inline]
    fn landing(&self, spot: Spot, way: Way) -> Spot {
        let landing = spot::landing_from(spot, way);
        let neighbourhood = &self.neighbourhoods[spot as usize / SPOTS_PER_BLOCK as usize];
        SPOTS_PER_BLOCK * neighbourhood[usize::from(landing.block)] + Spot::from(landing.place)
    }

    /// Makes `spot` an end of the tour, so that it wants only one hop.
    fn make_end(&mut self, spot: Spot) {
        self.states[spot as usize].wants = State::END_HOPS;
    }

    /// A random hop direction from `set`, or `None` if the set is empty.
    fn random_way(&mut self, set: WaySet) -> Option<Way> {
        let index = self.dice.below(set.count_ones() as usize);
        ways(set).nth(index)
    }

    /// Takes the hop from `spot` in the direction `way`, or drops it if it is taken. Returns the
    /// spot at the hop's other end. The edit is not logged.
    #[inline]
    fn toggle(&mut self, spot: Spot, way: Way) -> Spot {
        let landing = self.landing(spot, way);
        self.states[spot as usize].hops ^= set_of(way);
        self.states[landing as usize].hops ^= set_of(opposite(way));
        landing
    }

    /// Drops every hop that `spot` has taken. The edits are not logged.
    fn drop_hops(&mut self, spot: Spot) {
        for way in ways(self.state(spot).hops) {
            self.toggle(spot, way);
        }
    }
}

/// The numbers that a cover gives to the 3x3 blocks centred on `block`, in reading order. `numbers`
/// has the number of each block of `layout`. A block off the board gets `OUTSIDE`.
fn neighbourhood(block: Block, layout: &Layout, numbers: &[u32]) -> [u32; 9] {
    std::array::from_fn(|index| {
        let down = index as i32 / 3 - 1;
        let right = index as i32 % 3 - 1;
        let other = block.beside((down, right));
        if layout.contains(other) {
            numbers[layout.place(other) as usize]
        } else {
            OUTSIDE
        }
    })
}

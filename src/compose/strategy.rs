//! The places that an ordering can come from, and what each proposes for given ends.

use super::ends::Ends;
use super::link::{Linker, Proposal};
use super::ordering::{self, Formula, Hilbert, MOVES_PER_BLOCK, Snake, Spiral};
use super::{Block, BlockGraph, Layout, Ordering};
use crate::Cell;
use crate::search::Node;
use crate::support::seed::Dice;

/// A library with gaps may not link the first ordering. A search then goes on until its rounds add
/// up to this many blocks, within these bounds.
const RETRY_BLOCKS: usize = 400_000;
const ROUNDS: (usize, usize) = (1, 2_000);

/// With both ends in one block, a few of the snake's loops find no hop to leave it by.
const SNAKE_ROUNDS: usize = 64;

/// The ways to the blocks that touch one, as (down, right).
const AROUND: [(i32, i32); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

#[derive(Clone, Copy, Debug)]
pub(super) enum Strategy<'a> {
    /// Search without regard to the library.
    Longest,
    /// Search only where the library leads.
    Guided,
    /// Join the ends, and leave all else to splices.
    Shortest,
    Random,
    Snake,
    Hilbert,
    Spiral,
    Given(&'a Ordering),
}

impl Strategy<'_> {
    /// The searches, in the order in which they are tried.
    pub(super) const SEARCHES: [Self; 3] = [Self::Longest, Self::Guided, Self::Shortest];

    pub(super) fn is_formula(self) -> bool {
        matches!(self, Self::Snake | Self::Hilbert | Self::Spiral)
    }

    /// How many proposals are worth trying.
    pub(super) fn rounds(self, linker: &Linker<'_>) -> usize {
        let blocks = linker.graph.map_or(1, |graph| graph.len());
        match self {
            Self::Longest | Self::Guided | Self::Shortest if blocks > 1 => {
                (RETRY_BLOCKS / blocks).clamp(ROUNDS.0, ROUNDS.1)
            }
            Self::Random => (10 * RETRY_BLOCKS / MOVES_PER_BLOCK / blocks).clamp(ROUNDS.0, ROUNDS.1),
            Self::Snake if !linker.tiles.uses_own_tiles() => SNAKE_ROUNDS,
            _ => 1,
        }
    }

    /// Whether it has an ordering with these ends. The searches and the snake splice where they have none.
    pub(super) fn serves(self, layout: &Layout, ends: Ends<Block>) -> bool {
        match self {
            Self::Hilbert | Self::Spiral => self.curve(layout, ends).is_some(),
            Self::Given(ordering) => ends.suit(ordering.first_and_last()),
            _ => true,
        }
    }

    fn curve(self, layout: &Layout, ends: Ends<Block>) -> Option<Box<dyn Formula>> {
        Some(match self {
            Self::Hilbert => Box::new(Hilbert::new(layout, ends)?),
            _ => Box::new(Spiral::all(layout).find(|spiral| ends.suit(spiral.first_and_last()))?),
        })
    }

    /// An ordering, and the ends to link it with: those asked for, or a loop to be renumbered.
    pub(super) fn propose(self, linker: &mut Linker<'_>, ends: Ends<Cell>) -> Option<(Proposal, Ends<Cell>)> {
        let (tiles, dice) = (linker.tiles, &mut linker.dice);
        let (layout, end_blocks) = (&*tiles.layout, ends.map(|cell| tiles.layout.block_of(cell)));
        let listed = linker.graph.map(|graph| (&**graph, end_blocks.map(|block| graph.node(block))));
        let list = match (self, listed) {
            (Self::Snake, _) => {
                let (snake, is_loop) = snake(layout, end_blocks, tiles.uses_own_tiles(), dice)?;
                return Some((Proposal::Formula(Box::new(snake)), if is_loop { Ends::Loop } else { ends }));
            }
            (Self::Hilbert | Self::Spiral, _) => {
                return Some((Proposal::Formula(self.curve(layout, end_blocks)?), ends));
            }
            (_, None) => return None,
            (Self::Longest, Some((graph, nodes))) => ordering::search_all_blocks(layout, graph, nodes, dice),
            (Self::Guided, Some((graph, _))) => ordering::guided(tiles, graph, ends, dice)?,
            (Self::Shortest, Some((graph, nodes))) => ordering::join_ends(graph, nodes, dice),
            (Self::Random, Some((graph, nodes))) => {
                ordering::shuffled(graph, fullest(layout, graph, nodes, dice), nodes, dice)
            }
            (Self::Given(given), Some((graph, _))) => {
                self.serves(layout, end_blocks).then(|| given.nodes(graph))?
            }
        };
        Some((Proposal::List(list), ends))
    }
}

/// The snake for some ends, and whether it is a loop.
fn snake(layout: &Layout, ends: Ends<Block>, has_gaps: bool, dice: &mut Dice) -> Option<(Snake, bool)> {
    let farthest = |block: Block| {
        let far = |at: u32, count: u32| if 2 * at < count { count - 1 } else { 0 };
        Block { y: far(block.y, layout.rows.count), x: far(block.x, layout.cols.count) }
    };
    let Ends::Open { start, end } = ends else { return Some((Snake::closed(layout), true)) };
    let (first, last) = match (start, end) {
        (None, None) => return Some((Snake::open(layout), false)),
        (Some(first), Some(last)) => (first, last),
        // Renumbering would begin one of the user's tiles in its middle, and a strip has no loop.
        _ if !has_gaps && !layout.is_strip() => return Some((Snake::closed(layout), true)),
        (Some(first), None) => (first, farthest(first)),
        (None, Some(last)) => (farthest(last), last),
    };
    // With both ends in one block, the way leads round to a block that touches it.
    let round_trip = || {
        let around = dice.cycle(&AROUND).map(|&(down, right)| Block {
            y: first.y.wrapping_add_signed(down),
            x: first.x.wrapping_add_signed(right),
        });
        let mut loops = around
            .filter(|&last| layout.contains(last))
            .filter_map(|last| Snake::between(layout, first, last));
        loops.find(|snake| snake.arms().is_empty()).filter(|_| !has_gaps)
    };
    Some((Snake::between(layout, first, last).or_else(round_trip)?, false))
}

/// An ordering to shuffle. With two ends the search can miss one that the snake has.
fn fullest(layout: &Layout, graph: &BlockGraph, ends: Ends<Node>, dice: &mut Dice) -> Vec<Node> {
    let searched = ordering::search_all_blocks(layout, graph, ends, dice);
    let Ends::Open { start: Some(start), end: Some(end) } = ends else { return searched };
    let snake = Snake::between(layout, graph.block(start), graph.block(end));
    snake.filter(|snake| snake.len() > searched.len() as u64).map_or(searched, |snake| snake.nodes(graph))
}

//! The ways to come by an ordering, and what each proposes for given ends.

use std::sync::Arc;

use super::ends::Ends;
use super::link::Proposal;
use super::ordering::{self, Formula, Formulas, MOVES_PER_BLOCK, Snake};
use super::tile_source::TileSource;
use super::{Block, BlockGraph, Layout, Order, Planner, Request};
use crate::search::Node;
use crate::support::seed::Dice;
use crate::{Cell, Watch};

/// The user's tiles may not link the first ordering. A search then proposes more, until they add up to this
/// many blocks.
const RETRY_BLOCKS: usize = 400_000;
const MAX_TRIES: usize = 2_000;

/// With both ends in one block, the snake leaves that block and comes back, and a few of its ways do not link.
const SNAKE_TRIES: usize = 64;

/// Shuffling takes about a second here, and its time grows faster than the blocks.
pub(super) const MAX_RANDOM_BLOCKS: u64 = 20_000;

/// The ways to the blocks that touch one, as (down, right), clockwise.
const AROUND: [(i32, i32); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Search the graph of blocks, without regard to the tiles.
    SearchAllBlocks,
    /// Search only through the doors that the tiles can reach.
    FollowTiles,
    /// Take a shortest way between the ends, and leave all other blocks to splices.
    JoinEnds,
    Random,
    Snake,
    Hilbert,
    Spiral,
    /// The request's own ordering.
    Given,
}

impl Strategy {
    pub(super) fn is_formula(self) -> bool {
        matches!(self, Self::Snake | Self::Hilbert | Self::Spiral)
    }

    /// How many proposals are worth trying, on a graph of so many blocks.
    pub(super) fn tries(self, tiles: &TileSource, blocks: usize) -> usize {
        match self {
            Self::SearchAllBlocks | Self::FollowTiles | Self::JoinEnds if blocks > 1 => {
                (RETRY_BLOCKS / blocks).clamp(1, MAX_TRIES)
            }
            Self::Random => (10 * RETRY_BLOCKS / MOVES_PER_BLOCK / blocks).clamp(1, MAX_TRIES),
            Self::Snake if !tiles.uses_own_tiles() => SNAKE_TRIES,
            _ => 1,
        }
    }

    /// Whether it has an ordering with these ends. The searches and the snake splice where they have none.
    pub(super) fn serves(self, request: &Request, formulas: &Formulas, ends: Ends<Block>) -> bool {
        match self {
            Self::Hilbert | Self::Spiral => self.curve(formulas, ends).is_some(),
            Self::Given => request
                .ordering
                .as_ref()
                .is_some_and(|given| ends.suit(given.first_and_last())),
            _ => true,
        }
    }

    fn curve(self, formulas: &Formulas, ends: Ends<Block>) -> Option<Arc<dyn Formula>> {
        formulas.get(
            if self == Self::Hilbert {
                Order::Hilbert
            } else {
                Order::Spiral
            },
            ends,
        )
    }

    /// An ordering, and the ends to link it with: those asked for, or a loop to be renumbered.
    pub(super) fn propose(
        self,
        Planner {
            request,
            formulas,
            graph,
            ..
        }: &Planner,
        tiles: &TileSource,
        ends: Ends<Cell>,
        dice: &mut Dice,
        watch: Watch<'_>,
    ) -> Option<(Proposal, Ends<Cell>)> {
        let (layout, end_blocks) = (&tiles.layout, ends.map(|cell| tiles.layout.block_of(cell)));
        let graph = graph.as_ref();
        let end_nodes = |graph: &BlockGraph| end_blocks.map(|block| graph.node(block));
        let proposal = match self {
            Self::SearchAllBlocks => Proposal::List(ordering::search_all_blocks(
                layout,
                graph?,
                end_nodes(graph?),
                dice,
            )),
            Self::FollowTiles => Proposal::List(ordering::follow_tiles(tiles, graph?, ends, dice)?),
            Self::JoinEnds => Proposal::List(ordering::join_ends(graph?, end_nodes(graph?), dice)),
            Self::Random if layout.blocks() > MAX_RANDOM_BLOCKS => return None,
            Self::Random => Proposal::List(random(layout, graph?, end_nodes(graph?), dice, watch)?),
            Self::Snake => {
                let (snake, is_loop) = snake(tiles, formulas, end_blocks, dice)?;
                return Some((
                    Proposal::Formula(snake),
                    if is_loop { Ends::Loop } else { ends },
                ));
            }
            Self::Hilbert | Self::Spiral => Proposal::Formula(self.curve(formulas, end_blocks)?),
            Self::Given if !self.serves(request, formulas, end_blocks) => return None,
            Self::Given => Proposal::List(request.ordering.as_ref()?.nodes(graph?)),
        };
        Some((proposal, ends))
    }
}

/// The snake for some ends, and whether it is a loop.
fn snake(
    tiles: &TileSource,
    formulas: &Formulas,
    ends: Ends<Block>,
    dice: &mut Dice,
) -> Option<(Arc<dyn Formula>, bool)> {
    let (layout, uses_own_tiles) = (&tiles.layout, tiles.uses_own_tiles());
    let closed = || Some((formulas.get(Order::Snake, Ends::Loop)?, true));
    let between = |first: Block, last: Block| {
        formulas.get(
            Order::Snake,
            Ends::Open {
                start: Some(first),
                end: Some(last),
            },
        )
    };
    let farthest = |block: Block| {
        let far = |at: u32, count: u32| if 2 * at < count { count - 1 } else { 0 };
        Block {
            y: far(block.y, layout.rows.count),
            x: far(block.x, layout.cols.count),
        }
    };
    let Ends::Open { start, end } = ends else {
        return closed();
    };
    let (first, last) = match (start, end) {
        (None, None) => return Some((formulas.get(Order::Snake, ends)?, false)),
        (Some(first), Some(last)) => (first, last),
        // The loop can be numbered from the one chosen end. But that would begin one of the user's tiles in its
        // middle, and a strip has no loop.
        _ if !uses_own_tiles && !layout.is_strip() => return closed(),
        (Some(first), None) => (first, farthest(first)),
        (None, Some(last)) => (farthest(last), last),
    };
    // With both ends in one block, the snake goes from there through all the others, and ends next door.
    let round_trip = || {
        let around = dice.cycle(&AROUND).map(|&way| first.beside(way));
        let mut loops = around
            .filter(|&last| layout.contains(last))
            .filter_map(|last| between(first, last));
        loops
            .find(|snake| snake.arms().is_empty())
            .filter(|_| !uses_own_tiles)
    };
    Some((between(first, last).or_else(round_trip)?, false))
}

/// Shuffles the search's ordering, or the snake's if that has more blocks, as it may between two ends.
fn random(
    layout: &Layout,
    graph: &BlockGraph,
    ends: Ends<Node>,
    dice: &mut Dice,
    watch: Watch<'_>,
) -> Option<Vec<Node>> {
    let mut path = ordering::search_all_blocks(layout, graph, ends, dice);
    if let Ends::Open {
        start: Some(start),
        end: Some(end),
    } = ends
        && let Some(snake) = Snake::between(layout, graph.block(start), graph.block(end))
        && snake.len() > path.len() as u64
    {
        path = snake.nodes(layout);
    }
    ordering::shuffled(graph, path, ends, dice, watch)
}

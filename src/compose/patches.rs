//! Composes the core of a shape, and splices it into a path through the rim.
//!
//! The core is cut into *patches*: side-connected sets of blocks, each within one square of 16x16 blocks. Such a set
//! has a tour from any cell to any other. So where the path hops from `u` to `v`, and both can hop into a patch that
//! is not yet toured, the hop gives way to a tour of that patch. Its own hops then take in further patches.
//!
//! Small patches keep the search for an ordering quick, and nearly sure to take every block.

use std::ops::Range;

use super::assembly::Assembly;
use super::ends::Ends;
use super::link::{Linker, Proposal, Section};
use super::tile_source::{TileId, TileSource};
use super::{Block, BlockGraph, Composition, Layout, ordering};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::{Dice, Seed};
use crate::{Cell, Size};

/// The blocks along a side of a patch's square.
pub(crate) const SIDE: u32 = 16;

/// With both ends in one block, all the others are spliced. So a larger patch waits for a better hop.
const SPLICED_BLOCKS: usize = 8;

/// A leg of a patch: its block on the board, its tile, and the steps of that.
type Part = (Block, TileId, Range<u8>);

/// The tour of a shape, from a path through its `rim` and the blocks of its core, which `is_core` marks in reading
/// order. `None` if some patch met no hop to replace.
pub(crate) fn around_core(
    layout: &Layout,
    rim: &[Cell],
    is_core: &[bool],
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Composition>, Stopped> {
    let left = is_core.iter().filter(|&&is_core| is_core).count();
    let square = Layout::new(Size {
        rows: 5 * SIDE,
        cols: 5 * SIDE,
    });
    let tiles = TileSource::new(square, None, seed);
    let mut core = Core {
        layout,
        is_waiting: is_core.to_vec(),
        left,
        tiles,
        whole_square: None,
        dice: seed.dice(),
    };
    let mut assembly = Assembly::new(layout, rim.len() + left + left / 8);
    let mut done = 0;
    for (before, &[from, to]) in (1..).zip(rim.array_windows()) {
        if let Some(parts) = core.detour(from, to) {
            assembly.push_cells(&rim[std::mem::replace(&mut done, before)..before]);
            core.follow(parts, &mut assembly, budget)?;
        }
    }
    assembly.push_cells(&rim[done..]);
    Ok((core.left == 0).then(|| assembly.finish()))
}

struct Core<'a> {
    layout: &'a Layout,
    /// For each block, whether it is of the core and not yet toured.
    is_waiting: Vec<bool>,
    left: usize,
    /// Every patch is planned as if its square were the board.
    tiles: TileSource,
    whole_square: Option<BlockGraph>,
    dice: Dice,
}

impl Core<'_> {
    /// Adds the legs of a patch, last first in `parts`, and those of every patch that they lead to.
    fn follow(
        &mut self,
        parts: Vec<Part>,
        assembly: &mut Assembly,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let mut hosts = vec![parts];
        while let Some(parts) = hosts.last_mut() {
            let Some((block, tile, steps)) = parts.pop() else {
                hosts.pop();
                continue;
            };
            budget.spend(50)?;
            let (mut to, mut guest) = (steps.end, None);
            if Block::AROUND
                .into_iter()
                .any(|way| self.waits(block.beside(way)))
            {
                let next = parts
                    .last()
                    .map(|(block, tile, steps)| self.cell(*block, *tile, steps.start));
                // The door comes first, since it most often leads into two different blocks.
                guest =
                    next.and_then(|next| self.detour(self.cell(block, tile, steps.end - 1), next));
                for step in steps.start + 1..steps.end {
                    if guest.is_none() {
                        guest = self.detour(
                            self.cell(block, tile, step - 1),
                            self.cell(block, tile, step),
                        );
                        to = if guest.is_some() { step } else { to };
                    }
                }
            }
            assembly.push_tile(block, tile, steps.start..to);
            parts.extend((to < steps.end).then_some((block, tile, to..steps.end)));
            hosts.extend(guest);
        }
        Ok(())
    }

    fn waits(&self, block: Block) -> bool {
        self.layout.contains(block) && self.is_waiting[self.layout.place(block) as usize]
    }

    fn cell(&self, block: Block, tile: TileId, step: u8) -> Cell {
        self.layout
            .area(block)
            .cell(self.tiles.tile(Block::TOP_LEFT, tile).path[usize::from(step)].into())
    }

    /// The legs, last first, of a patch that can take the place of a hop.
    fn detour(&mut self, from: Cell, to: Cell) -> Option<Vec<Part>> {
        let size = self.layout.size;
        let landings = |cell: Cell| {
            size.hops_from(cell)
                .filter(|&cell| self.waits(Block::holding(cell)))
        };
        let (entry, exit, patch) = landings(from).find_map(|entry| {
            let (first, mut patch) = (Block::holding(entry), None);
            let exit = landings(to).filter(|&exit| exit != entry).find(|&exit| {
                let (last, patch) = (
                    Block::holding(exit),
                    patch.get_or_insert_with(|| self.patch_of(first)),
                );
                patch.contains(&last) && (first != last || patch.len() <= SPLICED_BLOCKS)
            })?;
            Some((entry, exit, patch?))
        })?;
        let parts = self.tour_of(&patch, entry, exit)?;
        patch
            .iter()
            .for_each(|&block| self.is_waiting[self.layout.place(block) as usize] = false);
        self.left -= patch.len();
        Some(parts)
    }

    fn patch_of(&self, block: Block) -> Vec<Block> {
        let (mut patch, mut is_found) = (vec![block], [false; (SIDE * SIDE) as usize]);
        is_found[place_in_square(block)] = true;
        let mut done = 0;
        while let Some(&next) = patch.get(done) {
            done += 1;
            for other in Block::SIDES.map(|way| next.beside(way)) {
                if corner(other) == corner(block)
                    && self.waits(other)
                    && !std::mem::replace(&mut is_found[place_in_square(other)], true)
                {
                    patch.push(other);
                }
            }
        }
        patch
    }

    fn tour_of(&mut self, patch: &[Block], entry: Cell, exit: Cell) -> Option<Vec<Part>> {
        let (square, corner) = (&self.tiles.layout, corner(patch[0]));
        let mut is_present = [false; (SIDE * SIDE) as usize];
        patch
            .iter()
            .for_each(|&block| is_present[place_in_square(block)] = true);
        let new_graph = || BlockGraph::of_shape(square, |block| is_present[place_in_square(block)]);
        let graph = if patch.len() == is_present.len() {
            self.whole_square.get_or_insert_with(new_graph)
        } else {
            &new_graph()
        };

        let local = |cell: Cell| {
            Some(Cell {
                y: cell.y - 5 * corner.y,
                x: cell.x - 5 * corner.x,
            })
        };
        let ends = Ends::Open {
            start: local(entry),
            end: local(exit),
        };
        let nodes = ends.map(|cell| graph.node(Block::holding(cell)));
        let ordering = Proposal::List(ordering::search_all_blocks(
            square,
            graph,
            nodes,
            &mut self.dice,
        ));
        let sections =
            Linker::new(&self.tiles, Some(graph), Seed::FIXED).link(ordering, ends, &mut self.dice);
        let Section::Stored(stored) = sections?.pop()? else {
            return None;
        };
        let on_board = |(place, tile, steps): (u32, TileId, Range<u8>)| {
            (
                Block {
                    y: corner.y + place / SIDE,
                    x: corner.x + place % SIDE,
                },
                tile,
                steps,
            )
        };
        Some(stored.into_parts().rev().map(on_board).collect())
    }
}

/// The top left block of a block's square.
fn corner(block: Block) -> Block {
    Block {
        y: block.y / SIDE * SIDE,
        x: block.x / SIDE * SIDE,
    }
}

fn place_in_square(block: Block) -> usize {
    (block.y % SIDE * SIDE + block.x % SIDE) as usize
}

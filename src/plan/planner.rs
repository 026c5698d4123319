//! Picks the planner for a request, and runs it.

use std::sync::Arc;

use super::route::Route;
use super::searched::{BlockGraph, Ends, Searched};
use super::snake::Snake;
use super::stock::Stock;
use super::{Block, Layout, Order, Plan, Request};
use crate::seed::Seed;
use crate::{Cell, Error, Obstacle, Size, Window, grid, memory};

/// Up to here a search costs no time that anyone would notice, and gives more variety.
const AUTO_SEARCH_BLOCKS: u64 = 10_000;

/// The search planner stays within 1 GB up to here, and its steps within a `u32`.
const MAX_SEARCH_BLOCKS: u64 = 5_000_000;

/// At its peak, while the graph is built, counting space that is reserved and never touched.
const BYTES_PER_BLOCK: u64 = 170;

/// The part of planning that all seeds of a request share.
pub(crate) struct Planner<'a> {
    request: &'a Request,
    layout: Arc<Layout>,
    /// `None` under the snake.
    blocks: Option<Arc<BlockGraph>>,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(request: &'a Request) -> Result<Self, Error> {
        grid::check_ends(request.size, request.start, request.end, request.closed)?;
        if let Some(size) =
            request.library.as_ref().map(|library| library.size()).filter(|&size| size != Size::BLOCK)
        {
            return Err(Error::Unsupported(format!(
                "tours are built from 5x5 tiles, and this library's are {size}"
            )));
        }
        let layout = Layout::new(request.size);
        let blocks = searches(request, &layout)?.then(|| Arc::new(BlockGraph::new(&layout, |_| true)));
        Ok(Self { request, layout: Arc::new(layout), blocks })
    }

    /// Plans a tour of the 5x5 blocks for which `present` holds, with its ends among them.
    ///
    /// `None` unless the board divides into 5x5 blocks, and those present are side-connected.
    pub(crate) fn of_shape(
        request: &'a Request,
        present: impl Fn(Window) -> bool,
    ) -> Option<Result<Self, Error>> {
        let divides = request.size.rows.is_multiple_of(5) && request.size.cols.is_multiple_of(5);
        let layout = divides.then(|| Layout::new(request.size))?;
        let blocks = BlockGraph::new(&layout, |block| present(layout.area(block)));
        let checked = grid::check_ends(request.size, request.start, request.end, request.closed);
        blocks.is_side_connected().then(|| {
            checked.map(|()| Self { request, layout: Arc::new(layout), blocks: Some(Arc::new(blocks)) })
        })
    }

    pub(crate) fn plan(&self, seed: u64) -> Result<Plan, Error> {
        let Request { size, start, end, closed, .. } = *self.request;
        let seed = Seed::new(seed);
        let stock = Stock::new(Arc::clone(&self.layout), self.request.library.clone(), seed.branch(0));
        let Some(blocks) = &self.blocks else {
            let snake = Snake::new(&self.layout, closed || start.or(end).is_some(), seed);
            return Ok(Plan::new(stock, Route::Snake(snake)).renumbered(start, end));
        };

        let mut dice = seed.dice();
        let mut find = |choices: &[Ends<Cell>]| Searched::find(&stock, blocks, choices, &mut dice);
        let searched = match (start, end) {
            (Some(fixed), None) | (None, Some(fixed)) if closed && stock.may_have_gaps() => {
                // Renumbering a loop begins one of the user's tiles in its middle, so it comes last.
                let with =
                    |partner| Ends::Open { start: start.or(Some(partner)), end: end.or(Some(partner)) };
                let partnered: Vec<Ends<Cell>> = size.hops_from(fixed).map(with).collect();
                find(&partnered).or_else(|| (blocks.len() > 1).then(|| find(&[Ends::Loop]))?)
            }
            (None, _) | (_, None) if closed => find(&[Ends::Loop]),
            _ => find(&[Ends::Open { start, end }]),
        };
        let searched = searched.ok_or_else(|| self.failure(&stock))?;
        Ok(Plan::new(stock, Route::Searched(searched)).renumbered(start, end))
    }

    fn failure(&self, stock: &Stock) -> Error {
        let Request { size, start, end, .. } = *self.request;
        if self.layout.blocks() == 1 {
            return Error::NoTour(if stock.may_have_gaps() {
                Obstacle::NoTile
            } else {
                Obstacle::Exhausted(size)
            });
        }
        let lacks = |cell: &Cell, is_start: bool| {
            let (block, fixed): (Block, u8) =
                (self.layout.block_of(*cell), self.layout.index_in_block(*cell));
            let pair = |other| if is_start { (fixed, other) } else { (other, fixed) };
            (0..25).map(pair).all(|(entry, exit)| stock.choices(block, entry, exit) == 0)
        };
        Error::GaveUp(if let Some(cell) = start.filter(|cell| lacks(cell, true)) {
            format!(
                "no tile of this library starts where {cell} lies in its block; choose another --start, or add tiles"
            )
        } else if let Some(cell) = end.filter(|cell| lacks(cell, false)) {
            format!(
                "no tile of this library ends where {cell} lies in its block; choose another --end, or add tiles"
            )
        } else {
            format!(
                "found no way to link these tiles into such a tour of {size}; add tiles, or try another --seed"
            )
        })
    }
}

/// Whether a request goes to the search planner.
fn searches(request: &Request, layout: &Layout) -> Result<bool, Error> {
    let snake_cannot = match (request.start, request.end) {
        _ if request.library.is_some() => Some("a tour from your own tiles"),
        (Some(_), Some(_)) => Some("a tour with both ends chosen"),
        (start, end) if layout.is_strip() && (request.closed || start.or(end).is_some()) => {
            Some("a board one block thick that is closed or has a chosen end")
        }
        _ => None,
    };
    let blocks = layout.blocks();
    let searches = match request.order {
        Order::Auto => snake_cannot.is_some() || blocks <= AUTO_SEARCH_BLOCKS,
        Order::Search => true,
        // One block has one ordering, and may be a shape with gaps.
        Order::Snake => blocks == 1,
    };
    match snake_cannot {
        Some(what) if request.order == Order::Snake => {
            Err(Error::Unsupported(format!("the snake cannot build {what}; use --order search")))
        }
        _ if searches && blocks > MAX_SEARCH_BLOCKS => {
            let advice = snake_cannot.map_or("use --order snake".into(), |what| {
                format!("only it can build {what}, so drop that option or take a smaller board")
            });
            Err(Error::Limit(format!(
                "the search planner takes up to 5,000,000 blocks, and {} has {blocks}; {advice}",
                request.size
            )))
        }
        _ if searches && blocks > AUTO_SEARCH_BLOCKS && !memory::is_available(BYTES_PER_BLOCK * blocks) => {
            let megabytes = (BYTES_PER_BLOCK * blocks) >> 20;
            Err(Error::Limit(format!(
                "the search planner needs up to {megabytes} MB for this board; allow more memory, or take a smaller board"
            )))
        }
        _ => Ok(searches),
    }
}

//! Decides where a request's orderings come from, and offers them to the linker until one links.

use std::sync::Arc;

use super::ends::Ends;
use super::link::{Linker, Section};
use super::strategy::Strategy;
use super::tile_source::TileSource;
use super::{BlockGraph, Composition, Layout, Order, Ordering, Request, refusal};
use crate::base::message;
use crate::support::seed::Seed;
use crate::{Cell, Error, Library, Size, Window, base};

/// Up to here a search costs no time that anyone would notice, and gives more variety.
const AUTO_SEARCH_BLOCKS: u64 = 10_000;

/// The part of planning that all seeds of a request share.
pub(crate) struct Planner<'a> {
    pub(crate) request: &'a Request,
    layout: Arc<Layout>,
    /// The user's tiles, with their turned copies if those are allowed.
    library: Option<Arc<Library>>,
    sources: Vec<Strategy<'a>>,
    /// `None` if a formula can be linked without it.
    graph: Option<Arc<BlockGraph>>,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(request: &'a Request) -> Result<Self, Error> {
        base::check_ends(request.size, request.start, request.end, request.closed)?;
        let library = match &request.library {
            Some(library) if library.size() != Size::BLOCK => {
                let size = library.size();
                return Err(Error::Unsupported(message!(
                    "tours are built from 5x5 tiles, and this library's are {size}"
                )));
            }
            Some(library) if request.turn => Some(Arc::new(library.with_turned_copies())),
            library => library.clone(),
        };
        let layout = Layout::new(request.size);
        let sources = sources(request, &layout);
        refusal::check_fit(request, &layout, sources[0])?;
        let is_stored = !sources[0].is_formula() || (library.is_some() && layout.has_ordinary_blocks());
        if is_stored {
            refusal::check_room(request, &layout)?;
        }
        let graph = is_stored.then(|| Arc::new(BlockGraph::new(&layout, |_| true)));
        Ok(Self { request, layout: Arc::new(layout), library, sources, graph })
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
        let graph = BlockGraph::new(&layout, |block| present(layout.area(block)));
        let checked = base::check_ends(request.size, request.start, request.end, request.closed);
        graph.is_side_connected().then(|| {
            let (layout, graph) = (Arc::new(layout), Some(Arc::new(graph)));
            checked.map(|()| Self {
                request,
                layout,
                library: None,
                sources: Strategy::SEARCHES.into(),
                graph,
            })
        })
    }

    pub(crate) fn plan(&self, seed: u64) -> Result<Composition, Error> {
        let Request { size, start, end, closed, turn, .. } = *self.request;
        let seed = Seed::new(seed);
        let tiles = TileSource::new(Arc::clone(&self.layout), self.library.clone(), seed.branch(0));
        let mut linker = Linker::new(&tiles, self.graph.as_ref(), seed);
        let mut find = |choices: &[Ends<Cell>]| self.find(&mut linker, choices);

        let is_one_block = self.layout.blocks() == 1;
        let keeps_tiles_whole = tiles.uses_own_tiles() || (self.request.ordering.is_some() && !is_one_block);
        let sections = match (start, end) {
            (Some(fixed), None) | (None, Some(fixed)) if keeps_tiles_whole && (closed || turn) => {
                // Renumbering a loop begins a tile in its middle, so it comes last.
                let with = |partner| Ends::Open { start: start.or(partner), end: end.or(partner) };
                let partners = if closed { size.hops_from(fixed).map(Some).collect() } else { vec![None] };
                let choices: Vec<Ends<Cell>> = partners.into_iter().map(with).collect();
                find(&choices).or_else(|| (!is_one_block).then(|| find(&[Ends::Loop]))?)
            }
            (None, _) | (_, None) if closed => find(&[Ends::Loop]),
            _ => find(&[Ends::Open { start, end }]),
        };
        let sections = sections.ok_or_else(|| refusal::unlinked(self.request, &tiles))?;
        Ok(Composition::new(tiles, sections).renumbered(start, end))
    }

    /// A tour between any one of `choices` of ends.
    ///
    /// The first try nearly always succeeds, unless the library has gaps or the board has no such tour.
    fn find(&self, linker: &mut Linker<'_>, choices: &[Ends<Cell>]) -> Option<Vec<Section>> {
        self.sources.iter().find_map(|source| {
            let tries = source.rounds(linker).max(choices.len());
            choices.iter().cycle().skip(linker.dice.below(choices.len())).take(tries).find_map(|&ends| {
                let (ordering, ends) = source.propose(linker, ends)?;
                linker.link(ordering, ends)
            })
        })
    }
}

/// The sources to try, in order.
fn sources<'a>(request: &'a Request, layout: &Layout) -> Vec<Strategy<'a>> {
    let only = match (&request.ordering, request.order) {
        // One block has one ordering, and may be a shape with gaps.
        _ if layout.blocks() == 1 => Strategy::Longest,
        (Some(ordering), _) => Strategy::Given(ordering),
        // A tile that may be turned is likeliest to link along straight rows.
        (None, Order::Auto) if request.turn && request.library.is_some() => {
            return [Strategy::Snake].into_iter().chain(Strategy::SEARCHES).collect();
        }
        (None, Order::Auto) if request.library.is_none() && request.size.cells() > 4_000_000 => {
            Strategy::Snake
        }
        (None, Order::Auto) if layout.blocks() > auto_search_limit(request, layout) => Strategy::Snake,
        (None, Order::Auto | Order::Search) => return Strategy::SEARCHES.into(),
        (None, Order::Snake) => Strategy::Snake,
        (None, Order::Random) => Strategy::Random,
        (None, Order::Hilbert) => Strategy::Hilbert,
        (None, Order::Spiral) => Strategy::Spiral,
    };
    vec![only]
}

/// The most blocks on which [`Order::Auto`] searches. Every seed's tour depends on it.
fn auto_search_limit(request: &Request, layout: &Layout) -> u64 {
    let is_constrained = match (request.start, request.end) {
        (Some(_), Some(_)) => true,
        (start, end) => layout.is_strip() && (request.closed || start.or(end).is_some()),
    };
    if is_constrained || request.library.is_some() { Ordering::MAX_BLOCKS } else { AUTO_SEARCH_BLOCKS }
}

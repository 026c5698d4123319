//! Has each strategy that was chosen for a request propose orderings, until the linker can link one.

use std::sync::{Arc, OnceLock};

use super::choice::{self, EndGroups, Strategies};
use super::composition::Origin;
use super::ends::Ends;
use super::link::{Linker, Sections};
use super::ordering::Formulas;
use super::strategy::Strategy;
use super::tile_source::{OwnTiles, TileSource};
use super::{BlockGraph, Composition, Layout, Request, refusal, unlinked};
use crate::base::{check_ends, message};
use crate::support::seed::{Dice, Seed};
use crate::{Cell, Error, Message, Obstacle, Size, Watch, Window};

/// The part of planning that all seeds of a request share.
pub(crate) struct Planner {
    pub(super) request: Request,
    layout: Layout,
    own_tiles: Option<Arc<OwnTiles>>,
    orders: &'static [Strategies],
    ends: EndGroups,
    /// `None` for a formula with the built-in tiles, which needs no memory for each block.
    pub(super) graph: Option<BlockGraph>,
    pub(super) formulas: Formulas,
    /// What to advise when a seed gives up. Finding it is slow, and many seeds of a batch may need it.
    remedy: OnceLock<Message>,
}

impl Planner {
    pub(crate) fn new(request: &Request) -> Result<Self, Error> {
        Self::on(Layout::new(request.size), request)
    }

    /// The same, with the board cut in another way.
    pub(super) fn on(layout: Layout, request: &Request) -> Result<Self, Error> {
        check_ends(request.size, request.start, request.end, request.closed)?;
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
        let (orders, ends) = (
            choice::orders(request, &layout),
            choice::ends(request, &layout),
        );
        let first = orders[0][0];
        let formulas = Formulas::new(layout);
        refusal::check_fit(request, &layout, &formulas, first)?;
        let needs_graph = !first.is_formula() || library.is_some();
        if needs_graph {
            refusal::check_room(request, &layout)?;
        }
        let graph = needs_graph.then(|| BlockGraph::new(&layout));
        Ok(Self {
            request: request.clone(),
            layout,
            own_tiles: library.map(OwnTiles::new),
            orders,
            ends,
            graph,
            formulas,
            remedy: OnceLock::new(),
        })
    }

    /// Plans a tour of the 5x5 blocks for which `present` holds, with its ends among them.
    ///
    /// `None` unless the board divides into 5x5 blocks, and those present are side-connected.
    pub(crate) fn of_shape(
        request: &Request,
        present: impl Fn(Window) -> bool,
    ) -> Option<Result<Self, Error>> {
        let divides = request.size.rows.is_multiple_of(5) && request.size.cols.is_multiple_of(5);
        let layout = divides.then(|| Layout::new(request.size))?;
        let graph = BlockGraph::of_shape(&layout, |block| present(layout.area(block)));
        graph.is_side_connected().then(|| {
            check_ends(request.size, request.start, request.end, request.closed)?;
            let (ends, graph) = (choice::ends(request, &layout), Some(graph));
            Ok(Self {
                request: request.clone(),
                layout,
                own_tiles: None,
                formulas: Formulas::new(layout),
                orders: &[choice::SEARCH],
                ends,
                graph,
                remedy: OnceLock::new(),
            })
        })
    }

    pub(crate) fn plan(&self, user_seed: u64, watch: Watch<'_>) -> Result<Arc<Composition>, Error> {
        let seed = Seed::new(user_seed);
        let tiles = self.tiles(seed);
        let Some((sections, strategy, ends)) = self.link(&tiles, seed, watch) else {
            return self.fail(&tiles, watch);
        };
        let origin = self.graph.is_none().then_some(Origin {
            seed: user_seed,
            strategy,
            ends,
            symmetry: None,
        });
        let mut plan = Composition::new(tiles, sections, origin);
        if ends == Ends::Loop {
            plan.renumber(self.request.start, self.request.end);
        }
        Ok(Arc::new(plan))
    }

    pub(super) fn can_link(&self, user_seed: u64, watch: Watch<'_>) -> bool {
        let seed = Seed::new(user_seed);
        self.link(&self.tiles(seed), seed, watch).is_some()
    }

    #[inline]
    fn tiles(&self, seed: Seed) -> TileSource {
        TileSource::new(self.layout, self.own_tiles.clone(), seed.branch(0))
    }

    /// Says why nothing was linked. On one block, every tile has been tried.
    #[cold]
    fn fail<T>(&self, tiles: &TileSource, watch: Watch<'_>) -> Result<T, Error> {
        watch.check()?;
        if self.layout.blocks() == 1 {
            let obstacle = if tiles.uses_own_tiles() {
                Obstacle::NoTile
            } else {
                Obstacle::Exhausted(self.request.size)
            };
            return Err(Error::NoTour(obstacle));
        }
        let remedy = match self.remedy.get() {
            Some(remedy) => remedy,
            None => {
                let remedy = unlinked::remedy(&self.request, self.layout.blocks(), watch)?;
                self.remedy.get_or_init(|| remedy)
            }
        };
        Err(Error::GaveUp(message!(
            unlinked::cause(&self.request, tiles),
            "; ",
            remedy.clone()
        )))
    }

    /// The first tour that is linked, with its strategy and the ends that it was linked between.
    ///
    /// The first try nearly always succeeds, unless the tiles are the user's or the board has no such tour.
    #[inline]
    fn link(
        &self,
        tiles: &TileSource,
        seed: Seed,
        watch: Watch<'_>,
    ) -> Option<(Sections, Strategy, Ends<Cell>)> {
        let (mut linker, blocks) = (
            Linker::new(tiles, self.graph.as_ref(), seed),
            self.graph.as_ref().map_or(1, BlockGraph::len),
        );
        // Each order has dice of its own, so `auto` finds whatever one of its orders would find alone.
        let mut dice: [Dice; choice::MAX_ORDERS] = std::array::repeat(seed.dice());
        for choices in &self.ends {
            for (order, strategies) in self.orders.iter().enumerate() {
                let dice = &mut dice[order];
                for &strategy in *strategies {
                    let mut next = dice.below(choices.len());
                    for _ in 0..strategy.tries(tiles, blocks).max(choices.len()) {
                        if let Some((ordering, ends)) =
                            strategy.propose(self, tiles, choices[next], dice, watch)
                            && let Some(sections) = linker.link(ordering, ends, dice)
                        {
                            return Some((sections, strategy, ends));
                        }
                        if watch.is_cancelled() {
                            return None;
                        }
                        next = (next + 1) % choices.len();
                    }
                }
            }
        }
        None
    }
}

//! Finds the formula that an order has for given ends, and remembers it.

use std::sync::Arc;

use super::{Formula, Hilbert, Snake, Spiral};
use crate::compose::ends::Ends;
use crate::compose::{Block, Layout, Order};
use crate::support::Memo;

/// The number of formulas for which one board's cache is sized. It can hold more.
const EXPECTED_FORMULAS: usize = 8;

/// What a formula is looked up by: an order, and the blocks at which it must begin and end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Query {
    order: Order,
    ends: Ends<Block>,
}

/// A cache of one board's formulas. No seed affects them, so each is worked out once for a batch.
pub(in crate::compose) struct Formulas {
    layout: Layout,
    /// The formula for each order and ends that were asked for, or `None` if there is none.
    known: Memo<Query, Option<Arc<dyn Formula>>>,
}

impl Formulas {
    pub(in crate::compose) fn new(layout: Layout) -> Self {
        Self {
            layout,
            known: Memo::new(EXPECTED_FORMULAS),
        }
    }

    /// The formula of `order` that has the given `ends`, if there is one. An open snake must be
    /// given both ends, or neither.
    pub(in crate::compose) fn get(
        &self,
        order: Order,
        ends: Ends<Block>,
    ) -> Option<Arc<dyn Formula>> {
        let query = Query { order, ends };
        self.known.get(query, || self.find(order, ends)).clone()
    }

    /// Works out the formula of `order` that has the given `ends`, without using the cache. Any
    /// order but the Hilbert curve and the spiral is taken to be the snake.
    fn find(&self, order: Order, ends: Ends<Block>) -> Option<Arc<dyn Formula>> {
        match order {
            Order::Hilbert => Some(Arc::new(Hilbert::new(&self.layout, ends)?)),
            Order::Spiral => Some(Arc::new(Spiral::new(&self.layout, ends)?)),
            _ => Some(Arc::new(Snake::new(&self.layout, ends)?)),
        }
    }
}

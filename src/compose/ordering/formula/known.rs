use std::sync::Arc;

use super::{Formula, Hilbert, Snake, Spiral};
use crate::compose::ends::Ends;
use crate::compose::{Block, Layout, Order};
use crate::support::Memo;

/// `None` where an order has no formula with those ends.
type Answer = Option<Arc<dyn Formula>>;

/// The formulas of one board. No seed affects them, so each is worked out once for a whole batch.
pub(in crate::compose) struct Formulas {
    layout: Layout,
    known: Memo<(Order, Ends<Block>), Answer>,
}

impl Formulas {
    pub(in crate::compose) fn new(layout: Layout) -> Self {
        Self {
            layout,
            known: Memo::new(8),
        }
    }

    /// The formula of `order` that has these ends, if there is one. A snake must be given both ends, or neither.
    pub(in crate::compose) fn get(
        &self,
        order: Order,
        ends: Ends<Block>,
    ) -> Option<Arc<dyn Formula>> {
        let layout = &self.layout;
        let find = || -> Option<Arc<dyn Formula>> {
            Some(match (order, ends) {
                (Order::Hilbert, _) => Arc::new(Hilbert::new(layout, ends)?),
                (Order::Spiral, _) => {
                    Arc::new(Spiral::all(layout).find(|spiral| ends.suit(spiral.first_and_last()))?)
                }
                (_, Ends::Loop) => Arc::new(Snake::closed(layout)),
                (
                    _,
                    Ends::Open {
                        start: None,
                        end: None,
                    },
                ) => Arc::new(Snake::open(layout)),
                (_, Ends::Open { start, end }) => Arc::new(Snake::between(layout, start?, end?)?),
            })
        };
        self.known.get((order, ends), find).clone()
    }
}

//! A priority queue of the moves that the search for a chain would have to pay for, cheapest first.
//!
//! A search through a large board gathers millions of such offers, and most are stale by the time
//! their price comes up. A binary heap would sift each of them. Here they wait in a list for each
//! price, which is weeded and sorted only when its turn comes.

use std::collections::BTreeMap;

use super::marks::{Marks, Move, Need};
use super::spot::Spot;

/// A move, in a cover's search for a missing hop, that would turn a cell into a hole or a hole into
/// a cell. It has a price, so it waits until the search has no cheaper move left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer {
    /// A random number, which orders the offers of one price.
    pub(super) tie_break: u32,
    /// The spot that lacks a hop after the move.
    pub(super) spot: Spot,
    /// The move that leads to `spot`. `None` means that `spot` has no hop left and becomes a hole,
    /// which ends the chain.
    pub(super) by: Option<Move>,
}

impl Offer {
    /// Whether this offer, a change to a cell or a hole, is no longer worth paying for: the search
    /// has already reached the offer's spot with a hop missing. An offer that completes its chain
    /// of edits is never stale.
    fn is_stale(&self, marks: &Marks) -> bool {
        self.by.is_some() && marks.move_to(Need::to_take(self.spot)).is_some()
    }
}

/// A priority queue for the search that gives a cell a missing hop. It holds the moves that would
/// change a cell or a hole, grouped by the total price of the chain of edits up to each.
#[derive(Default)]
pub(super) struct Offers {
    /// The price of the offers in `current`. It is what the search has paid so far.
    price: u32,
    /// The offers at the present price, sorted so that the next to be taken is last.
    current: Vec<Offer>,
    /// The offers at each higher price, unsorted.
    dearer: BTreeMap<u32, Vec<Offer>>,
}

impl Offers {
    /// The total price of the changes to cells and holes along the chain of edits that a cover's
    /// search for a missing hop is now extending. It is that of the latest offer to leave this
    /// queue, or 0 before the first.
    pub(super) fn price(&self) -> u32 {
        self.price
    }

    /// Queues `offer`, a paid change to a cell or a hole of a cover. `price` is that of the whole
    /// chain of edits up to it, and so is above [`Self::price`].
    pub(super) fn add(&mut self, price: u32, offer: Offer) {
        self.dearer.entry(price).or_default().push(offer);
    }

    /// Removes and returns the cheapest of the waiting moves that change a cell or a hole of a
    /// cover, or `None` if none is left. When it goes on to a higher price, it first discards the
    /// moves of that price which lead to a cell that `marks` shows the search to have reached
    /// already.
    pub(super) fn take(&mut self, marks: &Marks) -> Option<Offer> {
        while self.current.is_empty() {
            let (price, offers) = self.dearer.pop_first()?;
            self.price = price;
            self.current = offers;
            self.current.retain(|offer| !offer.is_stale(marks));
            self.current.sort_unstable_by(|a, b| b.cmp(a));
        }
        self.current.pop()
    }
}

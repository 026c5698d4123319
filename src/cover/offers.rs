//! The moves that a search has seen and would have to pay for, from the cheapest up.
//!
//! A search through a large board gathers millions, and most are stale by the time their price comes up. A binary heap
//! would sift each of them. Here they wait in a list for each price, which is weeded and sorted only when its turn comes.

use std::collections::BTreeMap;

use super::Spot;
use super::chain::Move;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer {
    /// A random number, which orders the offers of one price.
    pub(super) tie_break: u32,
    /// Where it leads.
    pub(super) spot: Spot,
    /// With no move, the spot becomes a hole and the chain ends.
    pub(super) by: Option<Move>,
}

#[derive(Default)]
pub(super) struct Offers {
    /// The price of the offers in `current`. It is what the search has paid so far.
    price: u32,
    /// The next offer is last.
    current: Vec<Offer>,
    dearer: BTreeMap<u32, Vec<Offer>>,
}

impl Offers {
    /// The price of the latest offer that was taken, or 0 before the first.
    pub(super) fn price(&self) -> u32 {
        self.price
    }

    /// `price` is that of the whole chain, and so is above [`Self::price`].
    pub(super) fn add(&mut self, price: u32, offer: Offer) {
        self.dearer.entry(price).or_default().push(offer);
    }

    /// The cheapest offer. Those for which `is_stale` holds may be left out.
    pub(super) fn take(&mut self, is_stale: impl Fn(&Offer) -> bool) -> Option<Offer> {
        while self.current.is_empty() {
            (self.price, self.current) = self.dearer.pop_first()?;
            self.current.retain(|offer| !is_stale(offer));
            self.current.sort_unstable_by(|a, b| b.cmp(a));
        }
        self.current.pop()
    }
}

//! A queue of the things that a rule has to check again, because something near them has changed.

use std::collections::VecDeque;
use std::ops::Range;

/// A first-in, first-out queue of indices, which holds no index twice.
pub(super) struct Checklist {
    queue: VecDeque<u32>,
    /// For each index, whether adding it would do nothing: it is in the queue, or may never be.
    is_queued: Vec<bool>,
}

impl Checklist {
    /// A queue that holds all of `items`. Only those can ever be in it: adding any other index
    /// below `bound` does nothing.
    pub(super) fn full(items: Range<u32>, bound: usize) -> Self {
        Self {
            queue: items.collect(),
            is_queued: vec![true; bound],
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Puts `item` at the back of the queue, unless it is queued already.
    #[inline]
    pub(super) fn add(&mut self, item: u32) {
        let was_queued = std::mem::replace(&mut self.is_queued[item as usize], true);
        if !was_queued {
            self.queue.push_back(item);
        }
    }

    /// Removes and returns the index at the front of the queue.
    #[inline]
    pub(super) fn take(&mut self) -> Option<u32> {
        let item = self.queue.pop_front()?;
        self.is_queued[item as usize] = false;
        Some(item)
    }

    pub(super) fn clear(&mut self) {
        while let Some(item) = self.queue.pop_front() {
            self.is_queued[item as usize] = false;
        }
    }
}

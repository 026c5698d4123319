use std::collections::VecDeque;
use std::ops::Range;

/// Numbers waiting to be looked at, each once.
pub(super) struct Checklist {
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
}

impl Checklist {
    /// With all of `items` waiting. Any other number below `bound` is ignored when it is added.
    pub(super) fn full(items: Range<u32>, bound: usize) -> Self {
        Self {
            waiting: items.collect(),
            is_waiting: vec![true; bound],
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline]
    pub(super) fn add(&mut self, item: u32) {
        if !std::mem::replace(&mut self.is_waiting[item as usize], true) {
            self.waiting.push_back(item);
        }
    }

    #[inline]
    pub(super) fn take(&mut self) -> Option<u32> {
        self.waiting
            .pop_front()
            .inspect(|&item| self.is_waiting[item as usize] = false)
    }
}

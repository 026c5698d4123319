//! Counts the work of a long search, and lets the search be interrupted.
//!
//! Work is counted in units of roughly one look at an edge, and the count is the same on every
//! machine. Searches share out their effort by this count and never by a clock. So a timeout can
//! cut an answer off, but cannot change it.

use crate::Error;
use crate::support::memory;

/// The units of work that a [`WorkBudget`] lets pass between two checks of whether to stop.
const POLL_WORK: u64 = 1 << 16;

/// The most items that [`WorkBudget::filled`] writes before it charges for more work.
const FILL_CHUNK: usize = 1 << 20;

/// The number of items that [`WorkBudget::filled`] writes for one unit of work.
const FILLED_PER_WORK: usize = 8;

/// The error of work that a [`WorkBudget`] has stopped: it was cancelled, ran out of time or of its
/// allowance, or would not fit in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// A counter of work done, which now and then asks its owner whether the work may go on.
pub(crate) struct WorkBudget<'a> {
    spent: u64,
    /// The value of `spent` at which the budget next checks whether to stop.
    next_poll: u64,
    /// The value of `spent` past which work is stopped. It is `u64::MAX` outside [`Self::at_most`].
    limit: u64,
    /// Whether [`Self::require`] has ever found too little memory.
    is_short_of_memory: bool,
    /// The owner's test of whether the work may go on. Its argument is the work spent so far.
    may_go_on: Box<dyn Fn(u64) -> bool + 'a>,
}

impl<'a> WorkBudget<'a> {
    /// A budget that stops the work when `may_go_on`, given the work spent so far, returns `false`.
    pub(crate) fn new(may_go_on: impl Fn(u64) -> bool + 'a) -> Self {
        Self {
            spent: 0,
            next_poll: 0,
            limit: u64::MAX,
            is_short_of_memory: false,
            may_go_on: Box::new(may_go_on),
        }
    }

    /// Runs `work` with a budget that has no limit of time or work, and returns its result. Panics
    /// if `work` is stopped all the same, as it is when it asks the budget for more memory than
    /// there is.
    pub(crate) fn unlimited<T>(work: impl FnOnce(&mut Self) -> Result<T, Stopped>) -> T {
        let mut budget = Self::new(|_| true);
        work(&mut budget).expect("nothing stops this budget")
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts `work` more units, and now and then checks whether the work must stop.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.spent += work as u64;
        if self.spent < self.next_poll {
            Ok(())
        } else {
            self.poll()
        }
    }

    /// Stops the work if it is past its limit or the owner says so, and otherwise schedules the
    /// next such check.
    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        if self.spent > self.limit || !(self.may_go_on)(self.spent) {
            return Err(Stopped);
        }
        self.next_poll = self.spent + POLL_WORK;
        Ok(())
    }

    /// Runs the function `part`, and returns its result, or `None` if it was stopped for taking
    /// more than `allowance` units of work. A stop for any other reason is passed on as an error.
    /// The allowance is checked only every [`POLL_WORK`] units, so `part` may overrun it.
    pub(crate) fn at_most<T>(
        &mut self,
        allowance: u64,
        part: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let outer_limit = self.limit;
        let own_limit = self.spent.saturating_add(allowance);
        self.limit = own_limit.min(outer_limit);
        let outcome = part(self);
        self.limit = outer_limit;
        match outcome {
            Err(Stopped) if self.spent > own_limit => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Stops the work unless the system would grant `bytes` of memory. After one shortage, every
    /// later call fails too.
    pub(crate) fn require(&mut self, bytes: u64) -> Result<(), Stopped> {
        self.is_short_of_memory |= !memory::is_available(bytes);
        if self.is_short_of_memory {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Returns `Ok(answer)`, where `answer` is the outcome of the work that this budget counted. If
    /// memory ran short during that work, returns the error for a shortage instead, since more time
    /// would not help.
    pub(crate) fn finish<T>(&self, answer: T) -> Result<T, Error> {
        if self.is_short_of_memory {
            Err(memory::shortage())
        } else {
            Ok(answer)
        }
    }

    /// The error to report for stopped work that had no timeout: a shortage of memory if there was
    /// one, and otherwise [`Error::Cancelled`].
    pub(crate) fn why_stopped(&self) -> Error {
        if self.is_short_of_memory {
            memory::shortage()
        } else {
            Error::Cancelled
        }
    }

    /// A list of `len` copies of `value`. Filling a long list is slow, so it counts as work, and
    /// can be stopped.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Stopped> {
        self.require((len * size_of::<T>()) as u64)?;
        let mut list = Vec::with_capacity(len);
        while list.len() < len {
            let more = (len - list.len()).min(FILL_CHUNK);
            self.spend(more / FILLED_PER_WORK)?;
            list.resize(list.len() + more, value.clone());
        }
        Ok(list)
    }
}

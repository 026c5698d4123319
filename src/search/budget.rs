use crate::Error;
use crate::support::memory;

/// The work between two calls of `may_go_on`. A unit is roughly one look at an edge.
const POLL_WORK: u64 = 1 << 16;

/// Work was broken off from outside, or would not fit in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Counts work, the same on every machine, and now and then asks whether to go on.
///
/// Searches share out their effort by this count and never by a clock. So a timeout can cut an
/// answer off, but cannot change it.
pub(crate) struct WorkBudget<'a> {
    spent: u64,
    next_poll: u64,
    /// The count past which the work of [`Self::at_most`] stops.
    limit: u64,
    is_short_of_memory: bool,
    /// It is told the work spent so far.
    may_go_on: Box<dyn Fn(u64) -> bool + 'a>,
}

impl<'a> WorkBudget<'a> {
    pub(crate) fn new(may_go_on: impl Fn(u64) -> bool + 'a) -> Self {
        Self {
            spent: 0,
            next_poll: 0,
            limit: u64::MAX,
            is_short_of_memory: false,
            may_go_on: Box::new(may_go_on),
        }
    }

    /// Runs `work` with a budget that never stops it.
    pub(crate) fn unlimited<T>(work: impl FnOnce(&mut Self) -> Result<T, Stopped>) -> T {
        work(&mut Self::new(|_| true)).expect("nothing stops this budget")
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.spent += work as u64;
        if self.spent < self.next_poll {
            Ok(())
        } else {
            self.poll()
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        if self.spent > self.limit || !(self.may_go_on)(self.spent) {
            return Err(Stopped);
        }
        self.next_poll = self.spent + POLL_WORK;
        Ok(())
    }

    /// Runs `part` of the work, and breaks it off if it takes more than `allowance`. That gives `None`.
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

    /// Stops the work unless the system would grant this many bytes.
    pub(crate) fn require(&mut self, bytes: u64) -> Result<(), Stopped> {
        self.is_short_of_memory |= !memory::is_available(bytes);
        if self.is_short_of_memory {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// The work's `answer`, unless memory ran short, which more time would not mend.
    pub(crate) fn finish<T>(&self, answer: T) -> Result<T, Error> {
        if self.is_short_of_memory {
            Err(memory::shortage())
        } else {
            Ok(answer)
        }
    }

    /// The error for work that only a watch or a lack of memory can have stopped.
    pub(crate) fn why_stopped(&self) -> Error {
        self.finish(()).err().unwrap_or(Error::Cancelled)
    }

    /// A list of `len` copies of `value`. Filling a long one is slow, so that can be broken off too.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Stopped> {
        self.require((len * size_of::<T>()) as u64)?;
        let mut list = Vec::with_capacity(len);
        while list.len() < len {
            let more = (len - list.len()).min(1 << 20);
            self.spend(more / 8)?;
            list.resize(list.len() + more, value.clone());
        }
        Ok(list)
    }
}

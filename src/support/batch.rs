//! Which seeds a batch tries, and which of their results it keeps.

use super::seed::Seed;
use super::seen::Seen;
use crate::base::message;
use crate::{Advice, Error, Message};

/// Later seeds have at most 15 digits, which R, JavaScript and spreadsheets all hold exactly.
const SEEDS: u64 = 1_000_000_000_000_000;

/// The draws that are allowed for each result that is found. Finding all the tours of 5x5 takes about 30.
const DRAWS_PER_RESULT: u64 = 200;

/// After so many repeats in a row, it is worth counting whether any results are left.
const SUSPICIOUS_REPEATS: u64 = 100;

/// The seeds in a row that may give up, beyond what the batch has so far shown to be usual.
const FAILURES_IN_A_ROW: u64 = 40;

/// How many tours or puzzles to make. A number converts to so many different ones.
///
/// The first is that of the seed itself. The others have seeds of their own, which are drawn from it, so batches of
/// different seeds are unrelated. A seed that gives up, or gives a repeat, is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Batch {
    count: u64,
    repeats: bool,
}

impl Batch {
    /// The most that can be kept apart, which takes under 2 GB.
    pub const MAX_DIFFERENT: u64 = 100_000_000;

    /// So many different ones.
    pub const fn new(count: u64) -> Self {
        Self {
            count,
            repeats: false,
        }
    }

    /// Makes them independent draws, which may repeat. That takes constant memory, and has no limit.
    pub const fn repeats(self, repeats: bool) -> Self {
        Self { repeats, ..self }
    }

    /// How many.
    pub const fn count(self) -> u64 {
        self.count
    }

    /// Whether it is within the limit.
    ///
    /// # Errors
    /// [`Error::Limit`] for more different ones than [`Self::MAX_DIFFERENT`].
    pub fn check(self) -> Result<(), Error> {
        if self.repeats || self.count <= Self::MAX_DIFFERENT {
            return Ok(());
        }
        Err(Error::Limit(message!(
            "a batch keeps up to 100,000,000 apart; ask for fewer, or allow ",
            Advice::Repeats
        )))
    }

    /// The seeds to try, by number.
    pub(crate) fn seeds(first: u64) -> impl Fn(u64) -> u64 + Copy {
        let later = Seed::new(first).branch(u64::MAX);
        move |draw| {
            if draw == 0 {
                first
            } else {
                later.word(draw) % SEEDS
            }
        }
    }
}

impl From<u64> for Batch {
    fn from(count: u64) -> Self {
        Self::new(count)
    }
}

/// What a seed gave: a hash that equal results share, or why it gave up.
pub(crate) type Drawn = Result<u64, Message>;

/// Tells a seed that gave up from a failure that any seed would meet.
pub(crate) fn unless_given_up<T>(result: Result<T, Error>) -> Result<Result<T, Message>, Error> {
    match result {
        Err(Error::GaveUp(cause)) => Ok(Err(cause)),
        other => other.map(Ok),
    }
}

/// Is shown what each seed gave, in turn, and says which to keep and when to stop.
pub(crate) struct Sieve<'a> {
    batch: Batch,
    /// Two results that share a hash are taken for one, so a chance match loses a result and never repeats one.
    seen: Seen,
    found: u64,
    draws_left: u64,
    failures: u64,
    /// Since the last result that was kept.
    recent_repeats: u64,
    recent_failures: u64,
    count_all: Option<Box<dyn FnOnce() -> Option<u64> + 'a>>,
    all: Option<u64>,
    /// For the advice in [`Error::Shortfall`].
    mixing_reaches_all: bool,
}

impl<'a> Sieve<'a> {
    /// It tries `patience` seeds at least. `count_all` gives how many results there are, if that can be known.
    pub(crate) fn new(
        batch: Batch,
        patience: u64,
        count_all: impl FnOnce() -> Option<u64> + 'a,
    ) -> Result<Self, Error> {
        batch.check().map(|()| Self {
            batch,
            seen: Seen::new(batch.count),
            found: 0,
            draws_left: patience + FAILURES_IN_A_ROW,
            failures: 0,
            recent_repeats: 0,
            recent_failures: 0,
            count_all: Some(Box::new(count_all)),
            all: None,
            mixing_reaches_all: false,
        })
    }

    pub(crate) fn mixing_reaches_all(self, mixing_reaches_all: bool) -> Self {
        Self {
            mixing_reaches_all,
            ..self
        }
    }

    pub(crate) fn found(&self) -> u64 {
        self.found
    }

    pub(crate) fn is_done(&self) -> bool {
        self.found == self.batch.count
    }

    /// Whether to keep the next seed's result. It fails once there is no hope of enough.
    pub(crate) fn keeps(&mut self, drawn: &Drawn) -> Result<bool, Error> {
        self.draws_left -= 1;
        match drawn {
            &Ok(hash) if self.batch.repeats || self.seen.insert(hash)? => {
                (self.found, self.draws_left) = (
                    self.found + 1,
                    self.draws_left.saturating_add(DRAWS_PER_RESULT),
                );
                (self.failures, self.recent_failures, self.recent_repeats) =
                    (self.failures + self.recent_failures, 0, 0);
                return Ok(true);
            }
            Ok(_) => self.recent_repeats += 1,
            Err(_) => self.recent_failures += 1,
        }
        if let Some(count_all) = self
            .count_all
            .take_if(|_| self.recent_repeats == SUSPICIOUS_REPEATS)
        {
            self.all = count_all();
        }
        let usual_failures = 1 + self.failures / self.found.max(1) + self.recent_repeats;
        let is_all = self.all == Some(self.found);
        match drawn {
            _ if !is_all
                && self.draws_left > 0
                && self.recent_failures < FAILURES_IN_A_ROW * usual_failures =>
            {
                Ok(false)
            }
            Err(cause) if self.found == 0 => Err(Error::GaveUp(cause.clone())),
            _ => Err(Error::Shortfall {
                found: self.found,
                wanted: self.batch.count,
                all: self.all,
                mixing_reaches_all: self.mixing_reaches_all,
            }),
        }
    }

    /// Says what it will soon be shown, which makes that quicker.
    #[inline]
    pub(crate) fn expect(&self, drawn: &Drawn) {
        drawn.iter().for_each(|&hash| self.seen.expect(hash));
    }

    /// The results that are kept, from `make` and the seeds that follow from `first_seed`. An error is the last item.
    pub(crate) fn sift<T>(
        mut self,
        first_seed: u64,
        make: impl Fn(u64) -> Result<T, Error>,
        hash: impl Fn(&T) -> u64,
    ) -> impl Iterator<Item = Result<T, Error>> {
        let (mut seeds, mut has_failed) = ((0..).map(Batch::seeds(first_seed)), false);
        std::iter::from_fn(move || {
            let (is_over, mut attempt) = (has_failed || self.is_done(), |seed: u64| {
                let made = unless_given_up(make(seed))?;
                let keeps = self.keeps(&made.as_ref().map(&hash).map_err(Message::clone))?;
                Ok(made.ok().filter(|_| keeps))
            });
            let next = (!is_over).then(|| seeds.find_map(|seed| attempt(seed).transpose()))??;
            has_failed = next.is_err();
            Some(next)
        })
    }
}

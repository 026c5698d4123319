//! The options that ask for several tours or puzzles at once.

use std::num::NonZero;

use tilehop::{Batch, Error};

use super::positive;

#[derive(clap::Args)]
pub struct Batching {
    /// Make N different ones
    #[arg(short = 'n', value_name = "N", value_parser = positive::<NonZero<u64>>)]
    #[arg(long_help = "\
        Make N different ones. The first is the one that --seed gives, and each of the others \
        has a seed of its own.")]
    count: Option<NonZero<u64>>,
    /// With -n, pick each one independently, so that some may be the same
    #[arg(long, requires = "count")]
    repeats: bool,
}

impl Batching {
    /// The batch that `-n` asks for, or `None` without that option. It fails if the library would
    /// refuse such a batch.
    pub fn batch(&self) -> Result<Option<Batch>, Error> {
        let Some(count) = self.count else {
            return Ok(None);
        };
        let batch = Batch::new(count.get()).repeats(self.repeats);
        batch.check()?;
        Ok(Some(batch))
    }

    /// Whether the same tour may come more than once in the batch.
    pub fn allows_repeats(&self) -> bool {
        self.repeats
    }
}

//! The options that ask for several tours or puzzles at once.

use std::num::NonZero;

use tilehop::{Batch, Error};

use super::positive;

#[derive(clap::Args)]
pub struct Batching {
    /// Make N different ones. The first is the seed's own, and each has a seed that makes it alone
    #[arg(short = 'n', value_name = "N", value_parser = positive::<NonZero<u64>>)]
    count: Option<NonZero<u64>>,
    /// Make them independent draws, which may repeat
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

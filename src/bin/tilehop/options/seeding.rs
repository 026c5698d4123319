//! The option `--seed`. This is the only place where the program draws on the system's randomness
//! for a result.

use std::str::FromStr;

use rand::TryRng;

use crate::exit::say;

/// The bound below which `--seed random` draws its seed. A seed then has at most 15 digits, which
/// spreadsheets and R keep exactly.
const RANDOM_SEEDS: u64 = 1_000_000_000_000_000;

/// The value of `--seed`.
#[derive(Clone, Copy)]
enum Seed {
    Given(u64),
    Random,
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        // A table groups the digits of a long seed with underscores.
        let digits = text.replace('_', "");
        digits
            .parse()
            .map(Self::Given)
            .map_err(|_| "a seed is `random`, or a whole number from 0 to 2^64 - 1")
    }
}

#[derive(clap::Args)]
pub struct Seeding {
    /// Vary the result: a number, or `random`
    #[arg(
        long,
        value_name = "S",
        default_value = "0",
        allow_negative_numbers = true
    )]
    #[arg(long_help = "\
        Choose another result. The same number always gives the same one, and `random` picks a \
        number and reports it.")]
    seed: Seed,
}

impl Seeding {
    pub fn is_random(&self) -> bool {
        matches!(self.seed, Seed::Random)
    }

    /// The seed that was given. For `--seed random`, each call draws a new one, and reports it on
    /// standard error.
    pub fn seed(&self) -> anyhow::Result<u64> {
        if let Seed::Given(seed) = self.seed {
            return Ok(seed);
        }
        let drawn = rand::rngs::SysRng
            .try_next_u64()
            .map_err(|error| anyhow::anyhow!("cannot draw a seed ({error}); give a number"))?;
        let seed = drawn % RANDOM_SEEDS;
        say(format_args!("seed {seed}"));
        Ok(seed)
    }
}

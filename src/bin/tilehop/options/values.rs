//! Parsers for kinds of value that many options take.

use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilehop::Error;

/// The number of threads that tells the library to use one for each core.
const ALL_CORES: usize = 0;

/// A clap parser that accepts one of the `values`, each under the name that `name` gives it.
pub fn named_among<T>(
    values: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = Error> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(|name| name.parse())
}

/// Parses a whole number of at least 1. `T` must be a `NonZero` type, which is what refuses 0.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse()
        .map_err(|_| "give a whole number, at least 1 and under 2^64")
}

/// Parses a number of seconds, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const ADVICE: &str = "give a number of seconds, such as 30 or 0.5";
    let seconds = text.parse().map_err(|_| ADVICE)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| ADVICE)
}

/// The number of threads to tell the library to use, given the value of `--threads`.
pub fn thread_count(threads: Option<NonZero<usize>>) -> usize {
    threads.map_or(ALL_CORES, NonZero::get)
}

//! Numbers as messages and columns need them.

/// The number of digits that `number` has in decimal.
#[inline]
pub(crate) fn digits(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// Writes `count` and then `noun`, with a plural s where it needs one: `1 cell`, `2 cells`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

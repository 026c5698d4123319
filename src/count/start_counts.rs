//! The number of tours from each start cell, in a form that is ready to print or to draw.

use std::fmt;

use num_bigint::BigUint;

use super::Estimate;
use crate::{Error, Size};

/// The tours from each start, to be shown. It displays as a grid, and
/// [`Output::write_start_counts`](crate::Output::write_start_counts) draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct StartCounts {
    size: Size,
    /// Whether the numbers of tours were counted exactly, and not estimated.
    is_exact: bool,
    /// The number of tours from each cell, in reading order, as its text reads.
    values: Vec<f64>,
    /// The number of tours from each cell, in reading order, as it is printed.
    texts: Vec<String>,
}

impl StartCounts {
    /// From a count for each cell, in reading order.
    ///
    /// # Errors
    /// [`Error::BufferLength`] if there are more or fewer.
    pub fn exact(size: Size, counts: &[BigUint]) -> Result<Self, Error> {
        let texts: Vec<String> = counts.iter().map(BigUint::to_string).collect();
        Ok(Self {
            size,
            is_exact: true,
            values: parse_values(size, &texts)?,
            texts,
        })
    }

    /// From an estimate for each cell, in reading order.
    ///
    /// # Errors
    /// As for [`Self::exact`].
    pub fn estimated(size: Size, estimates: &[Estimate]) -> Result<Self, Error> {
        let texts: Vec<String> = estimates
            .iter()
            .map(|estimate| format!("{:.2e}", estimate.value))
            .collect();
        Ok(Self {
            size,
            is_exact: false,
            values: parse_values(size, &texts)?,
            texts,
        })
    }

    /// The size of the board.
    #[inline]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Whether the numbers of tours were counted exactly, and not estimated.
    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The number of tours from each cell, in reading order, rounded as it is printed.
    #[inline]
    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    /// The printed numbers of tours, one row of the board at a time.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.texts.chunks(self.size.cols as usize)
    }

    /// The number of tours from each cell, as lines of text in aligned columns. Each cell's padded
    /// text goes through `paint`, in reading order, which may add colour.
    pub(crate) fn grid(&self, mut paint: impl FnMut(String) -> String) -> String {
        let width = self.texts.iter().map(String::len).max().unwrap_or(0);
        let mut grid = String::new();
        for row in self.rows() {
            for (x, text) in row.iter().enumerate() {
                let gap = if x == 0 { "" } else { " " };
                grid += &paint(format!("{gap}{text:>width$}"));
            }
            grid.push('\n');
        }
        grid
    }
}

/// Reads each of `texts` as a number. Fails unless there is one for each cell of a board of `size`.
fn parse_values(size: Size, texts: &[String]) -> Result<Vec<f64>, Error> {
    if texts.len() as u64 != size.cells() {
        return Err(Error::BufferLength {
            needed: size.cells(),
            found: texts.len(),
        });
    }
    let values = texts.iter().map(|text| text.parse().unwrap_or(0.0));
    Ok(values.collect())
}

impl fmt::Display for StartCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grid(|text| text))
    }
}

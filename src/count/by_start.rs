//! Counts from each start. Starts that are images of each other count the same, so only one of each class is counted.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;

use super::{Count, Estimate, composed};
use crate::base::message;
use crate::support::seed::Seed;
use crate::{Advice, Cell, Error, Size};

/// By default the estimates of all starts share this many times the samples of one estimate.
const SAMPLES_IN_ALL: u64 = 2;

impl Count<'_> {
    /// A count by `method`, such as [`Count::exact`], for each start cell in reading order.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if a start is set, and any error of `method`.
    pub fn by_start<T: Clone>(
        &self,
        method: impl Fn(&Count<'_>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let (classes, mut counts) = (self.classes()?, BTreeMap::new());
        for (done, &start) in (0..).zip(classes.keys()) {
            let report = |part: u64, parts: u64| {
                self.watch
                    .report(done * 100 + part * 100 / parts, classes.len() as u64 * 100)
            };
            counts.insert(
                start,
                method(&Count {
                    start: Some(start),
                    watch: self.watch.progress(&report),
                    ..*self
                })?,
            );
        }
        Ok(self
            .size
            .iter()
            .map(|start| counts[&self.class(start)].clone())
            .collect())
    }

    /// An estimate of all the tours, and one for each start cell in reading order. The starts share the `samples`,
    /// whose default takes about twenty seconds on two cores.
    ///
    /// # Errors
    /// As for [`Self::by_start`] and [`Self::estimate`].
    pub fn estimate_by_start(
        &self,
        samples: impl Into<Option<u64>>,
    ) -> Result<(Estimate, Vec<Estimate>), Error> {
        let classes = self.classes()?;
        let samples = samples
            .into()
            .unwrap_or(SAMPLES_IN_ALL * self.default_samples())
            .div_ceil(classes.len() as u64);
        // Each class has a seed of its own, so that their errors are independent.
        let seed = |start: Option<Cell>| {
            Seed::new(self.seed).word(start.map_or(0, |start| self.size.index(start) as u64))
        };
        let estimates = self.by_start(|count| count.seed(seed(count.start)).estimate(samples))?;

        let parts = || {
            classes
                .iter()
                .map(|(&start, &members)| (estimates[self.size.index(start)], f64::from(members)))
        };
        let value: f64 = parts().map(|(part, members)| members * part.value).sum();
        let error = |(part, members): (Estimate, f64)| {
            members * part.value / value * (part.high / part.value).ln()
        };
        let errors = parts().filter(|(part, _)| part.value > 0.0).map(error);
        let spread = errors.map(|error| error * error).sum::<f64>().sqrt().exp();
        let samples = parts().map(|(part, _)| part.samples).sum();
        Ok((
            Estimate {
                value,
                low: value / spread,
                high: value * spread,
                samples,
            },
            estimates,
        ))
    }

    /// The first start of each class, with the number of its members.
    fn classes(&self) -> Result<BTreeMap<Cell, u32>, Error> {
        if self.start.is_some() {
            return Err(Error::Unsupported(message!(
                Advice::ByStart,
                " counts every start; drop ",
                Advice::Start
            )));
        }
        if self.size.cells() > 25 * composed::MAX_BLOCKS {
            return Err(Error::Limit(message!(
                Advice::ByStart,
                " takes up to 3,200 cells; count one ",
                Advice::Start,
                " at a time"
            )));
        }
        let mut classes = BTreeMap::new();
        self.size
            .iter()
            .for_each(|start| *classes.entry(self.class(start)).or_default() += 1);
        Ok(classes)
    }

    /// The first of a start's images, under the symmetries that keep the end.
    fn class(&self, start: Cell) -> Cell {
        let keeps_end = |&(index, _): &(usize, Cell)| {
            self.end
                .is_none_or(|end| self.size.images(end).nth(index) == Some(end))
        };
        self.size
            .images(start)
            .enumerate()
            .filter(keeps_end)
            .map(|(_, image)| image)
            .min()
            .unwrap_or(start)
    }
}

/// The tours from each start, to be shown. It displays as a grid, and
/// [`Output::write_start_counts`](crate::Output::write_start_counts) draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct StartCounts {
    pub(crate) size: Size,
    pub(crate) is_exact: bool,
    pub(crate) values: Vec<f64>,
    texts: Vec<String>,
}

impl StartCounts {
    /// From a count for each cell, in reading order.
    ///
    /// # Errors
    /// [`Error::BufferLength`] if there are more or fewer.
    pub fn exact(size: Size, counts: &[BigUint]) -> Result<Self, Error> {
        Self::new(size, true, counts.iter().map(BigUint::to_string).collect())
    }

    /// From an estimate for each cell, in reading order.
    ///
    /// # Errors
    /// As for [`Self::exact`].
    pub fn estimated(size: Size, estimates: &[Estimate]) -> Result<Self, Error> {
        Self::new(
            size,
            false,
            estimates
                .iter()
                .map(|estimate| format!("{:.2e}", estimate.value))
                .collect(),
        )
    }

    fn new(size: Size, is_exact: bool, texts: Vec<String>) -> Result<Self, Error> {
        if texts.len() as u64 != size.cells() {
            return Err(Error::BufferLength {
                needed: size.cells(),
                found: texts.len(),
            });
        }
        Ok(Self {
            size,
            is_exact,
            values: texts
                .iter()
                .map(|text| text.parse().unwrap_or(0.0))
                .collect(),
            texts,
        })
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.texts.chunks(self.size.cols as usize)
    }

    /// The grid, with each cell's padded text as `paint` has it.
    pub(crate) fn grid(&self, mut paint: impl FnMut(String) -> String) -> String {
        let width = self.texts.iter().map(String::len).max().unwrap_or(0);
        let mut cell =
            |(x, text): (usize, &String)| paint(format!("{text:>0$}", width + usize::from(x > 0)));
        self.rows()
            .map(|row| row.iter().enumerate().map(&mut cell).collect::<String>() + "\n")
            .collect()
    }
}

impl fmt::Display for StartCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grid(|text| text))
    }
}

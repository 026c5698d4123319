//! Counts and lists the tours that complete a board.

use std::ops::Range;

use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::engine::{Engine, Portfolio, Problem, Product, Progress, reduce};
use super::playfield::{Playfield, Posed, Steps};
use crate::count;
use crate::search::{Node, Stopped, WorkBudget};
use crate::{Board, Error};

/// Listing gets this much work before `count::paths` is tried, which takes longer to set up.
const LISTING_WORK: u64 = 3_000_000;

/// How many ways there are to complete a board. A tour and its reverse are two, if both fit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The number that are known to exist, up to the limit.
    pub count: BigUint,
    /// Whether it is proved that there are no more. If not, the limit or the time was reached.
    pub exact: bool,
}

impl Completions {
    /// Whether it is proved that there is exactly one.
    pub fn is_unique(&self) -> bool {
        self.exact && self.count == 1_u8.into()
    }

    fn at_least(count: impl Into<BigUint>) -> Self {
        Self {
            count: count.into(),
            exact: false,
        }
    }

    fn exactly(count: impl Into<BigUint>) -> Self {
        Self {
            count: count.into(),
            exact: true,
        }
    }
}

impl Serialize for Completions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("Completions", 2)?;
        // As a string, because JavaScript rounds integers above 2^53.
        report.serialize_field("count", &self.count.to_string())?;
        report.serialize_field("exact", &self.exact)?;
        report.end()
    }
}

/// The parts of a problem are independent, so their counts multiply.
pub(super) fn count(
    field: &Playfield<'_>,
    steps: &Steps,
    limit: Option<u64>,
    budget: &mut WorkBudget<'_>,
) -> Completions {
    let (mut counters, mut numberings) = (Vec::new(), 0);
    let mut count_parts = || {
        let Posed { problem, shifts } = field.pose(steps, budget)?;
        let Some(reduction) = reduce(&problem, budget)? else {
            return Ok(());
        };
        drop(problem);
        counters = reduction
            .parts
            .into_iter()
            .map(|part| Counter::new(part.problem))
            .collect();
        numberings = shifts.len();
        // Every part needs one solution before more of any are worth anything.
        for counter in &mut counters {
            counter.count_to(1, budget)?;
            if counter.found == 0 {
                numberings = 0;
                return Ok(());
            }
        }
        let mut others = numberings as u128;
        for counter in &mut counters {
            counter.count_to(
                limit.map_or(u128::MAX, |limit| u128::from(limit).div_ceil(others)),
                budget,
            )?;
            others = others.saturating_mul(counter.found);
        }
        Ok::<(), Stopped>(())
    };
    let is_finished = field.len == 0 || count_parts().is_ok();
    let count = counters
        .iter()
        .fold(BigUint::from(numberings), |product, counter| {
            product * counter.found
        });
    match limit.map(BigUint::from) {
        Some(limit) if count >= limit => Completions::at_least(limit),
        _ => Completions {
            count,
            exact: is_finished,
        },
    }
}

/// Counts the solutions of one part.
struct Counter {
    /// `None` unless it could be counted without listing. That cannot honour clues between the ends.
    sweepable: Option<Problem>,
    /// `None` once all are counted.
    engine: Option<Box<Portfolio>>,
    found: u128,
}

impl Counter {
    fn new(problem: Problem) -> Self {
        let may_sweep =
            !problem.has_inner_clues() && problem.graph.len() as u64 <= count::MAX_CELLS;
        let sweepable = may_sweep.then(|| problem.clone());
        Self {
            engine: Some(Box::new(Portfolio::new(problem))),
            sweepable,
            found: 0,
        }
    }

    /// Counts on until there are `wanted`, or no more.
    fn count_to(&mut self, wanted: u128, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        // Counting without listing is slow to show that there is none.
        let mut sweepable = self.sweepable.as_ref().filter(|_| self.found > 0);
        let until = budget.spent() + LISTING_WORK;
        while let Some(engine) = self.engine.as_mut().filter(|_| self.found < wanted) {
            match engine.run(sweepable.map_or(u64::MAX, |_| until), budget)? {
                Progress::Found(_) => self.found += 1,
                Progress::Exhausted => self.engine = None,
                Progress::Paused => {
                    if let Some(problem) = sweepable.take()
                        && let Some(all) = count::paths(&problem.graph, problem.goal(), budget)?
                    {
                        (self.found, self.engine) = (all, None);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The completions of a board, one at a time.
struct Listing<'a> {
    field: &'a Playfield<'a>,
    steps: &'a Steps,
    engine: Product,
    /// Each solution is given once for each of `shifts`.
    shifts: Range<usize>,
    solution: Vec<Node>,
    shifts_left: Range<usize>,
}

impl<'a> Listing<'a> {
    /// The shape must have a cell.
    fn new(
        field: &'a Playfield<'a>,
        steps: &'a Steps,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let Posed { problem, shifts } = field.pose(steps, budget)?;
        Ok(Self {
            field,
            steps,
            engine: Product::new(&problem, budget)?,
            shifts,
            solution: Vec::new(),
            shifts_left: 0..0,
        })
    }

    fn next(&mut self, budget: &mut WorkBudget<'_>) -> Result<Option<Board>, Stopped> {
        if self.shifts_left.is_empty() {
            let Progress::Found(solution) = self.engine.run(u64::MAX, budget)? else {
                return Ok(None);
            };
            (self.solution, self.shifts_left) = (solution, self.shifts.clone());
        }
        budget.spend(4 * self.field.len)?;
        let path = self
            .field
            .tour(&self.solution, self.shifts_left.start, self.steps);
        self.shifts_left.start += 1;
        Ok(Some(self.field.board.with_path(path)))
    }
}

/// Shows `visit` each completion as it is found.
pub(super) fn list(
    field: &Playfield<'_>,
    steps: &Steps,
    limit: Option<u64>,
    budget: &mut WorkBudget<'_>,
    mut visit: impl FnMut(Board) -> Result<(), Error>,
) -> Result<Completions, Error> {
    if field.len == 0 {
        return Ok(Completions::exactly(0_u8));
    }
    let Ok(mut listing) = Listing::new(field, steps, budget) else {
        return Ok(Completions::at_least(0_u8));
    };
    let mut given = 0;
    while Some(given) != limit {
        match listing.next(budget) {
            Ok(Some(board)) => visit(board)?,
            Ok(None) => return Ok(Completions::exactly(given)),
            Err(Stopped) => break,
        }
        given += 1;
    }
    Ok(Completions::at_least(given))
}

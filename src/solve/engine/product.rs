//! Solves a whole problem, as every combination of the solutions of its parts.

use super::reduce::{Part, Reduction, reduce};
use super::{Engine, Portfolio, Problem, Progress};
use crate::search::{Stopped, WorkBudget};

/// Counts through the combinations as an odometer does, with the last part turning fastest.
pub(in crate::solve) struct Product {
    /// `None` once there are no more.
    reduction: Option<Reduction>,
    /// For each part: its engine while that is under way, and whether it has ever had a solution.
    engines: Vec<(Option<Box<Portfolio>>, bool)>,
    /// The part that is to give its next solution. Those before it have theirs in the path.
    turning: usize,
}

impl Reduction {
    /// One solution, which takes less memory than being ready for the next. `until` is given the work spent before each
    /// part, and says up to where it may go.
    pub(in crate::solve) fn solve_once(
        self,
        until: impl Fn(u64) -> u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Progress, Stopped> {
        let Self { mut path, parts } = self;
        for Part { problem, places } in parts {
            match Portfolio::new(problem).run(until(budget.spent()), budget)? {
                Progress::Found(solution) => places.write(&solution, &mut path),
                other => return Ok(other),
            }
        }
        Ok(Progress::Found(path))
    }
}

impl Product {
    pub(in crate::solve) fn new(problem: &Problem, budget: &mut WorkBudget<'_>) -> Result<Self, Stopped> {
        let reduction = reduce(problem, budget)?;
        let engines =
            reduction.iter().flat_map(|reduction| &reduction.parts).map(|_| (None, false)).collect();
        Ok(Self { reduction, engines, turning: 0 })
    }
}

impl Engine for Product {
    fn run(&mut self, until: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        while let Some(Reduction { path, parts }) = &mut self.reduction {
            let Some(part) = parts.get(self.turning) else {
                let found = path.clone();
                match self.turning.checked_sub(1) {
                    Some(last) => self.turning = last,
                    None => self.reduction = None,
                }
                return Ok(Progress::Found(found));
            };
            let (engine, is_solvable) = &mut self.engines[self.turning];
            match engine
                .get_or_insert_with(|| Box::new(Portfolio::new(part.problem.clone())))
                .run(until, budget)?
            {
                Progress::Paused => return Ok(Progress::Paused),
                Progress::Found(solution) => {
                    part.places.write(&solution, path);
                    (*is_solvable, self.turning) = (true, self.turning + 1);
                }
                Progress::Exhausted if *is_solvable && self.turning > 0 => {
                    (*engine, self.turning) = (None, self.turning - 1)
                }
                Progress::Exhausted => self.reduction = None,
            }
        }
        Ok(Progress::Exhausted)
    }
}

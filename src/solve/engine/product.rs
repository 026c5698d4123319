//! Solves a whole problem, as every combination of the solutions of its parts.

use super::reduce::{Reduction, reduce};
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

impl Product {
    pub(in crate::solve) fn new(problem: &Problem, budget: &mut WorkBudget<'_>) -> Result<Self, Stopped> {
        let mut reduction = reduce(problem, budget)?;
        // A small part is the quickest to show that there is no solution.
        reduction
            .iter_mut()
            .for_each(|reduction| reduction.parts.sort_by_key(|part| part.problem.graph.len()));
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
                    part.write(&solution, path);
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

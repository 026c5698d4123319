//! Solves a whole problem, as every combination of the solutions of its parts.

use super::reduce::{Part, Places, Reduction, reduce};
use super::{Engine, Portfolio, Problem, Progress};
use crate::search::{Node, Stopped, WorkBudget};

/// Counts through the combinations as an odometer does, with the last part turning fastest.
pub(in crate::solve) struct Product {
    /// `None` once there are no more.
    path: Option<Vec<Node>>,
    dials: Vec<Dial>,
    /// The part that is to give its next solution. Those before it have theirs in the path.
    turning: usize,
}

/// Goes through the solutions of one part.
struct Dial {
    /// For beginning again. The first part never does, and hands its problem over, which lets the engine free some.
    problem: Option<Problem>,
    places: Places,
    /// While it is under way.
    engine: Option<Box<Portfolio>>,
    /// Whether it has ever had a solution.
    is_solvable: bool,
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
    pub(in crate::solve) fn new(
        problem: &Problem,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let (path, parts) = reduce(problem, budget)?
            .map(|Reduction { path, parts }| (path, parts))
            .unzip();
        let dial = |Part { problem, places }| Dial {
            problem: Some(problem),
            places,
            engine: None,
            is_solvable: false,
        };
        Ok(Self {
            path,
            dials: parts.into_iter().flatten().map(dial).collect(),
            turning: 0,
        })
    }
}

impl Engine for Product {
    fn run(&mut self, until: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        while let Some(path) = &mut self.path {
            let Some(Dial {
                problem,
                places,
                engine,
                is_solvable,
            }) = self.dials.get_mut(self.turning)
            else {
                let found = path.clone();
                match self.turning.checked_sub(1) {
                    Some(last) => self.turning = last,
                    None => self.path = None,
                }
                return Ok(Progress::Found(found));
            };
            let begin = || {
                let problem = if self.turning == 0 {
                    problem.take()
                } else {
                    problem.clone()
                };
                Box::new(Portfolio::new(
                    problem.expect("the first part begins only once"),
                ))
            };
            match engine.get_or_insert_with(begin).run(until, budget)? {
                Progress::Paused => return Ok(Progress::Paused),
                Progress::Found(solution) => {
                    places.write(&solution, path);
                    (*is_solvable, self.turning) = (true, self.turning + 1);
                }
                Progress::Exhausted if *is_solvable && self.turning > 0 => {
                    (*engine, self.turning) = (None, self.turning - 1)
                }
                Progress::Exhausted => self.path = None,
            }
        }
        Ok(Progress::Exhausted)
    }
}

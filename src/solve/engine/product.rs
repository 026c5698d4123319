//! Solves a whole problem, as every combination of the solutions of its independent parts.
//!
//! It counts through the combinations as an odometer does, with a *dial* for each part and the last
//! dial turning fastest. Parts with the solutions `a`, `b` and `x`, `y` give `ax`, `ay`, `bx`,
//! `by`. No solution is stored: a dial that has gone all the way round searches its part again.

use super::part::{Embedding, Part};
use super::reduce::{Reduction, reduce};
use super::{Engine, Portfolio, Problem, Progress};
use crate::search::{Node, Stopped, WorkBudget};

/// A search for all the solutions of a problem, which goes through every combination of the
/// solutions of the problem's independent parts.
pub(in crate::solve) struct Product {
    /// The whole solution that is being put together, or `None` once there are no more.
    path: Option<Vec<Node>>,
    dials: Vec<Dial>,
    /// The index of the part that is to give its next solution. The parts before it have already
    /// written theirs into `path`.
    turning: usize,
}

/// The search through the solutions of one independent part of a problem. Like a dial of an
/// odometer, it starts over for each new combination of solutions of the parts before it.
struct Dial {
    /// The part's problem, kept for beginning again. The first part never begins again, so it hands
    /// its problem over to its search, which can then free some of the memory.
    problem: Option<Problem>,
    embedding: Embedding,
    /// The search of the part, or `None` if it is to begin from the start.
    engine: Option<Box<Portfolio>>,
    /// Whether the part has ever had a solution.
    is_solvable: bool,
}

impl Dial {
    fn new(part: Part) -> Self {
        Self {
            problem: Some(part.problem),
            embedding: part.embedding,
            engine: None,
            is_solvable: false,
        }
    }

    /// The search of this independent part of the problem. A new one is made if none is under way.
    /// `index` is the part's position among all the parts.
    fn engine(&mut self, index: usize) -> &mut Portfolio {
        self.engine.get_or_insert_with(|| {
            let problem = if index == 0 {
                self.problem.take()
            } else {
                self.problem.clone()
            };
            let problem = problem.expect("the first part begins only once");
            Box::new(Portfolio::new(problem))
        })
    }
}

impl Product {
    pub(in crate::solve) fn new(
        problem: &Problem,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let mut product = Self {
            path: None,
            dials: Vec::new(),
            turning: 0,
        };
        if let Some(Reduction { path, parts }) = reduce(problem, budget)? {
            product.path = Some(path);
            product.dials = parts.into_iter().map(Dial::new).collect();
        }
        Ok(product)
    }
}

impl Engine for Product {
    fn run(&mut self, pause_at: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        while let Some(path) = &mut self.path {
            let Some(dial) = self.dials.get_mut(self.turning) else {
                // Every part has written its solution. The last part, if any, turns next.
                let solution = path.clone();
                match self.turning.checked_sub(1) {
                    Some(last) => self.turning = last,
                    None => self.path = None,
                }
                return Ok(Progress::Found(solution));
            };
            match dial.engine(self.turning).run(pause_at, budget)? {
                Progress::Paused => return Ok(Progress::Paused),
                Progress::Found(solution) => {
                    dial.embedding.write(&solution, path);
                    dial.is_solvable = true;
                    self.turning += 1;
                }
                Progress::Exhausted if dial.is_solvable && self.turning > 0 => {
                    dial.engine = None;
                    self.turning -= 1;
                }
                // Either the first part has no more solutions, or some part has none at all.
                Progress::Exhausted => self.path = None,
            }
        }
        Ok(Progress::Exhausted)
    }
}

impl Reduction {
    /// Finds one solution of the whole problem, by solving each independent part once. That needs
    /// less memory than keeping each part's search for further solutions. Before each part,
    /// `pause_at` is given the work spent so far, and returns the total at which to give up.
    /// Returns `Paused` on giving up, and `Exhausted` if some part has no solution.
    pub(in crate::solve) fn solve_once(
        self,
        pause_at: impl Fn(u64) -> u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Progress, Stopped> {
        let Self { mut path, parts } = self;
        for Part { problem, embedding } in parts {
            let mut engine = Portfolio::new(problem);
            match engine.run(pause_at(budget.spent()), budget)? {
                Progress::Found(solution) => embedding.write(&solution, &mut path),
                unsolved => return Ok(unsolved),
            }
        }
        Ok(Progress::Found(path))
    }
}

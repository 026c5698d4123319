//! Counts the tours that complete a board.
//!
//! The board is reduced to independent parts, so the count is the product of the parts' counts. A
//! part is counted by listing its solutions. If that goes on for long, and the part has no clue
//! between its ends, the *sweep* of `count/` is tried, which counts paths without listing them.

use num_bigint::BigUint;

use super::Completions;
use crate::count;
use crate::search::{Stopped, WorkBudget};
use crate::solve::engine::{Engine, NEVER_PAUSE, Portfolio, Problem, Progress, reduce};
use crate::solve::playfield::{GivenSteps, Playfield, Posed};

/// The work that is spent on counting solutions one by one before `count::paths` is tried, which
/// counts without listing but takes longer to set up.
const LISTING_WORK: u64 = 3_000_000;

/// Counts the tours of the board that keep the numbers `steps`, up to `limit` if there is one. If
/// `budget` runs out, the result is a lower bound.
pub(in crate::solve) fn count(
    playfield: &Playfield<'_>,
    steps: &GivenSteps,
    limit: Option<u64>,
    budget: &mut WorkBudget<'_>,
) -> Completions {
    let mut tally = Tally::default();
    let counted = tally.count(playfield, steps, limit, budget);
    let count = tally.total();
    match limit.map(BigUint::from) {
        Some(limit) if count >= limit => Completions::at_least(limit),
        _ => Completions {
            count,
            exact: counted.is_ok(),
        },
    }
}

/// A count of a board's tours in progress, as the factors whose product is the number known so far.
#[derive(Default)]
struct Tally {
    /// The count of solutions for each independent part of the board.
    parts: Vec<PartCounter>,
    /// The number of tours that one solution of all the parts stands for. It is more than 1 only
    /// for a loop with no clue, which can be numbered from any cell, and is 0 until the parts are
    /// known.
    numberings: usize,
}

impl Tally {
    /// Splits the board with the numbers `steps` into independent parts, and counts the solutions
    /// of each until there are no more or their product reaches `limit`.
    fn count(
        &mut self,
        playfield: &Playfield<'_>,
        steps: &GivenSteps,
        limit: Option<u64>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        if playfield.cell_count() == 0 {
            return Ok(());
        }
        let Posed { problem, shifts } = playfield.pose(steps, budget)?;
        let Some(reduction) = reduce(&problem, budget)? else {
            return Ok(());
        };
        // The parts have graphs of their own, so the memory of the whole one can be freed.
        drop(problem);
        let parts = reduction.parts.into_iter();
        self.parts = parts.map(|part| PartCounter::new(part.problem)).collect();
        self.numberings = shifts.len();

        // Every part needs one solution before more of any are worth anything.
        for part in &mut self.parts {
            part.count_to(1, budget)?;
            if part.found == 0 {
                return Ok(());
            }
        }
        let mut product_so_far = self.numberings as u128;
        for part in &mut self.parts {
            let wanted = match limit {
                Some(limit) => u128::from(limit).div_ceil(product_so_far),
                None => u128::MAX,
            };
            part.count_to(wanted, budget)?;
            product_so_far = product_so_far.saturating_mul(part.found);
        }
        Ok(())
    }

    /// The number of tours that are known to exist so far.
    fn total(&self) -> BigUint {
        let mut total = BigUint::from(self.numberings);
        for part in &self.parts {
            total *= part.found;
        }
        total
    }
}

/// A resumable count of the solutions of one independent part of a board.
struct PartCounter {
    /// The part's problem, if `count::paths` may be able to count it without listing. That cannot
    /// honour clues between the path's ends, or take a very large graph.
    sweepable: Option<Problem>,
    /// The search that lists the part's solutions, or `None` once all are counted.
    engine: Option<Box<Portfolio>>,
    /// The number of solutions that are counted so far.
    found: u128,
}

impl PartCounter {
    fn new(problem: Problem) -> Self {
        let mut sweepable = None;
        if count::is_small_enough_for_paths(&problem.graph) && !problem.has_inner_clues() {
            sweepable = Some(problem.clone());
        }
        Self {
            sweepable,
            engine: Some(Box::new(Portfolio::new(problem))),
            found: 0,
        }
    }

    /// Goes on counting until at least `wanted` solutions are found, or there are no more.
    fn count_to(&mut self, wanted: u128, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        // The sweep is slow to show that there is no solution, so it waits until one is known.
        let mut untried_sweep = None;
        if self.found > 0 {
            untried_sweep = self.sweepable.as_ref();
        }
        let sweep_at = budget.spent() + LISTING_WORK;
        while self.found < wanted
            && let Some(engine) = &mut self.engine
        {
            let pause_at = match untried_sweep {
                Some(_) => sweep_at,
                None => NEVER_PAUSE,
            };
            match engine.run(pause_at, budget)? {
                Progress::Found(_) => self.found += 1,
                Progress::Exhausted => self.engine = None,
                Progress::Paused => {
                    if let Some(problem) = untried_sweep.take()
                        && let Some(all) = count::paths(&problem.graph, problem.goal(), budget)?
                    {
                        self.found = all;
                        self.engine = None;
                    }
                }
            }
        }
        Ok(())
    }
}

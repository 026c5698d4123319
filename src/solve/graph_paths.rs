//! Runs the solver's search on a graph that is not a board's, such as that of the orbits of a
//! symmetric shape. The caller may refuse a path for reasons that the graph cannot express, and the
//! search then goes on to the next.

use std::rc::Rc;

use super::Solver;
use super::engine::{Clue, Engine, NEVER_PAUSE, Portfolio, Problem, Progress};
use crate::Error;
use crate::search::{CellGraph, Node, Stopped, WorkBudget};

/// When the solver looks for a path that its caller accepts, it starts afresh after each of the
/// first this many that are refused. The paths of one search differ only a little from one to the
/// next, so they tend to be refused alike.
const FRESH_STARTS: u64 = 24;

/// The outcome of a search of a graph for a path that the caller accepts.
pub(crate) enum PathSearch<T> {
    /// The caller accepted a path, and made this of it.
    Accepted(T),
    /// The graph has no such path. Every one that it has was refused.
    Exhausted,
    /// The solver ran out of time or work.
    Undecided,
}

impl Solver<'_> {
    /// Searches `graph` for a path through every node, from `start` to one of `ends`, of which
    /// `accept` makes something. If `ends` is `None`, the path may end anywhere. It fails if memory
    /// runs short, or if the watch cancels.
    pub(crate) fn find_path<T>(
        &self,
        graph: &Rc<CellGraph>,
        start: Node,
        ends: Option<Vec<Node>>,
        accept: impl Fn(&[Node]) -> Option<T>,
    ) -> Result<PathSearch<T>, Error> {
        if graph.len() == 1 {
            return Ok(accept(&[start]).map_or(PathSearch::Exhausted, PathSearch::Accepted));
        }
        let problem = Problem {
            graph: Rc::clone(graph),
            clues: vec![Clue {
                step: 1,
                node: start,
            }],
            ends,
        };
        let mut budget = self.work_budget();
        let search = first_accepted(&problem, accept, &mut budget);
        self.check_watch()?;
        budget.finish(search.unwrap_or(PathSearch::Undecided))
    }
}

/// Shows `accept` one solution of `problem` after another, until it makes something of one or there
/// are no more.
fn first_accepted<T>(
    problem: &Problem,
    accept: impl Fn(&[Node]) -> Option<T>,
    budget: &mut WorkBudget<'_>,
) -> Result<PathSearch<T>, Stopped> {
    let mut refusals = 0;
    let mut engine = Portfolio::new(problem.clone());
    loop {
        let path = match engine.run(NEVER_PAUSE, budget)? {
            Progress::Found(path) => path,
            Progress::Exhausted => return Ok(PathSearch::Exhausted),
            Progress::Paused => return Ok(PathSearch::Undecided),
        };
        if let Some(accepted) = accept(&path) {
            return Ok(PathSearch::Accepted(accepted));
        }
        budget.spend(path.len())?;
        refusals += 1;
        if refusals <= FRESH_STARTS {
            engine = Portfolio::new(problem.clone()).guessing_from(refusals);
        }
    }
}

//! Takes turns between a search that is quick to find a solution and the one that finds them all.
//!
//! Each round is longer than the last, and the exact search starts afresh in it. Once that search
//! has a solution it runs on alone, which is how it comes to give each one once.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::bridge::bridged;
use super::exact::Exact;
use super::patching::Patching;
use super::{Engine, Problem, Progress, reduce};
use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::support::seed::{Dice, Seed};

/// The first round's work, for each node.
const FIRST_ROUND: u64 = 400;

/// Past this, following clues through every node is slow enough to try bridging first.
const BRIDGED_NODES: usize = 150;

/// The work that one bridged problem gets, for each node.
const BRIDGED_WORK: u64 = 2_000;

/// With no exact search to take over, bridging is given up after so many rounds.
const BRIDGED_ROUNDS: u32 = 8;

/// Patching and bridging stop once their solutions, which must be remembered, have so many steps in all.
const REMEMBERED_STEPS: usize = 20_000_000;

pub(in crate::solve) struct Portfolio {
    problem: Problem,
    /// Made when first needed. The inner `None` is a problem with too many clues and nodes for it.
    exact: Option<Option<Exact>>,
    patching: Patching,
    phase: Phase,
    round: u32,
    /// The work left in this phase.
    left: u64,
    /// Solutions that are found and not yet given.
    ready: Vec<Vec<Node>>,
    guessed: FxHashSet<Vec<Node>>,
    dice: Dice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Guessing,
    Proving,
    Listing,
}

impl Portfolio {
    pub(in crate::solve) fn new(problem: Problem) -> Self {
        Self {
            left: FIRST_ROUND * problem.graph.len() as u64,
            problem,
            exact: None,
            patching: Patching::default(),
            phase: Phase::Guessing,
            round: 0,
            ready: Vec::new(),
            guessed: FxHashSet::default(),
            dice: Seed::new(0).dice(),
        }
    }

    /// One try at a path. `Exhausted` here says only that more tries are of no use.
    fn guess(&mut self, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        let len = self.problem.graph.len();
        if self.guessed.len() * len > REMEMBERED_STEPS {
            return Ok(Progress::Exhausted);
        }
        if !self.problem.has_inner_clues() {
            let Some(exact) = exact(&mut self.exact, &mut self.problem, budget)? else {
                return Ok(Progress::Exhausted);
            };
            let Some(edges) = exact.root(self.round > 0, budget)? else {
                return Ok(Progress::Exhausted);
            };
            let found = self.patching.improve(edges, &mut self.dice, budget)?;
            self.patching.troubles().for_each(|node| exact.blame(node));
            return Ok(found.map_or(Progress::Paused, Progress::Found));
        }
        if len <= BRIDGED_NODES {
            return Ok(Progress::Exhausted);
        }
        let Some(bridged) = bridged(&self.problem, &mut self.dice, budget)? else {
            return Ok(Progress::Paused);
        };
        let Some(reduction) = reduce(&bridged, budget)? else {
            return Ok(Progress::Paused);
        };
        let found = reduction.solve_once(|spent| spent + BRIDGED_WORK * len as u64, budget)?;
        Ok(if found == Progress::Exhausted {
            Progress::Paused
        } else {
            found
        })
    }

    fn next_phase(&mut self) {
        if self.phase == Phase::Proving {
            self.round += 1;
            self.exact.iter_mut().flatten().for_each(Exact::restart);
        }
        self.phase = if self.phase == Phase::Guessing {
            Phase::Proving
        } else {
            Phase::Guessing
        };
        let first = FIRST_ROUND * self.problem.graph.len() as u64;
        self.left = (0..self.round).fold(first, |work, _| work.saturating_add(work / 2));
    }
}

fn exact<'a>(
    slot: &'a mut Option<Option<Exact>>,
    problem: &mut Problem,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<&'a mut Exact>, Stopped> {
    if slot.is_none() {
        *slot = Some(Exact::new(problem, budget)?);
        // The search has its own list of edges, and only bridging needs the graph's.
        let is_needless = !problem.has_inner_clues();
        Rc::get_mut(&mut problem.graph)
            .filter(|_| is_needless)
            .into_iter()
            .for_each(CellGraph::drop_edges);
    }
    Ok(slot.iter_mut().flatten().next())
}

impl Engine for Portfolio {
    fn run(&mut self, until: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        loop {
            if let Some(solution) = self.ready.pop() {
                return Ok(Progress::Found(solution));
            }
            let began = budget.spent();
            if began >= until {
                return Ok(Progress::Paused);
            }
            if self.phase == Phase::Guessing {
                match self.guess(budget)? {
                    Progress::Found(path) => {
                        let is_new = |solution: &Vec<Node>| self.guessed.insert(solution.clone());
                        self.ready
                            .extend(self.problem.solutions_along(path).filter(is_new));
                    }
                    Progress::Exhausted => self.left = 0,
                    Progress::Paused => budget.spend(self.problem.graph.len())?,
                }
            } else if let Some(exact) = exact(&mut self.exact, &mut self.problem, budget)? {
                let until = if self.phase == Phase::Listing {
                    until
                } else {
                    until.min(began.saturating_add(self.left))
                };
                match exact.run(until, budget)? {
                    Progress::Found(path) => {
                        self.phase = Phase::Listing;
                        self.ready.extend(
                            self.problem
                                .solutions_along(path)
                                .filter(|path| !self.guessed.contains(path)),
                        );
                    }
                    Progress::Exhausted => return Ok(Progress::Exhausted),
                    Progress::Paused => {}
                }
            } else if self.round < BRIDGED_ROUNDS {
                self.left = 0;
            } else {
                return Err(Stopped);
            }
            self.left = self.left.saturating_sub(budget.spent() - began);
            if self.left == 0 && self.phase != Phase::Listing {
                self.next_phase();
            }
        }
    }
}

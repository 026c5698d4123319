//! Takes turns between a search that is quick to find a solution and the one that finds them all.
//!
//! Each round is longer than the last, and the exact search starts afresh in it. Once that search
//! has a solution it runs on alone, which is how it comes to give each one once.

use rustc_hash::FxHashSet;

use super::bridge::bridged;
use super::exact::Exact;
use super::patching::Patching;
use super::{Engine, Problem, Turn, reduce};
use crate::search::{Meter, Node, Stopped};
use crate::seed::{Dice, Seed};

/// The first round's work, for each node.
const FIRST_ROUND: u64 = 400;

/// Past this, following clues through every node is slow enough to try bridges first.
const BRIDGED_NODES: usize = 150;

/// The work that one bridged problem gets, for each node.
const BRIDGED_WORK: u64 = 2_000;

/// With no exact search to take over, bridges are given up after so many rounds.
const BRIDGED_ROUNDS: u32 = 8;

/// The quick searches stop once their solutions, which must be remembered, have so many steps in all.
const REMEMBERED_STEPS: usize = 20_000_000;

pub(in crate::analysis::solve) struct Portfolio {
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
    pub(in crate::analysis::solve) fn new(problem: Problem) -> Self {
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
    fn guess(&mut self, meter: &mut Meter<'_>) -> Result<Turn, Stopped> {
        let len = self.problem.graph.len();
        if self.guessed.len() * len > REMEMBERED_STEPS {
            return Ok(Turn::Exhausted);
        }
        if !self.problem.has_inner_clues() {
            let Some(exact) = exact(&mut self.exact, &self.problem, meter)? else {
                return Ok(Turn::Exhausted);
            };
            let Some(edges) = exact.root(self.round > 0, meter)? else { return Ok(Turn::Exhausted) };
            let found = self.patching.improve(edges, &mut self.dice, meter)?;
            self.patching.troubles().for_each(|node| exact.blame(node));
            return Ok(found.map_or(Turn::Paused, Turn::Found));
        }
        if len <= BRIDGED_NODES {
            return Ok(Turn::Exhausted);
        }
        let Some(bridged) = bridged(&self.problem, &mut self.dice, meter)? else { return Ok(Turn::Paused) };
        let Some(mut reduction) = reduce(&bridged, meter)? else { return Ok(Turn::Paused) };
        for part in &reduction.parts {
            let until = meter.spent() + BRIDGED_WORK * len as u64;
            let Turn::Found(solution) = Self::new(part.problem.clone()).run(until, meter)? else {
                return Ok(Turn::Paused);
            };
            part.write(&solution, &mut reduction.path);
        }
        Ok(Turn::Found(reduction.path))
    }

    fn next_phase(&mut self) {
        if self.phase == Phase::Proving {
            self.round += 1;
            self.exact.iter_mut().flatten().for_each(Exact::restart);
        }
        self.phase = if self.phase == Phase::Guessing { Phase::Proving } else { Phase::Guessing };
        let first = FIRST_ROUND * self.problem.graph.len() as u64;
        self.left = (0..self.round).fold(first, |work, _| work.saturating_add(work / 2));
    }
}

fn exact<'a>(
    slot: &'a mut Option<Option<Exact>>,
    problem: &Problem,
    meter: &mut Meter<'_>,
) -> Result<Option<&'a mut Exact>, Stopped> {
    if slot.is_none() {
        *slot = Some(Exact::new(problem, meter)?);
    }
    Ok(slot.iter_mut().flatten().next())
}

impl Engine for Portfolio {
    fn run(&mut self, until: u64, meter: &mut Meter<'_>) -> Result<Turn, Stopped> {
        loop {
            if let Some(solution) = self.ready.pop() {
                return Ok(Turn::Found(solution));
            }
            let began = meter.spent();
            if began >= until {
                return Ok(Turn::Paused);
            }
            if self.phase == Phase::Guessing {
                match self.guess(meter)? {
                    Turn::Found(path) => {
                        let is_new = |solution: &Vec<Node>| self.guessed.insert(solution.clone());
                        self.ready.extend(self.problem.solutions_along(path).filter(is_new));
                    }
                    Turn::Exhausted => self.left = 0,
                    Turn::Paused => meter.spend(self.problem.graph.len())?,
                }
            } else if let Some(exact) = exact(&mut self.exact, &self.problem, meter)? {
                let until = if self.phase == Phase::Listing {
                    until
                } else {
                    until.min(began.saturating_add(self.left))
                };
                match exact.run(until, meter)? {
                    Turn::Found(path) => {
                        self.phase = Phase::Listing;
                        self.ready.extend(
                            self.problem.solutions_along(path).filter(|path| !self.guessed.contains(path)),
                        );
                    }
                    Turn::Exhausted => return Ok(Turn::Exhausted),
                    Turn::Paused => {}
                }
            } else if self.round < BRIDGED_ROUNDS {
                self.left = 0;
            } else {
                return Err(Stopped);
            }
            self.left = self.left.saturating_sub(meter.spent() - began);
            if self.left == 0 && self.phase != Phase::Listing {
                self.next_phase();
            }
        }
    }
}

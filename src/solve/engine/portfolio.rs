//! Takes turns between a search that is quick to find a solution and the one that finds them all.
//!
//! ```text
//! round 0         round 1               round 2
//! guess | prove | guess    | prove    | guess        | prove ... a solution: list the rest
//! ```
//!
//! To *guess* is to patch or to bridge, which is often quick but proves nothing. To *prove* is to
//! run the exact search. Each round is half as long again as the last, and the exact search starts
//! afresh in it. Once that search has a solution it runs on alone and never restarts, so it meets
//! each solution once. The guessed solutions are remembered, so that it can skip them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::bridge::bridged;
use super::exact::{ExactSearch, Rules};
use super::patching::Patching;
use super::{Engine, Problem, Progress, reduce};
use crate::search::{Node, Stopped, WorkBudget};
use crate::support::seed::{Dice, Seed};

/// The work, for each node, that guessing and the exact search each get on their first turn.
const FIRST_TURN_WORK_PER_NODE: u64 = 400;

/// The most nodes for which a problem with clues between its ends goes to the exact search alone.
/// On a larger graph that search is slow, so the solver first tries *bridging*: guessing the steps
/// between the clues by random walks.
const MAX_UNBRIDGED_NODES: usize = 150;

/// After random walks have guessed the steps between a problem's clues, what is left splits into
/// independent parts. Solving each part is allowed this much work for each node of the whole
/// problem.
const BRIDGED_WORK_PER_NODE: u64 = 2_000;

/// The number of rounds after which the solver gives up, on a problem that is too large for the
/// exact search and so can only be guessed at.
const ROUNDS_WITHOUT_EXACT_SEARCH: u32 = 8;

/// The solver remembers each solution that its quick guesses find, so as not to return one twice.
/// Once those solutions have more than this many steps in all, it stops guessing.
const MAX_REMEMBERED_STEPS: usize = 20_000_000;

/// A search for all the solutions of one problem, which alternates between quick guesses and the
/// exact search in turns that grow longer.
pub(in crate::solve) struct Portfolio {
    problem: Problem,
    exact: LazyExactSearch,
    patching: Patching,
    phase: Phase,
    /// The number of rounds that are over. A round is a turn of guessing and a turn of exact
    /// search.
    round: u32,
    /// The work that is left in the present turn.
    work_left: u64,
    /// The solutions that have been found and not yet returned.
    ready: Vec<Vec<Node>>,
    /// Every solution that guessing has found, so that none is returned a second time.
    guessed: FxHashSet<Vec<Node>>,
    dice: Dice,
}

/// Which of the solver's searches has the turn, when quick guessing and the exact search alternate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Guessing,
    /// The exact search has a turn of limited length, and will be restarted after it.
    Proving,
    /// The exact search has found a solution, and keeps the turn until it has found them all.
    Listing,
}

/// The result of one quick, incomplete try at finding a path through every node.
enum Guess {
    Found(Vec<Node>),
    /// This try failed, but another may succeed.
    Missed,
    /// More tries are of no use. The exact search is left to say whether there is a solution.
    Hopeless,
}

/// The exact search of a problem, which is set up only when it is first needed.
#[derive(Default)]
struct LazyExactSearch {
    is_set_up: bool,
    /// The search. It stays `None` after setting up if the problem is too large for it.
    search: Option<ExactSearch>,
}

impl LazyExactSearch {
    /// The exact search of `problem`, or `None` if the problem is too large for one. The first call
    /// sets the search up, and frees the edges of the problem's graph if nothing else needs them.
    fn get(
        &mut self,
        problem: &mut Problem,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<&mut ExactSearch>, Stopped> {
        if !self.is_set_up {
            self.search = ExactSearch::new(problem, budget)?;
            self.is_set_up = true;
            // The search has its own list of edges, and only bridging needs the graph's.
            if !problem.has_inner_clues()
                && let Some(graph) = Rc::get_mut(&mut problem.graph)
            {
                graph.drop_edges();
            }
        }
        Ok(self.search.as_mut())
    }
}

impl Portfolio {
    pub(in crate::solve) fn new(problem: Problem) -> Self {
        Self {
            work_left: work_per_turn(problem.graph.len(), 0),
            problem,
            exact: LazyExactSearch::default(),
            patching: Patching::default(),
            phase: Phase::Guessing,
            round: 0,
            ready: Vec::new(),
            guessed: FxHashSet::default(),
            dice: Seed::new(0).dice(),
        }
    }

    /// The same search, but with its guesses drawn from `seed`, so that it is likely to find other
    /// solutions first.
    pub(in crate::solve) fn guessing_from(self, seed: u64) -> Self {
        Self {
            dice: Seed::new(seed).dice(),
            ..self
        }
    }

    /// Makes one quick try at a solution, and queues any new one that it finds. If more tries are
    /// of no use, ends the turn of guessing, so that the exact search runs next.
    fn run_guess(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        let node_count = self.problem.graph.len();
        let guess = if self.guessed.len() * node_count > MAX_REMEMBERED_STEPS {
            Guess::Hopeless
        } else if self.problem.has_inner_clues() {
            self.guess_by_bridging(budget)?
        } else {
            self.guess_by_patching(budget)?
        };
        match guess {
            Guess::Found(path) => {
                for solution in self.problem.solutions_along(path) {
                    let is_new = self.guessed.insert(solution.clone());
                    if is_new {
                        self.ready.push(solution);
                    }
                }
            }
            Guess::Missed => budget.spend(node_count)?,
            Guess::Hopeless => self.work_left = 0,
        }
        Ok(())
    }

    /// Tries for a path by one pass of covering the nodes with loops and joining the loops. The
    /// pass respects the edges that the exact search has proved to be taken or dropped. The nodes
    /// at which the pass fails are reported to the exact search, which then decides their edges
    /// sooner.
    fn guess_by_patching(&mut self, budget: &mut WorkBudget<'_>) -> Result<Guess, Stopped> {
        let Some(exact) = self.exact.get(&mut self.problem, budget)? else {
            return Ok(Guess::Hopeless);
        };
        let rules = if self.round == 0 {
            Rules::Local
        } else {
            Rules::All
        };
        let Some(edges) = exact.forced_edges(rules, budget)? else {
            return Ok(Guess::Hopeless);
        };
        let path = self.patching.run_pass(edges, &mut self.dice, budget)?;
        for &node in self.patching.trouble_spots() {
            exact.blame(node);
        }
        Ok(path.map_or(Guess::Missed, Guess::Found))
    }

    /// Tries for a path by walking at random from clue to clue, and then solving what is left
    /// within a limit of work.
    fn guess_by_bridging(&mut self, budget: &mut WorkBudget<'_>) -> Result<Guess, Stopped> {
        let node_count = self.problem.graph.len();
        if node_count <= MAX_UNBRIDGED_NODES {
            return Ok(Guess::Hopeless);
        }
        let Some(bridged) = bridged(&self.problem, &mut self.dice, budget)? else {
            return Ok(Guess::Missed);
        };
        let Some(reduction) = reduce(&bridged, budget)? else {
            return Ok(Guess::Missed);
        };
        let work_per_part = BRIDGED_WORK_PER_NODE * node_count as u64;
        match reduction.solve_once(|spent| spent + work_per_part, budget)? {
            Progress::Found(path) => Ok(Guess::Found(path)),
            // Other walks between the clues may still leave a solution.
            Progress::Exhausted | Progress::Paused => Ok(Guess::Missed),
        }
    }

    /// Runs the exact search until it finds a path, proves that there are no more, or the work
    /// counted by `budget` reaches `pause_at`. If the problem is too large for that search, this
    /// ends the search's turn and returns `Paused`, or `Stopped` after
    /// `ROUNDS_WITHOUT_EXACT_SEARCH` rounds.
    fn run_exact_search(
        &mut self,
        pause_at: u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Progress, Stopped> {
        if let Some(exact) = self.exact.get(&mut self.problem, budget)? {
            return exact.run(pause_at, budget);
        }
        if self.round >= ROUNDS_WITHOUT_EXACT_SEARCH {
            return Err(Stopped);
        }
        self.work_left = 0;
        Ok(Progress::Paused)
    }

    /// Queues `path`, which the exact search found, and its reverse, each only if it solves the
    /// problem and guessing has not found it before. From now on the exact search runs alone, with
    /// no more guessing.
    fn accept_exact_path(&mut self, path: Vec<Node>) {
        self.phase = Phase::Listing;
        for solution in self.problem.solutions_along(path) {
            if !self.guessed.contains(&solution) {
                self.ready.push(solution);
            }
        }
    }

    /// Hands the turn from guessing to the exact search, or back to guessing in a new round. An
    /// exact search that has found a solution keeps the turn.
    fn next_turn(&mut self) {
        match self.phase {
            Phase::Listing => return,
            Phase::Guessing => self.phase = Phase::Proving,
            Phase::Proving => {
                self.phase = Phase::Guessing;
                self.round += 1;
                if let Some(exact) = &mut self.exact.search {
                    exact.restart();
                }
            }
        }
        self.work_left = work_per_turn(self.problem.graph.len(), self.round);
    }
}

/// The work that guessing and the exact search each get in round number `round`, on a graph of
/// `node_count` nodes. It grows by half with each round.
fn work_per_turn(node_count: usize, round: u32) -> u64 {
    let mut work = FIRST_TURN_WORK_PER_NODE * node_count as u64;
    for _ in 0..round {
        work = work.saturating_add(work / 2);
    }
    work
}

impl Engine for Portfolio {
    fn run(&mut self, pause_at: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        loop {
            if let Some(solution) = self.ready.pop() {
                return Ok(Progress::Found(solution));
            }
            let spent_before = budget.spent();
            if spent_before >= pause_at {
                return Ok(Progress::Paused);
            }
            if self.phase == Phase::Guessing {
                self.run_guess(budget)?;
            } else {
                let end_of_turn = if self.phase == Phase::Listing {
                    pause_at
                } else {
                    pause_at.min(spent_before.saturating_add(self.work_left))
                };
                match self.run_exact_search(end_of_turn, budget)? {
                    Progress::Found(path) => self.accept_exact_path(path),
                    Progress::Exhausted => return Ok(Progress::Exhausted),
                    Progress::Paused => {}
                }
            }
            let work_done = budget.spent() - spent_before;
            self.work_left = self.work_left.saturating_sub(work_done);
            if self.work_left == 0 {
                self.next_turn();
            }
        }
    }
}

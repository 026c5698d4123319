//! The exact search. It finds every solution of a problem, and so can prove that there is none.
//!
//! The search does not grow a path from one end. It adds one more node, the
//! [*hub*](crate::search::Goal), and joins that to each node at which the path may begin or end. A
//! solution is then a loop through every node, and so a set of edges with two at each node:
//!
//! ```text
//!                                  .--- hub ---.
//!                                  |           |
//! a - b - c - d    is found as     a - b - c - d
//! ```
//!
//! Every edge begins *open*. The search chooses an open edge anywhere in the graph, *takes* it,
//! and draws every consequence by the rules below. If those reach a *conflict*, it undoes the
//! choice and *drops* the edge instead. When no edge is open, the taken edges are a solution.
//!
//! | File | Rule |
//! | --- | --- |
//! | `edges` | Each node takes two edges, and no loop closes before it holds every node |
//! | `step_sets` | With clues, each node keeps a step that fits those of its neighbours |
//! | `flow` | The edges that are left can still give two to all the nodes at once |
//! | `cuts` | The graph stays in one piece, and no single node holds it together |
//!
//! `choosing` picks the next edge. Nodes where conflicts arise gain weight and are decided first,
//! so after a few restarts the search works on the part of the board that is really in the way.

mod checklist;
mod choosing;
mod components;
mod cuts;
mod edges;
mod flow;
mod sides;
mod step_sets;
mod step_words;

use choosing::{Chooser, Clues};
use cuts::Cuts;
use edges::Halt;
pub(super) use edges::{Edge, EdgeState, Edges, Link};
use flow::Flow;
use step_sets::StepSets;

use super::{Engine, Problem, Progress};
use crate::search::{Goal, HubEdge, Node, Stopped, WorkBudget};

/// The fewest undecided edges for which the exact search applies its two rules that look at the
/// whole graph: the network flow and the test for a cut node. Trying out fewer edges costs less
/// than those do.
const MIN_OPEN_EDGES_FOR_FLOW: usize = 64;

/// The most nodes for which the exact search applies its network flow and its test for a cut node.
/// On a larger graph those two rules would take the solver past 1 GB.
const MAX_FLOW_NODES: usize = 2_000_000;

/// The most nodes that the exact search accepts in a problem with clues between its ends. On a
/// larger graph, tracking each node's possible steps would take the solver past 1 GB.
const MAX_CLUED_NODES: usize = 1_500_000;

/// A backtracking search that takes or drops one edge at a time, and so meets every solution of a
/// problem once. It can be paused and resumed.
pub(super) struct ExactSearch {
    edges: Edges,
    /// The state of the rule that checks, by a network flow, that all nodes can get two edges at
    /// once. It is `None` until that rule first runs.
    flow: Option<Flow>,
    cuts: Cuts,
    /// The steps that each node may still hold. `None` if no clue lies between the path's ends.
    step_sets: Option<StepSets>,
    chooser: Chooser,
    /// The stack of edges that were taken by choice rather than by a rule, with the latest last.
    choices: Vec<Choice>,
    status: Status,
}

/// An edge that the search took as a guess, with the points to roll back to if the guess is undone.
#[derive(Clone, Copy)]
struct Choice {
    edge: Edge,
    /// The number of edges that were decided before this guess.
    decided_before: usize,
    /// The length that the undo log of [`StepSets`] had before this guess.
    changes_before: usize,
}

/// What the exact search has to do next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// Draw the consequences of the edges that are decided so far.
    Deduce,
    /// Choose another edge, since all consequences are drawn.
    Choose,
    /// Undo the latest choice and drop its edge, since it led to a conflict or to a solution that
    /// has been returned. If there is no choice to undo, the search is over.
    Backtrack,
}

/// Which of the exact search's rules to apply when working out the edges that are forced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// Only the cheap ones: each node takes two edges, and no loop closes early.
    Local,
    All,
}

impl ExactSearch {
    /// Sets up the search of `problem`, whose graph must have at least two nodes. Returns `None`
    /// if following its clues would take too much memory.
    pub(super) fn new(
        problem: &Problem,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let has_inner_clues = problem.has_inner_clues();
        if has_inner_clues && problem.graph.len() > MAX_CLUED_NODES {
            return Ok(None);
        }
        let goal = problem.goal();
        let mut edges = Edges::new(&problem.graph, goal, budget)?;
        let mut step_sets = None;
        if has_inner_clues {
            step_sets = StepSets::new(problem, &edges, budget)?;
            if step_sets.is_none() {
                return Ok(None);
            }
        }
        let status = match join_fixed_ends_to_hub(&mut edges, goal) {
            Ok(()) => Status::Deduce,
            Err(_) => Status::Backtrack,
        };
        Ok(Some(Self {
            chooser: Chooser::new(&edges),
            edges,
            flow: None,
            cuts: Cuts::default(),
            step_sets,
            choices: Vec::new(),
            status,
        }))
    }

    /// Undoes every choice, so that the search begins again. It keeps the weights that it has
    /// learnt, and the edges that it has decided without any choice.
    pub(super) fn restart(&mut self) {
        self.chooser.restart();
        if let Some(&first) = self.choices.first() {
            self.undo(first);
            self.choices.clear();
            self.status = Status::Choose;
        }
    }

    /// Applies `rules` and returns the edges. The search must have no guess in force, so an edge
    /// that is then taken is in every solution, and one that is dropped is in none. Returns `None`
    /// if it is proved that there is no solution.
    pub(super) fn forced_edges(
        &mut self,
        rules: Rules,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<&Edges>, Stopped> {
        debug_assert!(self.choices.is_empty());
        if self.status == Status::Deduce {
            let deduced = match rules {
                Rules::All => self.deduce(budget),
                Rules::Local => self.edges.settle(budget),
            };
            match deduced {
                Ok(()) if rules == Rules::All => self.status = Status::Choose,
                // The other rules have yet to run.
                Ok(()) => {}
                Err(Halt::Conflict(_)) => self.status = Status::Backtrack,
                Err(Halt::Stopped) => return Err(Stopped),
            }
        }
        if self.status == Status::Backtrack {
            return Ok(None);
        }
        Ok(Some(&self.edges))
    }

    /// Marks `node` as a source of trouble, so that the search is likelier to decide its edges
    /// early.
    pub(super) fn blame(&mut self, node: Node) {
        self.chooser.blame(node);
    }

    /// Takes `edge` as a guess, and records how to undo that.
    fn guess(&mut self, edge: Edge) -> Result<(), Halt> {
        self.choices.push(Choice {
            edge,
            decided_before: self.edges.decided_count(),
            changes_before: self.step_sets.as_ref().map_or(0, StepSets::change_count),
        });
        self.edges.decide(edge, EdgeState::Taken)
    }

    /// Rolls the edges and the nodes' possible steps back to just before `choice` was made.
    fn undo(&mut self, choice: Choice) {
        self.edges.undo_to(choice.decided_before);
        if let Some(step_sets) = &mut self.step_sets {
            step_sets.undo_to(choice.changes_before, &self.edges);
        }
    }

    /// Applies the search's rules, the cheapest first, until none takes or drops another edge. The
    /// network flow and the test for a cut node are skipped unless they are worthwhile. Fails if
    /// the rules reach a conflict.
    fn deduce(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Halt> {
        loop {
            match &mut self.step_sets {
                Some(step_sets) => step_sets.deduce(&mut self.edges, budget)?,
                None => self.edges.settle(budget)?,
            }
            if !self.are_flow_and_cuts_worthwhile() {
                return Ok(());
            }
            let decided_before = self.edges.decided_count();
            let flow = match &mut self.flow {
                Some(flow) => flow,
                unbuilt => unbuilt.insert(Flow::new(&self.edges, budget)?),
            };
            flow.deduce(&mut self.edges, budget)?;
            if self.edges.decided_count() == decided_before {
                return self.cuts.check(&self.edges, budget);
            }
        }
    }

    /// Whether the network flow and the test for a cut node are worth their time and memory now:
    /// enough edges are undecided, the graph is not too large, and either no clue lies between the
    /// path's ends or no guess is in force.
    fn are_flow_and_cuts_worthwhile(&self) -> bool {
        // With clues they add little, and pay only before the first choice.
        let would_add_little = self.step_sets.is_some() && !self.choices.is_empty();
        self.edges.open_count() >= MIN_OPEN_EDGES_FOR_FLOW
            && self.edges.node_count() <= MAX_FLOW_NODES
            && !would_add_little
    }

    /// Tells the chooser of edges that the latest choice led to a conflict at `node`.
    fn learn_from_conflict(&mut self, node: Node) {
        let latest_choice = self.choices.last().map(|choice| choice.edge);
        let clues = match self.step_sets {
            Some(_) => Clues::Present,
            None => Clues::Absent,
        };
        self.chooser.learn(&self.edges, node, latest_choice, clues);
    }

    /// The path that the taken edges form. Every edge must be decided.
    fn taken_path(&self, budget: &mut WorkBudget<'_>) -> Result<Vec<Node>, Stopped> {
        let neighbours_in_loop = |node: Node| {
            let mut taken = self.edges.links_that_are(node, EdgeState::Taken);
            let one = taken.next().expect("with no edge open, each node has two");
            let other = taken.next().expect("with no edge open, each node has two");
            [one.to, other.to]
        };
        self.edges.path_along(neighbours_in_loop, budget)
    }
}

/// Takes the edge from each node at which the path must begin or end to the hub, which is the extra
/// node that closes the path into a loop. Fails if that is already a conflict.
fn join_fixed_ends_to_hub(edges: &mut Edges, goal: Goal<'_>) -> Result<(), Halt> {
    let possible_ends = goal.ends.unwrap_or_default();
    for &node in goal.start.iter().chain(possible_ends) {
        if goal.hub_edge(node) == HubEdge::Always
            && let Some(edge) = edges.between(node, edges.hub())
        {
            edges.decide(edge, EdgeState::Taken)?;
        }
    }
    Ok(())
}

impl Engine for ExactSearch {
    /// Goes on searching for the next solution. A path and its reverse count as one and are
    /// returned once, in an arbitrary direction. The caller must work out which direction keeps the
    /// clues.
    fn run(&mut self, pause_at: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        loop {
            let decision = match self.status {
                Status::Deduce => Ok(()),
                Status::Backtrack => {
                    let Some(choice) = self.choices.pop() else {
                        return Ok(Progress::Exhausted);
                    };
                    self.undo(choice);
                    self.edges.decide(choice.edge, EdgeState::Dropped)
                }
                Status::Choose => {
                    if budget.spent() >= pause_at {
                        return Ok(Progress::Paused);
                    }
                    budget.spend(2 * self.edges.node_count())?;
                    let step_sets = self.step_sets.as_ref();
                    let flow = self.flow.as_ref();
                    let Some(edge) = self.chooser.choose(&self.edges, step_sets, flow) else {
                        self.status = Status::Backtrack;
                        return self.taken_path(budget).map(Progress::Found);
                    };
                    self.guess(edge)
                }
            };
            match decision.and_then(|()| self.deduce(budget)) {
                Ok(()) => self.status = Status::Choose,
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Conflict(node)) => {
                    self.learn_from_conflict(node);
                    self.status = Status::Backtrack;
                }
            }
        }
    }
}

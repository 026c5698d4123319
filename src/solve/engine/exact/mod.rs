//! The search that finds every loop, and so can prove that there is none.
//!
//! It takes or drops one edge at a time, anywhere on the board, and draws every consequence before
//! the next choice. Nodes where conflicts arise gain weight and are decided first, so after a few
//! restarts the search works on the part of the board that is really in the way.

mod checklist;
mod choosing;
mod cuts;
mod edges;
mod flow;
mod step_words;
mod steps;

use choosing::Chooser;
use cuts::Cuts;
use edges::Halt;
pub(super) use edges::{Edge, Edges, Link, State};
use flow::Flow;
use steps::Steps;

use super::{Engine, Problem, Progress};
use crate::search::{HubEdge, Node, Stopped, WorkBudget};

/// With fewer edges open, trying them costs less than the rules that look at the whole graph.
const FEW_EDGES: usize = 64;

/// On more nodes than these, those rules, and following clues, would take the solver past 1 GB.
const MAX_FLOW_NODES: usize = 2_000_000;
const MAX_CLUED_NODES: usize = 1_500_000;

pub(super) struct Exact {
    edges: Edges,
    /// Made when first needed.
    flow: Option<Flow>,
    cuts: Cuts,
    /// `None` without clues.
    steps: Option<Steps>,
    chooser: Chooser,
    /// The edges taken by choice, each with how to undo it.
    choices: Vec<Choice>,
    status: Status,
}

#[derive(Clone, Copy)]
struct Choice {
    edge: Edge,
    decided_before: usize,
    changes_before: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// The latest decision has consequences yet to be drawn.
    Unsettled,
    Settled,
    /// The edge that was chosen last is to be dropped instead: it led to a conflict, or to a loop that was given.
    Backtrack,
}

impl Exact {
    /// `None` if the clues leave too much open on too many nodes. The graph needs at least two.
    pub(super) fn new(
        problem: &Problem,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Self>, Stopped> {
        if problem.has_inner_clues() && problem.graph.len() > MAX_CLUED_NODES {
            return Ok(None);
        }
        let (goal, mut edges) = (
            problem.goal(),
            Edges::new(&problem.graph, problem.goal(), budget)?,
        );
        let mut steps = None;
        if problem.has_inner_clues() {
            steps = Steps::new(problem, &edges, budget)?;
            if steps.is_none() {
                return Ok(None);
            }
        }
        let mut ends = goal
            .start
            .into_iter()
            .chain(goal.ends.into_iter().flatten().copied());
        let is_possible = ends.all(|end| {
            let edge = edges
                .between(end, edges.hub())
                .filter(|_| goal.hub_edge(end) == HubEdge::Always);
            edge.is_none_or(|edge| edges.decide(edge, State::Taken).is_ok())
        });
        let status = if is_possible {
            Status::Unsettled
        } else {
            Status::Backtrack
        };
        Ok(Some(Self {
            chooser: Chooser::new(&edges),
            edges,
            flow: None,
            cuts: Cuts::default(),
            steps,
            choices: Vec::new(),
            status,
        }))
    }

    /// Takes back every choice, and keeps what was learnt.
    pub(super) fn restart(&mut self) {
        self.chooser.restart();
        if let Some(&first) = self.choices.first() {
            self.undo(first);
            self.choices.clear();
            self.status = Status::Settled;
        }
    }

    /// What holds before any choice, by every rule or only by the cheap ones. `None` if nothing can.
    pub(super) fn root(
        &mut self,
        by_every_rule: bool,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<&Edges>, Stopped> {
        debug_assert!(self.choices.is_empty());
        if self.status == Status::Unsettled {
            match if by_every_rule {
                self.deduce(budget)
            } else {
                self.edges.settle(budget)
            } {
                Ok(()) if by_every_rule => self.status = Status::Settled,
                Ok(()) => {}
                Err(Halt::Conflict(_)) => self.status = Status::Backtrack,
                Err(Halt::Stopped) => return Err(Stopped),
            }
        }
        Ok((self.status != Status::Backtrack).then_some(&self.edges))
    }

    /// Makes a node likelier to be decided early.
    pub(super) fn blame(&mut self, node: Node) {
        self.chooser.blame(node);
    }

    fn undo(&mut self, choice: Choice) {
        self.edges.undo_to(choice.decided_before);
        self.steps
            .iter_mut()
            .for_each(|steps| steps.undo_to(choice.changes_before, &self.edges));
    }

    /// Runs the rules, the cheapest first, until none decides another edge.
    fn deduce(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Halt> {
        loop {
            match &mut self.steps {
                Some(steps) => steps.deduce(&mut self.edges, budget)?,
                None => self.edges.settle(budget)?,
            }
            let before = self.edges.decided();
            // With clues, the flow and the cuts add little, and are worth their cost only before the first choice.
            if self.edges.open() < FEW_EDGES
                || self.edges.nodes.len() > MAX_FLOW_NODES
                || (self.steps.is_some() && !self.choices.is_empty())
            {
                return Ok(());
            }
            let flow = match &mut self.flow {
                Some(flow) => flow,
                empty => empty.insert(Flow::new(&self.edges, budget)?),
            };
            flow.deduce(&mut self.edges, budget)?;
            if self.edges.decided() == before {
                return self.cuts.check(&self.edges, budget);
            }
        }
    }

    fn path(&self, budget: &mut WorkBudget<'_>) -> Result<Vec<Node>, Stopped> {
        let beside = |node: Node| {
            let mut taken = self
                .edges
                .links_that_are(node, State::Taken)
                .map(|link| link.to);
            [(); 2].map(|()| taken.next().expect("with no edge open, each node has two"))
        };
        self.edges.path_along(beside, budget)
    }
}

impl Engine for Exact {
    /// A loop is given as a path in either direction.
    fn run(&mut self, until: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped> {
        loop {
            let outcome = match self.status {
                Status::Unsettled => Ok(()),
                Status::Backtrack => {
                    let Some(choice) = self.choices.pop() else {
                        return Ok(Progress::Exhausted);
                    };
                    self.undo(choice);
                    self.edges.decide(choice.edge, State::Dropped)
                }
                Status::Settled if budget.spent() >= until => return Ok(Progress::Paused),
                Status::Settled => {
                    budget.spend(2 * self.edges.nodes.len())?;
                    let Some(edge) =
                        self.chooser
                            .choose(&self.edges, self.steps.as_ref(), self.flow.as_ref())
                    else {
                        self.status = Status::Backtrack;
                        return self.path(budget).map(Progress::Found);
                    };
                    let changes_before = self.steps.as_ref().map_or(0, |steps| steps.changes());
                    self.choices.push(Choice {
                        edge,
                        decided_before: self.edges.decided(),
                        changes_before,
                    });
                    self.edges.decide(edge, State::Taken)
                }
            };
            self.status = match outcome.and_then(|()| self.deduce(budget)) {
                Ok(()) => Status::Settled,
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Conflict(node)) => {
                    let latest = self.choices.last().map(|choice| choice.edge);
                    self.chooser
                        .learn(&self.edges, node, latest, self.steps.is_some());
                    Status::Backtrack
                }
            };
        }
    }
}

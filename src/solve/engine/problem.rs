//! The one kind of question that the engines answer: which paths through every node of a graph
//! keep some clues.

use std::rc::Rc;

use crate::search::{CellGraph, Goal, Node};

/// A requirement that the path visit `node` at `step`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) struct Clue {
    pub(in crate::solve) step: usize,
    pub(in crate::solve) node: Node,
}

/// A request for the paths that go through every node of a graph and keep some clues.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Problem {
    pub(in crate::solve) graph: Rc<CellGraph>,
    /// The steps whose nodes are given, in step order, with no step or node twice.
    pub(in crate::solve) clues: Vec<Clue>,
    /// The nodes at which the path may end, or `None` if it may end anywhere. If there is such a
    /// list, step 1 is a clue.
    pub(in crate::solve) ends: Option<Vec<Node>>,
}

impl Problem {
    /// Where the path must begin and may end, going by `ends` and by any clues for the first and
    /// the last step.
    pub(in crate::solve) fn goal(&self) -> Goal<'_> {
        let start = match self.clues.first() {
            Some(first) if first.step == 1 => Some(first.node),
            _ => None,
        };
        let ends = match self.clues.last() {
            Some(last) if last.step == self.graph.len() => Some(std::slice::from_ref(&last.node)),
            _ => self.ends.as_deref(),
        };
        Goal { start, ends }
    }

    /// Whether any clue is for a step other than the first and the last.
    pub(in crate::solve) fn has_inner_clues(&self) -> bool {
        self.clues
            .iter()
            .any(|clue| clue.step != 1 && clue.step != self.graph.len())
    }

    /// Whichever of `path` and its reverse solve the problem. `path` must visit every node.
    pub(super) fn solutions_along(&self, path: Vec<Node>) -> impl Iterator<Item = Vec<Node>> {
        let reversed: Vec<Node> = path.iter().rev().copied().collect();
        [path, reversed]
            .into_iter()
            .filter(|path| self.is_solved_by(path))
    }

    /// Whether `path`, which visits every node, keeps all the clues and ends where it may.
    fn is_solved_by(&self, path: &[Node]) -> bool {
        let is_kept = |clue: &Clue| path[clue.step - 1] == clue.node;
        self.clues.iter().all(is_kept) && self.goal().may_end_at(path[path.len() - 1])
    }
}

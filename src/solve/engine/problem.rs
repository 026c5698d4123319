use std::rc::Rc;

use crate::search::{CellGraph, Goal, Node};

/// A node that must come at a step of the path, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) struct Clue {
    pub(in crate::solve) step: usize,
    pub(in crate::solve) node: Node,
}

/// Asks for the paths through every node of a graph that keep some clues.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Problem {
    pub(in crate::solve) graph: Rc<CellGraph>,
    /// In step order, with no step or node twice.
    pub(in crate::solve) clues: Vec<Clue>,
    /// Where the path may end, if not anywhere. Step 1 is then a clue.
    pub(in crate::solve) ends: Option<Vec<Node>>,
}

impl Problem {
    pub(in crate::solve) fn goal(&self) -> Goal<'_> {
        let last = self
            .clues
            .last()
            .filter(|clue| clue.step == self.graph.len());
        Goal {
            start: self
                .clues
                .first()
                .filter(|clue| clue.step == 1)
                .map(|clue| clue.node),
            ends: last
                .map(|clue| std::slice::from_ref(&clue.node))
                .or(self.ends.as_deref()),
        }
    }

    /// Whether it asks for more than [`Self::goal`] does.
    pub(in crate::solve) fn has_inner_clues(&self) -> bool {
        self.clues
            .iter()
            .any(|clue| clue.step != 1 && clue.step != self.graph.len())
    }

    /// The directions of a path through every node that are solutions.
    pub(super) fn solutions_along(&self, path: Vec<Node>) -> impl Iterator<Item = Vec<Node>> {
        let reversed = path.iter().rev().copied().collect();
        [path, reversed].into_iter().filter(|path: &Vec<Node>| {
            self.clues
                .iter()
                .all(|clue| path[clue.step - 1] == clue.node)
                && self.goal().may_end_at(path[path.len() - 1])
        })
    }
}

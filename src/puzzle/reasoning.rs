//! Fills in a puzzle as a person would, one number at a time and by the easiest rule that serves.
//! There is one rule for each [`Grade`].
//!
//! Each rule holds in every solution, so a board that they fill has exactly one.

use std::ops::Range;

use super::Grade;
use crate::search::{CellGraph, Node, Stopped, WorkBudget};

/// In place of the node of a step that is not known.
pub(super) const UNKNOWN: Node = Node::MAX;

/// A *gap* is the unknown steps between two known ones. Nobody follows the routes through a longer one.
const LONGEST_GAP: usize = 8;

/// A trial is made of a number with at most so many places, and follows each for so many deductions.
const TRIAL_PLACES: usize = 3;
const TRIAL_LENGTH: usize = 3;

/// A number, counted from 0, and where it must go.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) step: usize,
    pub(super) node: Node,
    pub(super) why: Why,
}

#[derive(Clone, Debug)]
pub(super) enum Why {
    /// Whether the steps just before and just after are known.
    Beside([bool; 2]),
    /// The unknown steps around it.
    Route(Range<usize>),
    Trial(Vec<Refutation>),
}

/// What goes wrong if a number is put at `node`.
#[derive(Clone, Debug)]
pub(super) struct Refutation {
    pub(super) node: Node,
    pub(super) forced: Vec<Finding>,
    pub(super) dead_end: DeadEnd,
}

#[derive(Clone, Debug)]
pub(super) enum DeadEnd {
    /// A step has no free cell beside its known neighbours, which are as in [`Why::Beside`].
    NoPlace(usize, [bool; 2]),
    /// No route fills these unknown steps.
    NoRoute(Range<usize>),
    /// A free cell has too few hops left: none, or one where it cannot be an end.
    Stranded(Node, usize),
}

pub(super) struct Reasoner<'a> {
    graph: &'a CellGraph,
    pub(super) path: Vec<Node>,
    /// For each node, its step if it has one.
    steps: Vec<Option<usize>>,
    /// The search for the next deduction begins here, as the eye stays near the last.
    cursor: usize,
    /// By a gap's first step: the gap's end and the nodes on its routes, if it gave no deduction. It cannot
    /// give one until one of those nodes is taken.
    fruitless: Vec<(usize, Vec<Node>)>,
    is_on_trial: bool,
    layers: [Vec<Node>; LONGEST_GAP],
    /// For each node, the latest set of nodes that it was put in.
    marks: Vec<u64>,
    mark: u64,
}

impl<'a> Reasoner<'a> {
    /// `path` has the node of each given step, and breaks no rule.
    pub(super) fn new(graph: &'a CellGraph, path: Vec<Node>) -> Self {
        let mut steps = vec![None; path.len()];
        path.iter()
            .enumerate()
            .filter(|&(_, &node)| node != UNKNOWN)
            .for_each(|(step, &node)| steps[node as usize] = Some(step));
        let (fruitless, marks) = (vec![(0, Vec::new()); path.len()], vec![0; path.len()]);
        Self {
            graph,
            path,
            steps,
            cursor: 0,
            fruitless,
            is_on_trial: false,
            layers: Default::default(),
            marks,
            mark: 0,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        !self.path.contains(&UNKNOWN)
    }

    /// Makes the easiest deduction there is, up to `grade`. It gives `None` on a stall or a full board.
    pub(super) fn deduce(
        &mut self,
        grade: Grade,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Result<Option<Finding>, DeadEnd>, Stopped> {
        budget.spend(self.path.len())?;
        let found = match self.without_trial(grade) {
            Ok(None) if grade == Grade::Hard => Ok(self.by_trial(budget)?),
            found => found,
        };
        found.iter().flatten().for_each(|finding| self.place(finding.step, finding.node));
        Ok(found)
    }

    fn without_trial(&mut self, grade: Grade) -> Result<Option<Finding>, DeadEnd> {
        match self.by_neighbours()? {
            None if grade > Grade::Easy => self.by_routes(),
            found => Ok(found),
        }
    }

    fn place(&mut self, step: usize, node: Node) {
        (self.path[step], self.steps[node as usize], self.cursor) =
            (node, Some(step), step.saturating_sub(1));
    }

    fn is_free(&self, node: Node) -> bool {
        self.steps[node as usize].is_none()
    }

    fn known(&self, step: usize) -> Option<Node> {
        self.path.get(step).copied().filter(|&node| node != UNKNOWN)
    }

    /// The nodes just before and just after some steps.
    fn anchors(&self, steps: &Range<usize>) -> [Option<Node>; 2] {
        [steps.start.wrapping_sub(1), steps.end].map(|step| self.known(step))
    }

    /// The steps from the cursor on, and round again.
    fn in_turn(&self) -> impl Iterator<Item = usize> + use<> {
        (self.cursor..self.path.len()).chain(0..self.cursor)
    }

    /// For an unknown step with a known neighbour: which are known, and the free nodes a hop from them.
    #[inline]
    fn places(&self, step: usize) -> Option<([bool; 2], impl Iterator<Item = Node>)> {
        let [before, after] = (self.path[step] == UNKNOWN).then(|| self.anchors(&(step..step + 1)))?;
        let also = before.and(after).map(|after| self.graph.neighbours(after));
        let beside = self.graph.neighbours(before.or(after)?).iter().copied();
        let places =
            beside.filter(move |node| self.is_free(*node) && also.is_none_or(|also| also.contains(node)));
        Some(([before.is_some(), after.is_some()], places))
    }

    fn by_neighbours(&self) -> Result<Option<Finding>, DeadEnd> {
        for step in self.in_turn() {
            let Some((known, mut places)) = self.places(step) else { continue };
            let node = places.next().ok_or(DeadEnd::NoPlace(step, known))?;
            if places.next().is_none() {
                return Ok(Some(Finding { step, node, why: Why::Beside(known) }));
            }
        }
        Ok(None)
    }

    fn by_routes(&mut self) -> Result<Option<Finding>, DeadEnd> {
        for start in self.in_turn() {
            let Some(from) = self.known(start.wrapping_sub(1)).filter(|_| self.path[start] == UNKNOWN) else {
                continue;
            };
            let Some((len, to)) = (1..=LONGEST_GAP).find_map(|len| Some((len, self.known(start + len)?)))
            else {
                continue;
            };
            let (gap, (end, nodes)) = (start..start + len, &self.fruitless[start]);
            if len == 1 || (*end == gap.end && nodes.iter().all(|&node| self.is_free(node))) {
                continue;
            }
            self.find_routes(from, to, len);
            let layers = &self.layers[..len];
            if layers[0].is_empty() {
                return Err(DeadEnd::NoRoute(gap));
            }
            if let Some(index) = layers.iter().position(|nodes| nodes.len() == 1) {
                return Ok(Some(Finding {
                    step: start + index,
                    node: layers[index][0],
                    why: Why::Route(gap),
                }));
            }
            if !self.is_on_trial {
                self.fruitless[start] = (gap.end, layers.concat());
            }
        }
        Ok(None)
    }

    /// Fills a layer for each of `len` steps with the free nodes that are as many hops as they must
    /// be from both ends.
    fn find_routes(&mut self, from: Node, to: Node, len: usize) {
        let Self { graph, steps, layers, marks, mark, .. } = self;
        for index in 0..len {
            let (earlier, [layer, ..]) = layers.split_at_mut(index) else { return };
            *mark += 1;
            layer.clear();
            for &node in earlier
                .last()
                .map_or(&[from][..], Vec::as_slice)
                .iter()
                .flat_map(|&node| graph.neighbours(node))
            {
                if steps[node as usize].is_none()
                    && std::mem::replace(&mut marks[node as usize], *mark) != *mark
                {
                    layer.push(node);
                }
            }
        }
        for index in (0..len).rev() {
            *mark += 1;
            let ahead = if index + 1 == len { &[to][..] } else { &layers[index + 1] };
            ahead
                .iter()
                .flat_map(|&node| graph.neighbours(node))
                .for_each(|&node| marks[node as usize] = *mark);
            layers[index].retain(|&node| marks[node as usize] == *mark);
        }
    }

    /// The shortest trial that leaves a number one place.
    fn by_trial(&mut self, budget: &mut WorkBudget<'_>) -> Result<Option<Finding>, Stopped> {
        let mut best: Option<(usize, Finding)> = None;
        for step in self.in_turn() {
            let places: Vec<Node> = self.places(step).into_iter().flat_map(|(_, places)| places).collect();
            if !(2..=TRIAL_PLACES).contains(&places.len()) {
                continue;
            }
            let (mut refuted, mut left) = (Vec::new(), Vec::new());
            for node in places {
                budget.spend(16 * self.path.len())?;
                match self.refute(step, node) {
                    Some(refutation) => refuted.push(refutation),
                    None if left.is_empty() => left.push(node),
                    None => {
                        left.clear();
                        break;
                    }
                }
            }
            let length = refuted.iter().map(|refutation| 1 + refutation.forced.len()).sum();
            if let [node] = *left
                && best.as_ref().is_none_or(|&(shortest, _)| length < shortest)
            {
                best = Some((length, Finding { step, node, why: Why::Trial(refuted) }));
                if length == 1 {
                    break;
                }
            }
        }
        Ok(best.map(|(_, finding)| finding))
    }

    fn refute(&mut self, step: usize, node: Node) -> Option<Refutation> {
        let (cursor, mut forced) = (self.cursor, Vec::<Finding>::new());
        self.is_on_trial = true;
        self.place(step, node);
        let dead_end = loop {
            match self.stranded().map_or_else(|| self.without_trial(Grade::Medium), Err) {
                Ok(Some(finding)) if forced.len() < TRIAL_LENGTH => {
                    self.place(finding.step, finding.node);
                    forced.push(finding);
                }
                outcome => break outcome.err(),
            }
        };
        for (step, node) in forced.iter().map(|finding| (finding.step, finding.node)).chain([(step, node)]) {
            (self.path[step], self.steps[node as usize]) = (UNKNOWN, None);
        }
        (self.cursor, self.is_on_trial) = (cursor, false);
        Some(Refutation { node, forced, dead_end: dead_end? })
    }

    fn stranded(&self) -> Option<DeadEnd> {
        let is_unknown = |step: usize| self.path.get(step) == Some(&UNKNOWN);
        let is_open = |&&node: &&Node| {
            self.steps[node as usize]
                .is_none_or(|step| is_unknown(step.wrapping_sub(1)) || is_unknown(step + 1))
        };
        let needed = if is_unknown(0) || is_unknown(self.path.len() - 1) { 1 } else { 2 };
        self.graph.nodes().filter(|&node| self.is_free(node)).find_map(|node| {
            let hops = self.graph.neighbours(node).iter().filter(is_open).take(needed).count();
            (hops < needed).then_some(DeadEnd::Stranded(node, hops))
        })
    }
}

//! Honours clues, by keeping the set of steps that each node may still hold.
//!
//! - A node may hold step `s` only if one neighbour may hold `s - 1` and another `s + 1`, and
//!   those must include any neighbour to which an edge is taken.
//! - A node with one step left denies it to the others, and a step with one node left claims it.
//! - An edge between nodes that have no two steps in a row is dropped.

use super::checklist::Checklist;
use super::edges::{Edges, Halt, State};
use super::step_words::{NO_WORD, OWN_BITS, StepWords};
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::engine::Problem;

pub(super) struct Steps {
    words: StepWords,
    /// The steps left on each word.
    steps: Vec<u64>,
    /// For each node, what was last worked out about it.
    summaries: Vec<Summary>,
    /// Each change, with what stood before.
    trail: Vec<Change>,
    /// The decided edges whose consequences have been drawn.
    edges_seen: usize,
    words_to_check: Checklist,
    nodes_to_check: Checklist,
    groups_to_check: Checklist,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Summary {
    /// The node's links that are open and taken, a bit for each.
    open: u16,
    taken: u16,
    steps: u32,
}

#[derive(Clone, Copy)]
enum Change {
    Word(u32, u64),
    Node(Node, Summary),
}

/// The places of the bits that are set.
#[inline]
fn places(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Steps {
    /// `None` if the clues leave too much open on too many nodes.
    pub(super) fn new(
        problem: &Problem,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let Some((words, steps)) = StepWords::new(problem, edges, budget)? else {
            return Ok(None);
        };
        let (nodes, groups) = (problem.graph.len(), words.groups.len());
        // `NO_WORD` and the hub's words never change.
        let words_to_check = Checklist::full(NO_WORD + 1..words.of(edges.hub()).start, steps.len());
        let summary = |node: Node| Summary {
            steps: u32::MAX,
            ..Self::links_of(edges, node)
        };
        Ok(Some(Self {
            summaries: problem.graph.nodes().map(summary).collect(),
            trail: Vec::new(),
            edges_seen: edges.decided(),
            words_to_check,
            nodes_to_check: Checklist::full(0..nodes as u32, nodes),
            groups_to_check: Checklist::full(0..groups as u32, groups),
            words,
            steps,
        }))
    }

    fn links_of(edges: &Edges, node: Node) -> Summary {
        let mut summary = Summary::default();
        for (place, link) in edges.links(node).iter().enumerate() {
            summary.open |= u16::from(edges.state(link.edge) == State::Open) << place;
            summary.taken |= u16::from(edges.state(link.edge) == State::Taken) << place;
        }
        summary
    }

    /// The number of changes so far, which [`Self::undo_to`] can return to.
    pub(super) fn changes(&self) -> usize {
        self.trail.len()
    }

    /// Goes back to a point at which all consequences had been drawn, and to which `edges` has gone back.
    pub(super) fn undo_to(&mut self, changes: usize, edges: &Edges) {
        for change in self.trail.drain(changes..).rev() {
            match change {
                Change::Word(word, steps) => self.steps[word as usize] = steps,
                Change::Node(node, summary) => self.summaries[node as usize] = summary,
            }
        }
        self.edges_seen = edges.decided();
        for list in [
            &mut self.words_to_check,
            &mut self.nodes_to_check,
            &mut self.groups_to_check,
        ] {
            while list.take().is_some() {}
        }
    }

    /// How many steps a node may still hold. The hub counts as a node that is fairly free.
    pub(super) fn count(&self, node: Node) -> u32 {
        self.summaries
            .get(node as usize)
            .map_or(4, |summary| summary.steps)
    }

    /// How much `node` needs its edge to `other`: that edge's share of the ways to use an open edge.
    /// The hub has little need of any one.
    pub(super) fn need(&self, edges: &Edges, node: Node, other: Node) -> f32 {
        let Some(summary) = self.summaries.get(node as usize) else {
            return 0.1;
        };
        let ways =
            |place: usize| self.in_a_row(node, place).map(u64::count_ones).sum::<u32>() as f32;
        let own = edges
            .links(node)
            .iter()
            .position(|link| link.to == other)
            .map_or(0.0, ways);
        own * (2 - summary.taken.count_ones()) as f32 / places(summary.open).map(ways).sum::<f32>()
    }

    /// For each of a node's words, the steps whose predecessor or successor may lie across link `place`.
    #[inline]
    fn in_a_row(&self, node: Node, place: usize) -> impl Iterator<Item = u64> {
        self.words.of(node).map(move |word| {
            let other = self.steps[self.words.words[word as usize].beside[place] as usize];
            self.steps[word as usize] & (other << 1 | other >> 1) & OWN_BITS
        })
    }

    /// Draws all consequences, here and in `edges`.
    pub(super) fn deduce(
        &mut self,
        edges: &mut Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Halt> {
        loop {
            edges.settle(budget)?;
            let touched = edges
                .decided_since(self.edges_seen)
                .flat_map(|edge| edges.ends(edge));
            for node in touched.filter(|&node| node != edges.hub()) {
                if self.summarise(
                    node,
                    Summary {
                        steps: self.count(node),
                        ..Self::links_of(edges, node)
                    },
                ) {
                    self.words
                        .of(node)
                        .for_each(|word| self.words_to_check.add(word));
                }
            }
            self.edges_seen = edges.decided();
            while let Some(word) = self.words_to_check.take() {
                budget.spend(8)?;
                self.narrow(word, self.supported(word));
                // A node with no step left is reported at once. Later it would have emptied all the others too, and
                // the search could not learn where the conflict began.
                let node = self.words.words[word as usize].node;
                if self.steps[word as usize] & OWN_BITS == 0
                    && self.words.of(node).all(|own| self.steps[own as usize] == 0)
                {
                    return Err(Halt::Conflict(node));
                }
            }
            while let Some(node) = self.nodes_to_check.take() {
                budget.spend(8 * self.words.of(node).len())?;
                self.check_node(node, edges)?;
            }
            while let Some(group) = self.groups_to_check.take() {
                budget.spend(2 * self.words.groups[group as usize].1.len())?;
                self.check_group(group, edges.hub())?;
                if !self.words_to_check.is_empty() {
                    break;
                }
            }
            if self.edges_seen == edges.decided()
                && self.nodes_to_check.is_empty()
                && self.groups_to_check.is_empty()
            {
                return Ok(());
            }
        }
    }

    /// Records a node's summary, and says whether it changed.
    fn summarise(&mut self, node: Node, summary: Summary) -> bool {
        let old = std::mem::replace(&mut self.summaries[node as usize], summary);
        self.trail
            .extend((old != summary).then_some(Change::Node(node, old)));
        old != summary
    }

    /// The steps of a word for which its node has a neighbour before and another after.
    #[inline]
    fn supported(&self, word: u32) -> u64 {
        let word = &self.words.words[word as usize];
        let Summary { open, taken, .. } = self.summaries[word.node as usize];
        // For some links: the steps that could follow one of them, come before one, and lie between two.
        let gather = |links: u16| {
            places(links).fold([0; 3], |[after, before, between], place| {
                let other = self.steps[word.beside[place] as usize];
                [
                    after | other << 1,
                    before | other >> 1,
                    between | after & other >> 1 | before & other << 1,
                ]
            })
        };
        match (gather(open), gather(taken)) {
            ([.., between], _) if taken == 0 => between,
            ([after, before, _], [after_taken, before_taken, between]) => {
                between | after & before_taken | before & after_taken
            }
        }
    }

    /// Keeps only these of a word's own steps.
    #[inline]
    fn narrow(&mut self, word: u32, kept: u64) {
        let lost = self.steps[word as usize] & OWN_BITS & !kept;
        if lost == 0 {
            return;
        }
        let own = &self.words.words[word as usize];
        self.nodes_to_check.add(own.node);
        self.groups_to_check.add(own.group);
        let node = own.node;
        self.remove(word, lost);
        for (other, copy) in StepWords::copies(word, lost) {
            if copy != 0 && self.words.of(node).contains(&other) {
                self.remove(other, copy);
            }
        }
    }

    #[inline]
    fn remove(&mut self, word: u32, lost: u64) {
        self.trail
            .push(Change::Word(word, self.steps[word as usize]));
        self.steps[word as usize] &= !lost;
        let word = &self.words.words[word as usize];
        let Summary { open, taken, .. } = self.summaries[word.node as usize];
        for other in places(open | taken).map(|place| word.beside[place]) {
            if self.steps[other as usize] & (lost << 1 | lost >> 1) != 0 {
                self.words_to_check.add(other);
            }
        }
    }

    fn check_node(&mut self, node: Node, edges: &mut Edges) -> Result<(), Halt> {
        let steps = self
            .words
            .of(node)
            .map(|word| (self.steps[word as usize] & OWN_BITS).count_ones())
            .sum();
        let summary = Summary {
            steps,
            ..self.summaries[node as usize]
        };
        if steps == 0 {
            return Err(Halt::Conflict(node));
        }
        self.summarise(node, summary);
        if steps == 1 {
            self.words.of(node).for_each(|word| {
                self.groups_to_check
                    .add(self.words.words[word as usize].group)
            });
        }
        for place in places(summary.open) {
            if self.in_a_row(node, place).all(|steps| steps == 0) {
                edges.decide(edges.links(node)[place].edge, State::Dropped)?;
            }
        }
        Ok(())
    }

    fn check_group(&mut self, group: u32, hub: Node) -> Result<(), Halt> {
        let (all, words) = &self.words.groups[group as usize];
        // The steps that are some node's only one, that some node may hold, and that two may.
        let (mut settled, mut once, mut twice) = (0, 0, 0);
        for &word in words {
            let (steps, node) = (
                self.steps[word as usize] & OWN_BITS,
                self.words.words[word as usize].node,
            );
            let only = if self.count(node) == 1 { steps } else { 0 };
            if settled & only != 0 {
                return Err(Halt::Conflict(node));
            }
            (settled, twice, once) = (settled | only, twice | once & steps, once | steps);
        }
        if once != *all {
            return Err(Halt::Conflict(hub));
        }
        let (denied, claimed) = (settled & twice, once & !twice & !settled);
        for index in 0..if denied | claimed != 0 {
            words.len()
        } else {
            0
        } {
            let word = self.words.groups[group as usize].1[index];
            let (steps, node) = (
                self.steps[word as usize],
                self.words.words[word as usize].node,
            );
            if steps & claimed != 0 {
                // If two steps can go only here, it takes one, and the next check finds the other with no place.
                let only = 1 << (steps & claimed).trailing_zeros();
                self.words
                    .of(node)
                    .for_each(|own| self.narrow(own, if own == word { only } else { 0 }));
            } else if self.count(node) > 1 {
                self.narrow(word, !denied);
            }
        }
        Ok(())
    }
}

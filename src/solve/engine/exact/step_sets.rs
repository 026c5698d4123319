//! The rule that honours clues, by keeping the set of steps that each node may still hold.
//!
//! 1. A node may hold step `s` only if one neighbour may hold `s - 1` and another `s + 1`. Those
//!    two must include any neighbour to which an edge is taken.
//! 2. An edge is dropped if its nodes cannot hold two steps in a row.
//! 3. A node with one step left denies that step to the others, and a step with one node left
//!    claims that node.
//!
//! For example, `x` has three neighbours:
//!
//! ```text
//! a {4} --- x {5, 8} --- b {6, 9}
//!           |
//!           c {12}
//! ```
//!
//! No neighbour may hold 7, so by the first rule `x` loses 8. By the second, the edge to `c` is
//! dropped. By the third, every other node loses 5.
//!
//! The sets are bits in 64-bit *words*, which `step_words` lays out. The first rule checks a word
//! at a time, the second a node, and the third a *group* of 62 steps. Each rule has a checklist of
//! what has changed since it last looked.

use super::checklist::Checklist;
use super::edges::{EdgeState, Edges, Halt};
use super::step_words::{NO_WORD, OWN_BITS, StepWords, Word, WordIndex};
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::engine::Problem;

/// Stands in for the number of steps that a node may hold in the solver's exact search, until they
/// have been counted.
const UNCOUNTED: u32 = u32::MAX;

/// The number of possible steps that is reported for the hub, the extra node that joins the path's
/// ends, whose steps are never counted. The value only affects which edge the search guesses next.
const HUB_STEP_COUNT: u32 = 4;

/// The fixed estimate of how likely the hub, the extra node that joins the path's ends, is to need
/// any one of its edges. It is low, since the hub has many edges.
const HUB_RELIANCE: f32 = 0.1;

/// For each node, the set of steps that it may still hold. The exact search narrows these sets to
/// honour clues, and can undo that.
pub(super) struct StepSets {
    layout: StepWords,
    /// The sets of possible steps themselves, as a bit for each step. `layout` says which node and
    /// which steps each word stands for.
    bits: Vec<u64>,
    /// For each node but the hub, the states of its edges and its number of possible steps, as they
    /// were last worked out.
    summaries: Vec<Summary>,
    /// The undo log: the old value of each word of steps and each node's summary that has changed.
    changes: Vec<Change>,
    /// The number of decided edges, from the first, that the nodes' summaries take account of.
    edges_seen: usize,
    /// The words of steps to check for a step that lacks a neighbour before or after it.
    words_to_check: Checklist,
    /// The nodes that have lost steps, and so may have edges to drop.
    nodes_to_check: Checklist,
    /// The groups of 62 steps to check for a step with one node left, or a node with one step left.
    groups_to_check: Checklist,
}

/// What the solver's exact search caches about one node: which of its edges are undecided and which
/// taken, and how many steps it may still hold.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Summary {
    /// A bit for each entry of the node's adjacency list, set if that edge is undecided.
    open_links: u16,
    /// A bit for each entry of the node's adjacency list, set if that edge is taken.
    taken_links: u16,
    step_count: u32,
}

impl Summary {
    /// The summary of `node`, with the states that its edges have in `edges`, and with `step_count`
    /// as its number of possible steps.
    fn new(edges: &Edges, node: Node, step_count: u32) -> Self {
        let mut open_links = 0;
        let mut taken_links = 0;
        for (index, link) in edges.links(node).iter().enumerate() {
            let state = edges.state(link.edge);
            open_links |= u16::from(state == EdgeState::Open) << index;
            taken_links |= u16::from(state == EdgeState::Taken) << index;
        }
        Self {
            open_links,
            taken_links,
            step_count,
        }
    }
}

/// An entry of the exact search's undo log for the nodes' possible steps: what changed, and its
/// value before.
#[derive(Clone, Copy)]
enum Change {
    Word { word: WordIndex, old_bits: u64 },
    Summary { node: Node, old: Summary },
}

/// The steps that a node could hold in the solver's exact search, judging by the possible steps of
/// some of its neighbours. Each field has a bit for each of 62 consecutive steps.
#[derive(Default)]
struct Support {
    /// The steps whose predecessor one of the neighbours may hold.
    has_predecessor: u64,
    /// The steps whose successor one of the neighbours may hold.
    has_successor: u64,
    /// The steps whose predecessor and successor two different neighbours may hold.
    has_both: u64,
}

/// The indices of the bits that are set in `bits`, from the lowest.
#[inline]
fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The steps that come just before or just after any of `steps`, which has a bit for each step.
#[inline]
fn adjacent_steps(steps: u64) -> u64 {
    steps << 1 | steps >> 1
}

impl StepSets {
    /// The steps that the clues of `problem` allow at each node, with no rule applied yet. Returns
    /// `None` if they would take too much memory.
    pub(super) fn new(
        problem: &Problem,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let Some((layout, bits)) = StepWords::new(problem, edges, budget)? else {
            return Ok(None);
        };
        let node_count = problem.graph.len();
        let group_count = layout.group_count();
        // `NO_WORD`, which is first, and the hub's words, which are last, never change.
        let changeable_words = NO_WORD + 1..layout.of_node(edges.hub()).start;
        let summary = |node: Node| Summary::new(edges, node, UNCOUNTED);
        Ok(Some(Self {
            summaries: problem.graph.nodes().map(summary).collect(),
            changes: Vec::new(),
            edges_seen: edges.decided_count(),
            words_to_check: Checklist::full(changeable_words, bits.len()),
            nodes_to_check: Checklist::full(0..node_count as u32, node_count),
            groups_to_check: Checklist::full(0..group_count as u32, group_count),
            layout,
            bits,
        }))
    }

    /// The length of the undo log. [`Self::undo_to`] takes this number, to come back to the present
    /// sets of steps.
    pub(super) fn change_count(&self) -> usize {
        self.changes.len()
    }

    /// Undoes all but the first `change_count` changes to the sets of steps. The state that this
    /// goes back to must be one in which nothing was left to deduce, and `edges` must already be
    /// rolled back to the same state.
    pub(super) fn undo_to(&mut self, change_count: usize, edges: &Edges) {
        for change in self.changes.drain(change_count..).rev() {
            match change {
                Change::Word { word, old_bits } => self.bits[word as usize] = old_bits,
                Change::Summary { node, old } => self.summaries[node as usize] = old,
            }
        }
        self.edges_seen = edges.decided_count();
        self.words_to_check.clear();
        self.nodes_to_check.clear();
        self.groups_to_check.clear();
    }

    /// The number of steps that `node` may still hold, as last counted.
    pub(super) fn step_count(&self, node: Node) -> u32 {
        match self.summaries.get(node as usize) {
            Some(summary) => summary.step_count,
            None => HUB_STEP_COUNT,
        }
    }

    /// An estimate of how likely `node` is to need its edge to `neighbour`. For each undecided edge
    /// of `node`, it counts the possible steps of `node` at which the edge could be used. The
    /// estimate is this edge's share of the total, times the number of edges that `node` still
    /// lacks.
    pub(super) fn reliance_on_edge(&self, edges: &Edges, node: Node, neighbour: Node) -> f32 {
        let Some(summary) = self.summaries.get(node as usize) else {
            return HUB_RELIANCE;
        };
        let uses = |link_index: usize| {
            let steps = self.steps_using_link(node, link_index);
            steps.map(u64::count_ones).sum::<u32>() as f32
        };
        let links = edges.links(node);
        let own_link = links.iter().position(|link| link.to == neighbour);
        let own_uses = own_link.map_or(0.0, uses);
        let all_uses: f32 = set_bits(summary.open_links).map(uses).sum();
        let edges_lacking = 2 - summary.taken_links.count_ones();
        own_uses * edges_lacking as f32 / all_uses
    }

    /// The steps at which `node` could use the edge at `link_index` of its adjacency list, because
    /// the neighbour there may hold the step before or after. They come as 64-bit words of bits.
    #[inline]
    fn steps_using_link(&self, node: Node, link_index: usize) -> impl Iterator<Item = u64> {
        self.layout.of_node(node).map(move |word| {
            let neighbour_word = self.layout.word(word).neighbour_words[link_index];
            let neighbour_steps = self.bits[neighbour_word as usize];
            self.own_steps(word) & adjacent_steps(neighbour_steps)
        })
    }

    /// The steps that a node may still hold, out of the 62 that `word` stands for, as a bit for
    /// each. It leaves out the word's lowest and highest bits, which are copies from other words.
    #[inline]
    fn own_steps(&self, word: WordIndex) -> u64 {
        self.bits[word as usize] & OWN_BITS
    }

    /// Narrows the nodes' sets of steps and decides `edges`, each in the light of the other, until
    /// nothing more follows. Fails if that reaches a conflict.
    pub(super) fn deduce(
        &mut self,
        edges: &mut Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Halt> {
        loop {
            edges.settle(budget)?;
            self.catch_up_with(edges);
            while let Some(word) = self.words_to_check.take() {
                budget.spend(8)?;
                self.check_word(word)?;
            }
            while let Some(node) = self.nodes_to_check.take() {
                budget.spend(8 * self.layout.of_node(node).len())?;
                self.check_node(node, edges)?;
            }
            while let Some(group) = self.groups_to_check.take() {
                budget.spend(2 * self.layout.group(group).words.len())?;
                self.check_group(group, edges.hub())?;
                // Words are cheaper to check than groups, so they go first.
                if !self.words_to_check.is_empty() {
                    break;
                }
            }
            if self.edges_seen == edges.decided_count()
                && self.nodes_to_check.is_empty()
                && self.groups_to_check.is_empty()
            {
                return Ok(());
            }
        }
    }

    /// Updates the summaries of the nodes at both ends of each newly decided edge, and queues the
    /// possible steps of those nodes to be checked again.
    fn catch_up_with(&mut self, edges: &Edges) {
        for edge in edges.decided_since(self.edges_seen) {
            for node in edges.ends(edge) {
                if node == edges.hub() {
                    continue;
                }
                let summary = Summary::new(edges, node, self.step_count(node));
                let has_changed = self.set_summary(node, summary);
                if has_changed {
                    for word in self.layout.of_node(node) {
                        self.words_to_check.add(word);
                    }
                }
            }
        }
        self.edges_seen = edges.decided_count();
    }

    /// Stores `summary`, the cached states of the edges of `node` and its number of possible steps.
    /// If that is a change, logs it for undoing and returns true.
    fn set_summary(&mut self, node: Node, summary: Summary) -> bool {
        let old = std::mem::replace(&mut self.summaries[node as usize], summary);
        let has_changed = old != summary;
        if has_changed {
            self.changes.push(Change::Summary { node, old });
        }
        has_changed
    }

    /// Removes from `word` each step for which its node lacks a neighbour to hold the step before,
    /// or another to hold the step after. Fails with a conflict if the node has no step left.
    #[inline]
    fn check_word(&mut self, word: WordIndex) -> Result<(), Halt> {
        self.keep_only(word, self.supported_steps(word));
        // A node with no step left is reported at once. Later it would have emptied all the others
        // too, and the search could not learn where the conflict began.
        let node = self.layout.word(word).node;
        let is_empty = |word: WordIndex| self.bits[word as usize] == 0;
        if self.own_steps(word) == 0 && self.layout.of_node(node).all(is_empty) {
            return Err(Halt::Conflict(node));
        }
        Ok(())
    }

    /// The steps, in the group of `word`, for which the word's node has one neighbour that may hold
    /// the step before and another that may hold the step after. The two must include any
    /// neighbour to which an edge is taken.
    #[inline]
    fn supported_steps(&self, word: WordIndex) -> u64 {
        let word = self.layout.word(word);
        let summary = self.summaries[word.node as usize];
        let open = self.support(word, summary.open_links);
        if summary.taken_links == 0 {
            return open.has_both;
        }
        let taken = self.support(word, summary.taken_links);
        taken.has_both
            | open.has_predecessor & taken.has_successor
            | open.has_successor & taken.has_predecessor
    }

    /// For the node and the 62 steps that `word` stands for, finds at which steps a neighbour could
    /// hold the step before, a neighbour could hold the step after, and two different neighbours
    /// could do both. Only the neighbours in `links` count. It has a bit for each edge of the node.
    #[inline]
    fn support(&self, word: &Word, links: u16) -> Support {
        let mut support = Support::default();
        for link_index in set_bits(links) {
            let neighbour_steps = self.bits[word.neighbour_words[link_index] as usize];
            let after_neighbour = neighbour_steps << 1;
            let before_neighbour = neighbour_steps >> 1;
            // This comes first, so that a neighbour is paired only with earlier ones.
            support.has_both |= support.has_predecessor & before_neighbour
                | support.has_successor & after_neighbour;
            support.has_predecessor |= after_neighbour;
            support.has_successor |= before_neighbour;
        }
        support
    }

    /// Removes from `word`, a bit set of steps that one node may hold, every step that has no bit
    /// in `kept`. Also clears the copies of the removed steps in the node's adjacent words, and
    /// queues the node, the group of steps and the affected neighbours' words to be checked again.
    #[inline]
    fn keep_only(&mut self, word: WordIndex, kept: u64) {
        let lost = self.own_steps(word) & !kept;
        if lost == 0 {
            return;
        }
        let Word { node, group, .. } = *self.layout.word(word);
        self.nodes_to_check.add(node);
        self.groups_to_check.add(group);
        self.clear_bits(word, lost);
        for (other_word, copy) in StepWords::copies(word, lost) {
            if copy != 0 && self.layout.of_node(node).contains(&other_word) {
                self.clear_bits(other_word, copy);
            }
        }
    }

    /// Clears the steps `lost` in `word`, a bit set of steps that one node may hold, and logs that
    /// for undoing. Queues the word of each neighbouring node that may hold a step just before or
    /// after a lost one.
    #[inline]
    fn clear_bits(&mut self, word: WordIndex, lost: u64) {
        let old_bits = self.bits[word as usize];
        self.changes.push(Change::Word { word, old_bits });
        self.bits[word as usize] &= !lost;
        let word = self.layout.word(word);
        let summary = self.summaries[word.node as usize];
        for link_index in set_bits(summary.open_links | summary.taken_links) {
            let neighbour_word = word.neighbour_words[link_index];
            if self.bits[neighbour_word as usize] & adjacent_steps(lost) != 0 {
                self.words_to_check.add(neighbour_word);
            }
        }
    }

    /// Counts the possible steps of `node` again, and drops each of its edges that can no longer
    /// join two steps in a row. Fails with a conflict if the node has no step left.
    fn check_node(&mut self, node: Node, edges: &mut Edges) -> Result<(), Halt> {
        let words = self.layout.of_node(node);
        let step_count = words.map(|word| self.own_steps(word).count_ones()).sum();
        if step_count == 0 {
            return Err(Halt::Conflict(node));
        }
        let summary = Summary {
            step_count,
            ..self.summaries[node as usize]
        };
        self.set_summary(node, summary);
        if step_count == 1 {
            for word in self.layout.of_node(node) {
                self.groups_to_check.add(self.layout.word(word).group);
            }
        }
        for link_index in set_bits(summary.open_links) {
            let is_useless = self
                .steps_using_link(node, link_index)
                .all(|steps| steps == 0);
            if is_useless {
                let edge = edges.links(node)[link_index].edge;
                edges.decide(edge, EdgeState::Dropped)?;
            }
        }
        Ok(())
    }

    /// Enforces, for the 62 steps of the path in `group`, that each step has exactly one node. If a
    /// node has only one possible step left, all other nodes lose that step. If a step has only one
    /// possible node left, that node loses its other steps. A step with no possible node is a
    /// conflict, which is blamed on the node `hub`.
    fn check_group(&mut self, group: u32, hub: Node) -> Result<(), Halt> {
        let holders = self.count_holders(group)?;
        if holders.at_least_one != self.layout.group(group).all_steps {
            return Err(Halt::Conflict(hub));
        }
        let denied = holders.settled & holders.at_least_two;
        let claimed = holders.at_least_one & !holders.at_least_two & !holders.settled;
        if denied | claimed == 0 {
            return Ok(());
        }
        for index in 0..self.layout.group(group).words.len() {
            let word = self.layout.group(group).words[index];
            let node = self.layout.word(word).node;
            let claimed_here = self.bits[word as usize] & claimed;
            if claimed_here != 0 {
                // If two steps can go only here, the node takes the lower. The next check then
                // finds that the other has no node.
                let step = 1 << claimed_here.trailing_zeros();
                for own_word in self.layout.of_node(node) {
                    let kept = if own_word == word { step } else { 0 };
                    self.keep_only(own_word, kept);
                }
            } else if self.step_count(node) > 1 {
                self.keep_only(word, !denied);
            }
        }
        Ok(())
    }

    /// Counts, up to two, the nodes that may hold each of the 62 steps of `group`. Fails with a
    /// conflict if two nodes each have only one step left, and it is the same step.
    fn count_holders(&self, group: u32) -> Result<Holders, Halt> {
        let mut holders = Holders::default();
        for &word in &self.layout.group(group).words {
            let steps = self.own_steps(word);
            let node = self.layout.word(word).node;
            let only_step = if self.step_count(node) == 1 { steps } else { 0 };
            if holders.settled & only_step != 0 {
                return Err(Halt::Conflict(node));
            }
            holders.settled |= only_step;
            holders.at_least_two |= holders.at_least_one & steps;
            holders.at_least_one |= steps;
        }
        Ok(holders)
    }
}

/// How many nodes may hold each of 62 consecutive steps, in the solver's exact search. Each field
/// has a bit for each step.
#[derive(Default)]
struct Holders {
    /// The steps that some node may hold.
    at_least_one: u64,
    /// The steps that two or more nodes may hold.
    at_least_two: u64,
    /// The steps that some node must hold, because that node has no other step left.
    settled: u64,
}

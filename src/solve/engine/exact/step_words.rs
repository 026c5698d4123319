//! Lays out the sets of steps that the nodes may hold, so that 62 steps are handled at once.
//!
//! The steps are cut into *groups* of 62. A 64-bit *word* has a bit for each step of one group, for
//! one node. Its lowest and highest bits are copies from the groups before and after, so that a
//! shift by one step never has to look at another word:
//!
//! ```text
//!              copy |   own bits    | copy
//! bit            63 |  62  ...   1  |  0
//! group 0: step  63 |  62  ...   1  |  0
//! group 1: step 125 | 124  ...  63  | 62
//! ```
//!
//! A node has words only for the groups in which it has steps, which keeps a large board with many
//! clues small. The hub holds step 0 and the step after the last, so that the path's two ends have
//! a neighbour on either side like any other node.

use std::ops::Range;

use super::edges::Edges;
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::engine::Problem;
use crate::solve::engine::gaps::PartialPath;
use crate::support::memory;

/// The number of steps that one 64-bit word of a node's possible steps stands for. The word's other
/// two bits are copies from the words before and after.
const STEPS_PER_WORD: usize = 62;

/// The mask of the 62 bits in a word of steps that belong to the word's own group. It leaves out
/// the lowest and highest bits, which are copies from the groups before and after.
pub(super) const OWN_BITS: u64 = u64::MAX >> 2 << 1;

/// The most edges that a node other than the hub can have: eight hops, and one edge to the hub.
const MAX_LINKS: usize = 9;

/// The most pairs of a node and a step that it may hold, over a whole problem. A problem whose
/// clues allow more gets no exact search.
const MAX_CANDIDATES: usize = 40_000_000;

/// The memory that the exact search takes for each 64-bit word of possible steps, with its records.
const BYTES_PER_WORD: u64 = 100;

/// The memory that the exact search takes for each node, apart from the node's possible steps.
const BYTES_PER_NODE: u64 = 400;

/// The most memory that the exact search of a problem with clues may take.
const MAX_BYTES: u64 = 800_000_000;

/// The index of one 64-bit word among those that hold all the nodes' sets of possible steps.
pub(super) type WordIndex = u32;

/// The index of an empty dummy among the 64-bit words that hold the exact search's possible steps.
/// It stands in wherever a node has no word for a group of 62 steps.
pub(super) const NO_WORD: WordIndex = 0;

/// What one 64-bit word of possible steps stands for: which node, and which group of 62 steps.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) node: Node,
    pub(super) group: u32,
    /// For each edge of the node, the word that the neighbour has for the same group of steps, or
    /// [`NO_WORD`].
    pub(super) neighbour_words: [WordIndex; MAX_LINKS],
}

/// Up to 62 consecutive steps of the solver's path, with the 64-bit words that say which nodes may
/// hold them.
pub(super) struct Group {
    /// A bit for each step of the group. Only the last group can have fewer than 62.
    pub(super) all_steps: u64,
    /// The word of each node that has one for this group, except for the hub's.
    pub(super) words: Vec<WordIndex>,
}

/// The fixed layout of the nodes' sets of possible steps: which 64-bit word stands for which node
/// and group of steps. The bits themselves change during the search, and are kept elsewhere.
pub(super) struct StepWords {
    /// What each word stands for. [`NO_WORD`] is first, and the rest are sorted by node and group.
    words: Vec<Word>,
    /// For each node, the index of its first word. One more entry marks the end of the last node's.
    bounds: Vec<WordIndex>,
    groups: Vec<Group>,
}

impl StepWords {
    /// Lays out the 64-bit words that hold each node's possible steps in `problem`. Returns the
    /// layout, and each word's initial bits: the steps that the clues allow. Returns `None` if the
    /// words would take too much memory.
    pub(super) fn new(
        problem: &Problem,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<(Self, Vec<u64>)>, Stopped> {
        let Some(allowed) = AllowedSteps::by_clues(problem, edges.hub(), budget)? else {
            return Ok(None);
        };
        if !allowed.fits_in_memory() {
            return Ok(None);
        }
        let dummy = Word {
            node: edges.hub(),
            group: 0,
            neighbour_words: [NO_WORD; MAX_LINKS],
        };
        let mut layout = Self {
            words: vec![dummy],
            bounds: allowed.word_bounds(),
            groups: empty_groups(allowed.step_count),
        };
        let mut bits = vec![0];
        for (node, own) in (0..).zip(&allowed.by_node) {
            budget.spend(32 * own.len())?;
            for group_bits in own {
                layout.push_word(node, group_bits.group, edges, &allowed);
                bits.push(group_bits.bits);
            }
        }
        Ok(Some((layout, bits)))
    }

    /// Appends the entry for the 64-bit word that says which steps `node` may hold among the 62 of
    /// `group`, and looks up the words that the node's neighbours have for that group.
    fn push_word(&mut self, node: Node, group: u32, edges: &Edges, allowed: &AllowedSteps) {
        let mut neighbour_words = [NO_WORD; MAX_LINKS];
        if node != edges.hub() {
            for (word, link) in neighbour_words.iter_mut().zip(edges.links(node)) {
                if let Some(offset) = allowed.position_of_group(link.to, group) {
                    *word = self.bounds[link.to as usize] + offset as WordIndex;
                }
            }
            let index = self.words.len() as WordIndex;
            self.groups[group as usize].words.push(index);
        }
        self.words.push(Word {
            node,
            group,
            neighbour_words,
        });
    }

    #[inline]
    pub(super) fn word(&self, index: WordIndex) -> &Word {
        &self.words[index as usize]
    }

    #[inline]
    pub(super) fn group(&self, index: u32) -> &Group {
        &self.groups[index as usize]
    }

    pub(super) fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// The indices of the words that hold the possible steps of `node`.
    #[inline]
    pub(super) fn of_node(&self, node: Node) -> Range<WordIndex> {
        self.bounds[node as usize]..self.bounds[node as usize + 1]
    }

    /// Locates the copies of the bits `steps` of `word`. The first of a word's 62 steps is copied
    /// in the word before, and the last in the word after. Returns the indices of those two words,
    /// each with a mask of the copied bit, which is 0 if `steps` lacks that step. The caller must
    /// check that those words belong to the same node.
    #[inline]
    pub(super) fn copies(word: WordIndex, steps: u64) -> [(WordIndex, u64); 2] {
        let first_step = steps >> 1 & 1;
        let last_step = steps >> STEPS_PER_WORD & 1;
        [
            (word - 1, first_step << (STEPS_PER_WORD + 1)),
            (word + 1, last_step),
        ]
    }
}

/// Cuts the `step_count` steps of the solver's path into groups of 62, which each fit a 64-bit
/// word. No group lists any node's word yet.
fn empty_groups(step_count: usize) -> Vec<Group> {
    let group_after = |earlier_steps: usize| {
        let own_steps = (step_count - earlier_steps).min(STEPS_PER_WORD);
        Group {
            all_steps: OWN_BITS >> (STEPS_PER_WORD - own_steps) & OWN_BITS,
            words: Vec::new(),
        }
    };
    (0..step_count)
        .step_by(STEPS_PER_WORD)
        .map(group_after)
        .collect()
}

/// The steps that a problem's clues allow at each node, gathered before they are packed into one
/// array of words.
struct AllowedSteps {
    /// For each node and then the hub, the groups in which it may hold a step, in rising order.
    by_node: Vec<Vec<GroupBits>>,
    /// The length of the path.
    step_count: usize,
}

/// The steps that the solver's clues allow at one node, out of one group of 62, as a bit for each.
#[derive(Clone, Copy)]
struct GroupBits {
    group: u32,
    bits: u64,
}

impl AllowedSteps {
    /// The steps that the clues of `problem` allow at each node. A clue's step is allowed only at
    /// the clue's node. Any other step is allowed at every free node that is the right number of
    /// hops from the clues before and after it. Returns `None` if that gives more than
    /// [`MAX_CANDIDATES`] pairs of a node and a step.
    fn by_clues(
        problem: &Problem,
        hub: Node,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let step_count = problem.graph.len();
        let mut partial = PartialPath::new(problem);
        let mut allowed = Self {
            by_node: vec![Vec::new(); step_count + 1],
            step_count,
        };
        // The hub comes before the first step and after the last.
        allowed.allow(hub, 0);
        allowed.allow(hub, step_count + 1);
        for clue in &problem.clues {
            allowed.allow(clue.node, clue.step);
        }
        let gaps: Vec<Range<usize>> = partial.gaps(0..step_count).collect();
        let mut room = MAX_CANDIDATES;
        for gap in gaps {
            let Some(candidates) = partial.candidates(&gap, room, budget)? else {
                return Ok(None);
            };
            // A gap counts its steps from 0, and the words count them from 1.
            for (step, nodes) in (gap.start + 1..).zip(candidates) {
                budget.spend(4 * nodes.len())?;
                room -= nodes.len();
                for node in nodes {
                    allowed.allow(node, step);
                }
            }
        }
        Ok(Some(allowed))
    }

    /// Records that `node` may hold `step`, counted from 1. Sets the step's bit in the node's word
    /// for the step's own group of 62. The first and last steps of a group also get a copy in the
    /// word for the adjacent group.
    #[inline]
    fn allow(&mut self, node: Node, step: usize) {
        let own = &mut self.by_node[node as usize];
        let final_group = self.step_count.div_ceil(STEPS_PER_WORD) - 1;
        let first = step.saturating_sub(2) / STEPS_PER_WORD;
        let last = final_group.min(step / STEPS_PER_WORD);
        for index in first..=last {
            let group = index as u32;
            let position = own.partition_point(|earlier| earlier.group < group);
            if own.get(position).is_none_or(|found| found.group != group) {
                own.insert(position, GroupBits { group, bits: 0 });
            }
            own[position].bits |= 1 << (step - STEPS_PER_WORD * index);
        }
    }

    /// The index of `group`, which is 62 consecutive steps, among the groups in which `node` may
    /// hold a step, if it is one of them.
    fn position_of_group(&self, node: Node, group: u32) -> Option<usize> {
        let own = &self.by_node[node as usize];
        own.binary_search_by_key(&group, |bits| bits.group).ok()
    }

    /// Whether an exact search over these possible steps would stay within [`MAX_BYTES`], and the
    /// system has the memory for the 64-bit words that would hold them.
    fn fits_in_memory(&self) -> bool {
        let word_count: usize = self.by_node.iter().map(Vec::len).sum();
        let word_bytes = BYTES_PER_WORD * word_count as u64;
        let node_bytes = BYTES_PER_NODE * self.step_count as u64;
        word_bytes + node_bytes <= MAX_BYTES && memory::is_available(word_bytes)
    }

    /// For each node, the index that its first 64-bit word of possible steps will have once all are
    /// packed into one array, and then the length of that array.
    fn word_bounds(&self) -> Vec<WordIndex> {
        let mut next_word = NO_WORD + 1;
        let mut bounds = vec![next_word];
        for own in &self.by_node {
            next_word += own.len() as WordIndex;
            bounds.push(next_word);
        }
        bounds
    }
}

//! The steps that each node may hold, stored so that 62 of them are handled at once.
//!
//! The steps are cut into groups of 62. One 64-bit word has a bit for each step of one group, for one node.
//! Its lowest and highest bits are copies from the groups before and after, so that a shift by one
//! step never has to look at another word. A node has words only where it has steps, which keeps a
//! large board with many clues small.

use super::edges::Edges;
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::engine::Problem;
use crate::solve::engine::gaps::Partial;
use crate::support::memory;

const STEPS_PER_WORD: usize = 62;

/// The bits of a word that are not copies.
pub(super) const OWN_BITS: u64 = u64::MAX >> 2 << 1;

/// The most pairs of a node and a step that it may hold.
const MAX_CANDIDATES: usize = 40_000_000;

/// The memory for each word, and what the rest of the search takes for each node. Together they stay within the most.
const BYTES_PER_WORD: u64 = 100;
const BYTES_PER_NODE: u64 = 400;
const MAX_BYTES: u64 = 800_000_000;

/// Stands for a word that does not exist. It has no steps.
pub(super) const NO_WORD: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) node: Node,
    pub(super) group: u32,
    /// For each of the node's links, the neighbour's word in this group.
    pub(super) beside: [u32; 9],
}

pub(super) struct StepWords {
    /// Sorted by node and group, after [`NO_WORD`].
    pub(super) words: Vec<Word>,
    /// A node's words run from `bounds[node]` up to the next bound.
    bounds: Vec<u32>,
    /// For each group: the steps that there are, and the words of all nodes but the hub.
    pub(super) groups: Vec<(u64, Vec<u32>)>,
}

impl StepWords {
    /// The words, and the steps that the clues allow on each. `None` if they would be too many.
    pub(super) fn new(
        problem: &Problem,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<(Self, Vec<u64>)>, Stopped> {
        let (len, mut partial) = (problem.graph.len(), Partial::new(problem));
        let mut written: Vec<Vec<(u32, u64)>> = vec![Vec::new(); len + 1];
        let mut allow = |node: Node, step: usize| {
            let (own, last) = (
                &mut written[node as usize],
                len.div_ceil(STEPS_PER_WORD) - 1,
            );
            for group in step.saturating_sub(2) / STEPS_PER_WORD..=last.min(step / STEPS_PER_WORD) {
                let place = own.partition_point(|&(earlier, _)| earlier < group as u32);
                if own
                    .get(place)
                    .is_none_or(|&(found, _)| found != group as u32)
                {
                    own.insert(place, (group as u32, 0));
                }
                own[place].1 |= 1 << (step - STEPS_PER_WORD * group);
            }
        };
        // The hub comes before the first step and after the last.
        [0, len + 1]
            .into_iter()
            .for_each(|step| allow(edges.hub(), step));
        problem
            .clues
            .iter()
            .for_each(|clue| allow(clue.node, clue.step));
        let mut room = MAX_CANDIDATES;
        for gap in partial.gaps(0..len).collect::<Vec<_>>() {
            let Some(layers) = partial.candidates(&gap, room, budget)? else {
                return Ok(None);
            };
            for (step, nodes) in (gap.start + 1..).zip(layers) {
                budget.spend(4 * nodes.len())?;
                room -= nodes.len();
                nodes.into_iter().for_each(|node| allow(node, step));
            }
        }
        let bytes = BYTES_PER_WORD * written.iter().map(Vec::len).sum::<usize>() as u64;
        if bytes + BYTES_PER_NODE * len as u64 > MAX_BYTES || !memory::is_available(bytes) {
            return Ok(None);
        }

        let mut bounds = vec![1];
        written
            .iter()
            .for_each(|own| bounds.push(bounds[bounds.len() - 1] + own.len() as u32));
        let word_of = |node: Node, group: u32| {
            let found = written[node as usize].binary_search_by_key(&group, |&(group, _)| group);
            found.map_or(NO_WORD, |place| bounds[node as usize] + place as u32)
        };
        let steps_in = |first: usize| {
            OWN_BITS >> (STEPS_PER_WORD - (len - first).min(STEPS_PER_WORD)) & OWN_BITS
        };
        let mut groups: Vec<(u64, Vec<u32>)> = (0..len)
            .step_by(STEPS_PER_WORD)
            .map(|first| (steps_in(first), Vec::new()))
            .collect();
        let (mut words, mut steps) = (
            vec![Word {
                node: edges.hub(),
                group: 0,
                beside: [NO_WORD; 9],
            }],
            vec![0],
        );
        for (node, own) in (0..).zip(&written) {
            budget.spend(32 * own.len())?;
            for &(group, bits) in own {
                let mut beside = [NO_WORD; 9];
                if node != edges.hub() {
                    beside
                        .iter_mut()
                        .zip(edges.links(node))
                        .for_each(|(word, link)| *word = word_of(link.to, group));
                    groups[group as usize].1.push(words.len() as u32);
                }
                words.push(Word {
                    node,
                    group,
                    beside,
                });
                steps.push(bits);
            }
        }
        Ok(Some((
            Self {
                words,
                bounds,
                groups,
            },
            steps,
        )))
    }

    #[inline]
    pub(super) fn of(&self, node: Node) -> std::ops::Range<u32> {
        self.bounds[node as usize]..self.bounds[node as usize + 1]
    }

    /// The copies that other words have of some of a word's own steps, as words and bits.
    #[inline]
    pub(super) fn copies(word: u32, steps: u64) -> [(u32, u64); 2] {
        [
            (word - 1, (steps >> 1 & 1) << 63),
            (word + 1, steps >> STEPS_PER_WORD & 1),
        ]
    }
}

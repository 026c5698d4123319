//! The steps that each node may hold, stored so that 62 of them are handled at once.
//!
//! The steps are cut into *chapters* of 62. A *page* is one word: one node's steps in one chapter.
//! Its lowest and highest bits are copies from the chapters before and after, so that a shift by one
//! step never has to look at another word. A node has pages only where it has steps, which keeps a
//! large board with many clues small.

use super::edges::Edges;
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::engine::Problem;
use crate::solve::engine::gaps::Partial;
use crate::support::memory;

const CHAPTER: usize = 62;

/// The bits of a page that are not copies.
pub(super) const OWN: u64 = u64::MAX >> 2 << 1;

/// The most pairs of a node and a step that it may hold. Their pages take up to about 1 GB.
const MAX_CANDIDATES: usize = 40_000_000;
const BYTES_PER_PAGE: u64 = 100;

/// Stands for a page that does not exist. It has no steps.
pub(super) const BLANK: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub(super) node: Node,
    pub(super) chapter: u32,
    /// For each of the node's links, the neighbour's page in this chapter.
    pub(super) beside: [u32; 9],
}

pub(super) struct Pages {
    /// Sorted by node and chapter, after [`BLANK`].
    pub(super) pages: Vec<Page>,
    /// A node's pages run from `bounds[node]` up to the next bound.
    bounds: Vec<u32>,
    /// For each chapter: the steps that there are, and the pages of all nodes but the hub.
    pub(super) chapters: Vec<(u64, Vec<u32>)>,
}

impl Pages {
    /// The pages, and the steps that the clues allow on each. `None` if they would be too many.
    pub(super) fn new(
        problem: &Problem,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<(Self, Vec<u64>)>, Stopped> {
        let (len, mut partial) = (problem.graph.len(), Partial::new(problem));
        let mut written: Vec<Vec<(u32, u64)>> = vec![Vec::new(); len + 1];
        let mut allow = |node: Node, step: usize| {
            let (own, last) = (&mut written[node as usize], len.div_ceil(CHAPTER) - 1);
            for chapter in step.saturating_sub(2) / CHAPTER..=last.min(step / CHAPTER) {
                let place = own.partition_point(|&(earlier, _)| earlier < chapter as u32);
                if own.get(place).is_none_or(|&(found, _)| found != chapter as u32) {
                    own.insert(place, (chapter as u32, 0));
                }
                own[place].1 |= 1 << (step - CHAPTER * chapter);
            }
        };
        // The hub comes before the first step and after the last.
        [0, len + 1].into_iter().for_each(|step| allow(edges.hub(), step));
        problem.clues.iter().for_each(|clue| allow(clue.node, clue.step));
        let mut room = MAX_CANDIDATES;
        for gap in partial.gaps(0..len).collect::<Vec<_>>() {
            let Some(layers) = partial.candidates(&gap, room, budget)? else { return Ok(None) };
            for (step, nodes) in (gap.start + 1..).zip(layers) {
                budget.spend(4 * nodes.len())?;
                room -= nodes.len();
                nodes.into_iter().for_each(|node| allow(node, step));
            }
        }
        if !memory::is_available(BYTES_PER_PAGE * written.iter().map(Vec::len).sum::<usize>() as u64) {
            return Ok(None);
        }

        let mut bounds = vec![1];
        written.iter().for_each(|own| bounds.push(bounds[bounds.len() - 1] + own.len() as u32));
        let page_of = |node: Node, chapter: u32| {
            let found = written[node as usize].binary_search_by_key(&chapter, |&(chapter, _)| chapter);
            found.map_or(BLANK, |place| bounds[node as usize] + place as u32)
        };
        let steps_in = |first: usize| OWN >> (CHAPTER - (len - first).min(CHAPTER)) & OWN;
        let mut chapters: Vec<(u64, Vec<u32>)> =
            (0..len).step_by(CHAPTER).map(|first| (steps_in(first), Vec::new())).collect();
        let (mut pages, mut steps) =
            (vec![Page { node: edges.hub(), chapter: 0, beside: [BLANK; 9] }], vec![0]);
        for (node, own) in (0..).zip(&written) {
            budget.spend(32 * own.len())?;
            for &(chapter, bits) in own {
                let mut beside = [BLANK; 9];
                if node != edges.hub() {
                    beside
                        .iter_mut()
                        .zip(edges.links(node))
                        .for_each(|(page, link)| *page = page_of(link.to, chapter));
                    chapters[chapter as usize].1.push(pages.len() as u32);
                }
                pages.push(Page { node, chapter, beside });
                steps.push(bits);
            }
        }
        Ok(Some((Self { pages, bounds, chapters }, steps)))
    }

    #[inline]
    pub(super) fn of(&self, node: Node) -> std::ops::Range<u32> {
        self.bounds[node as usize]..self.bounds[node as usize + 1]
    }

    /// The copies that other pages have of some of a page's own steps, as pages and bits.
    #[inline]
    pub(super) fn copies(page: u32, steps: u64) -> [(u32, u64); 2] {
        [(page - 1, (steps >> 1 & 1) << 63), (page + 1, steps >> CHAPTER & 1)]
    }
}

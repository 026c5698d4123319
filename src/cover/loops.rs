//! Finds the loops of a filled cover, and keeps track of which have since been joined.
//!
//! Each loop gets a *label*, which is its index. Relabelling after every join would be slow, so a
//! union-find structure records which labels now belong to one loop. The path of an open tour
//! counts as a loop here.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

use super::Cover;
use super::spot::{Spot, State};

/// Stands in for the index of a square's loop in a cover, if it lies on none, as a hole does.
const NO_LABEL: u32 = u32::MAX;

/// The loops of a cover as they were at the start of a pass of joining, and which of them the pass
/// has since joined.
pub(super) struct Loops {
    /// For each spot, the label of its loop, or [`NO_LABEL`].
    labels: Vec<u32>,
    /// The spots of all the loops, one loop after another.
    spots: Vec<Spot>,
    /// For each label, the part of `spots` that holds that loop.
    ranges: Vec<Range<usize>>,
    /// The sets of labels whose loops have been joined into one.
    sets: UnionFind<u32>,
    /// For each label that represents a set in `sets`, whether this pass has built a bridge to that
    /// set's loop.
    is_bridged: Vec<bool>,
}

impl Loops {
    /// Finds and labels the loops of `cover`, in which every cell must have its hops.
    pub(super) fn of(cover: &Cover) -> Self {
        let mut labels = vec![NO_LABEL; cover.states.len()];
        let mut spots = Vec::new();
        let mut ranges = Vec::new();
        // The ends come first, because the path must be walked from one of them.
        for wants in [State::END_HOPS, State::INNER_HOPS] {
            let firsts = cover
                .spots()
                .filter(|&spot| cover.state(spot).wants == wants);
            for first in firsts {
                if labels[first as usize] != NO_LABEL {
                    continue;
                }
                let label = ranges.len() as u32;
                let start = spots.len();
                for spot in cover.walk(first) {
                    labels[spot as usize] = label;
                    spots.push(spot);
                }
                ranges.push(start..spots.len());
            }
        }
        Self {
            labels,
            spots,
            sets: UnionFind::new(ranges.len()),
            is_bridged: vec![false; ranges.len()],
            ranges,
        }
    }

    /// The number of cells that all the loops had together when they were found.
    pub(super) fn cell_count(&self) -> usize {
        self.spots.len()
    }

    /// The cell at `index` in the list of the cells of all the cover's loops.
    pub(super) fn spot(&self, index: usize) -> Spot {
        self.spots[index]
    }

    /// For each loop as it was found, except the longest, the range of indices that its spots have
    /// in [`Self::spot`]. The shortest loop comes first.
    pub(super) fn all_but_longest(&self) -> Vec<Range<usize>> {
        let mut ranges = self.ranges.clone();
        ranges.sort_by_key(Range::len);
        ranges.pop();
        ranges
    }

    /// Whether the cells `a` and `b` lie on different loops, allowing for the joins so far.
    pub(super) fn are_apart(&self, a: Spot, b: Spot) -> bool {
        !self.sets.equiv(self.label(a), self.label(b))
    }

    /// Records that the loops through the cells `a` and `b` have been joined.
    pub(super) fn unite(&mut self, a: Spot, b: Spot) {
        self.sets.union(self.label(a), self.label(b));
    }

    /// Records that a bridge, two paths through holes, has joined the loops through the cells `a`
    /// and `b`. `edited` gives the spots that were edited to build the bridge, which include its
    /// new cells. They are all recorded as lying on the loop of `b`.
    pub(super) fn add_bridge(&mut self, a: Spot, b: Spot, edited: impl Iterator<Item = Spot>) {
        self.unite(a, b);
        let label = self.label(b);
        for spot in edited {
            self.labels[spot as usize] = label;
        }
        self.is_bridged[self.sets.find(label) as usize] = true;
    }

    /// Whether this pass of joining has built a bridge across holes to the loop through `spot`.
    pub(super) fn is_bridged(&self, spot: Spot) -> bool {
        self.is_bridged[self.sets.find(self.label(spot)) as usize]
    }

    /// The spots of every loop but the longest, allowing for the joins so far. The shortest loop
    /// comes first.
    pub(super) fn strays(&mut self) -> Vec<Vec<Spot>> {
        let mut sizes = vec![0; self.ranges.len()];
        for (label, range) in (0..).zip(&self.ranges) {
            let set = self.sets.find_mut(label) as usize;
            sizes[set] += range.len();
        }
        let longest = (0..sizes.len()).max_by_key(|&set| sizes[set]);

        let mut strays = vec![Vec::new(); sizes.len()];
        for (label, range) in (0..).zip(&self.ranges) {
            let set = self.sets.find_mut(label) as usize;
            if Some(set) != longest {
                strays[set].extend(&self.spots[range.clone()]);
            }
        }
        strays.retain(|stray| !stray.is_empty());
        strays.sort_by_key(Vec::len);
        strays
    }

    fn label(&self, spot: Spot) -> u32 {
        self.labels[spot as usize]
    }
}

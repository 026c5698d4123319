//! Mixes a seed's tour into the solutions that a puzzle is made from.
//!
//! The puzzles of one seed should have a different solution at each grade, so that one answer does
//! not give away the next. So each tour is hashed to one grade, and a puzzle takes only the tours
//! that hash to its own.

use super::Grade;
use crate::base::Wanted;
use crate::compose::Layout;
use crate::mix::Mixer;
use crate::search::{Stopped, WorkBudget};
use crate::solve::BoardGraph;
use crate::support::seed::Seed;
use crate::{Cell, Size};

/// The most times that a tour is mixed to get one solution for a puzzle. A hash assigns each tour
/// to one grade, and mixing goes on until the tour's grade is the wanted one. A tiny shape might
/// have no such tour, and then the last mix is used.
const MAX_MIXES_PER_SOLUTION: usize = 100;

/// A seeded source of mixed tours of one board, to serve as the solutions of puzzles.
pub(super) struct Solutions<'a> {
    graph: &'a BoardGraph,
    layout: Layout,
    /// The ends that every mixed tour must have.
    ends: Wanted,
    mixer: Mixer,
    seed: Seed,
    /// The number of mixes so far, which labels the branch of the seed that the next mix uses.
    mix_count: u64,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(graph: &'a BoardGraph, size: Size, ends: Wanted, seed: Seed) -> Self {
        Self {
            graph,
            layout: Layout::of_fives(size),
            ends,
            mixer: Mixer::default(),
            seed,
            mix_count: 0,
        }
    }

    /// Mixes the tour `path` into the solution for a puzzle of `grade`, and returns the mixed tour.
    /// A hash assigns each tour to one grade. This mixes at least once, and goes on until the
    /// tour's grade is `grade`, or a limit on the number of mixes is reached.
    pub(super) fn mix_for_grade(
        &mut self,
        mut path: Vec<Cell>,
        grade: Grade,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Stopped> {
        for _ in 0..MAX_MIXES_PER_SOLUTION {
            let seed = self.seed.branch(self.mix_count);
            self.mix_count += 1;
            path = self
                .mixer
                .mix(&self.layout, path, self.ends, seed, budget)?;
            if self.hashed_grade(&path) == grade {
                break;
            }
        }
        Ok(path)
    }

    /// The one grade of puzzle for which the tour `path` may be the solution, by a seeded hash.
    fn hashed_grade(&self, path: &[Cell]) -> Grade {
        let mut hash = self.seed;
        for node in self.graph.nodes_along(path) {
            hash = hash.branch(node.into());
        }
        let index = hash.word(0) % Grade::ALL.len() as u64;
        Grade::ALL[index as usize]
    }
}

//! Checks a board in memory, in the plainest way: sort the steps, and look at each beside the next.

use super::verdict::FaultKind;
use super::{Board, Fault, Square, Standing, Verdict};
use crate::Cell;

impl Board {
    /// Says whether the board is a tour, a legal game so far, a set of clues, or invalid.
    pub fn verify(&self) -> Verdict {
        self.verdict_from(&self.steps())
    }

    /// [`Self::verify`], for a caller that has [`Self::steps`] already.
    pub(crate) fn verdict_from(&self, steps: &[(u64, Cell)]) -> Verdict {
        let cells = self.cells().count() as u64;
        let filled = steps.len() as u64;

        let past_the_end = steps.iter().find(|(step, _)| *step > cells);
        let past_the_end = past_the_end
            .map(|&(step, cell)| Fault::new(step, cell, FaultKind::PastTheEnd { cells }));
        let between = steps
            .array_windows()
            .filter_map(|&[(before, from), (step, cell)]| {
                let kind = match step - before {
                    0 => FaultKind::Repeat { other: Some(from) },
                    1 if !cell.is_hop_from(from) => FaultKind::IllegalHop { from },
                    _ => return None,
                };
                Some(Fault::new(step, cell, kind))
            });

        let standing = match (
            Fault::first(between.chain(past_the_end).chain(self.revisit)),
            steps.last(),
        ) {
            (Some(fault), _) => Standing::Invalid(fault),
            (None, Some(&(_, end))) if filled == cells => Standing::Complete {
                start: steps[0].1,
                end,
            },
            (None, Some(&(step, last))) if step == filled => Standing::Game {
                last,
                stuck: self
                    .size
                    .hops_from(last)
                    .all(|cell| self.get(cell) != Square::Empty),
            },
            (None, _) => Standing::Clues,
        };
        Verdict {
            size: self.size,
            cells,
            filled,
            standing,
        }
    }
}

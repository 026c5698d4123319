//! Edits to a cover that can be undone.
//!
//! Whether an edit helps is often known only once it has been made. So each `try_` method first
//! saves the states that it touches in the cover's log, and undoing writes those back in reverse.

use super::Cover;
use super::spot::{Spot, State, Way};

/// An entry of a cover's undo log: a square, and the state that it had before an edit.
#[derive(Clone, Copy)]
pub(super) struct Saved {
    pub(super) spot: Spot,
    pub(super) state: State,
}

impl Cover {
    /// Runs `trial` on an empty undo log, and returns whether it succeeded. If it did not, its
    /// logged edits are undone.
    pub(super) fn attempt(&mut self, trial: impl FnOnce(&mut Self) -> bool) -> bool {
        self.log.clear();
        let has_succeeded = trial(self);
        if !has_succeeded {
            self.undo_to(0);
        }
        has_succeeded
    }

    /// Takes the hop from `spot` in the direction `way`, or drops it if it is taken, and logs the
    /// edit. Returns the spot at the hop's other end.
    pub(super) fn try_toggle(&mut self, spot: Spot, way: Way) -> Spot {
        let landing = self.landing(spot, way);
        self.log.extend([self.saved(spot), self.saved(landing)]);
        self.toggle(spot, way)
    }

    /// Turns `spot` from a cell into a hole, or from a hole into a cell, and logs the edit. Its
    /// hops stay as they are.
    pub(super) fn try_flip(&mut self, spot: Spot) {
        self.log.push(self.saved(spot));
        let state = &mut self.states[spot as usize];
        state.wants = if state.is_cell() {
            State::HOLE_HOPS
        } else {
            State::INNER_HOPS
        };
    }

    /// Undoes the latest edits, until the undo log has only `len` entries.
    pub(super) fn undo_to(&mut self, len: usize) {
        for saved in self.log.drain(len..).rev() {
            self.states[saved.spot as usize] = saved.state;
        }
    }

    /// The squares edited since the undo log was last cleared, in order and with repeats.
    pub(super) fn edited_spots(&self) -> impl Iterator<Item = Spot> {
        self.log.iter().map(|saved| saved.spot)
    }

    /// Whether every square edited since the undo log was last cleared has exactly the hops that it
    /// wants.
    pub(super) fn is_mended(&self) -> bool {
        self.edited_spots().all(|spot| self.state(spot).lack() == 0)
    }

    /// The log entry that would restore the present state of `spot`.
    fn saved(&self, spot: Spot) -> Saved {
        Saved {
            spot,
            state: self.state(spot),
        }
    }
}

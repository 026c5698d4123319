//! Adds up how random games ended: the number of games of each length, and the best game.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::player::Playout;
use crate::{Board, Cell, Size};

/// The most cells that a board may have for a serialised tally of random games to include the
/// longest game's grid. On a larger board even that game fills very little.
const MAX_REPORTED_CELLS: u64 = 10_000;

/// A running total of how some random games ended, to which more games can be added.
#[derive(Default)]
pub(super) struct Results {
    /// The number of games of each length, indexed by the length, up to that of the best game.
    lengths: Vec<u64>,
    /// The cells of the longest game, in step order. Of equally long games it is the first.
    best: Vec<Cell>,
}

impl Results {
    #[inline]
    pub(super) fn add(&mut self, game: &Playout<'_>) {
        if game.len() > self.best.len() {
            self.set_best(game.path().collect());
        }
        self.lengths[game.len()] += 1;
    }

    /// Adds all the games of `later`, which count as played after those that are here.
    pub(super) fn add_all(&mut self, later: &Self) {
        if later.best.len() > self.best.len() {
            self.set_best(later.best.clone());
        }
        for (total, games) in self.lengths.iter_mut().zip(&later.lengths) {
            *total += games;
        }
    }

    /// The finished tally of these games, which were played on a board of `size`.
    pub(super) fn into_tally(self, size: Size) -> Tally {
        Tally {
            lengths: self.lengths,
            best: Board::along(size, self.best),
        }
    }

    /// Records the path of a new longest game, and makes room to count games of its length.
    fn set_best(&mut self, best: Vec<Cell>) {
        self.lengths.resize(best.len() + 1, 0);
        self.best = best;
    }
}

/// How the games of a [`Simulation`](super::Simulation) ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The number of games of each length, indexed by the length, up to that of the best game.
    lengths: Vec<u64>,
    best: Board,
}

impl Tally {
    /// The games played.
    pub fn games(&self) -> u64 {
        self.lengths.iter().sum()
    }

    /// The games that filled the board.
    pub fn wins(&self) -> u64 {
        self.lengths
            .get(self.best.size().len())
            .copied()
            .unwrap_or(0)
    }

    /// The mean last step.
    pub fn mean(&self) -> f64 {
        let steps: u64 = self.histogram().map(|(length, games)| length * games).sum();
        steps as f64 / self.games() as f64
    }

    /// The greatest last step.
    pub fn best(&self) -> u64 {
        self.lengths.len() as u64 - 1
    }

    /// The first game that reached [`Self::best`].
    pub fn best_board(&self) -> &Board {
        &self.best
    }

    /// Each last step that occurred, in order, with its number of games.
    pub fn histogram(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..)
            .zip(self.lengths.iter().copied())
            .filter(|&(_, games)| games > 0)
    }

    /// The number of games of each length, indexed by the length, from 0 up to [`Self::best`].
    pub(super) fn games_by_length(&self) -> &[u64] {
        &self.lengths
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = if self.best.size().cells() <= MAX_REPORTED_CELLS {
            Some(&self.best)
        } else {
            None
        };
        let histogram: BTreeMap<u64, u64> = self.histogram().collect();
        let mut report = serializer.serialize_struct("Tally", 6)?;
        report.serialize_field("best", &self.best())?;
        report.serialize_field("games", &self.games())?;
        report.serialize_field("grid", &grid)?;
        report.serialize_field("histogram", &histogram)?;
        report.serialize_field("mean", &self.mean())?;
        report.serialize_field("wins", &self.wins())?;
        report.end()
    }
}

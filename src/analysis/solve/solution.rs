use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use crate::{Board, Cell};

/// The three honest answers. It displays, and serialises, as `solved`, `impossible` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// A tour was found, and checked.
    Solved,
    /// It is proved that there is none.
    Impossible,
    /// The time ran out, the search was cancelled, or memory would have run out.
    Unknown,
}

impl Outcome {
    /// Unknown if any is, and otherwise whether any is solved.
    pub(super) fn of_all(outcomes: impl Iterator<Item = Self> + Clone) -> Self {
        let found = [Self::Unknown, Self::Solved]
            .into_iter()
            .find(|&wanted| outcomes.clone().any(|outcome| outcome == wanted));
        found.unwrap_or(Self::Impossible)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What [`Solver::solve`](super::Solver::solve) established. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the board can be completed as it stands. A game that is proved lost stays
    /// [`Outcome::Unknown`] until the step that lost it is found too.
    pub outcome: Outcome,
    /// The tour. For a lost game it keeps the steps up to `winnable_through`.
    pub board: Option<Board>,
    /// The first step that `board` adds or changes, and its cell.
    pub next: Option<(u64, Cell)>,
    /// For a lost game, the latest step from which it is known that it could be won. With
    /// [`Outcome::Impossible`] this is exact, and 0 means that even step 1 loses.
    pub winnable_through: Option<u64>,
    /// For a lost game, the earliest step after which it is known to be lost.
    pub lost_by: Option<u64>,
    /// Why there is no tour, where the proof fits in a sentence.
    pub reason: Option<String>,
    /// Whether only a closed tour would do.
    pub closed: bool,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tour, as_closed) = if self.closed { ("closed tour", " as a closed tour") } else { ("tour", "") };
        let play = self.next.map(|(step, cell)| format!(", by playing {step} at {cell}")).unwrap_or_default();
        write!(f, "{}: ", self.outcome)?;
        match (self.outcome, self.winnable_through) {
            (Outcome::Solved, _) if self.next.is_none() => write!(f, "the board is already a {tour}"),
            (Outcome::Solved, _) => write!(f, "a {tour} that keeps every given step"),
            (Outcome::Impossible, Some(0)) if self.next.is_some() => {
                write!(f, "no {tour} starts in this game's first cell, but there is one{play}")
            }
            (Outcome::Impossible, Some(step @ 1..)) => {
                write!(f, "the game is lost, but could still be won{as_closed} after step {step}{play}")
            }
            (Outcome::Impossible, _) => {
                write!(
                    f,
                    "no {tour} fits this board: {}",
                    self.reason.as_deref().unwrap_or("an exhaustive search found none")
                )
            }
            (Outcome::Unknown, winnable) => {
                write!(f, "the search ran out of time or memory")?;
                self.lost_by.iter().try_for_each(|step| write!(f, ". The game is lost by step {step}"))?;
                winnable
                    .iter()
                    .try_for_each(|step| write!(f, ". It could still be won after step {step}{play}"))
            }
        }
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_map(None)?;
        self.board.iter().try_for_each(|board| report.serialize_entry("grid", board))?;
        let [exact, bound] = [false, true]
            .map(|is_bound| self.winnable_through.filter(|_| is_bound == (self.outcome == Outcome::Unknown)));
        exact.iter().try_for_each(|step| report.serialize_entry("last_winnable_step", step))?;
        self.lost_by.iter().try_for_each(|step| report.serialize_entry("lost_by", step))?;
        report.serialize_entry("message", &self.to_string())?;
        self.next.iter().try_for_each(|(step, cell)| {
            report.serialize_entry("next", &json!({ "cell": cell, "step": step }))
        })?;
        report.serialize_entry("verdict", &self.outcome)?;
        bound.iter().try_for_each(|step| report.serialize_entry("winnable_through", step))?;
        report.end()
    }
}

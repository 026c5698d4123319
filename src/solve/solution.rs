//! The solver's answers, and how they are worded for a player and serialised for a program.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::{Board, Cell};

/// Whether there is a tour. It displays, and serialises, as `solved`, `impossible` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// A tour was found, and checked.
    Solved,
    /// It is proved that there is none.
    Impossible,
    /// The time or the budget of work ran out, the search was cancelled, or memory would have run
    /// out.
    Unknown,
}

impl Outcome {
    /// Sums up the `outcomes` of several alternatives: unknown if any is unknown, or else solved if
    /// any is solved, or else impossible.
    pub(super) fn of_all(outcomes: impl Iterator<Item = Self>) -> Self {
        let mut overall = Self::Impossible;
        for outcome in outcomes {
            match outcome {
                Self::Unknown => return Self::Unknown,
                Self::Solved => overall = Self::Solved,
                Self::Impossible => {}
            }
        }
        overall
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What [`Solver::solve`](super::Solver::solve) established. It displays as a sentence for the
/// player.
///
/// ```
/// use tilehop::{Board, Cell, Solution, Solver};
///
/// // These hops use up every way into the top left corner and out of it.
/// let path = [(1, 4), (4, 4), (4, 1), (2, 3), (5, 3), (3, 5), (3, 2), (5, 4), (5, 1), (3, 3), (5, 5)];
/// let game = Board::from_path("5".parse()?, path.map(Cell::from))?;
/// let solution = Solver::new().solve(&game)?;
/// assert!(solution.tour().is_none());
/// let Solution::Lost { lost_by, rescue: Some(rescue), .. } = solution else { panic!("the game is lost") };
/// assert_eq!((rescue.kept + 1, rescue.next.0), (lost_by, lost_by));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The board can be completed as it stands.
    #[non_exhaustive]
    Solved {
        /// A tour that keeps every number of the board.
        tour: Board,
        /// The first step that it adds, and its cell. `None` if the board was full.
        next: Option<(u64, Cell)>,
        /// Whether only a closed tour would do.
        closed: bool,
    },
    /// The board is a game that one of its steps has lost.
    #[non_exhaustive]
    Lost {
        /// That step.
        lost_by: u64,
        /// How to win from just before it. `None` only if step 1 lost, and the time then ran out.
        rescue: Option<Rescue>,
        /// Whether only a closed tour would do.
        closed: bool,
    },
    /// The board's shape has no tour, or none that keeps its clues.
    #[non_exhaustive]
    Impossible {
        /// Why, where the proof fits in a sentence.
        reason: Option<String>,
        /// Whether the numbers are a game, which was then lost before its first step.
        is_game: bool,
        /// Whether only a closed tour would do.
        closed: bool,
    },
    /// The search ended early. A game that is proved lost stays here until the step that lost it is
    /// found.
    #[non_exhaustive]
    Unknown {
        /// The earliest step after which a game is known to be lost.
        lost_by: Option<u64>,
        /// How to win from the latest step at which that is known to be possible.
        rescue: Option<Rescue>,
    },
}

/// A way to win a lost game, by taking some of its steps back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rescue {
    /// The game's steps up to this one stay. It is 0 if even step 1 must go.
    pub kept: u64,
    /// The step after those, and the cell to play it in.
    pub next: (u64, Cell),
    /// The tour that goes on from there.
    pub tour: Board,
}

impl Solution {
    /// The answer without its data. A lost game is [`Outcome::Impossible`].
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Solved { .. } => Outcome::Solved,
            Self::Lost { .. } | Self::Impossible { .. } => Outcome::Impossible,
            Self::Unknown { .. } => Outcome::Unknown,
        }
    }

    /// The tour that completes the board. A lost game has none, but may have a [`Self::rescue`].
    pub fn tour(&self) -> Option<&Board> {
        if let Self::Solved { tour, .. } = self {
            Some(tour)
        } else {
            None
        }
    }

    /// For a lost game, a way to win by taking steps back.
    pub fn rescue(&self) -> Option<&Rescue> {
        if let Self::Lost { rescue, .. } | Self::Unknown { rescue, .. } = self {
            rescue.as_ref()
        } else {
            None
        }
    }

    /// Serialises as the solution does, but without the tour, which a hint must not give away.
    pub fn without_grid(&self) -> impl Serialize {
        Report {
            grid: None,
            ..self.report()
        }
    }

    /// The answer as the flat record that is serialised. Its grid is the completed tour or, for a
    /// lost game, the tour that wins after some steps are taken back.
    fn report(&self) -> Report<'_> {
        let rescue = self.rescue();
        let mut report = Report {
            grid: rescue.map(|rescue| &rescue.tour),
            last_winnable_step: None,
            lost_by: None,
            message: self.to_string(),
            next: rescue.map(|rescue| Next::from(rescue.next)),
            verdict: self.outcome(),
            winnable_through: None,
        };
        match self {
            Self::Solved { tour, next, .. } => {
                report.grid = Some(tour);
                report.next = next.map(Next::from);
            }
            Self::Lost { lost_by, .. } => {
                report.last_winnable_step = Some(lost_by - 1);
                report.lost_by = Some(*lost_by);
            }
            Self::Impossible { is_game: true, .. } => {
                report.last_winnable_step = Some(0);
                report.lost_by = Some(0);
            }
            Self::Impossible { is_game: false, .. } => {}
            Self::Unknown { lost_by, .. } => {
                report.lost_by = *lost_by;
                report.winnable_through = rescue.map(|rescue| rescue.kept);
            }
        }
        report
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.outcome())?;
        match self {
            Self::Solved { next, closed, .. } => {
                let tour = tour_noun(*closed);
                match next {
                    None => write!(f, "the board is already a {tour}"),
                    Some(_) => write!(f, "a {tour} that keeps every given step"),
                }
            }
            Self::Lost { rescue, closed, .. } => write_lost(f, rescue.as_ref(), *closed),
            Self::Impossible { reason, closed, .. } => {
                let reason = reason
                    .as_deref()
                    .unwrap_or("an exhaustive search found none");
                write!(f, "no {} fits this board: {reason}", tour_noun(*closed))
            }
            Self::Unknown { lost_by, rescue } => write_unknown(f, *lost_by, rescue.as_ref()),
        }
    }
}

/// What a sentence calls the tour that was asked for, which depends on whether it must be `closed`.
fn tour_noun(closed: bool) -> &'static str {
    if closed { "closed tour" } else { "tour" }
}

/// The words that give the first move of `rescue`, a way to win a lost game after taking steps
/// back. An example is "by playing 7 at 2,3".
fn by_playing(rescue: &Rescue) -> String {
    let (step, cell) = rescue.next;
    format!("by playing {step} at {cell}")
}

/// Writes the sentence for a lost game, with how `rescue` could have won it. `closed` says whether
/// only a closed tour would do.
fn write_lost(f: &mut fmt::Formatter<'_>, rescue: Option<&Rescue>, closed: bool) -> fmt::Result {
    if let Some(rescue) = rescue
        && rescue.kept > 0
    {
        let as_closed = if closed { " as a closed tour" } else { "" };
        let kept = rescue.kept;
        let how = by_playing(rescue);
        return write!(
            f,
            "the game is lost, but could still be won{as_closed} after step {kept}, {how}"
        );
    }
    let tour = tour_noun(closed);
    write!(f, "no {tour} starts in this game's first cell")?;
    if let Some(rescue) = rescue {
        write!(f, ", but there is one, {}", by_playing(rescue))?;
    }
    Ok(())
}

/// Writes the sentences for a search that ended early. If the game is known to be lost, `lost_by`
/// is the earliest step after which that is proved, and `rescue` is a way to win from an earlier
/// step.
fn write_unknown(
    f: &mut fmt::Formatter<'_>,
    lost_by: Option<u64>,
    rescue: Option<&Rescue>,
) -> fmt::Result {
    write!(f, "the search ran out of time or memory")?;
    if let Some(step) = lost_by {
        write!(f, ". The game is lost by step {step}")?;
    }
    if let Some(rescue) = rescue {
        let kept = rescue.kept;
        let how = by_playing(rescue);
        write!(f, ". It could still be won after step {kept}, {how}")?;
    }
    Ok(())
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.report().serialize(serializer)
    }
}

/// The solver's answer as it is serialised, with the fields that `docs/formats.md` lists.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<&'a Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_winnable_step: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_by: Option<u64>,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<Next>,
    verdict: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    winnable_through: Option<u64>,
}

/// The move that the solver's answer recommends, as it is serialised.
#[derive(Serialize)]
struct Next {
    cell: Cell,
    step: u64,
}

impl From<(u64, Cell)> for Next {
    fn from((step, cell): (u64, Cell)) -> Self {
        Self { cell, step }
    }
}

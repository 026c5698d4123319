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
    /// The search ended early. A game that is proved lost stays here until the step that lost it is found.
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

    fn report(&self) -> Report<'_> {
        let (next, last_winnable_step, lost_by, winnable_through) = match *self {
            Self::Solved { next, .. } => (next, None, None, None),
            Self::Lost { lost_by, .. } => (None, Some(lost_by - 1), Some(lost_by), None),
            Self::Impossible { is_game, .. } => {
                (None, is_game.then_some(0), is_game.then_some(0), None)
            }
            Self::Unknown {
                lost_by,
                ref rescue,
            } => (
                None,
                None,
                lost_by,
                rescue.as_ref().map(|rescue| rescue.kept),
            ),
        };
        Report {
            grid: self.tour().or(self.rescue().map(|rescue| &rescue.tour)),
            last_winnable_step,
            lost_by,
            message: self.to_string(),
            next: next
                .or(self.rescue().map(|rescue| rescue.next))
                .map(|(step, cell)| Next { cell, step }),
            verdict: self.outcome(),
            winnable_through,
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tour = |closed: bool| if closed { "closed tour" } else { "tour" };
        let play = |&Rescue {
                        next: (step, cell), ..
                    }: &Rescue| format!("by playing {step} at {cell}");
        write!(f, "{}: ", self.outcome())?;
        match *self {
            Self::Solved {
                next: None, closed, ..
            } => write!(f, "the board is already a {}", tour(closed)),
            Self::Solved { closed, .. } => {
                write!(f, "a {} that keeps every given step", tour(closed))
            }
            Self::Lost {
                rescue: Some(ref rescue @ Rescue { kept: 1.., .. }),
                closed,
                ..
            } => {
                let as_closed = if closed { " as a closed tour" } else { "" };
                write!(
                    f,
                    "the game is lost, but could still be won{as_closed} after step {}, {}",
                    rescue.kept,
                    play(rescue)
                )
            }
            Self::Lost {
                ref rescue, closed, ..
            } => {
                write!(f, "no {} starts in this game's first cell", tour(closed))?;
                rescue
                    .iter()
                    .try_for_each(|rescue| write!(f, ", but there is one, {}", play(rescue)))
            }
            Self::Impossible {
                ref reason, closed, ..
            } => {
                let reason = reason
                    .as_deref()
                    .unwrap_or("an exhaustive search found none");
                write!(f, "no {} fits this board: {reason}", tour(closed))
            }
            Self::Unknown {
                lost_by,
                ref rescue,
            } => {
                write!(f, "the search ran out of time or memory")?;
                lost_by
                    .iter()
                    .try_for_each(|step| write!(f, ". The game is lost by step {step}"))?;
                rescue.iter().try_for_each(|rescue| {
                    write!(
                        f,
                        ". It could still be won after step {}, {}",
                        rescue.kept,
                        play(rescue)
                    )
                })
            }
        }
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.report().serialize(serializer)
    }
}

/// The fields that `docs/formats.md` lists.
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

#[derive(Serialize)]
struct Next {
    cell: Cell,
    step: u64,
}

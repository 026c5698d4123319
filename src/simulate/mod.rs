//! Plays random games, to show why they fail.

mod chart;
pub(crate) mod player;

use crate::Advice;
use crate::Watch;
use crate::base::message;
use crate::support::parallel;
use crate::support::seed::Seed;
use crate::{Board, Cell, Error, Size};
use std::collections::BTreeMap;

pub(crate) use chart::round_up;
use player::Player;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// Each batch of games has its own dice, so the threads can share them out in any way.
const BATCH: u64 = 1 << 14;

/// The total of the games' lengths then fits a `u64`.
const MAX_GAMES: u64 = 1_000_000_000_000;

/// On a larger board even the best game is a speck, and a report leaves it out.
const MAX_REPORTED_CELLS: u64 = 10_000;

/// Random games: a uniform start, then uniform legal hops until none is left.
///
/// ```
/// let tally = tilehop::Simulation::new("5".parse()?).games(10_000).run()?;
/// assert!((300..600).contains(&tally.wins()));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Simulation<'a> {
    size: Size,
    games: u64,
    start: Option<Cell>,
    seed: u64,
    threads: usize,
    watch: Watch<'a>,
}

impl<'a> Simulation<'a> {
    /// A million games on a board of `size`.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            games: 1_000_000,
            start: None,
            seed: 0,
            threads: 0,
            watch: Watch::default(),
        }
    }

    /// The number of games, from 1 to 10^12.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Starts every game in `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            start: cell.into(),
            ..self
        }
    }

    /// Chooses the games; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses up to this many threads, which changes no result. The default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Has `watch` follow the work, and perhaps cancel it. It is told the games played so far, and the games in all.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// [`Error::Limit`] for too few or too many games, or a side past 1,000.
    /// [`Error::OffBoard`] for a start off the board.
    pub fn run(&self) -> Result<Tally, Error> {
        let Self {
            size, games, start, ..
        } = *self;
        start.map_or(Ok(()), |cell| size.check(cell))?;
        if size.long_side() > player::MAX_SIDE {
            return Err(Error::Limit(message!(
                "games are played on up to 1000x1000, and {size} is larger"
            )));
        }
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::Limit(message!(
                Advice::Games,
                " must be from 1 to 1,000,000,000,000"
            )));
        }

        let played_through = |batch: u64| games.min((batch + 1) * BATCH);
        let new_worker = || {
            let mut player = Player::new(size);
            Ok(move |batch: u64, result: &mut Games| {
                let dice = Seed::new(self.seed).branch(batch).dice();
                *result = Games::default();
                player.play(played_through(batch) - batch * BATCH, start, dice, |game| {
                    if game.len() > result.best.len() {
                        result.set_best(game.path().collect());
                    }
                    result.lengths[game.len()] += 1;
                    Ok(())
                })
            })
        };
        let mut all = Games::default();
        parallel::in_order(
            games.div_ceil(BATCH),
            parallel::thread_count(self.threads),
            new_worker,
            |batch, result: &Games| {
                if result.best.len() > all.best.len() {
                    all.set_best(result.best.clone());
                }
                all.lengths
                    .iter_mut()
                    .zip(&result.lengths)
                    .for_each(|(total, count)| *total += count);
                self.watch.advance(played_through(batch), games)
            },
        )?;
        Ok(Tally {
            lengths: all.lengths,
            best: Board::along(size, all.best),
        })
    }
}

#[derive(Default)]
struct Games {
    /// The games of each length, up to the best.
    lengths: Vec<u64>,
    /// The first of the longest.
    best: Vec<Cell>,
}

impl Games {
    fn set_best(&mut self, best: Vec<Cell>) {
        self.lengths.resize(best.len() + 1, 0);
        self.best = best;
    }
}

/// How the games of a [`Simulation`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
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
        self.histogram()
            .map(|(length, games)| length * games)
            .sum::<u64>() as f64
            / self.games() as f64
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
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("Tally", 6)?;
        report.serialize_field("best", &self.best())?;
        report.serialize_field("games", &self.games())?;
        report.serialize_field(
            "grid",
            &Some(&self.best).filter(|board| board.size().cells() <= MAX_REPORTED_CELLS),
        )?;
        report.serialize_field("histogram", &self.histogram().collect::<BTreeMap<_, _>>())?;
        report.serialize_field("mean", &self.mean())?;
        report.serialize_field("wins", &self.wins())?;
        report.end()
    }
}

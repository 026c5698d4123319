//! Plays random games, to show why they fail.
//!
//! A [`Simulation`] cuts its games into batches, which threads play with a `player.rs` each. The
//! results are added up in the order of the batches, into a [`Tally`], which `chart.rs` shows as a
//! histogram.

mod chart;
pub(crate) mod player;
mod tally;

pub(crate) use chart::round_up;
pub use tally::Tally;

use crate::base::message;
use crate::support::parallel;
use crate::support::seed::Seed;
use crate::{Advice, Cell, Error, Size, Watch};
use player::Player;
use tally::Results;

/// The number of games in one job for a thread. Each such batch has its own dice, so the threads
/// can share the batches out in any way without changing the result.
const GAMES_PER_BATCH: u64 = 1 << 14;

const DEFAULT_GAMES: u64 = 1_000_000;

/// The most games in a simulation. The sum of their lengths then fits a `u64`.
const MAX_GAMES: u64 = 1_000_000_000_000;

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
            games: DEFAULT_GAMES,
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

    /// Has `watch` follow the work, and perhaps cancel it. It is told the games played so far, and
    /// the games in all.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// [`Error::Limit`] for too few or too many games, or a side past 1,000.
    /// [`Error::OffBoard`] for a start off the board.
    pub fn run(&self) -> Result<Tally, Error> {
        self.check_limits()?;
        let new_worker = || {
            let mut player = Player::new(self.size);
            Ok(move |batch: u64, results: &mut Results| {
                *results = self.play_batch(&mut player, batch)?;
                Ok(())
            })
        };
        let mut total = Results::default();
        let add_batch = |batch: u64, results: &Results| {
            total.add_all(results);
            self.watch.advance(self.games_before(batch + 1), self.games)
        };
        let batches = self.games.div_ceil(GAMES_PER_BATCH);
        let threads = parallel::thread_count(self.threads);
        parallel::in_order(batches, threads, new_worker, add_batch)?;
        Ok(total.into_tally(self.size))
    }

    /// Fails if the start is off the board, or the board or the number of games is out of range.
    fn check_limits(&self) -> Result<(), Error> {
        let size = self.size;
        if let Some(start) = self.start {
            size.check(start)?;
        }
        if size.long_side() > player::MAX_SIDE {
            return Err(Error::Limit(message!(
                "games are played on up to 1000x1000, and {size} is larger"
            )));
        }
        if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(Error::Limit(message!(
                Advice::Games,
                " must be from 1 to 1,000,000,000,000"
            )));
        }
        Ok(())
    }

    /// The number of random games in all the batches before number `batch`, where a batch is one
    /// job for a thread. The last batch may be short.
    fn games_before(&self, batch: u64) -> u64 {
        self.games.min(batch * GAMES_PER_BATCH)
    }

    /// Has `player` play the games of batch number `batch`, and returns how they ended.
    fn play_batch(&self, player: &mut Player, batch: u64) -> Result<Results, Error> {
        let games = self.games_before(batch + 1) - self.games_before(batch);
        let dice = Seed::new(self.seed).branch(batch).dice();
        let mut results = Results::default();
        player.play(games, self.start, dice, |game| {
            results.add(&game);
            Ok(())
        })?;
        Ok(results)
    }
}

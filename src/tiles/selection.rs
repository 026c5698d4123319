use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

use super::{Library, margin};
use crate::search::play::Player;
use crate::search::{Graph, enumerate};
use crate::seed::Seed;
use crate::{Cell, Error, Obstacle, Size};

/// The most cells, over all its tiles, that a searched library may hold.
const MAX_SEARCHED_CELLS: u64 = 50_000_000;

/// The most random games, over all start cells.
const MAX_GAMES: u64 = 100_000_000;

/// Which tiles to gather into a [`Library`].
///
/// ```
/// use tilehop::{Selection, Size};
///
/// let closed = Selection::new(Size::new(5, 5)?).closed(true).gather()?;
/// assert_eq!(closed.tiles().len(), 2_400);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Selection {
    size: Size,
    start: Option<Cell>,
    end: Option<Cell>,
    closed: bool,
    distinct: bool,
    per_pair: Option<u32>,
    games: Option<u64>,
    seed: u64,
}

impl Selection {
    /// Every tile of `size`.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            start: None,
            end: None,
            closed: false,
            distinct: false,
            per_pair: None,
            games: None,
            seed: 0,
        }
    }

    /// Only tiles that start in `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self { start: cell.into(), ..self }
    }

    /// Only tiles that end in `cell`.
    pub fn end(self, cell: impl Into<Option<Cell>>) -> Self {
        Self { end: cell.into(), ..self }
    }

    /// Only tiles whose end is a hop from their start.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Only the first of any tiles that are rotations or reflections of each other.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// At most `count` tiles, chosen by the seed, for each pair of start and end.
    pub fn per_pair(self, count: impl Into<Option<u32>>) -> Self {
        Self { per_pair: count.into(), ..self }
    }

    /// Only the wins of `count` random games from each start.
    pub fn games(self, count: impl Into<Option<u64>>) -> Self {
        Self { games: count.into(), ..self }
    }

    /// The seed for [`Self::per_pair`] and [`Self::games`]; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gathers the tiles.
    ///
    /// # Errors
    /// [`Error::NoTour`] if no tile fits, [`Error::GaveUp`] if no random game was won, and
    /// [`Error::Limit`] if there would be too many tiles.
    pub fn gather(&self) -> Result<Library, Error> {
        if self.size.long_side() > Library::MAX_SIDE {
            let most = Library::MAX_SIDE;
            return Err(Error::Limit(format!(
                "tiles go up to {most}x{most}; use `tilehop tour` for a larger board"
            )));
        }
        crate::grid::check_ends(self.size, self.start, self.end, self.closed)?;
        let paths = match (self.games, self.per_pair) {
            (_, Some(0)) => return Err(Error::Unsupported("--per-pair must be at least 1".into())),
            (Some(games), _) => self.played(games)?,
            _ if margin::is_listable(self.size) => self.listed(),
            (None, Some(count)) => self.searched(count)?,
            (None, None) => {
                return Err(Error::Limit(format!(
                    "{} has too many tiles to list; add --per-pair, such as --per-pair 3",
                    self.size
                )));
            }
        };
        if paths.is_empty() {
            return Err(match self.games {
                Some(_) => Error::GaveUp("no random game won such a tile; play more --games".into()),
                None => Error::NoTour(Obstacle::Exhausted(self.size)),
            });
        }
        Ok(self.thinned(Library::from_paths(self.size, paths)))
    }

    fn starts(&self) -> impl Iterator<Item = u8> + Clone {
        let wanted = |&cell: &Cell| self.start.is_none_or(|start| start == cell);
        self.size.iter().filter(wanted).map(|cell| self.size.index(cell) as u8)
    }

    fn accepts(&self, entry: u8, exit: u8) -> bool {
        let (start, end) = (self.size.cell(entry.into()), self.size.cell(exit.into()));
        self.end.is_none_or(|wanted| wanted == end) && (!self.closed || end.is_hop_from(start))
    }

    fn pairs(&self) -> impl Iterator<Item = (u8, u8)> {
        let exits = 0..self.size.len() as u8;
        let all = self.starts().flat_map(move |entry| exits.clone().map(move |exit| (entry, exit)));
        all.filter(|&(entry, exit)| self.accepts(entry, exit))
    }

    fn listed(&self) -> Vec<Vec<u8>> {
        let mut paths = Vec::new();
        let end = self.end.map(|cell| self.size.index(cell) as u8);
        for entry in self.starts() {
            let _: ControlFlow<()> = enumerate::tours((self.size.rows, self.size.cols), entry, end, |path| {
                if self.accepts(entry, path[path.len() - 1]) {
                    paths.push(path.to_vec());
                }
                ControlFlow::Continue(())
            });
        }
        paths
    }

    fn played(&self, games: u64) -> Result<Vec<Vec<u8>>, Error> {
        let most = MAX_GAMES / self.starts().count() as u64;
        if games > most {
            return Err(Error::Limit(format!(
                "--games can be at most {most} here, which makes 100 million in all"
            )));
        }
        let mut player = Player::new(self.size);
        let mut wins = BTreeSet::new();
        for entry in self.starts() {
            let dice = Seed::new(self.seed).branch(entry.into()).dice();
            player.play(games, Some(self.size.cell(entry.into())), dice, |game| {
                if game.len() == self.size.len() {
                    wins.insert(game.path().map(|cell| self.size.index(cell) as u8).collect::<Vec<u8>>());
                }
            });
        }
        Ok(wins.into_iter().filter(|path| self.accepts(path[0], path[path.len() - 1])).collect())
    }

    fn searched(&self, per_pair: u32) -> Result<Vec<Vec<u8>>, Error> {
        let most = MAX_SEARCHED_CELLS / self.size.cells() / self.pairs().count().max(1) as u64;
        if u64::from(per_pair) > most {
            return Err(Error::Limit(format!(
                "--per-pair can be at most {most} here, which makes 50 million cells; narrow it with --start or --end"
            )));
        }
        let hops = Graph::of_hops(self.size);
        let mut paths = Vec::new();
        for (entry, exit) in self.pairs() {
            let mut found = BTreeSet::new();
            // A long run of repeats means that the pair has few tiles left to find.
            let mut repeats = 0;
            for draw in 0.. {
                let seed = Seed::new(self.seed).branch(draw);
                let Some(path) = margin::search(self.size, &hops, entry, exit, seed) else { break };
                repeats = if found.insert(path) { 0 } else { repeats + 1 };
                if found.len() == per_pair as usize || repeats == 200 {
                    break;
                }
            }
            paths.extend(found);
        }
        Ok(paths)
    }

    /// Applies `per_pair`, then `distinct`.
    fn thinned(&self, library: Library) -> Library {
        if self.per_pair.is_none() && !self.distinct {
            return library;
        }
        let seed = Seed::new(self.seed);
        let mut classes = HashSet::new();
        let mut paths = Vec::new();
        for (entry, exit) in self.pairs() {
            let mut indices: Vec<usize> = library.pair(entry, exit).collect();
            if let Some(count) = self.per_pair {
                indices.sort_by_key(|&index| seed.word(index as u64));
                indices.truncate(count as usize);
            }
            let kept = indices.into_iter().map(|index| library.tile(index).path);
            paths.extend(
                kept.filter(|path| !self.distinct || classes.insert(self.class_of(path))).map(<[u8]>::to_vec),
            );
        }
        Library::from_paths(self.size, paths)
    }

    /// The least of a path's images, which names its symmetry class.
    fn class_of(&self, path: &[u8]) -> Vec<u8> {
        let mut images: [Vec<u8>; 8] = Default::default();
        for &cell in path {
            for (image, moved) in images.iter_mut().zip(self.size.images(self.size.cell(cell.into()))) {
                image.push(self.size.index(moved) as u8);
            }
        }
        images.into_iter().filter(|image| !image.is_empty()).min().unwrap_or_default()
    }
}

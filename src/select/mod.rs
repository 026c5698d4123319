//! Selects tiles for a library.

mod sampling;
mod thinning;

use crate::Advice;
use crate::base::message;
use crate::tiles::margin;
use crate::{Cell, Error, Library, Obstacle, Size, Watch};

/// The tiles of one pair of ends can be listed in seconds up to here, which takes in 6x7.
const MAX_LISTED_PAIR_CELLS: u64 = 42;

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
pub struct Selection<'a> {
    size: Size,
    start: Option<Cell>,
    end: Option<Cell>,
    closed: bool,
    distinct: bool,
    per_pair: Option<u32>,
    games: Option<u64>,
    seed: u64,
    watch: Watch<'a>,
}

impl<'a> Selection<'a> {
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
            watch: Watch::new(),
        }
    }

    /// Only tiles that start in `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            start: cell.into(),
            ..self
        }
    }

    /// Only tiles that end in `cell`.
    pub fn end(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            end: cell.into(),
            ..self
        }
    }

    /// Only tiles whose end is a hop from their start.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Only one of any tiles that are rotations or reflections of each other.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// `count` tiles, chosen by the seed, for each pair of start and end, or all that the pair has.
    /// With [`Self::distinct`], pairs that are images of each other share their tiles out evenly.
    pub fn per_pair(self, count: impl Into<Option<u32>>) -> Self {
        Self {
            per_pair: count.into(),
            ..self
        }
    }

    /// Only the wins of `count` random games from each start.
    pub fn games(self, count: impl Into<Option<u64>>) -> Self {
        Self {
            games: count.into(),
            ..self
        }
    }

    /// The seed for [`Self::per_pair`] and [`Self::games`]; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Has `watch` follow the work, and perhaps cancel it.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Gathers the tiles.
    ///
    /// # Errors
    /// [`Error::NoTour`] if no tile fits, [`Error::GaveUp`] if no random game was won, and
    /// [`Error::Limit`] if there would be too many tiles.
    pub fn gather(&self) -> Result<Library, Error> {
        if self.size.long_side() > Library::MAX_SIDE {
            let most = Library::MAX_SIDE;
            return Err(Error::Limit(message!(
                "tiles go up to {most}x{most}; build a tour for a larger board"
            )));
        }
        crate::base::check_ends(self.size, self.start, self.end, self.closed)?;
        let is_small = self.size.cells() <= MAX_LISTED_PAIR_CELLS;
        let paths = match (self.games, self.per_pair) {
            (_, Some(0)) => {
                return Err(Error::Unsupported(message!(
                    Advice::PerPair(None),
                    " must be at least 1"
                )));
            }
            (Some(games), _) => self.played(games)?,
            _ if margin::is_listable(self.size) => self.listed()?,
            (None, Some(count)) => self.searched_for_all(count)?,
            (None, None) if is_small && self.start.and(self.end).is_some() => self.listed()?,
            (None, None) => {
                let or_one_pair = if is_small {
                    message!(", or give both ", Advice::Start, " and ", Advice::End)
                } else {
                    "".into()
                };
                let size = self.size;
                return Err(Error::Limit(message!(
                    "{size} has too many tiles to list; take a few of each pair with ",
                    Advice::PerPair(Some(3)),
                    or_one_pair
                )));
            }
        };
        if paths.is_empty() {
            return Err(match self.games {
                Some(_) => Error::GaveUp(message!(
                    "no random game won such a tile; play more ",
                    Advice::Games
                )),
                None => Error::NoTour(Obstacle::Exhausted(self.size)),
            });
        }
        let library = Library::from_paths(self.size, paths);
        Ok(if self.per_pair.is_some() || self.distinct {
            self.thinned(&library)
        } else {
            library
        })
    }

    /// The pairs of start and end that have fewer tiles in `library` than [`Self::per_pair`] asks for, each with its
    /// number. Ends that are equal, or of one colour, are no pair.
    pub fn shortfall(&self, library: &Library) -> Vec<(Cell, Cell, usize)> {
        let cell = |index: u8| self.size.cell(index.into());
        let pairs = self.pairs().map(|(entry, exit)| (cell(entry), cell(exit)));
        let counted = pairs
            .filter(|&(start, end)| start != end && !self.size.share_colour(start, end))
            .map(|(start, end)| (start, end, library.between(start, end).len()));
        counted
            .filter(|&(.., tiles)| tiles < self.per_pair.unwrap_or(0) as usize)
            .collect()
    }

    fn starts(&self) -> impl Iterator<Item = u8> + Clone {
        let wanted = |&cell: &Cell| self.start.is_none_or(|start| start == cell);
        self.size
            .iter()
            .filter(wanted)
            .map(|cell| self.size.index(cell) as u8)
    }

    fn accepts(&self, entry: u8, exit: u8) -> bool {
        let (start, end) = (self.size.cell(entry.into()), self.size.cell(exit.into()));
        self.end.is_none_or(|wanted| wanted == end) && (!self.closed || end.is_hop_from(start))
    }

    fn pairs(&self) -> impl Iterator<Item = (u8, u8)> {
        let exits = 0..self.size.len() as u8;
        let all = self
            .starts()
            .flat_map(move |entry| exits.clone().map(move |exit| (entry, exit)));
        all.filter(|&(entry, exit)| self.accepts(entry, exit))
    }
}

//! Turning and mirroring square tiles.

use super::{Library, Tile};
use crate::search::enumerate::invert;
use crate::{Cell, Size};

/// One of the eight ways to lay a square tile down. The mirroring comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// Whether left and right are exchanged.
    pub mirrored: bool,
    /// Quarter turns clockwise, from 0 to 3.
    pub quarters: u8,
}

impl Turn {
    /// Those that do not mirror come first.
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self {
            mirrored: index >= 4,
            quarters: index % 4,
        })
    }

    /// The turn that undoes this one. Any mirroring undoes itself.
    fn undone(self) -> Self {
        if self.mirrored {
            self
        } else {
            Self {
                quarters: (4 - self.quarters) % 4,
                ..self
            }
        }
    }

    /// The cells, in step order, of a square tile that is laid down this way.
    fn path_of(self, tile: Tile<'_>) -> Vec<u8> {
        let (size, far) = (tile.size, tile.size.cols - 1);
        let mirrored = tile.path().map(|Cell { y, x }| Cell {
            y,
            x: if self.mirrored { far - x } else { x },
        });
        mirrored
            .map(|cell| size.index(size.turned(cell, self.quarters)) as u8)
            .collect()
    }
}

impl Library {
    /// Where `tile` comes from: its index among [`Self::tiles`], and how that tile is laid down to
    /// give it. A tile that is here as it stands is found so.
    ///
    /// ```
    /// let tour = tilehop::Request::new("10".parse()?).build()?;
    /// for leg in tour.legs() {
    ///     let (index, _) = tour.library().find(leg.tile()).expect("10x10 has no margin");
    ///     assert_eq!(tour.library().tiles().nth(index), Some(leg.tile()));
    /// }
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    pub fn find(&self, tile: Tile<'_>) -> Option<(usize, Turn)> {
        let index_of = |path: &[u8], steps: &[u8]| {
            self.pair(path[0], path[path.len() - 1])
                .find(|&index| self.tile(index).steps == steps)
        };
        let Size { rows, cols } =
            Some(tile.size).filter(|&size| size == self.size() && tile.path.len() == size.len())?;
        let as_it_stands = index_of(tile.path, tile.steps).map(|index| (index, Turn::default()));
        as_it_stands.or_else(|| {
            Turn::all().filter(|_| rows == cols).find_map(|turn| {
                let path = turn.undone().path_of(tile);
                Some((index_of(&path, &invert(&path))?, turn))
            })
        })
    }

    /// These square tiles, laid down in every way.
    pub(crate) fn with_turned_copies(&self) -> Self {
        let copies = self
            .tiles()
            .flat_map(|tile| Turn::all().map(move |turn| turn.path_of(tile)));
        Self::from_paths(self.size(), copies.collect())
    }
}

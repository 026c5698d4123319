//! `Serialize` and `Deserialize` for a [`Library`], in the format `tilehop-tiles`.
//!
//! Both go through [`File`], which has the format's fields. One that was deserialised
//! becomes a library only when each of its tiles has been verified.
//!
//! `write/tiles.rs` writes the same format by itself. It puts each tile on a line, which serde_json
//! cannot be told to do, and it streams the tiles without copying them into a `File`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Library, Tile};
use crate::base::message;
use crate::support::schema::TILES;
use crate::{Board, Cell, Error, Size, Standing};

/// A library of tiles as it is serialised. Nothing in it has been checked.
#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    rows: u32,
    cols: u32,
    pairs: Vec<Pair>,
}

/// The tiles of a serialised library that go from one `start` cell to one `end` cell.
#[derive(Serialize, Deserialize)]
struct Pair {
    start: Cell,
    end: Cell,
    tours: Vec<Board>,
}

impl Serialize for Library {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        File::of_library(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Library {
    /// Checks every tile. [`Library::read`] takes less memory, and gives the line of a fault.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = File::deserialize(deserializer)?;
        file.into_library().map_err(de::Error::custom)
    }
}

impl File {
    fn of_library(library: &Library) -> Self {
        let tiles: Vec<Tile<'_>> = library.tiles().collect();
        let pairs = tiles
            .chunk_by(|a, b| a.start() == b.start() && a.end() == b.end())
            .map(|tiles| Pair {
                start: tiles[0].start(),
                end: tiles[0].end(),
                tours: tiles.iter().copied().map(Board::from).collect(),
            });
        Self {
            format: TILES.name.into(),
            version: TILES.version,
            rows: library.size().rows,
            cols: library.size().cols,
            pairs: pairs.collect(),
        }
    }

    /// Makes a library of the file's tiles, after checking the format, the version and each tile.
    fn into_library(self) -> Result<Library, Error> {
        let size = Size::new(self.rows, self.cols)?;
        if self.format != TILES.name || size.long_side() > Library::MAX_SIDE {
            return Err(Error::unreadable(
                None,
                "this is not a tilehop-tiles library, with tiles of up to 14x14",
            ));
        }
        TILES.admit(self.version)?;

        let mut paths = Vec::new();
        for pair in &self.pairs {
            let Pair { start, end, .. } = *pair;
            for board in &pair.tours {
                if !is_tile(board, size, start, end) {
                    let number = paths.len() / size.len() + 1;
                    return Err(Error::unreadable(
                        None,
                        message!("tile {number} is not a tour of {size} from {start} to {end}"),
                    ));
                }
                for (_, cell) in board.steps() {
                    paths.push(size.index(cell) as u8);
                }
            }
        }
        Ok(Library::from_flat_paths(size, paths))
    }
}

/// Whether `board` has the given `size` and no holes, and holds a whole tour from `start` to `end`.
fn is_tile(board: &Board, size: Size, start: Cell, end: Cell) -> bool {
    let verdict = board.verify();
    verdict.size == size
        && verdict.cells == size.cells()
        && verdict.standing == Standing::Complete { start, end }
}

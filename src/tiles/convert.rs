//! Libraries as serde has them.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Library, Tile};
use crate::base::message;
use crate::support::schema::TILES;
use crate::{Board, Cell, Error, Size, Standing};

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    rows: u32,
    cols: u32,
    pairs: Vec<Pair>,
}

#[derive(Serialize, Deserialize)]
struct Pair {
    start: Cell,
    end: Cell,
    tours: Vec<Board>,
}

impl Serialize for Library {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Size { rows, cols }, tiles) = (self.size(), self.tiles().collect::<Vec<Tile<'_>>>());
        let pairs = tiles
            .chunk_by(|a, b| (a.start(), a.end()) == (b.start(), b.end()))
            .map(|tiles| Pair {
                start: tiles[0].start(),
                end: tiles[0].end(),
                tours: tiles.iter().copied().map(Board::from).collect(),
            });
        File {
            format: TILES.name.into(),
            version: TILES.version,
            rows,
            cols,
            pairs: pairs.collect(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Library {
    /// Checks every tile. [`Library::read`] takes less memory, and gives the line of a fault.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        File::deserialize(deserializer)?
            .checked()
            .map_err(de::Error::custom)
    }
}

impl File {
    fn checked(self) -> Result<Library, Error> {
        let size = Size::new(self.rows, self.cols)?;
        if self.format != TILES.name || size.long_side() > Library::MAX_SIDE {
            return Err(Error::unreadable(
                None,
                "this is not a tilehop-tiles library, with tiles of up to 14x14",
            ));
        }
        TILES.admit(self.version)?;
        let mut paths = Vec::new();
        for &Pair {
            start,
            end,
            ref tours,
        } in &self.pairs
        {
            for board in tours {
                let verdict = board.verify();
                if (verdict.size, verdict.cells, verdict.standing)
                    != (size, size.cells(), Standing::Complete { start, end })
                {
                    let number = paths.len() / size.len() + 1;
                    return Err(Error::unreadable(
                        None,
                        message!("tile {number} is not a tour of {size} from {start} to {end}"),
                    ));
                }
                paths.extend(
                    board
                        .steps()
                        .into_iter()
                        .map(|(_, cell)| size.index(cell) as u8),
                );
            }
        }
        Ok(Library::from_flat_paths(size, paths))
    }
}

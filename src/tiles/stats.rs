//! [`Stats`]: a library's tiles, counted for each pair of ends. `tilehop tiles stats` shows them.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::json;

use super::Library;
use crate::support::wording::{counted, digits};
use crate::{Cell, Size};

/// The numbers of a library's tiles: in all, by start, and by pair of ends. It displays as
/// tables, and serialises as `docs/formats.md` describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    size: Size,
    /// The number of tiles, indexed by start cell and then by end cell, both in reading order.
    counts: Vec<Vec<u64>>,
}

/// The figures that sum up a library of tiles.
struct Totals {
    /// The number of tiles in the library.
    tiles: u64,
    /// The number of pairs of a start and an end that have a tile.
    pairs: u64,
    /// The least number of tiles in a pair that has any.
    fewest: u64,
    /// The greatest number of tiles in a pair.
    most: u64,
}

impl Library {
    /// Counts the tiles.
    pub fn stats(&self) -> Stats {
        let size = self.size();
        let counts_from = |start: Cell| {
            size.iter()
                .map(|end| self.between(start, end).len() as u64)
                .collect()
        };
        Stats {
            size,
            counts: size.iter().map(counts_from).collect(),
        }
    }
}

impl Stats {
    /// The start, the end and the number of tiles, for each pair that has any.
    pub fn pairs(&self) -> impl Iterator<Item = (Cell, Cell, u64)> + Clone {
        let starts = self.size.iter().zip(&self.counts);
        let all_pairs = starts.flat_map(|(start, counts)| {
            let ends = self.size.iter().zip(counts);
            ends.map(move |(end, &tiles)| (start, end, tiles))
        });
        all_pairs.filter(|&(.., tiles)| tiles > 0)
    }

    /// The number of tiles that start in each cell, in reading order.
    fn by_start(&self) -> Vec<u64> {
        self.counts
            .iter()
            .map(|counts| counts.iter().sum())
            .collect()
    }

    fn totals(&self) -> Totals {
        let counts = self.pairs().map(|(.., tiles)| tiles);
        Totals {
            tiles: counts.clone().sum(),
            pairs: counts.clone().count() as u64,
            fewest: counts.clone().min().unwrap_or(0),
            most: counts.max().unwrap_or(0),
        }
    }

    /// Writes a grid in the shape of a tile, with the number of tiles that start in each cell.
    fn write_by_start(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nby start cell:")?;
        let by_start = self.by_start();
        let width = digits(by_start.iter().copied().max().unwrap_or(0));
        for (start, tiles) in self.size.iter().zip(by_start) {
            let ends_row = start.col() == self.size.cols;
            let separator = if ends_row { "\n" } else { " " };
            write!(f, "{tiles:width$}{separator}")?;
        }
        Ok(())
    }

    /// Writes a table of the numbers of tiles, with a line for each start cell and a column for
    /// each end cell. Each number is padded to `width` characters.
    fn write_by_pair(&self, f: &mut fmt::Formatter<'_>, width: usize) -> fmt::Result {
        writeln!(
            f,
            "\nby pair (a line for each start, then the end cells in reading order):"
        )?;
        let label_width = digits(self.size.rows.into()) + ",".len() + digits(self.size.cols.into());
        for (start, counts) in self.size.iter().zip(&self.counts) {
            write!(f, "{:>label_width$}:", start.to_string())?;
            for tiles in counts {
                write!(f, " {tiles:width$}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Totals {
            tiles,
            pairs,
            fewest,
            most,
        } = self.totals();
        let size = self.size;
        let tiles = counted(tiles, "tile");
        let possible = (size.cells() * (size.cells() - 1)).max(1);
        writeln!(
            f,
            "{tiles} of {size}, in {pairs} of {possible} pairs, with {fewest} to {most} in each"
        )?;
        self.write_by_start(f)?;
        self.write_by_pair(f, digits(most))
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const FIELDS: usize = 8;

        let totals = self.totals();
        let by_start = self.by_start();
        let rows_by_start: Vec<&[u64]> = by_start.chunks(self.size.cols as usize).collect();
        let by_pair: Vec<_> = self
            .pairs()
            .map(|(start, end, tiles)| json!({ "start": start, "end": end, "tiles": tiles }))
            .collect();

        let mut object = serializer.serialize_struct("Stats", FIELDS)?;
        object.serialize_field("rows", &u64::from(self.size.rows))?;
        object.serialize_field("cols", &u64::from(self.size.cols))?;
        object.serialize_field("tiles", &totals.tiles)?;
        object.serialize_field("pairs", &totals.pairs)?;
        object.serialize_field("fewest", &totals.fewest)?;
        object.serialize_field("most", &totals.most)?;
        object.serialize_field("by_start", &rows_by_start)?;
        object.serialize_field("by_pair", &by_pair)?;
        object.end()
    }
}

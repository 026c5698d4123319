use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::json;

use super::Library;
use crate::support::wording::{counted, digits};
use crate::{Cell, Size};

/// The numbers of a library's tiles: in all, by start, and by pair of ends. It displays as tables,
/// and serialises as `docs/formats.md` describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    size: Size,
    /// For each start in reading order, the tiles to each end.
    counts: Vec<Vec<u64>>,
}

impl Library {
    /// Counts the tiles.
    pub fn stats(&self) -> Stats {
        let size = self.size();
        let from = |start: Cell| {
            size.iter()
                .map(|end| self.between(start, end).len() as u64)
                .collect()
        };
        Stats {
            size,
            counts: size.iter().map(from).collect(),
        }
    }
}

impl Stats {
    /// The start, the end and the number of tiles, for each pair that has any.
    pub fn pairs(&self) -> impl Iterator<Item = (Cell, Cell, u64)> + Clone {
        let all = self
            .size
            .iter()
            .zip(&self.counts)
            .flat_map(|(start, counts)| {
                self.size
                    .iter()
                    .zip(counts)
                    .map(move |(end, &tiles)| (start, end, tiles))
            });
        all.filter(|&(.., tiles)| tiles > 0)
    }

    fn by_start(&self) -> Vec<u64> {
        self.counts
            .iter()
            .map(|counts| counts.iter().sum())
            .collect()
    }

    /// The tiles in all, and the fewest and the most in a pair that has any.
    fn totals(&self) -> [u64; 3] {
        let tiles = self.pairs().map(|(.., tiles)| tiles);
        [
            tiles.clone().sum(),
            tiles.clone().min().unwrap_or(0),
            tiles.max().unwrap_or(0),
        ]
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, [tiles, fewest, most]) = (self.size, self.totals());
        let (tiles, pairs) = (counted(tiles, "tile"), self.pairs().count());
        let possible = (size.cells() * (size.cells() - 1)).max(1);
        writeln!(
            f,
            "{tiles} of {size}, in {pairs} of {possible} pairs, with {fewest} to {most} in each"
        )?;

        writeln!(f, "\nby start cell:")?;
        let by_start = self.by_start();
        let width = digits(by_start.iter().copied().max().unwrap_or(0));
        for (start, tiles) in size.iter().zip(by_start) {
            write!(
                f,
                "{tiles:width$}{}",
                if start.col() == size.cols { "\n" } else { " " }
            )?;
        }

        writeln!(
            f,
            "\nby pair (a line for each start, then the end cells in reading order):"
        )?;
        let (label_width, width) = (
            digits(size.rows.into()) + 1 + digits(size.cols.into()),
            digits(most),
        );
        size.iter()
            .zip(&self.counts)
            .try_for_each(|(start, counts)| {
                write!(f, "{:>label_width$}:", start.to_string())?;
                counts
                    .iter()
                    .try_for_each(|tiles| write!(f, " {tiles:width$}"))?;
                writeln!(f)
            })
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Size { rows, cols }, [tiles, fewest, most]) = (self.size, self.totals());
        let pair = |(start, end, tiles): (Cell, Cell, u64)| json!({ "start": start, "end": end, "tiles": tiles });
        let mut object = serializer.serialize_struct("Stats", 8)?;
        let numbers = [
            ("rows", rows.into()),
            ("cols", cols.into()),
            ("tiles", tiles),
            ("pairs", self.pairs().count() as u64),
            ("fewest", fewest),
            ("most", most),
        ];
        numbers
            .into_iter()
            .try_for_each(|(name, number)| object.serialize_field(name, &number))?;
        object.serialize_field(
            "by_start",
            &self.by_start().chunks(cols as usize).collect::<Vec<_>>(),
        )?;
        object.serialize_field("by_pair", &self.pairs().map(pair).collect::<Vec<_>>())?;
        object.end()
    }
}

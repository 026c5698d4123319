//! How boards, games and verdicts are serialised, and how boards and games are read back.
//!
//! What is read goes through the ordinary constructors, so it is checked like any other input.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Board, Fault, Game, Square, Standing, Verdict};
use crate::support::serial::Listed;
use crate::{Cell, Size};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = |square: &Square| match *square {
            Square::Hole => None,
            Square::Empty => Some(0),
            Square::Step(step) => Some(step),
        };
        let rows = self.squares.chunks(self.size.cols as usize);
        serializer.collect_seq(rows.map(|row| Listed(move || row.iter().map(number))))
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Vec<Option<u64>>>::deserialize(deserializer)?;
        let square = |cell: Cell| match rows[cell.y as usize][cell.x as usize] {
            None => Square::Hole,
            Some(0) => Square::Empty,
            Some(step) => Square::Step(step),
        };
        let size = Size::of_rows(&rows).map_err(de::Error::custom)?;
        Self::from_fn(size, square).map_err(de::Error::custom)
    }
}

/// A [`Game`] as it is serialised: the board with only its clues, and each other step with its
/// cell, in the order in which they were written.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Record {
    clues: Board,
    written: Vec<(u64, Cell)>,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written: Vec<(u64, Cell)> = self.written().collect();
        let mut clues = self.board().clone();
        for &(_, cell) in &written {
            *clues.square_mut(cell) = Square::Empty;
        }
        Record { clues, written }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Record { clues, written } = Record::deserialize(deserializer)?;
        let mut game = Self::with_clues(clues).map_err(de::Error::custom)?;
        for (step, cell) in written {
            game.write(step, cell).map_err(de::Error::custom)?;
        }
        Ok(game)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let verdict = match self.standing {
            Standing::Complete { .. } => "complete",
            Standing::Invalid(_) => "invalid",
            Standing::Game { .. } | Standing::Clues => "partial",
        };
        let is_stuck = matches!(self.standing, Standing::Game { stuck: true, .. });
        let mut report = serializer.serialize_map(None)?;
        report.serialize_entry("cells", &self.cells)?;
        report.serialize_entry("closed", &self.is_closed())?;
        report.serialize_entry("cols", &self.size.cols)?;
        if let Some(fault) = self.fault() {
            report.serialize_entry("fault", &fault)?;
        }
        report.serialize_entry("filled", &self.filled)?;
        report.serialize_entry("rows", &self.size.rows)?;
        report.serialize_entry("stuck", &is_stuck)?;
        report.serialize_entry("verdict", verdict)?;
        report.end()
    }
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({ "cell": self.cell(), "message": self.to_string(), "step": self.step() })
            .serialize(serializer)
    }
}

//! A selection of tiles, to look at or to export.

use std::collections::BTreeSet;
use std::num::NonZero;

use crate::{Advice, Cell, Error, Format, Library, Output, Selection, Tile};
use serde::{Deserialize, Serialize};

use super::{Shown, block};
use crate::page::Refusal;

/// The tiles of one answer.
const PAGE: usize = 24;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Choice {
    entry: Option<Cell>,
    exit: Option<Cell>,
    closed: bool,
    distinct: bool,
    per_pair: Option<NonZero<u32>>,
    /// The numbers of tiles that were ticked. If there are any, only they are exported.
    ticked: BTreeSet<usize>,
}

#[derive(Serialize)]
pub struct Gallery {
    count: usize,
    tiles: Vec<Shown>,
    /// For each cell, the tiles that it would leave as the entry, and as the exit.
    entries: Vec<usize>,
    exits: Vec<usize>,
    /// Why there is no tile.
    reason: Option<String>,
    command: String,
}

impl Choice {
    fn gather(&self) -> Result<Library, Error> {
        self.between(self.entry, self.exit)
    }

    fn between(&self, entry: Option<Cell>, exit: Option<Cell>) -> Result<Library, Error> {
        let selection = Selection::new(block())
            .start(entry)
            .end(exit)
            .closed(self.closed);
        selection
            .distinct(self.distinct)
            .per_pair(self.per_pair.map(NonZero::get))
            .gather()
    }

    pub fn gallery(&self, skip: usize) -> Result<Gallery, Refusal> {
        let (library, reason) = match self.gather() {
            Ok(library) => (Some(library), None),
            Err(Error::NoTour(obstacle)) => (None, Some(Refusal::new(obstacle).to_string())),
            Err(error) => return Err(error.into()),
        };
        let tiles: Vec<Tile<'_>> = library.iter().flat_map(Library::tiles).collect();
        let count = |entry: Option<Cell>, exit: Option<Cell>| {
            self.between(entry, exit)
                .map_or(0, |library| library.tiles().len())
        };
        Ok(Gallery {
            count: tiles.len(),
            tiles: tiles
                .into_iter()
                .skip(skip)
                .take(PAGE)
                .map(Shown::new)
                .collect(),
            entries: block()
                .iter()
                .map(|cell| count(Some(cell), self.exit))
                .collect(),
            exits: block()
                .iter()
                .map(|cell| count(self.entry, Some(cell)))
                .collect(),
            reason,
            command: self.command(),
        })
    }

    fn command(&self) -> String {
        let options = [
            self.entry.map(|cell| format!(" --start {cell}")),
            self.exit.map(|cell| format!(" --end {cell}")),
            self.closed.then(|| " --closed".into()),
            self.distinct.then(|| " --distinct".into()),
            self.per_pair.map(|count| format!(" --per-pair {count}")),
        ];
        options
            .into_iter()
            .flatten()
            .fold("tilehop tiles export".into(), |command: String, option| {
                command + &option
            })
    }

    pub fn export(&self, format: Format) -> Result<Vec<u8>, Refusal> {
        let library = if self.ticked.is_empty() {
            self.gather()?
        } else {
            let numbered = (1..).zip(Library::builtin().tiles());
            Library::from_tiles(
                numbered
                    .filter(|(number, _)| self.ticked.contains(number))
                    .map(|(_, tile)| tile),
            )?
        };
        let mut bytes = Vec::new();
        Output::new(format)
            .write_library(&library, &mut bytes)
            .map_err(|error| Refusal::new(error.worded(label)))?;
        Ok(bytes)
    }
}

/// A setting as this screen labels it.
fn label(advice: Advice) -> String {
    match advice {
        Advice::Start => "an entry",
        Advice::End => "an exit",
        _ => "“At most”",
    }
    .into()
}

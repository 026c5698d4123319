//! Reads the files that a command is given, and says how they were read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;
use tilehop::{Board, Error, Found, Message, Reader, Size};

use crate::advice::flag;
use crate::exit::note;

/// Overrides for how a board is read.
#[derive(clap::Args)]
pub struct Reading {
    /// The character that marks a hole; in a list of cells, . is each cell left out
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    holes: Option<char>,
    /// The character that marks an empty cell
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    empty: Option<char>,
    /// What steps, or the coordinates in a list of cells, are counted from
    #[arg(long, value_name = "0|1", value_parser = ["0", "1"], hide_possible_values = true)]
    base: Option<String>,
}

impl Reading {
    pub fn is_set(&self) -> bool {
        self.holes.or(self.empty).is_some() || self.base.is_some()
    }

    pub fn reader(&self, size: Option<Size>) -> Reader {
        Reader::new()
            .holes(self.holes)
            .empty(self.empty)
            .from_zero(self.base.as_ref().map(|base| base == "0"))
            .size(size)
    }
}

#[derive(clap::Args)]
pub struct BoardFile {
    /// A board in any common layout; - is standard input
    pub file: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// The board's size, where the file does not show it
    #[arg(long)]
    size: Option<Size>,
}

impl BoardFile {
    pub fn reader(&self) -> Reader {
        self.reading.reader(self.size)
    }

    /// The file's one board, and the notes that were shown on reading it.
    pub fn board(&self, take: Take) -> anyhow::Result<(Board, Vec<Message>)> {
        read(&self.file, |input| {
            let (board, notes) = with_notes(self.reader().read_one(input)?, take)?;
            notes.iter().for_each(note);
            Ok((board, notes))
        })
    }
}

type Take = fn(Found) -> Result<Board, Error>;

pub fn with_notes(mut found: Found, take: Take) -> Result<(Board, Vec<Message>), Error> {
    let mut notes = std::mem::take(&mut found.notes);
    notes.extend(found.size_note());
    Ok((take(found)?, notes))
}

/// Runs `consume` on a file or on standard input, and names it in any error.
pub fn read<T>(
    path: &Path,
    consume: impl FnOnce(&mut dyn Read) -> Result<T, Error>,
) -> anyhow::Result<T> {
    if path == "-" {
        return consume(&mut io::stdin().lock()).context("standard input");
    }
    let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    consume(&mut file).with_context(|| path.display().to_string())
}

/// A report about a board, with the notes on how that board was read.
#[derive(Serialize)]
pub struct Report<T> {
    assumed: Vec<String>,
    #[serde(flatten)]
    fields: T,
}

impl<T> Report<T> {
    pub fn new(fields: T, notes: &[Message]) -> Self {
        Self {
            assumed: notes.iter().map(|note| note.worded(flag)).collect(),
            fields,
        }
    }
}

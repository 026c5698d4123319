//! Reads the files that a command is given, and says how they were read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;
use tilehop::{Board, Error, Found, Message, Reader, Size};

use crate::advice::flag;
use crate::exit::note;

/// The path that stands for standard input, or after `-o` for standard output.
pub const STANDARD_STREAM: &str = "-";

/// Overrides for how a board is read.
#[derive(clap::Args)]
pub struct Reading {
    /// Read this character as a hole in the board
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    #[arg(long_help = "\
        Read this character as a hole, which is no part of the board. If the file is a list of \
        cells, a dot stands for those that it leaves out.")]
    holes: Option<char>,
    /// Read this character as a cell with no number yet
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    empty: Option<char>,
    /// Say whether the file counts from 0 or from 1
    #[arg(long, value_name = "0|1", value_parser = ["0", "1"], hide_possible_values = true)]
    #[arg(long_help = "\
        Say whether the file counts its steps, or the rows and columns in a list of cells, from \
        0 or from 1.")]
    base: Option<String>,
}

impl Reading {
    /// Whether any of these options was given.
    pub fn is_set(&self) -> bool {
        self.holes.is_some() || self.empty.is_some() || self.base.is_some()
    }

    /// A [`Reader`] with these overrides set.
    pub fn reader(&self) -> Reader {
        let from_zero = self.base.as_ref().map(|base| base == "0");
        Reader::new()
            .holes(self.holes)
            .empty(self.empty)
            .from_zero(from_zero)
    }
}

/// The arguments that name a file of boards, and say how to read it.
#[derive(clap::Args)]
pub struct BoardFile {
    /// The board, in any common layout; - is standard input
    #[arg(long_help = "\
        Read the board from this file, in any common layout. A dash (-) reads standard input.")]
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// Give the board's size, if the file does not show it
    #[arg(long)]
    size: Option<Size>,
}

impl BoardFile {
    pub fn path(&self) -> &Path {
        &self.file
    }

    /// A [`Reader`] with the overrides and the size that were given.
    pub fn reader(&self) -> Reader {
        self.reading.reader().size(self.size)
    }

    /// Reads the file's one board, as a game to be played on. The notes on how it was read are
    /// shown on standard error, and returned too.
    pub fn playable_board(&self) -> anyhow::Result<(Board, Vec<Message>)> {
        read(&self.file, |input| {
            let mut found = self.reader().read_one(input)?;
            let notes = take_notes(&mut found);
            let board = found.into_playable()?;
            for message in &notes {
                note(message);
            }
            Ok((board, notes))
        })
    }
}

/// Takes the notes on how a board was read out of `found`, and adds the note on its size, if it has
/// one.
pub fn take_notes(found: &mut Found) -> Vec<Message> {
    let mut notes = std::mem::take(&mut found.notes);
    notes.extend(found.size_note());
    notes
}

/// Runs `consume` on the file at `path`, or on standard input if that is `-`. Any error gets the
/// name of what was being read.
pub fn read<T>(
    path: &Path,
    consume: impl FnOnce(&mut dyn Read) -> Result<T, Error>,
) -> anyhow::Result<T> {
    if path == STANDARD_STREAM {
        return consume(&mut io::stdin().lock()).context("standard input");
    }
    let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    consume(&mut file).with_context(|| path.display().to_string())
}

/// A JSON report about a board: the fields of `T`, and the notes on how the board was read.
#[derive(Serialize)]
pub struct Report<T> {
    /// What the reader assumed about the board's file, in words.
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

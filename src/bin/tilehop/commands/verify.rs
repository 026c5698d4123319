//! `tilehop verify`: judges each board of a file as soon as it is read, so the file may be of any
//! length.
//!
//! The exit code says whether every board is a tour. That must hold even if the reader of the
//! output has gone, as after `| head`, so checking then goes on without printing.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::Path;

use anyhow::Context;
use same_file::Handle;
use tilehop::{Error, Found, Message};

use crate::bar::Bar;
use crate::destination::{is_closed_pipe, is_regular_file, is_regular_path};
use crate::exit::{Status, is_cancelled, note, say};
use crate::help::{Layout, Section};
use crate::input::{BoardFile, Report, STANDARD_STREAM, read};

/// The most distinct notes that `verify` prints about how it read the input. A file of many boards
/// could otherwise have a note for each.
const MAX_NOTES: usize = 10;

const SECTIONS: &[Section] = &[
    Section {
        heading: "Output",
        common: &["json"],
        rest: &[],
    },
    Section {
        heading: "Reading the file",
        common: &["holes", "empty", "base", "size"],
        rest: &[],
    },
];

/// Say whether a board is a tour, a legal game so far, or invalid
#[derive(clap::Args)]
#[command(when_needed = |command| command.sections(SECTIONS), after_help = "\
Examples:
  tilehop verify game.txt
  tilehop verify solved-shape.txt --holes .
  tilehop tour 1000 | tilehop verify -")]
pub struct Args {
    #[command(flatten)]
    input: BoardFile,
    /// Print one JSON object for each board
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let path = self.input.path();
        let mut verdicts = Verdicts::new(&self);
        let bar = Bar::new("bytes");
        let shares_terminal = io::stdout().is_terminal();
        let reading = read(path, |input| {
            let input = Watched {
                input,
                done: 0,
                total: known_len(path),
                bar: &bar,
            };
            self.input.reader().read_each(input, |found| {
                if shares_terminal {
                    bar.hide();
                }
                verdicts.add(found)
            })
        });
        bar.hide();
        verdicts.finish(reading)
    }
}

/// The printer of `tilehop verify`, which writes a line with the verdict on each board of a file,
/// and works out the exit status. It holds each verdict back until the next board has been read or
/// the reading has ended, because the lines are numbered unless the file has only one board.
struct Verdicts {
    out: BufWriter<UntilClosed<StdoutLock<'static>>>,
    is_json: bool,
    /// Whether the input is a regular file, and so is sure to end, unlike a pipe.
    input_has_end: bool,
    /// The number of boards so far, including the one in `waiting`.
    boards: u64,
    /// The latest board, whose verdict has not been printed yet. It waits for the next, because a
    /// file's only board is printed without a number.
    waiting: Option<Found>,
    /// Whether every board so far is a complete tour.
    are_all_tours: bool,
    /// The notes on how the input was read that have been shown, so that none is shown twice.
    shown_notes: HashSet<Message>,
}

impl Verdicts {
    fn new(args: &Args) -> Self {
        let stdout = UntilClosed {
            out: io::stdout().lock(),
            is_closed: false,
        };
        Self {
            out: BufWriter::new(stdout),
            is_json: args.json,
            input_has_end: is_regular_input(args.input.path()),
            boards: 0,
            waiting: None,
            are_all_tours: true,
            shown_notes: HashSet::new(),
        }
    }

    /// Takes in the next board of the file that `tilehop verify` reads, shows any new notes on how
    /// the board was read, and prints the verdict on the previous board. To stop the reading, it
    /// returns [`Error::Cancelled`] if standard output has been closed, and either some board is no
    /// tour or the input is a stream that may never end.
    fn add(&mut self, found: Found) -> Result<(), Error> {
        for message in &found.notes {
            if self.shown_notes.len() < MAX_NOTES && !self.shown_notes.contains(message) {
                note(message);
                self.shown_notes.insert(message.clone());
            }
        }
        self.are_all_tours &= found.verdict.is_complete();
        let earlier = self.waiting.replace(found);
        if let Some(earlier) = earlier {
            self.print(&earlier, Some(self.boards))?;
        }
        self.boards += 1;

        // With nobody to read the lines, only the exit code is left to settle. A board that is no
        // tour settles it, and a stream may never end.
        let is_unread = self.out.get_ref().is_closed;
        if is_unread && (!self.are_all_tours || !self.input_has_end) {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Prints the verdict on the last board, and returns the command's exit status. `reading` is
    /// the outcome of reading the file.
    fn finish(mut self, reading: anyhow::Result<()>) -> anyhow::Result<Status> {
        if let Some(last) = self.waiting.take() {
            let is_only_board = self.boards <= 1 && reading.is_ok();
            let number = if is_only_board {
                None
            } else {
                Some(self.boards)
            };
            self.print(&last, number)?;
        }
        self.out.flush().context("cannot write the output")?;
        match reading {
            Err(error) if !is_cancelled(&error) => Err(error),
            Err(_) if self.are_all_tours => {
                let boards = self.boards;
                say(format_args!(
                    "tilehop: the output was closed, so the check stopped after {boards} boards"
                ));
                Ok(Status::Undecided)
            }
            Ok(()) if self.are_all_tours => Ok(Status::Yes),
            _ => Ok(Status::No),
        }
    }

    /// Prints the verdict on the board in `found` as one line. In text, the line begins with the
    /// board's `number` in its file, if one is given.
    fn print(&mut self, found: &Found, number: Option<u64>) -> io::Result<()> {
        let out = &mut self.out;
        let verdict = &found.verdict;
        if self.is_json {
            let json = serde_json::to_string(&Report::new(verdict, &found.notes))?;
            return writeln!(out, "{json}");
        }
        match (number, found.line) {
            (Some(number), Some(line)) => writeln!(out, "board {number} (line {line}): {verdict}"),
            (Some(number), None) => writeln!(out, "board {number}: {verdict}"),
            (None, _) => writeln!(out, "{verdict}"),
        }
    }
}

/// The bytes in the regular file at `path`, or 0 if it is no such file.
fn known_len(path: &Path) -> u64 {
    if !is_regular_path(path) {
        return 0;
    }
    path.metadata().map_or(0, |metadata| metadata.len())
}

/// Whether the input at `path`, which is standard input if that is `-`, is a regular file.
fn is_regular_input(path: &Path) -> bool {
    if path == STANDARD_STREAM {
        Handle::stdin().is_ok_and(|stdin| is_regular_file(&stdin))
    } else {
        is_regular_path(path)
    }
}

/// A writer that passes its bytes on to `out` until the reader closes the pipe. From then on it
/// discards them, and reports no error.
struct UntilClosed<W> {
    out: W,
    is_closed: bool,
}

impl<W> UntilClosed<W> {
    /// Runs `operation` on the inner writer, and returns its result. If the reader has closed the
    /// pipe, whether earlier or during this call, it returns `Ok(pretended)` instead.
    fn unless_closed<T>(
        &mut self,
        pretended: T,
        operation: impl FnOnce(&mut W) -> io::Result<T>,
    ) -> io::Result<T> {
        if self.is_closed {
            return Ok(pretended);
        }
        match operation(&mut self.out) {
            Err(error) if is_closed_pipe(&error) => {
                self.is_closed = true;
                Ok(pretended)
            }
            result => result,
        }
    }
}

impl<W: Write> Write for UntilClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(bytes.len(), |out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed((), W::flush)
    }
}

/// A reader that moves a progress bar on as its `input` is read.
struct Watched<'a, R> {
    input: R,
    /// The number of bytes that have been read.
    done: u64,
    /// The length of the input in bytes, or 0 if that is unknown.
    total: u64,
    bar: &'a Bar,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.input.read(buffer)?;
        self.done += len as u64;
        self.bar.show(self.done, self.total);
        Ok(len)
    }
}

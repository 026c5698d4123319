use std::collections::HashSet;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};

use anyhow::Context;
use same_file::Handle;
use tilehop::{Error, Found};

use crate::bar::Bar;
use crate::destination::is_file;
use crate::exit::{self, Status, say};
use crate::input::{BoardFile, Report, read};

/// A file of many boards could otherwise have a note for each.
const MAX_NOTES: usize = 10;

/// Say whether a board is a tour, a legal game so far, or invalid
#[derive(clap::Args)]
#[command(after_help = "\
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
        let mut out = BufWriter::new(UntilClosed {
            out: io::stdout().lock(),
            is_closed: false,
        });
        let path = &self.input.file;
        let has_end = if path == "-" {
            Handle::stdin().is_ok_and(|stdin| is_file(&stdin))
        } else {
            path.is_file()
        };
        let (mut status, mut noted) = (Status::Yes, HashSet::new());
        // A verdict waits for the next, since a lone board needs no number.
        let (mut count, mut waiting) = (0, None);
        let (bar, shares_terminal) = (Bar::new("bytes"), io::stdout().is_terminal());
        let result = read(&self.input.file, |input| {
            let total = self
                .input
                .file
                .metadata()
                .map_or(0, |metadata| metadata.len());
            let watched = Watched {
                input,
                done: 0,
                total,
                bar: &bar,
            };
            self.input.reader().read_each(watched, |found| {
                if shares_terminal {
                    bar.hide();
                }
                for note in found
                    .notes
                    .iter()
                    .filter(|note| noted.len() < MAX_NOTES && noted.insert((*note).clone()))
                {
                    exit::note(note);
                }
                status = status.max(if found.verdict.is_complete() {
                    Status::Yes
                } else {
                    Status::No
                });
                if let Some(earlier) = waiting.replace(found) {
                    self.report(&earlier, Some(count), &mut out)?;
                }
                count += 1;
                // With nobody to read the lines, only the exit code is left to settle. A stream may never end.
                if out.get_ref().is_closed && (status == Status::No || !has_end) {
                    Err(Error::Cancelled)
                } else {
                    Ok(())
                }
            })
        });
        bar.hide();
        if let Some(last) = waiting {
            self.report(
                &last,
                (count > 1 || result.is_err()).then_some(count),
                &mut out,
            )?;
        }
        out.flush().context("cannot write the output")?;
        match result {
            Err(error) if !matches!(error.downcast_ref(), Some(Error::Cancelled)) => Err(error),
            Err(_) if status == Status::Yes => {
                say(format_args!(
                    "tilehop: the output was closed, so the check stopped after {count} boards"
                ));
                Ok(Status::Undecided)
            }
            _ => Ok(status),
        }
    }

    fn report(&self, found: &Found, number: Option<u64>, out: &mut impl Write) -> io::Result<()> {
        match (number, found.line) {
            _ if self.json => {
                writeln!(
                    out,
                    "{}",
                    serde_json::to_string(&Report::new(found.verdict, &found.notes))?
                )
            }
            (Some(number), Some(line)) => {
                writeln!(out, "board {number} (line {line}): {}", found.verdict)
            }
            (Some(number), None) => writeln!(out, "board {number}: {}", found.verdict),
            (None, _) => writeln!(out, "{}", found.verdict),
        }
    }
}

/// Drops what is written once the reader has closed its pipe.
struct UntilClosed<W> {
    out: W,
    is_closed: bool,
}

impl<W> UntilClosed<W> {
    fn unless_closed<T>(
        &mut self,
        dropped: T,
        act: impl FnOnce(&mut W) -> io::Result<T>,
    ) -> io::Result<T> {
        match (!self.is_closed).then(|| act(&mut self.out)) {
            Some(Err(error)) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
            Some(result) => return result,
            None => {}
        }
        Ok(dropped)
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

/// Moves a bar as the input is read.
struct Watched<'a, R> {
    input: R,
    done: u64,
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

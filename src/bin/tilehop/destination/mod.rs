//! Where results go. A file appears under its name only when it is complete.

mod extension;
mod file;
mod inputs;
mod stream;
mod system;
mod temporary;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::DecimalBytes;
pub use inputs::{check_apart, is_file};
use same_file::Handle;
use tilehop::{Error, Format, Size};

use crate::exit::say;

/// 100x100 always prints.
pub const TERMINAL_CELLS: u64 = 10_000;

/// Writes a result.
trait Produce: FnOnce(&mut dyn Write) -> Result<(), Error> {}

impl<F: FnOnce(&mut dyn Write) -> Result<(), Error>> Produce for F {}

/// Writes a result to standard output.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    Destination::default().print(text)
}

/// Writes a report as one line of JSON.
pub fn write_json(report: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer(&mut out, report)?;
    writeln!(out).and_then(|()| out.flush())
}

#[derive(clap::Args, Default)]
pub struct Destination {
    /// Write to FILE, in the format that its extension names
    #[arg(short, long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    pub fn is_file(&self) -> bool {
        self.path().is_some()
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_file() && io::stdout().is_terminal()
    }

    pub fn takes_colour(&self) -> bool {
        !self.is_file() && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    /// The format that was stated, or else the one that the extension names, or else `default`.
    pub fn format(&self, stated: Option<Format>, default: Format) -> anyhow::Result<Format> {
        let format = self
            .path()
            .map_or(Ok(stated.unwrap_or(default)), |path| extension::format(path, stated, default))?;
        if self.is_terminal() && extension::is_binary(format) {
            bail!("{format} is not text, and would garble the terminal; add -o FILE.{format}");
        }
        Ok(format)
    }

    /// Refuses to flood a terminal.
    pub fn admit(&self, shown: Size, advice: &str) -> anyhow::Result<()> {
        if self.is_terminal() && shown.cells() > TERMINAL_CELLS {
            bail!("{shown} is too large to print on a terminal; {advice}");
        }
        Ok(())
    }

    /// Refuses an output of at least `bytes` that would fill its disk.
    pub fn check_room(&self, bytes: u128) -> anyhow::Result<()> {
        let free = match self.path().map(file::target) {
            Some(Ok(Some(target))) => {
                File::open(file::folder(&target)).ok().and_then(|folder| system::free_bytes(&folder))
            }
            Some(_) => None,
            None => {
                Handle::stdout().ok().filter(is_file).and_then(|stdout| system::free_bytes(stdout.as_file()))
            }
        };
        if let Some(free) = free.filter(|&free| free < bytes) {
            let [needed, free] =
                [bytes, free].map(|bytes| DecimalBytes(bytes.try_into().unwrap_or(u64::MAX)));
            bail!(
                "the output takes at least {needed}, and its disk has {free} free; write less, or write elsewhere"
            );
        }
        Ok(())
    }

    /// Where an answer goes. One that was cut short must not pass for a whole file, and goes to standard output.
    pub fn if_whole(&self, is_whole: bool) -> &Self {
        static STDOUT: Destination = Destination { output: None };
        if !is_whole {
            self.note_unwritten();
        }
        if is_whole { self } else { &STDOUT }
    }

    pub fn note_unwritten(&self) {
        if let Some(target) = self.path().filter(|&path| matches!(file::target(path), Ok(Some(_)))) {
            say(format_args!("note: the answer is not whole, so {} was not written", target.display()));
        }
    }

    pub fn print(&self, text: impl Display) -> anyhow::Result<()> {
        self.write(|out| Ok(out.write_all(text.to_string().as_bytes())?))
    }

    pub fn print_json(&self, report: &impl serde::Serialize) -> anyhow::Result<()> {
        self.write(|out| Ok(write_json(report, out)?))
    }

    /// Runs `produce` on the destination. If it fails, an existing file stays as it was.
    ///
    /// A reader that closes its pipe has all that it wants. That stops `produce`, and is no error, so the
    /// command still exits with its own verdict.
    pub fn write(&self, produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> anyhow::Result<()> {
        let result = match self.path().map(|path| (path, file::target(path))) {
            None => stream::write_stdout(self.takes_colour(), produce),
            Some((path, Ok(None))) => stream::write_device(path, produce),
            Some((_, Ok(Some(target)))) => file::replace(&target, produce),
            Some((_, Err(error))) => Err(error.into()),
        };
        match result {
            Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            Err(Error::Io(error)) => Err(error).context(format!(
                "cannot write {}",
                self.path().unwrap_or(Path::new("the output")).display()
            )),
            other => Ok(other?),
        }
    }
}

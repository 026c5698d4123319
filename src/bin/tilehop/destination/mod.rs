//! Where results go. A file appears under its name only when it is complete.

mod extension;
mod file;
mod inputs;
mod json;
mod spool;
mod stream;
mod system;
mod temporary;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::ArgMatches;
use indicatif::DecimalBytes;
pub use inputs::is_file;
use same_file::Handle;
pub use spool::hold_back;
pub use temporary::abandon_temporary_file;
use tilehop::{Error, Format, Size};

use crate::exit::say;

/// 100x100 always prints.
pub const TERMINAL_CELLS: u64 = 10_000;

/// Writes a result.
trait Produce: FnOnce(&mut dyn Write) -> Result<(), Error> {}

impl<F: FnOnce(&mut dyn Write) -> Result<(), Error>> Produce for F {}

/// Refuses an output that is also an input, or that cannot be written. It runs before any command does.
pub fn check(mut matches: &ArgMatches) -> anyhow::Result<()> {
    while let Some((_, subcommand)) = matches.subcommand() {
        matches = subcommand;
    }
    inputs::check_apart(matches)?;
    if let Ok(Some(path)) = matches.try_get_one::<PathBuf>("output")
        && path != "-"
    {
        file::check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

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

    /// Whether what is written cannot be taken back: it is standard output, a pipe or a device.
    pub fn is_stream(&self) -> bool {
        self.path()
            .is_none_or(|path| matches!(file::target(path), Ok(None)))
    }

    /// Standard output, if that is the destination and its earlier bytes can be written again, as after `> FILE`.
    pub fn seekable_stdout(&self) -> Option<Handle> {
        let stdout = Handle::stdout().ok()?;
        let is_seekable = is_file(&stdout) && !system::may_append(stdout.as_file());
        if self.path().is_none() && is_seekable {
            Some(stdout)
        } else {
            None
        }
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_file() && io::stdout().is_terminal()
    }

    pub fn takes_colour(&self) -> bool {
        !self.is_file()
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    /// The format that was stated, or else the one that the extension names, or else `default`.
    pub fn format(&self, stated: Option<Format>, default: Format) -> anyhow::Result<Format> {
        let format = self.path().map_or(Ok(stated.unwrap_or(default)), |path| {
            extension::format(path, stated, default)
        })?;
        if self.is_terminal() && extension::is_binary(format) {
            bail!("{format} is not text, and would garble the terminal; add -o FILE.{format}");
        }
        Ok(format)
    }

    /// As [`Self::format`], for several boards.
    ///
    /// A program that opens a `.csv` file takes it for one table, and would run their grids together. So that
    /// extension names [`Format::Table`] here.
    pub fn format_of_several(
        &self,
        stated: Option<Format>,
        default: Format,
    ) -> anyhow::Result<Format> {
        let format = self.format(stated, default)?;
        Ok(if format == Format::Csv && stated.is_none() {
            Format::Table
        } else {
            format
        })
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
            Some(Ok(Some(target))) => File::open(file::folder(&target))
                .ok()
                .and_then(|folder| system::free_bytes(&folder)),
            Some(_) => None,
            None => Handle::stdout()
                .ok()
                .filter(is_file)
                .and_then(|stdout| system::free_bytes(stdout.as_file())),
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
        if let Some(target) = self
            .path()
            .filter(|&path| matches!(file::target(path), Ok(Some(_))))
        {
            say(format_args!(
                "note: the answer is not whole, so {} was not written",
                target.display()
            ));
        }
    }

    pub fn print(&self, text: impl Display) -> anyhow::Result<()> {
        self.write(|out| Ok(out.write_all(text.to_string().as_bytes())?))
    }

    pub fn print_json(&self, report: &impl serde::Serialize) -> anyhow::Result<()> {
        self.write(|out| Ok(write_json(report, out)?))
    }

    /// Has `produce` write one result, such as a tour or a report. See [`Self::deliver`].
    pub fn write(
        &self,
        produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> anyhow::Result<()> {
        if extension::is_json_lines(&self.extension()) {
            return self.deliver(|out| json::join_lines(json::ONE_LINE, out, produce));
        }
        self.deliver(produce)
    }

    /// Has `produce` write one result or more, such as a batch. See [`Self::deliver`].
    ///
    /// In JSON it must give each a line. A `.json` file gets those as one list.
    pub fn write_several(
        &self,
        produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> anyhow::Result<()> {
        if self.extension() == "json" {
            return self.deliver(|out| json::join_lines(json::LIST, out, produce));
        }
        self.deliver(produce)
    }

    fn extension(&self) -> String {
        self.path().map(extension::of).unwrap_or_default()
    }

    /// Runs `produce` on the destination. If it fails, an existing file stays as it was.
    ///
    /// A reader that closes its pipe has all that it wants. That stops `produce`, and is no error, so the
    /// command still exits with its own verdict.
    fn deliver(&self, produce: impl Produce) -> anyhow::Result<()> {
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

//! Writes a command's result to standard output, or to the file that `-o` names.
//!
//! A file appears under its name only when it is complete, and a failure leaves the old one as it
//! was. A *stream*, which is standard output, a pipe or a device, cannot be replaced like that, and
//! is written as the result comes.
//!
//! | File | Job |
//! | --- | --- |
//! | `extension` | The format that a file's name asks for |
//! | `inputs` | Refuses to write over a file that the command reads |
//! | `file`, `temporary` | Replaces a file in one step, by way of a temporary file |
//! | `stream` | Writes to a stream |
//! | `spool` | Holds an output back from a stream until it is whole |
//! | `json` | Joins lines of JSON into the one value that a `.json` file must hold |
//! | `system` | What differs between Unix and Windows |

mod extension;
mod file;
mod inputs;
mod json;
mod spool;
mod stream;
mod system;
mod temporary;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::ArgMatches;
use indicatif::DecimalBytes;
pub use inputs::{is_regular_file, is_regular_path};
use same_file::Handle;
pub use spool::hold_back;
pub use system::is_closed_pipe;
pub use temporary::abandon_temporary_file;
use tilehop::{Error, Format, Size};

use crate::exit::say;
use crate::input::STANDARD_STREAM;

/// The most cells that a board may have to be printed on a terminal. It lets 100x100 through.
pub const TERMINAL_CELLS: u64 = 10_000;

/// The name by which clap knows the option `-o`. It is that of the field in [`Destination`].
const OUTPUT_ID: &str = "output";

/// A closure that writes a command's result to the writer that it is given.
trait Produce: FnOnce(&mut dyn Write) -> Result<(), Error> {}

impl<F: FnOnce(&mut dyn Write) -> Result<(), Error>> Produce for F {}

/// Fails if the output that the command line `matches` names is also an input, or cannot be
/// written. This runs before the command does, so that no work is wasted.
pub fn check(mut matches: &ArgMatches) -> anyhow::Result<()> {
    while let Some((_, subcommand)) = matches.subcommand() {
        matches = subcommand;
    }
    inputs::check_apart(matches)?;
    if let Ok(Some(path)) = matches.try_get_one::<PathBuf>(OUTPUT_ID)
        && path != STANDARD_STREAM
    {
        file::check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Writes `text` to standard output, as a command's result.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    Destination::default().print(text)
}

/// Writes a report as one line of JSON.
pub fn write_json(report: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer(&mut out, report)?;
    writeln!(out)?;
    out.flush()
}

/// Where a result goes: the file that `-o` names, or by default standard output.
#[derive(clap::Args, Default)]
pub struct Destination {
    /// Write to FILE, in the format of its extension
    #[arg(short, long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// The path that `-o` names. `None` for standard output.
    fn path(&self) -> Option<&Path> {
        self.output
            .as_deref()
            .filter(|&path| path != STANDARD_STREAM)
    }

    /// Whether `-o` names a path, even that of a device, so that the result does not simply go to
    /// standard output.
    pub fn is_file(&self) -> bool {
        self.path().is_some()
    }

    /// Whether what is written cannot be taken back: it is standard output, a pipe or a device.
    pub fn is_stream(&self) -> bool {
        self.path()
            .is_none_or(|path| matches!(file::target(path), Ok(None)))
    }

    /// Standard output, if that is the destination and its earlier bytes can be written again, as
    /// after `> FILE`.
    pub fn seekable_stdout(&self) -> Option<Handle> {
        if self.is_file() {
            return None;
        }
        let stdout = inputs::redirected_stdout()?;
        if system::may_append(stdout.as_file()) {
            return None;
        }
        Some(stdout)
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_file() && io::stdout().is_terminal()
    }

    /// Whether the result may be coloured: it goes to standard output, and the terminal and the
    /// environment allow colour there.
    pub fn takes_colour(&self) -> bool {
        !self.is_file()
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    /// The format to write: the one that an option `stated`, or else the one that the file's
    /// extension names, or else `default`. It fails if that does not suit the destination.
    pub fn format(&self, stated: Option<Format>, default: Format) -> anyhow::Result<Format> {
        let format = match self.path() {
            Some(path) => extension::format(path, stated, default)?,
            None => stated.unwrap_or(default),
        };
        if self.is_terminal() && extension::is_binary(format) {
            bail!("{format} is not text, and would garble the terminal; add -o FILE.{format}");
        }
        Ok(format)
    }

    /// The format to write several boards in. It is chosen as by [`Self::format`], with one
    /// exception.
    ///
    /// A program that opens a `.csv` file takes it for one table, and would run their grids
    /// together. So that extension names [`Format::Table`] here.
    pub fn format_of_several(
        &self,
        stated: Option<Format>,
        default: Format,
    ) -> anyhow::Result<Format> {
        let format = self.format(stated, default)?;
        if format == Format::Csv && stated.is_none() {
            return Ok(Format::Table);
        }
        Ok(format)
    }

    /// Fails if the destination is a terminal, and a board of the size `shown` would flood it. The
    /// error ends with `advice`.
    pub fn check_fits_terminal(&self, shown: Size, advice: &str) -> anyhow::Result<()> {
        if self.is_terminal() && shown.cells() > TERMINAL_CELLS {
            bail!("{shown} is too large to print on a terminal; {advice}");
        }
        Ok(())
    }

    /// Fails if the destination's disk is known to have no room for an output of `bytes`.
    pub fn check_room(&self, bytes: u128) -> anyhow::Result<()> {
        if let Some(free) = self.free_bytes()
            && free < bytes
        {
            let readable = |bytes: u128| DecimalBytes(bytes.try_into().unwrap_or(u64::MAX));
            let needed = readable(bytes);
            let free = readable(free);
            bail!(
                "the output takes at least {needed}, and its disk has {free} free; write less, or write elsewhere"
            );
        }
        Ok(())
    }

    /// The free bytes on the disk that the command's output goes to. `None` if the output goes to
    /// no disk, or the system cannot tell.
    fn free_bytes(&self) -> Option<u128> {
        let Some(path) = self.path() else {
            let stdout = inputs::redirected_stdout()?;
            return system::free_bytes(stdout.as_file());
        };
        let target = file::target(path).ok().flatten()?;
        let folder = system::open_folder(file::folder(&target)).ok()?;
        system::free_bytes(&folder)
    }

    /// The destination for an answer that was cut short, which is standard output. Such an answer
    /// must not pass for a whole file, so a note says that the file was not written.
    pub fn for_partial_answer(&self) -> &Self {
        static STDOUT: Destination = Destination { output: None };
        self.note_unwritten();
        &STDOUT
    }

    /// Says on standard error that the file that `-o` names was not written, because the answer is
    /// not whole. It says nothing if the destination is a stream.
    pub fn note_unwritten(&self) {
        if let Some(path) = self.path()
            && let Ok(Some(_)) = file::target(path)
        {
            let name = path.display();
            say(format_args!(
                "note: the answer is not whole, so {name} was not written"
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
    /// In JSON, `produce` must give each result a line. A `.json` file gets those lines as one
    /// list.
    pub fn write_several(
        &self,
        produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> anyhow::Result<()> {
        if self.extension() == "json" {
            return self.deliver(|out| json::join_lines(json::LIST, out, produce));
        }
        self.deliver(produce)
    }

    /// The extension of the output file, in lower case. It is empty if the file has no extension,
    /// or if the output is standard output.
    fn extension(&self) -> String {
        self.path().map(extension::of).unwrap_or_default()
    }

    /// Has `produce` write to the destination. If that fails, an existing file stays as it was.
    ///
    /// If the program that reads the output closes its pipe, as `head` does, `produce` is stopped
    /// and this still returns `Ok`. So the command exits with its own verdict.
    fn deliver(&self, produce: impl Produce) -> anyhow::Result<()> {
        let result = match self.path() {
            Some(path) => write_to_path(path, produce),
            None if self.takes_colour() => stream::write_coloured_stdout(produce),
            None => stream::write_plain_stdout(produce),
        };
        match result {
            Err(Error::Io(error)) if is_closed_pipe(&error) => Ok(()),
            Err(Error::Io(error)) => {
                let name = self.path().unwrap_or(Path::new("the output")).display();
                Err(error).context(format!("cannot write {name}"))
            }
            other => Ok(other?),
        }
    }
}

/// Has `produce` write to `path`. A regular file is replaced in one step, and a device or a pipe is
/// written directly.
fn write_to_path(path: &Path, produce: impl Produce) -> Result<(), Error> {
    match file::target(path)? {
        Some(target) => file::replace(&target, produce),
        None => stream::write_device(path, produce),
    }
}

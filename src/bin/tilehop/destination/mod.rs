//! Where results go. A file appears under its name only when it is complete.

mod file;
mod system;
mod temporary;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tilehop::{Error, Format, Size};

/// 100x100 always prints.
pub const TERMINAL_CELLS: u64 = 10_000;

/// Extensions that promise something that tilehop does not write.
const FOREIGN_EXTENSIONS: [&str; 11] =
    ["bmp", "gif", "gz", "html", "jpeg", "jpg", "npz", "tsv", "webp", "xlsx", "zip"];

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
        let extension =
            self.path().and_then(Path::extension).map(|extension| extension.to_string_lossy().to_lowercase());
        let format = match (stated, extension.as_deref()) {
            (Some(format), _) => format,
            (None, Some("txt")) => Format::Grid,
            (None, Some("jsonl")) => Format::Json,
            (None, Some(foreign)) if FOREIGN_EXTENSIONS.contains(&foreign) => {
                bail!(
                    "tilehop does not write .{foreign} files; use an extension such as .txt, .csv or .svg, or state --format"
                )
            }
            (None, extension) => extension.and_then(|name| name.parse().ok()).unwrap_or(default),
        };
        if self.is_terminal() && matches!(format, Format::Npy | Format::Png | Format::Pdf) {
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

    pub fn print(&self, text: impl Display) -> anyhow::Result<()> {
        self.write(|out| Ok(out.write_all(text.to_string().as_bytes())?))
    }

    pub fn print_json(&self, report: &impl serde::Serialize) -> anyhow::Result<()> {
        self.write(|out| Ok(write_json(report, out)?))
    }

    /// Runs `produce` on the destination. If it fails, an existing file stays as it was.
    pub fn write(&self, produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> anyhow::Result<()> {
        let result = match self.path() {
            None => write_stdout(self.takes_colour(), produce),
            Some(path) => file::write(path, produce),
        };
        match result {
            Err(Error::Io(error)) => Err(error).context(format!(
                "cannot write {}",
                self.path().unwrap_or(Path::new("the output")).display()
            )),
            other => Ok(other?),
        }
    }
}

fn write_stdout(
    has_colour: bool,
    produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    system::widen_pipe(io::stdout());
    // anstream sets up a Windows console for colour. Without colour it would strip bytes from binary formats.
    let out: &mut dyn Write =
        if has_colour { &mut anstream::stdout().lock() } else { &mut io::stdout().lock() };
    produce(out)?;
    Ok(out.flush()?)
}

//! Where results go. A file appears under its name only when it is complete.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, bail};
use signal_hook::consts::signal;
use tempfile::NamedTempFile;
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
        self.is_terminal() && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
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
            None => produce(&mut io::stdout().lock()).and_then(|()| Ok(io::stdout().flush()?)),
            Some(path) => write_file(path, produce),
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

fn write_file(path: &Path, produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
    let names_a_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|prefix| path.starts_with(prefix));
    let existing = fs::metadata(path).ok();
    if names_a_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // Devices and pipes cannot be replaced.
        return produce(&mut OpenOptions::new().append(true).open(path)?);
    }
    if existing.is_some() {
        // Renaming would ignore a read-only file's wishes.
        OpenOptions::new().append(true).open(path)?;
    }
    let mut replacement = Replacement { target: link_target(path), file: None, signal: Arc::default() };
    // Fail now rather than after the work, but leave nothing about until there is output.
    drop(replacement.new_file()?);

    let result = produce(&mut replacement).and_then(|()| {
        replacement.file()?;
        let Some(file) = replacement.file.take() else { return Ok(()) };
        existing.map_or(Ok(()), |metadata| file.as_file().set_permissions(metadata.permissions()))?;
        file.persist(&replacement.target).map_err(|failure| failure.error)?;
        Ok(())
    });
    let caught = replacement.signal.load(Ordering::Relaxed);
    drop(replacement);
    if caught != 0 {
        signal_hook::low_level::emulate_default_handler(caught as i32)?;
    }
    result
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default()
}

/// A temporary file beside the target, made at the first write. From then on a signal only makes
/// the next write fail, so that the file is removed on the way out.
struct Replacement {
    target: PathBuf,
    file: Option<NamedTempFile>,
    signal: Arc<AtomicUsize>,
}

impl Replacement {
    fn new_file(&self) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        // Opening it here gives the usual permissions, and errors without the temporary name.
        tempfile::Builder::new().prefix(".tilehop-").make_in(folder, |path| File::create_new(path))
    }

    fn file(&mut self) -> io::Result<&File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => self.catch_signals().and_then(|()| self.new_file())?,
        };
        let file = self.file.insert(file).as_file();
        if self.signal.load(Ordering::Relaxed) == 0 { Ok(file) } else { Err(io::Error::other("interrupted")) }
    }

    fn catch_signals(&self) -> io::Result<()> {
        let catch = |signal: i32| {
            signal_hook::flag::register_usize(signal, Arc::clone(&self.signal), signal as usize).map(drop)
        };
        #[cfg(unix)]
        {
            // Past `ulimit -f`, let the write fail instead of the process dying.
            signal_hook::flag::register(signal::SIGXFSZ, Arc::<std::sync::atomic::AtomicBool>::default())?;
            catch(signal::SIGQUIT)?;
            // `nohup` moves standard error off the terminal, and its hang-ups must stay ignored.
            if io::stderr().is_terminal() {
                catch(signal::SIGHUP)?;
            }
        }
        catch(signal::SIGINT).and(catch(signal::SIGTERM))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

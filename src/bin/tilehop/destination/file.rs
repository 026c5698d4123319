//! Replaces a file in one step, so that a failure, a signal or a power cut leaves the old one or the new.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use tilehop::Error;

use super::system;
use super::temporary::Temporary;

pub fn write(path: &Path, produce: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
    let names_a_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|prefix| path.starts_with(prefix));
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        // A loop of links fails here.
        found => Some(found?),
    };
    if names_a_descriptor || old.as_ref().is_some_and(|old| !old.is_file()) {
        // Devices and pipes cannot be replaced.
        let mut file = OpenOptions::new().append(true).open(path)?;
        system::widen_pipe(&file);
        produce(&mut file)?;
        return Ok(system::close(file)?);
    }
    if old.is_some() {
        // Renaming would ignore a read-only file's wishes.
        OpenOptions::new().append(true).open(path)?;
    }
    let mut replacement = Replacement { target: link_target(path), old, file: None };
    // Fail now rather than after the work, but leave nothing about until there is output.
    drop(replacement.new_file()?);

    produce(&mut replacement)?;
    Ok(replacement.finish()?)
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    // No system follows as many as this.
    std::iter::successors(Some(path.to_owned()), follow).take(256).last().unwrap_or_default()
}

/// A temporary file beside the target, made at the first write.
struct Replacement {
    target: PathBuf,
    old: Option<Metadata>,
    file: Option<(File, Temporary)>,
}

impl Replacement {
    fn folder(&self) -> &Path {
        self.target.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
    }

    fn new_file(&self) -> io::Result<NamedTempFile> {
        // Opening it here gives errors without the temporary name.
        let create = |path: &Path| system::create(path, self.old.is_some());
        tempfile::Builder::new().prefix(".tilehop-").make_in(self.folder(), create).map_err(|error| {
            match error.kind() {
                kind @ (ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
                    io::Error::new(kind, format!("its folder, {}, is read-only", self.folder().display()))
                }
                _ => error,
            }
        })
    }

    fn take_file(&mut self) -> io::Result<(File, Temporary)> {
        self.file.take().map_or_else(|| Temporary::new(|| self.new_file()), Ok)
    }

    fn finish(mut self) -> io::Result<()> {
        let (file, name) = self.take_file()?;
        self.old.iter().try_for_each(|old| system::inherit(&file, old))?;
        file.sync_all()?;
        system::close(file)?;
        name.rename(&self.target)?;
        // This makes the new name last. Not every system can do it, and the file is whole in any case.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.take_file()?;
        self.file.insert(file).0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

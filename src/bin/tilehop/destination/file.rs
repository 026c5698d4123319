//! Replaces a file in one step, so that a failure, a signal or a power cut leaves the old one or the new.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};
use tilehop::Error;

use super::temporary::Temporary;
use super::{Produce, system};

/// The file that writing to `path` makes or replaces. `None` for a device, a pipe, or an open descriptor such
/// as `/dev/stdout`, whatever lies behind that.
pub fn target(path: &Path) -> io::Result<Option<PathBuf>> {
    let is_plain = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => true,
        // A loop of links fails here.
        found => found?.is_file(),
    };
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    // No system follows as many as this.
    let mut links: Vec<PathBuf> = std::iter::successors(Some(path.to_owned()), follow)
        .take(256)
        .collect();
    let is_descriptor = |link: &PathBuf| {
        folder(link)
            .canonicalize()
            .is_ok_and(|folder| folder == Path::new("/dev/fd") || folder.starts_with("/proc"))
    };
    Ok(if is_plain && !links.iter().any(is_descriptor) {
        links.pop()
    } else {
        None
    })
}

pub fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|&folder| folder != "")
        .unwrap_or(Path::new("."))
}

/// Fails if `path` can be seen now not to take an output. It leaves nothing behind.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    let is_a_folder =
        || io::Error::new(ErrorKind::IsADirectory, "it names a folder, and not a file");
    let Some(target) = target(path)? else {
        // A device or a named pipe is not tried, since its other end would notice.
        return if fs::metadata(path)?.is_dir() {
            Err(is_a_folder())
        } else {
            Ok(())
        };
    };
    if !ends_in_file_name(&target) {
        return Err(is_a_folder());
    }
    let replacement = Replacement::new(&target);
    if replacement.has_old {
        // Renaming would ignore a read-only file's wishes.
        OpenOptions::new().append(true).open(&target)?;
    }
    let trial = Temporary::new(|| replacement.new_file())?;
    drop(trial);
    Ok(())
}

/// `Path::file_name` alone does not tell, since it gives `new` for both `new/` and `new/.`.
fn ends_in_file_name(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    path.file_name()
        .is_some_and(|name| text.ends_with(name.as_encoded_bytes()))
}

pub(super) fn replace(target: &Path, produce: impl Produce) -> Result<(), Error> {
    let mut replacement = Replacement::new(target);
    produce(&mut replacement)?;
    Ok(replacement.finish()?)
}

/// A temporary file beside the target, made at the first write.
struct Replacement<'a> {
    target: &'a Path,
    has_old: bool,
    file: Option<(File, Temporary)>,
}

impl<'a> Replacement<'a> {
    fn new(target: &'a Path) -> Self {
        Self {
            target,
            has_old: target.exists(),
            file: None,
        }
    }

    fn new_file(&self) -> io::Result<NamedTempFile> {
        // Opening it here gives errors without the temporary name.
        let (create, folder) = (
            |path: &Path| system::create(path, self.has_old),
            folder(self.target),
        );
        tempfile::Builder::new()
            .prefix(".tilehop-")
            .make_in(folder, create)
            .map_err(|error| match error.kind() {
                kind @ (ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
                    io::Error::new(
                        kind,
                        format!("its folder, {}, is read-only", folder.display()),
                    )
                }
                _ => error,
            })
    }

    fn take_file(&mut self) -> io::Result<(File, Temporary)> {
        self.file
            .take()
            .map_or_else(|| Temporary::new(|| self.new_file()), Ok)
    }

    fn finish(mut self) -> io::Result<()> {
        let (file, temporary) = self.take_file()?;
        // Until now only this user could read it, and if this fails it stays so.
        let _ = system::copy_access(self.target, &file);
        sync_and_close(file)?;
        // A file that is mounted on its own, as in a container, can be written but not replaced.
        temporary.finish(|name| {
            fs::rename(&name, self.target).or_else(|_| copy_into(self.target, name))
        })?;
        // This makes the new name last. Not every system can do it, and the file is whole in any case.
        let _ = File::open(folder(self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// If the copy fails, the finished file stays under its temporary name.
fn copy_into(target: &Path, finished: TempPath) -> io::Result<()> {
    let copy = || {
        let (mut from, mut to) = (File::open(&finished)?, File::create(target)?);
        io::copy(&mut from, &mut to)?;
        sync_and_close(to)
    };
    copy().or_else(|error| {
        let kept = finished.keep()?;
        Err(io::Error::new(
            error.kind(),
            format!("{error}; the whole result is in {}", kept.display()),
        ))
    })
}

/// Fails if bytes were lost, and not if the file system merely cannot sync.
fn sync_and_close(file: File) -> io::Result<()> {
    file.sync_all().or_else(|error| {
        if system::is_unsupported(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })?;
    system::close(file)
}

impl Write for Replacement<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.take_file()?;
        self.file.insert(file).0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

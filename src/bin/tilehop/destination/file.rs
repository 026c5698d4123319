//! Replaces a file in one step, so that a failure, a signal or a power cut leaves the old one or
//! the new.
//!
//! The result is written to a temporary file in the same folder. That file is given the old one's
//! owner and permissions, synced to the disk, and then renamed over the old one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};
use tilehop::Error;

use super::temporary::Temporary;
use super::{Produce, system};

/// The most symbolic links that are followed from an output's path. It is more than any operating
/// system follows, so it only guards against an endless loop.
const MAX_LINKS: usize = 256;

/// The regular file that writing to `path` makes or replaces, after following any symbolic links.
/// `None` for a folder, a device, a pipe, or an open descriptor such as `/dev/stdout`, whatever
/// lies behind that.
pub fn target(path: &Path) -> io::Result<Option<PathBuf>> {
    if system::is_device_name(path) {
        return Ok(None);
    }
    let is_regular_or_new = match fs::metadata(path) {
        Ok(metadata) => metadata.is_file(),
        Err(error) if error.kind() == ErrorKind::NotFound => true,
        // A loop of links fails here.
        Err(error) => return Err(error),
    };
    if !is_regular_or_new {
        return Ok(None);
    }
    let links = std::iter::successors(Some(path.to_owned()), |link| follow_link(link));
    let mut links: Vec<PathBuf> = links.take(MAX_LINKS).collect();
    if links.iter().any(|link| names_descriptor(link)) {
        return Ok(None);
    }
    Ok(links.pop())
}

/// The path that the symbolic link at `link` points to. `None` if there is no link there.
fn follow_link(link: &Path) -> Option<PathBuf> {
    let folder = link.parent()?;
    let pointee = fs::read_link(link).ok()?;
    Some(folder.join(pointee))
}

/// Whether `path` lies in `/dev/fd` or under `/proc`, where a name stands for a file that a process
/// has open.
fn names_descriptor(path: &Path) -> bool {
    let Ok(folder) = folder(path).canonicalize() else {
        return false;
    };
    folder == Path::new("/dev/fd") || folder.starts_with("/proc")
}

/// The folder that holds `path`. It is `.` for a bare file name.
pub fn folder(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != "" => folder,
        _ => Path::new("."),
    }
}

/// Fails if it is already clear that no output can be written to `path`, as when that is a folder
/// or is read-only. To find out, it creates a temporary file beside `path` and removes it again.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    let is_a_folder =
        || io::Error::new(ErrorKind::IsADirectory, "it names a folder, and not a file");
    let Some(target) = target(path)? else {
        if !system::is_device_name(path) && fs::metadata(path)?.is_dir() {
            return Err(is_a_folder());
        }
        // A device or a named pipe is not tried, since its other end would notice.
        return Ok(());
    };
    if !ends_in_file_name(&target) {
        return Err(is_a_folder());
    }
    let replacement = Replacement::new(&target);
    if replacement.has_old {
        // Renaming would replace even a read-only file, so check that this one may be written.
        OpenOptions::new().append(true).open(&target)?;
    }
    let trial = Temporary::new(|| replacement.new_file())?;
    drop(trial);
    Ok(())
}

/// Whether the text of `path` ends in a file's name, and not in `/` or `/.`. `Path::file_name`
/// alone does not tell, since it gives `new` for both `new/` and `new/.`.
fn ends_in_file_name(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    path.file_name()
        .is_some_and(|name| text.ends_with(name.as_encoded_bytes()))
}

/// Has `produce` write a new file, which takes the place of `target` only if all went well.
pub(super) fn replace(target: &Path, produce: impl Produce) -> Result<(), Error> {
    let mut replacement = Replacement::new(target);
    produce(&mut replacement)?;
    Ok(replacement.finish()?)
}

/// A writer whose bytes go to a temporary file beside `target`, and replace `target` when it is
/// finished.
struct Replacement<'a> {
    target: &'a Path,
    /// Whether a file exists at `target` already.
    has_old: bool,
    /// The temporary file, and the guard that removes it. They are made at the first write.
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

    /// Creates the empty temporary file for an output, with a random name in the folder of
    /// the output's path. If it is to replace an old file, only this user can read it for now.
    fn new_file(&self) -> io::Result<NamedTempFile> {
        let folder = folder(self.target);
        // Opening the file ourselves keeps its random name out of any error.
        let create = |path: &Path| system::create(path, self.has_old);
        let created = tempfile::Builder::new()
            .prefix(".tilehop-")
            .make_in(folder, create);
        created.map_err(|error| match error.kind() {
            kind @ (ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
                let message = format!("its folder, {}, is read-only", folder.display());
                io::Error::new(kind, message)
            }
            _ => error,
        })
    }

    /// Takes the output's temporary file, and the guard that removes it, out of `self`. It creates
    /// the file if there is none yet.
    fn take_file(&mut self) -> io::Result<(File, Temporary)> {
        match self.file.take() {
            Some(file) => Ok(file),
            None => Temporary::new(|| self.new_file()),
        }
    }

    /// Puts the temporary file in the target's place, with the old file's owner and permissions.
    fn finish(mut self) -> io::Result<()> {
        let (file, temporary) = self.take_file()?;
        if self.target.exists() {
            system::copy_access(self.target, &file)?;
        }
        sync_and_close(file)?;
        temporary.finish(|finished| move_into(self.target, finished))?;
        // Syncing the folder makes the new name last. Not every system can do it, and the file is
        // whole in any case.
        if let Ok(folder) = system::open_folder(folder(self.target)) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

impl Write for Replacement<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let opened = self.take_file()?;
        let (file, _) = self.file.insert(opened);
        file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Renames the temporary file `finished` to `target` or, if renaming fails, copies it there. If the
/// copy fails too, the file is kept under its temporary name, which the error gives.
fn move_into(target: &Path, mut finished: TempPath) -> io::Result<()> {
    let renamed = system::rename_over(&finished, target);
    if renamed.is_ok() {
        return Ok(());
    }
    // A file that is mounted on its own, as in a container, can be written but not replaced.
    let Err(error) = copy_contents(&finished, target) else {
        return Ok(());
    };
    finished.disable_cleanup(true);
    let message = format!("{error}; the whole result is in {}", finished.display());
    Err(io::Error::new(error.kind(), message))
}

/// Writes the bytes of the file at `source` over those of the file at `target`, and syncs that to
/// the disk.
fn copy_contents(source: &Path, target: &Path) -> io::Result<()> {
    let mut from = File::open(source)?;
    let mut to = File::create(target)?;
    io::copy(&mut from, &mut to)?;
    sync_and_close(to)
}

/// Syncs `file` to the disk and closes it. It fails if bytes were lost, but not if the file system
/// merely cannot sync.
fn sync_and_close(file: File) -> io::Result<()> {
    if let Err(error) = file.sync_all()
        && !system::is_unsupported(&error)
    {
        return Err(error);
    }
    system::close(file)
}

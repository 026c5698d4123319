//! What differs between Unix and other systems.

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::fs::{File, Metadata, Permissions};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    use std::path::Path;

    pub fn create(path: &Path, is_private: bool) -> io::Result<File> {
        File::options().write(true).create_new(true).mode(if is_private { 0o600 } else { 0o666 }).open(path)
    }

    /// Gives `file` the owner, group and mode of `old`, as far as this user may.
    pub fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
        let owned =
            fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
        // Another group gets no more than everyone does.
        let allowed = if owned.is_ok() { 0o777 } else { 0o707 | (old.mode() & 0o7) << 3 };
        file.set_permissions(Permissions::from_mode(old.mode() & allowed))
    }

    /// Dropping a file would hide an error, which a network disk may report only now.
    pub fn close(file: File) -> io::Result<()> {
        Ok(nix::unistd::close(file)?)
    }

    /// With Linux's usual 64 KiB, the two ends of a pipe spend most of their time waking each other.
    /// Anything but a pipe refuses, which does no harm.
    pub fn widen_pipe(_file: impl AsFd) {
        #[cfg(target_os = "linux")]
        let _ = nix::fcntl::fcntl(_file, nix::fcntl::FcntlArg::F_SETPIPE_SZ(1 << 20));
    }
}

#[cfg(not(unix))]
mod other {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    pub fn create(path: &Path, _is_private: bool) -> io::Result<File> {
        File::create_new(path)
    }

    pub fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
        file.set_permissions(old.permissions())
    }

    pub fn close(_file: File) -> io::Result<()> {
        Ok(())
    }

    pub fn widen_pipe<T>(_file: T) {}
}

//! What differs between Unix and other systems.

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::fs::{File, Permissions};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    use std::path::Path;

    use nix::errno::Errno;
    use nix::fcntl::{FcntlArg, OFlag, fcntl};
    use xattr::FileExt;

    /// Where Linux keeps a file's access list, which can name more readers than its mode does, or fewer.
    const ACCESS_LISTS: [&str; 2] = ["system.posix_acl_access", "system.nfs4_acl"];

    pub fn create(path: &Path, is_private: bool) -> io::Result<File> {
        File::options()
            .write(true)
            .create_new(true)
            .mode(if is_private { 0o600 } else { 0o666 })
            .open(path)
    }

    /// Gives a private `file` the owner and the readers of the file at `old`, as far as this user may. It never
    /// gains a reader that the old one lacked, even if this fails midway.
    pub fn copy_access(old: &Path, file: &File) -> io::Result<()> {
        let metadata = old.metadata()?;
        let mode = metadata.mode() & 0o777;
        let _ = fchown(file, None, Some(metadata.gid()));
        let has_same_group = file.metadata()?.gid() == metadata.gid();
        for name in ACCESS_LISTS {
            match xattr::get(old, name) {
                Ok(Some(list)) if has_same_group => file.set_xattr(name, &list)?,
                // The list's rights for the file's group would go to another group.
                Ok(Some(_)) => return Ok(()),
                Err(error) if !is_unsupported(&error) => return Err(error),
                // The folder may have given the new file a list.
                _ if matches!(file.get_xattr(name), Ok(Some(_))) => file.remove_xattr(name)?,
                _ => {}
            }
        }
        // In another group, anyone may have moved between "group" and "others", so both get what both had.
        let shared = mode >> 3 & mode & 0o7;
        file.set_permissions(Permissions::from_mode(if has_same_group {
            mode
        } else {
            mode & 0o700 | shared << 3 | shared
        }))?;
        fchown(file, Some(metadata.uid()), None)
    }

    /// Whether an error says only that the file system has no such operation.
    pub fn is_unsupported(error: &io::Error) -> bool {
        let codes = [
            Errno::EINVAL,
            Errno::ENOSYS,
            Errno::ENOTSUP,
            Errno::ENOTTY,
            Errno::EOPNOTSUPP,
            Errno::EPERM,
        ];
        error.kind() == io::ErrorKind::Unsupported
            || codes
                .iter()
                .any(|&code| error.raw_os_error() == Some(code as i32))
    }

    /// The free bytes of the disk that holds `file`. Some file systems report no size at all.
    pub fn free_bytes(file: &File) -> Option<u128> {
        let disk = nix::sys::statvfs::fstatvfs(file)
            .ok()
            .filter(|disk| disk.blocks() > 0)?;
        Some(u128::from(disk.blocks_free()) * u128::from(disk.fragment_size()))
    }

    /// Whether every write may go to the end of `file`, as after `>>`, wherever its position is.
    pub fn may_append(file: &File) -> bool {
        match fcntl(file, FcntlArg::F_GETFL) {
            Ok(flags) => OFlag::from_bits_truncate(flags).contains(OFlag::O_APPEND),
            Err(_) => true,
        }
    }

    /// Dropping a file would hide an error, which a network disk may report only now.
    pub fn close(file: File) -> io::Result<()> {
        Ok(nix::unistd::close(file)?)
    }

    /// With Linux's usual 64 KiB, the two ends of a pipe spend most of their time waking each other.
    /// Anything but a pipe refuses, which does no harm.
    pub fn widen_pipe(_file: impl AsFd) {
        #[cfg(target_os = "linux")]
        let _ = fcntl(_file, FcntlArg::F_SETPIPE_SZ(1 << 20));
    }
}

#[cfg(not(unix))]
mod other {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(path: &Path, _is_private: bool) -> io::Result<File> {
        File::create_new(path)
    }

    pub fn copy_access(old: &Path, file: &File) -> io::Result<()> {
        file.set_permissions(old.metadata()?.permissions())
    }

    pub fn is_unsupported(error: &io::Error) -> bool {
        matches!(
            error.kind(),
            io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput
        )
    }

    pub fn free_bytes(_file: &File) -> Option<u128> {
        None
    }

    pub fn may_append(_file: &File) -> bool {
        true
    }

    pub fn close(_file: File) -> io::Result<()> {
        Ok(())
    }

    pub fn widen_pipe<T>(_file: T) {}
}

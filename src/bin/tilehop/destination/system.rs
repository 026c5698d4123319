//! The file operations that differ between Unix and other systems. Both modules here have the same
//! functions, which are documented in the one for Unix.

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

    /// The names of the extended attributes in which Linux keeps a file's access control list. Such
    /// a list can let more users read the file than its mode does, or fewer.
    const ACCESS_LISTS: [&str; 2] = ["system.posix_acl_access", "system.nfs4_acl"];

    /// The mode of a new file that only its owner may read and write.
    const PRIVATE_MODE: u32 = 0o600;
    /// The mode for creating a file that need not be private: anyone may read and write it, as far
    /// as the umask allows.
    const USUAL_MODE: u32 = 0o666;

    /// The bits of a file's mode that say who may read, write and run it.
    const PERMISSION_BITS: u32 = 0o777;
    const OWNER_BITS: u32 = 0o700;
    const OTHERS_BITS: u32 = 0o007;
    /// The number of bits by which the permissions for "group" lie to the left of those for
    /// "others", in a Unix file mode.
    const GROUP_SHIFT: u32 = 3;

    /// The size to which the buffer of a pipe is enlarged for a long output.
    #[cfg(target_os = "linux")]
    const WIDE_PIPE_BYTES: i32 = 1 << 20;

    /// Creates a file at `path`, where there must be none yet. If `is_private`, only this user can
    /// read it.
    pub fn create(path: &Path, is_private: bool) -> io::Result<File> {
        let mode = if is_private { PRIVATE_MODE } else { USUAL_MODE };
        File::options()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(path)
    }

    /// Gives a private `file` the owner and the readers of the file at `old`, as far as this user
    /// may. It never gains a reader that the old one lacked, even if this fails midway.
    pub fn copy_access(old: &Path, file: &File) -> io::Result<()> {
        let metadata = old.metadata()?;
        let _ = fchown(file, None, Some(metadata.gid()));
        let has_same_group = file.metadata()?.gid() == metadata.gid();
        for name in ACCESS_LISTS {
            match access_list(old, name)? {
                Some(list) if has_same_group => file.set_xattr(name, &list)?,
                // The list's rights for the file's group would go to another group.
                Some(_) => return Ok(()),
                None => {
                    // The folder may have given the new file a list.
                    if let Ok(Some(_)) = file.get_xattr(name) {
                        file.remove_xattr(name)?;
                    }
                }
            }
        }
        let mut mode = metadata.mode() & PERMISSION_BITS;
        if !has_same_group {
            mode = mode_for_another_group(mode);
        }
        file.set_permissions(Permissions::from_mode(mode))?;
        fchown(file, Some(metadata.uid()), None)
    }

    /// The access control list that the file at `path` has in the extended attribute `name`. `None`
    /// if the file has none, or its file system has no such lists.
    fn access_list(path: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
        match xattr::get(path, name) {
            Err(error) if is_unsupported(&error) => Ok(None),
            found => found,
        }
    }

    /// Returns the mode for a replacement file that could not be given the old file's group. `mode`
    /// is the old file's. So that nobody gains access, "group" and "others" each get only the
    /// rights that both had: `0o664` becomes `0o644`.
    fn mode_for_another_group(mode: u32) -> u32 {
        let shared = (mode >> GROUP_SHIFT) & mode & OTHERS_BITS;
        (mode & OWNER_BITS) | (shared << GROUP_SHIFT) | shared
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
        let has_code = |code: Errno| error.raw_os_error() == Some(code as i32);
        error.kind() == io::ErrorKind::Unsupported || codes.into_iter().any(has_code)
    }

    /// The free bytes of the disk that holds `file`. `None` if that is unknown, as on file systems
    /// that report no size at all.
    pub fn free_bytes(file: &File) -> Option<u128> {
        let disk = nix::sys::statvfs::fstatvfs(file).ok()?;
        if disk.blocks() == 0 {
            return None;
        }
        Some(u128::from(disk.blocks_free()) * u128::from(disk.fragment_size()))
    }

    /// Whether every write may go to the end of `file`, as after `>>`, wherever its position is.
    pub fn may_append(file: &File) -> bool {
        match fcntl(file, FcntlArg::F_GETFL) {
            Ok(flags) => OFlag::from_bits_truncate(flags).contains(OFlag::O_APPEND),
            Err(_) => true,
        }
    }

    /// Closes `file` and returns any error, which a network disk may report only now. Dropping the
    /// file would hide that.
    pub fn close(file: File) -> io::Result<()> {
        Ok(nix::unistd::close(file)?)
    }

    /// Enlarges the buffer of a pipe, on Linux. With the usual 64 KiB, the two ends of a pipe spend
    /// most of their time waking each other. Anything but a pipe refuses, which does no harm.
    pub fn widen_pipe(_file: impl AsFd) {
        #[cfg(target_os = "linux")]
        let _ = fcntl(_file, FcntlArg::F_SETPIPE_SZ(WIDE_PIPE_BYTES));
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

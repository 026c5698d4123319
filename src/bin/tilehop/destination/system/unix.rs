//! The file operations of Linux, macOS and other kinds of Unix.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use same_file::Handle;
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

/// Whether `path` names a device or a pipe that the file system must not be asked about. Unix has
/// no such names.
pub fn is_device_name(_path: &Path) -> bool {
    false
}

/// Opens the device, named pipe or open descriptor at `path` for writing. A descriptor may stand
/// for a file, whose earlier bytes must stay.
pub fn open_device(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

/// Whether `device` is what standard output goes to.
pub fn is_stdout(device: &File) -> bool {
    let device = device.try_clone().and_then(Handle::from_file);
    matches!((device, Handle::stdout()), (Ok(device), Ok(stdout)) if device == stdout)
}

/// Opens the folder at `path`, to sync it or to ask about its disk.
pub fn open_folder(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Whether `file` is a regular file, and not a pipe, a terminal or another device.
pub fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Whether a write failed because the program that read the pipe has closed it.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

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
/// may. It fails only if the file would otherwise gain a reader, which here it never does.
pub fn copy_access(old: &Path, file: &File) -> io::Result<()> {
    let _ = try_to_copy_access(old, file);
    Ok(())
}

/// Does the work of [`copy_access`], in an order that leaves `file` with no reader that the old one
/// lacked, even if it fails midway.
fn try_to_copy_access(old: &Path, file: &File) -> io::Result<()> {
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

/// Gives the file at `finished` the name `target` in one step, in place of any file of that name.
pub fn rename_over(finished: &Path, target: &Path) -> io::Result<()> {
    fs::rename(finished, target)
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
#[cfg(not(target_vendor = "apple"))]
pub fn free_bytes(file: &File) -> Option<u128> {
    let disk = nix::sys::statvfs::fstatvfs(file).ok()?;
    if disk.blocks() == 0 {
        return None;
    }
    Some(u128::from(disk.blocks_free()) * u128::from(disk.fragment_size()))
}

/// The same for macOS, whose `statvfs` counts blocks in 32 bits, and so is wrong about a large disk.
/// Its `statfs` counts in 64.
#[cfg(target_vendor = "apple")]
pub fn free_bytes(file: &File) -> Option<u128> {
    let disk = nix::sys::statfs::fstatfs(file).ok()?;
    if disk.blocks() == 0 {
        return None;
    }
    Some(u128::from(disk.blocks_free()) * u128::from(disk.block_size()))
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

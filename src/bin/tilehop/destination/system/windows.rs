//! The file operations of Windows. `unix.rs` says what each is for.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{self, Component, Path, Prefix};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_INVALID_FUNCTION, ERROR_INVALID_PARAMETER, ERROR_NOT_SUPPORTED, ERROR_PIPE_NOT_CONNECTED,
    WIN32_ERROR,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_SHARE_DELETE, READ_CONTROL,
};

use crate::win32::{self, AccessList};

/// How often a rename that failed is tried again, and how long after the last try.
const RENAME_RETRIES: u32 = 20;
const RENAME_PAUSE: Duration = Duration::from_millis(50);

/// `NUL`, `CON` and `\\.\pipe\x` are such names. A device has no metadata, and asking for a pipe's
/// would use up its connection.
///
/// The reserved names differ between versions of Windows, so the system is asked. It puts each of
/// them under `\\.\` when it makes a path absolute.
pub fn is_device_name(path: &Path) -> bool {
    let Ok(absolute) = path::absolute(path) else {
        return false;
    };
    let Some(Component::Prefix(prefix)) = absolute.components().next() else {
        return false;
    };
    match prefix.kind() {
        // A path such as `\\.\C:\tour.txt` leads to an ordinary file.
        Prefix::DeviceNS(device) => !device.as_encoded_bytes().ends_with(b":"),
        _ => false,
    }
}

/// No device stands for a file here, and the right to append does not let one write to a pipe.
pub fn open_device(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// No name stands for standard output here.
pub fn is_stdout(_device: &File) -> bool {
    false
}

/// Windows opens a folder only with the flag that backup programs use.
pub fn open_folder(path: &Path) -> io::Result<File> {
    File::options()
        .access_mode(0)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)
}

/// The metadata of a pipe can pass for a file's, so this asks for the kind of the handle.
pub fn is_regular(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk())
}

/// Rust calls two of Windows' errors a broken pipe. There is a third, for a reader that disconnects
/// before it closes its end.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe || has_code(error, ERROR_PIPE_NOT_CONNECTED)
}

/// Any new file is private for as long as it is open, since it is not shared for reading. It is
/// shared for deleting, so that it can be removed when the user presses Ctrl-C.
pub fn create(path: &Path, _is_private: bool) -> io::Result<File> {
    File::options()
        .write(true)
        .create_new(true)
        .share_mode(FILE_SHARE_DELETE)
        .open(path)
}

/// The new file has the readers of its folder, who may be more than the old file had. So this fails
/// if the two lists differ and the old one cannot be given to it.
pub fn copy_access(old: &Path, file: &File) -> io::Result<()> {
    let old = File::options().access_mode(READ_CONTROL).open(old)?;
    let old_list = match AccessList::of(&old) {
        Err(error) if is_unsupported(&error) => return Ok(()),
        found => found?,
    };
    if AccessList::of(file)? == old_list {
        return Ok(());
    }
    old_list.give_to(&win32::path_of(file)?)
}

/// A virus scanner or an indexer may hold a new file for a moment, so this tries for a while.
pub fn rename_over(finished: &Path, target: &Path) -> io::Result<()> {
    for _ in 0..RENAME_RETRIES {
        if fs::rename(finished, target).is_ok() {
            return Ok(());
        }
        thread::sleep(RENAME_PAUSE);
    }
    fs::rename(finished, target)
}

pub fn is_unsupported(error: &io::Error) -> bool {
    let codes = [
        ERROR_INVALID_FUNCTION,
        ERROR_INVALID_PARAMETER,
        ERROR_NOT_SUPPORTED,
    ];
    error.kind() == ErrorKind::Unsupported || codes.into_iter().any(|code| has_code(error, code))
}

fn has_code(error: &io::Error, code: WIN32_ERROR) -> bool {
    error.raw_os_error() == Some(code as i32)
}

/// The count is of the bytes that this user may take, which a quota can make fewer than are free.
pub fn free_bytes(file: &File) -> Option<u128> {
    let path = win32::path_of(file).ok()?;
    let folder = if path.is_dir() { &path } else { path.parent()? };
    win32::free_bytes_in(folder).ok().map(u128::from)
}

/// No documented call tells how a handle was opened.
pub fn may_append(_file: &File) -> bool {
    true
}

/// The file has been synced, which is where Windows reports bytes that were lost.
pub fn close(file: File) -> io::Result<()> {
    drop(file);
    Ok(())
}

/// The size of a pipe's buffer is fixed when the pipe is made.
pub fn widen_pipe<T>(_file: T) {}

//! Safe wrappers for the few calls to Windows that the standard library lacks. This is the only
//! `unsafe` code in the program.
#![expect(unsafe_code, reason = "Windows is called through its C interface")]

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetKernelObjectSecurity, SetFileSecurityW,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_NAME_OPENED, GetDiskFreeSpaceExW, GetFinalPathNameByHandleW,
};
use windows_sys::Win32::System::Console::{GetConsoleProcessList, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

/// The most UTF-16 units in a path, without the zero that ends it.
const MAX_PATH_UNITS: u32 = 32_767;

/// Room for any security descriptor that holds one access list, which is at most 64 KiB.
const MAX_DESCRIPTOR_BYTES: u32 = 65 << 10;

/// Has Windows call `handler`, on a new thread, when the user presses Ctrl-C or Ctrl-Break or closes
/// the console.
pub fn on_console_event(handler: extern "system" fn(event: u32) -> BOOL) -> io::Result<()> {
    // SAFETY: `handler` has the signature that Windows expects, and lasts as long as the program.
    checked(unsafe { SetConsoleCtrlHandler(Some(handler), TRUE) })
}

/// The number of processes that share this one's console, itself included. It is 0 with no console.
pub fn console_processes() -> u32 {
    let mut first_id = 0;
    // SAFETY: there is room for the one ID that is asked for. If there are more, none is written.
    unsafe { GetConsoleProcessList(&mut first_id, 1) }
}

/// The path at which `file`, which may be a folder, was opened.
pub fn path_of(file: &File) -> io::Result<PathBuf> {
    let mut units = vec![0; MAX_PATH_UNITS as usize + 1];
    let handle = file.as_raw_handle();
    // SAFETY: the handle is open while `file` is borrowed, and `units` has room for that many and a zero.
    let len = unsafe {
        GetFinalPathNameByHandleW(handle, units.as_mut_ptr(), MAX_PATH_UNITS, FILE_NAME_OPENED)
    };
    if len == 0 {
        return Err(io::Error::last_os_error());
    }
    units.truncate(len as usize);
    Ok(OsString::from_wide(&units).into())
}

/// The bytes that this user may still write to the disk that holds `folder`.
pub fn free_bytes_in(folder: &Path) -> io::Result<u64> {
    // The name of a folder on the network must end in a backslash, which this join adds.
    let folder = wide(&folder.join(""));
    let mut free = 0;
    // SAFETY: the name ends in a zero, and the two counts that are not wanted may be null.
    checked(unsafe { GetDiskFreeSpaceExW(folder.as_ptr(), &mut free, null_mut(), null_mut()) })?;
    Ok(free)
}

/// A security descriptor that holds a file's access list. It is kept in words of 32 bits, since it
/// must be aligned as they are.
#[derive(PartialEq)]
pub struct AccessList(Vec<u32>);

impl AccessList {
    pub fn of(file: &File) -> io::Result<Self> {
        let mut words = vec![0_u32; MAX_DESCRIPTOR_BYTES as usize / size_of::<u32>()];
        let mut needed = 0;
        // SAFETY: the handle is open while `file` is borrowed, and `words` has the number of bytes
        // that is stated.
        checked(unsafe {
            GetKernelObjectSecurity(
                file.as_raw_handle(),
                DACL_SECURITY_INFORMATION,
                words.as_mut_ptr().cast(),
                MAX_DESCRIPTOR_BYTES,
                &mut needed,
            )
        })?;
        Ok(Self(words))
    }

    /// Gives this list, exactly as it is, to the file at `path`.
    pub fn give_to(mut self, path: &Path) -> io::Result<()> {
        let name = wide(path);
        let descriptor = self.0.as_mut_ptr().cast();
        // SAFETY: the name ends in a zero, and the descriptor is as Windows wrote it.
        checked(unsafe { SetFileSecurityW(name.as_ptr(), DACL_SECURITY_INFORMATION, descriptor) })
    }
}

/// `path` as Windows takes it: in UTF-16, with a zero at its end.
fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

/// The outcome of a call that has just returned `succeeded`.
fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == FALSE {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

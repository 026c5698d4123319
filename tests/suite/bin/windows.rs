//! The tests of the command line that need Windows: its console, its devices and its locks on files.

use std::env;
use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::Command;

use windows_sys::Win32::Foundation::{FALSE, STATUS_CONTROL_C_EXIT, TRUE};
use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;
use windows_sys::Win32::System::Console::{
    CTRL_C_EVENT, GenerateConsoleCtrlEvent, SetConsoleCtrlHandler,
};

use crate::bin::folder::{Folder, finish, wait_for_bytes};
use crate::support::*;

/// The flag that gives a new process a console of its own, which is not shown.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// A variable that is set in a test that has been started again in a console of its own.
const HAS_OWN_CONSOLE: &str = "TILEHOP_TEST_HAS_OWN_CONSOLE";

#[test]
#[expect(unsafe_code, reason = "only a call to Windows can press Ctrl-C")]
fn ctrl_c_leaves_the_old_file_and_nothing_else() {
    // Ctrl-C goes to every process on the console, which must not include the other tests.
    if env::var_os(HAS_OWN_CONSOLE).is_none() {
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(["ctrl_c_leaves_the_old_file"]);
        again.env(HAS_OWN_CONSOLE, "1");
        let ran = finish(again.creation_flags(CREATE_NO_WINDOW));
        assert!(ran.out.contains("ok. 1 passed"), "{}{}", ran.out, ran.err);
        return;
    }
    // SAFETY: with no handler, this only sets whether the process, and any child that it starts
    // later, ignores Ctrl-C.
    let ignore_ctrl_c =
        |ignores| assert_ne!(unsafe { SetConsoleCtrlHandler(None, ignores) }, FALSE);

    let folder = Folder::new();
    folder.write("old.txt", "");
    ignore_ctrl_c(FALSE);
    let mut child = folder
        .command("puzzle 6 -n 1000000 -o old.txt")
        .spawn()
        .unwrap();
    ignore_ctrl_c(TRUE);
    wait_for_bytes(folder.path(), &mut child);
    let temporary = folder.names().into_iter().find(|name| name != "old.txt");
    let is_readable = File::open(folder.file(&temporary.unwrap())).is_ok();

    let whole_console = 0;
    // SAFETY: the call takes only numbers.
    let sent = unsafe { GenerateConsoleCtrlEvent(CTRL_C_EVENT, whole_console) };
    if sent == FALSE {
        child.kill().unwrap();
    }
    assert_eq!(child.wait().unwrap().code(), Some(STATUS_CONTROL_C_EXIT));
    assert_eq!(folder.names(), ["old.txt"]);
    assert_eq!(folder.text("old.txt"), "");
    assert!(!is_readable, "the temporary file must be private");
}

#[test]
fn a_file_that_a_spreadsheet_has_open_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.write("open.csv", "precious");
    let _held = File::options()
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(folder.file("open.csv"))
        .unwrap();
    // Had it begun, this would have found that there is no tour.
    let ran = folder.tilehop("tour 3 -o open.csv");
    ran.assert_failed(2, "cannot write open.csv");
    assert_eq!(folder.names(), ["open.csv"]);
    assert_eq!(folder.text("open.csv"), "precious");
}

#[test]
fn a_device_and_a_file_are_told_apart_by_any_spelling() {
    let folder = Folder::new();
    for device in ["nul", r"\\.\NUL"] {
        folder.printed(&format!("tour -o {device}"));
    }
    assert!(folder.names().is_empty());

    for prefix in ["", r"\\.\", r"\\?\"] {
        folder.write("t.txt", "old");
        let path = format!("{prefix}{}", folder.file("t.txt").display());
        let ran = finish(folder.command("tour -o").arg(&path));
        assert_eq!(ran.code, 0, "{path}: {}", ran.err);
        assert_eq!(folder.text("t.txt"), stdout("tour"), "{path}");
    }
    let other_case = folder.tilehop("draw t.txt -o T.TXT");
    other_case.assert_failed(2, "the same file");
}

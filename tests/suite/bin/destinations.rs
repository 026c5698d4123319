//! Files and pipes, on every system.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::bin::folder::Folder;
use crate::support::*;

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in [
        "tour 1000000000",
        "tour 1000000000 --format npy",
        "tour 9999 --format blocks",
        "tour -n 99999999999 --repeats --format json",
        "tiles export",
    ] {
        let mut child = Command::new(BINARY)
            .args(args.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdout.take().unwrap();
        pipe.read_exact(&mut [0; 1000]).unwrap();
        drop(pipe);
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(ran.code, 0, "{args}");
        assert_eq!(ran.err, "", "{args}");
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("old.csv", "precious");
    // The last fails midway, since its board has only 144 tours.
    for (args, code) in [("tour 3", 1), ("tour --hops", 2), ("tour 4x5 -n 145", 1)] {
        let ran = folder.tilehop(&format!("{args} -o old.csv"));
        assert_eq!(ran.code, code, "{args}: {}", ran.err);
        assert_eq!(folder.names(), ["old.csv"]);
        assert_eq!(folder.text("old.csv"), "precious");
    }
}

#[test]
fn a_file_is_replaced_and_other_hard_links_keep_the_old_text() {
    let folder = Folder::new();
    folder.write("t.txt", "old");
    fs::hard_link(folder.file("t.txt"), folder.file("other")).unwrap();
    assert_eq!(folder.written("tour", "t.txt"), stdout("tour"));
    assert_eq!(folder.text("other"), "old");
    assert_eq!(folder.names().len(), 2);
}

#[test]
fn a_files_name_may_be_in_any_script_and_its_path_long() {
    let folder = Folder::new();
    // Many calls to Windows take no more than 260 characters.
    let deep = vec!["d".repeat(100); 3].join("/");
    fs::create_dir_all(folder.file(&deep)).unwrap();
    for name in ["città-盤.txt".to_owned(), format!("{deep}/t.txt")] {
        assert_eq!(folder.written("tour 5", &name), stdout("tour 5"));
        assert_eq!(folder.written("tour 6", &name), stdout("tour 6"));
        folder.printed(&format!("verify {name}"));
    }
}

#[test]
fn the_null_device_takes_any_output() {
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let folder = Folder::new();
    for args in ["tour", "tour 1000", "tour -n 3 --format npy", "count 5"] {
        assert_eq!(folder.printed(&format!("{args} -o {device}")), "");
        let status = folder.command(args).stdout(Stdio::null()).status();
        assert!(status.unwrap().success(), "{args}");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn an_output_that_the_disk_cannot_hold_is_refused() {
    let folder = Folder::new();
    for args in [
        "tour 1000000000",
        "tour -n 99999999999999999 --repeats --format npy",
    ] {
        // The timeout keeps the disk from filling if the refusal is missing.
        let args = format!("{args} --timeout 5");
        let named = folder.tilehop(&format!("{args} -o big"));
        named.assert_failed(2, "free; write less");
        assert!(folder.names().is_empty(), "{args}");

        let redirected = folder.redirected(&args, "big");
        redirected.assert_failed(2, "free; write less");
        assert!(folder.bytes("big").is_empty(), "{args}");
        fs::remove_file(folder.file("big")).unwrap();
    }
}

#[test]
fn colour_can_be_forced_into_a_pipe_but_not_into_a_file_or_an_array() {
    const ESCAPE: u8 = 0x1b;
    let folder = Folder::new();
    let forced = |args: &str, no_color: &str| {
        let mut command = folder.command(args);
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{args}");
        output.stdout
    };
    assert!(forced("tour", "").contains(&ESCAPE));
    assert!(!forced("tour", "1").contains(&ESCAPE));
    forced("tour -o t.txt", "");
    assert_eq!(folder.text("t.txt"), stdout("tour"));
    forced("tour -o t.npy", "");
    assert_eq!(forced("tour --format npy", ""), folder.bytes("t.npy"));
}

//! Files and pipes.
#![cfg(unix)]

use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::bin::folder::Folder;
use crate::bin::folder::shell;
use crate::checker;
use crate::support::*;

/// The user and group ID of `nobody`.
const NOBODY: u32 = 65534;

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
    for (script, code) in [
        ("tilehop tour 3 -o old.csv", 1),
        ("tilehop tour --hops -o old.csv", 2),
        ("ulimit -f 100; tilehop tour 1000 -o old.csv", 2),
    ] {
        assert_eq!(folder.run(script).code, code, "{script}");
        assert_eq!(folder.names(), ["old.csv"]);
        assert_eq!(folder.text("old.csv"), "precious");
    }
}

#[test]
fn a_loop_of_links_and_a_read_only_folder_are_named() {
    let folder = Folder::with("ln -s a b; ln -s b a");
    let looped = folder.tilehop("tour -o a");
    looped.assert_failed(2, "symbolic links");
    assert!(folder.file("a").is_symlink());
    assert!(folder.file("b").is_symlink());

    // Root may write anywhere, so it runs a copy of the binary as someone else.
    let script = format!(
        "cp '{BINARY}' .; mkdir shut; echo old > shut/t.txt; chmod 666 shut/t.txt; chmod 555 . shut"
    );
    assert_eq!(folder.run(&script).code, 0);
    let mut command = Command::new(folder.file("tilehop"));
    command.args(["tour", "-o", "shut/t.txt"]);
    command.current_dir(folder.path());
    let is_root = folder.path().metadata().unwrap().uid() == 0;
    if is_root {
        command.uid(NOBODY).gid(NOBODY);
    }
    let shut = Ran::from(command.output().unwrap());
    // The folder can be deleted only if it is writable again.
    folder.run("chmod 755 . shut");
    assert_eq!(folder.text("shut/t.txt"), "old\n");
    shut.assert_failed(2, "its folder, shut, is read-only");
}

#[test]
fn the_owner_stays_and_other_hard_links_keep_the_old_text() {
    let folder = Folder::with("echo old > t.txt; ln t.txt other");
    let file = folder.file("t.txt");
    // Only root can give a file away. Anyone else checks a file of their own.
    let is_root = file.metadata().unwrap().uid() == 0;
    if is_root {
        std::os::unix::fs::chown(&file, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let before = file.metadata().unwrap();
    folder.printed("tour -o t.txt");
    let after = file.metadata().unwrap();
    assert_eq!(folder.text("other"), "old\n");
    assert_eq!(after.uid(), before.uid());
    assert_eq!(after.gid(), before.gid());
}

#[test]
fn colour_can_be_forced_into_a_pipe_but_not_into_a_file_or_an_array() {
    const ESCAPE: u8 = 0x1b;
    let folder = Folder::new();
    let forced = |script: &str| {
        let script = format!("unset NO_COLOR; export CLICOLOR_FORCE=1; {script}");
        let output = shell(folder.path(), &script);
        assert!(output.status.success(), "{script}");
        output.stdout
    };
    assert!(forced("tilehop tour").contains(&ESCAPE));
    assert!(!forced("NO_COLOR=1 tilehop tour").contains(&ESCAPE));
    assert_eq!(
        forced("tilehop tour -o t.txt; cat t.txt"),
        stdout("tour").as_bytes()
    );
    assert_eq!(
        forced("tilehop tour --format npy"),
        forced("tilehop tour -o t.npy; cat t.npy")
    );
}

#[test]
fn devices_pipes_links_and_modes_are_respected() {
    let folder = Folder::with(
        "umask 022
        tilehop tour -o /dev/null
        mkfifo pipe; cat pipe > piped & tilehop tour -o pipe; wait
        tilehop tour -o new.csv
        touch kept; chmod 640 kept; ln -s kept link; tilehop tour -o link
        test -L link -a -p pipe",
    );
    for (name, mode) in [("piped", 0o644), ("new.csv", 0o644), ("kept", 0o640)] {
        checker::check(10, &numbers(&folder.text(name)));
        assert_eq!(folder.mode(name), mode, "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_an_error_and_not_an_abort() {
    let folder = Folder::new();
    for (kilobytes, args, message) in [
        (200_000, "at 10000 --order search --step 1", "more memory"),
        (
            100_000,
            "tour 2000 --style line -o x.pdf",
            "too little memory",
        ),
        (
            100_000,
            "tour 200 -n 25 --hops -o x.pdf",
            "too little memory",
        ),
        // Nothing asks for this memory beforehand.
        (
            35_000,
            "tour 200 --hops --animate -o x.svg",
            "memory allocation",
        ),
    ] {
        let ran = folder.run(&format!("ulimit -v {kilobytes}; tilehop {args}"));
        ran.assert_failed(2, message);
        assert!(folder.names().is_empty(), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_for_every_command() {
    let folder = Folder::with("tilehop tour -o t.txt");
    for args in [
        "tour",
        "tour --format png",
        "at --step 1",
        "tiles export",
        "tiles stats",
        "verify t.txt",
        "draw t.txt",
        "solve t.txt",
        "count 5",
        "simulate --games 9",
        "man",
        "completions zsh",
        "--help",
    ] {
        let ran = folder.tilehop(&format!("{args} > /dev/full"));
        assert_eq!(ran.code, 2, "{args}");
        assert!(ran.err.contains("free some space"), "{args}: {}", ran.err);
    }
}

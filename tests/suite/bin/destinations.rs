//! Files and pipes.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::checker;
use crate::support::*;

/// Runs a shell script in `folder`, with the binary on its path.
pub fn shell(folder: &Path, script: &str) -> Output {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    Command::new("sh")
        .args(["-c", script])
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap()
}

pub fn names(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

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
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 1000])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.len()),
            (Some(0), 0),
            "{args}"
        );
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.csv"), "precious").unwrap();
    for (script, code) in [
        ("tilehop tour 3 -o old.csv", 1),
        ("tilehop tour --hops -o old.csv", 2),
        ("ulimit -f 100; tilehop tour 1000 -o old.csv", 2),
    ] {
        assert_eq!(
            shell(folder.path(), script).status.code(),
            Some(code),
            "{script}"
        );
        assert_eq!(
            (
                names(folder.path()),
                fs::read_to_string(folder.path().join("old.csv")).unwrap()
            ),
            (vec!["old.csv".into()], "precious".into())
        );
    }
}

#[test]
fn a_loop_of_links_and_a_read_only_folder_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let looped = shell(folder.path(), "ln -s a b; ln -s b a; tilehop tour -o a");
    assert!(
        looped.status.code() == Some(2)
            && String::from_utf8_lossy(&looped.stderr).contains("symbolic links")
    );
    assert!(
        ["a", "b"]
            .iter()
            .all(|name| folder.path().join(name).is_symlink())
    );

    // Root may write anywhere, so it runs a copy of the binary as someone else.
    let script = format!(
        "cp '{BINARY}' .; mkdir shut; echo old > shut/t.txt; chmod 666 shut/t.txt; chmod 555 . shut"
    );
    assert!(shell(folder.path(), &script).status.success());
    let mut command = Command::new(folder.path().join("tilehop"));
    if folder.path().metadata().unwrap().uid() == 0 {
        command.uid(65534).gid(65534);
    }
    let shut = command
        .args(["tour", "-o", "shut/t.txt"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(
        shell(folder.path(), "chmod 755 . shut; cat shut/t.txt").stdout,
        b"old\n"
    );
    assert!(
        shut.status.code() == Some(2)
            && String::from_utf8_lossy(&shut.stderr).contains("its folder, shut, is read-only")
    );
}

#[test]
fn the_owner_stays_and_other_hard_links_keep_the_old_text() {
    let folder = tempfile::tempdir().unwrap();
    shell(
        folder.path(),
        "echo old > t.txt; ln t.txt other; chown 65534:65534 t.txt",
    );
    let owner = || {
        folder
            .path()
            .join("t.txt")
            .metadata()
            .map(|file| (file.uid(), file.gid()))
            .unwrap()
    };
    let before = owner();
    assert_eq!(
        shell(folder.path(), "tilehop tour -o t.txt && cat other").stdout,
        b"old\n"
    );
    assert_eq!(owner(), before);
}

#[test]
fn colour_can_be_forced_into_a_pipe_but_not_into_a_file_or_an_array() {
    let folder = tempfile::tempdir().unwrap();
    let forced = |script: &str| {
        shell(
            folder.path(),
            &format!("unset NO_COLOR; export CLICOLOR_FORCE=1; {script}"),
        )
        .stdout
    };
    assert!(
        forced("tilehop tour").contains(&0x1b)
            && !forced("NO_COLOR=1 tilehop tour").contains(&0x1b)
    );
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
    let folder = tempfile::tempdir().unwrap();
    let script = "set -e; umask 022; tilehop tour -o /dev/null; mkfifo pipe; cat pipe > piped & tilehop tour -o pipe; wait
        tilehop tour -o new.csv; touch kept; chmod 640 kept; ln -s kept link; tilehop tour -o link; test -L link -a -p pipe";
    assert!(shell(folder.path(), script).status.success());
    for (name, mode) in [("piped", 0o644), ("new.csv", 0o644), ("kept", 0o640)] {
        let path = folder.path().join(name);
        checker::check(10, &numbers(&fs::read_to_string(&path).unwrap()));
        assert_eq!(
            fs::metadata(path).unwrap().permissions().mode() & 0o777,
            mode
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_an_error_and_not_an_abort() {
    let folder = tempfile::tempdir().unwrap();
    for (limit, args, message) in [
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
        let output = shell(folder.path(), &format!("ulimit -v {limit}; tilehop {args}"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && said.contains(message),
            "{args}: {said}"
        );
        assert!(names(folder.path()).is_empty(), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_for_every_command() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        shell(folder.path(), "tilehop tour -o t.txt")
            .status
            .success()
    );
    let commands = [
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
    ];
    for args in commands {
        let output = shell(folder.path(), &format!("tilehop {args} > /dev/full"));
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("free some space"),
            "{args}"
        );
    }
}

//! Files, pipes and signals.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::checker;
use crate::support::*;

/// Runs a shell script in `folder`, with the binary on its path.
pub fn shell(folder: &Path, script: &str) -> Output {
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    Command::new("sh").args(["-c", script]).env("PATH", path).current_dir(folder).output().unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in [
        "tour 1000000000",
        "tour 1000000000 --format npy",
        "tour 9999 --format blocks",
        "tour -n 99999999999 --format json",
        "tiles export",
    ] {
        let mut child = Command::new(BINARY)
            .args(args.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{args}");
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
        assert_eq!(shell(folder.path(), script).status.code(), Some(code), "{script}");
        assert_eq!(
            (names(folder.path()), fs::read_to_string(folder.path().join("old.csv")).unwrap()),
            (vec!["old.csv".into()], "precious".into())
        );
    }
}

#[test]
fn an_interrupt_leaves_no_file() {
    for (name, signal) in [("INT", 2), ("TERM", 15)] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = Command::new(BINARY)
            .args(["tour", "100000", "--format", "blocks", "-o", "big.txt"])
            .current_dir(&folder)
            .spawn()
            .unwrap();
        let is_writing = || {
            fs::read_dir(&folder)
                .unwrap()
                .flatten()
                .any(|entry| entry.metadata().is_ok_and(|file| file.len() > 0))
        };
        while !is_writing() {
            assert!(child.try_wait().unwrap().is_none());
        }
        shell(folder.path(), &format!("kill -{name} {}", child.id()));
        assert_eq!((child.wait().unwrap().signal(), names(folder.path())), (Some(signal), Vec::new()));
    }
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
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_an_error_and_not_an_abort() {
    let output = shell(Path::new("."), "ulimit -v 200000; tilehop at 10000 --order search --step 1");
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("more memory")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_for_every_command() {
    let folder = tempfile::tempdir().unwrap();
    assert!(shell(folder.path(), "tilehop tour -o t.txt").status.success());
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

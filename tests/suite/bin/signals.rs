//! A signal leaves the old file, and nothing else.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};

use crate::bin::destinations::{names, shell};
use crate::support::*;

/// Starts to replace a private `big.txt`, with `signal` set to `handling`. Returns once the new file has bytes.
fn writing(folder: &Path, signal: i32, handling: &str) -> (Child, fs::Metadata) {
    let script = format!(
        "umask 022; ulimit -c 0; : > big.txt; chmod 600 big.txt; trap '{handling}' {signal}; exec '{BINARY}' puzzle 6 -n 1000000 -o big.txt"
    );
    let mut child = Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder)
        .spawn()
        .unwrap();
    loop {
        assert!(child.try_wait().unwrap().is_none());
        let mut files = fs::read_dir(folder)
            .unwrap()
            .flatten()
            .flat_map(|entry| entry.metadata());
        if let Some(file) = files.find(|file| file.len() > 0) {
            return (child, file);
        }
        std::thread::yield_now();
    }
}

#[test]
fn no_signal_leaves_a_file_and_a_private_one_is_never_shown() {
    use signal_hook::consts::*;
    let usual = [
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGALRM, SIGPROF, SIGUSR1, SIGUSR2, SIGVTALRM,
        SIGXCPU,
    ];
    // Linux's SIGIO, SIGPWR and a real-time signal.
    let rare = [29, 30, 40]
        .into_iter()
        .filter(|_| cfg!(target_os = "linux"));
    // Some are ignored under `nohup cargo test`.
    let is_ignored = |signal: &i32| {
        shell(Path::new("."), &format!("ulimit -c 0; kill -{signal} $$"))
            .status
            .success()
    };
    for signal in usual
        .into_iter()
        .chain(rare)
        .filter(|signal| !is_ignored(signal))
    {
        let folder = tempfile::tempdir().unwrap();
        let (mut child, temporary) = writing(folder.path(), signal, "-");
        shell(folder.path(), &format!("kill -{signal} {}", child.id()));
        let status = child.wait().unwrap();
        let ended_by = if usual.contains(&signal) {
            status.signal()
        } else {
            status.code().map(|code| code - 128)
        };
        assert_eq!(
            (ended_by, names(folder.path())),
            (Some(signal), vec!["big.txt".into()])
        );
        assert_eq!(temporary.permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_signal_that_the_parent_ignored_stays_ignored() {
    for signal in 1..=3 {
        let folder = tempfile::tempdir().unwrap();
        let (mut child, _) = writing(folder.path(), signal, "");
        shell(
            folder.path(),
            &format!("kill -{signal} {0}; sleep 0.2; kill -TERM {0}", child.id()),
        );
        assert_eq!(
            (child.wait().unwrap().signal(), names(folder.path())),
            (Some(15), vec!["big.txt".into()])
        );
    }
}

//! A signal leaves the old file, and nothing else.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};

use signal_hook::consts::*;

use super::shell::shell;
use crate::bin::folder::{names, wait_for_bytes};
use crate::support::*;

/// What the binary's parent has set a signal to do.
enum Handling {
    Default,
    Ignored,
}

/// Starts the binary on a long job that replaces a private `big.txt`, with `signal` set to
/// `handling`.
fn start_writing(folder: &Path, signal: i32, handling: Handling) -> Child {
    let trap = match handling {
        Handling::Default => format!("trap - {signal}"),
        // A shell ignores these two together, for a job in the background.
        Handling::Ignored if signal == SIGQUIT => "trap '' INT QUIT".to_owned(),
        Handling::Ignored => format!("trap '' {signal}"),
    };
    let script = format!(
        "umask 022; ulimit -c 0
        : > big.txt; chmod 600 big.txt
        {trap}
        exec '{BINARY}' puzzle 6 -n 1000000 -o big.txt"
    );
    Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder)
        .spawn()
        .unwrap()
}

/// Whether the tests were started with `signal` ignored, which their children then inherit.
fn is_ignored(signal: i32) -> bool {
    // Bash always survives `SIGQUIT`. Whatever ignores that for us ignores `SIGINT` too.
    let signal = if signal == SIGQUIT { SIGINT } else { signal };
    let script = format!("ulimit -c 0; kill -{signal} $$");
    shell(Path::new("."), &script).status.success()
}

#[test]
fn no_signal_leaves_a_file_and_a_private_one_is_never_shown() {
    let usual = [
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGALRM, SIGPROF, SIGUSR1, SIGUSR2, SIGVTALRM,
        SIGXCPU,
    ];
    let mut signals = usual.to_vec();
    if cfg!(target_os = "linux") {
        // SIGIO, SIGPWR and a real-time signal.
        signals.extend([29, 30, 40]);
    }
    for signal in signals {
        // `nohup` and a shell's background jobs ignore these three. No other may go unchecked.
        if [SIGHUP, SIGINT, SIGQUIT].contains(&signal) && is_ignored(signal) {
            continue;
        }
        assert!(!is_ignored(signal), "signal {signal} is ignored here");

        let folder = tempfile::tempdir().unwrap();
        let mut child = start_writing(folder.path(), signal, Handling::Default);
        let temporary = wait_for_bytes(folder.path(), &mut child);
        shell(folder.path(), &format!("kill -{signal} {}", child.id()));
        let status = child.wait().unwrap();
        if usual.contains(&signal) {
            assert_eq!(status.signal(), Some(signal));
        } else {
            assert_eq!(status.code(), Some(128 + signal));
        }
        assert_eq!(names(folder.path()), ["big.txt"], "signal {signal}");
        assert_eq!(temporary.permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_signal_that_the_parent_ignored_stays_ignored() {
    for signal in [SIGHUP, SIGINT, SIGQUIT] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = start_writing(folder.path(), signal, Handling::Ignored);
        wait_for_bytes(folder.path(), &mut child);
        let script = format!("kill -{signal} {0}; sleep 0.2; kill -TERM {0}", child.id());
        shell(folder.path(), &script);
        assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
        assert_eq!(names(folder.path()), ["big.txt"]);
    }
}

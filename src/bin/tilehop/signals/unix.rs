//! Signals on Linux, macOS and other kinds of Unix. A thread waits for a signal, cleans up, and then
//! ends the process as the signal would have.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::{fs, thread};

use signal_hook::consts::*;
use signal_hook::flag;
use signal_hook::iterator::Signals;

use crate::exit::Status;

/// Whether the handler of `SIGABRT`, which is raised when memory runs out, exits the process at
/// once. It is false while there is a temporary output file, which must be removed first.
static MAY_EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// A shell reports a process that a signal ended by this exit code plus the signal's number.
const SIGNAL_EXIT_BASE: i32 = 128;

/// The signals that do not end this program, and so need no clean-up. All the others are
/// caught, so that no fatal one can be forgotten.
const HARMLESS: &[i32] = &[
    SIGCHLD,
    SIGCONT,
    SIGPIPE,
    SIGTSTP,
    SIGTTIN,
    SIGTTOU,
    SIGURG,
    SIGWINCH,
    SIGXFSZ,
    #[cfg(not(target_os = "linux"))]
    SIGIO,
    #[cfg(any(
        target_os = "macos",
        target_os = "freebsd",
        target_os = "netbsd",
        target_os = "openbsd"
    ))]
    SIGINFO,
];

/// The highest signal number that the program tries to catch, in order to clean up before it
/// ends. It is the last of Linux's real-time signals.
const LAST_SIGNAL: i32 = 64;

/// The size of the stack of the thread that waits for a signal.
const STACK_BYTES: usize = 64 << 10;

/// Makes the process exit with code 2, and not crash, when it runs out of memory or passes the
/// limit on a file's size. Each of those raises a signal.
pub fn fail_at_limits() {
    // The library asks before it takes much memory. If a smaller allocation fails, Rust says so and
    // aborts.
    let _ = flag::register_conditional_shutdown(
        SIGABRT,
        Status::Failed as i32,
        Arc::clone(&MAY_EXIT_AT_ONCE),
    );
    // Past `ulimit -f`, a write fails if this signal is caught, and ends the process if it is not.
    let _ = flag::register(SIGXFSZ, Arc::<AtomicBool>::default());
}

/// From now on, `SIGABRT` does not exit at once, but goes to the thread that runs the clean-up
/// given to [`before_ending`], as other signals do. This is for while a temporary file exists.
pub fn require_clean_up() {
    MAY_EXIT_AT_ONCE.store(false, Ordering::SeqCst);
}

/// From now on, an abort exits at once again, since there is nothing left to clean up.
pub fn waive_clean_up() {
    MAY_EXIT_AT_ONCE.store(true, Ordering::SeqCst);
}

/// Ends the process by the default action of `signal`. If that does not end it, this exits with 128
/// plus the signal's number, as a shell would report the signal.
fn end_by(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(SIGNAL_EXIT_BASE + signal)
}

/// Has a thread call `clean_up` before a signal ends the process. That leaves out the signals
/// that are ignored, and those that signal-hook forbids, such as `SIGKILL` and `SIGSEGV`.
pub fn before_ending(clean_up: fn()) {
    let none_yet: [i32; 0] = [];
    let Ok(mut signals) = Signals::new(none_yet) else {
        return;
    };
    let handle = signals.handle();
    let wait = move || {
        if let Some(signal) = signals.forever().next() {
            clean_up();
            end_by(signal);
        }
    };
    let waiter = thread::Builder::new().stack_size(STACK_BYTES).spawn(wait);
    if waiter.is_err() {
        // The system has refused a thread, so the signals keep their usual effect.
        return;
    }
    let ignored = ignored();
    for signal in 1..=LAST_SIGNAL {
        let is_left_alone =
            HARMLESS.contains(&signal) || FORBIDDEN.contains(&signal) || ignored.contains(&signal);
        if !is_left_alone {
            // Some of these numbers are no signal, and are refused.
            let _ = handle.add_signal(signal);
        }
    }
}

/// The signals that the parent process told this one to ignore, as `nohup` does. On Linux they
/// are read from `/proc`. Elsewhere only `SIGHUP` and `SIGINT` are tested, by seeing whether a
/// child shell survives each.
fn ignored() -> Vec<i32> {
    if let Some(mask) = ignored_mask() {
        let is_in_mask = |signal: &i32| mask >> (signal - 1) & 1 == 1;
        return (1..=LAST_SIGNAL).filter(is_in_mask).collect();
    }
    let mut ignored = Vec::new();
    if shell_survives(SIGHUP) {
        ignored.push(SIGHUP);
    }
    // Bash always survives `SIGQUIT`, so that cannot be tested. A shell's background jobs ignore it
    // together with `SIGINT`.
    if shell_survives(SIGINT) {
        ignored.extend([SIGINT, SIGQUIT]);
    }
    ignored
}

/// The set of signals that this process ignores, with bit 0 for signal 1, as Linux's `/proc`
/// has it. `None` on other systems.
fn ignored_mask() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let digits = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(digits.trim(), 16).ok()
}

/// Whether a child shell survives sending `signal` to itself. The shell inherits the signals
/// that this process ignores, so this tells whether the process ignores `signal`.
fn shell_survives(signal: i32) -> bool {
    let script = format!("kill -{signal} $$");
    let status = Command::new("/bin/sh").args(["-c", &script]).status();
    status.is_ok_and(|status| status.success())
}

//! What happens when a signal arrives.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGABRT;
use signal_hook::flag;
pub use system::before_ending;

use crate::exit::Status;

static MAY_EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Turns the two signals that a limit of the system causes into exit code 2.
pub fn fail_at_limits() {
    // The library asks before it takes much memory. If a smaller allocation fails, Rust says so and aborts.
    let _ = flag::register_conditional_shutdown(
        SIGABRT,
        Status::Failed as i32,
        Arc::clone(&MAY_EXIT_AT_ONCE),
    );
    // Past `ulimit -f`, a write fails if this is caught, and ends the process if not.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::<AtomicBool>::default());
}

/// While it is, an abort goes to [`before_ending`] as other signals do.
pub fn set_clean_up_needed(is_needed: bool) {
    MAY_EXIT_AT_ONCE.store(!is_needed, Ordering::SeqCst);
}

/// Ends the process as `signal` would have, or with the code that a shell would then give.
fn end_by(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

#[cfg(unix)]
mod system {
    use std::process::Command;
    use std::{fs, thread};

    use signal_hook::consts::*;
    use signal_hook::iterator::Signals;

    /// The signals that do not end this program. Any other may, so none can be forgotten.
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

    const LAST_SIGNAL: i32 = 64;

    /// Has a thread call `clean_up` before any signal that can be caught ends the process.
    pub fn before_ending(clean_up: fn()) {
        let Ok(mut signals) = Signals::new([0; 0]) else {
            return;
        };
        let handle = signals.handle();
        let wait = move || {
            if let Some(signal) = signals.forever().next() {
                clean_up();
                super::end_by(signal);
            }
        };
        // If the system refuses a thread, the signals keep their usual effect.
        if thread::Builder::new()
            .stack_size(1 << 16)
            .spawn(wait)
            .is_ok()
        {
            let ignored = ignored();
            let ends = |signal: &i32| {
                ![HARMLESS, FORBIDDEN, &ignored]
                    .iter()
                    .any(|list| list.contains(signal))
            };
            // Some of these numbers are no signal, and are refused.
            (1..=LAST_SIGNAL)
                .filter(ends)
                .for_each(|signal| _ = handle.add_signal(signal));
        }
    }

    /// The signals that the parent ignored, as `nohup` does. Only Linux tells safe code which they are. Elsewhere
    /// a shell, which inherits that, tries the usual ones on itself.
    fn ignored() -> Vec<i32> {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status
            .lines()
            .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        let is_survived = |signal: &i32| {
            let script = format!("ulimit -c 0; kill -{signal} $$");
            Command::new("/bin/sh")
                .args(["-c", &script])
                .status()
                .is_ok_and(|status| status.success())
        };
        match mask {
            Some(mask) => (1..=LAST_SIGNAL)
                .filter(|signal| mask >> (signal - 1) & 1 == 1)
                .collect(),
            None => [SIGHUP, SIGINT, SIGQUIT]
                .into_iter()
                .filter(is_survived)
                .collect(),
        }
    }
}

#[cfg(not(unix))]
mod system {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::TERM_SIGNALS;

    /// Has a thread call `clean_up` before a signal ends the process. Here it cannot wait for one, and must look.
    pub fn before_ending(clean_up: fn()) {
        let arrived = Arc::new(AtomicUsize::new(0));
        let seen = Arc::clone(&arrived);
        let wait = move || {
            while seen.load(Ordering::Relaxed) == 0 {
                thread::sleep(Duration::from_millis(10));
            }
            clean_up();
            super::end_by(seen.load(Ordering::Relaxed) as i32)
        };
        if thread::Builder::new().spawn(wait).is_ok() {
            for &signal in TERM_SIGNALS {
                let _ = signal_hook::flag::register_usize(
                    signal,
                    Arc::clone(&arrived),
                    signal as usize,
                );
            }
        }
    }
}

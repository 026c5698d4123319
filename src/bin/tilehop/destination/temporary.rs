//! Keeps a temporary file, and removes it before a signal ends the process.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::signal;
use tempfile::{NamedTempFile, TempPath};

#[cfg(unix)]
const ENDING: [i32; 4] = [signal::SIGHUP, signal::SIGINT, signal::SIGQUIT, signal::SIGTERM];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// A signal's handler may only set a flag, and a thread looks at that so often.
const PAUSE: Duration = Duration::from_millis(10);

/// The signal that has arrived, or 0.
static ARRIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static NAME: Mutex<Option<TempPath>> = Mutex::new(None);

/// The name of the process's one temporary file. Dropping it removes the file.
pub struct Temporary(());

impl Temporary {
    pub fn new(create: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<(File, Self)> {
        static WATCHING: LazyLock<io::Result<()>> = LazyLock::new(watch);
        // If the system refuses a thread, the signals keep their usual effect.
        LazyLock::force(&WATCHING);
        let mut kept = name();
        let (file, path) = create()?.into_parts();
        *kept = Some(path);
        Ok((file, Self(())))
    }

    pub fn rename(self, target: &Path) -> io::Result<()> {
        let mut kept = name();
        kept.take().map_or(Ok(()), |path| Ok(path.persist(target)?))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        name().take();
    }
}

/// Locks the name. If a signal has arrived, it instead removes the file and ends as that signal would have.
fn name() -> MutexGuard<'static, Option<TempPath>> {
    let mut name = NAME.lock().unwrap_or_else(PoisonError::into_inner);
    if let signal @ 1.. = ARRIVED.load(Ordering::Relaxed) {
        name.take();
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    name
}

fn watch() -> io::Result<()> {
    // Past `ulimit -f`, let the write fail instead of the process dying.
    #[cfg(unix)]
    signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
    thread::Builder::new().stack_size(1 << 16).spawn(|| {
        loop {
            thread::sleep(PAUSE);
            drop(name());
        }
    })?;
    let ignored = ignored();
    ENDING.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).try_for_each(|signal| {
        signal_hook::flag::register_usize(signal, Arc::clone(&ARRIVED), signal as usize).map(drop)
    })
}

/// A bit for each signal that the parent ignored, from signal 1. Only Linux tells this to safe code. Elsewhere,
/// `nohup` shows in that it moves standard error off the terminal.
fn ignored() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.unwrap_or_else(|| (!io::stderr().is_terminal()).into())
}

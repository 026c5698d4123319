//! Puts off the signals that end the process, until a temporary file has been removed.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::signal;

#[cfg(unix)]
const ENDING: [i32; 4] = [signal::SIGHUP, signal::SIGINT, signal::SIGQUIT, signal::SIGTERM];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// The signal that has arrived, or 0.
#[derive(Default)]
pub struct Caught(Arc<AtomicUsize>);

impl Caught {
    pub fn catch(&self) -> io::Result<()> {
        // Past `ulimit -f`, let the write fail instead of the process dying.
        #[cfg(unix)]
        signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
        let ignored = ignored();
        ENDING.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).try_for_each(|signal| {
            signal_hook::flag::register_usize(signal, Arc::clone(&self.0), signal as usize).map(drop)
        })
    }

    pub fn check(&self) -> io::Result<()> {
        if self.0.load(Ordering::Relaxed) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
    }

    /// Ends the process as the signal would have, if one came.
    pub fn obey(self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}

/// A bit for each signal that the parent ignored, from signal 1. Only Linux tells this to safe code. Elsewhere,
/// `nohup` shows in that it moves standard error off the terminal.
fn ignored() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.unwrap_or_else(|| (!io::stderr().is_terminal()).into())
}

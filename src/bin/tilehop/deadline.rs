//! Holds a whole command to its `--timeout`.
//!
//! Building and writing look at the clock as they go, and stop tidily: a batch ends after a whole
//! tour. Some work cannot do that, such as decoding a picture or waiting for a pipe. So a thread
//! ends the process if it is still running a little after the deadline.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use tilehop::Builder;

use crate::destination::abandon_temporary_file;
use crate::exit::{self, say};

/// The extra time that work gets to stop by itself once `--timeout` has run out, before a thread
/// ends the process. The process must be gone within a second of the timeout.
const GRACE: Duration = Duration::from_millis(500);

/// When a command must end.
#[derive(Clone, Copy)]
pub struct Deadline {
    began: Instant,
    timeout: Option<Duration>,
}

impl Deadline {
    /// The deadline that lies `timeout` from now. This also starts a thread that ends the process
    /// if it is still running shortly after that. With no `timeout`, the deadline never passes.
    pub fn start(timeout: Option<Duration>) -> Self {
        if let Some(timeout) = timeout {
            // If the system refuses a thread, the work still looks at the clock.
            let wait = timeout.saturating_add(GRACE);
            let _ = thread::Builder::new().spawn(move || end_process_after(wait));
        }
        Self {
            began: Instant::now(),
            timeout,
        }
    }

    /// A copy of `builder` whose timeout is the time that is left until this deadline.
    pub fn limit<'a>(self, builder: &Builder<'a>) -> Builder<'a> {
        match self.time_left() {
            Some(time_left) => builder.clone().timeout(time_left),
            None => builder.clone(),
        }
    }

    /// The time until the deadline, which is zero once it has passed. `None` if there is no
    /// timeout.
    fn time_left(self) -> Option<Duration> {
        self.timeout
            .map(|timeout| timeout.saturating_sub(self.began.elapsed()))
    }

    pub fn has_passed(self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }
}

/// Sleeps for `wait`, and then removes any unfinished output file, reports a timeout and exits.
fn end_process_after(wait: Duration) -> ! {
    thread::sleep(wait);
    abandon_temporary_file();
    if io::stderr().is_terminal() {
        // A progress bar may still be on this line.
        say("");
    }
    let status = exit::report_timeout();
    std::process::exit(status as i32)
}

//! Holds a whole command to its `--timeout`.
//!
//! Building and writing look at the clock as they go, and stop tidily: a batch ends after a whole tour. Some work cannot
//! look, such as decoding a picture or waiting for a pipe. So a thread ends the process if it is still there a little
//! after the time.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use tilehop::Builder;

use crate::destination::abandon_temporary_file;
use crate::exit::{self, say};

/// How long work has to stop by itself. The process must be gone within a second of the timeout.
const GRACE: Duration = Duration::from_millis(500);

/// When a command must end.
#[derive(Clone, Copy)]
pub struct Deadline {
    began: Instant,
    timeout: Option<Duration>,
}

impl Deadline {
    /// Counts from now. With no `timeout`, it never passes.
    pub fn start(timeout: Option<Duration>) -> Self {
        if let Some(timeout) = timeout {
            // If the system refuses a thread, the work still looks at the clock.
            let _ = thread::Builder::new()
                .spawn(move || end_process_after(timeout.saturating_add(GRACE)));
        }
        Self {
            began: Instant::now(),
            timeout,
        }
    }

    /// The same builder, whose next call may take the time that is left.
    pub fn limit<'a>(self, builder: &Builder<'a>) -> Builder<'a> {
        match self.time_left() {
            Some(time_left) => builder.clone().timeout(time_left),
            None => builder.clone(),
        }
    }

    fn time_left(self) -> Option<Duration> {
        self.timeout
            .map(|timeout| timeout.saturating_sub(self.began.elapsed()))
    }

    pub fn has_passed(self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }
}

fn end_process_after(wait: Duration) -> ! {
    thread::sleep(wait);
    abandon_temporary_file();
    if io::stderr().is_terminal() {
        // A progress bar may still be on this line.
        say("");
    }
    std::process::exit(exit::report_timeout() as i32)
}

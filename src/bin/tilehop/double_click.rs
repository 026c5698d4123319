//! Tells a double click on the program from a command that was typed.
//!
//! Windows gives a program that is double-clicked a console of its own, which closes when the
//! program ends. A help text would only flash there, so the program opens the page.

use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use crate::commands::play;
use crate::exit::{self, say};
use crate::win32;

/// Whether the program was started with no arguments, in a console that no shell shares. Another
/// program may start it so too, but would then take its output through a pipe.
pub fn has_started_us() -> bool {
    let has_arguments = env::args_os().len() > 1;
    !has_arguments && io::stdout().is_terminal() && win32::console_processes() == 1
}

/// Serves the page, as `tilehop play` does. If that fails, the window stays open until the user has
/// read why.
pub fn play() -> ExitCode {
    let status = play::Args::default().run().unwrap_or_else(|error| {
        let no_conditions = "";
        let status = exit::report(&error, no_conditions);
        say("Press Enter to close this window.");
        let _ = io::stdin().read_line(&mut String::new());
        status
    });
    status.into()
}

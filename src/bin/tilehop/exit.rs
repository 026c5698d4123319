//! Exit codes, and what is said on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use tilehop::{Error, Message, Outcome};

use crate::advice::flag;
use crate::destination::is_closed_pipe;

/// How a command ended. The numbers are the process's exit codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The answer is yes, or the job is done.
    Yes = 0,
    /// The answer is no, such as when there is no tour.
    No = 1,
    /// The usage or the input was bad, or a limit was reached.
    Failed = 2,
    /// The search gave up, or the time ran out.
    Undecided = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Yes,
            Outcome::Impossible => Self::No,
            Outcome::Unknown => Self::Undecided,
        }
    }
}

/// Writes `message` as a line on standard error. Unlike `eprintln!`, this survives a closed
/// standard error.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// `count` followed by `noun` in the singular or the plural, such as `1 cell` or `2 cells`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Shows on standard error a note in which the library says how it understood something in a file.
pub fn note(note: &Message) {
    say(format_args!("note: {}", note.worded(flag)));
}

/// Whether `error` is the library's [`Error::Cancelled`], with or without added context.
pub fn is_cancelled(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Cancelled))
}

/// Says on standard error that `--timeout` has run out, and returns the status to exit with.
pub fn report_timeout() -> Status {
    say("tilehop: gave up: the time ran out; try a longer --timeout");
    Status::Undecided
}

/// Says on standard error what went wrong, and returns the status to exit with. `conditions` are
/// the options that narrowed the request, as they were typed, and may be empty.
pub fn report(error: &anyhow::Error, conditions: &str) -> Status {
    // Only a deadline cancels a command's work.
    if is_cancelled(error) {
        return report_timeout();
    }
    let causes: Vec<String> = error
        .chain()
        .map(|cause| worded(cause, conditions))
        .collect();
    say(format_args!(
        "tilehop: {}{}",
        causes.join(": "),
        io_advice(error)
    ));
    match error.downcast_ref::<Error>() {
        Some(Error::NoTour(_)) => Status::No,
        // The batch has every tour that exists, so it is proved that there are no more.
        Some(&Error::Shortfall { found, all, .. }) if all == Some(found) => Status::No,
        Some(Error::GaveUp(_) | Error::Shortfall { .. }) => Status::Undecided,
        _ => Status::Failed,
    }
}

/// The text of one `cause` in a chain of errors, with the library's settings named as flags. If the
/// cause is that there is no tour, the text also names the `conditions`, the options that narrowed
/// the request.
fn worded(cause: &(dyn std::error::Error + 'static), conditions: &str) -> String {
    match cause.downcast_ref::<Error>() {
        Some(error @ Error::NoTour(_)) => with_conditions(&error.worded(flag), conditions),
        Some(error) => error.worded(flag),
        None => cause.to_string(),
    }
}

/// Rewords the library's message `refusal` so that it names `conditions`, the options as they were
/// typed. For example, "no tour of that kind" becomes "no tour with --closed". With no conditions
/// it becomes "no tour".
fn with_conditions(refusal: &str, conditions: &str) -> String {
    let kind = if conditions.is_empty() {
        String::new()
    } else {
        format!(" with {conditions}")
    };
    refusal.replacen(" of that kind", &kind, 1)
}

/// The advice to append to the message of `error`, if it is a familiar failure of the file system.
/// Otherwise it is empty.
fn io_advice(error: &anyhow::Error) -> &'static str {
    let io_error = match error.downcast_ref::<Error>() {
        Some(Error::Io(error)) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    match io_error.map(io::Error::kind) {
        Some(io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge) => {
            "; free some space, or write elsewhere"
        }
        Some(io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem) => {
            "; check its permissions, or use another path"
        }
        Some(io::ErrorKind::NotFound | io::ErrorKind::IsADirectory) => "; check the path",
        _ => "",
    }
}

/// Prints what clap stopped parsing for, and returns the status to exit with. A bad value is
/// reported in one line, like any other error. Help, the version and other mistakes are printed as
/// clap has them.
pub fn report_usage(error: &clap::Error) -> Status {
    let no_conditions = "";
    let is_bad_value = matches!(
        error.kind(),
        ErrorKind::ValueValidation | ErrorKind::InvalidValue
    );
    if is_bad_value {
        return report(&anyhow::Error::msg(as_one_line(error)), no_conditions);
    }
    if let Err(failure) = error.print()
        && !is_closed_pipe(&failure)
    {
        return report(&failure.into(), no_conditions);
    }
    if error.use_stderr() {
        Status::Failed
    } else {
        Status::Yes
    }
}

/// The message of clap's `error` on one line, without its heading and its pointer to `--help`.
fn as_one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let text = text.trim_start_matches("error:");
    let message = text
        .split("For more information")
        .next()
        .unwrap_or_default();
    let words: Vec<&str> = message.split_whitespace().collect();
    words.join(" ")
}

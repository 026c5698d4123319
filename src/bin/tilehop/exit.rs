//! Exit codes, and what is said on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use tilehop::{Error, Message, Outcome};

use crate::advice::flag;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    No = 1,
    Failed = 2,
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

/// Unlike `eprintln!`, this survives a closed standard error.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// `1 cell`, `2 cells`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Says how the reader took something in a file.
pub fn note(note: &Message) {
    say(format_args!("note: {}", note.worded(flag)));
}

pub fn report_timeout() -> Status {
    say("tilehop: gave up: the time ran out; try a longer --timeout");
    Status::Undecided
}

/// Says what went wrong. `conditions` are the options that narrowed the request, if any did.
pub fn report(error: &anyhow::Error, conditions: &str) -> Status {
    let cause = error.downcast_ref::<Error>();
    // Only a deadline cancels a command's work.
    if let Some(Error::Cancelled) = cause {
        return report_timeout();
    }
    let io_error = if let Some(Error::Io(error)) = cause {
        Some(error)
    } else {
        error.downcast_ref::<io::Error>()
    };
    let advice = match io_error.map(io::Error::kind) {
        Some(io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge) => {
            "; free some space, or write elsewhere"
        }
        Some(io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem) => {
            "; check its permissions, or use another path"
        }
        Some(io::ErrorKind::NotFound | io::ErrorKind::IsADirectory) => "; check the path",
        _ => "",
    };
    let worded = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<Error>() {
        Some(error @ Error::NoTour(_)) => with_conditions(&error.worded(flag), conditions),
        Some(error) => error.worded(flag),
        None => cause.to_string(),
    };
    say(format_args!(
        "tilehop: {}{advice}",
        error.chain().map(worded).collect::<Vec<_>>().join(": ")
    ));
    match cause {
        Some(Error::NoTour(_)) => Status::No,
        Some(&Error::Shortfall { found, all, .. }) if all == Some(found) => Status::No,
        Some(Error::GaveUp(_) | Error::Shortfall { .. }) => Status::Undecided,
        _ => Status::Failed,
    }
}

/// The library says that there is no tour "of that kind", and here the options can say which kind.
fn with_conditions(refusal: &str, conditions: &str) -> String {
    let kind = if conditions.is_empty() {
        String::new()
    } else {
        format!(" with {conditions}")
    };
    refusal.replacen(" of that kind", &kind, 1)
}

/// Prints help as clap has it, and a bad value as one line.
pub fn usage(error: &clap::Error) -> anyhow::Result<Status> {
    if matches!(
        error.kind(),
        ErrorKind::ValueValidation | ErrorKind::InvalidValue
    ) {
        let text = error.to_string();
        let message = text
            .trim_start_matches("error:")
            .split("For more information")
            .next()
            .unwrap_or_default();
        anyhow::bail!(
            "{}",
            message.split_whitespace().collect::<Vec<_>>().join(" ")
        );
    }
    error.print().or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error)
        }
    })?;
    Ok(if error.use_stderr() {
        Status::Failed
    } else {
        Status::Yes
    })
}

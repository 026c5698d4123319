//! Keeps a command from writing over what it reads.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ArgMatches;
use same_file::Handle;

use super::{OUTPUT_ID, system};
use crate::input::STANDARD_STREAM;

/// Fails if the output is the same file as one of the inputs, under any name. Every path in
/// `matches` except that of `-o` counts as an input.
pub(super) fn check_apart(matches: &ArgMatches) -> anyhow::Result<()> {
    for id in matches.ids() {
        if id == OUTPUT_ID {
            continue;
        }
        let Some(input) = path_argument(matches, id.as_str()) else {
            continue;
        };
        let is_stdin = input == STANDARD_STREAM;
        let handle = if is_stdin {
            Handle::stdin().ok()
        } else {
            open_regular(input)
        };
        if handle.is_some() && handle == output_handle(matches) {
            let name = if is_stdin {
                Path::new("standard input")
            } else {
                input
            };
            let name = name.display();
            bail!(
                "the output is the same file as {name}, which this command reads; write to another file"
            );
        }
    }
    Ok(())
}

/// The value of the argument `id` in `matches`, if it was given and is a path.
fn path_argument<'a>(matches: &'a ArgMatches, id: &str) -> Option<&'a Path> {
    let path = matches.try_get_one::<PathBuf>(id).ok().flatten()?;
    Some(path)
}

/// A handle on the existing regular file that the command would write to, whether by `-o` or by a
/// redirection of standard output. `None` if the output is a new file, a pipe or a device.
fn output_handle(matches: &ArgMatches) -> Option<Handle> {
    match path_argument(matches, OUTPUT_ID) {
        Some(output) if output != STANDARD_STREAM => open_regular(output),
        _ => redirected_stdout(),
    }
}

/// A handle on `path`, if it is a regular file. Only such a file has anything to lose, and opening
/// a named pipe would wait for its other end.
fn open_regular(path: &Path) -> Option<Handle> {
    if !is_regular_path(path) {
        return None;
    }
    Handle::from_path(path).ok()
}

/// A handle on standard output, if that goes to a regular file, as after `> FILE`.
pub(super) fn redirected_stdout() -> Option<Handle> {
    Handle::stdout().ok().filter(is_regular_file)
}

/// Whether `handle` is open on a regular file, and not on a pipe, a terminal or another device.
pub fn is_regular_file(handle: &Handle) -> bool {
    system::is_regular(handle.as_file())
}

/// Whether there is a regular file at `path`.
pub fn is_regular_path(path: &Path) -> bool {
    !system::is_device_name(path) && path.is_file()
}

//! Keeps a command from writing over what it reads.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ArgMatches;
use same_file::Handle;

/// Refuses an output that is also an input, by any name. Every path on the command line but `-o` is an input.
pub(super) fn check_apart(matches: &ArgMatches) -> anyhow::Result<()> {
    let path = |id: &str| matches.try_get_one::<PathBuf>(id).ok().flatten();
    let output = || match path("output").filter(|&output| output != "-") {
        Some(output) => open(output),
        None => Handle::stdout().ok().filter(is_file),
    };
    for input in matches
        .ids()
        .filter(|&id| id != "output")
        .filter_map(|id| path(id.as_str()))
    {
        let (name, handle) = match input == "-" {
            true => ("standard input".into(), Handle::stdin().ok()),
            false => (input.display().to_string(), open(input)),
        };
        if handle.is_some() && handle == output() {
            bail!(
                "the output is the same file as {name}, which this command reads; write to another file"
            );
        }
    }
    Ok(())
}

/// Only a plain file has anything to lose, and opening a named pipe would wait for its other end.
fn open(path: &Path) -> Option<Handle> {
    Handle::from_path(Some(path).filter(|path| path.is_file())?).ok()
}

pub fn is_file(handle: &Handle) -> bool {
    handle
        .as_file()
        .metadata()
        .is_ok_and(|metadata| metadata.is_file())
}

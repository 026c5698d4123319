//! Holds an output back from a pipe, so that its beginning can still be changed when its end is known.

use std::io::{self, BufReader, Seek, Write};

use tempfile::SpooledTempFile;
use tilehop::Error;

/// A longer output moves from memory to a temporary file. That has no name, so nothing can leave it behind.
const BYTES_IN_MEMORY: usize = 16 << 20;

const COPY_BUFFER_BYTES: usize = 256 << 10;

/// Runs `produce` on a spool, and then copies that to `out`. What it wrote before an error of its own is copied too.
pub fn hold_back(
    out: &mut dyn Write,
    produce: impl FnOnce(&mut SpooledTempFile) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut spool = SpooledTempFile::new(BYTES_IN_MEMORY);
    let outcome = produce(&mut spool);
    if let Err(Error::Io(error)) = outcome {
        let folder = tempfile::env::temp_dir();
        let message = format!(
            "it is held in {} until it is whole: {error}",
            folder.display()
        );
        return Err(io::Error::new(error.kind(), message).into());
    }
    spool.rewind()?;
    io::copy(&mut BufReader::with_capacity(COPY_BUFFER_BYTES, spool), out)?;
    out.flush()?;
    outcome
}

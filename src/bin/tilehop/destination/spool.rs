//! Holds an output back from a pipe, so that its beginning can still be changed when its end is
//! known.

use std::io::{self, BufReader, Seek, Write};

use tempfile::SpooledTempFile;
use tilehop::Error;

/// The most bytes of an output that are kept in memory while it is held back from a pipe, so that
/// its beginning can still be changed. A longer output moves to a temporary file. That file has no
/// name, so nothing can leave it behind.
const BYTES_IN_MEMORY: usize = 16 << 20;

/// The size of the buffer through which an output is copied to a pipe, after it was held back so
/// that its beginning could still be changed.
const COPY_BUFFER_BYTES: usize = 256 << 10;

/// Has `produce` write to a seekable spool, and then copies the spool to `out`. If `produce` fails,
/// what it wrote until then is still copied, unless it was the spool that failed.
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
    let mut held = BufReader::with_capacity(COPY_BUFFER_BYTES, spool);
    io::copy(&mut held, out)?;
    out.flush()?;
    outcome
}

//! Writes to standard output, a pipe or a device, none of which can be replaced.

use std::fs::OpenOptions;
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::path::Path;

use same_file::Handle;
use tilehop::Error;

use super::{Produce, system};

/// All of a user's pipes share one allowance, so only an output that has proved this long widens its own.
const LONG_OUTPUT_BYTES: usize = 4 << 20;

/// A write of this many bytes needs no buffer.
const LONG_WRITE_BYTES: usize = 64 << 10;

pub(super) fn write_stdout(has_colour: bool, produce: impl Produce) -> Result<(), Error> {
    // anstream sets up a Windows console for colour. Without colour it would strip bytes from binary formats.
    let out: &mut dyn Write = if has_colour {
        &mut anstream::stdout().lock()
    } else {
        &mut PlainStdout {
            lines: io::stdout().lock(),
            direct: None,
        }
    };
    produce(&mut Widening {
        out,
        written: 0,
        widen: &|| system::widen_pipe(io::stdout()),
    })?;
    Ok(out.flush()?)
}

pub(super) fn write_device(path: &Path, produce: impl Produce) -> Result<(), Error> {
    let device = Handle::from_file(OpenOptions::new().append(true).open(path)?)?;
    if Handle::stdout().is_ok_and(|stdout| stdout == device) {
        // Written through a second descriptor, it would be overwritten by whatever the shell sends there next.
        return write_stdout(false, produce);
    }
    let mut file = device.as_file();
    produce(&mut Widening {
        out: &mut file,
        written: 0,
        widen: &|| system::widen_pipe(device.as_file()),
    })
}

/// Standard output searches all that it is given for a line break, which on a very wide board is a third of the work.
/// So long writes go round it.
struct PlainStdout {
    lines: StdoutLock<'static>,
    /// It is looked for at the first long write. A terminal has none.
    direct: Option<Option<Handle>>,
}

impl Write for PlainStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let find = || Handle::stdout().ok().filter(|_| !self.lines.is_terminal());
        if bytes.len() >= LONG_WRITE_BYTES
            && let Some(direct) = self.direct.get_or_insert_with(find)
        {
            self.lines.flush()?;
            return direct.as_file().write(bytes);
        }
        self.lines.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lines.flush()
    }
}

struct Widening<'a> {
    out: &'a mut dyn Write,
    written: usize,
    widen: &'a dyn Fn(),
}

impl Write for Widening<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (len, was_short) = (self.out.write(bytes)?, self.written < LONG_OUTPUT_BYTES);
        self.written = self.written.saturating_add(len);
        if was_short && self.written >= LONG_OUTPUT_BYTES {
            (self.widen)();
        }
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

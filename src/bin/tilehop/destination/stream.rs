//! Writes to standard output, a pipe or a device, none of which can be replaced.

use std::cell::OnceCell;
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::path::Path;

use same_file::Handle;
use tilehop::Error;

use super::{Produce, system};

/// Once this many bytes have been written to a pipe, the program asks the system to enlarge the
/// pipe's buffer. All of a user's pipes share one allowance, so a short output does not ask.
const LONG_OUTPUT_BYTES: usize = 4 << 20;

/// The least size of a write that bypasses the buffer of standard output.
const LONG_WRITE_BYTES: usize = 64 << 10;

/// Has `produce` write coloured text to standard output. It goes through anstream, which sets up a
/// Windows console for colour.
pub(super) fn write_coloured_stdout(produce: impl Produce) -> Result<(), Error> {
    write_stdout(&mut anstream::stdout().lock(), produce)
}

/// Has `produce` write to standard output, byte for byte. This bypasses anstream, which strips
/// escape codes when colour is off, and so would corrupt a binary format.
pub(super) fn write_plain_stdout(produce: impl Produce) -> Result<(), Error> {
    let mut stdout = PlainStdout {
        buffered: io::stdout().lock(),
        direct: OnceCell::new(),
    };
    write_stdout(&mut stdout, produce)
}

/// Has `produce` write to `stdout`, which is a writer on standard output, and then flushes that. If
/// the output is long and goes to a pipe, the pipe's buffer is enlarged.
fn write_stdout(stdout: &mut dyn Write, produce: impl Produce) -> Result<(), Error> {
    let widen = || system::widen_pipe(io::stdout());
    produce(&mut Widening::new(stdout, &widen))?;
    Ok(stdout.flush()?)
}

/// Has `produce` write to the device, named pipe or open descriptor at `path`.
pub(super) fn write_device(path: &Path, produce: impl Produce) -> Result<(), Error> {
    let device = system::open_device(path)?;
    if system::is_stdout(&device) {
        // If the result went through a second descriptor, whatever the shell sends to standard
        // output next would overwrite it.
        return write_plain_stdout(produce);
    }
    let widen = || system::widen_pipe(&device);
    produce(&mut Widening::new(&mut &device, &widen))
}

/// A writer on standard output whose long writes bypass Rust's line buffer. That buffer searches
/// every byte for a line break, which takes a third of the time of writing a very wide board.
struct PlainStdout {
    buffered: StdoutLock<'static>,
    /// An unbuffered handle on standard output, which is opened at the first long write. It holds
    /// `None` for a terminal, which is always written through the buffer.
    direct: OnceCell<Option<Handle>>,
}

impl Write for PlainStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() >= LONG_WRITE_BYTES
            && let Some(direct) = self.direct.get_or_init(unbuffered_stdout)
        {
            self.buffered.flush()?;
            return direct.as_file().write(bytes);
        }
        self.buffered.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffered.flush()
    }
}

/// An unbuffered handle on standard output. `None` if standard output is a terminal, or cannot be
/// opened again.
fn unbuffered_stdout() -> Option<Handle> {
    if io::stdout().is_terminal() {
        return None;
    }
    Handle::stdout().ok()
}

/// A writer that passes its bytes on to `out`, and asks once for a larger pipe buffer when the
/// output has proved to be long.
struct Widening<'a> {
    out: &'a mut dyn Write,
    /// The number of bytes that have been written.
    written: usize,
    /// Enlarges the buffer of the pipe behind `out`, if there is one.
    widen: &'a dyn Fn(),
}

impl<'a> Widening<'a> {
    fn new(out: &'a mut dyn Write, widen: &'a dyn Fn()) -> Self {
        Self {
            out,
            written: 0,
            widen,
        }
    }
}

impl Write for Widening<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.out.write(bytes)?;
        let was_short = self.written < LONG_OUTPUT_BYTES;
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

//! `solve --count` and `solve --all`, which count or list the ways to complete a board.

use std::io::{BufWriter, Write};

use tilehop::{BigUint, Completions, Error};

use super::{Coverage, Job, MORE_TIME};
use crate::exit::{Status, is_cancelled, say};

/// The size of the buffer through which `solve --all` writes its boards, unless they go to a
/// terminal.
const BUFFER_BYTES: usize = 64 << 10;

impl Job<'_> {
    /// Answers `solve --count`: writes the number of ways to complete the board, counting no
    /// further than `limit`.
    pub(super) fn count(&self, limit: Option<u64>) -> anyhow::Result<Status> {
        let completions = self.solver.count(self.board, limit)?;
        self.bar.hide();
        let status = note_shortfall(&completions, limit);
        let count = &completions.count;
        if status == Status::Undecided {
            let text = format_args!("at least {count}\n");
            self.write_answer(Coverage::CutShort, &completions, text)?;
        } else {
            self.write_answer(Coverage::Whole, &completions, format_args!("{count}\n"))?;
        }
        Ok(status)
    }

    /// Answers `solve --all`: writes each way to complete the board as it is found, up to `limit`
    /// of them. The status is No if there is none, and Undecided if the time or the memory ran out.
    pub(super) fn all(&self, limit: Option<u64>) -> anyhow::Result<Status> {
        let is_terminal = self.destination.is_terminal();
        if is_terminal {
            self.bar.hide();
        }
        // A terminal shows each board at once.
        let buffer_bytes = if is_terminal { 0 } else { BUFFER_BYTES };
        // This stands if a closed pipe stops the search. That can be found only once there is a
        // board to write, so the answer is then yes.
        let mut status = Status::Yes;
        let written = self.destination.write_several(|out| {
            let mut out = BufWriter::with_capacity(buffer_bytes, out);
            let mut writer = self.output.board_writer(&mut out);
            let completions = self
                .solver
                .all(self.board, limit, |board| writer.write(&board))?;
            self.bar.hide();
            // The boards go out before the notes, but the status is settled even if that fails.
            let flushed = out.flush();
            status = note_shortfall(&completions, limit);
            if completions.exact && completions.count == BigUint::ZERO {
                say("impossible: this board cannot be completed");
                status = Status::No;
            }
            flushed?;
            if status != Status::Yes {
                // Failing here keeps a cut-off list, or an empty one, from replacing a file.
                return Err(Error::Cancelled);
            }
            Ok(())
        });
        if status == Status::Undecided {
            self.destination.note_unwritten();
        }
        match written {
            Err(error) if !is_cancelled(&error) => Err(error),
            _ => Ok(status),
        }
    }
}

/// Says on standard error if the search for `completions` stopped before it had found them all, and
/// returns the exit status. The status is Undecided if the search ran out of time or memory, and
/// Yes if it finished or reached `limit`.
fn note_shortfall(completions: &Completions, limit: Option<u64>) -> Status {
    let count = &completions.count;
    if completions.exact {
        Status::Yes
    } else if limit.is_some_and(|limit| *count == limit.into()) {
        say(format_args!("at least {count}: stopped at the limit"));
        Status::Yes
    } else {
        say(format_args!(
            "at least {count}: the search ran out of time or memory; {MORE_TIME}"
        ));
        Status::Undecided
    }
}

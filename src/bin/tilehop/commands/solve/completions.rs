//! `solve --count` and `solve --all`.

use std::io::{BufWriter, Write};

use tilehop::{BigUint, Completions, Error};

use super::{Job, MORE_TIME};
use crate::exit::{Status, say};

impl Job<'_> {
    pub(super) fn count(&self, limit: Option<u64>) -> anyhow::Result<Status> {
        let completions = self.solver.count(self.board, limit)?;
        self.bar.hide();
        let status = note_shortfall(&completions, limit);
        let bound = if status == Status::Undecided {
            "at least "
        } else {
            ""
        };
        self.answer(
            status != Status::Undecided,
            &completions,
            format_args!("{bound}{}\n", completions.count),
        )?;
        Ok(status)
    }

    pub(super) fn all(&self, limit: Option<u64>) -> anyhow::Result<Status> {
        if self.destination.is_terminal() {
            self.bar.hide();
        }
        // A pipe can be found closed only once there is a board to write.
        let mut status = Status::Yes;
        let written = self.destination.write_several(|out| {
            // A terminal shows each board at once.
            let mut out = BufWriter::with_capacity(
                if self.destination.is_terminal() {
                    0
                } else {
                    1 << 16
                },
                out,
            );
            let mut writer = self.output.board_writer(&mut out);
            let completions = self
                .solver
                .all(self.board, limit, |board| writer.write(&board))?;
            self.bar.hide();
            let flushed = out.flush();
            status = note_shortfall(&completions, limit);
            if completions.exact && completions.count == BigUint::ZERO {
                say("impossible: this board cannot be completed");
                status = Status::No;
            }
            flushed?;
            // Failing here keeps a cut-off list, or an empty one, from replacing a file.
            if status == Status::Yes {
                Ok(())
            } else {
                Err(Error::Cancelled)
            }
        });
        if status == Status::Undecided {
            self.destination.note_unwritten();
        }
        match written {
            Err(error) if !matches!(error.downcast_ref(), Some(Error::Cancelled)) => Err(error),
            _ => Ok(status),
        }
    }
}

/// Says so if there may be more. Only running out of time leaves the question undecided.
fn note_shortfall(Completions { count, exact, .. }: &Completions, limit: Option<u64>) -> Status {
    if *exact {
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

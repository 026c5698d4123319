//! `solve --count` and `solve --all`.

use std::io::{BufWriter, Write};

use tilehop::{Completions, Format};

use super::{Job, MORE_TIME};
use crate::exit::{Status, say};

impl Job<'_> {
    pub(super) fn count(&self, limit: Option<u64>) -> anyhow::Result<Status> {
        let completions = self.solver.count(self.board, limit)?;
        self.bar.hide();
        if self.format == Format::Json {
            self.print_json(&completions)?;
        } else {
            self.destination.print(format_args!("{}\n", completions.count))?;
        }
        Ok(note_shortfall(&completions, limit))
    }

    pub(super) fn all(&self, limit: Option<u64>) -> anyhow::Result<Status> {
        if self.destination.is_terminal() {
            self.bar.hide();
        }
        let mut status = Status::Undecided;
        self.destination.write(|out| {
            // A terminal shows each board at once.
            let mut out =
                BufWriter::with_capacity(if self.destination.is_terminal() { 0 } else { 1 << 16 }, out);
            let mut text = Vec::new();
            let completions = self.solver.all(self.board, limit, |board| {
                let is_parted = !text.is_empty() && self.format == Format::Grid;
                text.clear();
                text.extend(is_parted.then_some(b'\n'));
                self.output.write_board(&board, &mut text)?;
                Ok(out.write_all(&text)?)
            })?;
            out.flush()?;
            self.bar.hide();
            status = note_shortfall(&completions, limit);
            if completions.exact && text.is_empty() {
                say("impossible: this board cannot be completed");
                status = Status::No;
            }
            Ok(())
        })?;
        Ok(status)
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
        say(format_args!("at least {count}: the search ran out of time or memory; {MORE_TIME}"));
        Status::Undecided
    }
}

//! `solve --explain`, and the reason behind a hint.

use tilehop::Standing;

use super::Job;
use crate::exit::{Status, say};

impl Job<'_> {
    pub(super) fn explain(&self) -> anyhow::Result<Status> {
        let explanation = self.solver.explain(self.board)?;
        self.bar.hide();
        self.answer(!explanation.is_cut_short, &explanation, &explanation)?;
        Ok(explanation.outcome.into())
    }

    /// On a puzzle, says why `step` goes where it does.
    pub(super) fn note_reason(&self, step: u64) {
        let verdict = self.board.verify();
        let is_puzzle = verdict.standing == Standing::Clues && verdict.filled > 0;
        let Some(explanation) = is_puzzle.then(|| self.solver.explain(self.board).ok()).flatten() else {
            return;
        };
        let deductions = explanation.deductions;
        match deductions.iter().position(|deduction| deduction.step == step) {
            Some(0) => say(format_args!("note: {}", deductions[0])),
            Some(place) => {
                say(format_args!(
                    "note: this is deduction {} of --explain: {}",
                    place + 1,
                    deductions[place]
                ));
                say(format_args!("note: begin with this: {}", deductions[0]));
            }
            None => say("note: a search found this cell; no simple deduction forces it"),
        }
    }
}

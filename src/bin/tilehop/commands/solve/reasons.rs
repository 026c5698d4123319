//! `solve --explain` and `solve --hint`, which give the deductions behind an answer.

use serde::Serialize;
use tilehop::{Deduction, Format, Hint, Solution, Standing};

use super::{Coverage, Job, verdict};
use crate::destination::print;
use crate::exit::{Status, say};

/// The JSON object that `solve --hint` writes: the fields of the solution without its grid, and the
/// deduction that gives the next cell, if there is one.
#[derive(Serialize)]
struct HintReport<'a, S> {
    #[serde(flatten)]
    solution: S,
    #[serde(skip_serializing_if = "Option::is_none")]
    deduction: Option<&'a Deduction>,
}

impl Job<'_> {
    /// Answers `solve --explain`: writes the deductions that fill in the board, and its grade of
    /// difficulty.
    pub(super) fn explain(&self) -> anyhow::Result<Status> {
        let explanation = self.solver.explain(self.board)?;
        self.bar.hide();
        let coverage = if explanation.is_cut_short {
            Coverage::CutShort
        } else {
            Coverage::Whole
        };
        self.write_answer(coverage, &explanation, &explanation)?;
        Ok(explanation.outcome.into())
    }

    /// Answers `solve --hint`: writes or draws the next step to play. If there is none, it gives
    /// the solver's verdict instead.
    pub(super) fn hint(&self) -> anyhow::Result<Status> {
        let hint = self.solver.hint(self.board)?;
        self.bar.hide();
        let outcome = hint.solution.outcome();
        if self.format == Format::Json {
            let report = HintReport {
                solution: hint.solution.without_grid(),
                deduction: hint.deduction.as_ref(),
            };
            self.write_report(outcome.into(), &report)?;
        } else {
            self.show_hint(&hint)?;
        }
        Ok(outcome.into())
    }

    /// Writes the next step of `hint` as text or as a picture, and says it in words on standard
    /// error. If there is no next step, it prints the verdict. But for a picture of a lost game, it
    /// draws a tour that would have won, if the solver found one.
    fn show_hint(&self, hint: &Hint) -> anyhow::Result<()> {
        let is_drawn = self.format != Format::Grid;
        let draw = || {
            self.destination
                .write(|out| self.output.write_hint(self.board, hint, out))
        };
        match hint.solution {
            Solution::Solved {
                next: Some((step, cell)),
                ..
            } => {
                if is_drawn {
                    draw()?;
                } else {
                    self.destination.print(format_args!("{cell}\n"))?;
                }
                say(format_args!("play step {step} at {cell}"));
                if let Some(deduction) = &hint.deduction {
                    say(format_args!("note: {deduction}"));
                } else if self.is_puzzle() {
                    say("note: deduction stalls here, so a search found this cell");
                }
            }
            Solution::Lost {
                rescue: Some(_), ..
            } if is_drawn => {
                draw()?;
                say(&hint.solution);
            }
            _ => {
                print(format_args!("{}\n", verdict(&hint.solution)))?;
                if let Some(deduction) = &hint.deduction {
                    say(format_args!("note: if there is a solution, {deduction}"));
                }
            }
        }
        Ok(())
    }

    /// Whether the board is a puzzle: it has some numbers, and they are scattered clues and not a
    /// path from step 1.
    fn is_puzzle(&self) -> bool {
        self.board.verify().standing == Standing::Clues && !self.board.steps().is_empty()
    }
}

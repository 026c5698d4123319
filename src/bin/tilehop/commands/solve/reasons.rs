//! `solve --explain`, and `solve --hint`.

use serde::Serialize;
use tilehop::{Deduction, Format, Hint, Outcome, Solution, Standing};

use super::Job;
use crate::destination::print;
use crate::exit::{Status, say};

#[derive(Serialize)]
struct HintReport<'a, S> {
    #[serde(flatten)]
    solution: S,
    #[serde(skip_serializing_if = "Option::is_none")]
    deduction: Option<&'a Deduction>,
}

impl Job<'_> {
    pub(super) fn explain(&self) -> anyhow::Result<Status> {
        let explanation = self.solver.explain(self.board)?;
        self.bar.hide();
        self.answer(!explanation.is_cut_short, &explanation, &explanation)?;
        Ok(explanation.outcome.into())
    }

    pub(super) fn hint(&self) -> anyhow::Result<Status> {
        let hint @ Hint {
            solution,
            deduction,
            ..
        } = &self.solver.hint(self.board)?;
        self.bar.hide();
        let (is_whole, is_drawn) = (
            solution.outcome() != Outcome::Unknown,
            self.format != Format::Grid,
        );
        let draw = || {
            self.destination
                .write(|out| self.output.write_hint(self.board, hint, out))
        };
        match *solution {
            _ if self.format == Format::Json => {
                let report = HintReport {
                    solution: solution.without_grid(),
                    deduction: deduction.as_ref(),
                };
                self.answer(is_whole, &report, "")?;
            }
            Solution::Solved {
                next: Some((step, cell)),
                ..
            } => {
                if is_drawn {
                    draw()?
                } else {
                    self.destination.print(format_args!("{cell}\n"))?
                }
                say(format_args!("play step {step} at {cell}"));
                match deduction {
                    Some(deduction) => say(format_args!("note: {deduction}")),
                    None if self.board.verify().standing == Standing::Clues
                        && !self.board.steps().is_empty() =>
                    {
                        say("note: deduction stalls here, so a search found this cell");
                    }
                    None => {}
                }
            }
            Solution::Lost {
                rescue: Some(_), ..
            } if is_drawn => {
                draw()?;
                say(solution);
            }
            _ => {
                print(format_args!("{}\n", Self::verdict(solution)))?;
                deduction.iter().for_each(|deduction| {
                    say(format_args!("note: if there is a solution, {deduction}"))
                });
            }
        }
        Ok(solution.outcome().into())
    }
}

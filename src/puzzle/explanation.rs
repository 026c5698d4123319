//! Deductions in plain words.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::Grade;
use super::reasoning::{DeadEnd, Finding, Reasoner, Refutation, UNKNOWN, Why};
use crate::base::message;
use crate::search::{Stopped, WorkBudget};
use crate::solve::{Playfield, Steps};
use crate::{Board, Cell, Error, Outcome, Solver};

/// Reasoning looks over the whole board for each number.
const MAX_CELLS: usize = 10_000;

/// One number, and why it must go where it does. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Deduction {
    /// The number.
    pub step: u64,
    /// Its cell.
    pub cell: Cell,
    /// Why, given the clues and the deductions before this one.
    pub reason: String,
    /// The kind of reasoning.
    pub grade: Grade,
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} goes at {}: {}", self.step, self.cell, self.reason)
    }
}

/// How a person could solve a puzzle. It displays as a line for each deduction, and one for how it ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The hardest kind of deduction needed, if they fill the board.
    pub grade: Option<Grade>,
    /// In the order to make them.
    pub deductions: Vec<Deduction>,
    /// Solved if they fill the board, impossible if they reach a dead end, and unknown if they stall.
    #[serde(rename = "verdict")]
    pub outcome: Outcome,
    /// How it ends, in a sentence.
    pub message: String,
    /// Whether the time ran out, so that there may be more deductions.
    #[serde(skip)]
    pub is_cut_short: bool,
}

impl Solver<'_> {
    /// Fills in as much of `board` as a person could by deduction, with the reasons and the grade.
    ///
    /// # Errors
    /// As for [`Self::solve`], and [`Error::Limit`] past 10,000 cells.
    pub fn explain(&self, board: &Board) -> Result<Explanation, Error> {
        let (field, steps, mut budget) = self.begin(board)?;
        let cells = field.len;
        if cells > MAX_CELLS {
            return Err(Error::Limit(message!(
                "an explanation takes up to 10,000 cells, and this board has {cells}"
            )));
        }
        let mut explanation = Explanation {
            grade: None,
            deductions: Vec::new(),
            outcome: Outcome::Unknown,
            message: "the time ran out".into(),
            is_cut_short: true,
        };
        if let Ok(message) = explanation.deduce(&field, &steps, &mut budget) {
            (explanation.message, explanation.is_cut_short) = (message, false);
        }
        Ok(explanation)
    }
}

impl Explanation {
    /// Makes every deduction that it can, and returns the sentence that says how that ended.
    fn deduce(
        &mut self,
        field: &Playfield<'_>,
        steps: &Steps,
        budget: &mut WorkBudget<'_>,
    ) -> Result<String, Stopped> {
        let (hops, mut path) = (field.hops(budget)?, vec![UNKNOWN; field.len]);
        steps.iter().for_each(|&(step, cell)| path[step as usize - 1] = hops.node(cell).unwrap_or(UNKNOWN));
        let (mut reasoner, words) = (Reasoner::new(&hops.graph, path), Words(&hops.cells));
        let dead_end = loop {
            match reasoner.deduce(Grade::Hard, budget)? {
                Ok(Some(finding)) => self.deductions.push(words.deduction(&finding)),
                Ok(None) if reasoner.is_full() => break None,
                Ok(None) => {
                    let left = field.len - steps.len() - self.deductions.len();
                    return Ok(format!(
                        "deduction stalls with {left} of {} numbers left; the rest needs a search, or has several solutions",
                        field.len
                    ));
                }
                Err(dead_end) => break Some(words.dead_end(&dead_end)),
            }
        };
        let ends = reasoner.path.first().zip(reasoner.path.last());
        let is_closed = || ends.is_some_and(|(&first, last)| hops.graph.neighbours(first).contains(last));
        let unclosed =
            || (field.closed && !is_closed()).then(|| "the last number is not a hop from the first".into());
        if let Some(dead_end) = dead_end.or_else(unclosed) {
            self.outcome = Outcome::Impossible;
            return Ok(format!("there is no solution: {dead_end}"));
        }
        let grade = self.deductions.iter().map(|deduction| deduction.grade).max().unwrap_or(Grade::Easy);
        (self.outcome, self.grade) = (Outcome::Solved, Some(grade));
        let ending = if self.deductions.is_empty() {
            "The board is full already"
        } else {
            "Every number was forced, so this is the only solution"
        };
        Ok(format!("grade: {grade}. {ending}"))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deductions.iter().try_for_each(|deduction| writeln!(f, "{deduction}"))?;
        writeln!(f, "{}", self.message)
    }
}

/// Has the cell of each node. Steps count from 0 in findings, and from 1 in words.
struct Words<'a>(&'a [Cell]);

impl Words<'_> {
    fn deduction(&self, &Finding { step, node, ref why }: &Finding) -> Deduction {
        let (grade, reason) = match why {
            Why::Beside(known) => {
                (Grade::Easy, format!("it is the only free cell a hop from {}", neighbours(step, *known)))
            }
            Why::Route(gap) => (Grade::Medium, format!("every route {} has it there", route(gap))),
            Why::Trial(refuted) => {
                let places: Vec<String> =
                    refuted.iter().map(|refutation| self.0[refutation.node as usize].to_string()).collect();
                let trials: Vec<String> =
                    refuted.iter().map(|refutation| self.refutation(step, refutation)).collect();
                (
                    Grade::Hard,
                    format!("it could otherwise only go at {}. {}", places.join(" or "), trials.join(". ")),
                )
            }
        };
        Deduction { step: step as u64 + 1, cell: self.0[node as usize], reason, grade }
    }

    fn refutation(&self, step: usize, Refutation { node, forced, dead_end }: &Refutation) -> String {
        let consequence = |Finding { step, node, why }: &Finding| {
            let ground = match why {
                Why::Route(gap) => format!("on every route from {} to {}", gap.start, gap.end + 1),
                Why::Beside(known) => format!("the only free hop from {}", neighbours(*step, *known)),
                Why::Trial(_) => unreachable!("no trial is made within another"),
            };
            format!("{} must go at {} ({ground}), then ", step + 1, self.0[*node as usize])
        };
        let forced: String = forced.iter().map(consequence).collect();
        format!("With {} at {}, {forced}{}", step + 1, self.0[*node as usize], self.dead_end(dead_end))
    }

    fn dead_end(&self, dead_end: &DeadEnd) -> String {
        match *dead_end {
            DeadEnd::NoPlace(step, known) => {
                format!("{} has no free cell a hop from {}", step + 1, neighbours(step, known))
            }
            DeadEnd::NoRoute(ref gap) => format!("there is no route {}", route(gap)),
            DeadEnd::Stranded(node, 0) => format!("no hop can reach {}", self.0[node as usize]),
            DeadEnd::Stranded(node, _) => {
                format!("{} has a way in but no way out, and both ends are placed", self.0[node as usize])
            }
        }
    }
}

fn neighbours(step: usize, known: [bool; 2]) -> String {
    match known {
        [true, true] => format!("both {step} and {}", step + 2),
        [true, false] => step.to_string(),
        _ => (step + 2).to_string(),
    }
}

fn route(gap: &Range<usize>) -> String {
    format!("of {} hops over free cells from {} to {}", gap.len() + 1, gap.start, gap.end + 1)
}

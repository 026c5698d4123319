use std::time::Duration;

use serde_json::{Value, json};
use tilehop::{Board, Format, Outcome, Output, Solution, Solver};

use super::{board_json, cell_json};
use crate::destination::{Destination, print};
use crate::exit::{Status, say};
use crate::options::BoardFile;

/// Complete a game or a shaped board, or say where the game was lost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop solve game.txt
  tilehop solve game.txt --hint
  tilehop solve shape.txt --starts")]
pub struct Args {
    #[command(flatten)]
    input: BoardFile,
    /// The last cell must be a hop from the first
    #[arg(long)]
    closed: bool,
    /// Print only the cell of the next winning step
    #[arg(long)]
    hint: bool,
    /// Map the cells that can start a tour of the shape
    #[arg(long, conflicts_with = "hint")]
    starts: bool,
    /// Say "unknown" after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Duration,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destination: Destination,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a number of seconds, such as 30 or 0.5")
}

fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "solved",
        Outcome::Impossible => "impossible",
        Outcome::Unknown => "unknown",
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let board = self.input.board()?;
        let solver = Solver::new().closed(self.closed).timeout(self.timeout);
        let format = self.destination.format(self.json.then_some(Format::Json), Format::Grid)?;
        if !self.hint {
            self.destination.admit(board.size(), "write it with -o FILE")?;
        }
        if (self.hint || self.starts) && !matches!(format, Format::Grid | Format::Json) {
            anyhow::bail!("--hint and --starts are written as text or JSON, not as {format}");
        }
        if self.starts {
            return self.map_starts(&board, &solver, format);
        }

        let solution = solver.solve(&board)?;
        let summary = self.summary(&solution);
        match (&solution.board, solution.next) {
            _ if format == Format::Json => {
                self.destination.print(format_args!("{}\n", self.solution_json(&solution, &summary)))?
            }
            (_, Some((step, cell))) if self.hint && solution.outcome == Outcome::Solved => {
                self.destination.print(format_args!("{cell}\n"))?;
                say(format_args!("play step {step} at {cell}"));
            }
            (Some(tour), _) if !self.hint => {
                let output = Output::new(format).colour(self.destination.takes_colour());
                self.destination.write(|out| output.write_board(tour, out))?;
                say(summary);
            }
            _ => print(format_args!("{summary}\n"))?,
        }
        Ok(solution.outcome.into())
    }

    fn summary(&self, solution: &Solution) -> String {
        let (tour, as_closed) = if self.closed { ("closed tour", " as a closed tour") } else { ("tour", "") };
        let play =
            solution.next.map(|(step, cell)| format!(", by playing {step} at {cell}")).unwrap_or_default();
        let detail = match (solution.outcome, solution.winnable_through, solution.lost_by) {
            (Outcome::Solved, ..) if solution.next.is_none() => format!("the board is already a {tour}"),
            (Outcome::Solved, ..) => format!("a {tour} that keeps every given step"),
            (Outcome::Impossible, Some(0), _) if solution.next.is_some() => {
                format!("no {tour} starts in this game's first cell, but there is one{play}")
            }
            (Outcome::Impossible, Some(step @ 1..), _) => {
                format!("the game is lost, but could still be won{as_closed} after step {step}{play}")
            }
            (Outcome::Impossible, ..) => {
                format!(
                    "no {tour} fits this board: {}",
                    solution.reason.as_deref().unwrap_or("an exhaustive search found none")
                )
            }
            (Outcome::Unknown, winnable, lost) => {
                let lost = lost.map(|step| format!(" The game is lost by step {step}."));
                let winnable =
                    winnable.map(|step| format!(" It could still be won after step {step}{play}."));
                let known = lost.into_iter().chain(winnable).collect::<String>();
                format!("the search ran out of time or memory.{known} Try a longer --timeout")
            }
        };
        format!("{}: {detail}", outcome_name(solution.outcome))
    }

    fn solution_json(&self, solution: &Solution, summary: &str) -> Value {
        let winnable =
            if solution.outcome == Outcome::Unknown { "winnable_through" } else { "last_winnable_step" };
        let optional = [
            ("grid", solution.board.as_ref().filter(|_| !self.hint).map(board_json)),
            ("next", solution.next.map(|(step, cell)| json!({ "step": step, "cell": cell_json(cell) }))),
            (winnable, solution.winnable_through.map(Value::from)),
            ("lost_by", solution.lost_by.map(Value::from)),
        ];
        let always = [("verdict", outcome_name(solution.outcome).into()), ("message", summary.into())];
        always
            .into_iter()
            .chain(optional.into_iter().filter_map(|(key, value)| Some((key, value?))))
            .collect()
    }

    fn map_starts(&self, board: &Board, solver: &Solver, format: Format) -> anyhow::Result<Status> {
        let verdict = board.verify();
        if let Some(fault) = verdict.fault() {
            return Err(tilehop::Error::from(fault).into());
        }
        if verdict.filled > 0 {
            say("note: --starts maps the shape, and ignores its numbers");
        }
        let starts = solver.starts(board);
        let [yes, no, undecided] =
            [Outcome::Solved, Outcome::Impossible, Outcome::Unknown].map(|outcome| starts.cells(outcome));
        if format == Format::Json {
            let [yes, undecided] = [yes, undecided].map(|cells| cells.map(cell_json).collect::<Value>());
            self.destination.print(format_args!(
                "{}\n",
                json!({ "verdict": outcome_name(starts.outcome()), "starts": yes, "undecided": undecided })
            ))?;
        } else {
            self.destination.print(&starts)?;
            let advice = if starts.outcome() == Outcome::Unknown { "; try a longer --timeout" } else { "" };
            let (yes, no, undecided) = (yes.count(), no.count(), undecided.count());
            say(format_args!(
                "cells that start a tour (S): {yes}, that do not (.): {no}, undecided (?): {undecided}{advice}"
            ));
        }
        Ok(starts.outcome().into())
    }
}

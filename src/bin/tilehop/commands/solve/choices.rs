//! `solve --starts` and `solve --moves`.

use std::fmt;

use anstyle::{AnsiColor, Style};
use tilehop::{Board, Format, Moves, Outcome, Square};

use super::{Job, MORE_TIME};
use crate::destination::TERMINAL_CELLS;
use crate::exit::{Status, say};

impl Job<'_> {
    pub(super) fn starts(&self) -> anyhow::Result<Status> {
        let verdict = self.board.verify();
        if let Some(fault) = verdict.fault() {
            return Err(tilehop::Error::from(fault).into());
        }
        if verdict.filled > 0 {
            say("note: --starts maps the shape, and ignores its numbers");
        }
        let starts = self.solver.starts(self.board).unless_short_of_memory()?;
        self.bar.hide();
        self.answer(starts.outcome() != Outcome::Unknown, &starts, &starts)?;
        if self.format != Format::Json {
            let [yes, no, undecided] = [Outcome::Solved, Outcome::Impossible, Outcome::Unknown]
                .map(|outcome| starts.cells(outcome).count());
            let advice = if undecided > 0 {
                format!("; {MORE_TIME}")
            } else {
                String::new()
            };
            say(format_args!(
                "cells that start a tour (S): {yes}, that do not (.): {no}, undecided (?): {undecided}{advice}"
            ));
        }
        Ok(starts.outcome().into())
    }

    pub(super) fn moves(&self) -> anyhow::Result<Status> {
        let moves = self.solver.moves(self.board)?;
        self.bar.hide();
        let shows_board =
            self.destination.is_terminal() && self.board.size().cells() <= TERMINAL_CELLS;
        let [w, l] = if shows_board {
            [" (W)", " (L)"]
        } else {
            [""; 2]
        };
        let text = fmt::from_fn(|f| match shows_board {
            true => f.write_str(&marked(self.board, &moves, self.destination.takes_colour())),
            false => moves
                .hops
                .iter()
                .try_for_each(|&(cell, outcome)| writeln!(f, "{cell} {}", look(outcome).0)),
        });
        self.answer(moves.outcome != Outcome::Unknown, &moves, text)?;
        if self.format == Format::Json {
            return Ok(moves.outcome.into());
        }
        let count = |wanted: Outcome| {
            moves
                .hops
                .iter()
                .filter(|&&(_, outcome)| outcome == wanted)
                .count()
        };
        let [wins, losses, undecided] =
            [Outcome::Solved, Outcome::Impossible, Outcome::Unknown].map(count);
        match moves.outcome {
            Outcome::Solved if moves.hops.is_empty() => say("the game is won"),
            _ if moves.hops.is_empty() => {
                say("no hop is left; without --moves, solve finds where the game was lost")
            }
            outcome => {
                let rest = if outcome == Outcome::Unknown {
                    format!(", undecided: {undecided}; {MORE_TIME}")
                } else {
                    String::new()
                };
                say(format_args!(
                    "hops for step {} that win{w}: {wins}, that lose{l}: {losses}{rest}",
                    moves.step
                ));
            }
        }
        Ok(moves.outcome.into())
    }
}

/// A hop's word in a list, and its letter and colour on the board.
fn look(outcome: Outcome) -> (&'static str, &'static str, AnsiColor) {
    match outcome {
        Outcome::Solved => ("wins", "W", AnsiColor::Green),
        Outcome::Impossible => ("loses", "L", AnsiColor::Red),
        Outcome::Unknown => ("undecided", "?", AnsiColor::Yellow),
    }
}

/// The board with a letter on each legal hop, and the latest step picked out.
fn marked(board: &Board, moves: &Moves, has_colour: bool) -> String {
    let (size, plain) = (board.size(), Style::new());
    let width = size.cells().to_string().len();
    let text = |cell| {
        let hop = moves
            .hops
            .binary_search_by_key(&cell, |&(cell, _)| cell)
            .ok()
            .map(|index| look(moves.hops[index].1));
        let (label, style) = match (board.get(cell), hop) {
            (_, Some((_, letter, colour))) => (letter.into(), colour.on_default().bold().invert()),
            (Square::Step(step), _) if step + 1 == moves.step => {
                (step.to_string(), plain.bold().underline())
            }
            (Square::Step(step), _) => (step.to_string(), plain),
            (Square::Empty, _) => (".".into(), plain.dimmed()),
            (Square::Hole, _) => ("x".into(), plain.dimmed()),
        };
        let style = if has_colour { style } else { plain };
        format!(
            "{style}{label:>width$}{style:#}{}",
            if cell.col() == size.cols() { "\n" } else { " " }
        )
    };
    size.iter().map(text).collect()
}

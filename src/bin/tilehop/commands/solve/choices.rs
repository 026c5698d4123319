//! `solve --starts` and `solve --moves`, which judge each choice that a player has: the cell to
//! start in, or the next hop.

use std::fmt;

use anstyle::{AnsiColor, Style};
use tilehop::{Board, Cell, Format, Moves, Outcome, Square};

use super::{Job, MORE_TIME};
use crate::destination::TERMINAL_CELLS;
use crate::exit::{Status, say};

/// How `solve --moves` shows the legal hops as text: on the board, or as a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    /// The whole board, with a letter on each hop. This is for a terminal.
    Board,
    /// A line for each hop.
    List,
}

impl Job<'_> {
    /// Answers `solve --starts`: writes a map of the cells at which a tour of the board's shape can
    /// start, and counts them on standard error.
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
        self.write_answer(starts.outcome().into(), &starts, &starts)?;
        if self.format != Format::Json {
            let yes = starts.cells(Outcome::Solved).count();
            let no = starts.cells(Outcome::Impossible).count();
            let undecided = starts.cells(Outcome::Unknown).count();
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

    /// Answers `solve --moves`: writes whether the game can still be won after each legal next hop,
    /// and sums that up on standard error.
    pub(super) fn moves(&self) -> anyhow::Result<Status> {
        let moves = self.solver.moves(self.board)?;
        self.bar.hide();
        let fits_terminal = self.board.size().cells() <= TERMINAL_CELLS;
        let view = if self.destination.is_terminal() && fits_terminal {
            View::Board
        } else {
            View::List
        };
        let text = fmt::from_fn(|f| match view {
            View::Board => self.write_marked_board(&moves, f),
            View::List => write_hop_list(&moves, f),
        });
        self.write_answer(moves.outcome.into(), &moves, text)?;
        if self.format != Format::Json {
            say(summary(&moves, view));
        }
        Ok(moves.outcome.into())
    }

    /// Writes the board with a letter on each of the legal hops in `moves`, and with the latest
    /// step picked out.
    fn write_marked_board(&self, moves: &Moves, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let width = size.cells().to_string().len();
        let has_colour = self.destination.takes_colour();
        for cell in size.iter() {
            let (label, style) = styled_label(self.board, moves, cell);
            let style = if has_colour { style } else { Style::new() };
            let separator = if cell.col() == size.cols() { "\n" } else { " " };
            write!(f, "{style}{label:>width$}{style:#}{separator}")?;
        }
        Ok(())
    }
}

/// Writes a line for each of the legal hops in `moves`: its cell, and whether it wins.
fn write_hop_list(moves: &Moves, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (cell, outcome) in &moves.hops {
        let word = match outcome {
            Outcome::Solved => "wins",
            Outcome::Impossible => "loses",
            Outcome::Unknown => "undecided",
        };
        writeln!(f, "{cell} {word}")?;
    }
    Ok(())
}

/// The text that stands for `cell` of `board` on a terminal, with its style. If one of the legal
/// hops in `moves` lands on the cell, the text is a coloured `W`, `L` or `?`, for a hop that wins,
/// loses or is undecided.
fn styled_label(board: &Board, moves: &Moves, cell: Cell) -> (String, Style) {
    if let Ok(index) = moves.hops.binary_search_by_key(&cell, |&(hop, _)| hop) {
        let (_, outcome) = moves.hops[index];
        let (letter, colour) = match outcome {
            Outcome::Solved => ("W", AnsiColor::Green),
            Outcome::Impossible => ("L", AnsiColor::Red),
            Outcome::Unknown => ("?", AnsiColor::Yellow),
        };
        return (letter.into(), colour.on_default().bold().invert());
    }
    let plain = Style::new();
    match board.get(cell) {
        Square::Step(step) if step + 1 == moves.step => {
            (step.to_string(), plain.bold().underline())
        }
        Square::Step(step) => (step.to_string(), plain),
        Square::Empty => (".".into(), plain.dimmed()),
        Square::Hole => ("x".into(), plain.dimmed()),
    }
}

/// The sentence that counts the winning, losing and undecided hops in `moves`, or that says that
/// the game is won or stuck. If `view` shows the hops as letters on the board, the sentence also
/// says what `W` and `L` mean.
fn summary(moves: &Moves, view: View) -> String {
    if moves.hops.is_empty() {
        return if moves.outcome == Outcome::Solved {
            "the game is won".into()
        } else {
            "no hop is left; without --moves, solve finds where the game was lost".into()
        };
    }
    let count = |wanted: Outcome| {
        moves
            .hops
            .iter()
            .filter(|&&(_, outcome)| outcome == wanted)
            .count()
    };
    let key = |text: &'static str| if view == View::Board { text } else { "" };
    let mut summary = format!(
        "hops for step {} that win{}: {}, that lose{}: {}",
        moves.step,
        key(" (W)"),
        count(Outcome::Solved),
        key(" (L)"),
        count(Outcome::Impossible)
    );
    if moves.outcome == Outcome::Unknown {
        let undecided = count(Outcome::Unknown);
        summary.push_str(&format!(", undecided: {undecided}; {MORE_TIME}"));
    }
    summary
}

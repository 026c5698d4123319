//! What a player can do to a game.

use crate::{Cell, Watch};
use serde::Deserialize;

use super::sheet::Step;
use super::{Game, View, help};
use crate::page::Refusal;
use crate::page::link::Move;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Action {
    /// Writes the next number in a cell or, in a puzzle, goes on from the number that is there.
    Tap {
        cell: Cell,
        coached: bool,
    },
    Erase {
        cell: Cell,
    },
    /// Chooses the number to write next in a puzzle.
    Pen {
        step: Step,
    },
    /// Moves the pen to the next missing number, up or down.
    Shift {
        up: bool,
    },
    Undo,
    Redo,
    Restart,
    Hint,
    /// Goes back to the latest position that can be won.
    Rewind,
    Finish,
}

impl Action {
    pub fn apply(self, mut game: Game, watch: Watch<'_>) -> Result<View, Refusal> {
        let made = game.made().len();
        match self {
            Self::Tap { cell, coached } => tap(&mut game, cell, coached)?,
            Self::Erase { cell } => {
                let erased = game.sheet.step_in(cell);
                game.make(Move::Erase { cell: game.index(cell)? })?;
                game.saved.pen = erased;
            }
            Self::Pen { step } if game.sheet.is_missing(step) => game.saved.pen = Some(step),
            Self::Pen { step } => {
                return Err(Refusal::new(match game.sheet.place(step) {
                    Some(cell) => format!("{step} is already at {cell}"),
                    None => format!("the numbers run from 1 to {}", game.sheet.last_step()),
                }));
            }
            Self::Shift { up } => {
                let (pen, mut missing) = (game.pen(), game.sheet.missing().collect::<Vec<Step>>());
                if !up {
                    missing.reverse();
                }
                let after = missing.iter().skip_while(|&&step| Some(step) != pen).nth(1);
                game.saved.pen = after.or(missing.first()).copied();
            }
            Self::Undo => {
                game.saved.pen = match game.made().last() {
                    Some(&Move::Write { step, .. }) if game.is_puzzle() => Some(step),
                    _ => None,
                };
                game.go_back_to(made.saturating_sub(1))?;
            }
            Self::Redo => {
                game.saved.pen = None;
                game.go_back_to(game.saved.moves.len().min(made + 1))?;
            }
            Self::Restart if game.is_untouched() => {}
            Self::Restart => game.make(Move::Restart)?,
            Self::Hint => return help::hint(game, watch),
            Self::Rewind => return help::rewind(game, watch),
            Self::Finish => return help::finish(game, watch),
        }
        Ok(game.view())
    }
}

fn tap(game: &mut Game, cell: Cell, coached: bool) -> Result<(), Refusal> {
    let pen = game.pen().ok_or_else(|| Refusal::new("the board is full"))?;
    if let Some(step) = game.sheet.step_in(cell).filter(|_| game.is_puzzle()) {
        // A second tap turns round.
        let onward = if pen == step + 1 { [step - 1, step + 1] } else { [step + 1, step - 1] };
        game.saved.pen = onward.into_iter().find(|&other| game.sheet.is_missing(other)).or(Some(pen));
        return Ok(());
    }
    // Help is forgotten with a fresh start, unless it was a hint for this very move.
    let is_fresh = game.is_untouched() && game.saved.pen.is_none();
    game.write(pen, cell)?;
    game.saved.helped = coached || (game.saved.helped && !is_fresh);
    Ok(())
}

//! What a player can do to a game.

use crate::{Cell, Watch};
use serde::Deserialize;

use super::{History, View, help};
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
        step: u64,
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
    pub fn apply(self, mut history: History, watch: Watch<'_>) -> Result<View, Refusal> {
        let made = history.made().len();
        match self {
            Self::Tap { cell, coached } => tap(&mut history, cell, coached)?,
            Self::Erase { cell } => {
                let erased = history.game.board()[cell].step();
                history.make(Move::Erase { cell: history.index(cell)? })?;
                history.set_pen(erased);
            }
            Self::Pen { step } if history.game.is_missing(step) => history.set_pen(step),
            Self::Pen { step } => {
                return Err(Refusal::new(match history.game.cell_of(step) {
                    Some(cell) => format!("{step} is already at {cell}"),
                    None => format!("the numbers run from 1 to {}", history.game.last_step()),
                }));
            }
            Self::Shift { up } => {
                let (pen, mut missing) = (history.pen(), history.game.missing().collect::<Vec<u64>>());
                if !up {
                    missing.reverse();
                }
                let after = missing.iter().skip_while(|&&step| Some(step) != pen).nth(1);
                history.set_pen(after.or(missing.first()).copied());
            }
            Self::Undo => {
                history.set_pen(history.latest().map(|(step, _)| step).filter(|_| history.game.is_puzzle()));
                history.go_back_to(made.saturating_sub(1))?;
            }
            Self::Redo => {
                history.set_pen(None);
                history.go_back_to(history.saved.moves.len().min(made + 1))?;
            }
            Self::Restart if history.is_untouched() => {}
            Self::Restart => history.make(Move::Restart)?,
            Self::Hint => return help::hint(history, watch),
            Self::Rewind => return help::rewind(history, watch),
            Self::Finish => return help::finish(history, watch),
        }
        Ok(history.view())
    }
}

fn tap(history: &mut History, cell: Cell, coached: bool) -> Result<(), Refusal> {
    let pen = history.pen().ok_or_else(|| Refusal::new("the board is full"))?;
    if let Some(step) = history.game.board()[cell].step().filter(|_| history.game.is_puzzle()) {
        // A second tap turns round.
        let onward = if pen == step + 1 { [step - 1, step + 1] } else { [step + 1, step - 1] };
        history.set_pen(onward.into_iter().find(|&other| history.game.is_missing(other)).or(Some(pen)));
        return Ok(());
    }
    // Help is forgotten with a fresh start, unless it was a hint for this very move.
    let is_fresh = history.is_untouched() && history.saved.pen.is_none();
    history.write(pen, cell)?;
    history.saved.helped = coached || (history.saved.helped && !is_fresh);
    Ok(())
}

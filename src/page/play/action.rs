//! What a player can do to a game.

use crate::{Cell, Watch};
use serde::Deserialize;

use super::{History, View, help};
use crate::page::Refusal;
use crate::page::link::Move;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Action {
    /// Writes `step`, or else the next number, in a cell or, in a puzzle, goes on from the number that is there.
    Tap {
        cell: Cell,
        step: Option<u64>,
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
    /// Notes that the player is about to see the coach's marks.
    Coach,
    /// Goes back to the latest position that can be won or, in a puzzle, marks a wrong number.
    Rewind,
    Finish,
}

impl Action {
    pub fn apply(self, mut history: History, watch: Watch<'_>) -> Result<View, Refusal> {
        let made = history.made().len();
        match self {
            Self::Tap { cell, step } => tap(&mut history, cell, step)?,
            Self::Coach => history.saved.helped = true,
            Self::Erase { cell } => {
                let (index, erased) = (history.index(cell)?, history.game.board()[cell].step());
                history.make(Move::Erase { cell: index })?;
                history.set_pen(erased);
            }
            Self::Pen { step } => choose(&mut history, step)?,
            Self::Shift { up } => {
                let (pen, mut missing) =
                    (history.pen(), history.game.missing().collect::<Vec<u64>>());
                if !up {
                    missing.reverse();
                }
                let after = missing.iter().skip_while(|&&step| Some(step) != pen).nth(1);
                history.set_pen(after.or(missing.first()).copied());
            }
            Self::Undo => {
                history.set_pen(
                    history
                        .latest()
                        .map(|(step, _)| step)
                        .filter(|_| history.game.is_puzzle()),
                );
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

fn choose(history: &mut History, step: u64) -> Result<(), Refusal> {
    match history.game.cell_of(step) {
        None if history.game.is_missing(step) => history.set_pen(step),
        None => {
            return Err(Refusal::new(format!(
                "the numbers run from 1 to {}",
                history.game.last_step()
            )));
        }
        Some(cell) => return Err(Refusal::new(format!("{step} is already at {cell}"))),
    }
    Ok(())
}

fn tap(history: &mut History, cell: Cell, step: Option<u64>) -> Result<(), Refusal> {
    // The second half of a double click finds its number written.
    let is_repeat = !history.game.is_puzzle() && history.game.path().last() == Some(&cell);
    let Some(pen) = history.pen().filter(|_| !is_repeat) else {
        return Ok(());
    };
    history.index(cell)?;
    if let Some(step) = history.game.board()[cell]
        .step()
        .filter(|_| history.game.is_puzzle())
    {
        // A second tap turns round.
        let onward = if pen == step + 1 {
            [step - 1, step + 1]
        } else {
            [step + 1, step - 1]
        };
        history.set_pen(
            onward
                .into_iter()
                .find(|&other| history.game.is_missing(other))
                .or(Some(pen)),
        );
        return Ok(());
    }
    step.map_or(Ok(()), |step| choose(history, step))?;
    history.write(step.unwrap_or(pen), cell)
}

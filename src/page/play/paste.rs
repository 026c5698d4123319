//! A game from a board that was pasted or opened.

use crate::{Board, Reader};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use super::boards::size_title;
use super::history::blank_of;
use super::view::{Kind, Status};
use super::{History, View};
use crate::page::refusal::{field, sentence};
use crate::page::{Refusal, optional};

/// A file's bytes in base64, and the reader's settings as they were typed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pasted {
    bytes: String,
    holes: Option<String>,
    empty: Option<String>,
    size: Option<String>,
    from_zero: Option<bool>,
}

impl Pasted {
    pub fn read(&self) -> Result<View, Refusal> {
        let mark = |field: &Option<String>| {
            // A blank is a mark too.
            let blank = (field.as_deref() == Some(" ")).then_some(' ');
            let typed = optional(field.as_deref()).map_err(|_| Refusal::new("a mark is one character"));
            typed.map(|mark| mark.or(blank))
        };
        let reader = Reader::new()
            .holes(mark(&self.holes)?)
            .empty(mark(&self.empty)?)
            .size(optional(self.size.as_deref())?)
            .from_zero(self.from_zero);
        let found = reader.read_one(&*BASE64_STANDARD.decode(&self.bytes).map_err(Refusal::new)?)?;
        let (fault, notes) =
            (found.verdict.fault(), found.notes.iter().map(|note| sentence(&note.worded(field))).collect());
        let board = found.into_playable()?;

        let mut view = legal_part(&board)?.view();
        view.notes = notes;
        let Some(fault) = fault else { return Ok(view) };
        (view.status, view.grid, view.pen) = (Status::Faulty, board, None);
        view.legal.clear();
        view.anchors.clear();
        Ok(view.advising(
            Kind::Fault,
            &fault.to_string(),
            [fault.cell()].into_iter().chain(fault.other_cell()),
        ))
    }
}

/// A game up to its first fault, or a puzzle without the clues that break a rule.
fn legal_part(board: &Board) -> Result<History, Refusal> {
    let (mut game, title, steps) = (blank_of(board)?, size_title(board.size()), board.steps());
    let possible: Vec<_> = steps.iter().filter(|&&(step, _)| step <= game.last_step()).collect();
    // A mistyped number leaves a gap too, but as many numbers as a game that long would have.
    let has_gaps = possible.last().is_some_and(|&&(step, _)| step > steps.len() as u64);
    if !has_gaps {
        let mut path = Vec::new();
        for &&(step, cell) in &possible {
            if step == path.len() as u64 + 1 && game.write(step, cell).is_ok() {
                path.push(cell);
            }
        }
        return History::along(format!("Your board, {title}"), board, path);
    }
    for &&(step, cell) in &possible {
        // A clue that breaks a rule is left out.
        let _ = game.write(step, cell);
    }
    History::new(format!("Your puzzle, {title}"), game.board().clone())
}

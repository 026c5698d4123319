//! Everything that the page needs to show a game.

use crate::{Board, Cell, Deduction};
use serde::Serialize;

use super::History;
use crate::page::link::Move;
use crate::page::refusal::sentence;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The game with all that can be undone and redone. It is for the player's own storage.
    pub(super) link: String,
    /// Only the numbers that stand, and only a puzzle's clues.
    pub(super) shared: String,
    pub(super) puzzle: Option<String>,
    /// For a faulty board, the game that can be made of it.
    pub(super) mended: Option<String>,
    pub(super) title: String,
    /// The same for all games on one board with the same clues.
    pub(super) board_key: String,
    pub(super) grid: Board,
    pub(super) clues: Vec<Cell>,
    /// The cell of each step, where it has one.
    pub(super) path: Vec<Option<Cell>>,
    pub(super) status: Status,
    /// The number to write next, the cells that can take it, and the cells that it would hop from.
    pub(super) pen: Option<u64>,
    pub(super) legal: Vec<Cell>,
    pub(super) anchors: Vec<Cell>,
    /// The cell of the latest number that was written.
    pub(super) latest: Option<Cell>,
    pub(super) filled: usize,
    pub(super) closed: bool,
    pub(super) helped: bool,
    /// Whether the solver wrote the last numbers.
    pub(super) finished: bool,
    pub(super) untouched: bool,
    pub(super) can_undo: bool,
    pub(super) can_redo: bool,
    pub(super) advice: Option<Remark>,
    /// A hint in a puzzle. Its `look` and its `reason` are whole sentences.
    pub(super) deduction: Option<Box<Deduction>>,
    /// How a pasted board was read.
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Playing,
    Stuck,
    Won,
    /// The grid is a pasted board that breaks a rule.
    Faulty,
}

/// A sentence, and the cells that it is about.
#[derive(Serialize)]
pub struct Remark {
    kind: Kind,
    text: String,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// The cell takes the pen's number.
    Hint,
    /// The game cannot be won, and any cells hold wrong numbers.
    Lost,
    /// The game went back to before the move to this cell.
    Rewound,
    /// The cells break a rule.
    Fault,
    Note,
}

impl View {
    pub(super) fn reasoning(self, mut deduction: Deduction) -> Self {
        (deduction.reason, deduction.look) =
            (sentence(&deduction.to_string()), sentence(&deduction.look));
        Self {
            deduction: Some(Box::new(deduction)),
            ..self
        }
    }

    pub(super) fn advising(
        self,
        kind: Kind,
        text: &str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        Self {
            advice: Some(Remark {
                kind,
                text: sentence(text),
                cells: cells.into_iter().collect(),
            }),
            ..self
        }
    }
}

impl History {
    pub fn view(&self) -> View {
        let (game, pen) = (&self.game, self.pen());
        let legal: Vec<Cell> = pen
            .into_iter()
            .flat_map(|pen| game.places_for(pen))
            .collect();
        let given = self.start.board();
        View {
            link: self.link(),
            shared: self.link_with(self.standing(), self.saved.helped),
            puzzle: game.is_puzzle().then(|| self.link_with(Vec::new(), false)),
            mended: None,
            title: self.saved.title.clone(),
            board_key: format!(
                "{}-{:08x}",
                given.size(),
                crc32fast::hash(given.to_string().as_bytes())
            ),
            grid: game.board().clone(),
            clues: given.steps().into_iter().map(|(_, cell)| cell).collect(),
            path: (1..=game.last_step())
                .map(|step| game.cell_of(step))
                .collect(),
            status: match pen {
                None => Status::Won,
                Some(_) if legal.is_empty() => Status::Stuck,
                Some(_) => Status::Playing,
            },
            pen,
            legal,
            anchors: pen.into_iter().flat_map(|pen| game.beside(pen)).collect(),
            latest: self.latest().map(|(_, cell)| cell),
            filled: game.board().steps().len(),
            closed: game.board().verify().is_closed(),
            helped: self.saved.helped,
            finished: matches!(self.made().last(), Some(Move::Finish(_))),
            untouched: self.is_untouched(),
            can_undo: !self.made().is_empty(),
            can_redo: self.saved.undone > 0,
            advice: None,
            deduction: None,
            notes: Vec::new(),
        }
    }
}

//! A game from a board that was pasted or opened.

use crate::page::link::{Link, Sheet, damaged};
use crate::{Board, Cell, Format, Output, Reader, Size, Square, Watch};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use super::boards::size_title;
use super::history::blank_of;
use super::view::{Kind, Status};
use super::{History, View, slip};
use crate::page::refusal::{field, sentence};
use crate::page::{Opened, Refusal, fields, open, optional};

/// The reader holds a file's lines, and no board that the page plays on has so many.
const MAX_LINES: usize = 30_000;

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
    pub(in crate::page) fn read(&self, watch: Watch<'_>) -> Result<Opened, Refusal> {
        let bytes = BASE64_STANDARD.decode(&self.bytes).map_err(Refusal::new)?;
        if let Some(link) = Link::among_words(&String::from_utf8_lossy(&bytes)) {
            return open(link.map_err(fields::about("Link"))?, watch);
        }
        if bytes.iter().filter(|byte| b"\n\r".contains(byte)).count() > MAX_LINES {
            return Err(Refusal::new(
                "this has more lines than any board that the page plays on; “tilehop verify” reads it",
            ));
        }
        let mark = |field: &Option<String>| {
            // A blank is a mark too.
            let blank = (field.as_deref() == Some(" ")).then_some(' ');
            let typed =
                optional(field.as_deref()).map_err(|_| Refusal::new("a mark is one character"));
            typed.map(|mark| mark.or(blank))
        };
        let size = self.size.as_deref().filter(|size| !size.trim().is_empty());
        let reader = Reader::new()
            .holes(mark(&self.holes)?)
            .empty(mark(&self.empty)?)
            .size(
                size.map(fields::size)
                    .transpose()
                    .map_err(fields::about("Size"))?,
            )
            .from_zero(self.from_zero);
        let found = reader.read_one(&*bytes)?;
        let notes = found
            .notes
            .iter()
            .map(|note| sentence(&note.worded(field)))
            .collect();
        Ok(Opened::Game(View {
            notes,
            ..view_of(found.into_playable()?)?
        }))
    }
}

fn board_of(
    Sheet {
        rows,
        cols,
        squares,
    }: &Sheet,
) -> Result<Board, Refusal> {
    let size = Size::new((*rows).into(), (*cols).into())
        .ok()
        .filter(|size| size.cells() == squares.len() as u64);
    let mut squares = squares.iter().map(|square| match *square {
        None => Square::Hole,
        Some(0) => Square::Empty,
        Some(step) => Square::Step(step),
    });
    Board::from_fn(size.ok_or_else(damaged)?, |_| {
        squares.next().unwrap_or(Square::Hole)
    })
    .map_err(|_| damaged())
}

pub fn open_board(sheet: &Sheet) -> Result<View, Refusal> {
    view_of(board_of(sheet)?)
}

pub fn download_board(sheet: &Sheet, format: Format) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    Output::new(format).write_board(&board_of(sheet)?, &mut bytes)?;
    Ok(bytes)
}

/// A board that breaks a rule is shown as it is, with the game that can be made of it.
fn view_of(board: Board) -> Result<View, Refusal> {
    blank_of(&board)?;
    let (mended, text, cells): (History, String, Vec<Cell>) =
        match (slip::find(&board), board.verify().fault()) {
            (Some(slip), _) => (
                History::along(title_of(&board), &board, slip.path)?,
                slip.text,
                vec![slip.cell],
            ),
            (None, Some(fault)) => (
                legal_part(&board)?,
                fault.to_string(),
                [fault.cell()]
                    .into_iter()
                    .chain(fault.other_cell())
                    .collect(),
            ),
            (None, None) => return Ok(legal_part(&board)?.view()),
        };
    let square =
        |cell: Cell| (board[cell] != Square::Hole).then(|| board[cell].step().unwrap_or(0));
    let size = board.size();
    let sheet = Sheet {
        rows: size.rows() as u16,
        cols: size.cols() as u16,
        squares: size.iter().map(square).collect(),
    };
    let link = Link::Board(sheet).to_string();
    let view = View {
        shared: link.clone(),
        link,
        mended: Some(mended.link()),
        puzzle: None,
        status: Status::Faulty,
        grid: board,
        pen: None,
        legal: Vec::new(),
        anchors: Vec::new(),
        can_undo: false,
        ..mended.view()
    };
    Ok(view.advising(Kind::Fault, &text, cells))
}

fn title_of(board: &Board) -> String {
    format!("Your board, {}", size_title(board.size()))
}

/// A game up to its first fault, or a puzzle without the clues that break a rule.
fn legal_part(board: &Board) -> Result<History, Refusal> {
    let (mut game, title, steps) = (blank_of(board)?, size_title(board.size()), board.steps());
    let possible: Vec<_> = steps
        .iter()
        .filter(|&&(step, _)| step <= game.last_step())
        .collect();
    // A mistyped number leaves a gap too, but as many numbers as a game that long would have.
    let has_gaps = possible
        .last()
        .is_some_and(|&&(step, _)| step > steps.len() as u64);
    if !has_gaps {
        let mut path = Vec::new();
        for &&(step, cell) in &possible {
            if step == path.len() as u64 + 1 && game.write(step, cell).is_ok() {
                path.push(cell);
            }
        }
        return History::along(title_of(board), board, path);
    }
    for &&(step, cell) in &possible {
        // A clue that breaks a rule is left out.
        let _ = game.write(step, cell);
    }
    History::new(format!("Your puzzle, {title}"), game.board().clone())
}

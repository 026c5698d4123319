//! Random tours, games, puzzles and shapes, in every combination of the parts of a layout.
//!
//! `boards` makes a board and `layout` writes it out. `doubts` then says what the reader may do with that text. It
//! works from the board and the layout alone, so a reader that refuses a clear text fails as one that misreads it does.

mod boards;
mod doubts;
mod layout;

use boards::Boards;
use doubts::Doubt;
use layout::Layout;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tilehop::{Advice, Board, Found, Reader};

use super::readings;

type Dice = Xoshiro256PlusPlus;

/// How many failures are shown in full.
const FAILURES_SHOWN: usize = 5;

#[test]
fn every_layout_gives_the_same_board_or_is_truly_ambiguous() {
    let mut dice = Dice::seed_from_u64(1);
    let boards = Boards::new();
    let mut failures = Vec::new();
    let mut clear_texts = 0;
    let layouts = Layout::all(&mut dice);
    for layout in &layouts {
        let board = boards.random(&mut dice);
        if !layout.can_show(&board) {
            continue;
        }
        let text = layout.write(&board);
        let doubt = doubts::of(&board, layout);
        clear_texts += usize::from(doubt == Doubt::None);
        if let Err(failure) = check(&text, &board, doubt) {
            failures.push(format!(
                "{failure}\n{doubt:?}, {}, {layout:?}\n{text}",
                board.size()
            ));
        }
    }
    let shown = &failures[..failures.len().min(FAILURES_SHOWN)];
    assert!(
        failures.is_empty(),
        "{} failures, such as:\n\n{}",
        failures.len(),
        shown.join("\n")
    );
    assert!(
        5 * clear_texts > 4 * layouts.len(),
        "only {clear_texts} of {} are clear",
        layouts.len()
    );
}

fn check(text: &str, board: &Board, doubt: Doubt) -> Result<(), String> {
    match Reader::new().read_one(text.as_bytes()) {
        Ok(found) if board_of(&found) == *board => Ok(()),
        Ok(found) => check_other_board(text, board, doubt, &found),
        Err(refusal) => {
            check_refusal(text, board, doubt).map_err(|fault| format!("{fault}: {refusal}"))
        }
    }
}

/// Another board is right only where the text is the usual way to write that one. Unless it is square, a note must
/// then name the size.
fn check_other_board(text: &str, board: &Board, doubt: Doubt, found: &Found) -> Result<(), String> {
    let size = found.verdict.size;
    let advice = || found.notes.iter().flat_map(|note| note.advice());
    let names_size = advice().any(|advice| matches!(advice, Advice::Size(_)));
    let is_allowed = match doubt {
        Doubt::UsualFor(usual) => size == usual && (names_size || size.rows() == size.cols()),
        Doubt::UnseenEdge => names_size,
        Doubt::None | Doubt::TwoReadings | Doubt::UnseenColumns => false,
    };
    if !is_allowed {
        return Err(format!("misread as {}", found.verdict));
    }
    check_stated_size(text, board).map_err(String::from)
}

fn check_refusal(text: &str, board: &Board, doubt: Doubt) -> Result<(), &'static str> {
    match doubt {
        Doubt::None | Doubt::UsualFor(_) => Err("refused, though it is clear"),
        Doubt::UnseenColumns => Ok(()),
        Doubt::UnseenEdge => check_stated_size(text, board),
        Doubt::TwoReadings => {
            let readings = readings(Reader::new(), text);
            if !readings.contains(board) {
                return Err("no setting in the refusal gives the board");
            }
            if readings.iter().all(|reading| reading == board) {
                return Err("the refusal gives only one reading");
            }
            Ok(())
        }
    }
}

fn check_stated_size(text: &str, board: &Board) -> Result<(), &'static str> {
    let readings = readings(Reader::new().size(board.size()), text);
    if readings.contains(board) {
        Ok(())
    } else {
        Err("stating the size does not give the board")
    }
}

fn board_of(found: &Found) -> Board {
    found.clone().into_board().unwrap()
}

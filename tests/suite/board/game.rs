//! Playing a game or a puzzle, move by move.

use serde_json::{from_str, to_string};
use tilehop::{Cell, FaultKind, Game, Request};

use crate::checker::{Place, is_hop};
use crate::games::{Random, board, checked_path, place};
use crate::support::*;

/// Undoes every move of `game`, and returns the cells that it emptied, in the order of play.
fn undo_all(game: &mut Game) -> Vec<Place> {
    let mut undone = Vec::new();
    while let Some(cell) = game.undo() {
        undone.push(place(cell));
    }
    undone.reverse();
    undone
}

/// Checks that `game`, in which `played` is the path so far on a 6x7 board of `cells`, lists and
/// accepts exactly the hops that the checker allows.
fn check_legal_hops(game: &Game, cells: &[Place], played: &[Place]) {
    let is_legal = |cell: &Place| {
        let is_in_reach = played.last().is_none_or(|&last| is_hop(last, *cell));
        is_in_reach && !played.contains(cell)
    };
    let legal: Vec<Place> = cells.iter().copied().filter(is_legal).collect();
    let listed: Vec<Place> = game.legal_hops().map(place).collect();
    assert_eq!(listed, legal);

    // The extra row and column are off the board.
    for cell in size(7, 8).iter() {
        let is_accepted = game.clone().play(cell).is_ok();
        assert_eq!(is_accepted, legal.contains(&place(cell)), "{cell}");
    }
}

#[test]
fn a_game_allows_exactly_the_legal_hops() {
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let cells = random.shape(6, 7, 10);
        let path = random.game(&cells);
        let empty = board(6, 7, &cells, []);
        let mut game = Game::from_board(empty.clone()).unwrap();
        for (played, &next) in path.iter().enumerate() {
            assert!(!game.is_stuck());
            check_legal_hops(&game, &cells, &path[..played]);
            game.play(cell_of(next)).unwrap();
        }
        assert_eq!(game.is_won(), path.len() == cells.len());
        assert_ne!(game.is_stuck(), game.is_won());

        let finished = board(6, 7, &cells, (1..).zip(path.iter().copied()));
        assert_eq!(game, Game::from_board(finished).unwrap());
        let undone = undo_all(&mut game);
        assert_eq!(undone, path);
        assert_eq!(game.board(), &empty);
    }
}

#[test]
fn a_refused_hop_has_its_kind() {
    let mut game = Game::from_board("1 . . x\n. . . .\n. . . .".parse().unwrap()).unwrap();
    let mut kind = |row, col| game.play(Cell::new(row, col)).unwrap_err().kind();
    assert!(matches!(kind(1, 1), FaultKind::Revisit { earlier: 1, .. }));
    assert_eq!(kind(1, 4), FaultKind::Hole);
    assert!(matches!(kind(1, 2), FaultKind::IllegalHop { from, .. } if from == Cell::new(1, 1)));
}

/// Whether two steps, each with its cell, can both stand on a board.
fn can_coexist((step, cell): (usize, Place), (other_step, other_cell): (usize, Place)) -> bool {
    match step.abs_diff(other_step) {
        0 => false,
        1 => is_hop(cell, other_cell),
        _ => cell != other_cell,
    }
}

/// Tries 300 random numbers in `game`, a 5x6 puzzle of `cells` and `clues`, and erases the cell
/// whenever a number is refused. Checks each move, and returns the numbers that are left standing.
fn write_at_random(
    game: &mut Game,
    cells: &[Place],
    clues: &[(usize, Place)],
    random: &mut Random,
) -> Vec<(usize, Place)> {
    let mut written = Vec::new();
    for _ in 0..300 {
        // Steps 0 and 31 are out of range.
        let step = random.below(32);
        let at = cells[random.below(30)];
        let cell = cell_of(at);
        let mut standing = clues.iter().chain(&written);
        let is_legal =
            (1..=30).contains(&step) && standing.all(|&other| can_coexist((step, at), other));
        let is_offered = game.places_for(step as u64).any(|place| place == cell);
        assert_eq!(is_offered, is_legal);
        let outcome = game.write(step as u64, cell);
        assert_eq!(outcome.is_ok(), is_legal);

        if is_legal {
            written.push((step, at));
        } else {
            let erased = game.erase(cell);
            if let Some(index) = written.iter().position(|&(_, there)| there == at) {
                let (own_step, _) = written.remove(index);
                assert_eq!(erased, Some(own_step as u64));
            } else {
                assert_eq!(erased, None);
            }
        }
        let expected = board(5, 6, cells, clues.iter().chain(&written).copied());
        assert_eq!(game.board(), &expected);
        assert_eq!(game.missing().next(), Some(game.path().len() as u64 + 1));
    }
    written
}

#[test]
fn a_puzzle_takes_exactly_the_numbers_that_break_no_rule_and_keeps_its_clues() {
    let tour = built(&Request::new(size(5, 6))).path;
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let cells = random.shape(5, 6, 0);
        let clues = random.clues(&tour, 6);
        let mut game = Game::from_board(board(5, 6, &cells, clues.iter().copied())).unwrap();
        let written = write_at_random(&mut game, &cells, &clues, &mut random);

        let saved = to_string(&game).unwrap();
        assert_eq!(from_str::<Game>(&saved).unwrap(), game);

        let written_cells: Vec<Place> = written.iter().map(|&(_, at)| at).collect();
        let undone = undo_all(&mut game);
        assert_eq!(undone, written_cells);

        for (step, &at) in (1..).zip(&tour) {
            if !clues.contains(&(step, at)) {
                game.play(cell_of(at)).unwrap();
            }
        }
        assert!(game.is_won());
        assert_eq!(checked_path(game.board(), &cells), tour);
    }
    let illegal_hop = r#"{"clues":[[1,0,0,0]],"written":[[2,[1,2]]]}"#;
    assert!(from_str::<Game>(illegal_hop).is_err());
}

//! Puzzles: unique, graded, minimal, and explained.

use tilehop::{Board, Error, Grade, Outcome, Puzzle, Setter, Solver, Square};

use crate::checker::{Place, is_hop};
use crate::games::{Random, board, checked_path, place};
use crate::oracle::tours;
use crate::solving::{cells_of, small_shape, some_clues};
use crate::support::*;

fn grade_of(board: &Board) -> Option<Grade> {
    Solver::new().explain(board).unwrap().grade
}

fn clues_of(board: &Board) -> Vec<(usize, Place)> {
    board.steps().into_iter().map(|(step, cell)| (step as usize, place(cell))).collect()
}

/// Everything that is promised of a puzzle, bar what the enumerator confirms.
#[track_caller]
fn check(puzzle: &Puzzle) -> Vec<Place> {
    let path = checked_path(&puzzle.solution, &cells_of(&puzzle.board));
    let explanation = Solver::new().explain(&puzzle.board).unwrap();
    assert_eq!(explanation.grade, Some(puzzle.grade));
    let deduced =
        explanation.deductions.iter().map(|deduction| (deduction.step as usize, place(deduction.cell)));
    assert!(deduced.chain(clues_of(&puzzle.board)).all(|(step, cell)| path[step - 1] == cell));
    for (_, cell) in puzzle.board.steps() {
        let mut fewer = puzzle.board.clone();
        fewer.set(cell, Square::Empty).unwrap();
        assert!(grade_of(&fewer).is_none_or(|grade| grade > puzzle.grade), "{puzzle:?} without {cell}");
    }
    assert_eq!(puzzle.board.to_string().parse::<Board>().unwrap(), puzzle.board);
    path
}

#[test]
fn an_enumerator_finds_exactly_the_one_solution() {
    let shapes =
        [size(5, 5), size(4, 9), size(6, 6), size(5, 8), size(7, 7)].map(|size| Board::new(size).unwrap());
    let heart = "x . . x . . x\n. . . . . . .\n. . . . . . .\nx . . . . . x\nx x . . . x x\nx x x . x x x";
    for shape in shapes.into_iter().chain([heart.parse().unwrap()]) {
        for (&grade, seed) in Grade::ALL.iter().flat_map(|grade| (0..8).map(move |seed| (grade, seed))) {
            let puzzle = Setter::of_shape(&shape).unwrap().grade(grade).make(seed).unwrap();
            assert_eq!(tours(&cells_of(&shape), &clues_of(&puzzle.board), false, 2), [check(&puzzle)]);
        }
    }
}

#[test]
fn larger_puzzles_are_unique_and_show_no_blocks() {
    for (board, grade) in [
        (size(10, 10), Grade::Hard),
        (size(10, 10), Grade::Medium),
        (size(4, 20), Grade::Medium),
        (size(20, 20), Grade::Easy),
        (size(20, 13), Grade::Medium),
    ] {
        let puzzle = Setter::new(board).unwrap().grade(grade).make(1).unwrap();
        let path = check(&puzzle);
        assert!(Solver::new().count(&puzzle.board, 2).unwrap().is_unique());
        // A composed tour changes block once in 25 hops.
        let block = |(row, col): Place| ((row - 1) / 5, (col - 1) / 5);
        assert!(5 * path.windows(2).filter(|hop| block(hop[0]) != block(hop[1])).count() > path.len());
    }
}

#[test]
fn deductions_hold_in_every_solution_of_any_clues() {
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let steps = some_clues(&mut random, (rows, cols), &cells);
        let explanation = Solver::new().explain(&board(rows, cols, &cells, steps.iter().copied())).unwrap();
        let solutions = tours(&cells, &steps, false, 50);
        for deduction in &explanation.deductions {
            assert!(
                solutions.iter().all(|path| path[deduction.step as usize - 1] == place(deduction.cell)),
                "seed {seed}"
            );
        }
        let expected = [Outcome::Impossible, Outcome::Solved].get(solutions.len());
        assert!(
            explanation.outcome == Outcome::Unknown || Some(&explanation.outcome) == expected,
            "seed {seed}"
        );
    }
}

#[test]
fn an_easy_reason_is_true_as_it_is_worded() {
    let puzzle = Setter::new(size(9, 9)).unwrap().grade(Grade::Easy).make(0).unwrap();
    let mut known = clues_of(&puzzle.board);
    for deduction in Solver::new().explain(&puzzle.board).unwrap().deductions {
        let at = |step: u64| known.iter().find(|clue| clue.0 == step as usize).unwrap().1;
        let fits = |&cell: &Place| {
            known.iter().all(|clue| clue.1 != cell)
                && numbers(&deduction.reason).into_iter().all(|step| is_hop(at(step), cell))
        };
        assert!(cells_of(&puzzle.board).into_iter().filter(fits).eq([place(deduction.cell)]), "{deduction}");
        known.push((deduction.step as usize, place(deduction.cell)));
    }
}

#[test]
fn a_board_without_such_a_puzzle_says_why() {
    let made =
        |rows, cols, grade| Setter::new(size(rows, cols)).and_then(|setter| setter.grade(grade).make(0));
    assert!(matches!(made(1, 1, Grade::Medium), Err(Error::Unsupported(why)) if why.contains("too small")));
    assert!(
        matches!(made(4, 4, Grade::Easy), Err(Error::NoTour(_)))
            && matches!(made(21, 20, Grade::Easy), Err(Error::Limit(_)))
    );
    assert_eq!(run("puzzle --shape -", "x . . .\n. . . .\n. . . .").code, 1);
}

#[test]
fn the_commands_make_explain_and_hint() {
    let (text, report) = (stdout("puzzle 8 --seed 3"), json(&stdout("puzzle 8 --seed 3 --json")));
    assert_eq!(serde_json::from_value::<Board>(report["grid"].clone()).unwrap(), text.parse().unwrap());
    assert_eq!((&report["grade"], &report["seed"]), (&"medium".into(), &"3".into()));
    assert!(stdout("puzzle 8 --seed 3 -n 2").starts_with(&format!("{text}\n")));

    let explained = json(&run("solve - --explain --json", text.as_str()).out);
    let first = &explained["deductions"][0];
    let at = |part: usize| first["cell"][part].as_u64().unwrap() as usize - 1;
    assert!(explained["grade"] == "medium" && report["solution"][at(0)][at(1)] == first["step"]);
    let hint = run("solve - --hint", text);
    assert!(hint.err.contains(&format!("goes at {}: ", hint.out.trim())), "{}", hint.err);

    let stalled = run("solve - --explain --json", "0 0 0 0 0\n".repeat(5));
    assert!(stalled.code == 3 && json(&stalled.out)["grade"].is_null());
}

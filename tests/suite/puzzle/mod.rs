//! Puzzles: unique, graded, minimal, and explained.

use std::collections::{BTreeSet, HashSet};

use tilehop::{
    Board, Cell, Deduction, Error, Grade, Outcome, Puzzle, ReasonKind, Setter, Solver, Square,
};

use crate::checker::{Place, is_hop};
use crate::games::{Random, board, checked_path, place};
use crate::oracle::tours;
use crate::solve::solving::{cells_of, small_shape, some_clues};
use crate::support::*;

fn grade_of(board: &Board) -> Option<Grade> {
    Solver::new().explain(board).unwrap().grade
}

fn clues_of(board: &Board) -> Vec<(usize, Place)> {
    board
        .steps()
        .into_iter()
        .map(|(step, cell)| (step as usize, place(cell)))
        .collect()
}

/// Every way to go on from `route` by `hops` over free cells, and to land on `end` if there is one.
fn all_routes(board: &Board, route: Vec<Cell>, hops: u64, end: Option<Cell>) -> Vec<Vec<Cell>> {
    if hops == 0 {
        return vec![route];
    }
    let may_take = |cell: &Cell| match end {
        Some(end) if hops == 1 => *cell == end,
        _ => board[*cell] == Square::Empty && !route.contains(cell),
    };
    let onward = cells(board.size())
        .filter(|&cell| is_hop(place(cell), place(route[route.len() - 1])))
        .filter(may_take);
    onward
        .flat_map(|cell| all_routes(board, [&route[..], &[cell]].concat(), hops - 1, end))
        .collect()
}

/// The reason is short, and leaves out no route between the numbers that it starts from.
#[track_caller]
fn check_reason(board: &Board, deduction: &Deduction) {
    let Deduction {
        routes,
        reason,
        kind,
        cell,
        taken,
        ..
    } = deduction;
    assert!(
        (1..=8).contains(&routes.len())
            && routes.iter().all(|route| (2..=6).contains(&route.len()))
    );
    assert!(
        routes
            .iter()
            .flat_map(|route| route.windows(2))
            .all(|hop| is_hop(place(hop[0]), place(hop[1])))
    );
    assert!(
        reason.matches(". ").count() <= 1 && reason.len() < 140,
        "{reason}"
    );
    assert!(*taken > 0 && routes[..*taken].iter().all(|route| route.contains(cell)));
    assert_eq!(*taken < routes.len(), deduction.ruled_out.is_some());
    assert!(
        deduction
            .from
            .iter()
            .all(|&from| numbers(&deduction.look).contains(&board[from].step().unwrap()))
    );
    if *kind == ReasonKind::Corner {
        let is_known = |step: u64| {
            step == 0
                || step > board.cells().count() as u64
                || board.steps().iter().any(|known| known.0 == step)
        };
        let is_open = |way: &Cell| {
            board[*way]
                .step()
                .is_none_or(|step| !is_known(step - 1) || !is_known(step + 1))
        };
        let ways: BTreeSet<Cell> = board
            .cells()
            .filter(|&way| is_hop(place(way), place(*cell)))
            .filter(is_open)
            .collect();
        return assert_eq!(ways, [routes[0][0], routes[0][2]].into());
    }
    for route in routes
        .iter()
        .filter(|route| board[route[0]].step().is_some())
    {
        let end = Some(route[route.len() - 1]).filter(|&end| board[end].step().is_some());
        assert!(
            all_routes(board, vec![route[0]], route.len() as u64 - 1, end)
                .iter()
                .all(|route| routes.contains(route)),
            "{deduction}"
        );
    }
}

/// Everything that is promised of a puzzle, bar what the enumerator confirms.
#[track_caller]
fn check(puzzle: &Puzzle) -> Vec<Place> {
    let path = checked_path(&puzzle.solution, &cells_of(&puzzle.board));
    let explanation = Solver::new().explain(&puzzle.board).unwrap();
    assert_eq!(explanation.grade, Some(puzzle.grade));
    let deduced = explanation
        .deductions
        .iter()
        .map(|deduction| (deduction.step as usize, place(deduction.cell)));
    assert!(
        deduced
            .chain(clues_of(&puzzle.board))
            .all(|(step, cell)| path[step - 1] == cell)
    );
    let kinds: HashSet<ReasonKind> = explanation
        .deductions
        .iter()
        .map(|deduction| deduction.kind)
        .collect();
    assert!(puzzle.grade < Grade::Medium || kinds.len() >= 3);
    let mut board = puzzle.board.clone();
    for deduction in &explanation.deductions {
        check_reason(&board, deduction);
        board
            .set(deduction.cell, Square::Step(deduction.step))
            .unwrap();
    }
    let clues = puzzle.board.steps();
    assert_eq!(
        (clues[0].0, clues[clues.len() - 1].0),
        (1, path.len() as u64)
    );
    for &(_, cell) in &clues[1..clues.len() - 1] {
        let mut fewer = puzzle.board.clone();
        fewer.set(cell, Square::Empty).unwrap();
        assert!(
            grade_of(&fewer).is_none_or(|grade| grade > puzzle.grade),
            "{puzzle:?} without {cell}"
        );
    }
    assert_eq!(
        puzzle.board.to_string().parse::<Board>().unwrap(),
        puzzle.board
    );
    path
}

#[test]
fn an_enumerator_finds_exactly_the_one_solution() {
    let shapes = [size(5, 5), size(4, 9), size(6, 6), size(5, 8), size(7, 7)]
        .map(|size| Board::new(size).unwrap());
    let heart =
        "x . . x . . x\n. . . . . . .\n. . . . . . .\nx . . . . . x\nx x . . . x x\nx x x . x x x";
    for shape in shapes.into_iter().chain([heart.parse().unwrap()]) {
        for (&grade, seed) in Grade::ALL
            .iter()
            .flat_map(|grade| (0..4).map(move |seed| (grade, seed)))
        {
            let puzzle = Setter::of_shape(&shape)
                .unwrap()
                .grade(grade)
                .make(seed)
                .unwrap();
            assert_eq!(
                tours(&cells_of(&shape), &clues_of(&puzzle.board), false, 2),
                [check(&puzzle)]
            );
        }
    }
}

#[test]
fn larger_puzzles_are_unique_and_show_no_blocks() {
    for (board, grade) in [
        (size(10, 10), Grade::Expert),
        (size(10, 10), Grade::Hard),
        (size(10, 10), Grade::Medium),
        (size(4, 20), Grade::Medium),
        (size(20, 20), Grade::Beginner),
        (size(20, 13), Grade::Medium),
    ] {
        let puzzle = Setter::new(board).unwrap().grade(grade).make(1).unwrap();
        let path = check(&puzzle);
        assert!(Solver::new().count(&puzzle.board, 2).unwrap().is_unique());
        // A composed tour changes block once in 25 hops.
        let block = |(row, col): Place| ((row - 1) / 5, (col - 1) / 5);
        assert!(
            5 * path
                .windows(2)
                .filter(|hop| block(hop[0]) != block(hop[1]))
                .count()
                > path.len()
        );
    }
}

#[test]
fn deductions_hold_in_every_solution_of_any_clues() {
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let steps = some_clues(&mut random, (rows, cols), &cells);
        let explanation = Solver::new()
            .explain(&board(rows, cols, &cells, steps.iter().copied()))
            .unwrap();
        let solutions = tours(&cells, &steps, false, 50);
        for deduction in &explanation.deductions {
            assert!(
                solutions
                    .iter()
                    .all(|path| path[deduction.step as usize - 1] == place(deduction.cell)),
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
fn hints_follow_the_explanation_and_all_kinds_hold_in_the_solution() {
    let mut kinds = HashSet::new();
    for seed in 0..6 {
        let puzzle = Setter::new(size(8, 8))
            .unwrap()
            .grade(Grade::Expert)
            .make(seed)
            .unwrap();
        let mut board = puzzle.board.clone();
        check(&puzzle);
        for deduction in Solver::new().explain(&puzzle.board).unwrap().deductions {
            assert_eq!(
                Solver::new().hint(&board).unwrap().deduction.as_ref(),
                Some(&deduction)
            );
            board
                .set(deduction.cell, Square::Step(deduction.step))
                .unwrap();
            kinds.insert(deduction.kind);
        }
    }
    assert_eq!(kinds.len(), 7);
    assert_eq!(
        grade_of(&Board::new(size(1, 1)).unwrap()),
        Some(Grade::Beginner)
    );
}

#[test]
fn the_grades_of_one_seed_have_different_solutions_and_a_pack_rises() {
    for seed in 0..20 {
        let solution = |&grade: &Grade| {
            Setter::new(size(5, 5))
                .unwrap()
                .grade(grade)
                .make(seed)
                .unwrap()
                .solution
        };
        assert_eq!(
            Grade::ALL
                .iter()
                .map(solution)
                .collect::<HashSet<Board>>()
                .len(),
            5
        );
    }
    for (args, grades) in [
        (
            "beginner..medium -n 6",
            "beginner beginner easy easy medium medium",
        ),
        ("beginner..expert -n 3", "beginner medium expert"),
        ("hard..easy", "hard medium easy"),
    ] {
        let pack: Vec<_> = stdout(&format!("puzzle 6 --json --grade {args}"))
            .lines()
            .map(json)
            .collect();
        assert!(
            pack.iter()
                .map(|puzzle| &puzzle["grade"])
                .eq(grades.split(' ')),
            "{args}"
        );
        let [grade, seed] = ["grade", "seed"].map(|name| pack[2][name].as_str().unwrap());
        assert_eq!(
            json(&stdout(&format!(
                "puzzle 6 --json --grade {grade} --seed {seed}"
            ))),
            pack[2]
        );
    }
}

#[test]
fn a_board_without_such_a_puzzle_says_why() {
    let made = |rows, cols, grade| {
        Setter::new(size(rows, cols)).and_then(|setter| setter.grade(grade).make(0))
    };
    assert!(
        matches!(made(1, 1, Grade::Medium), Err(Error::Unsupported(why)) if why.contains("too small"))
    );
    assert!(
        matches!(made(4, 4, Grade::Easy), Err(Error::NoTour(_)))
            && matches!(made(21, 20, Grade::Easy), Err(Error::Limit(_)))
    );
    let apart = run("puzzle --shape -", "x . . .\n. . . .\n. . . .");
    assert!(
        apart.code == 1 && apart.err.contains("2,2"),
        "{}",
        apart.err
    );
}

#[test]
fn the_commands_make_explain_and_hint() {
    let (text, report) = (
        stdout("puzzle 8 --seed 3"),
        json(&stdout("puzzle 8 --seed 3 --json")),
    );
    assert_eq!(
        serde_json::from_value::<Board>(report["grid"].clone()).unwrap(),
        text.parse().unwrap()
    );
    assert_eq!(
        (&report["grade"], &report["seed"]),
        (&"medium".into(), &"3".into())
    );
    assert!(stdout("puzzle 8 --seed 3 -n 2").starts_with(&format!("{text}\n")));

    let explained = json(&run("solve - --explain --json", text.as_str()).out);
    let first = &explained["deductions"][0];
    let at = |part: usize| first["cell"][part].as_u64().unwrap() as usize - 1;
    assert!(explained["grade"] == "medium" && report["solution"][at(0)][at(1)] == first["step"]);
    let hint = run("solve - --hint", text.as_str());
    assert!(
        hint.out == format!("{},{}\n", at(0) + 1, at(1) + 1)
            && hint.err.contains(first["reason"].as_str().unwrap())
    );
    let hinted = json(&run("solve - --hint --json", text.as_str()).out);
    assert!(
        hinted["deduction"] == *first
            && hinted["next"]["cell"] == first["cell"]
            && hinted["grid"].is_null()
    );
    let drawn = run("solve - --hint --format svg", text).out;
    let hops: usize = first["routes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|route| route.as_array().unwrap().len() - 1)
        .sum();
    assert!(
        drawn.matches("<path").count() == hops
            && drawn.contains(&format!("{} goes at", first["step"]))
    );

    let loose = run(
        "solve - --hint",
        "1 . . . . .\n".to_owned() + &". . . . . .\n".repeat(4) + ". . . . . 20",
    );
    assert!(
        loose.code == 0 && loose.err.contains("stalls") && loose.out.trim().parse::<Cell>().is_ok()
    );
    let lost = run(
        "solve - --hint",
        "1 . . . .\n. . . . .\n. . 3 . .\n. . . . .\n. . . . .",
    );
    assert!(lost.code == 1 && lost.out.starts_with("impossible"));

    let stalled = run("solve - --explain --json", "0 0 0 0 0\n".repeat(5));
    assert!(stalled.code == 3 && json(&stalled.out)["grade"].is_null());
}

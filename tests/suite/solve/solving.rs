//! The solver's verdicts, against plain enumeration and against known answers.

use std::time::Duration;

use tilehop::{Board, Cell, Outcome, Solution, Solver};

use crate::checker::{Place, is_hop};
use crate::games::{Random, board, checked_path, place};
use crate::oracle::tours;
use crate::support::*;

/// Whether some tour of `cells` agrees with `steps`.
fn has_tour(cells: &[Place], steps: &[(usize, Place)], closed: bool) -> bool {
    !tours(cells, steps, closed, 1).is_empty()
}

pub fn small_shape(random: &mut Random) -> (usize, usize, Vec<Place>) {
    let (rows, cols, percent) = [
        (5, 5, 0),
        (5, 5, 6),
        (5, 6, 12),
        (4, 6, 3),
        (6, 6, 28),
        (4, 4, 70),
    ][random.below(6)];
    let cells = random.shape(rows, cols, percent);
    if cells.is_empty() {
        small_shape(random)
    } else {
        (rows, cols, cells)
    }
}

pub fn some_clues(
    random: &mut Random,
    (rows, cols): (usize, usize),
    cells: &[Place],
) -> Vec<(usize, Place)> {
    // Clues from a real tour, where there is one, with now and then a stray.
    let tour = Solver::new()
        .solve(&board(rows, cols, cells, []))
        .unwrap()
        .tour()
        .map(|tour| checked_path(tour, cells));
    let mut steps: Vec<(usize, Place)> = Vec::new();
    for _ in 0..random.below(6) {
        let step = [
            1,
            cells.len(),
            random.below(cells.len()) + 1,
            random.below(cells.len()) + 1,
        ][random.below(4)];
        let cell = tour
            .as_ref()
            .filter(|_| random.below(5) > 0)
            .map_or(cells[random.below(cells.len())], |tour| tour[step - 1]);
        if steps.iter().all(|&(other, at)| {
            other != step && at != cell && (other.abs_diff(step) > 1 || is_hop(at, cell))
        }) {
            steps.push((step, cell));
        }
    }

    steps
}

#[test]
fn shapes_with_clues_agree_with_enumeration() {
    let mut verdicts = [0; 2];
    for seed in 0..6000 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let closed = random.below(4) == 0;
        let steps = some_clues(&mut random, (rows, cols), &cells);
        let puzzle = board(rows, cols, &cells, steps.iter().copied());
        let (solution, exists) = (
            Solver::new().closed(closed).solve(&puzzle).unwrap(),
            has_tour(&cells, &steps, closed),
        );
        assert_eq!(
            solution.outcome(),
            if exists {
                Outcome::Solved
            } else {
                Outcome::Impossible
            },
            "{puzzle:?} closed: {closed}"
        );
        if exists {
            let path = checked_path(solution.tour().unwrap(), &cells);
            assert!(
                steps.iter().all(|&(step, cell)| path[step - 1] == cell)
                    && (!closed || is_hop(path[0], path[path.len() - 1]))
            );
        }
        verdicts[usize::from(exists)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn lost_games_agree_with_enumeration() {
    for seed in 0..1200 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let (steps, closed): (Vec<_>, bool) = (
            (1..).zip(random.game(&cells)).collect(),
            random.below(4) == 0,
        );
        let solution = Solver::new()
            .closed(closed)
            .solve(&board(rows, cols, &cells, steps.iter().copied()))
            .unwrap();
        let winnable = (0..=steps.len())
            .rev()
            .find(|&played| has_tour(&cells, &steps[..played], closed));
        assert_eq!(
            solution.tour().is_some(),
            winnable == Some(steps.len()),
            "seed {seed}"
        );
        let (tour, next, played) = match solution {
            Solution::Solved { tour, next, .. } => (tour, next, steps.len()),
            Solution::Lost {
                lost_by,
                rescue: Some(rescue),
                ..
            } if lost_by == rescue.kept + 1 => {
                (rescue.tour, Some(rescue.next), rescue.kept as usize)
            }
            Solution::Impossible { .. } if winnable.is_none() => continue,
            other => panic!("seed {seed}: {other}"),
        };
        let path = checked_path(&tour, &cells);
        assert_eq!(Some(played), winnable, "seed {seed}");
        assert!(
            steps[..played]
                .iter()
                .all(|&(step, cell)| path[step - 1] == cell)
        );
        assert_eq!(
            next.map(|(step, cell)| (step as usize, place(cell))),
            path.get(played).map(|&cell| (played + 1, cell))
        );
    }
}

#[test]
fn start_maps_agree_with_enumeration() {
    for seed in 0..300 {
        let (rows, cols, cells) = small_shape(&mut Random::new(seed));
        let starts = Solver::new()
            .closed(seed % 5 == 0)
            .starts(&board(rows, cols, &cells, []));
        let (yes, no): (Vec<Place>, Vec<Place>) = cells
            .iter()
            .partition(|&&cell| has_tour(&cells, &[(1, cell)], seed % 5 == 0));
        assert!(
            starts.cells(Outcome::Solved).map(place).eq(yes)
                && starts.cells(Outcome::Impossible).map(place).eq(no),
            "seed {seed}"
        );
    }
}

pub fn cells_of(board: &Board) -> Vec<Place> {
    cells(board.size())
        .filter(|&cell| board.get(cell) != tilehop::Square::Hole)
        .map(place)
        .collect()
}

/// The answers were computed with OR-Tools CP-SAT.
#[test]
fn known_puzzles_have_their_known_answers() {
    for line in data("puzzles/ANSWERS.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let ran = run(
            &format!("solve tests/data/puzzles/{} --json", fields[0]),
            "",
        );
        let report = json(&ran.out);
        assert_eq!(
            (
                report["verdict"].as_str(),
                report["last_winnable_step"].as_u64()
            ),
            (Some(fields[1]), fields[2].parse().ok())
        );
        assert_eq!(ran.code, i32::from(fields[1] == "impossible"));
        if report["grid"].is_array() {
            checked_path(
                &ran.out.parse().unwrap(),
                &cells_of(&data(&format!("puzzles/{}", fields[0])).parse().unwrap()),
            );
        }
    }
}

#[test]
fn a_shape_of_blocks_needs_no_search() {
    let in_ring = |&(row, col): &Place| {
        row > 2 && col > 1 && !((103..403).contains(&row) && (102..402).contains(&col))
    };
    let ring: Vec<Place> = Random::new(0)
        .shape(502, 501, 0)
        .into_iter()
        .filter(in_ring)
        .collect();
    for (steps, closed) in [
        (vec![], false),
        (vec![], true),
        (vec![(1, (50, 50))], true),
        (vec![(1, (3, 2)), (ring.len(), (4, 2))], false),
    ] {
        let solver = Solver::new().closed(closed).timeout(Duration::ZERO);
        let path = checked_path(
            solver
                .solve(&board(502, 501, &ring, steps.iter().copied()))
                .unwrap()
                .tour()
                .unwrap(),
            &ring,
        );
        assert!(
            steps.iter().all(|&(step, cell)| path[step - 1] == cell)
                && (!closed || is_hop(path[0], path[ring.len() - 1]))
        );
    }
}

#[test]
fn a_few_clues_on_a_large_board_are_honoured() {
    let cells = Random::new(0).shape(40, 40, 0);
    for (steps, closed) in [
        (vec![(1, (3, 3)), (50, (20, 20))], false),
        (vec![(30, (9, 9)), (60, (15, 2)), (1570, (30, 30))], true),
    ] {
        let solver = Solver::new()
            .closed(closed)
            .timeout(Duration::from_secs(600));
        let path = checked_path(
            solver
                .solve(&board(40, 40, &cells, steps.iter().copied()))
                .unwrap()
                .tour()
                .unwrap(),
            &cells,
        );
        assert!(
            steps.iter().all(|&(step, cell)| path[step - 1] == cell)
                && (!closed || is_hop(path[0], path[1599]))
        );
    }
}

#[test]
fn a_plain_obstacle_is_named() {
    let shape = |rows, cols| Random::new(0).shape(rows, cols, 0);
    for (puzzle, reason) in [
        (board(3, 30, &shape(3, 30), []), "a side of 3 is too short"),
        (
            board(10, 10, &shape(10, 10), [(1, (1, 1)), (3, (10, 10))]),
            "step 1 at 1,1 and step 3 at 10,10 are 5 hops apart",
        ),
        (
            board(4, 4, &[(1, 1), (1, 2), (1, 4)], []),
            "no hops lead from 1,1 to 1,2",
        ),
    ] {
        let found = Solver::new().solve(&puzzle).unwrap().to_string();
        assert!(found.contains(reason), "{found}");
    }
}

#[test]
fn the_command_reports_hints_losses_and_timeouts() {
    let game = data("puzzles/game-10x10-01.txt");
    let lost = run("solve -", game.as_str());
    assert!(lost.code == 1 && lost.err.contains("after step 30, by playing 31 at"));
    checked_path(
        &lost.out.parse().unwrap(),
        &cells_of(&game.parse().unwrap()),
    );

    let opening = "1 . . 2 .\n".to_owned() + &". . . . .\n".repeat(4);
    let hint = run("solve - --hint", opening.as_str());
    let cell: Cell = hint.out.trim().parse().unwrap();
    assert!(
        hint.code == 0
            && has_tour(
                &Random::new(0).shape(5, 5, 0),
                &[(1, (1, 1)), (2, (1, 4)), (3, place(cell))],
                false
            )
    );

    let unknown = run("solve - --timeout 0 --json", opening);
    assert_eq!(
        (unknown.code, json(&unknown.out)["verdict"].as_str()),
        (3, Some("unknown"))
    );
    assert_eq!(run("solve -", "1 2 . .\n. . . .\n. . . .").code, 2);
}

/// Solves a board that has a tour, within so much work, and checks the tour.
#[track_caller]
fn solves(side: usize, cells: &[Place], steps: &[(usize, Place)], budget: u64) {
    let solver = Solver::new().timeout(Duration::MAX).budget(budget);
    let path = checked_path(
        solver
            .solve(&board(side, side, cells, steps.iter().copied()))
            .unwrap()
            .tour()
            .unwrap(),
        cells,
    );
    assert!(steps.iter().all(|&(step, cell)| path[step - 1] == cell));
}

#[test]
fn work_grows_in_step_with_the_cells_of_a_board_full_of_clues() {
    for (side, percent) in [(80, 90), (400, 90), (80, 50)] {
        let (mut random, path) = (
            Random::new(0),
            built(&tilehop::Request::new(size(side as u32, side as u32))).path,
        );
        let steps = random.clues(&path, side * side * percent / 100);
        solves(
            side,
            &random.shape(side, side, 0),
            &steps,
            (side * side * (200 - percent) * 4) as u64,
        );
    }
}

#[test]
fn clues_from_a_mixed_tour_are_solved_across_many_chapters_of_steps() {
    for (seed, (side, clues)) in
        (0..).zip([(9, 12), (12, 15), (12, 45), (16, 90), (20, 160)].repeat(4))
    {
        let mut random = Random::new(seed);
        let tour = random.mixed_tour(side);
        solves(
            side,
            &random.shape(side, side, 0),
            &random.clues(&tour, clues),
            2_000_000_000,
        );
    }
}

#[test]
fn a_large_stuck_game_is_placed_exactly() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let cells = random.shape(60, 60, 0);
        let steps: Vec<_> = (1..).zip(random.game(&cells)).collect();
        let solution = Solver::new()
            .budget(500_000_000)
            .solve(&board(60, 60, &cells, steps.iter().copied()))
            .unwrap();
        let Solution::Lost {
            lost_by,
            rescue: Some(rescue),
            ..
        } = solution
        else {
            panic!("{solution}")
        };
        let (kept, path) = (rescue.kept as usize, checked_path(&rescue.tour, &cells));
        assert_eq!(lost_by, rescue.kept + 1);
        assert!(
            steps[..kept]
                .iter()
                .all(|&(step, cell)| path[step - 1] == cell)
        );
    }
}

#[test]
fn moves_agree_with_enumeration() {
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let (mut steps, closed): (Vec<_>, bool) = (
            (1..).zip(random.game(&cells)).collect(),
            random.below(4) == 0,
        );
        steps.truncate(random.below(steps.len()));
        let moves = Solver::new()
            .closed(closed)
            .moves(&board(rows, cols, &cells, steps.iter().copied()))
            .unwrap();
        let is_legal = |&cell: &Place| {
            steps.iter().all(|&(_, at)| at != cell)
                && steps.last().is_none_or(|&(_, last)| is_hop(last, cell))
        };
        let judged = |cell: Place| {
            let wins = has_tour(
                &cells,
                &[&steps[..], &[(steps.len() + 1, cell)]].concat(),
                closed,
            );
            (
                cell,
                if wins {
                    Outcome::Solved
                } else {
                    Outcome::Impossible
                },
            )
        };
        let expected: Vec<_> = cells.iter().copied().filter(is_legal).map(judged).collect();
        assert_eq!(
            moves
                .hops
                .iter()
                .map(|&(cell, outcome)| (place(cell), outcome))
                .collect::<Vec<_>>(),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn the_command_lists_moves() {
    let opening = "1 . . 2 .\n".to_owned() + &". . . . .\n".repeat(4);
    let ran = run("solve - --moves", opening.as_str());
    assert_eq!((ran.code, ran.out.as_str()), (0, "3,2 wins\n4,4 wins\n"));
    assert_eq!(
        json(&run("solve - --moves --json", opening.as_str()).out)["moves"][0],
        json(r#"{"cell":[3,2],"verdict":"solved"}"#)
    );
    assert_eq!(run("solve - --moves --timeout 0", opening).code, 3);
    assert_eq!(
        run("solve - --moves", data("puzzles/game-10x10-01.txt")).code,
        1
    );
    assert_eq!(run("solve - --moves", stdout("tour 6")).code, 0);
}

#[test]
fn a_game_on_a_large_open_board_keeps_its_steps_and_its_holes() {
    let mut random = Random::new(0);
    for (rows, cols, closed) in [(400, 400, false), (483, 507, true)] {
        let mut cells = random.shape(rows, cols, 0);
        cells.retain(|&(row, col)| {
            (row, col) != (rows, 9) && !(row == 200 && col % 7 == 0 && col < 60)
        });
        let game = [(100, 100), (100, 103), (102, 105), (105, 105), (103, 103)];
        let solver = Solver::new()
            .closed(closed)
            .timeout(Duration::from_secs(60));
        let solution = solver
            .solve(&board(rows, cols, &cells, (1..).zip(game)))
            .unwrap();
        let path = checked_path(solution.tour().unwrap(), &cells);
        assert!(path.starts_with(&game) && (!closed || is_hop(path[0], path[path.len() - 1])));
    }
}

#[cfg(unix)]
#[test]
fn a_lack_of_memory_is_not_taken_for_a_lack_of_time() {
    let folder = tempfile::tempdir().unwrap();
    // The holes leave no open ground, which would take little memory.
    let rows = ("0 ".repeat(36) + "x ").repeat(27) + "\n" + &("0 ".repeat(999) + "\n").repeat(36);
    std::fs::write(folder.path().join("shape.txt"), rows.repeat(27)).unwrap();
    for (kilobytes, question) in [
        (50_000, "--starts"),
        (200_000, "--starts"),
        (200_000, ""),
        (200_000, "--count"),
    ] {
        let script =
            format!("ulimit -v {kilobytes}; tilehop solve shape.txt {question} >/dev/null");
        let ran = crate::bin::destinations::shell(folder.path(), &script);
        assert_eq!(ran.status.code(), Some(2), "{script}");
        assert!(
            String::from_utf8(ran.stderr)
                .unwrap()
                .contains("too little memory"),
            "{script}"
        );
    }
}

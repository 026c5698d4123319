//! Counting and listing the ways to complete a board.

use std::time::Duration;

use tilehop::{Board, Count, Solver};

use crate::checker::{self, Place};
use crate::games::{Random, board, checked_path};
use crate::oracle::tours;
use crate::solve::solving::{small_shape, some_clues};
use crate::support::*;

/// Checks the list and the count against `expected`, which is sorted.
#[track_caller]
fn agree(puzzle: &Board, cells: &[Place], closed: bool, expected: &[Vec<Place>]) {
    let (solver, mut listed) = (
        Solver::new().closed(closed).timeout(Duration::MAX),
        Vec::new(),
    );
    let all = solver.all(puzzle, None, |tour| {
        listed.push(checked_path(&tour, cells));
        Ok(())
    });
    listed.sort_unstable();
    assert!(listed == expected, "{puzzle:?} closed: {closed}");
    assert_eq!(
        all.unwrap(),
        solver.count(puzzle, None).unwrap(),
        "{puzzle:?} closed: {closed}"
    );
    let limited = solver.count(puzzle, 2).unwrap();
    assert_eq!(
        (limited.count, limited.exact),
        (expected.len().min(2).into(), expected.len() < 2)
    );
}

#[test]
fn small_boards_agree_with_enumeration() {
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let (steps, closed) = (
            some_clues(&mut random, (rows, cols), &cells),
            random.below(4) == 0,
        );
        let mut expected = tours(&cells, &steps, closed, 20_000);
        // The few boards that have more would take most of the time.
        if expected.len() >= 20_000 {
            continue;
        }
        expected.sort_unstable();
        agree(&board(rows, cols, &cells, steps), &cells, closed, &expected);
    }
}

#[test]
fn boards_that_fall_into_parts_agree_with_enumeration() {
    let mut totals = [0; 3];
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let (side, clues) = [(7, 12), (9, 30), (12, 70)][seed as usize % 3];
        let (cells, tour) = (random.shape(side, side, 0), random.mixed_tour(side));
        let mut steps = random.clues(&tour, clues);
        // The oracle needs no long gap to wander in.
        steps.extend(
            (1..)
                .zip(tour.iter().copied())
                .step_by(7)
                .filter(|clue| !steps.contains(clue))
                .collect::<Vec<_>>(),
        );
        if seed % 4 == 0 {
            random.move_a_clue(&mut steps, &cells);
        }
        let mut expected = tours(&cells, &steps, false, usize::MAX);
        expected.sort_unstable();
        totals[expected.len().min(2)] += 1;
        agree(&board(side, side, &cells, steps), &cells, false, &expected);
    }
    assert!(totals.iter().all(|&boards| boards > 10), "{totals:?}");
}

#[test]
fn the_sweep_counts_millions_for_less_work_than_listing_them() {
    let solver = Solver::new().budget(100_000_000).timeout(Duration::MAX);
    let mut empty = Board::new(size(6, 6)).unwrap();
    assert_eq!(
        solver.count(&empty, None).unwrap().count,
        8_250_272_u32.into()
    );
    assert_eq!(
        solver.closed(true).count(&empty, None).unwrap().count,
        (13_138_u32 * 72).into()
    );
    let (start, next) = ("1,1".parse().unwrap(), "1,4".parse().unwrap());
    empty.set(start, tilehop::Square::Step(1)).unwrap();
    assert_eq!(
        solver.count(&empty, None).unwrap().count,
        Count::new(size(6, 6)).start(start).exact().unwrap()
    );
    empty.set(next, tilehop::Square::Step(2)).unwrap();
    let counted = solver.closed(true).count(&empty, None).unwrap();
    assert_eq!(
        counted.count,
        Count::new(size(6, 6))
            .start(next)
            .end(start)
            .exact()
            .unwrap()
    );
    assert!(
        counted.exact
            && !solver
                .count(&Board::new(size(10, 10)).unwrap(), None)
                .unwrap()
                .exact
    );
}

#[test]
fn a_large_board_gives_different_tours_one_after_another() {
    let (cells, mut tours) = (
        Random::new(0).shape(40, 40, 3),
        std::collections::HashSet::new(),
    );
    let listed = Solver::new().all(&board(40, 40, &cells, []), 50, |tour| {
        tours.insert(checked_path(&tour, &cells));
        Ok(())
    });
    assert!(tours.len() == 50 && !listed.unwrap().exact);
}

#[test]
fn the_command_counts_and_lists() {
    let empty = "0 0 0 0 0\n".repeat(4);
    let answer = |args: &str| {
        let ran = run(&format!("solve - {args}"), empty.as_str());
        (ran.code, ran.out)
    };
    assert_eq!(answer("--count"), (0, "144\n".into()));
    assert_eq!(
        answer("--count --closed --json"),
        (
            0,
            "{\"assumed\":[],\"count\":\"80\",\"exact\":true}\n".into()
        )
    );
    assert_eq!(
        answer("--count --limit 2 --json"),
        (
            0,
            "{\"assumed\":[],\"count\":\"2\",\"exact\":false}\n".into()
        )
    );
    assert_eq!(
        [
            answer("--count --timeout 0").0,
            answer("--all --timeout 0").0,
            answer("--limit 2").0
        ],
        [3, 3, 2]
    );
    for (args, count) in [("--all", 144), ("--all --limit 3", 3)] {
        assert_eq!(
            answer(args)
                .1
                .split("\n\n")
                .filter(|grid| checker::check(5, &numbers(grid)).len() == 20)
                .count(),
            count
        );
    }
    assert_eq!(
        run("verify -", answer("--all --json").1)
            .out
            .matches("complete")
            .count(),
        144
    );
    let none = "0 0 0 0\n".repeat(4);
    assert_eq!(
        (
            run("solve - --count", none.as_str()).out.as_str(),
            run("solve - --all", none).code
        ),
        ("0\n", 1)
    );
}

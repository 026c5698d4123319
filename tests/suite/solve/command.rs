//! The `solve` command: its answers, its messages and its exit codes.

use tilehop::Cell;

use super::samples::{cells_of, has_tour};
use crate::checker;
use crate::games::{Random, checked_path, place};
use crate::support::*;

/// A 5x5 game of two steps.
const OPENING: &str = "1 . . 2 .\n. . . . .\n. . . . .\n. . . . .\n. . . . .\n";

/// Checks that the text `solved` is a tour of the cells of the text `puzzle`.
#[track_caller]
fn assert_covers(solved: &str, puzzle: &str) {
    let cells = cells_of(&puzzle.parse().unwrap());
    checked_path(&solved.parse().unwrap(), &cells);
}

/// The answers were computed with OR-Tools CP-SAT.
#[test]
fn known_puzzles_have_their_known_answers() {
    for line in data("puzzles/ANSWERS.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [file, verdict, last_winnable, ..] = fields[..] else {
            panic!("{line}")
        };
        let ran = run(&format!("solve tests/data/puzzles/{file} --json"), "");
        let report = json(&ran.out);
        assert_eq!(report["verdict"], verdict, "{file}");
        assert_eq!(
            report["last_winnable_step"].as_u64(),
            last_winnable.parse().ok(),
            "{file}"
        );
        assert_eq!(ran.code, i32::from(verdict == "impossible"), "{file}");

        let has_grid = report["grid"].is_array();
        let was_rescued = report["last_winnable_step"].is_u64();
        assert_eq!(has_grid, verdict == "solved" || was_rescued, "{file}");
        if has_grid {
            assert_covers(&ran.out, &data(&format!("puzzles/{file}")));
        }
    }
}

#[test]
fn the_command_reports_hints_losses_and_timeouts() {
    let game = data("puzzles/game-10x10-01.txt");
    let lost = run("solve -", game.as_str());
    assert_eq!(lost.code, 1);
    assert!(lost.err.contains("after step 30, by playing 31 at"));
    assert_covers(&lost.out, &game);

    let hint = run("solve - --hint", OPENING);
    assert_eq!(hint.code, 0);
    let hinted: Cell = hint.out.trim().parse().unwrap();
    let cells = Random::new(0).shape(5, 5, 0);
    let steps = [(1, (1, 1)), (2, (1, 4)), (3, place(hinted))];
    let closed = false;
    assert!(has_tour(&cells, &steps, closed));

    let unknown = run("solve - --timeout 0 --json", OPENING);
    assert_eq!(unknown.code, 3);
    assert_eq!(json(&unknown.out)["verdict"], "unknown");

    let illegal = run("solve -", "1 2 . .\n. . . .\n. . . .");
    assert_eq!(illegal.code, 2);
}

#[test]
fn the_command_lists_moves() {
    let ran = run("solve - --moves", OPENING);
    assert_eq!(ran.code, 0);
    assert_eq!(ran.out, "3,2 wins\n4,4 wins\n");

    let report = json(&run("solve - --moves --json", OPENING).out);
    assert_eq!(
        report["moves"][0],
        json(r#"{"cell":[3,2],"verdict":"solved"}"#)
    );

    assert_eq!(run("solve - --moves --timeout 0", OPENING).code, 3);
    let lost_game = data("puzzles/game-10x10-01.txt");
    assert_eq!(run("solve - --moves", lost_game).code, 1);
    assert_eq!(run("solve - --moves", stdout("tour 6")).code, 0);
}

#[test]
fn the_command_counts_and_lists() {
    let empty = "0 0 0 0 0\n".repeat(4);
    let solve = |args: &str| run(&format!("solve - {args}"), empty.as_str());
    for (args, expected) in [
        ("--count", "144"),
        (
            "--count --closed --json",
            r#"{"assumed":[],"count":"80","exact":true}"#,
        ),
        (
            "--count --limit 2 --json",
            r#"{"assumed":[],"count":"2","exact":false}"#,
        ),
    ] {
        let ran = solve(args);
        assert_eq!(ran.code, 0, "{args}");
        assert_eq!(ran.out, format!("{expected}\n"));
    }
    assert_eq!(solve("--count --timeout 0").code, 3);
    assert_eq!(solve("--all --timeout 0").code, 3);
    assert_eq!(solve("--limit 2").code, 2);

    for (args, count) in [("--all", 144), ("--all --limit 3", 3)] {
        let listed = solve(args).out;
        let grids: Vec<&str> = listed.split("\n\n").collect();
        assert_eq!(grids.len(), count);
        for grid in grids {
            assert_eq!(checker::check(5, &numbers(grid)).len(), 20);
        }
    }
    let verdicts = run("verify -", solve("--all --json").out).out;
    assert_eq!(verdicts.matches("complete").count(), 144);

    let without_tours = "0 0 0 0\n".repeat(4);
    assert_eq!(run("solve - --count", without_tours.as_str()).out, "0\n");
    assert_eq!(run("solve - --all", without_tours).code, 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_memory_is_not_taken_for_a_lack_of_time() {
    let folder = tempfile::tempdir().unwrap();
    // The holes leave no open ground, which would take little memory.
    let row_with_holes = ("0 ".repeat(36) + "x ").repeat(27) + "\n";
    let open_row = "0 ".repeat(999) + "\n";
    let band = row_with_holes + &open_row.repeat(36);
    std::fs::write(folder.path().join("shape.txt"), band.repeat(27)).unwrap();
    for (kilobytes, question) in [
        (50_000, "--starts"),
        (200_000, "--starts"),
        (200_000, ""),
        (200_000, "--count"),
    ] {
        let script =
            format!("ulimit -v {kilobytes}; tilehop solve shape.txt {question} >/dev/null");
        let ran = crate::bin::unix::shell::shell(folder.path(), &script);
        assert_eq!(ran.status.code(), Some(2), "{script}");
        let refusal = String::from_utf8(ran.stderr).unwrap();
        assert!(refusal.contains("too little memory"), "{script}");
    }
}

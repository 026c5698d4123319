//! The commands that make, explain and hint at puzzles.

use tilehop::{Board, Cell};

use crate::support::*;

#[test]
fn the_grades_of_a_pack_run_from_the_first_to_the_last() {
    for (args, expected) in [
        (
            "beginner..medium -n 6",
            "beginner beginner easy easy medium medium",
        ),
        ("beginner..expert -n 3", "beginner medium expert"),
        ("hard..easy", "hard medium easy"),
    ] {
        let text = stdout(&format!("puzzle 6 --json --grade {args}"));
        let pack: Vec<_> = text.lines().map(json).collect();
        let grades: Vec<_> = pack
            .iter()
            .map(|puzzle| puzzle["grade"].as_str().unwrap())
            .collect();
        assert_eq!(grades.join(" "), expected, "{args}");

        // A puzzle of a pack can be made again alone, from its grade and its seed.
        let grade = grades[2];
        let seed = pack[2]["seed"].as_str().unwrap();
        let alone = stdout(&format!("puzzle 6 --json --grade {grade} --seed {seed}"));
        assert_eq!(json(&alone), pack[2]);
    }
}

#[test]
fn the_commands_make_explain_and_hint() {
    let text = stdout("puzzle 8 --seed 3");
    let report = json(&stdout("puzzle 8 --seed 3 --json"));
    let board: Board = serde_json::from_value(report["grid"].clone()).unwrap();
    assert_eq!(board, text.parse().unwrap());
    assert_eq!(report["grade"], "medium");
    assert_eq!(report["seed"], "3");
    assert!(stdout("puzzle 8 --seed 3 -n 2").starts_with(&format!("{text}\n")));

    let explained = json(&run("solve - --explain --json", text.as_str()).out);
    assert_eq!(explained["grade"], "medium");
    let first = &explained["deductions"][0];
    let row = first["cell"][0].as_u64().unwrap() as usize;
    let col = first["cell"][1].as_u64().unwrap() as usize;
    assert_eq!(report["solution"][row - 1][col - 1], first["step"]);

    // In every format, the hint is the first deduction of the explanation.
    let hint = run("solve - --hint", text.as_str());
    assert_eq!(hint.out, format!("{row},{col}\n"));
    assert!(hint.err.contains(first["reason"].as_str().unwrap()));

    let hinted = json(&run("solve - --hint --json", text.as_str()).out);
    assert_eq!(hinted["deduction"], *first);
    assert_eq!(hinted["next"]["cell"], first["cell"]);
    assert!(hinted["grid"].is_null());

    let drawn = run("solve - --hint --format svg", text).out;
    let routes = first["routes"].as_array().unwrap();
    let hops: usize = routes
        .iter()
        .map(|route| route.as_array().unwrap().len() - 1)
        .sum();
    assert_eq!(drawn.matches("<path").count(), hops);
    assert!(drawn.contains(&format!("{} goes at", first["step"])));
}

#[test]
fn the_commands_say_when_deductions_stall_or_the_board_is_lost() {
    let two_clues = format!("1 . . . . .\n{}. . . . . 20", ". . . . . .\n".repeat(4));
    let loose = run("solve - --hint", two_clues);
    assert_eq!(loose.code, 0);
    assert!(loose.err.contains("stalls"));
    assert!(loose.out.trim().parse::<Cell>().is_ok());

    let lost = run(
        "solve - --hint",
        "1 . . . .\n. . . . .\n. . 3 . .\n. . . . .\n. . . . .",
    );
    assert_eq!(lost.code, 1);
    assert!(lost.out.starts_with("impossible"));

    let stalled = run("solve - --explain --json", "0 0 0 0 0\n".repeat(5));
    assert_eq!(stalled.code, 3);
    assert!(json(&stalled.out)["grade"].is_null());
}

//! Games and puzzles, played as the page plays them.

use serde_json::{Value, json};
use tilehop::Request;

use crate::page::client::{Server, check_won};
use crate::support::{built, numbers, size, stdout};
use crate::write::formats::plain_rows;

#[test]
fn every_board_that_is_offered_can_be_won() {
    let server = Server::start();
    let shapes = server.answer(json!({ "ask": "shapes" }));
    let mut boards = Vec::new();
    for shape in shapes.as_array().unwrap() {
        boards.push(shape["name"].as_str().unwrap().to_owned());
    }
    assert!(!boards.is_empty(), "no shape is offered");
    for rows in 5..=20 {
        for cols in 5..=20 {
            boards.push(format!("{rows}x{cols}"));
        }
    }
    for board in boards {
        let game = server.answer(json!({ "ask": "newGame", "board": board }));
        check_won(&server.act(&game, json!({ "do": "finish" })));
    }
}

#[test]
fn the_daily_puzzle_follows_the_week() {
    let server = Server::start();
    // A Monday, a Tuesday that is a leap day, and a Wednesday and a Thursday in the new year.
    for ([year, month, day], options) in [
        ([2027, 3, 1], "7 --grade beginner --seed 20270301"),
        ([2028, 2, 29], "8 --grade easy --seed 20280229"),
        ([2025, 1, 1], "7 --grade medium --seed 20250101"),
        ([2026, 12, 31], "8 --grade medium --seed 20261231"),
    ] {
        let game =
            server.answer(json!({ "ask": "daily", "year": year, "month": month, "day": day }));
        let printed = crate::support::json(&stdout(&format!("puzzle {options} --json")));
        assert!(game["grid"].is_array());
        assert_eq!(game["grid"], printed["grid"]);
    }
}

/// The last cell among the coach's `marks` that has `verdict`.
fn last_marked<'a>(marks: &'a Value, verdict: &str) -> Option<&'a Value> {
    let marks = marks.as_array().unwrap();
    let mark = marks.iter().rfind(|mark| mark["verdict"] == verdict)?;
    Some(&mark["cell"])
}

#[test]
fn a_puzzle_with_many_solutions_marks_only_the_real_mistake() {
    let server = Server::start();
    let mut sound = server.paste("1 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 25");
    // Play winning moves until over five cells are filled, and then the first chance to lose.
    let lost = loop {
        let marks = server.answer(json!({ "ask": "coach", "link": sound["link"] }));
        let filled = sound["filled"].as_u64().unwrap();
        if filled > 5
            && let Some(losing) = last_marked(&marks, "impossible")
        {
            break server.tap(&sound, losing);
        }
        let winning = last_marked(&marks, "solved").unwrap();
        sound = server.tap(&sound, winning);
    };

    let unfinished = server.act(&lost, json!({ "do": "finish" }));
    assert_eq!(unfinished["advice"]["cells"][0], lost["latest"]);
    let marked = server.act(&lost, json!({ "do": "rewind" }));
    assert_eq!(marked["grid"], lost["grid"]);
    let mistake = &marked["advice"]["cells"][0];
    let mended = server.act(&lost, json!({ "do": "erase", "cell": mistake }));
    assert_eq!(mended["grid"], sound["grid"]);
    check_won(&server.act(&mended, json!({ "do": "finish" })));
}

/// The first 41 steps of the 10x10 `grid` as text, with each step miscopied by `slip`.
fn typed(grid: &[u64], slip: impl Fn(u64) -> u64) -> String {
    let copy = |&step: &u64| if step > 41 { 0 } else { slip(step) };
    let steps: Vec<u64> = grid.iter().map(copy).collect();
    plain_rows(&steps, 10, 3, " ")
}

#[test]
fn a_faulty_board_stays_as_shown_names_its_slip_and_can_be_played_on() {
    let server = Server::start();
    let tour = built(&Request::new(size(10, 10)));
    let mistyped =
        |right, wrong| typed(&tour.grid, |step| if step == right { wrong } else { step });
    let skips_20 = typed(&tour.grid, |step| if step >= 20 { step + 1 } else { step });
    let swapped = typed(&tour.grid, |step| match step {
        30 => 31,
        31 => 30,
        _ => step,
    });
    // Each text, the true step of the cell that is marked, and the steps left after mending.
    for (text, marked, filled) in [
        (mistyped(30, 29), 30, 41),
        (mistyped(29, 30), 29, 41),
        (mistyped(15, 51), 15, 41),
        (mistyped(15, 150), 15, 41),
        (skips_20, 20, 41),
        (swapped, 31, 29),
    ] {
        let game = server.paste(&text);
        assert_eq!(game["status"], "faulty", "{text}");
        assert_eq!(
            game["advice"]["cells"][0],
            json!(tour.path[marked - 1]),
            "{text}"
        );

        let shown = server.answer(json!({ "ask": "open", "link": game["link"] }));
        assert_eq!(shown["game"]["grid"], game["grid"], "{text}");
        let mended = server.answer(json!({ "ask": "open", "link": game["mended"] }));
        assert_eq!(mended["game"]["filled"], filled, "{text}");

        let mut steps = numbers(&text);
        steps.retain(|&step| step > 0);
        assert_eq!(numbers(&server.download(&game["link"], "grid")), steps);
    }
    // A step that is left out is no fault.
    assert_eq!(server.paste(&mistyped(15, 0))["status"], "playing");
}

//! Files that hold several boards.

use super::*;
use crate::checker;

#[test]
fn each_board_of_a_file_gets_a_verdict() {
    for side in [1, 6] {
        for format in ["grid", "csv", "json", "path"] {
            let tours = stdout(&format!("tour {side} -n 3 --repeats --format {format}"));
            let ran = run(&format!("verify - --size {side}"), tours);
            assert_eq!(ran.code, 0, "{side} {format}");
            assert_eq!(ran.out.matches("complete").count(), 3, "{side} {format}");
        }
    }

    let whole = plain_grid(100, "");
    let part = plain_grid(9, "0");
    let double_spaced = format!("{part}\n{whole}").replace('\n', "\n\n");
    let ran = run("verify - --json", double_spaced);
    assert_eq!(ran.code, 1);
    let filled: Vec<_> = ran
        .out
        .lines()
        .map(|line| json(line)["filled"].clone())
        .collect();
    assert_eq!(filled, [9, 100]);

    let then_ragged = format!("{whole}\n1 2 3\n4 5 6 7\n");
    assert_eq!(run("verify -", then_ragged).code, 2);
}

#[test]
fn boards_may_follow_one_another_in_any_format() {
    let first: Board = stdout("tour 5").parse().unwrap();
    let objects = stdout("tour 5 -n 3 --format json");
    let grid = stdout("tour 5 --seed 7");
    let values: Vec<serde_json::Value> = objects.lines().map(json).collect();
    let grids: Vec<_> = values.iter().map(|object| &object["grid"]).collect();
    let paths = stdout("tour 5 -n 3 --format path");
    let tuples = paths.trim().replace("\n\n", ")], [(").replace('\n', "), (");
    // A brace or a quote within a string does not end the object.
    let with_notes = objects.replace("\"seed\"", r#""note":"}\"\\","seed""#);
    for (text, count) in [
        (serde_json::to_string(&values).unwrap(), 3),
        (serde_json::to_string_pretty(&values).unwrap(), 3),
        (serde_json::to_string(&grids).unwrap(), 3),
        (serde_json::to_string_pretty(&grids).unwrap(), 3),
        (format!("[[({tuples})]]"), 3),
        (format!("{objects}{grid}{objects}\n{grid}"), 8),
        (format!("{with_notes}{grid}"), 4),
    ] {
        let boards = all_boards(text.as_bytes());
        assert_eq!(boards.len(), count, "{text}");
        assert_eq!(boards[0], first, "{text}");
        for board in boards {
            checker::check(5, &numbers(&board.to_string()));
        }
    }
}

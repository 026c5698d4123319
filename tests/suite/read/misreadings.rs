//! Boards that are easy to misread, and the advice that refusals give.

use std::ops::Range;

use tilehop::{Board, Error, Found, Reader, Request};

use super::boards::readings;
use crate::support::*;

fn read(text: &str) -> Result<Found, Error> {
    Reader::new().read_one(text.as_bytes())
}

#[test]
fn boards_that_are_easy_to_misread_get_their_verdict_or_its_cause() {
    // A line gives a verdict, or the cause of a refusal, or both if either is right.
    for line in data("layouts/EXPECTED.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [file, options, verdict, note, cause] = fields[..] else {
            panic!("{line}")
        };
        let ran = run(
            &format!("verify --json tests/data/layouts/{file} {options}"),
            "",
        );
        if ran.code == 2 {
            assert!(!cause.is_empty(), "{file}: {}", ran.err);
            // The file's name is cut off, since it may hold the words of the cause.
            let message = ran.err.rsplit(file).next().unwrap();
            assert!(message.contains(cause), "{file}: {}", ran.err);
        } else {
            assert_eq!(summary(&json(&ran.out)), verdict, "{file}");
            assert!(ran.err.contains(note), "{file}: {}", ran.err);
        }
    }
}

/// A report of `verify --json` in a few words, such as `partial 5x5 24/25`.
fn summary(report: &serde_json::Value) -> String {
    let verdict = report["verdict"].as_str().unwrap();
    let size = format!("{}x{}", report["rows"], report["cols"]);
    format!("{verdict} {size} {}/{}", report["filled"], report["cells"])
}

#[test]
fn following_the_advice_of_a_refusal_gives_the_board() {
    let empty_rows = ". . . . .\n".repeat(3);
    let with = |mark: &str| format!("My board\n1 . . 2 .\n. {mark} . . .\n{empty_rows}");
    let on_one_line = with(".").replace('\n', " ").replace("My board", "");
    for (text, advice, options, cells) in [
        (with("o"), "--holes o", "--holes o", 24),
        (with(".").replace('.', "?"), "--empty '?'", "--empty ?", 25),
        (with("-1"), "--holes -", "--holes -", 24),
        (on_one_line, "--size", "--size 5", 25),
    ] {
        let refused = run("verify -", text.as_str());
        assert_eq!(refused.code, 2, "{}", refused.err);
        assert!(refused.err.contains(advice), "{}", refused.err);
        // The title is not to blame.
        assert!(!refused.err.contains("My"), "{}", refused.err);

        let verdict = json(&run(&format!("verify - --json {options}"), text).out);
        assert_eq!(verdict["filled"], 2, "{advice}");
        assert_eq!(verdict["cells"], cells, "{advice}");
    }
}

#[test]
fn commas_between_zeros_are_not_always_decimal() {
    for row in ["0,0,x,0,0\n", "x,0,0,.,0\n", "0,0,_,0,0\n"] {
        let verdict = read(&row.repeat(5)).unwrap().verdict;
        assert_eq!(verdict.size, size(5, 5), "{row}");
    }
    let list = read("0,0 3,0\n6,0 9,0\n12,0 15,0\n18,0 21,0").unwrap();
    assert_eq!(list.verdict.filled, 8);
    assert_eq!(list.verdict.fault(), None);
}

#[test]
fn a_list_of_rows_that_breaks_off_has_a_note() {
    let rows = "[[1,0,0,2,0],\n[0,0,0,0,0],\n[0,0,0,0,0],\n[0,0,0,3,0]";
    for (ending, is_noted) in [(",", true), ("", true), ("]", false)] {
        let notes = read(&format!("{rows}{ending}")).unwrap().notes;
        assert_eq!(
            notes.iter().any(|note| note.contains("never closed")),
            is_noted,
            "{ending}"
        );
    }
}

/// The columns `cols` of `tour`, as R prints a matrix.
fn r_matrix(tour: &Checked, cols: Range<usize>) -> String {
    let mut text: String = cols.clone().map(|col| format!(" [,{}]", col + 1)).collect();
    text.push('\n');
    let width = tour.tour.size().cols() as usize;
    for (label, row) in (1..).zip(tour.grid.chunks(width)) {
        text += &format!("[{label},]");
        for step in &row[cols.clone()] {
            text += &format!(" {step:15}");
        }
        text.push('\n');
    }
    text
}

#[test]
fn a_large_r_matrix_is_read_if_it_is_in_one_part() {
    let tour = built(&Request::new(size(400, 400)));
    let whole = read(&r_matrix(&tour, 0..400)).unwrap();
    assert!(whole.verdict.is_complete());
    for width in [200, 10] {
        let parts: String = (0..400)
            .step_by(width)
            .map(|left| r_matrix(&tour, left..left + width))
            .collect();
        let refusal = read(&parts).unwrap_err().to_string();
        assert!(refusal.contains("in one part"), "{refusal}");
    }
}

#[test]
fn a_large_game_with_blank_cells_is_in_doubt_if_a_comma_ends_every_row() {
    let tour = built(&Request::new(size(600, 600)));
    let field = |&step: &u64| {
        if step % 10 == 0 {
            ",".into()
        } else {
            format!("{step},")
        }
    };
    let text: String = tour
        .grid
        .chunks(600)
        .map(|row| row.iter().map(field).collect::<String>() + "\n")
        .collect();
    let sizes: Vec<_> = readings(Reader::new(), &text)
        .iter()
        .map(Board::size)
        .collect();
    assert_eq!(sizes, [size(600, 601), size(600, 600)]);
}

#[test]
fn a_missing_value_means_the_same_in_every_format() {
    let from_json = stdout("draw tests/data/layouts/nulls.json");
    assert!(from_json.contains('.'));
    let from_array = stdout("draw tests/data/layouts/nan.npy");
    assert_eq!(from_array, from_json);
    let from_text = run("draw -", from_json.replace('.', "NA")).out;
    assert_eq!(from_text, from_json);
}

#[test]
fn a_table_of_steps_keeps_the_note_on_how_its_steps_count() {
    for last in ["4,4,2", "4,4,3"] {
        let ran = run(
            "verify - --base 0",
            format!("row,col,step\n1,1,0\n1,4,1\n{last}\n"),
        );
        assert!(ran.err.contains("one more than in the file"), "{}", ran.err);
    }
}

#[test]
fn an_empty_row_of_json_is_named_as_empty() {
    run("verify -", r#"{"grid":[[]]}"#).assert_failed(2, "row 1 has no cells");
}

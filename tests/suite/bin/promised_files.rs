//! Each file opens in the tool that its extension promises, even if its batch ends short.

use std::io::{Cursor, Seek, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value;
use tilehop::{Builder, Error, Format, Output, Request, Watch};

use crate::bin::folder::Folder;
use crate::checker;
use crate::support::*;

/// A command that asks for 100 tours of a kind of which there are only 8.
pub const SHORT_BATCH: &str = "tour 5 --start 1,1 --end 2,3 -n 100";

/// A folder that holds `start.txt`, a game with many ways to win, and `games.txt`, four unfinished
/// boards of which two have holes.
fn folder_with_boards() -> Folder {
    let start = "1 . . 2 .\n".to_owned() + &". . . . .\n".repeat(4);
    let one_step_short = stdout("tour 5").replace("25", " .");
    let with_holes = stdout("puzzle 5 --rocks 2 --grade beginner -n 2");
    let folder = Folder::new();
    folder.write("start.txt", &start);
    folder.write("games.txt", [start, one_step_short, with_holes].join("\n"));
    folder
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(json).collect()
}

/// The rows of a table, below its header. The CSV reader fails if their lengths differ.
fn table_rows(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    reader
        .records()
        .map(|row| row.unwrap().iter().map(str::to_owned).collect())
        .collect()
}

/// The number of tours in an npy stack. Each is checked, and so is the count in the header.
pub fn tours_in_stack(mut bytes: &[u8]) -> usize {
    let array = npyz::NpyFile::new(&mut bytes).unwrap();
    let &[count, rows, cols] = array.shape() else {
        panic!("this is not a stack")
    };
    let steps: Vec<u32> = array.into_vec().unwrap();
    assert!(bytes.is_empty(), "there is more than the header counts");
    for tour in steps.chunks((rows * cols) as usize) {
        checker::check(cols as usize, tour);
    }
    count as usize
}

#[test]
fn several_results_are_one_list_in_a_json_file_and_a_line_each_elsewhere() {
    let folder = folder_with_boards();
    for (args, count) in [
        ("tour -n 1 --json", 1),
        ("tour -n 3000 --json", 3000),
        ("tour 700 -n 2 --json", 2),
        ("tour -n 2 --format plan", 2),
        ("puzzle 6 -n 1 --json", 1),
        ("puzzle 6 --grade beginner..medium --json", 3),
        ("draw games.txt --json", 4),
        ("solve start.txt --all --limit 5 --json", 5),
        ("orderings 10 --json", 24),
    ] {
        let lines = folder.printed(args);
        let values = json_lines(&lines);
        assert_eq!(values.len(), count, "{args}");
        let list = json(&folder.written(args, "a.JSON"));
        assert!(list == Value::Array(values), "{args}");
        assert!(folder.written(args, "a.jsonl") == lines, "{args}");
        assert!(folder.written(args, "a.ndjson") == lines, "{args}");
    }
}

#[test]
fn one_result_is_one_object_and_has_one_line_in_a_file_of_lines() {
    let folder = folder_with_boards();
    for args in [
        "tour",
        "puzzle 6",
        "draw start.txt",
        "solve start.txt",
        "solve start.txt --count",
        "orderings --count",
        "count 5 --by-start",
        "simulate 5 --games 10",
        "tiles export --start 1,1",
    ] {
        let object = json(&folder.printed(&format!("{args} --json")));
        assert!(object.is_object(), "{args}");
        assert_eq!(json(&folder.written(args, "a.json")), object, "{args}");
        assert_eq!(
            json_lines(&folder.written(args, "a.jsonl")),
            [object],
            "{args}"
        );
    }
    folder.written("tiles export --start 1,1", "a.jsonl");
    assert_eq!(
        folder.printed("tiles check a.jsonl"),
        "552 tiles of 5x5, all valid\n"
    );
}

#[test]
fn several_boards_are_one_table_in_a_csv_file() {
    let folder = folder_with_boards();
    for (args, first_columns) in [
        ("puzzle 6 -n 1", "seed,grade"),
        ("puzzle 6 --rocks 2 --grade beginner..easy", "seed,grade"),
        ("draw games.txt", "board"),
        ("solve start.txt --all --limit 5", "board"),
        (
            "tour -n 3 --window 2,3..4,7",
            "seed,start_row,start_col,end_row,end_col",
        ),
        (
            "tour 1000000000 -n 2 --window 7,8..9,12",
            "seed,start_row,start_col,end_row,end_col",
        ),
    ] {
        let table = folder.written(args, "a.csv");
        assert!(
            table.starts_with(&format!("{first_columns},r1c1,r1c2,")),
            "{args}"
        );
        assert_eq!(table, folder.printed(&format!("{args} --format table")));

        let skipped = first_columns.split(',').count();
        let in_table: Vec<String> = table_rows(&table)
            .iter()
            .map(|row| row[skipped..].join(","))
            .collect();
        // A grid's only empty cell is a dot, so that its steps cannot be taken to count from 0.
        let grids = folder
            .written(&format!("{args} --format csv"), "a.csv")
            .replace('.', "0");
        let in_grids: Vec<String> = grids
            .split("\n\n")
            .map(|grid| grid.trim().replace('\n', ","))
            .collect();
        assert_eq!(in_table, in_grids, "{args}");
    }
}

#[test]
fn the_seed_and_grade_in_a_row_make_its_puzzle_again() {
    let rows = table_rows(&stdout("puzzle 6 --grade beginner..easy --format table"));
    assert_eq!(rows.len(), 2);
    for row in rows {
        let again = stdout(&format!(
            "puzzle 6 --seed {} --grade {} --format table",
            row[0], row[1]
        ));
        assert_eq!(table_rows(&again), [row]);
    }
}

#[test]
fn boards_of_different_sizes_are_refused_as_a_table() {
    let boards = stdout("tour 5") + "\n" + &stdout("tour 6");
    let ran = run("draw - --format table", boards);
    ran.assert_failed(2, "5x5 and 6x6");
    assert_eq!(ran.out, "");
}

#[test]
fn lists_and_tables_read_back_with_no_option() {
    let folder = folder_with_boards();
    let mut misread = Vec::new();
    for args in [
        "tour -n 1",
        "tour 7 --rocks 3 -n 2",
        "puzzle 6 -n 1",
        "puzzle 6 --rocks 2 --grade beginner..easy",
        "draw games.txt",
        "solve start.txt --all --limit 5",
    ] {
        let grids = folder.printed(args);
        for name in ["a.json", "a.jsonl", "a.csv"] {
            folder.written(args, name);
            let drawn = folder.tilehop(&format!("draw {name}"));
            let verified = folder.tilehop(&format!("verify {name}"));
            if drawn.out != grids || verified.code > 1 {
                misread.push(format!("{args} -o {name}: {}{}", drawn.err, verified.err));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_seed_in_a_table_survives_a_spreadsheet() {
    for (seed, field) in [
        ("999999999999999", "999999999999999"),
        ("1000000000000007", "1_000_000_000_000_007"),
        ("18446744073709551615", "18_446_744_073_709_551_615"),
    ] {
        for command in ["tour 6", "tour 6 -n 2", "puzzle 6"] {
            let table = stdout(&format!("{command} --format table --seed {seed}"));
            assert_eq!(table_rows(&table)[0][0], field);
            assert_eq!(
                stdout(&format!("{command} --format table --seed {field}")),
                table
            );
        }
    }
    // A spreadsheet keeps 15 digits, so a random seed has no more than that.
    for _ in 0..5 {
        let rows = table_rows(&stdout("tour 5 --format table --seed random"));
        assert!(rows[0][0].len() <= 15, "{}", rows[0][0]);
    }
}

#[test]
fn a_short_batch_is_a_valid_array_in_a_file_or_a_pipe() {
    let folder = folder_with_boards();
    let as_text = folder.tilehop(SHORT_BATCH);
    let args = format!("{SHORT_BATCH} --format npy");
    for (ran, name) in [
        (folder.redirected(&args, "a.npy"), "a.npy"),
        (folder.appended(&args, "b.npy"), "b.npy"),
    ] {
        ran.assert_failed(1, &as_text.err);
        assert_eq!(tours_in_stack(&folder.bytes(name)), 8, "{name}");
    }
    let piped = folder.command(&args).output().unwrap();
    assert_eq!(tours_in_stack(&piped.stdout), 8);
    Ran::from(piped).assert_failed(1, &as_text.err);

    folder.redirected("tour 3 -n 2 --format npy", "none.npy");
    assert!(folder.bytes("none.npy").is_empty());
}

#[test]
fn an_array_that_is_held_back_past_its_memory_arrives_whole() {
    let folder = folder_with_boards();
    let args = "tour 100 -n 500 --timeout 1000 --format npy";
    let piped = folder.command(args).output().unwrap().stdout;
    folder.printed(&format!("{args} -o named.npy"));
    assert!(piped == folder.bytes("named.npy"));
    assert_eq!(tours_in_stack(&piped), 500);
}

#[test]
fn a_batch_that_fails_midway_keeps_every_tour_before_the_failure() {
    // Each builder is cancelled after 40 checks, so both get equally far.
    let checks_left = AtomicU64::new(0);
    let is_cancelled = || checks_left.fetch_sub(1, Ordering::Relaxed) == 0;
    let request = Request::new(size(25, 25)).mix(true);
    let fresh_builder = || {
        checks_left.store(40, Ordering::Relaxed);
        Builder::new(&request).watch(Watch::new().cancel_if(&is_cancelled))
    };
    let builder = fresh_builder();
    let tours = builder.batch(1000).unwrap();
    let finished = tours.take_while(Result::is_ok).count();
    assert!((1..1000).contains(&finished), "{finished}");

    let earlier = b"earlier output";
    let mut out = Cursor::new(Vec::new());
    out.write_all(earlier).unwrap();
    let output = Output::new(Format::Npy).threads(1);
    let outcome = output.write_batch_seekable(&fresh_builder(), 1000, &mut out);
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(out.stream_position().unwrap(), out.get_ref().len() as u64);
    let stack = out.get_ref().strip_prefix(earlier).unwrap();
    assert_eq!(tours_in_stack(stack), finished);
}

#[test]
fn a_short_batch_is_the_pdf_of_those_that_were_found() {
    let folder = folder_with_boards();
    for (args, code) in [
        ("tour 5 --start 1,1 --end 2,3", 1),
        ("puzzle 1 --grade beginner", 3),
        ("puzzle 5 --rocks 24 --blank", 3),
    ] {
        let ran = folder.redirected(&format!("{args} -n 40 --format pdf"), "short.pdf");
        assert_eq!(ran.code, code, "{args}: {}", ran.err);
        let found = numbers(&ran.err)[0];
        folder.printed(&format!("{args} -n {found} -o whole.pdf"));
        assert!(
            folder.bytes("short.pdf") == folder.bytes("whole.pdf"),
            "{args}"
        );
    }
}

#[test]
fn a_path_that_cannot_become_a_file_is_refused_before_any_work() {
    let folder = folder_with_boards();
    std::fs::create_dir(folder.file("old")).unwrap();
    let before = folder.names();
    let illegal_name = if cfg!(windows) {
        "why?.txt".to_owned()
    } else {
        "n".repeat(300)
    };
    for path in [
        "new/",
        "new/.",
        "new/..",
        "new/a.txt",
        "old",
        "old/",
        "start.txt/",
        &illegal_name,
    ] {
        // Had they begun, these would have failed with another message.
        for command in [
            "tour 3",
            "solve missing.txt",
            "draw missing.txt",
            "puzzle 3",
            "orderings 3x90",
        ] {
            let ran = folder.tilehop(&format!("{command} -o {path}"));
            assert_eq!(ran.code, 2, "{command} -o {path}");
            assert!(
                ran.err.contains(&format!("cannot write {path}")),
                "{command}: {}",
                ran.err
            );
        }
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn a_format_for_a_machine_is_refused_with_advice() {
    let folder = folder_with_boards();
    for name in ["a.gcode", "a.DST", "a.hpgl", "a.dxf", "a.pes"] {
        let ran = folder.tilehop(&format!("tour -o {name}"));
        ran.assert_failed(2, "write an SVG");
        assert!(!folder.file(name).exists());
    }
}

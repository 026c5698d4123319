//! The table that holds a batch, with a row for each tour.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::bin::folder::Folder;
use crate::checker;
use crate::support::*;

/// A command that prints three tours.
const THREE_TOURS: &str = "tour 5x6 -n 3 --seed 9";

fn table_of_three() -> String {
    stdout(&format!("{THREE_TOURS} --format table"))
}

#[test]
fn a_table_has_a_row_for_each_tour() {
    let table = table_of_three();
    let (header, rows) = table.split_once('\n').unwrap();
    assert!(header.starts_with("seed,start_row,start_col,end_row,end_col,r1c1,r1c2,"));
    assert!(header.ends_with(",r5c6"));
    assert_eq!(rows.lines().count(), 3);
    for row in rows.lines().map(numbers) {
        let seed = row[0];
        let start = (row[1] as usize, row[2] as usize);
        let end = (row[3] as usize, row[4] as usize);
        let steps = &row[5..];
        let path = checker::check(6, steps);
        assert_eq!(path[0], start);
        assert_eq!(path[29], end);
        assert_eq!(numbers(&stdout(&format!("tour 5x6 --seed {seed}"))), steps);
    }
}

/// What each line of a report by `verify` says after the word "complete".
fn verdicts(report: &str) -> Vec<&str> {
    report
        .lines()
        .map(|line| line.split_once("complete").unwrap().1)
        .collect()
}

#[test]
fn a_table_reads_back_as_spreadsheets_save_it() {
    let table = table_of_three();
    let mut quoted_with_index = String::new();
    for (index, line) in table.lines().enumerate() {
        let fields = line.replace(',', "\",\"");
        quoted_with_index += &format!("\"{index}\",\"{fields}\"\r\n");
    }
    let from_grids = run("verify -", stdout(THREE_TOURS)).out;
    let expected = verdicts(&from_grids);
    assert_eq!(expected.len(), 3);
    for text in [
        table.clone(),
        table.replace(',', ";"),
        table.replace(',', "\t"),
        quoted_with_index,
        format!("\u{feff}My tours\n\n{table},,,\n"),
    ] {
        let ran = run("verify -", text.as_str());
        assert_eq!(ran.code, 0, "{text}");
        assert_eq!(verdicts(&ran.out), expected, "{text}");
    }

    assert_eq!(run("verify -", table.repeat(2)).out.lines().count(), 6);
    let with_rocks = stdout("tour 9 --rocks 7 -n 2 --format table");
    assert_eq!(run("verify -", with_rocks).code, 0);
    let as_tiles = run("tiles check -", stdout("tour 5 -n 40 --format table"));
    assert!(as_tiles.out.starts_with("40 tiles"));
}

#[test]
fn a_damaged_table_is_refused() {
    let table = table_of_three();
    let renamed = run("verify -", table.replace("r5c6", "notes"));
    assert!(renamed.err.contains("no column r5c6"));
    let repeated_step = run("verify -", table.replace(",30", ",29"));
    assert_eq!(repeated_step.code, 1);
    let cut_short = run("verify -", &table[..table.len() - 9]);
    assert!(cut_short.err.contains("line 4: this row is shorter"));
}

#[test]
fn a_batch_streams_and_a_csv_file_of_one_is_a_table() {
    let folder = Folder::new();
    folder.printed("tiles export -o all.json");
    let mut endless = folder.command("tour -n 100000000 --tiles all.json");
    let mut child = endless.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let head: Vec<String> = lines.take(10).map(Result::unwrap).collect();
    assert!(child.wait().unwrap().success());
    checker::check(10, &numbers(&head.join("\n")));

    assert_eq!(
        folder.written("tour -n 3", "t.csv"),
        stdout("tour -n 3 --format table")
    );
    assert_eq!(
        folder.written("tour -n 3 --format csv", "t.csv"),
        stdout("tour -n 3 --format csv")
    );
}

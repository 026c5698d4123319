//! No file is lost or shown to more readers, and no "no" becomes exit 0.

use std::fs::{self, File};
use std::io;
use std::process::Stdio;

use tilehop::{Format, Output, Request};

use crate::bin::folder::{Folder, finish};
use crate::checker;
use crate::support::*;

/// A board with `rows` rows of `cols` empty cells.
fn empty_board(rows: usize, cols: usize) -> String {
    (vec!["."; cols].join(" ") + "\n").repeat(rows)
}

/// The writing end of a pipe whose reader has gone.
fn closed_pipe() -> io::PipeWriter {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    writer
}

#[test]
fn an_output_that_is_an_input_is_refused_by_any_name() {
    let folder = Folder::new();
    let before = folder.written("tour 5", "in.txt");
    fs::hard_link(folder.file("in.txt"), folder.file("hard.txt")).unwrap();
    fs::create_dir(folder.file("sub")).unwrap();
    for args in [
        "solve in.txt --count",
        "solve -",
        "draw hard.txt",
        "tour --tiles in.txt",
        "tour --ordering in.txt",
        "puzzle --shape in.txt",
    ] {
        let input = || File::open(folder.file("in.txt")).unwrap();
        for output in ["in.txt", "hard.txt", "sub/../in.txt"] {
            let ran = finish(folder.command(args).args(["-o", output]).stdin(input()));
            ran.assert_failed(2, "the same file");
        }
        let end = File::options().append(true).open(folder.file("in.txt"));
        let appended = finish(folder.command(args).stdin(input()).stdout(end.unwrap()));
        appended.assert_failed(2, "the same file");
    }
    let verdicts = folder.appended("verify in.txt", "in.txt");
    verdicts.assert_failed(2, "the same file");
    assert_eq!(folder.text("in.txt"), before);

    // The binary cannot tell which file a pipe comes from.
    let mut piped = assert_cmd::Command::from_std(folder.command("draw - -o in.txt"));
    piped.write_stdin(before).assert().success();
}

#[test]
fn an_answer_that_is_cut_short_says_so_and_replaces_nothing() {
    // `shape.txt` is an empty 9x9 board with one hole, and `none.txt` is too thin to have a tour.
    let folder = Folder::new();
    folder.write("old.txt", "precious\n");
    folder.written("puzzle 8", "clues.txt");
    folder.write("empty.txt", empty_board(9, 9));
    folder.write("shape.txt", empty_board(9, 9).replacen('.', "x", 1));
    folder.write("none.txt", empty_board(3, 9));
    let solve = |question: &str| folder.tilehop(&format!("solve {question} -o old.txt"));
    for question in [
        "shape.txt --count",
        "shape.txt --all",
        "shape.txt --starts",
        "shape.txt --moves --json",
        "shape.txt --json",
        "clues.txt --explain",
    ] {
        let ran = solve(&format!("{question} --timeout 0"));
        assert_eq!(ran.code, 3, "{question}");
    }
    assert_eq!(solve("empty.txt --all --timeout 0.2").code, 3);
    assert_eq!(solve("none.txt --all").code, 1);
    let counted = solve("empty.txt --count --timeout 0.2");
    assert_eq!(counted.code, 3);
    assert!(counted.out.starts_with("at least "), "{}", counted.out);
    assert_eq!(folder.text("old.txt"), "precious\n");
    assert_eq!(folder.names().len(), 5);

    // An answer that stops at the limit that was asked for is whole.
    assert_eq!(solve("empty.txt --count --limit 2").code, 0);
    assert_eq!(folder.text("old.txt"), "2\n");
}

#[test]
fn a_verdict_survives_a_closed_pipe() {
    let folder = Folder::new();
    let good = folder.written("tour 5 -n 500", "good.txt");
    let bad = stdout("tour 5").replace("25", "24");
    folder.write("bad.txt", &bad);
    folder.write("late.txt", format!("{good}\n{bad}"));
    folder.write("none.txt", empty_board(3, 5));
    for (args, code) in [
        ("verify good.txt", 0),
        ("verify late.txt", 1),
        ("verify - --json", 1),
        ("tiles check bad.txt", 1),
        ("solve none.txt", 1),
        ("solve none.txt --starts", 1),
        ("orderings 15", 0),
        ("--help", 0),
    ] {
        let input = File::open(folder.file("late.txt")).unwrap();
        let ran = finish(folder.command(args).stdin(input).stdout(closed_pipe()));
        assert_eq!(ran.code, code, "{args}: {}", ran.err);
    }
}

#[test]
fn an_endless_input_is_left_undecided_when_the_pipe_closes() {
    let folder = Folder::new();
    let mut endless = folder.command("tour 5 -n 9999999999 --repeats");
    let mut writer = endless.stdout(Stdio::piped()).spawn().unwrap();
    let tours = writer.stdout.take().unwrap();
    let ran = finish(
        folder
            .command("verify -")
            .stdin(tours)
            .stdout(closed_pipe()),
    );
    assert_eq!(ran.code, 3, "{}", ran.err);
    assert!(writer.wait().unwrap().success());
}

#[test]
fn an_output_that_would_mislead_is_refused() {
    let folder = Folder::new();
    let foreign = ["xls", "DOCX", "tiff", "parquet", "tsv", "gz", "h5", "md"]
        .map(|extension| format!("tour -o t.{extension}"));
    let others = [
        "puzzle --json -o a.pdf",
        "tour --format png -o t.txt",
        "tour --format csv -o t.json",
        "tour --shard 1/2 --seed random",
    ];
    for args in foreign.iter().map(String::as_str).chain(others) {
        let ran = folder.tilehop(args);
        assert_eq!(ran.code, 2, "{args}");
        assert!(!ran.err.contains("cannot write"), "{args}");
        assert!(folder.names().is_empty(), "{args}");
    }

    for (args, name) in [
        ("tour", "t"),
        ("tour", "t.dat"),
        ("tour", "t.seed7"),
        ("tour --format csv", "t.txt"),
        ("tour --format grid", "t.md"),
    ] {
        checker::check(10, &numbers(&folder.written(args, name)));
    }
    assert_eq!(
        folder.written("tour", "t.ndjson"),
        stdout("tour --format json")
    );
}

#[test]
fn no_output_is_shorter_than_was_reckoned() {
    for (rows, cols) in [(1, 1), (4, 5), (12, 12), (23, 37), (10, 1000)] {
        let request = Request::new(size(rows, cols));
        let tour = built(&request);
        for &format in Format::ALL.iter() {
            if matches!(format, Format::Svg | Format::Png | Format::Pdf) {
                continue;
            }
            let output = Output::new(format);
            let least = output.least_bytes(&request, 1);
            let written = tour.bytes(output).len() as u128;
            let case = format!("{rows}x{cols} {format}: {least}, {written}");
            assert!(least <= written, "{case}");
            if !matches!(format, Format::Plan | Format::Table) {
                assert!(written < 2 * least + 200, "{case}");
            }
        }
    }
}

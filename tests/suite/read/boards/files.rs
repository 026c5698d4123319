//! Files that a reader is tempted to make more of than they are, through the command line.

use super::*;
use crate::checker;

/// Runs `command`, with the path of the sample `file` in place of the word `FILE`.
fn run_on(command: &str, file: &str) -> Ran {
    run(
        &command.replace("FILE", &format!("tests/data/misread/{file}")),
        "",
    )
}

#[test]
fn each_gets_its_right_result() {
    for (file, command, code, expected) in [
        (
            "extra-row.txt",
            "verify FILE --json",
            1,
            r#""rows":6,"stuck":false,"verdict":"invalid""#,
        ),
        ("stuck24.json", "verify FILE", 1, "24 of 25 steps"),
        (
            "r-list.txt",
            "verify FILE",
            1,
            "partial: a legal game of 15 of 36 steps on 6x6",
        ),
        ("r-list.txt", "solve FILE --hint", 1, "after step 9"),
        (
            "blank-right-aligned.txt",
            "verify FILE",
            1,
            "26 of 36 steps",
        ),
        (
            "flag-header.txt",
            "verify FILE",
            2,
            "line 1: this is not a row",
        ),
        (
            "index-list.txt",
            "verify FILE --size 5",
            2,
            "cell numbers in step order",
        ),
        (
            "shape-path-list.txt",
            "verify FILE",
            1,
            "--holes . makes holes",
        ),
        (
            "shape-path-list.txt",
            "verify FILE --holes .",
            0,
            "6x6 with 5 holes",
        ),
        (
            "hash-shape.txt",
            "solve FILE",
            2,
            "--empty '#' --holes . for the shape",
        ),
        (
            "hash-unvisited.txt",
            "verify FILE --json",
            0,
            r##""assumed":["read \"#\" as a hole"##,
        ),
        ("ordering-word.csv", "tour --ordering FILE", 2, "line 1"),
        (
            "last-hop.csv",
            "solve FILE --hint",
            2,
            "--base 1 for a game one step short, or --base 0",
        ),
        ("last-hop.csv", "solve FILE --hint --base 1", 0, "3,2"),
        ("last-hop.csv", "verify FILE --base 0", 0, "complete"),
        (
            "stray-mark.txt",
            "solve FILE --hint",
            2,
            "\"_\" stands in 1 cell, first at 1,1",
        ),
        (
            "stray-mark.txt",
            "solve FILE --hint --empty .",
            1,
            "after step 7",
        ),
        ("ten-cells.txt", "solve FILE --hint", 2, "--size"),
        (
            "loop-repeats-start.txt",
            "verify FILE",
            0,
            "a closed tour of 6x6",
        ),
        (
            "cells-with-steps.csv",
            "verify FILE",
            0,
            "a closed tour of 6x6",
        ),
        (
            "list-of-grids.json",
            "verify FILE",
            0,
            "board 2 (line 1): complete: an open tour of 5x5",
        ),
        ("trailing-comma.csv", "verify FILE", 0, "tour of 6x6,"),
        ("trailing-tab.txt", "verify FILE", 0, "tour of 7x7,"),
        (
            "trailing-comma-puzzle.csv",
            "solve FILE",
            2,
            "--size 7x8 for a blank last column, or --size 7x7",
        ),
        (
            "blank-edges-game.csv",
            "solve FILE",
            2,
            "--size 5x6 for a blank last column, or --size 5x5",
        ),
        (
            "fixed-row-of-holes.txt",
            "verify FILE",
            1,
            "18 of 43 steps on 7x7",
        ),
        ("r-na-print.txt", "verify FILE", 1, "6 of 36 steps on 6x6"),
        (
            "packed-dashes.txt",
            "verify FILE",
            1,
            "8 of 36 steps on 6x6",
        ),
        ("footer-dashes.txt", "verify FILE", 0, "tour of 5x5,"),
        (
            "shape-row-labels.txt",
            "verify FILE",
            1,
            "left out the labels",
        ),
        (
            "star-unvisited.txt",
            "verify FILE",
            2,
            "--empty '*' for empty cells, or --holes '*' for holes",
        ),
        (
            "star-unvisited.txt",
            "verify FILE --empty *",
            1,
            "29 of 100 steps on 10x10",
        ),
        ("one.txt", "verify FILE", 2, "--size 1x1"),
        ("one.txt", "verify FILE --size 1", 0, "complete"),
        (
            "game-shape-first.npy",
            "verify FILE",
            1,
            "14 of 36 steps on 6x6",
        ),
        ("ell-alpha.png", "solve FILE", 2, "a picture"),
    ] {
        let ran = run_on(command, file);
        let printed = ran.out + &ran.err;
        assert_eq!(ran.code, code, "{file}: {printed}");
        assert!(printed.contains(expected), "{file}: {printed}");
    }
}

#[test]
fn each_is_toured_on_its_own_board() {
    for (file, command, (rows, cols), cells) in [
        ("blank-edges-game.csv", "solve FILE --size 5x6", (5, 6), 30),
        (
            "trailing-comma-puzzle.csv",
            "solve FILE --size 7",
            (7, 7),
            49,
        ),
        ("bars-blank-edges.txt", "solve FILE", (6, 6), 36),
        ("bars-blank-edges.txt", "solve FILE --size 6", (6, 6), 36),
        ("shape-row-labels.txt", "solve FILE", (7, 7), 43),
        ("blank-edge-4x5.csv", "solve FILE", (4, 5), 20),
        ("zero-one-mask.txt", "solve FILE", (6, 6), 31),
        (
            "hash-shape.txt",
            "solve FILE --empty # --holes .",
            (6, 6),
            31,
        ),
        ("star-empty.txt", "solve FILE", (6, 6), 36),
        ("ten-cells.txt", "solve FILE --size 10", (10, 10), 100),
        ("matlab-ordering.txt", "tour --ordering FILE", (10, 10), 100),
        ("r-ordering.csv", "tour --ordering FILE", (15, 15), 225),
    ] {
        let steps = numbers(&run_on(command, file).out.replace('x', "0"));
        assert_eq!(steps.len(), rows * cols, "{file}");
        let path = checker::path_of(cols, &steps).unwrap();
        assert_eq!(path.len(), cells, "{file}");
    }
}

#[test]
fn a_shape_may_be_a_mask_or_have_spaces_for_holes() {
    let typed = stdout("draw tests/data/misread/ell.txt");
    for file in ["ell-255.npy", "ell-bool.npy"] {
        assert_eq!(run_on("draw FILE", file).out, typed, "{file}");
    }
    let text = data("misread/space-holes.txt");
    let reader = Reader::new().empty('#').holes(' ');
    let verdict = reader.read_one(text.as_bytes()).unwrap().verdict;
    assert_eq!(verdict.size, size(7, 8));
    assert_eq!(verdict.cells, 52);
    assert!(run("solve -", text).err.contains("--empty '#' --holes ' '"));
}

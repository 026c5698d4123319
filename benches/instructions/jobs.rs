//! The jobs that are counted, each with the check of its answer.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tilehop::{Board, Cell, Solver};

use crate::checker;

pub struct Job {
    /// tilehop's arguments, parted by spaces.
    pub args: &'static str,
    /// It panics unless what tilehop printed is right.
    pub check: fn(&[u8]),
}

pub const ALL: &[Job] = &[
    Job {
        args: "tour 3000 --threads 1",
        check: |output| check_grids(output, 3000, 1),
    },
    Job {
        args: "tour 3000 --order hilbert --threads 1",
        check: |output| check_grids(output, 3000, 1),
    },
    Job {
        args: "tour 3000 --format npy --threads 1",
        check: |output| check_npy(output, 3000),
    },
    Job {
        args: "tour 10 -n 20000 --threads 1",
        check: |output| check_grids(output, 10, 20_000),
    },
    Job {
        args: "tour 23x37 -n 300 --threads 1",
        check: |output| check_grids(output, 37, 300),
    },
    Job {
        args: "tour 10 --mix -n 200 --threads 1",
        check: |output| check_grids(output, 10, 200),
    },
    Job {
        args: "tour 150 --rocks 4000 --threads 1",
        check: |output| check_tour_with_holes(output, 150, 18_500),
    },
    Job {
        args: "at 1500 --start 1,1 --end 700,700 --order search --step 1",
        check: |output| assert_eq!(output, b"1,1\n"),
    },
    Job {
        args: "count 6 --threads 1",
        check: |output| assert_eq!(output, b"8250272\n"),
    },
    Job {
        args: "puzzle 10 -n 5",
        check: |output| check_puzzles(output, 5),
    },
    Job {
        args: "solve rocks.txt",
        check: |output| check_tour_with_holes(output, 100, 9_500),
    },
    Job {
        args: "simulate 10 --games 50000 --threads 1 --json",
        check: |output| check_games(output, 50_000),
    },
    Job {
        args: "verify small.txt",
        check: |output| check_verdicts(output, 20_000),
    },
    Job {
        args: "verify small.csv",
        check: |output| check_verdicts(output, 20_000),
    },
    Job {
        args: "verify small.jsonl",
        check: |output| check_verdicts(output, 20_000),
    },
    Job {
        args: "verify large.txt",
        check: |output| check_verdicts(output, 1),
    },
];

/// Writes the files that the jobs read.
pub fn write_inputs(folder: &Path) {
    for args in [
        "tour 10 -n 20000 -o small.txt",
        "tour 10 -n 20000 -o small.csv",
        "tour 10 -n 20000 -o small.jsonl",
        "tour 1414 -o large.txt",
        "tour 100 --rocks 500 -o rocks.txt",
    ] {
        let mut command = Command::new(crate::tilehop());
        command.args(args.split(' ')).current_dir(folder);
        assert!(command.status().unwrap().success(), "{args}");
    }
    // The solver gets the holes, and none of the steps.
    let path = folder.join("rocks.txt");
    let mut shape = String::new();
    for row in std::fs::read_to_string(&path).unwrap().lines() {
        for word in row.split_whitespace() {
            shape += if word == "x" { "x " } else { ". " };
        }
        shape += "\n";
    }
    std::fs::write(path, shape).unwrap();
}

fn text(output: &[u8]) -> &str {
    std::str::from_utf8(output).unwrap()
}

/// A grid's steps, with 0 for a hole.
fn steps(grid: &str) -> Vec<u32> {
    let step = |word: &str| {
        if word == "x" {
            0
        } else {
            word.parse().unwrap()
        }
    };
    grid.split_whitespace().map(step).collect()
}

fn check_grids(output: &[u8], cols: usize, count: usize) {
    let grids: Vec<&str> = text(output).split("\n\n").collect();
    assert_eq!(grids.len(), count);
    for grid in grids {
        checker::check(cols, &steps(grid));
    }
}

fn check_tour_with_holes(output: &[u8], cols: usize, cells: usize) {
    let path = checker::path_of(cols, &steps(text(output))).unwrap();
    assert_eq!(path.len(), cells);
}

fn check_npy(output: &[u8], side: usize) {
    let steps: Vec<u32> = npyz::NpyFile::new(output).unwrap().into_vec().unwrap();
    assert_eq!(checker::check(side, &steps).len(), side * side);
}

fn check_puzzles(output: &[u8], count: usize) {
    let puzzles: Vec<&str> = text(output).split("\n\n").collect();
    assert_eq!(puzzles.len(), count);
    for puzzle in puzzles {
        let board: Board = puzzle.parse().unwrap();
        let is_empty = |cell: Cell| board.get(cell).step().is_none();
        assert!(board.size().iter().any(is_empty));
        assert!(Solver::new().count(&board, 2).unwrap().is_unique());
    }
}

/// The histogram must hold every game, and the best game must keep the rules.
fn check_games(output: &[u8], games: u64) {
    let report: Value = serde_json::from_slice(output).unwrap();
    let histogram = report["histogram"].as_object().unwrap();
    let counted: u64 = histogram.values().filter_map(Value::as_u64).sum();
    assert_eq!(counted, games);

    let rows: Vec<Vec<u32>> = serde_json::from_value(report["grid"].clone()).unwrap();
    let best_game = checker::path_of(rows[0].len(), &rows.concat()).unwrap();
    assert_eq!(report["best"], best_game.len());
}

fn check_verdicts(output: &[u8], count: usize) {
    assert_eq!(text(output).matches("complete: ").count(), count);
}

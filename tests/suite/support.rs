//! What most tests need: tours that the checker has accepted, data files, and runs of the binary.

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};
use sha2::{Digest, Sha256};
use tilehop::{Cell, Output, Request, Size, Tour};

use crate::checker::{self, Place};

pub fn size(rows: u32, cols: u32) -> Size {
    Size::new(rows, cols).unwrap()
}

/// The library's cell for a place whose row and column count from 1.
pub fn cell_of((row, col): Place) -> Cell {
    Cell::new(row as u32, col as u32)
}

/// Every cell of a board, in reading order.
pub fn cells(size: Size) -> impl Iterator<Item = Cell> + Clone {
    (1..=size.rows()).flat_map(move |row| (1..=size.cols()).map(move |col| Cell::new(row, col)))
}

/// A proptest configuration that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A tour that the independent checker has accepted.
pub struct Checked {
    pub tour: Tour,
    /// The step of each cell, in reading order. Holes hold 0.
    pub grid: Vec<u64>,
    /// The cell of each step, with rows and columns counted from 1.
    pub path: Vec<Place>,
}

/// Passes `tour` through the checker. It may have no holes.
#[track_caller]
pub fn checked(tour: Tour) -> Checked {
    let checked = checked_with_holes(tour);
    assert_eq!(
        checked.path.len(),
        checked.grid.len(),
        "some cell has no step"
    );
    checked
}

#[track_caller]
pub fn checked_with_holes(tour: Tour) -> Checked {
    let mut grid = vec![u64::MAX; tour.size().cells() as usize];
    tour.fill(&mut grid).unwrap();
    let path = checker::path_of(tour.size().cols() as usize, &grid).unwrap();
    assert_eq!(path.len() as u64, tour.last_step());
    Checked { tour, grid, path }
}

/// Builds the tour that `request` asks for, and checks it. It may have no holes.
#[track_caller]
pub fn built(request: &Request) -> Checked {
    match request.build() {
        Ok(tour) => checked(tour),
        Err(error) => panic!("{request:?}: {error}"),
    }
}

impl Checked {
    /// The cells of the first step and the last.
    pub fn ends(&self) -> (Cell, Cell) {
        (self.start(), self.end())
    }

    pub fn start(&self) -> Cell {
        cell_of(self.path[0])
    }

    pub fn end(&self) -> Cell {
        cell_of(self.path[self.path.len() - 1])
    }

    pub fn is_closed(&self) -> bool {
        checker::is_hop(self.path[0], self.path[self.path.len() - 1])
    }

    /// Panics unless the tour has those of the ends `start` and `end` that are given.
    #[track_caller]
    pub fn assert_ends(&self, start: Option<Cell>, end: Option<Cell>) {
        if let Some(start) = start {
            assert_eq!(self.start(), start, "{:?}", self.tour);
        }
        if let Some(end) = end {
            assert_eq!(self.end(), end, "{:?}", self.tour);
        }
    }

    /// The 5x5 block of each leg, on a board that divides into them. Blocks count from 0.
    pub fn ordering(&self) -> Vec<Place> {
        let block_of = |&(row, col): &Place| ((row - 1) / 5, (col - 1) / 5);
        let mut blocks: Vec<Place> = self.path.iter().map(block_of).collect();
        blocks.dedup();
        blocks
    }

    /// The steps of a 5x5 block, renumbered from 1 in their order. Blocks count from 0.
    pub fn tile(&self, (row, col): Place) -> Vec<u64> {
        let cols = self.tour.size().cols() as usize;
        let mut steps = Vec::with_capacity(25);
        for grid_row in 5 * row..5 * row + 5 {
            let first = grid_row * cols + 5 * col;
            steps.extend_from_slice(&self.grid[first..first + 5]);
        }
        let rank = |step: &u64| steps.iter().filter(|other| *other <= step).count() as u64;
        steps.iter().map(rank).collect()
    }

    pub fn bytes(&self, output: Output<'_>) -> Vec<u8> {
        let mut bytes = Vec::new();
        output.write_tour(&self.tour, &mut bytes).unwrap();
        bytes
    }

    pub fn text(&self, output: Output<'_>) -> String {
        String::from_utf8(self.bytes(output)).unwrap()
    }
}

/// Every run of digits in `text`, as a number.
pub fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().unwrap())
        .collect()
}

/// The first 16 hexadecimal digits of the SHA-256.
pub fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// The text of a file in `tests/data`.
pub fn data(name: &str) -> String {
    std::fs::read_to_string(format!("tests/data/{name}")).unwrap()
}

/// The lines of a file in `tests/data`, without its comments. Panics if there are none, since a
/// loop over them would then check nothing.
pub fn data_lines(name: &str) -> Vec<String> {
    let text = data(name);
    let cases = text.lines().filter(|line| !line.starts_with('#'));
    let cases: Vec<String> = cases.map(str::to_owned).collect();
    assert!(!cases.is_empty(), "{name} holds no cases");
    cases
}

/// The number of columns of a printed grid that has a number in every cell.
pub fn columns_of(grid: &str) -> usize {
    let first_row = grid.lines().next().unwrap();
    numbers(first_row).len()
}

/// The binary under test. If it is for another processor, `.ci/cross` names a script that runs it in
/// an emulator.
pub const BINARY: &str = match option_env!("TILEHOP_EMULATED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_tilehop"),
};

/// The exit code, standard output and standard error of a command.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code().expect("a signal ended the command"),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Ran {
    /// Panics unless the command exited with `code`, and its standard error contains `words`.
    #[track_caller]
    pub fn assert_failed(&self, code: i32, words: &str) {
        assert_eq!(self.code, code, "expected {words:?}: {}", self.err);
        assert!(self.err.contains(words), "expected {words:?}: {}", self.err);
    }
}

/// Runs the binary with arguments that are parted by spaces.
pub fn run(args: &str, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = Command::new(BINARY);
    command.args(args.split_whitespace()).write_stdin(input);
    Ran::from(command.output().unwrap())
}

/// What the binary prints for `args`. Panics if it fails.
#[track_caller]
pub fn stdout(args: &str) -> String {
    let ran = run(args, "");
    assert_eq!(ran.code, 0, "{args}: {}", ran.err);
    ran.out
}

pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

/// Checks a picture in the docs against what is drawn today. `TILEHOP_REDRAW=1` replaces the
/// picture instead.
#[track_caller]
pub fn is_in_docs(name: &str, picture: &[u8]) {
    let path = format!("docs/{name}");
    if std::env::var_os("TILEHOP_REDRAW").is_some() {
        std::fs::write(&path, picture).unwrap();
    }
    let stored = std::fs::read(&path).unwrap();
    assert!(
        stored == picture,
        "{path} is out of date; set TILEHOP_REDRAW=1"
    );
}

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};
use sha2::{Digest, Sha256};
use tilehop::{Cell, Output, Request, Size, Tour};

use crate::checker::{self, Place};

pub fn size(rows: u32, cols: u32) -> Size {
    Size::new(rows, cols).unwrap()
}

pub fn cells(size: Size) -> impl Iterator<Item = Cell> + Clone {
    (1..=size.rows()).flat_map(move |row| (1..=size.cols()).map(move |col| Cell::new(row, col)))
}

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
    pub grid: Vec<u64>,
    pub path: Vec<Place>,
}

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

#[track_caller]
pub fn built(request: &Request) -> Checked {
    checked(
        request
            .build()
            .unwrap_or_else(|error| panic!("{request:?}: {error}")),
    )
}

impl Checked {
    pub fn ends(&self) -> (Cell, Cell) {
        let cell = |(row, col): Place| Cell::new(row as u32, col as u32);
        (cell(self.path[0]), cell(self.path[self.path.len() - 1]))
    }

    pub fn is_closed(&self) -> bool {
        checker::is_hop(self.path[0], self.path[self.path.len() - 1])
    }

    /// The 5x5 block of each leg, on a board that divides into them.
    pub fn ordering(&self) -> Vec<Place> {
        let mut blocks: Vec<Place> = self
            .path
            .iter()
            .map(|&(row, col)| ((row - 1) / 5, (col - 1) / 5))
            .collect();
        blocks.dedup();
        blocks
    }

    /// The steps of a 5x5 block, renumbered from 1 in their order.
    pub fn tile(&self, (row, col): Place) -> Vec<u64> {
        let cols = self.tour.size().cols() as usize;
        let steps: Vec<u64> = (0..25)
            .map(|cell| self.grid[(5 * row + cell / 5) * cols + 5 * col + cell % 5])
            .collect();
        steps
            .iter()
            .map(|step| steps.iter().filter(|other| *other <= step).count() as u64)
            .collect()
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

pub fn data(name: &str) -> String {
    std::fs::read_to_string(format!("tests/data/{name}")).unwrap()
}

pub const BINARY: &str = env!("CARGO_BIN_EXE_tilehop");

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs the binary with arguments that are parted by spaces.
pub fn run(args: &str, input: impl Into<Vec<u8>>) -> Ran {
    let output = Command::new(BINARY)
        .args(args.split_whitespace())
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Ran {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
pub fn stdout(args: &str) -> String {
    let ran = run(args, "");
    assert_eq!(ran.code, 0, "{args}: {}", ran.err);
    ran.out
}

pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

/// Checks a picture in the docs against what is drawn today. `TILEHOP_REDRAW=1` replaces it instead.
#[track_caller]
pub fn is_in_docs(name: &str, picture: &[u8]) {
    let path = format!("docs/{name}");
    if std::env::var_os("TILEHOP_REDRAW").is_some() {
        std::fs::write(&path, picture).unwrap();
    }
    assert!(
        std::fs::read(&path).unwrap() == picture,
        "{path} is out of date; set TILEHOP_REDRAW=1"
    );
}

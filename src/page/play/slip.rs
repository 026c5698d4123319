//! Finds the one slip of the pen that makes a pasted game look like a broken board, or like a
//! puzzle. There are two kinds, and each leaves one number missing:
//!
//! ```text
//! meant       1  2  3  4  5  6
//! skipped     1  2  3  5  6  7      the player counted past 4
//! mistyped    1  2  3  9  5  6      the 9 stands where 4 should be
//! ```
//!
//! A slip is reported only if mending it makes every hop legal.

use crate::{Board, Cell};

/// The fewest numbers that a board pasted into the page must have for a gap in them to be taken as
/// one skipped or mistyped number. With fewer, a gap says too little.
const MIN_NUMBERS: usize = 6;

/// A single skipped or mistyped number in a pasted game.
pub struct Slip {
    /// The path that the player meant, which passes through every numbered cell of the board.
    pub intended_path: Vec<Cell>,
    /// The cell that should hold the missing number.
    pub cell: Cell,
    /// What went wrong, in words for the player.
    pub description: String,
}

/// Returns the one skipped or mistyped number that keeps the pasted `board` from being a legal
/// game. Returns `None` if no single slip explains it, or if it has too few numbers to tell.
pub fn find(board: &Board) -> Option<Slip> {
    let numbers = board.steps();
    if numbers.len() < MIN_NUMBERS {
        return None;
    }
    let is_absent = |wanted: &u64| {
        let found = numbers.binary_search_by_key(wanted, |&(step, _)| step);
        found.is_err()
    };
    let missing = (1..=numbers.len() as u64).find(is_absent)?;
    find_skipped(&numbers, missing).or_else(|| find_mistyped(&numbers, missing))
}

/// Checks whether a pasted game is legal except that the player skipped the step `missing` in
/// counting, as in 1, 2, 3, 5, 6. Returns that mistake, or `None` if it does not explain the board
/// or `missing` is 1. `numbers` are the board's steps with their cells, sorted by step.
fn find_skipped(numbers: &[(u64, Cell)], missing: u64) -> Option<Slip> {
    if missing == 1 || !lacks_only(numbers, missing) {
        return None;
    }
    let path = cells_of(numbers);
    if !is_all_hops(&path) {
        return None;
    }
    let (written, cell) = numbers[missing as usize - 1];
    let previous = missing - 1;
    Some(Slip {
        intended_path: path,
        cell,
        description: format!(
            "the numbers skip {missing}: the {written} at {cell} is a hop from {previous}"
        ),
    })
}

/// Checks whether a pasted game is legal except that some other number was written in place of the
/// step `missing`, as in 1, 2, 3, 9, 5. Returns that mistake, or `None` if it does not explain the
/// board. `numbers` are the board's steps with their cells, sorted by step.
fn find_mistyped(numbers: &[(u64, Cell)], missing: u64) -> Option<Slip> {
    // A mistyped number is one of two that are equal, or else it is the highest.
    let mut suspects = Vec::new();
    let first_repeat = numbers
        .array_windows()
        .position(|[(step, _), (next_step, _)]| step == next_step);
    if let Some(index) = first_repeat {
        suspects.extend([index, index + 1]);
    }
    suspects.push(numbers.len() - 1);

    for suspect in suspects {
        let mut others = numbers.to_vec();
        let (written, cell) = others.remove(suspect);
        if !lacks_only(&others, missing) {
            continue;
        }
        let mut path = cells_of(&others);
        path.insert(missing as usize - 1, cell);
        if is_all_hops(&path) {
            return Some(Slip {
                intended_path: path,
                cell,
                description: format!("the {written} at {cell} stands where {missing} should be"),
            });
        }
    }
    None
}

/// Whether the steps in `numbers` count up from 1 with no repeat, and with no gap except at the
/// step `missing`.
fn lacks_only(numbers: &[(u64, Cell)], missing: u64) -> bool {
    let expected = (1..).filter(|&step| step != missing).take(numbers.len());
    numbers.iter().map(|&(step, _)| step).eq(expected)
}

fn cells_of(numbers: &[(u64, Cell)]) -> Vec<Cell> {
    numbers.iter().map(|&(_, cell)| cell).collect()
}

/// Whether each cell of `path` is a legal hop from the one before.
fn is_all_hops(path: &[Cell]) -> bool {
    path.array_windows().all(|[from, to]| to.is_hop_from(*from))
}

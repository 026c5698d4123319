//! Finds the one slip of the pen that makes a game look like a broken board, or like a puzzle.

use crate::{Board, Cell};

/// With fewer numbers, a gap says too little.
const LEAST_NUMBERS: usize = 6;

pub(super) struct Slip {
    /// The game that was meant, with every number of the board.
    pub(super) path: Vec<Cell>,
    pub(super) cell: Cell,
    pub(super) text: String,
}

pub(super) fn find(board: &Board) -> Option<Slip> {
    let steps = board.steps();
    (steps.len() >= LEAST_NUMBERS).then_some(())?;
    let is_path = |path: &[Cell]| path.array_windows().all(|[from, to]| to.is_hop_from(*from));
    let count = steps.len() as u64;
    let is_there = |step: u64| steps.binary_search_by_key(&step, |&(step, _)| step).is_ok();
    let missing = (1..=count).find(|&step| !is_there(step))?;
    let cells = |steps: &[(u64, Cell)]| steps.iter().map(|&(_, cell)| cell).collect::<Vec<Cell>>();
    let counts_past = |steps: &[(u64, Cell)]| {
        steps
            .iter()
            .map(|&(step, _)| step)
            .eq((1..).filter(|&step| step != missing).take(steps.len()))
    };

    if missing > 1 && counts_past(&steps) && is_path(&cells(&steps)) {
        let (after, cell) = steps[missing as usize - 1];
        let text = format!(
            "the numbers skip {missing}: the {after} at {cell} is a hop from {}",
            missing - 1
        );
        return Some(Slip {
            path: cells(&steps),
            cell,
            text,
        });
    }
    // A mistyped number is one of two that are equal, or else the highest.
    let twins = steps
        .array_windows()
        .enumerate()
        .filter(|(_, [a, b])| a.0 == b.0)
        .flat_map(|(index, _)| [index, index + 1]);
    twins.take(2).chain([steps.len() - 1]).find_map(|index| {
        let mut others = steps.clone();
        let (typed, cell) = others.remove(index);
        let mut path = counts_past(&others).then(|| cells(&others))?;
        path.insert(missing as usize - 1, cell);
        is_path(&path).then(|| Slip {
            path,
            cell,
            text: format!("the {typed} at {cell} stands where {missing} should be"),
        })
    })
}

//! Checks a grid that is too large to hold, as its rows stream past.
//!
//! The grid is read through a window of seven rows, which holds every hop of its middle row. Nearly
//! every step has one predecessor and one successor a hop away, and is then forgotten. The others
//! are *breaks*. They cut the steps into *chains* of legal hops, each from a *head* to a *tail*,
//! and the chains alone decide the verdict:
//!
//! ```text
//! 1 ─────────────────────── 100      one chain that fills the board: a tour
//! 1 ────── 40                        one chain from step 1: a game
//! 1 ────── 40      55 ───── 100      chains with a gap between them: clues
//! 1 ────── 40  41 ───────── 100      no gap, so step 41 is not a hop from step 40
//! 1 ────── 40
//!        38 ─────────────── 100      an overlap, so step 38 is repeated
//! ```

use std::collections::VecDeque;

use crate::base::hop::{HOPS, REACH};
use crate::board::{Board, Fault, FaultKind, Standing, Verdict};
use crate::{Cell, Error, Size};

/// The most columns that a streamed grid may have. Seven rows of this width take 56 MB.
pub(crate) const MAX_COLS: usize = 1_000_000;

/// The most [`Break`]s that the streaming check of a grid remembers. A break is a step that lacks
/// exactly one predecessor and one successor a hop away. A grid with more breaks is far from a
/// tour, and is refused.
const MAX_BREAKS: usize = 500_000;

/// In the streaming check of a grid, the number of rows held on each side of the row that is being
/// checked, and the number of holes that pad each end of a row. Every hop from the checked row then
/// lands on a cell that is held.
const PADDING: usize = REACH as usize;
const WINDOW_ROWS: usize = 2 * PADDING + 1;

/// In the streaming check of a grid, the amount that is added to a cell's byte in
/// [`GridCheck::links`] for each cell a hop away that holds the previous step. A cell that holds
/// the next step adds 1, so the byte holds both counts.
const PER_PREDECESSOR: u8 = 16;

/// A step of a streamed grid that does not have exactly one predecessor and exactly one successor a
/// hop away. Most such steps are the first or the last of a chain of legal hops.
struct Break {
    step: u64,
    cell: Cell,
    /// Whether the step begins a chain: no cell a hop away holds the step before it.
    is_head: bool,
    /// Whether the step ends a chain: no cell a hop away holds the step after it.
    is_tail: bool,
    /// Whether some hop from the step's cell lands on an empty cell, so that a game could go on.
    has_empty_landing: bool,
}

/// Checks a grid that is too large to hold against the rules of a tour. It is given the grid row by
/// row, and holds only seven rows at a time.
pub(crate) struct GridCheck {
    cols: usize,
    /// The number of rows that have entered the window so far.
    rows: u32,
    /// The last seven rows of the grid, with holes beyond the board's edges.
    window: VecDeque<Vec<u64>>,
    /// For each cell of the window's middle row, two counts in one byte: the cells a hop away that
    /// hold the next step, plus [`PER_PREDECESSOR`] times those that hold the step before.
    links: Vec<u8>,
    findings: Findings,
}

/// All that the streaming check of a grid too large to hold remembers about the rows that it has
/// been through, in order to give its verdict.
#[derive(Default)]
struct Findings {
    breaks: Vec<Break>,
    /// The fault for the least step of which two copies are both a hop from one cell. The chains
    /// would not show that repeat, since neither copy need be a head.
    fork: Option<Fault>,
    /// The number of cells that hold a step.
    filled: u64,
    holes: u64,
    /// The last empty cell that was seen. If it is the only one, it may stand for a step 0.
    last_empty: Option<Cell>,
}

/// The numbers that lie a hop from the cells of one row of a streamed grid. `landings[hop][x]` is
/// the number in the cell that `HOPS[hop]` reaches from column `x` of that row.
type Landings<'a> = [&'a [u64]; HOPS.len()];

/// The result of a [`GridCheck`] that has seen every row of its grid: the verdict, and whether the
/// grid would be a tour if its steps counted from 0.
pub(crate) struct CheckedGrid {
    /// The verdict on the grid, with its steps counted from 1 and each 0 taken as an empty cell.
    pub(crate) verdict: Verdict,
    /// Whether the grid would be a whole tour if its steps counted from 0.
    pub(crate) is_tour_from_zero: bool,
}

impl GridCheck {
    /// An upper bound on the bytes of memory that the streaming check of a grid with `cols` columns
    /// needs. It covers the rows that the check holds, and its list of the steps at which legal
    /// hops break off, with room for that list to grow and be sorted.
    pub(crate) fn memory(cols: usize) -> u64 {
        let window = size_of::<u64>() * (WINDOW_ROWS + 1) * cols;
        let breaks = size_of::<Break>() * 2 * (MAX_BREAKS + cols);
        (window + breaks) as u64
    }

    pub(crate) fn new(cols: usize) -> Self {
        let row_of_holes = vec![Board::HOLE; cols + 2 * PADDING];
        Self {
            cols,
            rows: 0,
            window: vec![row_of_holes; WINDOW_ROWS].into(),
            links: vec![0; cols],
            findings: Findings::default(),
        }
    }

    /// Receives the grid's next `row`, which holds steps, [`Board::EMPTY`] and [`Board::HOLE`].
    /// Fails if the grid has too many rows, or more than `MAX_BREAKS` steps at which its legal hops
    /// break off.
    pub(crate) fn push(&mut self, row: &[u64]) -> Result<(), Error> {
        // No board may have more rows than a `Size` allows.
        Size::new(self.rows + 1, 1)?;
        self.slide_window().copy_from_slice(row);
        self.check_middle_row();
        if self.findings.breaks.len() > MAX_BREAKS {
            return Err(Error::Limit(
                "this is far from a tour: past 4,000,000 cells, a board may have at most 500,000 breaks in its steps".into(),
            ));
        }
        Ok(())
    }

    /// Checks the grid's last rows, once every row has been pushed, and returns the verdict on the
    /// whole grid.
    pub(crate) fn finish(mut self) -> CheckedGrid {
        let size = Size {
            rows: self.rows,
            cols: self.cols as u32,
        };
        // Rows of holes bring the grid's last rows to the middle of the window.
        for _ in 0..PADDING {
            self.slide_window().fill(Board::HOLE);
            self.check_middle_row();
        }
        let mut findings = self.findings;
        findings
            .breaks
            .sort_by_key(|found| (found.step, found.cell));
        let cells = size.cells() - findings.holes;
        let verdict = Verdict {
            size,
            cells,
            filled: findings.filled,
            standing: findings.standing(cells),
        };
        CheckedGrid {
            is_tour_from_zero: findings.is_tour_from_zero(&verdict),
            verdict,
        }
    }

    /// Drops the oldest of the seven rows that are held, and returns the cells of a new last row,
    /// for the caller to fill.
    fn slide_window(&mut self) -> &mut [u64] {
        self.window.rotate_left(1);
        self.rows += 1;
        &mut self.window[WINDOW_ROWS - 1][PADDING..][..self.cols]
    }

    /// Compares each cell in the middle one of the seven rows that are held with the cells a hop
    /// away. It counts the row's steps and holes, and records each step that lacks exactly one
    /// predecessor and one successor. It does nothing until the grid's first row has reached the
    /// middle.
    fn check_middle_row(&mut self) {
        let Some(y) = self.rows.checked_sub(REACH + 1) else {
            return;
        };
        let cols = self.cols;
        let steps = &self.window[PADDING][PADDING..][..cols];
        let landings: Landings<'_> = HOPS.map(|(down, right)| {
            let row = &self.window[(REACH as i32 + down) as usize];
            &row[(REACH as i32 + right) as usize..][..cols]
        });

        // The counting has a loop of its own, with no branch, so that it can be vectorised.
        for (x, (links, &step)) in self.links.iter_mut().zip(steps).enumerate() {
            let link = |other: u64| {
                let is_successor = other == step.wrapping_add(1);
                let is_predecessor = other == step.wrapping_sub(1);
                u8::from(is_successor) + PER_PREDECESSOR * u8::from(is_predecessor)
            };
            *links = landings.iter().map(|landing| link(landing[x])).sum();
        }

        let findings = &mut self.findings;
        for (x, (&links, &step)) in self.links.iter().zip(steps).enumerate() {
            let cell = Cell { y, x: x as u32 };
            match step {
                Board::HOLE => findings.holes += 1,
                Board::EMPTY => findings.last_empty = Some(cell),
                _ => {
                    findings.filled += 1;
                    let links = Links::unpack(links, step);
                    if links.predecessors != 1 || links.successors != 1 {
                        findings.add_break(step, cell, links, &landings);
                    }
                }
            }
        }
    }
}

/// In the streaming check of a grid, how many of the cells a hop from some step hold the step
/// before it, and how many hold the step after it.
#[derive(Clone, Copy)]
struct Links {
    predecessors: u8,
    successors: u8,
}

impl Links {
    /// Reads how many cells a hop from `step` hold the step before it, and how many the step after,
    /// from `packed`, its byte of [`GridCheck::links`].
    fn unpack(packed: u8, step: u64) -> Self {
        // An empty cell holds 0, but only looks like the predecessor of step 1.
        let predecessors = if step == 1 {
            0
        } else {
            packed / PER_PREDECESSOR
        };
        Self {
            predecessors,
            successors: packed % PER_PREDECESSOR,
        }
    }
}

impl Findings {
    /// Records that `step`, in `cell` of a streamed grid, has other than one predecessor and one
    /// successor a hop away, as `links` counts them. `landings` holds the numbers around the cell's
    /// row.
    fn add_break(&mut self, step: u64, cell: Cell, links: Links, landings: &Landings<'_>) {
        if links.predecessors > 1 {
            self.add_fork(step - 1, cell, landings);
        }
        if links.successors > 1 {
            self.add_fork(step + 1, cell, landings);
        }
        self.breaks.push(Break {
            step,
            cell,
            is_head: links.predecessors == 0,
            is_tail: links.successors == 0,
            has_empty_landing: last_landing_on(Board::EMPTY, cell, landings).is_some(),
        });
    }

    /// Records that the step `repeated` stands in two cells of a streamed grid that are both a hop
    /// from the cell `from`, unless a smaller step is already known to be repeated in that way.
    fn add_fork(&mut self, repeated: u64, from: Cell, landings: &Landings<'_>) {
        if let Some(cell) = last_landing_on(repeated, from, landings) {
            let fault = Fault::new(repeated, cell, FaultKind::Repeat { other: None });
            self.fork = Fault::first([fault].into_iter().chain(self.fork));
        }
    }

    /// Whether a whole streamed grid is a tour, a game, clues or invalid, if it has `cells` cells
    /// that are not holes. `self.breaks` must be sorted by step.
    fn standing(&self, cells: u64) -> Standing {
        let faults = self.first_chain_fault(cells).into_iter().chain(self.fork);
        if let Some(fault) = Fault::first(faults) {
            return Standing::Invalid(fault);
        }
        // One chain has two breaks, or just one if it is a single step.
        let ([head, tail] | [head @ tail]) = self.breaks.as_slice() else {
            return Standing::Clues;
        };
        if head.step != 1 || tail.step != self.filled {
            return Standing::Clues;
        }
        if self.last_empty.is_some() {
            return Standing::Game {
                last: tail.cell,
                stuck: !tail.has_empty_landing,
            };
        }
        Standing::Complete {
            start: head.cell,
            end: tail.cell,
        }
    }

    /// Whether the streamed grid that got `verdict` would be a tour if its steps counted from 0: it
    /// is a game with just one empty cell, which is a hop from step 1. `self.breaks` must be sorted
    /// by step.
    fn is_tour_from_zero(&self, verdict: &Verdict) -> bool {
        let is_game = matches!(verdict.standing, Standing::Game { .. });
        if !is_game || verdict.filled + 1 != verdict.cells {
            return false;
        }
        let start = self.breaks[0].cell;
        self.last_empty.is_some_and(|zero| zero.is_hop_from(start))
    }

    /// The first fault that a streamed grid's chains (its unbroken sequences of legal hops) show,
    /// on a board of `cells` cells. `None` if they show none. `self.breaks`, which holds the
    /// chains' ends, must be sorted by step.
    ///
    /// A chain whose first step lies within another chain's steps repeats a step. One whose first
    /// step directly follows another chain's last is reached by an illegal hop. A step greater than
    /// `cells` is a fault too.
    fn first_chain_fault(&self, cells: u64) -> Option<Fault> {
        let mut first = None;
        let mut is_within_chain = false;
        let mut last_tail: Option<&Break> = None;
        for found in &self.breaks {
            let kind = if found.step > cells {
                Some(FaultKind::PastTheEnd { cells })
            } else if !found.is_head {
                None
            } else if is_within_chain {
                Some(FaultKind::Repeat { other: None })
            } else {
                last_tail.and_then(|tail| fault_between(tail, found))
            };
            if let Some(kind) = kind {
                let fault = Fault::new(found.step, found.cell, kind);
                first = Fault::first(first.into_iter().chain([fault]));
            }
            is_within_chain = !found.is_tail;
            if found.is_tail {
                last_tail = Some(found);
            }
        }
        first
    }
}

/// The rule that is broken where one chain of legal hops in a streamed grid ends at `tail`, and the
/// next begins at `head`. `None` if there are missing steps between them, which is legal.
fn fault_between(tail: &Break, head: &Break) -> Option<FaultKind> {
    match head.step - tail.step {
        0 => Some(FaultKind::Repeat {
            other: Some(tail.cell),
        }),
        1 => Some(FaultKind::IllegalHop { from: tail.cell }),
        _ => None,
    }
}

/// Of the cells of a streamed grid that are a hop from the cell `from` and hold the number
/// `wanted`, the last in reading order. `None` if there is no such cell. `landings` holds the
/// numbers that each hop reaches from the row of `from`.
fn last_landing_on(wanted: u64, from: Cell, landings: &Landings<'_>) -> Option<Cell> {
    let hop = landings
        .iter()
        .rposition(|landing| landing[from.x as usize] == wanted)?;
    let (down, right) = HOPS[hop];
    Some(Cell {
        y: from.y.wrapping_add_signed(down),
        x: from.x.wrapping_add_signed(right),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::{CellGraph, Goal, rotation};
    use crate::support::seed::Seed;

    const SIZE: Size = Size { rows: 8, cols: 10 };
    const CELLS: u64 = SIZE.cells();

    /// The steps of a random tour of the test's board, in reading order.
    fn random_tour(seed: u64) -> Vec<u64> {
        let hops = CellGraph::of_hops(SIZE);
        let mut dice = Seed::new(seed).dice();
        let attempt = |_| rotation::attempt(&hops, Goal::default(), |_| true, &mut dice).ok();
        let path = (0..100).find_map(attempt).unwrap();
        let mut codes = vec![Board::EMPTY; SIZE.len()];
        for (step, node) in (1..).zip(path) {
            codes[node as usize] = step;
        }
        codes
    }

    /// The verdict of the streaming check on a grid that holds `codes` in reading order.
    fn streamed_verdict(codes: &[u64]) -> Verdict {
        let cols = SIZE.cols as usize;
        let mut check = GridCheck::new(cols);
        for row in codes.chunks(cols) {
            check.push(row).unwrap();
        }
        check.finish().verdict
    }

    /// A random change to a grid: the index of a cell, and the step, blank or hole to put there.
    fn any_edit() -> impl Strategy<Value = (usize, u64)> {
        let code = prop_oneof![5 => 0..CELLS + 4, 1 => Just(Board::HOLE)];
        (0..SIZE.len(), code)
    }

    fn config() -> ProptestConfig {
        ProptestConfig {
            cases: 5000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        }
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn streaming_agrees_with_the_plain_check(
            seed: u64,
            played in prop_oneof![Just(CELLS), 0..CELLS],
            edits in prop::collection::vec(any_edit(), 0..4),
        ) {
            let mut codes = random_tour(seed);
            prop_assert!(Board::from_codes(SIZE, codes.clone()).verify().is_complete());
            for code in &mut codes {
                if *code > played {
                    *code = Board::EMPTY;
                }
            }
            for (index, code) in edits {
                codes[index] = code;
            }

            let streamed = streamed_verdict(&codes);
            let plain = Board::from_codes(SIZE, codes).verify();
            let streamed_step = streamed.fault().map(|fault| fault.step());
            match plain.fault() {
                // A chain that runs past the end is named by its last step.
                Some(fault) if matches!(fault.kind(), FaultKind::PastTheEnd { .. }) => {
                    prop_assert!(streamed_step.unwrap() >= fault.step());
                }
                Some(fault) => prop_assert_eq!(streamed_step, Some(fault.step())),
                None => prop_assert_eq!(streamed, plain),
            }
        }
    }
}

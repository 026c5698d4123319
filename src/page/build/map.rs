//! What is in view of a tour. The work depends on the screen, and never on the board.

use crate::{Cell, Leg, Size, Tour, Window};
use serde::{Deserialize, Serialize};

use crate::page::Refusal;

const MAX_SAMPLES: u64 = 70_000;

/// The most cells in view for which each layer is given.
const MAX_NUMBERED_CELLS: u64 = 6_000;
const MAX_HOP_CELLS: u64 = 40_000;
const MAX_LEG_CELLS: u64 = 250_000;

/// A hop that crosses the view has both ends within this many cells of it.
const REACH: u32 = 3;

/// The part of the board that is in view.
#[derive(Deserialize)]
pub struct Sight {
    from: Cell,
    to: Cell,
    /// One cell is sampled in each square of this side.
    stride: u32,
    /// In a replay, the latest step that is shown.
    until: Option<String>,
    numbers: bool,
    hops: bool,
    legs: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Map {
    /// Row by row, each sample's rank by step among those in view, from 2 to 255; 1 if it is not reached, and 0 for a hole.
    /// Ranks show the tour's course at every zoom, where a share of all steps would be one flat colour.
    shades: Vec<u8>,
    /// The lowest and highest of the steps that are reached, and whether they are so of every cell in view.
    range: Option<[String; 2]>,
    is_exact: bool,
    numbers: Option<Vec<String>>,
    hops: Option<Vec<[Cell; 2]>>,
    legs: Option<Legs>,
}

#[derive(Serialize)]
struct Legs {
    /// The opposite corners of each block.
    blocks: Vec<[Cell; 2]>,
    doors: Vec<Door>,
}

#[derive(Serialize)]
struct Door {
    hop: [Cell; 2],
    /// The blocks that it joins, as places in [`Legs::blocks`].
    blocks: [usize; 2],
}

impl Sight {
    pub fn map(&self, tour: &Tour) -> Result<Map, Refusal> {
        let window = Window::new(self.from, self.to)?;
        tour.size().check(window.bottom_right())?;
        let until = self
            .until
            .as_deref()
            .map_or(Ok(u64::MAX), str::parse)
            .map_err(Refusal::new)?;
        let steps = samples(tour, window, self.stride.max(1))?;
        let mut sorted: Vec<u64> = steps
            .iter()
            .copied()
            .filter(|step| (1..=until).contains(step))
            .collect();
        sorted.sort_unstable();
        let shade = |&step: &u64| match sorted.binary_search(&step) {
            Ok(rank) => 2 + (253 * rank / sorted.len().saturating_sub(1).max(1)) as u8,
            Err(_) => u8::from(step > 0),
        };
        let is_whole = window == tour.size().into();
        let range = if is_whole {
            Some((1, until.min(tour.last_step())))
        } else {
            sorted.first().copied().zip(sorted.last().copied())
        };

        let (around, cells) = (widened(window, tour.size())?, window.size().cells());
        let is_exact = self.stride <= 1;
        Ok(Map {
            shades: steps.iter().map(shade).collect(),
            range: range.map(|(first, last)| [first, last].map(|step| step.to_string())),
            is_exact: is_exact || is_whole,
            numbers: (self.numbers && is_exact && cells <= MAX_NUMBERED_CELLS)
                .then(|| steps.iter().map(u64::to_string).collect()),
            hops: (self.hops && cells <= MAX_HOP_CELLS)
                .then(|| hops(tour, around, until))
                .transpose()?,
            legs: (self.legs && cells <= MAX_LEG_CELLS)
                .then(|| legs(tour, around, until))
                .transpose()?,
        })
    }
}

/// The step in the middle of each square of `stride` cells, row by row. There is at least one.
fn samples(tour: &Tour, window: Window, stride: u32) -> Result<Vec<u64>, Refusal> {
    let (from, to) = (window.top_left(), window.bottom_right());
    let [down, across] =
        [window.size().rows(), window.size().cols()].map(|side| side.div_ceil(stride));
    if u64::from(down) * u64::from(across) > MAX_SAMPLES {
        return Err(Refusal::new("that is more of the map than a screen shows"));
    }
    let mut steps = vec![0; down as usize * across as usize];
    if stride == 1 {
        tour.fill_window(window, &mut steps)?;
        return Ok(steps);
    }
    let middle =
        |first: u32, last: u32, square: u32| (first + square * stride + stride / 2).min(last);
    for (index, step) in (0..).zip(&mut steps) {
        let (row, col) = (
            middle(from.row(), to.row(), index / across),
            middle(from.col(), to.col(), index % across),
        );
        *step = tour.step_at(Cell::new(row, col)).unwrap_or(0);
    }
    Ok(steps)
}

fn widened(window: Window, board: Size) -> Result<Window, crate::Error> {
    let (from, to) = (window.top_left(), window.bottom_right());
    let [row, col] = [from.row(), from.col()].map(|at| at.saturating_sub(REACH).max(1));
    Window::new(
        Cell::new(row, col),
        Cell::new(
            (to.row() + REACH).min(board.rows()),
            (to.col() + REACH).min(board.cols()),
        ),
    )
}

/// A loop goes on from its last step to its first.
fn step_after(tour: &Tour, step: u64) -> Option<u64> {
    if step < tour.last_step() {
        Some(step + 1)
    } else {
        tour.is_closed().then_some(1)
    }
}

fn hops(tour: &Tour, window: Window, until: u64) -> Result<Vec<[Cell; 2]>, Refusal> {
    let (origin, mut steps) = (
        window.top_left(),
        vec![0_u64; window.size().cells() as usize],
    );
    tour.fill_window(window, &mut steps)?;
    let cells = window
        .size()
        .iter()
        .map(|cell| Cell::new(origin.row() + cell.row() - 1, origin.col() + cell.col() - 1));
    let mut path: Vec<(u64, Cell)> = steps
        .into_iter()
        .zip(cells)
        .filter(|(step, _)| (1..=until).contains(step))
        .collect();
    path.sort_unstable();
    let pairs = path.iter().zip(path.iter().cycle().skip(1));
    Ok(pairs
        .filter(|(a, b)| step_after(tour, a.0) == Some(b.0))
        .map(|(a, b)| [a.1, b.1])
        .collect())
}

fn legs(tour: &Tour, window: Window, until: u64) -> Result<Legs, Refusal> {
    let mut legs = tour.legs_in(window)?;
    legs.retain(|leg| !tour.is_loose(leg.block()));
    let is_door = |a: &Leg<'_>, b: &Leg<'_>| {
        step_after(tour, a.last()) == Some(b.first())
            && a.last().max(b.first()) <= until
            && a.block() != b.block()
    };
    let pairs = (0..legs.len()).map(|index| [index, (index + 1) % legs.len()]);
    let doors = pairs.filter(|&[from, to]| is_door(&legs[from], &legs[to]));
    Ok(Legs {
        blocks: legs
            .iter()
            .map(|leg| [leg.area().top_left(), leg.area().bottom_right()])
            .collect(),
        doors: doors
            .map(|blocks @ [from, to]| Door {
                hop: [legs[from].exit(), legs[to].entry()],
                blocks,
            })
            .collect(),
    })
}

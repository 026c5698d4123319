//! The cells of a scene that a picture really draws.
//!
//! A small scene is drawn whole. A large one is cut into a coarser grid, and the cell in the middle
//! of each part stands for that part. So a picture of any board looks up a bounded number of cells.
//! Positions here are rows and columns of the grid of samples, and not of the board.

use super::Scene;
use crate::{Cell, Size, Square, Window};

/// The four cells that share a side with `at`, clockwise from the one above. Some may lie off the
/// board, and a coordinate of -1 wraps round to `u32::MAX`.
pub(super) fn neighbours(at: Cell) -> [Cell; 4] {
    [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|(down, right)| Cell {
        y: at.y.wrapping_add_signed(down),
        x: at.x.wrapping_add_signed(right),
    })
}

/// The contents of the cells that a picture really draws, as a grid of their own. They are every
/// cell of a scene's window or, for a large heat map, an evenly spaced choice of them.
pub(super) struct Samples {
    size: Size,
    /// The contents of each sample, in reading order.
    squares: Vec<Square>,
    /// The steps among `squares`, in rising order.
    steps: Vec<u64>,
}

impl Samples {
    pub(super) fn of_every_cell(scene: &Scene<'_>) -> Self {
        Self::new(scene, u32::MAX)
    }

    /// Looks up the cells of `scene` that a picture will draw. That is all of its window, except
    /// that a side longer than `max_per_side` is cut down to that many evenly spaced rows or
    /// columns.
    pub(super) fn new(scene: &Scene<'_>, max_per_side: u32) -> Self {
        let window = scene.window();
        let size = Size {
            rows: window.size.rows.min(max_per_side),
            cols: window.size.cols.min(max_per_side),
        };
        let square_for = |at: Cell| {
            let in_window = Cell {
                y: middle_of_part(at.y, size.rows, window.size.rows),
                x: middle_of_part(at.x, size.cols, window.size.cols),
            };
            scene.square_at(window.global(in_window))
        };
        let squares: Vec<Square> = size.iter().map(square_for).collect();
        let mut steps: Vec<u64> = squares.iter().filter_map(|square| square.step()).collect();
        steps.sort_unstable();
        Self {
            size,
            squares,
            steps,
        }
    }

    /// The number of rows and columns of cells that the picture really draws.
    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The steps in the cells that the picture really draws, in rising order.
    pub(super) fn sorted_steps(&self) -> &[u64] {
        &self.steps
    }

    /// The position and contents of every cell that the picture really draws, in reading order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, Square)> {
        self.size.iter().zip(self.squares.iter().copied())
    }

    /// The position and step of every cell that the picture really draws and that holds a step, in
    /// reading order.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.iter()
            .filter_map(|(at, square)| Some((at, square.step()?)))
    }

    /// Whether every cell that the picture really draws has a step or is a hole, and none is empty.
    pub(super) fn is_full(&self) -> bool {
        !self.squares.contains(&Square::Empty)
    }

    pub(super) fn has_holes(&self) -> bool {
        self.squares.contains(&Square::Hole)
    }

    pub(super) fn get(&self, at: Cell) -> Square {
        self.squares[self.size.index(at)]
    }

    /// The holes that a picture shades, because cells surround them and they could be mistaken for
    /// empty cells. That leaves out any connected group of holes that reaches the outside of the
    /// grid, or that contains a 3x3 square.
    pub(super) fn enclosed_holes(&self) -> impl Iterator<Item = Cell> {
        let size = self.size;
        let mut is_enclosed: Vec<bool> = self
            .squares
            .iter()
            .map(|&square| square == Square::Hole)
            .collect();
        // A flood fill spreads through the holes from each place that is plainly not enclosed.
        let mut to_visit: Vec<Cell> = size.iter().filter(|&at| self.is_in_the_open(at)).collect();
        while let Some(at) = to_visit.pop() {
            if size.contains(at) && is_enclosed[size.index(at)] {
                is_enclosed[size.index(at)] = false;
                to_visit.extend(neighbours(at));
            }
        }
        size.iter().filter(move |&at| is_enclosed[size.index(at)])
    }

    /// Whether `at` is in an outermost row or column of the cells that the picture draws, or is the
    /// centre of a 3x3 square of holes. A hole there needs no shading, since nobody would mistake
    /// it for an empty cell.
    fn is_in_the_open(&self, at: Cell) -> bool {
        if at.y == 0 || at.x == 0 || at.row() == self.size.rows || at.col() == self.size.cols {
            return true;
        }
        let around = Window::spanning(at.y - 1..at.y + 2, at.x - 1..at.x + 2);
        around.iter().all(|near| self.get(near) == Square::Hole)
    }

    /// The rank of `step` among the steps that the picture draws, from 0 for the lowest to 1 for
    /// the highest. It picks the step's colour. Going by rank, and not by value, spreads the
    /// colours over a small window of a giant board.
    pub(super) fn fraction(&self, step: u64) -> f32 {
        let rank = self.steps.partition_point(|&other| other < step);
        let last_rank = self.steps.len().max(2) - 1;
        rank as f32 / last_rank as f32
    }
}

/// The coordinate of the cell in the middle of part number `part`, when a side that is `side` cells
/// long is cut into `parts` equal parts.
fn middle_of_part(part: u32, parts: u32, side: u32) -> u32 {
    ((2 * u64::from(part) + 1) * u64::from(side) / (2 * u64::from(parts))) as u32
}

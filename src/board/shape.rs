//! The set of cells that a shaped board has, stored as the runs of cells in each row.
//!
//! The memory then grows with the shape's outline, and not with its area:
//!
//! ```text
//!              runs          row_starts
//! # # . # #    0..2, 3..5    0
//! . . . . .                  2
//! . # # # .    1..4          2
//!                            3
//! ```

use std::fmt;
use std::ops::Range;

use petgraph::unionfind::UnionFind;
use serde::{Deserialize, Serialize};

use crate::base::hop::REACH;
use crate::base::message;
use crate::{Board, Cell, Error, Size, Square};

/// A group of cells that no hop joins to the rest of a shape counts as a speck of dirt, and so can
/// be removed, only if the shape's largest group has more than this many times as many cells.
const SPECK_RATIO: u64 = 1_000;

/// The cap on the cells that are removed from a shape as specks of dirt (tiny groups that no hop
/// reaches): at most one cell in this many. Specks beyond that number are taken to be part of the
/// shape's design, and stay.
const ALL_SPECKS_RATIO: u64 = 40;

/// The cells of a board that are to be toured. The others are holes.
///
/// It serialises as its `size`, and its `runs`: for each row, the first and last column of each run
/// of cells.
///
/// ```
/// use tilehop::{Request, Shape};
///
/// let ring = Shape::from_fn("60".parse()?, |cell| {
///     let (down, right) = (cell.row().abs_diff(30), cell.col().abs_diff(30));
///     (200..800).contains(&(down * down + right * right))
/// })?;
/// let tour = Request::of_shape(ring.clone()).closed(true).build()?;
/// assert_eq!((tour.last_step(), ring.pieces()), (ring.cells(), 1));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Shape {
    size: Size,
    /// The columns of each run of cells, in reading order. No two runs of one row touch.
    runs: Vec<Range<u32>>,
    /// For each row, the index in `runs` of its first run. One more entry ends the last row.
    row_starts: Vec<usize>,
}

impl Shape {
    /// The most 5x5 blocks that its board may be cut into. That is about 11,000 x 11,000.
    pub const MAX_BLOCKS: u64 = 5_000_000;

    /// The cells of a board of `size` for which `is_cell` holds.
    ///
    /// # Errors
    /// [`Error::Limit`] past [`Self::MAX_BLOCKS`].
    pub fn from_fn(size: Size, mut is_cell: impl FnMut(Cell) -> bool) -> Result<Self, Error> {
        Self::check_size(size)?;
        let mut shape = Self::with_no_rows(size);
        for y in 0..size.rows {
            let columns = (0..size.cols).filter(|&x| is_cell(Cell { y, x }));
            shape.push_row(columns.map(|x| x..x + 1));
        }
        Ok(shape)
    }

    /// Fails if a board of `size` spans more than `Shape::MAX_BLOCKS` blocks of 5x5, and so is too
    /// large for a shape.
    pub(crate) fn check_size(size: Size) -> Result<(), Error> {
        let block_rows = u64::from(size.rows.div_ceil(Size::BLOCK.rows));
        let block_cols = u64::from(size.cols.div_ceil(Size::BLOCK.cols));
        if block_rows * block_cols <= Self::MAX_BLOCKS {
            return Ok(());
        }
        Err(Error::Limit(message!(
            "a shape may span up to 5,000,000 blocks, such as 11000x11000, and {size} has more"
        )))
    }

    /// A shape on a board of `size` that has no rows yet. It must be given each of its rows by
    /// [`Self::push_row`] before it is used.
    pub(super) fn with_no_rows(size: Size) -> Self {
        Self {
            size,
            runs: Vec::new(),
            row_starts: vec![0],
        }
    }

    /// Adds the next row to a shape that is being built. `runs` are the ranges of columns that have
    /// cells, from left to right. Empty ones are dropped, and those that touch are joined.
    pub(super) fn push_row(&mut self, runs: impl IntoIterator<Item = Range<u32>>) {
        let first = self.runs.len();
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            match self.runs[first..].last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => self.runs.push(run),
            }
        }
        self.row_starts.push(self.runs.len());
    }

    /// The rows and columns of its board, holes included.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of cells.
    pub fn cells(&self) -> u64 {
        self.runs.iter().map(|run| run.len() as u64).sum()
    }

    /// Whether `cell` is one of them.
    pub fn contains(&self, cell: Cell) -> bool {
        self.run_of(cell).is_some()
    }

    /// The cells, in reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        let cells_of_row = |y: u32| {
            self.row(y)
                .iter()
                .cloned()
                .flatten()
                .map(move |x| Cell { y, x })
        };
        (0..self.size.rows).flat_map(cells_of_row)
    }

    /// The number of pieces that the eye sees. Cells are of one piece if they share a side or a
    /// corner.
    pub fn pieces(&self) -> u64 {
        // Each group has exactly one run that is its own label.
        let labels = self.group_labels(1);
        (0..)
            .zip(labels)
            .filter(|&(run, label)| run == label)
            .count() as u64
    }

    /// Sorts the shape's runs (its unbroken stretches of cells along a row) into connected groups,
    /// where two cells are connected if they are within `reach` rows and `reach` columns of each
    /// other. Returns a label for each run: the index of the one run that stands for its group.
    fn group_labels(&self, reach: u32) -> Vec<u32> {
        let mut groups = UnionFind::new(self.runs.len());
        for y in 0..self.size.rows {
            for other_y in y.saturating_sub(reach)..=y {
                self.join_rows(y, other_y, reach, &mut groups);
            }
        }
        groups.into_labeling()
    }

    /// Unites, in `groups`, each run (an unbroken stretch of cells) of row `y` with every run of
    /// row `other_y` that comes within `reach` columns of it.
    fn join_rows(&self, y: u32, other_y: u32, reach: u32, groups: &mut UnionFind<u32>) {
        let mut others = self.run_indices(other_y);
        for index in self.run_indices(y) {
            let run = &self.runs[index];
            // A run that is too far to the left of this run is too far from the later ones too.
            let too_far_left = self.runs[others.clone()]
                .iter()
                .take_while(|other| other.end + reach <= run.start);
            others.start += too_far_left.count();
            for other in others.clone() {
                if self.runs[other].start >= run.end + reach {
                    break;
                }
                groups.union(index as u32, other as u32);
            }
        }
    }

    /// The same shape without its specks: tiny groups of cells that lie more than 3 rows or columns
    /// from all other cells, beyond any hop. The smallest groups go first, and the shape loses at
    /// most one in every [`ALL_SPECKS_RATIO`] of its cells. A group that holds one of the `kept`
    /// cells stays, however small it is.
    pub(crate) fn without_specks(&self, kept: &[Cell]) -> Self {
        let labels = self.group_labels(REACH);
        let is_speck = self.find_specks(&labels, kept);
        let mut shape = Self::with_no_rows(self.size);
        for y in 0..self.size.rows {
            let staying = self
                .run_indices(y)
                .filter(|&run| !is_speck[labels[run] as usize]);
            shape.push_row(staying.map(|run| self.runs[run].clone()));
        }
        shape
    }

    /// Decides which groups of cells are specks of dirt to remove. Returns a list, indexed by a
    /// group's label, that is true for each such group. `labels` gives the group of each unbroken
    /// stretch of cells along a row. A group with one of the `kept` cells is no speck. The smallest
    /// groups go first, until the next would take the loss past one in `ALL_SPECKS_RATIO` of the
    /// shape's cells.
    fn find_specks(&self, labels: &[u32], kept: &[Cell]) -> Vec<bool> {
        let mut group_cells = vec![0; self.runs.len()];
        for (&label, run) in labels.iter().zip(&self.runs) {
            group_cells[label as usize] += run.len() as u64;
        }
        let largest = group_cells.iter().copied().max().unwrap_or(0);
        // A group that must stay is treated as if it were the largest.
        for run in kept.iter().filter_map(|&cell| self.run_of(cell)) {
            group_cells[labels[run] as usize] = largest;
        }
        let mut tiny_groups: Vec<usize> = (0..group_cells.len())
            .filter(|&group| group_cells[group] * SPECK_RATIO < largest)
            .collect();
        tiny_groups.sort_by_key(|&group| group_cells[group]);

        let mut is_speck = vec![false; group_cells.len()];
        let mut removable_cells = self.cells() / ALL_SPECKS_RATIO;
        for group in tiny_groups {
            if group_cells[group] > removable_cells {
                break;
            }
            removable_cells -= group_cells[group];
            is_speck[group] = true;
        }
        is_speck
    }

    /// The index of the run, an unbroken stretch of cells along a row, that holds `cell`. `None` if
    /// the cell is a hole, or is off the board.
    fn run_of(&self, cell: Cell) -> Option<usize> {
        if !self.size.contains(cell) {
            return None;
        }
        let row = self.row(cell.y);
        let runs_to_left = row.partition_point(|run| run.end <= cell.x);
        if row.get(runs_to_left)?.start > cell.x {
            return None;
        }
        Some(self.row_starts[cell.y as usize] + runs_to_left)
    }

    /// The ranges of columns in which row `y` has cells, from left to right.
    pub(crate) fn row(&self, y: u32) -> &[Range<u32>] {
        &self.runs[self.run_indices(y)]
    }

    /// The indices, among all the shape's runs (its unbroken stretches of cells), of those in row
    /// `y`.
    fn run_indices(&self, y: u32) -> Range<usize> {
        self.row_starts[y as usize]..self.row_starts[y as usize + 1]
    }
}

impl From<&Board> for Shape {
    /// The shape of the board's cells that are not holes, whatever numbers they hold.
    fn from(board: &Board) -> Self {
        Self::from_fn(board.size(), |cell| board.get(cell) != Square::Hole)
            .expect("any board is small enough")
    }
}

impl TryFrom<&Shape> for Board {
    type Error = Error;

    /// An empty board with the shape's cells, and holes elsewhere. It fails with [`Error::Limit`]
    /// past [`Board::MAX_CELLS`].
    fn try_from(shape: &Shape) -> Result<Self, Error> {
        Self::from_fn(shape.size, |cell| {
            if shape.contains(cell) {
                Square::Empty
            } else {
                Square::Hole
            }
        })
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({} cells of {})", self.cells(), self.size)
    }
}

/// A [`Shape`] as it is serialised, which has not been checked.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape")]
struct Stored {
    size: Size,
    /// For each row, the first and the last column of each run of cells, counted from 1.
    runs: Vec<Vec<[u32; 2]>>,
}

impl From<Shape> for Stored {
    fn from(shape: Shape) -> Self {
        let row = |y: u32| {
            shape
                .row(y)
                .iter()
                .map(|run| [run.start + 1, run.end])
                .collect()
        };
        Self {
            size: shape.size,
            runs: (0..shape.size.rows).map(row).collect(),
        }
    }
}

impl TryFrom<Stored> for Shape {
    type Error = Error;

    fn try_from(Stored { size, runs }: Stored) -> Result<Self, Error> {
        Self::check_size(size)?;
        let has_every_row = runs.len() == size.rows as usize;
        if !has_every_row || !runs.iter().all(|row| is_valid_row(row, size.cols)) {
            return Err(Error::unreadable(
                None,
                "a shape needs each row's runs, in order and on its board",
            ));
        }
        let mut shape = Self::with_no_rows(size);
        for row in runs {
            shape.push_row(row.iter().map(|&[first, last]| first - 1..last));
        }
        Ok(shape)
    }
}

/// Whether the serialised `runs` of one row go from left to right without overlapping, and lie
/// within `cols` columns. Each run is its first and its last column, counted from 1.
fn is_valid_row(runs: &[[u32; 2]], cols: u32) -> bool {
    let mut previous_last = 0;
    for &[first, last] in runs {
        if first <= previous_last || last < first {
            return false;
        }
        previous_last = last;
    }
    previous_last <= cols
}

use std::fmt;
use std::ops::Range;

use petgraph::unionfind::UnionFind;
use serde::{Deserialize, Serialize};

use crate::base::hop::REACH;
use crate::base::message;
use crate::{Board, Cell, Error, Size, Square};

/// A speck has less than one part in so many of the largest group's cells. All of them together may have one part in so
/// many of the shape's, or they are its pattern and not dirt.
const SPECK_SHARE: u64 = 1_000;
const ALL_SPECKS_SHARE: u64 = 40;

/// The cells of a board that are to be toured. The others are holes.
///
/// It serialises as its `size`, and its `runs`: for each row, the first and last column of each run of cells.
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
    /// The columns of each run of cells, in reading order. No two of a row touch.
    runs: Vec<Range<u32>>,
    /// A row's runs go from `bounds[y]` up to the next bound.
    bounds: Vec<usize>,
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
            shape.push_row(
                (0..size.cols)
                    .filter(|&x| is_cell(Cell { y, x }))
                    .map(|x| x..x + 1),
            );
        }
        Ok(shape)
    }

    pub(crate) fn check_size(size: Size) -> Result<(), Error> {
        if u64::from(size.rows.div_ceil(5)) * u64::from(size.cols.div_ceil(5)) <= Self::MAX_BLOCKS {
            return Ok(());
        }
        Err(Error::Limit(message!(
            "a shape may span up to 5,000,000 blocks, such as 11000x11000, and {size} has more"
        )))
    }

    pub(super) fn with_no_rows(size: Size) -> Self {
        Self {
            size,
            runs: Vec::new(),
            bounds: vec![0],
        }
    }

    /// Adds a row, from runs that go from left to right. They may be empty, or touch.
    pub(super) fn push_row(&mut self, runs: impl IntoIterator<Item = Range<u32>>) {
        let first = self.runs.len();
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            match self.runs[first..].last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => self.runs.push(run),
            }
        }
        self.bounds.push(self.runs.len());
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

    /// The number of pieces that the eye sees. Cells are of one piece if they share a side or a corner.
    pub fn pieces(&self) -> u64 {
        let labels = self.groups(1);
        (0..)
            .zip(labels)
            .filter(|&(run, label)| run == label)
            .count() as u64
    }

    /// For each run, one run that stands for its group. Cells are of one group if they are within `reach` rows and columns.
    fn groups(&self, reach: u32) -> Vec<u32> {
        let mut sets = UnionFind::<u32>::new(self.runs.len());
        for (y, other) in (0..self.size.rows as usize)
            .flat_map(|y| (y.saturating_sub(reach as usize)..=y).map(move |other| (y, other)))
        {
            let (mut first, end) = (self.bounds[other], self.bounds[other + 1]);
            for index in self.bounds[y]..self.bounds[y + 1] {
                let run = &self.runs[index];
                first += self.runs[first..end]
                    .iter()
                    .take_while(|other| other.end + reach <= run.start)
                    .count();
                for near in (first..end).take_while(|&near| self.runs[near].start < run.end + reach)
                {
                    sets.union(index as u32, near as u32);
                }
            }
        }
        sets.into_labeling()
    }

    /// The same shape without its specks: tiny groups of cells that no hop can reach, and that hold none of `kept`.
    pub(crate) fn without_specks(&self, kept: &[Cell]) -> Self {
        let (labels, mut sizes) = (self.groups(REACH), vec![0; self.runs.len()]);
        labels
            .iter()
            .zip(&self.runs)
            .for_each(|(&label, run)| sizes[label as usize] += run.len() as u64);
        let largest = sizes.iter().copied().max().unwrap_or(0);
        kept.iter()
            .filter_map(|&cell| self.run_of(cell))
            .for_each(|run| sizes[labels[run] as usize] = largest);
        let mut specks: Vec<usize> = (0..sizes.len())
            .filter(|&group| sizes[group] * SPECK_SHARE < largest)
            .collect();
        specks.sort_by_key(|&group| sizes[group]);
        let mut allowance = self.cells() / ALL_SPECKS_SHARE;
        for group in specks {
            let Some(left) = allowance.checked_sub(sizes[group]) else {
                break;
            };
            (allowance, sizes[group]) = (left, 0);
        }
        let mut shape = Self::with_no_rows(self.size);
        for &[first, end] in self.bounds.array_windows() {
            shape.push_row(
                (first..end)
                    .filter(|&run| sizes[labels[run] as usize] > 0)
                    .map(|run| self.runs[run].clone()),
            );
        }
        shape
    }

    fn run_of(&self, cell: Cell) -> Option<usize> {
        let row = self.size.contains(cell).then(|| self.row(cell.y))?;
        let place = row.partition_point(|run| run.end <= cell.x);
        row.get(place)
            .filter(|run| run.start <= cell.x)
            .map(|_| self.bounds[cell.y as usize] + place)
    }

    pub(crate) fn row(&self, y: u32) -> &[Range<u32>] {
        &self.runs[self.bounds[y as usize]..self.bounds[y as usize + 1]]
    }
}

impl From<&Board> for Shape {
    /// The board's numbers are ignored.
    fn from(board: &Board) -> Self {
        Self::from_fn(board.size(), |cell| board.get(cell) != Square::Hole)
            .expect("any board is small enough")
    }
}

impl TryFrom<&Shape> for Board {
    type Error = Error;

    /// An empty board. It fails with [`Error::Limit`] past [`Board::MAX_CELLS`].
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

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape")]
struct Stored {
    size: Size,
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
        let is_in_order = |row: &Vec<[u32; 2]>| {
            let next = |end: u32, &[first, last]: &[u32; 2]| {
                (end < first && first <= last).then_some(last)
            };
            row.iter()
                .try_fold(0, next)
                .is_some_and(|end| end <= size.cols)
        };
        if runs.len() != size.rows as usize || !runs.iter().all(is_in_order) {
            return Err(Error::unreadable(
                None,
                "a shape needs each row's runs, in order and on its board",
            ));
        }
        let mut shape = Self::with_no_rows(size);
        runs.iter()
            .for_each(|row| shape.push_row(row.iter().map(|&[first, last]| first - 1..last)));
        Ok(shape)
    }
}

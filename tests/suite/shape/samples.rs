//! Shapes and requests for the tests, and how a tour differs from its shape.

use tilehop::{Cell, Request, Shape};

use crate::games::Random;
use crate::support::*;

/// The cells of a square for which `is_cell(y, x)` holds. `y` and `x` run from -1 to 1, downwards
/// and to the right.
pub fn drawn(side: u32, is_cell: impl Fn(f64, f64) -> bool) -> Shape {
    let scaled = |at: u32| (2.0 * f64::from(at) - 1.0) / f64::from(side) - 1.0;
    Shape::from_fn(size(side, side), |cell| {
        is_cell(scaled(cell.row()), scaled(cell.col()))
    })
    .unwrap()
}

pub fn ring(side: u32) -> Shape {
    drawn(side, |y, x| (0.2..1.0).contains(&(y * y + x * x)))
}

struct Disc {
    row: u32,
    col: u32,
    radius: u32,
}

impl Disc {
    fn random(random: &mut Random, side: u32, largest_radius: u32) -> Self {
        let mut up_to = |most: u32| 1 + random.below(most as usize) as u32;
        Self {
            row: up_to(side),
            col: up_to(side),
            radius: up_to(largest_radius),
        }
    }

    fn contains(&self, cell: Cell) -> bool {
        let down = cell.row().abs_diff(self.row);
        let right = cell.col().abs_diff(self.col);
        down.pow(2) + right.pow(2) <= self.radius.pow(2)
    }
}

/// Five random discs, less three smaller discs and about `percent` in a hundred of their cells.
pub fn blobs(seed: u64, side: u32, percent: usize) -> Shape {
    let mut random = Random::new(seed);
    let discs: Vec<Disc> = (0..5)
        .map(|_| Disc::random(&mut random, side, side / 2))
        .collect();
    let gaps: Vec<Disc> = (0..3)
        .map(|_| Disc::random(&mut random, side, side / 6))
        .collect();
    let is_cell = |cell| {
        discs.iter().any(|disc| disc.contains(cell))
            && !gaps.iter().any(|gap| gap.contains(cell))
            && random.below(100) >= percent
    };
    Shape::from_fn(size(side, side), is_cell).unwrap()
}

/// The numbers of cells by which a tour differs from its shape.
#[derive(Debug)]
pub struct Difference {
    pub dropped: u64,
    pub added: u64,
}

impl Difference {
    pub fn between(tour: &Checked, shape: &Shape) -> Self {
        let mut difference = Self {
            dropped: 0,
            added: 0,
        };
        for (cell, &step) in cells(shape.size()).zip(&tour.grid) {
            let is_visited = step > 0;
            match (shape.contains(cell), is_visited) {
                (true, false) => difference.dropped += 1,
                (false, true) => difference.added += 1,
                _ => {}
            }
        }
        difference
    }

    pub fn total(&self) -> u64 {
        self.dropped + self.added
    }
}

/// What a request asks of the ends of its tour.
pub struct Ends {
    pub start: Option<Cell>,
    pub end: Option<Cell>,
    pub closed: bool,
}

impl Ends {
    /// None, one or both ends chosen among the cells of `shape`, and perhaps closed.
    pub fn random(shape: &Shape, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let own: Vec<Cell> = cells(shape.size())
            .filter(|&cell| shape.contains(cell))
            .collect();
        // Two draws in three fall past the cells, and leave that end free.
        let start = own.get(random.below(3 * own.len())).copied();
        let mut end = own.get(random.below(3 * own.len())).copied();
        let closed = random.below(3) == 0;
        if end == start || (closed && start.is_some()) {
            end = None;
        }
        Self { start, end, closed }
    }

    pub fn request(&self, shape: &Shape) -> Request {
        Request::of_shape(shape.clone())
            .start(self.start)
            .end(self.end)
            .closed(self.closed)
    }

    #[track_caller]
    pub fn assert_met_by(&self, tour: &Checked) {
        let (first, last) = tour.ends();
        assert_eq!(self.start.unwrap_or(first), first);
        assert_eq!(self.end.unwrap_or(last), last);
        assert!(!self.closed || tour.is_closed());
    }
}

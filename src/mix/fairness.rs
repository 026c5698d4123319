//! Tests that mixing by rotations is a fair draw.
//!
//! Each test draws thousands of tours and compares how often they fall into some classes, such as
//! their starts, with the exact counts. It then repeats that with the mixing cut short, and checks
//! that the comparison fails. That shows that the comparison is sharp enough to mean something.

#[path = "../../tests/suite/checker.rs"]
mod checker;

use std::collections::HashMap;
use std::hash::Hash;

use super::rotations::Rotations;
use crate::base::Wanted;
use crate::support::seed::Seed;
use crate::{Cell, Count, Library, Request, Size};

/// The score, in standard deviations, above which a test counts a list of mixed tours as not drawn
/// fairly. A fair draw exceeds it about once in 30,000.
const UNFAIR_SCORE: f64 = 4.0;

/// How many times shorter than usual a test makes the random walk that mixes a tour, to show that
/// its check of fairness can fail.
const SHORTENING: usize = 200;

/// Two lists of mixed tours of one request, for a test of fairness: one list mixed properly, and
/// the other far too little.
struct Samples {
    mixed: Vec<Vec<Cell>>,
    cut_short: Vec<Vec<Cell>>,
}

impl Samples {
    /// Makes both lists, of `count` tours each. All are mixed from one and the same tour of
    /// `request`, so that all their variety is the mixer's.
    fn draw(request: &Request, count: u64) -> Self {
        let first: Vec<Cell> = request.build().unwrap().path().collect();
        let draw_all = |rotations: &Rotations| {
            let draw_one = |seed: u64| {
                let mut dice = Seed::new(seed).dice();
                let path = rotations.mix(first.clone(), Wanted::from(request), &mut dice);
                assert_is_tour(request.size, &path);
                path
            };
            (0..count).map(draw_one).collect()
        };
        let mut rotations = Rotations::new(&first);
        let mixed = draw_all(&rotations);
        rotations.shorten(SHORTENING);
        let cut_short = draw_all(&rotations);
        Self { mixed, cut_short }
    }

    /// Asserts that the properly mixed tours fall into classes in proportion to `exact_counts`, and
    /// that the tours which were mixed too little do not. `class_of` gives a tour's class, such as
    /// its start, and `name` labels a failure.
    #[track_caller]
    fn assert_fair<K: Hash + Eq>(
        &self,
        name: &str,
        class_of: impl Fn(&[Cell]) -> K,
        exact_counts: &HashMap<K, f64>,
    ) {
        let score_of =
            |tours: &[Vec<Cell>]| score(tours.iter().map(|path| class_of(path)), exact_counts);
        let full = score_of(&self.mixed);
        let short = score_of(&self.cut_short);
        assert!(
            full < UNFAIR_SCORE && short > UNFAIR_SCORE,
            "{name} scores {full:.1}, and {short:.1} when it is cut short"
        );
    }
}

/// Panics unless the test suite's own checker accepts `path` as a tour of a board of this `size`.
fn assert_is_tour(size: Size, path: &[Cell]) {
    let mut grid = vec![0_u64; path.len()];
    for (step, &cell) in (1..).zip(path) {
        grid[size.index(cell)] = step;
    }
    checker::check(size.cols as usize, &grid);
}

/// How far the frequencies of the classes in `drawn`, which has the class of each drawn tour, are
/// from the proportions of `exact_counts`, in standard deviations. This is chi-squared, turned into
/// a normal score by Wilson and Hilferty's cube root.
fn score<K: Hash + Eq>(drawn: impl Iterator<Item = K>, exact_counts: &HashMap<K, f64>) -> f64 {
    let mut seen: HashMap<K, f64> = HashMap::new();
    for class in drawn {
        assert!(exact_counts[&class] > 0.0);
        *seen.entry(class).or_default() += 1.0;
    }
    let scale = seen.values().sum::<f64>() / exact_counts.values().sum::<f64>();

    let mut chi_squared = 0.0;
    let mut classes = 0.0;
    for (class, &count) in exact_counts {
        if count > 0.0 {
            let expected = scale * count;
            let observed = seen.get(class).copied().unwrap_or(0.0);
            chi_squared += (observed - expected).powi(2) / expected;
            classes += 1.0;
        }
    }
    let freedom: f64 = classes - 1.0;
    let variance = 2.0 / (9.0 * freedom);
    ((chi_squared / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

/// The exact number of the tours that `count` describes.
fn exact(count: &Count<'_>) -> f64 {
    let tours = count.threads(1).exact().unwrap();
    tours.to_string().parse().unwrap()
}

/// For each cell of a board of this `size`, the exact number of the tours that `count` describes
/// and that start there.
fn exact_by_start(count: &Count<'_>, size: Size) -> HashMap<Cell, f64> {
    let counts = count.by_start(|count| Ok(exact(count))).unwrap();
    size.iter().zip(counts).collect()
}

fn start_of(path: &[Cell]) -> Cell {
    path[0]
}

fn end_of(path: &[Cell]) -> Cell {
    path[path.len() - 1]
}

fn is_closed(path: &[Cell]) -> bool {
    start_of(path).is_hop_from(end_of(path))
}

/// Whether the tour `path` has the ends that `request` asks for.
fn meets(path: &[Cell], request: &Request) -> bool {
    request.start.is_none_or(|start| start_of(path) == start)
        && request.end.is_none_or(|end| end_of(path) == end)
        && (!request.closed || is_closed(path))
}

#[test]
fn starts_and_loops_come_as_often_as_the_exact_counts_say() {
    for size in ["5x5", "5x7", "6x6", "5x8"] {
        let size = size.parse().unwrap();
        let samples = Samples::draw(&Request::new(size), 6_000);

        // Every tour can be reversed, so as many end at a cell as start there.
        let by_start = exact_by_start(&Count::new(size), size);
        samples.assert_fair("starts", start_of, &by_start);
        samples.assert_fair("ends", end_of, &by_start);

        let all: f64 = by_start.values().sum();
        let closed = exact(&Count::new(size).closed(true));
        let by_closure = HashMap::from([(true, closed), (false, all - closed)]);
        samples.assert_fair("loops", is_closed, &by_closure);
    }
}

#[test]
fn each_tour_of_5x5_is_as_likely_as_any_other_that_meets_the_request() {
    let any = Request::new("5".parse().unwrap());
    let corner = Cell::new(1, 1);
    let middle = Cell::new(3, 3);
    for (request, draws) in [
        (any.clone(), 30_000),
        (any.clone().closed(true), 10_000),
        (any.clone().closed(true).end(middle), 2_000),
        (any.clone().start(corner), 4_000),
        (any.clone().end(middle), 3_000),
        (any.clone().start(corner).end(Cell::new(2, 3)), 400),
        (any.clone().start(corner).end(middle).closed(true), 400),
    ] {
        let mut each_once = HashMap::new();
        for tile in Library::builtin().tiles() {
            let path: Vec<Cell> = tile.path().collect();
            if meets(&path, &request) {
                each_once.insert(path, 1.0);
            }
        }
        let samples = Samples::draw(&request, draws);
        samples.assert_fair(&format!("{request:?}"), <[Cell]>::to_vec, &each_once);
    }
}

#[test]
fn from_a_chosen_start_the_ends_come_as_often_as_the_exact_counts_say() {
    let size = "6".parse().unwrap();
    let start = Cell::new(3, 3);
    // The tours from `start` to a cell are the reverses of those from that cell to `start`.
    let by_end = exact_by_start(&Count::new(size).end(start), size);
    let samples = Samples::draw(&Request::new(size).start(start), 3_000);
    samples.assert_fair("ends", end_of, &by_end);
}

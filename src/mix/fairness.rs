//! Holds the rotations to exact counts, and shows that the same measures fail when the mixing is cut short.

#[path = "../../tests/suite/checker.rs"]
mod checker;

use std::collections::HashMap;
use std::hash::Hash;

use super::rotations::Rotations;
use crate::cover::Wanted;
use crate::support::seed::Seed;
use crate::{Cell, Count, Library, Request};

/// A fair draw scores past this about once in 30,000.
const UNFAIR: f64 = 4.0;

/// How much shorter the mixing is made, to see a measure fail.
const CUT: usize = 200;

/// Checked tours, each mixed from one and the same, so that all their variety is the mixer's.
fn draws(request: &Request, count: u64, cut: usize) -> Vec<Vec<Cell>> {
    let first: Vec<Cell> = request.build().unwrap().path().collect();
    let mut rotations = Rotations::new(&first);
    (rotations.moves, rotations.min_visits) = (
        rotations.moves.div_ceil(cut),
        rotations.min_visits.div_ceil(cut),
    );
    let draw = |seed: u64| {
        let path = rotations.mix(
            first.clone(),
            Wanted::from(request),
            &mut Seed::new(seed).dice(),
        );
        let mut grid = vec![0_u64; path.len()];
        (1..)
            .zip(&path)
            .for_each(|(step, &cell)| grid[request.size.index(cell)] = step);
        checker::check(request.size.cols as usize, &grid);
        path
    };
    (0..count).map(draw).collect()
}

/// Chi-squared against exact `counts`, as standard deviations of a normal score (by Wilson and Hilferty's cube root).
fn score<K: Hash + Eq>(drawn: impl Iterator<Item = K>, counts: HashMap<K, f64>) -> f64 {
    let mut seen: HashMap<K, f64> = HashMap::new();
    drawn.for_each(|key| *seen.entry(key).or_default() += 1.0);
    assert!(seen.keys().all(|key| counts[key] > 0.0));
    let scale = seen.values().sum::<f64>() / counts.values().sum::<f64>();
    let classes = || counts.iter().filter(|&(_, &count)| count > 0.0);
    let term = |(key, count): (&K, &f64)| {
        (seen.get(key).unwrap_or(&0.0) - scale * count).powi(2) / (scale * count)
    };
    let freedom = classes().count() as f64 - 1.0;
    let variance = 2.0 / (9.0 * freedom);
    ((classes().map(term).sum::<f64>() / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

#[track_caller]
fn holds_only_in_full(name: &str, measure: impl Fn(usize) -> f64) {
    let (full, short) = (measure(1), measure(CUT));
    assert!(
        full < UNFAIR && short > UNFAIR,
        "{name} scores {full:.1}, and {short:.1} when it is cut short"
    );
}

fn exact(count: &Count<'_>) -> f64 {
    count
        .threads(1)
        .exact()
        .unwrap()
        .to_string()
        .parse()
        .unwrap()
}

#[test]
fn starts_and_loops_come_as_often_as_the_exact_counts_say() {
    for size in ["5x5", "5x7", "6x6", "5x8"].map(|size| size.parse().unwrap()) {
        let (request, count) = (Request::new(size), Count::new(size));
        let by_start = count.by_start(|count| Ok(exact(count))).unwrap();
        let (all, closed) = (by_start.iter().sum::<f64>(), exact(&count.closed(true)));
        let [full, short] = [1, CUT].map(|cut| draws(&request, 6_000, cut));
        let tours = |cut: usize| if cut == 1 { full.iter() } else { short.iter() };

        let counts = || size.iter().zip(by_start.iter().copied()).collect();
        holds_only_in_full("starts", |cut| {
            score(tours(cut).map(|path| path[0]), counts())
        });
        holds_only_in_full("ends", |cut| {
            score(tours(cut).map(|path| path[path.len() - 1]), counts())
        });
        let is_closed = |path: &Vec<Cell>| path[0].is_hop_from(path[path.len() - 1]);
        holds_only_in_full("loops", |cut| {
            score(
                tours(cut).map(is_closed),
                [(true, closed), (false, all - closed)].into(),
            )
        });
    }
}

#[test]
fn each_tour_of_5x5_is_as_likely_as_any_other_that_meets_the_request() {
    let (any, corner, middle) = (
        Request::new("5".parse().unwrap()),
        Cell::new(1, 1),
        Cell::new(3, 3),
    );
    for (request, count) in [
        (any.clone(), 30_000),
        (any.clone().closed(true), 10_000),
        (any.clone().closed(true).end(middle), 2_000),
        (any.clone().start(corner), 4_000),
        (any.clone().end(middle), 3_000),
        (any.clone().start(corner).end(Cell::new(2, 3)), 400),
        (any.clone().start(corner).end(middle).closed(true), 400),
    ] {
        let Request {
            start, end, closed, ..
        } = request;
        let meets = |path: &Vec<Cell>| {
            start.is_none_or(|start| path[0] == start)
                && end.is_none_or(|end| path[24] == end)
                && (!closed || path[0].is_hop_from(path[24]))
        };
        let all = || {
            Library::builtin()
                .tiles()
                .map(|tile| tile.path().collect())
                .filter(meets)
                .map(|path| (path, 1.0))
                .collect()
        };
        holds_only_in_full(&format!("{request:?}"), |cut| {
            score(draws(&request, count, cut).into_iter(), all())
        });
    }
}

#[test]
fn from_a_chosen_start_the_ends_come_as_often_as_the_exact_counts_say() {
    let (size, start) = ("6".parse().unwrap(), Cell::new(3, 3));
    let by_end = Count::new(size)
        .end(start)
        .by_start(|count| Ok(exact(count)))
        .unwrap();
    holds_only_in_full("ends", |cut| {
        let tours = draws(&Request::new(size).start(start), 3_000, cut);
        score(
            tours.iter().map(|path| path[35]),
            size.iter().zip(by_end.iter().copied()).collect(),
        )
    });
}

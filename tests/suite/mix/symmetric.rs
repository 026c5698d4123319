//! Mixed symmetric tours: a fair draw on a small board, and no seams on a large one.

use std::collections::{HashMap, HashSet};

use tilehop::Symmetry::{Half, Quarter};
use tilehop::{Builder, Request, Size, Symmetry};

use crate::checker::{Place, is_hop};
use crate::games::place;
use crate::support::*;
use crate::symmetric::{all_tours, symmetric};

/// The number of tours that are drawn, for each one that there is.
const DRAWS_PER_TOUR: usize = 12;

/// Every symmetric tour of `board` from one of `starts`.
fn tours_from(board: Size, symmetry: Symmetry, starts: &[Place]) -> Vec<Vec<Place>> {
    let cells: Vec<Place> = cells(board).map(place).collect();
    let from = |&start: &Place| all_tours(board, symmetry, &cells, start);
    starts.iter().flat_map(from).collect()
}

/// Checks that the mixed tours of `request` are `tours`, and come equally often as far as
/// chi-squared can tell.
#[track_caller]
fn assert_fair(request: Request, symmetry: Symmetry, tours: &[Vec<Place>]) {
    let builder = Builder::new(&request.clone().symmetry(symmetry).mix(true));
    let mut counts: HashMap<&[Place], f64> = tours.iter().map(|tour| (&tour[..], 0.0)).collect();
    for seed in 0..(DRAWS_PER_TOUR * tours.len()) as u64 {
        let tour = symmetric(builder.build(seed).unwrap(), symmetry);
        *counts.get_mut(&tour.path[..]).unwrap() += 1.0;
    }
    let expected = DRAWS_PER_TOUR as f64;
    let deviation = |count: &f64| (count - expected).powi(2) / expected;
    let chi_squared: f64 = counts.values().map(deviation).sum();
    let freedom = tours.len() as f64 - 1.0;
    let score = (chi_squared - freedom) / (2.0 * freedom).sqrt();
    let unseen = counts.values().filter(|&&count| count == 0.0).count();
    assert!(score < 4.0, "{request:?} scores {score}");
    assert_eq!(unseen, 0, "{request:?}");
}

#[test]
fn all_216_loops_of_8x8_come_equally_often() {
    let board = size(8, 8);
    let tours = tours_from(board, Quarter, &[(1, 1)]);
    assert_eq!(tours.len(), 216);
    assert_fair(Request::new(board).start(cell_of((1, 1))), Quarter, &tours);
}

#[test]
fn a_batch_finds_each_of_the_216_loops_once() {
    let request = Request::new(size(8, 8)).symmetry(Quarter).mix(true);
    for request in [
        request.clone().start(cell_of((1, 1))),
        request.end(cell_of((2, 5))),
    ] {
        let builder = Builder::new(&request);
        let batch = builder.batch(216).unwrap();
        let paths: HashSet<Vec<Place>> = batch
            .map(|tour| symmetric(tour.unwrap(), Quarter).path)
            .collect();
        assert_eq!(paths.len(), 216);
    }
}

#[test]
fn each_tour_with_a_half_turn_is_as_likely_as_any_other_that_meets_the_request() {
    for (rows, cols, start) in [
        (5, 5, (2, 2)),
        (5, 6, (1, 1)),
        (5, 7, (2, 3)),
        (6, 6, (3, 3)),
        (5, 8, (1, 1)),
        (4, 10, (1, 1)),
        (4, 12, (2, 5)),
    ] {
        let board = size(rows, cols);
        let tours = tours_from(board, Half, &[start]);
        assert_fair(Request::new(board).start(cell_of(start)), Half, &tours);
    }
    for board in [size(5, 5), size(5, 6)] {
        let starts: Vec<Place> = cells(board).map(place).collect();
        assert_fair(Request::new(board), Half, &tours_from(board, Half, &starts));
    }
    let board = size(5, 9);
    let mut loops = tours_from(board, Half, &[(2, 4), (2, 6), (4, 4), (4, 6)]);
    loops.retain(|tour| is_hop(tour[0], tour[tour.len() - 1]));
    assert_fair(Request::new(board).closed(true), Half, &loops);
}

/// The number of hops of `path` that cross the line below `row`, on the left half of the board.
fn crossings(path: &[Place], row: usize, cols: usize) -> f64 {
    let is_crossing =
        |hop: &&[Place]| (hop[0].0 <= row) != (hop[1].0 <= row) && hop[0].1 <= cols / 2;
    path.windows(2).filter(is_crossing).count() as f64
}

#[test]
fn no_seam_shows_between_the_sectors_of_a_large_tour() {
    for (side, symmetry) in [(400, Quarter), (400, Half), (401, Half)] {
        let request = Request::new(size(side, side)).symmetry(symmetry);
        let side = side as usize;
        let plain = symmetric(request.build().unwrap(), symmetry).path;
        let mixed = symmetric(request.mix(true).build().unwrap(), symmetry).path;
        let transposed: Vec<Place> = mixed.iter().map(|&(row, col)| (col, row)).collect();

        let usual = crossings(&mixed, side / 4, side);
        for line in side / 2 - 20..side / 2 + 20 {
            for path in [&mixed, &transposed] {
                let share = crossings(path, line, side) / usual;
                assert!((0.8..1.25).contains(&share), "{side}: {share} at {line}");
            }
        }
        let lines = side / 2 - 20..side / 2 + 20;
        let fewest = lines
            .map(|line| crossings(&plain, line, side))
            .fold(usual, f64::min);
        assert!(fewest < usual / 10.0);
    }
}

//! Fitting gives any shape a tour, and changes few of its cells.

use std::f64::consts::TAU;

use proptest::prelude::*;
use tilehop::{Builder, Cell, Error, Request, Shape};

use super::samples::{Difference, Ends, blobs, drawn, ring};
use crate::games::Random;
use crate::support::*;

fn fitting(shape: &Shape) -> Request {
    Request::of_shape(shape.clone()).fit(true)
}

/// Checks that the tour for `request` differs from `shape` in at most `percent` of its cells.
#[track_caller]
fn assert_changes_at_most(percent: u64, request: &Request, shape: &Shape) {
    let tour = checked_with_holes(request.build().unwrap());
    let difference = Difference::between(&tour, shape);
    assert!(
        100 * difference.total() <= percent * shape.cells(),
        "{difference:?} of {shape:?}"
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_shape_can_be_fitted_and_it_says_what_changed(
        seed: u64,
        side in 30..220_u32,
        percent in prop_oneof![Just(0), 0..8_usize],
        mix: bool,
    ) {
        let shape = blobs(seed, side, percent);
        prop_assume!(shape.cells() > 200);
        let ends = Ends::random(&shape, seed);
        let builder = Builder::new(&ends.request(&shape).seed(seed).fit(true).mix(mix));
        let tour = checked_with_holes(builder.build(seed).unwrap());
        ends.assert_met_by(&tour);

        let said = builder.changes().unwrap();
        let difference = Difference::between(&tour, &shape);
        prop_assert_eq!(said.dropped, difference.dropped);
        prop_assert_eq!(said.added, difference.added);
        if shape.cells() >= 1_500 {
            let is_within_3_percent = 100 * difference.total() <= 3 * shape.cells();
            prop_assert!(is_within_3_percent, "{:?} of {:?}", said, shape);
        }
    }
}

fn spiral(y: f64, x: f64) -> bool {
    let radius = y.hypot(x);
    let turns = radius * 8.0 - y.atan2(x) / TAU;
    turns.rem_euclid(1.0) < 0.35 && radius < 0.98
}

fn star(y: f64, x: f64) -> bool {
    y.hypot(x) < 0.6 + 0.38 * (5.0 * y.atan2(x)).cos()
}

/// Eight rows of eight discs, which do not touch.
fn dots(y: f64, x: f64) -> bool {
    let from_middle_of_dot = |at: f64| (at * 4.0).rem_euclid(1.0) - 0.5;
    from_middle_of_dot(y).hypot(from_middle_of_dot(x)) < 0.38
}

#[test]
fn fitting_changes_little() {
    for (shape, percent) in [
        (ring(30), 0),
        (drawn(60, star), 1),
        (drawn(333, star), 1),
        (drawn(200, spiral), 3),
        (drawn(150, dots), 3),
    ] {
        assert_changes_at_most(percent, &fitting(&shape).closed(true), &shape);
    }
}

#[test]
fn noise_and_chequers_can_be_fitted() {
    let mut random = Random::new(3);
    let noise = Shape::from_fn(size(150, 150), |_| random.below(100) < 30).unwrap();
    let chequers =
        Shape::from_fn(size(300, 300), |cell| (cell.row() + cell.col()) % 2 == 0).unwrap();
    for (shape, percent) in [(noise, 30), (chequers, 1)] {
        assert_changes_at_most(percent, &fitting(&shape), &shape);
    }
}

#[test]
fn fitting_drops_a_speck_and_joins_the_dot_of_an_i() {
    let shape = drawn(300, |y, x| {
        let is_in_stem = y > -0.4 && x.abs() < 0.2;
        let is_in_dot = (y + 0.7).hypot(x) < 0.1;
        let is_in_speck = (y - 0.5).hypot(x - 0.26) < 0.012;
        is_in_stem || is_in_dot || is_in_speck
    });
    let dot = Cell::new(45, 150);
    let speck = Cell::new(225, 189);
    assert_eq!(shape.pieces(), 3);
    assert!(shape.contains(speck));

    let tour = checked_with_holes(fitting(&shape).build().unwrap()).tour;
    assert!(tour.step_at(dot).is_ok());
    assert!(matches!(tour.step_at(speck), Err(Error::Hole(_))));
}

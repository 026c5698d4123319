//! Mixed tours and rocks. `src/mix/fairness.rs` holds the small boards to exact counts.

mod symmetric;

use std::collections::HashSet;

use proptest::prelude::*;
use tilehop::{Error, Request};

use crate::checker::Place;
use crate::compose::ends::wrapped;
use crate::support::*;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn mixing_and_rocks_keep_the_ends_that_were_asked_for(
        (rows, cols) in (5..32_u32, 8..32_u32),
        ends in any::<[Option<(u8, u8)>; 2]>(),
        (closed, mix, seed) in any::<(bool, bool, u64)>(),
        percent in prop_oneof![Just(0), 0..=20_u32],
    ) {
        let board = size(rows, cols);
        let on_board = |(down, right): (u8, u8)| wrapped(board, down.into(), right.into());
        let start = ends[0].map(on_board);
        let mut end = ends[1].map(on_board);
        // The ends must differ, and those of a loop would have to be a hop apart.
        if end == start || (closed && start.is_some()) {
            end = None;
        }
        let rocks = rows * cols * percent / 100;
        let request = Request::new(board).start(start).end(end).closed(closed).seed(seed);
        let request = request.mix(mix || rocks == 0).rocks(rocks.into());

        let tour = checked_with_holes(request.build().unwrap());
        prop_assert_eq!(tour.path.len() as u32, rows * cols - rocks);
        prop_assert!(tour.is_closed() || !closed);
        tour.assert_ends(start, end);
    }
}

/// How often `path` crosses the lines between rows, or between columns, for each step. `coordinate`
/// picks the row or the column of a cell. The lines are grouped by their number modulo 5, so that
/// the edges of blocks fall in one group.
fn crossings(path: &[Place], coordinate: fn(&Place) -> usize) -> [f64; 5] {
    let mut counts = [0.0; 5];
    for hop in path.windows(2) {
        let from = coordinate(&hop[0]);
        let to = coordinate(&hop[1]);
        for line in from.min(to)..from.max(to) {
            counts[line % 5] += 1.0;
        }
    }
    counts.map(|count| count / path.len() as f64)
}

/// The ratio of the most crossed group of lines to the least, which is near 1 if no blocks show.
fn spread(path: &[Place]) -> f64 {
    let between_rows = crossings(path, |&(row, _)| row);
    let between_cols = crossings(path, |&(_, col)| col);
    let shares = [between_rows, between_cols].concat();
    let most = shares.iter().copied().fold(0.0, f64::max);
    let least = shares.iter().copied().fold(1.0, f64::min);
    most / least
}

#[test]
fn no_blocks_or_stripes_show_in_a_large_mixed_tour() {
    let request = Request::new(size(600, 600));
    assert!(spread(&built(&request).path) > 5.0);
    assert!(spread(&built(&request.mix(true)).path) < 1.02);
}

#[test]
fn strips_are_mixed_too() {
    for (rows, cols) in [(4, 30), (4, 900), (2_000, 5), (7, 300)] {
        let request = Request::new(size(rows, cols)).closed(true);
        let composed_legs = built(&request).ordering().len();
        let mixed_legs = built(&request.mix(true)).ordering().len();
        assert!(mixed_legs > composed_legs, "{rows}x{cols}");
    }
}

#[test]
fn rocks_fill_a_fifth_of_any_board_and_can_be_anywhere() {
    for (rows, cols) in [
        (4, 5),
        (4, 7),
        (5, 5),
        (6, 6),
        (4, 100),
        (5, 200),
        (150, 150),
    ] {
        let rocks = rows * cols / 5;
        let request = Request::new(size(rows, cols)).rocks(rocks.into());
        let tour = checked_with_holes(request.build().unwrap());
        assert_eq!(tour.path.len() as u32, rows * cols - rocks);
    }
    let mut ever_a_rock = HashSet::new();
    for seed in 0..60 {
        let request = Request::new(size(10, 10)).rocks(20).seed(seed);
        let grid = checked_with_holes(request.build().unwrap()).grid;
        ever_a_rock.extend((0..100).filter(|&index| grid[index] == 0));
    }
    assert_eq!(ever_a_rock.len(), 100);
}

#[test]
fn settings_that_mixing_would_undo_are_refused() {
    for (args, words) in [
        ("tour --mix --order snake", "--order decides"),
        ("tour --mix --tiles tiles/one.txt", "--tiles decides"),
        ("tour --rocks 3 --order hilbert", "which --rocks"),
        ("tour 2001 --mix", "4,000,000"),
        ("tour --rocks 100", "none of the 100"),
        ("tour 12 --tiles tiles/5x5.json", "none of your tiles"),
        ("tour --mix --blocks --format svg", "nothing to draw"),
    ] {
        run(args, "").assert_failed(2, words);
    }
    assert!(matches!(
        Request::new(size(4, 7)).closed(true).mix(true).build(),
        Err(Error::NoTour(_))
    ));
}

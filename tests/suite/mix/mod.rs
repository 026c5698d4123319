//! Mixed tours and rocks. `src/mix/fairness.rs` holds the small boards to exact counts.

use std::collections::HashSet;

use proptest::prelude::*;
use tilehop::{Cell, Error, Request};

use crate::checker::Place;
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
        let [start, end] = ends.map(|end| end.map(|(y, x)| Cell::new(1 + u32::from(y) % rows, 1 + u32::from(x) % cols)));
        let end = end.filter(|&end| Some(end) != start && !(closed && start.is_some()));
        let rocks = rows * cols * percent / 100;
        let request = Request::new(size(rows, cols)).start(start).end(end).closed(closed).seed(seed);
        let tour = checked_with_holes(request.mix(mix || rocks == 0).rocks(rocks.into()).build().unwrap());
        prop_assert_eq!(tour.path.len() as u32, rows * cols - rocks);
        prop_assert_eq!((start.unwrap_or(tour.ends().0), end.unwrap_or(tour.ends().1)), tour.ends());
        prop_assert!(tour.is_closed() || !closed);
    }
}

/// For each remainder of a column by 5, the share of the hops that cross the line after it.
fn crossings(path: &[Place], part: fn(&Place) -> usize) -> [f64; 5] {
    let mut counts = [0.0; 5];
    for hop in path.windows(2) {
        let (from, to) = (part(&hop[0]), part(&hop[1]));
        (from.min(to)..from.max(to)).for_each(|line| counts[line % 5] += 1.0);
    }
    counts.map(|count| count / path.len() as f64)
}

#[test]
fn no_blocks_or_stripes_show_in_a_large_mixed_tour() {
    let request = Request::new(size(600, 600));
    let spread = |request: &Request| {
        let path = built(request).path;
        let shares = [
            crossings(&path, |place| place.0),
            crossings(&path, |place| place.1),
        ]
        .concat();
        shares.iter().copied().fold(0.0, f64::max) / shares.iter().copied().fold(1.0, f64::min)
    };
    assert!(spread(&request) > 5.0);
    assert!(spread(&request.mix(true)) < 1.02);
}

#[test]
fn strips_are_mixed_too() {
    for (rows, cols) in [(4, 30), (4, 900), (2_000, 5), (7, 300)] {
        let request = Request::new(size(rows, cols)).closed(true);
        let changes = |tour: Checked| tour.ordering().len();
        assert!(
            changes(built(&request.clone().mix(true))) > changes(built(&request)),
            "{rows}x{cols}"
        );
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
        let tour = checked_with_holes(
            Request::new(size(rows, cols))
                .rocks(rocks.into())
                .build()
                .unwrap(),
        );
        assert_eq!(
            tour.path.len() as u32,
            4 * rows * cols / 5 + u32::from(rows * cols % 5 > 0)
        );
    }
    let rocks = |seed| {
        let grid = checked_with_holes(
            Request::new(size(10, 10))
                .rocks(20)
                .seed(seed)
                .build()
                .unwrap(),
        )
        .grid;
        (0..100).filter(move |&index| grid[index] == 0)
    };
    assert_eq!(
        (0..60).flat_map(rocks).collect::<HashSet<usize>>().len(),
        100
    );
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
        let ran = run(args, "");
        assert!(
            ran.code == 2 && ran.err.contains(words),
            "{args}: {}",
            ran.err
        );
    }
    assert!(matches!(
        Request::new(size(4, 7)).closed(true).mix(true).build(),
        Err(Error::NoTour(_))
    ));
}

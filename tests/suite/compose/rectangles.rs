//! If a tour exists we build it, and if none does we say why.

use proptest::prelude::*;
use tilehop::{Cell, Error, Obstacle, Order, Request};

use crate::checker::is_hop;
use crate::games::place;
use crate::support::*;

#[test]
fn every_start_and_every_end_keeps_blocks_whole() {
    for (size, order) in [size(10, 10), size(15, 15), size(10, 25)]
        .into_iter()
        .flat_map(|size| [(size, Order::Search), (size, Order::Snake)])
    {
        let blocks = size.cells() as usize / 25;
        for (cell, closed) in cells(size).flat_map(|cell| [(cell, false), (cell, true)]) {
            let request = Request::new(size)
                .order(order)
                .closed(closed)
                .seed(cell.col().into());
            let (from, to) = (
                built(&request.clone().start(cell)),
                built(&request.end(cell)),
            );
            assert_eq!((from.ends().0, to.ends().1), (cell, cell));
            let splits = usize::from(closed || order == Order::Snake);
            for tour in [from, to] {
                assert!(tour.ordering().len() <= blocks + splits && (tour.is_closed() || !closed));
            }
        }
    }
}

#[test]
fn every_multiple_of_five_up_to_200() {
    for (k, order) in (1..=40).flat_map(|k| [(k, Order::Auto), (k, Order::Snake)]) {
        assert_eq!(
            built(&Request::new(size(5 * k, 5 * k)).order(order))
                .ordering()
                .len() as u32,
            k * k
        );
    }
}

#[test]
fn thin_boards_keep_blocks_whole_when_the_search_misses() {
    for seed in 0..10 {
        let request = Request::new(size(10, 5000)).seed(seed);
        assert_eq!(
            built(&request.clone().start(Cell::new(3, 2501)))
                .ordering()
                .len(),
            2000
        );
        assert_eq!(built(&request.closed(true)).ordering().len(), 2000);
    }
}

#[test]
fn all_9900_pairs_on_10x10() {
    let size = size(10, 10);
    let pairs: Vec<_> = cells(size)
        .flat_map(|start| cells(size).map(move |end| (start, end)))
        .filter(|(start, end)| start != end)
        .collect();
    assert_eq!(pairs.len(), 9900);
    for (start, end) in pairs {
        assert_eq!(
            built(&Request::new(size).start(start).end(end)).ends(),
            (start, end)
        );
    }
}

#[test]
fn boards_with_gaps_agree_with_enumeration_on_every_pair() {
    for line in data("pairs-without-tour.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let mut words = line.split(' ');
        let size = words.next().unwrap().parse().unwrap();
        for (start, mask) in cells(size).zip(words) {
            let barred = |index: usize| u64::from_str_radix(mask, 16).unwrap() >> index & 1 == 1;
            let mut possible = Vec::new();
            for (index, end) in cells(size).enumerate().filter(|&(_, end)| end != start) {
                match Request::new(size).start(start).end(end).build() {
                    Ok(tour) => assert!(
                        !barred(index) && checked(tour).ends() == (start, end),
                        "{size} {start} {end}"
                    ),
                    Err(error) => {
                        assert!(
                            barred(index) && matches!(error, Error::NoTour(_)),
                            "{size} {start} {end}"
                        )
                    }
                }
                possible.extend((!barred(index)).then_some(end));
            }
            let exists = |request: Request| request.build().map(checked).is_ok();
            assert_eq!(
                exists(Request::new(size).start(start)),
                !possible.is_empty(),
                "{size} {start}"
            );
            assert_eq!(
                exists(Request::new(size).end(start)),
                !possible.is_empty(),
                "{size} {start}"
            );
            let has_loop = possible.iter().any(|&end| is_hop(place(start), place(end)));
            assert_eq!(
                exists(Request::new(size).start(start).closed(true)),
                has_loop,
                "{size} {start}"
            );
        }
    }
}

/// The planners rely on this without checking it.
#[test]
fn every_margin_shape_has_a_tile_for_every_pair() {
    let sides = [5, 8, 9, 11, 12];
    let near_square = sides.into_iter().flat_map(|rows| {
        sides
            .into_iter()
            .filter(move |&cols| cols >= rows)
            .map(move |cols| size(rows, cols))
    });
    let long = [4, 6, 7]
        .into_iter()
        .flat_map(|rows| (10..=19).map(move |cols| size(rows, cols)));
    let colour = |cell: Cell| (cell.col() + u32::from(cell.row() > 2)) % 2;
    for size in near_square.chain(long) {
        // Reflections give the other three quarters.
        for start in cells(size)
            .filter(|cell| 2 * cell.row() <= size.rows() + 1 && 2 * cell.col() <= size.cols() + 1)
        {
            for end in cells(size)
                .filter(|&end| end != start && (size.rows() > 4 || colour(end) != colour(start)))
            {
                assert_eq!(
                    built(&Request::new(size).start(start).end(end)).ends(),
                    (start, end)
                );
            }
        }
    }
}

#[test]
fn every_size_up_to_30x30() {
    for (rows, cols) in (1..=30).flat_map(|rows| (1..=30).map(move |cols| (rows, cols))) {
        let sides = (u32::min(rows, cols), u32::max(rows, cols));
        let has_tour = sides == (1, 1) || (sides.0 >= 4 && sides != (4, 4));
        let has_loop = has_tour && !matches!(sides, (1, 1) | (4, 6..=8));
        for (closed, exists) in [(false, has_tour), (true, has_loop)] {
            for order in [Order::Auto, Order::Snake] {
                match Request::new(size(rows, cols))
                    .closed(closed)
                    .order(order)
                    .build()
                {
                    Ok(tour) => assert!(
                        exists && (checked(tour).is_closed() || !closed),
                        "{rows}x{cols}"
                    ),
                    Err(Error::NoTour(_)) => assert!(!exists, "{rows}x{cols}"),
                    Err(error) => panic!("{rows}x{cols}: {error}"),
                }
            }
        }
    }
}

#[test]
fn each_refusal_has_its_reason() {
    let (a, b, c) = (Cell::new(1, 1), Cell::new(1, 3), Cell::new(1, 2));
    for (request, reason) in [
        (Request::new(size(3, 900)), Obstacle::ShortSide(3)),
        (Request::new(size(4, 4)), Obstacle::Exhausted(size(4, 4))),
        (
            Request::new(size(4, 1_000_000_000)).start(a).end(b),
            Obstacle::SameColour(a, b),
        ),
        (
            Request::new(size(10, 10)).start(a).end(a),
            Obstacle::EqualEnds(a),
        ),
        (
            Request::new(size(10, 10)).start(a).end(c).closed(true),
            Obstacle::EndsApart(a, c),
        ),
    ] {
        assert!(
            matches!(request.build(), Err(Error::NoTour(found)) if found == reason),
            "{request:?}"
        );
    }
}

#[test]
fn long_strips_splice_without_recursion() {
    for (rows, cols) in [
        (5, 100_000),
        (4, 30_001),
        (20_003, 7),
        (12, 9_999),
        (9, 9_998),
        (6, 10_009),
    ] {
        assert!(built(&Request::new(size(rows, cols)).closed(true)).is_closed());
        let middle = Cell::new(rows / 2, cols / 2);
        assert_eq!(
            built(&Request::new(size(rows, cols)).end(middle)).ends().1,
            middle
        );
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_request_is_built_or_ruled_out_by_a_theorem(
        (short, long) in (prop_oneof![4..14_u32, 4..40_u32], 10..60_u32),
        (transposed, closed, seed) in any::<(bool, bool, u64)>(),
        (row, col) in (0..60_u32, 0..60_u32),
        (down, right) in prop_oneof![(0..4_u32, 0..4_u32), (0..60_u32, 0..60_u32)],
        (has_start, has_end) in (prop::bool::weighted(0.8), prop::bool::weighted(0.8)),
    ) {
        let (a, b) = ((row % short, col % long), ((row + down) % short, (col + right) % long));
        let orient = |(across, along): (u32, u32)| if transposed { Cell::new(along + 1, across + 1) } else { Cell::new(across + 1, along + 1) };
        let size = if transposed { size(long, short) } else { size(short, long) };
        let (start, end) = (has_start.then(|| orient(a)), has_end.then(|| orient(b)));
        let same_colour = short == 4 && (a.1 + a.0 / 2) % 2 == (b.1 + b.0 / 2) % 2;
        let ruled_out = has_start && has_end && (a == b || same_colour || (closed && !is_hop(place(orient(a)), place(orient(b)))));

        match Request::new(size).start(start).end(end).closed(closed).seed(seed).build() {
            Ok(tour) => {
                let tour = checked(tour);
                prop_assert!(!ruled_out && (tour.is_closed() || !closed));
                prop_assert_eq!(tour.ends(), (start.unwrap_or(tour.tour.start()), end.unwrap_or(tour.tour.end())));
            }
            Err(error) => prop_assert!(ruled_out && matches!(error, Error::NoTour(_)), "{error}"),
        }
    }
}

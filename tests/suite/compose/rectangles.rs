//! If a tour exists we build it, and if none does we say why.

use proptest::prelude::*;
use tilehop::{Cell, Error, Obstacle, Order, Request, Size};

use crate::checker::is_hop;
use crate::compose::ends::{colour, transpose, wrapped};
use crate::games::place;
use crate::support::*;

#[test]
fn every_start_and_every_end_keeps_blocks_whole() {
    for size in [size(10, 10), size(15, 15), size(10, 25)] {
        let blocks = size.cells() as usize / 25;
        for order in [Order::Search, Order::Snake] {
            for cell in cells(size) {
                for closed in [false, true] {
                    let seed = cell.col().into();
                    let request = Request::new(size).order(order).closed(closed).seed(seed);
                    let from = built(&request.clone().start(cell));
                    let to = built(&request.end(cell));
                    assert_eq!(from.start(), cell);
                    assert_eq!(to.end(), cell);

                    // A loop that is cut open inside a block visits that block twice.
                    let splits = usize::from(closed || order == Order::Snake);
                    for tour in [from, to] {
                        assert!(tour.ordering().len() <= blocks + splits);
                        assert!(tour.is_closed() || !closed);
                    }
                }
            }
        }
    }
}

#[test]
fn every_multiple_of_five_up_to_200() {
    for blocks in 1..=40 {
        for order in [Order::Auto, Order::Snake] {
            let tour = built(&Request::new(size(5 * blocks, 5 * blocks)).order(order));
            assert_eq!(tour.ordering().len() as u32, blocks * blocks);
        }
    }
}

#[test]
fn thin_boards_keep_blocks_whole_when_the_search_misses() {
    for seed in 0..10 {
        let request = Request::new(size(10, 5000)).seed(seed);
        let from_middle = built(&request.clone().start(Cell::new(3, 2501)));
        assert_eq!(from_middle.ordering().len(), 2000);
        let closed = built(&request.closed(true));
        assert_eq!(closed.ordering().len(), 2000);
    }
}

#[test]
fn all_9900_pairs_on_10x10() {
    let size = size(10, 10);
    let mut pairs = 0;
    for start in cells(size) {
        for end in cells(size).filter(|&end| end != start) {
            let tour = built(&Request::new(size).start(start).end(end));
            assert_eq!(tour.ends(), (start, end));
            pairs += 1;
        }
    }
    assert_eq!(pairs, 9900);
}

/// Checks the requests that have an end at `start`. `barred` has a bit for each cell, in reading
/// order, which is set if no tour joins that cell to `start`.
fn check_tours_from(size: Size, start: Cell, barred: u64) {
    let board = Request::new(size);
    let mut has_tour = false;
    let mut has_loop = false;
    for (index, end) in cells(size).enumerate() {
        if end == start {
            continue;
        }
        let outcome = board.clone().start(start).end(end).build();
        let is_barred = barred >> index & 1 == 1;
        if is_barred {
            assert!(
                matches!(outcome, Err(Error::NoTour(_))),
                "{size} {start} {end}"
            );
        } else {
            let tour = outcome.unwrap_or_else(|error| panic!("{size} {start} {end}: {error}"));
            assert_eq!(checked(tour).ends(), (start, end), "{size}");
            has_tour = true;
            has_loop |= is_hop(place(start), place(end));
        }
    }
    for (request, exists) in [
        (board.clone().start(start), has_tour),
        (board.clone().end(start), has_tour),
        (board.start(start).closed(true), has_loop),
    ] {
        assert_eq!(request.build().map(checked).is_ok(), exists, "{request:?}");
    }
}

#[test]
fn boards_with_gaps_agree_with_enumeration_on_every_pair() {
    for line in data_lines("pairs-without-tour.txt") {
        let (size, masks) = line.split_once(' ').unwrap();
        let size: Size = size.parse().unwrap();
        let masks: Vec<&str> = masks.split(' ').collect();
        assert_eq!(masks.len() as u64, size.cells(), "{size}");
        for (start, mask) in cells(size).zip(masks) {
            let barred = u64::from_str_radix(mask, 16).unwrap();
            check_tours_from(size, start, barred);
        }
    }
}

/// The sizes that a block in a margin can have, with the shorter side first.
fn margin_shapes() -> Vec<Size> {
    let mut shapes = Vec::new();
    let sides = [5, 8, 9, 11, 12];
    for (index, &rows) in sides.iter().enumerate() {
        for &cols in &sides[index..] {
            shapes.push(size(rows, cols));
        }
    }
    for rows in [4, 6, 7] {
        for cols in 10..=19 {
            shapes.push(size(rows, cols));
        }
    }
    shapes
}

/// The planners rely on this without checking it.
#[test]
fn every_margin_shape_has_a_tile_for_every_pair() {
    for shape in margin_shapes() {
        // Reflections give the other three quarters.
        let top_left = size(shape.rows().div_ceil(2), shape.cols().div_ceil(2));
        for start in cells(top_left) {
            for end in cells(shape) {
                let is_ruled_out = shape.rows() == 4 && colour(end) == colour(start);
                if end != start && !is_ruled_out {
                    let tour = built(&Request::new(shape).start(start).end(end));
                    assert_eq!(tour.ends(), (start, end));
                }
            }
        }
    }
}

/// The checked tour of `request` if one `exists`. Otherwise checks that the request is refused with
/// a proof, and returns `None`.
#[track_caller]
fn built_if(exists: bool, request: &Request) -> Option<Checked> {
    if exists {
        return Some(built(request));
    }
    assert!(
        matches!(request.build(), Err(Error::NoTour(_))),
        "{request:?}"
    );
    None
}

#[test]
fn every_size_up_to_30x30() {
    for rows in 1..=30 {
        for cols in 1..=30 {
            let short = u32::min(rows, cols);
            let long = u32::max(rows, cols);
            let has_tour = long == 1 || (short >= 4 && long > 4);
            let has_loop = has_tour && !matches!((short, long), (1, 1) | (4, 6..=8));
            for order in [Order::Auto, Order::Snake] {
                let request = Request::new(size(rows, cols)).order(order);
                built_if(has_tour, &request);
                if let Some(tour) = built_if(has_loop, &request.closed(true)) {
                    assert!(tour.is_closed(), "{rows}x{cols}");
                }
            }
        }
    }
}

#[test]
fn each_refusal_has_its_reason() {
    let corner = Cell::new(1, 1);
    let same_colour = Cell::new(1, 3);
    let beside = Cell::new(1, 2);
    let strip = Request::new(size(4, 1_000_000_000)).start(corner);
    let square = Request::new(size(10, 10)).start(corner);
    for (request, reason) in [
        (Request::new(size(3, 900)), Obstacle::ShortSide(3)),
        (Request::new(size(4, 4)), Obstacle::Exhausted(size(4, 4))),
        (
            strip.end(same_colour),
            Obstacle::SameColour(corner, same_colour),
        ),
        (square.clone().end(corner), Obstacle::EqualEnds(corner)),
        (
            square.end(beside).closed(true),
            Obstacle::EndsApart(corner, beside),
        ),
    ] {
        let Err(Error::NoTour(found)) = request.build() else {
            panic!("{request:?} was not refused")
        };
        assert_eq!(found, reason);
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
        let request = Request::new(size(rows, cols));
        assert!(built(&request.clone().closed(true)).is_closed());
        let middle = Cell::new(rows / 2, cols / 2);
        assert_eq!(built(&request.end(middle)).end(), middle);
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
        let mut board = size(short, long);
        let mut first = wrapped(board, row, col);
        let mut last = wrapped(board, row + down, col + right);
        let same_colour = short == 4 && colour(first) == colour(last);
        let cannot_close = closed && !is_hop(place(first), place(last));
        let ruled_out = has_start && has_end && (first == last || same_colour || cannot_close);
        if transposed {
            board = size(long, short);
            first = transpose(first);
            last = transpose(last);
        }

        let start = has_start.then_some(first);
        let end = has_end.then_some(last);
        let request = Request::new(board).start(start).end(end).closed(closed).seed(seed);
        if let Some(tour) = built_if(!ruled_out, &request) {
            prop_assert!(tour.is_closed() || !closed);
            prop_assert_eq!(tour.ends(), (tour.tour.start(), tour.tour.end()));
            tour.assert_ends(start, end);
        }
    }
}

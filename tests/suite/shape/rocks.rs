//! With rocks, "no such tour" is a proof about every placing of them.

use std::collections::HashSet;

use tilehop::{Cell, Error, Obstacle, Request, Shape};

use crate::checker::{Place, is_hop};
use crate::games::Random;
use crate::support::*;

/// The first cell, the last cell and the length of a path.
type Span = (Place, Place, usize);

/// The span of every path that repeats no cell, by trying them all.
fn all_spans(cells: &[Place]) -> HashSet<Span> {
    fn walk(hops: &[Vec<usize>], last: usize, taken: u64, lengths: &mut [u64]) {
        lengths[last] |= 1 << taken.count_ones();
        for &next in &hops[last] {
            if taken & 1 << next == 0 {
                walk(hops, next, taken | 1 << next, lengths);
            }
        }
    }
    let hops_from = |&from: &Place| {
        (0..cells.len())
            .filter(|&to| is_hop(from, cells[to]))
            .collect()
    };
    let hops: Vec<Vec<usize>> = cells.iter().map(hops_from).collect();
    let mut spans = HashSet::new();
    for first in 0..cells.len() {
        let mut lengths = vec![0; cells.len()];
        walk(&hops, first, 1 << first, &mut lengths);
        for (last, lengths) in lengths.into_iter().enumerate() {
            let reached = (1..=cells.len()).filter(|length| lengths & 1 << length != 0);
            spans.extend(reached.map(|length| (cells[first], cells[last], length)));
        }
    }
    spans
}

fn place(cell: Cell) -> Place {
    (cell.row() as usize, cell.col() as usize)
}

/// Holds some random requests on `shape` to the plain search, and gives how many have a tour.
fn compare_with_plain_search(shape: &Shape, requests: u64, random: &mut Random) -> u64 {
    let own: Vec<Cell> = cells(shape.size())
        .filter(|&cell| shape.contains(cell))
        .collect();
    let spans = all_spans(&own.iter().copied().map(place).collect::<Vec<_>>());
    let mut possible = 0;
    for seed in 0..requests {
        let most_rocks = if seed % 3 == 0 {
            own.len()
        } else {
            own.len().min(5)
        };
        let rocks = random.below(most_rocks);
        let start = own.get(random.below(2 * own.len())).copied();
        let end = own.get(random.below(2 * own.len())).copied();
        let closed = random.below(3) == 0;
        let exists = spans.iter().any(|&(first, last, length)| {
            length == own.len() - rocks
                && start.is_none_or(|start| place(start) == first)
                && end.is_none_or(|end| place(end) == last)
                && (!closed || is_hop(first, last))
        });

        let is_rectangle = shape.cells() == shape.size().cells();
        let board = if is_rectangle {
            Request::new(shape.size())
        } else {
            Request::of_shape(shape.clone())
        };
        let request = board
            .rocks(rocks as u64)
            .start(start)
            .end(end)
            .closed(closed)
            .seed(seed);
        match request.build() {
            Ok(tour) => {
                let tour = checked_with_holes(tour);
                let (first, last) = tour.ends();
                assert_eq!(tour.path.len(), own.len() - rocks, "{request:?}");
                assert!(
                    tour.tour.path().all(|cell| shape.contains(cell)),
                    "{request:?}"
                );
                assert_eq!(
                    (start.unwrap_or(first), end.unwrap_or(last)),
                    (first, last),
                    "{request:?}"
                );
                assert!(tour.is_closed() || !closed, "{request:?}");
                possible += 1;
            }
            Err(Error::NoTour(_)) if !exists => {}
            Err(error) => panic!("{request:?} has a tour: {exists}, but: {error}"),
        }
    }
    possible
}

#[test]
fn small_rectangles_get_the_verdict_of_a_plain_search() {
    let mut random = Random::new(1);
    let sizes = [
        (1, 1),
        (1, 7),
        (2, 5),
        (3, 3),
        (3, 7),
        (8, 3),
        (4, 4),
        (4, 5),
        (4, 6),
        (7, 4),
        (5, 5),
    ];
    let mut possible = 0;
    for (rows, cols) in sizes {
        let rectangle = Shape::from_fn(size(rows, cols), |_| true).unwrap();
        possible += compare_with_plain_search(&rectangle, 60, &mut random);
    }
    assert!(
        (150..500).contains(&possible),
        "{possible} of the requests have a tour"
    );
}

#[test]
fn small_shapes_get_the_verdict_of_a_plain_search() {
    let mut random = Random::new(2);
    let mut possible = 0;
    for (rows, cols) in [(5, 6), (6, 6), (4, 8), (5, 7)].repeat(3) {
        let shape = Shape::from_fn(size(rows, cols), |_| random.below(10) < 7).unwrap();
        possible += compare_with_plain_search(&shape, 15, &mut random);
    }
    assert!(
        (20..160).contains(&possible),
        "{possible} of the requests have a tour"
    );
}

#[test]
fn rocks_give_a_tour_to_a_board_that_has_none() {
    let board = |rows, cols| Request::new(size(rows, cols));
    let with_island = Shape::from_fn(size(60, 60), |cell| {
        cell.row() > 9 || (cell.row() < 3 && cell.col() < 3)
    });
    for (request, rocks, left) in [
        (board(4, 6).closed(true), 2, 22),
        (board(4, 8).start(Cell::new(4, 3)), 1, 31),
        (
            board(5, 7).start(Cell::new(2, 2)).end(Cell::new(3, 3)),
            1,
            34,
        ),
        (
            board(4, 7).start(Cell::new(1, 3)).end(Cell::new(1, 1)),
            1,
            27,
        ),
        (
            board(4, 500).start(Cell::new(1, 1)).end(Cell::new(1, 3)),
            7,
            1_993,
        ),
        (
            Request::of_shape(with_island.unwrap()).closed(true),
            30,
            3_034,
        ),
    ] {
        assert!(
            matches!(request.build(), Err(Error::NoTour(_))),
            "{request:?}"
        );
        assert_eq!(
            checked_with_holes(request.rocks(rocks).build().unwrap())
                .path
                .len(),
            left
        );
    }
}

#[test]
fn a_short_loop_is_found_among_many_rocks() {
    let tour = checked_with_holes(
        Request::new(size(30, 30))
            .closed(true)
            .rocks(890)
            .build()
            .unwrap(),
    );
    assert!(tour.is_closed() && tour.path.len() == 10);
}

#[test]
fn a_large_board_gets_its_proof_from_colours_or_from_its_pieces() {
    let obstacle = |request: Request| match request.build() {
        Err(Error::NoTour(obstacle)) => obstacle,
        other => panic!("{other:?}"),
    };
    let strip = Request::new(size(4, 500));
    assert_eq!(
        obstacle(strip.clone().closed(true).rocks(1)),
        Obstacle::Alternation(1_999)
    );
    let same_colour = strip.start(Cell::new(1, 1)).end(Cell::new(1, 3));
    assert_eq!(obstacle(same_colour.rocks(2)), Obstacle::Alternation(1_998));
    assert_eq!(
        obstacle(Request::new(size(3, 500)).rocks(9)),
        Obstacle::TooFewJoined(1_491)
    );
}

#[test]
fn fitting_gives_a_tour_to_a_full_rectangle_that_has_none() {
    let rectangle = Shape::from_fn(size(5, 7), |_| true).unwrap();
    let ends = (Cell::new(2, 2), Cell::new(3, 3));
    let request = Request::of_shape(rectangle).start(ends.0).end(ends.1);
    assert!(matches!(request.build(), Err(Error::NoTour(_))));
    assert_eq!(
        checked_with_holes(request.fit(true).build().unwrap()).ends(),
        ends
    );
}

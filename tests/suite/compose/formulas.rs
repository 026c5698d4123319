//! The snake, the Hilbert curve and the spiral.

use proptest::prelude::*;
use tilehop::{Cell, Error, Format, Order, Output, Request, Selection, Size};

use crate::compose::ends::{colour, transpose, wrapped};
use crate::games::place;
use crate::support::*;
use crate::write::formats::plain_rows;

/// Builds a tour, and checks that its rows, its path and about 40 of its look-ups all agree.
#[track_caller]
fn consistent(request: &Request) -> Checked {
    let checked = built(request);
    let tour = &checked.tour;
    let path = tour.path().map(place);
    assert!(path.eq(checked.path.iter().copied()), "{request:?}");

    let csv = checked.text(Output::new(Format::Csv));
    let expected = plain_rows(&checked.grid, tour.size().cols(), 0, ",");
    assert!(csv == expected, "{request:?}");

    let stride = 1 + checked.grid.len() / 40;
    for (cell, &step) in cells(tour.size()).zip(&checked.grid).step_by(stride) {
        assert_eq!(tour.step_at(cell).unwrap(), step, "{request:?}");
        assert_eq!(tour.cell_at(step).unwrap(), cell, "{request:?}");
    }
    checked
}

/// The printed grid that gives each block's position in `order`.
fn positions(size: Size, order: Order) -> String {
    let tour = built(&Request::new(size).order(order)).tour;
    tour.ordering().unwrap().to_string()
}

#[test]
fn the_curves_are_the_ones_that_their_names_promise() {
    assert_eq!(
        positions(size(20, 20), Order::Hilbert),
        " 1  2 15 16\n 4  3 14 13\n 5  8  9 12\n 6  7 10 11\n"
    );
    assert_eq!(
        positions(size(15, 20), Order::Spiral),
        " 1  2  3  4\n10 11 12  5\n 9  8  7  6\n"
    );
}

#[test]
fn the_curves_take_every_block_of_any_rectangle_whole() {
    let mut boards = Vec::new();
    for rows in 10..=63 {
        for cols in [4, 5, 7, 10, 13, 15, 20, 22, 25, 35, 44, 55] {
            boards.push((rows, cols));
        }
    }
    boards.extend([(400, 605), (333, 338), (10, 7005), (3001, 15), (5, 5)]);
    for (rows, cols) in boards {
        for (order, most_diagonals) in [(Order::Hilbert, 1), (Order::Spiral, 0)] {
            let tour = consistent(&Request::new(size(rows, cols)).order(order)).tour;
            let ordering = tour.ordering().unwrap();
            let moves = ordering.blocks().windows(2);
            let diagonals =
                moves.filter(|two| two[0].row() != two[1].row() && two[0].col() != two[1].col());
            assert!(diagonals.count() <= most_diagonals, "{rows}x{cols}");
        }
    }
}

#[test]
fn the_curves_turn_to_meet_the_ends_or_name_the_order_that_can() {
    let board = size(25, 28);
    let spaced = cells(board).filter(|cell| cell.row() % 5 == 2 && cell.col() % 6 == 1);
    let ends: Vec<Option<Cell>> = spaced.map(Some).chain([None]).collect();
    // The terms count the requests with neither end, only a start, only an end, and both.
    for (order, expected) in [
        (Order::Hilbert, 1 + 4 + 4 + 8),
        (Order::Spiral, 1 + 5 + 5 + 8),
    ] {
        let mut served = 0;
        for &start in &ends {
            for &end in &ends {
                let request = Request::new(board).order(order).start(start).end(end);
                match request.build() {
                    Ok(tour) => {
                        served += 1;
                        let again = consistent(&request);
                        again.assert_ends(start, end);
                        assert_eq!(again.ends(), (tour.start(), tour.end()));
                    }
                    Err(Error::Unsupported(advice)) => assert!(advice.contains("snake")),
                    Err(error) => assert!(start == end, "{error}"),
                }
            }
        }
        assert_eq!(served, expected);

        let closed = Request::new(size(10, 40)).order(order).closed(true);
        assert!(consistent(&closed.start(Cell::new(3, 17))).is_closed());
    }
}

/// Builds a snake from block `first` to block `last`, on a board that measures `blocks` in blocks.
/// Where the snake has room, checks that it splits no block but one that holds both ends.
fn check_snake_between(blocks: Size, first: Cell, last: Cell) {
    let board = size(5 * blocks.rows(), 5 * blocks.cols());
    let start = Cell::new(5 * first.row(), 5 * first.col() - 1);
    let end = Cell::new(5 * last.row() - 2, 5 * last.col() - 4);
    let snake = Request::new(board).order(Order::Snake);
    let tour = built(&snake.start(start).end(end));
    assert_eq!(tour.ends(), (start, end));

    let legs = tour.ordering().len() as u64;
    let short_side = blocks.rows().min(blocks.cols());
    let is_apart = first.col() != last.col() && first.row().abs_diff(last.row()) > 1;
    if first == last && short_side > 1 {
        assert_eq!(legs, blocks.cells() + 1, "{board} {first}");
    } else if is_apart && short_side > 3 {
        assert_eq!(legs, blocks.cells(), "{board} {first} {last}");
    }
}

#[test]
fn the_snake_joins_any_two_blocks_and_mostly_keeps_them_whole() {
    for rows in 1..=6 {
        for cols in 1..=7 {
            let blocks = size(rows, cols);
            for first in cells(blocks) {
                for last in cells(blocks) {
                    check_snake_between(blocks, first, last);
                }
            }
        }
    }
}

#[test]
fn the_snake_serves_every_pair_of_cells_in_one_block() {
    let block = |cell: Cell| ((cell.row() - 1) / 5, (cell.col() - 1) / 5);
    for (rows, cols) in [(10, 10), (10, 15), (15, 10), (15, 15), (20, 20), (5, 15)] {
        let board = size(rows, cols);
        let snake = Request::new(board).order(Order::Snake);
        for start in cells(board) {
            for end in cells(board).filter(|&end| end != start && block(end) == block(start)) {
                let tour = built(&snake.clone().start(start).end(end));
                assert_eq!(tour.ends(), (start, end));
            }
        }
    }
}

#[test]
fn long_arms_and_long_rows_read_the_same_every_way() {
    for (rows, cols) in [
        (5, 9_003),
        (4, 7_001),
        (6_002, 7),
        (12, 3_009),
        (10, 4_000),
        (13, 2_700),
        (150, 1_403),
    ] {
        let request = Request::new(size(rows, cols))
            .order(Order::Snake)
            .seed(cols.into());
        let middle = Cell::new(rows / 2, cols / 2);
        let near = Cell::new(rows / 2 + 2, cols / 2 + 2);
        assert!(consistent(&request.clone().closed(true).end(middle)).is_closed());
        assert_eq!(consistent(&request.clone().start(middle)).start(), middle);
        assert_eq!(
            consistent(&request.start(middle).end(near)).ends(),
            (middle, near)
        );
    }
}

#[test]
fn a_formula_links_own_tiles_too() {
    let library = std::sync::Arc::new(Selection::new(size(5, 5)).games(3000).gather().unwrap());
    for order in [Order::Snake, Order::Hilbert, Order::Spiral, Order::Random] {
        let request = Request::new(size(40, 50)).order(order);
        let tour = built(&request.clone().tiles(library.clone()));
        for leg in tour.tour.legs() {
            let (_, turn) = library.find(leg.tile()).unwrap();
            assert_eq!(turn, Default::default(), "a tile was turned");
        }
        if order != Order::Random {
            assert_eq!(tour.ordering(), built(&request).ordering());
        }
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn the_snake_serves_whatever_the_search_does(
        (rows, cols) in (prop_oneof![4..14_u32, 4..50_u32], 10..140_u32),
        (transposed, closed, seed) in any::<(bool, bool, u64)>(),
        (row, col, down, right) in
            (0..50_u32, 0..140_u32, 0..50_u32, prop_oneof![0..4_u32, 0..140_u32]),
        (has_start, has_end) in (prop::bool::weighted(0.8), prop::bool::weighted(0.8)),
    ) {
        let mut board = size(rows, cols);
        let mut first = wrapped(board, row, col);
        let mut last = wrapped(board, row + down, col + right);
        let has_both = has_start && has_end;
        let closed = closed && (!has_both || last.is_hop_from(first));
        let same_colour = rows == 4 && colour(first) == colour(last);
        let ruled_out = has_both && (first == last || same_colour);
        if transposed {
            board = size(cols, rows);
            first = transpose(first);
            last = transpose(last);
        }

        let start = has_start.then_some(first);
        let end = has_end.then_some(last);
        let request = Request::new(board).start(start).end(end).closed(closed).seed(seed);
        if ruled_out {
            prop_assert!(matches!(request.build(), Err(Error::NoTour(_))));
        } else {
            built(&request);
            let snake = consistent(&request.order(Order::Snake));
            prop_assert!(snake.is_closed() || !closed);
            snake.assert_ends(start, end);
        }
    }
}

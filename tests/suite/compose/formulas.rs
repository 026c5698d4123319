//! The snake, the Hilbert curve and the spiral.

use proptest::prelude::*;
use tilehop::{Cell, Error, Format, Order, Output, Request, Selection, Size};

use crate::games::place;
use crate::support::*;
use crate::write::formats::plain_rows;

/// Builds a tour, and checks that its rows, its path and its look-ups tell one story.
#[track_caller]
fn consistent(request: &Request) -> Checked {
    let checked = built(request);
    let (tour, cols) = (&checked.tour, checked.tour.size().cols());
    assert!(
        tour.path().map(place).eq(checked.path.iter().copied()),
        "{request:?}"
    );
    assert!(
        checked.text(Output::new(Format::Csv)) == plain_rows(&checked.grid, cols, 0, ","),
        "{request:?}"
    );
    for (cell, &step) in cells(tour.size())
        .zip(&checked.grid)
        .step_by(1 + checked.grid.len() / 40)
    {
        assert_eq!(
            (tour.step_at(cell).unwrap(), tour.cell_at(step).unwrap()),
            (step, cell),
            "{request:?}"
        );
    }
    checked
}

fn positions(size: Size, order: Order) -> String {
    built(&Request::new(size).order(order))
        .tour
        .ordering()
        .unwrap()
        .to_string()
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
    let small = (10..=63)
        .flat_map(|rows| [4, 5, 7, 10, 13, 15, 20, 22, 25, 35, 44, 55].map(|cols| (rows, cols)));
    for (rows, cols) in small.chain([(400, 605), (333, 338), (10, 7005), (3001, 15), (5, 5)]) {
        for order in [Order::Hilbert, Order::Spiral] {
            let ordering = consistent(&Request::new(size(rows, cols)).order(order))
                .tour
                .ordering()
                .unwrap();
            let diagonal = ordering
                .blocks()
                .windows(2)
                .filter(|two| two[0].row() != two[1].row() && two[0].col() != two[1].col());
            assert!(
                diagonal.count() <= usize::from(order == Order::Hilbert),
                "{rows}x{cols}"
            );
        }
    }
}

#[test]
fn the_curves_turn_to_meet_the_ends_or_name_the_order_that_can() {
    let board = size(25, 28);
    let ends = cells(board)
        .filter(|cell| cell.row() % 5 == 2 && cell.col() % 6 == 1)
        .map(Some)
        .chain([None]);
    for (order, expected) in [
        (Order::Hilbert, 1 + 4 + 4 + 8),
        (Order::Spiral, 1 + 5 + 5 + 8),
    ] {
        let mut served = 0;
        for (start, end) in ends
            .clone()
            .flat_map(|start| ends.clone().map(move |end| (start, end)))
        {
            let request = Request::new(board).order(order).start(start).end(end);
            match request.build() {
                Ok(tour) => {
                    served += 1;
                    assert_eq!(
                        consistent(&request).ends(),
                        (start.unwrap_or(tour.start()), end.unwrap_or(tour.end()))
                    );
                }
                Err(Error::Unsupported(advice)) => assert!(advice.contains("snake")),
                Err(error) => assert!(start == end, "{error}"),
            }
        }
        assert_eq!(served, expected);
        assert!(
            consistent(
                &Request::new(size(10, 40))
                    .order(order)
                    .closed(true)
                    .start(Cell::new(3, 17))
            )
            .is_closed()
        );
    }
}

#[test]
fn the_snake_joins_any_two_blocks_and_mostly_keeps_them_whole() {
    for (rows, cols) in (1..=6).flat_map(|rows| (1..=7).map(move |cols| (rows, cols))) {
        let board = size(5 * rows, 5 * cols);
        for (a, b) in
            cells(size(rows, cols)).flat_map(|a| cells(size(rows, cols)).map(move |b| (a, b)))
        {
            let (start, end) = (
                Cell::new(5 * a.row(), 5 * a.col() - 1),
                Cell::new(5 * b.row() - 2, 5 * b.col() - 4),
            );
            let tour = built(
                &Request::new(board)
                    .order(Order::Snake)
                    .start(start)
                    .end(end),
            );
            assert_eq!(tour.ends(), (start, end));
            let is_apart =
                a.row() != b.row() && a.col() != b.col() && a.row().abs_diff(b.row()) > 1;
            if (a == b && rows.min(cols) > 1) || (is_apart && rows.min(cols) > 3) {
                assert_eq!(
                    tour.ordering().len() as u32,
                    rows * cols + u32::from(a == b),
                    "{board} {a} {b}"
                );
            }
        }
    }
}

#[test]
fn the_snake_serves_every_pair_of_cells_in_one_block() {
    for board in [
        size(10, 10),
        size(10, 15),
        size(15, 10),
        size(15, 15),
        size(20, 20),
        size(5, 15),
    ] {
        let block = |cell: Cell| ((cell.row() - 1) / 5, (cell.col() - 1) / 5);
        for start in cells(board) {
            for end in cells(board).filter(|&end| end != start && block(end) == block(start)) {
                assert_eq!(
                    built(
                        &Request::new(board)
                            .order(Order::Snake)
                            .start(start)
                            .end(end)
                    )
                    .ends(),
                    (start, end)
                );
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
        let (middle, near) = (
            Cell::new(rows / 2, cols / 2),
            Cell::new(rows / 2 + 2, cols / 2 + 2),
        );
        assert!(consistent(&request.clone().closed(true).end(middle)).is_closed());
        assert_eq!(consistent(&request.clone().start(middle)).ends().0, middle);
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
        assert!(tour.tour.legs().all(|leg| {
            library
                .find(leg.tile())
                .is_some_and(|(_, turn)| turn == Default::default())
        }));
        assert!(order == Order::Random || tour.ordering() == built(&request).ordering());
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn the_snake_serves_whatever_the_search_does(
        (rows, cols) in (prop_oneof![4..14_u32, 4..50_u32], 10..140_u32),
        (transposed, closed, seed) in any::<(bool, bool, u64)>(),
        (row, col, down, right) in (0..50_u32, 0..140_u32, 0..50_u32, prop_oneof![0..4_u32, 0..140_u32]),
        (has_start, has_end) in (prop::bool::weighted(0.8), prop::bool::weighted(0.8)),
    ) {
        let cell = |y: u32, x: u32| if transposed { Cell::new(x % cols + 1, y % rows + 1) } else { Cell::new(y % rows + 1, x % cols + 1) };
        let (start, end) = (has_start.then(|| cell(row, col)), has_end.then(|| cell(row + down, col + right)));
        let closed = closed && start.zip(end).is_none_or(|(start, end)| end.is_hop_from(start));
        let request = Request::new(if transposed { size(cols, rows) } else { size(rows, cols) });
        let request = request.start(start).end(end).closed(closed).seed(seed);
        if request.build().map(checked).is_ok() {
            let tour = consistent(&request.order(Order::Snake));
            prop_assert!(tour.is_closed() || !closed);
            prop_assert_eq!(tour.ends(), (start.unwrap_or(tour.ends().0), end.unwrap_or(tour.ends().1)));
        }
    }
}

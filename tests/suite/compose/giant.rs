//! Boards too large to fill, checked in windows.

use tilehop::{Cell, Error, Format, Order, Output, Request, Size, Tour, Window};

use crate::checker::is_hop;
use crate::games::{Random, place};
use crate::support::*;
use crate::write::formats::plain_rows;

fn giants() -> Vec<Tour> {
    let max = Size::MAX_SIDE;
    let wide = [
        (max, max),
        (max - 1, max - 3),
        (max - 5, max - 2),
        (999_999_986, 13),
        (15, max),
        (65_536, 65_536),
    ];
    let strips = [
        (4, max),
        (max - 1, 4),
        (7, max - 3),
        (max, 5),
        (12, max - 4),
    ];
    let open = wide
        .into_iter()
        .chain(strips)
        .map(|(rows, cols)| Request::new(size(rows, cols)));
    let looped = wide.into_iter().flat_map(|(rows, cols)| {
        let request = Request::new(size(rows, cols)).seed(3);
        [
            request.clone().closed(true),
            request.start(Cell::new(rows / 3, cols / 2)),
        ]
    });
    let curved = wide.into_iter().chain(strips).flat_map(|(rows, cols)| {
        [Order::Hilbert, Order::Spiral].map(|order| Request::new(size(rows, cols)).order(order))
    });
    let pinned = wide.into_iter().chain(strips).flat_map(|(rows, cols)| {
        let (request, start) = (
            Request::new(size(rows, cols)),
            Cell::new(rows / 2, cols / 2),
        );
        let ends = [
            Cell::new(start.row() + 2, start.col() + 2),
            Cell::new(start.row() + 1, start.col() + 1),
            Cell::new(1, 1),
            Cell::new(1, 2),
        ];
        let between = ends.map(|end| request.clone().start(start).end(end));
        between
            .into_iter()
            .chain([request.clone().closed(true), request.end(start)])
    });
    // On a side of 4, some of those ends share a colour.
    let possible = pinned.filter(|request| !matches!(request.build(), Err(Error::NoTour(_))));
    open.chain(looped)
        .chain(curved)
        .chain(possible)
        .map(|request| request.build().unwrap())
        .collect()
}

/// Checks the window around `centre`: each step's successor is a hop away, and all readings agree.
pub fn check_around(tour: &Tour, centre: Cell) {
    let (size, last) = (tour.size(), tour.size().cells());
    let corner = |by: i32| {
        Cell::new(
            centre.row().saturating_add_signed(by).clamp(1, size.rows()),
            centre
                .col()
                .saturating_add_signed(3 * by)
                .clamp(1, size.cols()),
        )
    };
    let window = Window::new(corner(-7), corner(7)).unwrap();
    let mut steps = vec![0_u64; window.size().cells() as usize];
    tour.fill_window(window, &mut steps).unwrap();
    for (local, &step) in cells(window.size()).zip(&steps) {
        let cell = Cell::new(
            window.top_left().row() + local.row() - 1,
            window.top_left().col() + local.col() - 1,
        );
        assert_eq!(
            (tour.step_at(cell).unwrap(), tour.cell_at(step).unwrap()),
            (step, cell),
            "{tour:?}"
        );
        assert!(
            step == last || is_hop(place(cell), place(tour.cell_at(step + 1).unwrap())),
            "{tour:?} at {cell}"
        );
    }
    let written = |format| {
        let mut bytes = Vec::new();
        Output::new(format)
            .window(window)
            .write_tour(tour, &mut bytes)
            .unwrap();
        bytes
    };
    assert_eq!(
        written(Format::Grid),
        plain_rows(&steps, window.size().cols(), last.to_string().len(), " ").as_bytes()
    );
    assert_eq!(
        written(Format::Csv),
        plain_rows(&steps, window.size().cols(), 0, ",").as_bytes()
    );
    assert_eq!(
        npyz::NpyFile::new(written(Format::Npy).as_slice())
            .unwrap()
            .into_vec::<u64>()
            .ok(),
        (last >= 1 << 32).then_some(steps)
    );
}

#[test]
fn corners_margins_and_random_windows_hold_legal_hops() {
    let mut random = Random::new(1);
    for tour in giants() {
        let mut marks = |side: u32| {
            [
                1,
                side,
                side.saturating_sub(12),
                random.below(side as usize) as u32 + 1,
            ]
        };
        let (rows, cols) = (marks(tour.size().rows()), marks(tour.size().cols()));
        rows.into_iter().for_each(|row| {
            cols.into_iter()
                .for_each(|col| check_around(&tour, Cell::new(row, col)))
        });
        [tour.start(), tour.end()]
            .into_iter()
            .for_each(|end| check_around(&tour, end));
    }
}

#[test]
fn steps_cross_two_to_the_32_and_each_power_of_ten() {
    for tour in giants().iter().step_by(2) {
        let rounds = (0..=18).map(|power| 10_u64.pow(power)).chain([1 << 32]);
        rounds
            .filter_map(|step| tour.cell_at(step).ok())
            .for_each(|cell| check_around(tour, cell));
    }
}

#[test]
fn a_giant_loop_has_the_ends_asked_for() {
    let cell = Cell::new(123_456_789, 987_654_321);
    let request = Request::new(size(999_999_995, 999_999_999)).closed(true);
    let (from, to) = (
        request.clone().start(cell).build().unwrap(),
        request.end(cell).build().unwrap(),
    );
    assert_eq!((from.start(), to.end()), (cell, cell));
    assert!(is_hop(place(from.end()), place(cell)) && is_hop(place(to.start()), place(cell)));
    assert!(matches!(
        to.fill_window("1,1..1,1".parse().unwrap(), &mut [0_u32]),
        Err(Error::Limit(_))
    ));
}

#[test]
fn a_giant_board_has_any_two_ends() {
    assert_eq!(
        stdout("at 1000000000 --start 1,1 --end 5,5 --step 1 --cell 5,5"),
        "1,1\n1000000000000000000\n"
    );
    let mut random = Random::new(2);
    for (rows, cols) in [
        (1_000_000_000, 1_000_000_000),
        (999_999_997, 10),
        (15, 999_999_998),
        (9, 999_999_999),
    ] {
        let mut along = |side: u32| {
            [1, 6, side - 5, side, random.below(side as usize) as u32 + 1][random.below(5)]
        };
        for _ in 0..100 {
            let [start, end] = [(); 2].map(|()| Cell::new(along(rows), along(cols)));
            if start != end {
                let tour = Request::new(size(rows, cols))
                    .start(start)
                    .end(end)
                    .build()
                    .unwrap();
                assert_eq!((tour.start(), tour.end()), (start, end));
                check_around(&tour, end);
            }
        }
    }
}

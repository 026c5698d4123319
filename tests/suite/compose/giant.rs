//! Boards too large to fill, checked in windows.

use tilehop::{Cell, Error, Format, Order, Output, Request, Size, Tour, Window};

use crate::checker::is_hop;
use crate::compose::ends::{colour, transpose};
use crate::games::{Random, place};
use crate::support::*;
use crate::write::formats::plain_rows;

const MAX: u32 = Size::MAX_SIDE;

/// The rows and columns of giant boards that are several blocks wide.
const WIDE: [(u32, u32); 6] = [
    (MAX, MAX),
    (MAX - 1, MAX - 3),
    (MAX - 5, MAX - 2),
    (999_999_986, 13),
    (15, MAX),
    (65_536, 65_536),
];

/// The rows and columns of giant boards that are one block wide.
const STRIPS: [(u32, u32); 5] = [
    (4, MAX),
    (MAX - 1, 4),
    (7, MAX - 3),
    (MAX, 5),
    (12, MAX - 4),
];

/// Requests that pin the ends of a tour of `board`: from its middle to near and far cells, closed,
/// and to its middle. Ends that share a colour are checked to be refused, and are left out.
fn pinned_requests(board: Size) -> Vec<Request> {
    let request = Request::new(board);
    let middle = Cell::new(board.rows() / 2, board.cols() / 2);
    let mut requests = Vec::new();
    for end in [
        Cell::new(middle.row() + 2, middle.col() + 2),
        Cell::new(middle.row() + 1, middle.col() + 1),
        Cell::new(1, 1),
        Cell::new(1, 2),
    ] {
        let between = request.clone().start(middle).end(end);
        let same_colour = (board.rows() == 4 && colour(middle) == colour(end))
            || (board.cols() == 4 && colour(transpose(middle)) == colour(transpose(end)));
        if same_colour {
            assert!(matches!(between.build(), Err(Error::NoTour(_))));
        } else {
            requests.push(between);
        }
    }
    requests.push(request.clone().closed(true));
    requests.push(request.end(middle));
    requests
}

/// Tours of giant boards: open, closed, along each curve, and with pinned ends.
fn giants() -> Vec<Tour> {
    let all_boards = WIDE.into_iter().chain(STRIPS);
    let boards: Vec<Size> = all_boards.map(|(rows, cols)| size(rows, cols)).collect();
    let mut requests = Vec::new();
    for &board in &boards {
        requests.push(Request::new(board));
    }
    for (rows, cols) in WIDE {
        let request = Request::new(size(rows, cols)).seed(3);
        requests.push(request.clone().closed(true));
        requests.push(request.start(Cell::new(rows / 3, cols / 2)));
    }
    for &board in &boards {
        requests.push(Request::new(board).order(Order::Hilbert));
        requests.push(Request::new(board).order(Order::Spiral));
    }
    for &board in &boards {
        requests.extend(pinned_requests(board));
    }
    requests
        .iter()
        .map(|request| request.build().unwrap())
        .collect()
}

/// The cells of `board` that lie within 7 rows and 21 columns of `centre`.
fn window_around(board: Size, centre: Cell) -> Window {
    let top = centre.row().saturating_sub(7).clamp(1, board.rows());
    let left = centre.col().saturating_sub(21).clamp(1, board.cols());
    let bottom = (centre.row() + 7).min(board.rows());
    let right = (centre.col() + 21).min(board.cols());
    Window::new(Cell::new(top, left), Cell::new(bottom, right)).unwrap()
}

/// Checks that `window` of `tour` is written as `steps` in a grid, in CSV and in an array.
fn check_written(tour: &Tour, window: Window, steps: Vec<u64>) {
    let written = |format| {
        let mut bytes = Vec::new();
        let output = Output::new(format).window(window);
        output.write_tour(tour, &mut bytes).unwrap();
        bytes
    };
    let last = tour.size().cells();
    let cols = window.size().cols();
    let grid = plain_rows(&steps, cols, last.to_string().len(), " ");
    assert_eq!(written(Format::Grid), grid.as_bytes());
    let csv = plain_rows(&steps, cols, 0, ",");
    assert_eq!(written(Format::Csv), csv.as_bytes());

    // An array has 64-bit numbers only if the last step needs them.
    let npy = written(Format::Npy);
    let array = npyz::NpyFile::new(npy.as_slice()).unwrap();
    let as_64_bits = array.into_vec::<u64>();
    if last >= 1 << 32 {
        assert_eq!(as_64_bits.unwrap(), steps);
    } else {
        assert!(as_64_bits.is_err());
    }
}

/// Checks the window around `centre`: each step's successor is a hop away, and all readings agree.
pub fn check_around(tour: &Tour, centre: Cell) {
    let window = window_around(tour.size(), centre);
    let corner = window.top_left();
    let mut steps = vec![0_u64; window.size().cells() as usize];
    tour.fill_window(window, &mut steps).unwrap();
    for (local, &step) in cells(window.size()).zip(&steps) {
        let row = corner.row() + local.row() - 1;
        let col = corner.col() + local.col() - 1;
        let cell = Cell::new(row, col);
        assert_eq!(tour.step_at(cell).unwrap(), step, "{tour:?}");
        assert_eq!(tour.cell_at(step).unwrap(), cell, "{tour:?}");
        if step != tour.size().cells() {
            let next = tour.cell_at(step + 1).unwrap();
            assert!(is_hop(place(cell), place(next)), "{tour:?} at {cell}");
        }
    }
    check_written(tour, window, steps);
}

/// Places to check along a side of length `side`: both edges, the margin, and one at random.
fn landmarks(side: u32, random: &mut Random) -> [u32; 4] {
    let anywhere = random.below(side as usize) as u32 + 1;
    [1, side, side.saturating_sub(12), anywhere]
}

#[test]
fn corners_margins_and_random_windows_hold_legal_hops() {
    let mut random = Random::new(1);
    for tour in giants() {
        let rows = landmarks(tour.size().rows(), &mut random);
        let cols = landmarks(tour.size().cols(), &mut random);
        for row in rows {
            for col in cols {
                check_around(&tour, Cell::new(row, col));
            }
        }
        check_around(&tour, tour.start());
        check_around(&tour, tour.end());
    }
}

#[test]
fn steps_cross_two_to_the_32_and_each_power_of_ten() {
    for tour in giants().iter().step_by(2) {
        let powers_of_ten = (0..=18).map(|power| 10_u64.pow(power));
        for step in powers_of_ten.chain([1 << 32]) {
            if step <= tour.size().cells() {
                check_around(tour, tour.cell_at(step).unwrap());
            } else {
                assert!(tour.cell_at(step).is_err());
            }
        }
    }
}

#[test]
fn a_giant_loop_has_the_ends_asked_for() {
    let cell = Cell::new(123_456_789, 987_654_321);
    let request = Request::new(size(999_999_995, 999_999_999)).closed(true);
    let from = request.clone().start(cell).build().unwrap();
    assert_eq!(from.start(), cell);
    assert!(is_hop(place(from.end()), place(cell)));
    let to = request.end(cell).build().unwrap();
    assert_eq!(to.end(), cell);
    assert!(is_hop(place(to.start()), place(cell)));

    // The steps of this board do not fit in 32 bits.
    let too_narrow = to.fill_window("1,1..1,1".parse().unwrap(), &mut [0_u32]);
    assert!(matches!(too_narrow, Err(Error::Limit(_))));
}

/// A random cell of `board`, whose row and column are each likely to be at or near an edge.
fn cell_near_edges(board: Size, random: &mut Random) -> Cell {
    let mut along = |side: u32| {
        let anywhere = random.below(side as usize) as u32 + 1;
        let choices = [1, 6, side - 5, side, anywhere];
        choices[random.below(choices.len())]
    };
    let row = along(board.rows());
    let col = along(board.cols());
    Cell::new(row, col)
}

#[test]
fn a_giant_board_has_any_two_ends() {
    assert_eq!(
        stdout("at 1000000000 --start 1,1 --end 5,5 --step 1 --cell 5,5"),
        "1,1\n1000000000000000000\n"
    );
    let mut random = Random::new(2);
    for board in [
        size(1_000_000_000, 1_000_000_000),
        size(999_999_997, 10),
        size(15, 999_999_998),
        size(9, 999_999_999),
    ] {
        for _ in 0..100 {
            let start = cell_near_edges(board, &mut random);
            let end = cell_near_edges(board, &mut random);
            let outcome = Request::new(board).start(start).end(end).build();
            if start == end {
                assert!(matches!(outcome, Err(Error::NoTour(_))));
            } else {
                let tour = outcome.unwrap();
                assert_eq!(tour.start(), start);
                assert_eq!(tour.end(), end);
                check_around(&tour, end);
            }
        }
    }
}

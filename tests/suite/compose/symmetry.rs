//! Symmetric tours, held to the definitions alone.

use std::collections::HashSet;

use tilehop::{
    Builder, Cell, Error, Format, Obstacle, Order, Output, Request, Size, Symmetry, Tour,
};

use crate::checker::{Place, is_hop};
use crate::compose::giant::check_around;
use crate::games::{Random, place};
use crate::support::*;
use crate::symmetric::{all_tours, turned, turned_step};
use crate::write::formats::plain_rows;

use Symmetry::{Half, Quarter};

/// Checks that `tour` has no holes, and then checks it and its `symmetry`.
#[track_caller]
fn symmetric(tour: Tour, symmetry: Symmetry) -> Checked {
    assert_eq!(tour.last_step(), tour.size().cells());
    crate::symmetric::symmetric(tour, symmetry)
}

/// Whether any symmetric tour begins at `start`, by trying every path.
fn exists(size: Size, symmetry: Symmetry, start: Cell) -> bool {
    let cells: Vec<Place> = cells(size).map(place).collect();
    !all_tours(size, symmetry, &cells, place(start)).is_empty()
}

/// Checks that `obstacle` is a true reason why `board` has no tour with `symmetry`. Returns whether
/// it took a search of every path to confirm that.
fn confirm(obstacle: Obstacle, board: Size, symmetry: Symmetry) -> bool {
    let rows = board.rows();
    let cols = board.cols();
    match obstacle {
        Obstacle::NotSquare(_) => assert!(symmetry == Quarter && rows != cols),
        Obstacle::OddSquare(_) => assert!(symmetry == Quarter && rows % 2 == 1),
        Obstacle::OppositeColours(named) if rows.max(cols) > 9 => {
            assert_eq!(named.rows().min(named.cols()), 4);
            assert_eq!((rows + cols) % 2, 1);
        }
        _ => {
            assert!(board.cells() <= 64, "{board} {symmetry}");
            for start in cells(board) {
                assert!(!exists(board, symmetry, start), "{board} {symmetry}");
            }
            return true;
        }
    }
    false
}

#[test]
fn every_board_gets_its_symmetry_or_the_true_reason() {
    // A search that never found a tour would confirm every refusal.
    assert!(exists(size(6, 6), Half, Cell::new(1, 1)));
    let mut has_searched = false;
    for rows in 4..=38 {
        for cols in 4..=38 {
            let board = size(rows, cols);
            let order = [Order::Auto, Order::Snake][(rows + cols / 2) as usize % 2];
            let request = Request::new(board).order(order).seed(board.cells());
            for symmetry in [Half, Quarter] {
                match request.clone().symmetry(symmetry).build() {
                    Ok(tour) => {
                        symmetric(tour, symmetry);
                    }
                    Err(Error::NoTour(obstacle)) => {
                        has_searched |= confirm(obstacle, board, symmetry)
                    }
                    Err(error) => panic!("{board}: {error}"),
                }
            }
        }
    }
    assert!(has_searched);
}

/// Asks for a half-turn tour of `board` with its start or its end on a random cell, and checks the
/// tour or the refusal.
fn check_a_random_end(board: Size, order: Order, random: &mut Random) {
    let index = random.below(board.cells() as usize);
    let cell = cells(board).nth(index).unwrap();
    let mut start = None;
    let mut end = None;
    if random.below(2) == 0 {
        start = Some(cell);
    } else {
        end = Some(cell);
    }
    let request = Request::new(board).symmetry(Half).order(order);
    match request.start(start).end(end).build() {
        Ok(tour) => symmetric(tour, Half).assert_ends(start, end),
        Err(Error::NoTour(_)) => assert!(!exists(board, Half, cell), "{board} {cell}"),
        Err(error) => panic!("{board} {cell} {order}: {error}"),
    }
}

#[test]
fn a_chosen_end_is_kept() {
    let mut random = Random::new(1);
    let sides = [
        5, 6, 7, 8, 9, 11, 12, 14, 15, 17, 21, 25, 27, 31, 37, 40, 47, 57,
    ];
    for rows in sides {
        for cols in sides {
            let board = size(rows, cols);
            for order in [Order::Auto, Order::Snake, Order::Snake] {
                check_a_random_end(board, order, &mut random);
            }
            if rows.min(cols) > 5 {
                let request = Request::new(board).symmetry(Half).closed(true);
                assert!(symmetric(request.build().unwrap(), Half).is_closed());
            }
        }
    }
}

#[test]
fn wide_boards_are_written_the_same_in_every_way() {
    for (rows, cols, symmetry) in [
        (1400, 1400, Quarter),
        (622, 622, Quarter),
        (41, 2703, Half),
        (1307, 207, Half),
        (36, 2701, Half),
    ] {
        let request = Request::new(size(rows, cols))
            .symmetry(symmetry)
            .order(Order::Snake)
            .start(Cell::new(20, 33));
        let tour = symmetric(request.build().unwrap(), symmetry);
        assert!(tour.text(Output::new(Format::Csv)) == plain_rows(&tour.grid, cols, 0, ","));
        let legs: Vec<_> = tour.tour.legs().collect();
        assert!(legs.len() > 1);
        for pair in legs.windows(2) {
            assert_eq!(pair[0].last() + 1, pair[1].first());
            assert_ne!(pair[0].block(), pair[1].block());
        }
    }
}

#[test]
fn giant_boards_have_it_too() {
    let max = Size::MAX_SIDE;
    for (rows, cols, symmetry) in [
        (max, max, Half),
        (max - 1, max - 8, Half),
        (max - 3, max - 3, Half),
        (max - 5, 27, Half),
        (4, max, Half),
        (6, max - 1, Half),
        (max - 7, 5, Half),
        (max, max, Quarter),
        (max - 2, max - 2, Quarter),
        (max - 4, max - 4, Quarter),
        (max - 6, max - 6, Quarter),
        (max - 8, max - 8, Quarter),
    ] {
        let board = size(rows, cols);
        let start = Cell::new(rows / 3, cols / 3);
        let request = Request::new(board).symmetry(symmetry).start(start);
        let tour = request.build().unwrap();
        assert_eq!(tour.start(), start);
        assert_eq!(tour, request.build().unwrap());
        assert_ne!(tour, request.seed(1).build().unwrap());
        if board.cells().is_multiple_of(2) {
            assert!(is_hop(place(tour.start()), place(tour.end())));
        }
        for row in [1, rows / 3, rows / 2, rows] {
            for col in [1, cols / 3, cols / 2, cols] {
                let cell = Cell::new(row, col);
                check_around(&tour, cell);
                let other = cell_of(turned(board, symmetry, place(cell)));
                let step = turned_step(board.cells(), symmetry, tour.step_at(cell).unwrap());
                assert_eq!(tour.step_at(other).unwrap(), step);
            }
        }
    }
}

/// Checks that under 30% of the hops of `mixed` are hops of `composed`.
fn assert_few_hops_kept(composed: &Checked, mixed: &Checked) {
    let hops: HashSet<&[Place]> = composed.path.windows(2).collect();
    let kept = mixed
        .path
        .windows(2)
        .filter(|hop| hops.contains(hop))
        .count();
    assert!(
        10 * kept < 3 * mixed.path.len(),
        "{:?} keeps {kept} hops",
        mixed.tour
    );
}

#[test]
fn batches_differ_and_mixing_hides_the_blocks() {
    let start = Cell::new(2, 2);
    for (rows, cols, symmetry) in [
        (10, 10, Quarter),
        (8, 8, Quarter),
        (20, 20, Half),
        (60, 60, Quarter),
        (53, 47, Half),
        (14, 41, Half),
        (101, 75, Half),
    ] {
        for mix in [false, true] {
            let request = Request::new(size(rows, cols))
                .symmetry(symmetry)
                .mix(mix)
                .start(start);
            let mut grids = HashSet::new();
            for tour in Builder::new(&request).batch(8).unwrap() {
                let tour = symmetric(tour.unwrap(), symmetry);
                assert_eq!(tour.start(), start);
                let alone = request.clone().seed(tour.tour.seed());
                assert_eq!(alone.build().unwrap(), tour.tour);
                if mix && rows > 10 {
                    assert_few_hops_kept(&built(&alone.mix(false)), &tour);
                }
                grids.insert(tour.grid);
            }
            assert_eq!(grids.len(), 8, "{request:?}");
        }
    }
}

#[test]
fn what_cannot_work_is_refused_with_its_cause() {
    for (args, code, cause) in [
        ("10x20 --symmetry quarter", 1, "needs a square"),
        ("11 --symmetry quarter", 1, "needs an even side"),
        ("4x1001 --symmetry half", 1, "colour"),
        ("11 --symmetry half --start 6,6", 1, "centre"),
        (
            "11 --symmetry half --start 1,1 --end 1,11",
            1,
            "exchanges the two ends",
        ),
        ("11 --symmetry half --start 1,1 --closed", 1, "a hop apart"),
        ("10 --symmetry half --start 1,1 --end 9,9", 1, "a hop apart"),
        (
            "10 --symmetry half --start 1,1 --end 1,4",
            2,
            "drop --start or --end",
        ),
        ("20 --symmetry half --rocks 2", 2, "--rocks"),
        ("20 --symmetry half --tiles tiles/one.txt", 2, "--tiles"),
        (
            "20 --symmetry half --shape docs/heart.png",
            2,
            "lacks the --symmetry",
        ),
        ("20 --symmetry half --order spiral", 2, "--order auto"),
        ("3000 --symmetry half --mix", 2, "4,000,000"),
        ("10 --symmetry quarter -n 100000", 3, "found only"),
    ] {
        run(&format!("tour {args}"), "").assert_failed(code, cause);
    }
    assert_eq!(
        stdout("at 11 --symmetry half --start 1,1 --end 11,11 --cell 6,6"),
        "61\n"
    );
}

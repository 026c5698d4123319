//! Building from a library that lacks some pairs of ends.

use std::collections::HashSet;
use std::sync::Arc;

use tilehop::{Cell, Error, Library, Order, Request, Selection};

use crate::support::*;

/// Builds a tour, and checks that each ordinary block is one of the library's tiles as it stands.
#[track_caller]
fn built_from(library: &Arc<Library>, request: Request) -> Checked {
    let tour = built(&request.tiles(Arc::clone(library)));
    let tiles: HashSet<Vec<u64>> = library.tiles().map(|tile| tile.steps().collect()).collect();
    let ordinary = |side: u32| 0..side as usize / 5 - [0, 2, 2, 1, 1][side as usize % 5];
    for row in ordinary(tour.tour.size().rows()) {
        for col in ordinary(tour.tour.size().cols()) {
            assert!(
                tiles.contains(&tour.tile((row, col))),
                "block {row},{col} of {:?}",
                tour.tour
            );
        }
    }
    tour
}

fn sampled(games: u64, seed: u64) -> Arc<Library> {
    Selection::new(size(5, 5))
        .games(games)
        .seed(seed)
        .gather()
        .unwrap()
        .into()
}

#[test]
fn a_library_of_random_wins_builds_boards_open_and_closed() {
    for seed in 0..5 {
        let library = sampled(1000, seed);
        assert!((800..1300).contains(&library.tiles().len()));
        for (rows, cols) in [(10, 10), (20, 20), (500, 500), (23, 37), (5, 300)] {
            let request = Request::new(size(rows, cols)).seed(seed);
            built_from(&library, request.clone());
            assert!(built_from(&library, request.closed(true)).is_closed());
        }
    }
}

#[test]
fn a_closed_tour_from_a_chosen_cell_stays_in_the_library() {
    let library = sampled(1000, 0);
    for cell in cells(size(10, 10)) {
        let request = Request::new(size(10, 10)).closed(true);
        let (from, to) = (
            built_from(&library, request.clone().start(cell)),
            built_from(&library, request.end(cell)),
        );
        assert!(from.is_closed() && to.is_closed() && (from.ends().0, to.ends().1) == (cell, cell));
    }
}

#[test]
fn a_loop_is_renumbered_when_no_tile_can_begin_at_the_chosen_cell() {
    let library = Selection::new(size(5, 5))
        .start(Cell::new(3, 3))
        .gather()
        .unwrap();
    let tour = built(
        &Request::new(size(10, 10))
            .closed(true)
            .start(Cell::new(1, 1))
            .tiles(library),
    );
    assert!(tour.is_closed() && tour.ends().0 == Cell::new(1, 1));
    assert!(
        [(0, 1), (1, 0), (1, 1)]
            .into_iter()
            .all(|block| tour.tile(block)[12] == 1)
    );
}

#[test]
fn a_sparse_library_builds_a_large_board() {
    for (games, side) in [(200, 500), (50, 100)] {
        built_from(&sampled(games, 0), Request::new(size(side, side)));
    }
    // These tiles all start near the top left, so that hardly any ordering links.
    let lopsided = Arc::new(Selection::new(size(5, 5)).distinct(true).gather().unwrap());
    for seed in 0..5 {
        built_from(
            &lopsided,
            Request::new(size(50, 50)).closed(true).seed(seed),
        );
    }
}

#[test]
fn auto_finds_a_tour_whenever_one_of_its_orders_does() {
    let lopsided = Arc::new(Selection::new(size(5, 5)).distinct(true).gather().unwrap());
    for (seed, (rows, cols)) in
        (0..).zip([(5, 10), (10, 5), (5, 15), (5, 20), (5, 50), (10, 10)].repeat(3))
    {
        let request = Request::new(size(rows, cols))
            .closed(true)
            .seed(seed)
            .tiles(Arc::clone(&lopsided));
        let mut others = [Order::Snake, Order::Hilbert, Order::Search].into_iter();
        if others.any(|order| request.clone().order(order).build().is_ok()) || cols == 10 {
            assert!(built_from(&lopsided, request).is_closed());
        }
    }
}

#[test]
fn the_articles_four_tiles_build_10x10() {
    let library = Arc::new(Library::read(data("article-tiles.txt").as_bytes()).unwrap());
    let orderings: HashSet<_> = (0..200)
        .map(|seed| built_from(&library, Request::new(size(10, 10)).seed(seed)).ordering())
        .collect();
    assert_eq!(
        orderings
            .iter()
            .filter(|ordering| ordering.len() == 4)
            .count(),
        2
    );

    let elsewhere = Request::new(size(10, 10))
        .start(Cell::new(3, 3))
        .tiles(library)
        .build();
    assert!(matches!(elsewhere, Err(Error::GaveUp(reason)) if reason.contains("starts where 3,3")));
}

#[test]
fn a_library_that_cannot_serve_writes_nothing() {
    let one_tile = stdout("tour 5 --start 1,1 --end 1,2");
    let ran = run("tour 10 -n 3 --format npy --tiles -", one_tile.as_str());
    assert_eq!((ran.code, ran.out.as_str()), (3, ""));
    assert_eq!(run("tour 5 --closed --tiles -", one_tile.as_str()).code, 1);
    assert_eq!(run("tour 3 --tiles -", one_tile).code, 1);
    assert_eq!(run("tour 12 --tiles -", stdout("tour 6")).code, 2);
}

/// A 5x5 grid, mirrored and then turned clockwise.
fn laid(tile: Vec<u64>, mirrored: bool, quarters: u8) -> Vec<u64> {
    let moved = |grid: Vec<u64>, from: fn(usize, usize) -> usize| {
        (0..25).map(|at| grid[from(at / 5, at % 5)]).collect()
    };
    let tile = if mirrored {
        moved(tile, |row, col| 5 * row + 4 - col)
    } else {
        tile
    };
    (0..quarters).fold(tile, |tile, _| moved(tile, |row, col| 5 * (4 - col) + row))
}

#[test]
fn one_turned_tile_builds_every_multiple_of_five() {
    for text in [
        std::fs::read_to_string("tiles/one.txt").unwrap(),
        data("article-tiles.txt"),
    ] {
        let library = Arc::new(Library::read(text.as_bytes()).unwrap());
        let request = |rows, cols| {
            Request::new(size(rows, cols))
                .tiles(Arc::clone(&library))
                .turn(true)
        };
        for (rows, cols) in
            (1..=20)
                .map(|k| (5 * k, 5 * k))
                .chain([(5, 60), (35, 10), (1000, 1000)])
        {
            let tour = built(&request(rows, cols));
            assert_eq!(tour.ordering().len() as u32, rows * cols / 25);
            for leg in tour.tour.legs().take(400) {
                let (index, turn) = library.find(leg.tile()).unwrap();
                let own = library.tiles().nth(index).unwrap().steps().collect();
                let block = (
                    leg.block().row() as usize - 1,
                    leg.block().col() as usize - 1,
                );
                assert_eq!(tour.tile(block), laid(own, turn.mirrored, turn.quarters));
            }
        }
        for cell in cells(size(10, 10)) {
            assert_eq!(built(&request(10, 10).start(cell)).ends().0, cell);
        }
    }
}

#[test]
fn a_tile_that_cannot_link_gives_up_on_boards_with_margins() {
    let one_tile = stdout("tour 5 --start 1,1 --end 1,4");
    for board in ["13x200", "23x37", "1000"] {
        let ran = run(&format!("tour {board} --tiles -"), one_tile.as_str());
        let turning_helps = run(
            &format!("at {board} --tiles - --turn --step 1"),
            one_tile.as_str(),
        )
        .code
            == 0;
        assert_eq!(
            (ran.code, ran.err.contains("--turn")),
            (3, turning_helps),
            "{board}: {}",
            ran.err
        );
    }
}

//! Building from a library that lacks some pairs of ends.

use std::collections::HashSet;
use std::sync::Arc;

use tilehop::{Cell, Error, Library, Order, Request, Selection};

use crate::support::*;

/// The number of blocks of 5 along a side of length `side`, before the margin takes the rest.
fn ordinary_blocks(side: u32) -> usize {
    let in_margin = match side % 5 {
        0 => 0,
        1 | 2 => 2,
        _ => 1,
    };
    side as usize / 5 - in_margin
}

/// Builds a tour, and checks that each ordinary block is one of the library's tiles as it stands.
#[track_caller]
fn built_from(library: &Arc<Library>, request: Request) -> Checked {
    let tour = built(&request.tiles(Arc::clone(library)));
    let tiles: HashSet<Vec<u64>> = library.tiles().map(|tile| tile.steps().collect()).collect();
    let board = tour.tour.size();
    for row in 0..ordinary_blocks(board.rows()) {
        for col in 0..ordinary_blocks(board.cols()) {
            let tile = tour.tile((row, col));
            assert!(
                tiles.contains(&tile),
                "block {row},{col} of {:?}",
                tour.tour
            );
        }
    }
    tour
}

/// A library whose tiles all start near the top left, so that hardly any ordering links.
fn lopsided() -> Arc<Library> {
    let selection = Selection::new(size(5, 5)).distinct(true);
    Arc::new(selection.gather().unwrap())
}

/// A library of the wins among `games` random games from each start.
fn sampled(games: u64, seed: u64) -> Arc<Library> {
    let selection = Selection::new(size(5, 5)).games(games).seed(seed);
    Arc::new(selection.gather().unwrap())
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
    let request = Request::new(size(10, 10)).closed(true);
    for cell in cells(size(10, 10)) {
        let from = built_from(&library, request.clone().start(cell));
        assert!(from.is_closed());
        assert_eq!(from.start(), cell);
        let to = built_from(&library, request.clone().end(cell));
        assert!(to.is_closed());
        assert_eq!(to.end(), cell);
    }
}

#[test]
fn a_loop_is_renumbered_when_no_tile_can_begin_at_the_chosen_cell() {
    const CENTRE: usize = 12;
    let from_centre = Selection::new(size(5, 5)).start(Cell::new(3, 3));
    let corner = Cell::new(1, 1);
    let request = Request::new(size(10, 10)).closed(true).start(corner);
    let tour = built(&request.tiles(from_centre.gather().unwrap()));
    assert!(tour.is_closed());
    assert_eq!(tour.start(), corner);
    for block in [(0, 1), (1, 0), (1, 1)] {
        assert_eq!(tour.tile(block)[CENTRE], 1);
    }
}

#[test]
fn a_sparse_library_builds_a_large_board() {
    for (games, side) in [(200, 500), (50, 100)] {
        built_from(&sampled(games, 0), Request::new(size(side, side)));
    }
    let library = lopsided();
    for seed in 0..5 {
        built_from(&library, Request::new(size(50, 50)).closed(true).seed(seed));
    }
}

#[test]
fn auto_finds_a_tour_whenever_one_of_its_orders_does() {
    let library = lopsided();
    let boards = [(5, 10), (10, 5), (5, 15), (5, 20), (5, 50), (10, 10)].repeat(3);
    let mut served_by_an_order = 0;
    for (seed, (rows, cols)) in (0..).zip(boards) {
        let request = Request::new(size(rows, cols))
            .closed(true)
            .seed(seed)
            .tiles(Arc::clone(&library));
        let serves = |order| request.clone().order(order).build().is_ok();
        let is_served = serves(Order::Snake) || serves(Order::Hilbert) || serves(Order::Search);
        if is_served {
            served_by_an_order += 1;
        }
        if is_served || cols == 10 {
            assert!(built_from(&library, request).is_closed());
        }
    }
    assert!(served_by_an_order > 0);
}

#[test]
fn the_articles_four_tiles_build_10x10() {
    let library = Arc::new(Library::read(data("article-tiles.txt").as_bytes()).unwrap());
    let request = Request::new(size(10, 10));
    let mut with_whole_blocks = HashSet::new();
    for seed in 0..200 {
        let ordering = built_from(&library, request.clone().seed(seed)).ordering();
        if ordering.len() == 4 {
            with_whole_blocks.insert(ordering);
        }
    }
    assert_eq!(with_whole_blocks.len(), 2);

    let elsewhere = request.start(Cell::new(3, 3)).tiles(library).build();
    assert!(matches!(elsewhere, Err(Error::GaveUp(reason)) if reason.contains("starts where 3,3")));
}

#[test]
fn a_library_that_cannot_serve_writes_nothing() {
    let one_tile = stdout("tour 5 --start 1,1 --end 1,2");
    let ran = run("tour 10 -n 3 --format npy --tiles -", one_tile.as_str());
    assert_eq!(ran.code, 3);
    assert_eq!(ran.out, "");
    assert_eq!(run("tour 5 --closed --tiles -", one_tile.as_str()).code, 1);
    assert_eq!(run("tour 3 --tiles -", one_tile).code, 1);
    assert_eq!(run("tour 12 --tiles -", stdout("tour 6")).code, 2);
}

/// The 5x5 grid `tile`, mirrored if `mirrored`, and then given `quarters` clockwise quarter turns.
fn laid(mut tile: Vec<u64>, mirrored: bool, quarters: u8) -> Vec<u64> {
    if mirrored {
        for row in tile.chunks_mut(5) {
            row.reverse();
        }
    }
    for _ in 0..quarters {
        let before = tile.clone();
        for row in 0..5 {
            for col in 0..5 {
                tile[5 * row + col] = before[5 * (4 - col) + row];
            }
        }
    }
    tile
}

/// Checks that the first 400 legs of `tour` are tiles of `library`, turned as the library says.
fn check_turned_tiles(tour: &Checked, library: &Library) {
    for leg in tour.tour.legs().take(400) {
        let (index, turn) = library.find(leg.tile()).unwrap();
        let own = library.tiles().nth(index).unwrap().steps().collect();
        let row = leg.block().row() as usize - 1;
        let col = leg.block().col() as usize - 1;
        assert_eq!(
            tour.tile((row, col)),
            laid(own, turn.mirrored, turn.quarters)
        );
    }
}

#[test]
fn one_turned_tile_builds_every_multiple_of_five() {
    let one_tile = std::fs::read_to_string("tiles/one.txt").unwrap();
    for text in [one_tile, data("article-tiles.txt")] {
        let library = Arc::new(Library::read(text.as_bytes()).unwrap());
        let request = |board| Request::new(board).tiles(Arc::clone(&library)).turn(true);
        let squares = (1..=20).map(|blocks| size(5 * blocks, 5 * blocks));
        for board in squares.chain([size(5, 60), size(35, 10), size(1000, 1000)]) {
            let tour = built(&request(board));
            assert_eq!(tour.ordering().len() as u64, board.cells() / 25);
            check_turned_tiles(&tour, &library);
        }
        for cell in cells(size(10, 10)) {
            assert_eq!(built(&request(size(10, 10)).start(cell)).start(), cell);
        }
    }
}

#[test]
fn a_tile_that_cannot_link_gives_up_on_boards_with_margins() {
    let one_tile = stdout("tour 5 --start 1,1 --end 1,4");
    for board in ["13x200", "23x37", "1000"] {
        let ran = run(&format!("tour {board} --tiles -"), one_tile.as_str());
        assert_eq!(ran.code, 3, "{board}: {}", ran.err);
        let turned = run(
            &format!("at {board} --tiles - --turn --step 1"),
            one_tile.as_str(),
        );
        let turning_helps = turned.code == 0;
        assert_eq!(
            ran.err.contains("--turn"),
            turning_helps,
            "{board}: {}",
            ran.err
        );
    }
}

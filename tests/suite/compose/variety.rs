//! Seeds reach everything that the method can make.

use std::collections::HashSet;

use tilehop::{Cell, Library, Order, Request};

use crate::support::*;

#[test]
fn seeds_reach_every_ordering_door_and_tile_of_10x10() {
    const ALL_TILES: usize = 12_400;
    let mut orderings = HashSet::new();
    let mut doors = HashSet::new();
    let mut tiles = HashSet::new();
    for seed in 0..300_000 {
        let tour = built(&Request::new(size(10, 10)).seed(seed));
        doors.extend([25, 50, 75].map(|step| (tour.path[step - 1], tour.path[step])));
        tiles.extend([(0, 0), (0, 1), (1, 0), (1, 1)].map(|block| tour.tile(block)));
        orderings.insert(tour.ordering());
        if tiles.len() == ALL_TILES {
            break;
        }
    }
    assert_eq!(orderings.len(), 24);
    // Four pairs of blocks share a side and two a corner, and each door goes both ways.
    assert_eq!(doors.len(), 2 * (4 * 27 + 2 * 4));
    assert_eq!(tiles.len(), ALL_TILES);
}

#[test]
fn the_snake_draws_from_every_tile_that_fits_its_doors() {
    let tour = built(&Request::new(size(2500, 2500)).order(Order::Snake));
    // The snake turns in the first and last column of blocks, and crosses the others.
    let mut drawn = HashSet::new();
    for row in 0..500 {
        for col in 1..499 {
            drawn.insert(tour.tile((row, col)));
        }
    }
    let crosses = |left: Cell, right: Cell| left.col() <= 3 && right.col() >= 3;
    let fitting = Library::builtin()
        .tiles()
        .filter(|tile| crosses(tile.start(), tile.end()) || crosses(tile.end(), tile.start()));
    assert!(drawn.len() as f64 > 0.99 * fitting.count() as f64);
}

#[test]
fn seeds_vary_every_kind_of_board() {
    for (rows, cols, order) in [
        (7, 7, Order::Auto),
        (4, 40, Order::Snake),
        (23, 37, Order::Auto),
        (20, 20, Order::Snake),
    ] {
        let grids: HashSet<Vec<u64>> = (0..50)
            .map(|seed| built(&Request::new(size(rows, cols)).order(order).seed(seed)).grid)
            .collect();
        assert_eq!(grids.len(), 50);
    }
}

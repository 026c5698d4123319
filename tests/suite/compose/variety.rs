//! Seeds reach everything that the method can make.

use std::collections::HashSet;

use tilehop::{Order, Request};

use crate::support::*;

#[test]
fn seeds_reach_every_ordering_door_and_tile_of_10x10() {
    let (mut orderings, mut doors, mut tiles) = (HashSet::new(), HashSet::new(), HashSet::new());
    for seed in 0..300_000 {
        let tour = built(&Request::new(size(10, 10)).seed(seed));
        doors.extend([25, 50, 75].map(|step| (tour.path[step - 1], tour.path[step])));
        tiles.extend([(0, 0), (0, 1), (1, 0), (1, 1)].map(|block| tour.tile(block)));
        orderings.insert(tour.ordering());
        if tiles.len() == 12_400 {
            break;
        }
    }
    // Four pairs of blocks share a side and two a corner, and each door goes both ways.
    assert_eq!(
        (orderings.len(), doors.len(), tiles.len()),
        (24, 2 * (4 * 27 + 2 * 4), 12_400)
    );
}

#[test]
fn the_snake_draws_from_every_tile_that_fits_its_doors() {
    let tour = built(&Request::new(size(2500, 2500)).order(Order::Snake));
    let inner = (0..500).flat_map(|row| (1..499).map(move |col| (row, col)));
    let tiles: HashSet<Vec<u64>> = inner.map(|block| tour.tile(block)).collect();
    let crosses = |from: u32, to: u32| from <= 3 && to >= 3;
    let fitting = tilehop::Library::builtin().tiles().filter(|tile| {
        let (start, end) = (tile.start().col(), tile.end().col());
        crosses(start, end) || crosses(end, start)
    });
    assert!(tiles.len() as f64 > 0.99 * fitting.count() as f64);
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

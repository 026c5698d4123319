//! A tour as a value: its path, its equality and its conversions.

use serde_json::to_string;
use tilehop::{Board, Cell, Error, Order, Request};

use crate::checker::Place;
use crate::games::{Random, checked_path, place};
use crate::support::*;

#[test]
fn a_path_goes_both_ways_and_jumps() {
    let request = Request::new(size(93, 70)).closed(true);
    let checked = built(&request.start(Cell::new(2, 2)));
    let backwards = checked.tour.path().rev().map(place);
    assert!(backwards.eq(checked.path.iter().rev().copied()));

    for seed in 0..50 {
        let mut random = Random::new(seed);
        let jump_bound = [1, 5, 400][seed as usize % 3];
        let mut path = checked.tour.path();
        let mut expected = checked.path.iter().copied();
        while path.len() > 0 {
            let skipped = random.below(jump_bound);
            if random.below(2) == 0 {
                assert_eq!(path.nth(skipped).map(place), expected.nth(skipped));
            } else {
                assert_eq!(
                    path.nth_back(skipped).map(place),
                    expected.nth_back(skipped)
                );
            }
            assert_eq!(path.len(), expected.len());
        }
    }

    // These would never end if the path were walked one cell at a time.
    let giant = Request::new(size(1_000_000_000, 1_000_000_000))
        .build()
        .unwrap();
    let far_cell = giant.cell_at((8 << 56) + 1).unwrap();
    assert_eq!(giant.path().nth(8 << 56), Some(far_cell));
    assert_eq!(giant.path().last(), Some(giant.end()));
    assert_eq!(giant.path().count(), 10_usize.pow(18));
}

#[test]
fn tours_compare_by_their_cells_and_show_as_the_command_writes_them() {
    let request = Request::new(size(13, 4100)).seed(3);
    let tour = built(&request).tour;
    assert_eq!(tour.to_string(), stdout("tour 13x4100 --seed 3"));
    assert_eq!(
        to_string(&tour).unwrap() + "\n",
        stdout("tour 13x4100 --seed 3 --format json")
    );
    assert_eq!(tour, built(&request.clone().order(Order::Search)).tour);
    let between = request.start(tour.start()).end(tour.end());
    assert_ne!(
        built(&between.clone().seed(1)).tour,
        built(&between.seed(2)).tour
    );

    let request = Request::new(size(1_000_000_000, 1_000_000_000)).start(Cell::from((7, 7)));
    let giant = request.build().unwrap();
    let spelled_out = request.clone().order(Order::Snake).closed(true);
    assert_eq!(giant, spelled_out.build().unwrap());
    assert_ne!(giant, request.seed(1).build().unwrap());
}

#[test]
fn a_tour_becomes_a_board_and_gives_any_range_of_its_path() {
    let request = Request::new(size(13, 10)).closed(true);
    let Checked { tour, path, .. } = built(&request.start(Cell::new(2, 2)));
    let board = Board::try_from(&tour).unwrap();
    let every_cell: Vec<Place> = cells(tour.size()).map(place).collect();
    assert_eq!(checked_path(&board, &every_cell), path);

    for (first, last) in [(1, 130), (7, 7), (20, 99), (130, 130), (9, 8)] {
        let range: Vec<Place> = tour.path_range(first..=last).unwrap().map(place).collect();
        assert_eq!(range, path[first as usize - 1..last as usize]);
    }
    assert!(tour.path_range(0..5).is_err());
    assert!(tour.path_range(..=131).is_err());
    assert!(tour.path_range(..).is_ok());

    let too_small = Board::from_path(size(5, 5), tour.path());
    assert!(matches!(too_small, Err(Error::OffBoard { .. })));
    let giant = Request::new(size(1_000_000, 1_000_000)).build().unwrap();
    assert!(matches!(Board::try_from(&giant), Err(Error::Limit(_))));
}

//! Orderings that users list, count, choose and draw at random.

use std::collections::{HashMap, HashSet};

use tilehop::{Block, Cell, Error, Order, Ordering, Orderings, Request, Selection, Size};

use crate::checker::{self, Place};
use crate::support::*;

fn listed(orderings: Orderings) -> Vec<Ordering> {
    let mut all = Vec::new();
    orderings
        .list(|ordering| {
            all.push(ordering);
            Ok(())
        })
        .unwrap();
    all
}

/// The blocks of `ordering`, counted from 0 as [`Checked::ordering`] has them.
fn places(ordering: &Ordering) -> Vec<Place> {
    let place = |block: &Block| (block.row() as usize - 1, block.col() as usize - 1);
    ordering.blocks().iter().map(place).collect()
}

#[test]
fn lists_and_counts_agree_with_the_known_numbers() {
    // The loops are OEIS A140519, and each has two directions from each block.
    for (board, open, loops) in [
        (size(10, 10), 24, 3),
        (size(15, 15), 784, 16),
        (size(20, 20), 343_184, 2_830),
    ] {
        let blocks = board.cells() as usize / 25;
        for (closed, known) in [(false, open), (true, loops * 2 * blocks)] {
            let orderings = Orderings::new(board).closed(closed);
            let different: HashSet<Ordering> = listed(orderings).into_iter().collect();
            assert_eq!(different.len(), known);
            assert_eq!(orderings.count().unwrap(), known.into());
        }
    }
    assert_eq!(stdout("orderings 15x20 --count"), "9356\n");
    assert_eq!(
        stdout("orderings 30 --closed --count"),
        format!("{}\n", 22_853_860_116_u64 * 36 * 2)
    );
    // This outgrows 64 bits on the way.
    assert_eq!(
        stdout("orderings 40 --count"),
        "1635069460917798701270872\n"
    );
    assert_eq!(stdout("orderings 4x9999 --count"), "2\n");
    assert_eq!(stdout("orderings 4 --count"), "0\n");
}

#[test]
fn the_count_is_the_length_of_the_list_for_any_ends() {
    for (rows, cols) in [(5, 5), (5, 10), (15, 5), (10, 20), (18, 15)] {
        let board = size(rows, cols);
        let corners = cells(board).filter(|cell| cell.row() % 5 == 1 && cell.col() % 5 == 1);
        let ends: Vec<Option<Cell>> = corners.map(Some).chain([None]).collect();
        for &start in &ends {
            for &end in &ends {
                for closed in [false, true] {
                    let orderings = Orderings::new(board).start(start).end(end).closed(closed);
                    let length = listed(orderings).len();
                    assert_eq!(orderings.count().unwrap(), length.into(), "{orderings:?}");
                }
            }
        }
    }
}

/// One of the 25 cells of `block`, which `choice` picks.
fn cell_inside(block: Block, choice: u64) -> Cell {
    let up = (choice % 5) as u32;
    let left = (choice / 5 % 5) as u32;
    Cell::new(5 * block.row() - up, 5 * block.col() - left)
}

#[test]
fn every_listed_ordering_builds_a_tour_in_exactly_that_order() {
    let text = stdout("orderings 15");
    let json_text = stdout("orderings 15 --json");
    let grids: Vec<&str> = text.split("\n\n").collect();
    let json_lines: Vec<&str> = json_text.lines().collect();
    assert_eq!(grids.len(), 784);
    assert_eq!(json_lines.len(), 784);
    for (index, grid) in grids.into_iter().enumerate() {
        let ordering: Ordering = grid.parse().unwrap();
        assert_eq!(ordering, json_lines[index].parse().unwrap());

        let seed = index as u64;
        let request = Request::new(size(15, 15))
            .ordering(ordering.clone())
            .seed(seed);
        let positions = numbers(grid);
        let visited = built(&request).ordering();
        let in_order = visited.iter().map(|(row, col)| positions[3 * row + col]);
        assert!(in_order.eq(1..=9));

        let start = cell_inside(ordering.blocks()[0], seed);
        let end = cell_inside(ordering.blocks()[8], seed / 7);
        let pinned = built(&request.start(start).end(end));
        assert_eq!(pinned.ends(), (start, end));
        assert_eq!(pinned.ordering(), places(&ordering));

        let with_margins = built(&Request::new(size(18, 21)).ordering(ordering.clone()));
        assert_eq!(with_margins.tour.ordering().unwrap(), ordering);
    }
}

#[test]
fn a_closed_ordering_builds_from_any_cell_and_from_own_tiles() {
    let board = size(10, 15);
    let library = std::sync::Arc::new(Selection::new(size(5, 5)).games(3000).gather().unwrap());
    let orderings = listed(Orderings::new(board).closed(true));
    assert!(!orderings.is_empty());
    for ordering in orderings {
        let expected = places(&ordering);
        let request = Request::new(board).ordering(ordering).closed(true);
        for tour in [
            built(&request),
            built(&request.clone().tiles(library.clone())),
        ] {
            assert!(tour.is_closed());
            assert_eq!(tour.ordering(), expected);
        }
        for cell in cells(board) {
            let tour = built(&request.clone().start(cell));
            assert!(tour.is_closed());
            assert_eq!(tour.start(), cell);

            // The loop may begin in any block, and may come back to that block at its end.
            let mut blocks = tour.ordering();
            blocks.truncate(expected.len());
            let first = blocks.iter().position(|&block| block == expected[0]);
            blocks.rotate_left(first.unwrap());
            assert_eq!(blocks, expected);
        }
    }
}

#[test]
fn an_ordering_reads_as_people_save_it() {
    let clean: Ordering = "1 2\n4 3\n5 6\n".parse().unwrap();
    for text in [
        "\u{feff}1,2\r\n4,3\r\n5,6",
        "My ordering, take 2\n\n1\t2\n\n4\t3\n\n5\t6\n",
        "| 1 | 2 |\n|---|---|\n| 4 | 3 |\n| 5 | 6 |",
        "```text\n 1  2\n 4  3\n 5  6\n```",
        "Ordering 3\n,0,1\n0,1,2\n1,4,3\n2,5,6\n",
        "[[1. 2.]\n [4. 3.]\n [5. 6.]]",
        "{\n \"grid\": [\n  [\n   1,\n   2\n  ],\n  [4, 3],\n  [5, 6]\n ]\n}",
        "\"1\";\"2\";\n\"4\";\"3\";\n\"5\";\"6\";\n;;\n",
    ] {
        assert_eq!(text.parse::<Ordering>().unwrap(), clean, "{text}");
    }
    checker::check(15, &numbers(&run("tour --ordering -", "3 2 1").out));
}

#[test]
fn a_bad_ordering_is_refused_with_the_position_at_fault() {
    for (args, grid, complaint) in [
        (
            "",
            "1 2 4\n6 5 3\n7 9 8",
            "position 8 of the ordering: its block, 3,3, shares no side",
        ),
        (
            "",
            "1 2\n2 3",
            "position 2 of the ordering: blocks 1,2 and 2,1 both",
        ),
        ("", "1 2\n5 3", "position 4 of the ordering: it is missing"),
        ("", "0 1\n3 2", "count from 1"),
        ("", "1 2\n4 3 5", "line 1: this row has 2 positions"),
        ("", "1,2,3\n6,5,4\n#REF!,8,9", "line 3"),
        ("", "NaN,2,3\n6,5,4\n7,8,9", "line 1"),
        ("", "1 2\n4 3o", "line 2"),
        ("", "", "no ordering"),
        (
            "--start 1,6",
            "1 2\n4 3",
            "position 1 of the ordering: its block, 1,1, has the cells 1,1..5,5",
        ),
        ("--end 1,6", "1 2\n4 3", "position 4"),
        (
            "--closed",
            "1 2 3",
            "position 3 of the ordering: its block, 1,3, must touch",
        ),
        ("12", "1 2\n4 3", "12x12 is cut into 1x1"),
    ] {
        let ran = run(&format!("tour {args} --ordering -"), grid);
        ran.assert_failed(2, complaint);
        assert_eq!(ran.out, "", "{grid}");
    }
    let twice = Ordering::new(size(1, 3), [1, 2, 1].map(|col| Block::new(1, col)));
    assert!(matches!(
        twice,
        Err(Error::InvalidOrdering { position: 3, .. })
    ));
}

/// Draws random orderings, and returns Pearson's statistic over its degrees of freedom, which is
/// near 1 for fair draws. Panics if some ordering is never drawn.
fn unfairness(board: Size, start: Option<Cell>, end: Option<Cell>, closed: bool) -> f64 {
    let all = listed(Orderings::new(board).start(start).end(end).closed(closed));
    let blocks = all[0].blocks().len();
    let draws_each = (5_000 / all.len()).max(20);
    let request = Request::new(board)
        .start(start)
        .end(end)
        .closed(closed)
        .order(Order::Random);

    let mut times_drawn: HashMap<Vec<Place>, f64> =
        all.iter().map(|ordering| (places(ordering), 0.0)).collect();
    for seed in 0..draws_each * all.len() {
        let drawn = built(&request.clone().seed(seed as u64)).ordering();
        let times = times_drawn.get_mut(&drawn[..blocks]).unwrap();
        *times += 1.0;
    }

    let expected = draws_each as f64;
    let mut statistic = 0.0;
    for &times in times_drawn.values() {
        assert!(times > 0.0);
        statistic += (times - expected).powi(2) / expected;
    }
    statistic / (all.len() - 1) as f64
}

#[test]
fn the_random_order_meets_every_ordering_about_equally_often() {
    let corner = Some(Cell::new(1, 1));
    let side = Some(Cell::new(1, 8));
    let middle = Some(Cell::new(8, 8));
    for (board, start, end, closed) in [
        (size(15, 15), None, None, false),
        (size(15, 15), None, None, true),
        (size(15, 15), corner, None, false),
        (size(15, 15), None, middle, false),
        (size(15, 15), middle, None, true),
        (size(15, 20), corner, middle, false),
        (size(10, 25), side, None, false),
    ] {
        let unfairness = unfairness(board, start, end, closed);
        assert!(
            unfairness < 1.5,
            "{board} {start:?} {end:?} {closed}: {unfairness}"
        );
    }
}

#[test]
fn the_random_order_serves_large_boards_and_any_ends() {
    let random = |rows, cols| Request::new(size(rows, cols)).order(Order::Random);
    let large = built(&random(500, 500).closed(true));
    assert_eq!(large.ordering().len(), 10_000);

    let start = Cell::new(50, 51);
    let end = Cell::new(7, 99);
    let between = built(&random(100, 100).start(start).end(end));
    assert_eq!(between.ends(), (start, end));
    assert_eq!(between.ordering().len(), 400);

    assert!(built(&random(4, 93).closed(true)).is_closed());
    let in_one_block = built(&random(23, 37).start(Cell::new(1, 1)).end(Cell::new(2, 2)));
    assert_eq!(in_one_block.end(), Cell::new(2, 2));
}

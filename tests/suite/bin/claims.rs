//! A refusal says what was asked for, and advice names only what would help.

use std::collections::HashSet;

use tilehop::{Advice, Builder, Cell, Error, Order, Request, Selection};

use crate::support::*;

#[test]
fn an_exhaustive_search_names_the_options_that_narrowed_it() {
    for (args, words) in [
        ("tour 4", "the 4x4 board found none\n"),
        ("tour 4x7 --closed", "found none with --closed\n"),
        (
            "at 5x7 --start 2,2 --end 3,3 --step 1",
            "found none with --start 2,2 --end 3,3\n",
        ),
        (
            "tour 6 --symmetry quarter",
            "found none with --symmetry quarter\n",
        ),
        (
            "tiles export --size 4x7 --closed",
            "found none with --closed\n",
        ),
        (
            "tour 10 --rocks 97 --start 1,1 --end 10,10",
            "with --rocks 97 --start 1,1 --end 10,10, wherever",
        ),
    ] {
        let ran = run(args, "");
        assert!(
            ran.code == 1 && ran.err.contains(words),
            "{args}: {}",
            ran.err
        );
    }
}

#[test]
fn a_short_batch_advises_mixing_only_where_that_draws_from_every_tour() {
    assert!(
        run("tour 4x6 -n 128", "")
            .err
            .contains("--mix draws from every one")
    );
    let mixed = Builder::new(&Request::new(size(4, 6)).mix(true));
    let grids: HashSet<Vec<u64>> = mixed
        .batch(128)
        .unwrap()
        .map(|tour| checked(tour.unwrap()).grid)
        .collect();
    assert_eq!(grids.len(), 128);

    let thin_shape = "x . . . . . .\n. . . . . . .\n. . . . . . .\n. . . . . . .\n";
    for (args, input) in [
        ("tour 4x6 -n 128 --order snake", ""),
        ("tour --shape - --mix -n 2000", thin_shape),
    ] {
        let ran = run(args, input);
        assert!(
            ran.code == 3 && ran.err.contains("found only") && !ran.err.contains("--mix"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn each_change_that_is_advised_for_own_tiles_gives_a_tour() {
    let tile = |start, end| {
        Selection::new(size(5, 5))
            .start(start)
            .end(end)
            .per_pair(1)
            .gather()
            .unwrap()
    };
    let turnable = tile(Cell::new(1, 1), Cell::new(2, 3));
    let useless = tile(Cell::new(3, 3), Cell::new(1, 1));
    let board = Request::new(size(10, 10));
    let turned = board.clone().tiles(turnable.clone()).turn(true);

    let mut advised = Vec::new();
    for request in [
        board.clone().tiles(turnable),
        board.tiles(useless).order(Order::Hilbert),
        turned.start(Cell::new(1, 1)).end(Cell::new(5, 5)),
    ] {
        let Err(Error::GaveUp(message)) = request.build() else {
            panic!("{request:?} did not give up")
        };
        let advice = message.advice().next();
        match advice {
            Some(Advice::Turn) => drop(built(&request.turn(true))),
            Some(Advice::End) => drop(built(&request.end(None))),
            _ => assert!(message.ends_with("; add tiles"), "{message}"),
        }
        advised.push(advice);
    }
    assert_eq!(advised, [Some(Advice::Turn), None, Some(Advice::End)]);
}

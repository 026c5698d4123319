//! A refusal says what was asked for, and advice names only what would help.

use std::collections::HashSet;

use tilehop::{Advice, Builder, Cell, Error, Library, Message, Order, Request, Selection};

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
        run(args, "").assert_failed(1, words);
    }
}

#[test]
fn a_short_batch_advises_mixing_only_where_that_draws_from_every_tour() {
    let ran = run("tour 4x6 -n 128", "");
    assert!(ran.err.contains("--mix draws from every one"));
    let mixed = Builder::new(&Request::new(size(4, 6)).mix(true));
    let mut grids = HashSet::new();
    for tour in mixed.batch(128).unwrap() {
        grids.insert(checked(tour.unwrap()).grid);
    }
    assert_eq!(grids.len(), 128);

    let thin_shape = "x . . . . . .\n. . . . . . .\n. . . . . . .\n. . . . . . .\n";
    for (args, input) in [
        ("tour 4x6 -n 128 --order snake", ""),
        ("tour --shape - --mix -n 2000", thin_shape),
    ] {
        let ran = run(args, input);
        ran.assert_failed(3, "found only");
        assert!(!ran.err.contains("--mix"), "{}", ran.err);
    }
}

/// A library of one 5x5 tile, which runs from `start` to `end`.
fn one_tile(start: Cell, end: Cell) -> Library {
    let selection = Selection::new(size(5, 5)).start(start).end(end);
    selection.per_pair(1).gather().unwrap()
}

/// The message with which `request` gives up.
#[track_caller]
fn giving_up(request: &Request) -> Message {
    match request.build() {
        Err(Error::GaveUp(message)) => message,
        _ => panic!("{request:?} did not give up"),
    }
}

#[test]
fn each_change_that_is_advised_for_own_tiles_gives_a_tour() {
    let turnable = one_tile(Cell::new(1, 1), Cell::new(2, 3));
    let useless = one_tile(Cell::new(3, 3), Cell::new(1, 1));
    let board = Request::new(size(10, 10));

    let unturned = board.clone().tiles(turnable);
    assert_eq!(giving_up(&unturned).advice().next(), Some(Advice::Turn));
    let turned = unturned.turn(true);
    built(&turned);

    let message = giving_up(&board.tiles(useless).order(Order::Hilbert));
    assert_eq!(message.advice().next(), None);
    assert!(message.ends_with("; add tiles"), "{message}");

    let pinned = turned.start(Cell::new(1, 1)).end(Cell::new(5, 5));
    assert_eq!(giving_up(&pinned).advice().next(), Some(Advice::End));
    built(&pinned.end(None));
}

#[test]
fn advice_is_worded_without_touching_the_users_text() {
    // This name looks like the library's advice, which the binary words as a flag.
    let name = "no`order(snake)`.txt";
    assert!(run(&format!("verify {name}"), "").err.contains(name));
    let advised = run("at 99999 --order search --step 1", "");
    assert!(advised.err.ends_with("; use --order snake\n"));
}

//! A check of the reason that a deduction gives, by a plain search for routes.

use std::collections::BTreeSet;

use tilehop::{Board, Cell, Deduction, ReasonKind, Square};

use crate::checker::is_hop;
use crate::games::place;
use crate::support::*;

/// Checks that the reason for `deduction` on `board` is short, and that it leaves out no route
/// between the numbers that it starts from.
#[track_caller]
pub fn check_reason(board: &Board, deduction: &Deduction) {
    let Deduction {
        routes,
        reason,
        cell,
        taken,
        ..
    } = deduction;
    assert!((1..=8).contains(&routes.len()));
    for route in routes {
        assert!((2..=6).contains(&route.len()));
        for hop in route.windows(2) {
            assert!(is_hop(place(hop[0]), place(hop[1])));
        }
    }
    let sentences = reason.matches(". ").count() + 1;
    assert!(sentences <= 2, "{reason}");
    assert!(reason.len() < 140, "{reason}");

    assert!(*taken > 0);
    assert!(routes[..*taken].iter().all(|route| route.contains(cell)));
    assert_eq!(*taken < routes.len(), deduction.ruled_out.is_some());

    let steps_to_look_at = numbers(&deduction.look);
    for &from in &deduction.from {
        assert!(steps_to_look_at.contains(&board[from].step().unwrap()));
    }

    if deduction.kind == ReasonKind::Corner {
        let ways_named = BTreeSet::from([routes[0][0], routes[0][2]]);
        assert_eq!(open_ways(board, *cell), ways_named);
    } else {
        assert_no_route_is_left_out(board, deduction);
    }
}

/// The cells a hop from `cell` that are empty, or hold a step that still lacks a neighbour.
fn open_ways(board: &Board, cell: Cell) -> BTreeSet<Cell> {
    let last = board.cells().count() as u64;
    let steps = board.steps();
    let is_missing =
        |step: u64| (1..=last).contains(&step) && steps.iter().all(|&(known, _)| known != step);
    let is_open = |way: Cell| match board[way].step() {
        Some(step) => is_missing(step - 1) || is_missing(step + 1),
        None => true,
    };
    board
        .cells()
        .filter(|&way| is_hop(place(way), place(cell)) && is_open(way))
        .collect()
}

/// For each route of `deduction` that starts at a number, checks that every other route of that
/// length from there, to the same number if it ends at one, is listed too.
#[track_caller]
fn assert_no_route_is_left_out(board: &Board, deduction: &Deduction) {
    for route in &deduction.routes {
        let first = route[0];
        if board[first].step().is_none() {
            continue;
        }
        let hops = route.len() - 1;
        let last = route[hops];
        let end = board[last].step().is_some().then_some(last);
        for other in all_routes(board, vec![first], hops, end) {
            assert!(deduction.routes.contains(&other), "{deduction}");
        }
    }
}

/// Every way to extend `route` by `hops` over free cells, landing on `end` if there is one.
fn all_routes(board: &Board, route: Vec<Cell>, hops: usize, end: Option<Cell>) -> Vec<Vec<Cell>> {
    if hops == 0 {
        return vec![route];
    }
    let last = route[route.len() - 1];
    let mut routes = Vec::new();
    for cell in cells(board.size()).filter(|&cell| is_hop(place(cell), place(last))) {
        let may_take = match end {
            Some(end) if hops == 1 => cell == end,
            _ => board[cell] == Square::Empty && !route.contains(&cell),
        };
        if may_take {
            let mut longer = route.clone();
            longer.push(cell);
            routes.extend(all_routes(board, longer, hops - 1, end));
        }
    }
    routes
}

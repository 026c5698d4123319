//! The method of `docs/by-hand.md`, followed as its reader would.

use tilehop::{Board, Format, Output};

use crate::checker::{self, Place};
use crate::support::*;

/// The page's boards: the tile, the loop, and the game from another start.
fn boards() -> Vec<String> {
    let page = std::fs::read_to_string("docs/by-hand.md").unwrap();
    page.split("```text\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().into())
        .collect()
}

/// The cells of the loop: the tile in each block, with its top edge facing the block before.
fn loop_of(tile: &[Place]) -> Vec<Place> {
    let turned = |cell: Place, quarters| (0..quarters).fold(cell, |(row, col), _| (col, 6 - row));
    let clockwise = [((0, 0), 2), ((0, 5), 3), ((5, 5), 0), ((5, 0), 1)];
    let laid = |((down, right), quarters): (Place, usize)| {
        tile.iter()
            .map(move |&cell| turned(cell, quarters))
            .map(move |(row, col)| (row + down, col + right))
    };
    clockwise.into_iter().flat_map(laid).collect()
}

#[test]
fn one_tile_wins_from_every_start() {
    let boards = boards();
    let shipped: Board = std::fs::read_to_string("tiles/one.txt")
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(numbers(&shipped.to_string()), numbers(&boards[0]));
    let mut cells = loop_of(&checker::check(5, &numbers(&boards[0])));
    assert_eq!(cells, checker::check(10, &numbers(&boards[1])));

    let mut games = Vec::new();
    for _ in 0..100 {
        let mut grid = vec![0_u64; 100];
        (1..)
            .zip(&cells)
            .for_each(|(step, (row, col))| grid[10 * (row - 1) + col - 1] = step);
        assert_eq!(checker::check(10, &grid)[0], cells[0]);
        games.push(grid);
        cells.rotate_left(1);
    }
    assert!(games.contains(&numbers(&boards[2])));
}

#[test]
fn the_pictures_show_the_boards() {
    for (name, text) in ["by-hand-tile.svg", "by-hand-loop.svg"]
        .into_iter()
        .zip(boards())
    {
        let mut svg = Vec::new();
        Output::new(Format::Svg)
            .hops(true)
            .write_board(&text.parse().unwrap(), &mut svg)
            .unwrap();
        is_in_docs(name, &svg);
    }
}

//! The method of `docs/by-hand.md`, followed as its reader would.

use tilehop::{Board, Format, Output};

use crate::checker::{self, Place};
use crate::docs::fenced_blocks;
use crate::support::*;

/// The page's boards: the tile, the loop, and the game from another start.
fn boards() -> [String; 3] {
    let page = std::fs::read_to_string("docs/by-hand.md").unwrap();
    let blocks = fenced_blocks(&page, "text");
    [0, 1, 2].map(|index| blocks[index].to_owned())
}

/// Where a cell of a 5x5 tile lands after `quarters` clockwise quarter turns.
fn turned(mut cell: Place, quarters: usize) -> Place {
    for _ in 0..quarters {
        let (row, col) = cell;
        cell = (col, 6 - row);
    }
    cell
}

/// The cells of the loop: the tile in each block, with its top edge facing the block before.
fn loop_of(tile: &[Place]) -> Vec<Place> {
    let mut cells = Vec::new();
    for ((down, right), quarters) in [((0, 0), 2), ((0, 5), 3), ((5, 5), 0), ((5, 0), 1)] {
        for &cell in tile {
            let (row, col) = turned(cell, quarters);
            cells.push((row + down, col + right));
        }
    }
    cells
}

#[test]
fn one_tile_wins_from_every_start() {
    let [tile, whole_loop, other_start] = boards().map(|board| numbers(&board));
    let shipped = std::fs::read_to_string("tiles/one.txt").unwrap();
    let shipped: Board = shipped.parse().unwrap();
    assert_eq!(numbers(&shipped.to_string()), tile);
    let mut cells = loop_of(&checker::check(5, &tile));
    assert_eq!(cells, checker::check(10, &whole_loop));

    let mut games = Vec::new();
    for _ in 0..100 {
        let mut grid = vec![0_u64; 100];
        for (step, (row, col)) in (1..).zip(&cells) {
            grid[10 * (row - 1) + col - 1] = step;
        }
        assert_eq!(checker::check(10, &grid)[0], cells[0]);
        games.push(grid);
        cells.rotate_left(1);
    }
    assert!(games.contains(&other_start));
}

#[test]
fn the_pictures_show_the_boards() {
    let [tile, whole_loop, _] = boards();
    for (name, text) in [("by-hand-tile.svg", tile), ("by-hand-loop.svg", whole_loop)] {
        let board: Board = text.parse().unwrap();
        let mut svg = Vec::new();
        let output = Output::new(Format::Svg).hops(true);
        output.write_board(&board, &mut svg).unwrap();
        is_in_docs(name, &svg);
    }
}

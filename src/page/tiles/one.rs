//! The method of `docs/by-hand.md`: one tile, turned four times round a 10x10 board.

use crate::{Cell, Library, Tile};
use serde::Serialize;

use super::SIDE;
use crate::page::Refusal;

#[derive(Serialize)]
pub struct Method {
    tile: Vec<Cell>,
    /// The loop from the chosen start, cut where it leaves a block.
    legs: Vec<Leg>,
}

#[derive(Serialize)]
struct Leg {
    /// Clockwise from the top left, from 0.
    block: usize,
    /// The tile's own step at the leg's first cell.
    from: usize,
    path: Vec<Cell>,
}

pub fn one_tile(start: Option<Cell>) -> Result<Method, Refusal> {
    let tile: Vec<Cell> = Library::read(&include_bytes!("../../../tiles/one.txt")[..])?
        .tiles()
        .flat_map(Tile::path)
        .collect();
    let turned = |cell: Cell| Cell::new(cell.col(), 2 * SIDE + 1 - cell.row());
    // The tile stands upright in the bottom right block, which is two turns on from the top left.
    let laid = |block: usize| {
        let upright = tile
            .iter()
            .map(|cell| Cell::new(cell.row() + SIDE, cell.col() + SIDE));
        upright.map(move |cell| (0..block + 2).fold(cell, |cell, _| turned(cell)))
    };
    let mut steps: Vec<(usize, usize, Cell)> = (0..4)
        .flat_map(|block| {
            (1..)
                .zip(laid(block))
                .map(move |(step, cell)| (block, step, cell))
        })
        .collect();
    let first = start.map_or(Some(0), |start| {
        steps.iter().position(|&(.., cell)| cell == start)
    });
    steps.rotate_left(first.ok_or_else(|| Refusal::new("that cell is off the board"))?);
    let legs = steps.chunk_by(|a, b| a.0 == b.0).map(|leg| Leg {
        block: leg[0].0,
        from: leg[0].1,
        path: leg.iter().map(|&(.., cell)| cell).collect(),
    });
    Ok(Method {
        legs: legs.collect(),
        tile,
    })
}

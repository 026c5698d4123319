//! Makes levels for a game: boards with rocks to hop around, each with a solution. It prints one
//! level to a line, as JSON. A cell is `[row, col]`, counted from 1. A copy of this program
//! also needs the crates serde, with its feature `derive`, and serde_json.
//!
//! ```sh
//! cargo run --example level_maker
//! ```

use std::error::Error;

use serde::Serialize;
use tilehop::{Builder, Cell, Request, Size};

/// The side of the board and the number of rocks, for each stage of the game.
const STAGES: [(u32, u64); 3] = [(5, 3), (6, 6), (8, 12)];
const LEVELS_PER_STAGE: u64 = 2;
const SEED: u64 = 7;

#[derive(Serialize)]
struct Level {
    size: Size,
    rocks: Vec<Cell>,
    start: Cell,
    /// The free cells, in an order that wins. There may be other ways to win.
    solution: Vec<Cell>,
}

fn main() -> Result<(), Box<dyn Error>> {
    for (side, rocks) in STAGES {
        let size = Size::new(side, side)?;
        let request = Request::new(size).rocks(rocks).seed(SEED);

        // The tours of a batch all differ, and each has its own draw of rocks.
        let builder = Builder::new(&request);
        for tour in builder.batch(LEVELS_PER_STAGE)? {
            let tour = tour?;
            let solution: Vec<Cell> = tour.path().collect();

            // The rocks are the cells that the tour leaves out.
            let is_rock = |cell: &Cell| !solution.contains(cell);
            let level = Level {
                size,
                rocks: size.iter().filter(is_rock).collect(),
                start: tour.start(),
                solution,
            };
            println!("{}", serde_json::to_string(&level)?);
        }
    }
    Ok(())
}

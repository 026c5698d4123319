//! Builds a 10x10 tour from a chosen start, prints it, and checks it against the rules.
//!
//! ```sh
//! cargo run --example first_tour
//! ```

use tilehop::{Board, Cell, Error, Request, Size};

/// The cell of step 1. Rows and columns count from 1, at the top left.
const START: Cell = Cell::new(3, 4);

/// Chooses among the tours. The same request always gives the same one.
const SEED: u64 = 7;

fn main() -> Result<(), Error> {
    let size = Size::new(10, 10)?;
    let request = Request::new(size).start(START).seed(SEED);
    let tour = request.build()?;
    println!("{tour}");

    // A tour can be read by step, or by cell.
    let corner = Cell::new(1, 1);
    println!("Step 50 is at {}.", tour.cell_at(50)?);
    println!("Cell {corner} holds step {}.", tour.step_at(corner)?);

    // A `Tour` always keeps the rules. A `Board` may hold any numbers, such as a player's, so it is
    // the type that can be checked.
    let board = Board::try_from(&tour)?;
    let verdict = board.verify();
    if let Some(fault) = verdict.fault() {
        return Err(fault.into());
    }
    println!("The board is {verdict}.");
    Ok(())
}

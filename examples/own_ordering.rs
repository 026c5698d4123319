//! Builds a tour that takes the 5x5 blocks of a 15x15 board in a sequence of your own, and lists
//! the steps that it spends in each block.
//!
//! ```sh
//! cargo run --example own_ordering
//! ```

use tilehop::{Cell, Error, Ordering, Request};

/// Each block's position in the tour. A block must touch the one before it, at a side or a corner.
/// To compute an ordering instead, give `Ordering::new` a list of blocks.
const POSITIONS: &str = "
    3 4 5
    2 1 6
    9 8 7
";

/// The middle of the board. The start must lie in the first block.
const START: Cell = Cell::new(8, 8);

fn main() -> Result<(), Error> {
    let ordering: Ordering = POSITIONS.parse()?;
    let size = ordering.board();
    let request = Request::new(size).ordering(ordering).start(START);
    let tour = request.build()?;
    println!("{tour}");

    // A leg is a stretch of consecutive steps in one block. Here each block has just one.
    for leg in tour.legs() {
        println!(
            "Block {} has steps {} to {}, from cell {} to cell {}.",
            leg.block(),
            leg.first(),
            leg.last(),
            leg.entry(),
            leg.exit(),
        );
    }
    Ok(())
}

//! Builds a tour of the largest board, 10^9 x 10^9, prints a window of it, and looks up cells and
//! steps. A tour holds a plan and no grid, so only the parts that are read are worked out.
//!
//! ```sh
//! cargo run --example giant_window
//! ```

use std::io;

use tilehop::{Cell, Error, Format, Output, Request, Size, Window};

/// The corners of the window, which both lie inside it.
const TOP_LEFT: Cell = Cell::new(123_456_786, 987_654_321);
const BOTTOM_RIGHT: Cell = Cell::new(123_456_790, 987_654_325);

/// How many hops to follow from the window's top left cell.
const HOPS: u64 = 3;

fn main() -> Result<(), Error> {
    let size = Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?;
    let tour = Request::new(size).build()?;

    let window = Window::new(TOP_LEFT, BOTTOM_RIGHT)?;
    println!("The window {window}:");
    let output = Output::new(Format::Grid).window(window);
    output.write_tour(&tour, io::stdout())?;

    // The same window as numbers, row by row. The steps of this board are too large for a `u32`.
    let mut steps = vec![0_u64; window.size().cells() as usize];
    tour.fill_window(window, &mut steps)?;
    println!("\nIn memory, it begins with {}.", steps[0]);

    // A look-up goes straight to its answer, and does not walk the steps before it.
    let halfway = tour.last_step() / 2;
    println!("Step {halfway} is at {}.", tour.cell_at(halfway)?);

    let step = tour.step_at(TOP_LEFT)?;
    println!("Cell {TOP_LEFT} holds step {step}. The tour goes on to:");
    for cell in tour.path_range(step + 1..=step + HOPS)? {
        println!("  {cell}");
    }
    Ok(())
}

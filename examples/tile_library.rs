//! Selects a small library of 5x5 tiles, exports it as JSON, reads it back, and builds a tour from
//! those tiles alone.
//!
//! ```sh
//! cargo run --example tile_library
//! ```

use tilehop::{Error, Format, Library, Output, Request, Selection, Size};

/// How many tiles to keep for each pair of a start cell and an end cell.
const TILES_PER_PAIR: u32 = 1;

/// Chooses which tiles those are.
const SEED: u64 = 7;

fn main() -> Result<(), Error> {
    let tile_size = Size::new(5, 5)?;
    let selection = Selection::new(tile_size).per_pair(TILES_PER_PAIR);
    let selected = selection.seed(SEED).gather()?;
    println!("Selected {} tiles.", selected.tiles().len());

    // A `File` would serve as well as this buffer, both for writing and for reading.
    let mut json = Vec::new();
    Output::new(Format::Json).write_library(&selected, &mut json)?;
    println!("Exported {} bytes of JSON.", json.len());

    // Reading checks that every tile is a tour.
    let library = Library::read(json.as_slice())?;
    println!("Read {} tiles back.\n", library.tiles().len());

    let size = Size::new(10, 10)?;
    let tour = Request::new(size).tiles(library).build()?;
    println!("{tour}");

    for leg in tour.legs() {
        if let Some((index, _turn)) = tour.library().find(leg.tile()) {
            println!("Block {} has the tile at index {index}.", leg.block());
        }
    }
    Ok(())
}

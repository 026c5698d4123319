//! The build script. It packs every 5x5 tile into tables for `src/tiles/builtin.rs`, using the
//! library's own enumerator, so that nothing is parsed or searched at start-up.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::{env, fs, io};

use dimensions::{BLOCK_CELLS, BLOCK_SIDE, PADDED_STEPS};

#[path = "src/base"]
mod base {
    #[expect(dead_code, reason = "the enumerator needs only part of the hop rule")]
    pub(crate) mod hop;
}
#[path = "src/tiles/dimensions.rs"]
mod dimensions;
#[path = "src/search/enumerate.rs"]
mod enumerate;

fn main() -> io::Result<()> {
    // Cargo reruns this script when its own sources change. This line stops reruns for all others.
    println!("cargo::rerun-if-changed=build.rs");
    // The binary holds the page's files, and cargo would not notice a new one.
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        println!("cargo::rerun-if-changed=web/page");
    }

    let mut steps = Vec::new();
    let mut paths = Vec::new();
    let mut bounds = vec![0];
    for entry in 0..BLOCK_CELLS as u8 {
        for mut tiles in tiles_by_exit(entry) {
            tiles.sort();
            for tile in tiles {
                paths.extend(enumerate::invert(&tile));
                steps.extend(tile);
            }
            bounds.push(steps.len() / BLOCK_CELLS);
        }
    }
    steps.extend([0; PADDED_STEPS]);

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("steps.bin"), steps)?;
    fs::write(folder.join("paths.bin"), paths)?;
    fs::write(folder.join("bounds.rs"), format!("{bounds:?}"))
}

/// Returns every 5x5 tile that begins in the cell `entry`, in a list for each exit. A tile is given
/// as the step in each of its cells.
fn tiles_by_exit(entry: u8) -> Vec<Vec<Vec<u8>>> {
    let hops = enumerate::hops(BLOCK_SIDE, BLOCK_SIDE);
    let mut by_exit = vec![Vec::new(); BLOCK_CELLS];
    let _: ControlFlow<()> = enumerate::tours(&hops, entry, None, |path| {
        let exit = path[BLOCK_CELLS - 1];
        by_exit[usize::from(exit)].push(enumerate::invert(path));
        ControlFlow::Continue(())
    });
    by_exit
}

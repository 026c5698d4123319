//! The build script. It packs every 5x5 tile into tables for `src/tiles/builtin.rs`, using the library's own
//! enumerator, so that nothing is parsed or searched at start-up.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::{env, fs, io};

#[path = "src/base"]
mod base {
    #[expect(dead_code, reason = "the enumerator needs only part of the hop rule")]
    pub(crate) mod hop;
}
#[path = "src/search/enumerate.rs"]
mod enumerate;

fn main() -> io::Result<()> {
    // Cargo reruns this when its own sources change; this line stops reruns for all others.
    println!("cargo::rerun-if-changed=build.rs");
    // The binary holds the page, and cargo would not notice a file that is new to it.
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        println!("cargo::rerun-if-changed=web/page");
    }

    let (mut steps, mut paths) = (Vec::new(), Vec::new());
    let mut bounds = vec![0];
    for entry in 0..25 {
        let mut by_exit = vec![Vec::new(); 25];
        let _: ControlFlow<()> = enumerate::tours(&enumerate::hops(5, 5), entry, None, |path| {
            by_exit[usize::from(path[24])].push(enumerate::invert(path));
            ControlFlow::Continue(())
        });
        for mut tiles in by_exit {
            tiles.sort();
            for tile in tiles {
                paths.extend(enumerate::invert(&tile));
                steps.extend(tile);
            }
            bounds.push(steps.len() / 25);
        }
    }

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // The padding that `PADDED_STEPS` asks for.
    steps.extend([0; 264]);
    fs::write(folder.join("steps.bin"), steps)?;
    fs::write(folder.join("paths.bin"), paths)?;
    fs::write(folder.join("bounds.rs"), format!("{bounds:?}"))
}

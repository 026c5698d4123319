//! What docs/compatibility.md promises of seeds and stored files. `page/links.rs` checks the
//! same of links.

use tilehop::{Board, Library, Request};

use crate::checker;
use crate::games::{checked_path, place};
use crate::support::*;

/// Removes the option `name` and its number from `args`, and returns the number.
fn take_number(args: &mut Vec<&str>, name: &str) -> Option<u64> {
    let index = args.iter().position(|&arg| arg == name)?;
    let number = args[index + 1].parse().unwrap();
    args.drain(index..index + 2);
    Some(number)
}

/// What the binary prints for `args`, given `input`. Panics if it fails.
fn printed(args: &[&str], input: &[u8]) -> Vec<u8> {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(args).write_stdin(input).unwrap().stdout
}

/// What a command of `golden.txt` prints, given `input`. There, `--seeds N` stands for N runs with
/// consecutive seeds, whose outputs are joined as those of a batch are.
fn output_of(input: &[u8], command: &str) -> Vec<u8> {
    let mut args: Vec<&str> = command.split(' ').collect();
    let Some(count) = take_number(&mut args, "--seeds") else {
        return printed(&args, input);
    };
    let first = take_number(&mut args, "--seed").unwrap_or(0);
    let mut outputs = Vec::new();
    for offset in 0..count {
        let seed = first.wrapping_add(offset).to_string();
        let mut seeded = args.clone();
        seeded.extend(["--seed", &seed]);
        outputs.push(printed(&seeded, input));
    }
    let separator = if args.contains(&"json") { "" } else { "\n" };
    outputs.join(separator.as_bytes())
}

/// Whether the last command of `pipeline` prints whole tours as plain grids.
fn prints_grids(pipeline: &str) -> bool {
    let last = pipeline.rsplit(" | ").next().unwrap();
    last.starts_with("tour") && !last.contains("--format") && !last.contains("--window")
}

#[test]
fn each_seed_gives_the_same_output_on_every_platform() {
    let mut changed = Vec::new();
    let mut checked_grids = 0;
    for line in data_lines("golden.txt") {
        let (expected, pipeline) = line.split_once(' ').unwrap();
        let mut output = Vec::new();
        for command in pipeline.split(" | ") {
            output = output_of(&output, command);
        }
        let found = hash(&output);
        if found != expected {
            changed.push(format!("{found} {pipeline}"));
        }

        // A hash shows only that the output is unchanged, so the checker shows that it is right.
        if prints_grids(pipeline) {
            let holes_as_zeros = String::from_utf8(output).unwrap().replace('x', "0");
            for grid in holes_as_zeros.split("\n\n") {
                checker::path_of(columns_of(grid), &numbers(grid)).unwrap();
                checked_grids += 1;
            }
        }
    }
    assert!(
        changed.is_empty(),
        "these now give:\n{}",
        changed.join("\n")
    );
    assert!(checked_grids > 0);
}

#[test]
fn a_version_1_tour_loads() {
    let board: Board = data("tour-v1.json").parse().unwrap();
    let every_cell: Vec<_> = cells(size(10, 13)).map(place).collect();
    let rebuilt = built(&Request::new(size(10, 13)).closed(true).seed(7));
    assert_eq!(checked_path(&board, &every_cell), rebuilt.path);
}

#[test]
fn a_version_1_library_loads() {
    let text = data("tiles-v1.json");
    let library = Library::read(text.as_bytes()).unwrap();
    let tile_lines = text.lines().filter(|line| line.starts_with("[["));
    let saved: Vec<Vec<u64>> = tile_lines.map(numbers).collect();
    let loaded: Vec<Vec<u64>> = library.tiles().map(|tile| tile.steps().collect()).collect();
    assert_eq!(loaded, saved);
    built(&Request::new(size(20, 20)).tiles(library));
}

//! What docs/compatibility.md promises of seeds and stored files. `page.rs` holds links to it.

use tilehop::{Board, Library, Request};

use crate::checker;
use crate::games::{Random, checked_path};
use crate::support::*;

/// Runs a command, or one for each seed that `--seeds` stands for.
fn output_of(input: Vec<u8>, args: &str) -> Vec<u8> {
    let mut args: Vec<&str> = args.split(' ').collect();
    let once = |args: &[&str]| {
        assert_cmd::Command::new(BINARY)
            .args(args)
            .write_stdin(input.clone())
            .unwrap()
            .stdout
    };
    if !args.contains(&"--seeds") {
        return once(&args);
    }
    let [count, first] = ["--seeds", "--seed"].map(|name| {
        let place = args.iter().position(|&arg| arg == name);
        place.map_or(0, |place| {
            args.drain(place..place + 2)
                .nth(1)
                .unwrap()
                .parse::<u64>()
                .unwrap()
        })
    });
    let seeded = |later| {
        once(
            &[
                &args[..],
                &["--seed", &first.wrapping_add(later).to_string()],
            ]
            .concat(),
        )
    };
    (0..count)
        .map(seeded)
        .collect::<Vec<_>>()
        .join(if args.contains(&"json") {
            &b""[..]
        } else {
            b"\n"
        })
}

#[test]
fn each_seed_gives_the_same_output_on_every_platform() {
    let mut changed = Vec::new();
    for line in data("golden.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let (expected, pipeline) = line.split_once(' ').unwrap();
        let output = pipeline.split(" | ").fold(Vec::new(), output_of);
        let args = pipeline.rsplit(" | ").next().unwrap();
        if hash(&output) != expected {
            changed.push(format!("{} {pipeline}", hash(&output)));
        }

        if args.starts_with("tour") && !args.contains("--format") && !args.contains("--window") {
            for grid in String::from_utf8(output)
                .unwrap()
                .replace('x', "0")
                .split("\n\n")
            {
                checker::path_of(numbers(grid.lines().next().unwrap()).len(), &numbers(grid))
                    .unwrap();
            }
        }
    }
    assert!(
        changed.is_empty(),
        "these now give:\n{}",
        changed.join("\n")
    );
}

#[test]
fn a_version_1_tour_loads() {
    let board: Board = data("tour-v1.json").parse().unwrap();
    let path = checked_path(&board, &Random::new(0).shape(10, 13, 0));
    assert_eq!(
        path,
        built(&Request::new(size(10, 13)).closed(true).seed(7)).path
    );
}

#[test]
fn a_version_1_library_loads() {
    let text = data("tiles-v1.json");
    let library = Library::read(text.as_bytes()).unwrap();
    let saved = text
        .lines()
        .filter(|line| line.starts_with("[["))
        .map(numbers);
    assert!(
        library
            .tiles()
            .map(|tile| tile.steps().collect::<Vec<_>>())
            .eq(saved)
    );
    built(&Request::new(size(20, 20)).tiles(library));
}

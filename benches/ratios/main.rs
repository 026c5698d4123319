//! Measures tilehop against baselines in one run, and checks every answer.
//!
//! `cargo bench --bench ratios` runs every group, and adding `-- solve count` runs those named. It
//! needs `seq`, `cat`, `dd`, `wc`, `prlimit` and GNU `time`. Times are too noisy to fail on, so it
//! marks a figure that misses its target, and fails only on a wrong answer.

mod analysis;
mod building;
#[path = "../../tests/suite/checker.rs"]
mod checker;
#[path = "../../tests/suite/games.rs"]
mod games;
mod growth;
mod measure;
mod shapes;
mod solving;
mod warnsdorff;

use std::process::ExitCode;

fn main() -> ExitCode {
    let groups: [(&str, fn()); 20] = [
        ("startup", building::startup),
        ("fills", building::fills),
        ("destinations", building::destinations),
        ("streams", building::streams),
        ("requests", building::requests),
        ("planning", building::planning),
        ("orderings", building::orderings),
        ("mixing", shapes::mixing),
        ("symmetry", shapes::symmetry),
        ("shapes", shapes::shapes),
        ("verify", building::verify),
        ("warnsdorff", warnsdorff::compare),
        ("solve", solving::solve),
        ("clues", solving::clues),
        ("large", solving::large),
        ("questions", solving::questions),
        ("puzzles", solving::puzzles),
        ("growth", growth::compare),
        ("count", analysis::count),
        ("coverage", analysis::coverage),
    ];
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    if let Some(unknown) = named
        .iter()
        .find(|wanted| groups.iter().all(|(name, _)| name != wanted))
    {
        eprintln!("there is no group {unknown}");
        return ExitCode::FAILURE;
    }
    for (name, run) in groups {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run();
        }
    }
    ExitCode::SUCCESS
}

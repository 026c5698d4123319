//! Counts the instructions of some common jobs, checks their answers, and fails if one has grown.
//!
//! Times on a shared machine vary by half from minute to minute, but these counts repeat. They are
//! valgrind's, on x86-64 with AVX2, and `counts.tsv` holds the ones that a job is compared with.
//!
//! `cargo bench --bench instructions` runs it, and adding `-- --store` rewrites `counts.tsv`.
//! `TILEHOP` may name another release binary to measure.

#[path = "../../tests/suite/checker.rs"]
mod checker;
mod jobs;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

const COUNTS_FILE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/instructions/counts.tsv"
);

/// A job fails if it takes more than this many times its stored count.
const CEILING: f64 = 1.05;

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    jobs::write_inputs(folder.path());
    let stored = fs::read_to_string(COUNTS_FILE).unwrap();

    println!("| Job | Millions of instructions | Over the stored count | |");
    println!("| --- | ---: | ---: | --- |");
    let mut measured = String::new();
    let mut has_failed = false;
    for job in jobs::ALL {
        let (count, output) = count_instructions(job.args, folder.path());
        (job.check)(&output);
        measured += &format!("{count}\t{}\n", job.args);

        // A job with no stored count fails too.
        let ratio = count as f64 / stored_count(&stored, job.args).unwrap_or(0.0);
        let verdict = if ratio <= CEILING { "" } else { "TOO MANY" };
        has_failed |= ratio > CEILING;
        let millions = count as f64 / 1e6;
        println!(
            "| `{}` | {millions:.0} | {ratio:.3} | {verdict} |",
            job.args
        );
    }

    if std::env::args().any(|arg| arg == "--store") {
        fs::write(COUNTS_FILE, measured).unwrap();
    } else if has_failed {
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// The binary that is measured.
fn tilehop() -> String {
    std::env::var("TILEHOP").unwrap_or_else(|_| env!("CARGO_BIN_EXE_tilehop").into())
}

/// Runs tilehop in `folder` under valgrind. It gives the count, and what tilehop printed.
fn count_instructions(args: &str, folder: &Path) -> (u64, Vec<u8>) {
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg("--cachegrind-out-file=profile")
        .arg(tilehop())
        .args(args.split(' '))
        .current_dir(folder)
        .output()
        .expect("valgrind is installed");
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{args}: {messages}");

    let profile = fs::read_to_string(folder.join("profile")).unwrap();
    let (_, summary) = profile.rsplit_once("summary:").unwrap();
    (summary.trim().parse().unwrap(), output.stdout)
}

fn stored_count(stored: &str, args: &str) -> Option<f64> {
    let mut rows = stored.lines().filter_map(|line| line.split_once('\t'));
    let (count, _) = rows.find(|&(_, job)| job == args)?;
    count.parse().ok()
}

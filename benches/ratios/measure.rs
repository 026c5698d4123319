//! Runs commands, and times work against a baseline.

use std::process::{Command, Stdio};
use std::time::Instant;

const TILEHOP: &str = env!("CARGO_BIN_EXE_tilehop");

/// The word for a figure in its row.
pub fn judged(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// A command line whose words are parted by spaces.
pub fn command(line: &str) -> Command {
    let mut words = line
        .split(' ')
        .map(|word| if word == "tilehop" { TILEHOP } else { word });
    let mut command = Command::new(words.next().unwrap());
    // Cargo's library path would slow every start alike, and so flatter the ratios.
    command
        .args(words)
        .env("LC_ALL", "C")
        .env_remove("LD_LIBRARY_PATH");
    command
}

pub fn run(line: &str) {
    assert!(
        command(line)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success(),
        "{line}"
    );
}

/// Pipes the output of `line` through `cat`.
pub fn run_piped(line: &str) {
    let mut source = command(line).stdout(Stdio::piped()).spawn().unwrap();
    let cat = command("cat")
        .stdin(source.stdout.take().unwrap())
        .stdout(Stdio::null())
        .status()
        .unwrap();
    assert!(cat.success() && source.wait().unwrap().success(), "{line}");
}

pub fn output(line: &str) -> String {
    let output = command(line).output().unwrap();
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stdout).unwrap()
}

/// The peak resident memory in MB of `line`, fed the output of `source` if there is one.
pub fn peak_memory(line: &str, source: Option<&str>) -> f64 {
    let mut source = source.map(|source| command(source).stdout(Stdio::piped()).spawn().unwrap());
    let input = source
        .as_mut()
        .and_then(|child| child.stdout.take())
        .map_or(Stdio::null(), Stdio::from);
    let timed = command(&format!("time -f %M {line}"))
        .stdin(input)
        .stdout(Stdio::null())
        .output()
        .unwrap();
    assert!(
        timed.status.success() && source.is_none_or(|mut child| child.wait().unwrap().success()),
        "{line}"
    );
    String::from_utf8(timed.stderr)
        .unwrap()
        .lines()
        .last()
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median times of two jobs that take turns, so that drift hits both alike.
pub fn race(rounds: usize, mut work: impl FnMut(), mut baseline: impl FnMut()) -> (f64, f64) {
    let (work, baseline) = (0..rounds)
        .map(|_| (seconds(&mut work), seconds(&mut baseline)))
        .unzip();
    (median(work), median(baseline))
}

pub fn header() {
    println!(
        "| Work | Baseline | Time | Ratio | Ceiling | |\n| --- | --- | --- | --- | --- | --- |"
    );
}

pub fn report(work: &str, baseline: &str, (time, base): (f64, f64), ceiling: f64) {
    let (ratio, millis) = (time / base, time * 1e3);
    println!(
        "| `{work}` | `{baseline}` | {millis:.2} ms | {ratio:.3} | {ceiling} | {} |",
        judged(ratio <= ceiling)
    );
}

pub fn memory_header() {
    println!("\n| Command | Peak memory | Ceiling | |\n| --- | --- | --- | --- |");
}

pub fn report_memory(work: &str, peak: f64, ceiling: f64) {
    println!(
        "| {work} | {peak:.0} MB | {ceiling} MB | {} |",
        judged(peak <= ceiling)
    );
}

pub fn compare(rounds: usize, work: &str, baseline: &str, ceiling: f64) {
    report(
        work,
        baseline,
        race(rounds, || run(work), || run(baseline)),
        ceiling,
    );
}

//! Counting and random play.

use tilehop::{Count, Size};

use crate::measure::{median, output, peak_memory, seconds};

pub fn count() {
    println!("| Command | Time | Peak memory |\n| --- | --- | --- |");
    let known = [
        ("count 6", "8250272"),
        ("count 7", "8642871600"),
        ("count 7 --threads 1", "8642871600"),
        ("count 5x10 --closed", "7004357600"),
        ("count 7x8 --closed", "160561318400"),
        ("count 5x10", "75511069308"),
        ("count 10x15 --composed", "11180394041090313920"),
        ("simulate 10 --games 10000000 --threads 1", "mean 55.4"),
    ];
    for (line, answer) in known {
        let line = format!("tilehop {line}");
        let time = seconds(|| assert!(output(&line).contains(answer), "{line}"));
        println!(
            "| `{line}` | {time:.2} s | {:.0} MB |",
            peak_memory(&line, None)
        );
    }
}

/// How often an estimate's interval holds the exact count.
pub fn coverage() {
    println!(
        "| Board | Samples | Intervals that cover | Median width |\n| --- | --- | --- | --- |"
    );
    for (side, exact) in [(5, 12_400.0), (6, 8_250_272.0), (7, 8_642_871_600.0)] {
        for (samples, seeds) in [(3_200, 1000), (50_000, 400)] {
            let estimate = |seed: u64| {
                Count::new(Size::new(side, side).unwrap())
                    .seed(seed)
                    .estimate(samples)
                    .unwrap()
            };
            let intervals: Vec<_> = (0..seeds).map(estimate).collect();
            let covering = intervals
                .iter()
                .filter(|found| (found.low..=found.high).contains(&exact))
                .count();
            let width = median(
                intervals
                    .iter()
                    .map(|found| found.high / found.value - 1.0)
                    .collect(),
            );
            println!(
                "| {side}x{side} | {samples} | {covering} of {seeds} | ±{:.1}% |",
                width * 100.0
            );
        }
    }
}

//! What `count` and `simulate` print.

use crate::support::*;

#[test]
fn a_refusal_advises_only_what_serves_the_board() {
    for (args, advised) in [
        ("8", "--memory --estimate"),
        ("7x8 --memory 1M", "--memory --estimate"),
        ("10", "--estimate --composed"),
        ("10 --memory 16G", "--estimate --composed"),
        ("25", "--estimate"),
        ("5x200", "--composed"),
        ("31", ""),
        ("8 --composed", "--estimate"),
        ("31 --composed", ""),
    ] {
        let ran = run(&format!("count {args}"), "");
        let flags: Vec<&str> = ran
            .err
            .split_whitespace()
            .filter(|word| word.starts_with("--"))
            .collect();
        assert_eq!(ran.code, 2, "{args}");
        assert_eq!(flags.join(" "), advised, "{args}");
    }
}

/// The interval that an estimate, printed as JSON, claims to hold the true count.
fn claimed_interval(estimate: &serde_json::Value) -> std::ops::Range<f64> {
    let low = estimate["low"].as_f64().unwrap();
    let high = estimate["high"].as_f64().unwrap();
    low..high
}

#[test]
fn the_commands_report_as_documented() {
    assert_eq!(stdout("count 5 --closed"), "2400\n");
    assert!(stdout("count 5 --by-start").starts_with("552 548 552 548 552\n548 412"));
    assert_eq!(json(&stdout("count 4 --json"))["count"], "0");

    let estimate = json(&stdout("count 8 --estimate --samples 100000 --json"));
    let claimed = claimed_interval(&estimate);
    assert!(claimed.contains(&1_037_279_127_864_648.0), "{estimate}");
    assert!(claimed.end < 1.2 * claimed.start, "{estimate}");

    let games = json(&stdout("simulate 6 --games 1000 --start 2,2 --json"));
    let histogram = games["histogram"].as_object().unwrap();
    let played: u64 = histogram.values().map(|bar| bar.as_u64().unwrap()).sum();
    assert_eq!(played, 1000);
    assert_eq!(games["grid"][1][1], 1);
}

#[test]
fn estimates_by_start_are_near_the_exact_counts() {
    let exact = json(&stdout("count 6 --by-start --json"));
    let estimated = json(&stdout(
        "count 6 --by-start --estimate --samples 400000 --json",
    ));
    for row in 0..6 {
        for col in 0..6 {
            let digits = exact["by_start"][row][col].as_str().unwrap();
            let truth: f64 = digits.parse().unwrap();
            let estimate = estimated["by_start"][row][col].as_f64().unwrap();
            assert!((estimate / truth - 1.0).abs() < 0.08);
        }
    }
    assert!(claimed_interval(&estimated).contains(&8_250_272.0));
}

#[test]
fn counts_by_start_and_histograms_are_written_as_csv_and_pictures() {
    assert!(stdout("count 5 --by-start --format csv").starts_with("552,548,552,548,552\n548,412,"));
    let svg = stdout("count 5 --by-start --format svg");
    assert_eq!(svg.matches(">1.11<").count(), 8);

    let csv = stdout("simulate 5 --games 1000 --format csv");
    assert!(csv.starts_with("last_step,games\n1,0\n"));
    let played: u64 = numbers(&csv).chunks(2).map(|row| row[1]).sum();
    assert_eq!(played, 1000);

    for command in ["count 5 --by-start", "simulate 5 --games 1000"] {
        assert!(stdout(&format!("{command} --format png")).contains("PNG"));
        assert!(stdout(&format!("{command} --format pdf")).starts_with("%PDF"));
    }
}

#[test]
fn a_histogram_comes_in_numeric_order() {
    // Parsing the JSON would lose the order of the keys, so this reads the text.
    let report = stdout("simulate 10 --games 20000 --json");
    let (_, from_histogram) = report.split_once("\"histogram\":").unwrap();
    let (histogram, _) = from_histogram.split_once('}').unwrap();
    let lengths: Vec<u64> = numbers(histogram).into_iter().step_by(2).collect();
    assert!(lengths.is_sorted());
    // With keys of one digit and of two, numeric order differs from alphabetical order.
    assert!(lengths[0] < 10);
    assert!(lengths[lengths.len() - 1] > 80);
}

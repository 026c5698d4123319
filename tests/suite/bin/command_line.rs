//! Exit codes, messages and help.

use crate::checker;
use crate::support::*;

#[test]
fn a_failure_is_one_line_that_says_what_to_do() {
    for (args, code, advice) in [
        ("tour 0", 2, "from 1 to"),
        ("tour 10x", 2, "ROWSxCOLS"),
        ("tour -5", 2, "ROWSxCOLS"),
        ("tour 1000000001", 2, "1,000,000,000"),
        ("tour 99999999999999999999", 2, "1,000,000,000"),
        ("tour --start 11,1", 2, "off the 10x10 board"),
        ("tour --start 0,0", 2, "counted from 1"),
        ("tour --seed -1", 2, "random"),
        ("tour --format jpg", 2, "possible values"),
        ("tour -n 0", 2, "at least 1"),
        ("tour -o missing/tour.txt", 2, "missing/tour.txt"),
        ("tour -o tour.jpg", 2, "--format"),
        ("tour --shard 3/2", 2, "I from 1 to N"),
        ("tour --window 1,1..11,11", 2, "overhangs"),
        ("tour --window 1,1..2,2 --format json", 2, "use grid"),
        ("tour --hops", 2, ".svg"),
        ("tour --animate --format png", 2, ".svg"),
        ("tour -n 2 --format svg", 2, "PDF"),
        ("tour --blocks", 2, "--blocks needs a picture"),
        ("tour 2000 --blocks --format png", 2, "--window"),
        ("tour 20 --order hilbert --closed", 2, "--order snake"),
        ("tour 20 --order spiral --start 1,8", 2, "--order snake"),
        ("tour 1000 --order random", 2, "20,000 blocks"),
        ("orderings 25", 2, "--count"),
        ("orderings 45 --count", 2, "40x40"),
        ("orderings 1000000000", 2, "--count"),
        ("orderings 3x90", 1, "too short"),
        ("orderings 5x15 --closed", 1, "no ordering"),
        ("tiles export --format svg", 2, "--per-pair"),
        ("tour 1000000 --order search", 2, "--order snake"),
        ("tour 3", 1, "too short"),
        ("tour 4x7 --closed", 1, "exhaustive"),
        ("tour --start 1,1 --end 1,1", 1, "each cell once"),
        ("at 10 --cell 1,1 --step 101", 2, "from 1 to 100"),
        ("tiles export --size 6x6", 2, "--per-pair"),
        ("tiles export --size 15x15 --per-pair 1", 2, "14x14"),
        ("tiles export --size 14x14 --per-pair 1000", 2, "--start"),
        ("verify missing.txt", 2, "missing.txt"),
        ("verify -", 2, "no board"),
        ("count", 2, "--estimate"),
        ("count 8", 2, "--memory 16G"),
        ("count 12 --composed", 2, "multiples of 5"),
        ("count 26 --estimate", 2, "25x25"),
        ("simulate --games 0", 2, "from 1"),
        ("simulate 1001", 2, "1000x1000"),
    ] {
        let ran = run(args, "");
        assert_eq!(ran.code, code, "{args}: {}", ran.err);
        assert_eq!(ran.out, "", "{args}");
        assert_eq!(ran.err.lines().count(), 1, "{args}: {}", ran.err);
        assert!(ran.err.contains(advice), "{args}: {}", ran.err);
    }
}

#[test]
fn contradictory_or_missing_arguments_are_bad_usage() {
    for args in [
        "",
        "at 10",
        "tour --turn",
        "tour --order snake --ordering -",
        "tiles",
        "solve",
        "count --estimate --composed",
        "count --samples 5",
        "solve - --hint --starts",
        "tour -n 2 --shard 1/2",
    ] {
        let ran = run(args, "");
        assert_eq!(ran.code, 2, "{args}");
        assert!(ran.err.contains("Usage"), "{args}");
    }
}

#[test]
fn look_ups_answer_in_the_order_asked() {
    let grid = numbers(&stdout("tour 12×15 --seed 4 --closed"));
    let path = checker::check(15, &grid);
    let (first_row, first_col) = path[0];
    let (last_row, last_col) = path[179];
    let step_at_2_2 = grid[15 + 1];
    assert_eq!(
        stdout("at 12X15 --seed 4 --step 180 --cell 2,2 --closed --step 1"),
        format!("{last_row},{last_col}\n{step_at_2_2}\n{first_row},{first_col}\n")
    );
}

#[test]
fn shards_concatenate_even_when_some_are_empty() {
    let whole = stdout("tour 7x23 --format csv");
    checker::check(23, &numbers(&whole));
    let mut joined = String::new();
    for shard in 1..=9 {
        joined += &stdout(&format!("tour 7x23 --format csv --shard {shard}/9"));
    }
    assert_eq!(joined, whole);
}

#[test]
fn a_random_seed_is_reported_and_gives_the_same_tour_again() {
    let ran = run("tour --seed random", "");
    checker::check(10, &numbers(&ran.out));
    let seed = numbers(&ran.err)[0];
    assert_eq!(stdout(&format!("tour --seed {seed}")), ran.out);
}

#[test]
fn every_help_ends_with_examples_and_is_in_the_man_page() {
    let man = stdout("man");
    let completions = stdout("completions bash");
    for command in [
        "",
        "tour",
        "at",
        "orderings",
        "tiles",
        "tiles export",
        "tiles stats",
        "tiles check",
        "verify",
        "draw",
        "solve",
        "puzzle",
        "count",
        "simulate",
        "completions",
        "man",
    ] {
        let help = stdout(&format!("{command} --help"));
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        assert!(!examples.is_empty(), "{command}");
        for line in examples.lines() {
            assert!(line.starts_with("  tilehop "), "{command}: {line}");
            assert!(line.len() <= 80, "{command}: {line}");
        }
        let heading = format!("TILEHOP {}", command.to_uppercase());
        assert!(man.contains(heading.trim()), "{command}");
        let last_word = command.rsplit(' ').next().unwrap();
        assert!(completions.contains(last_word), "{command}");
    }
}

#[test]
fn named_values_ignore_case() {
    for args in [
        "tour --format JSON --order Snake",
        "tour --symmetry Half",
        "tour --format Svg --style LINE --width 10CM",
        "puzzle 6 --grade Easy --format PDF --paper Letter",
        "puzzle 6 --grade BEGINNER..Easy",
        "tiles export --start 1,1 --format CSV",
        "completions Bash",
    ] {
        assert_eq!(stdout(args), stdout(&args.to_lowercase()));
    }
    assert_eq!(run("tour --seed Random", "").code, 0);
}

/// The values that the help of `command` lists for `option`.
fn listed_values(command: &str, option: &str) -> Vec<String> {
    let help = stdout(&format!("{command} -h"));
    let words: Vec<&str> = help.split_whitespace().collect();
    let on_one_line = words.join(" ");
    let (_, from_option) = on_one_line.split_once(&format!("{option} <")).unwrap();
    let (_, from_values) = from_option.split_once("[possible values: ").unwrap();
    let (values, _) = from_values.split_once(']').unwrap();
    values.split(", ").map(str::to_owned).collect()
}

#[test]
fn a_command_takes_every_style_and_format_that_its_help_lists() {
    for (command, styles) in [
        ("tour", 5),
        ("draw tiles/one.txt", 4),
        ("solve tiles/one.txt", 4),
        ("puzzle 6", 2),
        ("tiles export --start 1,1 --end 2,3", 2),
    ] {
        let listed = listed_values(command, "--style");
        assert_eq!(listed.len(), styles, "{command}");
        for style in listed {
            let svg = stdout(&format!("{command} --format svg --style {style}"));
            assert!(svg.contains("<svg"));
        }
        for format in listed_values(command, "--format") {
            assert!(!stdout(&format!("{command} --format {format}")).is_empty());
        }
    }
}

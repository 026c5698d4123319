//! Counts, estimates and random play.

use tilehop::{BigUint, Cell, Count, Library, Selection, Simulation};

use crate::checker::is_hop;
use crate::games::{Random, checked_path, place};
use crate::support::*;

#[test]
fn exact_counts_match_the_known_ones() {
    let known: [(u32, u32, u64, u64); 14] = [
        (1, 1, 1, 0),
        (3, 16, 0, 0),
        (4, 4, 0, 0),
        (4, 5, 144, 2),
        (6, 4, 128, 0),
        (4, 7, 72, 0),
        (4, 8, 364, 0),
        (4, 9, 20_344, 48),
        (4, 10, 407_804, 686),
        (5, 5, 12_400, 48),
        (5, 6, 113_456, 296),
        (7, 5, 923_632, 1_184),
        (6, 6, 8_250_272, 13_138),
        (7, 7, 8_642_871_600, 5_808_784),
    ];
    for (rows, cols, tours, loops) in known {
        let count = Count::new(size(rows, cols));
        assert_eq!(count.exact().unwrap(), tours.into(), "{rows}x{cols}");
        assert_eq!(
            count.closed(true).exact().unwrap(),
            (2 * loops * u64::from(rows * cols)).into(),
            "{rows}x{cols}"
        );
    }
}

#[test]
fn threads_and_passes_change_no_count() {
    let count = Count::new(size(5, 9)).closed(true);
    for (threads, memory) in [(1, None), (3, None), (2, Some(4 << 20))] {
        assert_eq!(
            count.threads(threads).memory(memory).exact().unwrap(),
            191_953_980_u32.into()
        );
    }
    assert_eq!(
        Count::new(size(6, 7)).memory(2 << 20).exact().unwrap(),
        149_552_524_u32.into()
    );
    assert_eq!(
        stdout("count 5x10 --closed --threads 2 --memory 1G"),
        "7004357600\n"
    );
}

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
        assert_eq!((ran.code, flags.join(" ").as_str()), (2, advised), "{args}");
    }
}

#[test]
fn narrowed_counts_match_enumeration() {
    for size in [size(5, 5), size(4, 9)] {
        let library = Selection::new(size).gather().unwrap();
        for (end, closed) in [
            (None, false),
            (None, true),
            (Some(Cell::new(1, 2)), false),
            (Some(Cell::new(3, 3)), true),
        ] {
            let ends = |start| {
                cells(size).filter(move |&cell| {
                    end.is_none_or(|end| end == cell)
                        && (!closed || is_hop(place(start), place(cell)))
                })
            };
            let expected: Vec<BigUint> = cells(size)
                .map(|start| {
                    ends(start)
                        .map(|end| library.between(start, end).len())
                        .sum::<usize>()
                        .into()
                })
                .collect();
            let count = Count::new(size).end(end).closed(closed).seed(1);
            assert_eq!(count.by_start(|count| count.exact()).unwrap(), expected);
            assert_eq!(count.exact().unwrap(), expected.iter().sum());
            if size.cols() == 5 {
                assert_eq!(count.by_start(|count| count.composed()).unwrap(), expected);
                assert_eq!(count.composed().unwrap(), expected.iter().sum());
            }
        }
    }
}

#[test]
fn composed_counts_match_the_known_ones() {
    for (rows, cols, expected) in [
        (5, 10, "13161216"),
        (10, 10, "17403711453696"),
        (10, 15, "11180394041090313920"),
    ] {
        assert_eq!(
            Count::new(size(rows, cols)).composed().unwrap().to_string(),
            expected
        );
    }
    let closed = Count::new(size(10, 15)).closed(true);
    assert_eq!(
        closed.composed().unwrap(),
        closed
            .by_start(|count| count.composed())
            .unwrap()
            .iter()
            .sum()
    );
}

/// A second method: walk every ordering by itself, modulo 2^64.
#[test]
fn composed_counts_match_a_walk_of_every_ordering() {
    type Doors = Vec<Vec<Vec<(usize, usize)>>>;
    fn walk(
        block: usize,
        left: u32,
        entries: [u64; 25],
        tiles: &[[u64; 25]; 25],
        doors: &Doors,
    ) -> u64 {
        let mut exits = [0_u64; 25];
        for (ways, counts) in entries
            .into_iter()
            .zip(tiles)
            .filter(|&(ways, _)| ways != 0)
        {
            exits
                .iter_mut()
                .zip(counts)
                .for_each(|(exit, &count)| *exit = exit.wrapping_add(ways.wrapping_mul(count)));
        }
        let onward = (0..doors.len())
            .filter(|&next| left >> next & 1 == 1 && !doors[block][next].is_empty())
            .map(|next| {
                let mut entries = [0_u64; 25];
                doors[block][next].iter().for_each(|&(exit, entry)| {
                    entries[entry] = entries[entry].wrapping_add(exits[exit])
                });
                walk(next, left & !(1 << next), entries, tiles, doors)
            });
        onward
            .chain(exits.into_iter().filter(|_| left == 0))
            .fold(0, u64::wrapping_add)
    }
    let all: Vec<Cell> = cells(size(5, 5)).collect();
    let tiles = std::array::from_fn(|entry| {
        std::array::from_fn(|exit| Library::builtin().between(all[entry], all[exit]).len() as u64)
    });
    // One first block of each symmetry class, and the size of its class.
    for (side, firsts) in [(3, [(0, 4), (1, 4), (4, 1)]), (4, [(0, 4), (1, 8), (5, 4)])] {
        let at =
            |block: usize, cell: usize| (block / side * 5 + cell / 5, block % side * 5 + cell % 5);
        let between = |from, to| {
            (0..625)
                .map(|pair| (pair / 25, pair % 25))
                .filter(|&(exit, entry)| is_hop(at(from, exit), at(to, entry)))
                .collect()
        };
        let doors: Doors = (0..side * side)
            .map(|from| (0..side * side).map(|to| between(from, to)).collect())
            .collect();
        let from = |(first, images): (usize, u64)| {
            walk(
                first,
                (1 << doors.len()) - 1 - (1 << first),
                [1; 25],
                &tiles,
                &doors,
            )
            .wrapping_mul(images)
        };
        let total = Count::new(size(5 * side as u32, 5 * side as u32))
            .composed()
            .unwrap();
        assert_eq!(
            total.iter_u64_digits().next(),
            firsts.map(from).into_iter().reduce(u64::wrapping_add)
        );
    }
}

#[test]
fn intervals_cover_the_exact_count_about_as_often_as_they_claim() {
    let corner = Count::new(size(5, 5)).start(Cell::new(1, 1));
    for (count, exact) in [
        (Count::new(size(5, 5)), 12_400.0),
        (Count::new(size(6, 6)), 8_250_272.0),
        (Count::new(size(7, 7)), 8_642_871_600.0),
        (Count::new(size(6, 6)).closed(true), 945_936.0),
        (Count::new(size(4, 10)), 407_804.0),
        (corner, 552.0),
        (corner.end(Cell::new(1, 2)), 31.0),
    ] {
        let estimates = (0..200).map(|seed| count.seed(seed).estimate(3200).unwrap());
        let covering = estimates
            .filter(|found| (found.low..=found.high).contains(&exact))
            .count();
        assert!((178..200).contains(&covering), "{count:?}: {covering}");
    }
    assert_eq!(
        Count::new(size(4, 8))
            .closed(true)
            .estimate(None)
            .unwrap()
            .high,
        0.0
    );
}

#[test]
fn random_play_wins_5x5_at_the_exact_rate() {
    let tally = Simulation::new(size(5, 5)).games(4_000_000).run().unwrap();
    let rate: f64 = 869.0 / 19_200.0;
    assert!((tally.wins() as f64 / 4e6 - rate).abs() < 4.0 * (rate * (1.0 - rate) / 4e6).sqrt());
    assert!((tally.mean() - 19.03).abs() < 0.02 && tally.games() == 4_000_000);
    checked_path(tally.best_board(), &Random::new(0).shape(5, 5, 0));
}

/// The mean on 6x6 is sensitive to any leaning towards one hop. Its standard error here is 0.003.
#[test]
fn random_play_has_the_mean_of_a_plain_simulation() {
    let mean = Simulation::new(size(6, 6))
        .games(4_000_000)
        .run()
        .unwrap()
        .mean();
    assert!((mean - 22.245).abs() < 0.012, "{mean}");
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let simulation = Simulation::new(size(10, 10)).games(200_003).seed(9);
    let tally = simulation.threads(1).run().unwrap();
    assert!((tally.mean() - 55.48).abs() < 0.15 && tally.games() == 200_003);
    assert!(
        [2, 5]
            .iter()
            .all(|&threads| simulation.threads(threads).run().unwrap() == tally)
    );
    assert_ne!(simulation.seed(10).run().unwrap(), tally);
}

#[test]
fn the_commands_report_as_documented() {
    assert_eq!(stdout("count 5 --closed"), "2400\n");
    assert!(stdout("count 5 --by-start").starts_with("552 548 552 548 552\n548 412"));
    assert_eq!(json(&stdout("count 4 --json"))["count"], "0");
    let estimate = json(&stdout("count 8 --estimate --samples 100000 --json"));
    let [low, high] = ["low", "high"].map(|end| estimate[end].as_f64().unwrap());
    assert!(
        (low..high).contains(&1_037_279_127_864_648.0) && high < 1.2 * low,
        "{estimate}"
    );
    let games = json(&stdout("simulate 6 --games 1000 --start 2,2 --json"));
    assert_eq!(
        games["histogram"]
            .as_object()
            .unwrap()
            .values()
            .map(|games| games.as_u64().unwrap())
            .sum::<u64>(),
        1000
    );
    assert_eq!(games["grid"][1][1], 1);
}

#[test]
fn estimates_by_start_are_near_the_exact_counts() {
    let (exact, estimated) = (
        json(&stdout("count 6 --by-start --json")),
        json(&stdout(
            "count 6 --by-start --estimate --samples 400000 --json",
        )),
    );
    for (row, col) in (0..6).flat_map(|row| (0..6).map(move |col| (row, col))) {
        let truth: f64 = exact["by_start"][row][col]
            .as_str()
            .unwrap()
            .parse()
            .unwrap();
        assert!((estimated["by_start"][row][col].as_f64().unwrap() / truth - 1.0).abs() < 0.08);
    }
    assert!(
        (estimated["low"].as_f64().unwrap()..estimated["high"].as_f64().unwrap())
            .contains(&8_250_272.0)
    );
}

#[test]
fn counts_by_start_and_histograms_are_written_as_csv_and_pictures() {
    assert!(stdout("count 5 --by-start --format csv").starts_with("552,548,552,548,552\n548,412,"));
    assert_eq!(
        stdout("count 5 --by-start --format svg")
            .matches(">1.11<")
            .count(),
        8
    );
    let csv = stdout("simulate 5 --games 1000 --format csv");
    assert!(
        csv.starts_with("last_step,games\n1,0\n")
            && numbers(&csv).chunks(2).map(|row| row[1]).sum::<u64>() == 1000
    );
    for command in ["count 5 --by-start", "simulate 5 --games 1000"] {
        assert!(
            stdout(&format!("{command} --format png")).contains("PNG")
                && stdout(&format!("{command} --format pdf")).starts_with("%PDF")
        );
    }
}

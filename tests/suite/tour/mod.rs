//! Batches of tours and puzzles, and the table that holds them.

use std::collections::HashSet;

use tilehop::{Batch, Builder, Cell, Error, Format, Library, Output, Request, Selection, Setter};

use crate::checker;
use crate::support::*;

fn batch(request: &Request, batch: impl Into<Batch>) -> Vec<Checked> {
    Builder::new(request)
        .batch(batch)
        .unwrap()
        .map(|tour| checked_with_holes(tour.unwrap()))
        .collect()
}

fn different(tours: &[Checked]) -> HashSet<&Vec<u64>> {
    tours.iter().map(|tour| &tour.grid).collect()
}

#[test]
fn a_batch_has_no_repeats_and_each_seed_rebuilds_its_tour() {
    let one_tile = Library::read(std::fs::read("tiles/one.txt").unwrap().as_slice()).unwrap();
    for (request, count) in [
        (Request::new(size(6, 6)), 20_000),
        (
            Request::new(size(5, 5)).closed(true).start(Cell::new(3, 3)),
            96,
        ),
        (Request::new(size(5, 5)).mix(true), 500),
        (Request::new(size(5, 10)).closed(true), 2_000),
        (Request::new(size(6, 6)).rocks(3), 200),
        (Request::new(size(10, 10)).tiles(one_tile).turn(true), 64),
    ] {
        let tours = batch(&request.clone().seed(7), count);
        assert_eq!(
            (different(&tours).len() as u64, tours[0].tour.seed()),
            (count, 7),
            "{request:?}"
        );
        for tour in tours.iter().step_by(count as usize / 20) {
            assert!(tour.tour.seed() < 10_u64.pow(15));
            assert_eq!(
                request.clone().seed(tour.tour.seed()).build().unwrap(),
                tour.tour
            );
        }
    }
}

#[test]
fn batches_of_neighbouring_seeds_share_nothing() {
    let [first, second] = [1, 2].map(|seed| batch(&Request::new(size(10, 10)).seed(seed), 10_000));
    assert!(different(&first).is_disjoint(&different(&second)));

    let setter = Setter::new(size(8, 8)).unwrap();
    let puzzles: Vec<_> = [0, 1]
        .into_iter()
        .flat_map(|seed| setter.batch(seed, 6).unwrap())
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        puzzles
            .iter()
            .map(|puzzle| &puzzle.solution)
            .collect::<HashSet<_>>()
            .len(),
        12
    );
    assert!(
        puzzles
            .iter()
            .all(|puzzle| setter.make(puzzle.seed).unwrap() == *puzzle)
    );
}

#[test]
fn where_few_exist_all_are_found_and_one_more_is_proved_impossible() {
    for (args, all) in [
        ("5 --start 1,1 --end 2,3", 8),
        ("5", 12_400),
        ("4x5", 144),
        ("4x7 --mix", 72),
        ("5x6 --mix --start 1,1 --end 1,2", 314),
        ("1", 1),
    ] {
        let text = stdout(&format!("tour {args} -n {all}"));
        let grids: HashSet<Vec<u64>> = text.split("\n\n").map(numbers).collect();
        grids
            .iter()
            .for_each(|grid| _ = checker::check(numbers(text.lines().next().unwrap()).len(), grid));
        assert_eq!(grids.len(), all, "{args}");

        let ran = run(&format!("tour {args} -n {}", all + 1), "");
        assert!(
            ran.code == 1 && ran.out == text && ran.err.contains(&format!("there are only {all} ")),
            "{args}: {}",
            ran.err
        );
    }
}

#[test]
fn a_shortfall_that_is_not_proved_is_undecided_and_says_how_many_were_found() {
    for (args, words) in [
        ("tour -n 100 --tiles tiles/one.txt --turn", "found only 64 "),
        ("tour 4x6 -n 128", "there are 128 in all, and --mix"),
        ("puzzle 1 --grade beginner -n 2", "found only 1 "),
    ] {
        let ran = run(args, "");
        assert!(
            ran.code == 3 && ran.err.contains(words),
            "{args}: {}",
            ran.err
        );
    }
}

#[test]
fn repeats_are_independent_draws_with_no_limit() {
    let request = Request::new(size(5, 5))
        .start(Cell::new(1, 1))
        .end(Cell::new(2, 3));
    let tours = batch(&request, Batch::new(100).repeats(true));
    assert_eq!((tours.len(), different(&tours).len()), (100, 8));

    let builder = Builder::new(&request);
    assert!(
        builder
            .batch(Batch::new(u64::MAX).repeats(true))
            .unwrap()
            .next()
            .is_some()
    );
    assert!(builder.batch(100_000_000).is_ok());
    assert!(matches!(builder.batch(100_000_001), Err(Error::Limit(_))));
    for args in ["tour -n 100000001", "puzzle -n 100000001"] {
        assert!(run(args, "").err.contains("--repeats"));
    }
}

#[test]
fn a_seed_that_gives_up_is_passed_over() {
    let library = Selection::new(size(5, 5)).games(15).gather().unwrap();
    let request = Request::new(size(100, 100))
        .tiles(library)
        .order(tilehop::Order::Search);
    let seed = (0..50)
        .find(|&seed| matches!(request.clone().seed(seed).build(), Err(Error::GaveUp(_))))
        .unwrap();
    let tours = batch(&request.seed(seed), 3);
    assert!(different(&tours).len() == 3 && tours[0].tour.seed() != seed);
}

#[test]
fn a_written_batch_is_its_tours_in_turn_on_any_number_of_threads() {
    let square = |side| Request::new(size(side, side)).seed(u64::MAX);
    for (request, count, threads) in [
        (square(10), 50_000, 3),
        (square(5), 9_000, 2),
        (square(8).mix(true), 400, 3),
        (square(7), 1, 1),
        (square(9).rocks(9), 3, 2),
        (square(600), 2, 1),
    ] {
        let tours = batch(&request, count);
        let many = |format| {
            let mut bytes = Vec::new();
            Output::new(format)
                .threads(threads)
                .write_tours(&request, count, &mut bytes)
                .unwrap();
            bytes
        };
        let formats = [
            (Format::Grid, "\n"),
            (Format::Json, ""),
            (Format::Csv, "\n"),
            (Format::Path, "\n"),
            (Format::Blocks, "\n"),
        ];
        for (format, between) in formats.into_iter().take(if count > 3 { 2 } else { 5 }) {
            let singly: Vec<String> = tours
                .iter()
                .map(|tour| tour.text(Output::new(format)))
                .collect();
            assert!(
                many(format) == singly.join(between).as_bytes(),
                "{format} of {request:?}"
            );
        }
        let side = request.size().rows().into();
        assert_eq!(
            npyz::NpyFile::new(many(Format::Npy).as_slice())
                .unwrap()
                .shape(),
            [count, side, side]
        );
    }
}

#[test]
fn a_table_has_a_row_for_each_tour_and_reads_back() {
    let table = stdout("tour 5x6 -n 3 --seed 9 --format table");
    let (header, rows) = table.split_once('\n').unwrap();
    assert!(
        header.starts_with("seed,start_row,start_col,end_row,end_col,r1c1,r1c2,")
            && header.ends_with(",r5c6")
    );
    for row in rows.lines().map(numbers) {
        let path = checker::check(6, &row[5..]);
        assert!(
            [path[0].0, path[0].1, path[29].0, path[29].1]
                .iter()
                .map(|&part| part as u64)
                .eq(row[1..5].iter().copied())
        );
        assert_eq!(
            numbers(&stdout(&format!("tour 5x6 --seed {}", row[0]))),
            row[5..]
        );
    }

    let expected = run("verify -", stdout("tour 5x6 -n 3 --seed 9")).out;
    let indexed: String = table
        .lines()
        .enumerate()
        .map(|(index, line)| format!("\"{index}\",\"{}\"\r\n", line.replace(',', "\",\"")))
        .collect();
    for text in [
        table.clone(),
        table.replace(',', ";"),
        table.replace(',', "\t"),
        indexed,
        format!("\u{feff}My tours\n\n{table},,,\n"),
    ] {
        let ran = run("verify -", text.as_str());
        let verdicts = |text: &str| {
            text.lines()
                .map(|line| line.split_once("complete").unwrap().1.to_owned())
                .collect::<Vec<_>>()
        };
        assert_eq!(
            (ran.code, verdicts(&ran.out)),
            (0, verdicts(&expected)),
            "{text}"
        );
    }
    assert!(
        run("verify -", table.replace("r5c6", "notes"))
            .err
            .contains("no column r5c6")
    );
    assert_eq!(run("verify -", table.repeat(2)).out.lines().count(), 6);
    assert_eq!(run("verify -", table.replace(",30", ",29")).code, 1);
    assert!(
        run("verify -", &table[..table.len() - 9])
            .err
            .contains("line 4: this row is shorter")
    );
    assert_eq!(
        run("verify -", stdout("tour 9 --rocks 7 -n 2 --format table")).code,
        0
    );
    assert!(
        run("tiles check -", stdout("tour 5 -n 40 --format table"))
            .out
            .starts_with("40 tiles")
    );
}

#[cfg(unix)]
#[test]
fn a_batch_streams_and_a_csv_file_of_one_is_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let shell = |script: &str| {
        String::from_utf8(crate::bin::destinations::shell(folder.path(), script).stdout).unwrap()
    };
    let head = shell(
        "tilehop tiles export -o all.json; tilehop tour -n 100000000 --tiles all.json | head -n 10",
    );
    checker::check(10, &numbers(&head));
    assert_eq!(
        shell("tilehop tour -n 3 -o t.csv; cat t.csv"),
        stdout("tour -n 3 --format table")
    );
    assert_eq!(
        shell("tilehop tour -n 3 --format csv -o t.csv; cat t.csv"),
        stdout("tour -n 3 --format csv")
    );
    assert_eq!(
        shell("echo old > t.txt; tilehop tour 4x5 -n 145 -o t.txt; cat t.txt"),
        "old\n"
    );
}

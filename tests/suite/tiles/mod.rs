//! The tile library and its exports.

use std::collections::HashSet;

use tilehop::{Cell, Error, Library, Selection};

use crate::checker;
use crate::games::place;
use crate::support::*;

/// The number of tiles, each checked and distinct.
fn count(library: &Library) -> usize {
    let grids: HashSet<Vec<u64>> = library.tiles().map(|tile| tile.steps().collect()).collect();
    for tile in library.tiles() {
        let path = checker::check(
            library.size().cols() as usize,
            &tile.steps().collect::<Vec<_>>(),
        );
        assert_eq!(
            (path[0], path[path.len() - 1]),
            (place(tile.start()), place(tile.end()))
        );
    }
    assert_eq!(grids.len(), library.tiles().len());
    grids.len()
}

#[test]
fn the_packed_library_has_the_known_counts() {
    let library = Library::builtin();
    assert_eq!(count(library), 12_400);
    let from = |start| {
        cells(size(5, 5))
            .filter(move |&end| end != start)
            .map(move |end| library.between(start, end).len())
    };
    let by_start: Vec<usize> = cells(size(5, 5)).map(|start| from(start).sum()).collect();
    let (edge, inner, middle) = (
        [552, 548, 552, 548, 552],
        [548, 412, 400, 412, 548],
        [552, 400, 352, 400, 552],
    );
    assert_eq!(by_start, [edge, inner, middle, inner, edge].concat());
    let by_pair = cells(size(5, 5)).flat_map(from);
    assert_eq!((by_pair.clone().min(), by_pair.max()), (Some(8), Some(44)));
    assert_eq!(library.between(Cell::new(0, 1), Cell::new(6, 6)).len(), 0);
    assert!(stdout("tiles stats").contains("548 412 400 412 548\n"));
}

#[test]
fn the_checked_in_file_is_the_export_and_the_packed_library() {
    let file = std::fs::read_to_string("tiles/5x5.json").unwrap();
    assert!(stdout("tiles export") == file);
    assert_eq!(&Library::read(file.as_bytes()).unwrap(), Library::builtin());
    assert_eq!(json(&file)["pairs"].as_array().unwrap().len(), 600);
}

#[test]
fn selections_have_the_known_counts() {
    let all = || Selection::new(size(5, 5));
    for (selection, expected) in [
        (all().closed(true), 2_400),
        (all().distinct(true), 1_550),
        (all().start(Cell::new(3, 3)), 352),
        (all().end(Cell::new(2, 2)), 412),
        (all().start(Cell::new(3, 3)).distinct(true), 44),
        (all().per_pair(2), 1_200),
        (Selection::new(size(4, 5)), 144),
        (Selection::new(size(7, 4)), 72),
        (Selection::new(size(4, 9)), 20_344),
        (Selection::new(size(5, 6)), 113_456),
        (Selection::new(size(5, 6)).per_pair(1), 30 * 29 - 12),
        (Selection::new(size(6, 6)).per_pair(3), 36 * 35 * 3),
        (Selection::new(size(4, 10)).per_pair(1), 40 * 39 - 760),
        (
            Selection::new(size(14, 14))
                .per_pair(2)
                .start(Cell::new(1, 1)),
            195 * 2,
        ),
    ] {
        assert_eq!(
            count(&selection.gather().unwrap()),
            expected,
            "{selection:?}"
        );
    }
}

#[test]
fn every_export_format_reads_back() {
    for (shape, format) in ["5x5", "4x9"]
        .into_iter()
        .flat_map(|shape| ["json", "csv", "grid"].map(|format| (shape, format)))
    {
        let text = stdout(&format!(
            "tiles export --size {shape} --closed --format {format}"
        ));
        let expected = Selection::new(shape.parse().unwrap())
            .closed(true)
            .gather()
            .unwrap();
        assert_eq!(Library::read(text.as_bytes()).unwrap(), expected);
        assert_eq!(
            Library::read(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()).unwrap(),
            expected
        );
    }
}

#[test]
fn a_library_survives_an_editor() {
    let (json, csv) = (
        stdout("tiles export --start 1,1"),
        stdout("tiles export --start 1,1 --format csv"),
    );
    let reordered: String = csv
        .lines()
        .map(|line| format!("note;{}\n", line.rsplit(',').collect::<Vec<_>>().join(";")))
        .collect();
    let remarked = csv
        .lines()
        .map(|line| format!("\"a \"\"note\"\",\nof two lines\",{line}\n"))
        .collect::<String>();
    let remarked = remarked.replacen("\"a \"\"note\"\",\nof two lines\"", "\"note, if any\"", 1);
    for text in [
        format!("```json\n{json}```\n"),
        reordered.replace("start_row", "Start Row"),
        remarked,
    ] {
        assert_eq!(
            Library::read(text.as_bytes()).unwrap(),
            Library::read(json.as_bytes()).unwrap()
        );
    }
}

#[test]
fn a_damaged_library_names_the_tile_and_step() {
    let good = stdout("tiles export --start 1,1 --end 1,2");
    for (from, to, step) in [
        ("[1,25,6,9,20]", "[1,25,9,6,20]", Some(6)),
        ("[1,25,6,9,20]", "[1,25,0,9,20]", Some(6)),
        ("[1,25,6,9,20],", "", None),
    ] {
        let bad = good.replacen(from, to, 1);
        assert!(
            matches!(Library::read(bad.as_bytes()), Err(Error::InvalidTile { tile: 2, step: found, .. }) if found == step)
        );
        assert_eq!(
            (
                run("tiles check -", bad.as_str()).code,
                run("tour --tiles -", bad).code
            ),
            (1, 2)
        );
    }
    let misfiled = run(
        "tiles check -",
        good.replace(r#""end":[1,2]"#, r#""end":[1,3]"#),
    );
    assert!(
        misfiled.out.contains("tile 31: step 25 is at 1,2") && misfiled.out.contains("31 invalid")
    );
    assert!(misfiled.out.lines().next().unwrap().contains("(line 3,"));
    assert!(
        run(
            "tiles check -",
            good.replacen("[1,25,6,9,20]", "[1,25,6 9,20]", 1)
        )
        .err
        .contains("line 4:")
    );
    assert_eq!(run("tiles check -", good).code, 0);

    let newer = r#"{"format":"tilehop-tiles","version":2,"pairs":"elsewhere"}"#;
    assert!(matches!(
        Library::read(newer.as_bytes()),
        Err(Error::NewerFormat { version: 2, .. })
    ));
}

#[test]
fn bad_rows_stop_a_check_early() {
    let csv = stdout("tiles export --start 1,1 --end 1,2 --format csv")
        + &("1,".repeat(29) + "\n").repeat(100_000);
    let report = Library::check(csv.as_bytes()).unwrap();
    assert_eq!((report.tiles, report.faults.len()), (1_031, 1_000));
}

#[test]
fn a_pair_gives_as_many_tiles_as_are_asked_for_or_all_that_it_has() {
    let pair = |rows, cols| {
        Selection::new(size(rows, cols))
            .start(Cell::new(1, 1))
            .end(Cell::new(1, 4))
    };
    for (wanted, expected) in [
        (Some(9_000), 9_000),
        (Some(200_000), 10_535),
        (None, 10_535),
    ] {
        assert_eq!(
            count(&pair(6, 6).per_pair(wanted).gather().unwrap()),
            expected
        );
    }
    let counted = tilehop::Count::new(size(6, 7))
        .start(Cell::new(1, 1))
        .end(Cell::new(1, 4))
        .exact()
        .unwrap();
    assert_eq!(counted, count(&pair(6, 7).gather().unwrap()).into());
    for (args, note) in [
        ("--per-pair 9", "no more exist"),
        ("--per-pair 8 --games 100", "won no more"),
    ] {
        assert!(run(&format!("tiles export {args}"), "").err.contains(note));
    }
    assert_eq!(run("tiles export --per-pair 8", "").err, "");
}

#[test]
fn stats_come_as_json() {
    let stats = json(&stdout("tiles stats --json"));
    let numbers = ["rows", "cols", "tiles", "pairs", "fewest", "most"]
        .map(|name| stats[name].as_u64().unwrap());
    assert_eq!(
        (numbers, &stats["by_start"][2][2]),
        ([5, 5, 12_400, 600, 8, 44], &352.into())
    );
    assert_eq!(
        stats["by_pair"][0],
        json(r#"{"start":[1,1],"end":[1,2],"tiles":31}"#)
    );
}

#[test]
fn distinct_tiles_cover_every_pair_that_they_can_and_a_shortfall_is_named() {
    let export = |args: &str| {
        let ran = run(&format!("tiles export --distinct {args}"), "");
        (tilehop::Library::read(ran.out.as_bytes()).unwrap(), ran.err)
    };
    for (args, pairs) in [("", 600), ("--seed 5", 600), ("--size 6 --start 1,1", 35)] {
        let (library, note) = export(&format!("--per-pair 1 {args}"));
        assert!(
            library.stats().pairs().count() == library.tiles().len() && note.is_empty(),
            "{args}: {note}"
        );
        assert_eq!(library.tiles().len(), pairs, "{args}");
    }
    // With room for them all, each of the 1,550 classes comes once.
    let (library, note) = export("--per-pair 50");
    assert_eq!(
        (library.tiles().len(), library.stats().pairs().count()),
        (1_550, 600)
    );
    assert!(
        note.contains("in 600 pairs") && note.contains("1,1 to 1,2 has "),
        "{note}"
    );
    assert!(export("--per-pair 1 --games 30").1.contains(" has 0"));
}

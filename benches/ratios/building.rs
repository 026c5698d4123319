//! Building, writing and verifying tours.

use std::cell::RefCell;
use std::hint::black_box;

use tilehop::{Cell, Error, Request, Selection, Size};

use crate::checker;
use crate::measure::{
    compare, header, median, memory_header, output, peak_memory, race, report, report_memory, run,
    run_piped, seconds,
};

pub const SEQ: &str = "seq 100000000";

/// Pipes a command's output through `verify`, which fails unless every board is a tour.
pub fn verified(line: &str) -> &str {
    peak_memory("tilehop verify -", Some(line));
    line
}

pub fn startup() {
    let steps: Vec<u64> = output("tilehop tour 10")
        .split_whitespace()
        .map(|step| step.parse().unwrap())
        .collect();
    checker::check(10, &steps);
    let at = "tilehop at 1000000000 --cell 123456789,987654321";
    assert_eq!(
        output(&format!(
            "tilehop at 1000000000 --step {}",
            output(at).trim()
        )),
        "123456789,987654321\n"
    );

    header();
    compare(1001, "tilehop tour 10", "tilehop --version", 1.25);
    compare(1001, at, "tilehop --version", 1.25);
    compare(
        201,
        verified("tilehop tour 1003"),
        verified("tilehop tour 1000"),
        3.0,
    );
}

pub fn fills() {
    header();
    let buffer = RefCell::new(vec![0_u32; 100_000_000]);
    let count = || {
        black_box(&mut *buffer.borrow_mut())
            .iter_mut()
            .enumerate()
            .for_each(|(index, cell)| *cell = index as u32 + 1)
    };
    for (threads, ceiling) in [(1, 1.6), (2, 1.2)] {
        let fill = || {
            let tour = Request::new(Size::new(10_000, 10_000).unwrap())
                .build()
                .unwrap();
            tour.fill_threaded(tour.size().into(), &mut buffer.borrow_mut(), threads)
                .unwrap();
        };
        fill();
        checker::check(10_000, &buffer.borrow());
        report(
            &format!("fill 10000x10000 u32, threads: {threads}"),
            "a counting fill",
            race(31, fill, count),
            ceiling,
        );
    }
}

pub fn destinations() {
    header();
    for line in ["tilehop tour 10000", "tilehop tour 10000 --threads 1"] {
        verified(line);
        let times = race(7, || run_piped(line), || run_piped(SEQ));
        report(
            &format!("{line} \\| cat"),
            &format!("{SEQ} \\| cat"),
            times,
            0.6,
        );
    }

    // The system's own folder for temporary files may be kept in memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let (tour, zeros) = (
        "tilehop tour 10000 -o out.txt",
        "dd if=/dev/zero of=out.txt bs=1MB count=1000 conv=fsync status=none",
    );
    run(tour);
    run("tilehop verify out.txt");
    let into_new_file = |line: &str| {
        assert_eq!(std::fs::metadata("out.txt").unwrap().len(), 1_000_000_000);
        std::fs::remove_file("out.txt").unwrap();
        run("sync");
        seconds(|| run(line))
    };
    let (times, bases) = (0..9)
        .map(|_| (into_new_file(tour), into_new_file(zeros)))
        .unzip();
    report(
        tour,
        "dd of as many zeros",
        (median(times), median(bases)),
        1.15,
    );
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
}

pub fn streams() {
    header();
    let plain = verified("tilehop tour 10000 --threads 1");
    compare(9, plain, SEQ, 0.13);
    compare(
        3,
        verified("tilehop tour 10000 --threads 1 --format npy"),
        SEQ,
        0.1,
    );
    compare(3, "tilehop tour 10 -n 1000000", SEQ, 0.6);
    compare(15, verified("tilehop tour 10000 --threads 2"), plain, 0.65);
    compare(
        15,
        verified("tilehop tour 10000 --threads 1 --closed"),
        plain,
        1.3,
    );
    compare(
        15,
        verified("tilehop tour 10000 --threads 1 --start 4321,1234"),
        plain,
        1.3,
    );
    compare(
        15,
        verified("tilehop tour 10003x10002 --threads 1"),
        plain,
        1.5,
    );
    compare(
        15,
        verified("tilehop tour 10000 --threads 1 --order snake --start 5000,5000 --end 77,9000"),
        plain,
        1.3,
    );
    let large = verified("tilehop tour 30000 --threads 1");
    let (time, base) = race(5, || run(large), || run(plain));
    report(
        &format!("{large}, for 10^8 cells"),
        plain,
        (time / 9.0, base),
        1.2,
    );
}

/// Small boards, margins, strips, curves, splices and turned tiles.
pub fn requests() {
    header();
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
    for (request, ceiling) in [
        ("10 -n 1000000", 0.6),
        ("10 -n 1000000 --order snake", 1.0),
        ("12 -n 70000", 0.35),
        ("23x37 -n 12000", 0.25),
        ("5x7 -n 10000", 0.2),
        ("10000 --order hilbert", 0.2),
        ("10000 --order spiral", 0.2),
        ("250x400000", 0.2),
        ("10000 --format path", 0.4),
        ("10000 --start 1,1 --end 5000,5000", 0.15),
        ("10000 --start 1,1 --end 5000,5000 --order search", 1.0),
        ("10000 --tiles tiles/one.txt --turn", 0.5),
    ] {
        compare(
            9,
            verified(&format!("tilehop tour {request} --threads 1")),
            SEQ,
            ceiling,
        );
    }
    // As a grid it is too wide for `verify`.
    verified("tilehop tour 11x9000000 --format path");
    compare(9, "tilehop tour 11x9000000 --threads 1", SEQ, 0.6);
}

pub fn planning() {
    header();
    let requests = [
        "10000 --start 1,1 --end 5000,5000",
        "10000 --start 7,7 --end 8,8",
        "5x1000000 --closed",
    ]
    .map(|ends| format!("{ends} --order search"));
    for request in &requests {
        verified(&format!("tilehop tour {request}"));
        compare(1, &format!("tilehop at {request} --step 1"), SEQ, 3.0);
    }
    compare(
        201,
        "tilehop at 10000 --start 7,7 --end 8,8 --step 1",
        "tilehop --version",
        1.5,
    );
    memory_header();
    let streams = [
        "10000",
        "5x100000000",
        "7x20000000 --format npy",
        "20000000x13 --format path",
        "1000000000 --window 1,1..1,500000000",
        "1000000000 --start 1,1 --end 5,5 --window 1,1..100,1000000",
        "1000000000 --order hilbert --window 1,1..100,1000000",
        "1000000000 --order spiral --window 1,1..100,1000000",
        "9x1000000000 --closed --window 1,1..9,1000000",
        "13x200000 --threads 64",
        "1000000000 --format png",
    ];
    let searched = requests
        .iter()
        .map(String::as_str)
        .chain(["11180 --start 7,7 --end 8,8 --order search"]);
    for (request, ceiling) in searched
        .map(|request| (request, 1000.0))
        .chain(streams.map(|request| (request, 64.0)))
    {
        let line = format!("tilehop tour {request}");
        report_memory(&format!("`{line}`"), peak_memory(&line, None), ceiling);
    }
    report_memory(
        "`tilehop verify -`, on `tour 10000`",
        peak_memory("tilehop verify -", Some("tilehop tour 10000")),
        100.0,
    );
}

/// Listing, counting and shuffling orderings, and giving up on a library.
pub fn orderings() {
    header();
    assert_eq!(
        output("tilehop orderings 20 --json").lines().count(),
        343_184
    );
    compare(3, "tilehop orderings 20", SEQ, 5.0);
    compare(3, "tilehop orderings 40 --count", SEQ, 5.0);
    compare(3, verified("tilehop tour 500 --order random"), SEQ, 1.0);

    let one_tile = Selection::new(Size::new(5, 5).unwrap())
        .start(Cell::new(1, 1))
        .end(Cell::new(1, 4))
        .per_pair(1);
    let sparse = Selection::new(Size::new(5, 5).unwrap()).games(15);
    for (name, tiles, rows, cols) in [
        ("one tile", &one_tile, 13, 200),
        ("one tile", &one_tile, 1000, 1000),
        ("the wins of 15 games", &sparse, 1000, 1000),
    ] {
        let request = Request::new(Size::new(rows, cols).unwrap()).tiles(tiles.gather().unwrap());
        let give_up = || assert!(matches!(request.build(), Err(Error::GaveUp(_))));
        report(
            &format!("giving up on {rows}x{cols} with {name}"),
            SEQ,
            race(3, give_up, || run(SEQ)),
            0.8,
        );
    }
}

pub fn verify() {
    header();
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    for name in ["5000.txt", "5000.csv", "5000.json", "5000.npy"] {
        run(&format!("tilehop tour 5000 -o {name}"));
        compare(3, &format!("tilehop verify {name}"), "wc -w 5000.txt", 1.5);
    }
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
}

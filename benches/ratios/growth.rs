//! Jobs that could grow faster than their cells or items, each beside a like one that is smaller or plainer.

use tilehop::{Board, Cell, Request, Size, Square};

use crate::building::verified;
use crate::games::Random;
use crate::measure::{header, memory_header, peak_memory, race, report, report_memory, run};

/// For each cell or item.
const CEILING: f64 = 3.0;

/// `work` has so many `times` the cells or items of `neighbour`.
fn beside(rounds: usize, work: &str, neighbour: &str, times: f64) {
    let (time, base) = race(rounds, || run(work), || run(neighbour));
    report(work, neighbour, (time, base * times), CEILING);
}

fn save(name: &str, side: u32, square: impl FnMut(Cell) -> Square) {
    let board = Board::from_fn(Size::new(side, side).unwrap(), square).unwrap();
    std::fs::write(name, board.to_string()).unwrap();
}

/// A game that has gone so many steps along the top row.
fn save_game(name: &str, steps: u32) {
    save(name, 2000, |cell| {
        match (1..=steps).find(|step| cell == Cell::new(1, 3 * step - 2)) {
            Some(step) => Square::Step(step.into()),
            None => Square::Empty,
        }
    });
}

/// A tour less every seventh step.
fn save_puzzle(name: &str, side: u32) {
    let tour = Request::new(Size::new(side, side).unwrap())
        .build()
        .unwrap();
    let clue = |step: u64| {
        if step % 7 == 3 {
            Square::Empty
        } else {
            Square::Step(step)
        }
    };
    save(name, side, |cell| clue(tour.step_at(cell).unwrap()));
}

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    header();
    let at = |side: u32| format!("tilehop at {side} --start 1,1 --end 777,999 --step 1");
    beside(101, &at(11_180), &at(11_185), 1.0);
    for line in ["tilehop tour 5x7 -n 10000", "tilehop tour 7x5 -n 10000"] {
        beside(
            15,
            verified(line),
            verified("tilehop tour 5x8 -n 10000"),
            35.0 / 40.0,
        );
    }
    let strips = [
        "tilehop tour 11x900000 --threads 1",
        "tilehop tour 10x990000 --threads 1",
    ]
    .map(verified);
    beside(15, strips[0], strips[1], 1.0);
    let shuffles = [
        "tilehop tour 705 --order random",
        "tilehop tour 220 --order random",
    ]
    .map(verified);
    beside(9, shuffles[0], shuffles[1], (705.0_f64 / 220.0).powi(2));
    let batch = "tilehop tour 10 -n 100000 --threads 2";
    beside(
        15,
        verified(&format!("prlimit --as=102400000 {batch}")),
        batch,
        1.0,
    );

    [("one.txt", 1), ("three.txt", 3)]
        .into_iter()
        .for_each(|(name, steps)| save_game(name, steps));
    beside(
        5,
        verified("tilehop solve three.txt"),
        verified("tilehop solve one.txt"),
        1.0,
    );
    [("100.txt", 100), ("32.txt", 32)]
        .into_iter()
        .for_each(|(name, side)| save_puzzle(name, side));
    beside(
        15,
        "tilehop solve 100.txt --explain",
        "tilehop solve 32.txt --explain",
        1e4 / 1024.0,
    );

    let [many, few] =
        [1000, 100].map(|count| format!("tilehop tiles export --size 6 --per-pair {count}"));
    beside(1, &many, &few, 10.0);
    for count in [190, 19] {
        run(&format!(
            "tilehop tiles export --size 6 --per-pair {count} --format grid -o tiles{count}.txt"
        ));
    }
    beside(
        3,
        "tilehop tiles check tiles190.txt",
        "tilehop tiles check tiles19.txt",
        10.0,
    );

    let mut random = Random::new(0);
    save("holes.txt", 2000, |_| {
        if random.below(100) < 3 {
            Square::Hole
        } else {
            Square::Empty
        }
    });
    memory_header();
    for question in [
        "three.txt",
        "holes.txt",
        "holes.txt --starts",
        "three.txt --count --limit 2",
    ] {
        let line = format!("tilehop solve {question} --timeout 120");
        report_memory(&format!("`{line}`"), peak_memory(&line, None), 1000.0);
    }
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
}

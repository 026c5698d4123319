//! Solving, counting and random play.

use tilehop::{Count, Outcome, Size, Solver};

use crate::checker::Place;
use crate::games::{Random, board, checked_path};
use crate::measure::{median, output, peak_memory, seconds};

/// A puzzle's cells, and the steps that it gives.
type Case = (Vec<Place>, Vec<(usize, Place)>);

/// `reference` is the time that OR-Tools CP-SAT takes on one core for such a case, where it is known.
fn solve_all(
    name: &str,
    side: usize,
    count: u64,
    reference: Option<f64>,
    make: impl Fn(&mut Random) -> Case,
) {
    let scale: u64 = std::env::var("TILEHOP_BENCH_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let (mut times, mut decided, mut solved) = (Vec::new(), 0, 0);
    for seed in 0..count * scale {
        let (cells, steps) = make(&mut Random::new(seed));
        let puzzle = board(side, side, &cells, steps.iter().copied());
        let mut solution = None;
        times.push(seconds(|| solution = Solver::new().solve(&puzzle).ok()));
        let solution = solution.unwrap();
        decided += u64::from(solution.outcome != Outcome::Unknown);
        solved += u64::from(solution.outcome == Outcome::Solved);
        if let Some(tour) = &solution.board {
            let (path, kept) = (
                checked_path(tour, &cells),
                solution.winnable_through.map_or(steps.len(), |step| step as usize),
            );
            assert!(steps[..kept].iter().all(|&(step, cell)| path[step - 1] == cell));
        }
    }
    let (total, slowest, median) =
        (times.len(), times.iter().copied().fold(0.0, f64::max) * 1e3, median(times) * 1e3);
    let gain = reference.map_or(String::new(), |reference| format!("{:.0}x", reference * 1e3 / median));
    println!(
        "| {side}x{side}, {name} | {decided} of {total} | {solved} | {median:.2} ms | {slowest:.0} ms | {gain} |"
    );
}

pub fn solve() {
    println!(
        "| Cases | Decided | Solved | Median | Slowest | Against CP-SAT |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (side, count, reference) in [(10, 1000, Some(0.1)), (15, 1000, Some(0.5)), (20, 200, None)] {
        solve_all("random games", side, count, reference, |random| {
            let cells = random.shape(side, side, 0);
            let steps = (1..).zip(random.game(&cells)).collect();
            (cells, steps)
        });
    }
    for (side, percent, count, reference) in
        [(10, 15, 1000, None), (20, 10, 1000, Some(0.4)), (20, 15, 1000, None), (50, 5, 20, None)]
    {
        solve_all(&format!("{percent}% holes"), side, count, reference, |random| {
            (random.shape(side, side, percent), Vec::new())
        });
    }
    for (side, clues) in [(10, 3), (10, 6), (10, 10), (10, 15), (10, 25), (20, 3), (20, 10)] {
        solve_all(&format!("{clues} clues"), side, 10, None, |random| {
            // Clues from a tour that takes no notice of blocks.
            let cells = random.shape(side, side, 0);
            let opening = board(side, side, &cells, (1..).zip(random.game(&cells)));
            let mut steps: Vec<(usize, Place)> = (1..)
                .zip(checked_path(&Solver::new().solve(&opening).unwrap().board.unwrap(), &cells))
                .collect();
            while steps.len() > clues {
                steps.remove(random.below(steps.len()));
            }
            (cells, steps)
        });
    }
}

pub fn count() {
    println!("| Command | Time | Peak memory |\n| --- | --- | --- |");
    let known = [
        ("count 6", "8250272"),
        ("count 7", "8642871600"),
        ("count 10x15 --composed", "11180394041090313920"),
        ("simulate 10 --games 10000000 --threads 1", "mean 55.4"),
    ];
    for (line, answer) in known {
        let line = format!("tilehop {line}");
        let time = seconds(|| assert!(output(&line).contains(answer), "{line}"));
        println!("| `{line}` | {time:.2} s | {:.0} MB |", peak_memory(&line, None));
    }
}

/// How often an estimate's interval holds the exact count.
pub fn coverage() {
    println!("| Board | Samples | Intervals that cover | Median width |\n| --- | --- | --- | --- |");
    for (side, exact) in [(5, 12_400.0), (6, 8_250_272.0), (7, 8_642_871_600.0)] {
        for (samples, seeds) in [(3_200, 1000), (50_000, 400)] {
            let estimate =
                |seed: u64| Count::new(Size::new(side, side).unwrap()).seed(seed).estimate(samples).unwrap();
            let intervals: Vec<_> = (0..seeds).map(estimate).collect();
            let covering = intervals.iter().filter(|found| (found.low..=found.high).contains(&exact)).count();
            let width = median(intervals.iter().map(|found| found.high / found.value - 1.0).collect());
            println!("| {side}x{side} | {samples} | {covering} of {seeds} | ±{:.1}% |", width * 100.0);
        }
    }
}

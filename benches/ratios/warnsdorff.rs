//! What a user would otherwise write: always hop to where the fewest hops lead on.

use tilehop::{Cell, Request, Size};

use crate::checker;
use crate::games::{Random, place};
use crate::measure::{judged, seconds};

const HOPS: [(isize, isize); 8] = [
    (0, 3),
    (2, 2),
    (3, 0),
    (2, -2),
    (0, -3),
    (-2, -2),
    (-3, 0),
    (-2, 2),
];

/// The grid, unless the walk gets stuck.
fn warnsdorff(side: usize, start: usize) -> Option<Vec<u32>> {
    let hops_from = |cell: usize| {
        HOPS.into_iter().filter_map(move |(down, right)| {
            let (row, col) = (
                (cell / side).checked_add_signed(down)?,
                (cell % side).checked_add_signed(right)?,
            );
            (row < side && col < side).then_some(row * side + col)
        })
    };
    let (mut grid, mut cell) = (vec![0; side * side], start);
    grid[cell] = 1;
    for step in 2..=grid.len() as u32 {
        let onward = |&next: &usize| hops_from(next).filter(|&beyond| grid[beyond] == 0).count();
        cell = hops_from(cell)
            .filter(|&next| grid[next] == 0)
            .min_by_key(onward)?;
        grid[cell] = step;
    }
    Some(grid)
}

fn tilehop(side: usize, start: usize) -> Option<Vec<u32>> {
    let (size, mut grid) = (
        Size::new(side as u32, side as u32).ok()?,
        vec![0; side * side],
    );
    Request::new(size)
        .start(cell(side, start))
        .build()
        .ok()?
        .fill(&mut grid)
        .ok()?;
    Some(grid)
}

fn cell(side: usize, index: usize) -> Cell {
    Cell::new((index / side + 1) as u32, (index % side + 1) as u32)
}

pub fn compare() {
    println!(
        "| Board | Tries | Warnsdorff finds | tilehop finds | Warnsdorff's time for a try, over tilehop's | Floor | |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for side in (5..=30).chain([100, 1000]) {
        let (cells, mut random) = (side * side, Random::new(1));
        let tries = if side <= 30 {
            cells * 10_000_usize.div_ceil(cells)
        } else {
            (4_000_000 / cells).max(25)
        };
        let (mut wins, mut times) = ([0; 2], [0.0; 2]);
        for attempt in 0..tries {
            let start = if side <= 30 {
                attempt % cells
            } else {
                random.below(cells)
            };
            for ((find, wins), time) in [warnsdorff, tilehop].iter().zip(&mut wins).zip(&mut times)
            {
                let mut grid = None;
                *time += seconds(|| grid = find(side, start));
                *wins += usize::from(grid.is_some_and(|grid| {
                    checker::check(side, &grid)[0] == place(cell(side, start))
                }));
            }
        }
        let ([wins, own_wins], ratio, floor) = (
            wins,
            times[0] / times[1],
            if side == 10 { 3.0 } else { 1.0 },
        );
        assert_eq!(own_wins, tries, "tilehop missed a tour of {side}x{side}");
        let verdict = judged(ratio >= floor);
        println!(
            "| {side}x{side} | {tries} | {wins} | {own_wins} | {ratio:.1} | {floor} | {verdict} |"
        );
    }
}

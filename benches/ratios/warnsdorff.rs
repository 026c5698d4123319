//! What a user would otherwise write: always hop to where the fewest hops lead on.

use tilehop::{Request, Size};

use crate::checker;
use crate::games::Random;
use crate::measure::seconds;

const HOPS: [(isize, isize); 8] = [(0, 3), (2, 2), (3, 0), (2, -2), (0, -3), (-2, -2), (-3, 0), (-2, 2)];

/// The grid, unless the walk gets stuck.
fn warnsdorff(side: usize, start: usize) -> Option<Vec<u32>> {
    let hops_from = |cell: usize| {
        HOPS.into_iter().filter_map(move |(down, right)| {
            let (row, col) =
                ((cell / side).checked_add_signed(down)?, (cell % side).checked_add_signed(right)?);
            (row < side && col < side).then_some(row * side + col)
        })
    };
    let (mut grid, mut cell) = (vec![0; side * side], start);
    grid[cell] = 1;
    for step in 2..=grid.len() as u32 {
        let onward = |&next: &usize| hops_from(next).filter(|&beyond| grid[beyond] == 0).count();
        cell = hops_from(cell).filter(|&next| grid[next] == 0).min_by_key(onward)?;
        grid[cell] = step;
    }
    Some(grid)
}

pub fn compare() {
    println!(
        "| Board | Tries | Warnsdorff finds | tilehop finds | Warnsdorff's time for a try, over tilehop's |"
    );
    println!("| --- | --- | --- | --- | --- |");
    for (side, tries) in [(10, 10_000), (20, 4000), (100, 400), (1000, 25)] {
        let mut random = Random::new(1);
        let (mut wins, mut times) = ([0; 2], [0.0; 2]);
        for attempt in 0..tries {
            let start =
                if tries >= side * side { attempt % (side * side) } else { random.below(side * side) };
            let cell = tilehop::Cell::new((start / side + 1) as u32, (start % side + 1) as u32);
            let mut grids = [None, None];
            times[0] += seconds(|| grids[0] = warnsdorff(side, start));
            times[1] += seconds(|| {
                let mut grid = vec![0_u32; side * side];
                let tour = Request::new(Size::new(side as u32, side as u32).unwrap()).start(cell).build();
                grids[1] = tour.and_then(|tour| tour.fill(&mut grid)).ok().map(|()| grid);
            });
            for (wins, grid) in wins.iter_mut().zip(grids) {
                *wins += usize::from(
                    grid.is_some_and(|grid| checker::check(side, &grid)[0] == crate::games::place(cell)),
                );
            }
        }
        println!("| {side}x{side} | {tries} | {} | {} | {:.1} |", wins[0], wins[1], times[0] / times[1]);
    }
}

//! The solver's verdicts on small boards, against the oracle, which tries every path.

use tilehop::{Outcome, Solution, Solver};

use super::samples::{assert_keeps, has_tour, is_loop, small_shape, some_clues};
use crate::checker::{Place, is_hop};
use crate::games::{Random, board, checked_path, place};

fn true_outcome(cells: &[Place], steps: &[(usize, Place)], closed: bool) -> Outcome {
    if has_tour(cells, steps, closed) {
        Outcome::Solved
    } else {
        Outcome::Impossible
    }
}

#[test]
fn shapes_with_clues_agree_with_enumeration() {
    let mut solved = 0;
    let mut impossible = 0;
    for seed in 0..6000 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let closed = random.below(4) == 0;
        let steps = some_clues(&mut random, (rows, cols), &cells);
        let puzzle = board(rows, cols, &cells, steps.iter().copied());

        let solution = Solver::new().closed(closed).solve(&puzzle).unwrap();
        let expected = true_outcome(&cells, &steps, closed);
        assert_eq!(solution.outcome(), expected, "{puzzle:?} closed: {closed}");
        if expected == Outcome::Solved {
            let path = checked_path(solution.tour().unwrap(), &cells);
            assert_keeps(&path, &steps);
            assert!(!closed || is_loop(&path));
            solved += 1;
        } else {
            impossible += 1;
        }
    }
    assert!(solved > 1000, "{solved}");
    assert!(impossible > 1000, "{impossible}");
}

#[test]
fn lost_games_agree_with_enumeration() {
    let mut tours_checked = 0;
    for seed in 0..1200 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let steps: Vec<_> = (1..).zip(random.game(&cells)).collect();
        let closed = random.below(4) == 0;
        let game = board(rows, cols, &cells, steps.iter().copied());

        let solution = Solver::new().closed(closed).solve(&game).unwrap();
        let last_winnable = (0..=steps.len())
            .rev()
            .find(|&played| has_tour(&cells, &steps[..played], closed));
        assert_eq!(
            solution.tour().is_some(),
            last_winnable == Some(steps.len()),
            "seed {seed}"
        );

        let (tour, next, kept) = match solution {
            Solution::Solved { tour, next, .. } => (tour, next, steps.len()),
            Solution::Lost {
                lost_by,
                rescue: Some(rescue),
                ..
            } => {
                assert_eq!(lost_by, rescue.kept + 1, "seed {seed}");
                (rescue.tour, Some(rescue.next), rescue.kept as usize)
            }
            Solution::Impossible { .. } => {
                assert_eq!(last_winnable, None, "seed {seed}");
                continue;
            }
            other => panic!("seed {seed}: {other}"),
        };
        assert_eq!(Some(kept), last_winnable, "seed {seed}");
        let path = checked_path(&tour, &cells);
        assert_keeps(&path, &steps[..kept]);

        let advised = next.map(|(step, cell)| (step as usize, place(cell)));
        let next_in_tour = path.get(kept).map(|&cell| (kept + 1, cell));
        assert_eq!(advised, next_in_tour);
        tours_checked += 1;
    }
    assert!(tours_checked > 200, "{tours_checked}");
}

#[test]
fn start_maps_agree_with_enumeration() {
    for seed in 0..300 {
        let (rows, cols, cells) = small_shape(&mut Random::new(seed));
        let closed = seed % 5 == 0;
        let (winning, losing): (Vec<Place>, Vec<Place>) = cells
            .iter()
            .partition(|&&cell| has_tour(&cells, &[(1, cell)], closed));

        let starts = Solver::new()
            .closed(closed)
            .starts(&board(rows, cols, &cells, []));
        let starts_with = |outcome| starts.cells(outcome).map(place).collect::<Vec<_>>();
        assert_eq!(starts_with(Outcome::Solved), winning, "seed {seed}");
        assert_eq!(starts_with(Outcome::Impossible), losing, "seed {seed}");
    }
}

/// Each legal move after the game `steps`, with whether it can still win.
fn true_moves(cells: &[Place], steps: &[(usize, Place)], closed: bool) -> Vec<(Place, Outcome)> {
    let mut moves = Vec::new();
    for &cell in cells {
        let is_free = steps.iter().all(|&(_, taken)| taken != cell);
        let is_in_reach = steps.last().is_none_or(|&(_, last)| is_hop(last, cell));
        if is_free && is_in_reach {
            let mut longer = steps.to_vec();
            longer.push((steps.len() + 1, cell));
            moves.push((cell, true_outcome(cells, &longer, closed)));
        }
    }
    moves
}

#[test]
fn moves_agree_with_enumeration() {
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let (rows, cols, cells) = small_shape(&mut random);
        let mut steps: Vec<_> = (1..).zip(random.game(&cells)).collect();
        let closed = random.below(4) == 0;
        steps.truncate(random.below(steps.len()));
        let game = board(rows, cols, &cells, steps.iter().copied());

        let moves = Solver::new().closed(closed).moves(&game).unwrap();
        let found: Vec<_> = moves
            .hops
            .iter()
            .map(|&(cell, outcome)| (place(cell), outcome))
            .collect();
        assert_eq!(found, true_moves(&cells, &steps, closed), "seed {seed}");
    }
}

//! Symmetric tours of shapes, with and without fitting.

use std::collections::{BTreeSet, HashSet};

use tilehop::Symmetry::{Half, Quarter};
use tilehop::{Builder, Cell, Error, Request, Shape, Size, Symmetry};

use crate::checker::{Place, is_hop};
use crate::games::{Random, place};
use crate::support::*;
use crate::symmetric::{all_tours, symmetric, turned};

/// A shape on `board` that has `symmetry`, and about `percent` of the board as holes.
fn random_cells(
    board: Size,
    symmetry: Symmetry,
    percent: usize,
    random: &mut Random,
) -> Vec<Place> {
    let mut kept: BTreeSet<Place> = cells(board).map(place).collect();
    let holes_at_once = if symmetry == Quarter { 4 } else { 2 };
    for mut cell in cells(board).map(place) {
        if random.below(100 * holes_at_once) < percent {
            for _ in 0..4 {
                kept.remove(&cell);
                cell = turned(board, symmetry, cell);
            }
        }
    }
    kept.into_iter().collect()
}

fn shape_of(board: Size, cells: &[Place]) -> Shape {
    Shape::from_fn(board, |cell| cells.binary_search(&place(cell)).is_ok()).unwrap()
}

/// The shape on a square of this `side` whose cells are the points for which `is_cell` holds. A
/// point is measured from the centre, and runs from -1 to 1 each way.
fn figure(side: u32, is_cell: impl Fn(f64, f64) -> bool) -> Shape {
    let from_centre = |line: u32| f64::from(2 * line as i32 - side as i32 - 1) / f64::from(side);
    let has = |cell: Cell| is_cell(from_centre(cell.col()), from_centre(cell.row()));
    Shape::from_fn(size(side, side), has).unwrap()
}

fn ring(side: u32) -> Shape {
    figure(side, |x, y| (0.3..1.0).contains(&(x * x + y * y)))
}

/// Whether `is_cell` holds for a point, or for one of its images under quarter turns.
fn in_any_quarter(x: f64, y: f64, is_cell: impl Fn(f64, f64) -> bool) -> bool {
    is_cell(x, y) || is_cell(-y, x) || is_cell(-x, -y) || is_cell(y, -x)
}

/// Four arms from the centre, each of which bends round into the next quarter of the board.
fn pinwheel(side: u32) -> Shape {
    let arm = |x: f64, y: f64| {
        let spoke = (0.0..0.5).contains(&x) && y.abs() < 0.1;
        let elbow = (0.3..0.5).contains(&x) && (0.0..0.9).contains(&y);
        let tip = (-0.2..0.5).contains(&x) && (0.7..0.9).contains(&y);
        spoke || elbow || tip
    };
    figure(side, |x, y| in_any_quarter(x, y, arm))
}

fn four_discs(side: u32) -> Shape {
    let disc = |x: f64, y: f64| (x - 0.55).powi(2) + (y - 0.1).powi(2) < 0.1;
    figure(side, |x, y| in_any_quarter(x, y, disc))
}

fn star(side: u32) -> Shape {
    figure(side, |x, y| x.abs().sqrt() + y.abs().sqrt() < 1.0)
}

#[test]
fn small_shapes_get_a_tour_exactly_if_a_plain_search_finds_one() {
    let mut random = Random::new(3);
    let mut verdicts = [0; 2];
    for case in 0..1500 {
        let symmetry = [Half, Half, Quarter][case % 3];
        let rows = 3 + random.below(if symmetry == Quarter { 7 } else { 4 }) as u32;
        let cols = if symmetry == Quarter {
            rows
        } else {
            4 + random.below(4) as u32
        };
        let board = size(rows, cols);
        let percent = [10, 20, 40, 300][random.below(4)];
        let cells = random_cells(board, symmetry, percent, &mut random);
        if cells.is_empty() || cells.len() as u64 == board.cells() {
            continue;
        }
        let start = (random.below(2) == 0).then(|| cells[random.below(cells.len())]);
        let closed = random.below(4) == 0;

        // A loop can be numbered from any of its cells.
        let is_loop = cells.len().is_multiple_of(2);
        let any_start = if is_loop { &cells[..1] } else { &cells[..] };
        let starts = if start.is_some() {
            start.as_slice()
        } else {
            any_start
        };
        let mut tours = starts
            .iter()
            .flat_map(|&start| all_tours(board, symmetry, &cells, start));
        let exists = tours.any(|tour| !closed || is_hop(tour[0], tour[tour.len() - 1]));

        let request = Request::of_shape(shape_of(board, &cells)).symmetry(symmetry);
        let request = request
            .start(start.map(cell_of))
            .closed(closed)
            .seed(case as u64);
        match request.build() {
            Ok(tour) => {
                let tour = symmetric(tour, symmetry);
                tour.assert_ends(start.map(cell_of), None);
                assert!(tour.is_closed() || !closed, "{request:?} {cells:?}");
                assert!(
                    tour.path
                        .iter()
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .eq(&cells)
                );
            }
            Err(Error::NoTour(_)) => assert!(!exists, "{request:?} {cells:?}"),
            Err(error) => panic!("{request:?} {cells:?}: {error}"),
        }
        verdicts[usize::from(exists)] += 1;
    }
    assert!(verdicts[0] > 50 && verdicts[1] > 50, "{verdicts:?}");
}

#[test]
fn large_shapes_keep_every_cell_and_each_seed_has_its_own_tour() {
    for shape in [ring(60), ring(61), ring(200), pinwheel(120)] {
        for symmetry in [Half, Quarter] {
            let builder = Builder::new(&Request::of_shape(shape.clone()).symmetry(symmetry));
            let mut grids = HashSet::new();
            for seed in 0..3 {
                let tour = symmetric(builder.build(seed).unwrap(), symmetry);
                assert_eq!(tour.path.len() as u64, shape.cells());
                assert!(tour.path.iter().all(|&cell| shape.contains(cell_of(cell))));
                grids.insert(tour.grid);
            }
            assert_eq!(grids.len(), 3);
        }
    }
}

/// Fits `request`, which is for `shape`, checks the tour and the count of changes, and returns it
/// with the share of the cells that changed.
#[track_caller]
fn fitted(shape: &Shape, request: Request, symmetry: Symmetry) -> (Checked, f64) {
    let builder = Builder::new(&request.symmetry(symmetry).fit(true));
    let tour = match builder.build(0) {
        Ok(tour) => symmetric(tour, symmetry),
        Err(error) => panic!("{builder:?}: {error}"),
    };
    let is_kept = |&&cell: &&Place| shape.contains(cell_of(cell));
    let kept = tour.path.iter().filter(is_kept).count() as u64;
    let changes = builder.changes().unwrap();
    assert_eq!(changes.dropped, shape.cells() - kept);
    assert_eq!(changes.added, tour.path.len() as u64 - kept);
    let share = (changes.dropped + changes.added) as f64 / shape.cells() as f64;
    (tour, share)
}

#[test]
fn fitting_keeps_the_symmetry_and_changes_few_cells() {
    for side in [100, 101] {
        for symmetry in [Half, Quarter] {
            for (shape, most) in [
                (ring(side), 0.0),
                (pinwheel(side), 0.002),
                (four_discs(side), 0.005),
                (star(side), 0.015),
            ] {
                let (_, share) = fitted(&shape, Request::of_shape(shape.clone()), symmetry);
                assert!(share <= most, "{shape:?} {symmetry}: {share}");
            }
        }
    }
}

#[test]
fn fitting_keeps_the_chosen_ends() {
    let mut random = Random::new(5);
    for case in 0..18 {
        let symmetry = [Half, Quarter][case % 2];
        let side = 12 + random.below(20) as u32;
        let board = size(side, side);
        let cells = random_cells(board, symmetry, 25, &mut random);
        let shape = shape_of(board, &cells);
        let request = Request::of_shape(shape.clone());
        let chosen = Some(cell_of(cells[random.below(cells.len() / 2)]));
        match case / 2 % 3 {
            0 => fitted(&shape, request.start(chosen), symmetry)
                .0
                .assert_ends(chosen, None),
            1 => fitted(&shape, request.end(chosen), symmetry)
                .0
                .assert_ends(None, chosen),
            _ => assert!(fitted(&shape, request.closed(true), symmetry).0.is_closed()),
        }
    }
}

#[test]
fn a_whole_rectangle_is_fitted_if_it_lacks_the_symmetry() {
    let square = figure(11, |_, _| true);
    let (tour, _) = fitted(&square, Request::of_shape(square.clone()), Quarter);
    assert_eq!(tour.path.len(), 120);
}

#[test]
fn a_shape_without_the_symmetry_is_refused_with_a_cell() {
    let notched = "x . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n";
    for fit in ["", "--fit"] {
        let ran = run(&format!("tour --shape - --symmetry half {fit}"), notched);
        ran.assert_failed(2, "the cell 5,6 to 1,1, which is a hole");
    }
    run("tour --shape - --symmetry quarter", notched).assert_failed(2, "needs a square");
}

#[test]
fn a_symmetric_picture_stays_so_at_every_size() {
    // At many sizes, the middles of some cells fall on the very edge of this cross.
    let cross = "x . . x\n. . . .\n. . . .\nx . . x\n";
    for side in 20..28 {
        let ran = run(
            &format!("tour {side} --shape - --symmetry quarter --fit"),
            cross,
        );
        assert_eq!(ran.code, 0, "{side}: {}", ran.err);
    }
    stdout("at 104 --shape tests/data/pictures/disc.svg --symmetry quarter --step 1");
}

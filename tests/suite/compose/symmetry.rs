//! Symmetric tours, held to the definitions alone.

use std::collections::HashSet;

use tilehop::{
    Builder, Cell, Error, Format, Obstacle, Order, Output, Request, Size, Symmetry, Tour,
};

use crate::checker::{Place, is_hop};
use crate::compose::giant::check_around;
use crate::games::{Random, place};
use crate::support::*;
use crate::write::formats::plain_rows;

use Symmetry::{Half, Quarter};

/// The cell that the turn takes `cell` to, and the step that must be there.
fn image(size: Size, symmetry: Symmetry, cell: Cell, step: u64) -> (Cell, u64) {
    let (far_row, far_col, cells) = (
        size.rows() + 1 - cell.row(),
        size.cols() + 1 - cell.col(),
        size.cells(),
    );
    match symmetry {
        Half if cells % 2 == 1 => (Cell::new(far_row, far_col), cells + 1 - step),
        Half => (
            Cell::new(far_row, far_col),
            (step - 1 + cells / 2) % cells + 1,
        ),
        _ => (
            Cell::new(cell.col(), far_row),
            (step - 1 + cells / 4) % cells + 1,
        ),
    }
}

#[track_caller]
fn symmetric(tour: Tour, symmetry: Symmetry) -> Checked {
    let (size, tour) = (tour.size(), checked(tour));
    for (cell, &step) in cells(size).zip(&tour.grid) {
        let (other, wanted) = image(size, symmetry, cell, step);
        assert_eq!(
            tour.path[wanted as usize - 1],
            place(other),
            "{:?}",
            tour.tour
        );
    }
    assert!(
        tour.tour.path().map(place).eq(tour.path.iter().copied()),
        "{:?}",
        tour.tour
    );
    tour
}

/// Whether any symmetric tour begins at `start`, by trying every path.
fn exists(size: Size, symmetry: Symmetry, start: Cell) -> bool {
    fn onward(
        size: Size,
        symmetry: Symmetry,
        path: &mut Vec<Option<Cell>>,
        cell: Cell,
        step: u64,
    ) -> bool {
        if let Some(known) = path[step as usize - 1] {
            return known == cell;
        }
        let (before, mut next) = (path.clone(), (cell, step));
        let mut fits = !path.contains(&Some(cell));
        for _ in 0..4 {
            fits &= *path[next.1 as usize - 1].get_or_insert(next.0) == next.0;
            next = image(size, symmetry, next.0, next.1);
        }
        fits &= (0..path.len())
            .filter(|&index| path[index] == Some(cell))
            .count()
            == 1;
        let is_done = step == size.cells();
        let found = fits
            && (is_done
                || size
                    .hops_from(cell)
                    .any(|to| onward(size, symmetry, path, to, step + 1)));
        *path = before;
        found
    }
    onward(
        size,
        symmetry,
        &mut vec![None; size.cells() as usize],
        start,
        1,
    )
}

#[test]
fn every_board_gets_its_symmetry_or_the_true_reason() {
    let mut none = Vec::new();
    for (rows, cols) in (4..=38).flat_map(|rows| (4..=38).map(move |cols| (rows, cols))) {
        for symmetry in [Half, Quarter] {
            let request = Request::new(size(rows, cols))
                .symmetry(symmetry)
                .seed(u64::from(rows * cols));
            match request
                .order([Order::Auto, Order::Snake][(rows + cols / 2) as usize % 2])
                .build()
            {
                Ok(tour) => _ = symmetric(tour, symmetry),
                Err(Error::NoTour(Obstacle::NotSquare(_))) => {
                    assert!(symmetry == Quarter && rows != cols)
                }
                Err(Error::NoTour(Obstacle::OddSquare(_))) => {
                    assert!(symmetry == Quarter && rows % 2 == 1)
                }
                Err(Error::NoTour(Obstacle::OppositeColours(size))) if rows.max(cols) > 9 => {
                    assert!(size.rows().min(size.cols()) == 4 && (rows + cols) % 2 == 1);
                }
                Err(Error::NoTour(_)) => none.push((size(rows, cols), symmetry)),
                Err(error) => panic!("{rows}x{cols}: {error}"),
            }
        }
    }
    assert!(!none.is_empty() && exists(size(6, 6), Half, Cell::new(1, 1)));
    for (size, symmetry) in none {
        assert!(
            size.cells() <= 64 && !cells(size).any(|start| exists(size, symmetry, start)),
            "{size} {symmetry}"
        );
    }
}

#[test]
fn a_chosen_end_is_kept() {
    let mut random = Random::new(1);
    let sides = [
        5, 6, 7, 8, 9, 11, 12, 14, 15, 17, 21, 25, 27, 31, 37, 40, 47, 57,
    ];
    for (rows, cols) in sides
        .into_iter()
        .flat_map(|rows| sides.map(|cols| (rows, cols)))
    {
        let size = size(rows, cols);
        for order in [Order::Auto, Order::Snake, Order::Snake] {
            let cell = cells(size)
                .nth(random.below(size.cells() as usize))
                .unwrap();
            let (request, is_start) = (
                Request::new(size).symmetry(Half).order(order),
                random.below(2) == 0,
            );
            match if is_start {
                request.start(cell)
            } else {
                request.end(cell)
            }
            .build()
            {
                Ok(tour) => {
                    let (start, end) = symmetric(tour, Half).ends();
                    assert_eq!(if is_start { start } else { end }, cell);
                }
                Err(Error::NoTour(_)) => assert!(!exists(size, Half, cell), "{size} {cell}"),
                Err(error) => panic!("{size} {cell} {order}: {error}"),
            }
        }
        if rows.min(cols) > 5 {
            assert!(
                symmetric(
                    Request::new(size)
                        .symmetry(Half)
                        .closed(true)
                        .build()
                        .unwrap(),
                    Half
                )
                .is_closed()
            );
        }
    }
}

#[test]
fn wide_boards_are_written_the_same_in_every_way() {
    for (rows, cols, symmetry) in [
        (1400, 1400, Quarter),
        (622, 622, Quarter),
        (41, 2703, Half),
        (1307, 207, Half),
        (36, 2701, Half),
    ] {
        let request = Request::new(size(rows, cols))
            .symmetry(symmetry)
            .order(Order::Snake)
            .start(Cell::new(20, 33));
        let tour = symmetric(request.build().unwrap(), symmetry);
        assert!(tour.text(Output::new(Format::Csv)) == plain_rows(&tour.grid, cols, 0, ","));
        let legs: Vec<_> = tour.tour.legs().collect();
        assert!(
            legs.windows(2)
                .all(|pair| pair[0].last() + 1 == pair[1].first()
                    && (pair[0].block() != pair[1].block()))
        );
    }
}

#[test]
fn giant_boards_have_it_too() {
    let max = Size::MAX_SIDE;
    let halves = [
        (max, max),
        (max - 1, max - 8),
        (max - 3, max - 3),
        (max - 5, 27),
        (4, max),
        (6, max - 1),
        (max - 7, 5),
    ];
    let quarters =
        [max, max - 2, max - 4, max - 6, max - 8].map(|side| (size(side, side), Quarter));
    for (size, symmetry) in halves
        .map(|(rows, cols)| (size(rows, cols), Half))
        .into_iter()
        .chain(quarters)
    {
        let start = Cell::new(size.rows() / 3, size.cols() / 3);
        let request = Request::new(size).symmetry(symmetry).start(start);
        let tour = request.build().unwrap();
        assert!(
            tour.start() == start
                && tour == request.build().unwrap()
                && tour != request.seed(1).build().unwrap()
        );
        assert!(size.cells() % 2 == 1 || is_hop(place(tour.start()), place(tour.end())));
        let along = |side: u32| [1, side / 3, side / 2, side];
        for cell in along(size.rows())
            .into_iter()
            .flat_map(|row| along(size.cols()).map(|col| Cell::new(row, col)))
        {
            check_around(&tour, cell);
            let (other, step) = image(size, symmetry, cell, tour.step_at(cell).unwrap());
            assert_eq!(tour.step_at(other).unwrap(), step);
        }
    }
}

#[test]
fn batches_differ_and_mixing_hides_the_blocks() {
    for (rows, cols, symmetry) in [
        (10, 10, Quarter),
        (8, 8, Quarter),
        (20, 20, Half),
        (60, 60, Quarter),
        (53, 47, Half),
        (14, 41, Half),
        (101, 75, Half),
    ] {
        for mix in [false, true] {
            let request = Request::new(size(rows, cols))
                .symmetry(symmetry)
                .mix(mix)
                .start(Cell::new(2, 2));
            let batch: Vec<Checked> = Builder::new(&request)
                .batch(8)
                .unwrap()
                .map(|tour| symmetric(tour.unwrap(), symmetry))
                .collect();
            for (index, tour) in batch.iter().enumerate() {
                assert!(
                    tour.path[0] == (2, 2)
                        && batch[..index].iter().all(|other| other.grid != tour.grid)
                );
                assert_eq!(
                    request.clone().seed(tour.tour.seed()).build().unwrap(),
                    tour.tour
                );
                if mix && rows > 10 {
                    let composed = checked(
                        request
                            .clone()
                            .mix(false)
                            .seed(tour.tour.seed())
                            .build()
                            .unwrap(),
                    );
                    let hops: HashSet<&[Place]> = composed.path.windows(2).collect();
                    let kept = tour
                        .path
                        .windows(2)
                        .filter(|hop| hops.contains(hop))
                        .count();
                    assert!(
                        10 * kept < 3 * tour.path.len(),
                        "{:?} keeps {kept} hops",
                        tour.tour
                    );
                }
            }
        }
    }
}

#[test]
fn what_cannot_work_is_refused_with_its_cause() {
    for (args, code, cause) in [
        ("10x20 --symmetry quarter", 1, "needs a square"),
        ("11 --symmetry quarter", 1, "needs an even side"),
        ("4x1001 --symmetry half", 1, "colour"),
        ("11 --symmetry half --start 6,6", 1, "centre"),
        (
            "11 --symmetry half --start 1,1 --end 1,11",
            1,
            "exchanges the two ends",
        ),
        ("11 --symmetry half --start 1,1 --closed", 1, "a hop apart"),
        ("10 --symmetry half --start 1,1 --end 9,9", 1, "a hop apart"),
        (
            "10 --symmetry half --start 1,1 --end 1,4",
            2,
            "drop --start or --end",
        ),
        ("20 --symmetry half --rocks 2", 2, "--rocks"),
        ("20 --symmetry half --tiles tiles/one.txt", 2, "--tiles"),
        ("20 --symmetry half --shape docs/heart.png", 2, "--shape"),
        ("20 --symmetry half --order spiral", 2, "--order auto"),
        ("3000 --symmetry half --mix", 2, "4,000,000"),
        ("10 --symmetry quarter -n 100000", 3, "found only"),
    ] {
        let ran = run(&format!("tour {args}"), "");
        assert!(
            ran.code == code && ran.err.contains(cause),
            "{args}: {} {}",
            ran.code,
            ran.err
        );
    }
    assert_eq!(
        stdout("at 11 --symmetry half --start 1,1 --end 11,11 --cell 6,6"),
        "61\n"
    );
}

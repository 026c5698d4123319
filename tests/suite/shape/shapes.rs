//! Tours of shapes, with and without fitting.

use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;
use tilehop::{
    Board, Builder, Cell, Error, Format, Obstacle, Outcome, Output, Request, Shape, Solver, Square,
    Watch, Window,
};

use crate::games::Random;
use crate::support::*;

/// The cells for which `is_cell` holds of their distance down and right from the middle, in half sides.
fn drawn(side: u32, is_cell: impl Fn(f64, f64) -> bool) -> Shape {
    let scaled = |at: u32| (2.0 * f64::from(at) - 1.0) / f64::from(side) - 1.0;
    Shape::from_fn(size(side, side), |cell| {
        is_cell(scaled(cell.row()), scaled(cell.col()))
    })
    .unwrap()
}

fn ring(side: u32) -> Shape {
    drawn(side, |y, x| (0.2..1.0).contains(&(y * y + x * x)))
}

/// Some discs, less other discs and some single cells.
fn blobs(seed: u64, side: u32, percent: usize) -> Shape {
    let mut random = Random::new(seed);
    let mut disc =
        |most: u32| [side, side, most].map(|bound| 1 + random.below(bound as usize) as u32);
    let (discs, gaps) = (
        [(); 5].map(|()| disc(side / 2)),
        [(); 3].map(|()| disc(side / 6)),
    );
    let has = |cell: Cell, &[row, col, radius]: &[u32; 3]| {
        cell.row().abs_diff(row).pow(2) + cell.col().abs_diff(col).pow(2) <= radius.pow(2)
    };
    let is_cell = |cell| {
        discs.iter().any(|disc| has(cell, disc))
            && !gaps.iter().any(|gap| has(cell, gap))
            && random.below(100) >= percent
    };
    Shape::from_fn(size(side, side), is_cell).unwrap()
}

/// The cells that a tour lacks, and those that it has besides.
fn changes(tour: &Checked, shape: &Shape) -> (u64, u64) {
    let count = |wanted: bool| {
        cells(shape.size())
            .zip(&tour.grid)
            .filter(|&(cell, &step)| shape.contains(cell) == wanted && (step > 0) != wanted)
            .count() as u64
    };
    (count(true), count(false))
}

/// A request with none, one or both ends chosen, and perhaps closed.
fn with_ends(shape: &Shape, seed: u64) -> (Request, [Option<Cell>; 2], bool) {
    let (mut random, all): (_, Vec<Cell>) = (
        Random::new(seed),
        cells(shape.size())
            .filter(|&cell| shape.contains(cell))
            .collect(),
    );
    let [start, end] = [(); 2].map(|()| all.get(random.below(3 * all.len())).copied());
    let closed = random.below(3) == 0;
    let end = end.filter(|&end| Some(end) != start && !(closed && start.is_some()));
    (
        Request::of_shape(shape.clone())
            .start(start)
            .end(end)
            .closed(closed)
            .seed(seed),
        [start, end],
        closed,
    )
}

#[track_caller]
fn assert_ends(tour: &Checked, [start, end]: [Option<Cell>; 2], closed: bool) {
    assert_eq!(
        (start.unwrap_or(tour.ends().0), end.unwrap_or(tour.ends().1)),
        tour.ends()
    );
    assert!(tour.is_closed() || !closed);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_small_shape_gets_the_solvers_verdict(seed: u64, side in 6..26_u32, percent in 0..12_usize) {
        let shape = blobs(seed, side, percent);
        prop_assume!(shape.cells() > 0);
        let (request, ends, closed) = with_ends(&shape, seed);
        let mut board = Board::try_from(&shape).unwrap();
        for (cell, step) in ends.into_iter().zip([1, shape.cells()]) {
            cell.into_iter().for_each(|cell| board.set(cell, Square::Step(step)).unwrap());
        }
        match (request.build(), Solver::new().closed(closed).solve(&board).unwrap().outcome()) {
            (Ok(tour), Outcome::Solved) => {
                let tour = checked_with_holes(tour);
                prop_assert_eq!(changes(&tour, &shape), (0, 0));
                assert_ends(&tour, ends, closed);
            }
            (Err(Error::NoTour(_)), Outcome::Impossible) => {}
            other => prop_assert!(false, "{:?}\n{}", other, board),
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_shape_can_be_fitted_and_it_says_what_changed(seed: u64, side in 30..220_u32, percent in prop_oneof![Just(0), 0..8_usize], mix: bool) {
        let shape = blobs(seed, side, percent);
        prop_assume!(shape.cells() > 200);
        let (request, ends, closed) = with_ends(&shape, seed);
        let builder = Builder::new(&request.fit(true).mix(mix));
        let (tour, said) = (checked_with_holes(builder.build(seed).unwrap()), builder.changes().unwrap());
        prop_assert_eq!(changes(&tour, &shape), (said.dropped, said.added));
        prop_assert!(100 * (said.dropped + said.added) <= 3 * shape.cells() || shape.cells() < 1_500, "{:?} of {:?}", said, shape);
        assert_ends(&tour, ends, closed);
    }
}

#[test]
fn fitting_changes_little() {
    let spiral = |y: f64, x: f64| {
        (y.hypot(x) * 8.0 - y.atan2(x) / std::f64::consts::TAU).rem_euclid(1.0) < 0.35
            && y.hypot(x) < 0.98
    };
    let star = |y: f64, x: f64| y.hypot(x) < 0.6 + 0.38 * (5.0 * y.atan2(x)).cos();
    let dots = |y: f64, x: f64| {
        ((y * 4.0).rem_euclid(1.0) - 0.5).hypot((x * 4.0).rem_euclid(1.0) - 0.5) < 0.38
    };
    for (shape, percent) in [
        (ring(30), 0),
        (drawn(60, star), 1),
        (drawn(333, star), 1),
        (drawn(200, spiral), 3),
        (drawn(150, dots), 3),
    ] {
        let (dropped, added) = changes(
            &checked_with_holes(
                Request::of_shape(shape.clone())
                    .fit(true)
                    .closed(true)
                    .build()
                    .unwrap(),
            ),
            &shape,
        );
        assert!(
            100 * (dropped + added) <= percent * shape.cells(),
            "{dropped} and {added} of {shape:?}"
        );
    }
}

#[test]
fn noise_and_chequers_can_be_fitted() {
    let mut random = Random::new(3);
    let noise = Shape::from_fn(size(150, 150), |_| random.below(100) < 30).unwrap();
    let chequers =
        Shape::from_fn(size(300, 300), |cell| (cell.row() + cell.col()) % 2 == 0).unwrap();
    for (shape, percent) in [(noise, 30), (chequers, 1)] {
        let tour = checked_with_holes(Request::of_shape(shape.clone()).fit(true).build().unwrap());
        let (dropped, added) = changes(&tour, &shape);
        assert!(
            100 * (dropped + added) <= percent * shape.cells(),
            "{dropped} and {added} of {shape:?}"
        );
    }
}

#[test]
fn fitting_drops_a_speck_and_joins_the_dot_of_an_i() {
    let within = |y: f64, x: f64, middle: (f64, f64), radius: f64| {
        (y - middle.0).hypot(x - middle.1) < radius
    };
    let shape = drawn(300, |y, x| {
        (y > -0.4 && x.abs() < 0.2)
            || within(y, x, (-0.7, 0.0), 0.1)
            || within(y, x, (0.5, 0.26), 0.012)
    });
    let tour = checked_with_holes(Request::of_shape(shape.clone()).fit(true).build().unwrap()).tour;
    let (dot, speck) = (Cell::new(45, 150), Cell::new(225, 189));
    assert!(shape.pieces() == 3 && shape.contains(speck) && tour.step_at(dot).is_ok());
    assert!(matches!(tour.step_at(speck), Err(Error::Hole(_))));
}

#[test]
fn no_names_the_cells_or_the_pieces_at_any_size() {
    for side in [40, 2_500] {
        let obstacle = |is_cell: &dyn Fn(u32, u32) -> bool| {
            let shape =
                Shape::from_fn(size(side, side), |cell| is_cell(cell.row(), cell.col())).unwrap();
            let Err(Error::NoTour(obstacle)) = Request::of_shape(shape).build() else {
                panic!("it has no tour")
            };
            obstacle
        };
        let Obstacle::Pieces(pieces) = obstacle(&|row, col| row > 14 || (row < 9 && col < 9))
        else {
            panic!()
        };
        assert_eq!(pieces.cells(), [Cell::new(1, 1)]);
        let Obstacle::TooFewHops(cells) =
            obstacle(&|row, col| row > 3 || (row == 1 && [5, 15, 25].contains(&col)))
        else {
            panic!()
        };
        assert_eq!(cells.to_string(), "1,5, 1,15 and 1,25");
    }
    let ran = run(
        "puzzle --shape -",
        format!("{}x x x x x x x x .\n", ". . . . . x x x x\n".repeat(5)),
    );
    assert!(
        ran.code == 1 && ran.err.contains("6,9") && ran.err.contains("--fit"),
        "{}",
        ran.err
    );
}

#[test]
fn the_core_of_a_large_shape_is_whole_tiles_from_the_library() {
    let tour = checked_with_holes(Request::of_shape(ring(1_000)).build().unwrap());
    let whole = tour.tour.legs().filter(|leg| {
        leg.tile_steps() == (1..=25) && tour.tour.library().find(leg.tile()).is_some()
    });
    assert!(25 * whole.count() > tour.path.len() * 85 / 100);

    let ell = Shape::from_fn(size(10, 10), |cell| cell.row() > 5 || cell.col() <= 5).unwrap();
    assert_eq!(
        checked_with_holes(Request::of_shape(ell).build().unwrap())
            .tour
            .legs()
            .count(),
        3
    );
}

#[test]
fn a_shaped_tour_has_every_format_and_look_up() {
    for request in [
        Request::of_shape(ring(103)).start(Cell::new(20, 50)),
        Request::of_shape(ring(23)).rocks(9),
    ] {
        let tour = checked_with_holes(request.build().unwrap());
        let (board, side) = (Board::try_from(&tour.tour).unwrap(), request.size().rows());
        for (cell, &step) in cells(board.size()).zip(&tour.grid) {
            assert_eq!(tour.tour.step_at(cell).ok(), (step > 0).then_some(step));
            assert!(step == 0 || tour.tour.cell_at(step).unwrap() == cell);
        }
        for format in [
            Format::Grid,
            Format::Csv,
            Format::Json,
            Format::Table,
            Format::Npy,
        ] {
            let found = tilehop::Reader::new()
                .read_one(tour.bytes(Output::new(format)).as_slice())
                .unwrap();
            assert!(
                found.verdict.is_complete() && found.into_board().unwrap() == board,
                "{format}"
            );
        }
        assert_eq!(tour.text(Output::default()), board.to_string());
        assert_eq!(
            json(&tour.text(Output::new(Format::Json))),
            serde_json::to_value(&tour.tour).unwrap()
        );
        assert!(
            numbers(&tour.text(Output::new(Format::Path)))
                .chunks(2)
                .map(|cell| (cell[0] as usize, cell[1] as usize))
                .eq(tour.path.iter().copied())
        );
        let array: Vec<u32> = npyz::NpyFile::new(tour.bytes(Output::new(Format::Npy)).as_slice())
            .unwrap()
            .into_vec()
            .unwrap();
        assert!(
            array
                .into_iter()
                .map(u64::from)
                .eq(tour.grid.iter().copied())
        );

        let csv = tour.text(Output::new(Format::Csv));
        let shard = |index| {
            tour.text(Output::new(Format::Csv).window(Window::from(board.size()).shard(index, 7)))
        };
        assert_eq!((1..=7).map(shard).collect::<String>(), csv);
        let window = Window::new(Cell::new(2, 3), Cell::new(side - 6, side - 9)).unwrap();
        let cut =
            |line: &str| line.split(',').collect::<Vec<_>>()[2..side as usize - 9].join(",") + "\n";
        assert_eq!(
            tour.text(Output::new(Format::Csv).window(window)),
            csv.lines()
                .take(side as usize - 6)
                .skip(1)
                .map(cut)
                .collect::<String>()
        );
        assert_eq!(
            tour.text(Output::new(Format::Svg)).matches("<text").count(),
            tour.path.len()
                + 2
                + tour
                    .text(Output::new(Format::Svg))
                    .matches(r##"fill="#22242c">"##)
                    .count()
        );
        assert_eq!(
            serde_json::from_value::<Request>(serde_json::to_value(&request).unwrap()).unwrap(),
            request
        );
    }
}

#[test]
fn long_work_reports_and_can_be_cancelled() {
    let reports = AtomicU64::new(0);
    let (progress, cancel) = (
        |_, _| _ = reports.fetch_add(1, Ordering::Relaxed),
        || reports.load(Ordering::Relaxed) > 3,
    );
    for request in [
        Request::of_shape(ring(600)),
        Request::of_shape(ring(600)).fit(true),
        Request::new(size(300, 300)).mix(true),
        Request::new(size(300, 300)).rocks(9),
    ] {
        reports.store(0, Ordering::Relaxed);
        let builder =
            Builder::new(&request).watch(Watch::new().progress(&progress).cancel_if(&cancel));
        assert!(
            matches!(builder.build(0), Err(Error::Cancelled)),
            "{request:?}"
        );
    }
}

#[test]
fn the_commands_take_shapes() {
    let ell = "--shape tests/data/misread/ell-alpha.png";
    let ran = run(&format!("tour 30 {ell} --fit --closed -n 3"), "");
    assert!(
        ran.err.contains("cells in 1 piece, on 30x25") && ran.err.contains("--fit dropped"),
        "{}",
        ran.err
    );
    assert_eq!(
        run("verify -", ran.out.as_str())
            .out
            .matches("a closed tour of 30x25")
            .count(),
        3
    );
    assert!(
        run("draw - --format pdf", ran.out.as_str())
            .out
            .starts_with("%PDF")
    );
    assert_eq!(run("draw -", ran.out.as_str()).out, ran.out);
    assert_eq!(run("draw - --format svg", ran.out).code, 2);

    assert_eq!(
        stdout(&format!("at {ell} --start 1,1 --cell 1,1 --step 1")),
        "1\n1,1\n"
    );
    for args in ["at --cell 1,10", "tour --start 1,10"] {
        let ran = run(&format!("{args} {ell}"), "");
        assert!(
            ran.code == 2 && ran.err.contains("1,10 is a hole"),
            "{}",
            ran.err
        );
    }
    for args in [
        format!("14 {ell} --fit"),
        format!("{ell} --invert"),
        "8 --rocks 9".into(),
    ] {
        assert_eq!(
            run(
                "solve - --count --limit 2",
                stdout(&format!("puzzle {args} --grade easy"))
            )
            .out,
            "1\n",
            "{args}"
        );
    }
    let path = stdout("solve tests/data/misread/ell.txt --format path");
    assert!(path.lines().count() == 85 && run("verify - --holes .", path).code == 0);
}

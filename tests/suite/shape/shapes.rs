//! Tours of shapes.

use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;
use tilehop::{
    Board, Builder, Cell, Error, Format, Obstacle, Outcome, Output, Reader, Request, Shape, Solver,
    Square, Watch, Window,
};

use super::samples::{Difference, Ends, blobs, ring};
use crate::support::*;

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_small_shape_gets_the_solvers_verdict(
        seed: u64,
        side in 6..26_u32,
        percent in 0..12_usize,
    ) {
        let shape = blobs(seed, side, percent);
        prop_assume!(shape.cells() > 0);
        let ends = Ends::random(&shape, seed);
        let mut board = Board::try_from(&shape).unwrap();
        if let Some(start) = ends.start {
            board.set(start, Square::Step(1)).unwrap();
        }
        if let Some(end) = ends.end {
            board.set(end, Square::Step(shape.cells())).unwrap();
        }

        let built = ends.request(&shape).seed(seed).build();
        let solution = Solver::new().closed(ends.closed).solve(&board).unwrap();
        match (built, solution.outcome()) {
            (Ok(tour), Outcome::Solved) => {
                let tour = checked_with_holes(tour);
                prop_assert_eq!(Difference::between(&tour, &shape).total(), 0);
                ends.assert_met_by(&tour);
            }
            (Err(Error::NoTour(_)), Outcome::Impossible) => {}
            other => prop_assert!(false, "{:?}\n{}", other, board),
        }
    }
}

/// Why there is no tour of the cells of a square for which `is_cell(row, col)` holds.
#[track_caller]
fn obstacle(side: u32, is_cell: impl Fn(u32, u32) -> bool) -> Obstacle {
    let shape = Shape::from_fn(size(side, side), |cell| is_cell(cell.row(), cell.col())).unwrap();
    let Err(Error::NoTour(obstacle)) = Request::of_shape(shape).build() else {
        panic!("the shape should have no tour")
    };
    obstacle
}

#[test]
fn no_names_the_cells_or_the_pieces_at_any_size() {
    for side in [40, 2_500] {
        let with_island = |row, col| row > 14 || (row < 9 && col < 9);
        match obstacle(side, with_island) {
            Obstacle::Pieces(pieces) => assert_eq!(pieces.cells(), [Cell::new(1, 1)]),
            other => panic!("{other:?}"),
        }
        let with_dead_ends = |row, col| row > 3 || (row == 1 && [5, 15, 25].contains(&col));
        match obstacle(side, with_dead_ends) {
            Obstacle::TooFewHops(cells) => assert_eq!(cells.to_string(), "1,5, 1,15 and 1,25"),
            other => panic!("{other:?}"),
        }
    }
    let with_lone_cell = ". . . . . x x x x\n".repeat(5) + "x x x x x x x x .\n";
    let ran = run("puzzle --shape -", with_lone_cell);
    assert_eq!(ran.code, 1, "{}", ran.err);
    assert!(ran.err.contains("6,9"), "{}", ran.err);
    assert!(ran.err.contains("--fit"), "{}", ran.err);
}

#[test]
fn the_core_of_a_large_shape_is_whole_tiles_from_the_library() {
    let tour = checked_with_holes(Request::of_shape(ring(1_000)).build().unwrap());
    let library = tour.tour.library();
    let whole_tiles = tour
        .tour
        .legs()
        .filter(|leg| leg.tile_steps() == (1..=25) && library.find(leg.tile()).is_some());
    assert!(25 * whole_tiles.count() > tour.path.len() * 85 / 100);

    let ell = Shape::from_fn(size(10, 10), |cell| cell.row() > 5 || cell.col() <= 5).unwrap();
    let three_blocks = checked_with_holes(Request::of_shape(ell).build().unwrap());
    assert_eq!(three_blocks.tour.legs().count(), 3);
}

#[test]
fn a_shaped_tour_has_every_format_and_look_up() {
    for request in [
        Request::of_shape(ring(103)).start(Cell::new(20, 50)),
        Request::of_shape(ring(23)).rocks(9),
    ] {
        let tour = checked_with_holes(request.build().unwrap());
        assert_look_ups_agree(&tour);
        assert_reads_back(&tour);
        assert_formats_agree(&tour);
        assert_shards_and_windows_agree(&tour);

        // Beside the steps, a picture has its captions and the two ends of the colour scale.
        let svg = tour.text(Output::new(Format::Svg));
        let captions = svg.matches(r##"fill="#22242c">"##).count();
        assert_eq!(svg.matches("<text").count(), tour.path.len() + 2 + captions);

        let saved = serde_json::to_value(&request).unwrap();
        assert_eq!(serde_json::from_value::<Request>(saved).unwrap(), request);
    }
}

fn assert_look_ups_agree(tour: &Checked) {
    for (cell, &step) in cells(tour.tour.size()).zip(&tour.grid) {
        if step == 0 {
            assert!(tour.tour.step_at(cell).is_err(), "{cell}");
        } else {
            assert_eq!(tour.tour.step_at(cell).unwrap(), step);
            assert_eq!(tour.tour.cell_at(step).unwrap(), cell);
        }
    }
}

fn assert_reads_back(tour: &Checked) {
    let board = Board::try_from(&tour.tour).unwrap();
    for format in [
        Format::Grid,
        Format::Csv,
        Format::Json,
        Format::Table,
        Format::Npy,
    ] {
        let bytes = tour.bytes(Output::new(format));
        let found = Reader::new().read_one(bytes.as_slice()).unwrap();
        assert!(found.verdict.is_complete(), "{format}");
        assert!(found.into_board().unwrap() == board, "{format}");
    }
    assert_eq!(tour.text(Output::default()), board.to_string());
}

fn assert_formats_agree(tour: &Checked) {
    let written = json(&tour.text(Output::new(Format::Json)));
    assert_eq!(written, serde_json::to_value(&tour.tour).unwrap());

    let coordinates = numbers(&tour.text(Output::new(Format::Path)));
    let path = coordinates
        .chunks(2)
        .map(|cell| (cell[0] as usize, cell[1] as usize));
    assert!(path.eq(tour.path.iter().copied()));

    let bytes = tour.bytes(Output::new(Format::Npy));
    let array = npyz::NpyFile::new(bytes.as_slice()).unwrap();
    let steps: Vec<u32> = array.into_vec().unwrap();
    assert!(
        steps
            .into_iter()
            .map(u64::from)
            .eq(tour.grid.iter().copied())
    );
}

fn assert_shards_and_windows_agree(tour: &Checked) {
    let output = Output::new(Format::Csv);
    let csv = tour.text(output);
    let whole = Window::from(tour.tour.size());
    let shards: String = (1..=7)
        .map(|index| tour.text(output.window(whole.shard(index, 7))))
        .collect();
    assert_eq!(shards, csv);

    let side = tour.tour.size().rows();
    let far_corner = Cell::new(side - 6, side - 9);
    let window = Window::new(Cell::new(2, 3), far_corner).unwrap();
    let mut expected = String::new();
    for line in csv.lines().take(far_corner.row() as usize).skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        expected += &fields[2..far_corner.col() as usize].join(",");
        expected.push('\n');
    }
    assert_eq!(tour.text(output.window(window)), expected);
}

#[test]
fn long_work_reports_and_can_be_cancelled() {
    let reports = AtomicU64::new(0);
    let count_report = |_, _| {
        reports.fetch_add(1, Ordering::Relaxed);
    };
    let has_reported = || reports.load(Ordering::Relaxed) > 3;
    for request in [
        Request::of_shape(ring(600)),
        Request::of_shape(ring(600)).fit(true),
        Request::new(size(300, 300)).mix(true),
        Request::new(size(300, 300)).rocks(9),
    ] {
        reports.store(0, Ordering::Relaxed);
        let watch = Watch::new()
            .progress(&count_report)
            .cancel_if(&has_reported);
        let built = Builder::new(&request).watch(watch).build(0);
        assert!(matches!(built, Err(Error::Cancelled)), "{request:?}");
    }
}

#[test]
fn the_commands_take_shapes() {
    let ell = "--shape tests/data/misread/ell-alpha.png";
    let ran = run(&format!("tour 30 {ell} --fit --closed -n 3"), "");
    assert!(
        ran.err.contains("cells in 1 piece, on 30x25"),
        "{}",
        ran.err
    );
    assert!(ran.err.contains("--fit dropped"), "{}", ran.err);

    let tours = ran.out.as_str();
    let verdicts = run("verify -", tours).out;
    assert_eq!(verdicts.matches("a closed tour of 30x25").count(), 3);
    assert!(run("draw - --format pdf", tours).out.starts_with("%PDF"));
    assert_eq!(run("draw -", tours).out, tours);
    // An SVG holds only one board.
    assert_eq!(run("draw - --format svg", tours).code, 2);

    let looked_up = stdout(&format!("at {ell} --start 1,1 --cell 1,1 --step 1"));
    assert_eq!(looked_up, "1\n1,1\n");
    for args in ["at --cell 1,10", "tour --start 1,10"] {
        let ran = run(&format!("{args} {ell}"), "");
        assert_eq!(ran.code, 2, "{}", ran.err);
        assert!(ran.err.contains("1,10 is a hole"), "{}", ran.err);
    }

    for args in [
        format!("14 {ell} --fit"),
        format!("{ell} --invert"),
        "8 --rocks 9".into(),
    ] {
        let puzzle = stdout(&format!("puzzle {args} --grade easy"));
        let solutions = run("solve - --count --limit 2", puzzle).out;
        assert_eq!(solutions, "1\n", "{args}");
    }

    let path = stdout("solve tests/data/misread/ell.txt --format path");
    assert_eq!(path.lines().count(), 85);
    assert_eq!(run("verify - --holes .", path).code, 0);
}

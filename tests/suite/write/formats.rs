//! Every way to read a tour gives the same tour.

use proptest::prelude::*;
use tilehop::{Cell, Error, Format, Order, Output, Reader, Request, Size, Symmetry, Window};

use crate::checker::{Place, is_hop};
use crate::games::{Random, place};
use crate::support::*;

/// The text of `steps` in rows of `cols`, with each step padded to `width`. The standard formatter
/// writes it, so it shares nothing with the library's writers.
pub fn plain_rows(steps: &[u64], cols: u32, width: usize, separator: &str) -> String {
    let mut text = String::new();
    for row in steps.chunks(cols as usize) {
        let fields: Vec<String> = row.iter().map(|step| format!("{step:width$}")).collect();
        text += &fields.join(separator);
        text.push('\n');
    }
    text
}

fn plain_path(path: &[Place]) -> String {
    path.iter()
        .map(|(row, col)| format!("{row},{col}\n"))
        .collect()
}

/// The JSON format of `tour`, made from its CSV.
fn plain_json(tour: &Checked, csv: &str) -> String {
    let rows = tour.tour.size().rows();
    let cols = tour.tour.size().cols();
    let seed = tour.tour.seed();
    let (start, end) = tour.ends();
    let closed = tour.is_closed();
    let grid = csv.trim_end().replace('\n', "],[");
    let fields = [
        r#""format":"tilehop-tour","version":1"#.to_owned(),
        format!(r#""rows":{rows},"cols":{cols},"seed":"{seed}""#),
        format!(r#""start":[{start}],"end":[{end}],"closed":{closed}"#),
        format!(r#""grid":[[{grid}]]"#),
    ];
    format!("{{{}}}\n", fields.join(","))
}

/// Checks each format of `tour` against a plain writer. It avoids `assert_eq!`, which would print
/// megabytes.
fn assert_formats_agree(tour: &Checked, threads: usize) {
    let size = tour.tour.size();
    let output = |format| Output::new(format).threads(threads);

    let width = size.cells().to_string().len();
    assert!(tour.text(output(Format::Grid)) == plain_rows(&tour.grid, size.cols(), width, " "));
    let csv = plain_rows(&tour.grid, size.cols(), 0, ",");
    assert!(tour.text(output(Format::Csv)) == csv);
    assert!(tour.text(output(Format::Json)) == plain_json(tour, &csv));
    assert!(tour.text(output(Format::Path)) == plain_path(&tour.path));
    assert!(tour.tour.path().map(place).eq(tour.path.iter().copied()));

    let bytes = tour.bytes(output(Format::Npy));
    let array = npyz::NpyFile::new(bytes.as_slice()).unwrap();
    assert_eq!(array.shape(), [size.rows(), size.cols()].map(u64::from));
    let elements = array.data::<u32>().unwrap();
    let steps = elements.map(|step| u64::from(step.unwrap()));
    assert!(steps.eq(tour.grid.iter().copied()));
}

fn assert_window_agrees(tour: &Checked, window: Window) {
    let corner = window.top_left();
    let cols = tour.tour.size().cols();
    let step_at = |cell: Cell| {
        let rows_above = (corner.row() - 1) + (cell.row() - 1);
        let cols_before = (corner.col() - 1) + (cell.col() - 1);
        tour.grid[(rows_above * cols + cols_before) as usize]
    };
    let expected: Vec<u64> = cells(window.size()).map(step_at).collect();
    let mut filled = vec![0; expected.len()];
    tour.tour.fill_window(window, &mut filled).unwrap();
    assert!(filled == expected, "{window}");
    let csv = tour.text(Output::new(Format::Csv).window(window));
    assert!(
        csv == plain_rows(&expected, window.size().cols(), 0, ","),
        "{window}"
    );
}

#[test]
fn large_output_is_the_same_on_any_number_of_threads() {
    for (request, threads) in [
        (Request::new(size(1503, 1511)).start(Cell::new(700, 800)), 1),
        (Request::new(size(2105, 2100)).closed(true), 2),
        (Request::new(size(15, 300_001)).end(Cell::new(3, 9999)), 7),
        (Request::new(size(400_000, 7)), 64),
    ] {
        assert_formats_agree(&built(&request), threads);
    }
    assert_formats_agree(&built(&Request::new(size(1, 1))), 0);
}

fn random_cell(random: &mut Random, size: Size) -> Cell {
    let row = random.below(size.rows() as usize) + 1;
    let col = random.below(size.cols() as usize) + 1;
    Cell::new(row as u32, col as u32)
}

/// Requests for a tour of `size` in each order, for loops from `start`, and for tours from `start`
/// to the next cell in its row.
fn every_kind_of_request(size: Size, start: Cell) -> Vec<Request> {
    let in_order = |order| Request::new(size).seed(size.rows().into()).order(order);
    let mut requests = Vec::new();
    for order in [Order::Snake, Order::Hilbert, Order::Spiral, Order::Search] {
        requests.push(in_order(order));
    }
    for order in [Order::Snake, Order::Search] {
        requests.push(in_order(order).closed(true).start(start));
    }
    // On four rows, many pairs of ends have no tour.
    if size.rows() > 4 {
        let end = Cell::new(start.row(), start.col() % size.cols() + 1);
        for order in [Order::Snake, Order::Search] {
            requests.push(in_order(order).start(start).end(end));
        }
    }
    requests
}

#[test]
fn every_kind_of_run_reads_the_same_in_every_format_and_window() {
    let mut random = Random::new(0);
    // Each has too many blocks for a formula's tour to be stored.
    for (rows, cols) in [
        (85, 90),
        (133, 97),
        (11, 1404),
        (1400, 12),
        (4, 2703),
        (2700, 7),
        (903, 48),
        (31, 3007),
    ] {
        let size = size(rows, cols);
        let start = random_cell(&mut random, size);
        for request in every_kind_of_request(size, start) {
            let tour = built(&request);
            assert_formats_agree(&tour, 1);
            for _ in 0..4 {
                let corner = random_cell(&mut random, size);
                let opposite = random_cell(&mut random, size);
                assert_window_agrees(&tour, Window::new(corner, opposite).unwrap());
            }
        }
    }
}

#[test]
fn jobs_that_straddle_a_margin_in_mid_board_are_written_whole() {
    for (rows, cols) in [(31, 6001), (41, 3001), (36, 6000), (44, 7003), (29, 40_001)] {
        let tour = built(&Request::new(size(rows, cols)).symmetry(Symmetry::Half));
        assert_formats_agree(&tour, 1);
    }
}

#[test]
fn a_path_is_written_where_its_numbers_grow_longer() {
    for far in [9_990, 99_990, 9_999_990, 99_999_990] {
        for (board, start) in [
            (size(13, 200_000_000), Cell::new(9, far)),
            (size(200_000_000, 13), Cell::new(far, 9)),
        ] {
            let tour = Request::new(board)
                .closed(true)
                .start(start)
                .build()
                .unwrap();
            // The writer fails once this is full.
            let mut room = [0; 8_000];
            let output = Output::new(Format::Path).threads(1);
            let written = output.write_tour(&tour, &mut room[..]);
            assert!(matches!(written, Err(Error::Io(_))));
            let path: Vec<Place> = tour.path().take(2_000).map(place).collect();
            assert!(path.windows(2).all(|two| is_hop(two[0], two[1])));
            let lines = plain_path(&path);
            assert!(lines.as_bytes().starts_with(&room), "{board} from {start}");
        }
    }
}

/// Writes into `grid` the steps of one leg of the blocks format. The leg's first line gives the
/// block's corner, its third says what to add to or take from which steps, and the tile follows.
fn copy_leg(leg: &str, grid: &mut [u64], cols: u64) {
    let lines: Vec<&str> = leg.lines().collect();
    let [_, _, top, left, ..] = numbers(lines[0])[..] else {
        panic!("{leg}")
    };
    let rule = lines[2];
    let [shift, first, last, ..] = numbers(rule)[..] else {
        panic!("{leg}")
    };
    for (row, line) in (top - 1..).zip(&lines[3..]) {
        for (col, own_step) in (left - 1..).zip(numbers(line)) {
            if (first..=last).contains(&own_step) {
                let step = if rule.starts_with("add") {
                    own_step + shift
                } else {
                    own_step - shift
                };
                grid[(row * cols + col) as usize] = step;
            }
        }
    }
}

#[test]
fn the_blocks_format_rebuilds_the_tour() {
    let plain = Request::new(size(10, 10));
    let closed = plain.clone().closed(true).start(Cell::new(3, 3));
    let spliced = Request::new(size(13, 20))
        .start(Cell::new(1, 1))
        .end(Cell::new(2, 2));
    for request in [plain, closed, spliced] {
        let tour = built(&request);
        let text = tour.text(Output::new(Format::Blocks));
        let mut grid = vec![0; tour.grid.len()];
        for leg in text.split("block ").skip(1) {
            copy_leg(leg, &mut grid, tour.tour.size().cols().into());
        }
        assert_eq!(grid, tour.grid);
    }
}

#[test]
fn wrong_arguments_are_typed_errors() {
    let tour = built(&Request::new(size(10, 10))).tour;
    assert!(matches!(
        tour.step_at(Cell::new(0, 1)),
        Err(Error::OffBoard { .. })
    ));
    assert!(matches!(
        tour.step_at(Cell::new(1, u32::MAX)),
        Err(Error::OffBoard { .. })
    ));
    assert!(matches!(tour.cell_at(0), Err(Error::NoSuchStep { .. })));
    assert!(matches!(tour.cell_at(101), Err(Error::NoSuchStep { .. })));
    assert!(matches!(
        tour.fill(&mut [0_u32; 99]),
        Err(Error::BufferLength {
            needed: 100,
            found: 99,
            ..
        })
    ));
    assert!(matches!(
        tour.fill_window("10,10..10,11".parse().unwrap(), &mut [0_u32; 2]),
        Err(Error::OffBoard { .. })
    ));
    assert!(matches!(
        Window::new(Cell::new(0, 0), Cell::new(1, 1)),
        Err(Error::OffBoard { .. })
    ));
}

#[test]
fn a_fill_is_the_same_on_any_number_of_threads() {
    let tour = built(&Request::new(size(2003, 1602)));
    for (top, threads) in [(1, 0), (1, 3), (4, 2)] {
        let window = Window::new(Cell::new(top, 3), Cell::new(2003, 1602)).unwrap();
        let mut filled = vec![0_u64; window.size().cells() as usize];
        tour.tour
            .fill_threaded(window, &mut filled, threads)
            .unwrap();
        let expected = tour
            .grid
            .chunks(1602)
            .skip(top as usize - 1)
            .map(|row| &row[2..]);
        assert!(
            filled.chunks(1600).eq(expected),
            "from row {top} on {threads} threads"
        );
    }
}

fn assert_look_ups_agree(tour: &Checked) {
    for (cell, &step) in cells(tour.tour.size()).zip(&tour.grid).step_by(7) {
        assert_eq!(tour.tour.step_at(cell).unwrap(), step);
        assert_eq!(tour.tour.cell_at(step).unwrap(), cell);
    }
}

fn assert_shards_join_up(tour: &Checked, shards: u32) {
    let output = Output::new(Format::Grid);
    let whole = Window::from(tour.tour.size());
    // With more shards than rows, some shards are empty.
    let windows = (1..=shards).filter_map(|index| whole.shard(index, shards));
    let joined: String = windows
        .map(|window| tour.text(output.window(window)))
        .collect();
    assert_eq!(joined, tour.text(output));
}

fn assert_reads_back(tour: &Checked) {
    for format in [
        Format::Grid,
        Format::Csv,
        Format::Json,
        Format::Path,
        Format::Npy,
    ] {
        let bytes = tour.bytes(Output::new(format));
        let found = Reader::new().read_one(bytes.as_slice()).unwrap();
        let board = found.into_board().unwrap();
        let steps = cells(board.size()).map(|cell| board.get(cell).step().unwrap());
        assert!(steps.eq(tour.grid.iter().copied()), "{format}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn streams_windows_shards_and_look_ups_agree(
        rows in 13..90_u32,
        cols in 13..140_u32,
        order in prop_oneof![Just(Order::Snake), Just(Order::Search)],
        closed in any::<bool>(),
        seed in any::<u64>(),
        picks in any::<[(u16, u16); 3]>(),
        chosen_ends in 0..3_usize,
        shards in 1..100_u32,
    ) {
        let on_board = |(row, col): (u16, u16)| {
            Cell::new(u32::from(row) % rows + 1, u32::from(col) % cols + 1)
        };
        let [corner, end, start] = picks.map(on_board);
        let mut request = Request::new(size(rows, cols)).order(order).closed(closed).seed(seed);
        if chosen_ends > 0 {
            request = request.start(start);
        }
        if chosen_ends == 2 && order == Order::Search && !closed && end != start {
            request = request.end(end);
        }
        let tour = built(&request);

        assert_formats_agree(&tour, 0);
        assert_look_ups_agree(&tour);
        assert_window_agrees(&tour, Window::new(corner, end).unwrap());
        assert_shards_join_up(&tour, shards);
        assert_reads_back(&tour);
    }
}

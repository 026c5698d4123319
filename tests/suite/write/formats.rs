//! Every way to read a tour gives the same tour.

use proptest::prelude::*;
use tilehop::{Cell, Error, Format, Order, Output, Reader, Request, Symmetry, Window};

use crate::checker::{Place, is_hop};
use crate::games::{Random, place};
use crate::support::*;

/// Rows as the format's description has them, by the standard formatter.
pub fn plain_rows(steps: &[u64], cols: u32, width: usize, separator: &str) -> String {
    let line = |row: &[u64]| {
        row.iter()
            .map(|step| format!("{step:width$}"))
            .collect::<Vec<_>>()
            .join(separator)
            + "\n"
    };
    steps.chunks(cols as usize).map(line).collect()
}

fn assert_formats_agree(tour: &Checked, threads: usize) {
    let (size, output) = (tour.tour.size(), |format| {
        Output::new(format).threads(threads)
    });
    assert!(
        tour.text(output(Format::Grid))
            == plain_rows(&tour.grid, size.cols(), size.cells().to_string().len(), " ")
    );
    let csv = plain_rows(&tour.grid, size.cols(), 0, ",");
    assert!(tour.text(output(Format::Csv)) == csv);
    assert!(
        tour.text(output(Format::Path))
            == tour
                .path
                .iter()
                .map(|(row, col)| format!("{row},{col}\n"))
                .collect::<String>()
    );
    assert!(tour.tour.path().map(place).eq(tour.path.iter().copied()));

    let ((start, end), rows) = (tour.ends(), csv.trim_end().replace('\n', "],["));
    let header = format!(
        r#"{{"format":"tilehop-tour","version":1,"rows":{},"cols":{},"seed":"{}""#,
        size.rows(),
        size.cols(),
        tour.tour.seed()
    );
    let closed = tour.is_closed();
    assert!(
        tour.text(output(Format::Json))
            == format!(
                "{header},\"start\":[{start}],\"end\":[{end}],\"closed\":{closed},\"grid\":[[{rows}]]}}\n"
            )
    );

    let bytes = tour.bytes(output(Format::Npy));
    let array = npyz::NpyFile::new(bytes.as_slice()).unwrap();
    assert_eq!(
        array.shape(),
        [u64::from(size.rows()), u64::from(size.cols())]
    );
    assert!(
        array
            .data::<u32>()
            .unwrap()
            .map(|step| u64::from(step.unwrap()))
            .eq(tour.grid.iter().copied())
    );
}

fn assert_window_agrees(tour: &Checked, window: Window) {
    let (corner, cols) = (window.top_left(), tour.tour.size().cols());
    let step_at = |cell: Cell| {
        tour.grid[((corner.row() + cell.row() - 2) * cols + corner.col() + cell.col() - 2) as usize]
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
        let mut cell = || {
            Cell::new(
                random.below(rows as usize) as u32 + 1,
                random.below(cols as usize) as u32 + 1,
            )
        };
        let (plain, start) = (Request::new(size(rows, cols)).seed(rows.into()), cell());
        let end = Cell::new(start.row(), start.col() % cols + 1);
        let orders = [Order::Snake, Order::Hilbert, Order::Spiral, Order::Search];
        let cut = [Order::Snake, Order::Search].map(|order| plain.clone().order(order));
        let requests = (orders.map(|order| plain.clone().order(order)).into_iter())
            .chain(cut.clone().map(|request| request.closed(true).start(start)))
            .chain(
                cut.map(|request| request.start(start).end(end))
                    .into_iter()
                    .filter(|_| rows > 4),
            );
        for request in requests {
            let tour = built(&request);
            assert_formats_agree(&tour, 1);
            (0..4).for_each(|_| assert_window_agrees(&tour, Window::new(cell(), cell()).unwrap()));
        }
    }
}

#[test]
fn jobs_that_straddle_a_margin_in_mid_board_are_written_whole() {
    for (rows, cols) in [(31, 6001), (41, 3001), (36, 6000), (44, 7003), (29, 40_001)] {
        assert_formats_agree(
            &built(&Request::new(size(rows, cols)).symmetry(Symmetry::Half)),
            1,
        );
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
            assert!(matches!(
                Output::new(Format::Path)
                    .threads(1)
                    .write_tour(&tour, &mut room[..]),
                Err(Error::Io(_))
            ));
            let path: Vec<Place> = tour.path().take(2_000).map(place).collect();
            assert!(path.windows(2).all(|two| is_hop(two[0], two[1])));
            let lines: String = path
                .iter()
                .map(|(row, col)| format!("{row},{col}\n"))
                .collect();
            assert!(lines.as_bytes().starts_with(&room), "{board} from {start}");
        }
    }
}

#[test]
fn the_blocks_format_rebuilds_the_tour() {
    let spliced = Request::new(size(13, 20))
        .start(Cell::new(1, 1))
        .end(Cell::new(2, 2));
    for request in [
        Request::new(size(10, 10)),
        Request::new(size(10, 10))
            .closed(true)
            .start(Cell::new(3, 3)),
        spliced,
    ] {
        let tour = built(&request);
        let mut grid = vec![0; tour.grid.len()];
        for leg in tour
            .text(Output::new(Format::Blocks))
            .split("block ")
            .skip(1)
        {
            let lines: Vec<&str> = leg.lines().collect();
            let (corner, rule) = (&numbers(lines[0])[2..4], numbers(lines[2]));
            for (row, line) in (corner[0] - 1..).zip(&lines[3..]) {
                for (col, step) in (corner[1] - 1..)
                    .zip(numbers(line))
                    .filter(|(_, step)| (rule[1]..=rule[2]).contains(step))
                {
                    let index = row * u64::from(tour.tour.size().cols()) + col;
                    grid[index as usize] = if lines[2].starts_with("add") {
                        step + rule[0]
                    } else {
                        step - rule[0]
                    };
                }
            }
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

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn streams_windows_shards_and_look_ups_agree(
        (rows, cols) in (13..90_u32, 13..140_u32),
        order in prop_oneof![Just(Order::Snake), Just(Order::Search)],
        (closed, seed, picks) in any::<(bool, u64, [(u16, u16); 3])>(),
        (chosen_ends, shards) in (0..3_usize, 1..100_u32),
    ) {
        let [a, b, c] = picks.map(|(row, col)| Cell::new(u32::from(row) % rows + 1, u32::from(col) % cols + 1));
        let end = (chosen_ends == 2 && order == Order::Search && !closed && b != c).then_some(b);
        let tour = built(&Request::new(size(rows, cols)).order(order).closed(closed).seed(seed).start((chosen_ends > 0).then_some(c)).end(end));
        assert_formats_agree(&tour, 0);
        for (cell, &step) in cells(size(rows, cols)).zip(&tour.grid).step_by(7) {
            prop_assert_eq!((tour.tour.step_at(cell).unwrap(), tour.tour.cell_at(step).unwrap()), (step, cell));
        }

        assert_window_agrees(&tour, Window::new(a, b).unwrap());

        let parts = (1..=shards).filter_map(|index| Window::from(size(rows, cols)).shard(index, shards));
        let joined: String = parts.map(|shard| tour.text(Output::new(Format::Grid).window(shard))).collect();
        prop_assert_eq!(joined, tour.text(Output::new(Format::Grid)));

        for format in [Format::Grid, Format::Csv, Format::Json, Format::Path, Format::Npy] {
            let board = Reader::new().read_one(tour.bytes(Output::new(format)).as_slice()).unwrap().into_board().unwrap();
            prop_assert!(cells(board.size()).map(|cell| board.get(cell).step()).eq(tour.grid.iter().copied().map(Some)));
        }
    }
}

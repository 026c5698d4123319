//! Whatever tilehop writes reads back as the same board.

use proptest::prelude::*;
use tilehop::{Format, Library, Ordering, Output, Setter, Shape};

use super::*;
use crate::read::layouts::{board, boards};

/// Small boards of a few low steps, which are the likeliest to look like something else.
fn odd_boards() -> impl Strategy<Value = Vec<Vec<Square>>> {
    let square = prop_oneof![
        4 => Just(Square::Empty),
        1 => Just(Square::Hole),
        2 => (1..3_u64).prop_map(Square::Step),
    ];
    let grids = (2..7_usize, 3..7_usize).prop_flat_map(move |(rows, cols)| {
        let row = prop::collection::vec(square.clone(), cols);
        prop::collection::vec(row, rows)
    });
    grids.prop_filter("a board has a cell", |grid| {
        grid.iter().flatten().any(|&square| square == Square::Empty)
    })
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn a_board_reads_back(grid in prop_oneof![boards(), odd_boards()]) {
        let board = board(&grid);
        for output in [
            Output::new(Format::Grid),
            Output::new(Format::Grid).colour(true),
            Output::new(Format::Csv),
            Output::new(Format::Json),
        ] {
            prop_assert_eq!(read_back(&written(&board, output)), Ok(board.clone()));
        }
    }
}

const BOARD_FORMATS: [Format; 3] = [Format::Grid, Format::Csv, Format::Json];
const TOUR_FORMATS: [Format; 5] = [
    Format::Grid,
    Format::Csv,
    Format::Json,
    Format::Table,
    Format::Npy,
];

fn written(board: &Board, output: Output<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    output.write_board(board, &mut bytes).unwrap();
    bytes
}

fn read_back(bytes: &[u8]) -> Result<Board, String> {
    let board = Reader::new().read_one(bytes).and_then(Found::into_board);
    board.map_err(|error| format!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

/// Rectangles and shapes. Loops are among them because a loop's last step is a hop from its first,
/// so that, written as 0, it could begin a tour.
fn requests() -> Vec<Request> {
    let shape = |size, cells: &[[u32; 2]]| {
        let shape = Shape::from_fn(size, |cell| cells.contains(&[cell.row(), cell.col()]));
        Request::of_shape(shape.unwrap())
    };
    let ell: Board = data("misread/ell.txt").parse().unwrap();
    let cells_of_ell: Vec<[u32; 2]> = ell.cells().map(|cell| [cell.row(), cell.col()]).collect();
    vec![
        Request::new(size(5, 5)),
        Request::new(size(5, 6)),
        Request::new(size(6, 6)).closed(true),
        Request::new(size(10, 10)).closed(true),
        shape(ell.size(), &cells_of_ell),
        shape(size(3, 3), &[[2, 2]]),
        shape(size(4, 2), &[[1, 1], [4, 1]]),
    ]
}

/// The board of `tour` once it has been played up to step `last`.
fn game(tour: &Board, last: u64) -> Board {
    let square = |cell| match tour.get(cell) {
        Square::Step(step) if step > last => Square::Empty,
        square => square,
    };
    Board::from_fn(tour.size(), square).unwrap()
}

#[track_caller]
fn assert_reads_back(board: &Board) {
    for format in BOARD_FORMATS {
        let bytes = written(board, Output::new(format));
        assert_eq!(read_back(&bytes).as_ref(), Ok(board), "{format}");
    }
}

#[test]
fn a_tour_and_every_game_on_the_way_to_it_read_back() {
    for request in requests() {
        let tour = checked_with_holes(request.build().unwrap());
        let whole = Board::try_from(&tour.tour).unwrap();
        let mut formats = TOUR_FORMATS.to_vec();
        // A path does not say where the holes are.
        let has_holes = tour.grid.contains(&0);
        if !has_holes {
            formats.push(Format::Path);
        }
        for format in formats {
            let bytes = tour.bytes(Output::new(format));
            assert_eq!(read_back(&bytes).as_ref(), Ok(&whole), "{format}");
        }
        for last in 0..=tour.tour.last_step() {
            assert_reads_back(&game(&whole, last));
        }
    }
}

#[test]
fn a_puzzle_reads_back() {
    let with_holes = Request::new(size(7, 7)).rocks(4);
    for setter in [
        Setter::new(size(6, 6)),
        Setter::new(size(5, 6)),
        Setter::of_request(&with_holes),
    ] {
        let puzzle = setter.unwrap().make(1).unwrap();
        assert_reads_back(&puzzle.board);
        let list = serde_json::to_vec(&[&puzzle, &puzzle]).unwrap();
        assert_eq!(all_boards(&list), [puzzle.board.clone(), puzzle.board]);
    }
}

#[test]
fn a_table_or_a_list_may_hold_games_and_shapes() {
    let tour = checked_with_holes(Request::new(size(6, 6)).rocks(3).build().unwrap());
    let shaped = Board::try_from(&tour.tour).unwrap();
    let mut boards = [0, 1, 20, 32, 33].map(|last| game(&shaped, last)).to_vec();
    boards.push(Board::new(size(6, 6)).unwrap());
    let text = |board, format| String::from_utf8(written(board, Output::new(format))).unwrap();

    let objects: Vec<String> = boards
        .iter()
        .map(|board| text(board, Format::Json))
        .collect();
    let list = format!("[\n{}]\n", objects.join(","));
    assert_eq!(all_boards(list.as_bytes()), boards);

    let names: Vec<String> = cells(size(6, 6))
        .map(|cell| format!("r{}c{}", cell.row(), cell.col()))
        .collect();
    for format in [Format::Grid, Format::Csv] {
        let mut table = names.join(",");
        for board in &boards {
            let text = text(board, format);
            let fields: Vec<&str> = text.split_whitespace().collect();
            table += "\n";
            table += &fields.join(",");
        }
        assert_eq!(all_boards(table.as_bytes()), boards, "\n{table}");
    }
}

/// As a grid or as CSV, such a board is the same text as a count, or as a board that has lost its
/// line breaks.
#[test]
fn a_board_of_one_row_or_one_column_needs_its_size_only_as_bare_text() {
    for grid in ["[[1]]", "[[1,null,null,2]]", "[[1],[0],[0],[2]]"] {
        let board: Board = serde_json::from_str(grid).unwrap();
        assert_eq!(
            read_back(&written(&board, Output::new(Format::Json))),
            Ok(board.clone())
        );
        for format in [Format::Grid, Format::Csv] {
            let bytes = written(&board, Output::new(format));
            assert!(read_back(&bytes).unwrap_err().contains("size("));
            let found = Reader::new()
                .size(board.size())
                .read_one(bytes.as_slice())
                .unwrap();
            assert_eq!(found.into_board().unwrap(), board);
        }
    }
    let tour = built(&Request::new(size(1, 1)));
    for format in [Format::Json, Format::Table, Format::Path, Format::Npy] {
        let board = read_back(&tour.bytes(Output::new(format))).unwrap();
        assert!(board.verify().is_complete(), "{format}");
    }
}

#[test]
fn the_shaped_arrays_of_an_earlier_release_open_whole() {
    let ell: Board = data("misread/ell.txt").parse().unwrap();
    for (file, tours) in [("shape-v1.npy", 1), ("shapes-v1.npy", 2)] {
        let boards = all_boards(&std::fs::read(format!("tests/data/{file}")).unwrap());
        assert_eq!(boards.len(), tours);
        for board in boards {
            assert_eq!(board.size(), ell.size());
            let steps = steps_of(&board);
            let path = crate::checker::path_of(ell.size().cols() as usize, &steps).unwrap();
            assert_eq!(path.len(), ell.cells().count());
            assert!(board.cells().eq(ell.cells()));
        }
    }
}

#[test]
fn below_any_header_but_our_own_a_zero_is_empty_and_a_note_leads_to_the_shape() {
    let ours = std::fs::read("tests/data/shape-v1.npy").unwrap();
    let shape = read_back(&ours).unwrap();
    let data_len = size_of::<u32>() * shape.size().cells() as usize;
    let data = &ours[ours.len() - data_len..];
    for header in [
        "{'descr': '<u4', 'fortran_order': False, 'shape': (12, 10), }",
        "{'shape': (12, 10), 'fortran_order': False, 'descr': '<u4'}",
        "{'shape': (12, 10), 'descr': '<u4', 'fortran_order': False, }",
    ] {
        let bytes = npy_file(header, data);
        let found = Reader::new().read_one(bytes.as_slice()).unwrap();
        assert_eq!(found.verdict.filled, 85, "{header}");
        assert_eq!(found.verdict.cells, 120, "{header}");
        let advice: Vec<Advice> = found.notes.iter().flat_map(|note| note.advice()).collect();
        assert_eq!(advice, [Advice::Holes(Some('0'))]);
        let advised = Reader::new().holes('0').read_one(bytes.as_slice()).unwrap();
        assert_eq!(advised.into_board().unwrap(), shape);
    }
}

#[test]
fn a_narrow_board_reads_back() {
    for grid in ["[[1,0],[0,0],[0,0],[2,null]]", "[[0,0],[0,0]]"] {
        let board: Board = serde_json::from_str(grid).unwrap();
        assert_reads_back(&board);
    }
}

#[test]
fn a_picture_is_refused_as_a_picture() {
    let tour = built(&Request::new(size(5, 5)));
    let ours =
        [Format::Svg, Format::Png, Format::Pdf].map(|format| tour.bytes(Output::new(format)));
    let theirs = [
        &b"P1\n2 2\n0 1\n1 0\n"[..],
        b"P4\n# logo\n8 1\n\xf0",
        b"GIF89a\x01\0",
        b"\xff\xd8\xff\xe0",
    ];
    for picture in ours.iter().map(Vec::as_slice).chain(theirs) {
        for refusal in [
            Reader::new().read_one(picture).unwrap_err(),
            Ordering::read(picture).unwrap_err(),
            Library::read(picture).unwrap_err(),
        ] {
            assert!(refusal.to_string().starts_with("this is a picture"));
        }
    }
}

/// The bits of `step` as a 16-bit float. It has 10 bits of fraction where a 32-bit float has 23,
/// and its exponent has a bias of 15 in place of 127.
fn half_float(step: u64) -> u16 {
    let shortened = (step as f32).to_bits() >> (23 - 10);
    let change_of_bias = (127 - 15) << 10;
    (shortened - change_of_bias) as u16
}

#[test]
fn an_array_may_hold_half_floats() {
    let tour = built(&Request::new(size(5, 5)));
    let header = "{'descr': '<f2', 'fortran_order': False, 'shape': (5, 5), }";
    let data: Vec<u8> = tour
        .grid
        .iter()
        .flat_map(|&step| half_float(step).to_le_bytes())
        .collect();
    let board = read_back(&npy_file(header, &data)).unwrap();
    assert_eq!(numbers(&board.to_string()), tour.grid);
}

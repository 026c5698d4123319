//! Whatever tilehop writes reads back as the same board.

use proptest::prelude::*;
use tilehop::{Format, Output, Setter, Shape};

use super::*;
use crate::read::layouts::{board, boards};

/// Small boards of a few low steps, which are the likeliest to look like something else.
fn odd_boards() -> impl Strategy<Value = Vec<Vec<Square>>> {
    let square = prop_oneof![4 => Just(Square::Empty), 1 => Just(Square::Hole), 2 => (1..3_u64).prop_map(Square::Step)];
    (2..7_usize, 3..7_usize)
        .prop_flat_map(move |(rows, cols)| {
            prop::collection::vec(prop::collection::vec(square.clone(), cols), rows)
        })
        .prop_filter("a board has a cell", |grid| {
            grid.iter().flatten().any(|&square| square == Square::Empty)
        })
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn a_board_reads_back(grid in prop_oneof![boards(), odd_boards()]) {
        let board = board(&grid);
        let grid_output = Output::new(Format::Grid);
        for output in [grid_output, grid_output.colour(true), Output::new(Format::Csv), Output::new(Format::Json)] {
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

fn all_boards(bytes: &[u8]) -> Vec<Board> {
    let mut boards = Vec::new();
    let keep = |found: Found| {
        boards.push(found.into_board()?);
        Ok(())
    };
    Reader::new().read_each(bytes, keep).unwrap();
    boards
}

/// Rectangles and shapes. The last step of a loop is a hop from its first, so as a 0 it could begin a tour.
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

#[test]
fn a_tour_and_every_game_on_the_way_to_it_read_back() {
    for request in requests() {
        let tour = checked_with_holes(request.build().unwrap());
        let whole = Board::try_from(&tour.tour).unwrap();
        for format in TOUR_FORMATS {
            assert_eq!(
                read_back(&tour.bytes(Output::new(format))),
                Ok(whole.clone()),
                "{format}"
            );
        }
        if !tour.grid.contains(&0) {
            assert_eq!(
                read_back(&tour.bytes(Output::new(Format::Path))),
                Ok(whole.clone())
            );
        }
        for last in 0..=tour.tour.last_step() {
            let game = game(&whole, last);
            for format in BOARD_FORMATS {
                assert_eq!(
                    read_back(&written(&game, Output::new(format))),
                    Ok(game.clone()),
                    "{format}"
                );
            }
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
        for format in BOARD_FORMATS {
            assert_eq!(
                read_back(&written(&puzzle.board, Output::new(format))),
                Ok(puzzle.board.clone())
            );
        }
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
    assert_eq!(
        all_boards(format!("[\n{}]\n", objects.join(",")).as_bytes()),
        boards
    );

    let names: Vec<String> = cells(size(6, 6))
        .map(|cell| format!("r{}c{}", cell.row(), cell.col()))
        .collect();
    for format in [Format::Grid, Format::Csv] {
        let mut table = names.join(",");
        for board in &boards {
            table += "\n";
            table += &text(board, format)
                .split_whitespace()
                .collect::<Vec<&str>>()
                .join(",");
        }
        assert_eq!(all_boards(table.as_bytes()), boards, "\n{table}");
    }
}

/// As a grid or as CSV, these are the same text as a count, or as a board that has lost its line breaks.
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
        assert!(
            read_back(&tour.bytes(Output::new(format)))
                .unwrap()
                .verify()
                .is_complete(),
            "{format}"
        );
    }
}

#[test]
fn the_shaped_arrays_of_an_earlier_release_open_whole() {
    let ell: Board = data("misread/ell.txt").parse().unwrap();
    for (file, tours) in [("shape-v1.npy", 1), ("shapes-v1.npy", 2)] {
        let boards = all_boards(&std::fs::read(format!("tests/data/{file}")).unwrap());
        assert_eq!(boards.len(), tours);
        for board in boards {
            let steps: Vec<u64> = cells(ell.size())
                .map(|cell| board.get(cell).step().unwrap_or(0))
                .collect();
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
    let data = &ours[ours.len() - size_of::<u32>() * shape.size().cells() as usize..];
    for header in [
        "{'descr': '<u4', 'fortran_order': False, 'shape': (12, 10), }",
        "{'shape': (12, 10), 'fortran_order': False, 'descr': '<u4'}",
        "{'shape': (12, 10), 'descr': '<u4', 'fortran_order': False, }",
    ] {
        let bytes = [
            b"\x93NUMPY\x01\x00",
            &[header.len() as u8, 0][..],
            header.as_bytes(),
            data,
        ]
        .concat();
        let found = Reader::new().read_one(bytes.as_slice()).unwrap();
        assert_eq!(
            (found.verdict.filled, found.verdict.cells),
            (85, 120),
            "{header}"
        );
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
        for format in [Format::Grid, Format::Csv, Format::Json] {
            let mut bytes = Vec::new();
            Output::new(format).write_board(&board, &mut bytes).unwrap();
            assert_eq!(
                Reader::new()
                    .read_one(bytes.as_slice())
                    .unwrap()
                    .into_board()
                    .unwrap(),
                board,
                "{format}"
            );
        }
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
        let (board, ordering) = (
            Reader::new().read_one(picture).err(),
            tilehop::Ordering::read(picture).err(),
        );
        for refusal in [board, ordering, tilehop::Library::read(picture).err()] {
            assert!(
                refusal
                    .unwrap()
                    .to_string()
                    .starts_with("this is a picture")
            );
        }
    }
}

#[test]
fn an_array_may_hold_half_floats() {
    let tour = built(&Request::new(size(5, 5)));
    let header = "{'descr': '<f2', 'fortran_order': False, 'shape': (5, 5), }";
    // The bits of a 32-bit float, with the exponent's bias changed from 127 to 15.
    let half = |&step: &u64| ((((step as f32).to_bits() >> 13) - (112 << 10)) as u16).to_le_bytes();
    let data: Vec<u8> = tour.grid.iter().flat_map(half).collect();
    let bytes = [
        b"\x93NUMPY\x01\x00",
        &[header.len() as u8, 0][..],
        header.as_bytes(),
        &data,
    ]
    .concat();
    let board = Reader::new()
        .read_one(bytes.as_slice())
        .unwrap()
        .into_board()
        .unwrap();
    assert_eq!(numbers(&board.to_string()), tour.grid);
}

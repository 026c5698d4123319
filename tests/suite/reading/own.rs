//! Whatever tilehop writes reads back as the same board.

use proptest::prelude::*;
use tilehop::{Format, Output};

use super::*;
use crate::layouts::{board, boards};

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
            let mut bytes = Vec::new();
            output.write_board(&board, &mut bytes).unwrap();
            let text = String::from_utf8(bytes).unwrap();
            let has_lone_zero = text.split([',', '\n']).filter(|&field| field == "0").count() == 1 && !text.contains('{');
            let reader = Reader::new().from_zero(has_lone_zero.then_some(false));
            let found = reader.read_one(text.as_bytes()).and_then(Found::into_board);
            prop_assert_eq!(found.map_err(|error| error.to_string()), Ok(board.clone()), "\n{}", text);
        }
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
                Reader::new().read_one(bytes.as_slice()).unwrap().into_board().unwrap(),
                board,
                "{format}"
            );
        }
    }
}

#[test]
fn a_picture_is_refused_as_a_picture() {
    let tour = built(&Request::new(size(5, 5)));
    let ours = [Format::Svg, Format::Png, Format::Pdf].map(|format| tour.bytes(Output::new(format)));
    let theirs =
        [&b"P1\n2 2\n0 1\n1 0\n"[..], b"P4\n# logo\n8 1\n\xf0", b"GIF89a\x01\0", b"\xff\xd8\xff\xe0"];
    for picture in ours.iter().map(Vec::as_slice).chain(theirs) {
        let (board, ordering) =
            (Reader::new().read_one(picture).err(), tilehop::Ordering::read(picture).err());
        for refusal in [board, ordering, tilehop::Library::read(picture).err()] {
            assert!(refusal.unwrap().to_string().starts_with("this is a picture"));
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
    let bytes = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &data].concat();
    let board = Reader::new().read_one(bytes.as_slice()).unwrap().into_board().unwrap();
    assert_eq!(numbers(&board.to_string()), tour.grid);
}

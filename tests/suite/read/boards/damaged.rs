//! Text that is arbitrary, or has been damaged.
//!
//! Most such texts are refused, which leaves nothing to check but that the reader did not panic. So
//! each test counts the texts that were read, and fails if there were too few.

use std::cell::Cell as Counter;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use tilehop::{Format, Library, Ordering, Output};

use super::samples::*;
use super::*;
use crate::checker;

const CASES: u32 = 12_000;

/// Text that looks like a grid, or is made of a grid's characters, or is anything at all.
fn texts() -> impl Strategy<Value = String> {
    prop_oneof![
        r#"[0-9]{0,2}([ ,;|\t]{0,2}[-0-9.x#_]{0,2}[\n\[\]]?){0,60}"#,
        r#"[-0-9 \n\r\t,.|#\[\]{}()":+*é│a]{0,80}"#,
        "\\PC{0,40}",
    ]
}

fn readers() -> impl Strategy<Value = Reader> {
    let holes = prop::option::of(select(vec!['.', '0', '#', 'é']));
    let from_zero = any::<Option<bool>>();
    let sides = prop::option::weighted(0.2, (1..5_u32, 1..5_u32));
    (holes, from_zero, sides).prop_map(|(holes, from_zero, sides)| {
        let stated = sides.map(|(rows, cols)| size(rows, cols));
        Reader::new().holes(holes).from_zero(from_zero).size(stated)
    })
}

#[test]
fn arbitrary_text_never_panics() {
    let boards_read = Counter::new(0);
    let orderings_read = Counter::new(0);
    let mut runner = TestRunner::new(seeded(CASES));
    let outcome = runner.run(&(texts(), readers()), |(text, reader)| {
        if let Ok(found) = reader.read_one(text.as_bytes()) {
            prop_assert!(found.verdict.filled <= found.verdict.cells);
            boards_read.set(boards_read.get() + 1);
        }
        if let Ok(ordering) = text.parse::<Ordering>() {
            let read_back: Ordering = ordering.to_string().parse().unwrap();
            prop_assert_eq!(read_back, ordering);
            orderings_read.set(orderings_read.get() + 1);
        }
        // Text that holds no tile must be refused. It may be that none of these texts holds one.
        let is_empty_library =
            Library::check(text.as_bytes()).is_ok_and(|report| report.tiles == 0);
        prop_assert!(!is_empty_library);
        Ok(())
    });
    outcome.unwrap();
    assert!(boards_read.get() > 20, "{boards_read:?}");
    assert!(orderings_read.get() > 0, "{orderings_read:?}");
}

/// A change of one byte of a file.
#[derive(Debug)]
enum Edit {
    Insert(u8),
    Replace(u8),
    Delete,
}

/// One to three edits, each with its place in the file.
fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let bytes = select(&b"0123456789 ,|\n.[]-"[..]);
    let edit = (0..3_usize, bytes).prop_map(|(kind, byte)| match kind {
        0 => Edit::Insert(byte),
        1 => Edit::Replace(byte),
        _ => Edit::Delete,
    });
    prop::collection::vec((any::<Index>(), edit), 1..4)
}

fn edited(file: &[u8], edits: &[(Index, Edit)]) -> Vec<u8> {
    let mut bytes = file.to_vec();
    for (place, edit) in edits {
        let at = place.index(bytes.len());
        match *edit {
            Edit::Insert(byte) => bytes.insert(at, byte),
            Edit::Replace(byte) => bytes[at] = byte,
            Edit::Delete => {
                bytes.remove(at);
            }
        }
    }
    bytes
}

/// The sample tour in every layout, and in three of our own formats.
fn sample_files() -> Vec<Vec<u8>> {
    let rows = rows(100, "");
    let mut texts = delimited_layouts(&rows);
    texts.extend(spaced_layouts(&rows));
    let mut files: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    let tour = sample_tour();
    for format in [Format::Json, Format::Npy, Format::Path] {
        files.push(tour.bytes(Output::new(format)));
    }
    files
}

#[test]
fn a_mutated_tour_is_complete_only_if_it_is_still_the_tour() {
    let tour: Board = plain_grid(100, "").parse().unwrap();
    let files = sample_files();
    let reader = Reader::new().from_zero(false);
    let still_complete = Counter::new(0);
    let mut runner = TestRunner::new(seeded(CASES));
    let outcome = runner.run(&(any::<Index>(), edits()), |(file, edits)| {
        let bytes = edited(&files[file.index(files.len())], &edits);
        if let Ok(found) = reader.read_one(bytes.as_slice())
            && found.verdict.is_complete()
        {
            let board = found.into_board().unwrap();
            checker::check(board.size().cols() as usize, &steps_of(&board));
            prop_assert_eq!(&board, &tour);
            still_complete.set(still_complete.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(still_complete.get() > 100, "{still_complete:?}");
}

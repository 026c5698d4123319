//! Large input streams, and input past a limit is refused before it is all read.

use std::io::{self, Read};

use tilehop::{Error, Format, Ordering, Output, Reader, Request, Standing};

use super::npy_file;
use crate::support::*;

/// An input that repeats `bytes` for ever, and fails the test if 100 MB of it are read.
struct Endless {
    bytes: Vec<u8>,
    bytes_read: usize,
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(self.bytes_read < 100 << 20, "the reader did not stop");
        let mut rest = &self.bytes[self.bytes_read % self.bytes.len()..];
        let len = rest.read(buffer)?;
        self.bytes_read += len;
        Ok(len)
    }
}

/// An input of `opening`, and then `unit` over and over.
fn endless(opening: &str, unit: &str) -> impl Read + use<> {
    let rest = Endless {
        bytes: unit.repeat(4096).into_bytes(),
        bytes_read: 0,
    };
    io::Cursor::new(opening.to_owned()).chain(rest)
}

#[test]
fn endless_input_is_refused_for_the_limit_that_it_passes() {
    let long_line = "a line may be at most";
    let no_row = "no row of a board comes";
    let no_grid = "without a row of a grid";
    for (opening, unit, cause) in [
        ("", "1 ", long_line),
        ("", " ", long_line),
        ("", "\0", long_line),
        ("", "[\n", "nest at most 5 deep"),
        ("[[", "1,\n", "at most 1,000,000 cells"),
        ("", "\n", no_row),
        ("", "yes\n\n", no_row),
        ("", "-----\n", no_row),
        ("", "1\n", "in one column"),
        ("", "1,1\n", "more cells than its board"),
        ("", "1 9 3 7 5 2 8 4\n", "at most 500,000 breaks"),
        (r#"{"grid":"#, "[", "expected a JSON number"),
        (r#"{"grid":"#, " ", no_grid),
        (r#"{"grid":[["#, "1,", "at most 1,000,000 cells"),
        (r#"{"note":""#, "a", no_grid),
    ] {
        let refusal = Reader::new()
            .read_one(endless(opening, unit))
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{opening}{unit:?}: {refusal}");
    }
    for (unit, cause) in [("1\n", "both have it"), ("1 ", long_line)] {
        let refusal = Ordering::read(endless("", unit)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{unit:?}: {refusal}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_reader_that_is_short_of_memory_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let row = "0,".repeat(1999) + "0\n";
    std::fs::write(folder.path().join("big.csv"), row.repeat(2000)).unwrap();
    let output =
        crate::bin::unix::shell::shell(folder.path(), "ulimit -v 90000; tilehop solve big.csv");
    let refusal = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{refusal}");
    assert!(refusal.contains("too little memory"), "{refusal}");
}

#[test]
fn claims_of_a_huge_board_are_refused() {
    let npy = |shape: &str| {
        let header = format!("{{'descr': '<u4', 'fortran_order': False, 'shape': {shape}, }}");
        npy_file(&header, &[1; 64])
    };
    let json =
        r#"{"format":"tilehop-tour","version":1,"rows":1000000000,"cols":1000000000,"grid":[[1]]}"#;
    for (bytes, cause) in [
        (npy("(1000000000, 1000000000)"), "at most 1,000,000 cells"),
        (npy("(1000000000, 5)"), "cut short"),
        (npy("(99999999999, 0)"), "each side must be"),
        (json.into(), "but its grid is 1x1"),
        (
            "1,1\n999999999,999999999\n".into(),
            "must fill half its board",
        ),
        (
            "1,1\n99999999999999999999999,1\n".into(),
            "too large for a step",
        ),
        (
            "row,col,step\n1,1,1\n999999999,999999999,7\n".into(),
            "past the limit of 4,000,000",
        ),
    ] {
        let refusal = Reader::new()
            .read_one(bytes.as_slice())
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let newer = Reader::new().read_one(json.replace(":1,", ":2,").as_bytes());
    assert!(matches!(newer, Err(Error::NewerFormat { version: 2, .. })));
}

#[test]
fn a_board_too_large_to_hold_is_verified_as_a_stream() {
    let tour = built(&Request::new(size(2003, 2001)).closed(true));
    for format in [
        Format::Grid,
        Format::Csv,
        Format::Json,
        Format::Path,
        Format::Npy,
    ] {
        let bytes = tour.bytes(Output::new(format));
        let found = Reader::new().read_one(bytes.as_slice()).unwrap();
        assert!(found.verdict.is_closed(), "{format}");
        assert_eq!(found.verdict.cells, 2003 * 2001, "{format}");
        assert!(matches!(found.into_board(), Err(Error::Limit(_))));
    }

    let read = |text: String| Reader::new().read_one(text.as_bytes());
    let grid = tour.text(Output::new(Format::Grid));
    let with_repeat = read(grid.replace("3000000", "1234567")).unwrap();
    assert_eq!(with_repeat.verdict.fault().unwrap().step(), 1_234_567);
    let with_gap = read(grid.replace("3000000", "0")).unwrap();
    assert_eq!(with_gap.verdict.standing, Standing::Clues);

    // The loop's last step is a hop from its first, so as 0 it could begin a tour.
    let last_step = tour.grid.len().to_string();
    let refusal = read(grid.replace(&last_step, "0")).unwrap_err();
    assert!(refusal.to_string().contains("from_zero(false)"));

    let mut path: Vec<String> = tour
        .path
        .iter()
        .map(|(row, col)| format!("{row},{col}\n"))
        .collect();
    path.swap(2_000_000, 3_000_000);
    let with_swap = read(path.concat()).unwrap();
    assert_eq!(with_swap.verdict.fault().unwrap().step(), 2_000_001);
}

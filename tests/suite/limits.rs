//! Large input streams, and input past a limit is refused before it is all read.

use std::io::{self, Read};

use tilehop::{Error, Format, Output, Reader, Request, Standing};

use crate::support::*;

/// `unit` over and over, failing the test if the reader wants more than 100 MB of it.
fn endless(opening: &str, unit: &str) -> impl Read + use<> {
    struct Endless(Vec<u8>, usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(self.1 < 100 << 20, "the reader did not stop");
            let len = (&self.0[self.1 % self.0.len()..]).read(buffer)?;
            self.1 += len;
            Ok(len)
        }
    }
    io::Cursor::new(opening.to_owned()).chain(Endless(unit.repeat(4096).into_bytes(), 0))
}

#[test]
fn endless_input_is_refused() {
    let json = r#"{"grid":"#;
    let units = ["1 ", "1", " ", "\n", "\0", "[", "y\n", "y\n\n", "1,1\n", "1 2 3\n", "-----\n"];
    let in_json =
        [(json, "["), (json, " "), (r#"{"grid":[["#, "1,"), (r#"{"note":"#, "["), (r#"{"note":""#, "a")];
    for (opening, unit) in units.map(|unit| ("", unit)).into_iter().chain(in_json) {
        assert!(Reader::new().read_one(endless(opening, unit)).is_err(), "{opening}{unit:?}");
    }
}

#[test]
fn claims_of_a_huge_board_are_refused() {
    let npy = |shape: &str| {
        let header = format!("{{'descr': '<u4', 'fortran_order': False, 'shape': {shape}, }}");
        [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), &[1; 64]].concat()
    };
    let json = r#"{"format":"tilehop-tour","version":1,"rows":1000000000,"cols":1000000000,"grid":[[1]]}"#;
    let texts =
        [json, "1,1\n999999999,999999999\n", "1,1\n99999999999999999999999,1\n", &"[".repeat(100_000)]
            .map(|text| text.into());
    for bytes in [npy("(1000000000, 1000000000)"), npy("(1000000000, 5)"), npy("(99999999999, 0)")]
        .into_iter()
        .chain(texts)
    {
        assert!(Reader::new().read_one(bytes.as_slice()).is_err());
    }
    let newer = Reader::new().read_one(json.replace(":1,", ":2,").as_bytes());
    assert!(matches!(newer, Err(Error::NewerFormat { version: 2, .. })));
}

#[test]
fn a_board_too_large_to_hold_is_verified_as_a_stream() {
    let tour = built(&Request::new(size(2003, 2001)).closed(true));
    for format in [Format::Grid, Format::Csv, Format::Json, Format::Path, Format::Npy] {
        let found = Reader::new().read_one(tour.bytes(Output::new(format)).as_slice()).unwrap();
        assert!(found.verdict.is_closed() && found.verdict.cells == 2003 * 2001, "{format}");
        assert!(matches!(found.into_board(), Err(Error::Limit(_))));
    }

    let verdict = |text: String| Reader::new().read_one(text.as_bytes()).unwrap().verdict;
    let grid = tour.text(Output::new(Format::Grid));
    assert_eq!(verdict(grid.replace("3000000", "1234567")).fault().unwrap().step(), 1_234_567);
    assert_eq!(verdict(grid.replace("3000000", "0")).standing, Standing::Clues);
    let mut path: Vec<String> = tour.path.iter().map(|(row, col)| format!("{row},{col}\n")).collect();
    path.swap(2_000_000, 3_000_000);
    assert_eq!(verdict(path.concat()).fault().unwrap().step(), 2_000_001);
}

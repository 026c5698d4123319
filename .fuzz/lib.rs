//! What the targets share.

use std::time::{Duration, Instant};

use tilehop::{Board, Format, Output, Reader, Watch};

/// Reads boards. Each must agree with its verdict, and come back the same from our own JSON.
pub fn read(reader: Reader, bytes: &[u8]) {
    let outcome = reader.read_each(bytes, |found| {
        let verdict = found.verdict;
        let board: Board = found.into_board()?;
        assert_eq!(
            (board.size(), board.verify().filled),
            (verdict.size, verdict.filled)
        );
        if board.size().cells() <= 1_000 && verdict.fault().is_none() {
            let mut json = Vec::new();
            Output::new(Format::Json).write_board(&board, &mut json)?;
            let again = Reader::new().read_one(json.as_slice());
            assert_eq!(again.and_then(|found| found.into_board()).ok(), Some(board));
        }
        Ok(())
    });
    assert!(
        outcome
            .err()
            .is_none_or(|error| error.to_string().len() < 1_000)
    );
}

/// Answers a message of the page, and soon cancels any search, which is not what is fuzzed.
pub fn ask(message: &[u8]) {
    let deadline = Instant::now() + Duration::from_millis(20);
    let _ = tilehop::page::answer(
        message,
        Watch::new().cancel_if(&|| Instant::now() > deadline),
    );
}

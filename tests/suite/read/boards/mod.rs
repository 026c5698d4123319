//! Boards as people save and paste them. Each layout is made here, from a board of our own.

mod damaged;
mod files;
mod generated;
mod grids;
mod lists;
mod marks;
mod orderings;
mod own;
mod samples;

use tilehop::{Advice, Board, Cell, Error, Found, Reader, Request, Square};

use crate::support::*;

type Rows = Vec<Vec<String>>;

/// A 10x10 tour's first `played` steps, with `empty` in the other cells.
fn rows(played: u64, empty: &str) -> Rows {
    let tour = built(&Request::new(size(10, 10)).seed(5));
    tour.grid
        .chunks(10)
        .map(|row| {
            row.iter()
                .map(|&step| {
                    if step <= played {
                        step.to_string()
                    } else {
                        empty.into()
                    }
                })
                .collect()
        })
        .collect()
}

fn lines(rows: &Rows, line: impl Fn(usize, &[String]) -> String) -> String {
    rows.iter()
        .enumerate()
        .map(|(index, row)| line(index, row) + "\n")
        .collect()
}

fn joined(rows: &Rows, before: &str, separator: &str, after: &str) -> String {
    lines(rows, |_, row| {
        format!("{before}{}{after}", row.join(separator))
    })
}

fn padded(row: &[String], width: usize) -> String {
    row.iter().map(|cell| format!("{cell:>width$}")).collect()
}

fn read(text: &str) -> Result<Found, Error> {
    Reader::new().read_one(text.as_bytes())
}

#[track_caller]
fn assert_reads_as(text: &str, played: u64) {
    let grid = built(&Request::new(size(10, 10)).seed(5)).grid;
    let square = |cell: Cell| {
        Some(grid[(cell.row() * 10 + cell.col() - 11) as usize])
            .filter(|&step| step <= played)
            .map_or(Square::Empty, Square::Step)
    };
    let found = text
        .parse::<Board>()
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(
        found,
        Board::from_fn(size(10, 10), square).unwrap(),
        "\n{text}"
    );
}

/// `reader` with one more setting, if the advice gives a value for it.
pub fn following(reader: Reader, advice: Advice) -> Option<Reader> {
    Some(match advice {
        Advice::Size(size) => reader.size(size?),
        Advice::Holes(mark) => reader.holes(mark?),
        Advice::Empty(mark) => reader.empty(mark?),
        Advice::FromZero(from_zero) => reader.from_zero(from_zero?),
        _ => return None,
    })
}

/// The boards that `text` gives: one if it is clear, and otherwise one for each way to follow the refusals.
pub fn readings(reader: Reader, text: &str) -> Vec<Board> {
    fn follow(reader: Reader, text: &str, refusals: usize) -> Vec<Board> {
        match reader.read_one(text.as_bytes()) {
            Ok(found) => vec![found.into_board().unwrap()],
            Err(Error::Unreadable { cause, .. }) if refusals < 3 => {
                let readers = cause
                    .advice()
                    .filter_map(|advice| following(reader, advice));
                readers
                    .flat_map(|reader| follow(reader, text, refusals + 1))
                    .collect()
            }
            Err(_) => Vec::new(),
        }
    }
    follow(reader, text, 0)
}

/// The size, the filled cells and all the cells of each of [`readings`], as in `5x5 24/25`.
fn summaries(text: &str) -> Vec<String> {
    let verdicts = readings(Reader::new(), text)
        .into_iter()
        .map(|board| board.verify());
    verdicts
        .map(|verdict| format!("{} {}/{}", verdict.size, verdict.filled, verdict.cells))
        .collect()
}

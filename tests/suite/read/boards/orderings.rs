//! Orderings go through the reader of boards.

use tilehop::{Block, Ordering};

use super::samples::*;
use super::*;

/// An ordering that goes along one row and back along the next, so that its first row counts up as
/// labels do.
fn snake(rows: u32, cols: u32) -> Ordering {
    let mut blocks = Vec::new();
    for row in 1..=rows {
        for along in 1..=cols {
            let col = if row % 2 == 1 {
                along
            } else {
                cols + 1 - along
            };
            blocks.push(Block::new(row, col));
        }
    }
    Ordering::new(size(rows, cols), blocks).unwrap()
}

fn rows_of(ordering: &Ordering, cols: u32) -> Rows {
    ordering
        .positions()
        .chunks(cols as usize)
        .map(|row| row.iter().map(u32::to_string).collect())
        .collect()
}

/// Checks that `text` is read as `expected`. A failure shows only the start of a long text.
#[track_caller]
fn assert_reads_as_ordering(text: &str, expected: &Ordering) {
    match text.parse::<Ordering>() {
        Ok(found) => assert!(
            found == *expected,
            "{:.1000}\n{text:.1000}",
            found.to_string()
        ),
        Err(refusal) => panic!("{refusal}\n{text:.1000}"),
    }
}

#[test]
fn an_ordering_is_read_in_every_layout_of_a_board() {
    let along = snake(10, 10);
    let rows_along = rows_of(&along, 10);
    let rows_down: Rows = (0..10)
        .map(|col| rows_along.iter().map(|row| row[col].clone()).collect())
        .collect();
    let down: Ordering = joined(&rows_down, "", " ", "").parse().unwrap();
    for (rows, expected) in [(rows_along, along), (rows_down, down)] {
        let written = expected.to_string();
        let positions: Vec<&str> = written.split_whitespace().collect();
        assert_eq!(positions, rows.concat());
        for text in [delimited_layouts(&rows), spaced_layouts(&rows)].concat() {
            assert_reads_as_ordering(&text, &expected);
        }
    }
}

/// `rows` as CSV below `header`, with labels that count from `first_label`.
fn labelled(rows: &Rows, header: &str, first_label: usize) -> String {
    let body = lines(rows, |index, row| {
        format!("{},{}", first_label + index, row.join(","))
    });
    format!("{header}\n{body}")
}

#[test]
fn a_narrow_or_a_large_ordering_keeps_its_shape() {
    for (height, width) in [(1, 1), (1, 4), (4, 1), (2, 2), (5, 2), (2, 3), (500, 500)] {
        let ordering = snake(height, width);
        let rows = rows_of(&ordering, width);
        let matlab_rows = joined(&rows, "", " ", "").trim().replace('\n', "; ");
        let json_rows = joined(&rows, "[", ",", "],");
        let pandas_labels: String = (0..width).map(|col| format!(",{col}")).collect();
        let r_labels: String = (1..=width).map(|col| format!(",\"V{col}\"")).collect();
        for text in [
            format!("# {height} by {width}\n{ordering}"),
            format!("# Saved: 2024-01-16\n{ordering}"),
            format!("[{matlab_rows}]"),
            format!("{{\"grid\":[{}]}}", json_rows.trim_end_matches([',', '\n'])),
            labelled(&rows, &pandas_labels, 0),
            labelled(&rows, &format!("\"\"{r_labels}"), 1),
        ] {
            assert_reads_as_ordering(&text, &ordering);
        }
    }
}

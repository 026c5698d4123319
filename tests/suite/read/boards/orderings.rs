//! Orderings go through the reader of boards.

use tilehop::{Block, Ordering};

use super::samples::*;
use super::*;

/// Along each row and back along the next, so that the first row counts as labels do.
fn snake(rows: u32, cols: u32) -> (Ordering, Rows) {
    let block = |at: u32| {
        Block::new(
            at / cols + 1,
            if (at / cols).is_multiple_of(2) {
                at % cols + 1
            } else {
                cols - at % cols
            },
        )
    };
    let ordering = Ordering::new(size(rows, cols), (0..rows * cols).map(block)).unwrap();
    let rows = ordering
        .positions()
        .chunks(cols as usize)
        .map(|row| row.iter().map(u32::to_string).collect())
        .collect();
    (ordering, rows)
}

#[test]
fn an_ordering_is_read_in_every_layout_of_a_board() {
    let (ordering, along) = snake(10, 10);
    let down: Rows = (0..10)
        .map(|x| along.iter().map(|row| row[x].clone()).collect())
        .collect();
    for (rows, expected) in [
        (&along, ordering),
        (&down, joined(&down, "", " ", "").parse().unwrap()),
    ] {
        assert_eq!(
            expected.to_string().split_whitespace().collect::<Vec<_>>(),
            rows.concat()
        );
        for text in delimited_layouts(rows)
            .into_iter()
            .chain(spaced_layouts(rows))
        {
            assert_eq!(
                text.parse::<Ordering>().map_err(|error| error.to_string()),
                Ok(expected.clone()),
                "\n{text}"
            );
        }
    }
}

#[test]
fn a_narrow_or_a_large_ordering_keeps_its_shape() {
    for (height, width) in [(1, 1), (1, 4), (4, 1), (2, 2), (5, 2), (2, 3), (500, 500)] {
        let (ordering, rows) = snake(height, width);
        let labels =
            |name: &dyn Fn(u32) -> String| (0..width).map(name).collect::<Vec<_>>().join(",");
        let labelled = |first: usize| {
            lines(&rows, |index, row| {
                format!("{},{}", index + first, row.join(","))
            })
        };
        for text in [
            format!("# {height} by {width}\n{ordering}"),
            format!("# Saved: 2024-01-16\n{ordering}"),
            format!(
                "[{}]",
                joined(&rows, "", " ", "").trim().replace('\n', "; ")
            ),
            format!(
                "{{\"grid\":[{}]}}",
                joined(&rows, "[", ",", "],").trim_end_matches([',', '\n'])
            ),
            format!(",{}\n{}", labels(&|x| x.to_string()), labelled(0)),
            format!(
                "\"\",{}\n{}",
                labels(&|x| format!("\"V{}\"", x + 1)),
                labelled(1)
            ),
        ] {
            let found = text.parse::<Ordering>().map_err(|error| error.to_string());
            assert!(
                found.as_ref() == Ok(&ordering),
                "{:.200}\n{text:.200}",
                format!("{found:?}")
            );
        }
    }
}

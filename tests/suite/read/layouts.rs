//! Boards with slips, in random spellings and layouts. `boards/generated` goes through every layout
//! of a legal board.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tilehop::{Board, Cell, Reader, Request, Square};

use super::boards::readings;
use crate::support::*;

/// A way to write a board as text.
#[derive(Clone, Debug)]
struct Layout {
    empty: &'static str,
    hole: &'static str,
    /// What follows each number.
    fraction: &'static str,
    /// What comes before a row, between its cells, and after it.
    row: (&'static str, &'static str, &'static str),
    is_padded: bool,
    /// The first label of the rows and of the columns.
    labels: Option<usize>,
    /// What comes before the board, and after it.
    around: (&'static str, &'static str),
    /// What ends each line.
    ending: &'static str,
}

impl Layout {
    fn write(&self, grid: &[Vec<Square>]) -> String {
        let rows = self.fields(grid);
        let width = if self.is_padded {
            rows.iter().flatten().map(String::len).max().unwrap_or(0)
        } else {
            0
        };
        let (heading, footing) = self.around;
        let (before, between, after) = self.row;
        let mut text = heading.to_owned();
        for row in rows {
            let fields: Vec<String> = row.iter().map(|field| format!("{field:>width$}")).collect();
            text += &format!("{before}{}{after}{}", fields.join(between), self.ending);
        }
        text + footing
    }

    /// The text of each cell and each label, row by row.
    fn fields(&self, grid: &[Vec<Square>]) -> Vec<Vec<String>> {
        let spell = |square: &Square| match square {
            Square::Step(step) => format!("{step}{}", self.fraction),
            Square::Empty => self.empty.into(),
            Square::Hole => self.hole.into(),
        };
        let mut rows: Vec<Vec<String>> = grid
            .iter()
            .map(|row| row.iter().map(spell).collect())
            .collect();
        if let Some(first) = self.labels {
            for (row, label) in rows.iter_mut().zip(first..) {
                row.insert(0, label.to_string());
            }
            let mut header = vec![String::new()];
            header.extend((first..first + grid[0].len()).map(|label| label.to_string()));
            rows.insert(0, header);
        }
        rows
    }

    /// Whether a cell that is left blank can be seen. It needs a separator or a column of its own,
    /// and after a trailing comma it would be one more cell.
    fn shows_blanks(&self) -> bool {
        let (before, between, after) = self.row;
        let has_separator = !between.trim_matches(' ').is_empty();
        let has_columns =
            self.is_padded && before.is_empty() && self.labels.is_none() && self.ending != "\n\n";
        !after.ends_with(',') && (has_separator || has_columns)
    }
}

fn row_styles() -> Vec<(&'static str, &'static str, &'static str)> {
    vec![
        ("", " ", ""),
        ("  ", "  ", " "),
        ("", ",", ""),
        ("", ", ", ","),
        ("", ";", ""),
        ("", "\t", ""),
        ("\"", "\",\"", "\""),
        ("| ", " | ", " |"),
        ("│", "│", "│"),
        ("[", ", ", "],"),
        ("", " & ", " \\\\"),
        ("// ", " ", ""),
        ("", ",", ","),
    ]
}

fn surroundings() -> Vec<(&'static str, &'static str)> {
    vec![
        ("", ""),
        ("", ""),
        ("My game of 3 May\n", ""),
        ("Board\n=====\n\n", "\nTime: 12 ms\n"),
        ("```text\n", "```\n"),
        ("+-------+\n", "+-------+\n"),
    ]
}

prop_compose! {
    fn layouts()(
        empty in select(vec!["", "0", ".", "_", "-", "NaN"]),
        hole in select(vec!["x", "X", "*"]),
        fraction in select(vec!["", "", "", ".0", ".", ".00"]),
        row in select(row_styles()),
        is_padded in any::<bool>(),
        labels in prop::option::weighted(0.3, 0..2_usize),
        around in select(surroundings()),
        ending in select(vec!["\n", "\n", "\r\n", "\n\n"]),
    ) -> Layout {
        let mut layout = Layout { empty, hole, fraction, row, is_padded, labels, around, ending };
        if empty.is_empty() && !layout.shows_blanks() {
            layout.empty = ".";
        }
        layout
    }
}

/// The rows and columns of a board, which is often square.
fn sides() -> impl Strategy<Value = (u32, u32)> {
    prop_oneof![
        (5..13_u32).prop_map(|side| (side, side)),
        (5..13_u32, 5..13_u32)
    ]
}

prop_compose! {
    /// A tour, a game or a puzzle, perhaps with holes. It may be lost or illegal, or have edges
    /// that no step reaches.
    pub fn boards()(
        (rows, cols) in sides(),
        seed in any::<u64>(),
        share_played in prop_oneof![4 => 0.05..1.3_f64, 1 => Just(0.99)],
        clue_spacing in select(vec![1, 1, 2, 3]),
        holes in select(vec![0, 0, 4]),
        slip in prop::option::weighted(0.3, (any::<Index>(), 1..150_u64)),
        spare_rows in select(vec![0, 0, 0, 1, 3]),
        spare_cols in select(vec![0, 0, 0, 1, 3]),
    ) -> Vec<Vec<Square>> {
        let cells = u64::from(rows * cols);
        let mut squares = Vec::new();
        for step in built(&Request::new(size(rows, cols)).seed(seed)).grid {
            let is_played = step as f64 <= share_played * cells as f64;
            if step > cells - holes {
                squares.push(Square::Hole);
            } else if is_played && (step - 1) % clue_spacing == 0 {
                squares.push(Square::Step(step));
            } else {
                squares.push(Square::Empty);
            }
        }
        if let Some((cell, step)) = slip {
            *cell.get_mut(&mut squares) = Square::Step(step);
        }
        let mut grid: Vec<Vec<Square>> = squares.chunks(cols as usize).map(Vec::from).collect();
        grid.resize(rows as usize + spare_rows, Vec::new());
        for row in &mut grid {
            row.resize(cols as usize + spare_cols, Square::Empty);
        }
        grid
    }
}

pub fn board(grid: &[Vec<Square>]) -> Board {
    let square = |cell: Cell| grid[cell.row() as usize - 1][cell.col() as usize - 1];
    Board::from_fn(size(grid.len() as u32, grid[0].len() as u32), square).unwrap()
}

/// Whether the last cell of each row is empty, and no other is.
fn is_empty_only_in_last_column(grid: &[Vec<Square>]) -> bool {
    grid.iter().all(|row| {
        let first_empty = row.iter().position(|&square| square == Square::Empty);
        first_empty == Some(row.len() - 1)
    })
}

/// Whether the marks of `layout` can give `grid` a second reading, so that a refusal is fair.
fn may_be_in_doubt(grid: &[Vec<Square>], layout: &Layout) -> bool {
    let empties = grid
        .iter()
        .flatten()
        .filter(|&&square| square == Square::Empty)
        .count();
    layout.empty.is_empty()
        || layout.empty == "-"
        || (layout.empty == "0" && empties == 1)
        || (layout.hole == "*" && empties == 0)
}

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn a_random_board_in_a_random_layout_is_the_same_board_or_a_refusal_leads_to_it(
        grid in boards(),
        layout in layouts(),
    ) {
        // Blanks that fill the last column of a full board look like a separator that closes
        // each row.
        let has_blanks = layout.empty.is_empty();
        prop_assume!(!(has_blanks && is_empty_only_in_last_column(&grid)));

        let text = layout.write(&grid);
        let board = board(&grid);
        match text.parse::<Board>() {
            Ok(found) => prop_assert_eq!(found, board, "\n{}", text),
            Err(refusal) => {
                let refusal = refusal.to_string();
                prop_assert!(may_be_in_doubt(&grid, &layout), "{}\n{}", refusal, text);
                let is_too_sparse = has_blanks && refusal.contains("too few cells are filled");
                if !is_too_sparse {
                    let advised = readings(Reader::new(), &text);
                    prop_assert!(advised.contains(&board), "{}\n{}", refusal, text);
                }
            }
        }
    }
}

#[test]
fn size_changes_no_verdict() {
    let plain = Layout {
        empty: ".",
        hole: "x",
        fraction: "",
        row: ("", ",", ""),
        is_padded: false,
        labels: None,
        around: ("", ""),
        ending: "\n",
    };
    for side in [12, 600] {
        let tour = built(&Request::new(size(side, side)));
        let grid: Vec<Vec<Square>> = tour
            .grid
            .chunks(side as usize)
            .map(|row| row.iter().copied().map(Square::Step).collect())
            .collect();
        for layout in [
            Layout {
                ending: "\n\n",
                ..plain
            },
            Layout {
                labels: Some(0),
                ..plain
            },
            Layout {
                row: ("", ",", ","),
                ..plain
            },
            Layout {
                row: ("| ", " | ", " |"),
                labels: Some(1),
                around: ("A tour\n", "Time: 12 ms\n"),
                ..plain
            },
            Layout {
                row: ("", ";", ""),
                fraction: ",0",
                ..plain
            },
            Layout {
                row: ("[", ", ", "],"),
                around: ("grid = [\n", "]\n"),
                ..plain
            },
        ] {
            let verdict = Reader::new()
                .read_one(layout.write(&grid).as_bytes())
                .unwrap()
                .verdict;
            assert!(verdict.is_complete(), "{side} {layout:?}");
            assert_eq!(verdict.size, size(side, side), "{layout:?}");
        }
        let column: String = tour.grid.iter().map(|step| format!("{step}\n")).collect();
        let refusal = column.parse::<Board>().unwrap_err().to_string();
        assert!(refusal.contains("in one column do not show"), "{refusal}");
        assert_eq!(
            readings(Reader::new().size(size(side, side)), &column),
            [board(&grid)]
        );
    }
}

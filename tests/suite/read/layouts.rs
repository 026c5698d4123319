//! Boards with slips, in random spellings and layouts; boards that are easy to misread; and the advice that refusals
//! give. `reading/generated` goes through every layout of a legal board.

use proptest::prelude::*;
use proptest::sample::select;
use tilehop::{Board, Cell, Reader, Request, Square};

use crate::read::boards::readings;
use crate::support::*;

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
    around: (&'static str, &'static str),
    ending: &'static str,
}

impl Layout {
    fn write(&self, grid: &[Vec<Square>]) -> String {
        let cell = |square: &Square| match square {
            Square::Step(step) => format!("{step}{}", self.fraction),
            Square::Empty => self.empty.into(),
            Square::Hole => self.hole.into(),
        };
        let mut rows: Vec<Vec<String>> = grid
            .iter()
            .map(|row| row.iter().map(cell).collect())
            .collect();
        if let Some(first) = self.labels {
            rows.iter_mut()
                .zip(first..)
                .for_each(|(row, label)| row.insert(0, label.to_string()));
            let labels = (first..).take(grid[0].len()).map(|label| label.to_string());
            rows.insert(0, [String::new()].into_iter().chain(labels).collect());
        }
        let width = rows
            .iter()
            .flatten()
            .map(String::len)
            .max()
            .filter(|_| self.is_padded)
            .unwrap_or(0);
        let (before, between, after) = self.row;
        let line = |row: &Vec<String>| {
            let cells: Vec<String> = row.iter().map(|cell| format!("{cell:>width$}")).collect();
            format!("{before}{}{after}{}", cells.join(between), self.ending)
        };
        format!(
            "{}{}{}",
            self.around.0,
            rows.iter().map(line).collect::<String>(),
            self.around.1
        )
    }
}

fn layouts() -> impl Strategy<Value = Layout> {
    let rows = vec![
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
    ];
    let arounds = vec![
        ("", ""),
        ("", ""),
        ("My game of 3 May\n", ""),
        ("Board\n=====\n\n", "\nTime: 12 ms\n"),
        ("```text\n", "```\n"),
        ("+-------+\n", "+-------+\n"),
    ];
    let marks = (
        select(vec!["", "0", ".", "_", "-", "NaN"]),
        select(vec!["x", "X", "*"]),
    );
    let fractions = select(vec!["", "", "", ".0", ".", ".00"]);
    let labels = prop::option::weighted(0.3, 0..2_usize);
    let endings = select(vec!["\n", "\n", "\r\n", "\n\n"]);
    (
        marks,
        fractions,
        select(rows),
        any::<bool>(),
        labels,
        select(arounds),
        endings,
    )
        .prop_map(
            |((empty, hole), fraction, row, is_padded, labels, around, ending)| {
                // A blank cell needs a separator or a column of its own, and after a trailing comma it would be one more.
                let is_shown = !row.2.ends_with(',')
                    && (!row.1.trim_matches(' ').is_empty()
                        || (is_padded && row.0.is_empty() && labels.is_none() && ending != "\n\n"));
                let empty = if empty.is_empty() && !is_shown {
                    "."
                } else {
                    empty
                };
                Layout {
                    empty,
                    hole,
                    fraction,
                    row,
                    is_padded,
                    labels,
                    around,
                    ending,
                }
            },
        )
}

/// A tour, a game or a puzzle, perhaps with holes. It may be lost or illegal, or have edges that no step reaches.
pub fn boards() -> impl Strategy<Value = Vec<Vec<Square>>> {
    let sides = prop_oneof![
        (5..13_u32).prop_map(|side| (side, side)),
        (5..13_u32, 5..13_u32)
    ];
    let share = prop_oneof![4 => 0.05..1.3_f64, 1 => Just(0.99)];
    let slip = prop::option::weighted(0.3, (any::<prop::sample::Index>(), 1..150_u64));
    let unplayed = (select(vec![0, 0, 0, 1, 3]), select(vec![0, 0, 0, 1, 3]));
    (
        sides,
        any::<u64>(),
        share,
        select(vec![1, 1, 2, 3]),
        select(vec![0, 0, 4]),
        slip,
        unplayed,
    )
        .prop_map(
            |((rows, cols), seed, share, every, holes, slip, (below, right))| {
                let cells = u64::from(rows * cols);
                let square = |&step: &u64| match step {
                    _ if step > cells - holes => Square::Hole,
                    _ if step as f64 <= share * cells as f64 && (step - 1) % every == 0 => {
                        Square::Step(step)
                    }
                    _ => Square::Empty,
                };
                let mut squares: Vec<Square> = built(&Request::new(size(rows, cols)).seed(seed))
                    .grid
                    .iter()
                    .map(square)
                    .collect();
                if let Some((cell, step)) = slip {
                    *cell.get_mut(&mut squares) = Square::Step(step);
                }
                let mut grid: Vec<Vec<Square>> =
                    squares.chunks(cols as usize).map(Vec::from).collect();
                grid.resize(rows as usize + below, Vec::new());
                grid.iter_mut()
                    .for_each(|row| row.resize(cols as usize + right, Square::Empty));
                grid
            },
        )
}

pub fn board(grid: &[Vec<Square>]) -> Board {
    let square = |cell: Cell| grid[cell.row() as usize - 1][cell.col() as usize - 1];
    Board::from_fn(size(grid.len() as u32, grid[0].len() as u32), square).unwrap()
}

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn a_random_board_in_a_random_layout_is_the_same_board_or_a_refusal_leads_to_it(grid in boards(), layout in layouts()) {
        let (text, board) = (layout.write(&grid), board(&grid));
        // Blanks that fill the last column of a full board are how a separator that closes each row looks.
        let ends_in_only_blank = |row: &Vec<Square>| row.iter().position(|&square| square == Square::Empty) == Some(row.len() - 1);
        prop_assume!(!layout.empty.is_empty() || !grid.iter().all(ends_in_only_blank));
        let Err(refusal) = text.parse::<Board>() else {
            prop_assert_eq!(text.parse::<Board>().unwrap(), board, "\n{}", text);
            return Ok(());
        };
        let empties = grid.iter().flatten().filter(|&&square| square == Square::Empty).count();
        let may_be_in_doubt = layout.empty.is_empty()
            || (layout.empty == "0" && empties == 1)
            || (layout.hole == "*" && empties == 0)
            || layout.empty == "-";
        prop_assert!(may_be_in_doubt, "{}\n{}", refusal, text);
        let is_too_sparse = layout.empty.is_empty() && refusal.to_string().contains("too few cells are filled");
        prop_assert!(is_too_sparse || readings(Reader::new(), &text).contains(&board), "{}\n{}", refusal, text);
    }
}

#[test]
fn boards_that_are_easy_to_misread_get_their_verdict_or_its_cause() {
    for line in data("layouts/EXPECTED.tsv").lines().skip(1) {
        let [file, options, verdict, note, cause] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let ran = run(
            &format!("verify --json tests/data/layouts/{file} {options}"),
            "",
        );
        if ran.code == 2 {
            assert!(
                !cause.is_empty() && ran.err.rsplit(file).next().unwrap().contains(cause),
                "{file}: {}",
                ran.err
            );
        } else {
            let [found, rows, cols, filled, cells] = ["verdict", "rows", "cols", "filled", "cells"]
                .map(|key| json(&ran.out)[key].to_string());
            assert_eq!(
                format!("{} {rows}x{cols} {filled}/{cells}", found.trim_matches('"')),
                verdict,
                "{file}"
            );
            assert!(ran.err.contains(note), "{file}: {}", ran.err);
        }
    }
}

#[test]
fn following_the_advice_of_a_refusal_gives_the_board() {
    let with = |mark: &str| {
        format!(
            "My board\n1 . . 2 .\n. {mark} . . .\n{}",
            ". . . . .\n".repeat(3)
        )
    };
    for (text, advice, cells) in [
        (with("o"), "--holes o", 24),
        (with(".").replace('.', "?"), "--empty '?'", 25),
        (with("-1"), "--holes -", 24),
        (
            with(".").replace('\n', " ").replace("My board", ""),
            "--size",
            25,
        ),
    ] {
        let refused = run("verify -", text.as_str());
        assert!(
            refused.code == 2 && refused.err.contains(advice) && !refused.err.contains("My"),
            "{}",
            refused.err
        );
        let options = advice.replace('\'', "").replace("--size", "--size 5");
        let verdict = json(&run(&format!("verify - --json {options}"), text).out);
        assert_eq!(
            (&verdict["filled"], &verdict["cells"]),
            (&2.into(), &cells.into()),
            "{advice}"
        );
    }
}

#[test]
fn commas_between_zeros_are_not_always_decimal() {
    for row in ["0,0,x,0,0\n", "x,0,0,.,0\n", "0,0,_,0,0\n"] {
        assert_eq!(
            Reader::new()
                .read_one(row.repeat(5).as_bytes())
                .unwrap()
                .verdict
                .size,
            size(5, 5),
            "{row}"
        );
    }
    let list = Reader::new()
        .read_one("0,0 3,0\n6,0 9,0\n12,0 15,0\n18,0 21,0".as_bytes())
        .unwrap()
        .verdict;
    assert_eq!((list.filled, list.fault()), (8, None));
}

#[test]
fn a_list_of_rows_that_breaks_off_has_a_note() {
    let rows = "[[1,0,0,2,0],\n[0,0,0,0,0],\n[0,0,0,0,0],\n[0,0,0,3,0]";
    for (ending, is_noted) in [(",", true), ("", true), ("]", false)] {
        let notes = Reader::new()
            .read_one(format!("{rows}{ending}").as_bytes())
            .unwrap()
            .notes;
        assert_eq!(
            notes.iter().any(|note| note.contains("never closed")),
            is_noted,
            "{ending}"
        );
    }
}

#[test]
fn a_large_r_matrix_is_read_if_it_is_in_one_part() {
    let tour = built(&Request::new(size(400, 400)));
    let part = |cols: std::ops::Range<usize>| {
        let header: String = cols.clone().map(|x| format!(" [,{}]", x + 1)).collect();
        let rows = tour.grid.chunks(400).enumerate().map(|(y, row)| {
            format!(
                "[{},]{}\n",
                y + 1,
                row[cols.clone()]
                    .iter()
                    .map(|step| format!(" {step:15}"))
                    .collect::<String>()
            )
        });
        format!("{header}\n{}", rows.collect::<String>())
    };
    assert!(
        Reader::new()
            .read_one(part(0..400).as_bytes())
            .unwrap()
            .verdict
            .is_complete()
    );
    for width in [200, 10] {
        let parts: String = (0..400)
            .step_by(width)
            .map(|x| part(x..x + width))
            .collect();
        let refusal = Reader::new()
            .read_one(parts.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(refusal.contains("in one part"), "{refusal}");
    }
}

#[test]
fn a_large_game_with_blank_cells_is_in_doubt_if_a_comma_ends_every_row() {
    let tour = built(&Request::new(size(600, 600)));
    let field = |&step: &u64| {
        if step % 10 == 0 {
            ",".into()
        } else {
            format!("{step},")
        }
    };
    let text: String = tour
        .grid
        .chunks(600)
        .map(|row| row.iter().map(field).collect::<String>() + "\n")
        .collect();
    let sizes: Vec<_> = readings(Reader::new(), &text)
        .iter()
        .map(Board::size)
        .collect();
    assert_eq!(sizes, [size(600, 601), size(600, 600)]);
}

#[test]
fn a_missing_value_means_the_same_in_every_format() {
    let [list, array] =
        ["nulls.json", "nan.npy"].map(|file| stdout(&format!("draw tests/data/layouts/{file}")));
    let text = run("draw -", list.replace('.', "NA")).out;
    assert!(list.contains('.') && list == array && list == text);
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
            assert!(
                verdict.is_complete() && verdict.size == size(side, side),
                "{side} {layout:?}"
            );
        }
        let column: String = tour.grid.iter().map(|step| format!("{step}\n")).collect();
        assert!(
            column
                .parse::<Board>()
                .unwrap_err()
                .to_string()
                .contains("in one column do not show")
        );
        assert_eq!(
            readings(Reader::new().size(size(side, side)), &column),
            [board(&grid)]
        );
    }
}

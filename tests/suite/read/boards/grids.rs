//! The layouts of a grid.

use tilehop::{Format, Output};

use super::samples::*;
use super::*;

#[test]
fn every_layout_gives_the_same_board() {
    for (played, empty) in [
        (100, ""),
        (98, "0"),
        (60, "."),
        (30, "_"),
        (30, "NA"),
        (30, "-"),
        (2, "0"),
        (0, "0"),
        (90, ""),
        (70, ""),
    ] {
        let rows = rows(played, empty);
        let mut texts = delimited_layouts(&rows);
        let has_blank_cells = empty.is_empty() && played < 100;
        if !has_blank_cells {
            texts.extend(spaced_layouts(&rows));
        }
        for text in texts {
            assert_reads_as(&text, played);
        }
    }
}

/// The sample tour, with each step written by `spell`.
fn spelled(spell: impl Fn(u64) -> String) -> Rows {
    let grid = sample_tour().grid;
    grid.chunks(10)
        .map(|row| row.iter().copied().map(&spell).collect())
        .collect()
}

#[test]
fn every_spelling_of_the_steps_gives_the_same_board() {
    for rows in [
        spelled(|step| format!("{step:03}")),
        spelled(|step| format!("{step}.")),
        spelled(|step| format!("{:.18e}", step as f64)),
    ] {
        assert_reads_as(&joined(&rows, "", " ", ""), 100);
    }
    let tour = rows(100, "");
    for prefix in ["# ", "% ", " * "] {
        assert_reads_as(&joined(&tour, prefix, " ", ""), 100);
    }

    let dashes = "- ".repeat(10);
    let game = plain_grid(60, ".");
    assert_reads_as(&format!("{dashes}\n{game}{dashes}"), 60);
    assert_reads_as(&joined(&rows(60, "0"), ",", ",", ","), 60);

    let blank = "|".repeat(11);
    let rule = ":-:|".repeat(10);
    let table = joined(&tour, "| ", " | ", " |");
    assert_reads_as(&format!("{blank}\n|{rule}\n{table}{blank}"), 100);

    let with_byte_order_mark = format!("\u{feff}{}", joined(&tour, "", "\t", "\r"));
    let utf16: Vec<u8> = with_byte_order_mark
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let found = Reader::new().read_one(utf16.as_slice()).unwrap();
    assert!(found.verdict.is_complete());
}

#[test]
fn json_may_be_indented_or_spell_whole_numbers_with_a_point() {
    let tour = sample_tour().text(Output::new(Format::Json));
    let with_points = tour
        .replace(":10,", ":10.0,")
        .replace(":1,", ":1.0,")
        .replace("100", "100.0");
    assert_reads_as(&with_points, 100);
    let indented = serde_json::to_string_pretty(&json(&tour)).unwrap();
    assert_reads_as(&indented.replace("\n  ", "\n        "), 100);
}

#[test]
fn thousands_may_be_grouped_within_a_field() {
    let tour = built(&Request::new(size(35, 35)));
    for (quote, separator) in [("\"", ","), ("", "\t"), ("", ";")] {
        let field = |&step: &u64| match step {
            1000.. => format!("{quote}1,{:03}{quote}", step - 1000),
            _ => step.to_string(),
        };
        let rows: Rows = tour
            .grid
            .chunks(35)
            .map(|row| row.iter().map(field).collect())
            .collect();
        let board: Board = joined(&rows, "", separator, "").parse().unwrap();
        assert_eq!(numbers(&board.to_string()), tour.grid, "{separator}");
    }
}

#[test]
fn an_edge_is_never_dropped_for_the_sake_of_the_verdict() {
    let tour = csv(100, "");
    let game = csv(90, "");
    let spaced = tour.replace(',', " ");
    let blank = ",,,,,,,,,\n";
    let count = counting(1).join(",") + "\n";
    // A text with two readings is refused, and the refusal's advice leads to each of them.
    for (text, expected) in [
        (tour.replace('\n', ",\n"), &["10x10 100/100"][..]),
        (
            tour.replace('\n', ",,\n"),
            &["10x12 100/120", "10x10 100/100"],
        ),
        (
            lines(&rows(100, ""), |_, row| row[1..].join(",") + ","),
            &["10x10 90/100", "10x9 90/90"],
        ),
        (
            format!("{blank}{tour}"),
            &["11x10 100/110", "10x10 100/100"],
        ),
        (
            tour.replace('\n', &format!("\n{blank}")),
            &["20x10 100/200", "10x10 100/100"],
        ),
        (
            format!("{spaced}{}", "- ".repeat(10)),
            &["11x10 100/110", "10x10 100/100"],
        ),
        (
            joined(&rows(100, ""), "- ", " ", ""),
            &["10x11 100/110", "10x10 100/100"],
        ),
        (
            format!("Title{blank}{blank}{game}"),
            &["11x10 90/110", "10x10 90/100"],
        ),
        (format!("Title{blank}{blank}{tour}"), &["10x10 100/100"]),
        (game.replace('\n', ",\n"), &["10x11 90/110", "10x10 90/100"]),
        (format!("{game}{blank}"), &["11x10 90/110"]),
        (
            format!("{tour}{}\n", counting(101).join(",")),
            &["11x10 110/110"],
        ),
        (format!("{count}{tour}"), &["10x10 100/100"]),
        (format!("{count}{}", csv(4, "0")), &["10x10 4/100"]),
        (
            "1 2 3 4 5\n".to_owned() + &". . . . .\n".repeat(4),
            &["5x5 5/25", "4x5 0/20"],
        ),
    ] {
        assert_eq!(summaries(&text), expected, "\n{text}");
    }
}

#[test]
fn blanks_in_fixed_columns_are_empty_cells() {
    for played in [99, 70, 12] {
        let rows = rows(played, "");
        let expected: Board = csv(played, "").parse().unwrap();
        let right_aligned = lines(&rows, |_, row| padded(row, 3));
        for text in [right_aligned, left_aligned(&rows)] {
            let reader = Reader::new().size(size(10, 10));
            let found = reader.read_one(text.as_bytes()).unwrap();
            assert_eq!(found.into_board().unwrap(), expected, "\n{text}");

            // A board that is mostly filled shows its columns, so it needs no stated size.
            if played > 50 {
                assert_reads_as(&text, played);
                let trimmed: String = text
                    .lines()
                    .map(|line| format!("{}\n", line.trim_end()))
                    .collect();
                assert_reads_as(&trimmed, played);
            }
        }
    }
}

#[test]
fn blank_cells_keep_their_columns() {
    let game = "1,,,2,\n,,,,\n,,,,\n,,,3,\n,,,,10";
    let along_the_top = format!(
        "1,,,2,,,3,,,4\n,,,,,,,,,\n,,,,,,,5,,\n{}",
        ",,,,,,,,,\n".repeat(7)
    );
    let in_columns = |line: &str| {
        line.split(',')
            .map(|cell| format!("{cell:>3}"))
            .collect::<String>()
            + "\n"
    };
    for (text, expected) in [
        // pandas gives each column its own width.
        (
            "   0 1 2  3   4\n0  1      2    \n1              \n2              \n3         3    \n4            10",
            game,
        ),
        (
            "-- -- -- -- --\n 1        2   \n              \n              \n          3   \n            10\n-- -- -- -- --",
            game,
        ),
        (
            "| 1|  |  | 2|  \n|  |  |  |  |  \n|  |  |  |  |  \n|  |  |  | 3|  \n|  |  |  |  |10",
            game,
        ),
        (
            "|---|---|---|---|\n| - | - | - | - |\n| 1 | - | - | 2 |\n| - | - | - | - |",
            ",,,\n1,,,2\n,,,",
        ),
        // Steps that count along a row are no header.
        (
            &along_the_top.lines().map(in_columns).collect::<String>(),
            &along_the_top,
        ),
    ] {
        assert_eq!(
            text.parse::<Board>().unwrap(),
            expected.parse().unwrap(),
            "\n{text}"
        );
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_line() {
    let plain = plain_grid(100, "");
    for (text, line, cause) in [
        (plain.replace('\n', " "), 1, "on one line"),
        (plain.replace(' ', "\n"), 1, "in one column"),
        (
            joined(&rows(50, "."), "# ", " ", ""),
            1,
            "a cell or a comment",
        ),
        (
            format!("\n{}", plain.replacen(' ', " abc ", 1).replacen(' ', "", 1)),
            2,
            "abc",
        ),
        (format!("{plain}1 2 3 4 9 9 9\n"), 11, "7 cells"),
        (plain.replacen('\n', "\nand so on\n", 1), 2, "and"),
        (plain.replacen(' ', " -", 1), 1, "not a step"),
        (plain.replacen(' ', ".5 ", 1), 1, "not a step"),
        ("[[1 2 ... 4]\n [5 6 ... 8]]".into(), 1, "left out"),
        ("[[1, 2, 3],\n [4, 5".into(), 2, "never closed"),
        ("n/a,1\n1,4\n4,4\n".into(), 1, "n/a"),
        ("1,1\n１,4\n4,4\n".into(), 2, "plain digits"),
        ("about 1,1\n1,4\n4,4\n".into(), 1, "about"),
        (plain.replacen('\n', " <- the top row\n", 1), 1, "<-"),
        (
            "0 . . 1\n. . . .\n. . . .\n. . . 2".into(),
            1,
            "`from_zero(true)`",
        ),
        (format!("1\n{plain}"), 1, "not a row"),
        (
            " 1        2\n\n    5     6  7\n 4        3".into(),
            2,
            "empty line",
        ),
        (",,about 1,,,2,\n,,,,,,\n,,,,,3,\n,,,,,,".into(), 1, "about"),
        ("Tours found:\n25\n".into(), 2, "only the number 25"),
        ("..12..\n.10...\n...11.\n......".into(), 1, "run together"),
        (
            "[,1] [,2] [,3] [,4]\n[1,]    1              2\n[2,]".into(),
            2,
            "do not stand below it",
        ),
        (
            format!("7\n{}", lines(&rows(100, ""), |_, row| padded(row, 4))),
            1,
            "not a row",
        ),
        (
            lines(&rows(100, ""), |index, row| {
                padded(row, 4) + if index == 4 { "  17" } else { "" }
            }),
            5,
            "11 cells",
        ),
        ("1 . . 2\n. . .\n. . . .\n. . . .".into(), 2, "3 cells"),
        ("1,,,2,\n,,,,\n,,o,,\n,,,,".into(), 3, "\"o\""),
        ("o,,,,\n1,,,2,\n,,,,\n,,,,".into(), 1, "\"o\""),
        ("n/a,,,2,\n,,,,\n,,,3,\n,,,,".into(), 1, "n/a"),
        ("1\0 \x002\0".into(), 1, "UTF-16"),
        ("North South\n".into(), 1, "North"),
        (format!("{plain}\n{plain}"), 12, "second board"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}: ")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
    let on_one_line = plain.replace('\n', " ");
    let with_size = Reader::new().size(size(10, 10));
    let found = with_size.read_one(on_one_line.as_bytes()).unwrap();
    assert!(found.verdict.is_complete());
}

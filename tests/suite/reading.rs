//! Boards as people save and paste them. Each layout is made here, from a board of our own.

use proptest::prelude::*;
use tilehop::{Board, Cell, Error, Found, Reader, Request, Square, Standing};

use crate::checker;
use crate::support::*;

type Rows = Vec<Vec<String>>;

/// A 10x10 tour's first `played` steps, with `empty` in the other cells.
fn rows(played: u64, empty: &str) -> Rows {
    let tour = built(&Request::new(size(10, 10)).seed(5));
    tour.grid
        .chunks(10)
        .map(|row| {
            row.iter().map(|&step| if step <= played { step.to_string() } else { empty.into() }).collect()
        })
        .collect()
}

fn lines(rows: &Rows, line: impl Fn(usize, &[String]) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| line(index, row) + "\n").collect()
}

fn joined(rows: &Rows, before: &str, separator: &str, after: &str) -> String {
    lines(rows, |_, row| format!("{before}{}{after}", row.join(separator)))
}

fn padded(row: &[String], width: usize) -> String {
    row.iter().map(|cell| format!("{cell:>width$}")).collect()
}

fn counting(from: usize) -> Vec<String> {
    (from..from + 10).map(|label| label.to_string()).collect()
}

/// Layouts in which an empty field is a cell.
fn delimited_layouts(rows: &Rows) -> Vec<String> {
    let (table, rule, blank) = (
        joined(rows, "| ", " | ", " |"),
        format!("|{}\n", "---|".repeat(10)),
        format!("{}\n", "|".repeat(11)),
    );
    let box_rule = format!("+{}\n", "---+".repeat(10));
    vec![
        joined(rows, "", ",", ""),
        joined(rows, "", ";", "\r"),
        joined(rows, "", "\t", ""),
        joined(rows, "", ", ", ""),
        joined(rows, "\"", "\",\"", "\""),
        format!("My game,,,,,,,,,\n{}", joined(rows, "", ",", "")),
        format!(
            ",{}\n{}",
            counting(0).join(","),
            lines(rows, |index, row| format!("{index},{}", row.join(",")))
        ),
        format!(
            "\"\",A,B,C,D,E,F,G,H,I,J\n{}",
            lines(rows, |index, row| format!("\"{}\",{}", index + 1, row.join(",")))
        ),
        format!("{blank}{rule}{table}"),
        format!("{blank}{}{table}{blank}", rule.replace("---", ":-:")),
        format!("{blank}{}{table}", rule.replace("---", "-")),
        table.replacen('\n', &format!("\n{rule}"), 1).replace(" 1 ", " **1** "),
        format!("| {} |\n{rule}{table}", counting(1).join(" | ")),
        format!("{box_rule}{}", table.replace('\n', &format!("\n{box_rule}"))),
        format!("{box_rule}{}", table.replace('\n', &format!("\n{blank}{box_rule}"))),
        format!("{}\n{table}", " ___".repeat(10)),
        format!("┌──┬──┐\n{}└──┴──┘\n", joined(rows, "│", "│", "│")),
    ]
}

fn spaced_layouts(rows: &Rows) -> Vec<String> {
    let plain = lines(rows, |_, row| padded(row, 4));
    let nested = |separator: &str, between: &str| {
        rows.iter().map(|row| format!("[{}]", row.join(separator))).collect::<Vec<_>>().join(between)
    };
    let r_part = |cols: std::ops::Range<usize>| {
        let header: String = cols.clone().map(|col| format!(" [,{}]", col + 1)).collect();
        format!(
            "##      {header}\n{}",
            lines(rows, |index, row| format!(
                "## {:>5}{}",
                format!("[{},]", index + 1),
                padded(&row[cols.clone()], 5)
            ))
        )
    };
    vec![
        plain.clone(),
        plain.trim().into(),
        plain.replace('\n', "\n\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', "\u{a0}"),
        format!("\u{feff}\n\nSolution 1 of 3 (10 x 10):\n=====\n\n{plain}\nfound in 0.2 s\n"),
        format!("10 x 10 board\n{plain}"),
        format!("10 10\n{plain}"),
        format!("# 2024\n{plain}"),
        format!("```text\n{plain}```\n"),
        joined(rows, "// ", " ", ""),
        joined(rows, "> ", " ", ""),
        joined(rows, "", " \t ", "  "),
        lines(rows, |_, row| padded(row, 3)),
        lines(rows, |_, row| row.iter().map(|cell| format!("{cell:<3}")).collect()),
        lines(rows, |_, row| format!("|{} |{} |", padded(&row[..5], 4), padded(&row[5..], 4))),
        lines(rows, |_, row| row.iter().map(|cell| format!("[{cell:>3}]")).collect()),
        lines(rows, |index, row| format!("Row {}: {}", index + 1, row.join(" "))),
        format!(
            "  {}\n{}",
            padded(&counting(1), 4),
            lines(rows, |index, row| format!("{:2}{}", index + 1, padded(row, 4)))
        ),
        format!(
            "{}    +-----\n     {}",
            lines(rows, |index, row| format!("{index:03} |{}", padded(row, 4))),
            padded(&counting(0), 4)
        ),
        format!(
            "{}   a b c d e f g h i j",
            lines(rows, |index, row| format!("{:2} {}", 10 - index, row.join(" ")))
        ),
        r_part(0..10),
        format!("[{}]", joined(rows, "", " ", "").trim().replace('\n', "; ")),
        format!("{plain}\n[10 rows x 10 columns]\n"),
        format!(
            "x{}\n{}",
            padded(&counting(1), 4),
            lines(rows, |index, row| format!("{} {}", index + 1, padded(row, 4)))
        ),
        r_part(0..7) + &r_part(7..10),
        format!("[{}]", nested(" ", "\n ")),
        format!("[{}]", nested(",", ",")),
        format!("grid = [\n{},\n]\n", nested(", ", ",\n")),
        format!("[\n{}\n]", nested(",\n", ",\n")),
        format!("array([{}], dtype=int32)", nested(", ", ",\n       ")),
    ]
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
    let found = text.parse::<Board>().unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(found, Board::from_fn(size(10, 10), square).unwrap(), "\n{text}");
}

#[test]
fn every_layout_gives_the_same_board() {
    for (played, empty) in [
        (100, ""),
        (99, "0"),
        (60, "."),
        (30, "_"),
        (30, "NA"),
        (30, "-"),
        (2, "0"),
        (0, "0"),
        (99, ""),
        (30, ""),
        (1, ""),
    ] {
        let rows = rows(played, empty);
        let spaced = if empty.is_empty() && played < 100 { Vec::new() } else { spaced_layouts(&rows) };
        delimited_layouts(&rows).into_iter().chain(spaced).for_each(|text| assert_reads_as(&text, played));
    }
}

#[test]
fn every_spelling_of_the_steps_gives_the_same_board() {
    let spelled = |spell: &dyn Fn(u64) -> String| -> Rows {
        rows(100, "")
            .iter()
            .map(|row| row.iter().map(|step| spell(step.parse().unwrap())).collect())
            .collect()
    };
    for rows in [
        spelled(&|step| format!("{step:03}")),
        spelled(&|step| format!("{:02}", step - 1)),
        spelled(&|step| format!("{step}.")),
        spelled(&|step| format!("{:.18e}", step as f64)),
    ] {
        assert_reads_as(&joined(&rows, "", " ", ""), 100);
    }
    for prefix in ["# ", "-- ", " * "] {
        assert_reads_as(&joined(&rows(100, ""), prefix, " ", ""), 100);
    }
    assert_reads_as(&format!("{0}\n{1}{0}", "- ".repeat(10), joined(&rows(60, "."), "", " ", "")), 60);
    assert_reads_as(&joined(&rows(100, ""), ",", ",", ","), 100);

    let utf16: Vec<u8> = format!("\u{feff}{}", joined(&rows(100, ""), "", "\t", "\r"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert!(Reader::new().read_one(utf16.as_slice()).unwrap().verdict.is_complete());
}

#[test]
fn a_spreadsheets_blank_edges_are_a_frame_only_if_that_leaves_a_square() {
    let game = joined(&rows(90, ""), "", ",", "");
    for text in [
        format!("Title,,,,,,,,,\n,,,,,,,,,\n{game}"),
        game.replace('\n', ",\n"),
        game + ",,,,,,,,,\n,,,,,,,,,\n",
    ] {
        assert_reads_as(&text, 90);
        assert!(read(&text).unwrap().notes.iter().any(|note| note.contains("`size(")));
    }
    let last_column_unplayed = lines(&rows(100, ""), |_, row| row[..9].join(",") + ",");
    assert_eq!(read(&last_column_unplayed).unwrap().verdict.cells, 100);
}

#[test]
fn json_may_be_indented_or_spell_whole_numbers_with_a_point() {
    let tour = built(&Request::new(size(10, 10)).seed(5)).text(tilehop::Output::new(tilehop::Format::Json));
    assert_reads_as(&tour.replace(":10,", ":10.0,").replace(":1,", ":1.0,").replace("100", "100.0"), 100);
    assert_reads_as(&serde_json::to_string_pretty(&json(&tour)).unwrap().replace("\n  ", "\n        "), 100);
}

#[test]
fn lists_of_cells_count_from_0_or_1() {
    let path = built(&Request::new(size(10, 10)).seed(5)).path;
    for (base, (open, comma, close), between) in [
        (0, ("{", ",", "}"), ","),
        (1, ("(", ", ", ")"), " -> "),
        (0, ("[", ",", "]"), ",\n"),
        (1, ("", ",", ""), " "),
        (0, ("", " ", ""), "\n"),
    ] {
        let pairs: Vec<String> = path
            .iter()
            .map(|(row, col)| format!("{open}{}{comma}{}{close}", row - 1 + base, col - 1 + base))
            .collect();
        assert_reads_as(&pairs.join(between), 100);
    }
    let stated = Reader::new().size(size(10, 10)).read_one("row,col\n1,1\n1,4\n".as_bytes()).unwrap().verdict;
    assert_eq!((stated.cells, stated.filled), (100, 2));
    let fault = read("1,1\n1,4\n4,4\n4,1\n1,1\n").unwrap().verdict.fault().unwrap();
    assert_eq!(fault.to_string(), "step 5 repeats the cell 1,1, which step 1 has taken");
}

#[test]
fn marks_mean_what_the_board_or_the_options_say() {
    let shape = |marks: &str| format!("{marks}\n").repeat(4);
    for (marks, holes, cells, advice) in [
        (". . . .", None, 16, Some("`holes(.)`")),
        ("X . # *", None, 4, Some("`empty(x)`")),
        (". 0 0 .", None, 8, Some("`empty(.)`")),
        (". _ - .", None, 8, Some("`empty(.)`")),
        (". 0 0 .", Some('x'), 16, None),
        (". 0 0 0", Some('0'), 4, None),
        ("o . . .", Some('o'), 12, None),
        ("# . . .", Some('#'), 12, None),
        ("# . . . .", Some('x'), 16, None),
    ] {
        let found = Reader::new().holes(holes).read_one(shape(marks).as_bytes()).unwrap();
        let advised = found.notes.iter().flat_map(|note| note.split(' ')).find(|word| word.ends_with(")`"));
        assert_eq!((found.verdict.cells, advised), (cells, advice), "{marks}");
    }
    let from_zero = lines(&rows(100, ""), |_, row| {
        row.iter().map(|step| format!(" {}", step.parse::<u32>().unwrap() - 1)).collect()
    });
    assert!(read(&from_zero).unwrap().notes[0].contains("`from_zero(false)`"));
    assert_eq!(Reader::new().from_zero(false).read_one(from_zero.as_bytes()).unwrap().verdict.filled, 99);
}

#[test]
fn what_is_ambiguous_is_refused_with_its_line() {
    let plain = joined(&rows(100, ""), "", " ", "");
    for (text, line, cause) in [
        (plain.replace('\n', " "), 1, "on one line"),
        (plain.replace(' ', "\n"), 1, "in one column"),
        (joined(&rows(50, "."), "# ", " ", ""), 1, "comment or a hole"),
        (format!("\n{}", plain.replacen(' ', " abc ", 1).replacen(' ', "", 1)), 2, "abc"),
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
        ("0 . . 1\n. . . .\n. . . .\n. . . 2".into(), 1, "`from_zero(true)`"),
        ("North South\n".into(), 1, "North"),
        (format!("{plain}\n{plain}"), 12, "second board"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}: ")) && message.contains(cause), "{message}");
    }
    assert!(
        Reader::new()
            .size(size(10, 10))
            .read_one(plain.replace('\n', " ").as_bytes())
            .unwrap()
            .verdict
            .is_complete()
    );
}

#[test]
fn verdicts_name_the_first_fault() {
    let with_top = |top: &str| read(&format!("{top}\n{}", ". . . . .\n".repeat(4))).unwrap().verdict;
    for (top, message) in [
        ("1 2 3 4 5", "step 2 at 1,2 is not a legal hop from step 1 at 1,1"),
        ("1 2 . 2 .", "step 2 is repeated: it is at both 1,2 and 1,4"),
        ("1 . 26 2 .", "step 26 at 1,3 is too large: the board has 25 cells"),
    ] {
        assert_eq!(with_top(top).fault().unwrap().to_string(), message);
    }
    assert_eq!(with_top("1 9 . 2 .").standing, Standing::Clues);
    assert!(matches!(with_top("1 . . 2 .").standing, Standing::Game { stuck: false, .. }));
    assert!(matches!(
        read(&data("puzzles/game-7x7-10.txt")).unwrap().verdict.standing,
        Standing::Game { stuck: true, .. }
    ));
    let in_reading_order =
        read("1 2 3 4 5\n6 7 8 9 10\n11 12 13 14 15\n16 17 18 19 20\n21 22 23 24 25").unwrap().verdict;
    assert_eq!((in_reading_order.cells, in_reading_order.fault().unwrap().step()), (25, 2));
}

#[test]
fn each_board_of_a_file_gets_a_verdict() {
    for (side, format) in
        [1, 6].into_iter().flat_map(|side| ["grid", "csv", "json", "path"].map(|format| (side, format)))
    {
        let ran = run("verify -", stdout(&format!("tour {side} -n 3 --format {format}")));
        assert_eq!((ran.code, ran.out.matches("complete").count()), (0, 3), "{side} {format}");
    }
    let (whole, part) = (joined(&rows(100, ""), "", " ", ""), joined(&rows(9, "0"), "", " ", ""));
    let ran = run("verify - --json", format!("{part}\n{whole}").replace('\n', "\n\n"));
    assert_eq!(
        (ran.code, ran.out.lines().map(|line| json(line)["filled"].clone()).collect::<Vec<_>>()),
        (1, vec![9.into(), 100.into()])
    );
    assert_eq!(run("verify -", format!("{whole}\n1 2 3\n4 5 6 7\n")).code, 2);
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn arbitrary_text_never_panics(
        text in prop_oneof![r#"[0-9]{0,2}([ ,;|\t]{0,2}[-0-9.x#_]{0,2}[\n\[\]]?){0,60}"#, r#"[-0-9 \n\r\t,.|#\[\]{}()":+*é│a]{0,80}"#, "\\PC{0,40}"],
        (holes, from_zero) in (prop::option::of(prop::sample::select(vec!['.', '0', '#', 'é'])), any::<Option<bool>>()),
        stated in prop::option::weighted(0.2, (1..5_u32, 1..5_u32)),
    ) {
        let reader = Reader::new().holes(holes).from_zero(from_zero).size(stated.map(|(rows, cols)| size(rows, cols)));
        if let Ok(found) = reader.read_one(text.as_bytes()) {
            prop_assert!(found.verdict.filled <= found.verdict.cells);
        }
        prop_assert!(tilehop::Library::check(text.as_bytes()).map_or(true, |report| report.tiles > 0));
    }

    #[test]
    fn a_mutated_tour_is_complete_only_if_it_is_still_the_tour(
        layout in any::<prop::sample::Index>(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop::sample::select(&b"0123456789 ,|\n.[]-"[..])), 1..4),
    ) {
        static SAMPLES: std::sync::LazyLock<(Board, Vec<Vec<u8>>)> = std::sync::LazyLock::new(|| {
            let (tour, rows) = (built(&Request::new(size(10, 10)).seed(5)), rows(100, ""));
            let ours = [tilehop::Format::Json, tilehop::Format::Npy, tilehop::Format::Path].map(|format| tour.bytes(tilehop::Output::new(format)));
            let theirs = delimited_layouts(&rows).into_iter().chain(spaced_layouts(&rows)).map(String::into_bytes);
            (joined(&rows, "", " ", "").parse().unwrap(), theirs.chain(ours).collect())
        });
        let mut bytes = layout.get(&SAMPLES.1).clone();
        for (at, kind, byte) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..at + kind.min(1), (kind < 2).then_some(byte));
        }
        if let Ok(found) = Reader::new().from_zero(false).read_one(bytes.as_slice()) && found.verdict.is_complete() {
            let board = found.into_board().unwrap();
            let steps: Vec<u64> = cells(board.size()).map(|cell| board.get(cell).step().unwrap_or(0)).collect();
            checker::check(board.size().cols() as usize, &steps);
            prop_assert_eq!(&board, &SAMPLES.0);
        }
    }
}

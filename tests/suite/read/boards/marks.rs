//! What marks mean, and the verdicts that follow.

use tilehop::Standing;

use super::*;

#[test]
fn a_mark_has_its_usual_meaning_or_a_note() {
    for (marks, reader, cells, advice) in [
        (". . . .", Reader::new(), 16, None),
        ("0 0 0 0", Reader::new(), 16, None),
        ("x . . .", Reader::new(), 12, None),
        (". # . .", Reader::new(), 12, Some(Advice::Empty(Some('#')))),
        (". 0 0 0", Reader::new(), 12, Some(Advice::Empty(Some('.')))),
        (
            "null 0 0 0",
            Reader::new(),
            12,
            Some(Advice::Empty(Some('_'))),
        ),
        ("0 1 1 1", Reader::new(), 12, Some(Advice::Holes(Some('1')))),
        ("0 255 255 255", Reader::new().holes('0'), 12, None),
        ("0 1 1 1", Reader::new().holes('1'), 4, None),
        ("0111", Reader::new(), 12, Some(Advice::Holes(Some('1')))),
        (
            ".###",
            Reader::new().empty('#'),
            12,
            Some(Advice::Holes(Some('x'))),
        ),
        (". 0 0 .", Reader::new().holes('x'), 16, None),
        (". 0 0 0", Reader::new().holes('0'), 4, None),
        ("o . . .", Reader::new().holes('o'), 12, None),
        ("# . . .", Reader::new().holes('#'), 12, None),
        ("# . . . .", Reader::new().holes('x'), 16, None),
    ] {
        let text = format!("{marks}\n").repeat(4);
        let found = reader.read_one(text.as_bytes()).unwrap();
        let advised = found.notes.iter().flat_map(|note| note.advice()).next();
        assert_eq!(found.verdict.cells, cells, "{marks}");
        assert_eq!(advised, advice, "{marks}");
    }
}

/// [`plain_grid`], with the steps counted from 0.
fn from_zero(played: u64, empty: &str) -> String {
    let mut rows = rows(played, empty);
    for cell in rows.iter_mut().flatten() {
        if let Ok(step) = cell.parse::<u32>() {
            *cell = (step - 1).to_string();
        }
    }
    joined(&rows, "", " ", "")
}

#[test]
fn a_mark_in_doubt_gets_both_readings() {
    for (text, expected) in [
        (from_zero(100, ""), &["10x10 99/100", "10x10 100/100"][..]),
        (from_zero(40, "."), &["10x10 39/100", "10x10 40/100"]),
        (from_zero(40, "_"), &["10x10 39/100", "10x10 40/100"]),
        (
            plain_grid(40, ".").replacen('.', "_", 1),
            &["10x10 40/100", "10x10 40/41"],
        ),
        (
            plain_grid(40, "0").replacen(" 0 ", " NaN ", 1),
            &["10x10 40/100", "10x10 40/99"],
        ),
        (
            plain_grid(100, "").replacen(" 50 ", " * ", 1),
            &["10x10 99/100", "10x10 99/99"],
        ),
        (plain_grid(40, "*"), &["10x10 40/100", "10x10 40/40"]),
        (plain_grid(90, "*"), &["10x10 90/100", "10x10 90/90"]),
        (plain_grid(40, "#"), &["10x10 40/100", "10x10 40/40"]),
        (plain_grid(90, "#"), &["10x10 90/90"]),
    ] {
        assert_eq!(summaries(&text), expected, "\n{text}");
    }
}

#[test]
fn the_usual_readings_have_no_note() {
    let game = |empty| plain_grid(30, empty);
    for text in [
        stdout("puzzle 8"),
        game("."),
        game("0"),
        game("_"),
        format!("My game\n{}", game(".")),
    ] {
        assert_eq!(read(&text).unwrap().notes, [], "\n{text}");
    }
}

#[test]
fn verdicts_name_the_first_fault() {
    let with_top = |top: &str| {
        read(&format!("{top}\n{}", ". . . . .\n".repeat(4)))
            .unwrap()
            .verdict
    };
    for (top, message) in [
        (
            "1 2 3 . .",
            "step 2 at 1,2 is not a legal hop from step 1 at 1,1",
        ),
        ("1 2 . 2 .", "step 2 is repeated: it is at both 1,2 and 1,4"),
        (
            "1 . 26 2 .",
            "step 26 at 1,3 is too large: the board has 25 cells",
        ),
    ] {
        assert_eq!(with_top(top).fault().unwrap().to_string(), message);
    }
    assert_eq!(with_top("1 9 . 2 .").standing, Standing::Clues);
    assert!(matches!(
        with_top("1 . . 2 .").standing,
        Standing::Game { stuck: false, .. }
    ));
    let stuck = read(&data("puzzles/game-7x7-10.txt")).unwrap().verdict;
    assert!(matches!(stuck.standing, Standing::Game { stuck: true, .. }));
    let in_reading_order =
        read("1 2 3 4 5\n6 7 8 9 10\n11 12 13 14 15\n16 17 18 19 20\n21 22 23 24 25")
            .unwrap()
            .verdict;
    assert_eq!(in_reading_order.cells, 25);
    assert_eq!(in_reading_order.fault().unwrap().step(), 2);
}

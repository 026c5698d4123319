//! Files of tiles: exported, edited, damaged and read back.

use tilehop::{Error, Library, Selection};

use crate::support::*;

fn read(text: &str) -> Result<Library, Error> {
    Library::read(text.as_bytes())
}

#[test]
fn the_checked_in_file_is_the_export_and_the_packed_library() {
    let file = std::fs::read_to_string("tiles/5x5.json").unwrap();
    assert!(stdout("tiles export") == file);
    assert_eq!(&read(&file).unwrap(), Library::builtin());
    assert_eq!(json(&file)["pairs"].as_array().unwrap().len(), 600);
}

#[test]
fn every_export_format_reads_back() {
    for sides in ["5x5", "4x9"] {
        let selection = Selection::new(sides.parse().unwrap()).closed(true);
        let expected = selection.gather().unwrap();
        for format in ["json", "csv", "grid"] {
            let text = stdout(&format!(
                "tiles export --size {sides} --closed --format {format}"
            ));
            assert_eq!(read(&text).unwrap(), expected);
            let saved_on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            assert_eq!(read(&saved_on_windows).unwrap(), expected);
        }
    }
}

/// `csv` with semicolons, a column of notes, the other columns reversed, and one of them renamed.
fn rearranged(csv: &str) -> String {
    let mut text = String::new();
    for line in csv.lines() {
        let reversed: Vec<&str> = line.rsplit(',').collect();
        text += &format!("note;{}\n", reversed.join(";"));
    }
    text.replace("start_row", "Start Row")
}

/// `csv` with a column of quoted notes, which hold quotes, commas and line breaks.
fn with_notes(csv: &str) -> String {
    let (header, rows) = csv.split_once('\n').unwrap();
    let mut text = format!("\"note, if any\",{header}\n");
    for row in rows.lines() {
        text += &format!("\"a \"\"note\"\",\nof two lines\",{row}\n");
    }
    text
}

#[test]
fn a_library_survives_an_editor() {
    let json = stdout("tiles export --start 1,1");
    let csv = stdout("tiles export --start 1,1 --format csv");
    let expected = read(&json).unwrap();
    let in_markdown = format!("```json\n{json}```\n");
    for text in [in_markdown, rearranged(&csv), with_notes(&csv)] {
        assert_eq!(read(&text).unwrap(), expected);
    }
}

#[test]
fn a_damaged_library_names_the_tile_and_step() {
    let good = stdout("tiles export --start 1,1 --end 1,2");
    assert_eq!(run("tiles check -", good.as_str()).code, 0);

    // Each change is to the first row of the second tile.
    for (from, to, faulty_step) in [
        ("[1,25,6,9,20]", "[1,25,9,6,20]", Some(6)),
        ("[1,25,6,9,20]", "[1,25,0,9,20]", Some(6)),
        ("[1,25,6,9,20],", "", None),
    ] {
        let bad = good.replacen(from, to, 1);
        let Err(Error::InvalidTile { tile, step, .. }) = read(&bad) else {
            panic!("a tile with {to:?} should be invalid")
        };
        assert_eq!(tile, 2);
        assert_eq!(step, faulty_step);
        assert_eq!(run("tiles check -", bad.as_str()).code, 1);
        assert_eq!(run("tour --tiles -", bad).code, 2);
    }

    let misfiled = good.replace(r#""end":[1,2]"#, r#""end":[1,3]"#);
    let report = run("tiles check -", misfiled).out;
    assert!(report.contains("tile 31: step 25 is at 1,2"));
    assert!(report.contains("31 invalid"));
    assert!(report.lines().next().unwrap().contains("(line 3,"));

    let without_comma = good.replacen("[1,25,6,9,20]", "[1,25,6 9,20]", 1);
    assert!(run("tiles check -", without_comma).err.contains("line 4:"));

    let newer = r#"{"format":"tilehop-tiles","version":2,"pairs":"elsewhere"}"#;
    assert!(matches!(
        read(newer),
        Err(Error::NewerFormat { version: 2, .. })
    ));
}

#[test]
fn bad_rows_stop_a_check_early() {
    let good_rows = stdout("tiles export --start 1,1 --end 1,2 --format csv");
    let bad_row = "1,".repeat(29) + "\n";
    let csv = good_rows + &bad_row.repeat(100_000);
    let report = Library::check(csv.as_bytes()).unwrap();
    assert_eq!(report.faults.len(), 1_000);
    assert_eq!(report.tiles, 31 + 1_000);
}

//! Files as Windows PowerShell writes them with `>`.

use crate::bin::folder::Folder;
use crate::support::*;

/// The file that `>` makes of a program's `output`. It reads each byte as a character, ends each line
/// with CR LF, and saves that as UTF-16 with a byte-order mark.
fn redirected(output: &[u8]) -> Vec<u8> {
    let text: String = output.iter().copied().map(char::from).collect();
    let lines: String = text.lines().flat_map(|line| [line, "\r\n"]).collect();
    let marked = format!("\u{feff}{lines}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_kind_of_text_is_read_as_if_it_were_clean() {
    for (writing, reading) in [
        ("tour -n 3", "draw -"),
        ("tour --format csv", "draw -"),
        ("tour --format path", "draw -"),
        ("tour -n 3 --format table", "draw -"),
        ("tour -n 3 --format json", "draw -"),
        ("puzzle 6", "solve -"),
        ("tour 8 --rocks 3", "tour --shape -"),
        (
            "tour 6 --style line --format svg",
            "tour 20 --fit --shape -",
        ),
        ("tiles export --per-pair 1", "tour --tiles -"),
        ("orderings 5x10 --start 1,1", "tour --ordering -"),
    ] {
        let text = stdout(writing);
        let clean = run(reading, text.clone());
        assert_eq!(clean.code, 0, "{writing}: {}", clean.err);
        let ran = run(reading, redirected(text.as_bytes()));
        assert_eq!(ran.out, clean.out, "{writing}: {}", ran.err);
    }
}

#[test]
fn a_binary_file_is_refused_with_the_cause() {
    let folder = Folder::new();
    for name in ["t.npy", "t.png", "t.pdf"] {
        folder.printed(&format!("tour -o {name}"));
        for reading in ["verify -", "tour --shape -", "tour --tiles -"] {
            let ran = run(reading, redirected(&folder.bytes(name)));
            ran.assert_failed(2, "as `>` does in Windows PowerShell");
        }
    }
}

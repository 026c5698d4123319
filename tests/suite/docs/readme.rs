//! The examples in the README and the docs, run as they are written.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use crate::bin::unix::shell::shell;
use crate::docs::fenced_blocks;
use crate::support::is_in_docs;

/// Runs in `folder` each `$` line of the `console` blocks of `page`, and compares its output with
/// the text that follows the line. Returns the number of examples.
fn run_examples(page: &Path, folder: &Path) -> usize {
    for name in ["tiles", "docs"] {
        std::os::unix::fs::symlink(fs::canonicalize(name).unwrap(), folder.join(name)).unwrap();
    }
    let text = fs::read_to_string(page).unwrap();
    let mut examples = 0;
    for block in fenced_blocks(&text, "console") {
        for example in block.split("$ ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap();
            let output = shell(folder, &format!("exec 2>&1; {command}"));
            let printed = String::from_utf8(output.stdout).unwrap();
            assert_eq!(printed, expected, "{}: {command}", page.display());
            examples += 1;
        }
    }
    examples
}

#[test]
fn the_readmes_examples_hold() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run_examples(Path::new("README.md"), folder.path()) > 0);
}

#[test]
fn the_gallerys_script_makes_its_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let docs = fs::canonicalize("docs").unwrap();
    let script = format!(
        "set -e; cp -R '{}' docs; cd docs; find . -exec touch -t 200001010000 {{}} +
        gallery/make; find . -type f -newer gallery.md",
        docs.display()
    );
    let output = shell(folder.path(), &script);
    assert!(output.status.success(), "{output:?}");
    let made = String::from_utf8(output.stdout).unwrap();
    assert!(made.lines().count() > 12, "{made}");
    for name in made.lines() {
        is_in_docs(
            name,
            &fs::read(folder.path().join("docs").join(name)).unwrap(),
        );
    }
}

#[test]
fn the_docs_examples_hold() {
    let mut examples = 0;
    let mut hint_picture = None;
    for entry in fs::read_dir("docs").unwrap() {
        let page = entry.unwrap().path();
        if page.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        examples += run_examples(&page, folder.path());
        if page.ends_with("puzzles.md") {
            hint_picture = Some(fs::read(folder.path().join("hint.svg")).unwrap());
        }
    }
    assert!(examples > 0);
    is_in_docs("hint.svg", &hint_picture.expect("puzzles.md is missing"));
}

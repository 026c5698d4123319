//! The examples in the README and the docs, run as they are written.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use crate::bin::destinations::shell;
use crate::support::is_in_docs;

/// Runs each `$` line of the page's `console` blocks, and compares what follows it.
fn run_examples(page: &Path, folder: &Path) -> usize {
    for name in ["tiles", "docs"] {
        std::os::unix::fs::symlink(fs::canonicalize(name).unwrap(), folder.join(name)).unwrap();
    }
    let text = fs::read_to_string(page).unwrap();
    let blocks = text
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap();
        let output = shell(folder, &format!("exec 2>&1; {command}"));
        assert_eq!(
            String::from_utf8(output.stdout).unwrap(),
            expected,
            "{}: {command}",
            page.display()
        );
    }
    examples.len()
}

#[test]
fn the_readmes_examples_hold_and_make_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run_examples(Path::new("README.md"), folder.path()) > 0);
    is_in_docs(
        "line.svg",
        &fs::read(folder.path().join("line.svg")).unwrap(),
    );
}

#[test]
fn the_docs_examples_hold() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let examples = |page: std::path::PathBuf| {
        let folder = tempfile::tempdir().unwrap();
        let count = run_examples(&page, folder.path());
        page.ends_with("puzzles.md").then(|| {
            is_in_docs(
                "hint.svg",
                &fs::read(folder.path().join("hint.svg")).unwrap(),
            )
        });
        count
    };
    assert!(pages.map(examples).sum::<usize>() > 0);
}

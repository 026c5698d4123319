//! The source is laid out as docs/architecture.md says.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect()
}

/// The first name of each path that follows `prefix`, alone or in braces.
fn names_after<'a>(prefix: &'a str, code: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| {
        let list = rest
            .strip_prefix('{')
            .map(|list| list.split('}').next().unwrap());
        let paths = list.map_or(vec![rest], |list| list.split(',').map(str::trim).collect());
        paths.into_iter().filter_map(|path| {
            path.split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
        })
    })
}

#[test]
fn each_folder_imports_only_from_those_below_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page
        .split("| In `src/` |")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let folders: Vec<&str> = table
        .split("\n| `")
        .skip(1)
        .map(|row| row.split('/').next().unwrap())
        .collect();
    let mut on_disk = fs::read_dir("src")
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert!(on_disk.all(|name| name == "lib.rs" || folders.iter().any(|folder| name == *folder)));

    // Most imports go through the crate's root, which hides the folder that they come from.
    let root = code(Path::new("src/lib.rs"));
    let prefixes: Vec<String> = folders
        .iter()
        .map(|folder| format!("pub use {folder}::"))
        .collect();
    let exported = |level: usize| {
        names_after(&prefixes[level], &root)
            .chain([folders[level]])
            .zip(std::iter::repeat(level))
    };
    let levels: HashMap<&str, usize> = (0..folders.len()).flat_map(exported).collect();

    for (level, folder) in folders
        .iter()
        .enumerate()
        .filter(|(_, folder)| **folder != "bin")
    {
        for file in files(&Path::new("src").join(folder)) {
            for name in names_after("crate::", &code(&file)).filter(|name| !name.is_empty()) {
                let is_private = *folder == "page" && name != "page" && folders.contains(&name);
                assert!(
                    levels[name] >= level && !is_private,
                    "{} imports {name}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn only_the_front_ends_name_flags() {
    for file in files(Path::new("src"))
        .iter()
        .filter(|file| !file.starts_with("src/bin") && !file.starts_with("src/page"))
    {
        let text = fs::read_to_string(file).unwrap();
        assert!(
            !text
                .split("--")
                .skip(1)
                .any(|rest| rest.starts_with(char::is_lowercase)),
            "{}",
            file.display()
        );
    }
}

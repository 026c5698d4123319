//! Every link and picture in the docs leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

/// The name by which a link reaches the heading `line`, as GitHub forms it.
fn anchor(line: &str) -> String {
    let words = line.trim_start_matches('#').trim().to_lowercase();
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -".contains(*letter);
    words
        .chars()
        .filter(is_kept)
        .collect::<String>()
        .replace(' ', "-")
}

/// What follows each `opening` in `text`, up to the next `closing`.
fn between<'a>(text: &'a str, opening: &'a str, closing: char) -> impl Iterator<Item = &'a str> {
    text.split(opening)
        .skip(1)
        .map(move |rest| rest.split(closing).next().unwrap())
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let entries = fs::read_dir("docs").unwrap();
    let mut pages: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.extend(["README.md".into(), "CHANGELOG.md".into()]);

    let mut links = 0;
    let mut broken = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let targets = between(&text, "](", ')').chain(between(&text, "src=\"", '"'));
        for target in targets.filter(|target| !target.starts_with("https:")) {
            links += 1;
            if !exists(&page, target) {
                broken.push(format!("{}: {target}", page.display()));
            }
        }
    }
    assert!(links > 50 && broken.is_empty(), "{broken:#?}");
}

fn exists(page: &Path, target: &str) -> bool {
    let (file, heading) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() {
        page.to_owned()
    } else {
        page.with_file_name(file)
    };
    if heading.is_empty() {
        return path.exists();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    text.lines()
        .any(|line| line.starts_with('#') && anchor(line) == heading)
}

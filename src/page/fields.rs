//! What is typed in the page's fields. Long numbers may have their digits in groups, as the page itself writes them.

use std::fmt::Display;
use std::str::FromStr;

use super::Refusal;
use crate::{Cell, Size};

/// The value of a field that may be left blank.
pub fn optional<T: FromStr>(field: Option<&str>) -> Result<Option<T>, T::Err> {
    field
        .map(str::trim)
        .filter(|text| !text.is_empty())
        .map(str::parse)
        .transpose()
}

/// Says which field a refusal is about.
pub fn about(label: &str) -> impl Fn(Refusal) -> Refusal {
    move |refusal| Refusal::new(format!("“{label}”: {}", lower_first(refusal)))
}

fn lower_first(text: impl Display) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(letters)
        .collect()
}

/// A whole number, perhaps with commas, underscores or spaces between groups of three digits.
pub fn number<T: FromStr>(text: &str) -> Option<T> {
    let groups: Vec<&str> = text
        .trim()
        .split(|c: char| c == ',' || c == '_' || c.is_whitespace())
        .collect();
    let is_grouped =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || is_grouped).then(|| groups.concat().parse().ok())?
}

/// Seeds travel as text, because JavaScript rounds integers above 2^53.
pub fn seed(text: &str) -> Result<u64, Refusal> {
    let seed = if text.trim().is_empty() {
        Some(0)
    } else {
        number(text)
    };
    seed.ok_or_else(|| Refusal::new(format!("a seed is a whole number from 0 to {}", u64::MAX)))
}

pub fn size(text: &str) -> Result<Size, Refusal> {
    let advice = || {
        Refusal::new("give one number, such as 20, or rows and columns with an x, such as 20x30")
    };
    // Two numbers with a space or a comma between could as well be the two sides.
    let parts: Vec<&str> = text.trim().split([' ', ',']).collect();
    if let [_, second] = parts[..]
        && !text.contains(['x', 'X', '×'])
        && !second.starts_with('0')
    {
        return Err(advice());
    }
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| {
        number::<u64>(text)
            .map(|side| side.try_into().unwrap_or(u32::MAX))
            .ok_or_else(advice)
    };
    Ok(Size::new(side(rows)?, side(cols)?)?)
}

/// A row and a column with a comma between. A part that begins with 0 shows that the comma only groups digits.
pub fn cell(text: &str) -> Option<Cell> {
    let part =
        |text: &str| number(text).filter(|_| !text.trim().starts_with('0') && !text.contains(','));
    text.split_once(',')
        .and_then(|(row, col)| Some(Cell::new(part(row)?, part(col)?)))
}

/// One end of a tour, which may be left to choice.
pub fn end(text: &str) -> Result<Option<Cell>, Refusal> {
    if ["", "any"].contains(&&*text.trim().to_lowercase()) {
        return Ok(None);
    }
    cell(text).map(Some).ok_or_else(|| {
        Refusal::new("give a row and a column from 1, such as 3,7, or leave it blank")
    })
}

//! Reads an ordering: a small grid with each block's position.
//!
//! Boards need guesses that an ordering does not. It has no empty cells, and two columns are not a
//! list of cells. A wrong reading cannot pass either, since the numbers must be 1, 2, 3, ... once each.

use std::io::Read;
use std::str::FromStr;

use super::line_reader;
use super::marks::Marks;
use super::text::line::{COMMENT_CHARS, Kind, Line};
use super::token::{BLANK, CLOSE, Token};
use crate::support::wording::counted;
use crate::{Block, Error, Ordering, Size};

/// Room for [`Ordering::MAX_BLOCKS`], generously spaced.
const MAX_MEBIBYTES: u64 = 64;

/// Each is compared with the whole grid.
const MAX_TITLES: usize = 100;

const JSON_KEY: &str = "\"grid\"";

impl Ordering {
    /// Reads a grid of positions, as plain text, CSV, a Markdown table or JSON.
    ///
    /// # Errors
    /// [`Error::Unreadable`] unless the input is one grid of numbers, and otherwise as for [`Self::new`].
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let bytes = line_reader::whole(input, "an ordering's file", MAX_MEBIBYTES)?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let (shape, positions) = grid(&text)?;
        Self::check_size(shape)?;

        let mut numbered: Vec<(u64, Block)> =
            positions.into_iter().zip(shape.iter().map(|at| Block { y: at.y, x: at.x })).collect();
        numbered.sort_unstable();
        let in_step = (1..).zip(&numbered).take_while(|&(wanted, &(position, _))| position == wanted).count();
        if let Some(&(position, block)) = numbered.get(in_step) {
            let cause = match in_step.checked_sub(1).map(|before| numbered[before]) {
                _ if position == 0 => Some(format!("positions count from 1, and block {block} has 0")),
                Some((before, other)) if before == position => Some(format!(
                    "blocks {other} and {block} both have it; give one ordering, with each position once"
                )),
                _ => None,
            };
            cause.map_or(Ok(()), |cause| Err(Error::InvalidOrdering { position, cause }))?;
        }
        Self::new(shape, numbered[..in_step].iter().map(|&(_, block)| block))
    }
}

impl FromStr for Ordering {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

/// A row's line, and its numbers.
type Row = (u64, Vec<u64>);

/// The grid's shape, and its numbers row by row.
fn grid(text: &str) -> Result<(Size, Vec<u64>), Error> {
    let (mut rows, titles) = rows_and_titles(text)?;
    // pandas labels its edges from 0. An ordering that counts from 0 would not have a second 1.
    let counts_from_zero = |(_, row): &Row| row.len() > 1 && row.iter().copied().eq(0..row.len() as u64);
    if rows.first().is_some_and(counts_from_zero) && rows[1..].iter().any(|(_, row)| row.contains(&1)) {
        rows.remove(0);
        if rows.iter().map(|(_, row)| row[0]).eq(0..rows.len() as u64) {
            rows.iter_mut().for_each(|(_, row)| _ = row.remove(0));
        }
    }
    let cols = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() < cols) {
        let cause = format!("this row has {}, and another has {cols}", counted(row.len() as u64, "position"));
        return Err(Error::unreadable(*line, cause));
    }
    let numbers: Vec<u64> = rows.iter().flat_map(|(_, row)| row).copied().collect();
    // A "title" with just the numbers that the grid lacks is a row whose first cell is damaged.
    let is_row = |(_, title): &&Row| {
        title.len() + 1 == cols && title.first().is_some_and(|first| !numbers.contains(first))
    };
    if let Some(&(line, _)) = titles.iter().take(MAX_TITLES).find(is_row) {
        return Err(not_a_position(line));
    }
    let cause = "there is no ordering here; give one line for each row of blocks, with their positions";
    let shape = Size::new(rows.len() as u32, cols as u32).map_err(|_| Error::unreadable(None, cause))?;
    Ok((shape, numbers))
}

/// The rows of numbers, and the lines that are a word followed only by numbers.
fn rows_and_titles(text: &str) -> Result<(Vec<Row>, Vec<Row>), Error> {
    let (mut rows, mut titles, mut row) = (Vec::new(), Vec::new(), Vec::new());
    // Within brackets a row ends at a closing one, and otherwise with its line.
    let has_brackets = text.lines().any(|line| line.trim_start().starts_with(['[', '(', '{']));
    for (number, line) in (1..).zip(text.lines()) {
        let line =
            line.split_once(JSON_KEY).map_or(line, |(_, grid)| grid).trim().trim_start_matches(COMMENT_CHARS);
        let Line { tokens, kind, .. } = Line::new(number, line.into(), Marks::default());
        let mut cells = tokens.iter().filter(|token| token.is_cell() && **token != BLANK);
        let is_name = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
        if row.is_empty() && cells.next().and_then(Token::word).is_some_and(is_name) {
            titles.extend(cells.map(Token::number).collect::<Option<_>>().map(|numbers| (number, numbers)));
        } else if !row.is_empty() || !matches!(kind, Kind::Blank | Kind::Rule | Kind::Dashes) {
            for part in tokens.split_inclusive(|&token| token == CLOSE) {
                for token in part.iter().filter(|token| token.is_cell() && **token != BLANK) {
                    row.push(token.number().ok_or_else(|| not_a_position(number))?);
                }
                if !row.is_empty() && (!has_brackets || part.ends_with(&[CLOSE])) {
                    rows.push((number, std::mem::take(&mut row)));
                }
            }
        }
    }
    rows.extend((!row.is_empty()).then(|| (text.lines().count() as u64, row)));
    Ok((rows, titles))
}

fn not_a_position(line: u64) -> Error {
    Error::unreadable(line, "each block needs its position, as a whole number from 1")
}

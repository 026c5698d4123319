//! Reads an ordering: a small grid with each block's position.
//!
//! Boards need guesses that an ordering does not. It has no empty cells, and two columns are not a
//! list of cells. A wrong reading cannot pass either, since the numbers must be 1, 2, 3, ... once each.

use std::io::Read;
use std::str::FromStr;

use super::source::decoded;
use super::token::{self, CLOSING, COMMENT_CHARS, LineKind, Token};
use crate::{Block, Error, Ordering, Size};

/// Room for [`Ordering::MAX_BLOCKS`], generously spaced.
const MAX_BYTES: u64 = 64 << 20;

const JSON_KEY: &str = "\"grid\"";

impl Ordering {
    /// Reads a grid of positions, as plain text, CSV, a Markdown table or JSON.
    ///
    /// # Errors
    /// [`Error::Unreadable`] unless the input is one grid of numbers, and otherwise as for [`Self::new`].
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        if decoded(input).take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(Error::Limit("an ordering's file can be up to 64 MiB".into()));
        }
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

/// The grid's shape, and its numbers row by row.
fn grid(text: &str) -> Result<(Size, Vec<u64>), Error> {
    let (mut numbers, mut cols, mut row_len) = (Vec::new(), 0, 0);
    // Within brackets a row ends at a closing one, and otherwise with its line.
    let has_brackets = text.lines().any(|line| line.trim_start().starts_with(token::OPENING));
    let lines =
        (1..).zip(text.lines()).map(|(number, line)| (number, line.trim().trim_start_matches(COMMENT_CHARS)));
    for (number, line) in lines {
        let line = line.split_once(JSON_KEY).map_or(line, |(_, grid)| grid);
        if row_len == 0 && is_frame(line) {
            continue;
        }
        for part in line.split_inclusive(CLOSING) {
            for token in token::tokens(part, None).filter(|&token| token != Token::Blank) {
                let Token::Number(position) = token else {
                    return Err(Error::unreadable(
                        number,
                        "each block needs its position, as a whole number from 1",
                    ));
                };
                numbers.push(position);
                row_len += 1;
            }
            if row_len > 0 && (!has_brackets || part.ends_with(CLOSING)) {
                if cols > 0 && row_len != cols {
                    return Err(Error::unreadable(
                        number,
                        format!("this row has {row_len} blocks, and the first has {cols}"),
                    ));
                }
                (cols, row_len) = (row_len, 0);
            }
        }
    }
    let side = |count: usize| u32::try_from(count).unwrap_or(0);
    let shape = Size::new(side(numbers.len().checked_div(cols).unwrap_or(0)), side(cols))
        .ok()
        .filter(|_| row_len == 0);
    let cause = "there is no ordering here; give one line for each row of blocks, with their positions";
    Ok((shape.ok_or_else(|| Error::unreadable(None, cause))?, numbers))
}

/// Whether a line is blank, ruled, or a title. A row with a slip of the pen in it is none of these.
fn is_frame(line: &str) -> bool {
    let is_title = |first: &str| first.chars().filter(|c| c.is_alphabetic()).count() > 1;
    token::pieces(line).next().is_some_and(is_title)
        || matches!(LineKind::of(line, None), LineKind::Blank | LineKind::Rule)
}

//! The text that holds a game or a tour, in a link and in the browser's storage.
//!
//! It is `vVERSION.KIND.DATA`. The data is one of the types here in postcard's encoding, then a CRC-32 of that
//! encoding, in base64url. Without the check, a link that was cut short could pass for a shorter game.
//! These types are the format: any change to them needs a new version, and the old one must still open. A link
//! has the lowest version that can hold it.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};

use super::Refusal;

const VERSION: u32 = 2;

/// The most lines that a link is taken to be broken over.
const MAX_LINES: usize = 200;

pub enum Link {
    Game(Saved),
    Board(Sheet),
    Tour(Design),
}

/// A game or a puzzle. A cell is its place in reading order, from 0.
#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    pub title: String,
    pub rows: u16,
    pub cols: u16,
    pub holes: Vec<u16>,
    /// Each is a step and its cell. A board with clues is a puzzle.
    pub clues: Vec<(u16, u16)>,
    pub moves: Vec<Move>,
    /// The last so many moves are undone, and can be redone.
    pub undone: u16,
    /// In a puzzle, the number that the player chose to write next.
    pub pen: Option<u16>,
    pub helped: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Move {
    Write {
        step: u16,
        cell: u16,
    },
    Erase {
        cell: u16,
    },
    Restart,
    /// The solver's cells for all the missing steps, in order.
    Finish(Vec<u16>),
}

/// A pasted board that breaks a rule, as it was given. Version 2.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sheet {
    pub rows: u16,
    pub cols: u16,
    /// In reading order. 0 is empty, and `None` a hole.
    pub squares: Vec<Option<u64>>,
}

/// A tour of any kind. Version 2.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub recipe: Recipe,
    pub mix: bool,
    pub symmetry: Option<String>,
    /// In reading order, so many holes, then so many cells, and so on. A rectangle has none.
    pub runs: Vec<u32>,
    /// Another release may build another tour from the rest, so a link that is shared holds the tour itself.
    pub hops: Option<Hops>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Hops {
    pub start: (u32, u32),
    pub count: u32,
    /// Two to a byte, the first in the low half. Each is a place in `WAYS`.
    pub ways: Vec<u8>,
}

/// Rows down and columns right. Their order is part of the format.
pub const WAYS: [(i32, i32); 8] = [
    (-3, 0),
    (-2, -2),
    (-2, 2),
    (0, -3),
    (0, 3),
    (2, -2),
    (2, 2),
    (3, 0),
];

impl Design {
    /// Whether its recipe gives the same tour in every release.
    pub fn is_fixed(&self) -> bool {
        !self.mix && self.symmetry.is_none() && self.runs.is_empty()
    }
}

/// Everything that decides a plain tour. Sizes and cells are a row and a column, from 1.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub size: (u32, u32),
    pub start: Option<(u32, u32)>,
    pub end: Option<(u32, u32)>,
    pub closed: bool,
    pub order: String,
    pub seed: u64,
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (version, kind, encoded) = match self {
            Self::Game(saved) if saved.clues.is_empty() => (1, "game", postcard::to_stdvec(saved)),
            Self::Game(saved) => (1, "puzzle", postcard::to_stdvec(saved)),
            Self::Tour(design) if design.is_fixed() => {
                (1, "tour", postcard::to_stdvec(&design.recipe))
            }
            Self::Tour(design) => (2, "tour", postcard::to_stdvec(design)),
            Self::Board(sheet) => (2, "board", postcard::to_stdvec(sheet)),
        };
        let mut bytes = encoded.map_err(|_| fmt::Error)?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write!(f, "v{version}.{kind}.{}", BASE64.encode(bytes))
    }
}

impl FromStr for Link {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let versioned = text.strip_prefix('v').and_then(|text| text.split_once('.'));
        match versioned.and_then(|(version, rest)| Some((version.parse::<u32>().ok()?, rest))) {
            Some((version @ 1..=VERSION, rest)) => decode(version, rest).ok_or_else(damaged),
            Some((version, _)) if version > VERSION => Err(Refusal::new(format!(
                "it has version {version}, which is newer than this tilehop reads; upgrade tilehop"
            ))),
            _ => Err(damaged()),
        }
    }
}

impl Link {
    /// The link in a text that may have words round it, and may have broken it over lines.
    pub fn among_words(text: &str) -> Option<Result<Self, Refusal>> {
        let is_head = |rest: &&str| {
            let mut parts = rest[1..].splitn(3, '.');
            parts
                .next()
                .is_some_and(|version| version.parse::<u8>().is_ok())
                && parts
                    .next()
                    .is_some_and(|kind| ["game", "puzzle", "board", "tour"].contains(&kind))
        };
        let ahead = |at: usize| {
            text.get(at..text.len().min(at + 12))
                .filter(is_head)
                .map(|_| &text[at..])
        };
        let rest = text.match_indices('v').find_map(|(at, _)| ahead(at))?;
        let (mut joined, mut first_refusal) = (String::new(), None);
        for word in rest
            .split_whitespace()
            .filter(|word| word.contains(|c: char| c != '>'))
            .take(MAX_LINES)
        {
            joined.extend(
                word.chars()
                    .take_while(|c| c.is_ascii_alphanumeric() || "._-".contains(*c)),
            );
            match joined.parse() {
                Ok(link) => return Some(Ok(link)),
                Err(refusal) => first_refusal.get_or_insert(refusal),
            };
        }
        first_refusal.map(Err)
    }
}

fn decode(version: u32, text: &str) -> Option<Link> {
    let (kind, data) = text.split_once('.')?;
    // A link that ends a sentence is often copied with its punctuation.
    let bytes = BASE64
        .decode(data.trim_end_matches(['.', ',', ')', '!', '?']))
        .ok()?;
    let (encoded, _) = bytes
        .split_last_chunk()
        .filter(|(encoded, check)| crc32fast::hash(encoded).to_le_bytes() == **check)?;
    let plain = |recipe: Recipe| Design {
        recipe,
        mix: false,
        symmetry: None,
        runs: Vec::new(),
        hops: None,
    };
    match (version, kind) {
        (1, "game" | "puzzle") => postcard::from_bytes(encoded).ok().map(Link::Game),
        (1, "tour") => postcard::from_bytes(encoded)
            .ok()
            .map(plain)
            .map(Link::Tour),
        (2, "tour") => postcard::from_bytes(encoded).ok().map(Link::Tour),
        (2, "board") => postcard::from_bytes(encoded).ok().map(Link::Board),
        _ => None,
    }
}

pub fn damaged() -> Refusal {
    Refusal::new("it is damaged: part of it is missing or changed")
}

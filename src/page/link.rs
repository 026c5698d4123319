//! The text that holds a game or a tour, in a link and in the browser's storage.
//!
//! It is `v1.KIND.DATA`. The data is one of the types here in postcard's encoding, then a CRC-32 of that
//! encoding, in base64url. Without the check, a link that was cut short could pass for a shorter game.
//! These types are the format: any change to them needs a new version, and the old one must still open.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};

use super::Refusal;

const VERSION: u32 = 1;

pub enum Link {
    Game(Saved),
    Tour(Recipe),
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

/// Everything that decides a tour. Sizes and cells are a row and a column, from 1.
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
        let (kind, encoded) = match self {
            Self::Game(saved) if saved.clues.is_empty() => ("game", postcard::to_stdvec(saved)),
            Self::Game(saved) => ("puzzle", postcard::to_stdvec(saved)),
            Self::Tour(recipe) => ("tour", postcard::to_stdvec(recipe)),
        };
        let mut bytes = encoded.map_err(|_| fmt::Error)?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write!(f, "v{VERSION}.{kind}.{}", BASE64.encode(bytes))
    }
}

impl FromStr for Link {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let versioned = text.strip_prefix('v').and_then(|text| text.split_once('.'));
        match versioned.and_then(|(version, rest)| Some((version.parse::<u32>().ok()?, rest))) {
            Some((VERSION, rest)) => decode(rest).ok_or_else(damaged),
            Some((version, _)) if version > VERSION => Err(Refusal::new(format!(
                "it has version {version}, which is newer than this tilehop reads; upgrade tilehop"
            ))),
            _ => Err(damaged()),
        }
    }
}

fn decode(text: &str) -> Option<Link> {
    let (kind, data) = text.split_once('.')?;
    // A link that ends a sentence is often copied with its punctuation.
    let bytes = BASE64.decode(data.trim_end_matches(['.', ',', ')', '!', '?'])).ok()?;
    let (encoded, _) = bytes
        .split_last_chunk()
        .filter(|(encoded, check)| crc32fast::hash(encoded).to_le_bytes() == **check)?;
    match kind {
        "game" | "puzzle" => postcard::from_bytes(encoded).ok().map(Link::Game),
        "tour" => postcard::from_bytes(encoded).ok().map(Link::Tour),
        _ => None,
    }
}

pub fn damaged() -> Refusal {
    Refusal::new("it is damaged: part of it is missing or changed")
}

//! Bounds the work that an SVG's declarations of entities and namespaces give the XML parser.
//!
//! Illustrator declares entities for namespaces and styles. The XML parser limits how they nest,
//! but not how often a long one is used.

use std::collections::HashSet;

use super::too_complex;
use crate::Error;

const DECLARATION: &str = "<!ENTITY";

/// The most entities in a file. The parser searches them one by one at each reference.
const MAX_ENTITIES: usize = 2000;

/// The longest declaration of an entity, in bytes.
const MAX_DECLARATION_BYTES: usize = 1 << 16;

/// The most entities that the parser expands for one reference, if entities refer to others.
const MAX_NESTED_REFERENCES: u64 = 256;

/// The most bytes that all references together may add to the text.
const MAX_ADDED_BYTES: u64 = 16 << 20;

/// The most comparisons of one namespace's prefix with another. At each element that declares a
/// namespace, the parser copies those in scope, and compares each with all the others.
const MAX_PREFIX_COMPARISONS: u64 = 200_000_000;

/// Fails if `text` declares enough namespaces to make parsing it slow.
pub(super) fn check_namespaces(text: &str) -> Result<(), Error> {
    let declarations = text.matches("xmlns").count() as u64;
    let mut prefixes = HashSet::new();
    for rest in text.split("xmlns:").skip(1) {
        prefixes.insert(rest.split('=').next());
        if declarations * (prefixes.len() as u64).pow(2) > MAX_PREFIX_COMPARISONS {
            return Err(too_complex("it declares too many namespaces"));
        }
    }
    Ok(())
}

/// A bound on the bytes of `text` with its entities expanded. Fails if they may add too many.
pub(super) fn expanded_length(text: &str) -> Result<u64, Error> {
    let too_long = || too_complex("its entities expand to too much text");
    let mut longest = 0;
    let mut copies = 1;
    for (count, (start, _)) in text.match_indices(DECLARATION).enumerate() {
        if count == MAX_ENTITIES {
            return Err(too_long());
        }
        let end = text.floor_char_boundary(start + MAX_DECLARATION_BYTES);
        let value = first_quoted(&text[start..end]).ok_or_else(too_long)?;
        longest = longest.max(value.len() as u64);
        if count_references(value) > 0 {
            copies = MAX_NESTED_REFERENCES;
        }
    }
    let added = count_references(text) * copies * longest;
    if added > MAX_ADDED_BYTES {
        return Err(too_long());
    }
    Ok(text.len() as u64 + added)
}

/// What lies between the first quotation mark in `text`, single or double, and its partner.
fn first_quoted(text: &str) -> Option<&str> {
    let start = memchr::memchr2(b'"', b'\'', text.as_bytes())?;
    let (mark, rest) = text[start..].split_at(1);
    let (quoted, _) = rest.split_once(mark)?;
    Some(quoted)
}

/// The number of references to entities in `text`. One such as `&#10;` is only a character.
fn count_references(text: &str) -> u64 {
    let after_ampersands = text.split('&').skip(1);
    after_ampersands
        .filter(|rest| !rest.starts_with('#'))
        .count() as u64
}

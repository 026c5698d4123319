//! Pictures as PDF.
//!
//! `book.rs` arranges drawings on pages, under a title and perhaps the rules from `heading.rs`.
//! `page.rs` is the canvas that they are drawn on, and `document.rs` binds the finished pages and
//! their fonts into a file.

mod book;
mod diagrams;
mod document;
mod heading;
mod page;

pub(crate) use book::{boards, chart, tiles, worksheet};

/// The blank border of a page, in points. Every printer can print this near the edge.
const MARGIN: f32 = 36.0;

const POINTS_PER_INCH: f32 = 72.0;

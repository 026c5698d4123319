//! PDF. A `book` lays drawings out on pages, under a `heading`. A `page` is their canvas, and a `document` binds
//! those with the fonts.

mod book;
mod document;
mod heading;
mod page;

pub(crate) use book::{boards, chart, tiles};

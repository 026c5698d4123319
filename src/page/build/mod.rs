//! The engine of the Build screen, which builds a tour from a form and shows it on a map.
//!
//! ```text
//! Form --form.rs--> Design --design.rs--> Tour --> summary.rs, map.rs, find.rs, download.rs
//! ```
//!
//! A `Design` is what a tour's link holds. Every message after the first brings that link, so the
//! tour can be built again whenever it is no longer cached.

mod design;
mod download;
mod find;
mod form;
mod hops;
mod map;
mod summary;

pub use download::{Layers, download};
pub use find::find;
pub use form::Form;
pub use map::Sight;
pub use summary::{Summary, summary};
#[cfg(test)]
pub use {find::Place, map::Map};

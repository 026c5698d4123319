//! From a request to a plan: layout, then ordering, then doors and tiles.
//!
//! A plan answers two questions, and [`crate::Tour`] is written on those alone: which legs cover
//! this block, and which leg holds this step.

mod layout;
mod leg;
mod planner;
mod request;
mod route;
mod searched;
mod snake;
mod stock;

pub(crate) use layout::{Bands, Block, Layout};
pub(crate) use leg::{Leg, Stamp};
pub(crate) use planner::Planner;
pub use request::{Order, Request};
pub(crate) use route::Plan;
pub(crate) use searched::BlockGraph;

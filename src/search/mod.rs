//! Paths through every node of a graph. The nodes are blocks for an ordering, and cells for a tile
//! or a puzzle.

pub(crate) mod enumerate;
mod goal;
mod graph;
mod meter;
pub(crate) mod rotation;

pub(crate) use goal::{Goal, HubEdge};
pub(crate) use graph::{Graph, Node, UNREACHED};
pub(crate) use meter::{Meter, Stopped};

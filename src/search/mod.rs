//! Paths through every node of a graph. The nodes are blocks for an ordering, and cells for a tile
//! or a puzzle.

pub(crate) mod enumerate;
mod graph;
pub(crate) mod rotation;

pub(crate) use graph::{Goal, Graph, Node, UNREACHED};

//! Paths through every node of a petgraph graph. The nodes are blocks for an ordering, and cells for a tile
//! or a puzzle.

mod budget;
mod cell_graph;
pub(crate) mod enumerate;
mod goal;
mod graph;
pub(crate) mod rotation;

pub(crate) use budget::{Stopped, WorkBudget};
pub(crate) use cell_graph::CellGraph;
pub(crate) use goal::{Goal, HubEdge};
pub(crate) use graph::{Distances, Graph, Node, UNREACHED};

//! Paths through every node of a petgraph graph. The nodes are blocks for an ordering, and cells for a tile
//! or a puzzle.

mod block_hops;
mod budget;
mod cell_graph;
pub(crate) mod enumerate;
mod goal;
mod graph;
mod number;
pub(crate) mod rotation;
mod walk;

pub(crate) use block_hops::BlockHops;
pub(crate) use budget::{Stopped, WorkBudget};
pub(crate) use cell_graph::CellGraph;
pub(crate) use goal::{Goal, HubEdge};
pub(crate) use graph::{Distances, Graph, Node, UNREACHED};
pub(crate) use walk::Walk;

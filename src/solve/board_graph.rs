//! A board's cells as the nodes of a graph, with an edge for each hop.
//!
//! The edges are a `CellGraph`. This adds the way from a cell to its node and back.

use std::rc::Rc;

use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::{Board, Cell};

/// The memory that the solver's search takes at its peak for each cell of the board's rectangle,
/// whether that is empty, numbered or a hole.
pub(super) const BYTES_PER_CELL: u64 = 100;

/// Stands in for the node of a hole, which has none in the solver's graph of hops.
const HOLE: Node = Node::MAX;

/// The graph of the hops between a board's cells, with the map between its nodes and those cells.
/// Holes have no node.
pub(crate) struct BoardGraph {
    /// The cell of each node. The nodes are numbered in reading order, so this is sorted.
    cells: Vec<Cell>,
    graph: Rc<CellGraph>,
}

impl BoardGraph {
    /// Builds the graph of the hops on `board`. Stops if there is too little memory to search it.
    pub(super) fn new(board: &Board, budget: &mut WorkBudget<'_>) -> Result<Self, Stopped> {
        let size = board.size();
        budget.require(BYTES_PER_CELL * size.cells())?;
        let cells: Vec<Cell> = board.cells().collect();
        let mut node_of_square = budget.filled(size.len(), HOLE)?;
        for (node, &cell) in (0..).zip(&cells) {
            node_of_square[size.index(cell)] = node;
        }
        let graph = CellGraph::within_budget(cells.len(), budget, |node| {
            size.hops_from(cells[node as usize])
                .map(|cell| node_of_square[size.index(cell)])
                .filter(|&node| node != HOLE)
        })?;
        Ok(Self {
            cells,
            graph: Rc::new(graph),
        })
    }

    /// The graph of hops alone, without the map from its nodes to cells.
    pub(super) fn graph(&self) -> &Rc<CellGraph> {
        &self.graph
    }

    /// The cell of each node of the graph.
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub(crate) fn cell(&self, node: Node) -> Cell {
        self.cells[node as usize]
    }

    /// The node of `cell` in the graph, or `None` if the cell is a hole or is off the board.
    pub(crate) fn node(&self, cell: Cell) -> Option<Node> {
        let index = self.cells.binary_search(&cell).ok()?;
        Some(index as Node)
    }

    /// The nodes of the cells of `path`, in the same order.
    pub(crate) fn nodes_along(&self, path: &[Cell]) -> Vec<Node> {
        path.iter().filter_map(|&cell| self.node(cell)).collect()
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        self.graph.neighbours(node)
    }
}

//! Finds the pieces of a board that could hold a tour of the cells that rocks leave.
//!
//! A *piece* is a connected component of the graph of hops. A tour lies within one, so that must
//! have the chosen ends and enough cells. Some pieces, such as a board with a side of 4, have two
//! colours that every hop alternates. A tour then takes the colours in turn, which limits its ends
//! and its length.

use crate::base::Wanted;
use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::support::seed::Dice;
use crate::{Cell, Error, Obstacle, Request};

/// The memory for each cell that placing rocks takes to find a board's connected pieces and search
/// them: the cell's coordinates, its edges in the graph, its entry in a piece, and the marks of the
/// searches.
const BYTES_PER_CELL: u64 = 60;

/// A node's colour, 0 or 1: the parity of its distance from the first node of its connected piece.
type Colour = usize;

/// A board's graph of hops, and those of its connected pieces that could hold a tour around the
/// rocks.
pub(super) struct Pieces {
    /// The cell of each node, in reading order.
    cells: Vec<Cell>,
    graph: CellGraph,
    /// The number of cells that are left when the rocks are taken away.
    left: usize,
    /// The nodes of each piece that could hold the tour. There is at least one.
    possible: Vec<Vec<Node>>,
}

impl Pieces {
    /// Builds the graph of the board of `request`, and finds its pieces. It fails with
    /// [`Error::NoTour`] if no piece could hold the tour.
    pub(super) fn new(request: &Request, budget: &mut WorkBudget<'_>) -> Result<Self, Error> {
        budget
            .require(BYTES_PER_CELL * request.cells())
            .map_err(|Stopped| budget.why_stopped())?;
        let cells: Vec<Cell> = match &request.shape {
            Some(shape) => shape.iter().collect(),
            None => request.size.iter().collect(),
        };
        let hops_from = |node: Node| {
            let landings = request.size.hops_from(cells[node as usize]);
            landings.filter_map(|cell| node_of(&cells, cell))
        };
        let graph = CellGraph::within_budget(cells.len(), budget, hops_from);
        let graph = graph.map_err(|Stopped| budget.why_stopped())?;

        let wanted = Wanted::from(request);
        let needs = Needs {
            cells: cells.len() - request.rocks as usize,
            start: wanted.start.and_then(|cell| node_of(&cells, cell)),
            end: wanted.end.and_then(|cell| node_of(&cells, cell)),
            closed: wanted.closed,
        };
        let possible = needs.possible_pieces(&graph).map_err(Error::NoTour)?;
        Ok(Self {
            cells,
            graph,
            left: needs.cells,
            possible,
        })
    }

    pub(super) fn graph(&self) -> &CellGraph {
        &self.graph
    }

    /// The number of cells that the tour must have, which is those left by the rocks.
    pub(super) fn left(&self) -> usize {
        self.left
    }

    pub(super) fn cell(&self, node: Node) -> Cell {
        self.cells[node as usize]
    }

    pub(super) fn node(&self, cell: Cell) -> Option<Node> {
        node_of(&self.cells, cell)
    }

    /// The nodes of all the board's connected pieces that could hold a tour around the rocks.
    pub(super) fn possible_nodes(&self) -> Vec<Node> {
        self.possible.concat()
    }

    /// The cells of one piece that could hold the tour, chosen at random.
    pub(super) fn cells_of_any(&self, dice: &mut Dice) -> Vec<Cell> {
        let piece = &self.possible[dice.below(self.possible.len())];
        piece.iter().map(|&node| self.cell(node)).collect()
    }
}

/// The index of `cell` in the sorted list `cells`, which is its node in the graph. `None` for a
/// hole.
fn node_of(cells: &[Cell], cell: Cell) -> Option<Node> {
    cells.binary_search(&cell).ok().map(|index| index as Node)
}

/// The length and the ends that a tour around rocks must have. Each connected piece of the board is
/// tested against them, to see whether it could hold the tour.
struct Needs {
    /// The number of cells that the tour has.
    cells: usize,
    start: Option<Node>,
    end: Option<Node>,
    closed: bool,
}

impl Needs {
    /// The nodes of each connected piece of `graph` that could hold the tour, or the reason why
    /// none could.
    fn possible_pieces(&self, graph: &CellGraph) -> Result<Vec<Vec<Node>>, Obstacle> {
        let mut colours = vec![None; graph.len()];
        let mut possible = Vec::new();
        let mut obstacle = Obstacle::TooFewJoined(self.cells as u64);
        for first in graph.nodes() {
            if colours[first as usize].is_some() {
                continue;
            }
            let piece = Piece::around(first, graph, &mut colours);
            let has_ends = self
                .start
                .iter()
                .chain(&self.end)
                .all(|end| piece.nodes.contains(end));
            if !has_ends || piece.nodes.len() < self.cells {
                continue;
            }
            let colour = |node: Node| Colour::from(colours[node as usize] == Some(true));
            if piece.alternates && !self.can_alternate(&piece.nodes, colour) {
                obstacle = Obstacle::Alternation(self.cells as u64);
                continue;
            }
            possible.push(piece.nodes);
        }
        if possible.is_empty() {
            Err(obstacle)
        } else {
            Ok(possible)
        }
    }

    /// Whether a connected piece could hold the tour around the rocks, as far as colours show. The
    /// piece's `nodes` have two colours, and every hop changes colour. There must be enough nodes
    /// of each colour, the chosen ends must have the right colours, and a closed tour must have an
    /// even length.
    fn can_alternate(&self, nodes: &[Node], colour: impl Fn(Node) -> Colour) -> bool {
        let mut counts = [0; 2];
        for &node in nodes {
            counts[colour(node)] += 1;
        }
        let can_start_on = |first: Colour| {
            let last = (first + self.cells - 1) % 2;
            let has_enough =
                counts[first] >= self.cells.div_ceil(2) && counts[1 - first] >= self.cells / 2;
            let suits_start = self.start.is_none_or(|start| colour(start) == first);
            let suits_end = self.end.is_none_or(|end| colour(end) == last);
            let can_close = !self.closed || first != last;
            has_enough && suits_start && suits_end && can_close
        };
        can_start_on(0) || can_start_on(1)
    }
}

/// A connected component of a board's graph of hops, which might hold a tour around rocks.
struct Piece {
    nodes: Vec<Node>,
    /// Whether every hop joins two different colours, so that the piece is bipartite.
    alternates: bool,
}

impl Piece {
    /// The connected piece of `graph` that holds `first`, found by a breadth-first search. For each
    /// of its nodes, `colours` is set to whether the node is an odd number of hops from `first`.
    fn around(first: Node, graph: &CellGraph, colours: &mut [Option<bool>]) -> Self {
        let mut piece = Self {
            nodes: vec![first],
            alternates: true,
        };
        colours[first as usize] = Some(false);
        let mut done = 0;
        while let Some(&node) = piece.nodes.get(done) {
            done += 1;
            let opposite = colours[node as usize].map(|colour| !colour);
            for &other in graph.neighbours(node) {
                if colours[other as usize].is_none() {
                    colours[other as usize] = opposite;
                    piece.nodes.push(other);
                } else if colours[other as usize] != opposite {
                    piece.alternates = false;
                }
            }
        }
        piece
    }
}

//! The cells of a small symmetric tour, with the hops between them and their turned images.
//!
//! An *orbit* is a cell together with its images. The first sector of a symmetric tour is a path
//! through exactly one cell of each orbit, and it must finish in the right place:
//!
//! - In a loop, its last cell is a hop from the image of its first, where the next sector begins.
//! - In a tour through the centre of the board, its last cell is the centre.

use super::super::rotations::{self, OFF_BOARD, landings};
use crate::support::seed::Dice;
use crate::{Cell, Size, Symmetry};

/// The index of a cell of a small symmetric tour, among all its cells in reading order.
pub(super) type Node = rotations::Node;

/// The tables by which the first sector of a small symmetric tour is mixed. Each node is one of
/// the tour's cells, in any sector.
pub(super) struct SymmetricGraph {
    /// The cell of each node. They are in reading order.
    cells: Vec<Cell>,
    /// For each node, the node on which each of the 8 hops lands, or [`OFF_BOARD`].
    hops: Vec<[Node; 8]>,
    /// For each number of sectors, from 0, the node to which each node is taken when the board is
    /// turned by that many.
    turns: Vec<Vec<Node>>,
    /// For each node, the lowest among it and its images. That node stands for their orbit.
    orbits: Vec<Node>,
    /// The centre of the board, if it is one of the cells.
    centre: Option<Node>,
    /// The nodes at which a tour through the centre may start. It is empty if any node will do.
    starts: Vec<Node>,
}

impl SymmetricGraph {
    /// The graph of the cells of `tour`, which has this `symmetry` on a board of `size`. `starts`
    /// has the cells at which such a tour may start, or is empty if any will do.
    pub(super) fn new(size: Size, symmetry: Symmetry, tour: &[Cell], starts: &[Cell]) -> Self {
        let mut cells = tour.to_vec();
        cells.sort_unstable();
        let node = |cell: Cell| cells.binary_search(&cell).ok().map(|index| index as Node);
        let turned_by = |quarters: u8| -> Vec<Node> {
            let images = cells.iter().map(|&cell| node(size.turned(cell, quarters)));
            images.flatten().collect()
        };
        let turns: Vec<Vec<Node>> = symmetry.turns().map(turned_by).collect();
        let lowest_image = |index: usize| turns.iter().map(|turn| turn[index]).min();
        Self {
            hops: cells.iter().map(|&cell| landings(&cells, cell)).collect(),
            orbits: (0..cells.len()).filter_map(lowest_image).collect(),
            centre: size.centre().and_then(node),
            starts: starts.iter().filter_map(|&cell| node(cell)).collect(),
            turns,
            cells,
        }
    }

    /// The cells of all the sectors, in reading order.
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The node of each of the cells of `path`.
    pub(super) fn nodes(&self, path: &[Cell]) -> Vec<Node> {
        let node = |cell: &Cell| self.cells.partition_point(|other| other < cell) as Node;
        path.iter().map(node).collect()
    }

    /// The node on which the hop from `node` in the direction `way` lands, if it lands on one.
    pub(super) fn landing(&self, node: Node, way: usize) -> Option<Node> {
        let landing = self.hops[usize::from(node)][way];
        (landing != OFF_BOARD).then_some(landing)
    }

    /// An index that `node` shares with its turned images, and with no other node. It is below the
    /// number of nodes.
    pub(super) fn orbit(&self, node: Node) -> usize {
        self.orbits[usize::from(node)].into()
    }

    pub(super) fn centre(&self) -> Option<Node> {
        self.centre
    }

    /// Whether the tour's start is restricted to certain cells.
    pub(super) fn has_starts(&self) -> bool {
        !self.starts.is_empty()
    }

    /// The turn of the board that takes the node `from` to `to`, which must be one of its images,
    /// as the node to which it takes each node.
    pub(super) fn turn_between(&self, from: Node, to: Node) -> &[Node] {
        let turn = self.turns.iter().find(|turn| turn[usize::from(from)] == to);
        turn.expect("the nodes are of one orbit")
    }

    /// Whether a path from `first` to `last` through one cell of each orbit is the first sector of
    /// a wanted tour, or can be turned so that it is.
    pub(super) fn are_ends_of_a_sector(&self, first: Node, last: Node) -> bool {
        let Some(centre) = self.centre else {
            let next_sector_start = self.turns[1][usize::from(first)];
            return self.hops[usize::from(last)].contains(&next_sector_start);
        };
        let is_image_of_first = |&start: &Node| self.orbit(start) == self.orbit(first);
        last == centre && (self.starts.is_empty() || self.starts.iter().any(is_image_of_first))
    }

    /// The cells of `sector`, turned so that they begin at one of the cells where the tour may
    /// start. If several turns would do, one is drawn at random.
    pub(super) fn cells_from_a_start(&self, sector: &[Node], dice: &mut Dice) -> Vec<Cell> {
        let first = usize::from(sector[0]);
        let is_allowed =
            |turn: &&Vec<Node>| !self.has_starts() || self.starts.contains(&turn[first]);
        let allowed: Vec<&Vec<Node>> = self.turns.iter().filter(is_allowed).collect();
        let turn = allowed[dice.below(allowed.len())];
        let turned_cell = |&node: &Node| self.cells[usize::from(turn[usize::from(node)])];
        sector.iter().map(turned_cell).collect()
    }
}

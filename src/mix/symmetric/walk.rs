//! A fair draw from all the symmetric tours of a small board, by a random walk among them.
//!
//! It is the walk of `rotations.rs`, made on one sector. An end of the sector may now also hop to
//! an *image* of a cell on the path. The part that is reversed is then turned to match. Here the
//! end `e` is a hop from `B`, the image of `b` under a half turn, so `E` is a hop from `b`:
//!
//! ```text
//! a - b - c - d - e    becomes    a - b - E - D - C
//! ```
//!
//! So the sector's cells change as it goes, and it keeps to no part of the board. As in
//! `rotations.rs`, each move is as likely as the one that undoes it, and the walk stops after a
//! fixed number of *visits*: moves after which the ends are those of a sector.

use super::super::rotations::{MIN_VISITS, PATIENCE, moves_to_mix};
use super::graph::{Node, SymmetricGraph};
use crate::base::hop::HOPS;
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Dice;

/// One end of the sector that is being mixed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    First,
    Last,
}

/// A random sector of a symmetric tour of `graph`, from a walk that begins at `sector`. If the
/// walk does not come back to such a sector often enough, `sector` is returned unchanged.
pub(super) fn mixed(
    graph: &SymmetricGraph,
    sector: Vec<Node>,
    dice: &mut Dice,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Node>, Stopped> {
    // About one move in `steps` is a visit.
    let steps = sector.len();
    let visits = MIN_VISITS.max(moves_to_mix(graph.cells()) / steps);
    budget.spend(visits * steps)?;

    let mut path = Path::new(graph, sector.clone());
    let mut visits_left = visits;
    for _ in 0..PATIENCE * visits * steps {
        path.move_at_random(dice);
        if graph.are_ends_of_a_sector(path.end(End::First), path.end(End::Last)) {
            visits_left -= 1;
        }
        if visits_left == 0 {
            return Ok(path.nodes);
        }
    }
    Ok(sector)
}

/// The state of the random walk that mixes a symmetric tour: a path by hops, which takes one cell
/// from each orbit. An orbit is a cell together with its turned images.
struct Path<'a> {
    graph: &'a SymmetricGraph,
    nodes: Vec<Node>,
    /// For each orbit, the index in `nodes` of its cell.
    positions: Vec<usize>,
}

impl<'a> Path<'a> {
    fn new(graph: &'a SymmetricGraph, nodes: Vec<Node>) -> Self {
        let mut positions = vec![0; graph.cells().len()];
        for (position, &node) in nodes.iter().enumerate() {
            positions[graph.orbit(node)] = position;
        }
        Self {
            graph,
            nodes,
            positions,
        }
    }

    fn end(&self, end: End) -> Node {
        match end {
            End::First => self.nodes[0],
            End::Last => self.nodes[self.nodes.len() - 1],
        }
    }

    /// Draws an end of the path and one of the 8 hops from it. If that lands on a cell, the path is
    /// rearranged so that it takes this hop, or an image of it.
    fn move_at_random(&mut self, dice: &mut Dice) {
        let mut choices = dice.small_choices();
        let end = [End::First, End::Last][choices.below(2)];
        let way = choices.below(HOPS.len() as u16);
        let Some(landing) = self.graph.landing(self.end(end), way) else {
            return;
        };
        if !self.is_held_back(end, dice) {
            self.hop_to(landing, end);
        }
    }

    /// Decides at random whether this `end` of the path must stay where it is for one move.
    ///
    /// A tour through the centre with a chosen start has both ends of its sector fixed, and they
    /// would seldom be right at once. So a last cell that is the centre then moves only once in as
    /// many tries as the path has cells. This favours all the wanted tours alike.
    fn is_held_back(&self, end: End, dice: &mut Dice) -> bool {
        let is_at_centre = end == End::Last && Some(self.end(end)) == self.graph.centre();
        is_at_centre && self.graph.has_starts() && dice.below(self.nodes.len()) > 0
    }

    /// Joins this `end` of the path to the path's own image of `landing`, a cell that is a hop from
    /// that end. The cells between the two are reversed, and turned so that the join is a hop.
    fn hop_to(&mut self, landing: Node, end: End) {
        let pivot = self.positions[self.graph.orbit(landing)];
        let turn = self.graph.turn_between(landing, self.nodes[pivot]);
        let part = match end {
            End::First => 0..pivot,
            End::Last => pivot + 1..self.nodes.len(),
        };
        self.nodes[part.clone()].reverse();
        for position in part {
            let node = turn[usize::from(self.nodes[position])];
            self.nodes[position] = node;
            self.positions[self.graph.orbit(node)] = position;
        }
    }
}

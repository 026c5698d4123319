//! Orders a board's cells for a narrow frontier, on which the whole cost of a count depends.

use crate::search::{Graph, Meter, Node, Stopped};
use crate::seed::Seed;
use crate::{Cell, Size};

/// Each node on the frontier multiplies the states by about this.
const GROWTH: f64 = 3.0;

const MOVES_PER_NODE: usize = 2_000;

/// Line by line along the board's length.
pub(super) fn lengthwise(size: Size) -> Vec<Node> {
    let mut cells: Vec<Cell> = size.iter().collect();
    if size.cols > size.rows {
        cells.sort_by_key(|cell| cell.x);
    }
    cells.into_iter().map(|cell| size.index(cell) as Node).collect()
}

/// The best of `restarts` annealings of `order`.
pub(super) fn annealed(
    graph: &Graph,
    order: &[Node],
    restarts: u64,
    seed: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Node>, Stopped> {
    let mut gauge = Gauge::new(graph);
    let mut best = (gauge.cost(order), order.to_vec());
    let moves = MOVES_PER_NODE * order.len().min(50);
    for restart in 0..restarts {
        let mut dice = Seed::new(seed).branch(restart).dice();
        let (mut current, mut trial) = (order.to_vec(), order.to_vec());
        let mut cost = gauge.cost(&current);
        for done in 0..moves {
            let (a, b) = (dice.below(order.len()), dice.below(order.len()));
            meter.spend(4 * order.len())?;
            trial.copy_from_slice(&current);
            let span = &mut trial[a.min(b)..=a.max(b)];
            match dice.below(4) {
                0 => span.reverse(),
                1 => span.rotate_left(dice.below(span.len())),
                _ if a < b => span.rotate_left(1),
                _ => span.rotate_right(1),
            }
            let tolerance = 0.4 * (1.0 - done as f64 / moves as f64) * dice.fraction();
            let trial_cost = gauge.cost(&trial);
            if trial_cost <= cost * (1.0 + tolerance) {
                std::mem::swap(&mut current, &mut trial);
                cost = trial_cost;
                if cost < best.0 {
                    best = (cost, current.clone());
                }
            }
        }
    }
    Ok(best.1)
}

/// Estimates the states that an order leads to.
struct Gauge<'a> {
    graph: &'a Graph,
    positions: Vec<u32>,
    /// How many nodes leave the frontier at each position.
    leaving: Vec<u32>,
    powers: Vec<f64>,
}

impl<'a> Gauge<'a> {
    fn new(graph: &'a Graph) -> Self {
        let powers =
            std::iter::successors(Some(1.0), |power| Some(power * GROWTH)).take(graph.len() + 1).collect();
        Self { graph, positions: vec![0; graph.len()], leaving: vec![0; graph.len()], powers }
    }

    fn cost(&mut self, order: &[Node]) -> f64 {
        (0..).zip(order).for_each(|(position, &node)| self.positions[node as usize] = position);
        self.leaving.fill(0);
        for (node, &own) in self.graph.nodes().zip(&self.positions) {
            let last = self
                .graph
                .neighbours(node)
                .iter()
                .fold(own, |last, &other| last.max(self.positions[other as usize]));
            self.leaving[last as usize] += 1;
        }
        let mut width = 0;
        let states = self.leaving.iter().map(|leaving| {
            width = width + 1 - leaving;
            self.powers[width as usize]
        });
        states.sum()
    }
}

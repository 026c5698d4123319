//! Orders a board's cells for a narrow frontier, on which the whole cost of a count depends.

use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::support::parallel;
use crate::support::seed::Seed;
use crate::{Cell, Error, Size, Watch};

/// With `nodes` nodes on the frontier, closed tours have about `STATES * GROWTH^nodes` states. This is a fit
/// to measured counts, and is mostly right within a factor of three.
const GROWTH: f64 = 4.4;
const STATES: f64 = 0.003;

/// Annealing finds better orders with this, which is less than the true growth.
const ANNEALED_GROWTH: f64 = 3.0;

const MOVES_PER_NODE: usize = 2_000;

/// Annealing once more costs about as much as following this many states, and there are at most so many tries.
const STATES_PER_ANNEALING: f64 = 1e6;
const MAX_ANNEALINGS: u64 = 16;

/// Line by line along the board's length.
pub(super) fn lengthwise(size: Size) -> Vec<Node> {
    let mut cells: Vec<Cell> = size.iter().collect();
    if size.cols > size.rows {
        cells.sort_by_key(|cell| cell.x);
    }
    cells
        .into_iter()
        .map(|cell| size.index(cell) as Node)
        .collect()
}

/// About how many states an order leads to: at its widest, and over all its nodes.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub(super) widest: f64,
    pub(super) work: f64,
}

impl Forecast {
    pub(super) fn new(graph: &CellGraph, order: &[Node], free_ends: usize) -> Self {
        let scale = STATES * GROWTH.powi(free_ends as i32);
        let states: Vec<f64> = StateEstimator::new(graph, GROWTH)
            .states(order)
            .map(|states| scale * states)
            .collect();
        Self {
            widest: states.iter().copied().fold(0.0, f64::max),
            work: states.iter().sum(),
        }
    }
}

/// The best order that is worth looking for, beginning from `plain`.
pub(super) fn best(
    graph: &CellGraph,
    plain: &[Node],
    free_ends: usize,
    seed: Seed,
    threads: usize,
    watch: Watch<'_>,
) -> Result<(Vec<Node>, Forecast), Error> {
    let (mut best, mut tried) = (plain.to_vec(), 0);
    loop {
        let forecast = Forecast::new(graph, &best, free_ends);
        if tried == MAX_ANNEALINGS || forecast.work < STATES_PER_ANNEALING * (tried as f64 + 0.1) {
            return Ok((best, forecast));
        }
        let anneal = move |job: u64, order: &mut Vec<Node>| {
            let mut budget = WorkBudget::new(|_| !watch.is_cancelled());
            *order = annealed(graph, plain, seed.branch(tried + job), &mut budget)
                .map_err(|Stopped| Error::Cancelled)?;
            Ok(())
        };
        let keep_better = |_: u64, other: &Vec<Node>| {
            best = better(graph, std::mem::take(&mut best), other.clone());
            Ok(())
        };
        // Two at a time on any number of threads, so that those do not change the order.
        parallel::in_order(2, threads, || Ok(anneal), keep_better)?;
        tried += 2;
    }
}

pub(super) fn better(graph: &CellGraph, one: Vec<Node>, other: Vec<Node>) -> Vec<Node> {
    if Forecast::new(graph, &other, 0).work < Forecast::new(graph, &one, 0).work {
        other
    } else {
        one
    }
}

/// An order that is no worse than `order`. Each seed finds another.
pub(super) fn annealed(
    graph: &CellGraph,
    order: &[Node],
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Node>, Stopped> {
    let (mut estimator, mut dice) = (StateEstimator::new(graph, ANNEALED_GROWTH), seed.dice());
    let (mut current, mut trial) = (order.to_vec(), order.to_vec());
    let mut cost: f64 = estimator.states(order).sum();
    let (mut best, moves) = ((cost, order.to_vec()), MOVES_PER_NODE * order.len().min(50));
    for done in 0..moves {
        let (a, b) = (dice.below(order.len()), dice.below(order.len()));
        budget.spend(4 * order.len())?;
        trial.copy_from_slice(&current);
        let span = &mut trial[a.min(b)..=a.max(b)];
        match dice.below(4) {
            0 => span.reverse(),
            1 => span.rotate_left(dice.below(span.len())),
            _ if a < b => span.rotate_left(1),
            _ => span.rotate_right(1),
        }
        let tolerance = 0.4 * (1.0 - done as f64 / moves as f64) * dice.fraction();
        let trial_cost = estimator.states(&trial).sum();
        if trial_cost <= cost * (1.0 + tolerance) {
            std::mem::swap(&mut current, &mut trial);
            cost = trial_cost;
            if cost < best.0 {
                best = (cost, current.clone());
            }
        }
    }
    Ok(best.1)
}

/// Estimates the states that an order leads to.
struct StateEstimator<'a> {
    graph: &'a CellGraph,
    positions: Vec<u32>,
    /// How many nodes leave the frontier at each position.
    leaving: Vec<u32>,
    powers: Vec<f64>,
}

impl<'a> StateEstimator<'a> {
    fn new(graph: &'a CellGraph, growth: f64) -> Self {
        let powers = std::iter::successors(Some(1.0), |power| Some(power * growth))
            .take(graph.len() + 1)
            .collect();
        Self {
            graph,
            positions: vec![0; graph.len()],
            leaving: vec![0; graph.len()],
            powers,
        }
    }

    fn states(&mut self, order: &[Node]) -> impl Iterator<Item = f64> {
        (0..)
            .zip(order)
            .for_each(|(position, &node)| self.positions[node as usize] = position);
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
        let powers = &self.powers;
        self.leaving.iter().map(move |leaving| {
            width = width + 1 - leaving;
            powers[width as usize]
        })
    }
}

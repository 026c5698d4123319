//! Chooses the order in which a sweep meets a board's cells.
//!
//! The number of states grows exponentially with the number of nodes on the frontier, so the whole
//! cost of an exact count depends on this order. Going line by line is a fair start. Simulated
//! annealing then rearranges the order at random, and judges each trial by the sum, over all its
//! positions, of a constant to the power of the frontier's width there. The same sum forecasts the
//! time and the memory of the count.

use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::support::parallel;
use crate::support::seed::{Dice, Seed};
use crate::{Cell, Error, Size, Watch};

/// The factor by which an exact count's states multiply for each further node on its frontier: the
/// nodes that have both decided and undecided edges.
///
/// With `n` nodes on the frontier, closed tours have about `BASE_STATES * GROWTH^n` states. This is
/// a fit to measured counts, and is mostly right within a factor of three.
const GROWTH: f64 = 4.4;

/// The constant factor in the forecast of an exact count's states, `BASE_STATES * GROWTH^n`.
const BASE_STATES: f64 = 0.003;

/// The value that stands in for [`GROWTH`] while annealing looks for an exact count's order of the
/// nodes. It is less than the true one, because annealing finds better orders that way.
const ANNEALING_GROWTH: f64 = 3.0;

/// The number of rearrangements that one annealing of an exact count's order of the nodes tries,
/// for each node up to [`MAX_NODES_FOR_MOVES`].
const MOVES_PER_NODE: usize = 2_000;

/// The number of nodes past which a larger graph gets no more rearrangements, in annealing an exact
/// count's order of the nodes. It bounds the time that annealing takes.
const MAX_NODES_FOR_MOVES: usize = 50;

/// In annealing an exact count's order of the nodes, the units of a [`WorkBudget`] that judging one
/// trial order spends for each node.
const WORK_PER_NODE: usize = 4;

/// In annealing an exact count's order of the nodes, the largest share by which a trial order may
/// cost more than the current one and still replace it. The share starts here, and falls to 0.
const FIRST_TOLERANCE: f64 = 0.4;

/// The cost of annealing an exact count's order of the nodes once, as the number of states that the
/// count follows in the same time. It decides whether another annealing would pay.
const STATES_PER_ANNEALING: f64 = 1e6;

/// An exact count's order of the nodes is not annealed at all if the count is forecast to cost less
/// than this share of one annealing.
const LEAST_SHARE_TO_ANNEAL: f64 = 0.1;

const MAX_ANNEALINGS: u64 = 16;

/// The number of annealings of an exact count's order of the nodes that run side by side. It is the
/// same on any number of threads, so that the threads do not change the order that is found.
const ANNEALINGS_PER_ROUND: u64 = 2;

/// The cells of a board of `size` as nodes, line by line along the board's length: row by row, or
/// column by column if the board is wider than it is tall.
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

/// A rough forecast of the number of states that an exact count meets with some order of the nodes.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// The number of states where the frontier is widest, which decides the memory.
    pub(super) widest: f64,
    /// The number of states summed over all the nodes, which decides the time.
    pub(super) work: f64,
}

impl Forecast {
    /// The forecast for an exact count that goes through the nodes of `graph` in `order`.
    /// `free_ends` is the number of a tour's ends, from 0 to 2, that may lie anywhere. Each
    /// multiplies the states as much as one more partly decided node does.
    pub(super) fn new(graph: &CellGraph, order: &[Node], free_ends: usize) -> Self {
        let scale = BASE_STATES * GROWTH.powi(free_ends as i32);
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

/// An order of the nodes of `graph` that makes an exact count cheap. It anneals the order `plain`
/// again and again and keeps the best result, until the annealing has cost about as much as the
/// count is forecast to, or has been done [`MAX_ANNEALINGS`] times. `free_ends` is as for
/// [`Forecast::new`].
pub(super) fn best(
    graph: &CellGraph,
    plain: &[Node],
    free_ends: usize,
    seed: Seed,
    threads: usize,
    watch: Watch<'_>,
) -> Result<Vec<Node>, Error> {
    let mut best = plain.to_vec();
    let mut annealings = 0;
    while annealings < MAX_ANNEALINGS {
        let worth_annealing = STATES_PER_ANNEALING * (annealings as f64 + LEAST_SHARE_TO_ANNEAL);
        if Forecast::new(graph, &best, free_ends).work < worth_annealing {
            break;
        }
        let anneal = move |job: u64, order: &mut Vec<Node>| {
            let mut budget = WorkBudget::new(|_| !watch.is_cancelled());
            *order = annealed(graph, plain, seed.branch(annealings + job), &mut budget)
                .map_err(|Stopped| Error::Cancelled)?;
            Ok(())
        };
        let keep_better = |_job: u64, order: &Vec<Node>| {
            if is_better(graph, order, &best) {
                best.clone_from(order);
            }
            Ok(())
        };
        parallel::in_order(ANNEALINGS_PER_ROUND, threads, || Ok(anneal), keep_better)?;
        annealings += ANNEALINGS_PER_ROUND;
    }
    Ok(best)
}

/// Whether an exact count is forecast to be less work if it takes the nodes of `graph` in `order`
/// than in `rival`.
pub(super) fn is_better(graph: &CellGraph, order: &[Node], rival: &[Node]) -> bool {
    let work = |order: &[Node]| Forecast::new(graph, order, 0).work;
    work(order) < work(rival)
}

/// Improves `order`, in which an exact count takes the nodes of `graph`, by simulated annealing.
/// Returns the order with the fewest estimated states that it met, which may be `order` itself.
pub(super) fn annealed(
    graph: &CellGraph,
    order: &[Node],
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Node>, Stopped> {
    let mut estimator = StateEstimator::new(graph, ANNEALING_GROWTH);
    let mut dice = seed.dice();
    let mut current = order.to_vec();
    let mut cost: f64 = estimator.states(order).sum();
    let mut best = order.to_vec();
    let mut best_cost = cost;
    let mut trial = order.to_vec();
    let moves = MOVES_PER_NODE * order.len().min(MAX_NODES_FOR_MOVES);
    for done in 0..moves {
        budget.spend(WORK_PER_NODE * order.len())?;
        trial.copy_from_slice(&current);
        rearrange(&mut trial, &mut dice);
        let tolerance = FIRST_TOLERANCE * (1.0 - done as f64 / moves as f64) * dice.fraction();
        let trial_cost = estimator.states(&trial).sum();
        if trial_cost <= cost * (1.0 + tolerance) {
            std::mem::swap(&mut current, &mut trial);
            cost = trial_cost;
            if cost < best_cost {
                best_cost = cost;
                best.copy_from_slice(&current);
            }
        }
    }
    Ok(best)
}

/// Makes one random change to the part of `order` between two random positions. A quarter of the
/// time that part is reversed, and a quarter of the time it is rotated. Otherwise the node at one
/// position moves to the other.
fn rearrange(order: &mut [Node], dice: &mut Dice) {
    let from = dice.below(order.len());
    let to = dice.below(order.len());
    let span = &mut order[from.min(to)..=from.max(to)];
    match dice.below(4) {
        0 => span.reverse(),
        1 => {
            let shift = dice.below(span.len());
            span.rotate_left(shift);
        }
        _ if from < to => span.rotate_left(1),
        _ => span.rotate_right(1),
    }
}

/// Estimates how many states an exact count has after each node of some order, from the number of
/// nodes that are then only partly decided. It keeps its buffers, since annealing judges a great
/// many orders.
struct StateEstimator<'a> {
    graph: &'a CellGraph,
    /// For each node, its position in the order that is being judged.
    positions: Vec<u32>,
    /// For each position of the order, the number of nodes that leave the frontier there.
    leaving: Vec<u32>,
    /// For each width of the frontier, the assumed growth in states to the power of that width.
    powers: Vec<f64>,
}

impl<'a> StateEstimator<'a> {
    /// An estimator which assumes that each partly decided node multiplies the number of an exact
    /// count's states by `growth`.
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

    /// The estimated number of an exact count's states after each node of `order`, up to a constant
    /// factor.
    fn states(&mut self, order: &[Node]) -> impl Iterator<Item = f64> {
        for (position, &node) in order.iter().enumerate() {
            self.positions[node as usize] = position as u32;
        }
        // A node leaves the frontier once the sweep has met it and all its neighbours.
        self.leaving.fill(0);
        for (node, &own_position) in self.graph.nodes().zip(&self.positions) {
            let neighbours = self.graph.neighbours(node).iter();
            let last = neighbours.fold(own_position, |last, &other| {
                last.max(self.positions[other as usize])
            });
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

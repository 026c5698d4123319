//! Makes one run of an estimate of a count, by sequential Monte Carlo along a sweep.
//!
//! A *population* of frontiers goes through the sweep together. Each takes or skips each edge at
//! random, and carries a weight that makes up for the outcomes that it did not follow. Now and then
//! the population is *resampled*: heavy frontiers are copied, and light ones are dropped. The mean
//! weight at the end estimates the number of loops.
//!
//! Growing a path from one end would give heavy-tailed weights, because a blunder shows only many
//! steps later. In a sweep it shows within three rows. Each choice is also guided by a *guess* at
//! the number of ways to finish: the product, over all nodes, of the node's [`Ways`] to get the
//! edges that it still needs. The guess changes only the variance, and a run is unbiased whatever
//! it says.

use super::beliefs::{self, Ways};
use super::frontier::{FRESH, Frontier, edges_needed};
use super::sweep::{Choice, Sweep};
use crate::support::seed::Dice;
use crate::{Error, Watch};

/// The number of a graph's edges that every sample of an estimate decides between one chance to
/// resample and the next. To resample is to copy the samples of high weight, and drop those of low
/// weight.
const EDGES_PER_ROUND: usize = 12;

/// The number of an estimate's samples, its random attempts to build a loop, that are worked on as
/// a group. A group decides several edges before the next group begins, so that it stays in the
/// cache.
const FRONTIERS_PER_GROUP: usize = 256;

/// How uneven the weights of an estimate's samples may grow before they are *resampled*, which
/// copies heavy samples and drops light ones. It limits the mean of the weights' squares, when the
/// weights have a mean of 1.
const MAX_MEAN_SQUARE: f64 = 1.3;

/// A probability of 1, in an estimate's odds of taking an edge. It is the number of values that 32
/// random bits can have.
const CERTAIN: f64 = (1_u64 << 32) as f64;

/// The chance that a sample, one of an estimate's random attempts to build a loop, uses a certain
/// edge of the graph, and the factor by which that decision multiplies the sample's weight. It
/// holds for given numbers of edges that the edge's two nodes still need.
#[derive(Clone, Copy, Default)]
struct Odds {
    /// The probability of taking the edge, if the frontier allows it, in units of 2^-32.
    take: u64,
    /// The factor by which the decision multiplies a frontier's weight. It is indexed by whether
    /// the frontier allows the edge to be taken, which saves a branch.
    weight_factors: [f64; 2],
}

/// The [`Odds`] of one edge, indexed by the number of edges, from 0 to 2, that its first node still
/// needs, and then by the number that its second node needs.
type OddsTable = [[Odds; 3]; 3];

/// Estimates the number of loops through every node of a graph, from weighted *samples*. Each
/// sample is an attempt to build a loop, which decides at random whether to use one edge after
/// another.
pub(super) struct Estimator<'a> {
    sweep: &'a Sweep,
    /// The odds for each edge of the sweep.
    odds: Vec<OddsTable>,
    /// The logarithm of the guess at the number of loops before any edge is decided. The weights of
    /// a run correct this guess.
    log_first_guess: f64,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(sweep: &'a Sweep) -> Self {
        let beliefs = beliefs::propagate(sweep);
        // The sweep is walked backwards, so this holds each node's ways to take its later edges.
        let mut later_ways = vec![Ways::OF_NO_EDGES; sweep.node_count];
        let mut odds = vec![OddsTable::default(); sweep.choices.len()];
        for (edge, choice) in sweep.choices.iter().enumerate().rev() {
            let after = choice.nodes.map(|node| later_ways[node as usize]);
            let before = [0, 1].map(|side| after[side].with_edge(choice, beliefs[edge][side]));
            odds[edge] = odds_table(choice, before, after);
            for (node, ways) in choice.nodes.into_iter().zip(before) {
                later_ways[node as usize] = ways;
            }
        }
        Self {
            sweep,
            odds,
            log_first_guess: later_ways.iter().map(|ways| ways.to_take(2).ln()).sum(),
        }
    }

    /// Makes one unbiased estimate of the number of loops through every node. It follows
    /// `population` samples, each a random attempt to build a loop edge by edge. Fails only if
    /// `watch` cancels.
    pub(super) fn run(
        &self,
        population: usize,
        dice: &mut Dice,
        watch: Watch<'_>,
    ) -> Result<f64, Error> {
        let slot_count = self.sweep.slot_count;
        // The frontiers lie end to end. Resampling overshoots by a frontier or two.
        let capacity = (population + 2) * slot_count;
        let mut frontiers = Vec::with_capacity(capacity);
        let mut spare = Vec::with_capacity(capacity);
        frontiers.resize(population * slot_count, FRESH);
        let mut weights = vec![1.0; population];
        let mut log_estimate = self.log_first_guess;

        let rounds = self.sweep.choices.chunks(EDGES_PER_ROUND);
        for (choices, odds) in rounds.zip(self.odds.chunks(EDGES_PER_ROUND)) {
            self.decide_round(choices, odds, &mut frontiers, &mut weights, dice);
            watch.check()?;

            // The mean weight moves into the estimate, so that the weights stay near 1.
            let mean = weights.iter().sum::<f64>() / population as f64;
            if mean == 0.0 {
                return Ok(0.0);
            }
            log_estimate += mean.ln();
            for weight in &mut weights {
                *weight /= mean;
            }

            let sum_of_squares: f64 = weights.iter().map(|weight| weight * weight).sum();
            if sum_of_squares > MAX_MEAN_SQUARE * population as f64 {
                resample(&frontiers, &weights, &mut spare, dice);
                std::mem::swap(&mut frontiers, &mut spare);
                weights.fill(1.0);
            }
        }
        Ok(log_estimate.exp())
    }

    /// Decides at random, by their `odds`, which edges of `choices` each of an estimate's samples
    /// uses, and updates the sample's entry in `weights`. A sample is one attempt to build a loop,
    /// and `frontiers` holds the samples' states end to end. A sample of weight 0 can no longer
    /// become a loop, and is passed over.
    #[inline]
    fn decide_round(
        &self,
        choices: &[Choice],
        odds: &[OddsTable],
        frontiers: &mut [u8],
        weights: &mut [f64],
        dice: &mut Dice,
    ) {
        let slot_count = self.sweep.slot_count;
        let groups = frontiers.chunks_mut(FRONTIERS_PER_GROUP * slot_count);
        for (group, weights) in groups.zip(weights.chunks_mut(FRONTIERS_PER_GROUP)) {
            for (choice, odds) in choices.iter().zip(odds) {
                for (frontier, weight) in group.chunks_exact_mut(slot_count).zip(&mut *weights) {
                    if *weight > 0.0 {
                        *weight *= decide(choice, odds, frontier, dice);
                    }
                }
            }
        }
    }
}

/// Works out the odds with which an estimate's random samples use the edge of `choice`. Using it
/// and skipping it each get a chance in proportion to the guessed number of ways to finish a loop
/// from there. For each of the edge's two nodes, `after` weighs the ways to use the node's later
/// edges, and `before` the ways to use those later edges and this one.
fn odds_table(choice: &Choice, before: [Ways; 2], after: [Ways; 2]) -> OddsTable {
    let odds_for = |first_needs: usize, second_needs: usize| {
        let guess = before[0].to_take(first_needs) * before[1].to_take(second_needs);
        let if_skipped = if choice.is_forced {
            0.0
        } else {
            after[0].to_take(first_needs) * after[1].to_take(second_needs)
        };
        let if_taken = if first_needs > 0 && second_needs > 0 {
            after[0].to_take(first_needs - 1) * after[1].to_take(second_needs - 1)
        } else {
            0.0
        };
        let either_way = if_skipped + if_taken;
        if guess > 0.0 && either_way > 0.0 {
            Odds {
                take: (if_taken / either_way * CERTAIN) as u64,
                weight_factors: [if_skipped / guess, either_way / guess],
            }
        } else {
            Odds::default()
        }
    };
    std::array::from_fn(|first| std::array::from_fn(|second| odds_for(first, second)))
}

/// Decides at random, by `odds`, whether one sample uses the edge of `choice`, and updates the
/// sample's state in `frontier`. A sample is one of an estimate's random attempts to build a loop.
/// Returns the factor by which to multiply the sample's weight, which is 0 if it can no longer
/// become a loop.
#[inline]
fn decide(choice: &Choice, odds: &OddsTable, frontier: &mut [u8], dice: &mut Dice) -> f64 {
    let [first_needs, second_needs] = choice
        .slots
        .map(|slot| usize::from(edges_needed(frontier.code(slot))));
    let odds = odds[first_needs][second_needs];
    let may_take = choice.may_take(frontier);
    if may_take && u64::from(dice.bits()) < odds.take {
        choice.take(frontier);
    }
    let is_alive = choice.finish(frontier);
    if is_alive {
        odds.weight_factors[usize::from(may_take)]
    } else {
        0.0
    }
}

/// Replaces `copies` with a new set of an estimate's samples, as many as there are in `frontiers`,
/// which holds the samples' states end to end. Each old sample is copied about as many times as its
/// entry in `weights`, whose mean must be 1. This is systematic resampling.
fn resample(frontiers: &[u8], weights: &[f64], copies: &mut Vec<u8>, dice: &mut Dice) {
    let slot_count = frontiers.len() / weights.len();
    copies.clear();
    let mut copies_owed = dice.fraction();
    for (frontier, weight) in frontiers.chunks_exact(slot_count).zip(weights) {
        copies_owed += weight;
        while copies_owed >= 1.0 {
            copies.extend_from_slice(frontier);
            copies_owed -= 1.0;
        }
    }
    // Rounding can leave one copy too few or too many.
    copies.extend_from_within(..slot_count);
    copies.truncate(frontiers.len());
}

//! Estimates a count by sequential Monte Carlo along a sweep.
//!
//! A population of frontiers decides each edge at random, and is resampled by weight. Growing a
//! path from one end gives heavy-tailed weights, because a blunder shows only many steps later. In
//! a sweep it shows within three rows. Each choice is also guided by a guess at the ways to finish,
//! from belief propagation on the rule that every node takes two edges. The guess changes the
//! variance only: a run is unbiased whatever it says.

use super::sweep::{Choice, FRESH, Frontier, Sweep, need};
use crate::support::seed::Dice;
use crate::{Error, Watch};

const BELIEF_ROUNDS: usize = 200;

/// Beliefs are kept within this factor of 1, so that no possible choice gets weight 0.
const BELIEF_RANGE: f64 = 1e3;

/// The population is resampled after this many choices, if its weights have spread.
const STRIDE: usize = 12;

/// A Monte Carlo estimate of a count, with a 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate, which is unbiased.
    #[serde(rename = "estimate")]
    pub value: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
    /// The samples behind it; 0 where the answer needed none.
    pub samples: u64,
}

impl Frontier for [u8] {
    #[inline]
    fn code(&self, slot: u8) -> u8 {
        self[usize::from(slot)]
    }

    #[inline]
    fn set_code(&mut self, slot: u8, code: u8) {
        self[usize::from(slot)] = code;
    }
}

/// The weighted ways to take none, one and two of some edges.
#[derive(Clone, Copy)]
struct Ways([f64; 3]);

impl Ways {
    const OF_NO_EDGES: Self = Self([1.0, 0.0, 0.0]);

    fn with(self, belief: f64, forced: bool) -> Self {
        let ([none, one, two], skip) = (self.0, if forced { 0.0 } else { 1.0 });
        Self([
            skip * none,
            skip * one + belief * none,
            skip * two + belief * one,
        ])
    }
}

/// How to decide an edge whose nodes need given numbers of edges.
#[derive(Clone, Copy, Default)]
struct Odds {
    /// Out of 2^32.
    take: u64,
    /// The factor on the weight: if the edge may not be taken, and if it may.
    factor: [f64; 2],
}

pub(super) struct Estimator<'a> {
    sweep: &'a Sweep,
    odds: Vec<[[Odds; 3]; 3]>,
    /// The logarithm of the first guess.
    log_guess: f64,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(sweep: &'a Sweep) -> Self {
        let beliefs = beliefs(sweep);
        let mut later = vec![Ways::OF_NO_EDGES; sweep.nodes];
        let mut odds = vec![[[Odds::default(); 3]; 3]; sweep.choices.len()];
        for ((choice, beliefs), odds) in sweep.choices.iter().zip(beliefs).zip(&mut odds).rev() {
            let after = choice.nodes.map(|node| later[node as usize]);
            let before = [0, 1].map(|side| after[side].with(beliefs[side], choice.forced));
            for (a, b) in (0..3).flat_map(|a| (0..3).map(move |b| (a, b))) {
                let guess = before[0].0[a] * before[1].0[b];
                let skip = if choice.forced {
                    0.0
                } else {
                    after[0].0[a] * after[1].0[b]
                };
                let take = if a > 0 && b > 0 {
                    after[0].0[a - 1] * after[1].0[b - 1]
                } else {
                    0.0
                };
                if guess > 0.0 && skip + take > 0.0 {
                    let factor = [skip / guess, (skip + take) / guess];
                    odds[a][b] = Odds {
                        take: (take / (skip + take) * 2_f64.powi(32)) as u64,
                        factor,
                    };
                }
            }
            choice
                .nodes
                .into_iter()
                .zip(before)
                .for_each(|(node, ways)| later[node as usize] = ways);
        }
        Self {
            sweep,
            odds,
            log_guess: later.iter().map(|ways| ways.0[2].ln()).sum(),
        }
    }

    /// One unbiased estimate of the number of loops.
    pub(super) fn run(
        &self,
        population: usize,
        dice: &mut Dice,
        watch: Watch<'_>,
    ) -> Result<f64, Error> {
        let slots = self.sweep.slots;
        // Resampling overshoots by a frontier or two.
        let [mut frontiers, mut spare] =
            [(); 2].map(|()| Vec::with_capacity((population + 2) * slots));
        frontiers.resize(population * slots, FRESH);
        let mut weights = vec![1.0; population];
        let mut log_total = self.log_guess;
        for (choices, odds) in self
            .sweep
            .choices
            .chunks(STRIDE)
            .zip(self.odds.chunks(STRIDE))
        {
            for (frontiers, weights) in frontiers
                .chunks_mut(256 * slots)
                .zip(weights.chunks_mut(256))
            {
                for (choice, odds) in choices.iter().zip(odds) {
                    for (frontier, weight) in frontiers.chunks_exact_mut(slots).zip(&mut *weights) {
                        if *weight > 0.0 {
                            *weight *= decide(choice, odds, frontier, dice);
                        }
                    }
                }
            }

            watch.check()?;
            let mean = weights.iter().sum::<f64>() / population as f64;
            if mean == 0.0 {
                return Ok(0.0);
            }
            log_total += mean.ln();
            weights.iter_mut().for_each(|weight| *weight /= mean);
            if weights.iter().map(|weight| weight * weight).sum::<f64>() > 1.3 * population as f64 {
                resample(&frontiers, &weights, &mut spare, dice);
                std::mem::swap(&mut frontiers, &mut spare);
                weights.fill(1.0);
            }
        }
        Ok(log_total.exp())
    }
}

/// Decides one edge of one frontier, and returns the factor on its weight.
#[inline]
fn decide(choice: &Choice, odds: &[[Odds; 3]; 3], frontier: &mut [u8], dice: &mut Dice) -> f64 {
    let [a, b] = choice
        .slots
        .map(|slot| usize::from(need(frontier.code(slot))));
    let (odds, may_take) = (odds[a][b], choice.may_take(frontier));
    if may_take && u64::from(dice.bits()) < odds.take {
        choice.take(frontier);
    }
    if choice.finish(frontier) {
        odds.factor[usize::from(may_take)]
    } else {
        0.0
    }
}

/// Copies each frontier about as often as its weight, whose mean is 1.
fn resample(frontiers: &[u8], weights: &[f64], copies: &mut Vec<u8>, dice: &mut Dice) {
    let slots = frontiers.len() / weights.len();
    copies.clear();
    let mut owed = dice.fraction();
    for (frontier, weight) in frontiers.chunks_exact(slots).zip(weights) {
        owed += weight;
        while owed >= 1.0 {
            copies.extend_from_slice(frontier);
            owed -= 1.0;
        }
    }
    // Rounding can leave one copy too few or too many.
    copies.extend_from_within(..slots);
    copies.truncate(frontiers.len());
}

/// For each edge and each of its nodes, how strongly the other node wants the edge.
fn beliefs(sweep: &Sweep) -> Vec<[f64; 2]> {
    let mut beliefs = vec![[1.0; 2]; sweep.choices.len()];
    let mut edges_of = vec![Vec::new(); sweep.nodes];
    for (edge, choice) in sweep.choices.iter().enumerate() {
        (0..2).for_each(|side| edges_of[choice.nodes[side] as usize].push((edge, side)));
    }
    for edges in edges_of.iter().cycle().take(BELIEF_ROUNDS * sweep.nodes) {
        for &(edge, side) in edges {
            let others = edges.iter().filter(|&&(other, _)| other != edge);
            let Ways([_, one, two]) = others.fold(Ways::OF_NO_EDGES, |ways, &(other, side)| {
                ways.with(beliefs[other][side], sweep.choices[other].forced)
            });
            let wish = (one / two.max(f64::MIN_POSITIVE)).clamp(1.0 / BELIEF_RANGE, BELIEF_RANGE);
            let belief = &mut beliefs[edge][1 - side];
            *belief = (*belief * wish).sqrt();
        }
    }
    beliefs
}

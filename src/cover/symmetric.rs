//! Stirs a symmetric tour, and keeps it symmetric.
//!
//! The hops are exchanged as in `stir.rs`, and the loops are joined as in step 1 of `join.rs`. But
//! each exchange is made in every turned image at once, here for a half turn about `+`:
//!
//! ```text
//! a - b                          a   b
//!                                |   |
//! c - d                          c   d
//!         +          becomes             +
//!           D - C                          D   C
//!                                          |   |
//!           B - A                          B   A
//! ```
//!
//! No border between sectors plays any part, so none shows.
//!
//! While joining, a loop and its images count as one. When only one such loop is left, it is a
//! single loop of the board too. To see why, follow it from a cell until it first meets an image of
//! that cell, and count the sectors by which that image is turned. In the tour that we began from,
//! this count was 1. An exchange goes round a closed parallelogram, so the counts of all the loops
//! always add up to an odd number. With 2 or 4 sectors, an odd count leads through them all.

use super::Cover;
use super::loops::Loops;
use super::spot::{Spot, WAYS, Way, opposite, ways};
use super::stir::Exchange;
use crate::base::hop::HOPS;
use crate::search::{Stopped, WorkBudget};
use crate::{Size, Symmetry};

/// Joining the loops of a symmetric tour that has been stirred gives up after this many passes in a
/// row that have not brought the number of loops to a new low.
const MAX_IDLE_PASSES: usize = 40;

/// The work that one pass of joining the loops of a symmetric tour charges to the budget, for each
/// cell and hole of the cover.
const PASS_WORK_PER_SPOT: usize = 8;

/// If a loop of a symmetric cover runs side by side with no other, its hops are changed at random
/// in the hope that it then will. This is the number of random exchanges of hops that are tried at
/// each end of every hop that could lead out of it.
const EXCHANGES_PER_EXIT: usize = 4;

/// The turn of the board that leads from one sector of a symmetric tour to the next, as it acts on
/// the cells and the hops of one cover.
pub(crate) struct SectorTurn {
    /// The number of these turns that make a full turn, which is 2 or 4.
    sectors: usize,
    /// For each spot that is a cell, the spot to which the turn takes it.
    spots: Vec<Spot>,
    /// For each direction of a hop, the direction to which the turn takes it.
    ways: [Way; WAYS as usize],
}

impl SectorTurn {
    /// The turn of `symmetry` on a board of `size`. It must lay the cells of `cover` on each other.
    pub(crate) fn new(cover: &Cover, size: Size, symmetry: Symmetry) -> Self {
        let quarters = symmetry.quarters();
        let mut spots = vec![0; cover.states.len()];
        for spot in cover.cell_spots() {
            let image = size.turned(cover.cell(spot), quarters);
            spots[spot as usize] = cover.spot(image);
        }
        Self {
            sectors: symmetry.sectors(),
            spots,
            ways: HOPS.map(|hop| turned_way(hop, quarters)),
        }
    }

    fn spot(&self, spot: Spot) -> Spot {
        self.spots[spot as usize]
    }

    /// Makes `exchange` in `cover`, and in each of its turned images too. Returns false, and does
    /// nothing, if it shares a cell with one of those, as it can near the centre of the board.
    fn exchange_in_every_sector(&self, cover: &mut Cover, mut exchange: Exchange) -> bool {
        if self.meets_its_image(cover.corners(exchange)) {
            return false;
        }
        for _ in 0..self.sectors {
            cover.exchange(exchange);
            exchange = Exchange {
                spot: self.spot(exchange.spot),
                along: self.ways[usize::from(exchange.along)],
                across: self.ways[usize::from(exchange.across)],
            };
        }
        true
    }

    /// Whether any of the `corners` of a parallelogram of hops is also a corner of one of its
    /// turned images.
    fn meets_its_image(&self, corners: [Spot; 4]) -> bool {
        let mut images = corners;
        for _ in 1..self.sectors {
            images = images.map(|spot| self.spot(spot));
            if images.iter().any(|image| corners.contains(image)) {
                return true;
            }
        }
        false
    }
}

/// The direction in which `hop`, given as rows down and columns right, points after `quarters`
/// quarter turns clockwise.
fn turned_way(hop: (i32, i32), quarters: u8) -> Way {
    let turned = (0..quarters).fold(hop, |(down, right), _| (right, -down));
    let way = HOPS.iter().position(|&other| other == turned);
    way.expect("a turned hop is a hop") as Way
}

impl Cover {
    /// Changes at random the hops of a tour that `turn` lays on itself, about as much as
    /// [`Self::stir`] does in `sweeps` passes, and then joins the loops. Returns whether that gave
    /// one tour again. If so, `turn` lays it on itself too.
    pub(crate) fn stir_symmetrically(
        &mut self,
        turn: &SectorTurn,
        sweeps: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<bool, Stopped> {
        // One pass reaches each cell once for itself, and once through each of its images.
        let passes = sweeps.div_ceil(turn.sectors);
        self.stir_by(passes, budget, |cover, exchange| {
            turn.exchange_in_every_sector(cover, exchange);
        })?;
        self.join_symmetrically(turn, budget)
    }

    /// Tries to join all the loops into one, by exchanges of hops that are made in every sector at
    /// once. Returns whether it succeeded.
    fn join_symmetrically(
        &mut self,
        turn: &SectorTurn,
        budget: &mut WorkBudget<'_>,
    ) -> Result<bool, Stopped> {
        let mut fewest_strays = usize::MAX;
        let mut idle_passes = 0;
        while idle_passes < MAX_IDLE_PASSES {
            budget.spend(PASS_WORK_PER_SPOT * self.states.len())?;
            let mut loops = self.loops_with_images(turn);
            for spot in loops.strays().into_iter().flatten() {
                self.join_at(spot, &mut loops, turn);
            }
            let strays = loops.strays();
            if strays.is_empty() {
                return Ok(true);
            }
            if strays.len() < fewest_strays {
                fewest_strays = strays.len();
                idle_passes = 0;
            } else {
                idle_passes += 1;
            }
            self.stir_round_exits(&strays, &loops, turn);
        }
        Ok(false)
    }

    /// The loops of this cover, with each one and its images under `turn` recorded as joined.
    fn loops_with_images(&self, turn: &SectorTurn) -> Loops {
        let mut loops = Loops::of(self);
        // The longest loop is reached as the image of another, unless it is its own.
        for indices in loops.all_but_longest() {
            let spot = loops.spot(indices.start);
            loops.unite(spot, turn.spot(spot));
        }
        loops
    }

    /// Joins the loop through `spot` to each other loop that runs side by side with it there, in
    /// every sector at once. The joins are recorded in `loops`.
    fn join_at(&mut self, spot: Spot, loops: &mut Loops, turn: &SectorTurn) {
        for across in ways(!self.state(spot).hops) {
            let other = self.landing(spot, across);
            let parallel_hops = self.state(spot).hops & self.state(other).hops;
            let Some(along) = ways(parallel_hops).next() else {
                continue;
            };
            let exchange = Exchange {
                spot,
                along,
                across,
            };
            if loops.are_apart(spot, other) && turn.exchange_in_every_sector(self, exchange) {
                loops.unite(spot, other);
            }
        }
    }

    /// Changes hops at random, in every sector at once, wherever one of `strays` comes within a hop
    /// of another loop. The strays are loops that could not be joined as they were.
    fn stir_round_exits(&mut self, strays: &[Vec<Spot>], loops: &Loops, turn: &SectorTurn) {
        let mut spots = Vec::new();
        for stray in strays {
            for exit in self.exits(stray, loops) {
                spots.extend([exit.spot, self.landing(exit.spot, exit.way)]);
            }
        }
        for spot in spots {
            for _ in 0..EXCHANGES_PER_EXIT {
                if let Some(exchange) = self.random_exchange(spot) {
                    turn.exchange_in_every_sector(self, exchange);
                }
            }
        }
    }

    /// Draws one of the hops that the cell `spot` has and one that it lacks, and returns the
    /// exchange of the first for the second if the hops nearby allow it.
    fn random_exchange(&mut self, spot: Spot) -> Option<Exchange> {
        let hops = self.state(spot).hops;
        let taken = self.random_way(hops)?;
        let free = self.random_way(!hops)?;
        if free == opposite(taken) {
            return None;
        }
        self.possible_exchange(spot, taken, free)
    }

    /// The four cells whose hops `exchange` changes.
    fn corners(&self, exchange: Exchange) -> [Spot; 4] {
        let ahead = self.landing(exchange.spot, exchange.along);
        let beside = self.landing(exchange.spot, exchange.across);
        let far = self.landing(ahead, exchange.across);
        [exchange.spot, ahead, beside, far]
    }
}

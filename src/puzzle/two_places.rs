//! The hard and expert deductions. A number has exactly two possible cells, and one of them is
//! ruled out because another need could not do without it.
//!
//! Say that 5 must go between 4 and 6, in `a` or in `b`. Suppose that it goes in `b`, and look at
//! the other needs nearby:
//!
//! ```text
//! clash    The routes from 8 to 11 are   8-b-c-11   and   8-d-b-11.
//!          5 in b would block both.
//!
//! strand   The free cell e has just two ways in and out, which are b and f.
//!          5 in b would use both hops of b, and leave e only one way.
//!
//! trial    The routes from 8 to 10 are   8-b-10   and   8-g-10.
//!          5 in b would force 9 into g. The two together then clash, or strand a cell.
//! ```
//!
//! In each case 5 goes in `a`. A clash or a strand is hard, and a trial is expert. Of all such
//! deductions at the lowest grade that has any, the one with the fewest hops to check is taken.

use smallvec::SmallVec;

use super::need::{MAX_ROUTES, Need, Placement, Route};
use super::position::Position;
use super::reasoner::Finding;
use super::slots::{Slot, SlotIndex, Slots, onward_slots};
use super::{Grade, ReasonKind};
use crate::search::Node;

/// The most hops that a route may have in a puzzle's deduction that rules out one of a number's two
/// cells. Such a deduction combines the routes of two or three requirements, so the limit is lower
/// than for a deduction from a single requirement.
const MAX_HOPS_PER_NEED: usize = 4;

/// A requirement of a partly filled puzzle, such as that 8 must lead to 11, with all the routes
/// that could meet it. The routes are short and few enough to be used in a deduction that combines
/// several requirements.
#[derive(Clone, Copy)]
struct SmallNeed<'s> {
    need: Need,
    routes: &'s [Route],
}

/// A list of a puzzle's requirements, each with the routes that could meet it. It is nearly always
/// short enough to stay on the stack.
type SmallNeeds<'s> = SmallVec<[SmallNeed<'s>; 8]>;

impl<'s> SmallNeed<'s> {
    /// The requirement of a puzzle that `slot` holds, with the routes that could meet it. Returns
    /// `None` if `slot` is empty, or the routes are too long or too many for a deduction that
    /// combines several requirements.
    fn in_slot(slot: &'s Slot) -> Option<Self> {
        let need = slot.need?;
        let routes = slot.routes.as_slice();
        let is_small = need.hops() <= MAX_HOPS_PER_NEED && routes.len() < MAX_ROUTES;
        is_small.then_some(Self { need, routes })
    }

    /// The two cells that the routes for this requirement of a puzzle reach after `index` hops. The
    /// step that belongs there must go in one of them. Returns `None` unless there are exactly two.
    fn two_places_at(self, index: usize) -> Option<[Node; 2]> {
        let mut places = self.routes.iter().map(|route| route[index]);
        let one = places.next()?;
        let other = places.find(|&node| node != one)?;
        let has_no_third = places.all(|node| node == one || node == other);
        has_no_third.then_some([one, other])
    }

    fn has_route_through(self, node: Node) -> bool {
        self.routes.iter().any(|route| route.contains(&node))
    }

    /// Whether the routes that could meet this requirement of a puzzle would place any of the same
    /// steps as the trial placements `supposed` do.
    fn shares_a_step_with(self, supposed: &[Placement]) -> bool {
        let is_supposed = |step: usize| supposed.iter().any(|other| other.step == step);
        self.need.unknown_steps().any(|(step, _)| is_supposed(step))
    }

    /// Whether every route that could meet this requirement of a puzzle goes through a cell that
    /// one of the trial placements `supposed` would fill.
    fn is_blocked_by(self, supposed: &[Placement]) -> bool {
        let is_blocked = |route: &Route| supposed.iter().any(|other| route.contains(&other.node));
        self.routes.iter().all(is_blocked)
    }
}

/// The start of a proof by contradiction in a puzzle: a step is supposed to be in the wrong one of
/// its two possible cells.
#[derive(Clone, Copy)]
struct Supposition<'p, 's> {
    /// The step in the wrong cell, and then any step that this would force.
    placements: &'p [Placement],
    /// For each of `placements`, the need whose routes give rise to it.
    grounds: &'p [SmallNeed<'s>],
    /// The step's other possible cell, where it must go if the supposition fails.
    right_node: Node,
}

/// The state of a puzzle's search for the easiest deduction that rules out one of a number's two
/// possible cells.
struct Search<'s, 'a> {
    /// The puzzle. Steps are placed on it to try them, and are always taken back.
    position: &'s mut Position<'a>,
    slots: &'s Slots,
    /// The easiest deduction that has been found so far.
    best: Option<Finding>,
    /// The number of hops in all the routes that `best` asks a person to check.
    best_hops: usize,
}

/// The easiest deduction, up to `max_grade`, that rules out one of a number's two possible cells.
/// `slots` must be up to date with `position`, which is left as it was.
pub(super) fn easiest(
    position: &mut Position<'_>,
    slots: &Slots,
    max_grade: Grade,
) -> Option<Finding> {
    let mut search = Search {
        position,
        slots,
        best: None,
        best_hops: usize::MAX,
    };
    for grade in [Grade::Hard, Grade::Expert] {
        if grade <= max_grade && search.best.is_none() {
            search.try_every_number(grade);
        }
    }
    search.best
}

impl<'s> Search<'s, '_> {
    /// Goes through each missing step of the puzzle that a requirement with few and short routes
    /// confines to exactly two cells. Tries to rule out each of the two by a deduction of `grade`,
    /// which is hard or expert, and keeps the easiest deduction in `best`.
    fn try_every_number(&mut self, grade: Grade) {
        for own in self.slots.all().iter().filter_map(SmallNeed::in_slot) {
            for (step, index) in own.need.unknown_steps() {
                let Some([one, other]) = own.two_places_at(index) else {
                    continue;
                };
                for [right_node, node] in [[one, other], [other, one]] {
                    let wrong = Placement { step, node };
                    if grade == Grade::Hard {
                        self.look_for_harm(Supposition {
                            placements: &[wrong],
                            grounds: &[own],
                            right_node,
                        });
                    } else {
                        self.follow_one_step(own, wrong, right_node);
                    }
                }
            }
        }
    }

    /// Looks for a puzzle's deduction of the expert grade, and records it in `best` if it is the
    /// easiest so far. The requirement `own` allows a step two cells: that of `wrong`, and
    /// `right_node`. This supposes `wrong` together with one more placement that `wrong` would
    /// force, trying each in turn. If such a pair leads to a contradiction, the step must go at
    /// `right_node`.
    fn follow_one_step(&mut self, own: SmallNeed<'s>, wrong: Placement, right_node: Node) {
        for rival in self.needs_using(wrong.node, &[wrong]) {
            let routes = rival.routes.iter();
            let routes_left = routes.filter(|route| !route.contains(&wrong.node));
            if let Some(forced) = rival.need.agreed_by(routes_left) {
                self.look_for_harm(Supposition {
                    placements: &[wrong, forced],
                    grounds: &[own, rival],
                    right_node,
                });
            }
        }
    }

    /// The puzzle's needs that have a route through the free cell `node`, among those for a hop
    /// from a placed step or a route between two. It leaves out a need whose routes are too long or
    /// too many to combine with others, or would place any of the same steps as the trial
    /// placements `supposed`.
    fn needs_using(&self, node: Node, supposed: &[Placement]) -> SmallNeeds<'s> {
        let onward = self.position.steps_around(node).flat_map(onward_slots);
        let gaps = self.slots.gaps_through(node);
        let mut indices: SmallVec<[SlotIndex; 24]> = onward.chain(gaps).collect();
        indices.sort_unstable();
        indices
            .into_iter()
            .filter_map(|index| SmallNeed::in_slot(self.slots.get(index)))
            .filter(|need| !need.shares_a_step_with(supposed) && need.has_route_through(node))
            .collect()
    }

    /// Looks for requirements of the puzzle that the trial placements of `supposition` would leave
    /// with too few routes to be met. Each one disproves the supposition, and so gives a deduction,
    /// which replaces `best` if it is the easiest so far.
    fn look_for_harm(&mut self, supposition: Supposition<'_, 's>) {
        let supposed = supposition.placements;
        let latest = supposed[supposed.len() - 1];
        let mut harmed = self.needs_using(latest.node, supposed);
        harmed.retain(|need| need.is_blocked_by(supposed));
        if self.position.has_ends() {
            self.add_stranded_cells(supposed, &mut harmed);
        }
        for need in harmed {
            self.keep_if_easiest(supposition, need);
        }
    }

    /// Finds each free cell of the puzzle that the trial placements `supposed` would leave with
    /// fewer than two ways in and out. Adds each such cell's requirement to be passed through to
    /// `harmed`, the list of unmet requirements.
    fn add_stranded_cells(&mut self, supposed: &[Placement], harmed: &mut SmallNeeds<'s>) {
        for &placement in supposed {
            self.position.place(placement);
        }
        let position = &*self.position;
        for &Placement { step, .. } in supposed {
            // Only a cell next to the new step, or to the step before or after it, can lose a way.
            for changed in [step.wrapping_sub(1), step, step + 1] {
                let Some(changed_node) = position.node(changed) else {
                    continue;
                };
                for free in position.free_neighbours(changed_node) {
                    let has_two_ways = position.ways(free).nth(1).is_some();
                    if !has_two_ways {
                        let slot = self.slots.get(self.slots.cell_slot(free));
                        harmed.extend(SmallNeed::in_slot(slot));
                    }
                }
            }
        }
        for &placement in supposed {
            self.position.take_back(placement);
        }
    }

    /// Records in `best` the deduction that follows from a contradiction in a puzzle: the trial
    /// placements of `supposition` leave the requirement `harmed` unmet. It does nothing if the
    /// deduction has too many routes to check, or at least as many hops in them as the best so far.
    fn keep_if_easiest(&mut self, supposition: Supposition<'_, 's>, harmed: SmallNeed<'s>) {
        let involved = || supposition.grounds.iter().chain([&harmed]);
        let mut route_count = 0;
        let mut hops = 0;
        for SmallNeed { need, routes } in involved() {
            route_count += routes.len();
            hops += need.hops() * routes.len();
        }
        if route_count > MAX_ROUTES || hops >= self.best_hops {
            return;
        }
        let supposed = supposition.placements;
        let kind = if supposed.len() > 1 {
            ReasonKind::Trial
        } else if let Need::Through(_) = harmed.need {
            ReasonKind::Strand
        } else {
            ReasonKind::Clash
        };
        let grade = match kind {
            ReasonKind::Trial => Grade::Expert,
            _ => Grade::Hard,
        };
        self.best_hops = hops;
        self.best = Some(Finding {
            placement: Placement {
                step: supposed[0].step,
                node: supposition.right_node,
            },
            grade,
            kind,
            needs: involved().map(|small| small.need).collect(),
            supposed: supposed.into(),
        });
    }
}

//! The deductions that rule out one of a number's two places, because another need could not do without it.

use smallvec::SmallVec;

use super::position::{MAX_ROUTES, Need, Position, Route};
use super::reasoner::{Finding, Slot, agreed};
use super::{Grade, ReasonKind};
use crate::search::Node;

/// A person must hold two or three needs in mind here, so each is kept shorter than one alone may be.
const MAX_HOPS: usize = 4;

/// A need with its routes.
type Listed<'s> = (Need, &'s [Route]);

struct Search<'s, 'a> {
    position: &'s mut Position<'a>,
    slots: &'s [Slot],
    crossed_by: &'s [SmallVec<[u32; 6]>],
    /// With the hops of all its routes.
    best: Option<(usize, Finding)>,
}

/// The one with the least to check, up to `grade`.
pub(super) fn easiest(
    position: &mut Position<'_>,
    slots: &[Slot],
    crossed_by: &[SmallVec<[u32; 6]>],
    grade: Grade,
) -> Option<Finding> {
    let mut search = Search {
        position,
        slots,
        crossed_by,
        best: None,
    };
    for grade in [Grade::Hard, Grade::Expert]
        .into_iter()
        .filter(|&tried| tried <= grade)
    {
        for own @ (need, routes) in slots.iter().filter_map(listed) {
            for (step, at) in need.steps() {
                let one = routes[0][at];
                let other = routes
                    .iter()
                    .map(|route| route[at])
                    .find(|&node| node != one);
                if let Some(other) = other.filter(|other| {
                    routes
                        .iter()
                        .all(|route| [one, *other].contains(&route[at]))
                }) {
                    search.suppose(own, step, [one, other], grade);
                    search.suppose(own, step, [other, one], grade);
                }
            }
        }
        if search.best.is_some() {
            break;
        }
    }
    search.best.map(|(_, finding)| finding)
}

fn listed(slot: &Slot) -> Option<Listed<'_>> {
    slot.need
        .filter(|need| need.hops() <= MAX_HOPS && slot.routes.len() < MAX_ROUTES)
        .map(|need| (need, &slot.routes[..]))
}

impl<'s> Search<'s, '_> {
    /// Keeps the reasons why `step` goes at `right`, and not at `wrong`.
    fn suppose(&mut self, own: Listed<'s>, step: usize, [right, wrong]: [Node; 2], grade: Grade) {
        if grade == Grade::Hard {
            return self.look_for_harm(&[own], &[(step, wrong)], right);
        }
        for other @ (need, routes) in self.wanting(wrong, &[(step, wrong)]) {
            if let Some(forced) =
                agreed(need, routes.iter().filter(|route| !route.contains(&wrong)))
            {
                self.look_for_harm(&[own, other], &[(step, wrong), forced], right);
            }
        }
    }

    /// The needs that may have a route through `node`, and place none of the `supposed` steps.
    fn wanting(&self, node: Node, supposed: &[(usize, Node)]) -> SmallVec<[Listed<'s>; 8]> {
        let beside = self
            .position
            .hops
            .graph
            .neighbours(node)
            .iter()
            .filter_map(|&other| self.position.step(other));
        let gaps = self.crossed_by[node as usize]
            .iter()
            .map(|&slot| slot as usize);
        let mut slots: SmallVec<[usize; 24]> = beside
            .flat_map(|known| [3 * known, 3 * known + 1])
            .chain(gaps)
            .collect();
        slots.sort_unstable();
        let is_apart = |&(need, _): &Listed<'_>| {
            need.steps()
                .all(|(step, _)| supposed.iter().all(|other| other.0 != step))
        };
        let has_node = |&(_, routes): &Listed<'_>| routes.iter().any(|route| route.contains(&node));
        slots
            .into_iter()
            .filter_map(|slot| listed(&self.slots[slot]))
            .filter(is_apart)
            .filter(has_node)
            .collect()
    }

    /// Looks for a need that the `supposed` numbers would leave with too few routes.
    fn look_for_harm(&mut self, used: &[Listed<'s>], supposed: &[(usize, Node)], right: Node) {
        let is_blocked = |route: &Route| supposed.iter().any(|(_, node)| route.contains(node));
        let mut harmed = self.wanting(supposed[supposed.len() - 1].1, supposed);
        harmed.retain(|(_, routes)| routes.iter().all(is_blocked));

        if self.position.has_ends() {
            supposed
                .iter()
                .for_each(|&(step, node)| self.position.place(step, node));
            let (position, cells) = (&*self.position, 3 * self.position.len());
            let changed = supposed
                .iter()
                .flat_map(|&(step, _)| [step.wrapping_sub(1), step, step + 1]);
            let around = changed
                .filter_map(|step| position.node(step))
                .flat_map(|node| position.free_beside(node));
            let stranded = around.filter(|&node| position.ways(node).nth(1).is_none());
            harmed.extend(stranded.filter_map(|node| listed(&self.slots[cells + node as usize])));
            supposed
                .iter()
                .for_each(|&(step, node)| self.position.take_back(step, node));
        }

        for harmed in harmed {
            let all = || used.iter().chain([&harmed]);
            let hops = all().map(|(need, routes)| need.hops() * routes.len()).sum();
            if all().map(|(_, routes)| routes.len()).sum::<usize>() <= MAX_ROUTES
                && self.best.as_ref().is_none_or(|&(least, _)| hops < least)
            {
                let (grade, kind) = match harmed.0 {
                    _ if supposed.len() > 1 => (Grade::Expert, ReasonKind::Trial),
                    Need::Through(_) => (Grade::Hard, ReasonKind::Strand),
                    _ => (Grade::Hard, ReasonKind::Clash),
                };
                let needs = all().map(|&(need, _)| need).collect();
                self.best = Some((
                    hops,
                    Finding {
                        step: supposed[0].0,
                        node: right,
                        grade,
                        kind,
                        needs,
                        supposed: supposed.into(),
                    },
                ));
            }
        }
    }
}

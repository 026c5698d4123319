//! Fills in a puzzle as a person would, one number at a time and by the easiest deduction there is.
//!
//! Each holds in every solution, so a board that they fill has exactly one. Which comes next depends only on the
//! board, so hints that are asked for one by one follow the whole explanation.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use super::position::{MAX_HOPS, MAX_ROUTES, Need, Position, Route};
use super::{Grade, ReasonKind, choices};
use crate::search::{Node, Stopped, WorkBudget};

/// More routes than this make a reason a grade harder.
const FEW_ROUTES: usize = 4;

/// A number and where it must go.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) step: usize,
    pub(super) node: Node,
    pub(super) grade: Grade,
    pub(super) kind: ReasonKind,
    /// The need whose routes place it, and then those that its other place would harm.
    pub(super) needs: SmallVec<[Need; 3]>,
    /// That other place, and then the number that it would force.
    pub(super) supposed: SmallVec<[(usize, Node); 2]>,
}

/// A need that has too few routes.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeadEnd(pub(super) Need);

/// The needs are kept in slots. Each step has three: onward to the step before, to the step after, and the gap after it.
/// Then each cell has one.
#[derive(Clone, Default)]
pub(super) struct Slot {
    pub(super) need: Option<Need>,
    pub(super) routes: Vec<Route>,
    /// The number that it places alone, and how hard that is to see.
    found: Option<(Effort, usize, Node)>,
}

/// The easiest is the least. The last part is the hops of all its routes.
type Effort = (Grade, ReasonKind, usize);

pub(super) struct Reasoner<'a> {
    pub(super) position: Position<'a>,
    grade: Grade,
    slots: Vec<Slot>,
    /// The slots that place a number.
    ready: BTreeSet<(Effort, usize)>,
    /// The slots that may have changed.
    stale: Vec<usize>,
    /// For each node, the slots of the gaps that have had a route through it.
    crossed_by: Vec<SmallVec<[u32; 6]>>,
    pub(super) missing: usize,
}

impl<'a> Reasoner<'a> {
    /// It makes no deduction that is harder than `grade`.
    pub(super) fn new(position: Position<'a>, grade: Grade) -> Self {
        let len = position.len();
        Self {
            missing: (0..len)
                .filter(|&step| position.node(step).is_none())
                .count(),
            position,
            grade,
            slots: vec![Slot::default(); 4 * len],
            ready: BTreeSet::new(),
            stale: (0..4 * len).collect(),
            crossed_by: vec![SmallVec::new(); len],
        }
    }

    /// The easiest deduction, which is not yet made. It gives `None` on a stall or a full board.
    pub(super) fn find(
        &mut self,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Result<Option<Finding>, DeadEnd>, Stopped> {
        self.stale.sort_unstable();
        self.stale.dedup();
        while let Some(slot) = self.stale.pop() {
            budget.spend(40)?;
            if let Err(dead_end) = self.refresh(slot) {
                return Ok(Err(dead_end));
            }
        }
        let alone = self.ready.first().and_then(|&((grade, kind, _), slot)| {
            let Slot { need, found, .. } = self.slots[slot];
            found.map(|(_, step, node)| Finding {
                step,
                node,
                grade,
                kind,
                needs: need.into_iter().collect(),
                supposed: smallvec![],
            })
        });
        if alone.is_some() || self.missing == 0 {
            return Ok(Ok(alone));
        }
        if self.position.len() == 1 {
            let (grade, kind) = (Grade::Beginner, ReasonKind::Hop);
            return Ok(Ok(Some(Finding {
                step: 0,
                node: 0,
                grade,
                kind,
                needs: smallvec![],
                supposed: smallvec![],
            })));
        }
        if self.grade < Grade::Hard {
            return Ok(Ok(None));
        }
        budget.spend(40 * self.position.len())?;
        Ok(Ok(choices::easiest(
            &mut self.position,
            &self.slots,
            &self.crossed_by,
            self.grade,
        )))
    }

    pub(super) fn place(&mut self, step: usize, node: Node) {
        let had_ends = self.position.has_ends();
        self.position.place(step, node);
        let position = &self.position;
        self.missing -= 1;
        let (graph, cells) = (&position.hops.graph, 3 * position.len());
        self.stale.extend(
            self.crossed_by[node as usize]
                .drain(..)
                .map(|slot| slot as usize),
        );
        self.stale
            .extend((step.saturating_sub(MAX_HOPS)..=step).map(|from| 3 * from + 2));
        self.stale.push(cells + node as usize);
        // The number and its neighbours have other hops to make, and the cells round them have other ways.
        for known in [step.wrapping_sub(1), step, step + 1] {
            let Some(at) = position.node(known) else {
                continue;
            };
            self.stale.extend([3 * known, 3 * known + 1]);
            self.stale
                .extend(position.free_beside(at).map(|free| cells + free as usize));
        }
        let beside = graph
            .neighbours(node)
            .iter()
            .filter_map(|&other| position.step(other));
        self.stale
            .extend(beside.flat_map(|known| [3 * known, 3 * known + 1]));
        if position.has_ends() && !had_ends {
            self.stale.extend(cells..self.slots.len());
        }
    }

    fn need_in(&self, slot: usize) -> Option<Need> {
        let (position, from) = (&self.position, slot / 3);
        let onward = |to: usize| {
            position.node(from)?;
            position
                .missing_beside(from)
                .any(|missing| missing == to)
                .then_some(Need::Onward { from, to })
        };
        match slot.checked_sub(3 * position.len()) {
            Some(node) => {
                let is_wanted = self.grade >= Grade::Medium
                    && position.len() > 1
                    && position.step(node as Node).is_none();
                is_wanted.then_some(Need::Through(node as Node))
            }
            None if slot % 3 == 2 => {
                position.gap_after(from, (2 + self.grade as usize).min(MAX_HOPS))
            }
            None if self.grade == Grade::Beginner => None,
            None => onward(if slot.is_multiple_of(3) {
                from.wrapping_sub(1)
            } else {
                from + 1
            }),
        }
    }

    fn refresh(&mut self, index: usize) -> Result<(), DeadEnd> {
        let (need, position, slot) = (self.need_in(index), &self.position, &mut self.slots[index]);
        if let Some((effort, ..)) = slot.found.take() {
            self.ready.remove(&(effort, index));
        }
        slot.need = need;
        let Some(need) = need else { return Ok(()) };
        position.find_routes(need, &mut slot.routes);
        let least = if matches!(need, Need::Through(_)) && position.has_ends() {
            2
        } else {
            1
        };
        if slot.routes.len() < least {
            return Err(DeadEnd(need));
        }
        if let Need::Gap { .. } = need {
            for &node in slot
                .routes
                .iter()
                .flat_map(|route| &route[1..route.len() - 1])
            {
                let gaps = &mut self.crossed_by[node as usize];
                if !gaps.contains(&(index as u32)) {
                    gaps.push(index as u32);
                }
            }
        }
        slot.found = placed_by(position, need, &slot.routes)
            .filter(|&((grade, ..), ..)| grade <= self.grade);
        self.ready
            .extend(slot.found.map(|(effort, ..)| (effort, index)));
        Ok(())
    }
}

/// A step that all of some `routes` of a need have in one cell.
pub(super) fn agreed<'r>(
    need: Need,
    routes: impl Iterator<Item = &'r Route> + Clone,
) -> Option<(usize, Node)> {
    let first = routes.clone().next()?;
    need.steps()
        .find(|&(_, at)| routes.clone().all(|route| route[at] == first[at]))
        .map(|(step, at)| (step, first[at]))
}

fn placed_by(
    position: &Position<'_>,
    need: Need,
    routes: &[Route],
) -> Option<(Effort, usize, Node)> {
    if let Need::Through(node) = need {
        let [one, other] = routes else { return None };
        // The number must lack only one neighbour, or the cell could hold either.
        let only_missing = |way: &Route| {
            let mut missing = position.missing_beside(position.step(way[1])?);
            missing.next().filter(|_| missing.next().is_none())
        };
        let step = only_missing(one)
            .or(only_missing(other))
            .filter(|_| position.has_ends())?;
        return Some(((Grade::Medium, ReasonKind::Corner, 2), step, node));
    }
    let (step, node) = agreed(need, routes.iter()).filter(|_| routes.len() <= MAX_ROUTES)?;
    let (grade, kind) = match need.hops() {
        1 => (Grade::Easy, ReasonKind::Hop),
        2 => (Grade::Beginner, ReasonKind::Between),
        hops => (
            Grade::ALL[hops - 2 + usize::from(routes.len() > FEW_ROUTES)].min(Grade::Hard),
            ReasonKind::Route,
        ),
    };
    Some(((grade, kind, need.hops() * routes.len()), step, node))
}

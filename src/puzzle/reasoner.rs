//! Fills in a puzzle as a person would, one number at a time and by the easiest deduction there is.
//!
//! ```text
//!  .  .  .  .  .       .  .  .  .  .
//! 13  .  .  .  1      13  4  .  .  1
//! 21  . 25  .  .      21  . 25  .  .
//!  6  .  .  .  .       6  .  .  5  .
//!  .  .  .  .  2       .  3  .  .  2
//! ```
//!
//! Of the three cells a hop from 2, only one is free, so 3 goes there. Then only one route of three
//! hops leads from 3 to 6, which places 4. That leaves one free cell a hop from both 4 and 6.
//!
//! Each of those deductions rests on the routes of a single *need*, and such deductions are in this
//! file. When there is none, `two_places` looks for one that plays needs off against each other.
//!
//! Every deduction holds in every solution, so a board that they fill has exactly one. Which comes
//! next depends only on the board, so hints that are asked for one by one follow the whole
//! explanation.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use super::need::{MAX_HOPS, MAX_ROUTES, Need, Placement, Route};
use super::position::Position;
use super::slots::{SlotIndex, SlotKind, Slots, gap_slot, onward_slots};
use super::{Grade, ReasonKind, two_places};
use crate::search::{Node, Stopped, WorkBudget};

/// The most routes of 3 or 4 hops between two numbers of a puzzle that a deduction may compare
/// without counting as one grade harder.
const FEW_ROUTES: usize = 4;

/// A deduction before it is put into words: a step, the cell that it must go in, and the grounds.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) placement: Placement,
    pub(super) grade: Grade,
    pub(super) kind: ReasonKind,
    /// The needs that the deduction rests on. The first is the one whose routes place the step. In
    /// a proof by contradiction the last is the one that would go unmet, and any between them is
    /// the one that would force a second step.
    pub(super) needs: SmallVec<[Need; 3]>,
    /// What a proof by contradiction supposes: the step in its other possible cell, and then any
    /// step that this would force. It is empty for a direct deduction.
    pub(super) supposed: SmallVec<[Placement; 2]>,
}

/// The result of looking for the next deduction in a puzzle.
pub(super) enum Next {
    Found(Finding),
    /// Every number is placed.
    Full,
    /// Numbers are missing, but no deduction within the grade places any.
    Stalled,
    /// The puzzle has no solution, because this need has too few routes.
    DeadEnd(Need),
}

/// How hard a deduction is for a person to see. The easiest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    grade: Grade,
    kind: ReasonKind,
    /// The number of hops in all the routes that have to be checked.
    total_hops: usize,
}

/// A deduction in a puzzle that rests on one requirement alone, such as that 3 must lead to 6: the
/// step that it forces into a cell, and how hard that is to see.
#[derive(Clone, Copy)]
struct Forced {
    effort: Effort,
    placement: Placement,
}

/// Finds the deductions in a puzzle one after another, the easiest first. For each *need* of the
/// board, such as that 3 must lead to 6, it remembers the routes that could meet it. After a move
/// it looks again only at those that may have changed.
pub(super) struct Reasoner<'a> {
    position: Position<'a>,
    /// The hardest grade of deduction that may be made.
    max_grade: Grade,
    slots: Slots,
    /// For each slot in the table of needs, the step that its routes force, if they force one.
    forced: Vec<Option<Forced>>,
    /// The slots whose routes force a step, each after how hard that is to see, so that the easiest
    /// comes first.
    ready: BTreeSet<(Effort, SlotIndex)>,
    /// The slots whose needs or routes may have changed since they were last worked out.
    stale: Vec<SlotIndex>,
    /// The number of steps that are not placed yet.
    missing_count: usize,
}

impl<'a> Reasoner<'a> {
    /// A reasoner that starts from `position`, and makes no deduction harder than `max_grade`.
    pub(super) fn new(position: Position<'a>, max_grade: Grade) -> Self {
        let slots = Slots::new(position.len());
        let slot_count = slots.all().len();
        let missing = (0..position.len()).filter(|&step| position.is_missing(step));
        Self {
            missing_count: missing.count(),
            position,
            max_grade,
            slots,
            forced: vec![None; slot_count],
            ready: BTreeSet::new(),
            stale: (0..slot_count).collect(),
        }
    }

    pub(super) fn position(&self) -> &Position<'a> {
        &self.position
    }

    /// The number of steps that are not placed yet.
    pub(super) fn missing_count(&self) -> usize {
        self.missing_count
    }

    /// Finds the easiest deduction, or why there is none. It does not place the deduced step.
    pub(super) fn find_next(&mut self, budget: &mut WorkBudget<'_>) -> Result<Next, Stopped> {
        self.stale.sort_unstable();
        self.stale.dedup();
        while let Some(index) = self.stale.pop() {
            budget.spend(40)?;
            if let Err(unmet) = self.refresh(index) {
                return Ok(Next::DeadEnd(unmet));
            }
        }
        if let Some(finding) = self.easiest_by_one_need() {
            return Ok(Next::Found(finding));
        }
        if self.missing_count == 0 {
            return Ok(Next::Full);
        }
        if self.position.len() == 1 {
            return Ok(Next::Found(only_cell()));
        }
        if self.max_grade < Grade::Hard {
            return Ok(Next::Stalled);
        }
        budget.spend(40 * self.position.len())?;
        let finding = two_places::easiest(&mut self.position, &self.slots, self.max_grade);
        Ok(finding.map_or(Next::Stalled, Next::Found))
    }

    /// The easiest deduction that rests on just one requirement of the puzzle, such as that 3 must
    /// lead to 6, if there is one.
    fn easiest_by_one_need(&self) -> Option<Finding> {
        let &(effort, index) = self.ready.first()?;
        Some(Finding {
            placement: self.forced[index]?.placement,
            grade: effort.grade,
            kind: effort.kind,
            needs: self.slots.get(index).need.into_iter().collect(),
            supposed: smallvec![],
        })
    }

    /// Puts a step on the puzzle's board, and marks every requirement whose routes this may change
    /// to be worked out again.
    pub(super) fn place(&mut self, placement: Placement) {
        let Placement { step, node } = placement;
        let had_ends = self.position.has_ends();
        self.position.place(placement);
        self.missing_count -= 1;
        let position = &self.position;

        // Routes through the cell are now blocked.
        self.stale.extend(self.slots.take_gaps_through(node));
        // A gap may now end at the step, or begin there.
        let gap_starts = step.saturating_sub(MAX_HOPS)..=step;
        self.stale.extend(gap_starts.map(gap_slot));
        self.stale.push(self.slots.cell_slot(node));
        // The step and those beside it have other hops to make, and the free cells round them have
        // other ways in and out.
        for known in [step.wrapping_sub(1), step, step + 1] {
            let Some(known_node) = position.node(known) else {
                continue;
            };
            self.stale.extend(onward_slots(known));
            let free = position.free_neighbours(known_node);
            let cell_slots = free.map(|node| self.slots.cell_slot(node));
            self.stale.extend(cell_slots);
        }
        // The steps a hop away have lost a free cell.
        let steps_around = position.steps_around(node);
        self.stale.extend(steps_around.flat_map(onward_slots));
        // Once both ends are placed, every free cell needs two ways.
        if position.has_ends() && !had_ends {
            self.stale.extend(self.slots.cell_slots());
        }
    }

    /// The need, such as that 3 must lead to 6, for which entry `index` of the table of needs is
    /// reserved. `None` unless the board now has that need, and deductions of the allowed grade
    /// look at it.
    fn need_in_slot(&self, index: SlotIndex) -> Option<Need> {
        let position = &self.position;
        match self.slots.kind(index) {
            SlotKind::Onward { from, to } => {
                let is_needed = self.max_grade > Grade::Beginner
                    && position.node(from).is_some()
                    && position.is_missing(to);
                is_needed.then_some(Need::Onward { from, to })
            }
            SlotKind::GapAfter(from) => position.gap_after(from, longest_route(self.max_grade)),
            SlotKind::Through(node) => {
                let is_needed = self.max_grade >= Grade::Medium
                    && position.len() > 1
                    && position.step(node).is_none();
                is_needed.then_some(Need::Through(node))
            }
        }
    }

    /// Recomputes entry `index` of the puzzle's table of needs: the need, the routes that could
    /// meet it, and any step that those routes force. Fails with the need if it has too few routes,
    /// which proves that there is no solution.
    fn refresh(&mut self, index: SlotIndex) -> Result<(), Need> {
        if let Some(outdated) = self.forced[index].take() {
            self.ready.remove(&(outdated.effort, index));
        }
        let need = self.need_in_slot(index);
        let slot = self.slots.get_mut(index);
        slot.need = need;
        let Some(need) = need else { return Ok(()) };

        self.position.find_routes(need, &mut slot.routes);
        let routes_required = match need {
            Need::Through(_) if self.position.has_ends() => 2,
            _ => 1,
        };
        if slot.routes.len() < routes_required {
            return Err(need);
        }
        let forced = match need {
            Need::Through(node) => forced_at_corner(&self.position, node, &slot.routes),
            Need::Onward { .. } | Need::Gap { .. } => forced_by_routes(need, &slot.routes),
        };
        if let Need::Gap { .. } = need {
            self.slots.record_gap_routes(index);
        }
        if let Some(forced) = forced
            && forced.effort.grade <= self.max_grade
        {
            self.forced[index] = Some(forced);
            self.ready.insert((forced.effort, index));
        }
        Ok(())
    }
}

/// The most hops that a route between two numbers may have in a deduction of `grade`.
fn longest_route(grade: Grade) -> usize {
    match grade {
        Grade::Beginner => 2,
        Grade::Easy => 3,
        Grade::Medium => 4,
        Grade::Hard | Grade::Expert => MAX_HOPS,
    }
}

/// The deduction for a board of a single cell: the first step goes there.
fn only_cell() -> Finding {
    Finding {
        placement: Placement { step: 0, node: 0 },
        grade: Grade::Beginner,
        kind: ReasonKind::Hop,
        needs: smallvec![],
        supposed: smallvec![],
    }
}

/// The deduction for a *corner*: a free cell `node` with only two `ways` in and out, each a route
/// of one hop from `node`. A tour must use both. So if one leads to a placed step that lacks
/// exactly one of the steps before and after it, the lacking step goes in `node`. Returns `None`
/// otherwise, and also until both ends of the tour are placed, since an end would need only one
/// way.
fn forced_at_corner(position: &Position<'_>, node: Node, ways: &[Route]) -> Option<Forced> {
    let [one, other] = ways else { return None };
    if !position.has_ends() {
        return None;
    }
    let step = only_missing_neighbour(position, one[1])
        .or_else(|| only_missing_neighbour(position, other[1]))?;
    Some(Forced {
        effort: Effort {
            grade: Grade::Medium,
            kind: ReasonKind::Corner,
            total_hops: ways.len(),
        },
        placement: Placement { step, node },
    })
}

/// Of the two steps just before and just after the step at `node`, the one that is not placed yet.
/// Returns `None` if both or neither are missing, or if no step is at `node`.
fn only_missing_neighbour(position: &Position<'_>, node: Node) -> Option<usize> {
    let mut missing = position.missing_beside(position.step(node)?);
    let first = missing.next()?;
    match missing.next() {
        Some(_second) => None,
        None => Some(first),
    }
}

/// The deduction that the first step on which all of `routes` agree goes in the cell that they give
/// it. `routes` are the paths that could meet `need`, a requirement of a puzzle. Returns `None` if
/// there are no routes, too many for a person to check, or no step on which they agree.
fn forced_by_routes(need: Need, routes: &[Route]) -> Option<Forced> {
    if routes.len() > MAX_ROUTES {
        return None;
    }
    let placement = need.agreed_by(routes.iter())?;
    let are_few = routes.len() <= FEW_ROUTES;
    let kind = match need.hops() {
        1 => ReasonKind::Hop,
        2 => ReasonKind::Between,
        _ => ReasonKind::Route,
    };
    let grade = match need.hops() {
        1 => Grade::Easy,
        2 => Grade::Beginner,
        3 if are_few => Grade::Easy,
        3 => Grade::Medium,
        4 if are_few => Grade::Medium,
        _ => Grade::Hard,
    };
    let effort = Effort {
        grade,
        kind,
        total_hops: need.hops() * routes.len(),
    };
    Some(Forced { effort, placement })
}

//! Fills in the steps that clues force, and splits what is left into parts that share no node.
//!
//! This is what makes a large board with many clues take time in step with its cells. It also
//! strips a game of the steps already played.

use std::ops::Range;
use std::rc::Rc;

use petgraph::unionfind::UnionFind;

use super::gaps::{Partial, UNKNOWN};
use super::{Clue, Problem};
use crate::search::{CellGraph, Node, Stopped, WorkBudget};

/// Working out where each step of a longer gap can go is slow, so it is assumed to reach every free node that is
/// connected to it.
const SHORT_GAP: usize = 12;

pub(in crate::solve) struct Reduction {
    /// The node of each step that is the same in every solution.
    pub(super) path: Vec<Node>,
    pub(in crate::solve) parts: Vec<Part>,
}

/// Some gaps and the free nodes that they compete for, as a problem of its own.
///
/// Its path is the gaps and their anchors in step order. An extra edge leads from each gap's last
/// anchor to the next gap's first.
pub(in crate::solve) struct Part {
    pub(in crate::solve) problem: Problem,
    pub(super) places: Places,
}

/// The whole problem's node for each of a part's nodes, and step, from 0, for each of its steps.
pub(super) struct Places {
    nodes: Vec<Node>,
    steps: Vec<u32>,
}

impl Places {
    /// Writes one of the part's solutions into the whole problem's path.
    pub(super) fn write(&self, solution: &[Node], path: &mut [Node]) {
        for (&step, &node) in self.steps.iter().zip(solution) {
            path[step as usize] = self.nodes[node as usize];
        }
    }
}

/// Which gaps could take a free node.
#[derive(Clone, Copy, Default)]
struct Claim {
    /// One of them, by its index.
    gap: u32,
    /// The steps that could take it, counted up to 2, and one of those.
    count: u8,
    step: u32,
}

/// `None` if it shows that there is no solution.
pub(in crate::solve) fn reduce(
    problem: &Problem,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Reduction>, Stopped> {
    let (graph, mut partial) = (&*problem.graph, Partial::new(problem));
    let mut gaps: Vec<Range<usize>> = partial.gaps(0..graph.len()).collect();
    let mut free: Vec<Node> = graph
        .nodes()
        .filter(|&node| !partial.is_taken[node as usize])
        .collect();
    let mut claims = budget.filled(graph.len(), Claim::default())?;
    let mut rivals = loop {
        budget.spend(free.len())?;
        free.iter()
            .for_each(|&node| claims[node as usize].count = 0);
        let Some(rivals) = claim(problem, &mut partial, &gaps, &mut claims, budget)? else {
            return Ok(None);
        };
        // A node that only one step can take goes to that step.
        for &node in &free {
            match claims[node as usize] {
                _ if partial.is_taken[node as usize] => {}
                Claim { count: 1, step, .. } if partial.path[step as usize] == UNKNOWN => {
                    partial.place(step as usize, node)
                }
                Claim { count: 0 | 1, .. } => return Ok(None),
                _ => {}
            }
        }
        let before = free.len();
        free.retain(|&node| !partial.is_taken[node as usize]);
        if free.len() == before {
            break rivals;
        }
        gaps = gaps.into_iter().flat_map(|gap| partial.gaps(gap)).collect();
    };

    // Steps that were placed in one round have not yet been checked against each other.
    let is_hop = |&[from, to]: &[Node; 2]| {
        from == UNKNOWN || to == UNKNOWN || graph.neighbours(from).contains(&to)
    };
    let last = partial.path[graph.len() - 1];
    let ends_well = last == UNKNOWN
        || problem
            .ends
            .as_ref()
            .is_none_or(|ends| ends.contains(&last));
    budget.spend(graph.len())?;
    if !ends_well || !partial.path.array_windows().all(is_hop) {
        return Ok(None);
    }

    let mut groups = vec![(Vec::new(), Vec::new()); gaps.len()];
    (0..)
        .zip(gaps)
        .for_each(|(index, gap)| groups[rivals.find_mut(index) as usize].0.push(gap));
    free.into_iter().for_each(|node| {
        groups[rivals.find_mut(claims[node as usize].gap) as usize]
            .1
            .push(node)
    });
    groups.retain(|(gaps, _)| !gaps.is_empty());
    if groups
        .iter()
        .any(|(gaps, free)| gaps.iter().map(Range::len).sum::<usize>() != free.len())
    {
        return Ok(None);
    }
    let mut local = budget.filled(graph.len(), UNKNOWN)?;
    let parts = groups
        .into_iter()
        .map(|(gaps, free)| part(problem, &partial, &gaps, free, &mut local, budget));
    let mut parts: Vec<Part> = parts.collect::<Result<_, _>>()?;
    // A small part is the quickest to show that there is no solution.
    parts.sort_by_key(|part| part.problem.graph.len());
    Ok(Some(Reduction {
        path: partial.path,
        parts,
    }))
}

/// Lets each gap claim the nodes that it could take, and places each step that can take only one.
/// Gives the sets of gaps that compete, or `None` if some step can take no node.
fn claim(
    problem: &Problem,
    partial: &mut Partial<'_>,
    gaps: &[Range<usize>],
    claims: &mut [Claim],
    budget: &mut WorkBudget<'_>,
) -> Result<Option<UnionFind<u32>>, Stopped> {
    let (graph, mut rivals) = (&*problem.graph, UnionFind::new(gaps.len()));
    // Long gaps go first, so that a claim met while they spread has been spread from already.
    for (gap, steps) in (0..).zip(gaps).filter(|(_, steps)| steps.len() > SHORT_GAP) {
        let mut waiting: Vec<Node> = partial.anchors(steps).into_iter().flatten().collect();
        if waiting.is_empty() {
            claims.fill(Claim {
                gap,
                count: 2,
                step: 0,
            });
        }
        while let Some(node) = waiting.pop() {
            budget.spend(8)?;
            for &next in graph
                .neighbours(node)
                .iter()
                .filter(|&&next| !partial.is_taken[next as usize])
            {
                let claim = &mut claims[next as usize];
                if claim.count == 0 {
                    *claim = Claim {
                        gap,
                        count: 2,
                        step: 0,
                    };
                    waiting.push(next);
                } else if claim.gap != gap {
                    rivals.union(gap, claim.gap);
                }
            }
        }
    }
    for (gap, steps) in (0..)
        .zip(gaps)
        .filter(|(_, steps)| steps.len() <= SHORT_GAP)
    {
        for (step, nodes) in steps.clone().zip(
            partial
                .candidates(steps, usize::MAX, budget)?
                .unwrap_or_default(),
        ) {
            match *nodes {
                [] => return Ok(None),
                [node] if partial.is_taken[node as usize] => return Ok(None),
                [node] => partial.place(step, node),
                _ => {}
            }
            for node in nodes {
                let claim = &mut claims[node as usize];
                if claim.count > 0 {
                    rivals.union(gap, claim.gap);
                }
                *claim = Claim {
                    gap,
                    count: (claim.count + 1).min(2),
                    step: step as u32,
                };
            }
        }
    }
    Ok(Some(rivals))
}

/// `local` is working space, all [`UNKNOWN`] before and after.
fn part(
    whole: &Problem,
    partial: &Partial<'_>,
    gaps: &[Range<usize>],
    mut nodes: Vec<Node>,
    local: &mut [Node],
    budget: &mut WorkBudget<'_>,
) -> Result<Part, Stopped> {
    let (len, free) = (whole.graph.len(), nodes.len() as Node);
    let with_anchors =
        |gap: &Range<usize>| gap.start.saturating_sub(1) as u32..len.min(gap.end + 1) as u32;
    let mut steps: Vec<u32> = gaps.iter().flat_map(with_anchors).collect();
    steps.dedup();
    let mut clues = Vec::new();
    for (step, node) in (1..)
        .zip(&steps)
        .map(|(step, &own)| (step, partial.path[own as usize]))
    {
        if node != UNKNOWN {
            clues.push(Clue {
                step,
                node: nodes.len() as Node,
            });
            nodes.push(node);
        }
    }

    (0..)
        .zip(&nodes)
        .for_each(|(index, &node)| local[node as usize] = index);
    let graph = CellGraph::within_budget(nodes.len(), budget, |node| {
        let anchor = node.checked_sub(free).map(|index| index as usize);
        let beside = anchor
            .into_iter()
            .flat_map(|index| [index.wrapping_sub(1), index + 1].map(|other| (index, other)));
        let joined = beside.filter_map(|(index, other)| {
            clues
                .get(other)
                .filter(|other| other.step.abs_diff(clues[index].step) == 1)
        });
        let hops = whole
            .graph
            .neighbours(nodes[node as usize])
            .iter()
            .map(|&other| local[other as usize]);
        hops.filter(move |&other| other < free || (other != UNKNOWN && anchor.is_none()))
            .chain(joined.map(|clue| clue.node))
    })?;
    let has_tail = gaps.last().is_some_and(|gap| gap.end == len);
    let own_ends = |ends: &Vec<Node>| {
        ends.iter()
            .map(|&end| local[end as usize])
            .filter(|&end| end < free)
            .collect()
    };
    let ends = whole.ends.as_ref().filter(|_| has_tail).map(own_ends);
    nodes
        .iter()
        .for_each(|&node| local[node as usize] = UNKNOWN);
    Ok(Part {
        problem: Problem {
            graph: Rc::new(graph),
            clues,
            ends,
        },
        places: Places { nodes, steps },
    })
}

//! A deduction in plain words, with all that is needed to draw it.

use std::fmt;

use serde::Serialize;

use super::position::{Need, Position, Route};
use super::reasoner::{DeadEnd, Finding};
use super::{Grade, ReasonKind};
use crate::Cell;
use crate::search::Node;

/// One number, and why it must go where it does. It displays as one or two sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Deduction {
    /// The number.
    pub step: u64,
    /// Its cell.
    pub cell: Cell,
    /// Why, given the clues and the deductions before this one.
    pub reason: String,
    /// How hard that is to see.
    pub grade: Grade,
    /// The kind of reason.
    pub kind: ReasonKind,
    /// Where to look, in a sentence that does not give the cell away.
    pub look: String,
    /// The cells of the numbers that the reason starts from.
    pub from: Vec<Cell>,
    /// The routes that it rests on: up to 8, each of up to 5 hops.
    pub routes: Vec<Vec<Cell>>,
    /// How many of those, from the first, have the number in its cell. The others show why its other place fails.
    pub taken: usize,
    /// That other place.
    pub ruled_out: Option<Cell>,
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} goes at {}: {}", self.step, self.cell, self.reason)
    }
}

/// Steps count from 0 in findings, and from 1 in words.
impl Position<'_> {
    /// The finding must not be placed yet.
    pub(super) fn deduction(&self, finding: &Finding) -> Deduction {
        let Finding {
            step,
            node,
            grade,
            kind,
            ref needs,
            ref supposed,
        } = *finding;
        let (mut routes, mut anchors) = (Vec::new(), Vec::new());
        for &need in needs {
            routes.extend(self.routes(need));
            anchors.extend(need.anchors());
        }
        let mut taken = routes.len();
        if let [one, other] = &routes[..]
            && kind == ReasonKind::Corner
        {
            let (mut way_in, mut way_out) = (one[1], other[1]);
            if self
                .step(way_in)
                .is_none_or(|known| self.missing_beside(known).ne([step]))
            {
                (way_in, way_out) = (way_out, way_in);
            }
            anchors.extend(self.step(way_in));
            (routes, taken) = (vec![Route::from_slice(&[way_in, node, way_out])], 1);
        } else if let Some((_, at)) = needs
            .first()
            .and_then(|own| own.steps().find(|&(other, _)| other == step))
        {
            let own = self.routes(needs[0]).len();
            routes[..own].sort_by_key(|route| route[at] != node);
            taken = routes[..own].partition_point(|route| route[at] == node);
        }
        let reason = self.reason(finding, routes.len(), &anchors);
        anchors.sort_unstable();
        anchors.dedup();
        Deduction {
            step: step as u64 + 1,
            cell: self.cell(node),
            reason,
            grade,
            kind,
            look: look(kind, step + 1, &anchors),
            from: anchors
                .iter()
                .filter_map(|&step| self.node(step))
                .map(|node| self.cell(node))
                .collect(),
            routes: routes
                .iter()
                .map(|route| route.iter().map(|&node| self.cell(node)).collect())
                .collect(),
            taken,
            ruled_out: supposed.first().map(|&(_, node)| self.cell(node)),
        }
    }

    pub(super) fn dead_end(&self, DeadEnd(need): DeadEnd) -> String {
        match need {
            Need::Onward { from, to } => {
                format!("{} has no free cell a hop from {}", to + 1, from + 1)
            }
            Need::Gap { from, to } => format!(
                "no route of {} hops over free cells leads from {} to {}",
                to - from,
                from + 1,
                to + 1
            ),
            Need::Through(node) if self.ways(node).next().is_none() => {
                format!("no hop can reach {}", self.cell(node))
            }
            Need::Through(node) => {
                format!(
                    "{} has a way in but no way out, and both ends are placed",
                    self.cell(node)
                )
            }
        }
    }

    fn reason(
        &self,
        Finding {
            kind,
            needs,
            supposed,
            ..
        }: &Finding,
        routes: usize,
        anchors: &[usize],
    ) -> String {
        let (Some(own), Some(&harmed)) = (needs.first(), needs.last()) else {
            return "it is the only cell".into();
        };
        let (from, to, hops) = (anchors[0] + 1, anchors[0] + 1 + own.hops(), own.hops());
        match kind {
            ReasonKind::Between => {
                format!("it is the only free cell a hop from both {from} and {to}")
            }
            ReasonKind::Hop => format!("it is the only free cell a hop from {from}"),
            ReasonKind::Corner => {
                format!(
                    "that cell has only two ways in and out, so it must use both. One of them is {from}"
                )
            }
            ReasonKind::Route if routes == 1 => {
                format!("only one route of {hops} hops leads from {from} to {to}")
            }
            ReasonKind::Route if routes == 2 => {
                format!("both routes of {hops} hops from {from} to {to} have it there")
            }
            ReasonKind::Route => {
                format!("all {routes} routes of {hops} hops from {from} to {to} have it there")
            }
            ReasonKind::Clash | ReasonKind::Strand | ReasonKind::Trial => {
                let way = if hops == 1 {
                    format!("a hop from {from}")
                } else {
                    format!("between {from} and {to}")
                };
                let forced = supposed.get(1).map(|&(step, node)| {
                    format!("force {} to {}, and so ", step + 1, self.cell(node))
                });
                let harm = match harmed {
                    Need::Onward { from, to } => {
                        format!("leave {} no hop from {}", to + 1, from + 1)
                    }
                    Need::Gap { from, to } => {
                        format!("block every route from {} to {}", from + 1, to + 1)
                    }
                    Need::Through(node) => {
                        format!("leave {} without a way in and out", self.cell(node))
                    }
                };
                format!(
                    "its only other place {way} is {}. That would {}{harm}",
                    self.cell(supposed[0].1),
                    forced.unwrap_or_default()
                )
            }
        }
    }

    fn routes(&self, need: Need) -> Vec<Route> {
        let mut routes = Vec::new();
        self.find_routes(need, &mut routes);
        routes
    }

    fn cell(&self, node: Node) -> Cell {
        self.hops.cells[node as usize]
    }
}

fn look(kind: ReasonKind, number: usize, anchors: &[usize]) -> String {
    let numbers: Vec<String> = anchors.iter().map(|step| (step + 1).to_string()).collect();
    let numbers = match &numbers[..] {
        [] => "the board".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    };
    match kind {
        ReasonKind::Between | ReasonKind::Hop => {
            format!("look at {numbers}. Where can {number} go?")
        }
        ReasonKind::Route => format!("trace the routes between {numbers}. Where must {number} go?"),
        ReasonKind::Corner => {
            format!("look at the cells a hop from {numbers}. One has only two ways in and out")
        }
        ReasonKind::Clash => {
            format!(
                "look at {numbers}. {number} has two places, and other numbers need one of them"
            )
        }
        ReasonKind::Strand => {
            format!("look at {numbers}. {number} has two places, and one would cut a cell off")
        }
        ReasonKind::Trial => {
            format!("look at {numbers}. {number} has two places: try each, and see what it forces")
        }
    }
}

//! Maps the cells from which a shape has a tour.

use std::fmt;
use std::time::Duration;

use super::puzzle::CellGraph;
use super::{Answer, Deadline, Outcome, Solver, find};
use crate::search::{Node, rotation};
use crate::seed::Seed;
use crate::{Board, Cell, Size};

/// A first pass gives each search this long, so that one hard cell does not hold up the others.
const FIRST_PASS: Duration = Duration::from_millis(100);

const ROTATIONS_PER_CELL: usize = 20;

/// For each cell of a shape, whether a tour starts there.
///
/// It displays as a grid: `S` starts a tour, `.` does not, `?` is undecided and `x` is a hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starts {
    size: Size,
    outcomes: Vec<Option<Outcome>>,
}

impl Starts {
    /// [`Outcome::Solved`] if a tour starts in `cell`. `None` for a hole.
    pub fn get(&self, cell: Cell) -> Option<Outcome> {
        self.size.contains(cell).then(|| self.outcomes[self.size.index(cell)])?
    }

    /// The cells with this outcome, in reading order.
    pub fn cells(&self, outcome: Outcome) -> impl Iterator<Item = Cell> {
        self.size.iter().filter(move |&cell| self.get(cell) == Some(outcome))
    }

    /// Unknown if any cell is, and otherwise whether any cell starts a tour.
    pub fn outcome(&self) -> Outcome {
        let found = [Outcome::Unknown, Outcome::Solved]
            .into_iter()
            .find(|&outcome| self.outcomes.contains(&Some(outcome)));
        found.unwrap_or(Outcome::Impossible)
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.iter().try_for_each(|cell| {
            let mark = match self.get(cell) {
                Some(Outcome::Solved) => 'S',
                Some(Outcome::Impossible) => '.',
                Some(Outcome::Unknown) => '?',
                None => 'x',
            };
            write!(f, "{mark}{}", if cell.col() == self.size.cols { '\n' } else { ' ' })
        })
    }
}

impl Solver {
    /// Finds which cells can start a tour of the board's shape. Its numbers are ignored.
    pub fn starts(&self, board: &Board) -> Starts {
        let deadline = Deadline::after(self.timeout);
        let shape = CellGraph::new(board, board.cells().collect());
        let mut outcomes = vec![Outcome::Unknown; shape.cells.len()];

        // A closed tour starts anywhere, and a shape with no tour at all starts nowhere.
        let closed = find(board, &[], true, if self.closed { deadline } else { deadline.share(4) });
        if matches!(closed, Answer::Found(_)) || self.closed {
            outcomes.fill(closed.outcome());
        } else if find(board, &[], false, deadline.share(4)) == Answer::Impossible {
            outcomes.fill(Outcome::Impossible);
        }

        let mut dice = Seed::new(0).dice();
        for patience in [FIRST_PASS, self.timeout] {
            for (node, &cell) in shape.cells.iter().enumerate() {
                if outcomes[node] != Outcome::Unknown || self.closed || deadline.has_passed() {
                    continue;
                }
                let answer = find(board, &[(1, cell)], false, deadline.within(patience));
                outcomes[node] = answer.outcome();
                if let Answer::Found(path) = answer {
                    // Any tour's end is the start of its reverse.
                    let path: Vec<Node> = path.into_iter().filter_map(|cell| shape.node(cell)).collect();
                    let ends = rotation::other_ends(&shape.graph, &path, &mut dice)
                        .take(ROTATIONS_PER_CELL * path.len());
                    ends.take_while(|_| !deadline.has_passed())
                        .for_each(|end| outcomes[end as usize] = Outcome::Solved);
                }
            }
        }
        let size = board.size();
        Starts {
            size,
            outcomes: size.iter().map(|cell| shape.node(cell).map(|node| outcomes[node as usize])).collect(),
        }
    }
}

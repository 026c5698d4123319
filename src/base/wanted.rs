//! What a request asks of the two ends of its tour.
//!
//! A closed tour with at most one chosen cell is searched for as a loop, since any loop can be
//! numbered from any of its cells afterwards. Every other tour is searched for as a path.

use super::Cell;

/// What a request asks of a tour's ends: its start and its end, if they are chosen, and whether it
/// must be closed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wanted {
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) closed: bool,
}

impl Wanted {
    /// Whether the tour can be searched for as any loop, and then be renumbered to put a chosen
    /// start or end in place. That is so if it must be closed and has at most one chosen end. A
    /// closed tour with both ends chosen is instead a path between two cells that are a hop apart.
    pub(crate) fn is_loop(self) -> bool {
        let has_both_ends = self.start.is_some() && self.end.is_some();
        self.closed && !has_both_ends
    }

    /// The chosen start, if there is one, and then the chosen end, if there is one.
    pub(crate) fn chosen(self) -> impl Iterator<Item = Cell> {
        self.start.into_iter().chain(self.end)
    }

    /// The chosen cells that must be ends of the path that is searched for, and so have one
    /// neighbour in the path and not two. They are the chosen start and end, or none if
    /// [`Self::is_loop`] holds.
    pub(crate) fn ends(self) -> impl Iterator<Item = Cell> {
        let ends = if self.is_loop() {
            Self::default()
        } else {
            self
        };
        ends.chosen()
    }

    /// How many of the tour's two ends the request leaves unchosen, so that they can be at any
    /// cell. It is 0 if `is_loop` holds, since a loop has no ends.
    pub(crate) fn free_ends(self) -> usize {
        if self.is_loop() {
            0
        } else {
            2 - self.chosen().count()
        }
    }

    /// Reorders the tour `path` so that the chosen start is first and the chosen end is last. If
    /// [`Self::is_loop`] holds, it is rotated. Otherwise the chosen cells must be at its ends
    /// already, and it is reversed if need be.
    pub(crate) fn arrange(self, path: &mut [Cell]) {
        let index_of = |chosen: Cell| {
            let index = path.iter().position(|&cell| cell == chosen);
            index.expect("the path has its chosen cells")
        };
        if let Some(start) = self.start {
            let index = index_of(start);
            if self.is_loop() {
                path.rotate_left(index);
            } else if index != 0 {
                path.reverse();
            }
        } else if let Some(end) = self.end {
            let index = index_of(end);
            if self.is_loop() {
                path.rotate_left(index + 1);
            } else if index == 0 {
                path.reverse();
            }
        }
    }
}

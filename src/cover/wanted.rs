use crate::{Cell, Request};

/// The ends that a request asks for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wanted {
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) closed: bool,
}

impl Wanted {
    /// Whether any loop will do, once it is numbered from the right cell.
    pub(crate) fn is_loop(self) -> bool {
        self.closed && self.start.and(self.end).is_none()
    }

    pub(crate) fn chosen(self) -> impl Iterator<Item = Cell> {
        self.start.into_iter().chain(self.end)
    }

    /// The cells that must have only one hop.
    pub(crate) fn ends(self) -> impl Iterator<Item = Cell> {
        self.chosen().filter(move |_| !self.is_loop())
    }

    /// How many other cells may have only one.
    pub(crate) fn free_ends(self) -> usize {
        if self.is_loop() {
            0
        } else {
            2 - self.chosen().count()
        }
    }

    /// Turns a loop or a path round, so that the chosen cells are first and last.
    pub(crate) fn arrange(self, path: &mut [Cell]) {
        let Some((chosen, is_start)) = self
            .start
            .map(|cell| (cell, true))
            .or(self.end.map(|cell| (cell, false)))
        else {
            return;
        };
        let place = path
            .iter()
            .position(|&cell| cell == chosen)
            .expect("the path has its chosen cells");
        if self.is_loop() {
            path.rotate_left(place + usize::from(!is_start));
        } else if (place == 0) != is_start {
            path.reverse();
        }
    }
}

impl From<&Request> for Wanted {
    fn from(
        &Request {
            start, end, closed, ..
        }: &Request,
    ) -> Self {
        Self { start, end, closed }
    }
}

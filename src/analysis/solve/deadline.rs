use std::time::{Duration, Instant};

/// When a search must stop. `None` is too far off to represent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deadline(Option<Instant>);

impl Deadline {
    pub(super) fn after(duration: Duration) -> Self {
        Self(Instant::now().checked_add(duration))
    }

    pub(super) fn has_passed(self) -> bool {
        self.left().is_zero()
    }

    /// This deadline or the one `duration` from now, whichever comes first.
    pub(super) fn within(self, duration: Duration) -> Self {
        Self::after(self.left().min(duration))
    }

    /// The end of the first of `parts` equal parts of the time left.
    pub(super) fn share(self, parts: u32) -> Self {
        Self::after(self.left() / parts)
    }

    fn left(self) -> Duration {
        self.0.map_or(Duration::MAX, |instant| instant.saturating_duration_since(Instant::now()))
    }
}

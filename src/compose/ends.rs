use super::Block;

/// Where a tour begins and ends, as cells or as blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ends<T> {
    /// `None` leaves an end free.
    Open { start: Option<T>, end: Option<T> },
    /// The two sides of any door. The numbers are moved round to a chosen cell afterwards.
    Loop,
}

impl<T> Ends<T> {
    pub(super) fn map<U>(self, change: impl Fn(T) -> U) -> Ends<U> {
        match self {
            Self::Open { start, end } => Ends::Open {
                start: start.map(&change),
                end: end.map(&change),
            },
            Self::Loop => Ends::Loop,
        }
    }
}

impl Ends<Block> {
    /// Whether an ordering from `first` to `last` can have these ends.
    pub(super) fn suit(self, (first, last): (Block, Block)) -> bool {
        match self {
            Self::Open { start, end } => {
                start.is_none_or(|at| at == first) && end.is_none_or(|at| at == last)
            }
            Self::Loop => first == last || first.touches(last),
        }
    }
}

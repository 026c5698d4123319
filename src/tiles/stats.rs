use std::fmt;

use super::Library;
use crate::Cell;
use crate::words::{counted, digits};

impl Library {
    /// The numbers of tiles in all, by start and by pair of ends, as text.
    pub fn stats(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let size = self.size();
            let count = |start: Cell, end: Cell| self.between(start, end).len() as u64;
            let pairs = size
                .iter()
                .flat_map(|start| size.iter().map(move |end| count(start, end)))
                .filter(|&tiles| tiles > 0);
            let (fewest, most) = (pairs.clone().min().unwrap_or(0), pairs.clone().max().unwrap_or(0));
            let (tiles, possible) =
                (counted(self.tiles().len() as u64, "tile"), (size.cells() * (size.cells() - 1)).max(1));
            writeln!(
                f,
                "{tiles} of {size}, in {} of {possible} pairs, with {fewest} to {most} in each",
                pairs.count()
            )?;

            let from = |start: Cell| size.iter().map(|end| count(start, end)).sum::<u64>();
            writeln!(f, "\nby start cell:")?;
            let width = digits(size.iter().map(from).max().unwrap_or(0));
            for start in size.iter() {
                write!(f, "{:width$}{}", from(start), if start.col() == size.cols { "\n" } else { " " })?;
            }

            writeln!(f, "\nby pair (a line for each start, then the end cells in reading order):")?;
            let (label_width, width) =
                (digits(size.rows.into()) + 1 + digits(size.cols.into()), digits(most));
            size.iter().try_for_each(|start| {
                write!(f, "{:>label_width$}:", start.to_string())?;
                size.iter().try_for_each(|end| write!(f, " {:width$}", count(start, end)))?;
                writeln!(f)
            })
        })
    }
}

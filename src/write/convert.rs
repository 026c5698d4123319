//! A tour's implementations of `Display` and of serde's `Serialize`.
//!
//! `Display` is the grid format. `Serialize` gives the same object as the JSON format of `rows.rs`.
//! Both stay, because this one serves any of serde's formats but hands over one cell at a time,
//! and that one makes only JSON but does so at the row printer's speed.

use std::{fmt, io};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Output;
use super::band::step_of;
use crate::support::schema::TOUR;
use crate::support::serial::Listed;
use crate::{Size, Tour, Window};

/// When a tour is serialised with serde, the number of cells of a row whose steps are worked out at
/// once. A whole row may be too long to hold in memory.
const PART_CELLS: u32 = 4_000;

/// The number of fields in a serialised tour.
const TOUR_FIELDS: usize = 9;

impl fmt::Display for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Output::default()
            .threads(1)
            .write_tour(self, FormatterWriter(f))
            .map_err(|_| fmt::Error)
    }
}

/// An `io::Write` that passes the bytes of a grid, which are ASCII, on to a formatter.
struct FormatterWriter<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl io::Write for FormatterWriter<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.0.write_str(text).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Serialize for Tour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Size { rows, cols } = self.size();
        let mut object = serializer.serialize_struct("Tour", TOUR_FIELDS)?;
        object.serialize_field("format", TOUR.name)?;
        object.serialize_field("version", &TOUR.version)?;
        object.serialize_field("rows", &rows)?;
        object.serialize_field("cols", &cols)?;
        object.serialize_field("seed", &self.seed().to_string())?;
        object.serialize_field("start", &self.start())?;
        object.serialize_field("end", &self.end())?;
        object.serialize_field("closed", &self.is_closed())?;
        let grid = Listed(|| (0..rows).map(|y| Listed(move || row(self, y))));
        object.serialize_field("grid", &grid)?;
        object.end()
    }
}

/// The steps in row `y` of `tour`, from left to right, with `None` for a hole.
fn row(tour: &Tour, y: u32) -> impl Iterator<Item = Option<u64>> {
    let cols = tour.size().cols;
    let mut part = Vec::new();
    // Mapping a range tells serde the length, which some formats need.
    (0..cols).map(move |x| {
        if x % PART_CELLS == 0 {
            let window = Window::spanning(y..y + 1, x..cols.min(x + PART_CELLS));
            part.resize(window.size.len(), 0);
            tour.paint(window, &mut part, step_of);
        }
        match part[(x % PART_CELLS) as usize] {
            0 => None,
            step => Some(step),
        }
    })
}

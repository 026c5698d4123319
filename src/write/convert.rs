//! A tour as `Display` and serde have it.

use std::{fmt, io};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Output;
use crate::support::schema::TOUR;
use crate::support::serial::Listed;
use crate::{Size, Tour, Window};

/// A row may be too long to hold, so it is worked out in parts of this many cells.
const PART_CELLS: u32 = 4_000;

impl fmt::Display for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Output::default()
            .threads(1)
            .write_tour(self, Text(f))
            .map_err(|_| fmt::Error)
    }
}

/// Passes a grid's bytes, which are ASCII, on to a formatter.
struct Text<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl io::Write for Text<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .write_str(str::from_utf8(bytes).map_err(io::Error::other)?)
            .map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Serialize for Tour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Size { rows, cols } = self.size();
        let mut object = serializer.serialize_struct("Tour", 9)?;
        object.serialize_field("format", TOUR.name)?;
        object.serialize_field("version", &TOUR.version)?;
        object.serialize_field("rows", &rows)?;
        object.serialize_field("cols", &cols)?;
        object.serialize_field("seed", &self.seed().to_string())?;
        object.serialize_field("start", &self.start())?;
        object.serialize_field("end", &self.end())?;
        object.serialize_field("closed", &self.is_closed())?;
        object.serialize_field(
            "grid",
            &Listed(|| (0..rows).map(|y| Listed(move || row(self, y)))),
        )?;
        object.end()
    }
}

fn row(tour: &Tour, y: u32) -> impl Iterator<Item = Option<u64>> {
    let (cols, mut part) = (tour.size().cols, Vec::new());
    // Mapping a range tells serde the length, which some formats need.
    (0..cols).map(move |x| {
        if x % PART_CELLS == 0 {
            let window = Window::spanning(y..y + 1, x..cols.min(x + PART_CELLS));
            part.resize(window.size.len(), 0);
            tour.paint(window, &mut part, |first, later| first + u64::from(later));
        }
        Some(part[(x % PART_CELLS) as usize]).filter(|&step| step > 0)
    })
}

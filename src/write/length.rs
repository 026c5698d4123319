//! How long an output will be, before any of it is made.

use super::{Format, Output, npy};
use crate::Request;
use crate::compose::Layout;
use crate::support::wording::digits;

/// A lower bound on the bytes that describe one leg, in the formats `blocks` and `plan`.
const LEG_BYTES: u128 = 64;

/// A lower bound on the bytes of any cell in any text format: a character and a separator.
const CELL_BYTES: u128 = 2;

/// A lower bound on the bytes that one cell of a tile takes in the format `blocks`: two characters
/// and a separator.
const TILE_CELL_BYTES: u128 = 3;

impl Output<'_> {
    /// A lower bound on the bytes that `tours` tours of `request` take. For grids, arrays and paths
    /// it is nearly exact, and for a picture it is 0.
    ///
    /// ```
    /// let request = tilehop::Request::new("10".parse()?);
    /// assert_eq!(tilehop::Output::default().least_bytes(&request, 1), 400);
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    pub fn least_bytes(&self, request: &Request, tours: u64) -> u128 {
        self.least_bytes_of_one(request)
            .saturating_mul(tours.into())
    }

    /// A lower bound on the bytes that one tour of `request` takes.
    fn least_bytes_of_one(&self, request: &Request) -> u128 {
        let size = request.size;
        let steps = request.cells().saturating_sub(request.rocks).max(1);
        let holes = size.cells() - steps;
        let shown = self.shown(size).size.cells();
        match self.format {
            Format::Grid => u128::from(shown) * (digits(size.cells()) as u128 + 1),
            Format::Csv | Format::Table | Format::Json => {
                let shown_holes = holes.min(shown);
                list_bytes(shown - shown_holes) + CELL_BYTES * u128::from(shown_holes)
            }
            Format::Npy => u128::from(shown) * npy::element_len(size) as u128,
            Format::Path | Format::Blocks | Format::Plan if holes > 0 => {
                CELL_BYTES * u128::from(steps)
            }
            Format::Path => {
                let row_labels = list_bytes(size.rows.into()) * u128::from(size.cols);
                let col_labels = list_bytes(size.cols.into()) * u128::from(size.rows);
                row_labels + col_labels
            }
            Format::Blocks => {
                let legs = LEG_BYTES * u128::from(Layout::new(size).blocks());
                legs + TILE_CELL_BYTES * u128::from(size.cells() - 1)
            }
            Format::Plan => LEG_BYTES * u128::from(Layout::new(size).blocks()),
            Format::Svg | Format::Png | Format::Pdf => 0,
        }
    }
}

/// For bounding the length of an output, the bytes that the numbers from 1 to `last` take in
/// decimal, each with a separator. No other list of `last` different steps is shorter.
fn list_bytes(last: u64) -> u128 {
    let separators = u128::from(last);
    let mut all_digits = 0;
    for place in 0..digits(last) as u32 {
        // Every number from this power of ten up has a digit in this place.
        all_digits += u128::from(last) + 1 - 10_u128.pow(place);
    }
    all_digits + separators
}

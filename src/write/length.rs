//! How long an output will be, before any of it is made.

use super::{Format, Output, npy};
use crate::Request;
use crate::compose::Layout;
use crate::support::wording::digits;

/// No leg's description is shorter, in `blocks` or in `plan`.
const LEG_BYTES: u128 = 64;

impl Output<'_> {
    /// At least how many bytes so many tours of `request` take. For grids, arrays and paths it is nearly
    /// exact, and for a picture it is 0.
    ///
    /// ```
    /// let request = tilehop::Request::new("10".parse()?);
    /// assert_eq!(tilehop::Output::default().least_bytes(&request, 1), 400);
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    pub fn least_bytes(&self, request: &Request, tours: u64) -> u128 {
        let (size, cells) = (
            request.size,
            request.cells().saturating_sub(request.rocks).max(1),
        );
        let (shown, holes) = (self.shown(size).size.cells(), size.cells() - cells);
        let shown_holes = holes.min(shown);
        let each = match self.format {
            Format::Grid => u128::from(shown) * (digits(size.cells()) as u128 + 1),
            Format::Csv | Format::Table | Format::Json => {
                listed(shown - shown_holes) + 2 * u128::from(shown_holes)
            }
            Format::Npy => u128::from(shown) * npy::element_len(size) as u128,
            Format::Path | Format::Blocks | Format::Plan if holes > 0 => 2 * u128::from(cells),
            Format::Path => {
                listed(size.rows.into()) * u128::from(size.cols)
                    + listed(size.cols.into()) * u128::from(size.rows)
            }
            Format::Blocks => {
                LEG_BYTES * u128::from(Layout::new(size).blocks())
                    + 3 * u128::from(size.cells() - 1)
            }
            Format::Plan => LEG_BYTES * u128::from(Layout::new(size).blocks()),
            Format::Svg | Format::Png | Format::Pdf => 0,
        };
        each.saturating_mul(tours.into())
    }
}

/// The bytes of the numbers from 1 to `last`, each with a separator. No other numbers, all different, take fewer.
fn listed(last: u64) -> u128 {
    let powers = (0..digits(last) as u32).map(|power| 10_u128.pow(power));
    powers
        .map(|power| u128::from(last) + 1 - power)
        .sum::<u128>()
        + u128::from(last)
}

//! How long an output will be, before any of it is made.

use super::{Format, Output, npy};
use crate::Size;
use crate::compose::Layout;
use crate::support::wording::digits;

/// No leg's description is shorter, in `blocks` or in `plan`.
const LEG_BYTES: u128 = 64;

impl Output<'_> {
    /// At least how many bytes so many tours of a board of `size` take. For grids, arrays and paths it is nearly
    /// exact, and for a picture it is 0.
    ///
    /// ```
    /// assert_eq!(tilehop::Output::default().least_bytes("10".parse()?, 1), 400);
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    pub fn least_bytes(&self, size: Size, tours: u64) -> u128 {
        let shown = self.shown(size).size.cells();
        let each = match self.format {
            Format::Grid => u128::from(shown) * (digits(size.cells()) as u128 + 1),
            Format::Csv | Format::Json => listed(shown),
            Format::Npy => u128::from(shown) * npy::element_len(size) as u128,
            Format::Path => {
                listed(size.rows.into()) * u128::from(size.cols)
                    + listed(size.cols.into()) * u128::from(size.rows)
            }
            Format::Blocks => {
                LEG_BYTES * u128::from(Layout::new(size).blocks()) + 3 * u128::from(size.cells() - 1)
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
    powers.map(|power| u128::from(last) + 1 - power).sum::<u128>() + u128::from(last)
}

//! [`Width`]: the real width of a picture, as a user writes it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Error;

/// The width of a picture, margins included, such as `180mm`, `18cm`, `7in` or `2000px`.
///
/// A pixel is a 96th of an inch in SVG and PDF. A PNG has 300 pixels to the inch, or fewer if it
/// would be too large.
///
/// ```
/// let width: tilehop::Width = "180 mm".parse()?;
/// assert_eq!(width.to_string(), "180mm");
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width {
    number: f32,
    unit: &'static str,
    inches: f32,
}

/// The name of each unit of a width, and how many of that unit make an inch.
const UNITS: [(&str, f32); 4] = [("mm", 25.4), ("cm", 2.54), ("in", 1.0), ("px", 96.0)];

/// The range of widths, in inches, that a user may choose for a picture. A PDF's page cannot be
/// wider than 200 inches.
const ALLOWED_INCHES: RangeInclusive<f32> = 0.1..=199.0;

impl Width {
    /// The number that was written before the unit.
    pub(super) fn number(self) -> f32 {
        self.number
    }

    pub(super) fn unit(self) -> &'static str {
        self.unit
    }

    pub(super) fn inches(self) -> f32 {
        self.inches
    }

    /// The width as a whole number of pixels, or `None` if it was given in another unit.
    pub(super) fn pixels(self) -> Option<f32> {
        if self.unit == "px" {
            Some(self.number.round())
        } else {
            None
        }
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.unit)
    }
}

impl FromStr for Width {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_ascii_lowercase();
        let read = |(unit, per_inch): (&'static str, f32)| {
            let number: f32 = text.strip_suffix(unit)?.trim_end().parse().ok()?;
            Some(Self {
                number,
                unit,
                inches: number / per_inch,
            })
        };
        let expected = "a width is a number and mm, cm, in or px, such as 180mm; it runs from 3mm to 5000mm, or 10px to 19000px";
        UNITS
            .into_iter()
            .find_map(read)
            .filter(|width| ALLOWED_INCHES.contains(&width.inches))
            .ok_or(Error::Syntax { expected })
    }
}

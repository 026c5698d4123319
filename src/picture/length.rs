//! Real lengths, as a user writes them: the [`Width`] of a picture, and that of a [`Pen`].

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Error;

/// The number of pixels in an inch, as SVG and CSS define it.
pub(super) const PIXELS_PER_INCH: f32 = 96.0;

const MILLIMETRES_PER_INCH: f32 = 25.4;

/// The name of each unit of length, and how many of that unit make an inch.
const UNITS: [(&str, f32); 4] = [
    ("mm", MILLIMETRES_PER_INCH),
    ("cm", 2.54),
    ("in", 1.0),
    ("px", PIXELS_PER_INCH),
];

/// The range of widths, in inches, that a user may choose for a picture. A PDF's page cannot be
/// wider than 200 inches.
const WIDTH_INCHES: RangeInclusive<f32> = 0.1..=199.0;

/// The range of widths, in inches, that a user may choose for a pen.
const PEN_INCHES: RangeInclusive<f32> = 0.000_03..=4.0;

/// A length as it was written: a number and its unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Length {
    number: f32,
    unit: &'static str,
    /// How many of `unit` make an inch.
    per_inch: f32,
}

impl Length {
    /// Reads `text`, such as `180mm`. `None` if it is no number and unit, or if it lies outside
    /// `allowed_inches`.
    fn parse(text: &str, allowed_inches: RangeInclusive<f32>) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let read = |(unit, per_inch): (&'static str, f32)| {
            let number: f32 = text.strip_suffix(unit)?.trim_end().parse().ok()?;
            Some(Self {
                number,
                unit,
                per_inch,
            })
        };
        let length = UNITS.into_iter().find_map(read)?;
        allowed_inches.contains(&length.inches()).then_some(length)
    }

    /// The length in the same unit that is `factor` times this one.
    pub(super) fn times(self, factor: f32) -> Self {
        Self {
            number: self.number * factor,
            ..self
        }
    }

    pub(super) fn inches(self) -> f32 {
        self.number / self.per_inch
    }

    /// The length in millimetres, or `None` if it was given in pixels.
    pub(super) fn millimetres(self) -> Option<f32> {
        if self.unit == "px" {
            None
        } else {
            Some(self.number * (MILLIMETRES_PER_INCH / self.per_inch))
        }
    }

    /// The length as a whole number of pixels, or `None` if it was given in another unit.
    pub(super) fn pixels(self) -> Option<f32> {
        if self.unit == "px" {
            Some(self.number.round())
        } else {
            None
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.unit)
    }
}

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
pub struct Width(Length);

impl Width {
    pub(super) fn length(self) -> Length {
        self.0
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Width {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = "a width is a number and mm, cm, in or px, such as 180mm; it runs from 3mm to 5000mm, or 10px to 19000px";
        let length = Length::parse(text, WIDTH_INCHES);
        length.map(Self).ok_or(Error::Syntax { expected })
    }
}

/// The width of the line that draws a tour, such as `0.3mm` or `2px`. Its units are those of a
/// [`Width`].
///
/// ```
/// use tilehop::{Format, Output, Pen, Request, Style};
///
/// let pen: Pen = "0.3mm".parse()?;
/// let output = Output::new(Format::Svg).style(Style::Curve).pen(pen).pen_colour([31, 78, 156]);
/// let mut svg = Vec::new();
/// output.write_tour(&Request::new("20".parse()?).build()?, &mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains("#1f4e9c"));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen(Length);

impl Pen {
    pub(super) fn length(self) -> Length {
        self.0
    }
}

impl fmt::Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Pen {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected =
            "a pen is a number and mm, cm, in or px, such as 0.3mm; it runs from 0.001mm to 100mm";
        let length = Length::parse(text, PEN_INCHES);
        length.map(Self).ok_or(Error::Syntax { expected })
    }
}

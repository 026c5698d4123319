//! The options `--format` and `--json`, and which formats suit which kind of result.

use clap::builder::TypedValueParser;
use tilehop::Format;

use super::values::named_among;

/// The formats in which a board can be written.
pub const BOARD_FORMATS: &[Format] = &[
    Format::Grid,
    Format::Csv,
    Format::Table,
    Format::Json,
    Format::Path,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

/// The formats in which a histogram, or a grid of counts, can be written.
pub const CHART_FORMATS: &[Format] = &[
    Format::Grid,
    Format::Csv,
    Format::Json,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

/// A clap parser that accepts the name of one of the `formats`.
pub fn format_among(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    named_among(formats, Format::name)
}

/// The format that `--json` or `--format` asks for. They cannot both be given.
pub fn stated_format(json: bool, format: Option<Format>) -> Option<Format> {
    if json { Some(Format::Json) } else { format }
}

pub fn is_picture(format: Format) -> bool {
    matches!(format, Format::Svg | Format::Png | Format::Pdf)
}

//! What a file's extension says about its format.

use std::path::Path;

use anyhow::bail;
use tilehop::Format;

/// Data formats that have no media type for `mime_guess` to know.
const OTHER_FORMATS: [&str; 12] = [
    "arrow", "db", "feather", "h5", "hdf5", "mat", "npz", "pkl", "rdata", "rds", "sqlite", "zst",
];

/// The formats of plotters, cutters and embroidery machines.
const MACHINE_FORMATS: [&str; 26] = [
    "cnc", "dst", "dxf", "emb", "exp", "fcm", "gc", "gco", "gcode", "gpgl", "hpg", "hpgl", "hus",
    "jef", "lbrn", "lbrn2", "nc", "ngc", "pec", "pes", "plt", "sew", "studio3", "vip", "vp3",
    "xxx",
];

/// The extension of `path` in lower case, which is empty if there is none.
pub fn of(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether it promises one JSON value on each line.
pub fn is_json_lines(extension: &str) -> bool {
    matches!(extension, "jsonl" | "ndjson")
}

/// The format to write `path` in: the one that was stated, or else the extension's, or else `default`.
pub fn format(path: &Path, stated: Option<Format>, default: Format) -> anyhow::Result<Format> {
    let extension = of(path);
    let named = match extension.as_str() {
        "txt" => Some(Format::Grid),
        name if is_json_lines(name) => Some(Format::Json),
        name => name.parse().ok(),
    };
    match (stated, named) {
        (Some(stated), Some(named)) if !passes_for(stated, named) => {
            bail!(
                "a .{extension} file should not hold {stated}; name it for its format, or drop the option that asks for {stated}"
            )
        }
        (Some(format), _) | (None, Some(format)) => Ok(format),
        (None, None) if MACHINE_FORMATS.contains(&extension.as_str()) => {
            bail!(
                "tilehop does not write .{extension} files; write an SVG, which a program for plotters, cutters or embroidery can convert"
            )
        }
        (None, None) if is_foreign(&extension) => {
            bail!(
                "tilehop does not write .{extension} files; use an extension such as .txt, .csv or .svg, or state --format"
            )
        }
        (None, None) => Ok(default),
    }
}

/// Whether a program that expects `named` can open `written`.
fn passes_for(written: Format, named: Format) -> bool {
    match named {
        Format::Grid => !is_binary(written),
        Format::Csv => matches!(written, Format::Csv | Format::Table | Format::Path),
        Format::Json => matches!(written, Format::Json | Format::Plan),
        _ => written == named,
    }
}

pub fn is_binary(format: Format) -> bool {
    matches!(format, Format::Npy | Format::Png | Format::Pdf)
}

/// Whether it promises some particular format, unlike `.log`, `.dat` or `.seed7`.
fn is_foreign(extension: &str) -> bool {
    let is_particular = |media: &str| !["text/plain", "application/octet-stream"].contains(&media);
    OTHER_FORMATS.contains(&extension)
        || mime_guess::from_ext(extension)
            .first_raw()
            .is_some_and(is_particular)
}

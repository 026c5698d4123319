//! What a file's extension says about its format.

use std::path::Path;

use anyhow::bail;
use tilehop::Format;

/// Extensions of data formats that tilehop does not write, and that `mime_guess` does not know. An
/// output file with one of these is refused, unless an option states the format.
const OTHER_FORMATS: [&str; 12] = [
    "arrow", "db", "feather", "h5", "hdf5", "mat", "npz", "pkl", "rdata", "rds", "sqlite", "zst",
];

/// The extensions of the formats of plotters, cutters and embroidery machines, which tilehop does
/// not write.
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

/// Whether a file with this `extension` is expected to have one JSON value on each line.
pub fn is_json_lines(extension: &str) -> bool {
    matches!(extension, "jsonl" | "ndjson")
}

/// The format to write `path` in: the one that an option `stated`, or else the extension's, or else
/// `default`. It fails if the file's name would then promise something that it does not hold.
pub fn format(path: &Path, stated: Option<Format>, default: Format) -> anyhow::Result<Format> {
    let extension = of(path);
    let named = format_named_by(&extension);
    if let Some(stated) = stated {
        if named.is_some_and(|named| !passes_for(stated, named)) {
            bail!(
                "a .{extension} file should not hold {stated}; name it for its format, or drop the option that asks for {stated}"
            );
        }
        return Ok(stated);
    }
    if let Some(named) = named {
        return Ok(named);
    }
    if MACHINE_FORMATS.contains(&extension.as_str()) {
        bail!(
            "tilehop does not write .{extension} files; write an SVG, which a program for plotters, cutters or embroidery can convert"
        );
    }
    if is_foreign(&extension) {
        bail!(
            "tilehop does not write .{extension} files; use an extension such as .txt, .csv or .svg, or state --format"
        );
    }
    Ok(default)
}

/// The format of tilehop's own that a file's `extension` stands for, if there is one.
fn format_named_by(extension: &str) -> Option<Format> {
    if extension == "txt" {
        Some(Format::Grid)
    } else if is_json_lines(extension) {
        Some(Format::Json)
    } else {
        extension.parse().ok()
    }
}

/// Whether a program that expects a file in the format `named` can open one in the format
/// `written`.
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

/// Whether `extension`, which names no format of tilehop's, promises some other particular format.
/// `.xlsx` does, but `.log`, `.dat` and `.seed7` do not.
fn is_foreign(extension: &str) -> bool {
    let is_particular = |media: &str| !["text/plain", "application/octet-stream"].contains(&media);
    let media_type = mime_guess::from_ext(extension).first_raw();
    OTHER_FORMATS.contains(&extension) || media_type.is_some_and(is_particular)
}

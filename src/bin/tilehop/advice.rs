//! Turns the library's advice into advice for the command line.

/// The library names a setting by the call that makes it, such as `` `per_pair(3)` ``. Here each
/// becomes its flag, `--per-pair 3`.
pub fn with_flags(message: &str) -> String {
    let mut text = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once('`') {
        let call = after.split_once(")`").and_then(|(call, later)| Some((flag(call)?, later)));
        let (shown, later) = call.unwrap_or(("`".into(), after));
        text.extend([before, &shown]);
        rest = later;
    }
    text + rest
}

/// The flag for a call that lacks its closing bracket.
fn flag(call: &str) -> Option<String> {
    let (name, value) = call.split_once('(')?;
    let (name, value) = match (name, value) {
        ("from_zero", "") => ("base", ""),
        ("from_zero", "true") => ("base", "0"),
        ("from_zero", "false") => ("base", "1"),
        other => other,
    };
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    is_name.then(|| format!("--{} {value}", name.replace('_', "-")).trim_end().into())
}

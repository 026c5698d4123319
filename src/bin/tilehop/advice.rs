//! Turns the library's advice into advice for the command line.

/// Each setting that `message` names, such as `` `per_pair(3)` ``, becomes its flag, `--per-pair 3`.
pub fn with_flags(message: &str) -> String {
    tilehop::reword_advice(message, |name, value| {
        let (name, value) = match (name, value) {
            ("from_zero", "") => ("base", ""),
            ("from_zero", "true") => ("base", "0"),
            ("from_zero", "false") => ("base", "1"),
            other => other,
        };
        format!("--{} {value}", name.replace('_', "-")).trim_end().into()
    })
}

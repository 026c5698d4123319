//! Words the library's advice for the command line.
//!
//! The library names no flag. Where one of its messages mentions a setting, it holds an [`Advice`],
//! which each front end puts into its own words.

use tilehop::Advice;

/// The flag or command that `advice` stands for. For example, the setting `per_pair(3)` becomes
/// `--per-pair 3`.
pub fn flag(advice: Advice) -> String {
    match advice {
        Advice::FromZero(None) => "--base".into(),
        Advice::FromZero(Some(true)) => "--base 0".into(),
        Advice::FromZero(Some(false)) => "--base 1".into(),
        Advice::PenColour => "--colour".into(),
        Advice::CheckTiles => "`tilehop tiles check`".into(),
        Advice::VerifyBoard => "`tilehop verify`".into(),
        Advice::TourShape => "`tilehop tour --shape`".into(),
        _ => {
            let name = advice.name().replace('_', "-");
            match advice.value() {
                Some(value) => format!("--{name} {}", quoted_for_shell(&value)),
                None => format!("--{name}"),
            }
        }
    }
}

/// An option's `value` as it must be typed in a shell: in quotes, unless all its characters are
/// safe without them.
fn quoted_for_shell(value: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "._-".contains(c);
    if value.chars().all(is_safe) {
        value.into()
    } else if value == "'" {
        format!("\"{value}\"")
    } else {
        format!("'{value}'")
    }
}

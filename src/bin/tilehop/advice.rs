//! Words the library's advice for the command line.

use tilehop::Advice;

/// A setting as its flag: `per_pair(3)` becomes `--per-pair 3`.
pub fn flag(advice: Advice) -> String {
    match advice {
        Advice::FromZero(None) => "--base".into(),
        Advice::FromZero(Some(from_zero)) => format!("--base {}", u8::from(!from_zero)),
        Advice::CheckTiles => "`tilehop tiles check`".into(),
        Advice::VerifyBoard => "`tilehop verify`".into(),
        Advice::TourShape => "`tilehop tour --shape`".into(),
        _ => {
            let value = advice
                .value()
                .map(|value| format!(" {}", for_shell(&value)));
            format!(
                "--{}{}",
                advice.name().replace('_', "-"),
                value.unwrap_or_default()
            )
        }
    }
}

fn for_shell(value: &str) -> String {
    match value {
        _ if value
            .chars()
            .all(|c| c.is_alphanumeric() || "._-".contains(c)) =>
        {
            value.into()
        }
        "'" => "\"'\"".into(),
        _ => format!("'{value}'"),
    }
}

//! Lets a front end put the library's advice in its own terms.

/// Rewrites each setting that a message names.
///
/// Errors and notes name a setting by the call that makes it, in backticks. `word` is given the call's
/// name and its argument, which may be empty, and says what stands in its place.
///
/// ```
/// let advice = tilehop::reword_advice("try `order(snake)`", |name, value| format!("{name} = {value}"));
/// assert_eq!(advice, "try order = snake");
/// ```
pub fn reword_advice(message: &str, word: impl Fn(&str, &str) -> String) -> String {
    let worded = |call: &str| {
        let (name, value) = call.split_once('(')?;
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        is_name.then(|| word(name, value))
    };
    let mut text = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once('`') {
        let call = after.split_once(")`").and_then(|(call, later)| Some((worded(call)?, later)));
        let (shown, later) = call.unwrap_or(("`".into(), after));
        text.extend([before, &shown]);
        rest = later;
    }
    text + rest
}

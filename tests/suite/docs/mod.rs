//! What the docs show and promise.

mod architecture;
mod by_hand;
mod compatibility;
mod links;
mod readme;
mod theorem;

/// The contents of each block of code in the Markdown `page` that is marked as `language`.
fn fenced_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let opening = format!("```{language}\n");
    let from_each_opening = page.split(&opening).skip(1);
    from_each_opening
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

//! Drawing an SVG, and looking into it.

use roxmltree::{Document, Node};
use tilehop::{Board, Output};

/// The SVG that `output` draws of the board with the text `board`.
pub fn drawn(board: &str, output: Output<'_>) -> String {
    let board: Board = board.parse().unwrap();
    let mut bytes = Vec::new();
    output.write_board(&board, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The elements whose tag is `name`, in the order in which they are drawn.
pub fn named<'a>(document: &'a Document<'_>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document
        .descendants()
        .filter(move |node| node.has_tag_name(name))
}

/// The value of a numeric attribute, which is 0 if it is left out.
pub fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute)
        .map_or(0.0, |value| value.parse().unwrap())
}

/// The step that a text element shows, or `None` if its text is not a number.
pub fn step_of(text: Node<'_, '_>) -> Option<u64> {
    text.text()?.parse().ok()
}

/// The number of elements whose tag is `name`.
pub fn count(svg: &str, name: &str) -> usize {
    named(&Document::parse(svg).unwrap(), name).count()
}

/// The number of elements whose tag is `name` and whose `attribute` is `value`.
pub fn count_with(svg: &str, name: &str, attribute: &str, value: &str) -> usize {
    let document = Document::parse(svg).unwrap();
    named(&document, name)
        .filter(|node| node.attribute(attribute) == Some(value))
        .count()
}

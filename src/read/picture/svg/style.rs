//! Finds the properties of an SVG's element as usvg does, and counts the work of matching its CSS.

use std::cell::Cell;

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::{refers_outside, too_complex};
use crate::Error;

/// The most bytes in all style sheets together. Parsing a malformed one takes quadratic time.
const MAX_SHEET_BYTES: usize = 64 << 10;

/// The most declarations in a parsed style sheet. Each selector of a list gets its own copy.
const MAX_DECLARATIONS: usize = 4_000_000;

/// The most steps that matching selectors may take, for the whole file. A selector with many
/// ancestors can take exponentially many on one element.
const MAX_MATCHING_STEPS: usize = 30_000_000;

/// An attribute or a CSS declaration.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
}

pub(super) struct Styles<'a> {
    sheet: StyleSheet<'a>,
    /// The steps that matching selectors has taken so far.
    steps: Cell<usize>,
}

/// The text of each `style` element of `document`.
pub(super) fn sheets(document: &Document) -> Vec<String> {
    let elements = document.descendants();
    let text_of = |element: Node| {
        let runs = element.children().filter(Node::is_text);
        runs.filter_map(|run| run.text()).collect()
    };
    elements
        .filter(|element| element.has_tag_name("style"))
        .map(text_of)
        .collect()
}

impl<'a> Styles<'a> {
    /// Parses `sheets`. Fails if they are too large, or import another.
    pub(super) fn new(sheets: &'a [String]) -> Result<Self, Error> {
        let all = sheets.concat();
        if let Some(start) = all.find("@import") {
            let statement = all[start..].split(';').next().unwrap_or_default();
            return Err(refers_outside(statement));
        }
        // Commas part the selectors of a list, and each declaration has a colon.
        let copies = all.matches(',').count();
        let declarations = all.matches(':').count();
        if all.len() > MAX_SHEET_BYTES || copies.saturating_mul(declarations) > MAX_DECLARATIONS {
            return Err(too_much_css());
        }
        let mut sheet = StyleSheet::new();
        for text in sheets {
            sheet.parse_more(text);
        }
        let steps = Cell::new(0);
        Ok(Self { sheet, steps })
    }

    /// The attributes of `node`, then what the style sheets declare for it, and then what its
    /// `style` attribute does. So of two with one name, the later normally wins.
    pub(super) fn properties(&self, node: Node<'a, 'a>) -> Result<Vec<Property<'a>>, Error> {
        let element = Element {
            node,
            steps: &self.steps,
        };
        let mut declarations = Vec::new();
        for rule in &self.sheet.rules {
            if element.spend(1) && rule.selector.matches(&element) {
                declarations.extend(rule.declarations.iter().copied());
            }
        }
        if self.steps.get() > MAX_MATCHING_STEPS {
            return Err(too_much_css());
        }
        let inline = node.attribute("style").unwrap_or_default();
        declarations.extend(DeclarationTokenizer::from(inline));

        let attributes = node.attributes().map(|attribute| Property {
            name: attribute.name(),
            value: attribute.value(),
        });
        let declared = declarations.iter().map(|declaration| Property {
            name: declaration.name,
            value: declaration.value,
        });
        Ok(attributes.chain(declared).collect())
    }
}

fn too_much_css() -> Error {
    too_complex("it has too much CSS")
}

/// An XML element as a selector sees it. Once `steps` passes [`MAX_MATCHING_STEPS`], it has no
/// relatives and no attributes, so that any match ends soon.
#[derive(Clone, Copy)]
struct Element<'a> {
    node: Node<'a, 'a>,
    steps: &'a Cell<usize>,
}

impl Element<'_> {
    /// Counts `steps` of matching, and says whether the total is still within the limit.
    fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.steps.get() <= MAX_MATCHING_STEPS
    }
}

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        let node = self.node.parent_element()?;
        self.spend(1).then_some(Self { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let mut earlier = self.node.prev_siblings().skip(1);
        let node = earlier.find(|sibling| !self.spend(1) || sibling.is_element())?;
        self.spend(1).then_some(Self { node, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        /// The bytes of an attribute that are compared in the time of one step.
        const BYTES_PER_STEP: usize = 16;
        let value = self.node.attribute(name);
        value.is_some_and(|value| {
            self.spend(value.len() / BYTES_PER_STEP) && operator.matches(value)
        })
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}

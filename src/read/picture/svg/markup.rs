//! Walks an SVG's XML before usvg does, to refuse what usvg would leave out or could not finish.
//!
//! usvg copies an element for each `use` of it, and a marker for each corner that has one. It goes
//! through a pattern, mask, clip or filter once for each reference. So this walk follows every
//! reference too, and adds up the *weight* of all that it meets, which is about its bytes as text.
//! Where it is unsure which reference usvg would follow, it follows them all.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};

use super::style::{self, Property, Styles};
use super::{TOO_MANY_PARTS, corners, refers_outside, too_complex};
use crate::Error;
use crate::support::memory;

/// The most elements that may lie within one another, counting those that references lead to.
/// usvg and resvg recurse through them, and must not overflow a small stack.
pub(super) const MAX_DEPTH: usize = 100;

/// The most weight in a file, counting each copy.
const MAX_WEIGHT: usize = 24_000_000;

/// The weight of an element without its properties.
const ELEMENT_WEIGHT: usize = 150;

/// The weight of one corner of a shape, for which usvg may make a stroke's outline.
const CORNER_WEIGHT: usize = 12;

/// The weight of a comment or a run of text, and of a property without its value.
const SMALL_WEIGHT: usize = 4;

/// About the most bytes of memory that usvg takes for a unit of weight.
const BYTES_PER_WEIGHT: u64 = 12;

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const HTML_NAMESPACE: &str = "http://www.w3.org/1999/xhtml";

const SHAPES: [&str; 7] = [
    "path", "rect", "circle", "ellipse", "line", "polyline", "polygon",
];

/// The elements whose text is drawn. Inkscape writes `flowRoot`.
const TEXTS: [&str; 3] = ["text", "flowRoot", "foreignObject"];

/// The elements that show nothing where they stand, though a reference may show their content.
const UNSHOWN: [&str; 11] = [
    "defs", "symbol", "clipPath", "mask", "pattern", "marker", "title", "desc", "metadata",
    "style", "script",
];

/// How the names begin of the properties that a shape inherits, and that this walk needs.
const INHERITED: [&str; 4] = ["fill", "stroke", "marker", "visibility"];

/// The properties that refer to an element, and are not inherited.
const EFFECTS: [&str; 3] = ["clip-path", "mask", "filter"];

/// Fails if `document` shows text, holds a bitmap, refers to anything outside itself, or would
/// give usvg too much to do.
pub(super) fn check(document: &Document) -> Result<(), Error> {
    let mut instructions = document.root().children().filter_map(|node| node.pi());
    if let Some(link) = instructions.find(|instruction| instruction.target == "xml-stylesheet") {
        return Err(refers_outside(link.value.unwrap_or(link.target)));
    }
    let sheets = style::sheets(document);
    let mut walk = Walk {
        styles: Styles::new(&sheets)?,
        by_id: HashMap::new(),
        open: Vec::new(),
        weight: 0,
    };
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            walk.by_id.entry(id_key(id)).or_default().push(node);
        }
    }
    let context = Context {
        is_shown: true,
        ..Context::default()
    };
    walk.visit(document.root_element(), context)?;
    memory::require(walk.weight as u64 * BYTES_PER_WEIGHT)
}

/// What an element takes from those that contain it or refer to it.
#[derive(Clone, Default)]
struct Context<'a> {
    is_shown: bool,
    /// Whether it is within one of the [`TEXTS`].
    is_in_text: bool,
    /// The [`INHERITED`] properties, from the outermost element in.
    inherited: Vec<Property<'a>>,
}

impl Context<'_> {
    fn shows_text(&self) -> bool {
        let visibility = last_value(&self.inherited, "visibility");
        self.is_shown && self.is_in_text && !matches!(visibility, Some("hidden" | "collapse"))
    }
}

struct Walk<'a> {
    styles: Styles<'a>,
    /// The elements that have each [`id_key`].
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// The elements that the walk is inside, from the outermost in.
    open: Vec<Node<'a, 'a>>,
    /// The weight of all that has been met so far.
    weight: usize,
}

impl<'a> Walk<'a> {
    fn add_weight(&mut self, weight: usize) -> Result<(), Error> {
        self.weight = self.weight.saturating_add(weight);
        if self.weight > MAX_WEIGHT {
            return Err(too_complex(TOO_MANY_PARTS));
        }
        Ok(())
    }

    /// The properties of `element`, whose weight is added to the walk's.
    fn properties(&mut self, element: Node<'a, 'a>) -> Result<Vec<Property<'a>>, Error> {
        let properties = self.styles.properties(element)?;
        self.add_weight(weight_of(&properties))?;
        Ok(properties)
    }

    /// Checks and weighs `element`, what it contains, and what it refers to.
    fn visit(&mut self, element: Node<'a, 'a>, mut context: Context<'a>) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            return Err(too_complex("its parts are nested over 100 deep"));
        }
        self.open.push(element);
        let properties = self.properties(element)?;
        context
            .inherited
            .extend(properties.iter().filter(is_inherited));
        self.add_weight(ELEMENT_WEIGHT + weight_of(&context.inherited))?;

        // Illustrator puts its own data in an element that requires an extension.
        let is_hidden = last_value(&properties, "display") == Some("none")
            || element.has_attribute("requiredExtensions");
        context.is_shown &= !is_hidden;
        context.is_in_text |= TEXTS.contains(&element.tag_name().name());
        if is_svg(element) {
            self.follow_references(element, &properties, &context)?;
        }
        for child in element.children() {
            self.visit_child(child, &context)?;
        }
        self.open.pop();
        Ok(())
    }

    /// Checks and weighs any kind of node, within an element whose context is `outer`.
    fn visit_child(&mut self, child: Node<'a, 'a>, outer: &Context<'a>) -> Result<(), Error> {
        let name = child.tag_name();
        let has_words = child.is_text() && child.text().is_some_and(|text| !text.trim().is_empty());
        if (has_words || name.name() == "tref") && outer.shows_text() {
            return Err(not_drawn("text", "convert the text to outlines"));
        }
        if name.namespace() == Some(HTML_NAMESPACE) && outer.shows_text() {
            return Err(not_drawn("HTML text or boxes", "convert them to outlines"));
        }
        if !child.is_element() {
            return self.add_weight(SMALL_WEIGHT);
        }
        let mut context = outer.clone();
        context.is_shown &= is_svg(child) && !UNSHOWN.contains(&name.name());
        self.visit(child, context)
    }

    /// Visits all that `element` refers to, by its own `properties` or by those it inherits.
    fn follow_references(
        &mut self,
        element: Node<'a, 'a>,
        properties: &[Property<'a>],
        context: &Context<'a>,
    ) -> Result<(), Error> {
        let name = element.tag_name().name();
        for property in properties {
            if property.name == "href" && name != "a" {
                self.follow(property.value, context)?;
            } else if EFFECTS.contains(&property.name) {
                self.follow_urls(property.value, context)?;
            }
        }
        if !SHAPES.contains(&name) {
            return Ok(());
        }
        let corners = corners::count(properties);
        self.add_weight(corners.saturating_mul(CORNER_WEIGHT))?;
        for property in &context.inherited {
            let before = self.weight;
            self.follow_urls(property.value, context)?;
            if matches!(property.name, "marker" | "marker-mid") {
                let one_copy = self.weight - before;
                self.add_weight(one_copy.saturating_mul(corners))?;
            }
        }
        Ok(())
    }

    /// Follows each `url(...)` in the `value` of a property.
    fn follow_urls(&mut self, value: &str, context: &Context<'a>) -> Result<(), Error> {
        for rest in value.split("url(").skip(1) {
            let address = rest.split(')').next().unwrap_or_default();
            self.follow(address.trim().trim_matches(['"', '\'']), context)?;
        }
        Ok(())
    }

    /// Visits each element that `address` may name, from an element whose context is `from`.
    /// Fails if the address is not that of an element in this file.
    fn follow(&mut self, address: &str, from: &Context<'a>) -> Result<(), Error> {
        let address = address.trim();
        if address.is_empty() {
            return Ok(());
        }
        if address.starts_with("data:") {
            return Err(not_drawn(
                "a bitmap or another embedded file",
                "remove that",
            ));
        }
        let Some(id) = address.strip_prefix('#') else {
            return Err(refers_outside(address));
        };
        let targets = self.by_id.get(id_key(id)).cloned().unwrap_or_default();
        for target in targets {
            // usvg does not follow a reference round a cycle either.
            if !self.open.contains(&target) {
                let context = self.context_of_target(target, from)?;
                self.visit(target, context)?;
            }
        }
        Ok(())
    }

    /// The context of `target`, when the innermost open element refers to it. The copy that a `use`
    /// makes inherits from the `use`, whose context is `from`. Any other target inherits from its
    /// own ancestors.
    fn context_of_target(
        &mut self,
        target: Node<'a, 'a>,
        from: &Context<'a>,
    ) -> Result<Context<'a>, Error> {
        if self
            .open
            .last()
            .is_some_and(|element| element.has_tag_name("use"))
        {
            return Ok(from.clone());
        }
        let mut inherited = Vec::new();
        for ancestor in target.ancestors().skip(1) {
            let properties = self.styles.properties(ancestor)?;
            self.add_weight(1 + properties.len())?;
            inherited.splice(..0, properties.iter().filter(is_inherited).copied());
        }
        Ok(Context {
            is_shown: from.is_shown,
            is_in_text: false,
            inherited,
        })
    }
}

/// Whether `element` is part of SVG, and not an editor's own or HTML.
fn is_svg(element: Node) -> bool {
    matches!(element.tag_name().namespace(), None | Some(SVG_NAMESPACE))
}

fn is_inherited(property: &&Property) -> bool {
    INHERITED
        .iter()
        .any(|start| property.name.starts_with(start))
}

fn last_value<'a>(properties: &[Property<'a>], name: &str) -> Option<&'a str> {
    let last = properties.iter().rfind(|property| property.name == name)?;
    Some(last.value.trim())
}

fn weight_of(properties: &[Property]) -> usize {
    let weight = |property: &Property| SMALL_WEIGHT + property.value.len();
    properties.iter().map(weight).sum()
}

/// The part of `id` before any character that could end a reference to it. A reference and its
/// target have the same key, however the reference is quoted.
fn id_key(id: &str) -> &str {
    let ends_key = |letter: char| letter.is_whitespace() || "()'\"".contains(letter);
    id.split(ends_key).next().unwrap_or_default()
}

fn not_drawn(content: &str, remedy: &str) -> Error {
    let cause =
        format!("this SVG has {content}, which cannot be drawn here; {remedy}, or save it as PNG");
    Error::unreadable(None, cause)
}

//! Draws an SVG with resvg, which is built with no fonts and no bitmap decoders.
//!
//! resvg leaves out what it cannot draw, and cannot be stopped once it has begun. A small file can
//! ask any amount of work of it. So each stage runs only after a check of what it is given:
//!
//! | Stage | Checked first by | For |
//! | --- | --- | --- |
//! | Text to XML | `declarations` | Entities and namespaces that multiply the text |
//! | XML to usvg's tree | `markup` | Content that would be left out, and how large the tree becomes |
//! | The tree to pixels | `cost` | The time and memory of drawing |

mod corners;
mod cost;
mod declarations;
mod markup;
mod style;

use std::io::Read;

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::{self, Tree, roxmltree};

use super::{CUT_SHORT, damaged};
use crate::base::message;
use crate::read::source;
use crate::support::memory;
use crate::{Error, Size};

/// The pixels on the longer side of every drawing, whatever size it states.
const DRAWN_SIDE: u32 = 2000;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// The most elements, comments and runs of text in a file.
const MAX_XML_NODES: u32 = 500_000;

/// About the most memory that one byte of a file takes once it is parsed as XML.
const XML_BYTES_PER_BYTE: u64 = 8;

/// Draws the SVG in `input`, and gives its pixels with the size that it states, in CSS pixels.
pub(super) fn draw(input: impl Read) -> Result<(DynamicImage, Size), Error> {
    let tree = parse(&whole_text(input)?)?;
    let stated = tree.size();
    let longer = stated.width().max(stated.height());

    let drawn = scaled(stated, DRAWN_SIDE as f32)?;
    let canvas = IntSize::from_wh(drawn.cols, drawn.rows).expect("a size has no side of 0");
    let transform = Transform::from_scale(
        drawn.cols as f32 / stated.width(),
        drawn.rows as f32 / stated.height(),
    );
    cost::check(&tree, transform, canvas)?;

    let mut pixmap = Pixmap::new(drawn.cols, drawn.rows).expect("the canvas is small");
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    let picture = RgbaImage::from_vec(drawn.cols, drawn.rows, pixmap.take_demultiplied())
        .expect("each pixel has four bytes");
    // A drawing that states a longer side than any board has can still be scaled down to one.
    let own_size = scaled(stated, longer.min(Size::MAX_SIDE as f32))?;
    Ok((picture.into(), own_size))
}

/// The whole pixels that have the proportions of `size`, with `side` on the longer side.
fn scaled(size: usvg::Size, side: f32) -> Result<Size, Error> {
    let longer = size.width().max(size.height());
    let pixels = |own: f32| ((own / longer * side).round() as u32).clamp(1, Size::MAX_SIDE);
    Size::new(pixels(size.height()), pixels(size.width()))
}

fn whole_text(input: impl Read) -> Result<String, Error> {
    let mut limited = source::decoded(input).take(MAX_FILE_BYTES + 1);
    let mut bytes = Vec::new();
    limited.read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::Limit(message!(
            "an SVG may be at most 16 MiB; save it as PNG"
        )));
    }
    // XML allows nothing before its declaration, but a pasted file often has a blank line there.
    Ok(String::from_utf8_lossy(bytes.trim_ascii_start()).into_owned())
}

fn parse(text: &str) -> Result<Tree, Error> {
    declarations::check_namespaces(text)?;
    let length = declarations::expanded_length(text)?;
    memory::require(length * XML_BYTES_PER_BYTE)?;
    let xml_options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: MAX_XML_NODES,
        entity_resolver: None,
    };
    let document = roxmltree::Document::parse_with_options(text, xml_options).map_err(explained)?;
    markup::check(&document)?;

    let options = usvg::Options {
        // usvg counts a `use` as two levels.
        max_depth: 2 * markup::MAX_DEPTH as u32,
        ..usvg::Options::default()
    };
    // The default resolvers would open whichever file an `image` names.
    let resolvers = usvg::Resolvers {
        image_href: usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        },
    };
    Tree::from_xmltree(&document, &options, &resolvers).map_err(|error| match error {
        usvg::Error::ParsingFailed(cause) => explained(cause),
        usvg::Error::InvalidSize => damaged("SVG", "its width and height must be above 0"),
        other => damaged("SVG", &other.to_string()),
    })
}

fn explained(error: roxmltree::Error) -> Error {
    use roxmltree::Error::*;
    match error {
        NodesLimitReached | AttributesLimitReached | NamespacesLimitReached => {
            too_complex(TOO_MANY_PARTS)
        }
        UnexpectedEndOfStream | UnclosedRootNode => damaged("SVG", CUT_SHORT),
        UnknownEntityReference(name, _) => refers_outside(&format!("&{name};")),
        other => damaged("SVG", &other.to_string()),
    }
}

const TOO_MANY_PARTS: &str = "it has too many parts, counting each copy";

fn too_complex(cause: &str) -> Error {
    Error::Limit(message!(
        "this SVG is too complex to draw: {cause}; simplify it, or save it as PNG"
    ))
}

/// The error for an SVG that needs `target`, which is not within it.
fn refers_outside(target: &str) -> Error {
    const MAX_SHOWN_CHARS: usize = 60;
    let shown: String = target.chars().take(MAX_SHOWN_CHARS).collect();
    let cause = format!(
        "this SVG refers to {shown:?}, and nothing outside the file is opened; remove that, or save it as PNG"
    );
    Error::unreadable(None, cause)
}

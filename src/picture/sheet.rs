//! A printable sheet of tiles.

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::font::{DIGIT_WIDTH, Face, LINE_HEIGHT};
use super::palette::{BLACK, INK, MUTED, PAPER, blend, heat};
use super::vector::Vector;
use super::{Look, MAX_PIXELS};
use crate::Advice;
use crate::base::message;
use crate::support::wording::{counted, digits};
use crate::{Cell, Error, Library, Size, Tile};

/// Tiles fill rows about this wide, which print legibly across a page.
const PAGE_WIDTH: f32 = 1000.0;
const GAP: f32 = 24.0;

pub(crate) fn sheet(library: &Library, look: Look<'_>) -> Result<String, Error> {
    let (size, count) = (library.size(), library.tiles().len());
    let pitch = tile_extent(size);
    let across = ((PAGE_WIDTH / pitch.x) as usize).clamp(1, count.max(1));
    let title = Face::Bold.wrapped(
        look.title.unwrap_or_default(),
        pitch.x * across as f32 - GAP,
    );
    let top = GAP + LINE_HEIGHT * title.len() as f32;
    let most = across * ((MAX_PIXELS - top - GAP / 2.0) / pitch.y) as usize;
    if count > most {
        return Err(Error::Limit(message!(
            "{count} tiles of {size} make a sheet too tall for SVG viewers, which can open {most}; write a PDF, or take fewer with ",
            Advice::Start,
            ", ",
            Advice::End,
            " or a lower ",
            Advice::PerPair(None)
        )));
    }
    let extent = Point {
        x: GAP + pitch.x * across as f32,
        y: top + GAP / 2.0 + pitch.y * count.div_ceil(across) as f32,
    };

    let mut canvas = Vector::new(extent, look.width, &summary(library), true);
    for (line, text) in title.iter().enumerate() {
        canvas.bold(
            Point {
                x: GAP,
                y: GAP + LINE_HEIGHT * line as f32,
            },
            Anchor::Start,
            text,
            INK,
        );
    }
    for (index, tile) in library.tiles().enumerate() {
        let corner = Point {
            x: GAP + pitch.x * (index % across) as f32,
            y: top + pitch.y * (index / across) as f32,
        };
        draw_tile(&mut canvas, tile, corner, look);
    }
    Ok(canvas.finish())
}

pub(super) fn summary(library: &Library) -> String {
    format!(
        "{} of {}",
        counted(library.tiles().len() as u64, "tile"),
        library.size()
    )
}

fn cell_side(size: Size) -> f32 {
    DIGIT_WIDTH * digits(size.cells()) as f32 + 10.0
}

/// The room for one tile, with its label and a gap.
pub(super) fn tile_extent(size: Size) -> Point {
    Point {
        x: cell_side(size) * size.cols as f32 + GAP,
        y: cell_side(size) * size.rows as f32 + LINE_HEIGHT + GAP / 2.0,
    }
}

pub(super) fn draw_tile(
    canvas: &mut impl Canvas,
    tile: Tile<'_>,
    Point { x, y: top }: Point,
    look: Look<'_>,
) {
    let (size, side, y) = (tile.size, cell_side(tile.size), top + LINE_HEIGHT);
    let (width, height) = (side * size.cols as f32, side * size.rows as f32);
    let label = format!("{} to {}", tile.start(), tile.end());
    canvas.text(
        Point {
            x: x + width / 2.0,
            y: top + LINE_HEIGHT / 2.0 - 2.0,
        },
        Anchor::Middle,
        &label,
        INK,
    );
    let place = |cell: Cell| Rect {
        x: x + side * cell.x as f32,
        y: y + side * cell.y as f32,
        width: side,
        height: side,
    };
    for (cell, step) in size.iter().zip(tile.steps()) {
        if look.is_print() {
            canvas.outline(place(cell), 0.0, 0.5, MUTED);
        } else {
            // Pale colours spare the printer.
            canvas.fill(
                place(cell),
                0.0,
                blend(PAPER, heat(step as f32 / size.cells() as f32), 0.3),
            );
        }
        canvas.text(
            place(cell).centre(),
            Anchor::Middle,
            &step.to_string(),
            BLACK,
        );
    }
    canvas.outline(
        Rect {
            x,
            y,
            width,
            height,
        },
        0.0,
        1.0,
        INK,
    );
    for end in [tile.start(), tile.end()] {
        canvas.outline(place(end).inset(2.0), 6.0, 1.5, INK);
    }
}

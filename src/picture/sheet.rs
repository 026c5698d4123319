//! A printable sheet of tiles.

use super::MAX_PIXELS;
use super::canvas::{Anchor, CHAR_WIDTH, Canvas, LINE_HEIGHT, Point, Rect};
use super::palette::{BLACK, INK, PAPER, blend, heat};
use super::vector::Vector;
use crate::wording::{counted, digits};
use crate::{Error, Library};

/// Tiles fill rows about this wide, which print legibly across a page.
const PAGE_WIDTH: f32 = 1000.0;
const GAP: f32 = 24.0;

pub(crate) fn sheet(library: &Library) -> Result<String, Error> {
    let (size, count) = (library.size(), library.tiles().len());
    let side = CHAR_WIDTH * digits(size.cells()) as f32 + 10.0;
    let (width, height) = (side * size.cols as f32, side * size.rows as f32);
    let pitch = Point { x: width + GAP, y: height + LINE_HEIGHT + GAP / 2.0 };
    let across = ((PAGE_WIDTH / pitch.x) as usize).clamp(1, count.max(1));
    let most = across * ((MAX_PIXELS - 1.5 * GAP) / pitch.y) as usize;
    if count > most {
        return Err(Error::Limit(format!(
            "{count} tiles of {size} make a sheet too tall for SVG viewers, which can open {most}; take fewer, with `start()`, `end()` or a lower `per_pair()`"
        )));
    }
    let title = format!("{} of {size}", counted(count as u64, "tile"));
    let extent =
        Point { x: GAP + pitch.x * across as f32, y: 1.5 * GAP + pitch.y * count.div_ceil(across) as f32 };

    let mut canvas = Vector::new(extent, &title);
    for (index, tile) in library.tiles().enumerate() {
        let (x, top) = (GAP + pitch.x * (index % across) as f32, GAP + pitch.y * (index / across) as f32);
        let label = format!("{} to {}", tile.start(), tile.end());
        canvas.text(
            Point { x: x + width / 2.0, y: top + LINE_HEIGHT / 2.0 - 2.0 },
            Anchor::Middle,
            &label,
            INK,
        );
        let y = top + LINE_HEIGHT;
        let place = |cell: crate::Cell| Rect {
            x: x + side * cell.x as f32,
            y: y + side * cell.y as f32,
            width: side,
            height: side,
        };
        for (cell, step) in size.iter().zip(tile.steps()) {
            // Pale colours spare the printer.
            canvas.fill(place(cell), 0.0, blend(PAPER, heat(step as f32 / size.cells() as f32), 0.3));
            canvas.text(place(cell).centre(), Anchor::Middle, &step.to_string(), BLACK);
        }
        canvas.outline(Rect { x, y, width, height }, 0.0, 1.0, INK);
        for end in [tile.start(), tile.end()] {
            canvas.outline(place(end).inset(2.0), 6.0, 1.5, INK);
        }
    }
    Ok(canvas.finish())
}

//! Lays pictures out on pages: boards, a worksheet with its answers, a sheet of tiles, or a chart.
//!
//! A picture is measured in its own pixels and a page in points, and a *scale* is the number of
//! points to a pixel. Each kind of picture has a least scale at which it can be used. A page takes
//! as many pictures as fit at that scale, in rows, and those then grow to fill it. One that is too
//! large even alone is shrunk to fit. If the user chose a width, the scale is fixed instead, and a
//! page that is too small grows.

use super::document::Document;
use super::heading::Heading;
use super::page::Page;
use super::{MARGIN, POINTS_PER_INCH};
use crate::base::message;
use crate::picture::canvas::Canvas;
use crate::picture::figure::MAX_VECTOR_CELLS;
use crate::picture::geometry::Point;
use crate::picture::sheet::{self, draw_tile, summary, tile_extent};
use crate::picture::{Drawing, Figure, Look, MAX_PDF_CELLS, Paper, Scene, Width};
use crate::support::memory;
use crate::{Advice, Board, Error, Library, Tile};

/// The width and height of an upright A4 page, in points.
const A4: Point = Point::new(595.3, 841.9);

/// The width and height of an upright US Letter page, in points.
const LETTER: Point = Point::new(612.0, 792.0);

/// In a PDF, the smallest scale to which boards for writing in, or a library's tiles, are shrunk so
/// that more fit on a page. It is in points of the page to a pixel of the picture, and prints a
/// board's usual cell of 44 pixels 8 mm wide.
const WRITING_SCALE: f32 = 0.52;

/// In a PDF, the smallest scale to which pictures that nobody writes in, such as answers, are
/// shrunk so that more fit on a page. It is in points of the page to a pixel of the picture.
const READING_SCALE: f32 = 0.36;

/// In a PDF, the limit on how far a small picture is enlarged to fill its page, unless the user
/// chose its width. It is in points of the page to a pixel of the picture, and prints a board's
/// usual cell of 44 pixels 23 mm wide.
const MAX_SCALE: f32 = 1.5;

/// A PDF's page is turned to landscape only for a picture whose width is more than this many times
/// its height. If the user chose the picture's width, it need only be wider than it is high.
const TURNING_RATIO: f32 = 1.2;

/// The longest side of a page that PDF viewers open, in points.
const MAX_PAGE_SIDE: f32 = 14_400.0;

/// About the bytes of memory that each cell drawn on a PDF's page takes, until that page is
/// compressed.
const PAGE_BYTES_PER_CELL: u64 = 1_500;

/// About the bytes of memory that each cell drawn in a PDF takes once its page is compressed, which
/// are held until the whole file is finished.
const BYTES_PER_CELL: u64 = 100;

/// A PDF of `scenes`, several to a page. There must be at least one.
pub(crate) fn boards(scenes: &[Scene<'_>], look: Look<'_>) -> Result<Vec<u8>, Error> {
    require_memory(scenes.iter(), look)?;
    let mut book = Book::new(look);
    if scenes.len() == 1 {
        // A lone picture has the title in its own frame, which grows with it.
        book.add_scenes(Heading::default(), scenes, look, READING_SCALE)?;
    } else {
        let heading = Heading {
            pen_colour: look.plotting_colour(),
            ..Heading::titled(look.title.unwrap_or_default())
        };
        let untitled = Look {
            title: None,
            ..look
        };
        book.add_scenes(heading, scenes, untitled, READING_SCALE)?;
    }
    Ok(book.finish(look.title.unwrap_or(scenes[0].caption())))
}

/// A PDF of `questions` under the rules of the game, and then of any `answers` on pages of their
/// own. Every page has `footer` at its foot. There must be at least one question.
pub(crate) fn worksheet(
    questions: &[Scene<'_>],
    answers: &[Scene<'_>],
    footer: &str,
    look: Look<'_>,
) -> Result<Vec<u8>, Error> {
    require_memory(questions.iter().chain(answers), look)?;
    let over_questions = Heading {
        title: look.title.unwrap_or("The hopping game"),
        has_rules: true,
        footer,
        pen_colour: None,
    };
    let over_answers = Heading {
        title: "Answers (the given numbers are in bold)",
        has_rules: false,
        footer,
        pen_colour: None,
    };
    let untitled = Look {
        title: None,
        ..look
    };
    let mut book = Book::new(look);
    book.add_scenes(over_questions, questions, untitled, WRITING_SCALE)?;
    book.add_scenes(over_answers, answers, untitled, READING_SCALE)?;
    Ok(book.finish(look.title.unwrap_or(questions[0].caption())))
}

/// Fails if the system would not grant the memory for a PDF of `scenes`.
fn require_memory<'a>(
    scenes: impl Iterator<Item = &'a Scene<'a>>,
    look: Look<'_>,
) -> Result<(), Error> {
    // A larger scene is sampled or refused.
    let max_drawn_cells = if look.is_one_line() {
        Board::MAX_CELLS
    } else {
        MAX_VECTOR_CELLS
    };
    let mut all_cells = 0;
    let mut largest = 0;
    for scene in scenes {
        let cells = scene.size().cells().min(max_drawn_cells);
        all_cells += cells;
        largest = largest.max(cells);
    }
    let page_bytes = PAGE_BYTES_PER_CELL * largest.min(MAX_VECTOR_CELLS);
    memory::require(page_bytes + BYTES_PER_CELL * all_cells)
}

/// A PDF of the tiles of `library`, many to a page. It fails if there are none, or too many.
pub(crate) fn tiles(library: &Library, look: Look<'_>) -> Result<Vec<u8>, Error> {
    let size = library.size();
    let tiles: Vec<Tile<'_>> = library.tiles().collect();
    let cells = size.cells() * tiles.len() as u64;
    if cells > MAX_PDF_CELLS || tiles.is_empty() {
        let most = MAX_PDF_CELLS / size.cells();
        return Err(Error::Limit(message!(
            "a PDF holds from 1 to {most} tiles of {size}; take fewer, with ",
            Advice::Start,
            ", ",
            Advice::End,
            " or a lower ",
            Advice::PerPair(None)
        )));
    }
    memory::require(cells * BYTES_PER_CELL)?;
    let summary = summary(library);
    let title = look.title.unwrap_or(&summary);
    // A tile's extent includes one gap, and this puts half of that on each side.
    let corner = Point::new(sheet::GAP / 2.0, 0.0);
    let draw = |&tile: &Tile<'_>, page: &mut Page<'_>| draw_tile(page, tile, corner, look);
    let mut book = Book::new(look);
    book.add_pages(
        Heading::titled(title),
        &tiles,
        tile_extent(size),
        WRITING_SCALE,
        draw,
    )?;
    Ok(book.finish(title))
}

/// A PDF with `chart` on its only page.
pub(crate) fn chart(chart: &impl Drawing, look: Look<'_>) -> Result<Vec<u8>, Error> {
    let extent = chart.extent();
    let mut book = Book::new(look);
    book.orient_for(extent);
    book.add_pages(
        Heading::default(),
        &[chart],
        extent,
        READING_SCALE,
        |chart, page| {
            chart.draw(page);
        },
    )?;
    Ok(book.finish(&chart.title()))
}

/// A PDF that is being filled with pages of pictures, and the settings for laying those out.
struct Book {
    /// The width and height of the next pages, in points, unless they have to grow.
    paper: Point,
    /// The width of each picture, if the user chose one.
    width: Option<Width>,
    document: Document,
}

impl Book {
    fn new(look: Look<'_>) -> Self {
        let paper = match look.paper {
            Paper::A4 => A4,
            Paper::Letter => LETTER,
        };
        Self {
            paper,
            width: look.width,
            document: Document::new(),
        }
    }

    /// The bytes of the PDF file, which has `title` in its metadata.
    fn finish(self, title: &str) -> Vec<u8> {
        self.document.finish(title)
    }

    /// Makes the next pages landscape if a picture of `extent` pixels is wide, and would be too
    /// wide for a portrait page at a usable scale. Otherwise it makes them portrait.
    fn orient_for(&mut self, extent: Point) {
        let short_side = self.paper.x.min(self.paper.y);
        let long_side = self.paper.x.max(self.paper.y);
        let chosen_scale = self.chosen_scale(extent);
        let is_wide = match chosen_scale {
            Some(_) => extent.x > extent.y,
            None => extent.x > TURNING_RATIO * extent.y,
        };
        let width = extent.x * chosen_scale.unwrap_or(WRITING_SCALE);
        self.paper = if is_wide && width > short_side - 2.0 * MARGIN {
            Point::new(long_side, short_side)
        } else {
            Point::new(short_side, long_side)
        };
    }

    /// The points to a pixel that give a picture of `extent` pixels the width that the user chose,
    /// or `None` if no width was chosen.
    fn chosen_scale(&self, extent: Point) -> Option<f32> {
        let width = self.width?;
        Some(POINTS_PER_INCH * width.length().inches() / extent.x)
    }

    /// Adds pages to the PDF that show `scenes` under `heading`. Each scene gets the room that the
    /// largest needs, and `min_scale` is as for [`Self::add_pages`].
    fn add_scenes(
        &mut self,
        heading: Heading<'_>,
        scenes: &[Scene<'_>],
        look: Look<'_>,
        min_scale: f32,
    ) -> Result<(), Error> {
        let mut figures = Vec::new();
        let mut extent = Point::ORIGIN;
        for scene in scenes {
            let figure = Figure::vector(scene, look)?;
            extent = extent.max(figure.extent());
            figures.push(figure);
        }
        self.orient_for(extent);
        self.add_pages(heading, &figures, extent, min_scale, |figure, page| {
            figure.draw(page)
        })
    }

    /// Adds as many pages to the PDF as `items` need, each under `heading`. `draw` draws one item
    /// within `extent` pixels. A page holds as many items as fit at `min_scale` points to a pixel,
    /// and an item that is too large even alone is shrunk. A width that the user chose fixes the
    /// scale instead, and fails if it would make a page too tall.
    fn add_pages<T>(
        &mut self,
        heading: Heading<'_>,
        items: &[T],
        extent: Point,
        min_scale: f32,
        draw: impl Fn(&T, &mut Page<'_>),
    ) -> Result<(), Error> {
        if items.is_empty() {
            return Ok(());
        }
        let paper = self.paper_for(heading, extent)?;
        let top = heading.bottom(paper.x);
        let room = Point::new(paper.x - 2.0 * MARGIN, paper.y - top - MARGIN);
        let Arrangement {
            per_page,
            across,
            scale,
        } = match self.chosen_scale(extent) {
            Some(chosen) => Arrangement::new(items.len(), extent, room, chosen, chosen),
            None => Arrangement::new(items.len(), extent, room, min_scale, MAX_SCALE),
        };
        let column_width = room.x / across as f32;
        for on_page in items.chunks(per_page) {
            self.document.add_page(paper, |page| {
                heading.draw(page, paper);
                for (index, item) in on_page.iter().enumerate() {
                    let middle = MARGIN + column_width * ((index % across) as f32 + 0.5);
                    let x = middle - scale * extent.x / 2.0;
                    let y = top + scale * extent.y * (index / across) as f32;
                    page.within(Point::new(x, y), scale, |page| draw(item, page));
                }
            });
        }
        Ok(())
    }

    /// The size in points of a page for `heading` and pictures of `extent` pixels. It is the chosen
    /// paper size, grown if need be to hold one picture at the width that the user chose. It fails
    /// if the page would be too tall for PDF viewers.
    fn paper_for(&self, heading: Heading<'_>, extent: Point) -> Result<Point, Error> {
        let scale = self.chosen_scale(extent).unwrap_or(0.0);
        let with_margin = |pixels: f32| scale * pixels + MARGIN;
        let width = self.paper.x.max(MARGIN + with_margin(extent.x));
        let height = self
            .paper
            .y
            .max(heading.bottom(width) + with_margin(extent.y));
        if height > MAX_PAGE_SIDE {
            return Err(Error::Limit(message!(
                "a PDF's page is up to 5080mm high; take a smaller ",
                Advice::Width
            )));
        }
        Ok(Point::new(width, height))
    }
}

/// How pictures of one size are shared out among pages, and set in rows on each.
struct Arrangement {
    /// The number of pictures on each page but perhaps the last.
    per_page: usize,
    /// The number of pictures in each row.
    across: usize,
    /// The points to a pixel at which they are drawn.
    scale: f32,
}

impl Arrangement {
    /// Arranges `count` pictures of `extent` pixels on pages that each have `room` points for them.
    /// It takes the fewest pages that `min_scale` allows, fills them evenly, and then makes the
    /// pictures as large as they can be, up to `max_scale`.
    fn new(count: usize, extent: Point, room: Point, min_scale: f32, max_scale: f32) -> Self {
        let fitting =
            |points: f32, pixels: f32| ((points / (pixels * min_scale)) as usize).clamp(1, count);
        let most_per_page = fitting(room.x, extent.x) * fitting(room.y, extent.y);
        let pages = count.div_ceil(most_per_page);
        let per_page = count.div_ceil(pages);

        let scale_for = |across: usize| {
            let down = per_page.div_ceil(across);
            let by_width = room.x / across as f32 / extent.x;
            let by_height = room.y / down as f32 / extent.y;
            by_width.min(by_height).min(max_scale)
        };
        let across = (1..=per_page)
            .max_by(|&a, &b| scale_for(a).total_cmp(&scale_for(b)))
            .unwrap_or(1);
        Self {
            per_page,
            across,
            scale: scale_for(across),
        }
    }
}

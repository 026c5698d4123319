//! Lays figures out on pages: boards, a worksheet with its answers, or a sheet of tiles.

use super::document::Document;
use super::heading::Heading;
use super::page::Page;
use crate::base::message;
use crate::picture::canvas::{Canvas, Point};
use crate::picture::figure::VECTOR_CELLS;
use crate::picture::sheet::{draw_tile, summary, tile_extent};
use crate::picture::{Drawing, Figure, Look, MAX_PDF_CELLS, Paper, Scene, Style, Width};
use crate::support::memory;
use crate::{Advice, Board, Error, Library};

/// In points, as are the other lengths here. Every printer can print this near the edge.
pub(super) const MARGIN: f32 = 36.0;
const POINTS_PER_INCH: f32 = 72.0;

/// The least points to a pixel. The first makes a cell of 8 mm, which is enough to write in.
const WRITING_SCALE: f32 = 0.52;
const READING_SCALE: f32 = 0.36;

/// A lone figure grows to fill its page, up to cells of 23 mm.
const MAX_SCALE: f32 = 1.5;

/// Viewers open no longer page.
const MAX_PAGE_SIDE: f32 = 14_400.0;

/// About the memory that a cell takes: for its picture until its page is compressed, and for the rest until the end.
const PAGE_BYTES_PER_CELL: u64 = 1_500;
const BYTES_PER_CELL: u64 = 100;

struct Book {
    paper: Point,
    /// The width of each drawing, if that was chosen.
    width: Option<Width>,
    document: Document,
}

/// Boards, and then any answers on pages of their own. A `worksheet` has the rules above them, and this text at its foot.
pub(crate) fn boards(
    scenes: &[Scene<'_>],
    answers: &[Scene<'_>],
    worksheet: Option<&str>,
    look: Look<'_>,
) -> Result<Vec<u8>, Error> {
    let (has_rules, footer) = (worksheet.is_some(), worksheet.unwrap_or_default());
    let most = if look.style == Some(Style::Line) {
        Board::MAX_CELLS
    } else {
        VECTOR_CELLS
    };
    let cells = || {
        scenes
            .iter()
            .chain(answers)
            .map(|scene| scene.size().cells().min(most))
    };
    memory::require(
        PAGE_BYTES_PER_CELL * cells().max().unwrap_or(0).min(VECTOR_CELLS)
            + BYTES_PER_CELL * cells().sum::<u64>(),
    )?;
    // A lone picture has its title in its own frame, which grows with it.
    let own_title = look.title.filter(|_| scenes.len() == 1 && !has_rules);
    let title = look
        .title
        .filter(|_| own_title.is_none())
        .unwrap_or(if has_rules { "The hopping game" } else { "" });
    let mut book = Book::new(look);
    for (scenes, heading, scale) in [
        (
            scenes,
            Heading {
                title,
                has_rules,
                footer,
            },
            if has_rules {
                WRITING_SCALE
            } else {
                READING_SCALE
            },
        ),
        (
            answers,
            Heading {
                title: "Answers (the given numbers are in bold)",
                has_rules: false,
                footer,
            },
            READING_SCALE,
        ),
    ] {
        let figures: Vec<Figure<'_>> = scenes
            .iter()
            .map(|scene| {
                Figure::vector(
                    scene,
                    Look {
                        title: own_title,
                        ..look
                    },
                )
            })
            .collect::<Result<_, _>>()?;
        let extent = figures
            .iter()
            .map(Figure::extent)
            .fold(Point { x: 0.0, y: 0.0 }, |a, b| Point {
                x: a.x.max(b.x),
                y: a.y.max(b.y),
            });
        book.turn_for(extent);
        book.add(heading, &figures, extent, scale, |figure, page| {
            figure.draw(page)
        })?;
    }
    Ok(book
        .document
        .finish(look.title.unwrap_or(&scenes[0].caption)))
}

pub(crate) fn tiles(library: &Library, look: Look<'_>) -> Result<Vec<u8>, Error> {
    let (size, tiles) = (library.size(), library.tiles().collect::<Vec<_>>());
    if size.cells() * tiles.len() as u64 > MAX_PDF_CELLS || tiles.is_empty() {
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
    memory::require(size.cells() * tiles.len() as u64 * BYTES_PER_CELL)?;
    let (mut book, summary) = (Book::new(look), summary(library));
    let title = look.title.unwrap_or(&summary);
    let draw =
        |&tile: &_, page: &mut Page<'_>| draw_tile(page, tile, Point { x: 12.0, y: 0.0 }, look);
    book.add(
        Heading {
            title,
            ..Heading::default()
        },
        &tiles,
        tile_extent(size),
        WRITING_SCALE,
        draw,
    )?;
    Ok(book.document.finish(title))
}

pub(crate) fn chart(chart: &impl Drawing, look: Look<'_>) -> Result<Vec<u8>, Error> {
    let mut book = Book::new(look);
    book.turn_for(chart.extent());
    book.add(
        Heading::default(),
        &[chart],
        chart.extent(),
        READING_SCALE,
        |chart, page| chart.draw(page),
    )?;
    Ok(book.document.finish(&chart.title()))
}

impl Book {
    fn new(look: Look<'_>) -> Self {
        let (x, y) = match look.paper {
            Paper::A4 => (595.3, 841.9),
            Paper::Letter => (612.0, 792.0),
        };
        Self {
            paper: Point { x, y },
            width: look.width,
            document: Document::new(),
        }
    }

    /// The page is turned for a wide figure that would be too small across it.
    fn turn_for(&mut self, extent: Point) {
        let (narrow, wide) = (
            self.paper.x.min(self.paper.y),
            self.paper.x.max(self.paper.y),
        );
        let (scale, least_ratio) = self
            .chosen_scale(extent)
            .map_or((WRITING_SCALE, 1.2), |scale| (scale, 1.0));
        let is_turned =
            extent.x > least_ratio * extent.y && extent.x * scale > narrow - 2.0 * MARGIN;
        self.paper = if is_turned {
            Point { x: wide, y: narrow }
        } else {
            Point { x: narrow, y: wide }
        };
    }

    fn chosen_scale(&self, extent: Point) -> Option<f32> {
        self.width
            .map(|width| POINTS_PER_INCH * width.inches / extent.x)
    }

    /// Adds pages of items that are each up to `extent` pixels. A page takes as many as fit at
    /// `least_scale`, and those then grow to fill it. If their width was chosen, it is the page that grows, as far as it must.
    fn add<T>(
        &mut self,
        heading: Heading<'_>,
        items: &[T],
        extent: Point,
        least_scale: f32,
        draw: impl Fn(&T, &mut Page<'_>),
    ) -> Result<(), Error> {
        if items.is_empty() {
            return Ok(());
        }
        let chosen = self.chosen_scale(extent);
        let (least_scale, most_scale) =
            chosen.map_or((least_scale, MAX_SCALE), |scale| (scale, scale));
        let needed = |length: f32| chosen.map_or(0.0, |scale| scale * length) + MARGIN;
        let paper_width = self.paper.x.max(MARGIN + needed(extent.x));
        let top = heading.bottom(paper_width);
        let paper = Point {
            x: paper_width,
            y: self.paper.y.max(top + needed(extent.y)),
        };
        if paper.y > MAX_PAGE_SIDE {
            return Err(Error::Limit(message!(
                "a PDF's page is up to 5080mm high; take a smaller ",
                Advice::Width
            )));
        }
        let room = Point {
            x: paper.x - 2.0 * MARGIN,
            y: paper.y - top - MARGIN,
        };
        let fitting = |room: f32, extent: f32| {
            ((room / (extent * least_scale)) as usize).clamp(1, items.len())
        };
        let most = fitting(room.x, extent.x) * fitting(room.y, extent.y);
        let per_page = items.len().div_ceil(items.len().div_ceil(most));
        let scale_for = |across: usize| {
            (room.x / across as f32 / extent.x)
                .min(room.y / per_page.div_ceil(across) as f32 / extent.y)
                .min(most_scale)
        };
        let across = (1..=per_page)
            .max_by(|&a, &b| scale_for(a).total_cmp(&scale_for(b)))
            .unwrap_or(1);
        let (scale, width) = (scale_for(across), room.x / across as f32);
        for items in items.chunks(per_page) {
            self.document.add_page(paper, |page| {
                heading.draw(page, paper);
                for (index, item) in items.iter().enumerate() {
                    let x =
                        MARGIN + width * ((index % across) as f32 + 0.5) - scale * extent.x / 2.0;
                    let y = top + scale * extent.y * (index / across) as f32;
                    page.within(Point { x, y }, scale, |page| draw(item, page));
                }
            });
        }
        Ok(())
    }
}

//! Lays figures out on pages: boards, a worksheet with its answers, or a sheet of tiles.

use super::canvas::{Anchor, Canvas, LINE_HEIGHT, Point, Rect};
use super::figure::Figure;
use super::frame::wrapped;
use super::palette::{BLACK, MUTED};
use super::pdf::{self, Page};
use super::sheet::{draw_tile, summary, tile_extent};
use super::{Chart, Look, MAX_PDF_CELLS, Paper, SVG_CELLS, Scene, vector_figure};
use crate::base::hop::HOPS;
use crate::base::message;
use crate::support::memory;
use crate::{Advice, Error, Library};

/// In points, as are the other lengths here. Every printer can print this near the edge.
const MARGIN: f32 = 36.0;

/// The least points to a pixel. The first makes a cell of 8 mm, which is enough to write in.
const WRITING_SCALE: f32 = 0.52;
const READING_SCALE: f32 = 0.36;

/// A lone figure grows to fill its page, up to cells of 23 mm.
const MAX_SCALE: f32 = 1.5;

/// About the memory that a cell takes until the file is written. Its hop takes as much again.
const BYTES_PER_CELL: u64 = 400;

const RULES: [&str; 3] = [
    "Fill the grid with 1, 2, 3, and so on. Each number is a hop from the one before:",
    "3 cells along a row or column, or 2 cells along a diagonal.",
    "From the dot, you could hop to any ring. A hop may pass over anything.",
];

struct Book {
    paper: Point,
    pages: Vec<Page>,
}

/// What stands at the top of each page of a section.
#[derive(Clone, Copy)]
struct Heading<'a> {
    title: &'a str,
    has_rules: bool,
}

/// Boards, with the rules above them if they are to be played, and then any answers on pages of their own.
pub(crate) fn boards(
    scenes: &[Scene<'_>],
    answers: &[Scene<'_>],
    has_rules: bool,
    look: Look<'_>,
) -> Result<Vec<u8>, Error> {
    look.check_title(pdf::can_show)?;
    let cells = scenes.iter().chain(answers).map(|scene| scene.size().cells().min(SVG_CELLS)).sum::<u64>();
    memory::require(cells * BYTES_PER_CELL * if look.hops { 2 } else { 1 })?;
    let title = look.title.unwrap_or(if has_rules { "The hopping game" } else { "" });
    let mut book = Book::new(look.paper);
    for (scenes, heading, scale) in [
        (scenes, Heading { title, has_rules }, if has_rules { WRITING_SCALE } else { READING_SCALE }),
        (
            answers,
            Heading { title: "Answers (the given numbers are in bold)", has_rules: false },
            READING_SCALE,
        ),
    ] {
        let figures: Vec<Figure<'_>> = scenes
            .iter()
            .map(|scene| vector_figure(scene, Look { title: None, ..look }))
            .collect::<Result<_, _>>()?;
        let extent = figures
            .iter()
            .map(Figure::extent)
            .fold(Point { x: 0.0, y: 0.0 }, |a, b| Point { x: a.x.max(b.x), y: a.y.max(b.y) });
        book.turn_for(extent);
        book.add(heading, &figures, extent, scale, |figure, page| figure.draw(page));
    }
    Ok(pdf::bind(book.pages, look.title.unwrap_or(&scenes[0].caption)))
}

pub(crate) fn tiles(library: &Library, look: Look<'_>) -> Result<Vec<u8>, Error> {
    look.check_title(pdf::can_show)?;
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
    let (mut book, summary) = (Book::new(look.paper), summary(library));
    let title = look.title.unwrap_or(&summary);
    let draw = |&tile: &_, page: &mut Page| draw_tile(page, tile, Point { x: 12.0, y: 0.0 }, look);
    book.add(Heading { title, has_rules: false }, &tiles, tile_extent(size), WRITING_SCALE, draw);
    Ok(pdf::bind(book.pages, title))
}

pub(crate) fn chart(chart: &impl Chart, look: Look<'_>) -> Result<Vec<u8>, Error> {
    let mut book = Book::new(look.paper);
    book.turn_for(chart.extent());
    book.add(
        Heading { title: "", has_rules: false },
        &[chart],
        chart.extent(),
        READING_SCALE,
        |chart, page| chart.draw(page),
    );
    Ok(pdf::bind(book.pages, &chart.title()))
}

impl Book {
    fn new(paper: Paper) -> Self {
        let (x, y) = match paper {
            Paper::A4 => (595.3, 841.9),
            Paper::Letter => (612.0, 792.0),
        };
        Self { paper: Point { x, y }, pages: Vec::new() }
    }

    /// The page is turned for a wide figure that would be too small across it.
    fn turn_for(&mut self, extent: Point) {
        let (narrow, wide) = (self.paper.x.min(self.paper.y), self.paper.x.max(self.paper.y));
        let is_turned = extent.x > 1.2 * extent.y && extent.x * WRITING_SCALE > narrow - 2.0 * MARGIN;
        self.paper = if is_turned { Point { x: wide, y: narrow } } else { Point { x: narrow, y: wide } };
    }

    /// Adds pages of items that are each up to `extent` pixels. A page takes as many as fit at
    /// `least_scale`, and those then grow to fill it.
    fn add<T>(
        &mut self,
        heading: Heading<'_>,
        items: &[T],
        extent: Point,
        least_scale: f32,
        draw: impl Fn(&T, &mut Page),
    ) {
        let top = heading.draw(&mut Page::new(self.paper), self.paper.x);
        let room = Point { x: self.paper.x - 2.0 * MARGIN, y: self.paper.y - top - MARGIN };
        let fitting =
            |room: f32, extent: f32| ((room / (extent * least_scale)) as usize).clamp(1, items.len().max(1));
        let most = fitting(room.x, extent.x) * fitting(room.y, extent.y);
        let per_page = items.len().div_ceil(items.len().div_ceil(most).max(1)).max(1);
        let scale_for = |across: usize| {
            (room.x / across as f32 / extent.x)
                .min(room.y / per_page.div_ceil(across) as f32 / extent.y)
                .min(MAX_SCALE)
        };
        let across = (1..=per_page).max_by(|&a, &b| scale_for(a).total_cmp(&scale_for(b))).unwrap_or(1);
        let (scale, width) = (scale_for(across), room.x / across as f32);
        for items in items.chunks(per_page) {
            let mut page = Page::new(self.paper);
            heading.draw(&mut page, self.paper.x);
            for (index, item) in items.iter().enumerate() {
                let x = MARGIN + width * ((index % across) as f32 + 0.5) - scale * extent.x / 2.0;
                page.within(
                    Point { x, y: top + scale * extent.y * (index / across) as f32 },
                    scale,
                    |page| draw(item, page),
                );
            }
            self.pages.push(page);
        }
    }
}

impl Heading<'_> {
    /// Gives how far down the page it reaches.
    fn draw(self, page: &mut Page, page_width: f32) -> f32 {
        let (left, diagram) = (MARGIN + 10.0, 63.0);
        let mut y = MARGIN;
        for line in wrapped(self.title, 44) {
            page.bold(Point { x: left, y: y + 8.0 }, Anchor::Start, &line, BLACK);
            y += LINE_HEIGHT;
        }
        if !self.has_rules {
            return y;
        }
        page.within(Point { x: left, y: y + 8.0 }, 0.66, |page| {
            for (index, line) in RULES.into_iter().enumerate() {
                page.text(Point { x: 0.0, y: 21.0 * index as f32 }, Anchor::Start, line, BLACK);
            }
        });
        page.within(Point { x: page_width - left - diagram, y: MARGIN }, diagram / 140.0, draw_hops);
        (y + 44.0).max(MARGIN + diagram + 2.0)
    }
}

/// Seven cells a side, each 20 pixels, with the eight hops from the middle one.
fn draw_hops(page: &mut Page) {
    let cell = |down: i32, right: i32| Rect {
        x: 20.0 * (right + 3) as f32,
        y: 20.0 * (down + 3) as f32,
        width: 20.0,
        height: 20.0,
    };
    (-3..=3).for_each(|down| (-3..=3).for_each(|right| page.outline(cell(down, right), 0.0, 0.7, MUTED)));
    let middle = cell(0, 0);
    page.fill(middle.inset(3.0), 7.0, BLACK);
    for (down, right) in HOPS {
        let (from, landing) = (middle.centre(), cell(down, right));
        page.line(from, from.towards(landing.centre(), 0.88, 0.0), 1.3, BLACK);
        page.outline(landing.inset(4.0), 6.0, 2.0, BLACK);
    }
}

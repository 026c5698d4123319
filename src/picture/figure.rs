//! Lays a scene out: the board, a colour key and a caption.

use super::Extras;
use super::canvas::{Anchor, CHAR_WIDTH, Canvas, LINE_HEIGHT, Point, Rect};
use super::palette::{ALERT, EMPTY, INK, MUTED, PAPER, blend, heat, ink_on};
use super::route::Route;
use super::scene::{Mark, Samples, Scene};
use crate::plan::Bands;
use crate::wording::digits;
use crate::{Cell, Error, Square};

const MARGIN: f32 = 16.0;
const KEY_HEIGHT: f32 = 8.0;
/// Room for two 19-digit steps under the key.
const MIN_WIDTH: f32 = 360.0;
/// A heat map's long side is about this long. Its short side is stretched to at least a tenth.
const HEAT_MAP_SIDE: f32 = 1000.0;

/// The side of a cell that can hold `largest`, with room for hops to pass between the numbers.
pub(super) fn cell_side(largest: u64) -> f32 {
    (CHAR_WIDTH * digits(largest) as f32 + 17.0).max(44.0)
}

pub(super) struct Figure<'a> {
    scene: &'a Scene<'a>,
    samples: Samples,
    numbered: bool,
    extras: Extras,
    route: Option<Route>,
    /// Where the board goes, and the width of the whole figure within its margins.
    board: Rect,
    width: f32,
    caption: Vec<String>,
}

impl<'a> Figure<'a> {
    /// Numbered cells or, with a `sample_limit`, a heat map.
    pub(super) fn new(
        scene: &'a Scene<'a>,
        sample_limit: Option<u32>,
        extras: Extras,
    ) -> Result<Self, Error> {
        let (numbered, shown) = (sample_limit.is_none(), scene.window.size);
        if !numbered && (extras.hops || extras.animate) {
            return Err(Error::Limit(format!(
                "{shown} is drawn as a heat map, without `hops()` or `animate()`; drop them, or draw up to 40,000 cells as SVG"
            )));
        }
        let samples = scene.sample(sample_limit);
        let side = |cells: u32, samples: u32| {
            let to_scale =
                (HEAT_MAP_SIDE * cells as f32 / shown.long_side() as f32).max(HEAT_MAP_SIDE / 10.0);
            // Whole pixels for each sample keep their edges sharp.
            samples as f32
                * if numbered {
                    cell_side(scene.largest)
                } else {
                    (to_scale / samples as f32).round().max(1.0)
                }
        };
        let (board_width, height) =
            (side(shown.cols, samples.size.cols), side(shown.rows, samples.size.rows));
        let width = board_width.max(MIN_WIDTH);
        let board =
            Rect { x: MARGIN + ((width - board_width) / 2.0).floor(), y: MARGIN, width: board_width, height };
        let sampling =
            if samples.size == shown { String::new() } else { format!(", sampled at {}", samples.size) };
        let caption = wrapped(&format!("{}{sampling}", scene.caption), (width / CHAR_WIDTH) as usize);
        let no_tour = || Error::Unsupported("`blocks()` applies only to a tour that is built here".into());
        let route = extras
            .blocks
            .then(|| Route::new(scene.tour.ok_or_else(no_tour)?, scene.window, board))
            .transpose()?;
        Ok(Self { scene, samples, numbered, extras, route, board, width, caption })
    }

    pub(super) fn extent(&self) -> Point {
        Point {
            x: self.width + 2.0 * MARGIN,
            y: self.caption_top() + LINE_HEIGHT * self.caption.len() as f32 + MARGIN / 2.0,
        }
    }

    fn key_top(&self) -> f32 {
        self.board.y + self.board.height + MARGIN
    }

    fn caption_top(&self) -> f32 {
        self.key_top() + if self.samples.steps.len() > 1 { KEY_HEIGHT + LINE_HEIGHT + 4.0 } else { 0.0 }
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        self.draw_cells(canvas);
        self.draw_block_edges(canvas);
        if self.extras.hops {
            self.draw_hops(canvas);
        }
        self.route.iter().for_each(|route| route.draw(canvas, self.numbered));
        if let Some((from, to)) = self.scene.fault {
            let (from, to) = (self.place_of(from).centre(), self.place_of(to).centre());
            canvas.line(from, to, 7.0, PAPER);
            canvas.line(from, to, 4.0, ALERT);
        }
        if self.numbered {
            self.draw_numbers(canvas);
        }
        self.draw_marks(canvas);
        self.draw_key(canvas);
        for (line, text) in self.caption.iter().enumerate() {
            let at = Point {
                x: MARGIN + self.width / 2.0,
                y: self.caption_top() + LINE_HEIGHT * (line as f32 + 0.5),
            };
            canvas.text(at, Anchor::Middle, text, INK);
        }
    }

    /// Where a sample goes.
    fn place(&self, at: Cell) -> Rect {
        let (width, height) = (
            self.board.width / self.samples.size.cols as f32,
            self.board.height / self.samples.size.rows as f32,
        );
        Rect { x: self.board.x + width * at.x as f32, y: self.board.y + height * at.y as f32, width, height }
    }

    /// Where the sample that stands for a cell of the board goes.
    fn place_of(&self, cell: Cell) -> Rect {
        let (local, shown, sampled) =
            (self.scene.window.local(cell), self.scene.window.size, self.samples.size);
        let scaled =
            |at: u32, side: u32, samples: u32| (u64::from(at) * u64::from(samples) / u64::from(side)) as u32;
        self.place(Cell {
            y: scaled(local.y, shown.rows, sampled.rows),
            x: scaled(local.x, shown.cols, sampled.cols),
        })
    }

    /// When a step appears: ten a second, or faster if the replay would pass a minute.
    fn delay(&self, step: u64) -> Option<f32> {
        self.extras
            .animate
            .then(|| self.samples.fraction(step) * (self.samples.steps.len() as f32 / 10.0).min(60.0))
    }

    /// How much of its colour a cell shows. Under a line it is pale.
    fn strength(&self) -> f32 {
        match self.extras {
            Extras { hops: true, .. } => 0.2,
            Extras { blocks: true, .. } => 0.45,
            _ => 1.0,
        }
    }

    fn draw_cells(&self, canvas: &mut impl Canvas) {
        let (gap, corner) = if self.numbered { (1.0, 3.0) } else { (0.0, 0.0) };
        for (at, square) in self.samples.iter() {
            let rect = self.place(at).inset(gap);
            if square == Square::Empty || (self.extras.animate && square != Square::Hole) {
                canvas.fill(rect, corner, EMPTY);
            }
            if let Square::Step(step) = square {
                let colour = blend(PAPER, heat(self.samples.fraction(step)), self.strength());
                canvas.after(self.delay(step), |canvas| canvas.fill(rect, corner, colour));
            }
        }
    }

    fn draw_block_edges(&self, canvas: &mut impl Canvas) {
        let (window, board) = (self.scene.window, self.board);
        // Edges would swamp the blocks of a larger heat map.
        if !self.numbered && window.size.long_side() > 125 {
            return;
        }
        let (width, colour) = match (self.numbered, self.scene.is_composed) {
            (false, _) => (1.0, PAPER),
            (true, false) => (1.0, MUTED),
            (true, true) => (2.0, INK),
        };
        let layout = &self.scene.layout;
        let edges = |bands: Bands, span| bands.meeting(span).skip(1).map(move |band| bands.span(band).start);
        for y in edges(layout.rows, window.ys()) {
            let y = self.place_of(Cell { y, ..window.origin }).y;
            canvas.line(Point { x: board.x, y }, Point { x: board.x + board.width, y }, width, colour);
        }
        for x in edges(layout.cols, window.xs()) {
            let x = self.place_of(Cell { x, ..window.origin }).x;
            canvas.line(Point { x, y: board.y }, Point { x, y: board.y + board.height }, width, colour);
        }
        if self.numbered && window == layout.size.into() {
            canvas.outline(board, 3.0, width, colour);
        }
    }

    /// Doors go on top of the other hops.
    fn draw_hops(&self, canvas: &mut impl Canvas) {
        let block_of = |at: Cell| {
            self.scene.is_composed.then(|| self.scene.layout.block_of(self.scene.window.global(at)))
        };
        for doors in [false, true] {
            for (to, step) in self.samples.iter().filter_map(|(at, square)| Some((at, square.step()?))) {
                let before = self
                    .samples
                    .size
                    .hops_from(to)
                    .find(|&from| self.samples.get(from) == Square::Step(step - 1));
                if let Some(from) = before.filter(|&from| doors == (block_of(from) != block_of(to))) {
                    let (width, colour) = if doors {
                        (4.0, ALERT)
                    } else {
                        (1.5, blend(heat(self.samples.fraction(step)), INK, 0.3))
                    };
                    let (from, to) = (self.place(from).centre(), self.place(to).centre());
                    // A hop bends, so as not to hide behind the numbers that it passes over.
                    let is_straight = from.x == to.x || from.y == to.y;
                    let bend = if is_straight { 0.14 } else { 0.2 };
                    canvas.after(self.delay(step), |canvas| canvas.arc(from, to, bend, width, colour));
                }
            }
        }
    }

    fn draw_numbers(&self, canvas: &mut impl Canvas) {
        for (at, square) in self.samples.iter() {
            let centre = self.place(at).centre();
            match square {
                Square::Step(step) => canvas.after(self.delay(step), |canvas| {
                    let (text, colour) = (step.to_string(), heat(self.samples.fraction(step)));
                    let colour =
                        if self.extras.hops { colour } else { blend(PAPER, colour, self.strength()) };
                    if self.extras.hops || self.scene.fault.is_some() {
                        let width = CHAR_WIDTH * text.len().max(2) as f32 + 6.0;
                        canvas.fill(
                            Rect { x: centre.x - width / 2.0, y: centre.y - 11.0, width, height: 22.0 },
                            11.0,
                            colour,
                        );
                    }
                    canvas.text(centre, Anchor::Middle, &text, ink_on(colour));
                }),
                Square::Hole => canvas.text(centre, Anchor::Middle, "x", blend(PAPER, MUTED, 0.6)),
                Square::Empty => {}
            }
        }
    }

    fn draw_marks(&self, canvas: &mut impl Canvas) {
        for &(cell, mark) in self.scene.marks.iter().filter(|(cell, _)| self.scene.window.contains(*cell)) {
            let Point { x, y } = self.place_of(cell).centre();
            let (rect, corner) = if self.numbered {
                (self.place_of(cell).inset(3.5), 6.0)
            } else {
                (Rect { x, y, width: 0.0, height: 0.0 }.inset(-9.0), 9.0)
            };
            // Two rings, so that one of them shows on any colour.
            canvas.outline(rect, corner, 5.0, PAPER);
            canvas.outline(rect, corner, 2.5, if mark == Mark::Trouble { ALERT } else { INK });
        }
    }

    fn draw_key(&self, canvas: &mut impl Canvas) {
        let &[first, .., last] = self.samples.steps.as_slice() else { return };
        let (left, top) = (MARGIN + ((self.width - MIN_WIDTH) / 2.0).floor(), self.key_top());
        // Samples of a whole tour miss its first and last steps, but the colours run between those.
        let is_whole =
            self.scene.window == self.scene.layout.size.into() && self.samples.size != self.scene.window.size;
        let (first, last) =
            if is_whole && self.samples.is_full() { (1, self.scene.largest) } else { (first, last) };
        let swatches = 60_u8;
        let width = MIN_WIDTH / f32::from(swatches);
        for swatch in (0..swatches).map(f32::from) {
            let rect = Rect { x: left + width * swatch, y: top, width, height: KEY_HEIGHT };
            canvas.fill(
                rect,
                0.0,
                blend(
                    PAPER,
                    heat(swatch / f32::from(swatches - 1)),
                    if self.extras.hops { 1.0 } else { self.strength() },
                ),
            );
        }
        let y = top + KEY_HEIGHT + LINE_HEIGHT / 2.0 + 1.0;
        let label = |step: u64| if digits(last) > 14 { step.to_string() } else { format!("step {step}") };
        canvas.text(Point { x: left, y }, Anchor::Start, &label(first), MUTED);
        canvas.text(Point { x: left + MIN_WIDTH, y }, Anchor::End, &label(last), MUTED);
    }
}

/// Breaks text into lines of about `width` characters, at spaces.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

//! Draws a scene as a grid: its cells and their edges, its hops, its numbers, and what is picked out.

use colorous::Color;

use super::canvas::{Canvas, Point, Rect};
use super::font::{DIGIT_WIDTH, Face};
use super::frame::{Content, Frame, Key};
use super::palette::{BLACK, DOOR, EMPTY, FAULT, GIVEN, INK, MUTED, PAPER, blend, heat};
use super::route::{self, Route};
use super::scene::{Mark, Samples, Scene, sides};
use super::{Look, Style, marks};
use crate::Advice;
use crate::base::message;
use crate::compose::Bands;
use crate::support::wording::digits;
use crate::{Cell, Error, Square};

/// A heat map's long side is about this long. Its short side is stretched to at least a tenth.
const HEAT_MAP_SIDE: f32 = 1000.0;

/// The side of a cell that can hold `largest`, with room for hops to pass between the numbers.
pub(super) fn cell_side(largest: u64) -> f32 {
    (DIGIT_WIDTH * digits(largest) as f32 + 17.0).max(44.0)
}

pub(super) struct Grid<'a> {
    scene: &'a Scene<'a>,
    samples: Samples,
    numbered: bool,
    look: Look<'a>,
    route: Option<Route>,
    pub(super) frame: Frame,
}

impl<'a> Grid<'a> {
    /// Numbered cells or, with a `sample_limit`, a heat map.
    pub(super) fn new(
        scene: &'a Scene<'a>,
        sample_limit: Option<u32>,
        look: Look<'a>,
    ) -> Result<Self, Error> {
        let (numbered, shown) = (sample_limit.is_none(), scene.window.size);
        if !numbered
            && (look.hops || look.doors || look.animate || look.style == Some(Style::Print))
        {
            return Err(Error::Limit(message!(
                "{shown} is drawn as a heat map, without ",
                Advice::Hops,
                ", ",
                Advice::Doors,
                ", ",
                Advice::Animate,
                " or ",
                Advice::PrintStyle,
                "; drop them, draw up to 40,000 cells as SVG, or use ",
                Advice::LineStyle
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
        let size = Point {
            x: side(shown.cols, samples.size.cols),
            y: side(shown.rows, samples.size.rows),
        };

        // Samples of a whole tour miss its first and last steps, but the colours run between those.
        let is_whole =
            scene.window == scene.layout.size.into() && samples.size != shown && samples.is_full();
        let is_coloured = |(at, square): (Cell, Square)| {
            square.step().is_some() && !(numbered && (scene.is_given)(scene.window.global(at)))
        };
        let has_colour = samples.iter().any(is_coloured);
        let key = match *samples.steps {
            [first, .., last] if !look.is_print() && has_colour => {
                let strength = if look.hops {
                    1.0
                } else {
                    strength(look, numbered)
                };
                Some(Key {
                    steps: if is_whole {
                        [1, scene.largest]
                    } else {
                        [first, last]
                    },
                    strength,
                })
            }
            _ => None,
        };
        let sampling = if samples.size == shown {
            String::new()
        } else {
            format!(", sampled at {}", samples.size)
        };
        // Among numbers, a line through the blocks would be taken for the path. So there it has a map of its own.
        let map = (look.blocks && numbered).then(|| route::beside(size));
        let all = map.map_or(size, |map| Point {
            x: size.x.max(map.x + map.width),
            y: size.y.max(map.y + map.height),
        });
        let legend = match map {
            Some(_) => "; the small map shows the order of the blocks",
            None if look.blocks => "; the line shows the order of the blocks",
            None => "",
        };
        let caption = format!("{}{sampling}{legend}", scene.caption);
        let frame = Frame::new(
            Content {
                board: size,
                all,
                window: scene.window,
                key,
                caption: &caption,
            },
            look,
        );
        let board = frame.board();
        let place = map.map_or(board, |map| Rect {
            x: board.x + map.x,
            y: board.y + map.y,
            ..map
        });
        let route = look
            .blocks
            .then(|| Route::new(scene, place, map.is_some()))
            .transpose()?;
        Ok(Self {
            scene,
            samples,
            numbered,
            look,
            route,
            frame,
        })
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        self.draw_cells(canvas);
        if self.scene.is_composed {
            self.draw_block_edges(canvas);
        }
        if self.numbered {
            self.draw_outline(canvas);
        }
        if self.look.hops || self.look.doors {
            self.draw_hops(canvas);
        }
        self.route
            .iter()
            .for_each(|route| route.draw(canvas, self.look.is_print()));
        if let Some((from, to)) = self.scene.fault {
            canvas.crossed_out(
                self.place_of(from).centre(),
                self.place_of(to).centre(),
                self.accent(FAULT),
            );
        }
        if self.numbered {
            self.scene
                .hint
                .iter()
                .for_each(|hint| hint.draw_routes(canvas, |cell| self.place_of(cell)));
            self.draw_numbers(canvas);
            self.scene
                .hint
                .iter()
                .for_each(|hint| hint.draw_cells(canvas, |cell| self.place_of(cell)));
        }
        self.draw_marks(canvas);
        self.frame.draw(canvas);
    }

    /// Where a sample goes.
    fn place(&self, at: Cell) -> Rect {
        let (board, size) = (self.frame.board(), self.samples.size);
        let (width, height) = (
            board.width / size.cols as f32,
            board.height / size.rows as f32,
        );
        Rect {
            x: board.x + width * at.x as f32,
            y: board.y + height * at.y as f32,
            width,
            height,
        }
    }

    /// Where the sample that stands for a cell of the board goes.
    fn place_of(&self, cell: Cell) -> Rect {
        let (local, shown, sampled) = (
            self.scene.window.local(cell),
            self.scene.window.size,
            self.samples.size,
        );
        let scaled = |at: u32, side: u32, samples: u32| {
            (u64::from(at) * u64::from(samples) / u64::from(side)) as u32
        };
        self.place(Cell {
            y: scaled(local.y, shown.rows, sampled.rows),
            x: scaled(local.x, shown.cols, sampled.cols),
        })
    }

    /// When a step appears: ten a second, or faster if the replay would pass a minute.
    fn delay(&self, step: u64) -> Option<f32> {
        self.look.animate.then(|| {
            self.samples.fraction(step) * (self.samples.steps.len() as f32 / 10.0).min(60.0)
        })
    }

    fn accent(&self, colour: Color) -> Color {
        if self.look.is_print() { BLACK } else { colour }
    }

    fn is_given(&self, at: Cell) -> bool {
        self.numbered && (self.scene.is_given)(self.scene.window.global(at))
    }

    /// The colour of a step, at some strength.
    fn ground(&self, at: Cell, step: u64, strength: f32) -> Color {
        match (self.look.is_print(), self.is_given(at)) {
            (true, _) => PAPER,
            (false, true) => GIVEN,
            (false, false) => blend(PAPER, heat(self.samples.fraction(step)), strength),
        }
    }

    fn draw_cells(&self, canvas: &mut impl Canvas) {
        let (gap, corner) = if self.numbered {
            (1.0, 3.0)
        } else {
            (0.0, 0.0)
        };
        for (at, square) in self
            .samples
            .iter()
            .filter(|&(_, square)| square != Square::Hole)
        {
            if self.look.is_print() {
                canvas.outline(self.place(at), 0.0, 1.0, MUTED);
                continue;
            }
            let rect = self.place(at).inset(gap);
            if square == Square::Empty || self.look.animate {
                canvas.fill(rect, corner, EMPTY);
            }
            if let Square::Step(step) = square {
                let colour = self.ground(at, step, strength(self.look, self.numbered));
                canvas.after(self.delay(step), |canvas| canvas.fill(rect, corner, colour));
            }
        }
    }

    fn draw_block_edges(&self, canvas: &mut impl Canvas) {
        let (window, board, layout) = (self.scene.window, self.frame.board(), &self.scene.layout);
        // Edges would swamp the blocks of a larger heat map.
        if !self.numbered && window.size.long_side() > 125 {
            return;
        }
        let (width, colour) = if self.numbered {
            (2.0, self.accent(INK))
        } else {
            (1.0, PAPER)
        };
        let edges = |bands: Bands, span| {
            bands
                .meeting(span)
                .skip(1)
                .map(move |band| bands.span(band).start)
        };
        for y in edges(layout.rows, window.ys()) {
            let y = self.place_of(Cell { y, ..window.origin }).y;
            canvas.line(
                Point { x: board.x, y },
                Point {
                    x: board.x + board.width,
                    y,
                },
                width,
                colour,
            );
        }
        for x in edges(layout.cols, window.xs()) {
            let x = self.place_of(Cell { x, ..window.origin }).x;
            canvas.line(
                Point { x, y: board.y },
                Point {
                    x,
                    y: board.y + board.height,
                },
                width,
                colour,
            );
        }
    }

    /// A frame for a whole rectangle, and for a shape each side of a cell that has no cell beyond it.
    fn draw_outline(&self, canvas: &mut impl Canvas) {
        let (samples, colour) = (&self.samples, self.accent(INK));
        if samples.iter().all(|(_, square)| square != Square::Hole) {
            if self.scene.window == self.scene.layout.size.into() {
                canvas.outline(
                    self.frame.board(),
                    if self.look.is_print() { 0.0 } else { 3.0 },
                    2.0,
                    colour,
                );
            }
            return;
        }
        samples
            .enclosed_holes()
            .for_each(|at| canvas.fill(self.place(at), 0.0, MUTED));
        for (at, _) in samples.iter().filter(|&(_, square)| square != Square::Hole) {
            let Rect {
                x,
                y,
                width,
                height,
            } = self.place(at);
            let corners = [
                (x, y),
                (x + width, y),
                (x + width, y + height),
                (x, y + height),
                (x, y),
            ]
            .map(|(x, y)| Point { x, y });
            for (&[from, to], beyond) in corners.array_windows().zip(sides(at)) {
                if !samples.size.contains(beyond) || samples.get(beyond) == Square::Hole {
                    canvas.line(from, to, 2.0, colour);
                }
            }
        }
    }

    /// Doors go on top of the other hops.
    fn draw_hops(&self, canvas: &mut impl Canvas) {
        let block_of = |at: Cell| {
            self.scene
                .is_composed
                .then(|| self.scene.layout.block_of(self.scene.window.global(at)))
        };
        for doors in [false, true]
            .into_iter()
            .filter(|&doors| doors || self.look.hops)
        {
            for (to, step) in self
                .samples
                .iter()
                .filter_map(|(at, square)| Some((at, square.step()?)))
            {
                let closing = self.scene.closing_step.filter(|_| step == 1);
                let before = Square::Step(closing.unwrap_or(step - 1));
                let from = self
                    .samples
                    .size
                    .hops_from(to)
                    .find(|&from| self.samples.get(from) == before);
                let Some(from) = from.filter(|&from| doors == (block_of(from) != block_of(to)))
                else {
                    continue;
                };
                let darkened = blend(
                    self.ground(to, step, 1.0),
                    INK,
                    if self.look.is_print() { 0.6 } else { 0.4 },
                );
                let (from, to) = (self.place(from).centre(), self.place(to).centre());
                let (width, colour) = if doors {
                    (marks::DOOR_WIDTH, self.accent(DOOR))
                } else {
                    (marks::HOP_WIDTH, darkened)
                };
                let delay = self.delay(closing.map_or(step, |last| last + 1));
                canvas.after(delay, |canvas| {
                    marks::hop(canvas, [from, to], 0.5, width, colour)
                });
            }
        }
    }

    fn draw_numbers(&self, canvas: &mut impl Canvas) {
        for (at, step) in self
            .samples
            .iter()
            .filter_map(|(at, square)| Some((at, square.step()?)))
        {
            let (centre, ground) = (self.place(at).centre(), self.ground(at, step, 1.0));
            let face = if self.is_given(at) {
                Face::Bold
            } else {
                Face::Plain
            };
            let is_over_lines = self.look.hops
                || self.look.doors
                || self.scene.fault.is_some()
                || self.scene.hint.is_some();
            canvas.after(self.delay(step), |canvas| {
                marks::number(canvas, centre, step, ground, face, is_over_lines)
            });
        }
    }

    fn draw_marks(&self, canvas: &mut impl Canvas) {
        for &(cell, mark) in self
            .scene
            .marks
            .iter()
            .filter(|(cell, _)| self.scene.window.contains(*cell))
        {
            let Point { x, y } = self.place_of(cell).centre();
            let rect = if self.numbered {
                self.place_of(cell).inset(3.5)
            } else {
                Rect {
                    x,
                    y,
                    width: 0.0,
                    height: 0.0,
                }
                .inset(-9.0)
            };
            // Trouble is round, so that it differs from an end in more than colour.
            let (corner, width, colour) = match mark {
                Mark::End => (if self.numbered { 6.0 } else { 9.0 }, 2.5, INK),
                Mark::Trouble => (rect.width / 2.0, 3.5, FAULT),
            };
            marks::ring(canvas, rect, corner, width, self.accent(colour));
        }
    }
}

/// How much of its colour a cell shows. Under a line it is pale.
fn strength(look: Look<'_>, numbered: bool) -> f32 {
    match look {
        Look { hops: true, .. } => 0.2,
        Look { blocks: true, .. } if !numbered => 0.45,
        _ => 1.0,
    }
}

//! What stands around a board in a picture: a title, labels, a colour key and a caption.

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::font::{DIGIT_WIDTH, Face, LINE_HEIGHT};
use super::palette::{INK, MUTED, PAPER, blend, heat};
use super::{Look, Style};
use crate::Window;
use crate::support::wording::digits;

const MARGIN: f32 = 16.0;
const KEY_HEIGHT: f32 = 8.0;
/// Room for two 19-digit steps under the key. No figure with a key is narrower.
const KEY_WIDTH: f32 = 360.0;
const LEAST_TEXT_WIDTH: f32 = 216.0;

/// A board that is larger than this has its frame enlarged with it, so that the text can be read on a printed page.
const PAGE: Point = Point {
    x: 1000.0,
    y: 1400.0,
};

/// The frame of a long strip is enlarged less, and leaves it this many pixels across.
const LEAST_BREADTH: f32 = 150.0;

/// The colours from the first step on show to the last.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) steps: [u64; 2],
    /// How much of its colour a step shows.
    pub(super) strength: f32,
}

/// What a frame goes round.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub(super) board: Point,
    /// The board, with anything that stands to its right or below it.
    pub(super) all: Point,
    /// The cells whose rows and columns may be labelled.
    pub(super) window: Window,
    pub(super) key: Option<Key>,
    pub(super) caption: &'a str,
}

/// Its lengths are in its own pixels, each of which is `zoom` of the picture's.
pub(super) struct Frame {
    zoom: f32,
    board: Rect,
    /// Where the content ends.
    bottom: f32,
    /// The width within the margins.
    width: f32,
    title: Vec<String>,
    caption: Vec<String>,
    key: Option<Key>,
    labelled: Option<Window>,
}

impl Frame {
    pub(super) fn new(
        Content {
            board,
            all,
            window,
            key,
            caption,
        }: Content<'_>,
        look: Look<'_>,
    ) -> Self {
        let zoom = (all.x / PAGE.x)
            .max(all.y / PAGE.y)
            .min(all.x.min(all.y) / LEAST_BREADTH)
            .max(1.0);
        let [board, all] = [board, all].map(|Point { x, y }| Point {
            x: x / zoom,
            y: y / zoom,
        });
        let label_width = DIGIT_WIDTH * digits(window.bottom_right().row().into()) as f32 + 8.0;
        let (left, top) = if look.labels {
            (label_width, LINE_HEIGHT)
        } else {
            (0.0, 0.0)
        };
        let title = look.title.unwrap_or_default();
        let least = match key {
            Some(_) => KEY_WIDTH,
            None if title.is_empty() && caption.is_empty() && look.style == Some(Style::Line) => {
                0.0
            }
            None => LEAST_TEXT_WIDTH,
        };
        let width = (left + all.x).max(least);
        let (title, caption) = (
            Face::Bold.wrapped(title, width),
            Face::Plain.wrapped(caption, width),
        );
        let title_height = if title.is_empty() {
            0.0
        } else {
            LINE_HEIGHT * title.len() as f32 + 8.0
        };
        let (x, y) = (
            MARGIN + left + ((width - left - all.x) / 2.0).floor(),
            MARGIN + title_height + top,
        );
        let board = Rect {
            x,
            y,
            width: board.x,
            height: board.y,
        };
        Self {
            zoom,
            board,
            bottom: y + all.y,
            width,
            title,
            caption,
            key,
            labelled: look.labels.then_some(window),
        }
    }

    /// Where the board goes in the picture. Whole pixels keep its edges sharp.
    pub(super) fn board(&self) -> Rect {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.board;
        let [x, y, width, height] =
            [x, y, width, height].map(|length| (self.zoom * length).round());
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    pub(super) fn extent(&self) -> Point {
        let text_bottom =
            self.caption_top() + LINE_HEIGHT * self.caption.len() as f32 + MARGIN / 2.0;
        let [x, y] = [
            self.width + 2.0 * MARGIN,
            text_bottom.max(self.bottom + MARGIN),
        ];
        Point {
            x: (self.zoom * x).round(),
            y: (self.zoom * y).round(),
        }
    }

    fn caption_top(&self) -> f32 {
        self.bottom
            + if self.key.is_some() {
                MARGIN + KEY_HEIGHT + LINE_HEIGHT + 4.0
            } else {
                6.0
            }
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        canvas.within(Point::ORIGIN, self.zoom, |canvas| {
            self.draw_own_size(canvas)
        });
    }

    fn draw_own_size(&self, canvas: &mut impl Canvas) {
        let line = |top: f32, line: usize| Point {
            x: MARGIN + self.width / 2.0,
            y: top + LINE_HEIGHT * (line as f32 + 0.5),
        };
        self.title
            .iter()
            .enumerate()
            .for_each(|(index, text)| canvas.bold(line(MARGIN, index), Anchor::Middle, text, INK));
        self.labelled
            .into_iter()
            .for_each(|window| self.draw_labels(canvas, window));
        self.key
            .into_iter()
            .for_each(|key| self.draw_key(canvas, key));
        for (index, text) in self.caption.iter().enumerate() {
            canvas.text(line(self.caption_top(), index), Anchor::Middle, text, INK);
        }
    }

    /// Every row and column if there is room, and otherwise those at round numbers.
    fn draw_labels(&self, canvas: &mut impl Canvas, window: Window) {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.board;
        let spaced = |first: u32, count: u32, length: f32, room: f32| {
            let pitch = length / count as f32;
            let mut rounds =
                (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
            let every = rounds
                .find(|&every| every as f32 * pitch >= room)
                .unwrap_or(u64::MAX);
            let (first, end) = (u64::from(first), u64::from(first + count));
            let numbers =
                (first.div_ceil(every)..end.div_ceil(every)).map(move |multiple| multiple * every);
            let inside = numbers
                .map(move |number| (number.to_string(), pitch * ((number - first) as f32 + 0.5)));
            inside.filter(move |&(_, at)| {
                (room / 2.0 - MARGIN..=length - room / 2.0 + MARGIN).contains(&at)
            })
        };
        for (label, at) in spaced(window.origin.row(), window.size.rows, height, LINE_HEIGHT) {
            canvas.text(
                Point {
                    x: x - 7.0,
                    y: y + at,
                },
                Anchor::End,
                &label,
                MUTED,
            );
        }
        let room = DIGIT_WIDTH * (digits(window.bottom_right().col().into()) + 1) as f32;
        for (label, at) in spaced(window.origin.col(), window.size.cols, width, room) {
            canvas.text(
                Point {
                    x: x + at,
                    y: y - LINE_HEIGHT / 2.0 - 1.0,
                },
                Anchor::Middle,
                &label,
                MUTED,
            );
        }
    }

    fn draw_key(
        &self,
        canvas: &mut impl Canvas,
        Key {
            steps: [first, last],
            strength,
        }: Key,
    ) {
        let (left, top) = (
            MARGIN + ((self.width - KEY_WIDTH) / 2.0).floor(),
            self.bottom + MARGIN,
        );
        let swatches = 60_u8;
        let width = KEY_WIDTH / f32::from(swatches);
        for swatch in (0..swatches).map(f32::from) {
            let rect = Rect {
                x: left + width * swatch,
                y: top,
                width,
                height: KEY_HEIGHT,
            };
            canvas.fill(
                rect,
                0.0,
                blend(PAPER, heat(swatch / f32::from(swatches - 1)), strength),
            );
        }
        let y = top + KEY_HEIGHT + LINE_HEIGHT / 2.0 + 1.0;
        let label = |step: u64| {
            if digits(last) > 14 {
                step.to_string()
            } else {
                format!("step {step}")
            }
        };
        canvas.text(Point { x: left, y }, Anchor::Start, &label(first), MUTED);
        canvas.text(
            Point {
                x: left + KEY_WIDTH,
                y,
            },
            Anchor::End,
            &label(last),
            MUTED,
        );
    }
}

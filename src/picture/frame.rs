//! What stands around a board in a picture: a title, labels, a colour key and a caption.

use super::Look;
use super::canvas::{Anchor, CHAR_WIDTH, Canvas, LINE_HEIGHT, Point, Rect};
use super::palette::{INK, MUTED, PAPER, blend, heat};
use crate::Window;
use crate::support::wording::digits;

const MARGIN: f32 = 16.0;
const KEY_HEIGHT: f32 = 8.0;
/// Room for two 19-digit steps under the key. No figure is narrower.
const KEY_WIDTH: f32 = 360.0;

/// The colours from the first step on show to the last.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) steps: [u64; 2],
    /// How much of its colour a step shows.
    pub(super) strength: f32,
}

pub(super) struct Frame {
    /// Where the board goes.
    pub(super) board: Rect,
    /// The width within the margins.
    width: f32,
    title: Vec<String>,
    caption: Vec<String>,
    key: Option<Key>,
    /// The cells whose rows and columns are labelled.
    labelled: Option<Window>,
}

impl Frame {
    /// For a board that shows `window` in `size` pixels.
    pub(super) fn new(size: Point, window: Window, look: Look<'_>, key: Option<Key>, caption: &str) -> Self {
        let label_width = CHAR_WIDTH * digits(window.bottom_right().row().into()) as f32 + 8.0;
        let (left, top) = if look.labels { (label_width, LINE_HEIGHT) } else { (0.0, 0.0) };
        let width = (left + size.x).max(if look.is_print() { 0.6 * KEY_WIDTH } else { KEY_WIDTH });
        let [title, caption] = [look.title.unwrap_or_default(), caption]
            .map(|text| wrapped(text, (width / CHAR_WIDTH) as usize));
        let title_height = if title.is_empty() { 0.0 } else { LINE_HEIGHT * title.len() as f32 + 8.0 };
        let x = MARGIN + left + ((width - left - size.x) / 2.0).floor();
        let board = Rect { x, y: MARGIN + title_height + top, width: size.x, height: size.y };
        Self { board, width, title, caption, key, labelled: look.labels.then_some(window) }
    }

    pub(super) fn extent(&self) -> Point {
        Point {
            x: self.width + 2.0 * MARGIN,
            y: self.caption_top() + LINE_HEIGHT * self.caption.len() as f32 + MARGIN / 2.0,
        }
    }

    fn caption_top(&self) -> f32 {
        self.board.y
            + self.board.height
            + if self.key.is_some() { MARGIN + KEY_HEIGHT + LINE_HEIGHT + 4.0 } else { 6.0 }
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        let line = |top: f32, line: usize| Point {
            x: MARGIN + self.width / 2.0,
            y: top + LINE_HEIGHT * (line as f32 + 0.5),
        };
        self.title
            .iter()
            .enumerate()
            .for_each(|(index, text)| canvas.bold(line(MARGIN, index), Anchor::Middle, text, INK));
        self.labelled.into_iter().for_each(|window| self.draw_labels(canvas, window));
        self.key.into_iter().for_each(|key| self.draw_key(canvas, key));
        for (index, text) in self.caption.iter().enumerate() {
            canvas.text(line(self.caption_top(), index), Anchor::Middle, text, INK);
        }
    }

    /// Every row and column if there is room, and otherwise those at round numbers.
    fn draw_labels(&self, canvas: &mut impl Canvas, window: Window) {
        let Rect { x, y, width, height } = self.board;
        let spaced = |first: u32, count: u32, length: f32, room: f32| {
            let pitch = length / count as f32;
            let mut rounds = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
            let every = rounds.find(|&every| every as f32 * pitch >= room).unwrap_or(u64::MAX);
            let (first, end) = (u64::from(first), u64::from(first + count));
            let numbers = (first.div_ceil(every)..end.div_ceil(every)).map(move |multiple| multiple * every);
            let inside =
                numbers.map(move |number| (number.to_string(), pitch * ((number - first) as f32 + 0.5)));
            inside.filter(move |&(_, at)| (room / 2.0 - MARGIN..=length - room / 2.0 + MARGIN).contains(&at))
        };
        for (label, at) in spaced(window.origin.row(), window.size.rows, height, LINE_HEIGHT) {
            canvas.text(Point { x: x - 7.0, y: y + at }, Anchor::End, &label, MUTED);
        }
        let room = CHAR_WIDTH * (digits(window.bottom_right().col().into()) + 1) as f32;
        for (label, at) in spaced(window.origin.col(), window.size.cols, width, room) {
            canvas.text(Point { x: x + at, y: y - LINE_HEIGHT / 2.0 - 1.0 }, Anchor::Middle, &label, MUTED);
        }
    }

    fn draw_key(&self, canvas: &mut impl Canvas, Key { steps: [first, last], strength }: Key) {
        let (left, top) =
            (MARGIN + ((self.width - KEY_WIDTH) / 2.0).floor(), self.board.y + self.board.height + MARGIN);
        let swatches = 60_u8;
        let width = KEY_WIDTH / f32::from(swatches);
        for swatch in (0..swatches).map(f32::from) {
            let rect = Rect { x: left + width * swatch, y: top, width, height: KEY_HEIGHT };
            canvas.fill(rect, 0.0, blend(PAPER, heat(swatch / f32::from(swatches - 1)), strength));
        }
        let y = top + KEY_HEIGHT + LINE_HEIGHT / 2.0 + 1.0;
        let label = |step: u64| if digits(last) > 14 { step.to_string() } else { format!("step {step}") };
        canvas.text(Point { x: left, y }, Anchor::Start, &label(first), MUTED);
        canvas.text(Point { x: left + KEY_WIDTH, y }, Anchor::End, &label(last), MUTED);
    }
}

/// Breaks text into lines of up to `width` characters, at spaces where it can.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for part in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut().filter(|line| line.chars().count() + part.len() < width) {
                Some(line) => line.extend([' '].iter().chain(part)),
                None => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}

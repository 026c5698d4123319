//! A heat map of how many tours start in each cell.

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::drawing::Drawing;
use super::font::{Face, LINE_HEIGHT};
use super::palette::{INK, MUTED, heat, ink_on};
use crate::StartCounts;

const CELL: f32 = 52.0;
const MARGIN: f32 = 16.0;

/// Where each value lies between the least and the greatest, from 0 to 1.
pub(super) fn fractions(counts: &StartCounts) -> impl Iterator<Item = f32> {
    let (least, most) = counts
        .values
        .iter()
        .fold((f64::MAX, 0.0), |(least, most), &value| {
            (value.min(least), value.max(most))
        });
    counts.values.iter().map(move |value| {
        if most > least {
            ((value - least) / (most - least)) as f32
        } else {
            0.5
        }
    })
}

fn mean(counts: &StartCounts) -> f64 {
    counts.values.iter().sum::<f64>() / counts.values.len() as f64
}

fn caption(counts: &StartCounts) -> String {
    let mean = mean(counts);
    format!(
        "as multiples of the mean, which is {}",
        if mean < 1e6 {
            format!("{mean:.0}")
        } else {
            format!("{mean:.2e}")
        }
    )
}

impl Drawing for StartCounts {
    fn title(&self) -> String {
        format!(
            "tours of {} from each start{}",
            self.size,
            if self.is_exact { "" } else { ", estimated" }
        )
    }

    fn extent(&self) -> Point {
        let text = Face::Bold
            .width(&self.title())
            .max(Face::Plain.width(&caption(self)))
            .ceil();
        Point {
            x: text.max(CELL * self.size.cols as f32) + 2.0 * MARGIN,
            y: CELL * self.size.rows as f32 + 2.0 * (MARGIN + LINE_HEIGHT) + 12.0,
        }
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let (middle, mean) = (self.extent().x / 2.0, mean(self).max(f64::MIN_POSITIVE));
        canvas.bold(
            Point {
                x: middle,
                y: MARGIN + LINE_HEIGHT / 2.0,
            },
            Anchor::Middle,
            &self.title(),
            INK,
        );
        canvas.text(
            Point {
                x: middle,
                y: MARGIN + 1.5 * LINE_HEIGHT,
            },
            Anchor::Middle,
            &caption(self),
            MUTED,
        );
        let (left, top) = (
            (middle - CELL * self.size.cols as f32 / 2.0).floor(),
            MARGIN + 2.0 * LINE_HEIGHT + 12.0,
        );
        for ((cell, value), colour) in self
            .size
            .iter()
            .zip(&self.values)
            .zip(fractions(self).map(heat))
        {
            let rect = Rect {
                x: left + CELL * cell.x as f32,
                y: top + CELL * cell.y as f32,
                width: CELL,
                height: CELL,
            };
            canvas.fill(rect.inset(1.0), 3.0, colour);
            canvas.text(
                rect.centre(),
                Anchor::Middle,
                &format!("{:.2}", value / mean),
                ink_on(colour),
            );
        }
    }
}

//! A tour as `ROW,COL` lines.

use std::ops::Range;

use super::buffer::Buffer;
use crate::{Size, Tour};

/// The longest side of any block.
const MAX_BLOCK_SIDE: usize = 19;

/// A row or column number and the byte after it, padded for one wide store.
#[derive(Clone, Copy, Default)]
struct Label {
    text: [u8; 15],
    len: u8,
}

/// The labels of a block's rows or columns. Consecutive legs mostly share one or the other.
struct Labels {
    span: Range<u32>,
    suffix: u8,
    labels: [Label; MAX_BLOCK_SIDE],
}

impl Labels {
    fn new(suffix: u8) -> Self {
        Self { span: 0..0, suffix, labels: [Label::default(); MAX_BLOCK_SIDE] }
    }

    fn cover(&mut self, span: Range<u32>) {
        if self.span == span {
            return;
        }
        for (label, coordinate) in self.labels.iter_mut().zip(span.clone()) {
            let mut formatter = itoa::Buffer::new();
            let digits = formatter.format(coordinate + 1).as_bytes();
            label.text = [self.suffix; 15];
            label.text[..digits.len()].copy_from_slice(digits);
            label.len = digits.len() as u8 + 1;
        }
        self.span = span;
    }
}

pub(super) fn write(tour: &Tour, steps: Range<u64>, out: &mut Buffer) {
    let (mut rows, mut cols) = (Labels::new(b','), Labels::new(b'\n'));
    for leg in tour.plan.legs(steps) {
        rows.cover(leg.area.ys());
        cols.cover(leg.area.xs());
        let room = out.room(32 * leg.path().len());
        let mut len = 0;
        let mut write_all = |size: Size| {
            for &index in leg.path() {
                let cell = size.cell(index.into());
                for label in [&rows.labels[cell.y as usize], &cols.labels[cell.x as usize]] {
                    room[len..][..15].copy_from_slice(&label.text);
                    len += usize::from(label.len);
                }
            }
        };
        // Naming the usual size lets the compiler divide by a constant.
        if leg.area.size == Size::BLOCK {
            write_all(Size::BLOCK)
        } else {
            write_all(leg.area.size)
        }
        out.advance(len);
    }
}

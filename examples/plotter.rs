//! Computes a picture of a lit ball, and draws it as one closed curve that a pen plotter can follow
//! without lifting its pen. The curve is denser where the picture is darker. The SVG goes to
//! standard output.
//!
//! ```sh
//! cargo run --example plotter > ball.svg
//! ```

use std::io;

use tilehop::{Cell, Error, Format, Output, Pen, Request, Size, Stencil, Style, Width};

/// The side of the board, in cells. The picture has one pixel for each.
const SIDE: u32 = 150;

// Lengths are fractions of the side, and points are (down, across).
const CENTRE: (f64, f64) = (0.5, 0.5);
const HIGHLIGHT: (f64, f64) = (0.35, 0.35);
const RADIUS: f64 = 0.42;
/// The distance from the highlight at which the ball is black.
const LIGHT_REACH: f64 = 0.6;

const PICTURE_WIDTH: &str = "180mm";
/// A cell should be two or three pens wide.
const PEN_WIDTH: &str = "0.4mm";

fn main() -> Result<(), Error> {
    let size = Size::new(SIDE, SIDE)?;
    let ink = size.iter().map(ink_at).collect();
    let stencil = Stencil::new(size, ink)?.shaded();
    let shape = stencil.shape(size)?;

    // Fitting changes a few cells so that there is a tour, and mixing hides the 5x5 blocks.
    let request = Request::of_shape(shape).fit(true).closed(true).mix(true);
    let tour = request.build()?;

    let width: Width = PICTURE_WIDTH.parse()?;
    let pen: Pen = PEN_WIDTH.parse()?;
    let output = Output::new(Format::Svg).style(Style::Curve);
    output.width(width).pen(pen).write_tour(&tour, io::stdout())
}

/// The darkness of a pixel, from 0 for white to 255 for black.
fn ink_at(pixel: Cell) -> u8 {
    let down = f64::from(pixel.row()) / f64::from(SIDE);
    let across = f64::from(pixel.col()) / f64::from(SIDE);
    let distance_to = |(y, x): (f64, f64)| f64::hypot(down - y, across - x);
    if distance_to(CENTRE) > RADIUS {
        return 0;
    }
    let darkness = distance_to(HIGHLIGHT) / LIGHT_REACH;
    (darkness.min(1.0) * 255.0) as u8
}

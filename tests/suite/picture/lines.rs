//! Pictures for a pen plotter: the style `curve`, pens, colours, units and titles.

use std::io::Cursor;

use roxmltree::{Document, Node};
use svgtypes::{SimplePathSegment, SimplifyingPathParser, Transform};
use tilehop::{Format, Output, Pen, Request, Style, Width};

use super::svg::{drawn, named, number};
use crate::support::*;

const BLUE: [u8; 3] = [0x1f, 0x4e, 0x9c];

fn curve(format: Format) -> Output<'static> {
    Output::new(format).style(Style::Curve)
}

fn width(text: &str) -> Width {
    text.parse().unwrap()
}

fn pen(text: &str) -> Pen {
    text.parse().unwrap()
}

/// The segments of a `path` element, in absolute coordinates, as a parser that is not ours reads
/// them.
fn segments(path: Node<'_, '_>) -> Vec<SimplePathSegment> {
    let parser = SimplifyingPathParser::from(path.attribute("d").unwrap());
    parser.map(Result::unwrap).collect()
}

/// How many units of the view box one unit of `node` takes.
fn scale_of(node: Node<'_, '_>) -> f64 {
    let transforms = node
        .ancestors()
        .filter_map(|group| group.attribute("transform"));
    transforms
        .map(|text| text.parse::<Transform>().unwrap().a)
        .product()
}

#[test]
fn a_curve_is_one_path_that_bends_at_each_cell_between_the_middles_of_its_hops() {
    let board = Request::new(size(30, 20)).mix(true);
    for request in [board.clone().closed(true), board.rocks(50)] {
        let tour = checked_with_holes(request.build().unwrap());
        let svg = tour.text(curve(Format::Svg));
        let document = Document::parse(&svg).unwrap();
        let [path] = named(&document, "path").collect::<Vec<_>>()[..] else {
            panic!("{svg}")
        };
        assert_eq!(named(&document, "rect").count(), 0);

        let point = |step: usize| {
            let (row, col) = tour.path[step % tour.path.len()];
            (col as f64 - 1.0, row as f64 - 1.0)
        };
        let halfway = |step: usize| {
            let (from, to) = (point(step), point(step + 1));
            ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0)
        };
        let bend = |step: usize| {
            let ((x1, y1), (x, y)) = (point(step), halfway(step));
            SimplePathSegment::Quadratic { x1, y1, x, y }
        };
        let move_to = |(x, y)| SimplePathSegment::MoveTo { x, y };
        let line_to = |(x, y)| SimplePathSegment::LineTo { x, y };
        let last = tour.path.len() - 1;
        let mut expected = Vec::new();
        if tour.is_closed() {
            expected.push(move_to(halfway(last)));
            expected.extend((0..=last).map(bend));
            expected.push(SimplePathSegment::ClosePath);
        } else {
            expected.extend([move_to(point(0)), line_to(halfway(0))]);
            expected.extend((1..last).map(bend));
            expected.push(line_to(point(last)));
        }
        assert!(segments(path) == expected, "{request:?}");
    }
}

#[test]
fn a_curve_with_no_corner_is_a_line() {
    for game in ["1 . . .\n. . . .", "1 . . 2\n. . . ."] {
        let line = drawn(game, Output::new(Format::Svg).style(Style::Line));
        assert_eq!(drawn(game, curve(Format::Svg)), line);
    }
}

#[test]
fn on_paper_a_unit_is_a_millimetre_and_the_pen_has_its_real_width() {
    let tour = built(&Request::new(size(40, 50)));
    for (paper, millimetres) in [("280mm", 280.0), ("18cm", 180.0), ("10in", 254.0)] {
        for style in [Style::Line, Style::Curve] {
            let output = Output::new(Format::Svg).style(style).width(width(paper));
            let svg = tour.text(output.pen(pen("0.02cm")).pen_colour(BLUE));
            let document = Document::parse(&svg).unwrap();
            let view_box = document.root_element().attribute("viewBox").unwrap();
            let view_width: f64 = view_box.split(' ').nth(2).unwrap().parse().unwrap();
            assert!((view_width - millimetres).abs() < 0.001, "{view_box}");

            let path = named(&document, "path").next().unwrap();
            assert_eq!(path.attribute("stroke"), Some("#1f4e9c"));
            let stroke = number(path, "stroke-width") * scale_of(path);
            assert!((stroke - 0.2).abs() < 0.0001, "{stroke}");
            let board = 50.0 * scale_of(path);
            assert!((0.9 * millimetres..millimetres).contains(&board), "{board}");
        }
    }
}

/// The operators of the first page of `pdf`, each with its numbers.
fn operations(pdf: &[u8]) -> Vec<(String, Vec<f32>)> {
    let document = lopdf::Document::load_mem(pdf).unwrap();
    let page = document.page_iter().next().unwrap();
    let content = document.get_and_decode_page_content(page).unwrap();
    let plain = |operation: lopdf::content::Operation| {
        let numbers = operation
            .operands
            .iter()
            .filter_map(|item| item.as_float().ok());
        (operation.operator, numbers.collect())
    };
    content.operations.into_iter().map(plain).collect()
}

#[test]
fn a_pen_has_its_real_width_in_a_pdf_however_the_page_scales_the_board() {
    let tour = built(&Request::new(size(20, 20)).closed(true));
    let output = curve(Format::Pdf).pen(pen("0.05in"));
    for output in [output, output.width(width("3in"))] {
        let operations = operations(&tour.bytes(output));
        let mut scales = vec![1.0];
        let mut points = 0.0;
        for (operator, numbers) in &operations {
            let scale = scales[scales.len() - 1];
            match operator.as_str() {
                "q" => scales.push(scale),
                "Q" => scales.truncate(scales.len() - 1),
                "cm" => *scales.last_mut().unwrap() *= numbers[0],
                "w" => points = scale * numbers[0],
                _ => {}
            }
        }
        assert!((points - 3.6).abs() < 0.001, "{points}");
        let curves = operations.iter().filter(|(operator, _)| operator == "c");
        assert_eq!(curves.count(), 400);
    }
}

#[test]
fn a_png_has_the_pens_colour_and_width_with_smooth_edges() {
    // The line runs along the top row, and turns down the last column.
    let game = "1 . . 2 . . 3\n. . . . . . .\n. . . . . . .\n. . . . . . 4";
    let board: tilehop::Board = game.parse().unwrap();
    let output = curve(Format::Png).pen(pen("5.5px")).pen_colour([0, 0, 255]);
    let mut bytes = Vec::new();
    output.write_board(&board, &mut bytes).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let cols = reader.next_frame(&mut pixels).unwrap().width as usize;
    let (pixels, _) = pixels.as_chunks::<3>();

    assert!(
        pixels
            .iter()
            .all(|&[red, green, blue]| red == green && blue == 255)
    );
    let shades: std::collections::HashSet<u8> = pixels.iter().map(|pixel| pixel[0]).collect();
    assert!(shades.contains(&0) && shades.len() > 50);
    // The second half of the first hop and the first half of the second are one curve.
    for x in cols / 3..cols * 2 / 3 {
        let column = pixels.iter().skip(x).step_by(cols);
        let ink: f64 = column.map(|pixel| 1.0 - f64::from(pixel[0]) / 255.0).sum();
        assert!((ink - 5.5).abs() < 0.05, "{ink} at {x}");
    }
}

#[test]
fn a_title_over_one_line_is_outlines_in_the_pens_colour() {
    let tour = built(&Request::new(size(20, 20)));
    for style in [Style::Line, Style::Curve] {
        let output = |format| {
            Output::new(format)
                .style(style)
                .title("Bö <i>")
                .pen_colour(BLUE)
        };
        let svg = tour.text(output(Format::Svg));
        let document = Document::parse(&svg).unwrap();
        assert_eq!(named(&document, "text").count(), 0);
        let title = named(&document, "path").nth(1).unwrap();
        assert_eq!(title.attribute("fill"), Some("#1f4e9c"));
        // B has three closed lines, ö four, i two, and each bracket one.
        let is_closing = |segment: &SimplePathSegment| *segment == SimplePathSegment::ClosePath;
        assert_eq!(segments(title).into_iter().filter(is_closing).count(), 11);

        let mut several = Vec::new();
        let request = Request::new(size(10, 10));
        output(Format::Pdf)
            .write_tours(&request, 2, &mut several)
            .unwrap();
        for pdf in [tour.bytes(output(Format::Pdf)), several] {
            let operations = operations(&pdf);
            assert!(operations.iter().all(|(operator, _)| operator != "Tj"));
            assert!(operations.iter().any(|(operator, _)| operator == "f"));
        }
    }
}

#[test]
fn a_colour_is_written_as_in_css_with_or_without_its_hash() {
    for option in [
        "--colour #000080",
        "--color 000080",
        "--colour Navy",
        "--colour rgb(0,0,128)",
    ] {
        let svg = stdout(&format!("tour --style curve --format svg {option}"));
        assert!(svg.contains(r##"stroke="#000080""##), "{option}");
    }
}

#[test]
fn a_pen_or_a_colour_that_cannot_be_drawn_is_refused_with_the_cause() {
    for (args, cause) in [
        ("--pen 0.3mm", "add --style curve or --style line"),
        (
            "--style print --colour red",
            "--colour is for a picture of one line",
        ),
        ("--style curve --pen 0.3", "a number and mm"),
        ("--style curve --pen 0mm", "a number and mm"),
        ("--style curve --pen 90mm --width 100mm", "cells wide"),
        ("--style curve --colour \"/><script>", "a colour is"),
        ("--style curve --colour transparent", "opaque"),
        ("--style curve --hops", "--style curve draws a whole tour"),
        ("--style curve --title 跳", "cannot show"),
    ] {
        run(&format!("tour --format svg {args}"), "").assert_failed(2, cause);
    }
}

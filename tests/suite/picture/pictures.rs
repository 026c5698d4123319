//! Pictures of the steps, parsed and decoded.

use std::io::Cursor;

use roxmltree::{Document, Node};
use tilehop::{Cell, Format, Output, Request, Selection, Simulation, Style, Window};

use super::svg::{count, count_with, drawn, named, number, step_of};
use crate::support::*;

/// The colour of a hop from one block to another.
const RED: &str = "#e2202c";
/// The colour of trouble on a board.
const PINK: &str = "#e600a0";
/// The least contrast that WCAG allows between text and its ground.
const LEGIBLE_CONTRAST: f64 = 4.5;

/// The relative luminance of the fill of `node`, by WCAG's formula.
fn luminance(node: Node<'_, '_>) -> f64 {
    let digits = &node.attribute("fill").unwrap()[1..];
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).unwrap().to_be_bytes();
    let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// The ratio of the lighter fill to the darker, by WCAG's formula.
fn contrast(text: Node<'_, '_>, ground: Node<'_, '_>) -> f64 {
    let ratio = (luminance(text) + 0.05) / (luminance(ground) + 0.05);
    ratio.max(1.0 / ratio)
}

fn is_under(rect: Node<'_, '_>, text: Node<'_, '_>) -> bool {
    let spans = |axis, length| {
        let offset = number(text, axis) - number(rect, axis);
        (0.0..number(rect, length)).contains(&offset)
    };
    spans("x", "width") && spans("y", "height")
}

#[test]
fn an_svg_holds_every_step_legibly() {
    let tour = built(&Request::new(size(23, 37)).closed(true));
    // 23x37 has 4 by 6 blocks, and a loop leaves each by a door.
    for (shows_hops, hops, doors) in [(false, 0, 0), (true, 23 * 37, 4 * 6)] {
        let svg = tour.text(Output::new(Format::Svg).hops(shows_hops));
        let document = Document::parse(&svg).unwrap();
        let steps: Vec<u64> = named(&document, "text").filter_map(step_of).collect();
        assert_eq!(steps, tour.grid);

        let filled: Vec<_> = named(&document, "rect")
            .filter(|rect| rect.attribute("fill") != Some("none"))
            .collect();
        for text in named(&document, "text").filter(|&text| step_of(text).is_some()) {
            let topmost = filled.iter().rfind(|&&rect| is_under(rect, text)).unwrap();
            assert!(contrast(text, *topmost) >= LEGIBLE_CONTRAST);
        }

        // A line runs between each two rows of blocks, and each two columns.
        assert_eq!(named(&document, "line").count(), 3 + 5);
        assert_eq!(named(&document, "path").count(), hops);
        assert_eq!(count_with(&svg, "path", "stroke", RED), doors);
    }
}

/// The step that `text` shows, and the numbers in its group's style, which say when it appears.
fn step_and_delay(text: Node<'_, '_>) -> Option<(u64, Vec<u64>)> {
    let step = step_of(text)?;
    let style = text.parent()?.attribute("style")?;
    Some((step, numbers(style)))
}

#[test]
fn an_animation_shows_the_steps_in_order_without_a_script() {
    let tour = built(&Request::new(size(10, 10)));
    let svg = tour.text(Output::new(Format::Svg).animate(true));
    assert!(svg.contains("@keyframes"));
    assert!(!svg.contains("script"));

    let document = Document::parse(&svg).unwrap();
    let mut timed: Vec<_> = named(&document, "text")
        .filter_map(step_and_delay)
        .collect();
    timed.sort();
    let delays: Vec<_> = timed.into_iter().map(|(_, delay)| delay).collect();
    assert_eq!(delays.len(), 100);
    assert!(delays.is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn a_drawing_shows_holes_and_trouble() {
    let svg = Output::new(Format::Svg);
    let stuck = drawn(&data("puzzles/game-7x7-10.txt"), svg);
    assert_eq!(count_with(&stuck, "rect", "stroke", PINK), 1);
    assert_eq!(count(&stuck, "line"), 0);

    let faulty = drawn("1 . x 2\n. . . .\n. 3 . x\n4 . . .", svg);
    assert!(count_with(&faulty, "line", "stroke", PINK) > 3);
    assert!(!faulty.contains(RED));
    assert!(!faulty.contains(">x<"));
    // Each of the two holes in the edge adds two sides to the outline's 16.
    assert_eq!(count_with(&faulty, "line", "stroke-width", "2"), 20);

    // Only the hole that cells surround is filled in, since it could be taken for a cell.
    let ring = drawn("x . . .\n. . x .\n. . . .", svg.style(Style::Print));
    assert_eq!(count_with(&ring, "rect", "fill", "#646872"), 1);

    let opening = "0 0 1 0 0 2 0 0 0 0\n".to_owned() + &"0 0 0 0 0 0 0 0 0 0\n".repeat(9);
    let one_hop = drawn(&opening, svg.hops(true));
    assert_eq!(count(&one_hop, "path"), 1);
    assert_eq!(count(&one_hop, "polygon"), 1);
    assert_eq!(count(&one_hop, "line"), 0);
    assert!(!one_hop.contains(RED));
}

#[test]
fn a_png_decodes_and_stays_bounded() {
    const FIRST_STEP_COLOUR: [u8; 3] = [68, 1, 84];
    const LAST_STEP_COLOUR: [u8; 3] = [253, 231, 37];
    let corner: Window = "1,1..12,12".parse().unwrap();
    for (side, window) in [
        (1, None),
        (10, None),
        (100, None),
        (1_000_000_000, None),
        (1_000_000_000, Some(corner)),
    ] {
        let request = Request::new(size(side, side));
        let output = Output::new(Format::Png).window(window);
        let mut bytes = Vec::new();
        output.write_tours(&request, 1, &mut bytes).unwrap();

        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut channels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut channels).unwrap();
        assert!(frame.width.max(frame.height) <= 3200);
        let (pixels, _) = channels.as_chunks();
        assert!(pixels.contains(&FIRST_STEP_COLOUR), "{side}");
        assert_eq!(pixels.contains(&LAST_STEP_COLOUR), side > 1, "{side}");
    }
}

#[test]
fn a_heat_map_is_the_plain_grid_in_colour() {
    const UNDERLINE: &str = "\x1b[4m";
    let tour = built(&Request::new(size(10, 10)));
    let coloured = tour.text(Output::new(Format::Grid).colour(true));
    let stripped = anstream::adapter::strip_str(&coloured).to_string();
    assert_eq!(stripped, tour.text(Output::new(Format::Grid)));
    // The first and the last step are underlined.
    assert_eq!(coloured.matches(UNDERLINE).count(), 2);
    // A pipe gets no colour.
    assert!(!stdout("tour").contains('\x1b'));
}

#[test]
fn sheets_and_histograms_parse() {
    let selection = Selection::new(size(5, 5))
        .start(Cell::new(1, 1))
        .per_pair(1);
    let library = selection.gather().unwrap();
    let mut sheet = Vec::new();
    Output::new(Format::Svg)
        .write_library(&library, &mut sheet)
        .unwrap();
    let sheet = String::from_utf8(sheet).unwrap();
    let document = Document::parse(&sheet).unwrap();
    let captions =
        named(&document, "text").filter(|text| text.text().unwrap().starts_with("1,1 to "));
    assert_eq!(captions.count(), 24);

    for side in [1, 10] {
        let simulation = Simulation::new(size(side, side)).games(10_000);
        let tally = simulation.run().unwrap();
        let bars = tally.histogram().count();
        // One more rectangle is the ground.
        assert_eq!(count(&tally.to_svg(), "rect"), bars + 1);
        assert!(tally.to_string().lines().all(|line| line.len() <= 80));
    }
}

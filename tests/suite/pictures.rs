//! Pictures, parsed and decoded.

use roxmltree::{Document, Node};
use tilehop::{Board, Format, Output, Request, Selection, Simulation, Window};

use crate::support::*;

const RED: &str = "#e2202c";

fn named<'a>(document: &'a Document<'_>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.has_tag_name(name))
}

fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute).map_or(0.0, |value| value.parse().unwrap())
}

fn luminance(node: Node<'_, '_>) -> f64 {
    let colour = u32::from_str_radix(&node.attribute("fill").unwrap()[1..], 16).unwrap().to_be_bytes();
    let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    0.2126 * linear(colour[1]) + 0.7152 * linear(colour[2]) + 0.0722 * linear(colour[3])
}

fn drawn(board: &str, output: Output<'_>) -> String {
    let mut bytes = Vec::new();
    output.write_board(&board.parse::<Board>().unwrap(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn an_svg_holds_every_step_legibly() {
    let tour = built(&Request::new(size(23, 37)));
    for hops in [false, true] {
        let svg = tour.text(Output::new(Format::Svg).hops(hops));
        let document = Document::parse(&svg).unwrap();
        let labels: Vec<_> = named(&document, "text")
            .filter_map(|text| Some((text, text.text()?.parse::<u64>().ok()?)))
            .collect();
        assert!(labels.iter().map(|&(_, step)| step).eq(tour.grid.iter().copied()));
        let rects: Vec<_> =
            named(&document, "rect").filter(|rect| rect.attribute("fill") != Some("none")).collect();
        for (text, _) in labels {
            let spans = |rect: Node<'_, '_>, at, len| {
                (0.0..number(rect, len)).contains(&(number(text, at) - number(rect, at)))
            };
            let under =
                rects.iter().rfind(|&&rect| spans(rect, "x", "width") && spans(rect, "y", "height")).unwrap();
            let contrast = (luminance(text) + 0.05) / (luminance(*under) + 0.05);
            assert!(contrast.max(1.0 / contrast) >= 4.5);
        }
        // 23x37 has 4 by 6 blocks.
        assert_eq!(named(&document, "line").count(), 3 + 5);
        let doors = named(&document, "path").filter(|hop| hop.attribute("stroke") == Some(RED)).count();
        assert_eq!((named(&document, "path").count(), doors), if hops { (23 * 37 - 1, 23) } else { (0, 0) });
    }
}

#[test]
fn an_animation_shows_the_steps_in_order_without_a_script() {
    let svg = built(&Request::new(size(10, 10))).text(Output::new(Format::Svg).animate(true));
    let document = Document::parse(&svg).unwrap();
    let timed = |text: Node<'_, '_>| {
        Some((text.text()?.parse::<u64>().ok()?, numbers(text.parent()?.attribute("style")?)))
    };
    let mut delays: Vec<_> = named(&document, "text").filter_map(timed).collect();
    delays.sort();
    assert!(delays.len() == 100 && delays.windows(2).all(|pair| pair[0].1 < pair[1].1));
    assert!(svg.contains("@keyframes") && !svg.contains("script"));
}

#[test]
fn a_drawing_shows_holes_and_trouble() {
    let count = |svg: &str, name, wanted: &dyn Fn(&Node<'_, '_>) -> bool| {
        named(&Document::parse(svg).unwrap(), name).filter(wanted).count()
    };
    let is_pink = |node: &Node<'_, '_>| node.attribute("stroke") == Some("#e600a0");
    let stuck = drawn(&data("puzzles/game-7x7-10.txt"), Output::new(Format::Svg));
    assert_eq!((count(&stuck, "rect", &is_pink), count(&stuck, "line", &|_| true)), (1, 0));
    let faulty = drawn("1 . x 2\n. . . .\n. 3 . x\n4 . . .", Output::new(Format::Svg));
    assert!(count(&faulty, "line", &is_pink) > 3 && !faulty.contains(RED) && !faulty.contains(">x<"));
    // Each of the two holes in the edge adds two sides to the outline's 16.
    assert_eq!(count(&faulty, "line", &|line| line.attribute("stroke-width") == Some("2")), 20);

    let ring = drawn("x . . .\n. . x .\n. . . .", Output::new(Format::Svg).style(tilehop::Style::Print));
    assert_eq!(count(&ring, "rect", &|rect| rect.attribute("fill") == Some("#646872")), 1);

    let opening = "0 0 1 0 0 2 0 0 0 0\n".to_owned() + &"0 0 0 0 0 0 0 0 0 0\n".repeat(9);
    let hops = drawn(&opening, Output::new(Format::Svg).hops(true));
    assert_eq!(["path", "polygon", "line"].map(|name| count(&hops, name, &|_| true)), [1, 1, 0]);
    assert!(!hops.contains(RED));
}

#[test]
fn a_png_decodes_and_stays_bounded() {
    let corner: Window = "1,1..12,12".parse().unwrap();
    for (side, window) in
        [(1, None), (10, None), (100, None), (1_000_000_000, None), (1_000_000_000, Some(corner))]
    {
        let mut bytes = Vec::new();
        Output::new(Format::Png)
            .window(window)
            .write_tours(&Request::new(size(side, side)), 1, &mut bytes)
            .unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert!(frame.width.max(frame.height) <= 3200);
        let has = |colour: [u8; 3]| pixels.as_chunks().0.contains(&colour);
        assert!(
            has([68, 1, 84]) && has([253, 231, 37]) == (side > 1),
            "the two ends of the colour scale, on {side}"
        );
    }
}

#[test]
fn a_heat_map_is_the_plain_grid_in_colour() {
    let tour = built(&Request::new(size(10, 10)));
    let coloured = tour.text(Output::new(Format::Grid).colour(true));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), tour.text(Output::new(Format::Grid)));
    assert_eq!(coloured.matches("\x1b[4m").count(), 2, "the first and last steps are underlined");
    assert!(!stdout("tour").contains('\x1b'));
}

#[test]
fn sheets_and_histograms_parse() {
    let library = Selection::new(size(5, 5)).start(tilehop::Cell::new(1, 1)).per_pair(1).gather().unwrap();
    let mut sheet = Vec::new();
    Output::new(Format::Svg).write_library(&library, &mut sheet).unwrap();
    let sheet = String::from_utf8(sheet).unwrap();
    assert_eq!(
        named(&Document::parse(&sheet).unwrap(), "text")
            .filter(|text| text.text().unwrap().starts_with("1,1 to "))
            .count(),
        24
    );

    for side in [1, 10] {
        let tally = Simulation::new(size(side, side)).games(10_000).run().unwrap();
        assert_eq!(
            named(&Document::parse(&tally.to_svg()).unwrap(), "rect").count(),
            1 + tally.histogram().count()
        );
        assert!(tally.to_string().lines().all(|line| line.len() <= 80));
    }
}

#[test]
fn the_ordering_is_one_line_with_an_arrow_on_each_door() {
    let tour = built(&Request::new(size(20, 25)).order(tilehop::Order::Random));
    let svg = tour.text(Output::new(Format::Svg).blocks(true));
    let document = Document::parse(&svg).unwrap();
    // The line and its arrows are each drawn twice: a pale edge, and then the colour.
    assert_eq!((named(&document, "polyline").count(), named(&document, "polygon").count()), (2, 2 * 19));
    let block = |point: &str| {
        let [x, y] =
            [0, 1].map(|part| point.split(',').nth(part).unwrap().parse::<f64>().unwrap() as usize / 220);
        (y, x)
    };
    let points = named(&document, "polyline").next().unwrap().attribute("points").unwrap();
    assert_eq!(points.split(' ').map(block).collect::<Vec<_>>(), tour.ordering());
}

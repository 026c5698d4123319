//! Pictures that show how a tour runs: the map of its blocks, its line and its tiles. The tour is
//! worked out again from each picture.

use std::collections::BTreeMap;

use roxmltree::Document;
use tilehop::{Cell, Format, Order, Output, Request, Style};

use super::svg::{drawn, named, number, step_of};
use crate::checker::Place;
use crate::support::*;

/// The side of a block on the map of the ordering, in the picture's units.
const BLOCK_SIDE: f64 = 88.0;

/// The x and the y of each point of the first polyline.
fn polyline_points(document: &Document<'_>) -> Vec<(f64, f64)> {
    let polyline = named(document, "polyline").next().unwrap();
    let mut points = Vec::new();
    for point in polyline.attribute("points").unwrap().split(' ') {
        let (x, y) = point.split_once(',').unwrap();
        points.push((x.parse().unwrap(), y.parse().unwrap()));
    }
    points
}

#[test]
fn the_ordering_is_a_map_beside_the_numbers_with_an_arrow_on_each_door() {
    let twenty_blocks = Request::new(size(25, 20)).order(Order::Random);
    let open = twenty_blocks
        .clone()
        .start(Cell::new(1, 1))
        .end(Cell::new(25, 20));
    let closed = twenty_blocks.closed(true);
    for (request, doors) in [(open, 19), (closed, 20)] {
        let tour = built(&request);
        let svg = tour.text(Output::new(Format::Svg).blocks(true));
        let document = Document::parse(&svg).unwrap();
        // The line and its arrows are each drawn twice: a pale edge, and then the colour.
        assert_eq!(named(&document, "polyline").count(), 2);
        assert_eq!(named(&document, "polygon").count(), 2 * doors);

        let points = polyline_points(&document);
        let left = points.iter().map(|&(x, _)| x).fold(f64::MAX, f64::min);
        let top = points.iter().map(|&(_, y)| y).fold(f64::MAX, f64::min);
        let in_blocks = |distance: f64| (distance / BLOCK_SIDE).round() as usize;
        let blocks: Vec<Place> = points
            .iter()
            .map(|(x, y)| (in_blocks(y - top), in_blocks(x - left)))
            .collect();
        // The line of a loop comes back to its first block.
        let expected: Vec<Place> = tour
            .ordering()
            .into_iter()
            .cycle()
            .take(doors + 1)
            .collect();
        assert_eq!(blocks, expected);

        let edge_of_map = left - BLOCK_SIDE / 2.0;
        for step in named(&document, "text").take(tour.grid.len()) {
            assert!(number(step, "x") < edge_of_map);
        }
    }
}

/// The line that a picture draws.
#[derive(Debug, PartialEq)]
struct Stroke {
    /// The cells that the line goes through, counted from 1.
    cells: Vec<Place>,
    is_closed: bool,
}

/// The stroke of `svg`, which must draw one path and nothing else.
fn stroke(svg: &str) -> Stroke {
    let document = Document::parse(svg).unwrap();
    let shapes: Vec<_> = document
        .descendants()
        .filter(|node| node.is_element())
        .filter(|node| !["svg", "title", "g"].contains(&node.tag_name().name()))
        .collect();
    let [path] = shapes[..] else {
        panic!("{shapes:?}")
    };
    let data = path.attribute("d").unwrap();
    let commands = data.matches(['M', 'h', 'v', 'l']);
    let arguments = data.split(['M', 'h', 'v', 'l', 'z']).skip(1);

    let mut row = 1;
    let mut col = 1;
    let mut cells = Vec::new();
    for (command, arguments) in commands.zip(arguments) {
        let (down, right) = offset(command, arguments);
        row += down;
        col += right;
        cells.push((row as usize, col as usize));
    }
    Stroke {
        cells,
        is_closed: data.ends_with('z'),
    }
}

/// How far down and right a command of an SVG path moves.
fn offset(command: &str, arguments: &str) -> (isize, isize) {
    // A minus sign needs no space before it.
    let spaced = arguments.replace('-', " -");
    let distances: Vec<isize> = spaced
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    match (command, distances.as_slice()) {
        ("h", &[right]) => (0, right),
        ("v", &[down]) => (down, 0),
        ("M" | "l", &[right, down]) => (down, right),
        _ => panic!("{command}{arguments}"),
    }
}

#[test]
fn a_line_is_the_path_and_nothing_else() {
    let line = Output::new(Format::Svg).style(Style::Line);
    let large = Request::new(size(300, 200));
    for request in [
        large.clone().closed(true),
        large.start(Cell::new(1, 1)).end(Cell::new(9, 9)),
        Request::new(size(12, 12)).rocks(20),
    ] {
        let tour = checked_with_holes(request.build().unwrap());
        let stroke = stroke(&tour.text(line));
        assert!(stroke.cells == tour.path, "{request:?}");
        assert_eq!(stroke.is_closed, tour.is_closed(), "{request:?}");
    }
    let game = stroke(&drawn("1 . . 2\n. . . .\n. 3 . .", line));
    assert_eq!(game.cells, [(1, 1), (1, 4), (3, 2)]);
    assert!(!game.is_closed);
}

#[test]
fn a_style_that_cannot_be_drawn_is_refused_with_the_cause() {
    for (args, cause) in [
        ("tour 2001 --style line", "4,000,000"),
        ("tour --style line --hops", "--hops"),
        ("tour --style line --window 1,1..5,5", "--window"),
        ("tour 205 --style tiles", "40,000"),
        ("tour --style tiles --mix", "one by one"),
        (
            "draw tiles/one.txt --style tiles",
            "heat, print, line, curve]",
        ),
        ("puzzle --style line", "heat, print]"),
        ("tiles export --start 1,1 --style tiles", "heat, print]"),
    ] {
        let ran = run(&format!("{args} --format svg"), "");
        assert_eq!(ran.code, 2, "{args}: {}", ran.err);
        assert!(ran.err.contains(cause), "{args}: {}", ran.err);
    }
}

/// The steps of a picture of tiles in reading order: each tile's own numbers, plus the sum that is
/// written by that tile.
fn added_up(document: &Document<'_>) -> Vec<u64> {
    // Both the sums and the numbers come block by block, and each tile begins with its 1.
    let mut sums = named(document, "text")
        .filter_map(|text| text.text()?.strip_prefix("+ ")?.parse::<u64>().ok());
    let mut sum = 0;
    let mut step_by_place = BTreeMap::new();
    for text in named(document, "text") {
        let Some(own_step) = step_of(text) else {
            continue;
        };
        if own_step == 1 {
            sum = sums.next().unwrap();
        }
        let place = (number(text, "y") as u64, number(text, "x") as u64);
        step_by_place.insert(place, own_step + sum);
    }
    step_by_place.into_values().collect()
}

#[test]
fn the_tiles_and_their_sums_add_up_to_the_tour() {
    for request in [
        Request::new(size(10, 10)).start(Cell::new(1, 1)),
        Request::new(size(18, 20)).closed(true),
    ] {
        let tour = built(&request);
        let svg = tour.text(Output::new(Format::Svg).style(Style::Tiles));
        let document = Document::parse(&svg).unwrap();
        assert_eq!(added_up(&document), tour.grid);

        let legs = tour.tour.legs().count();
        let doors = if tour.is_closed() { legs } else { legs - 1 };
        assert_eq!(named(&document, "path").count(), doors);
    }
}

//! Pictures, parsed and decoded.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};
use tilehop::{Board, Cell, Format, Output, Request, Selection, Simulation, Style, Window};

use crate::checker::Place;
use crate::support::*;

const RED: &str = "#e2202c";

fn named<'a>(document: &'a Document<'_>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document
        .descendants()
        .filter(move |node| node.has_tag_name(name))
}

fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute)
        .map_or(0.0, |value| value.parse().unwrap())
}

fn luminance(node: Node<'_, '_>) -> f64 {
    let colour = u32::from_str_radix(&node.attribute("fill").unwrap()[1..], 16)
        .unwrap()
        .to_be_bytes();
    let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    0.2126 * linear(colour[1]) + 0.7152 * linear(colour[2]) + 0.0722 * linear(colour[3])
}

fn drawn(board: &str, output: Output<'_>) -> String {
    let mut bytes = Vec::new();
    output
        .write_board(&board.parse::<Board>().unwrap(), &mut bytes)
        .unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn an_svg_holds_every_step_legibly() {
    let tour = built(&Request::new(size(23, 37)).closed(true));
    for hops in [false, true] {
        let svg = tour.text(Output::new(Format::Svg).hops(hops));
        let document = Document::parse(&svg).unwrap();
        let labels: Vec<_> = named(&document, "text")
            .filter_map(|text| Some((text, text.text()?.parse::<u64>().ok()?)))
            .collect();
        assert!(
            labels
                .iter()
                .map(|&(_, step)| step)
                .eq(tour.grid.iter().copied())
        );
        let rects: Vec<_> = named(&document, "rect")
            .filter(|rect| rect.attribute("fill") != Some("none"))
            .collect();
        for (text, _) in labels {
            let spans = |rect: Node<'_, '_>, at, len| {
                (0.0..number(rect, len)).contains(&(number(text, at) - number(rect, at)))
            };
            let under = rects
                .iter()
                .rfind(|&&rect| spans(rect, "x", "width") && spans(rect, "y", "height"))
                .unwrap();
            let contrast = (luminance(text) + 0.05) / (luminance(*under) + 0.05);
            assert!(contrast.max(1.0 / contrast) >= 4.5);
        }
        // 23x37 has 4 by 6 blocks, and a loop leaves each by a door.
        assert_eq!(named(&document, "line").count(), 3 + 5);
        let doors = named(&document, "path")
            .filter(|hop| hop.attribute("stroke") == Some(RED))
            .count();
        assert_eq!(
            (named(&document, "path").count(), doors),
            if hops { (23 * 37, 24) } else { (0, 0) }
        );
    }
}

#[test]
fn an_animation_shows_the_steps_in_order_without_a_script() {
    let svg = built(&Request::new(size(10, 10))).text(Output::new(Format::Svg).animate(true));
    let document = Document::parse(&svg).unwrap();
    let timed = |text: Node<'_, '_>| {
        Some((
            text.text()?.parse::<u64>().ok()?,
            numbers(text.parent()?.attribute("style")?),
        ))
    };
    let mut delays: Vec<_> = named(&document, "text").filter_map(timed).collect();
    delays.sort();
    assert!(delays.len() == 100 && delays.windows(2).all(|pair| pair[0].1 < pair[1].1));
    assert!(svg.contains("@keyframes") && !svg.contains("script"));
}

#[test]
fn a_drawing_shows_holes_and_trouble() {
    let count = |svg: &str, name, wanted: &dyn Fn(&Node<'_, '_>) -> bool| {
        named(&Document::parse(svg).unwrap(), name)
            .filter(wanted)
            .count()
    };
    let is_pink = |node: &Node<'_, '_>| node.attribute("stroke") == Some("#e600a0");
    let stuck = drawn(&data("puzzles/game-7x7-10.txt"), Output::new(Format::Svg));
    assert_eq!(
        (
            count(&stuck, "rect", &is_pink),
            count(&stuck, "line", &|_| true)
        ),
        (1, 0)
    );
    let faulty = drawn(
        "1 . x 2\n. . . .\n. 3 . x\n4 . . .",
        Output::new(Format::Svg),
    );
    assert!(
        count(&faulty, "line", &is_pink) > 3 && !faulty.contains(RED) && !faulty.contains(">x<")
    );
    // Each of the two holes in the edge adds two sides to the outline's 16.
    assert_eq!(
        count(&faulty, "line", &|line| line.attribute("stroke-width")
            == Some("2")),
        20
    );

    let ring = drawn(
        "x . . .\n. . x .\n. . . .",
        Output::new(Format::Svg).style(Style::Print),
    );
    assert_eq!(
        count(&ring, "rect", &|rect| rect.attribute("fill")
            == Some("#646872")),
        1
    );

    let opening = "0 0 1 0 0 2 0 0 0 0\n".to_owned() + &"0 0 0 0 0 0 0 0 0 0\n".repeat(9);
    let hops = drawn(&opening, Output::new(Format::Svg).hops(true));
    assert_eq!(
        ["path", "polygon", "line"].map(|name| count(&hops, name, &|_| true)),
        [1, 1, 0]
    );
    assert!(!hops.contains(RED));
}

#[test]
fn a_png_decodes_and_stays_bounded() {
    let corner: Window = "1,1..12,12".parse().unwrap();
    for (side, window) in [
        (1, None),
        (10, None),
        (100, None),
        (1_000_000_000, None),
        (1_000_000_000, Some(corner)),
    ] {
        let mut bytes = Vec::new();
        Output::new(Format::Png)
            .window(window)
            .write_tours(&Request::new(size(side, side)), 1, &mut bytes)
            .unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
            .read_info()
            .unwrap();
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
    assert_eq!(
        anstream::adapter::strip_str(&coloured).to_string(),
        tour.text(Output::new(Format::Grid))
    );
    assert_eq!(
        coloured.matches("\x1b[4m").count(),
        2,
        "the first and last steps are underlined"
    );
    assert!(!stdout("tour").contains('\x1b'));
}

#[test]
fn sheets_and_histograms_parse() {
    let library = Selection::new(size(5, 5))
        .start(tilehop::Cell::new(1, 1))
        .per_pair(1)
        .gather()
        .unwrap();
    let mut sheet = Vec::new();
    Output::new(Format::Svg)
        .write_library(&library, &mut sheet)
        .unwrap();
    let sheet = String::from_utf8(sheet).unwrap();
    assert_eq!(
        named(&Document::parse(&sheet).unwrap(), "text")
            .filter(|text| text.text().unwrap().starts_with("1,1 to "))
            .count(),
        24
    );

    for side in [1, 10] {
        let tally = Simulation::new(size(side, side))
            .games(10_000)
            .run()
            .unwrap();
        assert_eq!(
            named(&Document::parse(&tally.to_svg()).unwrap(), "rect").count(),
            1 + tally.histogram().count()
        );
        assert!(tally.to_string().lines().all(|line| line.len() <= 80));
    }
}

#[test]
fn the_ordering_is_a_map_beside_the_numbers_with_an_arrow_on_each_door() {
    for closed in [false, true] {
        let request = Request::new(size(25, 20))
            .order(tilehop::Order::Random)
            .closed(closed);
        let tour = built(&if closed {
            request
        } else {
            request.start(Cell::new(1, 1)).end(Cell::new(25, 20))
        });
        let svg = tour.text(Output::new(Format::Svg).blocks(true));
        let document = Document::parse(&svg).unwrap();
        // The line and its arrows are each drawn twice: a pale edge, and then the colour.
        let doors = 19 + usize::from(closed);
        assert_eq!(
            (
                named(&document, "polyline").count(),
                named(&document, "polygon").count()
            ),
            (2, 2 * doors)
        );
        let points = named(&document, "polyline")
            .next()
            .unwrap()
            .attribute("points")
            .unwrap();
        let points: Vec<Vec<f64>> = points
            .split(' ')
            .map(|point| point.split(',').map(|part| part.parse().unwrap()).collect())
            .collect();
        let least = |part: usize| {
            points
                .iter()
                .map(|point| point[part])
                .fold(f64::MAX, f64::min)
        };
        let block = |point: &Vec<f64>| {
            [1, 0]
                .map(|part| ((point[part] - least(part)) / 88.0).round() as usize)
                .into()
        };
        let ordering = tour.ordering().into_iter().cycle().take(doors + 1);
        assert_eq!(
            points.iter().map(block).collect::<Vec<Place>>(),
            ordering.collect::<Vec<_>>()
        );
        assert!(
            named(&document, "text")
                .take(500)
                .all(|step| number(step, "x") < least(0) - 44.0)
        );
    }
}

/// The cells, from 1, that the one path of an SVG goes through, and whether it is closed.
fn stroke(svg: &str) -> (Vec<Place>, bool) {
    let document = Document::parse(svg).unwrap();
    let shapes: Vec<_> = document
        .descendants()
        .filter(|node| {
            node.is_element() && !["svg", "title", "g"].contains(&node.tag_name().name())
        })
        .collect();
    let [path] = shapes[..] else {
        panic!("{shapes:?}")
    };
    let (data, mut at) = (path.attribute("d").unwrap(), [1, 1]);
    let commands = data
        .matches(['M', 'h', 'v', 'l'])
        .zip(data.split(['M', 'h', 'v', 'l', 'z']).skip(1));
    let landing = |(command, text): (&str, &str)| {
        let by: Vec<isize> = text
            .replace('-', " -")
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect();
        (usize::from(command == "v")..2)
            .zip(by)
            .for_each(|(part, by)| at[part] += by);
        (at[1] as usize, at[0] as usize)
    };
    (commands.map(landing).collect(), data.ends_with('z'))
}

#[test]
fn a_line_is_the_path_and_nothing_else() {
    let line = Output::new(Format::Svg).style(Style::Line);
    let (square, rocky) = (
        Request::new(size(300, 200)),
        Request::new(size(12, 12)).rocks(20),
    );
    for request in [
        square.clone().closed(true),
        square.start(Cell::new(1, 1)).end(Cell::new(9, 9)),
        rocky,
    ] {
        let tour = checked_with_holes(request.build().unwrap());
        assert!(stroke(&tour.text(line)) == (tour.path.clone(), tour.is_closed()));
    }
    assert_eq!(
        stroke(&drawn("1 . . 2\n. . . .\n. 3 . .", line)),
        (vec![(1, 1), (1, 4), (3, 2)], false)
    );
    for (args, cause) in [
        ("tour 2001 --style line", "4,000,000"),
        ("tour --style line --hops", "--hops"),
        ("tour --style line --window 1,1..5,5", "--window"),
        ("tour 205 --style tiles", "40,000"),
        ("tour --style tiles --mix", "one by one"),
        ("draw tiles/one.txt --style tiles", "heat, print, line]"),
        ("puzzle --style line", "heat, print]"),
        ("tiles export --start 1,1 --style tiles", "heat, print]"),
    ] {
        let ran = run(&format!("{args} --format svg"), "");
        assert!(
            ran.code == 2 && ran.err.contains(cause),
            "{args}: {}",
            ran.err
        );
    }
}

#[test]
fn the_tiles_and_their_sums_add_up_to_the_tour() {
    for (request, name) in [
        (
            Request::new(size(10, 10)).start(Cell::new(1, 1)),
            Some("tiles.svg"),
        ),
        (Request::new(size(18, 20)).closed(true), None),
    ] {
        let tour = built(&request);
        let svg = tour.text(Output::new(Format::Svg).style(Style::Tiles));
        let document = Document::parse(&svg).unwrap();
        let place = |text: Node<'_, '_>| (number(text, "y") as u64, number(text, "x") as u64);
        let read = |prefix: &'static str| {
            named(&document, "text").filter_map(move |text| {
                Some((
                    place(text),
                    text.text()?.strip_prefix(prefix)?.parse::<u64>().ok()?,
                ))
            })
        };
        // Both come block by block, and each tile begins with its 1.
        let (mut sums, mut sum) = (read("+ ").map(|(_, sum)| sum), 0);
        let added = read("").map(|(place, own)| {
            sum = if own == 1 { sums.next().unwrap() } else { sum };
            (place, own + sum)
        });
        assert!(
            added
                .collect::<BTreeMap<_, _>>()
                .into_values()
                .eq(tour.grid.iter().copied())
        );
        assert_eq!(
            named(&document, "path").count(),
            tour.tour.legs().count() - usize::from(!tour.is_closed())
        );
        name.into_iter()
            .for_each(|name| is_in_docs(name, svg.as_bytes()));
    }
}

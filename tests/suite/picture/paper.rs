//! Worksheets, PDF, titles and labels.

use std::collections::HashMap;

use roxmltree::Document;
use tilehop::{Board, Format, Output, Paper, Request, Setter, Solver, Style, Width};

use crate::support::*;

/// For each page of a PDF: each text, and whether it is bold.
fn pages(pdf: &[u8]) -> Vec<Vec<(bool, String)>> {
    let document = lopdf::Document::load_mem(pdf).unwrap();
    let texts = |page| {
        let (fonts, mut font) = (document.get_page_fonts(page).unwrap(), Vec::new());
        let encodings: HashMap<_, _> = fonts
            .iter()
            .map(|(name, font)| (name.clone(), font.get_font_encoding(&document).unwrap()))
            .collect();
        let shown = |operation: &lopdf::content::Operation| match &*operation.operator {
            "Tf" => {
                font = operation.operands[0].as_name().unwrap().to_vec();
                None
            }
            "Tj" => Some((
                font == b"B",
                encodings[&font]
                    .bytes_to_string(operation.operands[0].as_str().unwrap())
                    .unwrap(),
            )),
            _ => None,
        };
        document
            .get_and_decode_page_content(page)
            .unwrap()
            .operations
            .iter()
            .filter_map(shown)
            .collect()
    };
    document.page_iter().map(texts).collect()
}

fn steps(page: &[(bool, String)]) -> Vec<(bool, u64)> {
    page.iter()
        .filter_map(|(is_bold, text)| Some((*is_bold, text.parse().ok()?)))
        .collect()
}

#[test]
fn a_worksheet_has_its_puzzles_on_one_page_and_their_answers_on_the_next() {
    let setter = Setter::new(size(8, 8)).unwrap();
    let puzzles: Vec<_> = (0..6).map(|seed| setter.make(seed).unwrap()).collect();
    for (paper, width) in [(Paper::A4, "595.3"), (Paper::Letter, "612")] {
        let mut pdf = Vec::new();
        Output::new(Format::Pdf)
            .paper(paper)
            .write_puzzles(&puzzles, &mut pdf)
            .unwrap();
        let [questions, answers] = pages(&pdf).try_into().unwrap();
        let solved = puzzles.iter().flat_map(|puzzle| {
            size(8, 8).iter().map(|cell| {
                (
                    puzzle.board.get(cell).step().is_some(),
                    puzzle.solution.get(cell).step().unwrap(),
                )
            })
        });
        assert!(
            steps(&answers).into_iter().eq(solved.clone())
                && steps(&questions)
                    .into_iter()
                    .skip(4)
                    .eq(solved.filter(|step| step.0))
        );
        let words = questions
            .iter()
            .map(|(_, text)| text.as_str())
            .collect::<Vec<_>>()
            .join(" ");
        for wanted in [
            "along a diagonal",
            "Example",
            "Name",
            "Puzzle 6 (medium): fill in 1 to 64",
        ] {
            assert!(
                words.contains(wanted) && words.matches("seed").count() == 1,
                "{words}"
            );
        }
        assert!(String::from_utf8_lossy(&pdf).contains(&format!("/MediaBox [0 0 {width} ")));
    }
}

#[test]
fn a_pdf_also_holds_tours_blank_grids_and_tiles() {
    let pdf = |args: &str| {
        pages(
            &assert_cmd::Command::new(BINARY)
                .args(args.split(' '))
                .args(["--format", "pdf"])
                .unwrap()
                .stdout,
        )
    };
    let numbers_in = |pages: &[Vec<(bool, String)>]| {
        pages
            .iter()
            .flat_map(|page| steps(page))
            .map(|step| step.1)
            .filter(|&step| step <= 100)
            .collect::<Vec<_>>()
    };
    let tours = pdf("tour 10 -n 20");
    assert!(tours.len() > 1 && numbers_in(&tours) == numbers(&stdout("tour 10 -n 20")));
    numbers_in(&tours)
        .chunks(100)
        .for_each(|tour| drop(crate::checker::check(10, tour)));
    assert_eq!(
        numbers_in(&pdf("tiles export --start 1,1")),
        numbers(&stdout("tiles export --start 1,1 --format grid"))
    );
    assert_eq!(
        (
            pdf("tour 1000000").len(),
            numbers_in(&pdf("puzzle --blank -n 4"))
        ),
        (1, vec![1, 2, 3, 4])
    );
    assert_eq!(run("tour 100 -n 101 --format pdf", "").code, 2);
}

#[test]
fn a_lost_game_is_drawn_with_what_was_kept_and_what_lost() {
    let game: Board = data("puzzles/game-10x10-01.txt").parse().unwrap();
    let mut svg = Vec::new();
    Output::new(Format::Svg)
        .write_solution(&game, &Solver::new().solve(&game).unwrap(), &mut svg)
        .unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let document = Document::parse(&svg).unwrap();
    let mut bold: Vec<u64> = document
        .descendants()
        .filter(|node| node.has_attribute("font-weight"))
        .map(|node| node.text().unwrap().parse().unwrap())
        .collect();
    bold.sort_unstable();
    assert!(bold.into_iter().eq(1..=30) && !svg.contains("complete"));
    assert!(svg.contains(&format!(
        "Lost at step 31, by playing {}",
        game.steps()[30].1
    )));
}

#[test]
fn a_title_stays_text_and_labels_count_the_rows_and_columns() {
    let (tour, title) = (
        built(&Request::new(size(5, 10))),
        "<b>&</b> ) Tj \\ café 日本",
    );
    let svg = tour.text(
        Output::new(Format::Svg)
            .title(title)
            .labels(true)
            .style(Style::Print),
    );
    let document = Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert_eq!(texts[50], title);
    assert!(
        numbers(&texts[51..66].join(" "))
            .into_iter()
            .eq((1..=5).chain(1..=10))
    );
    for format in [Format::Png, Format::Pdf] {
        let write = |title| {
            Output::new(format)
                .title(title)
                .write_tour(&tour.tour, std::io::sink())
        };
        assert!(write(title).unwrap_err().to_string().contains('日') && write("שלום").is_err());
    }
    for format in [Format::Svg, Format::Png, Format::Pdf] {
        let drawn = |title| tour.bytes(Output::new(format).title(title));
        let titles = [
            "Łamigłówki",
            "Anna’s ) (",
            "Γρίφοι",
            "Головоломки",
            "Đố vui",
        ];
        assert_eq!(
            titles
                .map(drawn)
                .iter()
                .collect::<std::collections::HashSet<_>>()
                .len(),
            titles.len()
        );
        assert!(
            format != Format::Pdf
                || titles
                    .iter()
                    .all(|&title| pages(&drawn(title))[0].contains(&(true, title.into())))
        );
        assert!(
            Output::new(format)
                .title("a\u{ffff}")
                .write_tour(&tour.tour, std::io::sink())
                .is_err()
        );
    }
}

#[test]
fn no_svg_is_larger_than_renderers_accept() {
    for args in ["5x700", "8000x5", "200"] {
        let svg = stdout(&format!("tour {args} --format svg"));
        let document = Document::parse(&svg).unwrap();
        let side = |name| {
            document
                .root_element()
                .attribute(name)
                .unwrap()
                .parse::<u32>()
                .unwrap()
        };
        assert!((1..=32_767).contains(&side("width")) && (1..=32_767).contains(&side("height")));
    }
}

#[test]
fn a_long_title_is_broken_before_the_name() {
    let (title, mut pdf) = ("WORKSHEET FOR WEDNESDAY MORNING MATHS GROUP", Vec::new());
    let puzzle = Setter::new(size(6, 6)).unwrap().make(0).unwrap();
    Output::new(Format::Pdf)
        .title(title)
        .write_puzzles(&[puzzle], &mut pdf)
        .unwrap();
    let texts = &pages(&pdf)[0];
    let lines: Vec<&str> = texts
        .iter()
        .take_while(|(is_bold, _)| *is_bold)
        .map(|(_, line)| line.as_str())
        .collect();
    assert!(lines.len() > 1 && lines.join(" ") == title);
}

#[test]
fn a_width_is_the_real_size_in_every_format() {
    let tour = built(&Request::new(size(10, 20)));
    let drawn = |format, width: &str| {
        tour.bytes(Output::new(format).width(width.parse::<Width>().unwrap()))
    };
    let svg = String::from_utf8(drawn(Format::Svg, "180mm")).unwrap();
    let document = Document::parse(&svg).unwrap();
    let [width, height, view] =
        ["width", "height", "viewBox"].map(|name| document.root_element().attribute(name).unwrap());
    let (height, view): (f64, _) = (
        height.strip_suffix("mm").unwrap().parse().unwrap(),
        numbers(view),
    );
    assert!(width == "180mm" && (height / 180.0 - view[3] as f64 / view[2] as f64).abs() < 1e-5);

    for (width, pixels, per_metre) in [("333px", 333, None), ("2 IN", 600, Some(11_811))] {
        let png = png::Decoder::new(std::io::Cursor::new(drawn(Format::Png, width)))
            .read_info()
            .unwrap();
        assert_eq!(
            (
                png.info().width,
                png.info().pixel_dims.map(|density| density.xppu)
            ),
            (pixels, per_metre)
        );
    }
    // A page has margins of half an inch, and is turned before it grows.
    for (width, page) in [
        ("5in", "595.3 841.9"),
        ("10in", "841.9 595.3"),
        ("30in", "2232 "),
    ] {
        assert!(
            String::from_utf8_lossy(&drawn(Format::Pdf, width))
                .contains(&format!("/MediaBox [0 0 {page}")),
            "{width}"
        );
    }
    for args in [
        "--width 180 -o a.svg",
        "--width -3mm -o a.svg",
        "--width NaNpx -o a.svg",
        "--width 7in",
        "--width 18000px -o a.png",
    ] {
        let ran = run(&format!("tour {}", args.replace("-o a.", "--format ")), "");
        assert!(
            ran.code == 2 && ran.err.contains("--width"),
            "{args}: {}",
            ran.err
        );
    }
}

#[test]
fn a_pdf_takes_a_few_bytes_for_each_cell() {
    let tour = built(&Request::new(size(100, 100)));
    assert!(tour.bytes(Output::new(Format::Pdf).hops(true)).len() < 60 * 10_000);
    assert!(
        tour.bytes(Output::new(Format::Pdf).style(Style::Line))
            .len()
            < 6 * 10_000
    );
}

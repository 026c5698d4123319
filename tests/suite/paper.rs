//! Worksheets, PDF, titles and labels.

use roxmltree::Document;
use tilehop::{Board, Format, Output, Paper, Request, Setter, Solver, Style};

use crate::support::*;

/// For each page of a PDF: each text, and whether it is bold.
fn pages(pdf: &[u8]) -> Vec<Vec<(bool, String)>> {
    let text = String::from_utf8_lossy(pdf);
    let texts = |page: &str| {
        let shown = |part: &str| {
            Some((part.contains("/Bold"), part.split_once('(')?.1.rsplit_once(") Tj")?.0.to_owned()))
        };
        page.split("endstream").next().unwrap().split("BT\n").skip(1).filter_map(shown).collect()
    };
    let pages: Vec<_> = text.split("\nstream\n").skip(1).map(texts).collect();
    assert!(text.starts_with("%PDF-") && text.contains(&format!("/Count {}\n", pages.len())));
    pages
}

fn steps(page: &[(bool, String)]) -> Vec<(bool, u64)> {
    page.iter().filter_map(|(is_bold, text)| Some((*is_bold, text.parse().ok()?))).collect()
}

#[test]
fn a_worksheet_has_its_puzzles_on_one_page_and_their_answers_on_the_next() {
    let setter = Setter::new(size(8, 8)).unwrap();
    let puzzles: Vec<_> = (0..6).map(|seed| setter.make(seed).unwrap()).collect();
    for (paper, width) in [(Paper::A4, "595.3"), (Paper::Letter, "612")] {
        let mut pdf = Vec::new();
        Output::new(Format::Pdf).paper(paper).write_puzzles(&puzzles, &mut pdf).unwrap();
        let [questions, answers] = pages(&pdf).try_into().unwrap();
        let solved = puzzles.iter().flat_map(|puzzle| {
            size(8, 8).iter().map(|cell| {
                (puzzle.board.get(cell).step().is_some(), puzzle.solution.get(cell).step().unwrap())
            })
        });
        assert!(
            steps(&answers).into_iter().eq(solved.clone())
                && steps(&questions).into_iter().eq(solved.filter(|step| step.0))
        );
        assert!(questions.iter().any(|(_, text)| text.contains("along a diagonal")));
        assert!(String::from_utf8_lossy(&pdf).contains(&format!("/MediaBox [0 0 {width} ")));
    }
}

#[test]
fn a_pdf_also_holds_tours_blank_grids_and_tiles() {
    let pdf = |args: &str| {
        pages(
            &assert_cmd::Command::new(BINARY).args(args.split(' ')).args(["--format", "pdf"]).unwrap().stdout,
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
    numbers_in(&tours).chunks(100).for_each(|tour| drop(crate::checker::check(10, tour)));
    assert_eq!(
        numbers_in(&pdf("tiles export --start 1,1")),
        numbers(&stdout("tiles export --start 1,1 --format grid"))
    );
    assert_eq!((pdf("tour 1000000").len(), numbers_in(&pdf("puzzle --blank -n 4"))), (1, Vec::new()));
    assert_eq!(run("tour 100 -n 101 --format pdf", "").code, 2);
}

#[test]
fn a_lost_game_is_drawn_with_what_was_kept_and_what_lost() {
    let game: Board = data("puzzles/game-10x10-01.txt").parse().unwrap();
    let mut svg = Vec::new();
    Output::new(Format::Svg).write_solution(&game, &Solver::new().solve(&game).unwrap(), &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let document = Document::parse(&svg).unwrap();
    let mut bold: Vec<u64> = document
        .descendants()
        .filter(|node| node.has_attribute("font-weight"))
        .map(|node| node.text().unwrap().parse().unwrap())
        .collect();
    bold.sort_unstable();
    assert!(bold.into_iter().eq(1..=30) && !svg.contains("complete"));
    assert!(svg.contains(&format!("Lost at step 31, by playing {}", game.steps()[30].1)));
}

#[test]
fn a_title_stays_text_and_labels_count_the_rows_and_columns() {
    let (tour, title) = (built(&Request::new(size(5, 10))), "<b>&</b> ) Tj \\ café 日本");
    let svg = tour.text(Output::new(Format::Svg).title(title).labels(true).style(Style::Print));
    let document = Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert_eq!(texts[50], title);
    assert!(numbers(&texts[51..66].join(" ")).into_iter().eq((1..=5).chain(1..=10)));
    for format in [Format::Png, Format::Pdf] {
        let write = |title| Output::new(format).title(title).write_tour(&tour.tour, std::io::sink());
        assert!(write("café ) (").is_ok() && write(title).unwrap_err().to_string().contains('日'));
    }
}

#[test]
fn no_svg_is_larger_than_renderers_accept() {
    for args in ["5x700", "8000x5", "200"] {
        let svg = stdout(&format!("tour {args} --format svg"));
        let document = Document::parse(&svg).unwrap();
        let side = |name| document.root_element().attribute(name).unwrap().parse::<u32>().unwrap();
        assert!((1..=32_767).contains(&side("width")) && (1..=32_767).contains(&side("height")));
    }
}

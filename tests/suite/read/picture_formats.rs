//! SVG, WebP, GIF and BMP are read as shapes, or refused with the cause.

use tilehop::{Error, Reader, Stencil};

use super::{assert_holds_disc, sample};
use crate::support::*;

const DISC: &str = r#"<circle cx="60" cy="60" r="50"/>"#;

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 120">{content}</svg>"#)
}

fn read(file: impl AsRef<[u8]>) -> Result<Stencil, Error> {
    let (stencil, _notes) = Reader::new().read_stencil(file.as_ref())?;
    Ok(stencil)
}

/// Panics unless `file` is a disc of radius 50 in the middle of 120x120 pixels.
#[track_caller]
fn assert_is_disc(name: &str, file: impl AsRef<[u8]>) {
    let stencil = read(file).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(stencil.size(), size(120, 120), "{name}");
    let disc = stencil.shape(stencil.size()).unwrap();
    assert_holds_disc(name, &disc);
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, words: &str) {
    let message = read(file).expect_err(words).to_string();
    assert!(message.contains(words), "expected {words:?}: {message}");
}

/// The sample `name`, with `bytes` written at `offset` from the first place that holds `mark`.
fn patched(name: &str, mark: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = sample(name);
    let start = memchr::memmem::find(&file, mark).unwrap() + offset;
    file[start..][..bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn each_format_gives_its_first_frame_and_is_refused_if_cut_short() {
    for name in [
        "disc.svg",
        "disc.webp",
        "disc.gif",
        "disc.bmp",
        "animated.webp",
        "animated.gif",
    ] {
        let file = sample(name);
        assert_is_disc(name, &file);
        assert_refused(&file[..file.len() / 2], "picture is damaged");
    }
}

#[test]
fn a_webp_is_turned_by_its_exif_tag() {
    assert_eq!(read(sample("turned.webp")).unwrap().size(), size(120, 115));
}

#[test]
fn a_small_bitmap_that_claims_a_vast_size_is_refused() {
    let most = [0xff; 4];
    let lossy_start_code = b"\x9d\x01\x2a";
    let gif_frame = b",\0\0\0\0";
    let bmp_sides = [60_000_u32.to_le_bytes(); 2].concat();
    assert_refused(
        patched("disc.bmp", b"BM", 18, &bmp_sides),
        "125,000,000 pixels",
    );
    assert_refused(patched("disc.gif", b"GIF", 6, &most), "125,000,000 pixels");
    assert_refused(patched("disc.gif", gif_frame, 5, &most), "first frame");
    assert_refused(patched("turned.webp", b"EXIF", 4, &most), "cut short");
    assert_refused(
        patched("animated.webp", lossy_start_code, 3, &most),
        "two sizes",
    );
}

#[test]
fn an_svg_is_read_as_editors_save_it() {
    let comment = "long ".repeat(500);
    let illustrator = format!(
        r#"<?xml version="1.0"?><!-- {comment} -->
        <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_ai "urn:ai">]>
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:i="&ns_ai;" width="120px" height="120px">
        <style>.st0{{display:none;}}</style><g class="st0"><text>Draft</text></g>
        <switch><foreignObject requiredExtensions="&ns_ai;"><i:ref/></foreignObject>
        <g>{DISC}</g></switch><i:pgf>data</i:pgf></svg>"#
    );
    assert_is_disc("Illustrator", illustrator);

    let inkscape = svg(&format!(
        r#"<title>Disc</title><metadata>Mine</metadata><text><tspan> </tspan></text>
        <defs><text>Unused</text></defs><a href="other.html">{DISC}</a>"#
    ));
    let utf_16 = format!("\u{feff}{inkscape}");
    let utf_16: Vec<u8> = utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_is_disc("Inkscape, in UTF-16", utf_16);

    let figma = svg(&format!(
        r#"<g clip-path="url(#c)" filter="url(#f)"><rect width="120" height="120"/></g>
        <clipPath id="c">{DISC}</clipPath>
        <filter id="f" x="0" y="0" width="1" height="1"><feDropShadow stdDeviation="1"/></filter>"#
    ));
    assert_is_disc("Figma", figma);

    let icon =
        format!(r#"<svg width="100%" viewBox="0 0 120 120" fill="currentColor">{DISC}</svg>"#);
    assert_is_disc("icon", format!("\u{feff}{icon}"));
}

#[test]
fn our_own_line_drawing_is_read() {
    let drawing = stdout("tour 10 --style line --format svg");
    let stencil = read(drawing).unwrap();
    let line = stencil.shape(size(200, 200)).unwrap();
    assert!((1000..20_000).contains(&line.cells()), "{}", line.cells());
}

#[test]
fn an_svg_is_refused_if_any_of_it_would_be_left_out() {
    for (content, words) in [
        (
            "<text><tspan>Hi</tspan></text>",
            "convert the text to outlines",
        ),
        (
            r##"<defs><text id="t">Hi</text></defs><use href="#t"/>"##,
            "has text",
        ),
        ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "has text"),
        (r#"<image href="data:image/png;base64,AAAA"/>"#, "a bitmap"),
        (
            r#"<image href="tests/data/pictures/disc.svg"/>"#,
            "outside the file",
        ),
        (r#"<use href="other.svg#a"/>"#, "other.svg#a"),
        (
            "<style>circle{fill:url('other.svg#a')}</style>",
            "other.svg#a",
        ),
        ("<style>@import 'other.css';</style>", "other.css"),
    ] {
        assert_refused(svg(&format!("{content}{DISC}")), words);
    }
    let entity = r#"<!DOCTYPE svg [<!ENTITY other SYSTEM "other.xml">]>"#;
    assert_refused(format!("{entity}{}", svg("&other;")), "outside the file");
    assert_refused(format!("<html>{}</html>", svg(DISC)), "no board");
    run("tour --shape -", b"\x1f\x8b\x08\0").assert_failed(2, ".svgz");
}

#[test]
fn an_svg_that_asks_too_much_is_refused() {
    let nested = |tag: &str, depth| format!("{}{DISC}{}", tag.repeat(depth), "</g>".repeat(depth));
    let doubled = |id| {
        format!(
            r##"<g id="g{}"><use href="#g{id}"/><use href="#g{id}"/></g>"##,
            id + 1
        )
    };
    let filtered =
        |step: &str| format!(r#"<filter id="f">{step}</filter><g filter="url(#f)">{DISC}</g>"#);
    let pattern = format!(r#"<pattern id="p" width="900" height="900">{DISC}</pattern>"#);
    let zigzag = "L120 120 0 0".repeat(50_000);
    for (content, words) in [
        (nested("<g>", 5000), "nested over 100 deep"),
        ((0..30).map(doubled).collect(), "too many parts"),
        (
            r#"<path d="M0 0A1e50 1e50 0 1 1 1e50 0"/>"#.into(),
            "too many parts",
        ),
        (nested(r#"<g opacity=".9">"#, 50), "too much memory"),
        (
            format!(r#"{pattern}<g fill="url(#p)">{DISC}</g>"#),
            "too much memory",
        ),
        (filtered(r#"<feTurbulence numOctaves="999"/>"#), "too long"),
        (format!(r#"<path d="M0 0{zigzag}"/>"#), "too long"),
        (
            r#"<path d="M0 0H99" stroke="red" stroke-dasharray="1e-6"/>"#.into(),
            "too long",
        ),
    ] {
        assert_refused(svg(&content), words);
    }
    let entity = format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>"#, "a".repeat(9000));
    assert_refused(entity + &svg(&"&a;".repeat(9000)), "entities");
}

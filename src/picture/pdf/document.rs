//! Binds pages into a PDF file.
//!
//! Each page is compressed as soon as it is drawn. The fonts are added last, cut down to the glyphs
//! that the pages used. A font takes five of PDF's objects:
//!
//! ```text
//! Type 0 font -> CID font, with the glyphs' widths -> descriptor -> the font file
//!             -> a map from glyphs back to Unicode
//! ```

use std::collections::BTreeMap;

use ab_glyph::Font;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use super::page::Page;
use crate::picture::font::{FONT_SIZE, Face};
use crate::picture::geometry::Point;

/// The level of zlib compression in a PDF. Higher levels take far longer on a large picture in the
/// style `line`, and save little.
const COMPRESSION: u8 = 4;

/// PDF's name for the character collection in which each code is simply the number of a glyph.
const IDENTITY: SystemInfo<'_> = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// The number of units to an em in the measurements of a font that a PDF states.
const UNITS_PER_EM: f32 = 1000.0;

/// A box that holds every glyph of the font that a PDF embeds, in thousandths of an em.
const GLYPH_BOUNDS: Rect = Rect {
    x1: -1100.0,
    y1: -500.0,
    x2: 2000.0,
    y2: 1250.0,
};

/// The height of the capital letters of the font that a PDF embeds, in thousandths of an em.
const CAP_HEIGHT: f32 = 729.0;

/// The thickness of the upright strokes of the font that a PDF embeds, in thousandths of an em.
const STEM_WIDTH: f32 = 90.0;

/// The index of the font that a PDF embeds within its font file, which holds only one.
const FONT_INDEX: u32 = 0;

/// The name by which a page's content refers to the font of `face`.
pub(super) fn font_name(face: Face) -> Name<'static> {
    match face {
        Face::Plain => Name(b"P"),
        Face::Bold => Name(b"B"),
    }
}

/// The glyphs of one face that a document has used. They are numbered afresh as they are first
/// used, and a text is written as those numbers, which are called codes.
#[derive(Default)]
pub(super) struct Glyphs {
    /// The code for each of the font's own glyph numbers.
    codes: GlyphRemapper,
    /// The character for each code, so that text can be searched and copied.
    characters: BTreeMap<u16, char>,
}

impl Glyphs {
    /// Returns `text` as the two-byte code of each character, and records its glyphs as used.
    pub(super) fn encode(&mut self, face: Face, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for character in text.chars() {
            let glyph = face.glyph(character).unwrap_or_default();
            let code = self.codes.remap(glyph.0);
            self.characters.insert(code, character);
            bytes.extend(code.to_be_bytes());
        }
        bytes
    }

    /// The PostScript name of the font of `face` cut down to these glyphs, such as
    /// `ABCDEF+DejaVuSans`. PDF requires the six capitals to tell one subset from another, so they
    /// are a hash of the characters used.
    fn subset_name(&self, face: Face) -> String {
        const HASH_MULTIPLIER: u32 = 31;
        const TAG_LETTERS: usize = 6;
        const ALPHABET: u32 = 26;

        let mut hash = 0_u32;
        for &character in self.characters.values() {
            hash = hash
                .wrapping_mul(HASH_MULTIPLIER)
                .wrapping_add(character.into());
        }
        let mut tag = String::new();
        for _ in 0..TAG_LETTERS {
            tag.push(char::from(b'A' + (hash % ALPHABET) as u8));
            hash /= ALPHABET;
        }
        match face {
            Face::Plain => format!("{tag}+DejaVuSans"),
            Face::Bold => format!("{tag}+DejaVuSans-Bold"),
        }
    }
}

/// A PDF file that is being built in memory, one page after another.
pub(super) struct Document {
    pdf: Pdf,
    /// The id that the next new object will take.
    next_id: Ref,
    /// The id of the list of pages.
    page_tree: Ref,
    /// The id of the dictionary of fonts that all the pages share.
    resources: Ref,
    pages: Vec<Ref>,
    /// The glyphs that the pages have used so far, indexed by [`Face`].
    glyphs: [Glyphs; 2],
}

impl Document {
    pub(super) fn new() -> Self {
        let mut next_id = Ref::new(1);
        let page_tree = next_id.bump();
        let resources = next_id.bump();
        Self {
            pdf: Pdf::new(),
            next_id,
            page_tree,
            resources,
            pages: Vec::new(),
            glyphs: Default::default(),
        }
    }

    /// Adds a page of `size` points, with whatever `draw` puts on it.
    pub(super) fn add_page(&mut self, size: Point, draw: impl FnOnce(&mut Page<'_>)) {
        let mut canvas = Page::new(size, &mut self.glyphs);
        draw(&mut canvas);
        let content = canvas.finish();
        let stream = self.add_stream(&content);

        let id = self.next_id.bump();
        let mut page = self.pdf.page(id);
        page.parent(self.page_tree);
        page.media_box(Rect::new(0.0, 0.0, size.x, size.y));
        page.contents(stream);
        page.pair(Name(b"Resources"), self.resources);
        self.pages.push(id);
    }

    /// Adds the fonts, the list of pages and `title` as metadata, and returns the file's bytes.
    pub(super) fn finish(mut self, title: &str) -> Vec<u8> {
        let all_glyphs = std::mem::take(&mut self.glyphs);
        let mut fonts = Vec::new();
        for face in [Face::Plain, Face::Bold] {
            let glyphs = &all_glyphs[face as usize];
            if !glyphs.characters.is_empty() {
                let font = self.add_font(face, glyphs);
                fonts.push((font_name(face), font));
            }
        }
        self.pdf
            .indirect(self.resources)
            .start::<Resources<'_>>()
            .fonts()
            .pairs(fonts);

        let catalog = self.next_id.bump();
        self.pdf.catalog(catalog).pages(self.page_tree);
        let info = self.next_id.bump();
        self.pdf.document_info(info).title(TextStr(title));
        self.pdf
            .pages(self.page_tree)
            .count(self.pages.len() as i32)
            .kids(self.pages);
        self.pdf.finish()
    }

    /// Adds `bytes` to the file as a compressed stream, and returns the stream's id.
    fn add_stream(&mut self, bytes: &[u8]) -> Ref {
        let id = self.next_id.bump();
        let compressed = compress_to_vec_zlib(bytes, COMPRESSION);
        self.pdf.stream(id, &compressed).filter(Filter::FlateDecode);
        id
    }

    /// Embeds the font of `face`, cut down to `glyphs`, and returns the id that pages use it by.
    fn add_font(&mut self, face: Face, glyphs: &Glyphs) -> Ref {
        let subset = subsetter::subset(face.font().font_data(), FONT_INDEX, &glyphs.codes)
            .expect("the font is sound");
        let file = self.add_stream(&subset);
        let to_unicode = self.add_unicode_map(glyphs);
        let font = self.next_id.bump();
        let cid_font = self.next_id.bump();
        let descriptor = self.next_id.bump();

        let name = glyphs.subset_name(face);
        let name = Name(name.as_bytes());
        self.pdf
            .type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(cid_font)
            .to_unicode(to_unicode);
        self.add_descriptor(descriptor, name, face, file);

        let mut cid_font = self.pdf.cid_font(cid_font);
        cid_font
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"));
        let mut widths = cid_font.widths();
        for (&code, &character) in &glyphs.characters {
            widths.consecutive(code, [UNITS_PER_EM * face.advance(character) / FONT_SIZE]);
        }
        font
    }

    /// Adds the stream that maps the codes of `glyphs` back to their characters, and returns its
    /// id.
    fn add_unicode_map(&mut self, glyphs: &Glyphs) -> Ref {
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, &character) in &glyphs.characters {
            map.pair(code, character);
        }
        self.add_stream(&map.finish())
    }

    /// Adds, as the object `id`, the descriptor of the font of `face` that is called `name`. It
    /// gives the font's measurements, and points to the embedded font `file`.
    fn add_descriptor(&mut self, id: Ref, name: Name<'_>, face: Face, file: Ref) {
        let font = face.font();
        self.pdf
            .font_descriptor(id)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(GLYPH_BOUNDS)
            .italic_angle(0.0)
            .ascent(UNITS_PER_EM * face.ems(font.ascent_unscaled()))
            .descent(UNITS_PER_EM * face.ems(font.descent_unscaled()))
            .cap_height(CAP_HEIGHT)
            .stem_v(STEM_WIDTH)
            .font_file2(file);
    }
}

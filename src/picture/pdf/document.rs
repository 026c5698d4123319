//! Binds pages into a file. Each is compressed as soon as it is drawn, and the fonts keep only the glyphs in use.

use std::collections::BTreeMap;

use ab_glyph::Font;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use super::page::Page;
use crate::picture::canvas::Point;
use crate::picture::font::{FONT_SIZE, Face};

/// Higher levels take far longer on a long line, and save little.
const COMPRESSION: u8 = 4;

const FACES: [Face; 2] = [Face::Plain, Face::Bold];
const IDENTITY: SystemInfo<'_> = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

pub(super) fn font_name(face: Face) -> Name<'static> {
    Name([b"P", b"B"][face as usize])
}

/// The glyphs of one face that are in use. They are numbered afresh, and a text is written as those codes.
#[derive(Default)]
pub(super) struct Glyphs {
    numbers: GlyphRemapper,
    /// By code, so that text can be searched and copied.
    characters: BTreeMap<u16, char>,
}

impl Glyphs {
    pub(super) fn codes(&mut self, face: Face, text: &str) -> Vec<u8> {
        let code = |character: char| {
            let code = self
                .numbers
                .remap(face.glyph(character).unwrap_or_default().0);
            self.characters.insert(code, character);
            code.to_be_bytes()
        };
        text.chars().flat_map(code).collect()
    }
}

pub(super) struct Document {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    /// What all pages share.
    resources: Ref,
    pages: Vec<Ref>,
    glyphs: [Glyphs; 2],
}

impl Document {
    pub(super) fn new() -> Self {
        let mut next = Ref::new(1);
        let (tree, resources) = (next.bump(), next.bump());
        Self {
            pdf: Pdf::new(),
            next,
            tree,
            resources,
            pages: Vec::new(),
            glyphs: Default::default(),
        }
    }

    pub(super) fn add_page(&mut self, size: Point, draw: impl FnOnce(&mut Page<'_>)) {
        let mut page = Page::new(size, &mut self.glyphs);
        draw(&mut page);
        let content = page.content.finish();
        let (stream, id) = (self.add_stream(&content), self.next.bump());
        let mut page = self.pdf.page(id);
        page.parent(self.tree)
            .media_box(Rect::new(0.0, 0.0, size.x, size.y))
            .contents(stream);
        page.pair(Name(b"Resources"), self.resources);
        self.pages.push(id);
    }

    pub(super) fn finish(mut self, title: &str) -> Vec<u8> {
        let used = FACES
            .into_iter()
            .zip(std::mem::take(&mut self.glyphs))
            .filter(|(_, glyphs)| !glyphs.characters.is_empty());
        let fonts: Vec<(Name<'_>, Ref)> = used
            .map(|(face, glyphs)| (font_name(face), self.add_font(face, &glyphs)))
            .collect();
        self.pdf
            .indirect(self.resources)
            .start::<pdf_writer::writers::Resources<'_>>()
            .fonts()
            .pairs(fonts);
        self.pdf.catalog(self.next.bump()).pages(self.tree);
        self.pdf
            .document_info(self.next.bump())
            .title(TextStr(title));
        self.pdf
            .pages(self.tree)
            .count(self.pages.len() as i32)
            .kids(self.pages);
        self.pdf.finish()
    }

    fn add_stream(&mut self, bytes: &[u8]) -> Ref {
        let id = self.next.bump();
        self.pdf
            .stream(id, &compress_to_vec_zlib(bytes, COMPRESSION))
            .filter(Filter::FlateDecode);
        id
    }

    fn add_font(
        &mut self,
        face: Face,
        Glyphs {
            numbers,
            characters,
        }: &Glyphs,
    ) -> Ref {
        let (font, mut to_unicode) = (face.font(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        characters
            .iter()
            .for_each(|(&code, &character)| to_unicode.pair(code, character));
        let subset = subsetter::subset(font.font_data(), 0, numbers).expect("the font is sound");
        let (file, to_unicode) = (
            self.add_stream(&subset),
            self.add_stream(&to_unicode.finish()),
        );
        let [id, glyphs, descriptor] = [(); 3].map(|()| self.next.bump());

        // The name of a subset begins with six capitals that tell it from other subsets.
        let hash = characters.values().fold(0_u32, |hash, &character| {
            hash.wrapping_mul(31).wrapping_add(character.into())
        });
        let tag: String = (0..6)
            .map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8))
            .collect();
        let name = format!(
            "{tag}+DejaVuSans{}",
            if face == Face::Bold { "-Bold" } else { "" }
        );
        let name = Name(name.as_bytes());
        self.pdf
            .type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);

        // Lengths here are in thousandths of an em.
        let [ascent, descent] =
            [font.ascent_unscaled(), font.descent_unscaled()].map(|units| 1000.0 * face.ems(units));
        let mut about = self.pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1100.0, -500.0, 2000.0, 1250.0))
            .italic_angle(0.0);
        about
            .ascent(ascent)
            .descent(descent)
            .cap_height(729.0)
            .stem_v(90.0)
            .font_file2(file);
        drop(about);
        let mut cids = self.pdf.cid_font(glyphs);
        cids.subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        let mut widths = cids.cid_to_gid_map_predefined(Name(b"Identity")).widths();
        for (&code, &character) in characters {
            widths.consecutive(code, [1000.0 * face.advance(character) / FONT_SIZE]);
        }
        id
    }
}

//! The text of a PDF, in the order in which it is drawn, which keeps columns apart.

use anyhow::{Result, anyhow, ensure};
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, interpret_page,
};

use super::Extracted;
use crate::evidence::source::PAGE_BREAK;
use crate::text::lang::is_han;
use crate::text::raised;

pub fn extract(bytes: &[u8]) -> Result<Extracted> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|_| anyhow!("the PDF is damaged or locked with a password"))?;
    let (cache, mut reader, mut scanned_pages) = (InterpreterCache::new(), Reader::default(), 0);
    for page in pdf.pages().iter() {
        let start = reader.text.len();
        let mut context = Context::new(
            Affine::IDENTITY,
            Rect::new(0.0, 0.0, 1e4, 1e4),
            &cache,
            pdf.xref(),
            InterpreterSettings::default(),
        );
        (reader.last, reader.has_image) = (None, false);
        interpret_page(page, &mut context, &mut reader);
        scanned_pages += usize::from(reader.has_image && reader.text.len() - start < 20);
        reader.text.extend(['\n', PAGE_BREAK]);
    }
    let letters = reader.text.chars().filter(|c| c.is_alphanumeric()).count();
    ensure!(letters > 0, "the PDF has no text; it may be a scan");
    let garbled = reader
        .text
        .chars()
        .filter(|c| matches!(c, '\u{FFFD}' | '\u{E000}'..='\u{F8FF}' | '\0'..='\u{8}' | '\u{E}'..='\u{1F}'))
        .count();
    let partial = if garbled * 20 > letters || letters * 4 < reader.text.chars().count() {
        Some("some of the PDF's fonts cannot be read")
    } else if scanned_pages * 4 > pdf.pages().len() {
        Some("some of the PDF's pages are scans")
    } else {
        bytes
            .rchunks(2048)
            .next()
            .is_none_or(|tail| memchr::memmem::find(tail, b"%%EOF").is_none())
            .then_some("the PDF is cut short")
    };
    Ok(Extracted { text: reader.text, partial: partial.map(str::to_owned), page: None })
}

#[derive(Default)]
struct Reader {
    text: String,
    last: Option<Pen>,
    last_run: (String, Point),
    has_image: bool,
}

/// Where a glyph ended.
#[derive(Clone, Copy)]
struct Pen {
    end: Point,
    /// The font's size, in the page's units.
    size: f64,
    is_raised: bool,
}

impl Reader {
    fn add(&mut self, letters: &str, transform: Affine, advance: f64) {
        // Glyphs are drawn on a square of 1000 units.
        let (origin, along) = (transform * Point::ZERO, transform * Point::new(1000.0, 0.0) - transform * Point::ZERO);
        let size = along.hypot().max(1e-6);
        let mut is_raised = false;
        if let Some(last) = self.last {
            let (step, direction, em): (Vec2, Vec2, f64) = (origin - last.end, along / size, size.max(last.size));
            let (ahead, above) = (step.dot(direction) / em, direction.cross(step) / em);
            is_raised = above > 0.2 && above < 0.7 && size < last.size * 0.9 || last.is_raised && above.abs() < 0.1;
            if above.abs() > 0.7 || ahead < -3.0 {
                self.text.truncate(self.text.trim_end_matches(' ').len());
                self.text += if (-1.9..0.0).contains(&above) { "\n" } else { "\n\n" };
            } else if ahead > if letters.starts_with(is_han) { 0.6 } else { 0.13 } && !self.text.ends_with(' ') {
                self.text.push(' ');
            }
        }
        if is_raised {
            self.text += &raised(letters)
        } else {
            self.text += letters
        }
        self.last = Some(Pen { end: transform * Point::new(advance, 0.0), size, is_raised });
    }
}

fn letters_of(glyph: &Glyph<'_>) -> String {
    match glyph.as_unicode() {
        Some(BfString::Char(c)) => c.into(),
        Some(BfString::String(letters)) => letters,
        None => char::REPLACEMENT_CHARACTER.into(),
    }
}

impl Device<'_> for Reader {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        let Some(first) = run.glyphs().first() else { return };
        let letters: Vec<String> = run.glyphs().iter().map(|glyph| letters_of(glyph)).collect();
        // Fake bold draws a run twice, a hair apart.
        let this_run = (letters.concat(), props.transform * first.transform() * Point::ZERO);
        if this_run.0 == self.last_run.0 && this_run.1.distance(self.last_run.1) < 1.0 {
            return;
        }
        self.last_run = this_run;
        for (glyph, letters) in run.glyphs().iter().zip(&letters) {
            let advance = if let Glyph::Outline(outline) = &**glyph { outline.advance_width() } else { None };
            self.add(letters, props.transform * glyph.transform(), f64::from(advance.unwrap_or(500.0)));
        }
    }

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.has_image = true;
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

//! Paints a drawing's labels, in the window's own typefaces.

use epaint::text::FontData;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{FillRule, LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::{raster, typefaces};
use crate::scene::labels::Plates;
use crate::scene::{Colour, Drawing, Label, Theme};

pub(super) fn paint(pixmap: &mut Pixmap, drawing: &Drawing, theme: &Theme) {
    let mut plates = Plates::default();
    for label in &drawing.labels {
        let text = Lettering::of(&label.text, Label::TEXT_SIZE as f32);
        let Some(plate) = plates.place(label, drawing.view.to_pixels(label.at), text.width().into()) else {
            continue;
        };
        let height = plate.max.y - plate.min.y;
        let (left, right) = (plate.min.x + height / 2.0, plate.max.x - height / 2.0);
        capsule(pixmap, theme.paper.faded(Label::PLATE_OPACITY), left..right, plate.dot.y, height);
        if let Some(colour) = label.dot {
            capsule(pixmap, colour, plate.dot.x..plate.dot.x + 0.01, plate.dot.y, 2.0 * Label::DOT_RADIUS);
        }
        let baseline = (plate.text.y + Label::TEXT_SIZE * 0.34).round();
        text.paint(pixmap, plate.text.x as f32, baseline as f32, theme.ink);
    }
}

fn solid(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(raster::colour(colour));
    paint
}

fn capsule(pixmap: &mut Pixmap, colour: Colour, x: std::ops::Range<f64>, y: f64, height: f64) {
    let mut line = PathBuilder::new();
    line.move_to(x.start as f32, y as f32);
    line.line_to(x.end as f32, y as f32);
    let stroke = Stroke { width: height as f32, line_cap: LineCap::Round, ..Stroke::default() };
    if let Some(line) = line.finish() {
        pixmap.stroke_path(&line, &solid(colour), &stroke, Transform::identity(), None);
    }
}

/// The glyphs of one line of text, with `y` upwards from the baseline.
#[derive(Default)]
pub struct Lettering {
    path: PathBuilder,
    advance: f32,
    /// Of the glyph that is being drawn.
    origin: [f32; 2],
}

impl Lettering {
    pub fn of(text: &str, size: f32) -> Lettering {
        let mut lettering = Lettering::default();
        for (face, run) in typefaces::runs(text) {
            lettering.add(&face, &run, size);
        }
        lettering
    }

    /// Shapes text of one typeface and direction. A damaged typeface or glyph draws nothing.
    fn add(&mut self, face: &FontData, text: &str, size: f32) -> Option<()> {
        let font = FontRef::from_index(face.bytes(), face.index).ok()?;
        let shaper = harfrust::Font::new(harfrust::font::Blob::from(face.font.clone()), face.index)?;
        let mut buffer = harfrust::Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        harfrust::shape(&harfrust::ShaperFont::new(&shaper), &mut buffer, harfrust::ShapeOptions::new()).ok()?;
        let scale = size / f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            self.origin = [self.advance + place.x_offset as f32 * scale, place.y_offset as f32 * scale];
            self.advance += place.x_advance as f32 * scale;
            font.outline_glyphs().get(info.glyph_id.into()).and_then(|glyph| glyph.draw(Size::new(size), self).ok());
        }
        Some(())
    }

    pub fn width(&self) -> f32 {
        self.advance
    }

    pub fn paint(&self, pixmap: &mut Pixmap, left: f32, baseline: f32, colour: Colour) {
        let Some(glyphs) = self.path.clone().finish() else { return };
        let place = Transform::from_row(1.0, 0.0, 0.0, -1.0, left, baseline);
        pixmap.fill_path(&glyphs, &solid(colour), FillRule::Winding, place, None);
        // The face is light, and unhinted it looks faint without a little more weight.
        pixmap.stroke_path(&glyphs, &solid(colour), &Stroke { width: 0.25, ..Stroke::default() }, place, None);
    }
}

impl OutlinePen for Lettering {
    fn move_to(&mut self, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.move_to(left + x, base + y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.line_to(left + x, base + y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.quad_to(left + x0, base + y0, left + x, base + y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let [left, base] = self.origin;
        self.path.cubic_to(left + x0, base + y0, left + x1, base + y1, left + x, base + y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

//! Paints a drawing's labels, in the window's own typeface.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{FillRule, LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::raster;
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
}

impl Lettering {
    pub fn of(text: &str, size: f32) -> Lettering {
        let font = FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in typeface is sound");
        let size = Size::new(size);
        let (characters, glyphs) = (font.charmap(), font.outline_glyphs());
        let metrics = font.glyph_metrics(size, LocationRef::default());
        let mut outline = Lettering::default();
        for id in text.chars().map(|character| characters.map(character).unwrap_or_default()) {
            if let Some(glyph) = glyphs.get(id) {
                glyph.draw(size, &mut outline).expect("the built-in typeface is sound");
            }
            outline.advance += metrics.advance_width(id).unwrap_or_default();
        }
        outline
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
        self.path.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.path.quad_to(self.advance + x0, y0, self.advance + x, y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.cubic_to(self.advance + x0, y0, self.advance + x1, y1, self.advance + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

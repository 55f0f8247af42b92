//! Paints a drawing's shapes with tiny-skia.

use quayside_sim::geom::Point;
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::scene::drawing::{mitres, unit, winding};
use crate::scene::{Colour, Drawing, Form, Layer};

/// The most coats that make up a soft edge.
const COATS: f64 = 20.0;
/// A coat of less opacity than this, out of 255, would be lost in rounding, or turn the hue.
const THINNEST_COAT: f64 = 8.0;

pub(super) fn paint(pixmap: &mut Pixmap, drawing: &Drawing, bottom: Layer, top: Layer) {
    let view = drawing.view;
    for (shape, points) in drawing.shapes(bottom, top) {
        let points: Vec<Point> = points.iter().map(|&point| view.to_pixels(point)).collect();
        // tiny-skia has no blur, so a soft edge is several thin coats, each a little smaller than the last.
        let blur = shape.blur * view.scale;
        let coats = (blur / 1.5).min(f64::from(shape.colour.0[3]) / THINNEST_COAT).ceil().clamp(1.0, COATS);
        let (mut paint, mut tint) =
            (Paint { force_hq_pipeline: coats > 1.0, ..Paint::default() }, colour(shape.colour));
        let step = tint.alpha() / coats as f32;
        for coat in 0..coats as u32 {
            tint.set_alpha(step / (1.0 - step * coat as f32));
            paint.set_color(tint);
            let growth = (0.5 - (f64::from(coat) + 0.5) / coats) * blur;
            match shape.form {
                Form::Convex | Form::Concave => fill(pixmap, &paint, &points, growth),
                Form::Line(width) => line(pixmap, &paint, &points, width * view.scale, growth),
                Form::Loop(width) => stroke(pixmap, &paint, path(points.iter().copied(), true), width * view.scale),
            }
        }
    }
}

pub(super) fn colour(Colour([red, green, blue, opacity]): Colour) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, opacity)
}

fn fill(pixmap: &mut Pixmap, paint: &Paint, points: &[Point], growth: f64) {
    let outwards = -winding(points) * growth;
    let grown = points.iter().zip(mitres(points, true)).map(|(&point, mitre)| point + mitre * outwards);
    if let Some(path) = path(grown, true) {
        pixmap.fill_path(&path, paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn line(pixmap: &mut Pixmap, paint: &Paint, points: &[Point], width: f64, growth: f64) {
    let mut points = points.to_vec();
    let last = points.len() - 1;
    for (end, next) in [(0, 1), (last, last - 1)] {
        points[end] = points[end] + unit(points[end] - points[next]) * growth;
    }
    stroke(pixmap, paint, path(points.into_iter(), false), width + 2.0 * growth);
}

fn stroke(pixmap: &mut Pixmap, paint: &Paint, path: Option<Path>, width: f64) {
    if let Some(path) = path.filter(|_| width > 0.0) {
        pixmap.stroke_path(
            &path,
            paint,
            &Stroke { width: width as f32, ..Stroke::default() },
            Transform::identity(),
            None,
        );
    }
}

fn path(mut points: impl Iterator<Item = Point>, closed: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let first = points.next()?;
    builder.move_to(first.x as f32, first.y as f32);
    points.for_each(|point| builder.line_to(point.x as f32, point.y as f32));
    if closed {
        builder.close();
    }
    builder.finish()
}

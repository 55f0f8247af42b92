//! What plotters draws on. Its own bitmaps have jagged lines, and its fonts come from the system.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::scene::{Colour, Lettering};

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub(super) struct Canvas<'a>(pub &'a mut Pixmap);

impl Canvas<'_> {
    fn draw(&mut self, path: Option<Path>, style: &impl BackendStyle, fill: bool) -> Drawn {
        let Some(path) = path else { return Ok(()) };
        let (mut paint, [red, green, blue, opacity]) = (Paint::default(), colour(style.color()).0);
        paint.set_color_rgba8(red, green, blue, opacity);
        let pixel_centres = Transform::from_translate(0.5, 0.5);
        if fill {
            self.0.fill_path(&path, &paint, FillRule::Winding, pixel_centres, None);
        } else {
            let width = style.stroke_width() as f32;
            let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            self.0.stroke_path(&path, &paint, &stroke, pixel_centres, None);
        }
        Ok(())
    }
}

fn through(points: impl IntoIterator<Item = BackendCoord>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() { path.move_to(x as f32, y as f32) } else { path.line_to(x as f32, y as f32) }
    }
    path.finish()
}

fn colour(BackendColor { rgb: (red, green, blue), alpha }: BackendColor) -> Colour {
    Colour([red, green, blue, u8::MAX]).faded(alpha)
}

impl DrawingBackend for Canvas<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw(PathBuilder::from_circle(x as f32, y as f32, 0.5), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, points: I, style: &S) -> Drawn {
        self.draw(through(points), style, false)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        self.draw(through(corners), style, true)
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        self.draw(PathBuilder::from_circle(x as f32, y as f32, radius as f32), style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let size = style.size() as f32;
        let lettering = Lettering::of(text, size);
        let before = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let drop = match style.anchor().v_pos {
            VPos::Top => 0.8,
            VPos::Center => 0.35,
            VPos::Bottom => 0.0,
        };
        let (left, baseline) = (x as f32 - before * lettering.width(), (y as f32 + drop * size).round());
        lettering.paint(self.0, left, baseline, colour(style.color()));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((Lettering::of(text, style.size() as f32).width().ceil() as u32, style.size() as u32))
    }
}

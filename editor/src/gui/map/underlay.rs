//! A photo or a plan under the grid, for tracing.

use std::path::Path;

use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2};
use quayside_sim::geom::Point;

use super::Camera;
use crate::files::{self, FileError};

/// A picture with a place on the map.
#[derive(Clone)]
pub struct Underlay {
    /// Where its top left corner lies.
    pub corner: Point,
    /// In cells. The height follows from the picture's shape.
    pub width: f64,
    pub opacity: f32,
    texture: TextureHandle,
}

impl Underlay {
    /// Reads a PNG, JPEG or GIF, and lays it at the origin with a pixel to the metre.
    pub fn load(context: &Context, path: &Path) -> anyhow::Result<Underlay> {
        let unreadable = |error| FileError::new(path, format!("not a picture that can be shown: {error}"));
        let mut picture = image::load_from_memory(&files::read_bytes(path)?).map_err(unreadable)?;
        let width = f64::from(picture.width()) / quayside_sim::units::Length::CELL.as_metres();
        let longest = context.input(|input| input.max_texture_side) as u32;
        if picture.width().max(picture.height()) > longest {
            picture = picture.thumbnail(longest, longest);
        }
        let size = [picture.width() as usize, picture.height() as usize];
        let pixels = ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8());
        let texture = context.load_texture("underlay", pixels, TextureOptions::LINEAR);
        Ok(Underlay { corner: Point::default(), width, opacity: 0.7, texture })
    }

    /// In cells.
    pub fn height(&self) -> f64 {
        self.width / f64::from(self.texture.aspect_ratio())
    }

    pub(super) fn paint(&self, painter: &Painter, screen: Rect, camera: &Camera) {
        let far_corner = self.corner + Point::new(self.width, self.height());
        let place = Rect::from_min_max(camera.to_screen(self.corner, screen), camera.to_screen(far_corner, screen));
        let whole = Rect::from_min_size(Pos2::ZERO, Vec2::ONE);
        painter.image(self.texture.id(), place, whole, Color32::WHITE.gamma_multiply(self.opacity));
    }
}

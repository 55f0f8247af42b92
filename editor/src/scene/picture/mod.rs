//! The map as pixels, for files and thumbnails.

mod film;
mod lettering;
mod raster;
mod typefaces;

use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use quayside_sim::geom::Rect;
use tiny_skia::Pixmap;

pub use film::{Film, FilmError};
pub use lettering::Lettering;

use super::{Colour, Drawing, Layer, Scene, Theme, View};

/// An opaque picture of part of the map.
#[derive(Clone)]
pub struct Picture(Pixmap);

/// A picture would be beyond [`Picture::MOST_PIXELS`] or [`Picture::LONGEST_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error(
    "the picture would be {width} by {height} pixels, and the limit is {} a side and {} million in all; draw less of the map, or draw it smaller",
    Picture::LONGEST_SIDE,
    Picture::MOST_PIXELS / 1_000_000
)]
pub struct TooLarge {
    pub width: f64,
    pub height: f64,
}

impl Picture {
    pub const LONGEST_SIDE: u32 = 32_000;
    pub const MOST_PIXELS: u32 = 100_000_000;

    /// Paints `cells`, at `scale` pixels a cell.
    pub fn of(scene: &Scene, cells: Rect, scale: f64) -> Result<Picture, TooLarge> {
        let view = View::of(cells, scale);
        let mut picture = Picture::blank(&view, scene.theme)?;
        picture.paint(&scene.draw(view), scene.theme);
        Ok(picture)
    }

    /// The scale at which `cells` just fit in a picture of this size.
    pub fn scale_to_fit(cells: Rect, width: u32, height: u32) -> f64 {
        (f64::from(width) / f64::from(cells.width())).min(f64::from(height) / f64::from(cells.height()))
    }

    /// Bare land, as large as a view.
    pub(super) fn blank(view: &View, theme: &Theme) -> Result<Picture, TooLarge> {
        let size = view.to_pixels(view.max);
        let (width, height) = (size.x.round().max(1.0), size.y.round().max(1.0));
        let allowed =
            width.max(height) <= Picture::LONGEST_SIDE.into() && width * height <= Picture::MOST_PIXELS.into();
        let pixmap = allowed.then(|| Pixmap::new(width as u32, height as u32)).flatten();
        let mut pixmap = pixmap.ok_or(TooLarge { width, height })?;
        pixmap.fill(raster::colour(theme.land));
        Ok(Picture(pixmap))
    }

    pub(super) fn paint(&mut self, drawing: &Drawing, theme: &Theme) {
        raster::paint(&mut self.0, drawing, Layer::Water, Layer::Marks);
        lettering::paint(&mut self.0, drawing, theme);
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Four bytes a pixel, row by row.
    pub fn rgba(&self) -> &[u8] {
        self.0.data()
    }

    pub fn pixel(&self, x: u32, y: u32) -> Option<Colour> {
        let pixel = self.0.pixel(x, y).filter(|_| x < self.width())?;
        Some(Colour([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]))
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        PngEncoder::new(&mut bytes)
            .write_image(self.rgba(), self.width(), self.height(), image::ExtendedColorType::Rgba8)
            .expect("a picture within the limits can be encoded in memory");
        bytes
    }
}

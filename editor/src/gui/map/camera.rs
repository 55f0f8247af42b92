//! Which part of the map is on the screen.

use egui::{Pos2, Vec2};
use quayside_sim::geom::{Point, Rect};
use quayside_sim::limits;
use serde::{Deserialize, Serialize};

use crate::scene::View;

/// Kept in `f64`, since `f32` can't tell neighbouring pixels apart a million cells from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 3]", into = "[f64; 3]")]
pub struct Camera {
    /// The place in the middle of the screen.
    pub centre: Point,
    /// Screen points a cell.
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { centre: Point::new(60.0, 35.0), zoom: 8.0 }
    }
}

impl From<[f64; 3]> for Camera {
    fn from([x, y, zoom]: [f64; 3]) -> Camera {
        Camera { centre: Point::new(x, y), zoom }.within_limits()
    }
}

impl From<Camera> for [f64; 3] {
    fn from(camera: Camera) -> [f64; 3] {
        [camera.centre.x, camera.centre.y, camera.zoom]
    }
}

impl Camera {
    /// Far enough out for the largest map.
    pub const LEAST_ZOOM: f64 = 0.0002;
    pub const MOST_ZOOM: f64 = 120.0;
    /// Fitting something small stops here, so that its surroundings show.
    const MOST_FITTED_ZOOM: f64 = 24.0;

    /// Shows all of `cells`, in the middle of the screen.
    pub fn fit(&mut self, cells: Rect, screen: egui::Rect) {
        let across = f64::from(screen.width()) / f64::from(cells.width());
        let down = f64::from(screen.height()) / f64::from(cells.height());
        *self = Camera { centre: cells.centre(), zoom: across.min(down).min(Camera::MOST_FITTED_ZOOM) }.within_limits();
    }

    /// Zooms in by `factor`, keeping the place under `cursor` where it is.
    pub fn zoom_at(&mut self, factor: f64, cursor: Pos2, screen: egui::Rect) {
        let held = self.to_map(cursor, screen);
        self.zoom = (self.zoom * factor).clamp(Camera::LEAST_ZOOM, Camera::MOST_ZOOM);
        self.pan(cursor - self.to_screen(held, screen));
    }

    /// Moves the map across the screen, as a drag does.
    pub fn pan(&mut self, drag: Vec2) {
        *self = Camera { centre: self.centre - self.in_cells(drag), ..*self }.within_limits();
    }

    pub fn to_map(self, position: Pos2, screen: egui::Rect) -> Point {
        self.centre + self.in_cells(position - screen.center())
    }

    pub fn to_screen(self, point: Point, screen: egui::Rect) -> Pos2 {
        let offset = (point - self.centre) * self.zoom;
        screen.center() + Vec2::new(offset.x as f32, offset.y as f32)
    }

    pub(super) fn view(self, screen: egui::Rect) -> View {
        View { min: self.to_map(screen.min, screen), max: self.to_map(screen.max, screen), scale: self.zoom }
    }

    fn in_cells(self, offset: Vec2) -> Point {
        Point::new(offset.x.into(), offset.y.into()) * (1.0 / self.zoom)
    }

    fn within_limits(self) -> Camera {
        let on_map = |coordinate: f64| coordinate.clamp((-limits::COORDINATE).into(), limits::COORDINATE.into());
        let centre = Point::new(on_map(self.centre.x), on_map(self.centre.y));
        Camera { centre, zoom: self.zoom.clamp(Camera::LEAST_ZOOM, Camera::MOST_ZOOM) }
    }
}

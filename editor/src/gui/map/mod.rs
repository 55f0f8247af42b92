//! Paints a scene in the window. Reads no input, and changes nothing but its own caches.

mod camera;
mod key;
mod labels;
mod mesh;
mod minimap;
mod sheets;
mod source;
#[cfg(test)]
mod tests;
mod tile;
mod tiles;
mod traffic;
mod underlay;

use egui::{Painter, Rect};

pub use camera::Camera;
pub use underlay::Underlay;

use crate::scene::{Drawing, Layer, Scene};

/// Runs of layers that are each one mesh. Within a band, what is cached lies under what is drawn afresh.
const BANDS: [[Layer; 2]; 5] = [
    [Layer::Water, Layer::Pavement],
    [Layer::Grid, Layer::Stacks],
    [Layer::Routes, Layer::Vehicles],
    [Layer::Roofs, Layer::Cranes],
    [Layer::Overlay, Layer::Marks],
];

/// Keeps the map's meshes from frame to frame.
#[derive(Default)]
pub struct MapPainter {
    /// A picture to trace, which lies over the terrain and under the grid.
    pub underlay: Option<Underlay>,
    tiles: tiles::Tiles,
    traffic: traffic::TrafficOverlays,
    minimap: minimap::Minimap,
}

impl MapPainter {
    /// Fills `screen` with the map.
    pub fn paint(&mut self, painter: &Painter, screen: Rect, camera: &Camera, scene: &Scene) {
        if !screen.is_positive() {
            return;
        }
        // Tiles are culled already, and egui would spend a fifth of the frame measuring them.
        painter.ctx().tessellation_options_mut(|options| options.coarse_tessellation_culling = false);
        let painter = painter.with_clip_rect(screen);
        let (view, pixels_per_point) = (camera.view(screen), painter.pixels_per_point());
        let source = source::Source::new(scene, pixels_per_point);
        if !(self.tiles.update(&source, &view) & self.traffic.update(&source, &view)) {
            painter.ctx().request_repaint();
        }
        let mut live = Drawing::new(view);
        source.running.iter().for_each(|running| running.draw_moving(&mut live));
        scene.draw_marks(&mut live);

        painter.rect_filled(screen, 0.0, scene.theme.land);
        for (band, layers) in BANDS.into_iter().enumerate() {
            self.tiles.paint(&painter, screen, camera, band);
            self.traffic.paint(&painter, screen, camera, band);
            painter.add(mesh::tessellate(&live, layers, screen.min, pixels_per_point));
            if let Some(underlay) = self.underlay.as_ref().filter(|_| band == 0) {
                underlay.paint(&painter, screen, camera);
            }
        }
        labels::paint(&painter, screen, camera, scene.theme, live.labels.iter().chain(self.tiles.labels()));
    }

    /// Fills `panel` with the whole map, and frames the part that `camera` shows on `screen`. The result is the
    /// minimap's own camera, which turns a click on the panel into a place, once there is a picture.
    pub fn minimap(
        &mut self,
        painter: &Painter,
        panel: Rect,
        scene: &Scene,
        camera: &Camera,
        screen: Rect,
    ) -> Option<Camera> {
        self.minimap.paint(&painter.with_clip_rect(panel), panel, scene, &camera.view(screen))
    }

    /// Whether another thread is drawing something that a later frame will show.
    pub fn is_working(&self) -> bool {
        self.tiles.is_working() || self.minimap.is_working()
    }
}

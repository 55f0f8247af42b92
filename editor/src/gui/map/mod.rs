//! Paints a scene in the window. Reads no input, and changes nothing but its own caches.

mod camera;
mod labels;
mod mesh;
mod minimap;
#[cfg(test)]
mod tests;
mod tiles;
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
pub struct MapPainter {
    /// A picture to trace, which lies over the terrain and under the grid.
    pub underlay: Option<Underlay>,
    tiles: tiles::Tiles,
    minimap: minimap::Minimap,
}

impl Default for MapPainter {
    fn default() -> MapPainter {
        // egui allocates and frees all its meshes in every frame, and glibc would hand that memory back to the system
        // each time, which makes a frame four times as slow. It keeps twice the largest block that it has seen freed.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
        MapPainter { underlay: None, tiles: tiles::Tiles::default(), minimap: minimap::Minimap::default() }
    }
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
        let running = scene.running();
        if self.tiles.update(&tiles::Source::new(scene, running.as_ref(), pixels_per_point), &view)
            == tiles::Progress::Behind
        {
            painter.ctx().request_repaint();
        }
        let mut live = Drawing::new(view);
        running.iter().for_each(|running| running.draw_moving(&mut live));
        scene.draw_marks(&mut live);

        painter.rect_filled(screen, 0.0, scene.theme.land);
        for (band, layers) in BANDS.into_iter().enumerate() {
            self.tiles.paint(&painter, screen, camera, band);
            painter.add(mesh::tessellate(&live, layers, screen.min, pixels_per_point));
            if let Some(underlay) = self.underlay.as_ref().filter(|_| band == 0) {
                underlay.paint(&painter, screen, camera);
            }
        }
        labels::paint(&painter, screen, camera, scene.theme, live.labels.iter().chain(self.tiles.labels()));
    }

    /// Fills `panel` with the whole map, and frames the part that `camera` shows on `screen`. The result is the
    /// minimap's own camera, which turns a click on the panel into a place.
    pub fn minimap(&mut self, painter: &Painter, panel: Rect, scene: &Scene, camera: &Camera, screen: Rect) -> Camera {
        self.minimap.paint(&painter.with_clip_rect(panel), panel, scene, &camera.view(screen))
    }
}

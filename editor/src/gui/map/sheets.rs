//! A drawing as meshes that outlast the frame, and follow the camera.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Mesh, Painter, Pos2, Rect};
use quayside_sim::geom::Point;

use super::{BANDS, Camera, mesh};
use crate::scene::Drawing;

#[derive(Default)]
pub(super) struct Sheets {
    corner: Point,
    scale: f64,
    bands: [Sheet; BANDS.len()],
}

/// A mesh in its drawing's own points, and its copy for where it last was on the screen.
#[derive(Default)]
struct Sheet {
    own: Vec<Pos2>,
    placed: Arc<Mesh>,
    place: TSTransform,
}

impl Sheets {
    pub fn of(drawing: &Drawing, pixels_per_point: f32) -> Sheets {
        let bands = BANDS.map(|layers| {
            let mesh = mesh::tessellate(drawing, layers, Pos2::ZERO, pixels_per_point);
            let own = mesh.vertices.iter().map(|vertex| vertex.pos).collect();
            Sheet { own, placed: Arc::new(mesh), place: TSTransform::IDENTITY }
        });
        Sheets { corner: drawing.view.min, scale: drawing.view.scale, bands }
    }

    pub fn vertices(&self) -> usize {
        self.bands.iter().map(|sheet| sheet.own.len()).sum()
    }

    pub fn paint(&mut self, painter: &Painter, screen: Rect, camera: &Camera, band: usize) {
        let sheet = &mut self.bands[band];
        if sheet.own.is_empty() {
            return;
        }
        let place =
            TSTransform::new(camera.to_screen(self.corner, screen).to_vec2(), (camera.zoom / self.scale) as f32);
        if std::mem::replace(&mut sheet.place, place) != place {
            // egui has dropped the last frame's copy by now, so this moves the vertices where they are.
            for (vertex, &own) in Arc::make_mut(&mut sheet.placed).vertices.iter_mut().zip(&sheet.own) {
                vertex.pos = place * own;
            }
        }
        painter.add(egui::Shape::Mesh(sheet.placed.clone()));
    }
}

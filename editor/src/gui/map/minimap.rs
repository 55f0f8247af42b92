//! The whole map in a small panel. It is blocks of colour in a texture, so a frame costs the same on any level.

use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, StrokeKind, TextureHandle, TextureOptions, Vec2};
use quayside_sim::level::{Ground, Kind, Mode};

use super::{Camera, source};
use crate::document::Job;
use crate::scene::drawing::corners;
use crate::scene::{Colour, Scene, Theme, View};

#[derive(Default)]
pub(super) struct Minimap {
    /// The network's revision, the theme and the size in pixels that were last asked for.
    ordered: Option<(u64, &'static Theme, [usize; 2])>,
    aside: Option<Job<(Camera, ColorImage)>>,
    drawn: Option<(Camera, TextureHandle)>,
}

impl Minimap {
    pub fn is_working(&self) -> bool {
        self.aside.as_ref().is_some_and(|job| !job.is_finished())
    }

    pub fn paint(&mut self, painter: &Painter, panel: Rect, scene: &Scene, in_sight: &View) -> Option<Camera> {
        self.renew(painter.ctx(), panel, scene);
        let (camera, texture) = self.drawn.as_ref()?;
        painter.image(texture.id(), panel, Rect::from_min_size(Pos2::ZERO, Vec2::ONE), Color32::WHITE);
        let frame = Rect::from_min_max(camera.to_screen(in_sight.min, panel), camera.to_screen(in_sight.max, panel));
        let frame = frame.union(Rect::from_center_size(frame.center(), Vec2::splat(5.0))).intersect(panel);
        if frame.is_positive() {
            painter.rect(frame, 1.0, Color32::WHITE.gamma_multiply(0.1), (1.5, scene.theme.accent), StrokeKind::Inside);
        }
        Some(*camera)
    }

    /// A large level keeps its old picture while another thread draws the new one.
    fn renew(&mut self, context: &Context, panel: Rect, scene: &Scene) {
        let pixels_per_point = context.pixels_per_point();
        let size = [panel.width(), panel.height()].map(|side| ((side * pixels_per_point) as usize).max(1));
        let draw = move |scene: &Scene| {
            let mut camera = Camera::default();
            camera.fit(scene.extent(), panel);
            let view = View { scale: camera.zoom * f64::from(pixels_per_point), ..camera.view(panel) };
            (camera, blocks(scene, &view, size))
        };
        let (mut fresh, wanted) = (Job::take_finished(&mut self.aside), (scene.network.revision(), scene.theme, size));
        if self.aside.is_none() && self.ordered.replace(wanted) != Some(wanted) {
            if source::is_large(scene) {
                self.aside = Some(source::draw_aside(scene, draw));
            } else {
                fresh = Some(draw(scene));
            }
        }
        if let Some((camera, image)) = fresh {
            self.drawn = Some((camera, context.load_texture("minimap", image, TextureOptions::LINEAR)));
        }
        if self.aside.is_some() {
            context.request_repaint();
        }
    }
}

fn blocks(scene: &Scene, view: &View, size: [usize; 2]) -> ColorImage {
    let mut image = ColorImage::filled(size, scene.theme.land.into());
    for terrain in [true, false] {
        for (_, placed) in scene.network.objects() {
            for space in placed.spaces.iter().filter(|space| (space.ground == Ground::IsWater) == terrain) {
                block(&mut image, view, space.cells, colour(scene.theme, &placed.object.kind, space.ground));
            }
        }
    }
    image
}

fn colour(theme: &Theme, kind: &Kind, ground: Ground) -> Colour {
    match (kind, kind.mode(), ground) {
        (_, _, Ground::IsWater) => theme.water,
        (_, _, Ground::NeedsWater) => theme.water.mixed(theme.shallows, 0.4),
        (Kind::Depot(_), ..) => theme.depot_roof,
        (Kind::Portal(_), ..) => theme.portal_roof,
        (Kind::HoldingArea(_), ..) => theme.series(0),
        (Kind::CranePath(_), ..) => theme.quay_crane,
        (_, Some(Mode::Road), _) => theme.distant_road,
        (_, Some(Mode::Rail), _) => theme.rail,
        _ => theme.kerb,
    }
}

/// Blends some cells into each pixel by the share of it that they cover. Nothing is left thinner than half a pixel.
fn block(image: &mut ColorImage, view: &View, cells: quayside_sim::geom::Rect, colour: Colour) {
    let (min, max) = corners(cells);
    let (min, max, [width, height], colour) =
        (view.to_pixels(min), view.to_pixels(max), [image.width(), image.height()], colour.into());
    let shares = |from: f64, to: f64, limit: usize| {
        let to = to.max(from + 0.5);
        (from as usize..(to.ceil() as usize).min(limit))
            .map(move |at| (at, to.min(at as f64 + 1.0) - from.max(at as f64)))
    };
    for (y, down) in shares(min.y, max.y, height) {
        for (x, across) in shares(min.x, max.x, width) {
            let pixel = &mut image[(x, y)];
            *pixel = pixel.lerp_to_gamma(colour, (down * across) as f32);
        }
    }
}

//! Paints the labels that have room.

use egui::{FontId, Painter, Pos2, Rect, Vec2};
use quayside_sim::geom::Point;

use super::Camera;
use crate::scene::labels::Plates;
use crate::scene::{Label, Theme};

/// More than this would hide the map.
const MOST: usize = 80;

pub(super) fn paint<'a>(
    painter: &Painter,
    screen: Rect,
    camera: &Camera,
    theme: &Theme,
    labels: impl Iterator<Item = &'a Label>,
) {
    let position = |point: Point| Pos2::new(point.x as f32, point.y as f32);
    let mut plates = Plates::default();
    let on_screen =
        labels.map(|label| (label, camera.to_screen(label.at, screen))).filter(|(_, at)| screen.contains(*at));
    for (label, at) in on_screen.take(MOST) {
        let text =
            painter.layout_no_wrap(label.text.clone(), FontId::proportional(Label::TEXT_SIZE as f32), theme.ink.into());
        let Some(plate) = plates.place(label, Point::new(at.x.into(), at.y.into()), text.size().x.into()) else {
            continue;
        };
        let outline = Rect::from_min_max(position(plate.min), position(plate.max));
        painter.rect_filled(outline, outline.height() / 2.0, theme.paper.faded(Label::PLATE_OPACITY));
        if let Some(colour) = label.dot {
            painter.circle_filled(position(plate.dot), Label::DOT_RADIUS as f32, colour);
        }
        painter.galley(position(plate.text) - Vec2::new(0.0, text.size().y / 2.0), text, theme.ink.into());
    }
}

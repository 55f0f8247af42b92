//! The overlays of congestion and reservations. Each looks at every truck, so they take turns to be drawn anew.

use egui::{Painter, Rect};

use super::Camera;
use super::sheets::Sheets;
use super::source::{Source, hash};
use crate::scene::{Drawing, Running, View};

#[derive(Default)]
pub(super) struct TrafficOverlays {
    /// Each with a hash of the moment that it shows, and its view.
    kept: [Option<((u64, View), Sheets)>; 2],
    last_drawn: usize,
}

impl TrafficOverlays {
    /// Draws at most one, and returns whether both are then up to date.
    pub fn update(&mut self, source: &Source, view: &View) -> bool {
        let Some(running) = &source.running else {
            *self = TrafficOverlays::default();
            return true;
        };
        let (world, overlays) = (running.world(), source.scene.overlays);
        let now = (hash((source.look.hash, world.tick(), world.hash(), world.built().revision())), *view);
        let is_on = [overlays.congestion, overlays.reservations];
        let mut stale = Vec::new();
        for index in [1 - self.last_drawn, self.last_drawn] {
            if !is_on[index] {
                self.kept[index] = None;
            } else if self.kept[index].as_ref().is_none_or(|(shows, _)| *shows != now) {
                stale.push(index);
            }
        }
        if let Some(&index) = stale.first() {
            let mut drawing = Drawing::new(*view);
            [Running::draw_congestion, Running::draw_reservations][index](running, &mut drawing);
            (self.kept[index], self.last_drawn) =
                (Some((now, Sheets::of(&drawing, source.look.pixels_per_point))), index);
        }
        stale.len() < 2
    }

    pub fn paint(&mut self, painter: &Painter, screen: Rect, camera: &Camera, band: usize) {
        self.kept.iter_mut().flatten().for_each(|(_, sheets)| sheets.paint(painter, screen, camera, band));
    }
}

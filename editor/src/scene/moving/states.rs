//! Overlays on the state of the roads: what drains or is closed, reservations and congestion.

use quayside_sim::geom::Point;
use quayside_sim::network::Placed;
use quayside_sim::traffic::LaneLoad;
use quayside_sim::units::Length;

use super::Running;
use crate::scene::marks::{curves, highlight};
use crate::scene::{Colour, Drawing, Layer, Theme, fixed};

/// A reservation of fewer pixels would hardly show, and from afar most are such.
const SHORTEST: f64 = 4.0;

impl Running<'_> {
    pub(super) fn draw_states(&self, drawing: &mut Drawing) {
        let (world, built) = (self.world, self.world.built());
        for placed in world.draining().iter().filter_map(|&id| built.get(id)) {
            // The design may have lost it already, but vehicles still stand on it.
            let mut old = Drawing::new(drawing.view);
            fixed::object(&mut old, self.theme, built, placed);
            drawing.absorb(&old, Layer::Steel, |colour| colour.faded(0.7));
            hatch(drawing, placed, self.theme.caution);
        }
        for placed in world.closed_roads().iter().filter_map(|&id| built.get(id)) {
            hatch(drawing, placed, self.theme.bad);
            let centre = placed.object.shape().centre_line(placed.object.frame(), placed.object.width());
            no_entry_sign(drawing, self.theme, centre.pose_at(centre.length() / 2.0).point);
        }
    }

    pub(crate) fn draw_reservations(&self, drawing: &mut Drawing) {
        let width = (1.5 * drawing.view.pixel()).max(0.9);
        let shortest = Length((SHORTEST * drawing.view.pixel() * Length::CELL.0 as f64) as i64);
        let held = self.world.reservations(drawing.view.cells(), shortest);
        let mut pen = drawing.pen(Layer::Routes, self.theme.reach.faded(0.7));
        curves(self.world.built(), &held).for_each(|curve| pen.curve(curve, width));
    }

    /// A fuller lane is wider as well as redder. From afar it covers the trucks, which would hide it.
    pub(crate) fn draw_congestion(&self, drawing: &mut Drawing) {
        let layer = if drawing.shows(6.0) { Layer::Routes } else { Layer::Overlay };
        let widest = (3.0 * drawing.view.pixel()).max(1.1);
        for load in self.world.lane_loads(drawing.view.cells()) {
            let crowding = crowding(&load).min(1.0);
            let mut pen = drawing.pen(layer, self.theme.heat(crowding).faded(0.85));
            curves(self.world.built(), &load.paths)
                .for_each(|curve| pen.curve(curve, widest * (0.35 + 0.65 * crowding)));
        }
    }
}

/// From 0 for an empty lane to 1 for one that is full of standing trucks. A moving truck counts for half.
fn crowding(load: &LaneLoad) -> f64 {
    f64::from(load.trucks + load.standing) / f64::from(2 * load.slots.max(1))
}

/// Slanted stripes across an object, so that its state shows without the help of colour.
fn hatch(drawing: &mut Drawing, placed: &Placed, colour: Colour) {
    highlight(drawing, placed, colour, 0.16);
    let (view, object) = (drawing.view, &placed.object);
    let (centre, half) = (object.shape().centre_line(object.frame(), object.width()), f64::from(object.width()) / 2.0);
    let spacing = (12.0 * view.pixel()).max(1.2);
    let mut pen = drawing.pen(Layer::Routes, colour.faded(0.6));
    for pose in view.poses(&centre, spacing) {
        pen.line(pose.offset(-spacing * 0.35, -half), pose.offset(spacing * 0.35, half), spacing * 0.25);
    }
}

pub(super) fn no_entry_sign(drawing: &mut Drawing, theme: &Theme, at: Point) {
    let pixel = drawing.view.pixel();
    drawing.pen(Layer::Marks, Colour::WHITE).disc(at, 9.5 * pixel);
    drawing.pen(Layer::Marks, theme.bad).disc(at, 8.0 * pixel);
    let half = Point::new(5.0 * pixel, 0.0);
    drawing.pen(Layer::Marks, Colour::WHITE).line(at - half, at + half, 3.0 * pixel);
}

//! Buoyed channels, and docks with their berths and quays.

use quayside_sim::geom::{Curve, Point, Pose};
use quayside_sim::level::{Dock, Mode};

use crate::scene::{Colour, Drawing, Layer, Theme};

const HALF_WIDTH: f64 = Mode::CHANNEL_WIDTH as f64 / 2.0;
const BUOY_SPACING: f64 = 24.0;

/// Dredged water, with buoys on the given sides: -1 for left and 1 for right.
pub(super) fn channel(drawing: &mut Drawing, theme: &Theme, centre: &Curve, buoyed: &[f64]) {
    dredged(drawing, theme, centre);
    if !drawing.shows(1.0) {
        return;
    }
    let width = drawing.view.pixel().max(0.1);
    drawing.pen(Layer::Inlay, theme.foam.faded(0.2)).dashes(centre, width, 2.0, 6.0);
    for &side in buoyed {
        let colour = if side < 0.0 { theme.red_paint } else { theme.green_paint };
        for pose in drawing.view.poses(&centre.offset(side * HALF_WIDTH), BUOY_SPACING) {
            buoy(drawing, theme, pose.point, colour);
        }
    }
}

/// Deeper water is darker. It runs on past its ends, so that pieces join without a seam.
fn dredged(drawing: &mut Drawing, theme: &Theme, centre: &Curve) {
    const BLUR: f64 = 2.0;
    let mut pen = drawing.pen(Layer::Fairway, theme.deep_water).blurred(BLUR);
    pen.curve(centre, 2.0 * HALF_WIDTH);
    for end in [centre.start(), centre.end()] {
        pen.slab(end, -BLUR..BLUR, 0.5 - HALF_WIDTH..HALF_WIDTH - 0.5);
    }
}

fn buoy(drawing: &mut Drawing, theme: &Theme, at: Point, colour: Colour) {
    let radius = (1.4 * drawing.view.pixel()).max(0.42);
    if drawing.shows(4.0) {
        drawing.pen(Layer::Steel, theme.foam.faded(0.25)).ring(at, 0.8, 0.1);
        drawing.pen(Layer::Steel, theme.shadow).cast_from(0.6).disc(at, radius);
    }
    drawing.pen(Layer::Steel, colour).disc(at, radius);
    if drawing.shows(4.0) {
        drawing.pen(Layer::Steel, theme.white_paint).disc(at, 0.14);
    }
}

/// The way in from the open sea, between two large buoys.
pub(super) fn sea_gate(drawing: &mut Drawing, theme: &Theme, centre: &Curve) {
    channel(drawing, theme, centre, &[]);
    for along in [3.5, 6.0] {
        drawing.pen(Layer::Paint, theme.foam.faded(0.6)).chevron(centre.pose_at(along), 2.4, 0.5);
    }
    for along in [1.0, 3.5, 6.0] {
        for (side, colour) in [(-1.0, theme.red_paint), (1.0, theme.green_paint)] {
            buoy(drawing, theme, centre.pose_at(along).offset(0.0, side * HALF_WIDTH), colour);
        }
    }
}

pub(super) fn dock(drawing: &mut Drawing, theme: &Theme, centre: &Curve, dock: &Dock) {
    let side = f64::from(dock.side.sign());
    channel(drawing, theme, centre, &[-side]);
    let edge = centre.offset(side * 3.0 * HALF_WIDTH);
    // Along the edge with the land to the right.
    let edge = if side > 0.0 { edge } else { edge.reversed() };
    dredged(drawing, theme, &edge.offset(-HALF_WIDTH));
    drawing.pen(Layer::Inlay, theme.shadow).blurred(0.9).curve(&edge, 1.2);
    drawing.pen(Layer::Paint, theme.kerb).curve(&edge.offset(0.5), 1.0);
    if !drawing.shows(1.4) {
        return;
    }
    berth_corners(drawing, theme, &edge);
    drawing.pen(Layer::Paint, theme.yellow_paint).curve(&edge.offset(0.09), 0.18);
    if drawing.shows(3.0) {
        for pose in drawing.view.poses(&edge, 4.0) {
            fender_and_bollard(drawing, theme, pose);
        }
    }
}

fn berth_corners(drawing: &mut Drawing, theme: &Theme, edge: &Curve) {
    let width = drawing.view.pixel().max(0.1);
    let mut pen = drawing.pen(Layer::Inlay, theme.foam.faded(0.3));
    for (end, inwards) in [(edge.start(), 1.0), (edge.end(), -1.0)] {
        let corner = end.offset(inwards * 0.6, -2.0 * HALF_WIDTH + 1.0);
        pen.line(corner, corner + end.direction * (3.0 * inwards), width);
        pen.line(corner, corner + end.direction.right() * 3.0, width);
    }
}

fn fender_and_bollard(drawing: &mut Drawing, theme: &Theme, edge: Pose) {
    let rubber = theme.glass.darker(0.4);
    drawing.pen(Layer::Steel, rubber).rounded(edge, -0.45..0.45, -0.3..0.02, 0.1);
    let bollard = edge.offset(1.6, 0.52);
    drawing.pen(Layer::Steel, rubber).disc(bollard, 0.17);
    if drawing.shows(12.0) {
        drawing.pen(Layer::Steel, theme.yellow_paint).disc(bollard, 0.09);
    }
}

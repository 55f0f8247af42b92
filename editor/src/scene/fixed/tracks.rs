//! Railways: ballast, sleepers and rails, switches, stations and buffer stops.

use quayside_sim::geom::{Curve, Frame, Pose};
use quayside_sim::level::{Shape, Station};

use crate::scene::{Drawing, Layer, Theme};

/// From the middle of the track to each rail, in cells.
const HALF_GAUGE: f64 = 0.24;
const RAIL_SCALE: f64 = 3.0;
const SLEEPER_SCALE: f64 = 6.0;

pub(super) fn track(drawing: &mut Drawing, theme: &Theme, centre: &Curve) {
    if drawing.shows(1.0) {
        drawing.pen(Layer::Bed, theme.ballast).curve(centre, 1.35);
    }
    if drawing.shows(SLEEPER_SCALE) {
        let view = drawing.view;
        let mut pen = drawing.pen(Layer::Inlay, theme.sleeper);
        for pose in view.poses(centre, if view.scale < 12.0 { 0.5 } else { 1.0 / 3.0 }) {
            pen.slab(pose, -0.06..0.06, -0.43..0.43);
        }
    } else if drawing.shows(RAIL_SCALE) {
        drawing.pen(Layer::Inlay, theme.sleeper.faded(0.3)).curve(centre, 0.86);
    }
    rails(drawing, theme, centre);
}

/// The rails of a level crossing, over a road of this width.
pub(super) fn across_road(drawing: &mut Drawing, theme: &Theme, road: Frame, width: i32) {
    rails(drawing, theme, &Shape::Straight(width).centre_line(Frame::new(road.at, road.heading.right()), 1));
}

fn rails(drawing: &mut Drawing, theme: &Theme, centre: &Curve) {
    let (pixel, apart) = (drawing.view.pixel(), drawing.shows(RAIL_SCALE));
    let mut pen = drawing.pen(Layer::Steel, theme.rail);
    if !apart {
        return pen.curve(centre, 0.9 * pixel);
    }
    for across in [-HALF_GAUGE, HALF_GAUGE] {
        pen.curve(&centre.offset(across), (0.55 * pixel).max(0.06));
    }
}

/// Both tracks, and the motor beside the points.
pub(super) fn switch(drawing: &mut Drawing, theme: &Theme, straight: &Curve, branch: &Curve) {
    track(drawing, theme, straight);
    track(drawing, theme, branch);
    if drawing.shows(SLEEPER_SCALE) {
        let points = straight.start();
        let away = -(branch.end().point - points.point).dot(points.direction.right()).signum();
        drawing.pen(Layer::Steel, theme.rail).slab(points, 0.96..1.04, 0.0..0.6 * away);
        drawing.pen(Layer::Steel, theme.yellow_paint).slab(points, 0.75..1.25, 0.5 * away..0.78 * away);
    }
}

/// Track set in a slab, between safety lines.
pub(super) fn station(drawing: &mut Drawing, theme: &Theme, centre: &Curve, station: &Station) {
    track(drawing, theme, centre);
    if drawing.shows(1.0) {
        drawing.pen(Layer::Bed, theme.concrete.darker(0.08)).curve(centre, 1.36);
    }
    if drawing.shows(SLEEPER_SCALE) {
        for across in [-0.64, 0.64] {
            drawing.pen(Layer::Paint, theme.yellow_paint).curve(&centre.offset(across), 0.08);
        }
    }
    if station.terminus && drawing.shows(RAIL_SCALE) {
        buffer_stop(drawing, theme, centre.end());
    }
}

fn buffer_stop(drawing: &mut Drawing, theme: &Theme, end: Pose) {
    drawing.pen(Layer::Steel, theme.shadow).cast_from(0.4).slab(end, -0.4..0.3, -0.5..0.5);
    drawing.pen(Layer::Steel, theme.chassis).slab(end, -0.2..0.35, -0.34..0.34);
    drawing.pen(Layer::Steel, theme.red_paint).slab(end, -0.42..-0.1, -0.55..0.55);
    drawing.pen(Layer::Steel, theme.white_paint).slab(end, -0.42..-0.1, -0.16..0.16);
}

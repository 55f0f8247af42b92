//! Holding areas, crane rails, and the buildings that vehicles come out of.

use std::ops::Range;

use quayside_sim::geom::{Curve, Pose, Rect};
use quayside_sim::level::{Depot, HoldingArea, Object};

use crate::scene::{Colour, Drawing, Layer, Theme};

const ROOF_DETAIL_SCALE: f64 = 3.0;

/// A slab with a painted place for every long stack.
pub(super) fn holding_area(drawing: &mut Drawing, theme: &Theme, object: &Object, area: &HoldingArea, bounds: Rect) {
    drawing.pen(Layer::Bed, theme.concrete).cells(bounds, 0.0);
    if !drawing.shows(1.4) {
        return;
    }
    let frame = object.frame();
    let Some(shown) = bounds.intersection(drawing.view.cells().grown(1)) else { return };
    let ((along_a, across_a), (along_b, across_b)) = (frame.locate(shown.min), frame.locate(shown.max));
    let along = along_a.min(along_b)..along_a.max(along_b) + 1;
    let across = across_a.min(across_b)..across_a.max(across_b) + 1;
    let point = |along: i32, across: i32| frame.point(along.into(), across.into());
    let rows_show = drawing.shows(3.0);
    let mut pen = drawing.pen(Layer::Paint, theme.white_paint.faded(0.6));
    for line in along.clone().filter(|&line| line > 0 && line % HoldingArea::BAY_LENGTH == 0) {
        pen.line(point(line, across.start), point(line, across.end), 0.1);
    }
    for line in across.filter(|&line| rows_show && line > 0 && line < area.rows) {
        pen.line(point(along.start, line), point(along.end, line), 0.05);
    }
    drawing.pen(Layer::Paint, theme.yellow_paint).frame(bounds, -0.05, 0.1);
}

/// A concrete beam with two rails, and a stop at each end.
pub(super) fn crane_rails(drawing: &mut Drawing, theme: &Theme, centre: &Curve) {
    drawing.pen(Layer::Bed, theme.concrete.darker(0.12)).curve(centre, 1.0);
    if !drawing.shows(2.0) {
        return;
    }
    for across in [-0.3, 0.3] {
        drawing.pen(Layer::Steel, theme.rail).curve(&centre.offset(across), 0.08);
    }
    if drawing.shows(6.0) {
        drawing.pen(Layer::Paint, theme.yellow_paint.faded(0.8)).dashes(centre, 0.1, 0.5, 1.0);
    }
    for end in [centre.start().reversed(), centre.end()] {
        drawing.pen(Layer::Steel, theme.yellow_paint).slab(end, -0.3..0.0, -0.48..0.48);
    }
}

/// A shed with skylights, which hides the trucks inside. `back` is the middle of its back wall.
pub(super) fn depot(drawing: &mut Drawing, theme: &Theme, back: Pose, lanes: f64) {
    let (length, half) = (f64::from(Depot::LENGTH), lanes / 2.0 + 1.0);
    pitched_roof(drawing, theme, theme.depot_roof, back, 0.0..length, half);
    if !drawing.shows(ROOF_DETAIL_SCALE) {
        return;
    }
    for along in [1.0, 3.0, 5.0] {
        for side in [-half, half] {
            let skylight = theme.depot_roof.lighter(0.6);
            drawing.pen(Layer::Roofs, skylight).slab(back, along..along + 0.6, side * 0.25..side * 0.72);
        }
    }
    drawing.pen(Layer::Roofs, theme.local_truck).slab(back, length - 0.22..length, -lanes / 2.0..lanes / 2.0);
}

/// The canopy under which trucks or trains reach the map, with chevrons that point into the port.
pub(super) fn gate(drawing: &mut Drawing, theme: &Theme, back: Pose, width: f64) {
    let (length, half) = (f64::from(Depot::LENGTH), width / 2.0 + 0.45);
    pitched_roof(drawing, theme, theme.portal_roof, back, 0.0..length, half);
    if !drawing.shows(ROOF_DETAIL_SCALE) {
        return;
    }
    let size = (half * 0.55).min(1.2);
    for along in [2.2, 3.8, 5.4] {
        let tip = Pose { point: back.offset(along, 0.0), ..back };
        drawing.pen(Layer::Roofs, theme.white_paint.faded(0.9)).chevron(tip, size, 0.24);
    }
    let stripes = (half * 2.0).round() * 2.0 + 1.0;
    for (stripe, colour) in (0..stripes as u32).zip([theme.red_paint, theme.white_paint].into_iter().cycle()) {
        let across = |stripe: u32| (f64::from(stripe) / stripes * 2.0 - 1.0) * half;
        drawing.pen(Layer::Roofs, colour).slab(back, length - 0.26..length, across(stripe)..across(stripe + 1));
    }
}

fn pitched_roof(drawing: &mut Drawing, theme: &Theme, colour: Colour, ridge: Pose, along: Range<f64>, half: f64) {
    if !drawing.shows(ROOF_DETAIL_SCALE / 2.0) {
        return drawing.pen(Layer::Roofs, colour).slab(ridge, along, -half..half);
    }
    let eaves = along.start - 0.25..along.end + 0.2;
    drawing.pen(Layer::VehicleShadow, theme.shadow).cast_from(1.3).slab(ridge, eaves, -half - 0.2..half + 0.2);
    drawing.pen(Layer::Roofs, colour.darker(0.25)).slab(ridge, along.clone(), -half..half);
    let right = ridge.direction.right();
    let sunny = if right.x + right.y < 0.0 { 1.0 } else { -1.0 };
    for (side, slope) in [(sunny, colour.lighter(0.12)), (-sunny, colour.darker(0.08))] {
        drawing.pen(Layer::Roofs, slope).slab(
            ridge,
            along.start + 0.08..along.end - 0.08,
            side * 0.02..side * (half - 0.08),
        );
    }
    if drawing.shows(8.0) {
        let mut pen = drawing.pen(Layer::Roofs, Colour::BLACK.faded(0.1));
        for seam in 1..(2.0 * (along.end - along.start)) as u32 {
            let along = along.start + f64::from(seam) / 2.0;
            pen.line(ridge.offset(along, -half), ridge.offset(along, half), 0.05);
        }
    }
}

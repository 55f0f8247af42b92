//! Overlays that explain the design: paths, occupied cells, crane reach and a junction's links.

use quayside_sim::geom::{Curve, Pose};
use quayside_sim::lanes::{Link, LinkKind};
use quayside_sim::level::{Ground, Role, Way};
use quayside_sim::network::{JunctionPlan, Placed};

use super::{Colour, Drawing, Layer, Overlays, Theme};

pub(super) fn overlays(drawing: &mut Drawing, theme: &Theme, overlays: Overlays, placed: &Placed) {
    if overlays.cells {
        cells(drawing, placed, if placed.overlapped { theme.bad } else { theme.accent });
    }
    if overlays.reach {
        reach(drawing, theme, placed);
    }
    if overlays.paths {
        paths(drawing, &placed.ways, theme.path);
    }
}

fn cells(drawing: &mut Drawing, placed: &Placed, colour: Colour) {
    let pixel = drawing.view.pixel();
    for space in placed.spaces.iter().filter(|space| space.ground != Ground::IsWater) {
        drawing.pen(Layer::Overlay, colour.faded(0.28)).cells(space.cells, 0.0);
        if drawing.shows(3.0) {
            drawing.pen(Layer::Overlay, colour.faded(0.7)).frame(space.cells, -pixel, pixel);
        }
    }
}

pub(super) fn reach(drawing: &mut Drawing, theme: &Theme, placed: &Placed) {
    let Some(cells) = placed.object.reach() else { return };
    let pixel = drawing.view.pixel();
    drawing.pen(Layer::Overlay, theme.reach.faded(0.2)).cells(cells, 0.0);
    drawing.pen(Layer::Overlay, theme.reach).frame(cells, 0.0, 1.5 * pixel);
}

/// Thin lines, with arrowheads once they are far enough apart.
pub(super) fn paths(drawing: &mut Drawing, ways: &[Way], colour: Colour) {
    let view = drawing.view;
    let width = (0.12 * view.scale).clamp(0.5, 1.6) * view.pixel();
    let head = (0.55 * view.scale).clamp(5.0, 10.0) * view.pixel();
    let mut pen = drawing.pen(Layer::Overlay, colour);
    for way in ways {
        let (curve, is_link) = (&way.path.curve, matches!(way.role, Role::Link { .. }));
        if is_link && view.scale < 2.0 {
            continue;
        }
        pen.curve(curve, width);
        if is_link || way.role == Role::Gantry || view.scale < 3.0 {
            continue;
        }
        // Ahead of the middle, so that the two directions of one track point away from each other.
        for distance in view.steps(curve, (110.0 * view.pixel()).max(6.0)) {
            pen.arrowhead(curve.pose_at(distance + head * 1.2), head, head * 0.85);
        }
    }
}

/// A junction's links in the colours of the lane groups that they come from. Secondary and repair links are dashed.
pub(super) fn links<'a>(
    drawing: &mut Drawing,
    theme: &Theme,
    plan: &JunctionPlan,
    links: impl Iterator<Item = (&'a Link, &'a Curve)>,
) {
    let width = (0.13 * drawing.view.scale).clamp(1.2, 4.0) * drawing.view.pixel();
    for (link, curve) in links {
        let colour = plan.rules.group(link.from).map_or(theme.path, |group| theme.lane_group(group));
        let width = if link.kind == LinkKind::Explicit { width * 1.6 } else { width };
        let casing = Colour::BLACK.faded(0.45);
        for (colour, width) in [(casing, width + 1.5 * drawing.view.pixel()), (colour, width)] {
            let mut pen = drawing.pen(Layer::Marks, colour);
            match link.kind {
                LinkKind::Primary | LinkKind::Explicit => pen.curve(curve, width),
                LinkKind::Secondary => pen.dashes(curve, width, 0.42, 0.7),
                LinkKind::Repair => pen.dashes(curve, width, 0.14, 0.34),
            }
        }
    }
    for (lane, _) in plan.rules.lanes() {
        let (mouth, enters) = (plan.mouth(lane), plan.rules.arms[lane.arm].entering().any(|cell| cell == lane.cell));
        let Some(group) = plan.rules.group(lane) else { continue };
        let mut pen = drawing.pen(Layer::Marks, theme.lane_group(group));
        if enters {
            pen.disc(mouth.point, 0.24);
        } else {
            pen.arrowhead(Pose { point: mouth.offset(-0.6, 0.0), ..mouth.reversed() }, 0.66, 0.6);
        }
    }
}

//! Junctions: asphalt between rounded kerbs, stop lines and lane arrows.

use quayside_sim::geom::{Curve, Heading, Point, Pose, Rect, Turn};
use quayside_sim::lanes::{Hand, LinkKind};
use quayside_sim::level::{End, Shape};
use quayside_sim::network::{JunctionPlan, Network, Placed};

use super::roads::{self, ARROW_SCALE, KERB, KERB_SCALE, LINE, LINE_SCALE, SHOULDER};
use crate::scene::drawing::{Form, corners};
use crate::scene::{Drawing, Layer, Theme};

pub(super) fn draw(drawing: &mut Drawing, theme: &Theme, network: &Network, placed: &Placed) {
    let Some(plan) = &placed.junction else { return pad(drawing, theme, placed.bounds) };
    if !drawing.shows(KERB_SCALE / 2.0) {
        let (colour, centre) = (roads::far_asphalt(drawing, theme), placed.bounds.centre());
        let half = Point::new(f64::from(placed.bounds.width()) / 2.0, 0.0);
        let width = f64::from(placed.bounds.height()) * 0.7;
        return drawing.pen(Layer::Asphalt, colour).line(centre - half, centre + half, width);
    }
    if plan.arms.iter().all(|arm| arm.frame.heading == plan.arms[0].frame.heading) {
        pad(drawing, theme, placed.bounds);
    } else {
        between_kerbs(drawing, theme, &kerbs(&plan.arms, placed.bounds.centre()));
    }
    // Only a U-turn can stray beyond the kerbs.
    for way in placed.ways.iter().filter(|way| way.path.end.heading == way.path.start.heading.opposite()) {
        roads::asphalt(drawing, theme, &way.path.curve, 1.0);
    }
    if drawing.shows(LINE_SCALE) {
        plan.arms.iter().for_each(|arm| median_noses(drawing, theme, arm));
    }
    if !drawing.shows(ARROW_SCALE) {
        return;
    }
    if has_side_road(plan) {
        approaches(drawing, theme, network, plan);
    } else {
        guide_lines(drawing, theme, network.hand(), plan, placed);
    }
}

/// Without one, it is a bend, a taper, a fork or a crossover, where the road just goes on.
fn has_side_road(plan: &JunctionPlan) -> bool {
    let crosses = |arm: &End| arm.frame.heading.vector().dot(plan.arms[0].frame.heading.vector()) == 0.0;
    plan.arms.len() > 2 && plan.arms.iter().any(crosses)
}

/// Short dashes on the far side of each main link, which carry the lanes through.
fn guide_lines(drawing: &mut Drawing, theme: &Theme, hand: Hand, plan: &JunctionPlan, placed: &Placed) {
    let far_side = if hand == Hand::Right { -0.5 } else { 0.5 };
    let mut pen = drawing.pen(Layer::Paint, theme.white_paint.faded(0.7));
    for (link, way) in plan.routing.links.iter().zip(&placed.ways) {
        if matches!(link.kind, LinkKind::Primary | LinkKind::Explicit) && link.from.arm != link.to.arm {
            pen.dashes(&way.path.curve.offset(far_side), LINE, 0.4, 1.0);
        }
    }
}

/// A junction with no way through is a place to turn round.
fn pad(drawing: &mut Drawing, theme: &Theme, cells: Rect) {
    let (min, max) = corners(cells);
    let origin = Pose { point: Point::default(), direction: Heading::East.vector() };
    let asphalt = roads::far_asphalt(drawing, theme);
    for (layer, colour, margin) in [(Layer::Bed, theme.kerb, SHOULDER + KERB), (Layer::Asphalt, asphalt, SHOULDER)] {
        let (along, across) = (min.x - margin..max.x + margin, min.y - margin..max.y + margin);
        drawing.pen(layer, colour).rounded(origin, along, across, 1.0 + margin);
    }
}

/// The kerb from each arm to the next, clockwise.
fn kerbs(arms: &[End], centre: Point) -> Vec<Curve> {
    let edge = |arm: &End, share: f64| arm.frame.pose(0.0, f64::from(arm.width()) * share);
    let bearing = |arm: &End| {
        let from_centre = edge(arm, 0.5).point - centre;
        from_centre.y.atan2(from_centre.x)
    };
    let mut arms: Vec<&End> = arms.iter().collect();
    arms.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let next = arms.iter().cycle().skip(1);
    arms.iter().zip(next).map(|(arm, next)| kerb(edge(arm, 0.0), edge(next, 1.0).reversed())).collect()
}

/// The widest curve between two poses, as the junction's own links take, so that the kerb stays clear of them.
fn kerb(from: Pose, to: Pose) -> Curve {
    /// Arms that touch still need a corner to turn.
    const LEAST: f64 = 1e-3;
    let offset = to.point - from.point;
    let (ahead, across) = (offset.dot(from.direction).max(LEAST), offset.dot(from.direction.right()));
    let (turn, gap) = (if across > LEAST { Turn::Right } else { Turn::Left }, across.abs().max(LEAST));
    let start = Curve::from(from);
    match from.direction.dot(to.direction).round() as i32 {
        1 if gap <= ahead => start.s_bend(ahead, across),
        1 => start.quarter(ahead / 2.0, turn).line(gap - ahead).quarter(ahead / 2.0, turn.opposite()),
        0 => start.line(ahead - ahead.min(gap)).quarter(ahead.min(gap), turn).line(gap - ahead.min(gap)),
        _ => {
            let radius = (gap / 2.0).min(1.0);
            start.quarter(radius, turn).line(gap - 2.0 * radius).quarter(radius, turn)
        }
    }
}

fn between_kerbs(drawing: &mut Drawing, theme: &Theme, kerbs: &[Curve]) {
    let (view, colour) = (drawing.view, roads::far_asphalt(drawing, theme));
    let mut outline: Vec<Point> = kerbs.iter().flat_map(|kerb| view.trace(kerb)).collect();
    outline.dedup_by(|a, b| (*a - *b).length() < 0.01);
    drawing.pen(Layer::Asphalt, colour).shape(Form::Concave, outline);
    for kerb in kerbs.iter().filter(|kerb| view.scale >= KERB_SCALE && kerb.length() > 0.1) {
        drawing.pen(Layer::Bed, theme.kerb).curve(kerb, 2.0 * (SHOULDER + KERB));
        drawing.pen(Layer::Asphalt, colour).curve(kerb, 2.0 * SHOULDER);
        if drawing.shows(LINE_SCALE) {
            drawing.pen(Layer::Paint, theme.white_paint.faded(0.8)).curve(kerb, LINE);
        }
    }
}

/// Rounds off each median where it meets the junction.
fn median_noses(drawing: &mut Drawing, theme: &Theme, arm: &End) {
    let Some(lanes) = &arm.lanes else { return };
    let (mouth, mut left) = (arm.frame.pose(0.0, 0.0), 0.0);
    for band in lanes.strips().chunk_by(|a, b| a.lane().is_some() == b.lane().is_some()) {
        let right = left + band.len() as f64;
        if band[0].lane().is_none() {
            for (layer, colour, inset) in [(Layer::Inlay, theme.kerb, 0.0), (Layer::Paint, theme.median, 0.1)] {
                let across = left + SHOULDER + inset..right - SHOULDER - inset;
                drawing.pen(layer, colour).rounded(mouth, -0.5..0.45 - inset, across, 0.36 - inset);
            }
        }
        left = right;
    }
}

/// A stop line for each entering lane, and its arrows: on the road if that is straight, or else just inside.
fn approaches(drawing: &mut Drawing, theme: &Theme, network: &Network, plan: &JunctionPlan) {
    for (&lane, &arrows) in &plan.routing.arrows {
        let mouth = plan.mouth(lane);
        drawing.pen(Layer::Paint, theme.white_paint).slab(mouth, -0.2..-0.04, -0.52..0.52);
        let frame = plan.arms[lane.arm].frame;
        let straight_road = |back: i32| {
            let object = network.object_at(frame.cell(-back, lane.cell as i32)).map(|id| &network[id].object);
            object.is_some_and(|it| matches!(it.shape(), Shape::Straight(2..)) && it.kind.speed().is_some())
        };
        let along = if (1..=3).all(straight_road) { -1.6 } else { 1.05 };
        roads::painted_arrows(drawing, theme.white_paint, Pose { point: mouth.offset(along, 0.0), ..mouth }, arrows);
    }
}

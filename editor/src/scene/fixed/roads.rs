//! Asphalt and what is painted on it: roads, loading areas and level crossings.

use quayside_sim::geom::{Curve, Pose, Turn};
use quayside_sim::lanes::{Arrow, Arrows, CrossSection, Direction, Strip};
use quayside_sim::level::{LoadingArea, Object, Role, Way};

use crate::scene::drawing::Form;
use crate::scene::{Colour, Drawing, Layer, Theme};

/// Asphalt beyond the edge line, in cells.
pub(super) const SHOULDER: f64 = 0.14;
/// The kerb beyond that.
pub(super) const KERB: f64 = 0.16;
/// The width of a painted line.
pub(super) const LINE: f64 = 0.07;
/// The pixels a cell from which kerbs and medians show, then lines, then dashes and arrows.
pub(super) const KERB_SCALE: f64 = 1.4;
pub(super) const LINE_SCALE: f64 = 2.5;
pub(super) const ARROW_SCALE: f64 = 4.5;

/// A road's lanes along its centre line. The edge on the `open` side may be crossed, so it is dashed.
pub(super) fn carriageway(
    drawing: &mut Drawing,
    theme: &Theme,
    centre: &Curve,
    lanes: &CrossSection,
    open: Option<Turn>,
) {
    let width = f64::from(lanes.width());
    asphalt(drawing, theme, centre, width);
    if !drawing.shows(KERB_SCALE) {
        return;
    }
    let at = |across: f64| centre.offset(across - width / 2.0);
    inlays(drawing, theme, lanes, at);
    if !drawing.shows(LINE_SCALE) {
        return;
    }
    for (side, across) in [(Turn::Left, 0.0), (Turn::Right, width)] {
        let mut pen = drawing.pen(Layer::Paint, theme.white_paint.faded(0.8));
        if open == Some(side) { pen.dashes(&at(across), LINE, 0.5, 1.0) } else { pen.curve(&at(across), LINE) }
    }
    for (pair, across) in lanes.strips().windows(2).zip(1..) {
        divider(drawing, theme, &at(f64::from(across)), pair[0], pair[1]);
    }
}

pub(super) fn asphalt(drawing: &mut Drawing, theme: &Theme, centre: &Curve, width: f64) {
    if drawing.shows(KERB_SCALE) {
        drawing.pen(Layer::Bed, theme.kerb).curve(centre, width + 2.0 * (SHOULDER + KERB));
    }
    let (colour, least) = (far_asphalt(drawing, theme), drawing.view.pixel());
    drawing.pen(Layer::Asphalt, colour).curve(centre, (width + 2.0 * SHOULDER).max(least));
}

/// Without its kerbs, dark asphalt would vanish into dark land.
pub(super) fn far_asphalt(drawing: &Drawing, theme: &Theme) -> Colour {
    if drawing.shows(KERB_SCALE) { theme.asphalt } else { theme.distant_road }
}

/// Medians and reserved lanes. Neighbours of one sort make one band.
fn inlays(drawing: &mut Drawing, theme: &Theme, lanes: &CrossSection, at: impl Fn(f64) -> Curve) {
    let sort = |strip: &Strip| strip.lane().map(|lane| lane.reserved);
    let mut left = 0.0;
    for band in lanes.strips().chunk_by(|a, b| sort(a) == sort(b)) {
        let width = band.len() as f64;
        let middle = left + width / 2.0;
        match sort(&band[0]) {
            None => {
                drawing.pen(Layer::Inlay, theme.kerb).curve(&at(middle), width - 2.0 * SHOULDER);
                drawing.pen(Layer::Paint, theme.median).curve(&at(middle), width - 2.0 * SHOULDER - 0.2);
            }
            Some(true) => drawing.pen(Layer::Inlay, theme.reserved_lane).curve(&at(middle), width),
            Some(false) => {}
        }
        left += width;
    }
}

/// The line between two strips: yellow against oncoming traffic, and dashed where the lanes are alike.
fn divider(drawing: &mut Drawing, theme: &Theme, curve: &Curve, left: Strip, right: Strip) {
    let white = theme.white_paint.faded(0.8);
    match (left.lane(), right.lane()) {
        (None, None) => {}
        (Some(left), Some(right)) if left.direction != right.direction => {
            let width = (LINE * 1.2).max(0.6 * drawing.view.pixel());
            drawing.pen(Layer::Paint, theme.yellow_paint.faded(0.95)).curve(curve, width);
        }
        (Some(left), Some(right)) if left == right && drawing.shows(ARROW_SCALE) => {
            drawing.pen(Layer::Paint, white).dashes(curve, LINE, 1.0, 2.5);
        }
        (Some(left), Some(right)) if left == right => drawing.pen(Layer::Paint, white.faded(0.8)).curve(curve, LINE),
        _ => drawing.pen(Layer::Paint, white).curve(curve, LINE),
    }
}

/// Shows which way each lane runs, clear of the arrows that junctions paint near the ends.
pub(super) fn direction_arrows(drawing: &mut Drawing, theme: &Theme, centre: &Curve, lanes: &CrossSection) {
    if !drawing.shows(ARROW_SCALE) || centre.length() < 12.0 {
        return;
    }
    for (cell, lane) in lanes.lanes() {
        let curve = centre.offset(cell as f64 + 0.5 - f64::from(lanes.width()) / 2.0);
        for pose in drawing.view.poses(&curve, 30.0) {
            let pose = if lane.direction == Direction::Forward { pose } else { pose.reversed() };
            painted_arrows(drawing, theme.white_paint.faded(0.55), pose, Arrows::STRAIGHT);
        }
    }
}

/// The arrows of one lane, 1.8 cells long, round a pose. A lane with none gets a cross.
pub(super) fn painted_arrows(drawing: &mut Drawing, colour: Colour, pose: Pose, arrows: Arrows) {
    const STEM: f64 = 0.09;
    let mut pen = drawing.pen(Layer::Paint, colour);
    if arrows.is_empty() {
        pen.line(pose.offset(-0.6, -0.3), pose.offset(0.6, 0.3), STEM);
        return pen.line(pose.offset(-0.6, 0.3), pose.offset(0.6, -0.3), STEM);
    }
    // A lone turn starts from the other side of the lane, which leaves room for its head.
    let lean = |arrow| if arrows.contains(arrow) { 0.1 } else { 0.0 };
    let stem = lean(Arrow::Left) - lean(Arrow::Right);
    let fork = if arrows.contains(Arrow::Straight) { -0.55 } else { -0.1 };
    for arrow in arrows.iter() {
        let tail = pose.offset(-0.9, stem);
        let side = match arrow {
            Arrow::Left => -1.0,
            Arrow::Right => 1.0,
            Arrow::Straight => {
                pen.line(tail, pose.offset(0.3, stem), STEM);
                pen.arrowhead(Pose { point: pose.offset(0.9, stem), ..pose }, 0.62, 0.34);
                continue;
            }
        };
        let direction = pose.direction * 0.6 + pose.direction.right() * (side * 0.8);
        let tip = Pose { point: pose.offset(fork + 0.6, side * 0.44), direction };
        pen.shape(Form::Line(STEM), [tail, pose.offset(fork, stem), tip.offset(-0.36, 0.0), tip.offset(-0.2, 0.0)]);
        pen.arrowhead(tip, 0.3, 0.34);
    }
}

pub(super) fn loading_area(drawing: &mut Drawing, theme: &Theme, object: &Object, area: &LoadingArea, ways: &[Way]) {
    let centre = object.shape().centre_line(object.frame(), object.width());
    carriageway(drawing, theme, &centre, &area.lanes, Some(area.side));
    direction_arrows(drawing, theme, &centre, &area.lanes);
    let (taper, side) = (f64::from(LoadingArea::TAPER), f64::from(area.side.sign()));
    let lay_by = Curve::from(object.frame().pose(0.0, f64::from(area.kerb_cell()) + 0.5))
        .s_bend(taper, side)
        .line(f64::from(area.length) - 2.0 * taper)
        .s_bend(taper, -side);
    asphalt(drawing, theme, &lay_by, 1.0);
    if !drawing.shows(LINE_SCALE) {
        return;
    }
    drawing.pen(Layer::Paint, theme.white_paint.faded(0.8)).curve(&lay_by.offset(side / 2.0), LINE);
    for bay in ways.iter().filter(|way| way.role == Role::Bay) {
        stand(drawing, theme, bay.path.curve.end());
    }
}

/// The hatched box in which a truck stands, behind the place where its front stops.
fn stand(drawing: &mut Drawing, theme: &Theme, front: Pose) {
    const LENGTH: f64 = 5.6;
    const HALF: f64 = 0.4;
    let hatched = drawing.shows(ARROW_SCALE);
    drawing.pen(Layer::Inlay, theme.yellow_paint.faded(0.16)).slab(front, -LENGTH..0.0, -HALF..HALF);
    let mut pen = drawing.pen(Layer::Paint, theme.yellow_paint);
    let corners = [(0.0, -HALF), (0.0, HALF), (-LENGTH, HALF), (-LENGTH, -HALF)];
    pen.shape(Form::Loop(LINE), corners.map(|(along, across)| front.offset(along, across)));
    for stripe in (0..7).filter(|_| hatched) {
        let along = -f64::from(stripe) * 2.0 * HALF;
        pen.line(front.offset(along, -HALF), front.offset(along - 2.0 * HALF, HALF), LINE * 0.7);
    }
}

/// The road of a level crossing, with a stop line and a raised barrier on each side of the track.
pub(super) fn crossing(drawing: &mut Drawing, theme: &Theme, centre: &Curve, lanes: &CrossSection) {
    let half = f64::from(lanes.width()) / 2.0;
    asphalt(drawing, theme, centre, 2.0 * half);
    if !drawing.shows(LINE_SCALE) {
        return;
    }
    let middle = centre.pose_at(0.5);
    drawing.pen(Layer::Inlay, theme.concrete).slab(middle, -0.5..0.5, -half - SHOULDER..half + SHOULDER);
    for (cell, lane) in lanes.lanes() {
        let along = if lane.direction == Direction::Forward { -0.95 } else { 0.95 };
        let left = cell as f64 - half;
        drawing.pen(Layer::Steel, theme.white_paint).slab(middle, along - 0.08..along + 0.08, left..left + 1.0);
    }
    for pose in [middle, middle.reversed()] {
        for (part, colour) in (0..5).zip([theme.red_paint, theme.white_paint].into_iter().cycle()) {
            let along = -0.9 - f64::from(part) * 0.3;
            drawing.pen(Layer::Steel, colour).slab(pose, along - 0.3..along, half + 0.42..half + 0.58);
        }
        drawing.pen(Layer::Steel, theme.chassis).disc(pose.offset(-0.85, half + 0.5), 0.17);
    }
}

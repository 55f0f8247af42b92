//! Cranes from above: two girders across their whole reach, a trolley that runs on them, and the spreader under it.

use std::ops::Range;

use quayside_sim::dispatch::CraneView;
use quayside_sim::geom::{Cell, Point, Pose};
use quayside_sim::level::Mode;
use quayside_sim::world::World;

use super::states::no_entry_sign;
use super::{Body, Running, containers};
use crate::scene::drawing::Form;
use crate::scene::pen::SUN;
use crate::scene::{Colour, Drawing, Layer, Theme};

/// The pixels a cell from which a crane is more than a bar, and from which it has its small parts.
const FRAME_SCALE: f64 = 2.0;
const DETAIL_SCALE: f64 = 7.0;
const HALF_LENGTH: f64 = CraneView::LENGTH / 2.0;
/// The cells by which its shadow may reach into view.
const MARGIN: f64 = 8.0;

impl Running<'_> {
    pub(super) fn draw_cranes(&self, drawing: &mut Drawing) {
        for crane in lowest_first(self.world, self.back) {
            let (at, reach) = (crane.pose.point, f64::from(crane.reach_left.max(crane.reach_right)));
            if drawing.view.meets(at, at, reach + MARGIN) {
                self.draw_crane(drawing, &crane);
            }
        }
    }

    fn draw_crane(&self, drawing: &mut Drawing, crane: &CraneView) {
        let gantry = Gantry::new(crane, self.theme, self.faces_left(crane));
        if crane.halted {
            no_entry_sign(drawing, self.theme, crane.pose.point);
        }
        if !drawing.shows(FRAME_SCALE) {
            let half = gantry.gauge.max(0.6 * drawing.view.pixel());
            return drawing.pen(Layer::Cranes, gantry.colour).slab(gantry.pose, -half..half, gantry.span);
        }
        gantry.shadow(drawing);
        gantry.carriage(drawing);
        self.draw_hook(drawing, crane, gantry.height);
        gantry.girders(drawing);
        gantry.trolley(drawing, crane.spreader);
        if crane.quay {
            gantry.boom_gear(drawing);
        }
    }

    /// Whether the water, or failing that the shorter reach, is on its left.
    fn faces_left(&self, crane: &CraneView) -> bool {
        let built = self.world.built();
        let is_water = |across: i32| {
            let object = built.object_at(Cell::containing(crane.pose.offset(0.0, across.into())));
            object.is_some_and(|id| built[id].object.kind.mode() == Some(Mode::Water))
        };
        if crane.quay { (-crane.reach_left..0).any(is_water) } else { crane.reach_left < crane.reach_right }
    }

    /// The spreader and its container. Their shadow draws away from them as they rise.
    fn draw_hook(&self, drawing: &mut Drawing, crane: &CraneView, height: f64) {
        let mut spreader = Body { pose: Pose { point: crane.spreader, ..crane.pose }, half: 1.85, opacity: 1.0 };
        if let Some(lifted) = crane.lifted() {
            spreader = containers::top_of(&lifted);
            let rise = 0.4 + (1.0 - crane.lowered) * height * 0.6;
            let mut shadow = drawing.pen(Layer::CraneShadow, self.theme.shadow).cast_from(rise);
            shadow.slab(lifted.pose, -spreader.half..spreader.half, -containers::HALF_WIDTH..containers::HALF_WIDTH);
            self.draw_containers(drawing, Layer::Cranes, &mut [lifted], 1.0);
        }
        if drawing.shows(DETAIL_SCALE / 2.0) {
            let Body { pose, half, .. } = spreader;
            let mut pen = drawing.pen(Layer::Cranes, self.theme.spreader);
            pen.slab(pose, -half..half, -0.07..0.07);
            [-half, half].into_iter().for_each(|end| pen.slab(pose, end - 0.08..end + 0.08, -0.43..0.43));
        }
    }
}

/// Quay cranes stand taller than the others.
pub(super) fn lowest_first(world: &World, back: f64) -> Vec<CraneView> {
    let mut cranes = world.cranes(back);
    cranes.sort_by_key(|crane| crane.quay);
    cranes
}

/// All of a crane that can be clicked, with half its width.
pub(super) fn body(crane: &CraneView) -> (Body, f64) {
    let (left, right) = (f64::from(crane.reach_left), f64::from(crane.reach_right));
    let pose = Pose { point: crane.pose.offset(0.0, (right - left) / 2.0), ..crane.pose };
    (Body { pose, half: HALF_LENGTH, opacity: 1.0 }, (left + right) / 2.0 + 0.7)
}

/// A crane's steelwork, measured from a pose that has the water, or the shorter reach, on its left.
struct Gantry {
    pose: Pose,
    /// From one end of the girders to the other.
    span: Range<f64>,
    /// From its middle to each girder.
    gauge: f64,
    height: f64,
    quay: bool,
    colour: Colour,
    theme: &'static Theme,
}

impl Gantry {
    const GIRDER: f64 = 0.36;

    fn new(crane: &CraneView, theme: &'static Theme, faces_left: bool) -> Gantry {
        let (pose, near, far) = match faces_left {
            true => (crane.pose, crane.reach_left, crane.reach_right),
            false => (crane.pose.reversed(), crane.reach_right, crane.reach_left),
        };
        let (gauge, height, colour) =
            if crane.quay { (0.8, 6.0, theme.quay_crane) } else { (1.25, 3.2, theme.yard_crane) };
        let colour = if crane.halted { theme.halted_crane } else { colour };
        let span = -f64::from(near) - 0.7..f64::from(far) + 0.7;
        Gantry { pose, span, gauge, height, quay: crane.quay, colour, theme }
    }

    fn girder_lines(&self) -> [(Point, Point); 2] {
        [-self.gauge, self.gauge]
            .map(|along| (self.pose.offset(along, self.span.start), self.pose.offset(along, self.span.end)))
    }

    fn shadow(&self, drawing: &mut Drawing) {
        let mut pen = drawing.pen(Layer::CraneShadow, self.theme.shadow.faded(0.7)).blurred(0.25);
        let cast = SUN * self.height;
        for (from, to) in self.girder_lines() {
            pen.line(from + cast, to + cast, 0.42);
        }
        for side in [-1.0, 1.0] {
            pen.line(self.pose.offset(side * 1.6, 0.0), self.pose.offset(side * self.gauge, 0.0) + cast, 0.4);
        }
    }

    /// A steel beam: dark at its edges, so that it stands out against any ground.
    fn beam(&self, drawing: &mut Drawing, from: Point, to: Point, width: f64) {
        let pixel = drawing.view.pixel();
        let edge = (0.8 * pixel).max(0.05);
        drawing.pen(Layer::Cranes, self.colour.darker(0.5)).line(from, to, width + edge);
        drawing.pen(Layer::Cranes, self.colour).line(from, to, (width - edge).max(pixel));
    }

    fn tie(&self, drawing: &mut Drawing, across: f64, half: f64, width: f64) {
        self.beam(drawing, self.pose.offset(-half, across), self.pose.offset(half, across), width);
    }

    /// What stands on the rails.
    fn carriage(&self, drawing: &mut Drawing) {
        let mut pen = drawing.pen(Layer::Cranes, self.theme.chassis);
        for side in [-1.0, 1.0] {
            pen.slab(self.pose, side * 1.05..side * HALF_LENGTH, -0.46..0.46);
        }
        self.tie(drawing, 0.0, HALF_LENGTH - 0.12, 0.56);
    }

    fn girders(&self, drawing: &mut Drawing) {
        let half = self.gauge + Gantry::GIRDER / 2.0;
        for end in [self.span.start, self.span.end] {
            self.tie(drawing, end, if self.quay { half } else { half + 0.3 }, 0.4);
        }
        for (from, to) in self.girder_lines() {
            self.beam(drawing, from, to, Gantry::GIRDER);
            if drawing.shows(2.0 * DETAIL_SCALE) {
                drawing.pen(Layer::Cranes, self.colour.darker(0.3)).line(from, to, 0.05);
            }
        }
    }

    /// An open frame, which leaves the container in sight, and the driver's cab.
    fn trolley(&self, drawing: &mut Drawing, spreader: Point) {
        let across = (spreader - self.pose.point).dot(self.pose.direction.right());
        let (pose, half) = (Pose { point: self.pose.offset(0.0, across), ..self.pose }, self.gauge + 0.24);
        let colour = if self.quay { self.theme.white_paint } else { self.theme.trolley };
        let mut pen = drawing.pen(Layer::Cranes, colour);
        for side in [-1.0, 1.0] {
            pen.slab(pose, side * (half - 0.48)..side * half, -0.66..0.66);
            pen.slab(pose, -half..half, side * 0.52..side * 0.68);
        }
        if drawing.shows(DETAIL_SCALE) {
            drawing.pen(Layer::Cranes, colour).rounded(pose, -0.34..0.34, 0.6..1.25, 0.1);
            drawing.pen(Layer::Cranes, self.theme.glass).slab(pose, -0.25..0.25, 0.7..0.9);
        }
    }

    /// A quay crane's machinery house, and the stays that hold its boom from a mast over the rails.
    fn boom_gear(&self, drawing: &mut Drawing) {
        let (house, back) = (self.theme.outside_truck, self.span.end - 0.1..self.span.end + 1.7);
        drawing.pen(Layer::CraneShadow, self.theme.shadow).cast_from(self.height).slab(
            self.pose,
            -1.3..1.3,
            back.clone(),
        );
        drawing.pen(Layer::Cranes, house.darker(0.4)).slab(self.pose, -1.36..1.36, back.start - 0.06..back.end + 0.06);
        drawing.pen(Layer::Cranes, house).slab(self.pose, -1.3..1.3, back.clone());
        if !drawing.shows(DETAIL_SCALE / 2.0) {
            return;
        }
        drawing.pen(Layer::Cranes, self.colour).slab(self.pose, -1.3..1.3, back.end - 0.5..back.end - 0.25);
        for side in [-1.0, 1.0] {
            let at = |along: f64, across: f64| self.pose.offset(side * along, across);
            let stay = [at(self.gauge, self.span.start * 0.8), at(0.3, 0.0), at(self.gauge, self.span.end)];
            drawing.pen(Layer::Cranes, self.theme.white_paint.faded(0.9)).shape(Form::Line(0.07), stay);
        }
        self.tie(drawing, 0.0, 0.45, 0.45);
    }
}

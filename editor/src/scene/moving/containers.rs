//! Containers in their destinations' colours. A stack leans a little to the north-west, so that its sides show its tiers.

use quayside_sim::dispatch::StackView;
use quayside_sim::geom::{Point, Pose};
use quayside_sim::level::Kind;
use quayside_sim::network::{ObjectId, Placed};

use super::{Body, Running};
use crate::scene::drawing::Form;
use crate::scene::pen::SUN;
use crate::scene::{Colour, Drawing, Layer, View};

pub(super) const HALF_WIDTH: f64 = 0.41;
/// How far each tier stands from the one under it.
const LEAN: Point = Point::new(-0.05, -0.085);
/// The pixels a cell from which a stack has sides and a shadow, then tiers and a rim, then ribs.
const SIDE_SCALE: f64 = 4.5;
const TIER_SCALE: f64 = 12.0;
const RIB_SCALE: f64 = 18.0;
/// The cells by which a stack or its shadow may reach beyond its place.
const MARGIN: i32 = 3;

impl Running<'_> {
    /// The holding areas whose stacks may show in a view, from the back to the front.
    pub(crate) fn holding_areas(&self, view: &View) -> Vec<ObjectId> {
        let built = self.world.built();
        let in_sight = view.cells().grown(MARGIN);
        let shows =
            |it: &Placed| matches!(it.object.kind, Kind::HoldingArea(_)) && it.bounds.intersection(in_sight).is_some();
        let mut areas: Vec<_> = built.terminal_parts().filter(|(_, placed)| shows(placed)).map(|(id, _)| id).collect();
        areas.sort_by_key(|&id| (built[id].bounds.min.y, built[id].bounds.min.x));
        areas
    }

    pub(crate) fn draw_stacks(&self, drawing: &mut Drawing, areas: &[ObjectId]) {
        for &area in areas {
            let mut stacks = self.world.stacks(area);
            stacks.retain(|stack| drawing.view.meets(stack.pose.point, stack.pose.point, f64::from(MARGIN) + 2.0));
            if drawing.shows(SIDE_SCALE) {
                stacks.iter().for_each(|stack| self.shadow(drawing, stack));
            }
            self.draw_containers(drawing, Layer::Stacks, &mut stacks, 1.0);
        }
    }

    /// Draws stacks that all lie the same way, so that each hides what is behind it.
    pub(super) fn draw_containers(&self, drawing: &mut Drawing, layer: Layer, stacks: &mut [StackView], opacity: f64) {
        if let Some(first) = stacks.first().filter(|_| drawing.shows(SIDE_SCALE)) {
            let (along, across) = facing(first.pose);
            // A row's step outweighs any distance along it.
            let depth = |stack: &StackView| stack.pose.point.dot(across * 1e4 + along);
            stacks.sort_unstable_by(|a, b| depth(a).total_cmp(&depth(b)));
        }
        for stack in stacks {
            let colour = weathered(self.destinations.colour(&stack.top.destination), stack).faded(opacity);
            Container { stack, layer, colour }.draw(drawing);
        }
    }

    fn shadow(&self, drawing: &mut Drawing, stack: &StackView) {
        let (along, across) = sides(stack);
        let (at, cast) = (stack.pose.point, SUN * (0.55 * tiers(stack.height)));
        let (front, left, right) = (at + along + across, at - along + across, at + along - across);
        let mut pen = drawing.pen(Layer::StackShadow, self.theme.shadow.faded(0.85));
        pen.polygon([at - along - across, left, left + cast, front + cast, right + cast, right]);
    }
}

/// The top of a stack, where it is drawn.
pub(super) fn top_of(stack: &StackView) -> Body {
    let pose = Pose { point: stack.pose.point + LEAN * tiers(stack.height), ..stack.pose };
    Body { pose, half: half_length(stack), opacity: 1.0 }
}

fn half_length(stack: &StackView) -> f64 {
    f64::from(stack.top.size.cells()) / 2.0 - 0.09
}

/// The height that is drawn. It grows slowly above five, or a tall stack would hide the one behind it.
fn tiers(height: u32) -> f64 {
    f64::from(height.min(5)) + f64::from(height.saturating_sub(5)) * 0.15
}

/// The directions in which the end and the side that show are facing.
fn facing(pose: Pose) -> (Point, Point) {
    let shown = |direction: Point| if direction.dot(LEAN) > 0.0 { direction * -1.0 } else { direction };
    (shown(pose.direction), shown(pose.direction.right()))
}

/// From a stack's middle to that end and that side.
fn sides(stack: &StackView) -> (Point, Point) {
    let (along, across) = facing(stack.pose);
    (along * half_length(stack), across * HALF_WIDTH)
}

/// No two neighbours are quite the same shade, and low ones lie in the shade of the others.
fn weathered(colour: Colour, stack: &StackView) -> Colour {
    let chance = (stack.top.entity.number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 61) as f64 / 7.0;
    colour.darker(0.07 * chance + 0.02 * f64::from(4 - stack.height.min(4)))
}

struct Container<'a> {
    stack: &'a StackView,
    layer: Layer,
    colour: Colour,
}

impl Container<'_> {
    fn draw(&self, drawing: &mut Drawing) {
        let Body { pose, half, .. } = top_of(self.stack);
        if !drawing.shows(SIDE_SCALE) {
            return drawing.pen(self.layer, self.colour).slab(self.stack.pose, -half..half, -HALF_WIDTH..HALF_WIDTH);
        }
        self.walls(drawing);
        if !drawing.shows(TIER_SCALE) {
            return drawing.pen(self.layer, self.colour).slab(pose, -half..half, -HALF_WIDTH..HALF_WIDTH);
        }
        let rim = 0.06;
        drawing.pen(self.layer, self.colour.lighter(0.16)).slab(pose, -half..half, -HALF_WIDTH..HALF_WIDTH);
        drawing.pen(self.layer, self.colour).slab(pose, rim - half..half - rim, rim - HALF_WIDTH..HALF_WIDTH - rim);
        if drawing.shows(RIB_SCALE) {
            let ribs = self.stack.top.size.cells() * if drawing.shows(2.0 * RIB_SCALE) { 5 } else { 3 };
            let mut pen = drawing.pen(self.layer, self.colour.darker(0.17));
            for rib in 1..ribs {
                let along = (2.0 * f64::from(rib) / f64::from(ribs) - 1.0) * half;
                pen.line(pose.offset(along, -0.29), pose.offset(along, 0.29), 0.05);
            }
        }
    }

    fn walls(&self, drawing: &mut Drawing) {
        let ((along, across), at, height) = (sides(self.stack), self.stack.pose.point, self.stack.height);
        let (foot, up) = ([at - along + across, at + along + across, at + along - across], LEAN * tiers(height));
        let outline = foot.into_iter().chain([foot[2] + up, at - along - across + up, foot[0] + up]);
        drawing.pen(self.layer, self.colour.darker(0.42)).polygon(outline);
        if drawing.shows(TIER_SCALE) {
            let mut pen = drawing.pen(self.layer, self.colour.darker(0.75));
            for tier in 1..height.min(6) {
                pen.shape(Form::Line(0.028), foot.map(|corner| corner + LEAN * tiers(tier)));
            }
        }
    }
}

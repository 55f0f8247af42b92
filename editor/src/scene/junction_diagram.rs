//! A picture of one junction and its links, built from nothing but its arms.

use std::sync::Arc;

use quayside_sim::geom::{Cell, Frame, Heading, Point, Rect};
use quayside_sim::lanes::{self, Group, Routing, Side};
use quayside_sim::level::{self, Kind, Level, Object, Road, Shape};
use quayside_sim::network::{JunctionPlan, Network};

use super::{Drawing, Label, Picture, Scene, Theme, TooLarge, View, plan};

/// The cells of each arm that show.
const ARM_LENGTH: i32 = 7;
/// The cells between two arms of one side.
const GAP: i32 = 2;
const APRON: i32 = 3;
/// The picture's longer side, unless the lanes would then be too narrow for their numbers.
const PIXELS: u32 = 1000;
const LEAST_SCALE: f64 = 24.0;

impl Picture {
    /// A junction with the links of `routing`, coloured by lane group, and with its arms and lanes named.
    pub fn of_junction(rules: &lanes::Junction, routing: &Routing, theme: &'static Theme) -> Result<Picture, TooLarge> {
        let (level, bounds) = lay_out(rules);
        let network = Network::new(&level);
        let cells = bounds.grown(ARM_LENGTH);
        let view = View::of(cells, Picture::scale_to_fit(cells, PIXELS, PIXELS).max(LEAST_SCALE));
        let mut picture = Picture::blank(&view, theme)?;
        let mut drawing = Scene::of_level(&level, &network, theme).draw(view);
        for (plan, placed) in network.objects().filter_map(|(_, placed)| Some((placed.junction.as_ref()?, placed))) {
            let curves = routing.links.iter().filter_map(|link| {
                let ends = (plan.mouth(link.from).point, plan.mouth(link.to).point);
                let mut curves = placed.ways.iter().map(|way| &way.path.curve);
                let meets = |a: Point, b: Point| (a - b).length() < 0.1;
                Some((
                    link,
                    curves.find(|curve| meets(curve.start().point, ends.0) && meets(curve.end().point, ends.1))?,
                ))
            });
            plan::links(&mut drawing, theme, plan, curves);
            name_lanes(&mut drawing, plan);
            legend(&mut drawing, theme, rules);
        }
        picture.paint(&drawing, theme);
        Ok(picture)
    }
}

/// The junction with a road on each arm, and the junction's cells.
fn lay_out(rules: &lanes::Junction) -> (Level, Rect) {
    let arms_of = |side: Side| rules.arms.iter().filter(move |arm| arm.side == side);
    let breadth = |side| (arms_of(side).map(|arm| arm.section.width() + GAP).sum::<i32>() - GAP).max(2);
    let width = breadth(Side::South).max(breadth(Side::North)) + 2 * APRON;
    let length = breadth(Side::West).max(breadth(Side::East)) + 2 * APRON;
    let named = rules.arms.iter().enumerate();
    let junction = level::Junction {
        length,
        width,
        arrows: named.filter_map(|(index, arm)| Some((rules.arm_name(index), arm.arrows.clone()?))).collect(),
        links: rules.explicit.iter().map(|&(from, to)| (rules.lane_name(from), rules.lane_name(to))).collect(),
    };
    let junction = Object::new(Frame::new(Cell::new(0, length - 1), Heading::North), Kind::Junction(junction));
    let bounds = junction.bounds();

    let mut objects = vec![junction];
    let corners = [(0, length - 1), (0, 0), (width - 1, 0), (width - 1, length - 1)];
    for ((side, heading), (x, y)) in Side::ALL.into_iter().zip(Heading::ALL).zip(corners) {
        let room = if matches!(side, Side::South | Side::North) { width } else { length };
        let mut across = (room - breadth(side)) / 2;
        for arm in arms_of(side) {
            let road = Road { shape: Shape::Straight(ARM_LENGTH), lanes: arm.section.clone(), speed: Road::YARD_SPEED };
            objects
                .push(Object::new(Frame::new(Cell::new(x, y), heading).shifted(-ARM_LENGTH, across), Kind::Road(road)));
            across += arm.section.width() + GAP;
        }
    }
    let mut level = Level::default();
    level.settings.drive_on = rules.hand;
    level.objects.extend(objects.into_iter().map(|object| (object.default_name(), Arc::new(object))));
    (level, bounds)
}

fn name_lanes(drawing: &mut Drawing, plan: &JunctionPlan) {
    for (index, (arm, end)) in plan.rules.arms.iter().zip(&plan.arms).enumerate() {
        let name = plan.rules.arm_name(index);
        drawing.labels.push(Label::new(end.frame.point(-5.6, f64::from(end.width()) / 2.0), &name, None));
        for ((cell, _), number) in arm.section.lanes().zip(1..) {
            drawing.labels.push(Label::new(end.frame.point(-3.5, cell as f64 + 0.5), &format!("{number}"), None));
        }
    }
}

fn legend(drawing: &mut Drawing, theme: &Theme, rules: &lanes::Junction) {
    let used = Group::ALL.into_iter().filter(|&group| rules.lanes().any(|(lane, _)| rules.group(lane) == Some(group)));
    for (group, row) in used.zip(0..) {
        let at = drawing.view.min + Point::new(72.0, 22.0 + 24.0 * f64::from(row)) * drawing.view.pixel();
        drawing.labels.push(Label::new(at, &group.to_string(), Some(theme.lane_group(group))));
    }
}

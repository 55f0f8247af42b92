//! Which moving thing is at a place, where one is, and the ring that points it out.

use quayside_sim::geom::{Cell, Curve, Point, Rect};
use quayside_sim::observe::{Entity, EntityKind};
use quayside_sim::world::World;

use super::{Body, containers, cranes};
use crate::scene::drawing::Form;
use crate::scene::marks::curves;
use crate::scene::pen::{is_straight, rounded_corners};
use crate::scene::{Colour, Drawing, Layer, Scene};

/// The topmost crane, vehicle or container at a place. A vehicle's load counts as the vehicle.
pub fn entity_at(world: &World, point: Point) -> Option<Entity> {
    crane_at(world, point).or_else(|| vehicle_at(world, point)).or_else(|| container_at(world, point))
}

fn crane_at(world: &World, point: Point) -> Option<Entity> {
    let crane = cranes::lowest_first(world, 0.0).into_iter().rfind(|crane| {
        let (body, half_width) = cranes::body(crane);
        body.covers(point, half_width)
    })?;
    let lifted = crane.lifted().filter(|lifted| containers::top_of(lifted).covers(point, containers::HALF_WIDTH));
    Some(lifted.map_or(crane.entity, |lifted| lifted.top.entity))
}

fn vehicle_at(world: &World, point: Point) -> Option<Entity> {
    let near = world.vehicles(Some(Rect::of(Cell::containing(point)).grown(1)), 0.0);
    let hit =
        near.iter().find(|vehicle| vehicle.cars.iter().any(|car| Body::of(car).covers(point, vehicle.beam / 2.0)));
    hit.map(|vehicle| vehicle.entity)
}

fn container_at(world: &World, point: Point) -> Option<Entity> {
    let near = world.built().objects_in(Rect::of(Cell::containing(point)).grown(1));
    let stacks = near.into_iter().flat_map(|area| world.stacks(area));
    let hits = stacks.filter(|stack| containers::top_of(stack).covers(point, 0.5));
    hits.max_by_key(|stack| stack.height).map(|stack| stack.top.entity)
}

/// Where something on the map was `back` of a tick ago. For a vehicle, that is the middle of its first car.
pub fn place_of(world: &World, entity: Entity, back: f64) -> Option<Point> {
    Some(bodies(world, entity, back).first()?.0.pose.point)
}

/// The parts of something on the map, each with half its width.
fn bodies(world: &World, entity: Entity, back: f64) -> Vec<(Body, f64)> {
    match entity.kind {
        EntityKind::Crane => world.cranes(back).iter().filter(|it| it.entity == entity).map(cranes::body).collect(),
        EntityKind::Container => {
            let stack = world.stack_of(entity, back);
            stack.iter().map(|stack| (containers::top_of(stack), containers::HALF_WIDTH)).collect()
        }
        _ => {
            let Some(vehicle) = world.vehicle(entity, back) else { return Vec::new() };
            vehicle.cars.iter().map(|car| (Body::of(car), vehicle.beam / 2.0)).collect()
        }
    }
}

/// Cuts off what a vehicle has left behind: its route starts where its lane does, which may be far back.
fn onwards_from(place: Point, mut route: Vec<Curve>) -> Vec<Curve> {
    let passed = |curve: &Curve| {
        let nearer = |along: f64, _| {
            let pose = curve.pose_at(along);
            (along + (place - pose.point).dot(pose.direction)).clamp(0.0, curve.length())
        };
        let along = (0..3).fold(curve.length() / 2.0, nearer);
        ((curve.pose_at(along).point - place).length() < 0.8).then_some(along)
    };
    let Some((index, along)) = route.iter().enumerate().find_map(|(index, curve)| Some((index, passed(curve)?))) else {
        return route;
    };
    route.drain(..index);
    if is_straight(&route[0]) {
        route[0] = Curve::from(route[0].pose_at(along)).line(route[0].length() - along);
    }
    route
}

impl Scene<'_> {
    pub(in crate::scene) fn draw_entity_mark(&self, drawing: &mut Drawing, world: &World, entity: Entity) {
        let (view, bodies, paths) = (drawing.view, bodies(world, entity, self.back), world.route(entity));
        let Some((hindmost, _)) = bodies.last() else { return };
        let route = onwards_from(hindmost.pose.point, curves(world.built(), &paths).cloned().collect());
        self.draw_route(drawing, &route.iter().collect::<Vec<_>>());
        let gap = 3.0 * view.pixel();
        for (colour, width) in [(Colour::WHITE, 4.0), (self.theme.accent, 2.0)] {
            for &(Body { pose, half, .. }, side) in &bodies {
                let outline =
                    rounded_corners(pose, -half - gap..half + gap, -side - gap..side + gap, 1.5 * gap, view.scale);
                drawing.pen(Layer::Marks, colour).shape(Form::Loop(width * view.pixel()), outline);
            }
        }
    }
}

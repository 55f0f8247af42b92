//! Which moving thing is at a place, where one is, and the ring that points it out.

use quayside_sim::geom::{Cell, Point, Rect};
use quayside_sim::observe::{Entity, EntityKind};
use quayside_sim::world::World;

use super::{Body, containers, cranes};
use crate::scene::drawing::Form;
use crate::scene::pen::rounded_corners;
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

impl Scene<'_> {
    pub(in crate::scene) fn draw_entity_mark(&self, drawing: &mut Drawing, world: &World, entity: Entity) {
        self.draw_route(drawing, world.built(), &world.route(entity));
        let (view, bodies) = (drawing.view, bodies(world, entity, self.back));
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

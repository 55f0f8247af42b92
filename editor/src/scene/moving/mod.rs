//! What a running port adds to the map: vehicles, cranes and containers.

mod land_vehicles;
mod picking;
mod ships;
mod states;
mod vehicles;

use quayside_sim::geom::{Point, Pose};
use quayside_sim::traffic::Car;
use quayside_sim::world::World;

pub use picking::{entity_at, place_of};

use super::drawing::unit;
use super::pen::Pen;
use super::{Colour, Drawing, Layer, Scene};

impl Scene<'_> {
    pub(super) fn draw_moving(&self, drawing: &mut Drawing, world: &World) {
        self.draw_states(drawing, world);
        self.draw_vehicles(drawing, world);
    }
}

/// One car of a vehicle, rigid on the chord between its ends.
#[derive(Clone, Copy)]
struct Body {
    /// Its middle, looking forward.
    pose: Pose,
    /// Half its length.
    half: f64,
    /// Less than 1 while it passes a portal.
    opacity: f64,
}

impl Body {
    fn of(car: &Car) -> Body {
        let chord = car.front - car.back;
        let pose = Pose { point: car.back + chord * 0.5, direction: unit(chord) };
        Body { pose, half: chord.length() / 2.0, opacity: car.on_map }
    }

    fn pen<'a>(&self, drawing: &'a mut Drawing, colour: Colour) -> Pen<'a> {
        drawing.pen(Layer::Vehicles, colour.faded(self.opacity))
    }

    fn covers(&self, point: Point, half_width: f64) -> bool {
        let (offset, forward) = (point - self.pose.point, self.pose.direction);
        offset.dot(forward).abs() <= self.half && offset.dot(forward.right()).abs() <= half_width
    }
}

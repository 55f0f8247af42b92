//! What a running port adds to the map: vehicles, cranes and containers.

mod containers;
mod cranes;
mod flows;
mod land_vehicles;
mod picking;
mod ships;
mod states;
mod vehicles;

use quayside_sim::geom::{Point, Pose};
use quayside_sim::traffic::Car;
use quayside_sim::world::World;

pub use picking::{entity_at, place_of};

use super::pen::Pen;
use super::{Colour, Destinations, Drawing, Layer, Overlays, Scene, Theme};

/// A scene that has a world, with the colours of its containers.
pub(crate) struct Running<'a> {
    world: &'a World,
    back: f64,
    theme: &'static Theme,
    overlays: Overlays,
    destinations: Destinations,
}

impl<'a> Scene<'a> {
    pub(crate) fn running(&self) -> Option<Running<'a>> {
        let Scene { back, theme, overlays, level, .. } = *self;
        self.world.map(|world| Running { world, back, theme, overlays, destinations: Destinations::of(level) })
    }
}

impl Running<'_> {
    #[cfg(feature = "gui")]
    pub(crate) fn world(&self) -> &World {
        self.world
    }

    #[cfg(feature = "gui")]
    pub(crate) fn destinations(&self) -> &Destinations {
        &self.destinations
    }

    /// Draws all but the stacks in holding areas, congestion and reservations, which the window keeps as meshes.
    pub(crate) fn draw_moving(&self, drawing: &mut Drawing) {
        self.draw_states(drawing);
        self.draw_vehicles(drawing);
        self.draw_cranes(drawing);
        if self.overlays.flow {
            self.draw_flows(drawing);
        }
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
        Body { pose: car.middle(), half: (car.front - car.back).length() / 2.0, opacity: car.on_map }
    }

    fn pen<'a>(&self, drawing: &'a mut Drawing, colour: Colour) -> Pen<'a> {
        drawing.pen(Layer::Vehicles, colour.faded(self.opacity))
    }

    fn covers(&self, point: Point, half_width: f64) -> bool {
        let (offset, forward) = (point - self.pose.point, self.pose.direction);
        offset.dot(forward).abs() <= self.half && offset.dot(forward.right()).abs() <= half_width
    }
}

//! Puts each vehicle together from its cars and its load.

use quayside_sim::observe::EntityKind;
use quayside_sim::traffic::VehicleView;
use quayside_sim::world::World;

use super::ships::Hull;
use super::{Body, land_vehicles};
use crate::scene::{Drawing, Layer, Scene};

/// Below this many pixels a cell, a truck is one speck.
const TRUCK_SCALE: f64 = 2.0;
/// The cells by which a shadow or a wake may reach into view.
const MARGIN: i32 = 8;

impl Scene<'_> {
    pub(super) fn draw_vehicles(&self, drawing: &mut Drawing, world: &World) {
        for vehicle in world.vehicles(Some(drawing.view.cells().grown(MARGIN)), self.back) {
            match vehicle.entity.kind {
                EntityKind::Ship => self.draw_ship(drawing, &vehicle),
                EntityKind::Train => self.draw_train(drawing, &vehicle),
                _ => self.draw_truck(drawing, &vehicle),
            }
        }
    }

    fn draw_truck(&self, drawing: &mut Drawing, truck: &VehicleView) {
        let [tractor, trailer] = &truck.cars[..] else { return };
        let is_local = truck.entity.kind == EntityKind::Truck;
        let colour = if is_local { self.theme.local_truck } else { self.theme.outside_truck };
        if !drawing.shows(TRUCK_SCALE) {
            let width = (1.1 * drawing.view.pixel()).max(0.6);
            return drawing.pen(Layer::Vehicles, colour.faded(tractor.on_map)).line(trailer.back, tractor.front, width);
        }
        land_vehicles::trailer(drawing, self.theme, &Body::of(trailer));
        land_vehicles::tractor(drawing, self.theme, &Body::of(tractor), colour);
    }

    fn draw_train(&self, drawing: &mut Drawing, train: &VehicleView) {
        for (number, body) in train.cars.iter().map(Body::of).enumerate() {
            let draw = if number == 0 { land_vehicles::locomotive } else { land_vehicles::wagon };
            draw(drawing, self.theme, &body);
        }
    }

    fn draw_ship(&self, drawing: &mut Drawing, ship: &VehicleView) {
        let hull = Hull::new(Body::of(&ship.cars[0]), ship.beam);
        hull.draw_deck(drawing, self.theme, ship.speed.as_metres_per_second());
        hull.draw_house(drawing, self.theme);
    }
}

//! Puts each vehicle together from its cars and its load.

use quayside_sim::dispatch::StackView;
use quayside_sim::geom::{Cell, Point, Rect};
use quayside_sim::level::{Ground, Kind};
use quayside_sim::observe::{Entity, EntityKind};
use quayside_sim::traffic::{Speck, TRUCK_LENGTH, VehicleView};

use super::ships::Hull;
use super::{Body, Running, land_vehicles};
use crate::scene::{Colour, Drawing, Label, Layer};

/// Below this many pixels a cell, a truck is one speck.
const TRUCK_SCALE: f64 = 2.0;
/// From this many, ships and trains are labelled.
const LABEL_SCALE: f64 = 1.5;
/// The cells by which a shadow or a wake may reach into view.
const MARGIN: i32 = 8;

impl Running<'_> {
    pub(super) fn draw_vehicles(&self, drawing: &mut Drawing) {
        let area = drawing.view.cells().grown(MARGIN);
        let vehicles = if drawing.shows(TRUCK_SCALE) {
            self.world.vehicles(Some(area), self.back)
        } else {
            self.draw_specks(drawing, area);
            self.world.liners(self.back)
        };
        for vehicle in vehicles {
            match vehicle.entity.kind {
                EntityKind::Ship => self.draw_ship(drawing, &vehicle),
                EntityKind::Train => self.draw_train(drawing, &vehicle),
                _ => self.draw_truck(drawing, &vehicle),
            }
        }
    }

    fn draw_specks(&self, drawing: &mut Drawing, area: Rect) {
        let (half, width) = (TRUCK_LENGTH.as_cells() / 2.0, (1.1 * drawing.view.pixel()).max(0.6));
        for Speck { entity, middle } in self.world.specks(area, self.back) {
            let mut pen = drawing.pen(Layer::Vehicles, self.cab_colour(entity));
            pen.line(middle.offset(-half, 0.0), middle.offset(half, 0.0), width);
        }
    }

    fn cab_colour(&self, truck: Entity) -> Colour {
        if truck.kind == EntityKind::Truck { self.theme.local_truck } else { self.theme.outside_truck }
    }

    fn draw_truck(&self, drawing: &mut Drawing, truck: &VehicleView) {
        let [tractor, trailer] = &truck.cars[..] else { return };
        if !drawing.view.meets(trailer.front, trailer.front, 6.0) {
            return;
        }
        land_vehicles::trailer(drawing, self.theme, &Body::of(trailer));
        land_vehicles::tractor(drawing, self.theme, &Body::of(tractor), self.cab_colour(truck.entity));
        self.draw_load_by_car(drawing, truck);
    }

    fn draw_train(&self, drawing: &mut Drawing, train: &VehicleView) {
        for (number, body) in train.cars.iter().map(Body::of).enumerate() {
            let draw = if number == 0 { land_vehicles::locomotive } else { land_vehicles::wagon };
            draw(drawing, self.theme, &body);
        }
        self.draw_load_by_car(drawing, train);
        let above = Point::new(0.0, -0.5 - 12.0 * drawing.view.pixel());
        self.label(drawing, train, train.cars[0].middle().point + above);
    }

    fn draw_load_by_car(&self, drawing: &mut Drawing, vehicle: &VehicleView) {
        for load in self.world.load(vehicle.id) {
            let opacity = vehicle.cars[load.car].on_map;
            self.draw_containers(drawing, Layer::Vehicles, &mut [load.on(&vehicle.cars)], opacity);
        }
    }

    fn draw_ship(&self, drawing: &mut Drawing, ship: &VehicleView) {
        let body = Body::of(&ship.cars[0]);
        if !drawing.view.meets(body.pose.point, body.pose.point, body.half + 5.0 * ship.beam) {
            return;
        }
        let hull = Hull::new(body, ship.beam);
        hull.draw_deck(drawing, self.theme, ship.speed.as_metres_per_second());
        let mut stacks: Vec<StackView> = self.world.load(ship.id).into_iter().map(|load| load.on(&ship.cars)).collect();
        self.draw_containers(drawing, Layer::Vehicles, &mut stacks, body.opacity);
        hull.draw_house(drawing, self.theme);
        if let Some(side) = [-1.0, 1.0].into_iter().find(|&side| self.is_quay(hull.alongside(side))) {
            hull.draw_moorings(drawing, self.theme, side);
        }
        let stern = body.pose.offset(-body.half * 0.8, 0.0);
        self.label(drawing, ship, stern - Point::new(0.0, ship.beam / 2.0 + 12.0 * drawing.view.pixel()));
    }

    fn is_quay(&self, point: Point) -> bool {
        let built = self.world.built();
        let spaces = built.spaces_in(Rect::of(Cell::containing(point)));
        spaces
            .iter()
            .any(|(id, space)| space.ground == Ground::NeedsLand && matches!(built[*id].object.kind, Kind::Dock(_)))
    }

    fn label(&self, drawing: &mut Drawing, visitor: &VehicleView, at: Point) {
        let wanted = self.overlays.labels && drawing.shows(LABEL_SCALE) && visitor.cars[0].on_map > 0.9;
        if let Some(name) = self.world.destination(visitor.id).filter(|_| wanted && drawing.view.meets(at, at, 0.0)) {
            drawing.labels.push(Label::new(at, &format!("to {name}"), Some(self.destinations.colour(&name))));
        }
    }
}

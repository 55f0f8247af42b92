//! What a world shows. Nothing here changes it.

use super::World;
use crate::dispatch::{Bottleneck, CraneView, LoadView, StackView, VisitRecord, Whereabouts};
use crate::geom::Rect;
use crate::level::Name;
use crate::network::{ObjectId, PathId};
use crate::observe::Entity;
use crate::traffic::{LaneLoad, Speck, VehicleId, VehicleView};
use crate::units::Length;

#[doc(hidden)]
impl World {
    /// The vehicles on the map, or at least those in `area`, as they were `back` of a tick ago (from 0 to 1).
    pub fn vehicles(&self, area: Option<Rect>, back: f64) -> Vec<VehicleView> {
        let shown = |&vehicle: &VehicleId| area.is_none_or(|area| self.traffic.may_be_in(vehicle, self.tick, area));
        let view = |vehicle| self.traffic.view(self.built(), vehicle, self.tick, back);
        self.traffic.on_map().filter(shown).map(view).collect()
    }

    /// The same for ships and trains alone.
    pub fn liners(&self, back: f64) -> Vec<VehicleView> {
        let liners = self.traffic.on_map().filter(|vehicle| matches!(vehicle, VehicleId::Liner(_)));
        liners.map(|liner| self.traffic.view(self.built(), liner, self.tick, back)).collect()
    }

    /// The same for trucks alone, with less detail and at less cost.
    pub fn specks(&self, area: Rect, back: f64) -> Vec<Speck> {
        self.traffic.specks(self.built(), area, self.tick, back)
    }

    /// One vehicle, if it is on the map.
    pub fn vehicle(&self, entity: Entity, back: f64) -> Option<VehicleView> {
        Some(self.traffic.view(self.built(), self.find_vehicle(entity)?, self.tick, back))
    }

    fn find_vehicle(&self, entity: Entity) -> Option<VehicleId> {
        self.traffic.on_map().find(|&vehicle| self.traffic.entity(vehicle) == entity)
    }

    /// The paths of [`World::built`] under and ahead of a vehicle.
    pub fn route(&self, entity: Entity) -> Vec<PathId> {
        self.find_vehicle(entity).map_or(Vec::new(), |vehicle| self.traffic.route(self.built(), vehicle))
    }

    /// The paths of [`World::built`] that vehicles hold, or at least those in `area`. Lanes and links that are shorter
    /// than `shortest` are left out.
    pub fn reservations(&self, area: Rect, shortest: Length) -> Vec<PathId> {
        self.traffic.reservations(self.built(), area, shortest)
    }

    /// The lanes that have trucks in them, or at least those in `area`.
    pub fn lane_loads(&self, area: Rect) -> Vec<LaneLoad> {
        self.traffic.lane_loads(self.built(), area, self.tick)
    }

    /// What something on the map is doing, or what it waits for.
    pub fn describe(&self, entity: Entity) -> Option<String> {
        let Some(vehicle) = self.find_vehicle(entity) else {
            let crane = self.dispatch.describe_crane(&self.built.level.settings, entity);
            return crane.or_else(|| self.dispatch.describe_container(entity));
        };
        let motion = self.traffic.describe(self.built(), vehicle, self.tick);
        Some(self.dispatch.job_of(vehicle).map_or(motion.clone(), |job| format!("{job}; {motion}")))
    }

    /// Every crane, as it was `back` of a tick ago.
    pub fn cranes(&self, back: f64) -> Vec<CraneView> {
        self.dispatch.cranes(self.tick, back)
    }

    /// The stacks of a holding area of [`World::built`].
    pub fn stacks(&self, area: ObjectId) -> Vec<StackView> {
        self.dispatch.stacks(area)
    }

    /// The stack that a container is in: in a holding area, on a vehicle on the map, or alone under a crane.
    pub fn stack_of(&self, container: Entity, back: f64) -> Option<StackView> {
        match self.dispatch.whereabouts(container, self.tick, back)? {
            Whereabouts::Stack(stack) => Some(stack),
            Whereabouts::Aboard(vehicle, load) => {
                Some(load.on(&self.vehicle(self.traffic.entity(vehicle), back)?.cars))
            }
        }
    }

    /// Changes whenever an area's stacks do, for caches.
    pub fn stacks_revision(&self, area: ObjectId) -> u64 {
        self.dispatch.stacks_revision(area)
    }

    /// The stacks on a vehicle.
    pub fn load(&self, vehicle: VehicleId) -> Vec<LoadView> {
        self.dispatch.load_of(vehicle)
    }

    /// Where a visitor goes.
    pub fn destination(&self, vehicle: VehicleId) -> Option<Name> {
        self.dispatch.destination_of(vehicle)
    }

    /// How many containers have gone from one holding area or stop of [`World::built`] to another.
    pub fn flows(&self) -> Vec<(ObjectId, ObjectId, u64)> {
        self.dispatch.flows()
    }

    /// The latest 1,000 ships and trains that have left, and then those that are here or expected.
    pub fn visits(&self) -> Vec<VisitRecord> {
        self.dispatch.visits()
    }

    /// What visitors have waited for so far; `None` if none has.
    pub fn bottleneck(&self) -> Option<Bottleneck> {
        self.dispatch.bottleneck()
    }
}

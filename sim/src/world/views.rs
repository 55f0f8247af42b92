//! What a world shows. Nothing here changes it.

use super::World;
use crate::geom::Rect;
use crate::network::PathId;
use crate::observe::Entity;
use crate::traffic::{LaneLoad, VehicleId, VehicleView};

impl World {
    /// The vehicles on the map, or at least those in `area`, as they were `back` of a tick ago (from 0 to 1).
    pub fn vehicles(&self, area: Option<Rect>, back: f64) -> Vec<VehicleView> {
        let shown = |&vehicle: &VehicleId| area.is_none_or(|area| self.traffic.may_be_in(vehicle, self.tick, area));
        let view = |vehicle| self.traffic.view(self.built(), vehicle, self.tick, back);
        self.traffic.on_map().filter(shown).map(view).collect()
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
        self.find_vehicle(entity).map_or(Vec::new(), |vehicle| self.traffic.route(self.built(), vehicle, false))
    }

    /// The paths of [`World::built`] that vehicles hold.
    pub fn reservations(&self) -> Vec<PathId> {
        let mut paths: Vec<_> =
            self.traffic.on_map().flat_map(|vehicle| self.traffic.route(self.built(), vehicle, true)).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// The lanes that have trucks in them.
    pub fn lane_loads(&self) -> Vec<LaneLoad> {
        self.traffic.lane_loads(self.built())
    }

    /// What something on the map is doing, or what it waits for.
    pub fn describe(&self, entity: Entity) -> Option<String> {
        Some(self.traffic.describe(self.built(), self.find_vehicle(entity)?, self.tick))
    }
}

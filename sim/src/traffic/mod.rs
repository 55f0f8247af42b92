//! All motion and reservations. Knows paths and vehicles, and nothing of containers.

mod cars;
pub(crate) mod cranes;
mod flows;
mod liners;
pub(crate) mod motion;
mod trucks;
mod waits;

use std::collections::BTreeSet;

pub(crate) use cars::truck_stand;
pub use cars::{Car, VehicleView};
pub(crate) use liners::Consist;
pub use liners::LinerId;
pub use motion::Drive;
pub use trucks::{DRIVE as TRUCK_DRIVE, LaneLoad, Speck, TRUCK_GAP, TRUCK_LENGTH, TruckId, Waypoint};
pub use waits::Deadlock;

use crate::geom::Rect;
use crate::lanes::Fleet;
use crate::level::{Level, Mode};
use crate::network::{Change, Network, ObjectId, PathId};
use crate::observe::{Entity, Journal, Metrics, Observation, Violation};
use crate::units::{Length, Tick};

/// A vehicle, on the map or waiting to enter it. The id is used again once the vehicle is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum VehicleId {
    Truck(TruckId),
    /// A train or ship.
    Liner(LinerId),
}

/// What traffic tells dispatch about the vehicles that it asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Entered(VehicleId),
    /// It stands at this stop until it is released.
    Arrived(VehicleId, ObjectId),
    Gone(VehicleId),
    /// It waited off the map, and its way was closed.
    Cancelled(VehicleId),
}

/// What every part of a running world works against.
pub(crate) struct Scope<'a> {
    pub now: Tick,
    pub level: &'a Level,
    pub network: &'a Network,
    pub journal: &'a mut Journal,
}

/// The objects that an edit needs clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Works {
    /// Those that it removes or changes.
    pub replaced: BTreeSet<ObjectId>,
    /// Those, and the ones whose paths it lays again.
    pub touched: BTreeSet<ObjectId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Traffic {
    trucks: trucks::Trucks,
    liners: liners::Liners,
    flows: flows::Flows,
}

impl Traffic {
    pub fn new(scope: &mut Scope, seed: u64) -> Traffic {
        let mut traffic =
            Traffic { trucks: Default::default(), liners: Default::default(), flows: flows::Flows::new(seed) };
        let added = scope.network.objects().map(|(id, _)| id).collect();
        traffic.rebuild(scope, &Change { added, ..Change::default() }, &Works::default(), &BTreeSet::new());
        traffic
    }

    /// Decides every speed for the coming tick.
    pub fn step(&mut self, scope: &mut Scope) {
        self.flows.step(scope, &mut self.trucks);
        self.trucks.step(scope);
        self.flows.follow_up(scope, &mut self.trucks);
        self.liners.step(scope, &mut self.trucks);
    }

    /// No step before this tick decides anything.
    pub fn next_wake(&self) -> Tick {
        self.trucks.next_wake().min(self.liners.next_wake()).min(self.flows.next_wake())
    }

    /// The notices since the last call. The ids of vehicles that are gone are not used again before the next step.
    pub fn take_notices(&mut self, notices: &mut Vec<Notice>) {
        notices.append(&mut self.trucks.notices);
        notices.append(&mut self.liners.notices);
    }

    /// Sends a truck from the nearest depot, or portal for an outside truck, through these loading areas and off the
    /// road again. `None` if there is no open route.
    pub fn send_truck(&mut self, scope: &mut Scope, fleet: Fleet, stops: &[ObjectId]) -> Option<TruckId> {
        self.trucks.send(scope, fleet, stops)
    }

    /// Gives a truck on the map new stops in place of those that it has not reached. Changes nothing, and says so, if
    /// there is no open route or the new one could lock the roads.
    pub fn redirect(&mut self, scope: &mut Scope, truck: TruckId, stops: &[ObjectId]) -> bool {
        self.trucks.redirect(scope, truck, stops)
    }

    /// Queues a train or ship off the map, for whichever of these stops it can get first.
    pub fn call_liner(&mut self, consist: Consist, stops: &[ObjectId]) -> LinerId {
        self.liners.call(consist, stops)
    }

    /// Puts a train or ship straight at its stop, with no notices. `None` if it doesn't fit there or could not leave.
    pub fn place_liner(&mut self, scope: &mut Scope, consist: Consist, stop: ObjectId) -> Option<LinerId> {
        self.liners.place(scope, consist, stop)
    }

    /// Lets a vehicle leave its stop.
    pub fn release(&mut self, scope: &mut Scope, vehicle: VehicleId) {
        match vehicle {
            VehicleId::Truck(truck) => self.trucks.release(scope, truck),
            VehicleId::Liner(liner) => self.liners.release(liner),
        }
    }

    /// Withdraws a vehicle, with no notice, if it still waits off the map.
    pub fn cancel(&mut self, scope: &mut Scope, vehicle: VehicleId) -> bool {
        match vehicle {
            VehicleId::Truck(truck) => self.trucks.cancel(scope, truck),
            VehicleId::Liner(liner) => self.liners.cancel(liner),
        }
    }

    pub fn entity(&self, vehicle: VehicleId) -> Entity {
        match vehicle {
            VehicleId::Truck(truck) => self.trucks.entity(truck),
            VehicleId::Liner(liner) => self.liners.entity(liner),
        }
    }

    /// The time from one loading area to each of several, on empty roads that are open.
    pub fn drive_times(
        &mut self,
        network: &Network,
        from: ObjectId,
        to: &[ObjectId],
        fleet: Fleet,
    ) -> Vec<Option<Tick>> {
        self.trucks.drive_times(network, from, to, fleet)
    }

    /// Whether a vehicle can come to this stop and leave the map again by ways that are open.
    pub fn can_serve(&mut self, network: &Network, stop: ObjectId, fleet: Fleet) -> bool {
        match network[stop].object.kind.mode() {
            Some(Mode::Road) => self.trucks.can_serve(network, stop, fleet),
            _ => self.liners.can_serve(network, stop),
        }
    }

    /// Whether a vehicle is on these works or still needs them.
    pub fn needs(&self, network: &Network, works: &Works) -> bool {
        self.trucks.need(network, works) || self.liners.need(network, &works.touched)
    }

    /// Catches up with an edit that nothing needed. Closes these works and roads to new trips, opens everything else,
    /// and steers the trucks that it can round them.
    pub fn rebuild(&mut self, scope: &mut Scope, change: &Change, works: &Works, closed_roads: &BTreeSet<ObjectId>) {
        self.trucks.rebuild(scope, change);
        self.trucks.close(scope, works, closed_roads);
        self.liners.rebuild(scope.network, change, &works.touched);
        self.flows.rebuild(scope, &mut self.trucks);
    }

    /// Whether no vehicle is left, and no flow will make another.
    pub fn is_done(&self) -> bool {
        self.trucks.is_empty() && self.liners.is_empty() && self.flows.next_wake() == Tick::NEVER
    }

    pub fn observe(&self, now: Tick, state: &mut Vec<Observation>) {
        state.extend(self.trucks.on_map().map(|truck| self.trucks.observation(truck, now)));
        state.extend(self.liners.on_map().map(|liner| self.liners.observation(liner, now)));
    }

    pub fn metrics(&self, now: Tick, metrics: &mut Metrics) {
        self.trucks.metrics(now, metrics);
    }

    pub fn audit(&self, network: &Network, now: Tick) -> Result<(), Violation> {
        self.trucks.audit(network, now)?;
        self.liners.audit(network, now, &self.trucks)
    }

    pub fn on_map(&self) -> impl Iterator<Item = VehicleId> {
        self.trucks.on_map().map(VehicleId::Truck).chain(self.liners.on_map().map(VehicleId::Liner))
    }

    /// A vehicle on the map as it was `back` of a tick before `now`.
    pub fn view(&self, network: &Network, vehicle: VehicleId, now: Tick, back: f64) -> VehicleView {
        match vehicle {
            VehicleId::Truck(truck) => self.trucks.view(network, truck, now, back),
            VehicleId::Liner(liner) => self.liners.view(network, liner, now, back),
        }
    }

    /// A quick test that may be true for a vehicle outside `area`, but is never false for one inside.
    pub fn may_be_in(&self, vehicle: VehicleId, now: Tick, area: Rect) -> bool {
        match vehicle {
            VehicleId::Truck(truck) => self.trucks.may_be_in(truck, now, area),
            VehicleId::Liner(_) => true,
        }
    }

    /// The paths under and ahead of a vehicle.
    pub fn route(&self, network: &Network, vehicle: VehicleId) -> Vec<PathId> {
        match vehicle {
            VehicleId::Truck(truck) => self.trucks.route(network, truck),
            VehicleId::Liner(liner) => self.liners.route(liner),
        }
    }

    pub fn reservations(&self, network: &Network, area: Rect, shortest: Length) -> Vec<PathId> {
        let liners = self.on_map().filter(|vehicle| matches!(vehicle, VehicleId::Liner(_)));
        let mut paths: Vec<_> = liners.flat_map(|liner| self.route(network, liner)).collect();
        paths.sort_unstable();
        paths.dedup();
        paths.extend(self.trucks.reservations(network, area, shortest));
        paths
    }

    pub fn lane_loads(&self, network: &Network, area: Rect, now: Tick) -> Vec<LaneLoad> {
        self.trucks.lane_loads(network, area, now)
    }

    pub fn listen_for_waypoints(&mut self, listen: bool) {
        self.trucks.waypoints = listen.then(Vec::new);
    }

    /// The waypoints passed since the last call, and then those that trucks on the map still have ahead.
    pub fn take_waypoints(&mut self, network: &Network) -> Vec<Waypoint> {
        self.trucks.take_waypoints(network)
    }
}

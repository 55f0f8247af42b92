//! Read-only answers about trucks: where they are, what they wait for, and the road metrics.

use super::*;
use crate::geom::Rect;
use crate::level::Role;
use crate::network::PathId;
use crate::observe::{Metric, Metrics};
use crate::traffic::VehicleId;
use crate::traffic::cars::{self, VehicleView};
use crate::traffic::waits::Status;

const BEAM: Length = Length(2_500);

/// How busy a lane is.
#[derive(Clone, Debug)]
pub struct LaneLoad {
    pub paths: Vec<PathId>,
    pub trucks: u32,
    pub standing: u32,
    pub slots: u32,
}

/// A place on a truck's trip: where it set out, a stop, or where it left the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    pub truck: Entity,
    /// In the depot, portal or bay.
    pub path: PathId,
    /// `None` if the truck is not there yet.
    pub tick: Option<Tick>,
}

impl Trucks {
    pub fn view(&self, network: &Network, id: TruckId, now: Tick, back: f64) -> VehicleView {
        let (trip, odometer) = (&self.trips[id], &self.motions[id].odometer);
        let point_at = |reading: Length| {
            let (mut index, mut end) = (trip.tail, trip.tail_end);
            while reading > end && index + 1 < trip.granted {
                index += 1;
                end += network.roads[trip.route[index]].length;
            }
            let segment = &network.roads[trip.route[index]];
            segment.pose_at(network, reading - (end - segment.length)).point
        };
        let lengths = [TRACTOR_LENGTH, TRUCK_LENGTH - TRACTOR_LENGTH].into_iter();
        let cars = cars::lay_out(odometer.between_ticks(now, back), lengths, Length::FAR, point_at);
        VehicleView {
            id: VehicleId::Truck(id),
            entity: trip.entity,
            speed: odometer.speed(now),
            beam: BEAM.as_cells(),
            cars,
        }
    }

    pub fn may_be_in(&self, id: TruckId, now: Tick, area: Rect) -> bool {
        let trip = &self.trips[id];
        let way_left = (trip.granted_end - self.motions[id].odometer.at(now)).max(Length::ZERO);
        let range = ((way_left + SLOT * 2).0 / Length::CELL.0).min(i64::from(crate::limits::COORDINATE) * 4);
        area.intersection(Rect::of(trip.granted_cell).grown(range as i32)).is_some()
    }

    pub fn route(&self, network: &Network, id: TruckId) -> Vec<PathId> {
        let trip = &self.trips[id];
        trip.route[trip.tail..].iter().flat_map(|&segment| network.roads[segment].paths.iter().copied()).collect()
    }

    pub fn reservations(&self, network: &Network, area: Rect, shortest: Length) -> Vec<PathId> {
        let trips = self.on_map().map(|id| &self.trips[id]);
        let mut held: Vec<_> = trips.flat_map(|trip| &trip.route[trip.tail..trip.granted]).copied().collect();
        held.sort_unstable();
        held.dedup();
        held.retain(|&segment| {
            let digest = network.roads.digest(segment);
            digest.length >= shortest && digest.may_cross(area)
        });
        held.into_iter().flat_map(|segment| network.roads[segment].paths.iter().copied()).collect()
    }

    /// The stops ahead of a truck, and where it will leave the road.
    fn places_ahead<'a>(&'a self, network: &'a Network, id: TruckId) -> impl Iterator<Item = PathId> + 'a {
        let trip = &self.trips[id];
        let will_arrive = trip.stage == Stage::Driving && (trip.stopping || trip.granted == trip.route.len());
        let ahead =
            trip.route[trip.granted - usize::from(will_arrive)..].iter().map(|&segment| &network.roads[segment]);
        ahead.filter(|segment| matches!(segment.role, Role::Bay | Role::Sink)).map(|segment| segment.paths[0])
    }

    pub(in crate::traffic) fn status(&self, network: &Network, id: TruckId, now: Tick) -> Status {
        let (trip, motion) = (&self.trips[id], &self.motions[id]);
        let obstacle = match trip.stage {
            Stage::AtStop { .. } => return Status::AtStop(network.roads[trip.route[trip.granted - 1]].object()),
            Stage::Waiting => self.hindrance(network, id).or_else(|| self.obstacle(network, now, id)),
            _ if motion.odometer.speed(now) > Speed::ZERO => None,
            _ if self.choice(id, now) > Speed::ZERO => None,
            _ if motion.aim > motion.odometer.at(now) => Some(Obstacle::Ahead(motion.leader.truck)),
            _ => self.obstacle(network, now, id),
        };
        let (truck, reason) = match obstacle {
            None => return Status::Bound(self.places_ahead(network, id).next().map(|path| path.object)),
            Some(Obstacle::Train) => (None, "a train to pass"),
            Some(Obstacle::Ahead(truck)) => (Some(truck), "the truck ahead"),
            Some(Obstacle::Conflict(truck)) => (Some(truck), "a crossing truck"),
            Some(Obstacle::Priority(truck)) => (Some(truck), "a truck that has waited longer"),
            Some(Obstacle::Full(lane)) => {
                (self.spot(network, lane).holds.first().map(|hold| hold.truck), "room in a full lane")
            }
            Some(Obstacle::Cycle(lane)) => (self.front(network, lane), "room in a loop that it would fill"),
        };
        Status::Waiting { reason, on: truck.map(VehicleId::Truck) }
    }

    pub fn lane_loads(&self, network: &Network, area: Rect, now: Tick) -> Vec<LaneLoad> {
        let mut lanes: Vec<_> = self.on_map().filter_map(|id| self.trips[id].lane()).collect();
        lanes.retain(|&lane| network.roads.digest(lane).may_cross(area));
        lanes.sort_unstable();
        lanes.dedup();
        let load = |lane: SegmentId| {
            let holds = &self.spot(network, lane).holds;
            LaneLoad {
                paths: network.roads[lane].paths.to_vec(),
                trucks: holds.len() as u32,
                standing: holds.iter().filter(|hold| self.stands_in_traffic(hold.truck, now)).count() as u32,
                slots: network.roads[lane].slots().into(),
            }
        };
        lanes.into_iter().map(load).collect()
    }

    fn stands_in_traffic(&self, id: TruckId, now: Tick) -> bool {
        self.motions[id].odometer.speed(now) == Speed::ZERO && self.trips[id].stage == Stage::Driving
    }

    pub fn metrics(&self, now: Tick, metrics: &mut Metrics) {
        let Totals { started, finished, time, delay, distance, .. } = self.totals;
        let (mut time_so_far, mut way_so_far, mut standing, mut sent) = (Tick::ZERO, Length::ZERO, 0, 0);
        for ((id, motion), trip) in self.motions.iter().zip(self.trips.values()) {
            if motion.serial != 0 {
                time_so_far += now - trip.since;
                way_so_far += motion.odometer.at(now) - TRUCK_LENGTH;
                standing += u64::from(self.stands_in_traffic(id, now));
            } else if trip.stage == Stage::Waiting && trip.flow.is_none() {
                sent += 1;
            }
        }
        metrics.set(Metric::TrucksOnRoad, started - finished);
        metrics.set(Metric::TripsStarted, started);
        metrics.set(Metric::TripsFinished, finished);
        metrics.set(Metric::VehicleSeconds, (time + time_so_far).0);
        metrics.set(Metric::VehicleKm, (distance + way_so_far).0 as u64);
        metrics.set_quotient(Metric::Flow, finished, now.0);
        metrics.set_quotient(Metric::TravelTime, time.0, finished);
        metrics.set_quotient(Metric::Delay, delay.0, finished);
        metrics.set(Metric::QueueLength, standing);
        metrics.set(Metric::WaitingTrucks, (sent + self.backlogs.values().map(VecDeque::len).sum::<usize>()) as u64);
    }

    pub(super) fn log_waypoint(&mut self, id: TruckId, now: Tick, path: PathId) {
        if let Some(waypoints) = &mut self.waypoints {
            waypoints.push(Waypoint { truck: self.trips[id].entity, path, tick: Some(now) });
        }
    }

    pub fn take_waypoints(&mut self, network: &Network) -> Vec<Waypoint> {
        let mut waypoints = self.waypoints.as_mut().map(std::mem::take).unwrap_or_default();
        for id in self.on_map() {
            let truck = self.trips[id].entity;
            waypoints.extend(self.places_ahead(network, id).map(|path| Waypoint { truck, path, tick: None }));
        }
        waypoints
    }
}

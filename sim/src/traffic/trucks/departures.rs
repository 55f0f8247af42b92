//! When a depot or portal lets a truck out: road rule 6, which keeps overloaded roads from choking.

use super::reservations::RETRY;
use super::*;
use crate::level::Role;
use crate::network::roads::Usage;
use crate::observe::EntityKind;
use crate::traffic::{Scope, VehicleId};

/// After this long, later departures that share a lane wait too.
const PATIENCE: Tick = Tick::minutes(5);

/// How often a truck that is held back looks for a better route, and renews its claims.
const RETHINK: Tick = Tick::seconds(10);

/// A trip of plain traffic that has not set out.
#[derive(Clone, Debug)]
pub(in crate::traffic) struct Order {
    pub flow: Name,
    pub fleet: Fleet,
    pub to: ObjectId,
    pub laps: u16,
}

impl Trip {
    /// Its route up to and including its first stop. What lies beyond will have changed by the time it gets there.
    fn first_leg(&self, network: &Network) -> &[SegmentId] {
        let is_bay = |&segment: &SegmentId| network.roads.digest(segment).role == Role::Bay;
        let stop = if self.flow.is_some() { None } else { self.route.iter().position(is_bay) };
        stop.map_or(&self.route, |stop| &self.route[..=stop])
    }
}

impl Trucks {
    /// Queues a trip of plain traffic at a depot or portal.
    pub fn order(&mut self, scope: &mut Scope, from: ObjectId, order: Order) {
        let backlog = self.backlogs.entry(from).or_default();
        backlog.push_back(order);
        if backlog.len() == 1 {
            self.call_up(scope, from);
        }
    }

    /// Gives the first trip of a backlog its route, dropping those that have none.
    pub(super) fn call_up(&mut self, scope: &mut Scope, from: ObjectId) {
        while let Some(order) = self.backlogs.get(&from).and_then(VecDeque::front).cloned() {
            if let Some(route) = self.plan_order(scope.network, from, &order) {
                self.enlist(scope, order.fleet, Some(order.flow), route);
                return;
            }
            self.ended.push((order.flow, None));
            self.backlogs.entry(from).or_default().pop_front();
        }
    }

    pub(super) fn enlist(&mut self, scope: &Scope, fleet: Fleet, flow: Option<Name>, route: Vec<SegmentId>) -> TruckId {
        self.totals.made += 1;
        let kind = if fleet == Fleet::Local { EntityKind::Truck } else { EntityKind::OutsideTruck };
        let id = self.occupy(Trip {
            entity: Entity { kind, number: self.totals.made },
            fleet,
            flow,
            stage: Stage::Waiting,
            route: Vec::new(),
            tail: 0,
            granted: 0,
            wanted: 0,
            next_lane: None,
            tail_end: Length::ZERO,
            granted_end: Length::ZERO,
            granted_cell: Cell::default(),
            stopping: false,
            limits: SpeedLimits::default(),
            refused_since: None,
            watchers: SmallVec::new(),
            hindered: None,
            since: scope.now,
            due_time: 0,
        });
        self.set_route(scope, id, route);
        id
    }

    /// Withdraws a truck that still waits to set out.
    pub fn cancel(&mut self, scope: &Scope, id: TruckId) -> bool {
        let waiting = self.trips[id].stage == Stage::Waiting;
        if waiting {
            self.set_route(scope, id, Vec::new());
            self.vacate(id);
        }
        waiting
    }

    #[inline(never)]
    pub(super) fn try_to_depart(&mut self, scope: &mut Scope, id: TruckId) -> bool {
        let Scope { network, now, .. } = *scope;
        if let Some(lane) = self.hindering_lane(network, id) {
            self.hold_back(scope, id, lane);
        } else if let Some(obstacle) = self.obstacle(network, now, id) {
            self.refuse(scope, id, obstacle);
        } else {
            self.depart(scope, id);
            return true;
        }
        self.wake(id, short(now) + RETRY);
        false
    }

    fn hold_back(&mut self, scope: &mut Scope, id: TruckId, lane: SegmentId) {
        let Scope { network, now, .. } = *scope;
        self.stop_waiting(network, id);
        let (culprit, rethink_at) = self.trips[id].hindered.get_or_insert((lane, now + RETHINK));
        *culprit = lane;
        if now < *rethink_at {
            return;
        }
        self.trips[id].hindered = None;
        self.plan_again(scope, id);
        if now.since(self.trips[id].since) >= PATIENCE {
            self.set_claims(network, id, self.is_crowded_out(network, now, id));
        }
    }

    /// Whether holding others back would help it. It wouldn't if it only waits for an earlier claim, and claims would
    /// then breed claims until the roads were empty. Nor would it for a lane that nobody leaves, as at a halted crane.
    fn is_crowded_out(&self, network: &Network, now: Tick, id: TruckId) -> bool {
        let full = self.trips[id].first_leg(network).iter().filter(|&&lane| self.loads[lane].is_full);
        let longest_still = full.map(|&lane| now.since(Tick(self.spot(network, lane).last_left.into()))).max();
        longest_still.is_some_and(|still| still < PATIENCE)
    }

    /// What keeps a truck off the road under rule 6.
    pub(in crate::traffic) fn hindrance(&self, network: &Network, id: TruckId) -> Option<Obstacle> {
        self.hindrance_in(network, self.hindering_lane(network, id)?, id)
    }

    /// The lane that held it back last time comes first, as it is the likeliest.
    fn hindering_lane(&self, network: &Network, id: TruckId) -> Option<SegmentId> {
        let (trip, hinders) = (&self.trips[id], |&lane: &SegmentId| self.hindrance_in(network, lane, id).is_some());
        let last = trip.hindered.map(|(lane, _)| lane).filter(hinders);
        let may_hinder = |&lane: &SegmentId| self.loads[lane].is_full | self.loads[lane].is_claimed;
        last.or_else(|| trip.first_leg(network).iter().copied().filter(may_hinder).find(hinders))
    }

    fn hindrance_in(&self, network: &Network, lane: SegmentId, id: TruckId) -> Option<Obstacle> {
        match self.loads[lane] {
            Load { is_full: true, .. } => Some(Obstacle::Full(lane)),
            Load { is_claimed: false, .. } => None,
            _ => {
                self.spot(network, lane).claim.filter(|&other| self.rank(other) < self.rank(id)).map(Obstacle::Priority)
            }
        }
    }

    fn rank(&self, id: TruckId) -> u64 {
        self.trips[id].entity.number
    }

    pub(super) fn set_claims(&mut self, network: &Network, id: TruckId, claim: bool) {
        for &lane in self.trips[id].first_leg(network) {
            if !(claim || self.loads[lane].is_claimed) {
                continue;
            }
            let Usage::Queue { lane: spot, .. } = network.roads.digest(lane).usage else { continue };
            let may_change = |other| other == id || (claim && self.rank(id) < self.rank(other));
            if self.spots[spot].claim.is_none_or(may_change) {
                (self.spots[spot].claim, self.loads[lane].is_claimed) = (claim.then_some(id), claim);
            }
        }
    }

    pub(super) fn depart(&mut self, scope: &mut Scope, id: TruckId) {
        let Scope { network, now, .. } = *scope;
        if now.since(self.trips[id].since) >= PATIENCE {
            self.set_claims(network, id, false);
        }
        let trip = &mut self.trips[id];
        let source = &network.roads[trip.route[0]];
        (trip.stage, trip.since, trip.tail_end) = (Stage::Driving, now, source.length);
        let odometer = Odometer::new(trip.entity, TRUCK_LENGTH);
        self.motions[id] = Motion { odometer, serial: trip.entity.number as u32 | 1 << 31, ..Motion::default() };
        self.totals.started += 1;
        scope.journal.enter(&self.observation(id, now));
        self.log_waypoint(id, now, source.paths[0]);
        self.grant(scope, id);
        // It starts whole inside the source, so that much of it is never driven.
        self.trips[id].due_time -= u64::from(network.roads.digest(self.trips[id].route[0]).fine_ticks)
            * TRUCK_LENGTH.0 as u64
            / source.length.0 as u64;

        self.compare_leaders(id, now);
        if network.is_portal(source.object()) {
            self.enter_at_speed(scope, id);
        }

        if self.trips[id].flow.is_some() {
            self.backlogs.entry(source.object()).or_default().pop_front();
            self.call_up(scope, source.object());
        } else {
            self.notices.push(Notice::Entered(VehicleId::Truck(id)));
        }
    }
}

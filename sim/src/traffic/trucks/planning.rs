//! Trucks' routes: made when a trip is called up, and made again when a job changes or a road closes.

use super::*;
use crate::level::{Kind, Mode, Portal, Role};
use crate::network::routes::{Goal, SECOND};
use crate::network::{Change, Network};
use crate::traffic::{Scope, VehicleId, Works};

/// What each truck in a lane adds to its cost, which spreads trucks over parallel lanes and routes.
const TRUCK_TOLL: u32 = SECOND;
/// What a closed segment costs a truck that has no other way home.
const CLOSED_TOLL: u32 = 3600 * SECOND;

/// How a search treats the state of the roads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tolls {
    /// Closed roads are barred, and the rest are empty.
    None,
    Traffic,
    /// The same, but closed roads are a last resort.
    Homeward,
}

impl Trucks {
    pub fn send(&mut self, scope: &mut Scope, fleet: Fleet, stops: &[ObjectId]) -> Option<TruckId> {
        let route = self.plan_round(scope.network, fleet, stops, Tolls::Traffic)?;
        Some(self.enlist(scope, fleet, None, route))
    }

    pub fn redirect(&mut self, scope: &mut Scope, id: TruckId, stops: &[ObjectId]) -> bool {
        let trip = &self.trips[id];
        let Some(lane) = trip.lane() else { return false };
        let pulling_in = trip.stopping && trip.stage == Stage::Driving;
        let keeps_stop = pulling_in && stops.first() == Some(&scope.network.roads[lane].object());
        let goals = stops[usize::from(keeps_stop)..].iter().map(|&stop| Goal::Place(stop)).chain([Goal::Home]);
        let tolls = if stops.is_empty() { Tolls::Homeward } else { Tolls::Traffic };
        let rerouted = self.reroute(scope, id, goals.collect(), tolls);
        if rerouted && pulling_in && !keeps_stop {
            self.release(scope, id);
        }
        rerouted
    }

    pub fn drive_times(
        &mut self,
        network: &Network,
        from: ObjectId,
        to: &[ObjectId],
        fleet: Fleet,
    ) -> Vec<Option<Tick>> {
        self.find(network, &starts_at(network, [from]), Goal::Everywhere, fleet, Tolls::None, &mut Vec::new());
        let cost =
            |place| network.arrivals(place).filter_map(|path| self.search.cost(network.roads.segment_of(path)?)).min();
        to.iter().map(|&place| cost(place).map(|cost| Tick((cost / 16).into()))).collect()
    }

    pub fn can_serve(&mut self, network: &Network, stop: ObjectId, fleet: Fleet) -> bool {
        self.plan_round(network, fleet, &[stop], Tolls::None).is_some()
    }

    /// The depots, or for outside trucks the road portals.
    pub fn homes(&self, fleet: Fleet) -> &BTreeSet<ObjectId> {
        &self.homes[fleet as usize]
    }

    /// From the nearest home, through the stops, to the nearest home again.
    fn plan_round(
        &mut self,
        network: &Network,
        fleet: Fleet,
        stops: &[ObjectId],
        tolls: Tolls,
    ) -> Option<Vec<SegmentId>> {
        let starts = starts_at(network, self.homes(fleet).iter().copied());
        let mut route = Vec::new();
        self.find(network, &starts, Goal::Place(*stops.first()?), fleet, tolls, &mut route)?;
        let goals = stops[1..].iter().map(|&stop| Goal::Place(stop)).chain([Goal::Home]);
        self.extend(network, route, goals, fleet, tolls)
    }

    pub(super) fn plan_order(&mut self, network: &Network, from: ObjectId, order: &Order) -> Option<Vec<SegmentId>> {
        let (mut route, goal) = (Vec::new(), Goal::Place(order.to));
        self.find(network, &starts_at(network, [from]), goal, order.fleet, Tolls::Traffic, &mut route)?;
        if order.laps > 0 {
            let (index, lap) = route.iter().enumerate().find_map(|(index, &lane)| {
                let goal = Some(Goal::Lane(lane)).filter(|_| network.roads[lane].slots() > 0)?;
                Some((index, self.extend(network, vec![lane], [goal], order.fleet, Tolls::None)?))
            })?;
            route.splice(index + 1..index + 1, lap[1..].repeat(order.laps.into()));
        }
        Some(route)
    }

    fn extend(
        &mut self,
        network: &Network,
        mut route: Vec<SegmentId>,
        goals: impl IntoIterator<Item = Goal>,
        fleet: Fleet,
        tolls: Tolls,
    ) -> Option<Vec<SegmentId>> {
        for goal in goals {
            self.find(network, &network.roads[*route.last()?].next, goal, fleet, tolls, &mut route)?;
        }
        Some(route)
    }

    fn find(
        &mut self,
        network: &Network,
        starts: &[SegmentId],
        goal: Goal,
        fleet: Fleet,
        tolls: Tolls,
        route: &mut Vec<SegmentId>,
    ) -> Option<u32> {
        let toll = |segment: SegmentId| match (&self.spots[segment], tolls) {
            (Spot { closed: true, .. }, _) => (tolls == Tolls::Homeward).then_some(CLOSED_TOLL),
            (_, Tolls::None) => Some(0),
            (spot, _) => Some(u32::from(spot.counted) * TRUCK_TOLL),
        };
        self.search.find(network, starts, goal, fleet, toll, route)
    }

    /// Replaces what a truck on the map has not reserved yet, unless that would close a cycle of full lanes.
    fn reroute(&mut self, scope: &Scope, id: TruckId, goals: Vec<Goal>, tolls: Tolls) -> bool {
        let (network, trip) = (scope.network, &self.trips[id]);
        let Some(lane) = trip.lane() else { return false };
        let Some(route) = self.extend(network, vec![lane], goals, trip.fleet, tolls) else { return false };
        let wish = route[1..].iter().copied().find(|&segment| network.roads[segment].slots() > 0);
        let spot = &self.spots[lane];
        let leads_full_lane = spot.front() == Some(id) && spot.counted >= network.roads[lane].slots();
        if leads_full_lane && self.full_lanes_lead(network, wish, lane, None) {
            return false;
        }
        self.set_route(scope, id, route[1..].to_vec());
        true
    }

    pub(super) fn set_route(&mut self, scope: &Scope, id: TruckId, onward: Vec<SegmentId>) {
        self.stop_waiting(scope.network, id);
        if self.trips[id].stage == Stage::Waiting {
            self.set_claims(scope.network, id, false);
        }
        let trip = &mut self.trips[id];
        trip.route.drain(trip.granted..).for_each(|segment| self.spots[segment].booked -= 1);
        onward.iter().for_each(|&segment| self.spots[segment].booked += 1);
        trip.route.drain(..trip.tail);
        (trip.granted, trip.tail) = (trip.granted - trip.tail, 0);
        trip.route.extend(onward);
        trip.look_ahead(scope.network);
        self.invite(id, scope.now);
    }

    /// The segments that must be clear before some works can be built.
    fn segments_of<'a>(network: &'a Network, works: &'a Works) -> impl Iterator<Item = SegmentId> + 'a {
        let beside = works.replaced.iter().flat_map(|&object| network.lanes_beside(object));
        works.touched.iter().flat_map(|&object| network.segments_on(object)).chain(beside)
    }

    pub fn need(&self, network: &Network, works: &Works) -> bool {
        Trucks::segments_of(network, works).any(|segment| self.spots[segment].booked > 0)
    }

    pub fn close(&mut self, scope: &mut Scope, works: &Works, roads: &BTreeSet<ObjectId>) {
        let network = scope.network;
        self.closed.drain(..).for_each(|segment| self.spots[segment].closed = false);
        self.closed.extend(Trucks::segments_of(network, works));
        self.closed.extend(roads.iter().flat_map(|&road| network.segments_on(road)));
        self.closed.iter().for_each(|&segment| self.spots[segment].closed = true);
        if self.closed.iter().all(|&segment| self.spots[segment].booked == 0) {
            return;
        }
        let heads_for_closure = |trip: &Trip| {
            trip.stage != Stage::Vacant && trip.route[trip.granted..].iter().any(|&segment| self.spots[segment].closed)
        };
        let affected: Vec<_> =
            self.trips.iter().filter(|(_, trip)| heads_for_closure(trip)).map(|(id, _)| id).collect();
        affected.into_iter().for_each(|id| self.avoid_closures(scope, id));
    }

    /// A truck on the map that finds no way round keeps its route; one that has not set out is withdrawn.
    fn avoid_closures(&mut self, scope: &mut Scope, id: TruckId) {
        let (roads, trip) = (&scope.network.roads, &self.trips[id]);
        let ahead = trip.route[trip.granted..].iter().map(|&segment| &roads[segment]);
        let stops: Vec<_> = ahead.filter(|segment| segment.role == Role::Bay).map(|bay| bay.object()).collect();
        let (from, to) = (roads[trip.route[trip.tail]].object(), roads[trip.route[trip.route.len() - 1]].object());
        match (trip.stage, trip.flow.is_some()) {
            (Stage::Waiting, true) => {
                self.cancel(scope, id);
                self.call_up(scope, from);
            }
            (Stage::Waiting, false) => match self.plan_round(scope.network, trip.fleet, &stops, Tolls::Traffic) {
                Some(route) => self.set_route(scope, id, route),
                None => {
                    self.cancel(scope, id);
                    self.notices.push(Notice::Cancelled(VehicleId::Truck(id)));
                }
            },
            (_, is_plain) => {
                let end = if is_plain { Goal::Place(to) } else { Goal::Home };
                self.reroute(scope, id, stops.into_iter().map(Goal::Place).chain([end]).collect(), Tolls::Traffic);
            }
        }
    }

    pub fn rebuild(&mut self, scope: &Scope, change: &Change) {
        self.spots.grow(scope.network.roads.segments.bound(), Spot::default);
        for object in &change.removed {
            if self.homes.iter_mut().any(|homes| homes.remove(object)) {
                self.drop_orders_for(*object);
            }
        }
        for &object in &change.added {
            match scope.network[object].object.kind {
                Kind::Depot(_) => self.homes[Fleet::Local as usize].insert(object),
                Kind::Portal(Portal { mode: Mode::Road, .. }) => self.homes[Fleet::Outside as usize].insert(object),
                _ => false,
            };
        }
    }

    /// The first order of a backlog has a route, and so is never one of these.
    fn drop_orders_for(&mut self, home: ObjectId) {
        for backlog in self.backlogs.values_mut() {
            self.ended.extend(backlog.iter().filter(|order| order.to == home).map(|order| (order.flow.clone(), None)));
            backlog.retain(|order| order.to != home);
        }
    }
}

fn starts_at(network: &Network, places: impl IntoIterator<Item = ObjectId>) -> SmallVec<[SegmentId; 4]> {
    let paths = places.into_iter().flat_map(|place| network.departures(place));
    paths.filter_map(|path| network.roads.segment_of(path)).collect()
}

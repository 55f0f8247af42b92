//! Trucks' routes: made when a trip is called up, and made again when a job changes or a road closes.

use std::hint::select_unpredictable;

use super::*;
use crate::level::{Kind, Mode, Portal, Role};
use crate::network::Change;
use crate::network::road_search::{Conditions, Goal, SECOND};
use crate::traffic::{Scope, VehicleId, Works};

/// What a lane costs more for each truck in it, and for each that will come. These spread trucks over parallel routes.
const TRUCK_TOLL: u32 = 2 * SECOND;
const BOOKING_TOLL: u32 = SECOND / 2;

/// How a search treats the state of the roads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tolls {
    /// Closed roads are barred, and the rest are empty.
    None,
    Traffic,
    /// The same, but closed roads are a last resort.
    Homeward,
}

struct Tolled<'a> {
    loads: &'a Table<SegmentId, Load>,
    tolls: Tolls,
    /// Unless nothing is.
    is_closed: Option<&'a Table<SegmentId, bool>>,
}

impl Conditions for Tolled<'_> {
    fn closed_among(&self, segments: impl Iterator<Item = SegmentId>) -> u32 {
        self.is_closed.map_or(0, |is_closed| segments.filter(|&segment| is_closed[segment]).count() as u32)
    }

    fn may_trespass(&self) -> bool {
        self.tolls == Tolls::Homeward
    }

    fn toll(&self, lane: SegmentId, if_full: u32) -> u32 {
        if self.tolls == Tolls::None {
            return 0;
        }
        let Load { booked, counted, is_full, .. } = self.loads[lane];
        let traffic = u32::from(counted) * TRUCK_TOLL + booked.min(10_000) * BOOKING_TOLL;
        traffic + select_unpredictable(is_full, if_full, 0)
    }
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
        self.find(network, &self.starts_at(network, fleet, [from]), Goal::Everywhere, fleet, Tolls::None);
        let search = &self.searches.0[fleet as usize];
        let cost =
            |place| network.arrivals(place).filter_map(|path| search.cost(network.roads.segment_of(path)?)).min();
        to.iter().map(|&place| cost(place).map(|cost| Tick((cost / 16).into()))).collect()
    }

    pub fn can_serve(&mut self, network: &Network, stop: ObjectId, fleet: Fleet) -> bool {
        self.plan_round(network, fleet, &[stop], Tolls::None).is_some()
    }

    /// The depots, or for outside trucks the road portals.
    pub fn homes(&self, fleet: Fleet) -> &BTreeMap<Name, ObjectId> {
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
        let starts = self.starts_at(network, fleet, self.homes(fleet).values().copied());
        let route = self.find(network, &starts, Goal::Place(*stops.first()?), fleet, tolls)?;
        let goals = stops[1..].iter().map(|&stop| Goal::Place(stop)).chain([Goal::Home]);
        self.extend(network, route, goals, fleet, tolls)
    }

    pub(super) fn plan_order(&mut self, network: &Network, from: ObjectId, order: &Order) -> Option<Vec<SegmentId>> {
        let starts = self.starts_at(network, order.fleet, [from]);
        let mut route = self.find(network, &starts, Goal::Place(order.to), order.fleet, Tolls::Traffic)?;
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
            let onward = self.find(network, &[route.pop()?], goal, fleet, tolls)?;
            route.extend(onward);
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
    ) -> Option<Vec<SegmentId>> {
        let is_closed = (!self.closed.is_empty()).then_some(&self.is_closed);
        let conditions = Tolled { loads: &self.loads, tolls, is_closed };
        self.searches.0[fleet as usize].find(network, starts, goal, &conditions)
    }

    /// The open segments on which trips from these places start.
    fn starts_at(
        &self,
        network: &Network,
        fleet: Fleet,
        places: impl IntoIterator<Item = ObjectId>,
    ) -> SmallVec<[SegmentId; 4]> {
        let paths = places.into_iter().flat_map(|place| network.departures(place));
        let is_open = |&start: &SegmentId| !self.is_closed[start] && network.roads[start].is_open_to(fleet);
        paths.filter_map(|path| network.roads.segment_of(path)).filter(is_open).collect()
    }

    /// Gives a truck that has not set out the route that is best now, if there is one.
    pub(super) fn plan_again(&mut self, scope: &Scope, id: TruckId) {
        let (network, trip) = (scope.network, &self.trips[id]);
        let route = if trip.flow.is_some() {
            let from = network.roads[trip.route[0]].object();
            let order = self.backlogs.get(&from).and_then(VecDeque::front).cloned();
            order.and_then(|order| self.plan_order(network, from, &order))
        } else {
            self.plan_round(network, trip.fleet, &trip.stops_ahead(network), Tolls::Traffic)
        };
        if let Some(route) = route {
            self.set_route(scope, id, route);
        }
    }

    /// Replaces what a truck on the map has not reserved yet, unless that would close a cycle of full lanes.
    fn reroute(&mut self, scope: &Scope, id: TruckId, goals: Vec<Goal>, tolls: Tolls) -> bool {
        let (network, trip) = (scope.network, &self.trips[id]);
        let Some(lane) = trip.lane() else { return false };
        let Some(route) = self.extend(network, vec![lane], goals, trip.fleet, tolls) else { return false };
        let wish = route[1..].iter().copied().find(|&segment| network.roads[segment].slots() > 0);
        if self.front(network, lane) == Some(id)
            && self.is_stuffed(network, lane)
            && self.full_lanes_lead(network, wish, lane, None)
        {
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
        trip.route.drain(trip.granted..).for_each(|segment| self.loads[segment].booked -= 1);
        onward.iter().for_each(|&segment| self.loads[segment].booked += 1);
        trip.route.drain(..trip.tail);
        (trip.granted, trip.tail) = (trip.granted - trip.tail, 0);
        trip.route.extend(onward);
        trip.hindered = None;
        trip.look_ahead(scope.network);
        self.invite(id, scope.now);
    }

    /// The segments that must be clear before some works can be built.
    fn segments_of<'a>(network: &'a Network, works: &'a Works) -> impl Iterator<Item = SegmentId> + 'a {
        let beside = works.replaced.iter().flat_map(|&object| network.lanes_beside(object));
        works.touched.iter().flat_map(|&object| network.segments_on(object)).chain(beside)
    }

    pub fn need(&self, network: &Network, works: &Works) -> bool {
        Trucks::segments_of(network, works).any(|segment| self.loads[segment].booked > 0)
    }

    pub fn close(&mut self, scope: &mut Scope, works: &Works, roads: &BTreeSet<ObjectId>) {
        const SIEVE: usize = 8192;
        let network = scope.network;
        self.closed.drain(..).for_each(|segment| self.is_closed[segment] = false);
        self.closed.extend(Trucks::segments_of(network, works));
        self.closed.extend(roads.iter().flat_map(|&road| network.segments_on(road)));
        self.closed.iter().for_each(|&segment| self.is_closed[segment] = true);
        if self.closed.iter().all(|&segment| self.loads[segment].booked == 0) {
            return;
        }
        // All routes together are long, so most of their segments are ruled out by a table that fits the cache.
        let mut sieve = [false; SIEVE];
        let booked = self.closed.iter().filter(|&&segment| self.loads[segment].booked > 0);
        booked.for_each(|segment| sieve[segment.index() % SIEVE] = true);
        let is_closed = |&segment: &SegmentId| sieve[segment.index() % SIEVE] && self.is_closed[segment];
        let heads_for_closure =
            |trip: &Trip| trip.stage != Stage::Vacant && trip.route[trip.granted..].iter().any(is_closed);
        let affected: Vec<_> =
            self.trips.iter().filter(|(_, trip)| heads_for_closure(trip)).map(|(id, _)| id).collect();
        affected.into_iter().for_each(|id| self.avoid_closures(scope, id));
    }

    /// A truck on the map that finds no way round keeps its route; one that has not set out is withdrawn.
    fn avoid_closures(&mut self, scope: &mut Scope, id: TruckId) {
        let (roads, trip) = (&scope.network.roads, &self.trips[id]);
        let stops = trip.stops_ahead(scope.network);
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
        let roads = &scope.network.roads;
        self.spots.grow_ahead(roads.spots.bound(), Spot::default);
        self.loads.grow_ahead(roads.segments.bound(), Load::default);
        self.is_closed.grow_ahead(roads.segments.bound(), bool::default);
        for &segment in &change.segments.made {
            let spot = &mut self.spots[roads.spot(segment)];
            (spot.turn, spot.last_left) = Default::default();
        }
        self.searches.0.iter_mut().for_each(|search| search.catch_up(scope.network, &change.segments));
        let removed: BTreeSet<_> = change.removed.iter().collect();
        let is_removed = |_: &Name, home: &mut ObjectId| removed.contains(home as &ObjectId);
        let gone: Vec<_> = self.homes.iter_mut().flat_map(|homes| homes.extract_if(.., is_removed)).collect();
        gone.into_iter().for_each(|(_, home)| self.drop_orders_for(home));
        for &object in &change.added {
            let fleet = match scope.network[object].object.kind {
                Kind::Depot(_) => Fleet::Local,
                Kind::Portal(Portal { mode: Mode::Road, .. }) => Fleet::Outside,
                _ => continue,
            };
            self.homes[fleet as usize].insert(scope.network[object].name.clone(), object);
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

impl Trip {
    /// The loading areas that it has not reserved yet.
    fn stops_ahead(&self, network: &Network) -> Vec<ObjectId> {
        let ahead = self.route[self.granted..].iter().map(|&segment| &network.roads[segment]);
        ahead.filter(|segment| segment.role == Role::Bay).map(|bay| bay.object()).collect()
    }
}

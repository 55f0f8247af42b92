//! Searches for the quickest way, by road and by rail or channel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::roads::{Segment, SegmentId};
use super::{Network, ObjectId, PathId};
use crate::geom::Cell;
use crate::ids::{Id, Lookup, Table};
use crate::lanes::Fleet;
use crate::level::{Mode, Role};
use crate::units::{Length, Tick};

/// Route costs are in sixteenths of a tick.
pub(crate) const SECOND: u32 = 16 * Tick::PER_SECOND as u32;
/// What a secondary link or a change of lane adds.
const SECONDARY_COST: u32 = 3 * SECOND;

/// A way across an empty map.
#[derive(Clone, Debug)]
pub struct RoutePreview {
    pub paths: Vec<PathId>,
    pub length: Length,
    /// At the speed limits.
    pub time: Tick,
}

impl Network {
    /// The way between two stops, depots or portals of one mode.
    pub fn route(&self, from: ObjectId, to: ObjectId, fleet: Fleet) -> Option<RoutePreview> {
        let paths = if self[from].object.kind.mode()? == Mode::Road {
            let starts: Vec<_> = self.departures(from).filter_map(|path| self.roads.segment_of(path)).collect();
            let mut route = Vec::new();
            RoadSearch::default().find(self, &starts, Goal::Place(to), fleet, |_| Some(0), &mut route)?;
            route.iter().flat_map(|&segment| self.roads[segment].paths.iter().copied()).collect()
        } else {
            self.track_route(self.departures(from), |path| self.arrivals(to).any(|end| end == path), |_| true)?
        };
        let ways = || paths.iter().map(|&path| self.way(path));
        let ticks: f64 = ways().map(|way| way.path.length.0 as f64 / f64::from(way.speed.0.max(1))).sum();
        Some(RoutePreview { length: ways().map(|way| way.path.length).sum(), time: Tick(ticks as u64), paths })
    }

    /// The shortest way by rail or channel from one of `starts` to a goal, over objects that are open.
    pub(crate) fn track_route(
        &self,
        starts: impl Iterator<Item = PathId>,
        is_goal: impl Fn(PathId) -> bool,
        is_open: impl Fn(ObjectId) -> bool,
    ) -> Option<Vec<PathId>> {
        let mut open: BinaryHeap<_> = starts.map(|path| Reverse((Length::ZERO, path, None))).collect();
        let mut came_from: Lookup<PathId, Option<PathId>> = Lookup::default();
        while let Some(Reverse((distance, path, before))) = open.pop() {
            if came_from.get(&path).is_some() || !is_open(path.object) {
                continue;
            }
            came_from.insert(path, before);
            if is_goal(path) {
                let mut route: Vec<_> = std::iter::successors(Some(path), |path| *came_from.get(path)?).collect();
                route.reverse();
                return Some(route);
            }
            let distance = distance + self.way(path).path.length;
            open.extend(self.onward(path).map(|next| Reverse((distance, next, Some(path)))));
        }
        None
    }
}

/// Where a road route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// In a loading area's bay, a depot or a portal.
    Place(ObjectId),
    /// In the nearest depot, or for outside trucks the nearest portal.
    Home,
    /// On this lane.
    Lane(SegmentId),
    /// Never met, so that the search finds the cost of everything that it can reach.
    Everywhere,
}

/// A best-first search over road segments, with tables that are kept from one search to the next.
#[derive(Debug, Default)]
pub(crate) struct RoadSearch {
    visits: Table<SegmentId, Visit>,
    open: BinaryHeap<Reverse<u64>>,
    search: u32,
}

/// A copy of a world starts with empty tables, since they hold nothing between searches.
impl Clone for RoadSearch {
    fn clone(&self) -> RoadSearch {
        RoadSearch::default()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u32,
    cost: u32,
    from: Option<SegmentId>,
    done: bool,
}

impl RoadSearch {
    /// Appends to `route` the way from one of `starts` to the goal, both included, and returns its cost. `toll` adds
    /// to a segment's cost, or bars it.
    pub fn find(
        &mut self,
        network: &Network,
        starts: &[SegmentId],
        goal: Goal,
        fleet: Fleet,
        toll: impl Fn(SegmentId) -> Option<u32>,
        route: &mut Vec<SegmentId>,
    ) -> Option<u32> {
        self.begin(network);
        let estimate = Estimate::new(network, goal);
        let offer = |search: &mut RoadSearch, id: SegmentId, from: Option<SegmentId>, cost: u32| {
            let segment = &network.roads[id];
            if let Some(toll) = toll(id).filter(|_| segment.is_open_to(fleet)) {
                let cost = cost.saturating_add(cost_of(segment)).saturating_add(toll);
                search.visit(id, from, cost, estimate.from(segment.end));
            }
        };
        starts.iter().for_each(|&start| offer(self, start, None, 0));
        while let Some(Reverse(entry)) = self.open.pop() {
            let id = SegmentId::from_index(entry as u32 as usize);
            let Visit { cost, done, from, .. } = self.visits[id];
            if done {
                continue;
            }
            self.visits[id].done = true;
            if goal.is_met(network, id, fleet) {
                let start = route.len();
                route.extend(std::iter::successors(Some(id), |&id| self.visits[id].from));
                route[start..].reverse();
                return Some(cost);
            }
            // A bay is only for the trucks that stop in it.
            if network.roads[id].role != Role::Bay || from.is_none() {
                network.roads[id].next.iter().for_each(|&next| offer(self, next, Some(id), cost));
            }
        }
        None
    }

    /// What it cost to get through a segment in the last search.
    pub fn cost(&self, id: SegmentId) -> Option<u32> {
        Some(self.visits[id].cost).filter(|_| self.visits[id].search == self.search)
    }

    fn begin(&mut self, network: &Network) {
        if self.search == u32::MAX {
            *self = RoadSearch::default();
        }
        self.search += 1;
        self.open.clear();
        self.visits.grow(network.roads.segments.bound(), Visit::default);
    }

    fn visit(&mut self, id: SegmentId, from: Option<SegmentId>, cost: u32, estimate: u32) {
        let visit = &mut self.visits[id];
        if visit.search != self.search || (cost < visit.cost && !visit.done) {
            *visit = Visit { search: self.search, cost, from, done: false };
            self.open.push(Reverse(u64::from(cost.saturating_add(estimate)) << 32 | id.index() as u64));
        }
    }
}

fn cost_of(segment: &Segment) -> u32 {
    segment.fine_ticks() + if segment.is_secondary() { SECONDARY_COST } else { 0 }
}

impl Goal {
    fn is_met(self, network: &Network, id: SegmentId, fleet: Fleet) -> bool {
        let segment = &network.roads[id];
        match self {
            Goal::Place(place) => matches!(segment.role, Role::Bay | Role::Sink) && segment.object() == place,
            Goal::Home => {
                segment.role == Role::Sink && network.is_portal(segment.object()) == (fleet == Fleet::Outside)
            }
            Goal::Lane(lane) => id == lane,
            Goal::Everywhere => false,
        }
    }
}

/// A guess at the cost that is left. It leans high, so that on a large grid the search heads for its goal instead of
/// trying every route of equal length; the route found may cost that much more than the best.
struct Estimate {
    goal: Cell,
    per_cell: u32,
}

impl Estimate {
    fn new(network: &Network, goal: Goal) -> Estimate {
        let per_cell = Length::CELL.0 as u32 * 16 * 5 / 4 / network.roads.top_speed().0.max(1);
        match goal {
            Goal::Place(place) => Estimate { goal: network[place].object.at, per_cell },
            _ => Estimate { goal: Cell::default(), per_cell: 0 },
        }
    }

    fn from(&self, cell: Cell) -> u32 {
        (cell.x.abs_diff(self.goal.x) + cell.y.abs_diff(self.goal.y)).saturating_mul(self.per_cell)
    }
}

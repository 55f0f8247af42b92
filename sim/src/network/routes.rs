//! The way between two places, and the search for one by rail or channel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::road_search::{Empty, Goal, RoadSearch};
use super::{Network, ObjectId, PathId};
use crate::ids::Lookup;
use crate::lanes::Fleet;
use crate::level::Mode;
use crate::units::{Length, Tick};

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
            let route = RoadSearch::new(fleet).find(self, &starts, Goal::Place(to), &Empty)?;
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

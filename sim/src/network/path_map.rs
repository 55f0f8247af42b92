//! From grid edges to the paths that start and end there, and so from each path to the next.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::{Network, ObjectId};
use crate::geom::Joint;
use crate::ids::Lookup;
use crate::lanes::Fleet;
use crate::level::{Kind, Role, Way};

/// One of an object's paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PathId {
    pub object: ObjectId,
    pub index: u32,
}

impl PathId {
    /// The same rail or channel, the other way.
    pub(crate) fn reversed(self) -> PathId {
        PathId { index: self.index ^ 1, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct PathMap(Lookup<Joint, Meeting>);

#[derive(Clone, Debug, Default)]
struct Meeting {
    starting: SmallVec<[PathId; 2]>,
    ending: SmallVec<[PathId; 2]>,
}

impl PathMap {
    pub fn insert(&mut self, id: PathId, way: &Way) {
        self.0.entry(way.path.start).or_default().starting.push(id);
        self.0.entry(way.path.end).or_default().ending.push(id);
    }

    pub fn remove(&mut self, id: PathId, way: &Way) {
        for joint in [way.path.start, way.path.end] {
            let Some(meeting) = self.0.get_mut(&joint) else { continue };
            meeting.starting.retain(|path| *path != id);
            meeting.ending.retain(|path| *path != id);
            if meeting.starting.is_empty() && meeting.ending.is_empty() {
                self.0.remove(&joint);
            }
        }
    }

    pub fn joints(&self) -> usize {
        self.0.count()
    }
}

impl Network {
    pub fn paths_from(&self, joint: Joint) -> &[PathId] {
        self.path_map.0.get(&joint).map_or(&[], |meeting| &meeting.starting)
    }

    pub fn paths_to(&self, joint: Joint) -> &[PathId] {
        self.path_map.0.get(&joint).map_or(&[], |meeting| &meeting.ending)
    }

    /// The paths of an object that vehicles can use.
    pub fn paths_of(&self, object: ObjectId) -> impl Iterator<Item = PathId> + use<> {
        let count = if self[object].overlapped { 0 } else { self[object].ways.len() };
        (0..count as u32).map(move |index| PathId { object, index })
    }

    /// The paths that a vehicle can take after this one.
    pub fn onward(&self, path: PathId) -> impl Iterator<Item = PathId> {
        self.paths_from(self.way(path).path.end).iter().copied().filter(move |&next| self.continues(path, next))
    }

    /// The paths that lead to this one.
    pub fn backward(&self, path: PathId) -> impl Iterator<Item = PathId> {
        self.paths_to(self.way(path).path.start).iter().copied().filter(move |&before| self.continues(before, path))
    }

    fn continues(&self, from: PathId, to: PathId) -> bool {
        let (before, after) = (self.way(from), self.way(to));
        let is_junction = |path: PathId| self[path.object].junction.is_some();
        match (before.role, after.role) {
            (Role::Sink | Role::Gantry, _) | (_, Role::Source | Role::Gantry) => false,
            (Role::Track(a), Role::Track(b)) => a == b && !self.is_dead_end(from) && !self.is_dead_end(to.reversed()),
            // Junctions that touch are not each other's arms.
            _ => before.mode() == after.mode() && !(is_junction(from) && is_junction(to)),
        }
    }

    /// Whether a track ends at a buffer stop or leaves the map.
    fn is_dead_end(&self, track: PathId) -> bool {
        match &self[track.object].object.kind {
            Kind::Station(station) => station.terminus && track.index == 0,
            Kind::Portal(_) => track.index == 1,
            _ => false,
        }
    }

    pub fn is_open_to(&self, path: PathId, fleet: Fleet) -> bool {
        match (fleet, &self[path.object].junction) {
            (Fleet::Outside, _) => !self.way(path).reserved,
            (Fleet::Local, Some(junction)) => (path.index as usize) < junction.routing.links.len(),
            (Fleet::Local, None) => true,
        }
    }

    /// The objects that a vehicle can get to from any of these stops, depots or portals.
    pub fn reachable_from(&self, places: &[ObjectId], fleet: Fleet) -> BTreeSet<ObjectId> {
        let starts = places.iter().flat_map(|&place| self.departures(place));
        self.flood(starts, fleet, |path| self.onward(path), |path| self.arrivals(path.object).any(|end| end == path))
    }

    /// The objects from which a vehicle can get to any of these stops, depots or portals.
    pub fn reaching(&self, places: &[ObjectId], fleet: Fleet) -> BTreeSet<ObjectId> {
        let ends = places.iter().flat_map(|&place| self.arrivals(place));
        self.flood(
            ends,
            fleet,
            |path| self.backward(path),
            |path| self.departures(path.object).any(|start| start == path),
        )
    }

    fn flood<Next: Iterator<Item = PathId>>(
        &self,
        seeds: impl Iterator<Item = PathId>,
        fleet: Fleet,
        next: impl Fn(PathId) -> Next,
        counts: impl Fn(PathId) -> bool,
    ) -> BTreeSet<ObjectId> {
        let mut open: Vec<PathId> = seeds.collect();
        let (mut seen, mut objects) = (Lookup::default(), Vec::new());
        while let Some(path) = open.pop() {
            if self.is_open_to(path, fleet) && seen.insert(path, ()).is_none() {
                // Passing a loading area on the far lane is not reaching it.
                if !matches!(self[path.object].object.kind, Kind::LoadingArea(_)) || counts(path) {
                    objects.push(path.object);
                }
                open.extend(next(path));
            }
        }
        objects.into_iter().collect()
    }

    /// The paths on which a journey from a stop, depot or portal starts.
    pub(crate) fn departures(&self, place: ObjectId) -> impl Iterator<Item = PathId> {
        self.paths_of(place).filter(|&path| match self.way(path).role {
            Role::Track(_) => !self.is_portal(path.object) || path.index == 0,
            role => matches!(role, Role::Source | Role::Bay),
        })
    }

    /// The paths on which a journey to it ends.
    pub(crate) fn arrivals(&self, place: ObjectId) -> impl Iterator<Item = PathId> {
        self.paths_of(place).filter(|&path| match self.way(path).role {
            Role::Track(_) => !self.is_portal(path.object) || path.index == 1,
            role => matches!(role, Role::Sink | Role::Bay),
        })
    }

    pub(crate) fn is_portal(&self, object: ObjectId) -> bool {
        matches!(self[object].object.kind, Kind::Portal(_))
    }
}

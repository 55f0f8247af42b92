//! From grid edges to the paths that start and end there, and so from each path to the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Network, ObjectId};
use crate::geom::Joint;
use crate::ids::Lookup;
use crate::lanes::Fleet;
use crate::level::{Kind, Mode, Role};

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

/// In tiles that clones share, so that an edit copies only those that it touches.
#[derive(Clone, Debug, Default)]
pub(super) struct PathMap {
    tiles: Lookup<[i32; 2], Arc<Lookup<Place, Meeting>>>,
    joints: usize,
}

/// Only paths of one mode meet.
type Place = (Mode, Joint);

/// The paths that start at a place, and those that end there.
type Meeting = [Paths; 2];
const STARTING: usize = 0;
const ENDING: usize = 1;

#[derive(Clone, Debug, Default)]
struct Paths {
    ids: SmallVec<[PathId; 2]>,
    /// They are one plain lane. Knowing that here saves a look at another object.
    are_lane: bool,
}

fn tile((_, joint): Place) -> [i32; 2] {
    [joint.cell.x >> 7, joint.cell.y >> 7]
}

impl PathMap {
    fn get(&self, place: Option<Place>, side: usize) -> Option<&Paths> {
        Some(&self.tiles.get(&tile(place?))?.get(&place?)?[side])
    }

    fn ids(&self, place: Option<Place>, side: usize) -> &[PathId] {
        self.get(place, side).map_or(&[], |paths| &paths.ids)
    }

    fn lane(&self, place: Option<Place>, side: usize) -> Option<PathId> {
        self.get(place, side).filter(|paths| paths.are_lane)?.ids.first().copied()
    }

    /// Takes each end with its path, and whether that is a plain lane.
    fn extend(&mut self, ends: &[((Place, usize), PathId, bool)]) {
        for ends in ends.chunk_by(|a, b| tile(a.0.0) == tile(b.0.0)) {
            let meetings = Arc::make_mut(self.tiles.entry(tile(ends[0].0.0)).or_default());
            for &((place, side), id, is_lane) in ends {
                let meeting = meetings.entry(place).or_insert_with(|| {
                    self.joints += 1;
                    Meeting::default()
                });
                meeting[side].ids.push(id);
                meeting[side].are_lane = is_lane;
            }
        }
    }

    fn remove(&mut self, place: Place, side: usize, id: PathId) {
        let Some(meetings) = self.tiles.get_mut(&tile(place)).map(Arc::make_mut) else { return };
        let Some(meeting) = meetings.get_mut(&place) else { return };
        meeting[side].ids.retain(|path| *path != id);
        if meeting.iter().all(|paths| paths.ids.is_empty()) {
            meetings.remove(&place);
            self.joints -= 1;
        }
    }

    pub fn joints(&self) -> usize {
        self.joints
    }
}

impl Network {
    /// The paths that bring a vehicle to a grid edge and beyond.
    pub fn paths_to(&self, mode: Mode, joint: Joint) -> &[PathId] {
        self.path_map.ids(Some((mode, joint)), ENDING)
    }

    /// The paths of an object that vehicles can use.
    pub fn paths_of(&self, object: ObjectId) -> impl Iterator<Item = PathId> + use<> {
        let count = if self[object].overlapped { 0 } else { self[object].ways.len() };
        (0..count as u32).map(move |index| PathId { object, index })
    }

    /// The paths that a vehicle can take after this one.
    pub fn onward(&self, path: PathId) -> impl Iterator<Item = PathId> {
        self.path_map.ids(self.exit(path), STARTING).iter().copied()
    }

    /// The paths that lead to this one.
    pub fn backward(&self, path: PathId) -> impl Iterator<Item = PathId> {
        self.path_map.ids(self.entrance(path), ENDING).iter().copied()
    }

    /// The plain lane that follows a path.
    pub(super) fn next_lane(&self, path: PathId) -> Option<PathId> {
        self.path_map.lane(self.exit(path), STARTING)
    }

    pub(super) fn lane_before(&self, path: PathId) -> Option<PathId> {
        self.path_map.lane(self.entrance(path), ENDING)
    }

    pub(super) fn map_paths(&mut self, object: ObjectId) {
        let mut ends = Vec::with_capacity(2 * self[object].ways.len());
        for path in self.paths_of(object) {
            let is_lane = self.way(path).role == Role::Lane;
            ends.extend(self.open_ends(path).map(|end| (end, path, is_lane)));
        }
        self.path_map.extend(&ends);
    }

    pub(super) fn unmap_paths(&mut self, object: ObjectId) {
        for path in self.paths_of(object) {
            self.open_ends(path).for_each(|(place, side)| self.path_map.remove(place, side, path));
        }
    }

    fn open_ends(&self, path: PathId) -> impl Iterator<Item = (Place, usize)> + use<> {
        [self.entrance(path).zip(Some(STARTING)), self.exit(path).zip(Some(ENDING))].into_iter().flatten()
    }

    /// Where a path starts, if others can lead into it.
    fn entrance(&self, path: PathId) -> Option<Place> {
        let way = self.way(path);
        let is_closed = match way.role {
            Role::Track(_) => self.is_dead_end(path.reversed()),
            role => role == Role::Source,
        };
        way.mode().filter(|_| !is_closed).zip(Some(way.path.start))
    }

    /// Where it ends, if it can lead into others.
    fn exit(&self, path: PathId) -> Option<Place> {
        let way = self.way(path);
        let is_closed = match way.role {
            Role::Track(_) => self.is_dead_end(path),
            role => role == Role::Sink,
        };
        way.mode().filter(|_| !is_closed).zip(Some(way.path.end))
    }

    /// Whether a track ends at a buffer stop or leaves the map.
    fn is_dead_end(&self, track: PathId) -> bool {
        match &self[track.object].object.kind {
            Kind::Station(station) => station.terminus && track.index == 0,
            Kind::Portal(_) => track.index == 1,
            _ => false,
        }
    }

    pub(crate) fn is_open_to(&self, path: PathId, fleet: Fleet) -> bool {
        match (fleet, &self[path.object].junction) {
            (Fleet::Outside, _) => !self.way(path).reserved,
            (Fleet::Local, Some(junction)) => (path.index as usize) < junction.routing.links.len(),
            (Fleet::Local, None) => true,
        }
    }

    /// The objects that a vehicle can get to from any of these stops, depots or portals.
    pub fn reachable_from(&self, places: &[ObjectId], fleet: Fleet) -> BTreeSet<ObjectId> {
        self.downstream(places, fleet).collect()
    }

    /// The same, as they are found, so that a search can stop early. Some come twice.
    pub(super) fn downstream(&self, places: &[ObjectId], fleet: Fleet) -> impl Iterator<Item = ObjectId> {
        let starts = places.iter().flat_map(|&place| self.departures(place));
        self.flood(starts, fleet, |path| self.onward(path), |path| self.arrivals(path.object).any(|end| end == path))
    }

    /// The objects from which a vehicle can get to any of these stops, depots or portals, as they are found.
    pub(super) fn upstream(&self, places: &[ObjectId], fleet: Fleet) -> impl Iterator<Item = ObjectId> {
        let ends = places.iter().flat_map(|&place| self.arrivals(place));
        let is_start = |path: PathId| self.departures(path.object).any(|start| start == path);
        self.flood(ends, fleet, |path| self.backward(path), is_start)
    }

    fn flood<Next: Iterator<Item = PathId>>(
        &self,
        seeds: impl Iterator<Item = PathId>,
        fleet: Fleet,
        next: impl Fn(PathId) -> Next,
        counts: impl Fn(PathId) -> bool,
    ) -> impl Iterator<Item = ObjectId> {
        let mut open: Vec<PathId> = seeds.collect();
        // A bit for each path, by object, which is far less to look up in.
        let mut seen = Lookup::<_, u64>::default();
        std::iter::from_fn(move || {
            loop {
                let path = open.pop()?;
                let (bits, bit) = (seen.entry((path.object, path.index / 64)).or_default(), 1 << (path.index % 64));
                if *bits & bit != 0 || !self.is_open_to(path, fleet) {
                    continue;
                }
                // Passing a loading area on the far lane is not reaching it.
                let is_stop = matches!(self[path.object].object.kind, Kind::LoadingArea(_));
                let is_news = if is_stop { counts(path) } else { *bits == 0 };
                *bits |= bit;
                open.extend(next(path));
                if is_news {
                    return Some(path.object);
                }
            }
        })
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

//! The roads as trucks use them: lanes in which they queue, and links that they reserve their way through.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use smallvec::SmallVec;

use super::conflicts::{ConflictCache, Row};
use super::{Network, ObjectId, PathId, Relation};
use crate::geom::{Cell, Pose, Rect};
use crate::ids::{PagedSlab, Pages, Storage, id};
use crate::lanes::{Fleet, LinkKind};
use crate::level::{Mode, Role};
use crate::units::{Length, Speed};

/// The room that a queue gives each truck: the longest truck, and its gap.
pub(crate) const SLOT: Length = Length(19_000);

id!(pub(crate) SegmentId);
id!(
    /// A lane, or a zone of links, which are held and waited for together.
    pub(crate) SpotId
);

/// Paths that follow each other with no choice between them.
#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub usage: Usage,
    pub length: Length,
    pub next: SmallVec<[SegmentId; 4]>,
    /// Where each speed limit ends, measured from the segment's start.
    pub limits: SmallVec<[(Length, Speed); 1]>,
    pub paths: SmallVec<[PathId; 2]>,
    pub role: Role,
    /// The cell that it leads into.
    pub end: Cell,
    /// Whether local trucks, and outside trucks, may use it.
    open: [bool; 2],
}

/// What a passing truck needs of a segment, kept apart so that a large network fits the processor's cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest {
    pub usage: Usage,
    pub role: Role,
    pub length: Length,
    pub end: Cell,
    /// The ticks that it takes at its speed limits, in sixteenths.
    pub fine_ticks: u32,
    /// Its speed limit, unless that varies.
    pub limit: Option<Speed>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Usage {
    /// A lane that holds at least two trucks.
    Queue { lane: SpotId, slots: u16 },
    /// Anything else.
    Link { zone: SpotId, place: u16, row: Row },
}

impl Usage {
    /// Where a segment's holds and waiters are kept, and under which place.
    pub fn spot(self) -> (SpotId, u16) {
        match self {
            Usage::Queue { lane, .. } => (lane, 0),
            Usage::Link { zone, place, .. } => (zone, place),
        }
    }

    /// Zero for a link.
    pub fn slots(self) -> u16 {
        match self {
            Usage::Queue { slots, .. } => slots,
            Usage::Link { .. } => 0,
        }
    }
}

impl Digest {
    /// A quick test that is never false for a segment with a part in `area`.
    pub fn may_cross(&self, area: Rect) -> bool {
        let reach = (self.length.0 / Length::CELL.0 + 2).min(i64::from(crate::limits::COORDINATE) * 4);
        area.intersection(Rect::of(self.end).grown(reach as i32)).is_some()
    }
}

impl Segment {
    pub fn object(&self) -> ObjectId {
        self.paths[0].object
    }

    pub fn is_open_to(&self, fleet: Fleet) -> bool {
        self.open[fleet as usize]
    }

    pub fn slots(&self) -> u16 {
        self.usage.slots()
    }

    fn digest(&self) -> Digest {
        let starts = std::iter::once(Length::ZERO).chain(self.limits.iter().map(|(end, _)| *end));
        let time =
            |(start, (end, speed)): (Length, &(Length, Speed))| (*end - start).0 * 16 / i64::from(speed.0.max(1));
        let fine_ticks = starts.zip(&self.limits).map(time).sum::<i64>().min(i64::from(u32::MAX >> 4)) as u32;
        let limit = (self.limits.len() == 1).then(|| self.limits[0].1);
        Digest { usage: self.usage, role: self.role, length: self.length, end: self.end, fine_ticks, limit }
    }

    pub fn is_secondary(&self) -> bool {
        matches!(self.role, Role::Link { kind: LinkKind::Secondary, .. })
    }

    /// The pose at a distance from its start.
    pub fn pose_at(&self, network: &Network, mut distance: Length) -> Pose {
        let mut paths = self.paths.iter().map(|&path| &network.way(path).path).peekable();
        while let Some(path) = paths.next() {
            if distance <= path.length || paths.peek().is_none() {
                return path.pose_at(path.length - distance);
            }
            distance -= path.length;
        }
        unreachable!("a segment has a path")
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Roads {
    pub segments: PagedSlab<SegmentId, Segment>,
    /// The first segment of each.
    pub spots: PagedSlab<SpotId, SegmentId>,
    digests: Pages<SegmentId, Digest>,
    of_path: Pages<ObjectId, SmallVec<[Option<SegmentId>; 2]>>,
    conflicts: ConflictCache,
    /// How many lanes have each top speed.
    speeds: BTreeMap<Speed, u32>,
}

impl Index<SegmentId> for Roads {
    type Output = Segment;

    fn index(&self, id: SegmentId) -> &Segment {
        &self.segments[id]
    }
}

impl Roads {
    pub fn segment_of(&self, path: PathId) -> Option<SegmentId> {
        *self.of_path[path.object].get(path.index as usize)?
    }

    pub fn digest(&self, id: SegmentId) -> &Digest {
        &self.digests[id]
    }

    pub fn spot(&self, id: SegmentId) -> SpotId {
        self.digests[id].usage.spot().0
    }

    /// A link's relations to the links of its zone, by their places.
    pub fn relations(&self, row: Row) -> &[Relation] {
        self.conflicts.relations(row)
    }

    pub fn top_speed(&self) -> Speed {
        self.speeds.last_key_value().map_or(Speed(1), |(speed, _)| *speed)
    }

    /// A spot for the segment that is inserted next.
    fn new_spot(&mut self) -> SpotId {
        self.spots.insert(self.segments.next_id())
    }

    fn insert(&mut self, segment: Segment) -> SegmentId {
        self.count_speeds(&segment, 1);
        let digest = segment.digest();
        let id = self.segments.insert(segment);
        self.digests.make_room(self.segments.bound(), || digest);
        self.digests[id] = digest;
        for path in &self.segments[id].paths {
            self.of_path[path.object][path.index as usize] = Some(id);
        }
        id
    }

    fn remove(&mut self, id: SegmentId) -> Segment {
        let segment = self.segments.remove(id);
        self.count_speeds(&segment, -1);
        if let (spot, 0) = segment.usage.spot() {
            self.spots.remove(spot);
        }
        for path in &segment.paths {
            self.of_path[path.object][path.index as usize] = None;
        }
        segment
    }

    fn count_speeds(&mut self, segment: &Segment, by: i32) {
        for (_, speed) in segment.limits.iter().filter(|_| segment.role == Role::Lane) {
            let count = self.speeds.entry(*speed).or_default();
            *count = count.saturating_add_signed(by);
            if *count == 0 {
                self.speeds.remove(speed);
            }
        }
    }
}

impl Network {
    fn road_paths(&self, object: ObjectId) -> impl Iterator<Item = PathId> {
        self.paths_of(object).filter(|&path| self.way(path).mode() == Some(Mode::Road))
    }

    /// The segments with a path on this object.
    pub(crate) fn segments_on(&self, object: ObjectId) -> impl Iterator<Item = SegmentId> {
        self.road_paths(object).filter_map(|path| self.roads.segment_of(path))
    }

    /// The plain lanes that touch this object's paths, and so may be joined up afresh when it is replaced.
    pub(crate) fn lanes_beside(&self, object: ObjectId) -> impl Iterator<Item = SegmentId> {
        let beside = self.road_paths(object).flat_map(|path| self.onward(path).chain(self.backward(path)));
        beside.filter(|&path| self.way(path).role == Role::Lane).filter_map(|path| self.roads.segment_of(path))
    }

    pub(super) fn segments_before(&self, id: SegmentId) -> impl Iterator<Item = SegmentId> {
        self.backward(self.roads[id].paths[0]).filter_map(|path| self.roads.segment_of(path))
    }

    /// Takes apart the segments on an object that is about to go.
    pub(super) fn unlink_roads(&mut self, object: ObjectId, repair: &mut Repair) {
        let segments: BTreeSet<_> = self.segments_on(object).collect();
        segments.into_iter().for_each(|id| self.dissolve(id, repair));
    }

    fn dissolve(&mut self, id: SegmentId, repair: &mut Repair) {
        let segment = self.roads.remove(id);
        repair.stale.extend(self.backward(segment.paths[0]));
        repair.loose.extend(segment.paths);
    }

    /// Makes segments of the paths of new objects and of those left loose, and points their neighbours at them.
    pub(super) fn link_roads(&mut self, added: &[ObjectId], mut repair: Repair) -> Relinked {
        self.roads.of_path.make_room(self.objects.bound(), SmallVec::new);
        for &object in added {
            self.roads.of_path[object] = smallvec::smallvec![None; self[object].ways.len()];
        }
        // With no older segments about, there are none to join up with or to point at the new ones.
        let has_neighbours = self.roads.segments.count() > 0;
        let mut made = Vec::new();
        for &object in added {
            let lanes: Vec<_> = self.road_paths(object).filter(|&path| self.way(path).role == Role::Lane).collect();
            for &lane in lanes.iter().filter(|_| has_neighbours) {
                for neighbour in [self.next_lane(lane), self.lane_before(lane)].into_iter().flatten() {
                    if let Some(id) = self.roads.segment_of(neighbour) {
                        self.dissolve(id, &mut repair);
                    }
                }
            }
            repair.loose.extend(lanes);
            self.add_links(object, &mut made);
        }
        for path in repair.loose {
            if self.has_path(path) && self.way(path).role == Role::Lane && self.roads.segment_of(path).is_none() {
                made.push(self.add_lane(self.whole_lane(path)));
            }
        }
        for &id in made.iter().filter(|_| has_neighbours) {
            repair.stale.extend(self.backward(self.roads[id].paths[0]));
        }
        let stale = repair.stale.iter().filter(|&&path| self.has_path(path));
        let stale: BTreeSet<_> = stale.filter_map(|&path| self.roads.segment_of(path)).collect();
        for &id in made.iter().chain(&stale) {
            let last = *self.roads[id].paths.last().expect("a segment has a path");
            self.roads.segments[id].next = self.onward(last).filter_map(|path| self.roads.segment_of(path)).collect();
        }
        Relinked { made, neighbours: stale.into_iter().collect() }
    }

    fn has_path(&self, path: PathId) -> bool {
        self.get(path.object).is_some_and(|placed| !placed.overlapped && (path.index as usize) < placed.ways.len())
    }

    /// The run of plain lane that a path is part of. A closed ring starts at its least joint.
    fn whole_lane(&self, through: PathId) -> SmallVec<[PathId; 2]> {
        let back = |&path: &PathId| self.lane_before(path).filter(|&before| before != through);
        let first = std::iter::successors(Some(through), back).last().unwrap_or(through);
        let on = |&path: &PathId| self.next_lane(path).filter(|&next| next != first);
        let mut paths: SmallVec<_> = std::iter::successors(Some(first), on).collect();
        if self.lane_before(first).is_some() {
            let least = (0..paths.len()).min_by_key(|&index| self.way(paths[index]).path.start);
            paths.rotate_left(least.unwrap_or(0));
        }
        paths
    }

    /// A lane too short for two trucks is a link, in a zone of its own.
    fn add_lane(&mut self, paths: SmallVec<[PathId; 2]>) -> SegmentId {
        let zone = self.roads.new_spot();
        let mut segment = self.segment(paths, Usage::Link { zone, place: 0, row: Row::ALONE });
        let slots = (segment.length.0 / SLOT.0).min(u16::MAX.into()) as u16;
        if slots >= 2 && !matches!(segment.role, Role::Source | Role::Sink) {
            segment.usage = Usage::Queue { lane: zone, slots };
        }
        self.roads.insert(segment)
    }

    fn add_links(&mut self, object: ObjectId, made: &mut Vec<SegmentId>) {
        let mut zoned = Vec::new();
        for path in self.road_paths(object).collect::<Vec<_>>() {
            match self.way(path).role {
                Role::Link { zone, .. } => zoned.push((zone, path)),
                Role::Lane => {}
                _ => made.push(self.add_lane(smallvec::smallvec![path])),
            }
        }
        zoned.sort_unstable();
        let placed = self.objects[object].clone();
        for links in zoned.chunk_by(|a, b| a.0 == b.0) {
            let paths: Vec<_> = links.iter().map(|(_, path)| &placed.ways[path.index as usize].path).collect();
            let rows = self.roads.conflicts.rows(&paths);
            let zone = self.roads.new_spot();
            for ((place, row), &(_, path)) in (0..).zip(rows).zip(links) {
                let segment = self.segment(smallvec::smallvec![path], Usage::Link { zone, place, row });
                made.push(self.roads.insert(segment));
            }
        }
    }

    fn segment(&self, paths: SmallVec<[PathId; 2]>, usage: Usage) -> Segment {
        let mut limits: SmallVec<[(Length, Speed); 1]> = SmallVec::new();
        let (mut length, mut end) = (Length::ZERO, Cell::default());
        for way in paths.iter().map(|&path| self.way(path)) {
            (length, end) = (length + way.path.length, way.path.end.cell);
            match limits.last_mut() {
                Some(last) if last.1 == way.speed => last.0 = length,
                _ => limits.push((length, way.speed)),
            }
        }
        let open = [Fleet::Local, Fleet::Outside].map(|fleet| paths.iter().all(|&path| self.is_open_to(path, fleet)));
        let role = self.way(paths[0]).role;
        Segment { usage, length, next: SmallVec::new(), limits, paths, role, end, open }
    }
}

/// The segments that an edit has pointed at what follows them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relinked {
    /// These are new, perhaps under the ids of old ones.
    pub made: Vec<SegmentId>,
    pub neighbours: Vec<SegmentId>,
}

/// What is left to mend after segments were taken apart. Some of these paths may be gone by then.
#[derive(Default)]
pub(super) struct Repair {
    /// Paths that are in no segment.
    loose: Vec<PathId>,
    /// Paths whose segment may point at one that is gone.
    stale: Vec<PathId>,
}

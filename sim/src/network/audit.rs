//! Compares a network that edits have kept up to date with one built from nothing.

use std::collections::BTreeSet;

use super::roads::{SegmentId, Usage};
use super::{Network, ObjectId, PathId};
use crate::level::Level;

impl Network {
    /// Fails with the first difference from a rebuild of `level`. Ids may differ, so everything is compared by name.
    pub fn audit(&self, level: &Level) -> Result<(), String> {
        let rebuilt = Network::new(level);
        let totals = |network: &Network| {
            let spaces = network.bounds().map_or(0, |all| network.grid_map.touching(all).count());
            let counts = [
                network.objects.count(),
                network.names.len(),
                network.roads.segments.count(),
                network.roads.spots.count(),
            ];
            (
                counts,
                spaces,
                network.terminal_parts.len(),
                network.path_map.joints(),
                network.roads.top_speed(),
                network.revision,
                network.totals,
            )
        };
        for (fresh, placed) in rebuilt.objects() {
            let name = &placed.name;
            let kept = self.find(name).ok_or_else(|| format!("`{name}` is missing"))?;
            if self[kept].ways != placed.ways {
                return Err(format!("the paths of `{name}` differ from a rebuild"));
            }
            let (kept, fresh) = (self.facts(kept), rebuilt.facts(fresh));
            if let Some(fact) = kept.symmetric_difference(&fresh).next() {
                return Err(format!("`{name}` differs from a rebuild in: {fact}"));
            }
        }
        let (kept, fresh) = (totals(self), totals(&rebuilt));
        if kept == fresh { Ok(()) } else { Err(format!("the totals are {kept:?}, but {fresh:?} in a rebuild")) }
    }

    /// What the maps say about an object.
    fn facts(&self, id: ObjectId) -> BTreeSet<String> {
        let mut facts = BTreeSet::new();
        for (other, space) in self[id].spaces.iter().flat_map(|space| self.grid_map.touching(space.cells)) {
            facts.insert(format!("{:?} is taken by {}", space.cells, self[other].name));
        }
        for path in self.paths_of(id) {
            let onward: Vec<_> = self.onward(path).map(|next| self.path_name(next)).collect();
            let backward: Vec<_> = self.backward(path).map(|before| self.path_name(before)).collect();
            facts.insert(format!("path {} runs from {backward:?} to {onward:?}", path.index));
            if let Some(segment) = self.roads.segment_of(path) {
                facts.insert(format!("path {} is in {}", path.index, self.segment_facts(segment)));
            }
        }
        facts
    }

    fn segment_facts(&self, id: SegmentId) -> String {
        let segment = &self.roads[id];
        let name = |id: &SegmentId| self.path_name(self.roads[*id].paths[0]);
        let usage = match self.roads.digest(id).usage {
            Usage::Queue { slots, .. } => format!("{slots} slots"),
            Usage::Link { zone, place, row } => {
                format!(
                    "place {place} of {} with {:?}",
                    name(&self.roads.spots[zone]),
                    &self.roads.relations(row)[..place.into()]
                )
            }
        };
        let next: Vec<_> = segment.next.iter().map(name).collect();
        format!("{}, {:?} long, {usage}, before {next:?}", name(&id), segment.length)
    }

    fn path_name(&self, path: PathId) -> String {
        format!("{}/{}", self[path.object].name, path.index)
    }
}

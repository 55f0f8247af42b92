//! Builds a network, and brings it up to date after an edit.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layouts::{Arms, Layouts};
use super::roads::{Relinked, Repair};
use super::{Network, ObjectId, Placed, junction};
use crate::geom::Cell;
use crate::level::{Edit, Ground, Kind, Level, Mode, Space, Totals};

/// What an edit did to a network. An object that was changed is both removed and added, under one id.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub(crate) removed: Vec<ObjectId>,
    pub(crate) added: Vec<ObjectId>,
    pub(crate) segments: Relinked,
}

impl Network {
    pub fn new(level: &Level) -> Network {
        let mut network = Network { hand: level.settings.drive_on, ..Network::default() };
        let objects = level.objects.iter().map(|(name, object)| Placed::new(name.clone(), object.clone()));
        let mut added = network.place(objects);
        // In strips of the map, so that what lies together there lies together in memory.
        added.sort_by_cached_key(|&id| {
            let Cell { x, y } = network[id].object.at;
            (x >> 9, y >> 7, x)
        });
        network.lay_paths(&added, Repair::default());
        network
    }

    pub fn apply(&mut self, edit: &Edit) -> Change {
        let (removed, reshaped) = (self.replaced_by(edit), self.reshaped_by(edit));
        let mut repair = Repair::default();
        for &id in removed.iter().chain(&reshaped) {
            self.unlink_roads(id, &mut repair);
        }
        for &id in removed.iter().chain(&reshaped) {
            self.lift_paths(id);
        }
        for &id in &removed {
            let placed = self.objects[id].clone();
            placed.spaces.iter().for_each(|&space| self.grid_map.remove(id, space));
            self.terminal_parts.remove(&id);
            self.totals = self.totals - Totals::of_object(&placed.object);
        }
        self.hand = edit.settings.as_ref().map_or(self.hand, |settings| settings.drive_on);
        let puts = edit.objects.iter().filter_map(|(name, object)| Some(Placed::new(name.clone(), object.clone()?)));
        let added = self.place(puts);
        // Ids are freed last, so that no new object takes the id of one that this same edit removes.
        for name in edit.objects.iter().filter(|(_, object)| object.is_none()).map(|(name, _)| name) {
            if let Some(id) = self.names.remove(name) {
                self.objects.remove(id);
            }
        }
        let segments = self.lay_paths(&[added.as_slice(), &reshaped].concat(), repair);
        Change { removed, added, segments }
    }

    /// The objects that an edit removes or changes.
    pub(crate) fn replaced_by(&self, edit: &Edit) -> Vec<ObjectId> {
        edit.objects.keys().filter_map(|name| self.find(name)).collect()
    }

    /// The other objects whose paths it changes: junctions that gain or lose an arm, and whatever it overlaps.
    pub(crate) fn reshaped_by(&self, edit: &Edit) -> Vec<ObjectId> {
        let replaced = self.replaced_by(edit);
        let mut reshaped = BTreeSet::new();
        if edit.settings.as_ref().is_some_and(|settings| settings.drive_on != self.hand) {
            let roads = self.objects().filter(|(_, placed)| placed.object.kind.mode() == Some(Mode::Road));
            reshaped.extend(roads.map(|(id, _)| id));
        }
        let old = replaced.iter().map(|&id| &self[id].object);
        for object in old.chain(edit.objects.values().flatten()) {
            reshaped.extend(object.spaces().into_iter().flat_map(|space| self.sharing(space)));
            let neighbours = object.ends().into_iter().flat_map(|end| self.objects_in(end.doorstep()));
            reshaped.extend(neighbours.filter(|&id| self[id].junction.is_some()));
        }
        for id in &replaced {
            reshaped.remove(id);
        }
        reshaped.into_iter().collect()
    }

    /// The objects, water aside, that have a cell in this space.
    fn sharing(&self, space: Space) -> impl Iterator<Item = ObjectId> {
        let others = (space.ground != Ground::IsWater).then(|| self.grid_map.touching(space.cells));
        others.into_iter().flatten().filter(|(_, other)| other.ground != Ground::IsWater).map(|(id, _)| id)
    }

    fn place(&mut self, objects: impl Iterator<Item = Placed>) -> Vec<ObjectId> {
        let mut ids = Vec::new();
        for placed in objects.map(Arc::new) {
            let id = self.find(&placed.name).unwrap_or_else(|| self.objects.insert(placed.clone()));
            self.names.insert(placed.name.clone(), id);
            self.totals = self.totals + Totals::of_object(&placed.object);
            let kind = &placed.object.kind;
            if kind.is_stop() || matches!(kind, Kind::HoldingArea(_) | Kind::CranePath(_)) {
                self.terminal_parts.insert(id);
            }
            self.objects[id] = placed;
            ids.push(id);
        }
        let spaces = |&id: &ObjectId| self.objects[id].spaces.iter().map(move |&space| (id, space));
        self.grid_map.extend(ids.iter().flat_map(spaces));
        ids
    }

    fn lift_paths(&mut self, id: ObjectId) {
        self.unmap_paths(id);
        self.revision = self.revision.wrapping_sub(self[id].revision);
    }

    fn lay_paths(&mut self, objects: &[ObjectId], repair: Repair) -> Relinked {
        let mut layouts = Layouts::default();
        for &id in objects {
            let object = self[id].object.clone();
            let arms = match object.kind {
                Kind::Junction(_) => self.arms_of(id),
                _ => (!self.is_overlapped(id)).then(Arms::new),
            };
            let (overlapped, arms) = (arms.is_none(), arms.unwrap_or_default());
            let (junction, ways) = layouts.of(&object, arms, self.hand, &mut self.junction_rules);
            let placed = Arc::make_mut(&mut self.objects[id]);
            (placed.ways, placed.junction, placed.overlapped) = (ways, junction, overlapped);
            placed.revision = placed.content_hash(self.hand);
            self.revision = self.revision.wrapping_add(placed.revision);
            self.map_paths(id);
        }
        self.link_roads(objects, repair)
    }

    fn is_overlapped(&self, id: ObjectId) -> bool {
        self[id].spaces.iter().any(|&space| self.sharing(space).any(|other| other != id))
    }

    /// `None` as soon as it is seen to be overlapped: in a heap of objects, each would have to look at all the others.
    fn arms_of(&self, junction: ObjectId) -> Option<Arms> {
        let bounds = self[junction].bounds;
        let near = self.grid_map.touching(bounds.grown(1));
        let others = near.filter(|&(id, space)| id != junction && space.ground != Ground::IsWater);
        let beside = others.map(|(id, space)| space.cells.intersection(bounds).is_none().then_some(id));
        let mut neighbours: Vec<_> = beside.collect::<Option<_>>()?;
        // Overlapping roads can share a doorstep, and then their names decide the order.
        neighbours.sort_by_key(|&id| &self[id].name);
        neighbours.dedup();
        let ends = neighbours
            .into_iter()
            .map(|id| &self[id].object)
            .flat_map(|object| object.ends().into_iter().map(|end| (end, object.kind.speed())));
        Some(ends.filter(|(end, _)| junction::takes(bounds, end)).collect())
    }
}

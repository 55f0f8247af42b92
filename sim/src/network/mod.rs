//! Everything derived from a level: `grid_map`, `path_map`, junction paths, conflicts and routes. An edit costs what
//! it touches, not the size of the level.

mod audit;
pub(crate) mod clash;
mod conflicts;
mod grid_map;
mod hops;
mod junction;
mod layouts;
mod open_list;
mod path_map;
mod placed;
mod problems;
pub(crate) mod road_search;
pub(crate) mod roads;
mod routes;
#[cfg(test)]
mod search_tests;
mod update;

use std::ops::Index;
use std::sync::Arc;

pub use crate::ids::Id;
pub(crate) use conflicts::Relation;
pub use junction::JunctionPlan;
pub(crate) use junction::junction_ways;
pub use path_map::PathId;
pub use placed::Placed;
pub use problems::{Problem, Severity, problems};
pub use routes::RoutePreview;
pub use update::Change;

use crate::geom::{Cell, Rect};
use crate::ids::{PagedSlab, SharedLookup, id};
use crate::lanes::Hand;
use crate::level::{End, Ground, Kind, Mode, Name, Space, Totals, Way};

id!(
    /// An object of a network. It survives edits elsewhere and changes to the object itself.
    pub ObjectId
);

/// A level's objects, indexed by place and joined up.
#[derive(Clone, Debug, Default)]
pub struct Network {
    hand: Hand,
    objects: PagedSlab<ObjectId, Arc<Placed>>,
    names: SharedLookup<Name, ObjectId>,
    terminal_parts: imbl::OrdSet<ObjectId>,
    grid_map: grid_map::GridMap,
    path_map: path_map::PathMap,
    pub(crate) roads: roads::Roads,
    junction_rules: junction::RuleCache,
    revision: u64,
    totals: Totals,
}

impl Index<ObjectId> for Network {
    type Output = Placed;

    fn index(&self, id: ObjectId) -> &Placed {
        &self.objects[id]
    }
}

impl Network {
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// A hash of all its objects, for caches.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn totals(&self) -> Totals {
        self.totals
    }

    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Placed)> {
        self.objects.iter().map(|(id, placed)| (id, &**placed))
    }

    /// The stops, holding areas and crane paths, which on a large map are few of the objects.
    pub fn terminal_parts(&self) -> impl Iterator<Item = (ObjectId, &Placed)> {
        self.terminal_parts.iter().map(|&id| (id, &self[id]))
    }

    pub fn get(&self, id: ObjectId) -> Option<&Placed> {
        self.objects.get(id).map(|placed| &**placed)
    }

    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.names.get(name).copied()
    }

    pub fn way(&self, path: PathId) -> &Way {
        &self[path.object].ways[path.index as usize]
    }

    /// The smallest rectangle round every object.
    pub fn bounds(&self) -> Option<Rect> {
        self.grid_map.bounds()
    }

    /// Every space that has a cell in `area`, in order of object id.
    pub fn spaces_in(&self, area: Rect) -> Vec<(ObjectId, Space)> {
        self.grid_map.within(area)
    }

    /// Every object that has a cell in `area`, in order of id.
    pub fn objects_in(&self, area: Rect) -> Vec<ObjectId> {
        let mut objects: Vec<_> = self.spaces_in(area).into_iter().map(|(id, _)| id).collect();
        objects.dedup();
        objects
    }

    /// The object on a cell; water only if nothing lies on it.
    pub fn object_at(&self, cell: Cell) -> Option<ObjectId> {
        let spaces = self.spaces_in(Rect::of(cell));
        spaces.iter().min_by_key(|(_, space)| space.ground == Ground::IsWater).map(|(id, _)| *id)
    }

    /// The object that continues an end: one with the matching end, or a junction that takes it as an arm.
    pub fn joined(&self, end: &End) -> Option<ObjectId> {
        let facing = end.reversed();
        let lanes_meet = |other: &End| match (&other.lanes, &facing.lanes) {
            (Some(a), Some(b)) => {
                let directions = |strip: &crate::lanes::Strip| strip.lane().map(|lane| lane.direction);
                a.strips().iter().map(directions).eq(b.strips().iter().map(directions))
            }
            _ => other.mode == facing.mode,
        };
        self.objects_in(end.doorstep()).into_iter().find(|&id| match self[id].object.kind {
            Kind::Junction(_) => end.mode == Mode::Road && junction::takes(self[id].bounds, end),
            _ => self[id].object.ends().iter().any(|other| other.frame == facing.frame && lanes_meet(other)),
        })
    }
}

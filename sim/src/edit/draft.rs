//! An edit in the making, which can be asked what the map would then hold. Its cost follows the edit, not the level.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Site;
use crate::geom::{Cell, Rect};
use crate::level::{Edit, End, Ground, Kind, Name, Object, Space};
use crate::limits;

/// An object and its name.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub name: Name,
    pub object: Arc<Object>,
}

impl Deref for Part {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.object
    }
}

type Indexed = GeomWithData<Rectangle<[i64; 2]>, (Name, Space)>;

pub(super) struct Draft<'a> {
    pub site: Site<'a>,
    edit: Edit,
    /// The spaces of the objects that the edit sets.
    index: RTree<Indexed>,
    /// New objects are named last, after the place where they end up. Until then they have a number.
    numbered: u32,
}

/// Starts a name that stands in for the real one. No level can hold it, and it sorts before every real name.
const STAND_IN: char = '\0';

impl<'a> Draft<'a> {
    pub fn new(site: Site<'a>) -> Self {
        Draft { site, edit: Edit::default(), index: RTree::new(), numbered: 0 }
    }

    /// With these objects set or removed.
    pub fn after(site: Site<'a>, edit: &Edit) -> Self {
        let put = edit.objects.iter().filter_map(|(name, object)| Some(indexed(name, object.as_ref()?)));
        let edit = Edit { objects: edit.objects.clone(), ..Edit::default() };
        Draft { site, edit, index: RTree::bulk_load(put.flatten().collect()), numbered: 0 }
    }

    pub fn get(&self, name: &Name) -> Option<Part> {
        let object = self.edit.objects.get(name).map_or(self.site.level.objects.get(name), Option::as_ref)?;
        Some(Part { name: name.clone(), object: object.clone() })
    }

    pub fn add(&mut self, object: Object) -> Part {
        self.numbered += 1;
        self.put(format!("{STAND_IN}{:06}", self.numbered).into(), object)
    }

    pub fn put(&mut self, name: Name, object: impl Into<Arc<Object>>) -> Part {
        self.remove(&name);
        let part = Part { name, object: object.into() };
        indexed(&part.name, &part).for_each(|space| self.index.insert(space));
        self.edit.objects.insert(part.name.clone(), Some(part.object.clone()));
        part
    }

    pub fn remove(&mut self, name: &Name) {
        if let Some(Some(old)) = self.edit.objects.insert(name.clone(), None) {
            indexed(name, &old).for_each(|space| drop(self.index.remove(&space)));
        }
    }

    /// Every space that shares a cell with `cells`, water included, in order of name.
    pub fn spaces_in(&self, cells: Rect) -> Vec<(Name, Space)> {
        let network = self.site.network;
        let built = network.spaces_in(cells).into_iter().map(|(id, space)| (network[id].name.clone(), space));
        let envelope = AABB::from_corners(corner(cells.min), corner(cells.max));
        let drafted = self.index.locate_in_envelope_intersecting(&envelope).map(|entry| entry.data.clone());
        let mut spaces: Vec<_> =
            built.filter(|(name, _)| !self.edit.objects.contains_key(name)).chain(drafted).collect();
        spaces.sort_by(|a, b| (&a.0, a.1.cells).cmp(&(&b.0, b.1.cells)));
        spaces
    }

    /// The objects on these cells, without the water.
    pub fn parts_in(&self, cells: Rect) -> Vec<Part> {
        let mut spaces = self.spaces_in(cells);
        spaces.retain(|(_, space)| space.ground != Ground::IsWater);
        spaces.dedup_by(|a, b| a.0 == b.0);
        spaces.iter().filter_map(|(name, _)| self.get(name)).collect()
    }

    pub fn water_in(&self, cells: Rect) -> Vec<(Name, Rect)> {
        let water = self.spaces_in(cells).into_iter().filter(|(_, space)| space.ground == Ground::IsWater);
        water.map(|(name, space)| (name, space.cells)).collect()
    }

    /// What continues this end.
    pub fn joined(&self, end: &End) -> Option<Part> {
        let continues = |part: &Part| match part.kind {
            Kind::Junction(_) => end.lanes.is_some(),
            _ => part.ends().contains(&end.reversed()),
        };
        self.parts_in(end.doorstep()).into_iter().find(continues)
    }

    /// What has this end.
    pub fn owner_of(&self, end: &End) -> Option<Part> {
        self.parts_in(end.reversed().doorstep()).into_iter().find(|part| part.ends().contains(end))
    }

    /// The ends on or beside these cells with nothing on their doorstep.
    pub fn loose_ends_in(&self, cells: Rect) -> Vec<End> {
        let ends = self.parts_in(cells.grown(1)).into_iter().flat_map(|part| part.ends());
        let near = ends.filter(|end| end.doorstep().grown(1).intersection(cells).is_some());
        near.filter(|end| self.parts_in(end.doorstep()).is_empty()).collect()
    }

    /// The edit, with each new object named after its kind and place.
    pub fn finish(self) -> Edit {
        let (numbered, named) = self.edit.objects.into_iter().partition(|(name, _)| is_stand_in(name));
        let mut edit = Edit { objects: named, ..Edit::default() };
        let level = self.site.level;
        for object in numbered.into_values().flatten() {
            let taken = |name: &str| edit.objects.get(name).map_or(level.objects.contains_key(name), Option::is_some);
            edit.objects.insert(fresh_name(&object.default_name(), taken), Some(object));
        }
        edit.trimmed(level)
    }
}

impl Part {
    /// Of two parts that become one, the higher ranking gives its name: one that the author chose, or else an old one.
    pub fn name_rank(&self) -> (bool, bool) {
        let old = !is_stand_in(&self.name);
        (old && !is_default_name(&self.name, self), old)
    }
}

fn is_stand_in(name: &str) -> bool {
    name.starts_with(STAND_IN)
}

/// Whether the name is a kind and a place, even one that the object has since left.
pub(super) fn is_default_name(name: &str, object: &Object) -> bool {
    let place = name.strip_prefix(object.kind.label()).filter(|place| place.contains(','));
    place.is_some_and(|place| place.chars().all(|sign| sign.is_ascii_digit() || " ,-".contains(sign)))
}

/// `wish`, or else the first of `wish 2`, `wish 3` and so on that is free.
pub(super) fn fresh_name(wish: &str, taken: impl Fn(&str) -> bool) -> Name {
    let stem = wish.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(wish, |(stem, _)| stem);
    let stem: String = stem.chars().take(limits::NAME_LENGTH - 8).collect();
    let mut names = std::iter::once(wish.to_owned()).chain((2..).map(|number: u32| format!("{stem} {number}")));
    names.find(|name| !taken(name)).unwrap_or_default().into()
}

pub(super) fn names_of(parts: &[Part]) -> BTreeSet<Name> {
    parts.iter().map(|part| part.name.clone()).collect()
}

fn corner(cell: Cell) -> [i64; 2] {
    [cell.x.into(), cell.y.into()]
}

fn indexed(name: &Name, object: &Object) -> impl Iterator<Item = Indexed> {
    object.spaces().into_iter().map(|space| {
        let cells = Rectangle::from_corners(corner(space.cells.min), corner(space.cells.max));
        Indexed::new(cells, (name.clone(), space))
    })
}

//! A change to a level, as the entries that it sets and removes.

use std::collections::BTreeMap;
use std::sync::Arc;

use imbl::ordmap::DiffItem;
use serde::{Deserialize, Serialize};

use super::{Entries, Flow, Level, Name, Object, Service, Settings};

type Changes<T> = BTreeMap<Name, Option<Arc<T>>>;

/// Sets each named entry, or removes it where the value is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edit {
    /// New settings, in place of all the old.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
    /// Objects to put under their names, or with `None` to remove.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub objects: Changes<Object>,
    /// The same for timetable entries.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub timetable: Changes<Service>,
    /// The same for truck traffic.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub traffic: Changes<Flow>,
}

impl Edit {
    /// The edit that turns `old` into `new`.
    pub fn between(old: &Level, new: &Level) -> Edit {
        Edit {
            settings: Some(new.settings.clone()).filter(|settings| *settings != old.settings),
            objects: differences(&old.objects, &new.objects),
            timetable: differences(&old.timetable, &new.timetable),
            traffic: differences(&old.traffic, &new.traffic),
        }
    }

    /// Adds an object, or replaces the one of that name.
    pub fn put(&mut self, name: impl Into<Name>, object: Object) {
        self.objects.insert(name.into(), Some(Arc::new(object)));
    }

    /// Removes an object.
    pub fn remove(&mut self, name: impl Into<Name>) {
        self.objects.insert(name.into(), None);
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        *self == Edit::default()
    }

    /// This edit and then `later`, as one.
    pub fn then(mut self, later: Edit) -> Edit {
        self.settings = later.settings.or(self.settings);
        self.objects.extend(later.objects);
        self.timetable.extend(later.timetable);
        self.traffic.extend(later.traffic);
        self
    }

    /// Without the parts that `level` already agrees with.
    pub fn trimmed(mut self, level: &Level) -> Edit {
        self.settings = self.settings.filter(|settings| *settings != level.settings);
        self.objects.retain(|name, entry| level.objects.get(name) != entry.as_ref());
        self.timetable.retain(|name, entry| level.timetable.get(name) != entry.as_ref());
        self.traffic.retain(|name, entry| level.traffic.get(name) != entry.as_ref());
        self
    }

    /// The edit that undoes this one, given the level before it.
    pub fn inverse(&self, level: &Level) -> Edit {
        fn as_before<T>(changes: &Changes<T>, entries: &Entries<T>) -> Changes<T> {
            changes.keys().map(|name| (name.clone(), entries.get(name).cloned())).collect()
        }
        Edit {
            settings: self.settings.as_ref().map(|_| level.settings.clone()),
            objects: as_before(&self.objects, &level.objects),
            timetable: as_before(&self.timetable, &level.timetable),
            traffic: as_before(&self.traffic, &level.traffic),
        }
    }

    /// Whether both edits set the same entry.
    pub fn overlaps(&self, other: &Edit) -> bool {
        fn share<T>(a: &Changes<T>, b: &Changes<T>) -> bool {
            a.keys().any(|name| b.contains_key(name))
        }
        (self.settings.is_some() && other.settings.is_some())
            || share(&self.objects, &other.objects)
            || share(&self.timetable, &other.timetable)
            || share(&self.traffic, &other.traffic)
    }
}

fn differences<T: Eq>(old: &Entries<T>, new: &Entries<T>) -> Changes<T> {
    let change = |item: DiffItem<Name, Arc<T>>| match item {
        DiffItem::Add(name, entry) | DiffItem::Update { new: (name, entry), .. } => (name.clone(), Some(entry.clone())),
        DiffItem::Remove(name, _) => (name.clone(), None),
    };
    old.diff(new).map(change).collect()
}

impl Level {
    /// Makes the change, with no check that it fits: that is the planner's job.
    pub fn apply(&mut self, edit: &Edit) {
        fn set<T>(entries: &mut Entries<T>, changes: &Changes<T>) {
            for (name, entry) in changes {
                match entry {
                    Some(entry) => entries.insert(name.clone(), entry.clone()),
                    None => entries.remove(name),
                };
            }
        }
        if let Some(settings) = &edit.settings {
            self.settings = settings.clone();
        }
        set(&mut self.objects, &edit.objects);
        set(&mut self.timetable, &edit.timetable);
        set(&mut self.traffic, &edit.traffic);
    }
}

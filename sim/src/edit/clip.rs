//! Objects lifted off the map, to be moved, turned, flipped or pasted, and the names that refer to them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::build::as_it_is;
use super::draft::{Draft, fresh_name, is_default_name};
use super::{Refusal, Site};
use crate::geom::{Cell, Heading, Rect, Turn};
use crate::lanes::{CrossSection, Direction};
use crate::level::bounds::check_name;
use crate::level::{Edit, Entries, Flow, Kind, Level, Name, Object, Service, Shape};

/// The coordinate that a flip reverses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

/// A piece of a level. The clipboard and blueprints are its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip(pub Level);

impl Clip {
    /// These objects, with the timetable entries and flows that name them and nothing else.
    pub fn of(level: &Level, names: &BTreeSet<Name>) -> Clip {
        let inside = |places: &[Name]| !places.is_empty() && places.iter().all(|place| names.contains(place));
        let mut clip = Level { settings: level.settings.clone(), ..Level::default() };
        clip.objects = names.iter().filter_map(|name| Some((name.clone(), level.objects.get(name)?.clone()))).collect();
        clip.timetable = level.timetable.iter().filter(|(_, service)| inside(&service.stops)).map(cloned).collect();
        clip.traffic =
            level.traffic.iter().filter(|(_, flow)| inside(&flow.from) && inside(&flow.to)).map(cloned).collect();
        Clip(clip)
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.0.objects.values().map(|object| object.bounds()).reduce(Rect::union).unwrap_or(Rect::of(Cell::default()))
    }

    fn each(mut self, change: impl Fn(&mut Object)) -> Clip {
        self.0.objects.iter_mut().for_each(|(_, object)| change(Arc::make_mut(object)));
        self
    }

    pub fn shifted(self, east: i32, south: i32) -> Clip {
        self.each(|object| object.at = object.at + Cell::new(east, south))
    }

    /// A quarter turn about its middle. Four of them bring it back.
    pub fn rotated(self, turn: Turn) -> Clip {
        let bounds = self.bounds();
        let spare = (bounds.width() - bounds.height()) / 2;
        self.each(|object| {
            let (x, y) = (object.at.x - bounds.min.x, object.at.y - bounds.min.y);
            let (x, y) = if turn == Turn::Right { (bounds.height() - 1 - y, x) } else { (y, bounds.width() - 1 - x) };
            object.at = Cell::new(bounds.min.x + spare + x, bounds.min.y - spare + y);
            object.heading = object.heading.turned(turn);
        })
    }

    /// Its mirror image. If it has two-way roads, every lane is reversed too, so that trucks keep to their side.
    /// Junctions go back to their default arrows and links.
    pub fn flipped(self, axis: Axis) -> Clip {
        let runs = |lanes: &CrossSection, direction| lanes.cells_running(direction).next().is_some();
        let mut sections = self.0.objects.values().filter_map(|object| object.kind.lanes());
        let two_way = sections.any(|lanes| runs(lanes, Direction::Forward) && runs(lanes, Direction::Backward));
        self.mirrored(axis, if two_way { CrossSection::reversed } else { CrossSection::mirrored })
    }

    pub(crate) fn mirrored(self, axis: Axis, lanes: fn(&CrossSection) -> CrossSection) -> Clip {
        let Rect { min, max } = self.bounds();
        self.each(|object| {
            let Cell { x, y } = object.frame().cell(0, object.width() - 1);
            object.at = if axis == Axis::X { Cell::new(min.x + max.x - x, y) } else { Cell::new(x, min.y + max.y - y) };
            if matches!(object.heading, Heading::East | Heading::West) == (axis == Axis::X) {
                object.heading = object.heading.opposite();
            }
            object.kind.swap_sides();
            if let Some(own) = object.kind.lanes_mut() {
                *own = lanes(own);
            }
        })
    }

    /// Puts these objects in place of those of the same names.
    pub fn replace(&self, site: Site) -> Edit {
        let mut draft = Draft::new(site);
        draft.erase(self.0.objects.keys());
        self.build(draft, |name| name.clone())
    }

    /// Adds a copy under fresh names, which it returns. References inside the copy follow. A timetable entry that
    /// names no stop is left out if the level already has one of its mode.
    pub fn paste(&self, site: Site) -> (Edit, BTreeSet<Name>) {
        let wish = |name: &Name, object: &Object| {
            if is_default_name(name, object) { object.default_name() } else { name.clone() }
        };
        let objects =
            fresh_names(self.0.objects.iter().map(|(name, object)| (name, wish(name, object))), &site.level.objects);
        let mut edit = self.build(Draft::new(site), |name| objects[name].clone());

        let is_served =
            |mode| site.level.timetable.values().any(|service| service.mode == mode && service.stops.is_empty());
        let wanted =
            self.0.timetable.iter().filter(|(_, service)| !(service.stops.is_empty() && is_served(service.mode)));
        let services = fresh_names(wanted.map(|(name, _)| (name, name.clone())), &site.level.timetable);
        for (name, fresh) in &services {
            edit.timetable.insert(fresh.clone(), Some(self.0.timetable[name].with_stops_renamed(&objects)));
        }
        for (name, fresh) in fresh_names(self.0.traffic.keys().map(|name| (name, name.clone())), &site.level.traffic) {
            edit.traffic.insert(fresh, Some(self.0.traffic[&name].with_places_renamed(&objects)));
        }
        (edit, objects.into_values().collect())
    }

    fn build(&self, mut draft: Draft, name_of: impl Fn(&Name) -> Name) -> Edit {
        if let Some(object) = self.0.objects.values().find(|object| object.check().is_err()) {
            return as_it_is(Object::clone(object));
        }
        draft.build(self.0.objects.iter().map(|(name, object)| (Some(name_of(name)), Object::clone(object))).collect());
        draft.finish()
    }
}

/// Gives an object another name, also in the timetable entries and flows that refer to it.
pub fn rename(level: &Level, old: &str, new: &str) -> Result<Edit, Refusal> {
    let new = new.trim();
    check_name(new).map_err(Refusal::because)?;
    let object = level.objects.get(old).ok_or_else(|| Refusal::because(format!("nothing is named {old:?}")))?;
    if old != new && level.objects.contains_key(new) {
        return Err(Refusal::taken(new));
    }
    let renames = BTreeMap::from([(old.into(), new.into())]);
    let mut edit = Edit::default();
    edit.remove(old);
    edit.objects.insert(new.into(), Some(object.clone()));
    edit.timetable = level
        .timetable
        .iter()
        .map(|(name, service)| (name.clone(), Some(service.with_stops_renamed(&renames))))
        .collect();
    edit.traffic =
        level.traffic.iter().map(|(name, flow)| (name.clone(), Some(flow.with_places_renamed(&renames)))).collect();
    Ok(edit.trimmed(level))
}

type Renames = BTreeMap<Name, Name>;

fn fresh_names<'a, T>(wishes: impl Iterator<Item = (&'a Name, Name)>, entries: &Entries<T>) -> Renames {
    let mut given = BTreeSet::new();
    let fresh = |(name, wish): (&Name, Name)| {
        let fresh = fresh_name(&wish, |name| entries.contains_key(name) || given.contains(name));
        given.insert(fresh.clone());
        (name.clone(), fresh)
    };
    wishes.map(fresh).collect()
}

fn renamed(names: &[Name], renames: &Renames) -> Vec<Name> {
    names.iter().map(|name| renames.get(name).unwrap_or(name).clone()).collect()
}

fn cloned<T>((name, entry): (&Name, &Arc<T>)) -> (Name, Arc<T>) {
    (name.clone(), entry.clone())
}

impl Service {
    fn with_stops_renamed(&self, renames: &Renames) -> Arc<Service> {
        Arc::new(Service { stops: renamed(&self.stops, renames), ..self.clone() })
    }
}

impl Flow {
    fn with_places_renamed(&self, renames: &Renames) -> Arc<Flow> {
        Arc::new(Flow { from: renamed(&self.from, renames), to: renamed(&self.to, renames), ..self.clone() })
    }
}

impl Kind {
    /// Moves whatever it has on one side to the other, apart from its lanes.
    pub fn swap_sides(&mut self) {
        let swap = |shape: &mut Shape| match shape {
            Shape::Straight(_) => {}
            Shape::Arc { turn, .. } => *turn = turn.opposite(),
            Shape::SBend { shift, .. } => *shift = -*shift,
        };
        match self {
            Kind::Road(road) => swap(&mut road.shape),
            Kind::Rail(track) | Kind::Channel(track) => swap(&mut track.shape),
            Kind::Switch(switch) | Kind::Fork(switch) => swap(&mut switch.branch),
            Kind::LoadingArea(area) => area.side = area.side.opposite(),
            Kind::Dock(dock) => dock.side = dock.side.opposite(),
            Kind::CranePath(path) => std::mem::swap(&mut path.reach_left, &mut path.reach_right),
            Kind::Junction(junction) => (junction.arrows, junction.links) = Default::default(),
            _ => {}
        }
    }
}

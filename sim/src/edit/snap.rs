//! Where an object under the pointer belongs: on a straight, at a loose end, beside a road or along a shore.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::junctions::framed;
use super::line::span;
use super::{Clip, Site};
use crate::geom::{Cell, Frame, Heading, Point, Rect, Turn};
use crate::lanes::CrossSection;
use crate::level::{Dock, End, Junction, Kind, LoadingArea, Mode, Object};

/// An object of this kind near `point`, turned and given lanes to match what it snaps to. With nothing to snap to, it
/// is centred there with this heading.
pub fn snap(site: Site, kind: &Kind, heading: Heading, point: Point, slack: i32) -> Object {
    let mut free = Object::new(Frame::new(Cell::default(), heading), kind.clone());
    if free.check().is_err() {
        return free;
    }
    free.at = Cell::containing(point - free.bounds().centre() + Point::new(0.5, 0.5));
    let near = Near { draft: &Draft::new(site), cell: Cell::containing(point), point, slack };
    let snapped = match kind {
        Kind::Depot(_) | Kind::Portal(_) => near.at_an_end(&free).or_else(|| near.beside_a_road(&free)),
        _ if kind.is_stop() => {
            near.on_a_straight(&free).or_else(|| near.at_an_end(&free)).or_else(|| near.along_a_shore(&free))
        }
        Kind::Junction(_) => near.at_an_end(&free),
        _ => None,
    };
    snapped.unwrap_or(free)
}

impl Clip {
    /// Centred on `point`, or moved a little from there so that one of its loose ends meets one on the map, or its
    /// quay lies along a shore.
    pub fn snapped(self, site: Site, point: Point, slack: i32) -> Clip {
        let offset = point - self.bounds().centre();
        let clip = self.shifted(offset.x.round() as i32, offset.y.round() as i32);
        let (east, south) = clip.pull(&Draft::new(site), slack);
        clip.shifted(east, south)
    }

    /// Objects of the map, moved by about so much: they snap like a paste, but not back to where they stand.
    pub fn dragged(self, site: Site, (east, south): (i32, i32), slack: i32) -> Clip {
        let mut draft = Draft::new(site);
        self.0.objects.keys().for_each(|name| draft.remove(name));
        let moved = self.shifted(east, south);
        let pull = Some(moved.pull(&draft, slack)).filter(|pull| *pull != (-east, -south)).unwrap_or_default();
        moved.shifted(pull.0, pull.1)
    }

    /// The least shift that snaps it to something.
    fn pull(&self, draft: &Draft, slack: i32) -> (i32, i32) {
        let reach = slack + Junction::APRON;
        let own_ends: Vec<End> = self.0.objects.values().flat_map(|object| object.ends()).collect();
        let own_frames: BTreeSet<Frame> = own_ends.iter().map(|end| end.frame).collect();
        let loose = own_ends.iter().map(End::reversed).filter(|wanted| !own_frames.contains(&wanted.frame));
        let onto_ends = loose.flat_map(|wanted| {
            let near = draft.loose_ends_in(wanted.doorstep().grown(reach)).into_iter();
            near.filter_map(move |end| {
                let matches =
                    (end.frame.heading, end.mode, &end.lanes) == (wanted.frame.heading, wanted.mode, &wanted.lanes);
                matches.then_some((wanted.frame.at, end.frame.at))
            })
        });
        let onto_shores = self.0.objects.values().filter_map(|object| {
            let point = object.bounds().centre();
            let moved = Near { draft, cell: Cell::containing(point), point, slack }.along_a_shore(object)?;
            let across = object.frame().locate(moved.at).1;
            (moved.heading == object.heading).then(|| (object.at, object.frame().cell(0, across)))
        });
        let shifts = onto_ends.chain(onto_shores).map(|(from, to)| (to.x - from.x, to.y - from.y));
        shifts.min_by_key(|(east, south)| east.abs() + south.abs()).unwrap_or_default()
    }
}

struct Near<'a> {
    draft: &'a Draft<'a>,
    point: Point,
    cell: Cell,
    slack: i32,
}

impl Near<'_> {
    fn around(&self, cells: i32) -> Rect {
        Rect::of(self.cell).grown(cells + self.slack)
    }

    /// Of the places that would put the object under the pointer, the one that it is nearest the middle of.
    fn best(&self, places: impl Iterator<Item = Object>) -> Option<Object> {
        let distance = |object: &Object| (object.bounds().centre() - self.point).length();
        // The end of a channel is a broad thing to aim at.
        let leeway = |object: &Object| Junction::APRON + object.kind.mode().map_or(0, |mode| mode.width() / 2);
        let under = places.filter(|object| object.bounds().intersection(self.around(leeway(object))).is_some());
        under.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn on_a_straight(&self, stop: &Object) -> Option<Object> {
        let mode = stop.kind.mode().filter(|_| stop.ends().len() == 2)?;
        let parts = self.draft.parts_in(Rect::of(self.cell)).into_iter().chain(self.draft.parts_in(self.around(1)));
        // A dock is as readily aimed at where its ships will moor, beside the channel.
        let berth = self.draft.parts_in(self.around(mode.width())).into_iter().filter(|_| mode == Mode::Water);
        let beside = berth.filter(|part| (0..part.length()).contains(&part.frame().locate(self.cell).0));
        let host = parts.chain(beside).find(|part| part.is_straight(mode))?;
        let spare = host.length() - stop.length();
        let wish = host.frame().locate(self.cell).0 - stop.length() / 2;
        let frame = host.frame().shifted(wish.clamp(spare.min(0), spare.max(0)), 0);
        Some(self.facing_the_pointer(adapted(stop, frame, host.kind.lanes())))
    }

    fn at_an_end(&self, object: &Object) -> Option<Object> {
        let ends = self.draft.loose_ends_in(self.around(object.length() + Junction::APRON)).into_iter();
        let attached = |end: End| match object.kind {
            Kind::Depot(_) | Kind::Portal(_) => {
                let inwards = End { frame: end.frame.shifted(object.length(), 0), ..end }.reversed();
                adapted(object, inwards.frame, inwards.lanes.as_ref())
            }
            Kind::Junction(_) => adapted(object, end.frame.shifted(0, (end.width() - object.width()) / 2), None),
            _ => self.facing_the_pointer(adapted(object, end.frame, end.lanes.as_ref())),
        };
        self.best(ends.filter(|end| Some(end.mode) == object.kind.mode()).map(attached))
    }

    /// Facing the side of a road, an apron away from it.
    fn beside_a_road(&self, object: &Object) -> Option<Object> {
        let (length, width) = (object.length() + Junction::APRON, object.kind.lanes()?.width());
        let roads = self.draft.parts_in(self.around(length)).into_iter().filter(|part| part.is_straight(Mode::Road));
        self.best(roads.flat_map(|road| {
            [road.heading.left(), road.heading.right()].into_iter().filter_map(move |heading| {
                let frame = Frame::new(self.cell, heading);
                let (along, across) = span(frame, road.body());
                across.contains(&0).then(|| adapted(object, frame.shifted(along.start - length, -width / 2), None))
            })
        }))
    }

    /// With its quay edge on the first row of land.
    fn along_a_shore(&self, object: &Object) -> Option<Object> {
        let Kind::Dock(dock) = &object.kind else { return None };
        let lakes = self.draft.water_in(self.around(Junction::APRON));
        let shores = lakes.iter().flat_map(|(_, lake)| Heading::ALL.map(|heading| framed(*lake, heading)));
        self.best(shores.filter_map(|(lake, _, width)| {
            let (along, shore) = (lake.locate(self.cell).0, if dock.side == Turn::Left { -1 } else { width });
            let is_land = self.draft.water_in(Rect::of(lake.cell(along, shore))).is_empty();
            is_land.then(|| adapted(object, lake.shifted(along - dock.length / 2, shore - dock.quay_cell()), None))
        }))
    }

    /// With its bay or quay on the pointer's side, unless only the other has a shore for a quay.
    fn facing_the_pointer(&self, mut object: Object) -> Object {
        let aside = (self.point - object.body().centre()).dot(object.heading.right().vector());
        if let Kind::LoadingArea(LoadingArea { side, .. }) | Kind::Dock(Dock { side, .. }) = &mut object.kind {
            *side = if aside < 0.0 { Turn::Left } else { Turn::Right };
        }
        let mut other = object.clone();
        other.kind.swap_sides();
        let has_shore = |object: &Object| self.draft.cells_to_shore(object).is_some();
        if !has_shore(&object) && has_shore(&other) { other } else { object }
    }
}

fn adapted(object: &Object, frame: Frame, lanes: Option<&CrossSection>) -> Object {
    let mut kind = object.kind.clone();
    if let (Some(own), Some(lanes)) = (kind.lanes_mut(), lanes) {
        *own = lanes.clone();
    }
    Object::new(frame, kind)
}

impl Kind {
    /// The cross-section, to change.
    pub fn lanes_mut(&mut self) -> Option<&mut CrossSection> {
        match self {
            Kind::Road(road) => Some(&mut road.lanes),
            Kind::Depot(depot) => Some(&mut depot.lanes),
            Kind::LoadingArea(area) => Some(&mut area.lanes),
            Kind::LevelCrossing(crossing) => Some(&mut crossing.lanes),
            Kind::Portal(portal) if portal.mode == Mode::Road => Some(&mut portal.lanes),
            _ => None,
        }
    }
}

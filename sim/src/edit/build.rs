//! Adds objects among those that stand: meetings become junctions, level crossings and switches, and a stop takes the
//! place of the straight under it. Whatever can't be resolved is left overlapping, for the planner to refuse.

use std::collections::BTreeSet;

use super::draft::{Draft, Part, names_of};
use super::line::{in_line, parallel, span};
use super::{Line, Site};
use crate::geom::{Frame, Rect};
use crate::level::{CranePath, Edit, End, Kind, LevelCrossing, Mode, Name, Object, Shape, Switch};

/// The widest arc that counts as a street corner, which a new road may turn into a junction.
const CORNER_RADIUS: i32 = 6;

/// Lays shapes end to end from `frame`.
pub(crate) fn lay(site: Site, line: &Line, mut frame: Frame, shapes: &[Shape]) -> Edit {
    let mut draft = Draft::new(site);
    let mut objects = Vec::new();
    for &shape in shapes {
        let object = line.object(frame, shape);
        if object.check().is_err() {
            return as_it_is(object);
        }
        for (tail, cells) in draft.tails_under(&object) {
            draft.cut(&tail, cells);
        }
        objects.push((None, draft.switch_for(&object).unwrap_or(object)));
        frame = shape.exit(frame, line.width());
    }
    let ends: Vec<End> = objects.iter().flat_map(|(_, object)| object.ends()).collect();
    let passed: Vec<End> = objects.iter().flat_map(|(_, object)| draft.loose_ends_facing(object)).collect();
    draft.build(objects);
    for end in passed {
        draft.join_if_still_loose(&end);
    }
    for end in ends {
        draft.parts_in(end.reversed().doorstep()).into_iter().take(1).for_each(|part| draft.merge(part));
    }
    draft.finish()
}

/// Adds one object, under its default name unless it is given one. An unnamed crane path that continues another
/// lengthens that one instead, and a dock brings the land for its quay.
pub fn place(site: Site, name: Option<Name>, object: Object) -> Edit {
    if object.check().is_err() {
        return as_it_is(object);
    }
    let mut draft = Draft::new(site);
    draft.add_land_under(&object);
    match draft.crane_path_lengthened_by(&object).filter(|_| name.is_none()) {
        Some((name, longer)) => drop(draft.put(name, longer)),
        None => draft.build(vec![(name, object)]),
    }
    draft.finish()
}

/// Adds one object with the water that it lacks, and changes nothing else.
pub(crate) fn put(site: Site, name: Name, object: Object) -> Edit {
    if object.check().is_err() {
        return as_it_is(object);
    }
    let mut draft = Draft::new(site);
    let part = draft.put(name, object);
    draft.add_water_under(&[part]);
    draft.finish()
}

/// Changes the properties or sizes of objects, and keeps their neighbours attached.
pub fn reshape(site: Site, changes: impl IntoIterator<Item = (Name, Object)>) -> Edit {
    let mut draft = Draft::new(site);
    let (mut rebuilt, mut neighbours) = (Vec::new(), Vec::new());
    for (name, mut object) in changes {
        let Some(old) = draft.get(&name) else { continue };
        if object.check().is_err() {
            return as_it_is(object);
        }
        if object.spaces() == old.spaces() && object.ends() == old.ends() {
            draft.put(name, object);
            continue;
        }
        if object.kind.lanes().is_some() && object.frame() == old.frame() {
            object.at = object.frame().cell(0, (old.width() - object.width()) / 2);
        }
        if !old.is_line() {
            neighbours.extend(draft.neighbours(&old).into_iter().map(|(part, end)| (part, end, object.body())));
        }
        draft.remove(&name);
        rebuilt.push((Some(name), object));
    }
    for (part, end, body) in neighbours {
        let (along, across) = span(end.frame, body);
        if across.start < end.width() && across.end > 0 {
            draft.fill(&Line::out_of(&part, &end), end.frame, along.start);
        }
    }
    draft.build(rebuilt);
    draft.finish()
}

/// An edit with an object that is past the limits, so that the planner says which.
pub(super) fn as_it_is(object: Object) -> Edit {
    let mut edit = Edit::default();
    edit.put(object.default_name(), object);
    edit
}

impl Object {
    /// For a tight arc of road, the square in which its two straights would meet.
    pub(super) fn street_corner(&self) -> Option<Rect> {
        let Shape::Arc { radius: radius @ ..=CORNER_RADIUS, .. } = self.shape() else { return None };
        Some(self.frame().rect(radius..radius + self.width(), 0..self.width()))
    }
}

impl Draft<'_> {
    /// Adds objects that already fit each other, and joins them to what stands.
    pub fn build(&mut self, objects: Vec<(Option<Name>, Object)>) {
        let meetings: Vec<Rect> = objects.iter().flat_map(|(_, object)| self.make_way_for(object)).collect();
        let put = |(name, object): (Option<Name>, Object)| match name {
            Some(name) => self.put(name, object),
            None => self.add(object),
        };
        let parts: Vec<Part> = objects.into_iter().map(put).collect();
        let (names, own_ends) = (names_of(&parts), self.ends_to_join(&parts));
        parts.iter().for_each(|part| self.leave_standing_under(part, &names));
        meetings.into_iter().for_each(|cells| self.join_roads_at(cells));
        for (line, end) in own_ends {
            if self.owner_of(&end).is_some() {
                self.join_road_end(&line, &end);
            }
        }
        parts.iter().filter(|part| part.straight().is_some()).for_each(|part| self.make_level_crossings(part.body()));
        self.add_water_under(&parts);
    }

    fn crane_path_lengthened_by(&self, new: &Object) -> Option<(Name, Object)> {
        let is_crane_path = |object: &Object| matches!(object.kind, Kind::CranePath(_));
        let in_reach = self.parts_in(new.frame().rect(-1..new.length() + 1, 0..1)).into_iter();
        let old = in_reach
            .filter(|_| is_crane_path(new))
            .find(|old| is_crane_path(old) && parallel(old.heading, new.heading))?;
        let (Kind::CranePath(path), along) = (&old.kind, span(old.frame(), old.body().union(new.body())).0) else {
            return None;
        };
        let path = CranePath { length: along.end - along.start, ..path.clone() };
        Some((old.name.clone(), Object::new(old.frame().shifted(along.start, 0), Kind::CranePath(path))))
    }

    /// The objects that join this one, each with the end by which it does.
    pub fn neighbours(&self, object: &Object) -> Vec<(Part, End)> {
        if matches!(object.kind, Kind::Junction(_)) {
            return self.arms(object.body()).into_iter().map(|arm| (arm.part, arm.end)).collect();
        }
        object.ends().iter().filter_map(|end| Some((self.joined(end)?, end.reversed()))).collect()
    }

    /// The road ends of new parts that no other new part continues.
    fn ends_to_join(&self, parts: &[Part]) -> Vec<(Line, End)> {
        let names = names_of(parts);
        let ends = parts.iter().flat_map(|part| part.ends().into_iter().map(|end| (Line::out_of(part, &end), end)));
        let is_inner = |end: &End| self.joined(end).is_some_and(|other| names.contains(&other.name));
        ends.filter(|(_, end)| end.lanes.is_some() && !is_inner(end)).collect()
    }

    /// Cuts away the straights that `object` replaces, and returns the places where it will meet other roads.
    fn make_way_for(&mut self, object: &Object) -> Vec<Rect> {
        let Some(mode) = object.kind.mode() else { return Vec::new() };
        if matches!(object.kind, Kind::Junction(_)) {
            self.cut_all(mode, object.body());
        }
        if !matches!(object.shape(), Shape::Straight(_)) {
            return Vec::new();
        }
        let mut meetings = Vec::new();
        if object.is_straight(Mode::Road) {
            meetings.extend(self.parts_in(object.body()).iter().filter_map(|part| self.unbuild(part, object)));
        }
        for part in self.parts_in(object.body()) {
            let (along, across) = span(object.frame(), part.body());
            let abreast = parallel(part.heading, object.heading);
            if part.is_straight(mode) && abreast && (across.start * (across.end - object.width()) <= 0) {
                self.cut(&part, object.body());
            } else if object.is_straight(Mode::Road)
                && (matches!(part.kind, Kind::Junction(_)) || part.is_straight(mode) && !abreast)
            {
                meetings.push(object.frame().rect(along, 0..object.width()));
            }
        }
        meetings
    }

    /// Turns a street corner or level crossing that a new `road` runs over back into straights, to be joined afresh.
    /// Returns where the straights of a corner meet.
    fn unbuild(&mut self, part: &Part, road: &Object) -> Option<Rect> {
        if matches!(part.kind, Kind::LevelCrossing(_)) && parallel(part.heading, road.heading) {
            self.remove(&part.name);
            self.fill(&Line::Rail, Frame::new(part.at, part.heading.right()), part.width());
        }
        let corner = part.street_corner()?;
        self.remove(&part.name);
        for end in part.ends() {
            self.fill(&Line::out_of(part, &end).reversed(), end.reversed().frame, part.length());
        }
        Some(corner)
    }

    /// Where a new straight runs through a stop, switch or crossing on the same line, that object stays.
    fn leave_standing_under(&mut self, new: &Part, new_names: &BTreeSet<Name>) {
        let Some(line) = new.straight() else { return };
        for other in self.parts_in(new.body()) {
            if !new_names.contains(&other.name) && carries(&other, &line, new.frame()) {
                self.cut_all(line.mode(), other.body());
            }
        }
    }

    fn join_roads_at(&mut self, cells: Rect) {
        if self.parts_in(cells).iter().filter(|part| part.kind.mode() == Some(Mode::Road)).count() > 1 {
            self.make_junction(cells);
        }
    }

    /// Puts a level crossing wherever a straight road and a straight rail cross on these cells.
    fn make_level_crossings(&mut self, cells: Rect) {
        let parts = self.parts_in(cells);
        for road in parts.iter().filter(|part| part.is_straight(Mode::Road)) {
            let Some(Line::Road { lanes, speed }) = road.straight() else { continue };
            for rail in parts.iter().filter(|part| part.is_straight(Mode::Rail)) {
                if !parallel(rail.heading, road.heading) && road.body().intersection(rail.body()).is_some() {
                    let frame = road.frame().shifted(span(road.frame(), rail.body()).0.start, 0);
                    let crossing =
                        Object::new(frame, Kind::LevelCrossing(LevelCrossing { lanes: lanes.clone(), speed }));
                    self.cut_all(Mode::Road, crossing.body());
                    self.cut_all(Mode::Rail, crossing.body());
                    self.add(crossing);
                }
            }
        }
    }

    /// The straights that run into a curve and come to a loose end within it, with the stretch that it takes from each.
    pub fn tails_under(&self, curve: &Object) -> Vec<(Part, Rect)> {
        let tail = |end: End| {
            let inwards = end.reversed();
            let host = self.parts_in(inwards.doorstep()).into_iter().find(|part| part.is_straight(end.mode))?;
            let tip =
                End { frame: inwards.frame.shifted(span(inwards.frame, host.body()).0.end, 0), ..inwards.clone() };
            let length = inwards.frame.locate(tip.frame.at).0;
            let is_loose = host.ends().contains(&tip) && self.parts_in(tip.doorstep()).is_empty();
            (is_loose && length <= curve.length() + curve.width()).then(|| (host, inwards.frame.rect(0..length, 0..1)))
        };
        let is_curve = !matches!(curve.shape(), Shape::Straight(_));
        curve.ends().into_iter().filter(|_| is_curve).filter_map(tail).collect()
    }

    /// The switch or fork that a curve of track becomes if it leaves or joins a straight.
    pub fn switch_for(&self, curve: &Object) -> Option<Object> {
        let (width, mode) = (curve.width(), curve.kind.mode()?);
        let backwards = match curve.shape() {
            Shape::Arc { turn, radius } if mode != Mode::Road => Shape::Arc { turn: turn.opposite(), radius },
            bend @ Shape::SBend { .. } if mode != Mode::Road => bend,
            _ => return None,
        };
        let exit = curve.shape().exit(curve.frame(), width);
        let on_a_straight = |(frame, _): &(Frame, Shape)| {
            self.parts_in(frame.rect(0..1, 0..width))
                .iter()
                .any(|part| part.is_straight(mode) && in_line(*frame, width, part))
        };
        let (frame, branch) =
            [(curve.frame(), curve.shape()), (exit.reversed(width), backwards)].into_iter().find(on_a_straight)?;
        let kind = if mode == Mode::Rail { Kind::Switch } else { Kind::Fork };
        Some(Object::new(frame, kind(Switch { branch })))
    }
}

/// Whether `object` is no plain line, yet carries this line along the strip that starts at `frame`.
pub(super) fn carries(object: &Object, line: &Line, frame: Frame) -> bool {
    let lanes = line.lanes().cloned();
    let lies_on_it = |end: &End| {
        let forward = if end.frame.heading == frame.heading { end.clone() } else { end.reversed() };
        forward.frame.heading == frame.heading
            && frame.locate(forward.frame.at).1 == 0
            && forward.mode == line.mode()
            && forward.lanes == lanes
    };
    !object.is_line() && object.ends().iter().filter(|end| lies_on_it(end)).count() == 2
}

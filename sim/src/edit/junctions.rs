//! Makes junctions where roads meet, keeps them the size of their arms, and takes away those that join nothing.

use super::Line;
use super::draft::{Draft, Part};
use super::line::{parallel, span};
use crate::geom::{Frame, Heading, Rect, Turn};
use crate::level::{End, Junction, Kind, Mode, Object, Shape};
use crate::limits;
use crate::network::junction_ways;

const APRON: i32 = Junction::APRON;

/// A road's end at a junction. It looks into the junction.
pub(super) struct Arm {
    pub part: Part,
    pub end: End,
}

impl Arm {
    pub fn line(&self) -> Line {
        Line::out_of(&self.part, &self.end)
    }
}

/// The cells that lanes need to shift from one cross-section to another.
pub(super) fn transition_length(one_width: i32, other_width: i32) -> i32 {
    4 + (one_width - other_width).abs()
}

impl Draft<'_> {
    /// The road ends that open onto these cells from outside.
    pub fn arms(&self, cells: Rect) -> Vec<Arm> {
        let enters = |end: &End| {
            end.lanes.is_some() && end.doorstep().intersection(cells).is_some() && span(end.frame, cells).0.start == 0
        };
        let arms_of =
            |part: Part| part.ends().into_iter().filter(enters).map(move |end| Arm { part: part.clone(), end });
        self.parts_in(cells.grown(1)).into_iter().flat_map(arms_of).collect()
    }

    /// Puts a junction on `cells`, and grows it until every arm has its apron. It takes in the junctions that it meets.
    pub fn make_junction(&mut self, mut cells: Rect) {
        let mut oldest: Option<Part> = None;
        while cells.width().max(cells.height()) <= limits::JUNCTION_SIDE {
            let before = cells;
            for met in self.junctions_touching(cells) {
                cells = cells.union(met.body());
                self.remove(&met.name);
                oldest = oldest.into_iter().chain([met]).rev().max_by_key(Part::name_rank);
            }
            self.cut_all(Mode::Road, cells);
            self.drop_stubs(cells);
            cells = cells.union(fitted(cells, &self.arms(cells)));
            if cells == before {
                break;
            }
        }
        self.set_junction(oldest, cells);
    }

    /// Shrinks a junction that has lost an arm.
    pub fn refit_junction(&mut self, junction: &Part) {
        let (cells, arms) = (junction.body(), self.arms(junction.body()));
        self.remove(&junction.name);
        if arms.len() < 2 {
            return;
        }
        let smaller = fitted(cells, &arms).intersection(cells).unwrap_or(cells);
        for arm in arms {
            self.fill(&arm.line(), arm.end.frame, span(arm.end.frame, smaller).0.start);
        }
        self.set_junction(Some(junction.clone()), smaller);
    }

    fn junctions_touching(&self, cells: Rect) -> Vec<Part> {
        let shares_a_side = |other: Rect| {
            let both = cells.union(other);
            both.width() < cells.width() + other.width() || both.height() < cells.height() + other.height()
        };
        let mut parts = self.parts_in(cells.grown(1));
        parts.retain(|part| matches!(part.kind, Kind::Junction(_)) && shares_a_side(part.body()));
        parts
    }

    /// Removes the arms that lead nowhere and that the apron would swallow, such as a drag that went a cell too far.
    fn drop_stubs(&mut self, cells: Rect) {
        for Arm { part, end } in self.arms(cells) {
            let leads_nowhere =
                || part.ends().iter().all(|far| *far == end || self.parts_in(far.doorstep()).is_empty());
            if part.is_straight(Mode::Road) && part.length() <= APRON && leads_nowhere() {
                self.remove(&part.name);
            }
        }
    }

    /// Fills `cells` with plain road where that can join the arms, and otherwise with a junction in place of `old`.
    fn set_junction(&mut self, old: Option<Part>, cells: Rect) {
        let arms = self.arms(cells);
        if let [one, other] = &arms[..]
            && self.join_plainly(one, other)
        {
            return;
        }
        let heading = old.as_ref().map_or(Heading::North, |old| old.heading);
        let (frame, length, width) = framed(cells, heading);
        let mut junction = Junction { length, width, ..Junction::default() };
        let Some(old) = old else { return drop(self.add(Object::new(frame, Kind::Junction(junction)))) };
        if let Kind::Junction(settings) = &old.kind {
            junction = self.settings_that_fit(Junction { length, width, ..settings.clone() }, frame, &arms);
        }
        self.put(old.name, Object::new(frame, Kind::Junction(junction)));
    }

    /// The junction without the arrows and links of arms that it no longer has.
    fn settings_that_fit(&self, mut junction: Junction, frame: Frame, arms: &[Arm]) -> Junction {
        let bare = Junction { length: junction.length, width: junction.width, ..Junction::default() };
        if junction == bare {
            return junction;
        }
        let ends: Vec<_> = arms.iter().map(|arm| (arm.end.clone(), None)).collect();
        let (plan, _) =
            junction_ways(&Object::new(frame, Kind::Junction(bare)), &ends, self.site.level.settings.drive_on);
        let rules = &plan.rules;
        junction.arrows.retain(|arm, arrows| {
            rules.find_arm(arm).is_ok_and(|arm| rules.arms[arm].entering().count() == arrows.len())
        });
        junction.links.retain(|(from, to)| {
            rules.find_lane(from).and_then(|from| rules.validate_link(from, rules.find_lane(to)?)).is_ok()
        });
        junction
    }

    /// Joins two arms of one cross-section with a straight or an arc, if one fits.
    fn join_plainly(&mut self, one: &Arm, other: &Arm) -> bool {
        let (line, from, to) = (one.line(), one.end.frame, other.end.reversed());
        let (along, across) = from.locate(to.frame.at);
        if to.lanes != one.end.lanes {
            return false;
        }
        if to.frame.heading == from.heading && across == 0 {
            self.fill(&line, from, along);
            return true;
        }
        let Some(turn) =
            [Turn::Left, Turn::Right].into_iter().find(|turn| from.heading.turned(*turn) == to.frame.heading)
        else {
            return false;
        };
        let corner = from.locate(Shape::Arc { turn, radius: 0 }.exit(from, line.width()).at);
        let (before, after) = (along - corner.0, (across - corner.1) * turn.sign());
        let radius = before.min(after);
        if radius < Mode::Road.least_radius() {
            return false;
        }
        let (arc, start) = (Shape::Arc { turn, radius }, from.shifted(before - radius, 0));
        self.add(line.object(start, arc));
        self.fill(&line, from, before - radius);
        self.fill(&line, arc.exit(start, line.width()), after - radius);
        true
    }

    /// The loose ends of road that a new straight road passes close in front of.
    pub fn loose_ends_facing(&self, road: &Object) -> Vec<End> {
        if !road.is_straight(Mode::Road) {
            return Vec::new();
        }
        let mut ends = self.loose_ends_in(road.body().grown(APRON));
        ends.retain(|end| {
            let is_across = end.lanes.is_some() && !parallel(end.frame.heading, road.heading);
            is_across && just_ahead(end).intersection(road.body()).is_some()
        });
        ends
    }

    pub fn join_if_still_loose(&mut self, end: &End) {
        if let Some(owner) = self.owner_of(end).filter(|_| self.joined(end).is_none()) {
            self.join_road_end(&Line::out_of(&owner, end), end);
        }
    }

    /// Connects a road's end to the junction, road side or other cross-section that lies just ahead of it.
    pub fn join_road_end(&mut self, line: &Line, end: &End) {
        let distance = |part: &Part| span(end.frame, part.bounds()).0.start;
        let ahead = self.parts_in(just_ahead(end));
        let Some(met) = ahead.into_iter().min_by_key(distance) else { return };
        let facing = |other: &End| {
            let beside = other.doorstep().intersection(end.reversed().doorstep()).is_some();
            beside && other.lanes.is_some() && other.frame.heading == end.frame.heading.opposite()
        };
        let across_the_way = met.is_straight(Mode::Road) && !parallel(met.heading, end.frame.heading);
        if across_the_way || matches!(met.kind, Kind::Junction(_)) {
            let along = span(end.frame, met.body()).0;
            self.fill(line, end.frame, along.start);
            self.make_junction(end.frame.rect(along, 0..end.width()));
        } else if let Some(other) = met.ends().into_iter().find(facing).filter(|other| other.reversed() != *end) {
            self.make_transition(end, &other);
        }
    }

    /// A junction between two ends that face each other and don't match, cut from whichever side is straight road.
    fn make_transition(&mut self, one: &End, other: &End) {
        let length = transition_length(one.width(), other.width());
        let room = |end: &End| {
            let mut parts = self.parts_in(end.doorstep()).into_iter();
            parts.find(|part| part.is_straight(Mode::Road)).map_or(0, |part| part.length() - 1).min(length)
        };
        let (ours, theirs) = (room(other), room(one));
        if ours + theirs > 0 {
            let across = span(one.frame, one.doorstep().union(other.doorstep())).1;
            self.make_junction(one.frame.rect(-ours..theirs.min(length - ours), across));
        }
    }
}

fn just_ahead(end: &End) -> Rect {
    end.frame.rect(0..APRON + 1, 0..end.width())
}

/// The rectangle that these arms need: as wide as they are, with an apron towards each side that has an arm. Where no
/// arm says otherwise, it keeps the extent of `cells`.
fn fitted(cells: Rect, arms: &[Arm]) -> Rect {
    let apron = |heading| if arms.iter().any(|arm| arm.end.frame.heading == heading) { APRON } else { 0 };
    let mouths = |heading| {
        let arms = arms.iter().filter(|arm| parallel(arm.end.frame.heading, heading));
        arms.map(|arm| arm.end.doorstep()).reduce(Rect::union)
    };
    let mut fitted = cells;
    if let Some(mouths) = mouths(Heading::North) {
        (fitted.min.x, fitted.max.x) = (mouths.min.x - apron(Heading::East), mouths.max.x + apron(Heading::West));
    }
    if let Some(mouths) = mouths(Heading::East) {
        (fitted.min.y, fitted.max.y) = (mouths.min.y - apron(Heading::South), mouths.max.y + apron(Heading::North));
    }
    fitted
}

/// The frame, length and width of something with this heading that covers `cells`.
pub(super) fn framed(cells: Rect, heading: Heading) -> (Frame, i32, i32) {
    let corner = Frame::new(cells.min, heading);
    let (along, across) = span(corner, cells);
    (corner.shifted(along.start, across.start), along.end - along.start, across.end - across.start)
}

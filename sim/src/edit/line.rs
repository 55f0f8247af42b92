//! Roads, rails and channels alike, and how their straights are cut and merged.

use std::ops::Range;

use super::draft::{Draft, Part};
use crate::geom::{Frame, Heading, Rect};
use crate::lanes::CrossSection;
use crate::level::{End, Kind, Mode, Object, Road, Shape, Track};
use crate::limits;

/// What a road, rail or channel is, apart from its course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Road { lanes: CrossSection, speed: u32 },
    Rail,
    Channel,
}

impl Line {
    pub fn road(lanes: CrossSection, speed: u32) -> Line {
        Line::Road { lanes, speed }
    }

    /// The line that runs through an object of this kind, along its heading.
    pub fn through(kind: &Kind) -> Option<Line> {
        Some(match kind.mode()? {
            Mode::Road => Line::road(kind.lanes()?.clone(), kind.speed().unwrap_or(Road::YARD_SPEED)),
            Mode::Rail => Line::Rail,
            Mode::Water => Line::Channel,
        })
    }

    /// The line that continues one of an object's ends.
    pub(super) fn out_of(object: &Object, end: &End) -> Line {
        match &end.lanes {
            Some(lanes) => Line::road(lanes.clone(), object.kind.speed().unwrap_or(Road::YARD_SPEED)),
            None if end.mode == Mode::Rail => Line::Rail,
            None => Line::Channel,
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        match self {
            Line::Road { .. } => Mode::Road,
            Line::Rail => Mode::Rail,
            Line::Channel => Mode::Water,
        }
    }

    pub(crate) fn lanes(&self) -> Option<&CrossSection> {
        if let Line::Road { lanes, .. } = self { Some(lanes) } else { None }
    }

    pub(crate) fn width(&self) -> i32 {
        self.lanes().map_or(self.mode().width(), CrossSection::width)
    }

    /// The same line, seen from its other end.
    pub(crate) fn reversed(&self) -> Line {
        match self {
            Line::Road { lanes, speed } => Line::road(lanes.reversed(), *speed),
            track => track.clone(),
        }
    }

    pub(crate) fn object(&self, frame: Frame, shape: Shape) -> Object {
        let kind = match self.clone() {
            Line::Road { lanes, speed } => Kind::Road(Road { shape, lanes, speed }),
            Line::Rail => Kind::Rail(Track { shape }),
            Line::Channel => Kind::Channel(Track { shape }),
        };
        Object::new(frame, kind)
    }

    /// The straight over `along`, unless that is empty.
    pub(super) fn stretch(&self, frame: Frame, along: Range<i32>) -> Option<Object> {
        let shape = Shape::Straight(along.end - along.start);
        (!along.is_empty()).then(|| self.object(frame.shifted(along.start, 0), shape))
    }
}

impl Object {
    /// Whether it is plain road, rail or channel.
    pub(crate) fn is_line(&self) -> bool {
        matches!(self.kind, Kind::Road(_) | Kind::Rail(_) | Kind::Channel(_))
    }

    /// Its line, if it is a plain straight.
    pub fn straight(&self) -> Option<Line> {
        Line::through(&self.kind).filter(|_| self.is_line() && matches!(self.shape(), Shape::Straight(_)))
    }

    pub(super) fn is_straight(&self, mode: Mode) -> bool {
        self.straight().is_some_and(|line| line.mode() == mode)
    }

    /// How far it goes along its heading.
    pub fn length(&self) -> i32 {
        self.shape().extent(self.width())
    }

    /// The cells of its straight course, without a bay, a berth, a branch or walls.
    pub(crate) fn body(&self) -> Rect {
        self.frame().rect(0..self.length(), 0..self.width())
    }
}

pub(super) fn parallel(a: Heading, b: Heading) -> bool {
    a == b || a == b.opposite()
}

/// Where a rectangle lies in a frame: `(along, across)`.
pub(super) fn span(frame: Frame, cells: Rect) -> (Range<i32>, Range<i32>) {
    let (a, b) = (frame.locate(cells.min), frame.locate(cells.max));
    (a.0.min(b.0)..a.0.max(b.0) + 1, a.1.min(b.1)..a.1.max(b.1) + 1)
}

/// Whether `other` runs along the very strip of cells that starts at `frame`.
pub(super) fn in_line(frame: Frame, width: i32, other: &Object) -> bool {
    parallel(frame.heading, other.heading) && span(frame, other.body()).1 == (0..width)
}

impl Draft<'_> {
    /// Takes the stretch abreast of `cells` out of a straight. What comes first keeps the name.
    pub fn cut(&mut self, part: &Part, cells: Rect) {
        let Some(line) = part.straight() else { return };
        let (gap, length) = (span(part.frame(), cells).0, part.length());
        let left = [0..gap.start.min(length), gap.end.max(0)..length];
        let mut left = left.into_iter().filter_map(|along| line.stretch(part.frame(), along));
        self.remove(&part.name);
        if let Some(first) = left.next() {
            self.put(part.name.clone(), first);
        }
        left.for_each(|second| drop(self.add(second)));
    }

    /// Cuts `cells` out of every straight of this mode.
    pub fn cut_all(&mut self, mode: Mode, cells: Rect) {
        self.parts_in(cells).iter().filter(|part| part.is_straight(mode)).for_each(|part| self.cut(part, cells));
    }

    /// Adds a straight, as one with any like it that it continues.
    pub fn fill(&mut self, line: &Line, frame: Frame, length: i32) {
        if let Some(straight) = line.stretch(frame, 0..length) {
            let part = self.add(straight);
            self.merge(part);
        }
    }

    /// Makes one straight of this part and the like straights that continue it.
    pub fn merge(&mut self, part: Part) {
        let Some(line) = part.straight() else { return };
        let alike = |other: &Part| {
            let fits = part.length() + other.length() <= limits::OBJECT_LENGTH;
            fits && other.is_straight(line.mode()) && other.kind.speed() == part.kind.speed()
        };
        let Some(other) = part.ends().iter().filter_map(|end| self.joined(end)).find(alike) else { return };
        let other_is_first = span(other.frame(), part.body()).0.start > 0;
        let (kept, gone) =
            if (other.name_rank(), other_is_first) > (part.name_rank(), false) { (other, part) } else { (part, other) };
        let along = span(kept.frame(), kept.body().union(gone.body())).0;
        if let Some(merged) = kept.straight().and_then(|line| line.stretch(kept.frame(), along)) {
            self.remove(&gone.name);
            let merged = self.put(kept.name, merged);
            self.merge(merged);
        }
    }
}

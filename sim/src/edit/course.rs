//! The ways to get from one frame to another with at most two curves. Pure geometry: it knows nothing of the map.

use super::Line;
use crate::geom::{Frame, Turn};
use crate::level::{Mode, Shape};
use crate::limits;

/// A place and heading by which a course may leave the point where a drag starts or ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub frame: Frame,
    /// The cells that must be straight before a curve. Negative where a curve may begin further back, on a straight that stands.
    pub lead: i32,
    pub footing: Footing,
}

/// What a gate stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Open,
    /// It points along a road, which only a straight can replace.
    Road,
    /// It points along a track, which a curve leaves by a switch.
    Track,
}

impl Gate {
    pub fn new(frame: Frame, lead: i32) -> Gate {
        Gate { frame, lead, footing: Footing::Open }
    }

    /// Where the first curve may begin.
    pub fn threshold(self) -> Frame {
        self.frame.shifted(self.lead, 0)
    }
}

/// Shapes laid end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Course {
    pub start: Frame,
    pub shapes: Vec<Shape>,
}

impl Course {
    /// The course out of one gate, along `between`, and into the other.
    pub fn through(from: Gate, between: &[Shape], to: Gate) -> Option<Course> {
        let mut shapes = vec![Shape::Straight(from.lead)];
        for &shape in between.iter().chain([&Shape::Straight(to.lead)]) {
            match (shapes.last_mut(), shape) {
                (Some(Shape::Straight(length)), Shape::Straight(more)) => *length += more,
                _ => shapes.push(shape),
            }
        }
        let Shape::Straight(first) = shapes[0] else { return None };
        let allowed = shapes.len() == 1 || ![from.footing, to.footing].contains(&Footing::Road);
        shapes.retain(|shape| !matches!(shape, Shape::Straight(..=0)));
        (allowed && !shapes.is_empty()).then(|| Course { start: from.frame.shifted(first.min(0), 0), shapes })
    }

    /// Each shape with the frame at which it starts.
    pub fn pieces(&self, width: i32) -> impl Iterator<Item = (Frame, Shape)> {
        self.shapes
            .iter()
            .scan(self.start, move |frame, &shape| Some((std::mem::replace(frame, shape.exit(*frame, width)), shape)))
    }
}

/// The sizes that a line's curves come in.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub width: i32,
    /// The radius that is used where there is room.
    pub easy: i32,
    pub least: i32,
}

impl Gauge {
    pub fn of(line: &Line) -> Gauge {
        let easy = match line.mode() {
            Mode::Road => 4,
            Mode::Rail => 12,
            Mode::Water => 30,
        };
        Gauge { width: line.width(), easy, least: line.mode().least_radius() }
    }

    /// Distance along the axes, plus a little for each curve: least for a slight S-bend, most for a steep one.
    pub fn cost(self, shapes: &[Shape]) -> i32 {
        let length: i32 = shapes.iter().map(|shape| shape.extent(self.width)).sum();
        let cost = |shape: &Shape| match *shape {
            Shape::Straight(cells) => cells,
            Shape::Arc { radius, .. } => 2 * radius + self.width + if radius < self.easy { 6 } else { 4 },
            Shape::SBend { length: cells, shift } => {
                let slight = shift.abs() < self.easy || (shift.abs() <= 2 * self.easy && 6 * shift.abs() <= length);
                cells + shift.abs() + if slight { 3 } else { 9 }
            }
        };
        shapes.iter().map(cost).sum()
    }

    /// The courses from gate to gate, the better looking first.
    pub fn courses(self, from: Gate, to: Gate) -> Vec<Course> {
        let mut ways = self.ways(from.threshold(), to.threshold().reversed(self.width));
        if [from.footing, to.footing].contains(&Footing::Track) {
            ways = ways.into_iter().map(|way| self.branching(way, from, to)).collect();
        }
        ways.iter().filter_map(|way| Course::through(from, way, to)).collect()
    }

    /// The shapes that lead from one frame to the other. A straight among them may have no length, or less if it is alone.
    pub fn ways(self, from: Frame, to: Frame) -> Vec<Vec<Shape>> {
        let (along, across) = from.locate(to.at);
        if from.heading == to.heading && across == 0 {
            return vec![vec![Shape::Straight(along)]];
        }
        let mut ways = Vec::new();
        for radius in [self.easy, self.least] {
            for turn in [Turn::Left, Turn::Right] {
                ways.extend(self.with_arcs(from, to, turn, radius));
            }
        }
        if from.heading == to.heading {
            ways.extend(self.with_s_bend(along, across));
        }
        ways
    }

    /// One arc for a corner, or two for a U or a Z, the first of them to this side.
    fn with_arcs(self, from: Frame, to: Frame, turn: Turn, radius: i32) -> Vec<Vec<Shape>> {
        let (first, straight) = (Shape::Arc { turn, radius }, Shape::Straight);
        let second = Shape::Arc { turn: if to.heading == from.heading { turn.opposite() } else { turn }, radius };
        let corner = first.exit(from, self.width);
        let tightest = if to.heading == corner.heading { corner } else { second.exit(corner, self.width) };
        let (goal, reached) = (from.locate(to.at), from.locate(tightest.at));
        let (along, aside) = (goal.0 - reached.0, (goal.1 - reached.1) * turn.sign());
        let two_arcs = |before, after| vec![straight(before), first, straight(aside), second, straight(after)];
        match () {
            _ if aside < 0 || tightest.heading != to.heading => Vec::new(),
            _ if to.heading == from.heading.opposite() => vec![two_arcs(along.max(0), (-along).max(0))],
            _ if along < 0 => Vec::new(),
            _ if to.heading == from.heading => splits(along).map(|(before, after)| two_arcs(before, after)).collect(),
            _ => vec![vec![straight(along), first, straight(aside)]],
        }
    }

    fn with_s_bend(self, along: i32, shift: i32) -> Vec<Vec<Shape>> {
        let least = Shape::least_s_bend(shift, self.least, self.width);
        let length = Shape::least_s_bend(shift, 3 * self.easy, self.width).min(along);
        if length < least || length > limits::CURVE_SIZE {
            return Vec::new();
        }
        let way =
            |(before, after)| vec![Shape::Straight(before), Shape::SBend { length, shift }, Shape::Straight(after)];
        splits(along - length).map(way).collect()
    }

    /// Moves a sidestep to the point on the track where the drag starts or ends. Between two tracks an S-bend is
    /// halved, since each needs a switch of its own.
    fn branching(self, mut way: Vec<Shape>, from: Gate, to: Gate) -> Vec<Shape> {
        if from.frame.heading != to.frame.heading.opposite() {
            return way;
        }
        if let [Shape::Straight(before), .., Shape::Straight(after)] = &mut way[..] {
            let spare = *before + *after;
            *before = if from.footing == Footing::Track { spare.min(-from.lead) } else { spare - spare.min(-to.lead) };
            *after = spare - *before;
        }
        if let [before, Shape::SBend { length, shift }, Shape::Straight(after)] = way[..]
            && from.footing == to.footing
        {
            let half = |shift| Shape::SBend { length: Shape::least_s_bend(shift, self.easy, self.width), shift };
            let halves = [half(shift / 2), half(shift - shift / 2)];
            let after = length + after - halves.iter().map(|half| half.extent(self.width)).sum::<i32>();
            if after >= 0 && shift.abs() > 1 {
                return vec![before, halves[0], halves[1], Shape::Straight(after)];
            }
        }
        way
    }
}

/// Spare length before and after a sidestep: in the middle, at the start, at the end.
fn splits(spare: i32) -> impl Iterator<Item = (i32, i32)> {
    [spare / 2, 0, spare].into_iter().map(move |before| (before, spare - before))
}

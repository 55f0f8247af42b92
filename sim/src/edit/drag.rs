//! Lays out a dragged road, rail or channel: what each end of the drag holds on to, and which course joins them.

use super::course::{Course, Footing, Gate, Gauge};
use super::detour::detour;
use super::draft::{Draft, Part};
use super::junctions::{framed, transition_length};
use super::line::{parallel, span};
use super::obstacles::is_free;
use super::{Line, Site, lay, plan};
use crate::geom::{Cell, Frame, Heading, Point, Rect};
use crate::level::{Edit, End, Junction, Kind, Mode, Shape};

/// A drag across the map.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub from: Point,
    pub to: Point,
    /// How many cells the pointer may be off what it means.
    pub slack: i32,
    /// Keeps to one straight.
    pub straight: bool,
    /// Looks for a way round what blocks the direct courses.
    pub avoid_obstacles: bool,
    /// Which of the direct courses to take. It counts round, from 0 for the best.
    pub choice: usize,
}

impl Drag {
    pub fn new(from: Point, to: Point) -> Drag {
        Drag { from, to, slack: 1, straight: false, avoid_obstacles: true, choice: 0 }
    }
}

/// How many of the direct courses an author can choose from.
const CHOICES: usize = 3;

/// The edit that a drag means. If no course is free, it is the most direct one, so that a refusal shows what blocks it.
pub fn drag(site: Site, line: &Line, drag: Drag) -> Edit {
    let draft = Draft::new(site);
    let (line, starts, goals) = hold_ends(&draft, line, drag);
    let gauge = Gauge::of(&line);
    let direct = direct_courses(gauge, &starts, &goals, drag);
    let fitting = |course: &Course| {
        plan(site.level, site.network, lay(site, &line, course.start, &course.shapes)).ok().map(|plan| plan.into_edit())
    };
    let mut free: Vec<&Course> = Vec::new();
    for course in &direct {
        let is_new = free.iter().all(|other| turns(other) != turns(course));
        if free.len() < CHOICES && is_new && is_free(&draft, &line, course) {
            free.push(course);
        }
    }
    let chosen = drag.choice % free.len().max(1);
    free.rotate_left(chosen);
    let round_about = || detour(&draft, &line, &starts, &goals).as_ref().and_then(fitting);
    let found =
        free.into_iter().find_map(fitting).or_else(|| (drag.avoid_obstacles && !drag.straight).then(round_about)?);
    found.or_else(|| direct.first().map(|course| lay(site, &line, course.start, &course.shapes))).unwrap_or_default()
}

/// The cells on which a drag from this point would start.
pub fn foothold(site: Site, line: &Line, point: Point, slack: i32) -> Rect {
    let width = line.width();
    let end = nearest_end(&Draft::new(site), line, point, slack);
    end.map_or(brush(point, width), |end| gate_out_of(&end, line).frame.rect(0..width, 0..width))
}

/// What tells courses apart for an author: how they set out, and how they turn.
fn turns(course: &Course) -> (Heading, Vec<i32>) {
    let turn = |shape: &Shape| match shape {
        Shape::Straight(_) => None,
        Shape::Arc { turn, .. } => Some(turn.sign()),
        Shape::SBend { .. } => Some(0),
    };
    (course.start.heading, course.shapes.iter().filter_map(turn).collect())
}

fn direct_courses(gauge: Gauge, starts: &[Gate], goals: &[Gate], drag: Drag) -> Vec<Course> {
    let pairs = starts.iter().flat_map(|from| goals.iter().map(move |to| (*from, *to)));
    let mut courses: Vec<Course> = pairs.flat_map(|(from, to)| gauge.courses(from, to)).collect();
    let mainly = Heading::nearest(drag.to - drag.from);
    courses.sort_by_cached_key(|course| (gauge.cost(&course.shapes), course.start.heading != mainly));
    // A hook or loop is never what a short drag means.
    let best = courses.first().map_or(0, |course| gauge.cost(&course.shapes));
    courses.retain(|course| {
        gauge.cost(&course.shapes) <= best + 4 * gauge.easy && !(drag.straight && course.shapes.len() > 1)
    });
    courses
}

/// The gates at both ends of a drag, and the line turned to match the lanes of an end that it continues.
fn hold_ends(draft: &Draft, line: &Line, drag: Drag) -> (Line, Vec<Gate>, Vec<Gate>) {
    let first = nearest_end(draft, line, drag.from, drag.slack);
    let last = nearest_end(draft, line, drag.to, drag.slack).filter(|end| Some(end) != first.as_ref());
    let wanted = first.clone().or(last.as_ref().map(End::reversed)).and_then(|end| end.lanes);
    let line = if wanted.as_ref() == line.reversed().lanes() { line.reversed() } else { line.clone() };
    let gate = |end: &End, line: &Line, towards: Point| {
        let turns_back = first.as_ref().zip(last.as_ref()).is_some_and(|(a, b)| a.frame.heading == b.frame.heading);
        let corner = gate_round_a_corner(draft, end, line, towards, drag.slack).filter(|_| !turns_back);
        vec![corner.unwrap_or(gate_out_of(end, line))]
    };
    let starts = first.as_ref().map(|end| gate(end, &line, drag.to));
    let goals = last.as_ref().map(|end| gate(end, &line.reversed(), drag.from));
    let near = |point, others: &[Gate]| gates_at(draft, &line, steadied(point, others, line.width(), drag));
    let starts = starts.unwrap_or_else(|| near(drag.from, goals.as_deref().unwrap_or_default()));
    let goals = goals.unwrap_or_else(|| near(drag.to, &starts));
    (line, starts, goals)
}

/// A drag that leaves the loose end of a straight sideways means a corner there, so the arc must begin further back.
fn gate_round_a_corner(draft: &Draft, end: &End, line: &Line, towards: Point, slack: i32) -> Option<Gate> {
    let Gauge { width, easy, .. } = Gauge::of(line);
    let (along, across) = end.frame.locate(Cell::containing(towards));
    let host =
        draft.joined(&end.reversed()).filter(|host| host.straight().is_some() && end.lanes.as_ref() == line.lanes())?;
    let sideways = (-width - slack..easy + width / 2).contains(&along) && across.abs() > along.abs() + width;
    sideways.then(|| Gate::new(end.frame, -(easy + 2 * width + slack).min(host.length())))
}

/// The end of a drag, moved into line with a gate if it is only a little off.
fn steadied(point: Point, gates: &[Gate], width: i32, drag: Drag) -> Point {
    let offsets = gates.iter().map(|gate| {
        let (right, ahead) = (gate.frame.heading.right().vector(), gate.frame.heading.vector());
        let offset = point - gate.frame.point(0.0, f64::from(width) / 2.0);
        (offset.dot(ahead), right * offset.dot(right))
    });
    let allowed = if drag.straight { f64::INFINITY } else { f64::from(drag.slack) + 0.5 };
    let near = offsets.filter(|(ahead, aside)| *ahead > 0.0 && aside.length() <= allowed).map(|(_, aside)| aside);
    point - near.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
}

fn nearest_end(draft: &Draft, line: &Line, point: Point, slack: i32) -> Option<End> {
    let distance = |end: &End| (end.frame.point(0.0, f64::from(end.width()) / 2.0) - point).length();
    // On a road, a junction would not fit this close to its end.
    let cell = Rect::of(Cell::containing(point));
    let road = draft.parts_in(cell).into_iter().find(|part| part.is_straight(Mode::Road));
    let ends = draft.loose_ends_in(cell.grown(slack + (line.width() / 2).max(road.map_or(0, |road| road.width() - 1))));
    ends.into_iter().filter(|end| end.mode == line.mode()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn gate_out_of(end: &End, line: &Line) -> Gate {
    let lead = if end.lanes.as_ref() == line.lanes() { 0 } else { transition_length(end.width(), line.width()) + 1 };
    Gate::new(end.frame.shifted(0, (end.width() - line.width()) / 2), lead)
}

/// The square of cells, as wide as a line, that is centred on a point.
fn brush(point: Point, width: i32) -> Rect {
    let half = f64::from(width - 1) / 2.0;
    Frame::new(Cell::containing(point - Point::new(half, half)), Heading::East).rect(0..width, 0..width)
}

/// The gates of a point that holds on to no loose end.
fn gates_at(draft: &Draft, line: &Line, point: Point) -> Vec<Gate> {
    let (width, cell) = (line.width(), Cell::containing(point));
    let brush = brush(point, width);
    let is_host = |part: &Part| {
        part.is_straight(line.mode())
            || line.mode() == Mode::Road && (matches!(part.kind, Kind::Junction(_)) || part.street_corner().is_some())
    };
    let host = draft
        .parts_in(Rect::of(cell))
        .into_iter()
        .chain(draft.parts_in(brush.grown(i32::from(width > 1))))
        .find(is_host);
    let gate = |heading| {
        let free = framed(brush, heading).0;
        match &host {
            // A channel is so wide that it would overshoot the pointer if it covered the whole brush.
            None => Some(Gate::new(free.shifted(line.mode().width() / 2, 0), 0)),
            Some(host) if line.mode() == Mode::Road => Some(gate_off_road(draft, host, free, width)),
            Some(host) => parallel(heading, host.heading).then(|| Gate {
                frame: centred(free, width, host.body()),
                lead: -Gauge::of(line).easy,
                footing: Footing::Track,
            }),
        }
    };
    Heading::ALL.into_iter().filter_map(gate).collect()
}

/// `frame` moved sideways, so that something this wide lies along the middle of `cells`.
fn centred(frame: Frame, width: i32, cells: Rect) -> Frame {
    let across = span(frame, cells).1;
    frame.shifted(0, (across.start + across.end - width).div_euclid(2))
}

/// The way off a straight road, street corner or junction, with room for the apron.
fn gate_off_road(draft: &Draft, host: &Part, frame: Frame, width: i32) -> Gate {
    let cells = host.street_corner().unwrap_or(host.body());
    if host.straight().is_some() && parallel(host.heading, frame.heading) {
        return Gate { frame: centred(frame, width, cells), lead: 0, footing: Footing::Road };
    }
    let in_line_with = match host.kind {
        Kind::Junction(_) => draft
            .arms(cells)
            .iter()
            .find(|arm| parallel(arm.end.frame.heading, frame.heading))
            .map(|arm| arm.end.doorstep())
            .or(Some(cells)),
        _ => host.street_corner(),
    };
    let frame = in_line_with.map_or(frame, |cells| centred(frame, width, cells));
    let along = span(frame, cells).0;
    Gate::new(frame.shifted(along.start, 0), along.end - along.start + Junction::APRON)
}

//! Lays out a dragged road, rail or channel: what each end of the drag holds on to, and which course joins them.

use super::build::carries;
use super::course::{Course, Gate, Gauge};
use super::detour::detour;
use super::draft::{Draft, Part};
use super::junctions::{framed, transition_length};
use super::line::{in_line, parallel, span};
use super::{Line, Site, lay, plan};
use crate::geom::{Cell, Frame, Heading, Point, Rect};
use crate::level::{Edit, End, Ground, Junction, Kind, Mode, Object, Shape};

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
    let starts = match &first {
        Some(end) => vec![gate_out_of(end, &line)],
        None => gates_at(draft, &line, drag.from),
    };
    let goals = match &last {
        Some(end) => vec![gate_out_of(end, &line.reversed())],
        None => gates_at(draft, &line, steadied(&starts, line.width(), drag)),
    };
    let loose_start = first.is_none() && last.is_some();
    let starts = if loose_start {
        gates_at(draft, &line, steadied(&goals, line.width(), Drag { to: drag.from, ..drag }))
    } else {
        starts
    };
    (line, starts, goals)
}

/// The end of a drag, moved into line with a gate if it is only a little off.
fn steadied(gates: &[Gate], width: i32, drag: Drag) -> Point {
    let offsets = gates.iter().map(|gate| {
        let (right, ahead) = (gate.frame.heading.right().vector(), gate.frame.heading.vector());
        let offset = drag.to - gate.frame.point(0.0, f64::from(width) / 2.0);
        (offset.dot(ahead), right * offset.dot(right))
    });
    let allowed = if drag.straight { f64::INFINITY } else { f64::from(drag.slack) + 0.5 };
    let near = offsets.filter(|(ahead, aside)| *ahead > 0.0 && aside.length() <= allowed).map(|(_, aside)| aside);
    drag.to - near.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
}

fn nearest_end(draft: &Draft, line: &Line, point: Point, slack: i32) -> Option<End> {
    let distance = |end: &End| (end.frame.point(0.0, f64::from(end.width()) / 2.0) - point).length();
    let ends = draft.loose_ends_in(Rect::of(Cell::containing(point)).grown(slack + line.width() / 2));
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
            None => Some(Gate::new(free, 0)),
            Some(host) if line.mode() == Mode::Road => Some(gate_off_road(draft, host, free, width)),
            Some(host) => parallel(heading, host.heading)
                .then(|| Gate::new(centred(free, width, host.body()), -Gauge::of(line).easy)),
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
        return Gate { frame: centred(frame, width, cells), lead: 0, straight_only: true };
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

/// Whether a course meets only what it can cross, join or replace.
pub(super) fn is_free(draft: &Draft, line: &Line, course: &Course) -> bool {
    let replaces = course.shapes.len() == 1;
    course.pieces(line.width()).all(|(frame, shape)| match shape {
        Shape::Straight(length) => free_run(draft, line, frame, length, replaces) == length,
        _ => is_curve_free(draft, &line.object(frame, shape)),
    })
}

/// How much of a straight can be laid before something blocks it.
pub(super) fn free_run(draft: &Draft, line: &Line, frame: Frame, length: i32, replaces: bool) -> i32 {
    let (mode, width) = (line.mode(), line.width());
    let passes = |other: &Object| match (mode, other.straight().map(|line| line.mode())) {
        (Mode::Road, Some(Mode::Road)) if parallel(other.heading, frame.heading) => replaces,
        (_, Some(same)) if parallel(other.heading, frame.heading) => same == mode && in_line(frame, width, other),
        (Mode::Road, Some(Mode::Road | Mode::Rail)) | (Mode::Rail, Some(Mode::Road)) => true,
        (Mode::Road, None) if matches!(other.kind, Kind::Junction(_)) || other.street_corner().is_some() => true,
        (Mode::Road, None) if matches!(other.kind, Kind::LevelCrossing(_)) => replaces,
        (Mode::Water, None) if matches!(other.kind, Kind::Water(_)) => true,
        _ => carries(other, line, frame),
    };
    let spaces = draft.spaces_in(frame.rect(0..length, 0..width)).into_iter();
    let blocking = spaces.filter(|(name, _)| draft.get(name).is_some_and(|other| !passes(&other)));
    blocking.map(|(_, space)| span(frame, space.cells).0.start.max(0)).min().unwrap_or(length)
}

pub(super) fn is_curve_free(draft: &Draft, curve: &Object) -> bool {
    let (afloat, width) = (curve.kind.mode() == Some(Mode::Water), curve.width());
    let mut near = draft.spaces_in(curve.body().union(curve.ends()[1].doorstep()).grown(Junction::APRON));
    near.retain(|(_, space)| !(afloat && space.ground == Ground::IsWater));
    if near.is_empty() {
        return true;
    }
    let switch = draft.switch_for(curve);
    let spaces = switch.as_ref().unwrap_or(curve).spaces();
    near.iter().filter_map(|(name, space)| Some((draft.get(name)?, space.cells))).all(|(other, cells)| {
        let is_stem =
            switch.as_ref().is_some_and(|switch| other.straight().is_some() && in_line(switch.frame(), width, &other));
        let needs_apron = |end: &End| {
            let crosses = other.is_straight(Mode::Road) && !parallel(other.heading, end.frame.heading);
            end.lanes.is_some() && crosses && end.frame.rect(0..Junction::APRON, 0..width).intersection(cells).is_some()
        };
        is_stem
            || (spaces.iter().all(|space| space.cells.intersection(cells).is_none())
                && !curve.ends().iter().any(needs_apron))
    })
}

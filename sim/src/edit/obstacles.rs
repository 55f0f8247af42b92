//! What a line may run over. This is a quick guess for choosing among courses; the planner has the last word.

use super::Line;
use super::build::carries;
use super::course::Course;
use super::draft::Draft;
use super::line::{in_line, parallel, span};
use crate::geom::Frame;
use crate::level::{End, Ground, Junction, Kind, Mode, Object, Shape};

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
    let tails = draft.tails_under(curve);
    near.retain(|(name, _)| tails.iter().all(|(tail, _)| tail.name != *name));
    let switch = draft.switch_for(curve).filter(|_| tails.is_empty());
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

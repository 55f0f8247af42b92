//! Problems of geometry: shared cells, wrong ground, ends that don't join, and junctions.

use std::collections::BTreeSet;

use super::Problem;
use crate::geom::{Cell, Rect};
use crate::lanes::{self, LaneRef};
use crate::level::{End, Ground, Junction, Kind, Level, Mode, Name};
use crate::network::clash::{Clash, clashes};
use crate::network::{JunctionPlan, Network, Placed};

/// A heap of objects on one spot has a problem for every pair, so the list of overlaps is cut off.
const MOST_CLASHES: usize = 200;

pub(super) fn problems(level: &Level, network: &Network) -> Vec<Problem> {
    let by_name = || level.objects.keys().filter_map(|name| Some(&network[network.find(name)?]));
    let mut problems: Vec<_> = by_name().flat_map(|placed| ground(network, placed)).take(MOST_CLASHES).collect();
    for placed in by_name().filter(|placed| !placed.overlapped) {
        problems.extend(placed.object.ends().iter().filter_map(|end| unjoined(network, placed, end)));
        problems.extend(placed.junction.iter().flat_map(|plan| junction(placed, plan)));
    }
    problems
}

fn ground(network: &Network, placed: &Placed) -> Vec<Problem> {
    let mut told = BTreeSet::new();
    let mut problems = Vec::new();
    for &space in placed.spaces.iter().filter(|space| space.ground != Ground::IsWater) {
        let others = network.spaces_in(space.cells).into_iter().map(|(id, space)| (&network[id].name, space));
        let mut others: Vec<(&Name, _)> = others.filter(|(name, _)| **name != placed.name).collect();
        others.sort_by_key(|(name, space)| (*name, space.cells));
        for (clash, cells) in
            clashes(space, &others).into_iter().filter(|(clash, _)| told.insert(clash.other().copied()))
        {
            let problem = match clash {
                Clash::Overlap(other) if *other < placed.name => continue,
                Clash::Overlap(other) => {
                    Problem::of(placed, format!("overlaps {other:?}"), "Move or erase one of them.").with(other)
                }
                Clash::OnWater(water) | Clash::Floods(water) => {
                    Problem::of(placed, format!("needs land, but lies on {water:?}"), "Move it, or draw land under it.")
                        .with(water)
                }
                Clash::Dry => Problem::of(placed, "needs water, but lies on land", "Draw water under it."),
            };
            problems.push(problem.at(cells));
        }
    }
    problems
}

fn unjoined(network: &Network, placed: &Placed, end: &End) -> Option<Problem> {
    if network.joined(end).is_some() {
        return None;
    }
    let faces = |other: &End| {
        let beside = other.doorstep().intersection(end.reversed().doorstep()).is_some();
        beside && other.mode == end.mode && other.frame.heading == end.frame.heading.opposite()
    };
    let mut ahead = network.objects_in(end.doorstep()).into_iter().map(|id| &network[id]);
    let misfit =
        |other: &&Placed| other.object.ends().iter().any(faces) || (end.lanes.is_some() && other.junction.is_some());
    let problem = match ahead.find(misfit) {
        None => {
            let line = if end.mode == Mode::Road {
                "road"
            } else if end.mode == Mode::Rail {
                "rail"
            } else {
                "channel"
            };
            Problem::of(placed, "has a loose end", format!("Continue it with the {line} tool, or end it in a portal."))
                .warning()
        }
        Some(other) if matches!(other.object.kind, Kind::Junction(_)) => Problem::of(
            placed,
            format!("is not wholly within the side of {:?}", other.name),
            "Make the junction wider.",
        )
        .with(&other.name),
        Some(other) if other.name < placed.name => return None,
        Some(other) => {
            let (what, fix) = match end.mode {
                Mode::Road => (
                    "lanes that don't match those of",
                    "Give both the same lanes in line, or redraw one, which puts a junction between them.",
                ),
                _ => ("an end that is out of line with", "Redraw one of them from the other's end."),
            };
            Problem::of(placed, format!("has {what} {:?}", other.name), fix).with(&other.name)
        }
    };
    Some(problem.at(end.reversed().doorstep()))
}

fn junction(placed: &Placed, plan: &JunctionPlan) -> Vec<Problem> {
    let ignored = |error| {
        Problem::of(
            placed,
            format!("has a setting that is ignored: {error}"),
            "Set its arrows and links again with the lanes tool.",
        )
    };
    let mut problems: Vec<Problem> = plan.errors.iter().map(ignored).collect();
    if plan.crowded {
        let (arms, lanes) = (crate::limits::JUNCTION_ARMS, crate::limits::JUNCTION_LANES);
        let predicate = format!("has more than {arms} roads or {lanes} lanes, and leaves some out");
        problems.push(Problem::of(placed, predicate, "Split it into two junctions."));
    }
    if plan.arms.is_empty() {
        problems.push(Problem::of(placed, "has no roads", "Draw a road to it, or erase it.").warning());
    }
    let mouth = |lane: LaneRef| Rect::of(Cell::containing(plan.mouth(lane).offset(0.5, 0.0)));
    for fault in &plan.routing.problems {
        let (lanes::Problem::NoWayOut(lane)
        | lanes::Problem::NoWayIn(lane)
        | lanes::Problem::Crossing(lanes::Link { from: lane, .. }, _)) = *fault;
        let predicate = format!("has a lane fault: {}", fault.describe(&plan.rules));
        problems.push(
            Problem::of(placed, predicate, "Change its arrows or links with the lanes tool.").at(mouth(lane)).warning(),
        );
    }
    let turns = plan.routing.links.iter().zip(&placed.ways).filter(|(link, _)| link.from.arm != link.to.arm);
    let tightest = turns.map(|(_, way)| way.path.curve.least_radius()).fold(f64::INFINITY, f64::min);
    if tightest < f64::from(Junction::APRON) {
        let fix = format!("Make it larger: each arm needs {} cells between it and the corner.", Junction::APRON);
        problems.push(Problem::of(placed, "is too tight for trucks to turn at speed", fix).warning());
    }
    problems
}

//! Runs the lane rules in order, and reports a junction's arrows, links and problems.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::default_arrows::default_arrows;
use super::exits::Exits;
use super::highway::{highway_links, is_highway_junction};
use super::matching::arm_links;
use super::repair::repair_links;
use super::ring::{Chord, Place, Ring, crossings};
use super::{Arrows, Junction, LaneRef};

/// Applies the lane rules. Settings that [`Junction::validate`] would refuse are passed over.
pub fn route(junction: &Junction, fleet: Fleet) -> Routing {
    let (local, outside) = (Ring::new(junction, Fleet::Local), Ring::new(junction, Fleet::Outside));
    let ring = if fleet == Fleet::Local { &local } else { &outside };
    let highway = is_highway_junction(junction);
    let arrows = if highway || junction.arms.len() <= 2 {
        local.entries().map(|entry| (entry.place, Arrows::STRAIGHT)).collect()
    } else {
        painted_arrows(junction, &local, &outside)
    };

    let mut chords = ring.explicit_links();
    if highway {
        chords.extend(highway_links(ring));
    } else {
        for arm in 0..ring.arms.len() {
            chords.extend(arm_links(&ring.arms[arm], &Exits::new(ring, arm), |place| arrows[&place]));
        }
        chords.extend(repair_links(ring, &chords));
    }
    chords.sort_by_key(|&chord| ring.link(chord));

    let painted = |place| (ring.lane_at(place), ring.handed(arrows[&place]));
    Routing {
        arrows: ring.entries().map(|entry| painted(entry.place)).collect(),
        links: chords.iter().map(|&chord| ring.link(chord)).collect(),
        problems: problems(ring, &chords),
    }
}

/// The arrows of every entering lane, in the ring's terms. Both fleets drive by the same paint.
fn painted_arrows(junction: &Junction, local: &Ring, outside: &Ring) -> BTreeMap<Place, Arrows> {
    let mut painted = BTreeMap::new();
    // Default arrows beside explicit links depend on the other arms' links, so they are chosen last.
    let mut last = Vec::new();
    let mut settled = local.explicit_links();
    for (index, arm) in local.arms.iter().enumerate() {
        match given_arrows(junction, local, arm.index) {
            Some(arrows) => painted.extend(arrows),
            None if arm.explicit.is_empty() => painted.extend(default_arrows(local, outside, index, &[])),
            None => {
                last.push(index);
                continue;
            }
        }
        settled.extend(arm_links(arm, &Exits::new(local, index), |place| painted[&place]));
    }
    painted.extend(last.into_iter().flat_map(|index| default_arrows(local, outside, index, &settled)));
    painted
}

fn given_arrows(junction: &Junction, ring: &Ring, arm: usize) -> Option<Vec<(Place, Arrows)>> {
    junction.validate_arrows(arm).ok()?;
    let places = junction.arms[arm].entering().map(|cell| ring.place_of(LaneRef { arm, cell }));
    Some(places.zip(junction.arms[arm].arrows.as_ref()?.iter().map(|&arrows| ring.handed(arrows))).collect())
}

/// The links must come arm by arm.
fn problems(ring: &Ring, chords: &[Chord]) -> Vec<Problem> {
    let linked = ring.places_linked_by(chords);
    let unlinked = |place: Place| (!linked[place]).then(|| ring.lane_at(place));
    let mut problems: Vec<_> =
        ring.entries().filter_map(|entry| unlinked(entry.place)).map(Problem::NoWayOut).collect();
    let leaving = ring.arms.iter().flat_map(|arm| &arm.leaving);
    problems.extend(leaving.filter_map(|&place| unlinked(place)).map(Problem::NoWayIn));
    for of_one_arm in chords.chunk_by(|a, b| ring.arm_at(a.from) == ring.arm_at(b.from)) {
        problems.extend(crossings(of_one_arm).map(|(a, b)| Problem::Crossing(ring.link(a), ring.link(b))));
    }
    problems.sort();
    problems
}

/// Whose links to work out. Outside trucks may not use reserved lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fleet {
    Local,
    Outside,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Routing {
    /// The arrows of each entering lane that the fleet may use. Where the rules ignore arrows, they are straight.
    pub arrows: BTreeMap<LaneRef, Arrows>,
    /// In order of their lanes. No two join the same lanes.
    pub links: Vec<Link>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    pub from: LaneRef,
    pub to: LaneRef,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LinkKind {
    Primary,
    /// Leads into a spare exit lane; routes count it as costlier.
    Secondary,
    /// Leads into a lane group that nothing else reaches.
    Repair,
    /// Made by the user.
    Explicit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Problem {
    NoWayOut(LaneRef),
    NoWayIn(LaneRef),
    /// Two links from one arm cross.
    Crossing(Link, Link),
}

impl fmt::Display for LinkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            LinkKind::Primary => "primary",
            LinkKind::Secondary => "secondary",
            LinkKind::Repair => "repair",
            LinkKind::Explicit => "explicit",
        })
    }
}

impl Problem {
    pub fn describe(&self, junction: &Junction) -> String {
        let name = |lane| junction.lane_name(lane);
        match *self {
            Problem::NoWayOut(lane) => format!("{} has no way out", name(lane)),
            Problem::NoWayIn(lane) => format!("{} has no way in", name(lane)),
            Problem::Crossing(a, b) => {
                format!("{} to {} crosses {} to {}", name(a.from), name(a.to), name(b.from), name(b.to))
            }
        }
    }
}

//! What the lane rules make of a junction: its arrows, links and problems.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Arrows, Junction, LaneRef};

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

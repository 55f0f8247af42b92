//! Whether vehicles can get to each stop and away again, and whether cranes join it to a holding area.

use std::collections::{BTreeMap, BTreeSet};

use super::Problem;
use crate::lanes::Fleet;
use crate::level::{Kind, Mode};
use crate::network::{Network, ObjectId, Placed};

/// Who can get where.
pub(super) struct Access {
    /// The stops that local trucks can drive to from a depot, and back from.
    pub local: BTreeSet<ObjectId>,
    /// The same for visitors and portals.
    pub visitors: BTreeSet<ObjectId>,
    /// For each crane path, the stops and holding areas that it reaches.
    pub reached: BTreeMap<ObjectId, Vec<ObjectId>>,
}

impl Access {
    pub fn of(network: &Network) -> Access {
        let round_trip = |is_home: fn(&Kind) -> bool, fleet| {
            let homes = of_kind(network, is_home);
            let stops = network.terminal_parts().filter(|(_, part)| part.object.kind.is_stop()).map(|(id, _)| id);
            let reached = among(stops.collect(), network.downstream(&homes, fleet));
            among(reached, network.upstream(&homes, fleet))
        };
        let reached = |(id, placed): (ObjectId, &Placed)| {
            let mut under = network.objects_in(placed.object.reach().filter(|_| !placed.overlapped)?);
            under.retain(|&other| network[other].object.kind.is_stop() || is_area(&network[other].object.kind));
            Some((id, under))
        };
        Access {
            local: round_trip(|kind| matches!(kind, Kind::Depot(_)), Fleet::Local),
            visitors: round_trip(|kind| matches!(kind, Kind::Portal(_)), Fleet::Outside),
            reached: network.terminal_parts().filter_map(reached).collect(),
        }
    }
}

/// Those of the `wanted` that a search finds. It ends once it has them all.
fn among(mut wanted: BTreeSet<ObjectId>, search: impl Iterator<Item = ObjectId>) -> BTreeSet<ObjectId> {
    let count = wanted.len();
    search.filter(|id| wanted.remove(id)).take(count).collect()
}

pub(super) fn of_kind(network: &Network, wanted: impl Fn(&Kind) -> bool) -> Vec<ObjectId> {
    network.objects().filter(|(_, placed)| wanted(&placed.object.kind)).map(|(id, _)| id).collect()
}

pub(super) fn is_area(kind: &Kind) -> bool {
    matches!(kind, Kind::HoldingArea(_))
}

pub(super) fn problems(network: &Network, access: &Access) -> Vec<Problem> {
    let mut problems = Vec::new();
    let (mut reached, mut worked) = (BTreeSet::<ObjectId>::new(), BTreeSet::<ObjectId>::new());
    for (&path, under) in &access.reached {
        reached.extend(under);
        if under.iter().any(|&id| is_area(&network[id].object.kind)) {
            worked.extend(under);
        } else {
            let fix = "Put a holding area within its reach: cranes never move a container from vehicle to vehicle.";
            problems.push(Problem::of(&network[path], "reaches no holding area", fix).warning());
        }
    }
    for (id, placed) in network.terminal_parts().filter(|(_, placed)| !placed.overlapped) {
        let kind = &placed.object.kind;
        if (kind.is_stop() || is_area(kind)) && !reached.contains(&id) {
            let problem = Problem::of(
                placed,
                "is reached by no crane",
                "Lay a crane path beside it, or lengthen a crane's reach.",
            );
            problems.push(if kind.is_stop() { problem } else { problem.warning() });
        } else if kind.is_stop() && !worked.contains(&id) {
            problems.push(Problem::of(
                placed,
                "has no crane that also reaches a holding area",
                "Put a holding area within its crane's reach.",
            ));
        }
        if kind.is_stop() && !access.visitors.contains(&id) && !access.local.contains(&id) {
            problems.push(unreachable(placed));
        }
    }
    problems
}

fn unreachable(stop: &Placed) -> Problem {
    let (vehicle, fix) = match stop.object.kind.mode() {
        Some(Mode::Rail) => ("train", "Join it by rail to a rail portal."),
        Some(Mode::Water) => ("ship", "Join it by channel to a ship portal."),
        _ => (
            "truck",
            "Join both its ends by road to a depot or road portal. Trucks enter the bay only from the lane beside it.",
        ),
    };
    Problem::of(stop, format!("is unreachable: no {vehicle} can get to it and away again"), fix)
}

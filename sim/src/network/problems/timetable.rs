//! Whether each visitor has a stop, each container a way to its visitor, and each name something that it names.

use std::collections::{BTreeMap, BTreeSet};

use super::Problem;
use super::stops::{Access, is_area, of_kind};
use crate::ids::Lookup;
use crate::lanes::Fleet;
use crate::level::wording::closest;
use crate::level::{Flow, Kind, Level, Lot, Mode, Name, Service, Vessel};
use crate::network::{Network, ObjectId};
use crate::units::Length;

/// A set of holding areas between which containers can be moved, named by one of its objects.
type Yard = ObjectId;

pub(super) fn problems(level: &Level, network: &Network, access: &Access) -> Vec<Problem> {
    let mut check = Check {
        level,
        network,
        access,
        stops: of_kind(network, Kind::is_stop),
        problems: Vec::new(),
        hints: MOST_HINTS,
    };
    let yards = yards(network, access);
    let mut calls: BTreeMap<_, BTreeSet<Yard>> = BTreeMap::new();
    let mut exits: BTreeMap<&Name, BTreeSet<Yard>> = BTreeMap::new();
    for (name, service) in &level.timetable {
        let at = calls.entry(needs(service)).or_insert_with(|| {
            check.stops_of(name, service).iter().filter_map(|stop| yards.get(stop)).flatten().copied().collect()
        });
        service.destinations().for_each(|destination| exits.entry(destination).or_default().extend(&*at));
    }
    let modes: BTreeSet<(Mode, &Name)> =
        level.timetable.values().map(|service| (service.mode, &service.destination)).collect();
    for (name, service) in &level.timetable {
        let mut wanted: BTreeSet<&Name> = service.cargo.iter().map(|lot| &lot.to).collect();
        if service.brings > 0 {
            wanted.extend(service.mix.iter().filter(|(_, weight)| **weight > 0).map(|(destination, _)| destination));
            wanted.extend(
                modes.iter().filter(|(mode, _)| service.mix.is_empty() && *mode != service.mode).map(|(_, to)| *to),
            );
            if wanted.is_empty() {
                let fix = "Add a timetable entry of another mode, or give this one a mix of destinations.";
                check
                    .problems
                    .push(Problem::new(name, "has no destination for the containers that it brings", fix).warning());
            }
        }
        check.problems.extend(wanted.into_iter().filter_map(|to| stranded(name, &calls[&needs(service)], to, &exits)));
        check.bookings(name, &service.cargo);
    }
    for (id, placed) in network.objects() {
        let Kind::HoldingArea(area) = &placed.object.kind else { continue };
        let (at, wanted) = (yards.get(&id).cloned().unwrap_or_default(), area.stock.iter().map(|lot| &lot.to));
        let found =
            wanted.collect::<BTreeSet<_>>().into_iter().filter_map(|to| stranded(&placed.name, &at, to, &exits));
        check.problems.extend(found.map(|problem| problem.at(placed.bounds)));
        check.bookings(&placed.name, &area.stock);
    }
    level.traffic.iter().for_each(|(name, flow)| check.flow(name, flow));
    check.problems = without_repeats(check.problems);
    check.idle_stops();
    check.problems
}

/// Entries with the same needs have the same stops, and only the first is checked for them.
fn needs(service: &Service) -> (Vessel, &[Name]) {
    (service.vessel(), &service.stops)
}

/// An imported timetable has thousands of entries with one fault, which is listed once.
fn without_repeats(mut problems: Vec<Problem>) -> Vec<Problem> {
    let fault = |problem: &Problem| problem.message[format!("{:?}", problem.names[0]).len()..].to_owned();
    problems.sort_by_cached_key(|problem| (fault(problem), problem.names.clone()));
    let merge = |same: &[Problem]| match same.len() {
        1 => same[0].clone(),
        _ => Problem { message: format!("{} (and more like it)", same[0].message), ..same[0].clone() },
    };
    problems.chunk_by(|a, b| fault(a) == fault(b)).map(merge).collect()
}

/// The problem of containers in these yards that are bound for `to`. A holder with no yard has a problem of its own.
fn stranded(holder: &Name, at: &BTreeSet<Yard>, to: &Name, exits: &BTreeMap<&Name, BTreeSet<Yard>>) -> Option<Problem> {
    let Some(exits) = exits.get(to) else {
        let fix = "Add a timetable entry with that destination.";
        return Some(Problem::new(holder, format!("has containers for {to:?}, where no visitor goes"), fix).warning());
    };
    let fix = "Give the holding areas at both stops a crane that reaches a loading area, and join those by road to each other and to a depot.";
    let cut_off = !at.is_empty() && !exits.is_empty() && at.is_disjoint(exits);
    cut_off.then(|| Problem::new(holder, format!("has containers for {to:?} with no way to their visitor"), fix))
}

/// The yards that each stop and holding area is worked from. One-way roads count as if they ran both ways.
fn yards(network: &Network, access: &Access) -> BTreeMap<ObjectId, BTreeSet<Yard>> {
    let carries_on = |id: &ObjectId| is_area(&network[*id].object.kind) || access.local.contains(id);
    let working =
        || access.reached.iter().filter(|(_, under)| under.iter().any(|&id| is_area(&network[id].object.kind)));
    let mut sets = Sets::default();
    for (&path, under) in working() {
        under.iter().filter(|id| carries_on(id)).for_each(|&id| sets.join(path, id));
    }
    let mut driven = BTreeSet::new();
    for bay in of_kind(network, |kind| matches!(kind, Kind::LoadingArea(_))) {
        if access.local.contains(&bay) && !driven.contains(&bay) {
            let onward = network.reachable_from(&[bay], Fleet::Local);
            onward
                .iter()
                .filter(|&&id| network[id].object.kind.is_stop() && carries_on(&id))
                .for_each(|&id| sets.join(bay, id));
            driven.extend(onward);
        }
    }
    let mut yards: BTreeMap<ObjectId, BTreeSet<Yard>> = BTreeMap::new();
    for (&path, under) in working() {
        under.iter().for_each(|&id| _ = yards.entry(id).or_default().insert(sets.root(path)));
    }
    yards
}

/// Disjoint sets of objects, as trees.
#[derive(Default)]
struct Sets {
    parents: Lookup<ObjectId, ObjectId>,
}

impl Sets {
    fn root(&mut self, id: ObjectId) -> ObjectId {
        let ancestors: Vec<_> = std::iter::successors(Some(id), |id| self.parents.get(id).copied()).collect();
        let root = ancestors[ancestors.len() - 1];
        ancestors.into_iter().filter(|id| *id != root).for_each(|id| _ = self.parents.insert(id, root));
        root
    }

    fn join(&mut self, a: ObjectId, b: ObjectId) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents.insert(b, a);
        }
    }
}

/// Each guess at what a dangling name meant reads every name of the level, so there are only so many.
const MOST_HINTS: u32 = 10;

struct Check<'a> {
    level: &'a Level,
    network: &'a Network,
    access: &'a Access,
    stops: Vec<ObjectId>,
    problems: Vec<Problem>,
    hints: u32,
}

impl Check<'_> {
    /// The objects with these names. A name that is no `what` is a problem of `owner`.
    fn resolve(&mut self, owner: &Name, names: &[Name], what: &str, fits: impl Fn(&Kind) -> bool) -> Vec<ObjectId> {
        let mut found = Vec::new();
        for name in names {
            if let Some(id) = self.network.find(name).filter(|&id| fits(&self.network[id].object.kind)) {
                found.push(id);
                continue;
            }
            let known = self.level.objects.iter().filter(|(_, object)| fits(&object.kind)).map(|(name, _)| &**name);
            let hint = if self.hints > 0 { closest(name, known) } else { None };
            self.hints = self.hints.saturating_sub(1);
            let fix = hint.map_or("Correct the name, or remove it.".into(), |hint| format!("Did you mean {hint:?}?"));
            self.problems.push(Problem::new(owner, format!("names {name:?}, which is no {what}"), fix));
        }
        found
    }

    /// The stops at which a service's visitors can call.
    fn stops_of(&mut self, name: &Name, service: &Service) -> Vec<ObjectId> {
        let (network, needs) = (self.network, service.vessel().length());
        let what = match service.mode {
            Mode::Road => "loading area",
            Mode::Rail => "station",
            Mode::Water => "dock",
        };
        let fits = |kind: &Kind| kind.is_stop() && kind.mode() == Some(service.mode);
        let mut stops = self.resolve(name, &service.stops, what, fits);
        if service.stops.is_empty() {
            stops.extend(self.stops.iter().filter(|&&id| fits(&network[id].object.kind)));
        }
        let length = |id: &ObjectId| Length::cells(network[*id].object.shape().extent(0));
        let Some(longest) = stops.iter().copied().max_by_key(|id| (length(id), &network[*id].name)) else {
            let problem = Problem::new(
                name,
                format!("has no {what} to call at"),
                format!("Build a {what}, or remove the timetable entry."),
            );
            self.problems.extend(service.stops.is_empty().then_some(problem));
            return stops;
        };
        stops.retain(|id| length(id) >= needs);
        if stops.is_empty() {
            let fix = format!("Make it at least {} cells long, or send a shorter visitor.", needs.as_cells().ceil());
            self.problems.push(Problem::of(&network[longest], format!("is too short for {name:?}"), fix).with(name));
        } else if service.mode == Mode::Road && !stops.iter().any(|id| self.access.visitors.contains(id)) {
            let fix = "Join a loading area to a road portal, by lanes that aren't reserved.";
            self.problems.push(Problem::new(name, "has no loading area that outside trucks can get to", fix));
        }
        stops.retain(|id| self.access.visitors.contains(id));
        stops
    }

    fn idle_stops(&mut self) {
        for (mode, visitor) in [(Mode::Water, "ship"), (Mode::Rail, "train")] {
            let stops =
                self.stops.iter().map(|&id| &self.network[id]).filter(|stop| stop.object.kind.mode() == Some(mode));
            let unserved = self.level.timetable.values().all(|service| service.mode != mode);
            let idle = |stop| {
                Problem::of(stop, format!("has no {visitor} to serve"), format!("Add a {visitor} to the timetable."))
            };
            self.problems.extend(stops.filter(|_| unserved).map(|stop| idle(stop).warning()));
        }
    }

    fn bookings(&mut self, holder: &Name, lots: &[Lot]) {
        let booked: BTreeSet<&Name> = lots.iter().filter_map(|lot| lot.on.as_ref()).collect();
        for service in booked.into_iter().filter(|service| !self.level.timetable.contains_key(*service)) {
            let predicate = format!("has containers booked on {service:?}, which is not in the timetable");
            self.problems.push(Problem::new(holder, predicate, "Correct the name, or remove the booking."));
        }
    }

    fn flow(&mut self, name: &Name, flow: &Flow) {
        let is_depot = |kind: &Kind| matches!(kind, Kind::Depot(_));
        let is_portal = |kind: &Kind| matches!(kind, Kind::Portal(portal) if portal.mode == Mode::Road);
        let [from, to] = [&flow.from, &flow.to].map(|names| match &names[..] {
            [] => of_kind(self.network, if flow.outside { is_portal } else { is_depot }),
            names => self.resolve(name, names, "depot or road portal", |kind| is_depot(kind) || is_portal(kind)),
        });
        let (to, fleet) = (BTreeSet::from_iter(to), if flow.outside { Fleet::Outside } else { Fleet::Local });
        if !has_a_route(self.network, &from, &to, fleet) {
            let fix = "Build the depots or road portals that it runs between, and join them by road.";
            self.problems.push(Problem::new(name, "has no route for its trips", fix));
        }
    }
}

/// Whether any trip can be made. One ends where it started only if there is nowhere else.
fn has_a_route(network: &Network, from: &[ObjectId], to: &BTreeSet<ObjectId>, fleet: Fleet) -> bool {
    // A flood can't tell which start it came from. But any two differ in a bit of their place in the list, so halving
    // the list by each bit tries every pair.
    let bits = from.len().max(1).ilog2() + 1;
    let leads_elsewhere = |(bit, side)| {
        let half = from.iter().enumerate().filter(|(place, _)| place >> bit & 1 == side);
        let starts: Vec<_> = half.map(|(_, &start)| start).collect();
        let is_start = BTreeSet::from_iter(&starts);
        network.downstream(&starts, fleet).any(|end| to.contains(&end) && !is_start.contains(&end))
    };
    let leads_back = |&only: &ObjectId| from.contains(&only) && network.route(only, only, fleet).is_some();
    (0..bits).flat_map(|bit| [(bit, 0), (bit, 1)]).any(leads_elsewhere) || (to.len() == 1 && to.iter().all(leads_back))
}

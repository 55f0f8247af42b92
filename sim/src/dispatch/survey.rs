//! Keeps dispatch in step with the layout: after an edit, while one waits for things to drain, and when a road
//! closes or a crane halts. No container is lost on the way.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::exits::sorted;
use super::runway::{Build, HALTED, Runway};
use super::site::{Area, Origin, Part, RunwayId, Site, Stop, StopId, ids};
use super::{Context, Dispatch};
use crate::cargo::AreaId;
use crate::ids::Table;
use crate::lanes::Fleet;
use crate::level::{Edit, HoldingArea, Kind, Mode, Name, Service};
use crate::network::{Network, ObjectId, Placed};
use crate::observe::{Entity, EntityKind};
use crate::units::Tick;

impl Dispatch {
    /// Catches up with the level and the roads. The `closing` objects take no new work, so that the `waiting` edits
    /// can be built.
    pub(crate) fn rebuild(&mut self, cx: &mut Context, closing: &BTreeSet<ObjectId>, waiting: &Edit) {
        self.take_over_parts(cx);
        self.site.close(closing, waiting);
        self.site.find_reach(cx.scope.network);
        self.measure_roads(cx);
        self.site.link();
        self.read_timetable(cx);
        self.find_ways(cx);
    }

    /// Drops the parts that are gone or changed, and adds the new ones. An area hands its containers to its successor.
    fn take_over_parts(&mut self, cx: &mut Context) {
        let network = cx.scope.network;
        let mut orphans = Vec::new();
        for (id, part) in self.site.parts.clone() {
            let origin = self.site.origin(part);
            if network
                .get(id)
                .is_some_and(|now| now.name == origin.name && now.object == origin.object && !now.overlapped)
            {
                continue;
            }
            self.site.parts.remove(&id);
            self.tally.flows.retain(|(from, to), _| *from != id && *to != id);
            match part {
                Part::Area(area) => orphans.push(self.site.areas.remove(area)),
                Part::Stop(stop) => self.drop_stop(cx.now(), stop),
                Part::Runway(runway) => self.drop_runway(cx, runway),
            }
        }
        for (id, placed) in network.terminal_parts().filter(|(_, placed)| !placed.overlapped) {
            if !self.site.parts.contains_key(&id) {
                self.add_part(cx, id, placed, &mut orphans);
            }
        }
        assert!(orphans.iter().all(|area| area.stacks.is_empty()), "an area is only removed once it is empty");
    }

    fn drop_stop(&mut self, now: Tick, id: StopId) {
        if let Some(call) = self.site.stops[id].next {
            self.unplan(now, call);
        }
        self.homebound.retain(|(_, from)| *from != id);
        self.tally.docks.add(now, -i64::from(self.site.stops.remove(id).mode == Mode::Water));
    }

    fn drop_runway(&mut self, cx: &mut Context, id: RunwayId) {
        let runway = self.site.runways.remove(id);
        (0..runway.cranes.len()).for_each(|index| cx.scope.journal.leave(&runway.observe(index, cx.scope.now)));
        self.tally.cranes.add(cx.now(), -(runway.cranes.len() as i64));
        self.rolling.retain(|other| *other != id);
        self.stirred.retain(|other| *other != id);
        self.timers.retain(|(_, timer)| !matches!(timer, super::Timer::Crane(other, _) if *other == id));
    }

    fn add_part(&mut self, cx: &mut Context, id: ObjectId, placed: &Placed, orphans: &mut Vec<Area>) {
        let (origin, kind) = (|| Origin::new(id, placed), &placed.object.kind);
        let part = match (kind, kind.mode()) {
            (Kind::HoldingArea(plan), _) => {
                let area = self.site.areas.insert(Area::new(origin(), plan));
                let is_heir = |old: &Area| old.origin.name == placed.name || old.origin.object == placed.object;
                let inherited = orphans.iter().position(is_heir).map(|index| orphans.swap_remove(index));
                self.restack(cx, area, inherited.iter().flat_map(|old| old.stacks.everything()).collect());
                Part::Area(area)
            }
            (Kind::CranePath(plan), _) => {
                let numbers = self.cranes_made + 1..=self.cranes_made + u64::from(plan.cranes);
                self.cranes_made = *numbers.end();
                let entities: Vec<_> = numbers.map(|number| Entity { kind: EntityKind::Crane, number }).collect();
                let runway = Runway::new(origin(), plan, &entities);
                (0..entities.len()).for_each(|index| cx.scope.journal.enter(&runway.observe(index, cx.scope.now)));
                self.tally.cranes.add(cx.now(), plan.cranes.into());
                Part::Runway(self.site.runways.insert(runway))
            }
            (_, Some(mode)) if kind.is_stop() => {
                self.tally.docks.add(cx.now(), i64::from(mode == Mode::Water));
                Part::Stop(self.site.stops.insert(Stop::new(origin(), placed, mode)))
            }
            _ => return,
        };
        self.site.parts.insert(id, part);
    }

    /// Asks traffic who can get to each stop that has cranes, and how long local trucks take between them.
    fn measure_roads(&mut self, cx: &mut Context) {
        let network = cx.scope.network;
        let mut local = Vec::new();
        for id in ids(&self.site.stops) {
            let stop = &mut self.site.stops[id];
            let mut can_serve =
                |fleet| !stop.runways.is_empty() && cx.traffic.can_serve(network, stop.origin.id, fleet);
            let (outside, locals) = (can_serve(Fleet::Outside), stop.mode == Mode::Road && can_serve(Fleet::Local));
            (stop.open_to_visitors, stop.bay.drives) = (outside, Arc::default());
            local.extend(locals.then_some((id, stop.origin.id)));
        }
        let objects: Vec<_> = local.iter().map(|(_, object)| *object).collect();
        for &(from, object) in &local {
            let mut drives = Table::default();
            drives.grow(self.site.stops.bound(), || None);
            for (&(to, _), time) in local.iter().zip(cx.traffic.drive_times(network, object, &objects, Fleet::Local)) {
                drives[to] = if to == from { Some(Tick::ZERO) } else { time };
            }
            self.site.stops[from].bay.drives = Arc::new(drives);
        }
    }

    /// Works out every exit anew, and sorts all containers and waiting trucks by them.
    pub(super) fn find_ways(&mut self, cx: &mut Context) {
        let mut known = self.site.forget_exits();
        for id in ids(&self.site.stops) {
            let exit = (self.site.stops[id].mode != Mode::Road).then(|| self.site.exit(&mut known, vec![id]));
            self.site.stops[id].exit = exit;
        }
        let mut by_destination = BTreeMap::<_, BTreeSet<StopId>>::new();
        for line in self.timetable.lines.values_mut() {
            line.stops = self.site.stops_for(&line.service);
            line.exit = Some(self.site.exit(&mut known, line.stops.clone()));
            for &destination in line.destinations.iter().filter(|_| line.listed) {
                by_destination.entry(destination).or_default().extend(&line.stops);
            }
        }
        self.timetable.destinations.values_mut().iter_mut().for_each(|destination| destination.exit = None);
        for (id, stops) in by_destination {
            self.timetable.destinations[id].exit = Some(self.site.exit(&mut known, stops.into_iter().collect()));
        }
        self.requeue_everything(cx);
        self.review_plans(cx);
        for line in self.timetable.lines.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.review_line(cx, line);
        }
    }

    fn requeue_everything(&mut self, cx: &mut Context) {
        ids(&self.site.areas).into_iter().for_each(|id| self.site.areas[id].queues.clear());
        self.papers.values_mut().iter_mut().for_each(|papers| papers.goal = None);
        for container in self.ledger.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.route(container);
        }
        for errand in std::mem::take(&mut self.gate).into_values().flatten() {
            self.line_up(cx, errand);
        }
        self.stir_everything();
    }

    /// Whether these objects still have work that an edit must wait for.
    pub(crate) fn needs(&self, objects: &BTreeSet<ObjectId>, edit: &Edit) -> bool {
        let legs = || self.trips.values().flat_map(|trip| &trip.legs);
        self.site.parts_among(objects).any(|part| match part {
            Part::Stop(id) => self.site.stops[id].bay.sent > 0 || self.site.stops[id].present.is_some(),
            Part::Runway(id) => {
                let runway = &self.site.runways[id];
                let is_busy =
                    runway.cranes.iter().any(|crane| crane.lift.is_some()) || runway.gantries.due() != Tick::NEVER;
                is_busy || legs().any(|leg| runway.stops.contains(&leg.stop) && runway.areas.contains(&leg.area))
            }
            Part::Area(id) => {
                let area = &self.site.areas[id];
                let is_worked =
                    area.stacks.has_claims() || area.stacks.reserved() != [0; 2] || legs().any(|leg| leg.area == id);
                is_worked || !area.fits_into(successor(area, edit))
            }
        })
    }

    pub(super) fn must_evacuate(&self, area: AreaId) -> bool {
        let area = &self.site.areas[area];
        !area.fits_into(area.successor.as_ref())
    }

    /// Why an edit could never be built: it takes away an area whose containers would have no way out.
    pub(crate) fn refuses(
        &self,
        objects: &BTreeSet<ObjectId>,
        closing: &BTreeSet<ObjectId>,
        edit: &Edit,
    ) -> Option<String> {
        let areas =
            self.site.parts_among(objects).filter_map(|part| if let Part::Area(id) = part { Some(id) } else { None });
        let to_empty: Vec<_> =
            areas.filter(|&id| !self.site.areas[id].fits_into(successor(&self.site.areas[id], edit))).collect();
        let mut trial = (!to_empty.is_empty()).then(|| self.site.clone())?;
        trial.close(closing, edit);
        trial.link();
        let area = to_empty.into_iter().map(|id| &trial.areas[id]).find(|area| area.links.is_empty())?;
        let (name, count) = (&area.origin.name, area.stacks.everything().count());
        Some(format!(
            "`{name}` holds {count} containers, and no crane or truck could take them to another holding area"
        ))
    }

    /// Halts or resumes a crane, counted from 0. A halted crane finishes its lift, and still makes way for others.
    pub(crate) fn set_halted(&mut self, cx: &mut Context, path: &Name, index: u32, halted: bool) -> Result<(), String> {
        let part = cx.scope.network.find(path).and_then(|id| self.site.parts.get(&id));
        let Some(&Part::Runway(id)) = part else { return Err(format!("there is no crane path named `{path}`")) };
        let runway = &mut self.site.runways[id];
        let count = runway.cranes.len();
        let crane =
            runway.cranes.get_mut(index as usize).ok_or_else(|| format!("`{path}` has cranes 0 to {}", count - 1))?;
        let before = std::mem::replace(&mut crane.halted, halted);
        cx.scope.journal.change(runway.entity(index as usize), HALTED, before.into(), halted.into());
        self.site.link();
        self.find_ways(cx);
        Ok(())
    }
}

/// What an edit makes of an area: one of the same name, or the same one under another.
fn successor<'a>(area: &Area, edit: &'a Edit) -> Option<&'a HoldingArea> {
    let renamed = || edit.objects.values().flatten().find(|object| **object == area.origin.object);
    let object = edit.objects.get(&area.origin.name).and_then(Option::as_ref).or_else(renamed)?;
    if let Kind::HoldingArea(plan) = &object.kind { Some(plan) } else { None }
}

impl Area {
    fn fits_into(&self, successor: Option<&HoldingArea>) -> bool {
        let [short, long] = self.stacks.held();
        self.stacks.is_empty() || successor.is_some_and(|plan| plan.holds(long.into(), short.into()))
    }
}

impl Site {
    fn origin(&self, part: Part) -> &Origin {
        match part {
            Part::Area(id) => &self.areas[id].origin,
            Part::Stop(id) => &self.stops[id].origin,
            Part::Runway(id) => &self.runways[id].origin,
        }
    }

    fn parts_among(&self, objects: &BTreeSet<ObjectId>) -> impl Iterator<Item = Part> {
        objects.iter().filter_map(|id| self.parts.get(id).copied())
    }

    fn close(&mut self, closing: &BTreeSet<ObjectId>, waiting: &Edit) {
        for (id, &part) in &self.parts {
            let closes = closing.contains(id);
            match part {
                Part::Stop(id) => self.stops[id].origin.closing = closes,
                Part::Runway(id) => self.runways[id].origin.closing = closes,
                Part::Area(id) => {
                    let area = &mut self.areas[id];
                    (area.successor, area.origin.closing) =
                        (closes.then(|| successor(area, waiting).cloned()).flatten(), closes);
                }
            }
        }
    }

    /// A crane path works every area and stop of which it reaches a cell.
    fn find_reach(&mut self, network: &Network) {
        ids(&self.areas)
            .into_iter()
            .for_each(|id| (self.areas[id].runways, self.areas[id].is_apron) = (Vec::new(), false));
        ids(&self.stops).into_iter().for_each(|id| self.stops[id].runways.clear());
        for id in ids(&self.runways) {
            let runway = &mut self.runways[id];
            let reached = runway.origin.object.reach().map_or(Vec::new(), |reach| network.objects_in(reach));
            let parts = || reached.iter().filter_map(|object| self.parts.get(object).copied());
            runway.areas = sorted(parts().filter_map(|part| if let Part::Area(id) = part { Some(id) } else { None }));
            runway.stops = sorted(parts().filter_map(|part| if let Part::Stop(id) = part { Some(id) } else { None }));
            let serves = |mode| runway.stops.iter().any(|&stop| self.stops[stop].mode == mode);
            let (ships, trains) = (serves(Mode::Water), serves(Mode::Rail));
            runway.build = if ships { &Build::QUAY } else { &Build::YARD };
            for &area in &runway.areas {
                self.areas[area].runways.push(id);
                self.areas[area].is_apron |= ships || trains;
            }
            runway.stops.iter().for_each(|&stop| self.stops[stop].runways.push(id));
        }
    }

    /// The stops that a service's visitors can use now.
    fn stops_for(&self, service: &Service) -> Vec<StopId> {
        let length = service.vessel().length();
        let suits = |stop: &Stop| {
            stop.mode == service.mode && stop.length >= length && stop.open_to_visitors && stop.is_working()
        };
        let named = |stop: &Stop| service.stops.is_empty() || service.stops.contains(&stop.origin.name);
        self.stops.iter().filter(|(_, stop)| suits(stop) && named(stop)).map(|(id, _)| id).collect()
    }
}

//! The visits of outside trucks. One is let in only when its container can be fetched and its own has a place.

use super::booking::Booking;
use super::calls::{DUE, STAGE, Stage};
use super::exits::ExitId;
use super::goals::{Claim, Goal, Order};
use super::lines::LineId;
use super::runway::Cheapest;
use super::site::{StopId, ids};
use super::trips::{Leg, Work};
use super::{Context, Dispatch};
use crate::cargo::{AreaId, ContainerId, Place};
use crate::ids::id;
use crate::level::Mode;
use crate::observe::{Entity, Observation};
use crate::units::Tick;

id!(pub(super) ErrandId);

#[derive(Clone, Debug)]
pub(super) struct Errand {
    pub entity: Entity,
    pub line: LineId,
    pub due: Tick,
    pub entered: Option<Tick>,
    pub brings: Option<ContainerId>,
    pub fetches: Option<ContainerId>,
    /// Its line went to that container's destination when it was booked.
    goes_there: bool,
    /// Whether it has been given a route.
    pub is_sent: bool,
}

impl Errand {
    pub fn observe(&self) -> Observation {
        let stage = if self.is_sent { Stage::Called } else { Stage::Waiting };
        Observation::new(self.entity, [(DUE, self.due.0 as i64), (STAGE, stage as i64)])
    }
}

impl Dispatch {
    pub(super) fn open_errand(&mut self, cx: &mut Context, line: LineId, entity: Entity, brings: Option<ContainerId>) {
        let id = self.enter_errand(
            cx,
            Errand {
                entity,
                line,
                due: cx.now(),
                entered: None,
                brings,
                fetches: None,
                goes_there: false,
                is_sent: false,
            },
        );
        self.timetable.lines[line].visitors += 1;
        self.provide_for(cx, id);
    }

    fn enter_errand(&mut self, cx: &mut Context, errand: Errand) -> ErrandId {
        cx.scope.journal.enter(&errand.observe());
        self.tally.trucks_outside += 1;
        self.errands.insert(errand)
    }

    /// Finds a truck its container. It waits if one that is booked on it is still to come, and otherwise goes ahead
    /// without; with nothing to bring either, it doesn't come at all.
    pub(super) fn provide_for(&mut self, cx: &mut Context, id: ErrandId) {
        let (line_id, now) = (self.errands[id].line, cx.now());
        let line = &mut self.timetable.lines[line_id];
        let named = line.booked.pop_front();
        if named.is_none() && line.awaited != [0; 2] && line.early_truck.is_none() && line.listed {
            line.early_truck = Some(id);
            self.tally.early_trucks += 1;
            return;
        }
        line.visitors -= 1;
        let exit = line.exit.filter(|_| line.service.takes != Some(0) && line.service.mode == Mode::Road);
        let fetches = named.or_else(|| {
            let container = self.first_in_pools(&self.timetable.lines[line_id].destinations, now, exit?, [true; 2])?;
            Some(self.leave_pool(container))
        });
        let goes_there = fetches.is_some_and(|container| self.goes_to_destination(line_id, container));
        (self.errands[id].fetches, self.errands[id].goes_there) = (fetches, goes_there);
        self.line_up(cx, id);
        self.close_line_if_over(now, line_id);
    }

    /// A truck that has waited for a container looks again.
    pub(super) fn wake_early_truck(&mut self, cx: &mut Context, line: LineId) {
        if let Some(errand) = self.timetable.lines[line].early_truck.take() {
            self.tally.early_trucks -= 1;
            self.provide_for(cx, errand);
        }
    }

    /// A truck that fetches waits in its container's queue, and one that only brings waits at the gate.
    pub(super) fn line_up(&mut self, cx: &mut Context, id: ErrandId) {
        let errand = &self.errands[id];
        match (errand.fetches, errand.brings) {
            (Some(container), _) => self.rebook(container, Booking::Errand(id)),
            (None, Some(_)) => {
                let exit = self.timetable.lines[errand.line].exit.unwrap_or(ExitId::NOWHERE);
                self.gate.entry(exit).or_default().push_back(id);
                self.stir_hauling();
            }
            (None, None) => {
                cx.scope.journal.leave(&self.errands.remove(id).observe());
                self.tally.trucks_outside -= 1;
            }
        }
    }

    pub(super) fn admit_trucks(&mut self, cx: &mut Context) {
        for area in ids(&self.site.areas) {
            let here = |goal: &Goal| matches!(goal, Goal::Gate(exit) if self.site.exits[*exit].effort(area) == Some(0));
            for goal in self.site.areas[area].queues.iter().map(|(goal, _)| *goal).filter(here).collect::<Vec<_>>() {
                while self.admit_to_fetch(cx, area, goal) {}
            }
        }
        for exit in self.gate.keys().copied().collect::<Vec<_>>() {
            while let Some(&id) = self.gate[&exit].front() {
                let leg = self.drop_for(id, None);
                if !leg.is_some_and(|leg| self.send_errand(cx, id, &[leg])) {
                    break;
                }
                self.gate.entry(exit).or_default().pop_front();
            }
        }
        self.gate.retain(|_, queue| !queue.is_empty());
    }

    fn admit_to_fetch(&mut self, cx: &mut Context, area: AreaId, goal: Goal) -> bool {
        let (Some(&container), Goal::Gate(exit)) = (self.site.areas[area].queue(goal).first(), goal) else {
            return false;
        };
        let Booking::Errand(id) = self.papers[container].booking else { return false };
        let bays = self.gates_of(area, exit).map(|stop| (self.site.stops[stop].bay.crowding(), stop));
        let Some(stop) = bays.collect::<Cheapest<_>>().choice() else { return false };
        let fetch = Leg { stop, area, work: Work::Fetch(container) };
        if self.drop_for(id, Some(stop)).is_some_and(|drop| self.send_errand(cx, id, &[drop, fetch])) {
            return true;
        }
        self.put_off_delivery(cx, id);
        self.send_errand(cx, id, &[fetch])
    }

    /// A full yard must still let containers out, so the truck comes empty, and another brings its container later.
    fn put_off_delivery(&mut self, cx: &mut Context, id: ErrandId) {
        let Some(container) = self.errands[id].brings.take() else { return };
        let entity = self.new_visit();
        self.ledger.put(cx.scope.journal, container, Place::With(entity));
        let later =
            self.enter_errand(cx, Errand { entity, brings: Some(container), fetches: None, ..self.errands[id] });
        self.line_up(cx, later);
    }

    /// The loading areas by an area that have room for a truck that uses this exit.
    fn gates_of(&self, area: AreaId, exit: ExitId) -> impl Iterator<Item = StopId> {
        let usable = move |stop: &StopId| {
            self.site.stops[*stop].bay.has_room() && self.site.exits[exit].stops.binary_search(stop).is_ok()
        };
        self.site.areas[area].bays.iter().copied().filter(usable)
    }

    /// The best place for what a truck brings, given where it will fetch afterwards.
    fn drop_for(&self, id: ErrandId, then: Option<StopId>) -> Option<Leg> {
        let (container, line) = (self.errands[id].brings?, &self.timetable.lines[self.errands[id].line]);
        let (size, onward) = (self.ledger[container].size, &self.site.exits[self.exit_of(container)]);
        let mut best = Cheapest::default();
        for &stop in line.stops.iter().filter(|&&stop| self.site.stops[stop].bay.has_room()) {
            let detour = if then.is_none_or(|then| then == stop) { 0.0 } else { 200.0 };
            for &area in
                self.site.stops[stop].areas.iter().filter(|&&area| self.welcomes(area, Claim::Stay)[size as usize])
            {
                let moves_on = if onward.to_rest[area].is_empty() { 0.0 } else { 2_000.0 };
                let cost = self.site.stops[stop].bay.crowding() + self.site.areas[area].crowding() + onward.cost(area);
                best.offer(cost + detour + moves_on, Leg { stop, area, work: Work::Drop(size) });
            }
        }
        best.choice()
    }

    fn send_errand(&mut self, cx: &mut Context, id: ErrandId, legs: &[Leg]) -> bool {
        let Some(truck) = self.send_truck(cx, Some(id), legs) else { return false };
        self.set_sent(cx, id, true);
        if let Some(container) = self.errands[id].fetches {
            self.give_order(container, Order::Truck(truck));
        }
        true
    }

    pub(super) fn set_sent(&mut self, cx: &mut Context, id: ErrandId, is_sent: bool) {
        let before = self.errands[id].observe();
        self.errands[id].is_sent = is_sent;
        cx.scope.journal.update(&before, &self.errands[id].observe());
    }

    pub(super) fn errand_entered(&mut self, now: Tick, id: ErrandId) {
        let errand = &mut self.errands[id];
        errand.entered = Some(now);
        self.tally.trucks_outside -= 1;
        self.tally.waits[Mode::Road as usize].add(now.since(errand.due));
        if let Some(container) = errand.brings {
            self.note_entry(now, container);
        }
    }

    pub(super) fn errand_gone(&mut self, cx: &mut Context, id: ErrandId) {
        let errand = self.errands.remove(id);
        cx.scope.journal.leave(&errand.observe());
        self.tally.turnarounds[Mode::Road as usize].add(cx.now().since(errand.entered.unwrap_or(errand.due)));
        if let Some(container) = errand.fetches {
            self.deliver(cx, container, errand.goes_there);
        }
    }
}

//! Which dock or station each ship or train gets: planned ahead, so that containers can be staged, and then given
//! first come, first served.

use super::booking::{Booking, Papers};
use super::calls::{CallId, DUE, Stage};
use super::goals::Claim;
use super::lines::LineId;
use super::runway::Cheapest;
use super::site::StopId;
use super::{Context, Dispatch, Timer};
use crate::cargo::{ContainerId, Place};
use crate::level::{Name, Size};
use crate::traffic::{Consist, VehicleId};
use crate::units::Tick;

impl Dispatch {
    pub(super) fn assign_stops(&mut self, cx: &mut Context) {
        let mut after = std::ops::Bound::Unbounded;
        while let Some(&entry) = self.queue.range((after, std::ops::Bound::Unbounded)).next() {
            after = std::ops::Bound::Excluded(entry);
            let id = entry.2;
            let free = |stop: StopId| self.site.stops[stop].present.is_none() && self.has_business_at(id, stop);
            if let Some(stop) = self.best_stop(id, free).filter(|_| self.calls[id].stage == Stage::Waiting) {
                self.queue.remove(&entry);
                self.give_stop(cx, id, stop);
            } else if self.calls[id].stop.is_none() {
                self.plan_stop(cx.now(), id);
            }
        }
    }

    /// A call takes the plan of a later one, since it will be served first.
    fn plan_stop(&mut self, now: Tick, id: CallId) {
        let is_later = |other: CallId| self.calls[other].due > self.calls[id].due;
        let unplanned = self.best_stop(id, |stop| self.site.stops[stop].next.is_none());
        let Some(stop) =
            unplanned.or_else(|| self.best_stop(id, |stop| self.site.stops[stop].next.is_some_and(is_later)))
        else {
            return;
        };
        if let Some(later) = self.site.stops[stop].next {
            self.unplan(now, later);
        }
        self.site.stops[stop].next = Some(id);
        self.take_on(now, id, stop);
    }

    fn take_on(&mut self, now: Tick, id: CallId, stop: StopId) {
        if self.calls[id].stop.replace(stop).is_none() {
            let place = self.planned.partition_point(|&other| self.calls[other].due <= self.calls[id].due);
            self.planned.insert(place, id);
        }
        self.fill_call(now, id);
        self.stir_everything();
    }

    /// The stop that is planned for it, or else the one that will be free soonest and is nearest to its containers.
    fn best_stop(&self, id: CallId, allowed: impl Fn(StopId) -> bool) -> Option<StopId> {
        /// The containers that are asked.
        const SAMPLE: usize = 8;
        let (call, line) = (&self.calls[id], &self.timetable.lines[self.calls[id].line]);
        let cost = |id: StopId| {
            let stop = &self.site.stops[id];
            let pooled =
                call.destinations.iter().flat_map(|&to| &self.timetable.destinations[to].pool).map(|(.., id)| id);
            let sample = call.booked.iter().chain(&line.booked).chain(pooled).take(SAMPLE);
            let fetching = sample.filter_map(|&container| match self.ledger[container].place {
                Place::Stacked(area, _) => Some(self.site.exits[stop.exit?].cost(area)),
                Place::With(_) => None,
            });
            let busy = stop.present.map_or(0.0, |other| 600.0 + f64::from(self.calls[other].moves_left()) * 60.0);
            let taken = if stop.next.is_some() { 3_600.0 } else { 0.0 };
            if call.stop == Some(id) { -1.0 } else { fetching.sum::<f64>() + busy + taken + stop.length.as_metres() }
        };
        let fits = |stop: StopId| {
            self.site.stops[stop].mode == call.service.mode && self.site.stops[stop].length >= call.length
        };
        line.stops
            .iter()
            .filter(|&&stop| fits(stop) && allowed(stop))
            .map(|&stop| (cost(stop), stop))
            .collect::<Cheapest<_>>()
            .choice()
    }

    /// A visitor that has left for lack of room comes back only when there is some, or something to fetch.
    fn has_business_at(&self, id: CallId, stop: StopId) -> bool {
        let call = &self.calls[id];
        let can_land = |size: Size| {
            call.inbound.held()[size as usize] > 0
                && self.site.stops[stop].areas.iter().any(|&area| self.site.areas[area].admits(size, Claim::Stay))
        };
        !call.is_back || !call.booked.is_empty() || Size::ALL.into_iter().any(can_land)
    }

    fn give_stop(&mut self, cx: &mut Context, id: CallId, stop: StopId) {
        if let Some(planned) = self.calls[id].stop {
            self.site.stops[planned].next = None;
        }
        self.site.stops[stop].present = Some(id);
        self.take_on(cx.now(), id, stop);
        self.calls[id].booked.clone().into_iter().for_each(|container| self.unbook_if_cut_off(cx.now(), container));
        self.set_stage(cx, id, Stage::Called);
        let (call, place) = (&mut self.calls[id], &self.site.stops[stop].origin);
        call.record.stop = Some(place.name.clone());
        let vessel = call.service.vessel();
        let consist = Consist { mode: vessel.mode(), cars: vessel.cars(), beam: vessel.beam() };
        let is_there = call.service.starts_at_stop && call.due == Tick::ZERO && cx.now() == Tick::ZERO;
        let placed = if is_there { cx.traffic.place_liner(cx.scope, consist.clone(), place.id) } else { None };
        let liner = placed.unwrap_or_else(|| cx.traffic.call_liner(consist, &[place.id]));
        call.liner = Some(liner);
        self.liners.insert(liner, id);
        if placed.is_some() {
            self.call_arrived(cx, id, liner);
        }
    }

    /// A container that has no way to its call's stop is left to other visitors, unless the level books it by name.
    pub(super) fn unbook_if_cut_off(&mut self, now: Tick, container: ContainerId) {
        let Papers { booking: Booking::Call(id), by_name: false, .. } = self.papers[container] else { return };
        if self.exit_of_call(id).is_some_and(|exit| !self.can_reach(container, exit)) {
            self.unbook(now, id, container);
        }
    }

    /// A visitor that never came onto the map loses its stop, and queues again.
    pub(super) fn recall(&mut self, cx: &mut Context, id: CallId) {
        let call = &mut self.calls[id];
        if let (Some(stop), Some(liner)) = (call.stop.take(), call.liner.take()) {
            self.site.stops[stop].present = None;
            self.liners.remove(&liner);
        }
        call.record.stop = None;
        self.queue.insert((call.due, call.entity.number, id));
        self.unplan(cx.now(), id);
        self.set_stage(cx, id, Stage::Waiting);
    }

    /// Drops the plans for stops that can't be used any more.
    pub(super) fn review_plans(&mut self, cx: &mut Context) {
        for id in self.planned.clone() {
            let call = &self.calls[id];
            if call.stop.is_some_and(|stop| self.timetable.lines[call.line].stops.contains(&stop)) {
                continue;
            }
            match call.liner {
                None => self.unplan(cx.now(), id),
                Some(liner) if call.record.called.is_none() && cx.traffic.cancel(cx.scope, VehicleId::Liner(liner)) => {
                    self.recall(cx, id)
                }
                Some(_) => {}
            }
        }
        self.stir_berths();
    }

    /// A visitor that has got nowhere for an hour lets one that waits have its stop. One that waits for
    /// containers stays until its latest departure.
    pub(super) fn review_stays(&mut self, cx: &mut Context) {
        for id in self.planned.clone() {
            let call = &self.calls[id];
            let Some(stop) = call.stop.filter(|_| call.stage == Stage::AtStop) else { continue };
            let is_wanted = self.site.stops[stop].next.is_some_and(|next| self.calls[next].stage == Stage::Waiting);
            let is_stuck = call.lifts == 0 && cx.now().since(call.last_move) >= Tick::hours(1);
            let has_no_room =
                call.booked.is_empty() && !call.inbound.is_empty() && !self.site.stops[stop].areas.is_empty();
            if is_stuck && ((is_wanted && has_no_room) || self.site.stops[stop].origin.closing) {
                self.cut_short(cx, id);
            } else {
                self.depart_if_done(cx, id);
            }
        }
    }

    fn line_named(&self, name: &Name) -> Result<LineId, String> {
        self.timetable.listed(name).ok_or_else(|| format!("the timetable has no entry `{name}`"))
    }

    /// An extra visitor of a timetable entry is due now.
    pub(crate) fn call_visitor(&mut self, cx: &mut Context, name: &Name) -> Result<(), String> {
        self.line_named(name).map(|line| self.add_visitor(cx, line, cx.now()))
    }

    /// Delays an entry's next visitor that has no stop yet.
    pub(crate) fn delay_visitor(&mut self, cx: &mut Context, name: &Name, by: Tick) -> Result<(), String> {
        let line = self.line_named(name)?;
        let Some(entry @ (due, number, id)) = self.queue.iter().copied().find(|(.., id)| self.calls[*id].line == line)
        else {
            let (due, nominal) =
                self.timetable.lines[line].next.ok_or_else(|| format!("`{name}` has no visitor to come"))?;
            self.schedule(line, Some((due + by, nominal)));
            return Ok(());
        };
        self.unplan(cx.now(), id);
        self.queue.remove(&entry);
        self.timers.remove(&(due, Timer::Due(id)));
        let (later, call) = (due.max(cx.now()) + by, &mut self.calls[id]);
        cx.scope.journal.change(call.entity, DUE, due.0 as i64, later.0 as i64);
        (call.due, call.record.due) = (later, later);
        self.queue.insert((later, number, id));
        self.timers.insert((later, Timer::Due(id)));
        self.set_stage(cx, id, Stage::Expected);
        Ok(())
    }
}

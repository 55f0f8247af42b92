//! The visits of ships and trains, from their announcement until they have left the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::booking::Booking;
use super::exits::ExitId;
use super::goals::{Claim, Goal};
use super::grid::Grid;
use super::lines::LineId;
use super::site::StopId;
use super::{Context, Dispatch, Timer, VisitRecord};
use crate::cargo::{ContainerId, DestinationId, Place, Rank, Stacks};
use crate::ids::id;
use crate::level::{Deck, Mode, Service, Size, Vessel};
use crate::observe::{Entity, Field, Observation};
use crate::traffic::{LinerId, VehicleId};
use crate::units::{Length, Tick};

id!(pub(super) CallId);

pub(super) const DUE: Field = Field::new("due");
pub(super) const STAGE: Field = Field::new("stage");

/// The visits that are kept for the berth-time chart.
const RECORDS: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Expected,
    /// Due, and off the map.
    Waiting,
    /// Given a stop, and on its way there.
    Called,
    AtStop,
    /// Past its latest departure; it only waits for the lifts under way.
    Overdue,
    Leaving,
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    pub entity: Entity,
    pub line: LineId,
    pub service: Arc<Service>,
    pub length: Length,
    pub destinations: Vec<DestinationId>,
    pub due: Tick,
    pub stage: Stage,
    /// Its stop, planned or given.
    pub stop: Option<StopId>,
    pub liner: Option<LinerId>,
    /// Two views of one deck: a slot takes outbound containers once its inbound ones are gone.
    pub inbound: Stacks,
    pub outbound: Stacks,
    pub grid: Grid,
    /// The containers that are still to be loaded.
    pub booked: BTreeSet<ContainerId>,
    /// How many more it takes besides those booked by name.
    pub quota: u32,
    /// The crane moves under way from or to it.
    pub lifts: u32,
    pub last_move: Tick,
    pub latest: Tick,
    /// It has been here before, and left with containers that it couldn't land.
    pub is_back: bool,
    pub record: VisitRecord,
}

impl Call {
    /// Whether one more would fit, besides `awaited` of each size.
    pub fn has_room(&self, size: Size, mut awaited: [u32; 2]) -> bool {
        awaited[size as usize] += 1;
        self.outbound.fits(awaited)
    }

    pub fn moves_left(&self) -> u32 {
        self.inbound.held().iter().sum::<u32>() + self.booked.len() as u32
    }

    pub fn observe(&self) -> Observation {
        Observation::new(self.entity, [(DUE, self.due.0 as i64), (STAGE, self.stage as i64)])
    }
}

impl Dispatch {
    pub(super) fn open_call(
        &mut self,
        cx: &mut Context,
        id: LineId,
        service: Arc<Service>,
        entity: Entity,
        due: Tick,
        cargo: &[ContainerId],
    ) -> CallId {
        self.timetable.lines[id].visitors += 1;
        let line = &self.timetable.lines[id];
        let named = line.booked.len() as u32 + line.awaited[0] + line.awaited[1];
        let call = Call {
            entity,
            line: id,
            length: service.vessel().length(),
            destinations: line.destinations.clone(),
            due,
            stage: Stage::Expected,
            stop: None,
            liner: None,
            inbound: self.stow(cx.now(), service.vessel(), cargo),
            outbound: deck_for(service.vessel(), named),
            grid: Grid::default(),
            booked: BTreeSet::new(),
            quota: service.takes.unwrap_or(u32::MAX),
            lifts: 0,
            last_move: due,
            latest: Tick::NEVER,
            is_back: false,
            record: VisitRecord::new(line.name.clone(), &service, due),
            service,
        };
        cx.scope.journal.enter(&call.observe());
        let id = self.calls.insert(call);
        self.queue.insert((due, entity.number, id));
        self.timers.insert((due, Timer::Due(id)));
        self.stir_berths();
        id
    }

    /// Leaves a quarter of the slots empty if it can, so that loading can start at once. Containers that are booked by
    /// name on a ship or train are stowed together and ranked by its time, so that a tight connection can land first.
    fn stow(&self, now: Tick, vessel: Vessel, cargo: &[ContainerId]) -> Stacks {
        let mut deck = deck_for(vessel, cargo.len() as u32);
        let rank = |id: ContainerId| match self.papers[id].booking {
            Booking::Inbound { on: Some(line), .. } if self.timetable.lines[line].service.mode != Mode::Road => {
                self.departure_of(now, id)
            }
            _ => Rank::MAX,
        };
        let mut cargo: Vec<_> = cargo.iter().map(|&id| (id, self.ledger[id].size, rank(id))).collect();
        cargo.sort_by_key(|&(.., rank)| std::cmp::Reverse(rank));
        deck.spread(&cargo, deck.slots() * 3 / 4, false);
        deck
    }

    pub(super) fn set_stage(&mut self, cx: &mut Context, id: CallId, stage: Stage) {
        let call = &mut self.calls[id];
        cx.scope.journal.change(call.entity, STAGE, call.stage as i64, stage as i64);
        call.stage = stage;
        self.stir_berths();
        self.stir_everything();
    }

    pub(super) fn exit_of_call(&self, id: CallId) -> Option<ExitId> {
        self.site.stops[self.calls[id].stop?].exit
    }

    /// The claim to room of the containers that are booked on a call.
    pub(super) fn claim_of(&self, id: CallId) -> Claim {
        /// Enough to keep a ship's cranes going until the next trucks come.
        const AT_HAND: usize = 16;
        let call = &self.calls[id];
        let Some(stop) = call.stop.filter(|_| call.stage >= Stage::Called) else { return Claim::Ahead };
        let at_hand = self.site.stops[stop].areas.iter().map(|&area| self.site.areas[area].queue(Goal::Load(id)).len());
        if at_hand.sum::<usize>() < AT_HAND { Claim::Urgent } else { Claim::Supply }
    }

    /// A line's last visitor waits for containers that are on their way, as no other will take them.
    fn is_last(&self, id: CallId) -> bool {
        let line = &self.timetable.lines[self.calls[id].line];
        line.next.is_none() && line.visitors == 1
    }

    /// Booking closes when a visitor reaches its stop, or it would never get away.
    pub(super) fn takes_more(&self, id: CallId) -> bool {
        self.calls[id].stage < Stage::AtStop || self.is_last(id)
    }

    pub(super) fn awaits_cargo(&self, id: CallId) -> bool {
        let call = &self.calls[id];
        let inbound = call.destinations.iter().any(|&id| self.timetable.destinations[id].inbound > 0);
        let wants_more = call.quota > 0 && call.has_room(Size::Long, [0; 2]);
        self.is_last(id) && (self.timetable.lines[call.line].awaited != [0; 2] || (inbound && wants_more))
    }

    pub(super) fn call_entered(&mut self, now: Tick, id: CallId) {
        let call = &mut self.calls[id];
        if call.record.called.is_some() {
            return;
        }
        call.record.called = Some(now);
        self.tally.waits[call.service.mode as usize].add(now.since(call.due));
        self.tally.docks_given.add(now, i64::from(call.service.mode == Mode::Water));
        for (container, _) in call.inbound.everything().collect::<Vec<_>>() {
            self.note_entry(now, container);
        }
    }

    pub(super) fn call_arrived(&mut self, cx: &mut Context, id: CallId, liner: LinerId) {
        if self.calls[id].stage != Stage::Called {
            return;
        }
        self.call_entered(cx.now(), id);
        self.fill_call(cx.now(), id);
        let call = &mut self.calls[id];
        let cars = cx.traffic.view(cx.scope.network, VehicleId::Liner(liner), cx.now(), 0.0).cars;
        call.grid = Grid::of_deck(call.service.vessel(), &cars);
        let moves = call.moves_left() + self.timetable.lines[call.line].awaited.iter().sum::<u32>();
        call.latest = cx.now() + call.service.stay.unwrap_or(Tick::hours(6) + Tick::minutes(3) * moves.into());
        (call.record.arrived, call.last_move) = (Some(cx.now()), cx.now());
        self.timers.insert((call.latest, Timer::Latest(id)));
        if let Some(stop) = call.stop {
            self.stir_stop(stop);
        }
        self.set_stage(cx, id, Stage::AtStop);
        self.depart_if_done(cx, id);
    }

    /// Ends a call's stay, as soon as no crane is over it.
    pub(super) fn cut_short(&mut self, cx: &mut Context, id: CallId) {
        self.set_stage(cx, id, Stage::Overdue);
        self.depart_if_done(cx, id);
    }

    pub(super) fn depart_if_done(&mut self, cx: &mut Context, id: CallId) {
        let call = &self.calls[id];
        let done = call.stage == Stage::AtStop && call.moves_left() == 0 && !self.awaits_cargo(id);
        if call.lifts > 0 || !(done || call.stage == Stage::Overdue) {
            return;
        }
        self.timers.remove(&(call.latest, Timer::Latest(id)));
        self.set_stage(cx, id, Stage::Leaving);
        self.planned.retain(|other| *other != id);
        let (now, call) = (cx.now(), &mut self.calls[id]);
        (call.record.departed, call.record.missed) = (Some(now), call.booked.len() as u32);
        self.tally.docks_given.add(now, -i64::from(call.service.mode == Mode::Water));
        if let (Some(stop), Some(liner)) = (call.stop.take(), call.liner) {
            self.site.stops[stop].present = None;
            cx.traffic.release(cx.scope, VehicleId::Liner(liner));
        }
        let line = call.line;
        self.timetable.lines[line].visitors -= 1;
        for container in std::mem::take(&mut call.booked) {
            self.calls[id].outbound.unreserve(self.ledger[container].size);
            self.roll_over(now, container);
        }
        self.close_line_if_over(now, line);
    }

    /// Delivers a call's containers. If it still has some to land, it joins the queue again.
    pub(super) fn call_gone(&mut self, cx: &mut Context, id: CallId) {
        let call = self.calls.remove(id);
        cx.scope.journal.leave(&call.observe());
        self.tally.turnarounds[call.service.mode as usize].add(cx.now().since(call.due));
        for (container, _) in call.outbound.everything() {
            self.deliver(cx, container, call.destinations.contains(&self.ledger[container].destination));
        }
        if !call.inbound.is_empty() {
            let entity = self.new_visit();
            for (container, _) in call.inbound.everything() {
                self.ledger.put(cx.scope.journal, container, Place::With(entity));
            }
            let cargo: Vec<_> = call.inbound.everything().map(|(container, _)| container).collect();
            let back = self.open_call(cx, call.line, call.service, entity, cx.now(), &cargo);
            self.calls[back].is_back = true;
        }
        self.records.push_back(Arc::new(call.record));
        if self.records.len() > RECORDS {
            self.records.pop_front();
        }
    }

    /// Drops the calls of a changed line that aren't due yet; of a removed line, also those that have never been here.
    pub(super) fn withdraw_calls(&mut self, cx: &mut Context, line: LineId) {
        let removed = !cx.scope.level.timetable.contains_key(&self.timetable.lines[line].name);
        let withdrawn = |call: &Call| call.line == line && !call.is_back && (call.stage == Stage::Expected || removed);
        let ids: Vec<_> = self.queue.iter().map(|(.., id)| *id).filter(|&id| withdrawn(&self.calls[id])).collect();
        for id in ids {
            self.unplan(cx.now(), id);
            let call = self.calls.remove(id);
            cx.scope.journal.leave(&call.observe());
            self.queue.remove(&(call.due, call.entity.number, id));
            self.timers.remove(&(call.due, Timer::Due(id)));
            self.timetable.lines[line].visitors -= 1;
            self.timetable.lines[line].made -= 1;
            call.inbound.everything().for_each(|(container, _)| self.ledger.strike_off(cx.scope.journal, container));
        }
    }

    /// Takes a call's planned stop away, and gives its containers back.
    pub(super) fn unplan(&mut self, now: Tick, id: CallId) {
        self.planned.retain(|other| *other != id);
        if let Some(stop) = self.calls[id].stop.take() {
            self.site.stops[stop].next = None;
        }
        for container in self.calls[id].booked.clone() {
            self.unbook(now, id, container);
        }
    }

    /// Takes a container off a call through no fault of the port's, so that it hasn't missed it.
    pub(super) fn unbook(&mut self, now: Tick, id: CallId, container: ContainerId) {
        let call = &mut self.calls[id];
        call.booked.remove(&container);
        call.outbound.unreserve(self.ledger[container].size);
        if self.papers[container].by_name {
            let line = call.line;
            self.timetable.lines[line].booked.push_back(container);
            self.rebook(container, Booking::Line(line));
        } else {
            call.quota = call.quota.saturating_add(1);
            self.throw_open(now, container);
        }
    }
}

/// An empty deck. A ship's is stacked as high as it takes to hold `count` containers of any sizes.
fn deck_for(vessel: Vessel, count: u32) -> Stacks {
    let Deck { bays, rows, tiers } = vessel.deck();
    let needed = if vessel.mode() == Mode::Water {
        count.min(crate::limits::CALL_SIZE as u32).div_ceil(bays * rows - 1)
    } else {
        0
    };
    Stacks::on_deck(bays, rows, tiers.max(needed))
}

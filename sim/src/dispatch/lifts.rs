//! One crane move, from setting out empty until the spreader is up again.

use super::booking::Booking;
use super::calls::CallId;
use super::goals::Order;
use super::runway::LIFTING;
use super::site::RunwayId;
use super::{Context, Dispatch, Timer};
use crate::cargo::{AreaId, ContainerId, Place, Spot};
use crate::geom::Point;
use crate::level::Mode;
use crate::observe::{CraneMove, Holder, HolderKind};
use crate::traffic::cranes::Wish;
use crate::traffic::{TruckId, VehicleId};
use crate::units::{Length, Tick};

/// What a crane is asked to do. One end is always a holding area.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub container: ContainerId,
    pub from: End,
    pub to: End,
    /// Those two, as the crane path sees them.
    pub points: [Point; 2],
    /// It only uncovers another container, or clears a slot.
    pub digs: bool,
    /// It is a move of, or digging for, a ship's container.
    pub for_ship: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Area(AreaId, Spot),
    Deck(CallId, Spot),
    Truck(TruckId),
}

#[derive(Clone, Debug)]
pub(super) struct Lift {
    pub task: Task,
    /// The container's number, which outlives its id.
    pub number: i64,
    /// Where the crane and its trolley stand for each end.
    pub stands: [(Length, Length); 2],
    /// 0 while it works the first end, and 1 for the second.
    pub end: usize,
    pub step: Step,
    /// When the step began, and when its trolley or hoist will be done.
    pub since: Tick,
    pub until: Tick,
    started: Tick,
    turn: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Travel,
    Lower,
    Raise,
}

impl Lift {
    /// Where the crane has still to stand.
    pub fn stands_ahead(&self) -> [Length; 2] {
        [self.stands[self.end].0, self.stands[1].0]
    }

    pub fn is_laden(&self) -> bool {
        (self.end == 0) == (self.step == Step::Raise)
    }
}

impl Dispatch {
    pub(super) fn start_lift(&mut self, cx: &mut Context, id: RunwayId, index: usize, task: Task) {
        self.count_flow(&task);
        self.claim_ends(cx, &task);
        let runway = &mut self.site.runways[id];
        let (beat, number) = (runway.beat(index), self.ledger[task.container].entity().number as i64);
        let stands = task.points.map(|point| (Length::from_cells(beat.stand(point)), Length::from_cells(point.y)));
        let (now, turn) = (cx.now(), self.tally.lifts_started);
        runway.cranes[index].lift =
            Some(Lift { task, number, stands, end: 0, step: Step::Travel, since: now, until: now, started: now, turn });
        cx.scope.journal.change(runway.entity(index), LIFTING, 0, number);
        self.tally.lifts_started += 1;
        self.tally.cranes_working.add(now, 1);
        self.travel(now, id, index, 0);
    }

    fn claim_ends(&mut self, cx: &mut Context, task: &Task) {
        let (container, size) = (task.container, self.ledger[task.container].size);
        for (end, is_source) in [(task.from, true), (task.to, false)] {
            match end {
                End::Area(area, spot) => self.site.areas[area].stacks.claim(spot, size),
                End::Truck(truck) => self.trip_mut(truck).is_served = true,
                End::Deck(call, spot) => {
                    let call = &mut self.calls[call];
                    call.lifts += 1;
                    if is_source { &mut call.inbound } else { &mut call.outbound }.claim(spot, size);
                }
            }
        }
        if !task.digs {
            self.give_order(container, Order::Crane);
        }
        match (task.from, task.to) {
            (End::Truck(_), _) | (_, End::Truck(_)) => {}
            (_, End::Area(area, _)) if !task.digs => self.site.areas[area].stacks.reserve(size),
            (_, End::Deck(call, _)) => {
                self.calls[call].booked.remove(&container);
                self.papers[container].booking = Booking::Outbound;
            }
            _ => {}
        }
        self.land(cx, container);
    }

    /// A haul by local truck counts once, from area to area.
    fn count_flow(&mut self, task: &Task) {
        let place = |end, is_source: bool| match end {
            End::Area(area, _) => Some(self.site.areas[area].origin.id),
            End::Deck(call, _) => Some(self.site.stops[self.calls[call].stop?].origin.id),
            End::Truck(truck) => match &self.trips[&truck] {
                trip if trip.errand.is_some() => Some(self.site.stops[trip.legs[0].stop].origin.id),
                trip => trip.legs.last().filter(|_| !is_source).map(|leg| self.site.areas[leg.area].origin.id),
            },
        };
        if let Some(ends) = place(task.from, true).zip(place(task.to, false)).filter(|_| !task.digs) {
            *self.tally.flows.entry(ends).or_default() += 1;
        }
    }

    fn travel(&mut self, now: Tick, id: RunwayId, index: usize, end: usize) {
        let runway = &mut self.site.runways[id];
        let crane = &mut runway.cranes[index];
        let Some(lift) = &mut crane.lift else { return };
        let (to, trolley) = lift.stands[end];
        let crossing = (trolley - crane.trolley).0.unsigned_abs().div_ceil(runway.build.trolley.0.into());
        (lift.end, lift.step, lift.since, lift.until) = (end, Step::Travel, now, now + Tick(crossing));
        let drive = if end == 0 { runway.build.empty } else { runway.build.laden };
        runway.gantries.wish(index, Wish::Go { to, turn: lift.turn, drive });
        self.timers.insert((lift.until, Timer::Crane(id, index)));
        self.set_rolling(id);
    }

    /// Takes a crane's next step, if it has finished the last.
    pub(super) fn carry_on(&mut self, cx: &mut Context, id: RunwayId, index: usize) {
        let (now, runway) = (cx.now(), &mut self.site.runways[id]);
        let crane = &mut runway.cranes[index];
        let Some(lift) = crane.lift.as_mut().filter(|lift| lift.until <= now) else { return };
        let (task, end) = (lift.task, lift.end);
        match lift.step {
            Step::Travel if !runway.gantries.cranes()[index].has_arrived() => return,
            Step::Raise if end == 0 => return self.travel(now, id, index, 1),
            Step::Raise => return self.finish_lift(cx, id, index),
            Step::Travel => {
                self.tally.crane_empty += if end == 0 { now - lift.since } else { Tick::ZERO };
                (lift.step, crane.trolley) = (Step::Lower, lift.stands[end].1);
                runway.gantries.wish(index, Wish::Stand);
            }
            Step::Lower => lift.step = Step::Raise,
        }
        (lift.since, lift.until) = (now, now + runway.build.hoist);
        self.timers.insert((lift.until, Timer::Crane(id, index)));
        match (lift.step, end) {
            (Step::Raise, 0) => self.grab(cx, id, index, &task),
            (Step::Raise, _) => self.let_go(cx, id, index, &task),
            _ => self.set_rolling(id),
        }
    }

    fn grab(&mut self, cx: &mut Context, id: RunwayId, index: usize, task: &Task) {
        let (container, size) = (task.container, self.ledger[task.container].size);
        if cx.scope.journal.moves.is_some() {
            self.site.runways[id].cranes[index].source = Some(self.holder(cx, task.from));
        }
        self.ledger.put(cx.scope.journal, container, Place::With(self.site.runways[id].entity(index)));
        match task.from {
            End::Area(area, spot) => {
                let stacks = &mut self.site.areas[area].stacks;
                stacks.take(spot, size);
                if task.digs {
                    stacks.reserve(size);
                }
                self.route(container);
                self.stir_area(area);
            }
            End::Deck(call, spot) => {
                self.calls[call].inbound.take(spot, size);
                self.calls[call].record.discharged += 1;
                self.end_deck_move(cx, call);
            }
            End::Truck(truck) => {
                self.trip_mut(truck).load = None;
                if let Some(errand) = self.trips[&truck].errand {
                    self.errands[errand].brings = None;
                }
                self.finish_leg(cx, truck);
            }
        }
    }

    fn let_go(&mut self, cx: &mut Context, id: RunwayId, index: usize, task: &Task) {
        let (container, size) = (task.container, self.ledger[task.container].size);
        if let Some(from) = self.site.runways[id].cranes[index].source.take() {
            let (container, crane, to) =
                (self.ledger[container].entity(), self.site.runways[id].entity(index), self.holder(cx, task.to));
            cx.scope.journal.crane_move(|tick| CraneMove { tick, container, crane, from, to });
        }
        self.tally.moves += 1;
        self.tally.rehandles += u64::from(task.digs);
        match task.to {
            End::Area(area, spot) => {
                let rank = self.rank_in(cx.now(), area, container);
                self.site.areas[area].stacks.put(spot, size, container, rank);
                self.ledger.put(cx.scope.journal, container, Place::Stacked(area, spot));
                if task.digs {
                    self.route(container)
                } else {
                    self.end_order(container)
                }
                self.unbook_if_cut_off(cx.now(), container);
                self.stir_area(area);
            }
            End::Deck(call, spot) => {
                self.calls[call].outbound.put(spot, size, container, 0);
                self.calls[call].record.loaded += 1;
                self.ledger.put(cx.scope.journal, container, Place::With(self.calls[call].entity));
                self.end_deck_move(cx, call);
            }
            End::Truck(truck) => {
                self.trip_mut(truck).load = Some(container);
                let visit = self.trips[&truck].errand.map(|errand| self.errands[errand].entity);
                let holder = visit.unwrap_or_else(|| cx.traffic.entity(VehicleId::Truck(truck)));
                self.ledger.put(cx.scope.journal, container, Place::With(holder));
                self.finish_leg(cx, truck);
            }
        }
    }

    fn end_deck_move(&mut self, cx: &mut Context, id: CallId) {
        let call = &mut self.calls[id];
        (call.lifts, call.last_move) = (call.lifts - 1, cx.now());
        self.tally.ship_moves += u64::from(call.service.mode == Mode::Water);
        if let Some(stop) = call.stop {
            self.stir_stop(stop);
        }
        self.depart_if_done(cx, id);
    }

    fn finish_lift(&mut self, cx: &mut Context, id: RunwayId, index: usize) {
        let runway = &mut self.site.runways[id];
        let Some(lift) = runway.cranes[index].lift.take() else { return };
        cx.scope.journal.change(runway.entity(index), LIFTING, lift.number, 0);
        runway.gantries.wish(index, Wish::Rest);
        self.tally.cranes_working.add(cx.now(), -1);
        self.tally.ship_work += if lift.task.for_ship { cx.now() - lift.started } else { Tick::ZERO };
        self.set_rolling(id);
        self.stir_runway(id);
        if let (true, End::Area(area, _)) = (lift.task.digs, lift.task.from) {
            // It carries on before another crane can cover the stack again.
            self.give_work(cx, id);
            if self.site.areas.get(area).is_some() {
                self.stir_area(area);
            }
        }
    }

    fn holder(&self, cx: &Context, end: End) -> Holder {
        let vehicle = match end {
            End::Area(area, _) => {
                return Holder { kind: HolderKind::Area, name: self.site.areas[area].origin.name.to_string() };
            }
            End::Deck(call, _) => {
                VehicleId::Liner(self.calls[call].liner.expect("a visitor under a crane is on the map"))
            }
            End::Truck(truck) => VehicleId::Truck(truck),
        };
        let entity = cx.traffic.entity(vehicle);
        Holder { kind: HolderKind::Vehicle(entity.kind), name: entity.to_string() }
    }
}

//! Timetables, truck jobs and crane jobs: the only place where traffic and cargo meet.
//!
//! Nothing here looks for work on its own. Whatever changes stirs the parts that it concerns, and a step visits only
//! those, the timers that are due and the cranes that roll.

mod audit;
mod berths;
mod booking;
mod calls;
mod causes;
mod choosing;
mod errands;
mod exits;
mod goals;
mod grid;
mod hauling;
mod lifts;
mod lines;
mod runway;
mod showing;
mod site;
mod stacking;
mod survey;
mod tally;
mod tracing;
mod trips;
mod views;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

pub(crate) use tracing::Whereabouts;
pub use views::*;

use self::calls::{Call, CallId, Stage};
use self::errands::{Errand, ErrandId};
use self::lines::LineId;
use self::site::{RunwayId, StopId};
use crate::cargo::{AreaId, ContainerId, Ledger};
use crate::ids::{Slab, Table};
use crate::level::Edit;
use crate::traffic::{LinerId, Notice, Scope, Traffic, TruckId, VehicleId};
use crate::units::Tick;

/// The least time between two rounds of sending trucks.
const HAUL_EVERY: Tick = Tick::seconds(15);
/// How often waiting visitors are looked at, while there are any.
const REVIEW_EVERY: Tick = Tick::minutes(1);

#[derive(Clone, Debug, Default)]
pub(crate) struct Dispatch {
    seed: u64,
    site: site::Site,
    timetable: lines::Timetable,
    ledger: Ledger,
    papers: Table<ContainerId, booking::Papers>,

    calls: Slab<CallId, Call>,
    /// The calls that haven't been given a stop, by due time and then by number.
    queue: BTreeSet<(Tick, u64, CallId)>,
    /// The calls that have a stop, planned or given, and so take bookings; by due time.
    planned: Vec<CallId>,
    liners: BTreeMap<LinerId, CallId>,
    records: VecDeque<Arc<VisitRecord>>,

    errands: Slab<ErrandId, Errand>,
    /// Outside trucks that only bring a container, by the stops that they may use.
    gate: BTreeMap<exits::ExitId, VecDeque<ErrandId>>,
    trips: BTreeMap<TruckId, trips::Trip>,
    local_trucks: u32,
    /// Local trucks on their way to a depot, and where each was last.
    homebound: Vec<(TruckId, StopId)>,

    timers: BTreeSet<(Tick, Timer)>,
    /// Crane paths on which something may move, and those whose idle cranes should look for work.
    rolling: Vec<RunwayId>,
    stirred: Vec<RunwayId>,
    berths_stirred: bool,
    hauling_stirred: bool,
    /// At the last review, some visitor had long got nowhere.
    is_stalled: bool,
    next_haul: Tick,
    next_review: Tick,
    /// No step before this tick decides anything.
    due: Tick,

    visits_made: u64,
    cranes_made: u64,
    tally: tally::Tally,
}

/// What dispatch works against.
pub(crate) struct Context<'a, 'b> {
    pub scope: &'a mut Scope<'b>,
    pub traffic: &'a mut Traffic,
}

impl Context<'_, '_> {
    fn now(&self) -> Tick {
        self.scope.now
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Timer {
    /// A line's next visitor comes into being.
    Announce(LineId),
    Due(CallId),
    Latest(CallId),
    /// A crane's trolley or hoist is done.
    Crane(RunwayId, usize),
}

impl Dispatch {
    pub fn new(cx: &mut Context, seed: u64) -> Dispatch {
        let mut dispatch = Dispatch { seed, ..Dispatch::default() };
        dispatch.rebuild(cx, &BTreeSet::new(), &Edit::default());
        dispatch.lay_in_stock(cx);
        dispatch.find_ways(cx);
        dispatch.run_timers(cx);
        dispatch.assign_stops(cx);
        dispatch
    }

    pub fn hear(&mut self, cx: &mut Context, notice: Notice) {
        use {Notice::*, VehicleId::*};
        self.due = Tick::ZERO;
        match notice {
            Entered(Truck(truck)) => self.truck_entered(cx.now(), truck),
            Arrived(Truck(truck), _) => self.truck_arrived(cx.now(), truck),
            Gone(Truck(truck)) => self.truck_gone(cx, truck),
            Cancelled(Truck(truck)) => self.truck_cancelled(cx, truck),
            Entered(Liner(liner)) => self.call_entered(cx.now(), self.liners[&liner]),
            Arrived(Liner(liner), _) => self.call_arrived(cx, self.liners[&liner], liner),
            Cancelled(Liner(liner)) => self.recall(cx, self.liners[&liner]),
            Gone(Liner(liner)) => self.liners.remove(&liner).into_iter().for_each(|call| self.call_gone(cx, call)),
        }
    }

    #[inline]
    pub fn step(&mut self, cx: &mut Context) {
        if self.due <= cx.now() {
            self.decide(cx);
        }
    }

    fn decide(&mut self, cx: &mut Context) {
        self.run_timers(cx);
        self.review(cx);
        if std::mem::take(&mut self.berths_stirred) {
            self.assign_stops(cx);
        }
        if self.hauling_stirred && self.next_haul <= cx.now() {
            (self.hauling_stirred, self.next_haul) = (false, cx.now() + HAUL_EVERY);
            self.send_trucks(cx);
        }
        while let Some(runway) = self.stirred.pop() {
            self.give_work(cx, runway);
        }
        self.roll_cranes(cx);
        self.due = self.earliest_work();
    }

    fn run_timers(&mut self, cx: &mut Context) {
        while self.timers.first().is_some_and(|(time, _)| *time <= cx.now()) {
            match self.timers.pop_first() {
                Some((_, Timer::Announce(line))) => self.announce(cx, line),
                Some((_, Timer::Due(call))) => self.set_stage(cx, call, Stage::Waiting),
                Some((_, Timer::Latest(call))) => self.cut_short(cx, call),
                Some((_, Timer::Crane(runway, index))) => self.carry_on(cx, runway, index),
                None => {}
            }
        }
    }

    fn has_visitors(&self) -> bool {
        self.tally.trucks_outside > 0 || self.calls.count() > 0
    }

    fn review(&mut self, cx: &mut Context) {
        if self.next_review <= cx.now() && self.has_visitors() {
            self.next_review = cx.now() + REVIEW_EVERY;
            self.charge_waiting(&cx.scope.level.settings);
            self.review_stays(cx);
            let was_stalled = self.is_stalled;
            self.is_stalled = self.has_stuck_visitor(cx.now());
            if self.is_stalled && !was_stalled {
                self.stir_everything();
            }
            self.berths_stirred |=
                self.queue.first().is_some_and(|(.., call)| self.calls[*call].stage == Stage::Waiting);
        }
    }

    fn roll_cranes(&mut self, cx: &mut Context) {
        for place in 0..self.rolling.len() {
            let (id, now) = (self.rolling[place], cx.now());
            let runway = &mut self.site.runways[id];
            if runway.gantries.due() <= now {
                runway.gantries.step(now, cx.scope.journal, runway.build.empty);
                for index in 0..runway.cranes.len() {
                    if self.site.runways[id].gantries.cranes()[index].has_arrived() {
                        self.carry_on(cx, id, index);
                    }
                }
            }
        }
        self.rolling.retain(|&id| self.site.runways[id].gantries.due() != Tick::NEVER);
    }

    fn earliest_work(&self) -> Tick {
        let rolling = self.rolling.iter().map(|&id| self.site.runways[id].gantries.due());
        let planning = [
            (self.berths_stirred || !self.stirred.is_empty()).then_some(Tick::ZERO),
            self.hauling_stirred.then_some(self.next_haul),
            self.has_visitors().then_some(self.next_review),
            self.timers.first().map(|(time, _)| *time),
        ];
        rolling.chain(planning.into_iter().flatten()).min().unwrap_or(Tick::NEVER)
    }

    /// No step before this tick decides anything.
    pub fn next_wake(&self) -> Tick {
        self.due
    }

    /// Whether nothing more will happen. Visitors that can never be served don't count.
    pub fn is_done(&self) -> bool {
        let is_quiet =
            self.trips.is_empty() && self.liners.is_empty() && self.timers.is_empty() && self.rolling.is_empty();
        is_quiet && self.stirred.is_empty() && !self.hauling_stirred && !self.berths_stirred
    }

    fn stir_berths(&mut self) {
        (self.berths_stirred, self.due) = (true, Tick::ZERO);
    }

    fn stir_hauling(&mut self) {
        (self.hauling_stirred, self.due) = (true, Tick::ZERO);
    }

    /// For a change that may alter where any container wants to go.
    fn stir_everything(&mut self) {
        self.stirred = site::ids(&self.site.runways);
        self.stir_hauling();
    }

    fn stir_runway(&mut self, id: RunwayId) {
        self.due = Tick::ZERO;
        if !self.stirred.contains(&id) {
            self.stirred.push(id);
        }
    }

    fn set_rolling(&mut self, id: RunwayId) {
        if !self.rolling.contains(&id) {
            self.rolling.push(id);
        }
    }

    fn stir_stop(&mut self, id: StopId) {
        (0..self.site.stops[id].runways.len()).for_each(|index| self.stir_runway(self.site.stops[id].runways[index]));
    }

    fn stir_area(&mut self, id: AreaId) {
        self.stir_hauling();
        (0..self.site.areas[id].runways.len()).for_each(|index| self.stir_runway(self.site.areas[id].runways[index]));
    }
}

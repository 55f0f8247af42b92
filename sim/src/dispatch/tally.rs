//! The running totals behind the port's metrics.

use std::collections::BTreeMap;

use super::calls::Stage;
use super::trips::Activity;
use super::{Dispatch, Resource};
use crate::level::Mode;
use crate::network::ObjectId;
use crate::observe::{Metric, Metrics};
use crate::units::Tick;

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub arrived: u64,
    pub delivered: u64,
    /// Containers that left on a visitor with another destination. The audit wants none.
    pub misdelivered: u64,
    pub missed: u64,
    pub turned_away: u64,
    pub dwell: Tick,
    pub lifts_started: u64,
    pub moves: u64,
    pub rehandles: u64,
    pub ship_moves: u64,
    pub ship_work: Tick,
    pub crane_empty: Tick,
    pub crane_waiting: Tick,
    pub cranes: Gauge,
    pub cranes_working: Gauge,
    pub docks: Gauge,
    pub docks_given: Gauge,
    /// By mode.
    pub waits: [Mean; 3],
    pub turnarounds: [Mean; 3],
    /// Local trucks' time, by activity.
    pub truck_time: [Tick; 4],
    /// Outside trucks that wait off the map, and those of them whose container isn't in port yet.
    pub trucks_outside: u64,
    pub early_trucks: u64,
    /// The containers that have gone from one area or visitors' stop to another.
    pub flows: BTreeMap<(ObjectId, ObjectId), u64>,
    /// Visitors' waiting time, by what held them up.
    pub held_up: [Tick; Resource::ALL.len()],
}

/// A count that is summed over time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gauge {
    level: u64,
    since: Tick,
    sum: u64,
}

impl Gauge {
    pub fn add(&mut self, now: Tick, change: i64) {
        *self = Gauge { level: self.level.strict_add_signed(change), since: now, sum: self.sum(now) };
    }

    fn sum(&self, now: Tick) -> u64 {
        self.sum + self.level * now.since(self.since).0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mean {
    total: Tick,
    count: u64,
}

impl Mean {
    pub fn add(&mut self, time: Tick) {
        self.total += time;
        self.count += 1;
    }
}

impl Dispatch {
    pub(crate) fn metrics(&self, now: Tick, metrics: &mut Metrics) {
        let tally = &self.tally;
        let fills = self.site.areas.iter().map(|(_, area)| area.stacks.fill());
        let (held, room) = fills.fold((0, 0), |sum, (held, room)| (sum.0 + u64::from(held), sum.1 + u64::from(room)));
        let (crane_time, truck_time) = (tally.cranes.sum(now), tally.truck_time[1..].iter().map(|time| time.0).sum());
        let trucks = |activity: Activity| tally.truck_time[activity as usize].0;
        for (metric, amount, per) in [
            (Metric::Arrived, tally.arrived, 1),
            (Metric::Delivered, tally.delivered, 1),
            (Metric::InPort, tally.arrived - tally.delivered, 1),
            (Metric::Throughput, tally.delivered, now.0),
            (Metric::YardFill, held, room),
            (Metric::WaitingVisitors, tally.trucks_outside + self.waiting_calls(), 1),
            (Metric::BerthOccupancy, tally.docks_given.sum(now), tally.docks.sum(now)),
            (Metric::CraneUse, tally.cranes_working.sum(now), crane_time),
            (Metric::CraneWaiting, tally.crane_waiting.0, crane_time),
            (Metric::CraneEmpty, tally.crane_empty.0, crane_time),
            (Metric::CraneMoves, tally.moves, now.0),
            (Metric::QuayCraneRate, tally.ship_moves, tally.ship_work.0),
            (Metric::TruckLaden, trucks(Activity::Laden), truck_time),
            (Metric::TruckWaiting, trucks(Activity::UnderCrane), truck_time),
            (Metric::TruckEmpty, trucks(Activity::Empty), truck_time),
            (Metric::Rehandles, tally.rehandles, tally.delivered),
            (Metric::Dwell, tally.dwell.0, tally.delivered),
            (Metric::Missed, tally.missed, 1),
            (Metric::TurnedAway, tally.turned_away, 1),
            (Metric::MissedShare, tally.missed, tally.missed + tally.delivered),
        ] {
            metrics.set_quotient(metric, amount, per);
        }
        for (mode, visits, wait, turnaround) in [
            (Mode::Water, Metric::ShipVisits, Metric::ShipWait, Metric::ShipTurnaround),
            (Mode::Rail, Metric::TrainVisits, Metric::TrainWait, Metric::TrainTurnaround),
            (Mode::Road, Metric::OutsideTruckVisits, Metric::GateWait, Metric::TruckTurnaround),
        ] {
            let (waits, turnarounds) = (tally.waits[mode as usize], tally.turnarounds[mode as usize]);
            metrics.set(visits, turnarounds.count);
            metrics.set_quotient(wait, waits.total.0, waits.count);
            metrics.set_quotient(turnaround, turnarounds.total.0, turnarounds.count);
        }
    }

    fn waiting_calls(&self) -> u64 {
        self.calls.iter().filter(|(_, call)| call.stage != Stage::Expected && call.record.called.is_none()).count()
            as u64
    }
}

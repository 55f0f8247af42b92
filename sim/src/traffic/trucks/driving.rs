//! How a truck chooses its speed, and what happens as its front and tail pass things.

use super::*;
use crate::level::Role;
use crate::traffic::{Scope, VehicleId};

/// With the tick being driven, this makes a time gap of one second.
const REACTION: Tick = Tick(4);
/// The time gap alone would close up on a standing truck ever more slowly, so the last of it is done at 0.5 m/s.
const CREEP: Speed = Speed(100);

/// A speed, and why it is no higher.
pub(super) struct Decision {
    pub speed: Speed,
    /// The room behind its leaders, or less.
    clear: Length,
    /// The truck that keeps it from going faster.
    pub behind: Option<TruckId>,
}

impl Trucks {
    pub fn step(&mut self, scope: &mut Scope) {
        self.vacant.append(&mut self.leaving);
        let now = short(scope.now);
        if self.next_due > now {
            return;
        }
        self.next_due = NEVER;
        for first in (0..self.due.values().len()).step_by(64) {
            let mut awake = self.due_among(first, now);
            while awake != 0 {
                self.act(scope, TruckId::from_index(first + awake.trailing_zeros() as usize));
                awake &= awake - 1;
            }
        }
        if self.next_due > now + 1 {
            self.next_due = self.due.values().iter().copied().min().unwrap_or(NEVER);
        }
    }

    /// A bit for each of 64 trucks, found without a branch on whether it is due: a processor can't predict that.
    fn due_among(&self, first: usize, now: u32) -> u64 {
        let dues = self.due.values()[first..].iter().take(64);
        dues.rfold(0, |bits, &due| bits << 1 | u64::from(due <= now))
    }

    fn act(&mut self, scope: &mut Scope, id: TruckId) {
        self.due[id] = NEVER;
        if self.motions[id].serial != 0 {
            self.drive(scope, id);
        } else if self.trips[id].stage == Stage::Waiting {
            self.try_to_depart(scope, id);
        }
    }

    fn drive(&mut self, scope: &mut Scope, id: TruckId) {
        let now = scope.now;
        let here = self.motions[id].odometer.at(now);
        if here >= self.motions[id].horizon && !self.pass_horizon(scope, id, here) {
            return;
        }
        while self.motions[id].ask_at <= short(now) && self.motions[id].needs_way(here) {
            self.ask(scope, id);
        }
        let decision = self.decide(id, now, self.motions[id].wish());
        self.follow(scope, id, here, decision);
    }

    /// The fastest speed up to `wish` that keeps clear of everything ahead.
    #[inline(always)]
    pub(super) fn decide(&self, id: TruckId, now: Tick, wish: Speed) -> Decision {
        let motion = &self.motions[id];
        let (here, slowest) = (motion.odometer.at(now), DRIVE.slowest(motion.odometer.speed()));
        let unhindered = DRIVE.fastest(wish, motion.aim - here, Tick::ZERO);
        if here + DRIVE.stopping(unhindered) + unhindered.over(REACTION) <= motion.clear {
            return Decision { speed: unhindered.max(slowest), clear: motion.clear, behind: None };
        }
        let (clear, leader) = self.nearest_leader(id, now);
        let mut speed = DRIVE.fastest(unhindered, clear - here, REACTION);
        if speed < CREEP {
            speed = DRIVE.fastest(unhindered.min(CREEP), clear - here, Tick::ZERO);
        }
        Decision { speed: speed.max(slowest), clear, behind: leader.filter(|_| speed < unhindered) }
    }

    /// The least room behind any leader, and that leader.
    #[inline]
    pub(super) fn nearest_leader(&self, id: TruckId, now: Tick) -> (Length, Option<TruckId>) {
        let rooms = self.leaders[id].iter().map(|leader| (self.room_behind(leader, now), Some(leader.truck)));
        rooms.fold((Length::FAR, None), |least, next| if next.0 < least.0 { next } else { least })
    }

    /// Where a follower would have to stand if its leader braked as hard as it can.
    #[inline]
    fn room_behind(&self, leader: &Leader, now: Tick) -> Length {
        let ahead = &self.motions[leader.truck];
        let there = ahead.odometer.at(now);
        if ahead.serial != leader.serial || there >= leader.until {
            return Length::FAR;
        }
        let speed = if ahead.changed.0 == short(now) { ahead.changed.1 } else { ahead.odometer.speed() };
        there + DRIVE.stopping(DRIVE.slowest(speed)) + leader.offset
    }

    /// Takes up a decision, and sleeps for as long as it holds.
    #[inline(always)]
    pub(super) fn follow(&mut self, scope: &mut Scope, id: TruckId, here: Length, decision: Decision) {
        let (now, speed) = (short(scope.now), decision.speed);
        let motion = &mut self.motions[id];
        let before = motion.odometer.speed();
        motion.clear = decision.clear;
        if speed != before {
            motion.changed = (now, before);
            motion.odometer.set_speed(scope.now, speed, scope.journal);
        }
        let due = if speed == Speed::ZERO {
            self.stand(id, now, here, decision.behind)
        } else if speed == motion.limit {
            let spare = motion.aim.min(motion.clear - speed.over(REACTION)) - here - DRIVE.stopping(speed);
            let way = spare.min(motion.horizon - here - Length(1)).0.clamp(0, u32::MAX.into()) as u32;
            now.saturating_add(1 + way / speed.0)
        } else {
            now + 1
        };
        if self.motions[id].watched && speed != Speed::ZERO {
            self.wake_watchers(id, now);
        }
        self.wake(id, due);
    }

    /// When a standing truck has to look again, unless something wakes it.
    fn stand(&mut self, id: TruckId, now: u32, here: Length, behind: Option<TruckId>) -> u32 {
        let motion = &self.motions[id];
        let ask_at = if motion.needs_way(here) { motion.ask_at.max(now + 1) } else { NEVER };
        let Some(leader) = behind else { return ask_at };
        let ahead = &mut self.motions[leader];
        if ahead.odometer.speed() != Speed::ZERO {
            return now + 1;
        }
        ahead.watched = true;
        if !self.trips[leader].watchers.contains(&id) {
            self.trips[leader].watchers.push(id);
        }
        ask_at
    }

    fn wake_watchers(&mut self, id: TruckId, now: u32) {
        self.motions[id].watched = false;
        while let Some(watcher) = self.trips[id].watchers.pop() {
            self.wake(watcher, now + 1);
        }
    }

    /// Frees what the tail has left, and arrives. False if the truck has left the map.
    #[inline(never)]
    fn pass_horizon(&mut self, scope: &mut Scope, id: TruckId, here: Length) -> bool {
        while self.trips[id].tail_end + TRUCK_LENGTH <= here {
            self.free_tail(scope, id);
        }
        let trip = &self.trips[id];
        if here >= trip.granted_end && trip.granted == trip.route.len() {
            self.finish(scope, id, here);
            return false;
        }
        if here >= trip.granted_end && trip.stopping && trip.stage == Stage::Driving {
            let stop = scope.network.roads[trip.route[trip.granted - 1]].paths[0];
            self.set_stage(scope, id, Stage::AtStop { since: scope.now });
            self.notices.push(Notice::Arrived(VehicleId::Truck(id), stop.object));
            self.log_waypoint(id, scope.now, stop);
        }
        self.look_out(id, here);
        true
    }

    /// Works out the limit, aim and horizon afresh.
    pub(super) fn look_out(&mut self, id: TruckId, here: Length) {
        let (trip, motion) = (&mut self.trips[id], &mut self.motions[id]);
        let outlook = trip.limits.outlook(here, DRIVE);
        let will_arrive = trip.stage == Stage::Driving && (trip.stopping || trip.granted == trip.route.len());
        let arrival = if will_arrive { trip.granted_end } else { Length::FAR };
        motion.limit = outlook.limit;
        motion.aim = outlook.aim.min(motion.grant);
        motion.horizon = outlook.horizon.min(trip.tail_end + TRUCK_LENGTH).min(arrival);
    }

    pub(super) fn set_stage(&mut self, scope: &mut Scope, id: TruckId, stage: Stage) {
        let trip = &mut self.trips[id];
        scope.journal.change(trip.entity, ACTIVITY, trip.stage.code(), stage.code());
        trip.stage = stage;
    }

    /// Lets a truck go on from its stop, or past it if it has not arrived yet.
    pub fn release(&mut self, scope: &mut Scope, id: TruckId) {
        if let Stage::AtStop { since } = self.trips[id].stage {
            self.trips[id].due_time += (scope.now - since).0 * 16;
            self.set_stage(scope, id, Stage::Driving);
        }
        if std::mem::take(&mut self.trips[id].stopping) {
            self.invite(id, scope.now);
        }
    }

    fn finish(&mut self, scope: &mut Scope, id: TruckId, here: Length) {
        let trip = &self.trips[id];
        let sink = &scope.network.roads[trip.route[trip.granted - 1]];
        debug_assert_eq!(sink.role, Role::Sink);
        let time = scope.now - trip.since;
        self.totals.finished += 1;
        self.totals.time += time;
        self.totals.delay += time.since(Tick(trip.due_time / 16));
        self.totals.distance += here - TRUCK_LENGTH;
        match &trip.flow {
            Some(flow) => self.ended.push((flow.clone(), Some(sink.object()))),
            None => self.notices.push(Notice::Gone(VehicleId::Truck(id))),
        }
        self.log_waypoint(id, scope.now, sink.paths[0]);
        while self.trips[id].tail < self.trips[id].granted {
            self.free_tail(scope, id);
        }
        self.motions[id].odometer.set_speed(scope.now, Speed::ZERO, scope.journal);
        scope.journal.leave(&self.observation(id, scope.now));
        self.wake_watchers(id, short(scope.now));
        self.vacate(id);
    }
}

impl Motion {
    #[inline]
    pub(super) fn wish(&self) -> Speed {
        DRIVE.wish(self.odometer.speed(), self.limit)
    }

    /// Whether it would have to hold back for the end of its grant.
    #[inline]
    pub(super) fn needs_way(&self, here: Length) -> bool {
        here + DRIVE.stopping(self.wish()) > self.grant
    }
}

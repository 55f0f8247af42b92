//! How a truck chooses its speed, and what happens as its front and tail pass things.

use std::hint::select_unpredictable;

use super::*;
use crate::level::Role;
use crate::traffic::{Scope, VehicleId};

/// With the tick being driven, this makes a time gap of one second.
const REACTION: Tick = Tick(4);
/// The time gap alone would close up on a standing truck ever more slowly, so the last of it is done at 0.5 m/s.
const CREEP: Speed = Speed(100);

/// A speed for the coming tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub speed: Speed,
    /// The room behind its leaders, or less.
    clear: Length,
}

impl Trucks {
    /// Whether a truck is due, and what limits its speed, are as good as random to a processor. So the rare work is
    /// done in a pass of its own, and the other passes hardly branch.
    pub fn step(&mut self, scope: &mut Scope) {
        self.vacant.append(&mut self.leaving);
        let now = scope.now;
        if self.next_due > short(now) {
            return;
        }
        let (mut awake, mut decisions) = (std::mem::take(&mut self.awake), std::mem::take(&mut self.decisions));
        self.gather_due(short(now), &mut awake);
        awake.retain(|&id| !self.motions[id].has_business(now) || self.attend(scope, id));
        decisions.extend(awake.iter().map(|&id| self.decide(&self.motions[id], now)));
        awake.iter().zip(decisions.drain(..)).for_each(|(&id, decision)| self.follow(scope, id, decision));
        (self.awake, self.decisions) = (awake, decisions);
        if self.next_due > short(now) + 1 {
            self.next_due = self.due.values().iter().copied().min().unwrap_or(NEVER);
        }
    }

    fn gather_due(&mut self, now: u32, awake: &mut Vec<TruckId>) {
        awake.resize(self.due.values().len(), TruckId::from_index(0));
        let mut count = 0;
        for (id, &due) in self.due.iter() {
            awake[count] = id;
            count += usize::from(due <= now);
        }
        awake.truncate(count);
        awake.iter().for_each(|&id| self.due[id] = NEVER);
        self.next_due = NEVER;
    }

    /// Does all that comes before choosing a speed. False if the truck is then off the map.
    #[inline(never)]
    fn attend(&mut self, scope: &mut Scope, id: TruckId) -> bool {
        if self.motions[id].serial == 0 && !(self.trips[id].stage == Stage::Waiting && self.try_to_depart(scope, id)) {
            return false;
        }
        let now = scope.now;
        let here = self.motions[id].odometer.at(now);
        if here >= self.motions[id].horizon && !self.pass_horizon(scope, id, here) {
            return false;
        }
        while self.motions[id].would_ask(now) {
            self.ask(scope, id);
        }
        if self.motions[id].nears_others(now) {
            self.compare_leaders(id, now);
        }
        true
    }

    /// Finds a truck's nearest leader, and forgets those that are out of its way.
    pub(super) fn compare_leaders(&mut self, id: TruckId, now: Tick) {
        let (mut nearest, mut least, mut others) = (Leader::default(), Length::FAR, Length::FAR);
        self.leaders[id].retain(|leader| {
            let room = leader.room_behind(&self.motions, now);
            others = others.min(room.max(least));
            if room < least {
                (nearest, least) = (*leader, room);
            }
            room < Length::FAR
        });
        (self.motions[id].leader, self.motions[id].others) = (nearest, others);
    }

    #[inline(always)]
    pub(super) fn decide(&self, motion: &Motion, now: Tick) -> Decision {
        self.decide_up_to(motion.wish(), motion, now)
    }

    /// The fastest speed that keeps clear of everything ahead.
    #[inline(always)]
    pub(super) fn decide_up_to(&self, wish: Speed, motion: &Motion, now: Tick) -> Decision {
        let here = motion.odometer.at(now);
        let clear = motion.leader.room_behind(&self.motions, now).min(motion.others);
        let creeping = Speed((clear - here).0.clamp(0, CREEP.0.into()) as u32);
        let following = DRIVE.fastest(wish, clear - here, REACTION).max(creeping);
        let speed = DRIVE.fastest(wish, motion.aim - here, Tick::ZERO).min(following);
        Decision { speed: speed.max(DRIVE.slowest(motion.odometer.speed())), clear }
    }

    /// Takes up a decision, and sleeps for as long as it holds.
    #[inline(always)]
    fn follow(&mut self, scope: &mut Scope, id: TruckId, Decision { speed, clear }: Decision) {
        let (now, motion) = (short(scope.now), &mut self.motions[id]);
        let here = motion.odometer.at(scope.now);
        motion.before = motion.odometer.speed();
        motion.odometer.set_speed(scope.now, speed, scope.journal);
        if speed == Speed::ZERO {
            return self.stand(id, now, here);
        }
        let spare = motion.aim.min(clear - speed.over(REACTION)) - here - DRIVE.stopping(speed);
        let way = spare.min(motion.horizon - here - Length(1)).0.clamp(0, u32::MAX.into()) as u32;
        let steady = select_unpredictable(speed == motion.limit, way, 0) / speed.0;
        if motion.watched {
            self.wake_watchers(id, now);
        }
        self.wake(id, (now + 1).saturating_add(steady));
    }

    /// Sleeps until it may ask for way or its leader moves, unless something wakes it sooner.
    #[inline(never)]
    fn stand(&mut self, id: TruckId, now: u32, here: Length) {
        let motion = &self.motions[id];
        let (leader, is_behind) = (motion.leader.truck, motion.aim > here);
        if motion.needs_way(here) {
            self.wake(id, motion.ask_at.max(now + 1));
        }
        if is_behind && self.motions[leader].odometer.speed() != Speed::ZERO {
            self.wake(id, now + 1);
        } else if is_behind && !self.trips[leader].watchers.contains(&id) {
            self.motions[leader].watched = true;
            self.trips[leader].watchers.push(id);
        }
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

impl Leader {
    /// Where its follower would have to stand if it braked as hard as it can.
    #[inline(always)]
    pub(super) fn room_behind(&self, motions: &Table<TruckId, Motion>, now: Tick) -> Length {
        let ahead = &motions[self.truck];
        let there = ahead.odometer.at(now);
        let room = there + DRIVE.stopping(DRIVE.slowest(ahead.odometer.speed())) + self.offset;
        select_unpredictable((ahead.serial == self.serial) & (there < self.until), room, Length::FAR)
    }
}

impl Motion {
    /// Whether there is more to do than choosing a speed. Off the map, the horizon is zero.
    #[inline(always)]
    fn has_business(&self, now: Tick) -> bool {
        (self.odometer.at(now) >= self.horizon) | self.would_ask(now) | self.nears_others(now)
    }

    #[inline(always)]
    pub(super) fn would_ask(&self, now: Tick) -> bool {
        (self.ask_at <= short(now)) & self.needs_way(self.odometer.at(now))
    }

    #[inline(always)]
    fn nears_others(&self, now: Tick) -> bool {
        self.odometer.at(now) + DRIVE.stopping(self.wish()) + self.wish().over(REACTION) > self.others
    }

    #[inline]
    pub(super) fn wish(&self) -> Speed {
        DRIVE.wish(self.odometer.speed(), self.limit)
    }

    /// Whether it would have to hold back for the end of its grant.
    #[inline]
    fn needs_way(&self, here: Length) -> bool {
        here + DRIVE.stopping(self.wish()) > self.grant
    }
}

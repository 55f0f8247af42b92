//! How a truck chooses its speed, and what happens as its front and tail pass things.

use std::hint::select_unpredictable;

use super::braking::{self, REACTION, greater, lesser};
use super::*;
use crate::level::Role;
use crate::traffic::{Scope, VehicleId};

/// The time gap alone would close up on a standing truck ever more slowly, so the last of it is done at 0.5 m/s.
const CREEP: Speed = Speed(100);

/// How far ahead a truck that speeds up looks, in ticks, before it sleeps.
const RAMP: u32 = 10;

/// Where a truck is, and what it would do with nothing in its way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    pub here: Length,
    pub speed: Speed,
    pub wish: Speed,
    /// Where it could stop, from the speed that it wishes for.
    reach: Length,
}

pub(super) enum Going {
    Nowhere,
    /// Steady is cruising at its limit, or speeding up as fast as it can.
    On {
        is_steady: bool,
    },
}

impl Trucks {
    /// Chooses a truck's speed. It is for the caller to have it wake again.
    #[inline(always)]
    pub(super) fn drive(&mut self, scope: &mut Scope, id: TruckId, pace: Pace, clear: Length) -> Going {
        let (now, motion) = (scope.now, &mut self.motions[id]);
        let speed = motion.decide(pace, clear);
        let gain = speed.0.wrapping_sub(pace.speed.0) as i32;
        motion.odometer.set_gain_from((pace.here, pace.speed), now, gain, scope.journal);
        if speed.0 | pace.speed.0 == 0 {
            return Going::Nowhere;
        }
        let is_steady = (gain == DRIVE.accelerate.0 as i32) | ((gain == 0) & (speed == motion.limit));
        if motion.watched {
            self.wake_watchers(id, short(now));
        }
        Going::On { is_steady }
    }

    /// Lets a steady truck sleep for as long as it is sure to stay so.
    #[inline(always)]
    pub(super) fn plan_sleep(&mut self, id: TruckId, now: Tick, pace: Pace, clear: Length) {
        self.wake(id, (short(now) + 1).saturating_add(self.motions[id].ticks_unchanged(pace, clear)));
    }

    /// Does all that comes before choosing a speed. False if the truck is then off the map.
    #[inline(never)]
    pub(super) fn attend(&mut self, scope: &mut Scope, id: TruckId) -> bool {
        if self.motions[id].serial == 0 && !(self.trips[id].stage == Stage::Waiting && self.try_to_depart(scope, id)) {
            return false;
        }
        let now = scope.now;
        let here = self.motions[id].odometer.at(now);
        if here >= self.motions[id].horizon && !self.pass_horizon(scope, id, here) {
            return false;
        }
        while self.motions[id].would_ask(self.motions[id].pace(now), now) {
            self.ask(scope, id);
        }
        if self.motions[id].nears_others(self.motions[id].pace(now)) {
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

    /// The room behind a truck's leaders, or less.
    #[inline(always)]
    pub(super) fn clear_until(&self, motion: &Motion, now: Tick) -> Length {
        lesser(motion.leader.room_behind(&self.motions, now), motion.others)
    }

    /// The speed that a truck would choose now.
    pub(super) fn choice(&self, id: TruckId, now: Tick) -> Speed {
        let motion = &self.motions[id];
        motion.decide(motion.pace(now), self.clear_until(motion, now))
    }

    /// Has a truck drive in from a portal as fast as it can.
    pub(super) fn enter_at_speed(&mut self, scope: &mut Scope, id: TruckId) {
        let motion = &self.motions[id];
        let pace = Pace::new(motion.odometer.at(scope.now), Speed::ZERO, motion.limit);
        let speed = motion.decide(pace, self.clear_until(motion, scope.now));
        self.motions[id].odometer.set_speed(scope.now, speed, scope.journal);
    }

    /// Sleeps until it may ask for way or its leader moves, unless something wakes it sooner.
    #[inline(never)]
    pub(super) fn stand(&mut self, id: TruckId, now: Tick, pace: Pace) {
        let (motion, next) = (&self.motions[id], short(now) + 1);
        let (leader, is_behind) = (motion.leader.truck, motion.aim > pace.here);
        if pace.reach > motion.grant {
            self.wake(id, motion.ask_at.max(next));
        }
        let ahead = &self.motions[leader].odometer;
        if is_behind && (ahead.speed(now) > Speed::ZERO || ahead.gain() > 0) {
            self.wake(id, next);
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
        motion.arrival = if will_arrive { trip.granted_end } else { Length::FAR };
        motion.limit = outlook.limit;
        motion.aim = outlook.aim.min(motion.grant);
        motion.horizon = outlook.horizon.min(trip.tail_end + TRUCK_LENGTH).min(motion.arrival);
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
        self.sight(motions, now).0
    }

    /// That, and whether it may leave the road in this tick.
    #[inline(always)]
    pub(super) fn sight(&self, motions: &Table<TruckId, Motion>, now: Tick) -> (Length, bool) {
        let ahead = &motions[self.truck];
        let there = ahead.odometer.at(now);
        let room = there + braking::distance(DRIVE.slowest(ahead.odometer.speed(now))) + self.offset;
        let is_ahead = (ahead.serial == self.serial) & (there < self.until);
        (select_unpredictable(is_ahead, room, Length::FAR), is_ahead & (there >= ahead.arrival))
    }
}

impl Pace {
    #[inline(always)]
    fn new(here: Length, speed: Speed, wish: Speed) -> Pace {
        Pace { here, speed, wish, reach: here + braking::distance(wish) }
    }
}

impl Motion {
    #[inline(always)]
    pub(super) fn pace(&self, now: Tick) -> Pace {
        let speed = self.odometer.speed(now);
        // No limit is over the top speed.
        Pace::new(self.odometer.at(now), speed, Speed(lesser((speed + DRIVE.accelerate).0, self.limit.0)))
    }

    /// Whether there is more to do than choosing a speed. Off the map, the horizon is zero.
    #[inline(always)]
    pub(super) fn has_business(&self, pace: Pace, now: Tick) -> bool {
        (pace.here >= self.horizon) | self.would_ask(pace, now) | self.nears_others(pace)
    }

    #[inline(always)]
    pub(super) fn would_ask(&self, pace: Pace, now: Tick) -> bool {
        (self.ask_at <= short(now)) & (pace.reach > self.grant)
    }

    #[inline(always)]
    fn nears_others(&self, pace: Pace) -> bool {
        pace.reach + pace.wish.over(REACTION) > self.others
    }

    /// The fastest speed that keeps clear of everything ahead.
    #[inline(always)]
    fn decide(&self, Pace { here, speed, wish, .. }: Pace, clear: Length) -> Speed {
        let creeping = lesser(greater((clear - here).0, 0), CREEP.0.into()) as u32;
        let following = greater(braking::following(clear - here).0, creeping);
        let safe = lesser(following, braking::stopping(self.aim - here).0);
        Speed(greater(lesser(wish.0, safe), DRIVE.slowest(speed).0))
    }

    /// For how many more ticks it is sure to cruise, or to speed up, as it does in this one.
    #[inline(always)]
    fn ticks_unchanged(&self, pace: Pace, clear: Length) -> u32 {
        let speed = pace.speed + Speed(self.odometer.gain() as u32);
        let ramping = lesser(RAMP, self.limit.0.saturating_sub(speed.0) / DRIVE.accelerate.0);
        let most = select_unpredictable(speed == pace.speed, u32::MAX, ramping);
        let top = Speed(lesser((speed + DRIVE.accelerate * RAMP).0, self.limit.0));
        let spare = Length(lesser(self.aim.0, (clear - top.over(REACTION)).0)) - braking::distance(top);
        let way = Length(lesser(spare.0, (self.horizon - Length(1)).0)) - pace.here;
        lesser(most, lesser(greater(way.0, 0), u32::MAX.into()) as u32 / top.0.max(1))
    }
}

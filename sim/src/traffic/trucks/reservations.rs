//! Who may go on next: road rules 2 to 5. A truck gets every link up to its next lane, and a slot there, in one step.

use super::*;
use crate::level::Role;
use crate::network::Relation;
use crate::network::roads::{Digest, Usage};
use crate::traffic::Scope;

/// After this long, a waiting truck goes before later ones.
const PATIENCE: u32 = Tick::seconds(20).0 as u32;
/// How long a [`Turn`] lasts.
const TURN: u32 = Tick::seconds(20).0 as u32;
/// How soon to ask again after a refusal whose end nothing announces.
pub(super) const RETRY: u32 = Tick::seconds(1).0 as u32;

/// Why a truck is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::traffic) enum Obstacle {
    /// This truck, ahead of it in its lane, has to reserve first.
    Ahead(TruckId),
    /// This truck holds a path that conflicts with its own.
    Conflict(TruckId),
    Train,
    /// This lane has no free slot.
    Full(SegmentId),
    /// Taking this lane's last slot would close a cycle of full lanes.
    Cycle(SegmentId),
    /// This truck has waited longer.
    Priority(TruckId),
}

impl Trip {
    /// The lane that it counts in.
    pub(super) fn lane(&self) -> Option<SegmentId> {
        (1..self.route.len()).contains(&self.granted).then(|| self.route[self.granted - 1])
    }

    pub(super) fn request(&self) -> &[SegmentId] {
        &self.route[self.granted..self.wanted]
    }

    pub(super) fn look_ahead(&mut self, network: &Network) {
        let lane =
            (self.granted..self.route.len()).find(|&index| network.roads.digest(self.route[index]).usage.slots() > 0);
        self.wanted = lane.map_or(self.route.len(), |index| index + 1);
        self.next_lane = lane.map(|index| self.route[index]);
    }
}

impl Trucks {
    /// The first truck that counts in a lane.
    pub(super) fn front(&self, network: &Network, lane: SegmentId) -> Option<TruckId> {
        let holds = &self.spot(network, lane).holds;
        holds.get(holds.len() - usize::from(self.loads[lane].counted)).map(|hold| hold.truck)
    }

    /// Whether every slot of a lane has a truck that counts there.
    pub(super) fn is_stuffed(&self, network: &Network, lane: SegmentId) -> bool {
        self.loads[lane].is_full && usize::from(self.loads[lane].counted) == self.spot(network, lane).holds.len()
    }

    /// Grants a truck's request, or has it wait.
    #[inline(never)]
    pub(super) fn ask(&mut self, scope: &mut Scope, id: TruckId) {
        match self.obstacle(scope.network, scope.now, id) {
            None => self.grant(scope, id),
            Some(obstacle) => self.refuse(scope, id, obstacle),
        }
    }

    pub(in crate::traffic) fn obstacle(&self, network: &Network, now: Tick, id: TruckId) -> Option<Obstacle> {
        let trip = &self.trips[id];
        if let Some(front) = trip.lane().and_then(|lane| self.front(network, lane)).filter(|&front| front != id) {
            return Some(Obstacle::Ahead(front));
        }
        self.lack_of_room(network, id).or_else(|| self.conflict(network, id)).or_else(|| self.senior(network, now, id))
    }

    fn lack_of_room(&self, network: &Network, id: TruckId) -> Option<Obstacle> {
        let (trip, lane) = (&self.trips[id], self.trips[id].next_lane?);
        if self.loads[lane].is_full {
            return Some(Obstacle::Full(lane));
        }
        let fills =
            self.loads[lane].counted + 1 == network.roads.digest(lane).usage.slots() && trip.lane() != Some(lane);
        let wish = || self.trips[self.front(network, lane)?].next_lane;
        (fills && self.full_lanes_lead(network, wish(), lane, trip.lane())).then_some(Obstacle::Cycle(lane))
    }

    /// Whether the wishes of front trucks lead from `start` to `goal` through full lanes only. `spared` is about to
    /// lose a truck. The walk ends, because there is no cycle of full lanes yet.
    pub(super) fn full_lanes_lead(
        &self,
        network: &Network,
        start: Option<SegmentId>,
        goal: SegmentId,
        spared: Option<SegmentId>,
    ) -> bool {
        let onward = |&lane: &SegmentId| {
            let is_full = self.is_stuffed(network, lane) && Some(lane) != spared;
            self.trips[is_full.then(|| self.front(network, lane))??].next_lane
        };
        std::iter::successors(start, onward).take(self.trips.values().len()).any(|lane| lane == goal)
    }

    fn conflict(&self, network: &Network, id: TruckId) -> Option<Obstacle> {
        self.trips[id].request().iter().find_map(|&segment| {
            let segment = network.roads.digest(segment);
            let Usage::Link { zone, row, .. } = segment.usage else { return None };
            let (spot, relations) = (&self.spots[zone], network.roads.relations(row));
            // A truck appears whole in its depot, so the one before must be out.
            let blocks = |hold: &&Hold| {
                hold.truck != id
                    && (relations[usize::from(hold.place)] == Relation::Conflicts || segment.role == Role::Source)
            };
            let holder = spot.holds.iter().find(blocks).map(|hold| Obstacle::Conflict(hold.truck));
            if spot.trains > 0 { Some(Obstacle::Train) } else { holder }
        })
    }

    /// A truck that has run out of patience, could go, and wants a conflicting path or the slot.
    fn senior(&self, network: &Network, now: Tick, id: TruckId) -> Option<Obstacle> {
        let trip = &self.trips[id];
        let rank = (short(trip.refused_since.unwrap_or(now)), id);
        let goes_first = |waiter: &&Waiter| {
            waiter.since + PATIENCE <= short(now)
                && (waiter.since, waiter.truck) < rank
                && self.lack_of_room(network, waiter.truck).is_none()
                && self.conflict(network, waiter.truck) != Some(Obstacle::Train)
        };
        let senior = trip.request().iter().find_map(|&segment| match network.roads.digest(segment).usage {
            Usage::Link { zone, row, .. } => {
                let (Spot { waiters, turn, .. }, relations) = (&self.spots[zone], network.roads.relations(row));
                let rivals = waiters.iter().filter(|waiter| !turn.outranks(waiter.since, now));
                rivals.filter(|waiter| relations[usize::from(waiter.place)] == Relation::Conflicts).find(goes_first)
            }
            Usage::Queue { lane, slots } => {
                let spot = &self.spots[lane];
                spot.waiters.iter().filter(goes_first).nth(usize::from(slots) - spot.holds.len() - 1)
            }
        });
        senior.map(|waiter| Obstacle::Priority(waiter.truck))
    }

    pub(super) fn refuse(&mut self, scope: &Scope, id: TruckId, obstacle: Obstacle) {
        let unannounced = matches!(obstacle, Obstacle::Cycle(_) | Obstacle::Priority(_));
        self.motions[id].ask_at = if unannounced { short(scope.now) + RETRY } else { NEVER };
        let trip = &mut self.trips[id];
        if trip.refused_since.is_none() && !matches!(obstacle, Obstacle::Ahead(_)) {
            trip.refused_since = Some(scope.now);
            for &segment in trip.request() {
                let (spot, place) = scope.network.roads.digest(segment).usage.spot();
                self.spots[spot].waiters.push(Waiter { truck: id, place, since: short(scope.now) });
            }
        }
    }

    pub(super) fn stop_waiting(&mut self, network: &Network, id: TruckId) {
        if self.trips[id].refused_since.take().is_some() {
            for &segment in self.trips[id].request() {
                self.spots[network.roads.spot(segment)].waiters.retain(|waiter| waiter.truck != id);
            }
        }
    }

    pub(super) fn grant(&mut self, scope: &mut Scope, id: TruckId) {
        let Scope { network, now, .. } = *scope;
        self.take_turn(network, now, id);
        self.stop_waiting(network, id);
        if let Some(lane) = self.trips[id].lane() {
            self.loads[lane].counted -= 1;
            if let Some(front) = self.front(network, lane) {
                self.invite(front, now);
            }
        }
        for index in self.trips[id].granted..self.trips[id].wanted {
            self.hold(network, id, self.trips[id].route[index]);
        }

        let (trip, motion) = (&mut self.trips[id], &mut self.motions[id]);
        let last_id = trip.route[trip.wanted - 1];
        let last = network.roads.digest(last_id);
        trip.granted = trip.wanted;
        trip.stopping = last.role == Role::Bay;
        scope.journal.change(trip.entity, GRANTED_X, trip.granted_cell.x.into(), last.end.x.into());
        scope.journal.change(trip.entity, GRANTED_Y, trip.granted_cell.y.into(), last.end.y.into());
        trip.granted_cell = last.end;
        let drives_out = last.role == Role::Sink && network.is_portal(network.roads[last_id].object());
        motion.grant = if drives_out { Length::FAR } else { trip.granted_end };
        let is_front = trip.lane().is_some_and(|lane| self.loads[lane].counted == 1);
        motion.ask_at = if is_front && !trip.stopping { short(now) } else { NEVER };
        trip.look_ahead(network);
        let here = motion.odometer.at(now);
        self.look_out(id, here);
    }

    fn take_turn(&mut self, network: &Network, now: Tick, id: TruckId) {
        let trip = &self.trips[id];
        let Some(since) = trip.refused_since.map(short).filter(|since| since + PATIENCE <= short(now)) else { return };
        for &segment in trip.request() {
            let turn = &mut self.spots[network.roads.spot(segment)].turn;
            if !turn.outranks(since, now) {
                *turn = Turn { since, until: short(now) + TURN };
            }
        }
    }

    fn hold(&mut self, network: &Network, id: TruckId, segment_id: SegmentId) {
        let segment = network.roads.digest(segment_id);
        let start = self.trips[id].granted_end;
        self.find_leaders(network, id, segment_id, start);

        let (spot, place) = segment.usage.spot();
        let holds = &mut self.spots[spot].holds;
        holds.push(Hold { start, truck: id, place, metres: (segment.length.0 / 1000) as u16 });
        if let Usage::Queue { slots, .. } = segment.usage {
            self.loads[segment_id].counted += 1;
            self.loads[segment_id].is_full = holds.len() >= slots.into();
        }

        let trip = &mut self.trips[id];
        let limits = match segment.limit {
            Some(limit) => &[(segment.length, limit)],
            None => &network.roads[segment_id].limits[..],
        };
        let mut from = start;
        for &(end, limit) in limits {
            trip.limits.push(from, start + end + TRUCK_LENGTH, limit);
            from = start + end;
        }
        trip.granted_end += segment.length;
        trip.due_time += u64::from(segment.fine_ticks);
    }

    /// Has a truck follow whoever is last on a segment that it enters at `start`, and on each other branch of a fork.
    fn find_leaders(&mut self, network: &Network, id: TruckId, segment_id: SegmentId, start: Length) {
        let &Digest { usage, length, .. } = network.roads.digest(segment_id);
        let holds = &self.spots[usage.spot().0].holds[..];
        let mut follow = |hold: &Hold, length: Length| {
            if hold.truck != id {
                let (truck, serial) = (hold.truck, self.motions[hold.truck].serial);
                let (offset, until) = (start - hold.start - SLOT, hold.start + length + SLOT);
                Leader { truck, serial, offset, until }.join(&mut self.leaders[id]);
                self.motions[id].others = Length::ZERO;
            }
        };
        let Usage::Link { row, .. } = usage else {
            return holds.last().into_iter().for_each(|last| follow(last, length));
        };
        for (index, hold) in holds.iter().enumerate() {
            let is_last_on_its_link = || holds[index + 1..].iter().all(|later| later.place != hold.place);
            if network.roads.relations(row)[usize::from(hold.place)] == Relation::Follows && is_last_on_its_link() {
                follow(hold, Length::metres(hold.metres.into()));
            }
        }
    }

    /// Gives up the rearmost segment that a truck holds, and invites those that waited for it.
    pub(super) fn free_tail(&mut self, scope: &Scope, id: TruckId) {
        let (roads, trip) = (&scope.network.roads, &mut self.trips[id]);
        let segment = trip.route[trip.tail];
        trip.tail += 1;
        trip.tail_end += trip.route.get(trip.tail).map_or(Length::FAR, |&next| roads.digest(next).length);
        self.loads[segment].booked -= 1;
        self.loads[segment].is_full = false;

        let usage = roads.digest(segment).usage;
        let (spot_id, place) = usage.spot();
        let spot = &mut self.spots[spot_id];
        let held = spot.holds.iter().position(|hold| hold.truck == id && hold.place == place);
        spot.holds.remove(held.expect("a truck holds what is under it"));
        spot.last_left = short(scope.now);
        for index in 0..spot.waiters.len() {
            let waiter = self.spots[spot_id].waiters[index];
            let concerned = match usage {
                Usage::Link { row, .. } => roads.relations(row)[usize::from(waiter.place)] != Relation::Apart,
                Usage::Queue { .. } => true,
            };
            if concerned {
                self.invite(waiter.truck, scope.now);
            }
        }
    }

    /// Closes a level crossing to trucks that have not reserved it yet.
    pub fn claim_crossing(&mut self, zone: SpotId) {
        self.spots[zone].trains += 1;
    }

    pub fn open_crossing(&mut self, zone: SpotId, now: Tick) {
        self.spots[zone].trains -= 1;
        for waiter in self.spots[zone].waiters.clone() {
            self.invite(waiter.truck, now);
        }
    }

    pub fn truck_on_crossing(&self, zone: SpotId) -> Option<TruckId> {
        self.spots[zone].holds.first().map(|hold| hold.truck)
    }
}

impl Turn {
    fn outranks(self, since: u32, now: Tick) -> bool {
        short(now) < self.until && self.since <= since
    }
}

impl Leader {
    fn join(self, leaders: &mut SmallVec<[Leader; 3]>) {
        let same = |old: &&mut Leader| (old.truck, old.serial, old.offset) == (self.truck, self.serial, self.offset);
        match leaders.iter_mut().find(same) {
            Some(old) => old.until = old.until.max(self.until),
            None => leaders.push(self),
        }
    }
}

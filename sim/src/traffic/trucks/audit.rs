//! Checks the road rules from the trucks' positions, without trusting the tables that driving keeps.

use super::*;
use crate::network::Relation;
use crate::network::roads::Usage;
use crate::observe::Violation;

/// A truck's claim on a segment, with its body measured from that segment's start.
struct Presence {
    spot: SpotId,
    place: u16,
    segment: SegmentId,
    truck: TruckId,
    front: Length,
}

impl Trucks {
    pub fn audit(&self, network: &Network, now: Tick) -> Result<(), Violation> {
        let mut presences = Vec::new();
        for id in self.on_map() {
            self.audit_motion(id, now)?;
            self.audit_route(network, id, now, &mut presences)?;
        }
        presences.sort_unstable_by_key(|presence| (presence.spot, presence.place, presence.front));
        presences.chunk_by(|a, b| a.spot == b.spot).try_for_each(|spot| self.audit_spot(network, now, spot))
    }

    fn audit_motion(&self, id: TruckId, now: Tick) -> Result<(), Violation> {
        let motion = &self.motions[id];
        let (pace, gain, who) = (motion.pace(now), motion.odometer.gain(), || self.entity(id).to_string());
        let (here, speed) = (pace.here, pace.speed);
        let stops_in_time = here + DRIVE.stopping(DRIVE.slowest(speed)) <= motion.grant;
        Violation::unless(stops_in_time, now, "a vehicle can stop within its grant", who)?;
        let is_smooth = (-(DRIVE.brake.0 as i32)..=DRIVE.accelerate.0 as i32).contains(&gain);
        Violation::unless(is_smooth, now, "speed changes within the vehicle's limits", who)?;

        let room = |leader: &Leader| leader.room_behind(&self.motions, now);
        let is_clear = self.leaders[id].iter().all(|leader| room(&motion.leader).min(motion.others) <= room(leader));
        Violation::unless(is_clear, now, "the room behind a leader never shrinks", who)?;

        let sleeps = self.due[id] > short(now);
        let goes_on = || speed.0.checked_add_signed(gain) == Some(self.choice(id, now).0);
        let is_steady = || here < motion.horizon && !motion.would_ask(pace, now) && goes_on();
        Violation::unless(!sleeps || is_steady(), now, "a sleeping truck has nothing to decide", who)
    }

    fn audit_route(
        &self,
        network: &Network,
        id: TruckId,
        now: Tick,
        presences: &mut Vec<Presence>,
    ) -> Result<(), Violation> {
        let (trip, roads, who) = (&self.trips[id], &network.roads, || self.entity(id).to_string());
        let near = &trip.route[trip.tail..trip.wanted];
        let is_joined = near.windows(2).all(|pair| roads[pair[0]].next.contains(&pair[1]));
        let is_allowed = near.iter().all(|&segment| roads[segment].is_open_to(trip.fleet));
        Violation::unless(is_joined && is_allowed, now, "a truck follows the links that are open to it", who)?;

        let here = self.motions[id].odometer.at(now);
        let mut start = trip.tail_end - roads[near[0]].length;
        Violation::unless(start + TRUCK_LENGTH <= here, now, "a truck holds what is under it", who)?;
        for &segment in &trip.route[trip.tail..trip.granted] {
            let (spot, place) = roads[segment].usage.spot();
            presences.push(Presence { spot, place, segment, truck: id, front: here - start });
            start += roads[segment].length;
        }
        Violation::unless(start == trip.granted_end, now, "a truck holds what is under it", who)
    }

    fn audit_spot(&self, network: &Network, now: Tick, present: &[Presence]) -> Result<(), Violation> {
        let (id, spot) = (present[0].segment, &self.spots[present[0].spot]);
        let place = || network[network.roads[id].object()].name.to_string();
        let both = |a: &Presence, b: &Presence| {
            format!("{} and {} on {}", self.entity(a.truck), self.entity(b.truck), place())
        };
        Violation::unless(spot.holds.len() == present.len(), now, "holds match the trucks' routes", place)?;
        for [a, b] in present.array_windows().filter(|[a, b]| a.segment == b.segment && a.truck != b.truck) {
            Violation::unless(a.front + TRUCK_LENGTH <= b.front, now, "vehicles never overlap", || both(a, b))?;
        }
        if let Usage::Queue { slots, .. } = network.roads[id].usage {
            Violation::unless(present.len() <= slots.into(), now, "a lane has a slot for each truck", place)?;
            let is_known = self.loads[id].is_full == (present.len() == usize::from(slots));
            Violation::unless(is_known, now, "holds match the trucks' routes", place)?;
            let wish = self
                .front(network, id)
                .filter(|_| self.is_stuffed(network, id))
                .and_then(|front| self.trips[front].next_lane);
            return Violation::unless(
                !self.full_lanes_lead(network, wish, id, None),
                now,
                "no cycle of full lanes",
                place,
            );
        }
        for (index, a) in present.iter().enumerate() {
            let Usage::Link { row, .. } = network.roads[a.segment].usage else { continue };
            let relations = network.roads.relations(row);
            for b in present[..index].iter().filter(|b| b.truck != a.truck) {
                let is_safe = match relations[usize::from(b.place)] {
                    Relation::Apart => true,
                    Relation::Follows => {
                        let (behind, ahead) = if a.front < b.front { (a, b) } else { (b, a) };
                        let clear_at = ahead.front - TRUCK_LENGTH;
                        behind.front <= clear_at || clear_at >= network.roads[ahead.segment].length
                    }
                    Relation::Conflicts => false,
                };
                Violation::unless(is_safe, now, "vehicles never share a conflict", || both(a, b))?;
            }
        }
        Ok(())
    }
}

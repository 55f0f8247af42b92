//! The invariants of containers, cranes and reservations, each worked out from scratch.

use super::Dispatch;
use super::booking::Booking;
use super::lifts::{End, Step};
use super::trips::{Work, is_last_at_its_stop};
use crate::cargo::{ContainerId, Place};
use crate::observe::{Observation, Violation};
use crate::traffic::{Traffic, VehicleId};
use crate::units::Tick;

impl Dispatch {
    pub(crate) fn observe(&self, now: Tick, state: &mut Vec<Observation>) {
        state.extend(self.ledger.iter().map(|(_, container)| container.observe()));
        state.extend(self.calls.iter().map(|(_, call)| call.observe()));
        state.extend(self.errands.iter().map(|(_, errand)| errand.observe()));
        self.observe_cranes(now, state);
    }

    pub(crate) fn observe_cranes(&self, now: Tick, state: &mut Vec<Observation>) {
        for (_, runway) in self.site.runways.iter() {
            state.extend((0..runway.cranes.len()).map(|index| runway.observe(index, now)));
        }
    }

    pub(crate) fn audit(&self, now: Tick, traffic: &Traffic) -> Result<(), Violation> {
        self.audit_ledger(now, traffic)?;
        self.audit_bookings(now)?;
        self.audit_reservations(now)?;
        for (_, runway) in self.site.runways.iter() {
            let name = || runway.origin.name.to_string();
            Violation::unless(runway.gantries.are_apart(now), now, "cranes keep apart and on their path", name)?;
            let uses_area = |end| matches!(end, End::Area(..));
            let mut tasks = runway.cranes.iter().filter_map(|crane| Some(crane.lift.as_ref()?.task));
            let all_do = tasks.all(|task| uses_area(task.from) || uses_area(task.to));
            Violation::unless(all_do, now, "no crane moves a container from vehicle to vehicle", name)?;
        }
        Ok(())
    }

    /// Every container that something holds, and the place that this makes it.
    fn holdings(&self, traffic: &Traffic) -> Vec<(ContainerId, Place)> {
        let mut held = Vec::with_capacity(self.ledger.count());
        for (id, area) in self.site.areas.iter() {
            for pile in area.stacks.piles() {
                held.extend(
                    area.stacks.contents(pile.spot).map(|container| (container, Place::Stacked(id, pile.spot))),
                );
            }
        }
        for (_, call) in self.calls.iter() {
            let aboard = call.inbound.everything().chain(call.outbound.everything());
            held.extend(aboard.map(|(container, _)| (container, Place::With(call.entity))));
        }
        for (_, errand) in self.errands.iter().filter(|(_, errand)| !errand.is_sent) {
            held.extend(errand.brings.map(|container| (container, Place::With(errand.entity))));
        }
        for (&truck, trip) in &self.trips {
            let holder =
                trip.errand.map_or(traffic.entity(VehicleId::Truck(truck)), |errand| self.errands[errand].entity);
            held.extend(trip.load.map(|container| (container, Place::With(holder))));
        }
        for (_, runway) in self.site.runways.iter() {
            for (index, crane) in runway.cranes.iter().enumerate() {
                let laden = crane.lift.as_ref().filter(|lift| lift.is_laden());
                held.extend(laden.map(|lift| (lift.task.container, Place::With(runway.entity(index)))));
            }
        }
        held
    }

    fn audit_ledger(&self, now: Tick, traffic: &Traffic) -> Result<(), Violation> {
        let mut held = self.holdings(traffic);
        held.sort_unstable_by_key(|(container, _)| *container);
        let agrees = held.iter().copied().eq(self.ledger.iter().map(|(id, container)| (id, container.place)));
        Violation::unless(agrees, now, "each container is in one place, and the ledger says which", || {
            format!("{} are held, and {} are in the ledger", held.len(), self.ledger.count())
        })?;
        let in_port = self.ledger.iter().filter(|(id, _)| self.papers[*id].entered.is_some()).count() as u64;
        let (arrived, delivered) = (self.tally.arrived, self.tally.delivered);
        Violation::unless(arrived == delivered + in_port, now, "containers are conserved", || {
            format!("{arrived} arrived, {delivered} were delivered and {in_port} are in port")
        })?;
        Violation::unless(self.tally.misdelivered == 0, now, "a container leaves only for its destination", || {
            format!("{} did not", self.tally.misdelivered)
        })
    }

    fn audit_bookings(&self, now: Tick) -> Result<(), Violation> {
        for (id, container) in self.ledger.iter() {
            let is_known = match self.papers[id].booking {
                Booking::Inbound { .. } | Booking::Outbound => {
                    matches!(container.place, Place::With(_)) || self.papers[id].order.is_some()
                }
                Booking::Open => self.timetable.destinations[container.destination].pool.contains(&self.pool_entry(id)),
                Booking::Line(line) => self.timetable.lines[line].has_visitor_to_come(),
                Booking::Call(call) => self.calls.get(call).is_some_and(|call| call.booked.contains(&id)),
                Booking::Errand(errand) => self.errands.get(errand).is_some_and(|errand| errand.fetches == Some(id)),
            };
            Violation::unless(is_known, now, "a container's booking is known to its visitor", || {
                container.entity().to_string()
            })?;
        }
        Ok(())
    }

    fn audit_reservations(&self, now: Tick) -> Result<(), Violation> {
        let legs = || self.trips.values().flat_map(|trip| (0..trip.legs.len()).map(move |index| (trip, index)));
        let mut reserved: Vec<_> = legs()
            .filter_map(|(trip, index)| match trip.legs[index].work {
                Work::Drop(size) => Some((trip.legs[index].area, size)),
                Work::Fetch(_) => None,
            })
            .collect();
        for lift in
            self.site.runways.iter().flat_map(|(_, runway)| &runway.cranes).filter_map(|crane| crane.lift.as_ref())
        {
            // Until it is lifted, a container that is dug out still has its place, and a truck's has its reservation.
            let is_fetching = lift.end == 0
                && lift.step != Step::Raise
                && !lift.task.digs
                && !matches!(lift.task.from, End::Truck(_));
            if let (End::Area(area, _), true) = (lift.task.to, lift.is_laden() || is_fetching) {
                reserved.push((area, self.ledger[lift.task.container].size));
            }
        }
        for (id, area) in self.site.areas.iter() {
            let wanted = crate::level::Size::ALL
                .map(|size| reserved.iter().filter(|entry| **entry == (id, size)).count() as u32);
            let is_sound =
                area.stacks.reserved() == wanted && area.stacks.is_sound(|container| self.ledger[container].size);
            Violation::unless(
                is_sound,
                now,
                "stacks hold one size, with room for what is reserved and for digging",
                || area.origin.name.to_string(),
            )?;
        }
        for (id, stop) in self.site.stops.iter() {
            let sent = legs()
                .filter(|(trip, index)| trip.legs[*index].stop == id && is_last_at_its_stop(&trip.legs, *index))
                .count() as u32;
            Violation::unless(
                sent == stop.bay.sent && sent <= stop.bay.room,
                now,
                "no more trucks are sent to a bay than it holds",
                || stop.origin.name.to_string(),
            )?;
        }
        Ok(())
    }
}

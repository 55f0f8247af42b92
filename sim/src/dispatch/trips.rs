//! A truck's way through the loading areas, for local and outside trucks alike, and what is reserved for it.

use smallvec::SmallVec;

use super::errands::ErrandId;
use super::site::StopId;
use super::{Context, Dispatch};
use crate::cargo::{AreaId, ContainerId};
use crate::lanes::Fleet;
use crate::level::Size;
use crate::network::ObjectId;
use crate::traffic::{TruckId, VehicleId};
use crate::units::Tick;

#[derive(Clone, Debug)]
pub(super) struct Trip {
    /// `None` for a local truck.
    pub errand: Option<ErrandId>,
    /// What is left to do. With nothing, it is on its way off the road.
    pub legs: SmallVec<[Leg; 2]>,
    pub load: Option<ContainerId>,
    pub activity: Activity,
    pub since: Tick,
    /// A crane is lifting a container onto or off it.
    pub is_served: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    OffMap,
    Empty,
    Laden,
    UnderCrane,
}

/// One stop of a trip. It holds a place in the bay, and either its container or room for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    pub stop: StopId,
    pub area: AreaId,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Fetch(ContainerId),
    Drop(Size),
}

impl Dispatch {
    /// The loading areas to drive to, leaving out the one that the truck `stands` in. Two legs may share a stop.
    pub(super) fn stops_of(&self, legs: &[Leg], stands: Option<StopId>) -> SmallVec<[ObjectId; 2]> {
        let ahead = legs.iter().skip_while(|leg| Some(leg.stop) == stands);
        let mut stops: SmallVec<[ObjectId; 2]> = ahead.map(|leg| self.site.stops[leg.stop].origin.id).collect();
        stops.dedup();
        stops
    }

    pub(super) fn send_truck(&mut self, cx: &mut Context, errand: Option<ErrandId>, legs: &[Leg]) -> Option<TruckId> {
        let fleet = if errand.is_some() { Fleet::Outside } else { Fleet::Local };
        let truck = cx.traffic.send_truck(cx.scope, fleet, &self.stops_of(legs, None))?;
        let load = errand.and_then(|errand| self.errands[errand].brings);
        let trip =
            Trip { errand, legs: SmallVec::new(), load, activity: Activity::OffMap, since: cx.now(), is_served: false };
        self.trips.insert(truck, trip);
        self.local_trucks += u32::from(errand.is_none());
        self.give_legs(truck, legs);
        Some(truck)
    }

    pub(super) fn give_legs(&mut self, truck: TruckId, legs: &[Leg]) {
        for (index, leg) in legs.iter().enumerate() {
            self.site.stops[leg.stop].bay.sent += u32::from(is_last_at_its_stop(legs, index));
            if let Work::Drop(size) = leg.work {
                self.site.areas[leg.area].stacks.reserve(size);
            }
        }
        self.trip_mut(truck).legs = legs.into();
    }

    pub(super) fn trip_mut(&mut self, truck: TruckId) -> &mut Trip {
        self.trips.get_mut(&truck).expect("dispatch only hears of its own trucks")
    }

    fn set_activity(&mut self, now: Tick, truck: TruckId, activity: Activity) {
        let trip = self.trip_mut(truck);
        let (before, time) =
            (std::mem::replace(&mut trip.activity, activity), now - std::mem::replace(&mut trip.since, now));
        if trip.errand.is_none() {
            self.tally.truck_time[before as usize] += time;
        }
    }

    fn drive_on(&mut self, now: Tick, truck: TruckId) {
        let activity = if self.trips[&truck].load.is_some() { Activity::Laden } else { Activity::Empty };
        self.set_activity(now, truck, activity);
    }

    pub(super) fn truck_entered(&mut self, now: Tick, truck: TruckId) {
        self.drive_on(now, truck);
        if let Some(errand) = self.trips[&truck].errand {
            self.errand_entered(now, errand);
        }
    }

    pub(super) fn truck_arrived(&mut self, now: Tick, truck: TruckId) {
        self.set_activity(now, truck, Activity::UnderCrane);
        let stop = self.trips[&truck].legs[0].stop;
        self.site.stops[stop].bay.standing = Some(truck);
        self.stir_stop(stop);
    }

    /// The crane has done what the truck stopped for. A local truck with nothing left looks for another job.
    pub(super) fn finish_leg(&mut self, cx: &mut Context, truck: TruckId) {
        let trip = self.trip_mut(truck);
        let leaves_bay = is_last_at_its_stop(&trip.legs, 0);
        let stop = trip.legs.remove(0).stop;
        trip.is_served = false;
        let is_spare = trip.legs.is_empty() && trip.errand.is_none();
        self.site.stops[stop].bay.sent -= u32::from(leaves_bay);
        self.stir_hauling();
        if is_spare && !self.find_next_job(cx, truck, stop) {
            self.homebound.push((truck, stop));
        }
        if self.trips[&truck].legs.first().is_some_and(|leg| leg.stop == stop) {
            return self.stir_stop(stop);
        }
        self.site.stops[stop].bay.standing = None;
        self.drive_on(cx.now(), truck);
        cx.traffic.release(cx.scope, VehicleId::Truck(truck));
    }

    pub(super) fn truck_gone(&mut self, cx: &mut Context, truck: TruckId) {
        self.set_activity(cx.now(), truck, Activity::OffMap);
        if let Some(errand) = self.forget_truck(truck).errand {
            self.errand_gone(cx, errand);
        }
    }

    /// A truck that never set out gives back what was reserved for it.
    pub(super) fn truck_cancelled(&mut self, cx: &mut Context, truck: TruckId) {
        let trip = self.forget_truck(truck);
        for (index, leg) in trip.legs.iter().enumerate() {
            self.site.stops[leg.stop].bay.sent -= u32::from(is_last_at_its_stop(&trip.legs, index));
            match leg.work {
                Work::Fetch(container) => self.end_order(container),
                Work::Drop(size) => self.site.areas[leg.area].stacks.unreserve(size),
            }
            self.stir_area(leg.area);
        }
        if let Some(errand) = trip.errand {
            self.set_sent(cx, errand, false);
            self.line_up(cx, errand);
        }
    }

    fn forget_truck(&mut self, truck: TruckId) -> Trip {
        let trip = self.trips.remove(&truck).expect("dispatch only hears of its own trucks");
        if trip.errand.is_none() {
            self.local_trucks -= 1;
            self.homebound.retain(|(other, _)| *other != truck);
            self.stir_hauling();
        }
        trip
    }
}

/// A truck takes one place in a bay, however many legs it has there.
pub(super) fn is_last_at_its_stop(legs: &[Leg], index: usize) -> bool {
    legs.get(index + 1).is_none_or(|next| next.stop != legs[index].stop)
}

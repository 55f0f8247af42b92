//! What holds things up: for one idle crane, and summed over every visitor's waiting to find the bottleneck.

use super::calls::{Call, CallId, Stage};
use super::goals::{Claim, Goal};
use super::runway::Runway;
use super::site::{Stop, StopId};
use super::{Bottleneck, Dispatch, REVIEW_EVERY, Resource};
use crate::cargo::AreaId;
use crate::level::{Mode, Settings};
use crate::units::Tick;

impl Dispatch {
    pub(crate) fn bottleneck(&self) -> Option<Bottleneck> {
        let mut waits: Vec<_> =
            Resource::ALL.into_iter().zip(self.tally.held_up).filter(|(_, time)| *time > Tick::ZERO).collect();
        waits.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        (!waits.is_empty()).then_some(Bottleneck { waits })
    }

    /// Charges the last review period of every visitor that is due and not done. One at a stop is charged crane by
    /// crane, and one that queues for a stop is charged like the visitors that occupy its stops.
    pub(super) fn charge_waiting(&mut self, settings: &Settings) {
        let mut charges = Vec::new();
        let queueing = self.queue.iter().map(|(.., id)| &self.calls[*id]).filter(|call| call.stage == Stage::Waiting);
        let mut queues = vec![0.0; self.site.stops.bound()];
        for call in queueing {
            let stops = &self.timetable.lines[call.line].stops;
            let taken = stops.iter().filter(|&&stop| self.site.stops[stop].present.is_some());
            match taken.clone().count() {
                0 => charges.push((if stops.is_empty() { Resource::Layout } else { Resource::YardRoom }, 1.0)),
                count => taken.for_each(|&stop| queues[crate::ids::Id::index(stop)] += 1.0 / count as f64),
            }
        }
        for (id, stop) in self.site.stops.iter() {
            let Some(call) = stop.present else { continue };
            let (visitors, (busy, idle)) = (1.0 + queues[crate::ids::Id::index(id)], self.crew(stop, call));
            let own = if stop.mode == Mode::Water { Resource::QuayCranes } else { Resource::RailCranes };
            let held_up = match self.calls[call].stage {
                Stage::AtStop if self.is_blocked(call, id) => 1.0,
                Stage::AtStop => f64::from(idle.max(u32::from(busy == 0))) / f64::from((busy + idle).max(1)),
                _ => 0.0,
            };
            charges.push((own, visitors * (1.0 - held_up)));
            if held_up > 0.0 {
                charges.push((self.what_holds_up(settings, call, id).unwrap_or(own), visitors * held_up));
                self.tally.crane_waiting += REVIEW_EVERY * idle.into();
            }
        }
        let at_gate: usize = self.gate.values().map(|queue| queue.len()).sum();
        let fetching = (self.tally.trucks_outside - self.tally.early_trucks).saturating_sub(at_gate as u64);
        charges.push((Resource::LateCargo, self.tally.early_trucks as f64));
        charges.push((Resource::YardCranes, fetching as f64));
        charges.extend(
            self.gate
                .iter()
                .map(|(&exit, queue)| (self.what_holds_up_gate(&self.site.exits[exit].stops), queue.len() as f64)),
        );
        for (resource, visitors) in charges {
            self.tally.held_up[resource as usize] += Tick((REVIEW_EVERY.0 as f64 * visitors) as u64);
        }
    }

    pub(super) fn has_stuck_visitor(&self, now: Tick) -> bool {
        let is_long_ago = |time| now.since(time) >= Tick::minutes(10);
        let is_stuck = |call: &Call| match call.stage {
            Stage::AtStop => call.moves_left() > 0 && is_long_ago(call.last_move),
            stage => stage == Stage::Waiting && call.is_back,
        };
        self.calls.iter().any(|(_, call)| is_stuck(call))
            || self.errands.iter().any(|(_, errand)| !errand.is_sent && is_long_ago(errand.due))
    }

    /// The cranes at a stop that are lifting, and those that stand by it idle.
    fn crew(&self, stop: &Stop, call: CallId) -> (u32, u32) {
        let (mut busy, mut idle) = (0, 0);
        for runway in stop.runways.iter().map(|&id| &self.site.runways[id]) {
            let liners = runway.stops.iter().filter(|&&stop| self.site.stops[stop].mode != Mode::Road).count() as u32;
            let waiting = runway.idle().count() as u32;
            busy += (runway.manned().count() as u32 - waiting).div_ceil(liners);
            idle += waiting / liners;
        }
        (busy.max(self.calls[call].lifts), idle)
    }

    /// Whether a call has containers to land and most aprons are full. Its cranes may still look busy, on the long way
    /// to the last free slots, but they land no more than is cleared.
    fn is_blocked(&self, id: CallId, stop: StopId) -> bool {
        let areas = &self.site.stops[stop].areas;
        let with_room = areas.iter().filter(|&&area| self.site.areas[area].admitted(Claim::Stay) == [true; 2]);
        !self.calls[id].inbound.is_empty() && 2 * with_room.count() < areas.len()
    }

    /// Why cranes have nothing to lift for a call; `None` if they are only in each other's way.
    fn what_holds_up(&self, settings: &Settings, id: CallId, stop: StopId) -> Option<Resource> {
        let (call, areas) = (&self.calls[id], &self.site.stops[stop].areas);
        let has_exports = |area: &AreaId| !self.site.areas[*area].queue(Goal::Load(id)).is_empty();
        let is_blocked = self.is_blocked(id, stop);
        let is_starved = call.inbound.is_empty() && !call.booked.is_empty() && !areas.iter().any(has_exports);
        match () {
            _ if areas.is_empty() => Some(Resource::Layout),
            _ if is_blocked && !areas.iter().any(|&area| self.has_outlet(area)) => Some(Resource::YardRoom),
            _ if is_blocked || is_starved => Some(self.what_holds_up_hauling(settings, areas)),
            _ => (call.moves_left() == 0).then_some(Resource::LateCargo),
        }
    }

    /// Whether anything in an area has room to move on to.
    fn has_outlet(&self, id: AreaId) -> bool {
        let moves = self.site.areas[id].queues.iter().flat_map(|(goal, _)| self.moves_for(id, *goal)).flatten();
        moves.into_iter().any(|next| next.links.iter().any(|link| self.welcomes(link.to, next.claim) != [false; 2]))
    }

    /// Why these aprons aren't cleared or supplied faster, judged in the end by where local trucks queue.
    fn what_holds_up_hauling(&self, settings: &Settings, aprons: &[AreaId]) -> Resource {
        if settings.fleet_cap.is_some_and(|cap| self.local_trucks >= cap) {
            return Resource::Trucks;
        }
        let mut links = aprons.iter().flat_map(|&area| &self.site.areas[area].links).peekable();
        if links.peek().is_none() {
            return Resource::Layout;
        }
        if links.all(|link| link.by_crane) {
            return Resource::TransferCranes;
        }
        let storage = self.site.areas.iter().filter(|(_, area)| !area.is_apron);
        let mut bays = storage.flat_map(|(_, area)| &area.bays).peekable();
        if bays.peek().is_some() && bays.all(|&stop| !self.site.stops[stop].bay.has_room()) {
            return Resource::YardCranes;
        }
        let (mut at_apron, mut in_yard, mut free) = (0, 0, 0);
        for leg in self.trips.values().filter(|trip| trip.errand.is_none()).filter_map(|trip| trip.legs.first()) {
            let is_queued = self.site.stops[leg.stop].bay.standing.is_some();
            *if !is_queued {
                &mut free
            } else if self.site.areas[leg.area].is_apron {
                &mut at_apron
            } else {
                &mut in_yard
            } += 1;
        }
        match at_apron.max(in_yard) {
            most if free > most => Resource::Roads,
            _ if at_apron > in_yard => Resource::TransferCranes,
            _ => Resource::YardCranes,
        }
    }

    fn what_holds_up_gate(&self, stops: &[StopId]) -> Resource {
        let mut areas = stops.iter().flat_map(|&stop| &self.site.stops[stop].areas);
        match () {
            _ if stops.is_empty() => Resource::Layout,
            _ if areas.any(|&area| self.welcomes(area, Claim::Stay) == [true; 2]) => Resource::YardCranes,
            _ => Resource::YardRoom,
        }
    }

    /// What an idle crane of this path waits for.
    pub(super) fn idle_because(&self, settings: &Settings, runway: &Runway) -> String {
        let stops = || runway.stops.iter().map(|&id| (id, &self.site.stops[id]));
        let at_stop = stops()
            .find_map(|(id, stop)| Some((id, stop.present.filter(|&call| self.calls[call].stage == Stage::AtStop)?)));
        let neighbour = "a neighbouring crane to make way";
        match at_stop.map(|(stop, call)| self.what_holds_up(settings, call, stop)) {
            _ if runway.origin.closing => "its path to be rebuilt".into(),
            _ if runway.areas.is_empty() => "a holding area within its reach".into(),
            Some(Some(resource)) => format!("work, held up by {}", resource.label()),
            Some(None) => neighbour.into(),
            None if stops().any(|(_, stop)| stop.bay.standing.is_some()) => neighbour.into(),
            None if stops().any(|(_, stop)| stop.bay.sent > 0) => "a truck that is on its way".into(),
            None if stops().any(|(_, stop)| stop.mode == Mode::Water) => "a ship".into(),
            None if stops().any(|(_, stop)| stop.mode == Mode::Rail) => "a train".into(),
            None if runway.stops.is_empty() && runway.areas.len() == 1 => {
                "a stop or a second holding area within its reach".into()
            }
            None => "a container to move".into(),
        }
    }
}

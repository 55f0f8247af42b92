//! Jobs for local trucks: which container goes where next, and which truck takes it.

use super::goals::{Claim, Goal, NextMove, Order};
use super::runway::Cheapest;
use super::site::StopId;
use super::trips::{Leg, Work};
use super::{Context, Dispatch};
use crate::cargo::{AreaId, ContainerId};
use crate::traffic::TruckId;
use crate::units::Tick;

/// A queue that wants trucks.
#[derive(Clone, Copy)]
struct Demand {
    /// The lowest goes first.
    urgency: (u8, Tick),
    area: AreaId,
    goal: Goal,
}

/// A job for one truck.
struct Haul {
    container: ContainerId,
    legs: [Leg; 2],
}

/// The urgency of queues that a visitor is waiting for.
const PRESSING: u8 = 0;

impl Dispatch {
    /// Hands out places in the bays: to what ships and trains wait for, then to outside trucks, then to the rest.
    pub(super) fn send_trucks(&mut self, cx: &mut Context) {
        let mut pressing = self.demands();
        pressing.sort_by_key(|demand| demand.urgency);
        let others = pressing.split_off(pressing.partition_point(|demand| demand.urgency.0 == PRESSING));
        self.serve_in_turn(cx, pressing);
        self.admit_trucks(cx);
        self.serve_in_turn(cx, others);
    }

    fn serve_in_turn(&mut self, cx: &mut Context, mut demands: Vec<Demand>) {
        while !demands.is_empty() {
            demands.retain(|demand| {
                let has_truck = !self.homebound.is_empty() || self.local_trucks < fleet_cap(cx);
                has_truck && self.plan_haul(demand, None).is_some_and(|haul| self.assign_truck(cx, &haul))
            });
        }
    }

    /// Gives a truck that has just been unloaded the nearest of the most urgent jobs.
    pub(super) fn find_next_job(&mut self, cx: &mut Context, truck: TruckId, at: StopId) -> bool {
        if self.local_trucks > fleet_cap(cx) {
            return false;
        }
        let mut demands = self.demands();
        let bay = &self.site.stops[at].bay;
        let distance = |area: AreaId| self.site.areas[area].bays.iter().filter_map(|&stop| bay.drive_to(stop)).min();
        demands.sort_by_cached_key(|demand| (demand.urgency.0, distance(demand.area)));
        let Some(haul) = demands.iter().find_map(|demand| self.plan_haul(demand, Some(at))) else { return false };
        self.reuse(cx, truck, &haul, Some(at))
    }

    fn demands(&self) -> Vec<Demand> {
        let mut demands = Vec::new();
        for (area, its) in self.site.areas.iter().filter(|(_, area)| !area.queues.is_empty()) {
            if !its.bays.iter().any(|&stop| self.site.stops[stop].bay.has_room()) {
                continue;
            }
            for &(goal, _) in &its.queues {
                let urgency = match goal {
                    Goal::Load(call) => match self.claim_of(call) {
                        Claim::Urgent => (PRESSING, self.calls[call].due),
                        Claim::Supply => (1, self.calls[call].due),
                        _ if self.calls[call].stop.is_none() && !its.is_apron => continue,
                        _ => (2, self.calls[call].due),
                    },
                    Goal::Gate(_) => (PRESSING, Tick::NEVER),
                    Goal::Rest(_) | Goal::Evacuate => (1, Tick::ZERO),
                };
                demands.push(Demand { urgency, area, goal });
            }
        }
        demands
    }

    /// The best job for a queue, for a truck that may already stand at a stop.
    fn plan_haul(&self, demand: &Demand, truck_at: Option<StopId>) -> Option<Haul> {
        if self.site.areas[demand.area].queue(demand.goal).is_empty() {
            return None;
        }
        self.moves_for(demand.area, demand.goal)
            .into_iter()
            .flatten()
            .find_map(|next| self.plan_move(demand, next, truck_at))
    }

    fn plan_move(&self, demand: &Demand, next: NextMove, truck_at: Option<StopId>) -> Option<Haul> {
        let (source, stops) = (&self.site.areas[demand.area], &self.site.stops);
        let mut wanted = [false; 2];
        source.queue(demand.goal).iter().take(32).for_each(|&id| wanted[self.ledger[id].size as usize] = true);
        let mut best = Cheapest::default();
        for link in next.links.iter().filter(|link| !link.by_crane) {
            let sizes = self.welcomes(link.to, next.claim);
            if !(sizes[0] && wanted[0] || sizes[1] && wanted[1]) {
                continue;
            }
            let target = &self.site.areas[link.to];
            let there = target.crowding() + self.site.exits[next.exit].cost(link.to);
            for &start in source.bays.iter().filter(|&&stop| stops[stop].bay.has_room()) {
                let Some(approach) = truck_at.map_or(Some(Tick::ZERO), |at| stops[at].bay.drive_to(start)) else {
                    continue;
                };
                for &end in target.bays.iter().filter(|&&stop| stops[stop].bay.has_room()) {
                    let Some(drive) = stops[start].bay.drive_to(end) else { continue };
                    let bays = stops[start].bay.crowding() + stops[end].bay.crowding();
                    best.offer(there + bays + (approach + drive).as_seconds(), (start, end, link.to, sizes));
                }
            }
        }
        let (start, end, to, sizes) = best.choice()?;
        let stand = stops[start].bay.stand;
        let (_, (container, _)) =
            self.pick(demand.area, demand.goal, sizes, |point| Some((point - stand).length() * 2.0))?;
        let fetch = Leg { stop: start, area: demand.area, work: Work::Fetch(container) };
        Some(Haul {
            container,
            legs: [fetch, Leg { stop: end, area: to, work: Work::Drop(self.ledger[container].size) }],
        })
    }

    /// Turns round the nearest truck that is on its way home, or else sends one from a depot.
    fn assign_truck(&mut self, cx: &mut Context, haul: &Haul) -> bool {
        let distance =
            |&(truck, from): &(TruckId, StopId)| Some((self.site.stops[from].bay.drive_to(haul.legs[0].stop)?, truck));
        let nearest = self.homebound.iter().filter_map(distance).min().filter(|_| self.local_trucks <= fleet_cap(cx));
        if let Some((_, truck)) = nearest {
            self.homebound.retain(|(other, _)| *other != truck);
            if self.reuse(cx, truck, haul, None) {
                return true;
            }
        }
        let truck = (self.local_trucks < fleet_cap(cx)).then(|| self.send_truck(cx, None, &haul.legs)).flatten();
        truck.map(|truck| self.give_order(haul.container, Order::Truck(truck))).is_some()
    }

    fn reuse(&mut self, cx: &mut Context, truck: TruckId, haul: &Haul, stands: Option<StopId>) -> bool {
        let accepted = cx.traffic.redirect(cx.scope, truck, &self.stops_of(&haul.legs, stands));
        if accepted {
            self.give_legs(truck, &haul.legs);
            self.give_order(haul.container, Order::Truck(truck));
        }
        accepted
    }
}

fn fleet_cap(cx: &Context) -> u32 {
    cx.scope.level.settings.fleet_cap.unwrap_or(u32::MAX)
}

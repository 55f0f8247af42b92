//! Finds one container, and says in words where it is and what it waits for.

use super::booking::Booking;
use super::goals::{Goal, Order};
use super::{Dispatch, LoadView, StackView};
use crate::cargo::{AreaId, ContainerId, Place, Spot};
use crate::observe::{Entity, EntityKind};
use crate::traffic::VehicleId;
use crate::units::Tick;

/// The stack that a container is in.
pub(crate) enum Whereabouts {
    Stack(StackView),
    Aboard(VehicleId, LoadView),
}

impl Dispatch {
    fn find_container(&self, entity: Entity) -> Option<ContainerId> {
        let mut containers = (entity.kind == EntityKind::Container).then(|| self.ledger.iter())?;
        containers.find(|(_, container)| container.entity() == entity).map(|(id, _)| id)
    }

    pub(crate) fn whereabouts(&self, entity: Entity, now: Tick, back: f64) -> Option<Whereabouts> {
        let id = self.find_container(entity)?;
        match self.ledger[id].place {
            Place::Stacked(area, spot) => {
                let area = &self.site.areas[area];
                let top = self.ledger[area.stacks.top(spot).0].entity();
                self.stacks(area.origin.id).into_iter().find(|stack| stack.top.entity == top).map(Whereabouts::Stack)
            }
            Place::With(holder) if holder.kind == EntityKind::Crane => {
                let crane = self.cranes(now, back).into_iter().find(|crane| crane.entity == holder)?;
                crane.lifted().map(Whereabouts::Stack)
            }
            Place::With(_) => {
                let (vehicle, top) = self.carrier_of(id)?;
                let load = self.load_of(vehicle).into_iter().find(|load| load.top.entity == self.ledger[top].entity());
                Some(Whereabouts::Aboard(vehicle, load?))
            }
        }
    }

    /// The vehicle that carries a container, and the top of the stack that it is in.
    fn carrier_of(&self, id: ContainerId) -> Option<(VehicleId, ContainerId)> {
        let truck = self.trips.iter().find(|(_, trip)| trip.load == Some(id));
        truck.map(|(&truck, _)| (VehicleId::Truck(truck), id)).or_else(|| {
            self.liners.iter().find_map(|(&liner, &call)| {
                [&self.calls[call].inbound, &self.calls[call].outbound].into_iter().find_map(|deck| {
                    let pile = deck.piles().find(|pile| deck.contents(pile.spot).any(|other| other == id))?;
                    Some((VehicleId::Liner(liner), deck.top(pile.spot).0))
                })
            })
        })
    }

    pub(crate) fn describe_container(&self, entity: Entity) -> Option<String> {
        let id = self.find_container(entity)?;
        let container = &self.ledger[id];
        let place = match container.place {
            Place::Stacked(area, spot) => format!("{}, and {}", self.stacked(id, area, spot), self.awaits(id)),
            Place::With(holder) => match self.calls.iter().find(|(_, call)| call.entity == holder) {
                Some((_, call)) => format!("aboard {}", call.record.service),
                None if holder.kind == EntityKind::Visit => "on an outside truck".into(),
                None => format!("carried by {holder}"),
            },
        };
        let destination = &self.timetable.destinations[container.destination].name;
        Some(format!("{} ft, for {destination}: {place}", 20 * container.size.teu()))
    }

    fn stacked(&self, id: ContainerId, area: AreaId, spot: Spot) -> String {
        let area = &self.site.areas[area];
        match area.stacks.contents(spot).rev().take_while(|&other| other != id).count() {
            0 => format!("stands in {}", area.origin.name),
            above => format!("stands in {} under {above} more", area.origin.name),
        }
    }

    fn awaits(&self, id: ContainerId) -> String {
        let papers = &self.papers[id];
        match (papers.order, papers.goal, papers.booking) {
            (Some(Order::Crane), ..) => "a crane is coming for it".into(),
            (Some(Order::Truck(_)), ..) => "a truck is coming for it".into(),
            (_, Some((_, Goal::Evacuate)), _) => "must leave before the area is rebuilt".into(),
            (_, Some((_, Goal::Rest(_))), _) => "waits to go into storage".into(),
            (.., Booking::Call(call)) => {
                format!("is booked on {}, due at {}", self.calls[call].record.service, self.calls[call].due)
            }
            (.., Booking::Errand(_)) => "is booked on an outside truck".into(),
            (.., Booking::Line(_)) => "waits for the next call of the service that it is booked on".into(),
            _ => "waits for a visitor that goes there".into(),
        }
    }
}

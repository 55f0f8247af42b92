//! The wait-for graph: what each vehicle is doing or waiting for, and any cycle in that.

use std::collections::BTreeMap;
use std::fmt;

use super::{Traffic, VehicleId};
use crate::network::{Network, ObjectId};
use crate::observe::Entity;
use crate::units::Tick;

pub(super) enum Status {
    /// Under way to this place.
    Bound(Option<ObjectId>),
    AtStop(ObjectId),
    Waiting {
        reason: &'static str,
        on: Option<VehicleId>,
    },
}

/// Vehicles that wait for each other in a circle. The rules are meant to make this impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deadlock {
    /// When it was found.
    pub tick: Tick,
    /// Each waits for the next, and the last for the first.
    pub members: Vec<Entity>,
}

impl fmt::Display for Deadlock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.members.iter().chain(self.members.first()).map(Entity::to_string).collect();
        write!(out, "deadlock at {}: {}", self.tick, names.join(" waits for "))
    }
}

impl Traffic {
    fn status(&self, network: &Network, vehicle: VehicleId, now: Tick) -> Status {
        match vehicle {
            VehicleId::Truck(truck) => self.trucks.status(network, truck, now),
            VehicleId::Liner(liner) => self.liners.status(network, liner, &self.trucks),
        }
    }

    /// What a vehicle is doing, or what it waits for.
    pub fn describe(&self, network: &Network, vehicle: VehicleId, now: Tick) -> String {
        match self.status(network, vehicle, now) {
            Status::Bound(None) => "under way".into(),
            Status::Bound(Some(place)) => format!("bound for {}", network[place].name),
            Status::AtStop(stop) => format!("stands at {}", network[stop].name),
            Status::Waiting { reason, on: None } => format!("waits for {reason}"),
            Status::Waiting { reason, on: Some(other) } => format!("waits for {reason} ({})", self.entity(other)),
        }
    }

    pub fn deadlock(&self, network: &Network, now: Tick) -> Option<Deadlock> {
        let edge = |vehicle| match self.status(network, vehicle, now) {
            Status::Waiting { on, .. } => Some((vehicle, on?)),
            _ => None,
        };
        let mut waits_for: BTreeMap<VehicleId, VehicleId> = self.on_map().filter_map(edge).collect();
        // Each walk uses up its edges, so it ends at a free vehicle, at an earlier walk, or on itself.
        while let Some((first, mut next)) = waits_for.pop_first() {
            let mut walk = vec![first];
            while let Some(after) = waits_for.remove(&next) {
                walk.push(std::mem::replace(&mut next, after));
            }
            if let Some(start) = walk.iter().position(|&vehicle| vehicle == next) {
                let members = walk[start..].iter().map(|&vehicle| self.entity(vehicle)).collect();
                return Some(Deadlock { tick: now, members });
            }
        }
        None
    }
}

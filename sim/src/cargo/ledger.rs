//! The one record of where each container is.

use std::ops::Index;

use super::Spot;
use crate::ids::{Id, Slab, id};
use crate::level::Size;
use crate::observe::{Entity, EntityKind, Field, Journal, Observation};

id!(pub(crate) ContainerId);
id!(pub(crate) DestinationId);
id!(
    /// A holding area.
    pub(crate) AreaId
);

const DESTINATION: Field = Field::new("destination");
const TEU: Field = Field::new("teu");
const PLACE: Field = Field::new("place");

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    containers: Slab<ContainerId, Container>,
    issued: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Container {
    number: u64,
    pub size: Size,
    pub destination: DestinationId,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Stacked(AreaId, Spot),
    /// With a crane, a local truck or a visit.
    With(Entity),
}

impl Place {
    /// The observable value: a holder's number and then its kind as the last digit, or the negative of an area's
    /// number and then six digits for the stack.
    fn code(self) -> i64 {
        match self {
            Place::Stacked(area, spot) => -((area.index() as i64 + 1) * 1_000_000 + spot.index() as i64),
            Place::With(holder) => holder.number as i64 * 10 + holder.kind as i64,
        }
    }
}

impl Container {
    pub fn entity(&self) -> Entity {
        Entity { kind: EntityKind::Container, number: self.number }
    }

    pub fn observe(&self) -> Observation {
        let (destination, teu) = (self.destination.index() as i64, self.size.teu().into());
        Observation::new(self.entity(), [(DESTINATION, destination), (TEU, teu), (PLACE, self.place.code())])
    }
}

impl Ledger {
    pub fn issue(
        &mut self,
        journal: &mut Journal,
        size: Size,
        destination: DestinationId,
        place: Place,
    ) -> ContainerId {
        self.issued += 1;
        let container = Container { number: self.issued, size, destination, place };
        journal.enter(&container.observe());
        self.containers.insert(container)
    }

    pub fn put(&mut self, journal: &mut Journal, id: ContainerId, place: Place) {
        let container = &mut self.containers[id];
        journal.change(container.entity(), PLACE, container.place.code(), place.code());
        container.place = place;
    }

    pub fn strike_off(&mut self, journal: &mut Journal, id: ContainerId) {
        journal.leave(&self.containers.remove(id).observe());
    }

    pub fn iter(&self) -> impl Iterator<Item = (ContainerId, &Container)> {
        self.containers.iter()
    }

    pub fn count(&self) -> usize {
        self.containers.count()
    }
}

impl Index<ContainerId> for Ledger {
    type Output = Container;

    fn index(&self, id: ContainerId) -> &Container {
        &self.containers[id]
    }
}

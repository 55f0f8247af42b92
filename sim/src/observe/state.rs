//! The observable state: named whole-number fields of each entity, and their hash.

use std::fmt;

use smallvec::SmallVec;

use crate::units::Tick;

/// What sort of thing an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EntityKind {
    Truck,
    OutsideTruck,
    Train,
    Ship,
    Crane,
    Container,
    /// A timetabled call, from the moment it is due, also while it waits off the map.
    Visit,
    /// The port as a whole, for what belongs to nothing smaller.
    Port,
}

impl EntityKind {
    pub(crate) const ALL: [EntityKind; 8] = {
        use EntityKind::*;
        [Truck, OutsideTruck, Train, Ship, Crane, Container, Visit, Port]
    };

    pub const fn name(self) -> &'static str {
        match self {
            EntityKind::Truck => "truck",
            EntityKind::OutsideTruck => "outside_truck",
            EntityKind::Train => "train",
            EntityKind::Ship => "ship",
            EntityKind::Crane => "crane",
            EntityKind::Container => "container",
            EntityKind::Visit => "visit",
            EntityKind::Port => "port",
        }
    }
}

/// Something with observable fields, such as `truck 12`. A number is never used twice in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub kind: EntityKind,
    pub number: u64,
}

impl Entity {
    pub(crate) const PORT: Entity = Entity { kind: EntityKind::Port, number: 0 };

    /// What one unit of `field` adds to the world's hash. The hash is linear in every field, so that a change costs one
    /// multiplication and everything that moves steadily can be summed into one rate.
    pub(crate) fn weight(self, field: Field) -> u64 {
        scramble(scramble((self.number << 4 | self.kind as u64) ^ field.key).wrapping_add(field.key)) | 1
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.kind.name(), self.number)
    }
}

/// The name of an observable field. Each module declares its own as constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    key: u64,
    name: &'static str,
}

impl Field {
    /// 1 while an entity exists.
    pub const PRESENT: Field = Field::new("present");

    pub(crate) const fn new(name: &'static str) -> Field {
        Field { key: xxhash_rust::const_xxh3::xxh3_64(name.as_bytes()), name }
    }

    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// One entity's fields at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Observation {
    pub entity: Entity,
    pub fields: SmallVec<[(Field, i64); 6]>,
}

impl Observation {
    pub(crate) fn new(entity: Entity, fields: impl IntoIterator<Item = (Field, i64)>) -> Observation {
        Observation { entity, fields: fields.into_iter().collect() }
    }

    /// This entity's term in the sum that the world's hash is made from.
    pub(crate) fn term(&self) -> u64 {
        let weighed = self.fields.iter().map(|&(field, value)| self.entity.weight(field).wrapping_mul(value as u64));
        weighed.fold(self.entity.weight(Field::PRESENT), u64::wrapping_add)
    }
}

/// The SplitMix64 finaliser: every bit of the input reaches every bit of the output.
pub(crate) const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// An invariant that the audit found broken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {tick}, \"{rule}\" is broken: {detail}")]
pub struct Violation {
    /// When it was found.
    pub tick: Tick,
    /// The invariant, in the same words each time.
    pub rule: &'static str,
    /// What broke it.
    pub detail: String,
}

impl Violation {
    /// Fails unless the rule `holds` at `tick`.
    pub(crate) fn unless(
        holds: bool,
        tick: Tick,
        rule: &'static str,
        detail: impl FnOnce() -> String,
    ) -> Result<(), Violation> {
        if holds { Ok(()) } else { Err(Violation { tick, rule, detail: detail() }) }
    }
}

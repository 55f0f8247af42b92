//! Where every change to the observable state is reported. Keeps the running hash, and events if someone listens.

use super::state::scramble;
use super::{Entity, Field, Observation};
use crate::units::Tick;

/// A decision: at `tick`, a field took a new value. Steady motion makes no events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub tick: Tick,
    pub entity: Entity,
    pub field: Field,
    pub value: i64,
}

/// A finished crane move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CraneMove {
    pub tick: Tick,
    pub container: Entity,
    pub crane: Entity,
    pub from: Holder,
    pub to: Holder,
}

/// One end of a crane move: a holding area or a vehicle, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holder {
    pub kind: HolderKind,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HolderKind {
    Area,
    Vehicle(super::EntityKind),
}

impl HolderKind {
    pub fn name(self) -> &'static str {
        match self {
            HolderKind::Area => "area",
            HolderKind::Vehicle(kind) => kind.name(),
        }
    }
}

/// The running hash, and what happened since it was last asked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    /// The tick that events are stamped with: the first whose hash shows them.
    pub stamp: Tick,
    sum: u64,
    /// What the next tick adds to the sum if no speed changes, and how much more each tick adds as speeds ramp.
    rate: u64,
    ramp: u64,
    /// All speeds together, and what ramps add to that each tick. Both are zero only when nothing moves.
    speeds: i64,
    gains: i64,
    pub events: Option<Vec<Event>>,
    pub moves: Option<Vec<CraneMove>>,
}

impl Journal {
    pub fn hash(&self) -> u64 {
        scramble(self.sum)
    }

    /// The hash once everything has gone on as it is for `time`.
    pub fn hash_after(&self, time: Tick) -> u64 {
        scramble(self.sum_after(time))
    }

    fn sum_after(&self, Tick(time): Tick) -> u64 {
        self.sum.wrapping_add(self.rate.wrapping_mul(time)).wrapping_add(self.ramp.wrapping_mul(time * (time + 1) / 2))
    }

    /// What [`Journal::hash`] should be, worked out from scratch.
    pub fn hash_of(state: &[Observation]) -> u64 {
        scramble(state.iter().map(Observation::term).fold(0, u64::wrapping_add))
    }

    /// An entity comes into being.
    pub fn enter(&mut self, entity: &Observation) {
        self.drift(entity.term());
        self.note(entity.entity, Field::PRESENT, 1);
        for &(field, value) in entity.fields.iter().filter(|(_, value)| *value != 0) {
            self.note(entity.entity, field, value);
        }
    }

    /// An entity, in its last state, ceases to be.
    pub fn leave(&mut self, entity: &Observation) {
        self.drift(entity.term().wrapping_neg());
        self.note(entity.entity, Field::PRESENT, 0);
    }

    /// One field changes by decision.
    pub fn change(&mut self, entity: Entity, field: Field, old: i64, new: i64) {
        if old != new {
            self.drift(entity.weight(field).wrapping_mul(new.wrapping_sub(old) as u64));
            self.note(entity, field, new);
        }
    }

    /// Any of an entity's fields change by decision.
    pub fn update(&mut self, before: &Observation, after: &Observation) {
        for (&(field, old), &(_, new)) in before.fields.iter().zip(&after.fields) {
            self.change(after.entity, field, old, new);
        }
    }

    /// Adds the weighed changes of motion, which are too many to be events.
    pub fn drift(&mut self, amount: u64) {
        self.sum = self.sum.wrapping_add(amount);
    }

    /// From now on, a field of this weight grows by `gain` more each tick.
    pub fn accelerate(&mut self, weight: u64, gain: i64) {
        self.rate = self.rate.wrapping_add(weight.wrapping_mul(gain as u64));
        self.speeds += gain;
    }

    /// From now on, a speed grows by `gain` more each tick. The weights are those of its distance and of itself.
    pub fn ramp(&mut self, [distance, speed]: [u64; 2], gain: i64) {
        self.ramp = self.ramp.wrapping_add(distance.wrapping_mul(gain as u64));
        self.rate = self.rate.wrapping_add(speed.wrapping_mul(gain as u64));
        self.gains += gain;
    }

    /// Lets everything that moves go on as it is.
    pub fn pass(&mut self, time: Tick) {
        self.sum = self.sum_after(time);
        self.rate = self.rate.wrapping_add(self.ramp.wrapping_mul(time.0));
        self.speeds += self.gains * time.0 as i64;
    }

    pub fn is_still(&self) -> bool {
        self.speeds == 0 && self.gains == 0
    }

    /// Logs a crane move, which is only spelled out if someone listens.
    pub fn crane_move(&mut self, describe: impl FnOnce(Tick) -> CraneMove) {
        if let Some(moves) = &mut self.moves {
            moves.push(describe(self.stamp));
        }
    }

    fn note(&mut self, entity: Entity, field: Field, value: i64) {
        if let Some(events) = &mut self.events {
            events.push(Event { tick: self.stamp, entity, field, value });
        }
    }
}

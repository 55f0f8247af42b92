//! How the cranes of one crane path move. Knows where each wants to be, and nothing of containers.
//!
//! Cranes never pass: each owns the stretch from where it is to where it could last stop, and extends that only into
//! free track. They never lock: the oldest wish is always granted, and the others make way for it.

use std::ops::RangeInclusive;

use super::motion::Drive;
use crate::observe::{Entity, Field, Journal};
use crate::units::{Length, Speed, Tick};

const POSITION: Field = Field::new("position");
const SPEED: Field = Field::new("speed");

/// The least distance between the middles of two cranes.
pub(crate) const GAP: Length = Length::cells(5);
/// From the end of a path to the middle of a crane that stands there.
const MARGIN: Length = Length::cells(2);

/// The cranes of one path, in order from its start.
#[derive(Clone, Debug)]
pub(crate) struct Gantries {
    length: Length,
    cranes: Vec<Gantry>,
    /// The tick at which the cranes were at their `position`. They have kept their speeds since.
    as_of: Tick,
    /// No step before this tick decides anything.
    due: Tick,
}

#[derive(Clone, Debug)]
pub(crate) struct Gantry {
    pub entity: Entity,
    /// Of its middle, from the start of the path.
    pub position: Length,
    pub speed: Speed,
    /// It runs towards the start.
    backwards: bool,
    /// It owns the track from `position` to here.
    granted: Length,
    target: Length,
    wish: Wish,
    weights: [u64; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Wish {
    /// Stands anywhere, and makes way.
    Rest,
    /// The lower `turn` goes first.
    Go { to: Length, turn: u64, drive: Drive },
    /// Its spreader is down, so it can't make way.
    Stand,
}

impl Gantry {
    fn velocity(&self) -> i64 {
        i64::from(self.speed.0) * if self.backwards { -1 } else { 1 }
    }

    fn is_still(&self) -> bool {
        self.speed == Speed::ZERO && self.position == self.target && self.granted == self.target
    }

    /// Whether it stands where it wished to go, and may stay there.
    pub fn has_arrived(&self) -> bool {
        matches!(self.wish, Wish::Go { to, .. } if to == self.position) && self.is_still()
    }
}

impl Gantries {
    /// Spreads the cranes evenly.
    pub fn new(length: Length, entities: &[Entity]) -> Gantries {
        let gantry = |(index, &entity): (usize, &Entity)| {
            let position = Length(length.0 * (2 * index as i64 + 1) / (2 * entities.len() as i64));
            let weights = [POSITION, SPEED].map(|field| entity.weight(field));
            let (speed, wish) = (Speed::ZERO, Wish::Rest);
            Gantry { entity, position, speed, backwards: false, granted: position, target: position, wish, weights }
        };
        Gantries {
            length,
            cranes: entities.iter().enumerate().map(gantry).collect(),
            as_of: Tick::ZERO,
            due: Tick::NEVER,
        }
    }

    pub fn cranes(&self) -> &[Gantry] {
        &self.cranes
    }

    pub fn due(&self) -> Tick {
        self.due
    }

    /// Where a crane was, `back` of a tick before `now`.
    pub fn position(&self, index: usize, now: Tick, back: f64) -> Length {
        let crane = &self.cranes[index];
        crane.position
            + Length(crane.velocity() * now.since(self.as_of).0 as i64 - (crane.velocity() as f64 * back) as i64)
    }

    /// A crane's part of its observation. These fields never go through `Journal::change`.
    pub fn fields(&self, index: usize, now: Tick) -> [(Field, i64); 2] {
        [(POSITION, self.position(index, now, 0.0).0), (SPEED, self.cranes[index].speed.0.into())]
    }

    /// Where a crane can stand, with the others pushed to the ends.
    pub fn range(&self, index: usize) -> RangeInclusive<Length> {
        MARGIN + GAP * index as i64..=self.length - MARGIN - GAP * (self.cranes.len() - 1 - index) as i64
    }

    pub fn wish(&mut self, index: usize, wish: Wish) {
        self.cranes[index].wish = wish;
        let mut order: smallvec::SmallVec<[usize; 8]> = (0..self.cranes.len()).collect();
        order.sort_by_key(|&index| match self.cranes[index].wish {
            Wish::Stand => (0, 0),
            Wish::Go { turn, .. } => (1, turn),
            Wish::Rest => (2, 0),
        });
        for (place, &index) in order.iter().enumerate() {
            let (mut low, mut high) = self.range(index).into_inner();
            for &senior in &order[..place] {
                let bound = self.cranes[senior].target + GAP * (index as i64 - senior as i64);
                if senior < index { low = low.max(bound) } else { high = high.min(bound) }
            }
            let crane = &mut self.cranes[index];
            crane.target = if let Wish::Go { to, .. } = crane.wish { to } else { crane.granted }.clamp(low, high);
        }
        self.due = Tick::ZERO;
    }

    /// Decides every speed for the coming tick. Cranes that only make way use `idle`.
    pub fn step(&mut self, now: Tick, journal: &mut Journal, idle: Drive) {
        for index in 0..self.cranes.len() {
            self.cranes[index].position = self.position(index, now, 0.0);
        }
        (self.as_of, self.due) = (now, Tick::NEVER);
        for index in 0..self.cranes.len() {
            if !self.cranes[index].is_still() {
                self.extend_grant(index);
                let steady = self.cranes[index].choose_speed(journal, idle);
                self.due = self.due.min(now + steady);
            }
        }
    }

    fn extend_grant(&mut self, index: usize) {
        let before = index.checked_sub(1).map(|other| &self.cranes[other]);
        let low = before.map_or(Length::ZERO, |other| other.position.max(other.granted) + GAP);
        let high = self.cranes.get(index + 1).map_or(self.length, |other| other.position.min(other.granted) - GAP);
        let crane = &mut self.cranes[index];
        let wanted = crane.target.clamp(low, high);
        let at_rest = crane.speed == Speed::ZERO && crane.position == crane.granted;
        if at_rest {
            crane.backwards = wanted < crane.position;
        }
        crane.granted = if crane.backwards { crane.granted.min(wanted) } else { crane.granted.max(wanted) };
    }

    /// Whether the cranes are on the path, in order and apart.
    pub fn are_apart(&self, now: Tick) -> bool {
        let at = |index| self.position(index, now, 0.0);
        (0..self.cranes.len())
            .all(|index| self.range(index).contains(&at(index)) && (index == 0 || at(index - 1) + GAP <= at(index)))
    }
}

impl Gantry {
    /// Returns how long the speed can be kept.
    fn choose_speed(&mut self, journal: &mut Journal, idle: Drive) -> Tick {
        let drive = if let Wish::Go { drive, .. } = self.wish { drive } else { idle };
        let room = Length((self.granted - self.position).0.abs());
        let speed = drive.next_speed(self.speed, drive.top, room);
        let gain = i64::from(speed.0) - i64::from(self.speed.0);
        journal.drift(self.weights[1].wrapping_mul(gain as u64));
        journal.accelerate(if self.backwards { self.weights[0].wrapping_neg() } else { self.weights[0] }, gain);
        self.speed = speed;
        let cruising = if speed == drive.top { (room - drive.stopping(speed)).0 / i64::from(speed.0) } else { 0 };
        Tick(1 + cruising.max(0) as u64)
    }
}

//! The one mechanism that moves every chain: it speeds up and brakes within limits, slows for curves, and can always
//! stop within the way it has been granted.

use smallvec::SmallVec;

use crate::observe::{Entity, Field, Journal};
use crate::units::{Length, Speed, Tick};

const TRAVELLED: Field = Field::new("travelled");
const SPEED: Field = Field::new("speed");

/// What a vehicle can do. Accelerations are the change of speed in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drive {
    pub accelerate: Speed,
    pub brake: Speed,
    pub top: Speed,
}

impl Drive {
    /// The speed for the next tick of a vehicle that must be able to stop within `room`.
    pub(crate) fn next_speed(self, speed: Speed, limit: Speed, room: Length) -> Speed {
        self.wish(speed, limit).min(self.fastest(room, Tick::ZERO)).max(self.slowest(speed))
    }

    /// The speed for the next tick with nothing in the way.
    #[inline]
    pub fn wish(self, speed: Speed, limit: Speed) -> Speed {
        (speed + self.accelerate).min(limit).min(self.top)
    }

    #[inline]
    pub fn slowest(self, speed: Speed) -> Speed {
        Speed(speed.0.saturating_sub(self.brake.0))
    }

    /// The way covered by one tick at `speed` and then full braking.
    #[inline]
    pub(crate) const fn stopping(self, speed: Speed) -> Length {
        let ticks = (speed.0 / self.brake.0) as i64;
        Length((ticks + 1) * speed.0 as i64 - self.braked(ticks))
    }

    /// The highest speed that can be held for `reaction` and still stop within `room`.
    #[inline(always)]
    pub(crate) fn fastest(self, room: Length, reaction: Tick) -> Speed {
        // The way needed is linear in speed between multiples of the brake. Those make a quadratic, whose root says
        // how many ticks the braking takes. A square root is exact to the last bit on every machine.
        let (room, linear) = (room.0.clamp(0, 1 << 28) as u32, 1 + 2 * reaction.0 as u32);
        let root = f64::from(linear * linear + 8 * (room / self.brake.0)).sqrt() as u16;
        let ticks = (u32::from(root) - linear) / 2;
        Speed((room + self.braked(ticks.into()) as u32) / (ticks + 1 + reaction.0 as u32))
    }

    /// How much less way `ticks` of braking cover than the same time at a steady speed.
    #[inline]
    pub(crate) const fn braked(self, ticks: i64) -> i64 {
        self.brake.0 as i64 * ticks * (ticks + 1) / 2
    }
}

/// The distance that a vehicle has travelled. It follows from the tick, so a steady speed or a steady gain of speed
/// costs nothing, and it keeps its two observable fields in the journal's hash.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odometer {
    /// The reading and the speed at `since`.
    reading: Length,
    speed: i32,
    /// What each tick from `since` on adds to the speed, before it moves.
    gain: i32,
    since: Tick,
    weights: [u64; 2],
}

impl Odometer {
    /// At rest.
    pub fn new(entity: Entity, reading: Length) -> Odometer {
        Odometer { reading, weights: [entity.weight(TRAVELLED), entity.weight(SPEED)], ..Odometer::default() }
    }

    /// A whole run is shorter than 2³² ticks, and a speed is far below 2³⁰. Saying so spares the sums below their checks
    /// for overflow, which would be a tenth of a truck's work.
    #[inline(always)]
    fn ticks_to(&self, now: Tick) -> i64 {
        debug_assert!(self.since <= now);
        (now.0.wrapping_sub(self.since.0) as u32).into()
    }

    #[inline(always)]
    pub fn at(&self, now: Tick) -> Length {
        let first_and_last = self.speed.wrapping_add(self.gain).wrapping_add(self.speed(now).0 as i32);
        self.reading + Length((i64::from(first_and_last) * self.ticks_to(now)) >> 1)
    }

    /// The reading `back` of a tick before `now`, for drawing.
    pub fn between_ticks(&self, now: Tick, back: f64) -> Length {
        self.at(now) - Length((f64::from(self.speed(now).0) * back) as i64)
    }

    #[inline(always)]
    pub fn speed(&self, now: Tick) -> Speed {
        Speed((i64::from(self.speed) + i64::from(self.gain) * self.ticks_to(now)) as u32)
    }

    pub fn gain(&self) -> i32 {
        self.gain
    }

    /// Sets a steady speed from `now` on. Set it to zero before the entity leaves the journal.
    pub fn set_speed(&mut self, now: Tick, speed: Speed, journal: &mut Journal) {
        self.set_gain(now, 0, journal);
        let change = i64::from(speed.0) - i64::from(self.speed);
        self.speed = speed.0 as i32;
        journal.drift(self.weights[1].wrapping_mul(change as u64));
        journal.accelerate(self.weights[0], change);
    }

    /// Changes the speed by this much in each tick from `now` on. It reads as before until the next tick, so the order
    /// in which vehicles decide doesn't matter.
    #[inline(always)]
    pub fn set_gain(&mut self, now: Tick, gain: i32, journal: &mut Journal) {
        self.set_gain_from((self.at(now), self.speed(now)), now, gain, journal);
    }

    /// The same for a caller that has just read it.
    #[inline(always)]
    pub fn set_gain_from(&mut self, (reading, speed): (Length, Speed), now: Tick, gain: i32, journal: &mut Journal) {
        journal.ramp(self.weights, i64::from(gain) - i64::from(self.gain));
        (self.reading, self.speed, self.gain, self.since) = (reading, speed.0 as i32, gain, now);
    }

    /// Its part of the entity's observation. These fields never go through `Journal::change`.
    pub fn fields(&self, now: Tick) -> [(Field, i64); 2] {
        [(TRAVELLED, self.at(now).0), (SPEED, self.speed(now).0.into())]
    }
}

/// The speed limits under and ahead of a chain, by its odometer. A limit holds until the tail has left it.
#[derive(Clone, Debug, Default)]
pub(super) struct SpeedLimits(SmallVec<[Stretch; 4]>);

#[derive(Clone, Copy, Debug)]
struct Stretch {
    from: Length,
    until: Length,
    limit: Speed,
}

/// What the speed limits ask of a chain until its odometer reaches `horizon`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub limit: Speed,
    /// Braking as if to stop here meets the limits ahead.
    pub aim: Length,
    pub horizon: Length,
}

impl SpeedLimits {
    /// Adds a limit that starts where the last one's way ended.
    pub fn push(&mut self, from: Length, until: Length, limit: Speed) {
        match self.0.last_mut() {
            Some(last) if last.limit == limit => last.until = until,
            _ => self.0.push(Stretch { from, until, limit }),
        }
    }

    pub fn outlook(&mut self, here: Length, drive: Drive) -> Outlook {
        while self.0.first().is_some_and(|stretch| stretch.until <= here) {
            self.0.remove(0);
        }
        let mut outlook = Outlook { limit: drive.top, aim: Length::FAR, horizon: Length::FAR };
        for stretch in &self.0 {
            if stretch.from >= outlook.aim {
                break;
            } else if stretch.from <= here {
                outlook.limit = outlook.limit.min(stretch.limit);
                outlook.horizon = outlook.horizon.min(stretch.until);
            } else {
                outlook.aim = outlook.aim.min(stretch.from + drive.stopping(stretch.limit));
                outlook.horizon = outlook.horizon.min(stretch.from);
            }
        }
        outlook
    }
}

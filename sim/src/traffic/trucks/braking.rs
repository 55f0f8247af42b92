//! A truck's safe speeds and braking distances, from tables. Working them out takes a root and a division, which would be most of a tick.

use std::hint::select_unpredictable;

use super::DRIVE;
use crate::units::{Length, Speed, Tick};

/// With the tick being driven, this makes a time gap of one second.
pub(super) const REACTION: Tick = Tick(4);

static FOLLOWING: [Step; steps(REACTION)] = table(REACTION);
static STOPPING: [Step; steps(Tick::ZERO)] = table(Tick::ZERO);
/// By speed. Its length is a power of two, which spares a check of the index.
static DISTANCES: [u32; (DRIVE.top.0 as usize + 1).next_power_of_two()] = distances();

/// Within each step of room, which is as long as a tick's braking, the speed is `(room + lead) / ticks`.
#[derive(Clone, Copy)]
struct Step {
    lead: u32,
    /// 2³⁰ / ticks, rounded up. For numbers this small, multiplying by it divides exactly.
    per_tick: u32,
}

/// The way covered by one tick at a speed up to the top, and then full braking.
#[inline(always)]
pub(super) fn distance(speed: Speed) -> Length {
    debug_assert!(speed <= DRIVE.top);
    Length(DISTANCES[speed.0 as usize % DISTANCES.len()].into())
}

/// The highest speed that can be held for the time to react, and then stop within `room`. It may be over the top speed.
#[inline(always)]
pub(super) fn following(room: Length) -> Speed {
    look_up(&FOLLOWING, room)
}

/// The same with no time to react.
#[inline(always)]
pub(super) fn stopping(room: Length) -> Speed {
    look_up(&STOPPING, room)
}

#[inline(always)]
fn look_up<const STEPS: usize>(table: &[Step; STEPS], room: Length) -> Speed {
    let room = greater(lesser(room.0, STEPS as i64 * i64::from(DRIVE.brake.0) - 1), 0) as u32;
    let Step { lead, per_tick } = table[(room / DRIVE.brake.0) as usize];
    Speed(((u64::from(room.wrapping_add(lead)) * u64::from(per_tick)) >> 30) as u32)
}

/// `min`, where the compiler would otherwise make a branch that no processor could predict.
#[inline(always)]
pub(super) fn lesser<T: Copy + PartialOrd>(a: T, b: T) -> T {
    select_unpredictable(a < b, a, b)
}

#[inline(always)]
pub(super) fn greater<T: Copy + PartialOrd>(a: T, b: T) -> T {
    select_unpredictable(a > b, a, b)
}

const fn distances<const SPEEDS: usize>() -> [u32; SPEEDS] {
    let (mut table, mut speed) = ([0; SPEEDS], 0);
    while speed < SPEEDS {
        table[speed] = DRIVE.stopping(Speed(speed as u32)).0 as u32;
        speed += 1;
    }
    table
}

/// How many steps of room it takes to allow a speed.
const fn steps_for(speed: u32, reaction: Tick) -> usize {
    (DRIVE.stopping(Speed(speed)).0 as usize + speed as usize * reaction.0 as usize) / DRIVE.brake.0 as usize
}

const fn steps(reaction: Tick) -> usize {
    steps_for(DRIVE.top.0, reaction) + 1
}

const fn table<const STEPS: usize>(reaction: Tick) -> [Step; STEPS] {
    let (mut table, mut step, mut braking) = ([Step { lead: 0, per_tick: 0 }; STEPS], 0, 0);
    while step < STEPS {
        if step == steps_for((braking + 1) * DRIVE.brake.0, reaction) {
            braking += 1;
        }
        let per_tick = (1_u32 << 30).div_ceil(braking + 1 + reaction.0 as u32);
        table[step] = Step { lead: DRIVE.braked(braking as i64) as u32, per_tick };
        step += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_the_formula_at_every_millimetre() {
        for room in (-5..200_000).map(Length).chain([Length::FAR]) {
            for (speed, reaction) in [(following(room), REACTION), (stopping(room), Tick::ZERO)] {
                assert_eq!(speed.min(DRIVE.top), DRIVE.fastest(room, reaction).min(DRIVE.top), "{room:?}");
            }
        }
    }
}

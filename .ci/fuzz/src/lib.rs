//! What the fuzz targets share: running a level that was accepted, and mutations that keep text readable.

use libfuzzer_sys::fuzzer_mutate;
use quayside_sim::level::{Level, Load};
use quayside_sim::limits;
use quayside_sim::network::problems;
use quayside_sim::rng::Stream;
use quayside_sim::units::Tick;
use quayside_sim::world::World;

/// Ticks in which something happens, which is enough for vehicles to arrive and cranes to start.
const STEPS: f64 = 400.0;
/// The trips in a minute up to which a level is run in full.
const USUAL_TRIPS: f64 = 2000.0;

/// The share of the usual run that a level gets. A million trucks are a million trips' work in every minute, even if
/// none finds a route. That is no fault, but under the fuzzer's instrumentation it would pass for a hang.
pub fn affordable_share(level: &Level) -> f64 {
    let trips = level.traffic.values().map(|flow| match flow.load {
        Load::Fleet(trucks) => f64::from(trucks),
        Load::PerHour(trips) => f64::from(trips) / 60.0,
    });
    USUAL_TRIPS / trips.sum::<f64>().max(USUAL_TRIPS)
}

/// Panics unless the level reads back the same, and runs with a clean audit.
pub fn exercise(level: Level) {
    assert_eq!(Level::from_text(&level.to_text()).as_ref(), Ok(&level));
    let steps = (STEPS * affordable_share(&level)).ceil() as usize;
    let mut world = World::new(level, 1);
    problems(world.level(), world.network());
    for _ in 0..steps {
        world.advance(limits::RUN_LENGTH);
        world.run_until((world.tick() + Tick(4)).min(limits::RUN_LENGTH));
    }
    world.vehicles(None, 0.5);
    world.metrics();
    world.audit().expect("the audit is clean");
}

/// Mostly changes one number, since few changes of single bytes leave text that a reader accepts.
pub fn mutated(text: &[u8], seed: u32) -> Vec<u8> {
    let mut random = Stream::new(seed.into(), "mutation");
    let starts_number = |&place: &usize| text[place].is_ascii_digit() && !text[place - 1].is_ascii_digit();
    let numbers: Vec<usize> = (1..text.len()).filter(starts_number).collect();
    let Some(&start) = random.pick(&numbers).filter(|_| !seed.is_multiple_of(3)) else { return scrambled(text) };
    let digits = text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let old: u64 = String::from_utf8_lossy(&text[start..start + digits]).parse().unwrap_or(0);
    let edges =
        [0, 1, 2, 12, 100, 128, 130, 200, 500, 3_660, 10_000, 65_535, 1_000_000, i32::MAX as u64, u32::MAX.into()];
    let new = match random.below(3) {
        0 => edges[random.below(edges.len() as u64) as usize],
        1 => old.saturating_add(random.below(9)).saturating_sub(4),
        _ => random.below(old.saturating_mul(2).saturating_add(2)),
    };
    [&text[..start], new.to_string().as_bytes(), &text[start + digits..]].concat()
}

/// One of libFuzzer's own mutations.
pub fn scrambled(bytes: &[u8]) -> Vec<u8> {
    let mut room = [bytes, &[0; 256]].concat();
    let most = room.len();
    let length = fuzzer_mutate(&mut room, bytes.len(), most);
    room.truncate(length);
    room
}

/// Hands a mutation back to libFuzzer, cut to fit.
pub fn hand_back(mutation: &[u8], room: &mut [u8], most: usize) -> usize {
    let length = mutation.len().min(most);
    room[..length].copy_from_slice(&mutation[..length]);
    length
}

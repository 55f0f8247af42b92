//! Named random streams. Each has its own sequence, so that an edit never reshuffles another's draws.

use rand_core::RngCore;
use rand_pcg::Pcg32;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::units::Tick;

/// The random numbers of one timetable entry or traffic flow.
#[derive(Clone, Debug)]
pub struct Stream(Pcg32);

impl Stream {
    pub fn new(seed: u64, name: &str) -> Stream {
        let key = xxh3_64_with_seed(name.as_bytes(), seed);
        Stream(Pcg32::new(key, xxh3_64_with_seed(name.as_bytes(), key)))
    }

    /// A number in `0..bound`, or 0 if that is empty.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as u64) as usize)
    }

    /// The gap to the next arrival of a Poisson process with this mean gap.
    pub(crate) fn exponential(&mut self, mean: Tick) -> Tick {
        const STEPS: u64 = 1 << 53;
        let uniform = (self.below(STEPS) + 1) as f64 / STEPS as f64;
        Tick((-libm::log(uniform) * mean.0 as f64).round() as u64)
    }
}

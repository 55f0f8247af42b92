//! A level's text.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use quayside_fuzz::{exercise, hand_back, mutated};
use quayside_sim::level::Level;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(level) = Level::from_text(&String::from_utf8_lossy(bytes)) {
        exercise(level);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mutation = mutated(&data[..size], seed);
    hand_back(&mutation, data, most)
});

//! Runs the manual's Rust examples.

#[cfg(doctest)]
#[doc = include_str!("../docs/replays.md")]
struct Replays;

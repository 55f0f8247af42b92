//! A deterministic container port simulator.
pub mod lanes;

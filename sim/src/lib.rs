//! A deterministic container port simulator.

//! The command line, run as users run it.

mod export;
mod lanes;
mod render;
pub mod sandbox;
mod usage;

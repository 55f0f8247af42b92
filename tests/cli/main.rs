//! The command line, run as users run it.

mod export;
mod import;
mod lanes;
mod levels;
mod render;
pub mod sandbox;
mod usage;

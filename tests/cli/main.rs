//! The command line, run as users run it.

mod export;
mod import;
mod lanes;
mod render;
pub mod sandbox;
mod usage;

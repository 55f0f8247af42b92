//! The command line, run as users run it.

mod lanes;
pub mod sandbox;
mod usage;

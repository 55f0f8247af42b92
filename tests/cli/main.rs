//! The command line, run as users run it.

pub mod sandbox;
mod usage;

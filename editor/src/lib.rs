//! The Quayside editor and command line.

pub mod cli;
pub mod files;

//! The Quayside editor and command line.

pub mod cli;
pub mod files;
#[cfg(feature = "gui")]
pub mod gui;
pub mod scene;
pub mod tools;

//! Files that other programs read and write.

pub mod conflowgen;
pub mod logs;
pub mod sumo;
mod trace;

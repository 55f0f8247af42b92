//! Files that other programs read and write.

pub mod logs;
pub mod sumo;

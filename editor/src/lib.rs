//! The Quayside editor and command line.

pub mod cli;
pub mod compare;
#[cfg(feature = "gui")]
pub mod document;
pub mod exchange;
pub mod files;
#[cfg(feature = "gui")]
pub mod gui;
pub mod plot;
pub mod scene;
pub mod tools;

/// It keeps freed memory, which each frame's meshes would otherwise ask the system for again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

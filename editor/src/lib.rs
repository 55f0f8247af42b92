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

/// It keeps freed memory and asks for huge pages, which large maps and each frame's meshes both gain from.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

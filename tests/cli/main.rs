//! The command line, run as users run it.

mod export;
mod files;
mod flows;
mod formats;
mod import;
mod lanes;
mod levels;
mod render;
mod replays;
mod run;
pub mod sandbox;
mod usage;

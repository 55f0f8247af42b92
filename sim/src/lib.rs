//! A deterministic container port simulator.

pub mod dispatch;
pub mod edit;
pub mod geom;
pub mod ids;
pub mod lanes;
pub mod level;
pub mod limits;
pub mod network;
pub mod observe;
pub mod replay;
pub mod rng;
pub mod templates;
pub mod traffic;
pub mod units;
pub mod world;

//! Turns what an author means into an [`Edit`](crate::level::Edit), and plans an edit or refuses it. Knows nothing that
//! runs.
//!
//! `plan` is the one judge, for preview and commit alike. The other functions only propose.

mod build;
mod clip;
mod course;
mod detour;
mod draft;
mod drag;
mod entries;
mod erase;
mod junctions;
mod line;
mod obstacles;
mod plan;
mod snap;
mod terrain;

pub(crate) use build::lay;
pub(crate) use build::put;
pub use build::{place, reshape};
pub use clip::{Axis, Clip, rename};
pub use drag::{Drag, drag, foothold};
pub use entries::{rename_flow, rename_service};
pub use erase::{erase, erase_within};
pub use line::Line;
pub use plan::{Plan, Refusal, plan};
pub use snap::snap;
pub use terrain::{flood, reclaim};

use crate::level::Level;
use crate::network::Network;

/// A level with the network that belongs to it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub level: &'a Level,
    pub network: &'a Network,
}

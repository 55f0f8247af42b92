//! The words in which the simulation reports: entities and their fields, events, and metrics.

mod journal;
mod legend;
mod metrics;
mod state;

pub(crate) use journal::Journal;
pub use journal::{CraneMove, Event, Holder, HolderKind};
pub use metrics::{Metric, Metrics, Unit};
pub use state::{Entity, EntityKind, Field, Observation, Violation};

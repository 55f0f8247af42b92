//! The words in which the simulation reports: entities and their fields, events, and metrics.

mod journal;
mod metrics;
mod state;

pub use journal::{CraneMove, Event, Holder, HolderKind, Journal};
pub use metrics::{Metric, Metrics, Unit};
pub use state::{Entity, EntityKind, Field, Observation, Violation};

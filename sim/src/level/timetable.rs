//! Who calls at the port, when, and with what cargo.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mode, Name};
use crate::units::Tick;

/// One entry of the timetable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Service {
    pub mode: Mode,
    /// Only containers with this destination leave on its visitors.
    pub destination: Name,
    pub first: Tick,
}

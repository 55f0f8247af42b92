//! Plain truck traffic, which loads the roads and carries no containers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Name;
use crate::units::Tick;

/// Trips between depots and road portals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Flow {
    /// Where trips start. Empty means every depot, or every road portal for outside trucks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<Name>,
    /// Where trips end, with the same meaning for empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<Name>,
    pub load: Load,
    /// Outside trucks keep off reserved lanes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outside: bool,
    /// Times that each trip goes round the nearest loop before it heads for its end.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub laps: u16,
    /// No trip starts from this time on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Tick>,
}

fn is_zero(laps: &u16) -> bool {
    *laps == 0
}

/// How much traffic a flow makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    /// Trips an hour, at random moments.
    PerHour(u32),
    /// A standing fleet: each truck starts a new trip when it ends one.
    Fleet(u32),
}

impl Flow {
    /// Local trucks between all depots, for ever.
    pub fn new(load: Load) -> Flow {
        Flow { from: Vec::new(), to: Vec::new(), load, outside: false, laps: 0, until: None }
    }
}

//! The authored document, and each object's own spaces and paths. Holds nothing derived and nothing that runs.

pub(crate) mod bounds;
mod flow;
mod lot;
mod object;
mod patch;
mod shape;
mod spaces;
pub(crate) mod text;
mod timetable;
mod totals;
mod vessel;
mod ways;
pub(crate) mod wording;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use bounds::{OutOfBounds, check_name};
pub use flow::{Flow, Load};
pub use lot::{Lot, Size, Stacking};
pub use object::*;
pub use patch::Edit;
pub use shape::Shape;
#[doc(hidden)]
pub use spaces::{End, Ground, Space};
pub use text::{FORMAT, TextError, schema};
pub use timetable::*;
pub(crate) use totals::Totals;
pub use vessel::{Deck, ShipClass, Vessel};
#[doc(hidden)]
pub use ways::{Role, Way};

use crate::lanes::Hand;

/// How things refer to each other.
pub type Name = Arc<str>;

/// Things by name. Copies share all that neither has changed, so copying and comparing cost only what differs.
pub type Entries<T> = imbl::OrdMap<Name, Arc<T>>;

/// A port as its author drew it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Level {
    /// What holds for the whole level.
    pub settings: Settings,
    /// What is built, by name.
    pub objects: Entries<Object>,
    /// The ships, trains and outside trucks that come, by name.
    pub timetable: Entries<Service>,
    /// Truck traffic that carries no containers, by name.
    pub traffic: Entries<Flow>,
}

/// What holds for the whole level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The side of the road that trucks keep to.
    pub drive_on: Hand,
    /// The most local trucks that carry containers at once. Without it, supply is unlimited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fleet_cap: Option<u32>,
}

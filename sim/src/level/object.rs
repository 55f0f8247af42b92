//! The static objects and their properties. Sizes are in cells, and speeds in km/h.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Lot, Name, Shape, Stacking};
use crate::geom::{Cell, Frame, Heading, Turn};
use crate::lanes::{Arrows, CrossSection};

/// Something built on the map.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("unevaluatedProperties" = false))]
pub struct Object {
    #[serde(flatten)]
    pub kind: Kind,
    /// The back left cell, looking along `heading`. For anything with lanes or track, the cell where they start.
    pub at: Cell,
    pub heading: Heading,
}

impl Object {
    pub fn new(frame: Frame, kind: Kind) -> Object {
        Object { kind, at: frame.at, heading: frame.heading }
    }

    pub fn frame(&self) -> Frame {
        Frame::new(self.at, self.heading)
    }

    /// The name that it gets unless its author gives it another.
    pub fn default_name(&self) -> Name {
        format!("{} {}", self.kind.label(), self.at).into()
    }
}

/// What an object is, with the properties of that kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    Water(Water),
    Road(Road),
    Junction(Junction),
    Depot(Depot),
    LoadingArea(LoadingArea),
    LevelCrossing(LevelCrossing),
    Rail(Track),
    Switch(Switch),
    Station(Station),
    Channel(Track),
    /// A switch for channels.
    Fork(Switch),
    Dock(Dock),
    CranePath(CranePath),
    HoldingArea(HoldingArea),
    Portal(Portal),
}

impl Kind {
    pub fn label(&self) -> &'static str {
        match self {
            Kind::Water(_) => "water",
            Kind::Road(_) => "road",
            Kind::Junction(_) => "junction",
            Kind::Depot(_) => "depot",
            Kind::LoadingArea(_) => "loading area",
            Kind::LevelCrossing(_) => "level crossing",
            Kind::Rail(_) => "rail",
            Kind::Switch(_) => "switch",
            Kind::Station(_) => "station",
            Kind::Channel(_) => "channel",
            Kind::Fork(_) => "fork",
            Kind::Dock(_) => "dock",
            Kind::CranePath(_) => "crane path",
            Kind::HoldingArea(_) => "holding area",
            Kind::Portal(_) => "portal",
        }
    }

    /// The way of travel that runs along the object's heading.
    pub fn mode(&self) -> Option<Mode> {
        match self {
            Kind::Road(_) | Kind::Junction(_) | Kind::Depot(_) | Kind::LoadingArea(_) | Kind::LevelCrossing(_) => {
                Some(Mode::Road)
            }
            Kind::Rail(_) | Kind::Switch(_) | Kind::Station(_) => Some(Mode::Rail),
            Kind::Channel(_) | Kind::Fork(_) | Kind::Dock(_) => Some(Mode::Water),
            Kind::Portal(portal) => Some(portal.mode),
            Kind::Water(_) | Kind::CranePath(_) | Kind::HoldingArea(_) => None,
        }
    }

    /// Whether vehicles stop here to be worked by cranes.
    pub fn is_stop(&self) -> bool {
        matches!(self, Kind::LoadingArea(_) | Kind::Station(_) | Kind::Dock(_))
    }

    /// The cross-section, looking along the heading.
    pub fn lanes(&self) -> Option<&CrossSection> {
        match self {
            Kind::Road(Road { lanes, .. })
            | Kind::Depot(Depot { lanes })
            | Kind::LoadingArea(LoadingArea { lanes, .. })
            | Kind::LevelCrossing(LevelCrossing { lanes, .. })
            | Kind::Portal(Portal { mode: Mode::Road, lanes }) => Some(lanes),
            _ => None,
        }
    }

    /// The speed limit that the author set.
    pub fn speed(&self) -> Option<u32> {
        match self {
            Kind::Road(Road { speed, .. })
            | Kind::LoadingArea(LoadingArea { speed, .. })
            | Kind::LevelCrossing(LevelCrossing { speed, .. }) => Some(*speed),
            _ => None,
        }
    }
}

/// A way of travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Road,
    Rail,
    Water,
}

impl Mode {
    /// Odd, so that a ship's path runs through the middle of a cell.
    pub const CHANNEL_WIDTH: i32 = 15;

    /// The width of one lane, track or channel.
    pub fn width(self) -> i32 {
        if self == Mode::Water { Mode::CHANNEL_WIDTH } else { 1 }
    }

    /// The least radius of a curve's inner edge.
    pub(crate) fn least_radius(self) -> i32 {
        match self {
            Mode::Road => 2,
            Mode::Rail => 8,
            Mode::Water => 20,
        }
    }
}

/// Terrain. It lies under channels and docks, and may overlap other water.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Water {
    pub length: i32,
    pub width: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub shape: Shape,
    pub lanes: CrossSection,
    pub speed: u32,
}

impl Road {
    /// The usual limit inside a terminal.
    pub const YARD_SPEED: u32 = 25;
}

/// A rectangle whose arms are the roads that touch it. Arms are named as if the junction's heading were north.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Junction {
    pub length: i32,
    pub width: i32,
    /// Arrows for an arm's entering lanes, left to right: `"south": ["LS", "SR"]`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub arrows: BTreeMap<String, Vec<Arrows>>,
    /// Explicit links: `["south.3", "north.1"]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<(String, String)>,
}

impl Junction {
    /// The cells between an arm and the corner, which give a near turn its radius of 2.5 cells.
    pub const APRON: i32 = 2;
}

/// Where local trucks come from and return to. They leave along its heading, on the forward lanes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Depot {
    pub lanes: CrossSection,
}

impl Depot {
    /// Long enough to hide a whole truck.
    pub const LENGTH: i32 = 7;
}

/// A stretch of road with a one-way bay beside it, where trucks stop under a crane while others pass.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LoadingArea {
    pub length: i32,
    pub lanes: CrossSection,
    /// The side of the bay, which runs the same way as the lane next to it.
    pub side: Turn,
    pub speed: u32,
}

impl LoadingArea {
    /// The cells that it takes to pull into the bay, and again to pull out.
    pub const TAPER: i32 = 5;
    /// Both tapers, and a bay for two trucks.
    pub const LEAST_LENGTH: i32 = 2 * LoadingArea::TAPER + 13;
}

/// One cell of road, along the heading, with a track across it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LevelCrossing {
    pub lanes: CrossSection,
    pub speed: u32,
}

/// A piece of rail or channel, used both ways.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Track {
    pub shape: Shape,
}

/// An arc or S-bend that branches off a straight of the same extent.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub branch: Shape,
}

/// Straight track on which a train stops, centred.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Station {
    pub length: i32,
    /// A terminus has a buffer stop at its front end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub terminus: bool,
}

/// A through lane like a channel's, with a berth and a one-cell quay edge beside it. A ship moors centred.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dock {
    pub length: i32,
    /// The side of the quay.
    pub side: Turn,
}

/// A straight runway for cranes, which never pass each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CranePath {
    pub length: i32,
    pub cranes: u32,
    pub reach_left: i32,
    pub reach_right: i32,
}

/// Rows of stacks. In each row, a bay has room for one long stack or two short ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldingArea {
    pub bays: i32,
    pub rows: i32,
    pub height: u32,
    #[serde(default, skip_serializing_if = "super::timetable::is_default")]
    pub stacking: Stacking,
    /// The containers that are here when the run starts, in the order in which they were stacked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stock: Vec<Lot>,
}

impl HoldingArea {
    pub const BAY_LENGTH: i32 = 4;
}

/// Where visitors enter and leave the map. They enter along its heading.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Portal {
    pub mode: Mode,
    /// Only a road portal uses these.
    #[serde(default = "CrossSection::two_way", skip_serializing_if = "is_two_way")]
    pub lanes: CrossSection,
}

fn is_two_way(lanes: &CrossSection) -> bool {
    *lanes == CrossSection::two_way()
}

impl Portal {
    pub const LENGTH: i32 = Depot::LENGTH;
}

//! What the port shows of its containers, cranes and visits. Places are in cells.

use std::fmt;

use crate::geom::{Point, Pose};
use crate::level::{Mode, Name, Size};
use crate::observe::Entity;
use crate::traffic::Car;
use crate::units::Tick;

#[derive(Clone, Debug, PartialEq)]
pub struct ContainerView {
    pub entity: Entity,
    pub size: Size,
    pub destination: Name,
}

/// A stack in a holding area, seen from above.
#[derive(Clone, Debug, PartialEq)]
pub struct StackView {
    /// Its middle, looking along the containers.
    pub pose: Pose,
    pub height: u32,
    pub top: ContainerView,
}

/// A stack on a vehicle, seen from above.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadView {
    /// The car that carries it.
    pub car: usize,
    /// From the car's middle towards its front.
    pub(crate) ahead: f64,
    /// From the car's middle to its right.
    pub(crate) right: f64,
    pub(crate) height: u32,
    pub(crate) top: ContainerView,
}

impl LoadView {
    /// The same stack on the map, given its vehicle's cars.
    pub fn on(self, cars: &[Car]) -> StackView {
        let middle = cars[self.car].middle();
        StackView {
            pose: Pose { point: middle.offset(self.ahead, self.right), ..middle },
            height: self.height,
            top: self.top,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CraneView {
    pub entity: Entity,
    /// Its crane path, and its number there from 0.
    pub path: Name,
    pub index: u32,
    /// Its middle on the crane path, looking along the path.
    pub pose: Pose,
    /// Along the path, whichever way, in m/s.
    pub speed: f64,
    pub reach_left: i32,
    pub reach_right: i32,
    /// Whether it works ships.
    pub quay: bool,
    /// The middle of the spreader.
    pub spreader: Point,
    /// From 0 with the spreader up, to 1 with it down on a stack.
    pub lowered: f64,
    pub load: Option<ContainerView>,
    pub halted: bool,
}

impl CraneView {
    /// A crane's length along its path.
    pub const LENGTH: f64 = 4.0;

    /// The container under its spreader.
    pub fn lifted(&self) -> Option<StackView> {
        Some(StackView { pose: Pose { point: self.spreader, ..self.pose }, height: 1, top: self.load.clone()? })
    }
}

/// A ship's or train's visit, for a berth-time chart. A time is `None` until it has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VisitRecord {
    pub service: Name,
    pub mode: Mode,
    pub destination: Name,
    pub stop: Option<Name>,
    pub due: Tick,
    /// When it was given its stop.
    pub called: Option<Tick>,
    /// When it stood at its stop.
    pub arrived: Option<Tick>,
    /// When it gave its stop up.
    pub departed: Option<Tick>,
    pub discharged: u32,
    pub loaded: u32,
    /// Booked containers that it left behind.
    pub missed: u32,
}

/// Something that visitors can be held up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    QuayCranes,
    RailCranes,
    TransferCranes,
    YardCranes,
    YardRoom,
    Trucks,
    Roads,
    LateCargo,
    Layout,
}

impl Resource {
    pub(crate) const ALL: [Resource; 9] = {
        use Resource::*;
        [QuayCranes, RailCranes, TransferCranes, YardCranes, YardRoom, Trucks, Roads, LateCargo, Layout]
    };

    pub fn label(self) -> &'static str {
        match self {
            Resource::QuayCranes => "berths and quay cranes",
            Resource::RailCranes => "stations and rail cranes",
            Resource::TransferCranes => "truck cranes at the quay or station",
            Resource::YardCranes => "yard cranes",
            Resource::YardRoom => "room in the holding areas",
            Resource::Trucks => "the fleet cap",
            Resource::Roads => "roads and loading areas",
            Resource::LateCargo => "containers that had not arrived",
            Resource::Layout => "a missing way or working crane",
        }
    }
}

/// What visitors' waiting time was spent on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bottleneck {
    /// The longest first. Never empty.
    pub waits: Vec<(Resource, Tick)>,
}

impl Bottleneck {
    pub fn resource(&self) -> Resource {
        self.waits[0].0
    }

    /// That resource's share of all the waiting, in percent.
    pub fn share(&self) -> u64 {
        self.share_of(self.waits[0].1)
    }

    /// The same for any of the waits.
    pub fn share_of(&self, wait: Tick) -> u64 {
        wait.0 * 100 / self.waits.iter().map(|(_, time)| time.0).sum::<u64>()
    }
}

impl fmt::Display for Bottleneck {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({} % of visitors' waiting time)", self.resource().label(), self.share())
    }
}

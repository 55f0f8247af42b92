//! The parts of a layout that handle containers, and which crane path works which of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::calls::CallId;
use super::exits::{Exit, ExitId};
use super::goals::Goal;
use super::grid::Grid;
use super::runway::Runway;
use crate::cargo::{AreaId, ContainerId, Stacks};
use crate::geom::Point;
use crate::ids::{Slab, Table, id};
use crate::level::{HoldingArea, Kind, LoadingArea, Mode, Name, Object};
use crate::network::{ObjectId, Placed};
use crate::traffic::{TruckId, truck_stand};
use crate::units::{Length, Tick};

id!(
    /// A dock, station or loading area.
    pub(super) StopId
);
id!(
    /// A crane path.
    pub(super) RunwayId
);

#[derive(Clone, Debug, Default)]
pub(super) struct Site {
    pub areas: Slab<AreaId, Area>,
    pub stops: Slab<StopId, Stop>,
    pub runways: Slab<RunwayId, Runway>,
    pub parts: BTreeMap<ObjectId, Part>,
    pub exits: Table<ExitId, Arc<Exit>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Area(AreaId),
    Stop(StopId),
    Runway(RunwayId),
}

/// The object that a part stands for.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub id: ObjectId,
    pub name: Name,
    pub object: Arc<Object>,
    /// It waits to be changed or removed, and takes no new work.
    pub closing: bool,
}

impl Origin {
    pub fn new(id: ObjectId, placed: &Placed) -> Origin {
        Origin { id, name: placed.name.clone(), object: placed.object.clone(), closing: false }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Area {
    pub origin: Origin,
    pub grid: Grid,
    pub stacks: Stacks,
    /// Containers that should move on and have no truck or crane yet, oldest first.
    pub queues: Vec<(Goal, Vec<ContainerId>)>,
    pub runways: Vec<RunwayId>,
    /// The loading areas at which its containers can be put on trucks now.
    pub bays: Vec<StopId>,
    /// The areas that a container can go to next.
    pub links: Vec<Link>,
    /// It lies under the cranes of a dock or station, so its room is for passing through.
    pub is_apron: bool,
    /// What a waiting edit will make of it, if that is a holding area too.
    pub successor: Option<HoldingArea>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub to: AreaId,
    /// One crane reaches both areas; otherwise it takes a truck.
    pub by_crane: bool,
}

impl Area {
    pub fn new(origin: Origin, plan: &HoldingArea) -> Area {
        Area {
            grid: Grid::of_area(origin.object.frame()),
            stacks: Stacks::in_yard(plan.bays as u32, plan.rows as u32, plan.height),
            origin,
            queues: Vec::new(),
            runways: Vec::new(),
            bays: Vec::new(),
            links: Vec::new(),
            is_apron: false,
            successor: None,
        }
    }

    pub fn plan(&self) -> &HoldingArea {
        let Kind::HoldingArea(plan) = &self.origin.object.kind else { unreachable!("an area is a holding area") };
        plan
    }

    pub fn queue(&self, goal: Goal) -> &[ContainerId] {
        self.queues.iter().find(|(its_goal, _)| *its_goal == goal).map_or(&[], |(_, queue)| queue)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stop {
    pub origin: Origin,
    pub mode: Mode,
    pub length: Length,
    pub runways: Vec<RunwayId>,
    /// The areas that its working cranes reach.
    pub areas: Vec<AreaId>,
    /// The way to it, for containers.
    pub exit: Option<ExitId>,
    pub open_to_visitors: bool,
    pub bay: Bay,
    /// The ship or train that it is given to, and the one planned after that.
    pub present: Option<CallId>,
    pub next: Option<CallId>,
}

/// A loading area's trucks.
#[derive(Clone, Debug, Default)]
pub(super) struct Bay {
    /// The middle of a stopped truck's trailer.
    pub stand: Point,
    /// The trucks that fit. No more are sent, so that none ever blocks the through lane.
    pub room: u32,
    pub sent: u32,
    pub standing: Option<TruckId>,
    /// A local truck's time to each other loading area; empty if local trucks can't come here.
    pub drives: Arc<Table<StopId, Option<Tick>>>,
}

impl Stop {
    pub fn new(origin: Origin, placed: &Placed, mode: Mode) -> Stop {
        /// A truck and its gap.
        const TRUCK_SLOT: Length = Length::metres(19);
        let cells = origin.object.shape().extent(1);
        let mut bay = Bay::default();
        if mode == Mode::Road {
            bay.stand = truck_stand(placed).point;
            bay.room = (Length::cells(cells - 2 * LoadingArea::TAPER).0 / TRUCK_SLOT.0) as u32;
        }
        Stop {
            origin,
            mode,
            length: Length::cells(cells),
            runways: Vec::new(),
            areas: Vec::new(),
            exit: None,
            open_to_visitors: false,
            bay,
            present: None,
            next: None,
        }
    }

    /// Whether it takes new work.
    pub fn is_working(&self) -> bool {
        !self.origin.closing && !self.areas.is_empty()
    }
}

impl Bay {
    pub fn has_room(&self) -> bool {
        self.sent < self.room
    }

    pub fn drive_to(&self, stop: StopId) -> Option<Tick> {
        use crate::ids::Id;
        self.drives.values().get(stop.index()).copied().flatten()
    }

    /// What it costs to send one more truck here, in seconds: roughly a crane move for each truck ahead.
    pub fn crowding(&self) -> f64 {
        f64::from(self.sent) * 100.0
    }
}

/// The ids of a slab, so that its owner can be changed while they are walked.
pub(super) fn ids<I: crate::ids::Id, T>(slab: &Slab<I, T>) -> Vec<I> {
    slab.iter().map(|(id, _)| id).collect()
}

//! Trucks, and the six road rules that keep them from locking up (`docs/simulation.md`).

mod audit;
mod braking;
mod departures;
mod driving;
mod planning;
mod reservations;
mod specks;
mod stepping;
#[cfg(test)]
mod tests;
mod views;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use smallvec::SmallVec;

pub(super) use departures::Order;
pub(super) use reservations::Obstacle;
pub use specks::Speck;
pub use views::{LaneLoad, Waypoint};

use super::Notice;
use super::motion::{Drive, Odometer, SpeedLimits};
use crate::geom::Cell;
use crate::ids::{Id, Table, id};
use crate::lanes::Fleet;
use crate::level::Name;
use crate::network::road_search::RoadSearch;
use crate::network::roads::{SLOT, SegmentId, SpotId};
use crate::network::{Network, ObjectId};
use crate::observe::{Entity, Field, Observation};
use crate::units::{Length, Speed, Tick};

pub const TRUCK_LENGTH: Length = Length(16_500);
pub(super) const TRACTOR_LENGTH: Length = Length(4_000);
/// What trucks leave between them when they stand.
pub const TRUCK_GAP: Length = Length(SLOT.0 - TRUCK_LENGTH.0);
/// 1.1 m/s² up and 4 m/s² down.
pub const DRIVE: Drive = Drive { accelerate: Speed(44), brake: Speed(160), top: Speed::km_per_hour(90) };

const ACTIVITY: Field = Field::new("activity");
const GRANTED_X: Field = Field::new("granted_x");
const GRANTED_Y: Field = Field::new("granted_y");

id!(pub TruckId);

#[derive(Clone, Debug, Default)]
pub(super) struct Trucks {
    /// The tick at which each truck next has to decide something. Until then it stands, cruises or speeds up.
    due: Table<TruckId, u32>,
    next_due: u32,
    agenda: stepping::Agenda,
    motions: Table<TruckId, Motion>,
    leaders: Table<TruckId, SmallVec<[Leader; 3]>>,
    trips: Table<TruckId, Trip>,
    vacant: Vec<TruckId>,
    /// Vacant from the next step on, when everyone has heard that they are gone.
    leaving: Vec<TruckId>,
    spots: Table<SpotId, Spot>,
    loads: Table<SegmentId, Load>,
    closed: Vec<SegmentId>,
    is_closed: Table<SegmentId, bool>,
    /// The depots, and the road portals. By name, since the order of ids depends on which were free.
    homes: [BTreeMap<Name, ObjectId>; 2],
    /// For each of those, the trips of plain traffic that wait their turn. Only the first has a route.
    backlogs: BTreeMap<ObjectId, VecDeque<Order>>,
    searches: Searches,
    totals: Totals,
    pub notices: Vec<Notice>,
    /// Trips of plain traffic that are over, and where they ended if they could be made at all.
    pub ended: Vec<(Name, Option<ObjectId>)>,
    pub waypoints: Option<Vec<Waypoint>>,
}

/// A search for each fleet.
#[derive(Clone, Debug)]
struct Searches([RoadSearch; 2]);

impl Default for Searches {
    fn default() -> Searches {
        Searches([Fleet::Local, Fleet::Outside].map(RoadSearch::new))
    }
}

/// What a truck needs to choose its speed. Distances are readings of its odometer, which counts from its route's start.
/// Its followers need only the first 64 bytes.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
struct Motion {
    odometer: Odometer,
    /// Tells this trip from earlier ones under the same id; zero off the map.
    serial: u32,
    limit: Speed,
    /// Where it will reach a stop or leave the road, once it holds the way there.
    arrival: Length,
    /// Where its limit or its holds next change.
    horizon: Length,
    /// When it may next ask for more way.
    ask_at: u32,
    /// Whether a standing truck waits for it to move.
    watched: bool,
    /// The end of the way that it has been granted.
    grant: Length,
    /// That, or a nearer point that it brakes towards for a speed limit.
    aim: Length,
    /// The nearest of its leaders when it last compared them.
    leader: Leader,
    /// The room behind the others then. That never shrinks, so short of it there is no need to compare again.
    others: Length,
}

/// A truck that is ahead on a shared path, or on another branch of a fork.
#[derive(Clone, Copy, Debug)]
struct Leader {
    truck: TruckId,
    serial: u32,
    /// Turns a reading of the leader's odometer into the place where its follower must stand.
    offset: Length,
    /// The leader's reading at which it is out of the way.
    until: Length,
}

/// One that is out of the way already.
impl Default for Leader {
    fn default() -> Leader {
        Leader { truck: TruckId::from_index(0), serial: 0, offset: Length::ZERO, until: Length::ZERO }
    }
}

#[derive(Clone, Debug)]
#[repr(align(64))]
struct Trip {
    entity: Entity,
    fleet: Fleet,
    /// The flow that made it; otherwise dispatch did.
    flow: Option<Name>,
    stage: Stage,
    /// It always ends off the road.
    route: Vec<SegmentId>,
    /// It holds `route[tail..granted]`, and will ask for `route[granted..wanted]` next.
    tail: usize,
    granted: usize,
    wanted: usize,
    /// The lane that ends what it will ask for, unless that leads off the road.
    next_lane: Option<SegmentId>,
    /// Where `route[tail]` ends, and where `route[granted - 1]` does.
    tail_end: Length,
    granted_end: Length,
    granted_cell: Cell,
    /// It will stand at the end of what it holds.
    stopping: bool,
    limits: SpeedLimits,
    /// Since when it has been refused what it asks for.
    refused_since: Option<Tick>,
    watchers: SmallVec<[TruckId; 2]>,
    /// The lane that last kept it from setting out, and when it will next think again about its route or its claims.
    hindered: Option<(SegmentId, Tick)>,
    /// When it began to wait off the map, and then when it set out.
    since: Tick,
    /// The time that is not delay, in sixteenths of a tick: the granted way at its limits, and stops for cranes.
    due_time: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Vacant,
    /// In a depot or portal.
    Waiting,
    Driving,
    AtStop {
        since: Tick,
    },
}

/// The running state of a lane, or of a zone of links.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Spot {
    /// In reservation order.
    holds: SmallVec<[Hold; 4]>,
    /// Trains that have claimed this level crossing.
    trains: u16,
    last_left: u32,
    waiters: SmallVec<[Waiter; 1]>,
    turn: Turn,
    /// The departure that has waited longest for a route through this lane, if that is over five minutes.
    claim: Option<TruckId>,
}

/// The time after a truck has used its priority in a zone, in which those that had waited less have none. Its queue
/// can follow it then, and others can use the paths that are free meanwhile.
#[derive(Clone, Copy, Debug, Default)]
struct Turn {
    /// When that truck began to wait.
    since: u32,
    until: u32,
}

/// What routes and departures need to know of a segment, kept apart since they look at so many.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Load {
    /// How many routes still include this segment.
    booked: u32,
    /// How many of a lane's holds, from the last, are the last that their truck has.
    counted: u16,
    /// A lane with no free slot.
    is_full: bool,
    is_claimed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Hold {
    /// The truck's reading at the segment's start.
    start: Length,
    truck: TruckId,
    /// Which link of the zone.
    place: u16,
    /// That link's length, rounded down: a truck in the last slot of the next lane must count as out of the way.
    metres: u16,
}

#[derive(Clone, Copy, Debug)]
struct Waiter {
    truck: TruckId,
    place: u16,
    since: u32,
}

#[derive(Clone, Debug, Default)]
struct Totals {
    made: u64,
    started: u64,
    finished: u64,
    /// These three are over finished trips.
    time: Tick,
    delay: Tick,
    distance: Length,
}

/// Later than any run lasts, as a short tick.
const NEVER: u32 = u32::MAX;

/// Ticks in the tables are 32 bits, which the longest run fits into.
fn short(tick: Tick) -> u32 {
    tick.0.min(u64::from(NEVER - 1000)) as u32
}

impl Trucks {
    pub fn entity(&self, id: TruckId) -> Entity {
        self.trips[id].entity
    }

    pub fn next_wake(&self) -> Tick {
        if self.next_due == NEVER { Tick::NEVER } else { Tick(self.next_due.into()) }
    }

    pub fn is_empty(&self) -> bool {
        self.vacant.len() + self.leaving.len() == self.trips.values().len()
    }

    pub fn on_map(&self) -> impl Iterator<Item = TruckId> {
        self.motions.iter().filter(|(_, motion)| motion.serial != 0).map(|(id, _)| id)
    }

    pub fn observation(&self, id: TruckId, now: Tick) -> Observation {
        let trip = &self.trips[id];
        let Cell { x, y } = trip.granted_cell;
        let decided = [(ACTIVITY, trip.stage.code()), (GRANTED_X, x.into()), (GRANTED_Y, y.into())];
        Observation::new(trip.entity, self.motions[id].odometer.fields(now).into_iter().chain(decided))
    }

    fn spot(&self, network: &Network, segment: SegmentId) -> &Spot {
        &self.spots[network.roads.spot(segment)]
    }

    fn wake(&mut self, id: TruckId, at: u32) {
        self.due[id] = self.due[id].min(at);
        self.next_due = self.next_due.min(at);
    }

    /// Lets a truck ask for way again from the next tick.
    fn invite(&mut self, id: TruckId, now: Tick) {
        let at = short(now) + 1;
        if !self.trips[id].stopping {
            self.motions[id].ask_at = self.motions[id].ask_at.min(at);
            self.wake(id, at);
        }
    }

    fn occupy(&mut self, trip: Trip) -> TruckId {
        if let Some(id) = self.vacant.pop() {
            self.trips[id] = trip;
            return id;
        }
        self.due.push(NEVER);
        self.motions.push(Motion::default());
        self.leaders.push(SmallVec::new());
        self.trips.push(trip);
        TruckId::from_index(self.trips.values().len() - 1)
    }

    fn vacate(&mut self, id: TruckId) {
        let trip = &mut self.trips[id];
        (trip.stage, trip.route) = (Stage::Vacant, Vec::new());
        self.motions[id] = Motion::default();
        self.leaders[id].clear();
        self.due[id] = NEVER;
        self.leaving.push(id);
    }
}

impl Stage {
    fn code(self) -> i64 {
        match self {
            Stage::Vacant | Stage::Waiting => 0,
            Stage::Driving => 1,
            Stage::AtStop { .. } => 2,
        }
    }
}

//! Trains and ships. They wait off the map, reserve their whole way to a stop, and free it behind their tail.

mod admission;
mod running;
mod views;

use std::collections::{BTreeMap, BTreeSet};

use super::motion::{Drive, Odometer, SpeedLimits};
use super::{Notice, Scope};
use crate::ids::{Slab, id};
use crate::level::Mode;
use crate::network::roads::SpotId;
use crate::network::{Change, Network, ObjectId, PathId};
use crate::observe::{Entity, EntityKind, Field, Observation};
use crate::units::{Length, Speed, Tick};

/// 0.25 m/s² both ways.
const TRAIN: Drive = Drive { accelerate: Speed(10), brake: Speed(10), top: Speed::km_per_hour(25) };
/// 0.05 m/s² both ways.
const SHIP: Drive = Drive { accelerate: Speed(2), brake: Speed(2), top: Speed::km_per_hour(14) };
/// Sideways, with thrusters and tugs.
const MOORING: Drive = Drive { accelerate: Speed(1), brake: Speed(1), top: Speed(120) };

const ACTIVITY: Field = Field::new("activity");
const STOP_X: Field = Field::new("stop_x");
const STOP_Y: Field = Field::new("stop_y");

id!(pub LinerId);

/// The make-up of a train or ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Consist {
    pub mode: Mode,
    /// Front first, end to end.
    pub cars: Vec<Length>,
    pub beam: Length,
}

impl Consist {
    pub fn length(&self) -> Length {
        self.cars.iter().copied().sum()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Liners {
    liners: Slab<LinerId, Liner>,
    /// Off the map, in order of arrival.
    queue: Vec<LinerId>,
    /// Those that have been given a stop, in that order.
    admitted: Vec<LinerId>,
    /// Gone, but kept until the next step so that everyone can hear of it.
    gone: Vec<LinerId>,
    /// Who holds each rail, channel, station or dock's through lane.
    blocks: BTreeMap<ObjectId, LinerId>,
    /// Who has each station, or each dock's berth.
    stops: BTreeMap<ObjectId, LinerId>,
    portals: BTreeSet<ObjectId>,
    closed: BTreeSet<ObjectId>,
    /// Whether something has happened that may let a waiting liner go.
    reconsider: bool,
    any_moving: bool,
    made: [u64; 2],
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug)]
struct Liner {
    entity: Entity,
    consist: Consist,
    length: Length,
    phase: Phase,
    /// The stops that it may use.
    choices: Vec<ObjectId>,
    berth: Option<Berth>,
    odometer: Odometer,
    journey: Journey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Queued,
    /// It has its way in, and waits off the map for trucks to clear the level crossings.
    Admitted,
    Arriving,
    Mooring,
    AtStop,
    /// It waits for a way out.
    Released,
    /// It has one, and waits for trucks to clear the level crossings.
    Cleared,
    Unmooring,
    Leaving,
}

/// Where a liner stops.
#[derive(Clone, Copy, Debug)]
struct Berth {
    /// The stop's path as it comes in, and as it will leave.
    way_in: PathId,
    way_out: PathId,
    at: crate::geom::Cell,
}

/// A liner's way in or way out.
#[derive(Clone, Debug, Default)]
struct Journey {
    route: Vec<PathId>,
    /// How many of its paths the tail has left, and where the next one ends.
    freed: usize,
    tail_end: Length,
    /// Where the head starts and stops, along the route.
    from: Length,
    to: Length,
    /// The odometer's reading at the start of this phase.
    start: Length,
    limits: SpeedLimits,
}

impl Liners {
    pub fn call(&mut self, consist: Consist, stops: &[ObjectId]) -> LinerId {
        let id = self.make(consist, stops);
        self.queue.push(id);
        self.reconsider = true;
        id
    }

    fn make(&mut self, consist: Consist, stops: &[ObjectId]) -> LinerId {
        let is_ship = consist.mode == Mode::Water;
        self.made[usize::from(is_ship)] += 1;
        let kind = if is_ship { EntityKind::Ship } else { EntityKind::Train };
        let entity = Entity { kind, number: self.made[usize::from(is_ship)] };
        self.liners.insert(Liner {
            entity,
            length: consist.length(),
            consist,
            phase: Phase::Queued,
            choices: stops.to_vec(),
            berth: None,
            odometer: Odometer::new(entity, Length::ZERO),
            journey: Journey::default(),
        })
    }

    pub fn release(&mut self, id: LinerId) {
        // `Released` reads the same as `AtStop` in the journal.
        if self.liners[id].phase == Phase::AtStop {
            self.liners[id].phase = Phase::Released;
            self.reconsider = true;
        }
    }

    pub fn cancel(&mut self, id: LinerId) -> bool {
        let queued = self.queue.contains(&id);
        if queued {
            self.queue.retain(|&other| other != id);
            self.gone.push(id);
        }
        queued
    }

    pub fn rebuild(&mut self, network: &Network, change: &Change, closed: &BTreeSet<ObjectId>) {
        self.closed.clone_from(closed);
        for object in &change.removed {
            self.portals.remove(object);
        }
        for &id in &self.queue {
            self.liners[id].choices.retain(|&stop| network.get(stop).is_some());
        }
        self.portals.extend(change.added.iter().filter(|&&object| network.is_portal(object)));
        self.reconsider = true;
    }

    pub fn next_wake(&self) -> Tick {
        if self.reconsider || self.any_moving { Tick::ZERO } else { Tick::NEVER }
    }

    pub fn entity(&self, id: LinerId) -> Entity {
        self.liners[id].entity
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.admitted.is_empty()
    }

    pub fn on_map(&self) -> impl Iterator<Item = LinerId> {
        self.admitted.iter().copied().filter(|&id| self.liners[id].phase > Phase::Admitted)
    }

    pub fn observation(&self, id: LinerId, now: Tick) -> Observation {
        let liner = &self.liners[id];
        let at = liner.berth().at;
        let decided = [(ACTIVITY, liner.phase.code()), (STOP_X, at.x.into()), (STOP_Y, at.y.into())];
        Observation::new(liner.entity, liner.odometer.fields(now).into_iter().chain(decided))
    }
}

impl Liner {
    fn berth(&self) -> Berth {
        self.berth.expect("only a queued liner has no stop")
    }

    fn stop(&self) -> ObjectId {
        self.berth().way_in.object
    }

    fn is_ship(&self) -> bool {
        self.consist.mode == Mode::Water
    }
}

impl Phase {
    fn code(self) -> i64 {
        match self {
            Phase::Queued | Phase::Admitted => 0,
            Phase::Arriving => 1,
            Phase::AtStop | Phase::Released | Phase::Cleared => 2,
            Phase::Mooring => 3,
            Phase::Unmooring => 4,
            Phase::Leaving => 5,
        }
    }
}

/// The zone of road links on a track's object, if that is a level crossing.
fn crossing_zone(network: &Network, track: PathId) -> Option<SpotId> {
    network.segments_on(track.object).next().map(|link| network.roads.spot(link))
}

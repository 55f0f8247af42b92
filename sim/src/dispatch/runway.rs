//! A crane path with its cranes: how fast they are, and which of them may work where.
//!
//! Points here have `x` along the path and `y` to its right, in cells.

use super::lifts::Lift;
use super::site::{Origin, StopId};
use crate::cargo::AreaId;
use crate::geom::{Point, Pose};
use crate::level::CranePath;
use crate::observe::{Entity, Field, Holder, Observation};
use crate::traffic::cranes::{GAP, Gantries};
use crate::traffic::motion::Drive;
use crate::units::{Length, Speed, Tick};

pub(super) const HALTED: Field = Field::new("halted");
/// The number of the container that a crane is moving or fetching.
pub(super) const LIFTING: Field = Field::new("lifting");

/// The seconds that a cell counts for if a crane would have to stretch to it.
const STRETCH: f64 = 500.0;

#[derive(Clone, Debug)]
pub(super) struct Runway {
    pub origin: Origin,
    /// The start of the path.
    pub pose: Pose,
    pub plan: CranePath,
    pub build: &'static Build,
    pub gantries: Gantries,
    pub cranes: Vec<Crane>,
    pub areas: Vec<AreaId>,
    pub stops: Vec<StopId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Crane {
    pub halted: bool,
    /// Where the trolley last stood.
    pub trolley: Length,
    pub lift: Option<Lift>,
    /// Where its container came from, if someone listens for moves. That may have left by the time it is set down.
    pub source: Option<Holder>,
}

/// A type of crane.
#[derive(Debug)]
pub(super) struct Build {
    pub is_quay: bool,
    pub empty: Drive,
    pub laden: Drive,
    pub trolley: Speed,
    /// To lower or to raise the spreader.
    pub hoist: Tick,
}

impl Build {
    /// 45 m a minute along the quay, and about 28 moves an hour.
    pub const QUAY: Build = Build {
        is_quay: true,
        empty: gantry(45),
        laden: gantry(45),
        trolley: per_minute(150),
        hoist: Tick::seconds(20),
    };
    /// About 25 moves an hour in a long block.
    pub const YARD: Build = Build {
        is_quay: false,
        empty: gantry(130),
        laden: gantry(90),
        trolley: per_minute(70),
        hoist: Tick::seconds(12),
    };
}

const fn per_minute(metres: u32) -> Speed {
    Speed(metres * 1000 / Tick::minutes(1).0 as u32)
}

const fn gantry(metres_a_minute: u32) -> Drive {
    Drive { accelerate: Speed(20), brake: Speed(24), top: per_minute(metres_a_minute) }
}

/// Where one crane could start a lift now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    /// Where it can stand.
    range: (f64, f64),
    /// What falls to it: its range, and whatever beyond that no other working crane gets nearer to.
    duty: (f64, f64),
    /// Where it is in no busy neighbour's way.
    free: (f64, f64),
    /// Its reach to the left and the right.
    sides: (f64, f64),
    /// Seconds for a cell, along and across.
    pace: (f64, f64),
    pub spreader: Point,
}

impl Beat {
    /// Where the crane stands to work `point`.
    pub fn stand(&self, point: Point) -> f64 {
        point.x.clamp(self.range.0, self.range.1)
    }

    pub fn is_free(&self, point: Point) -> bool {
        (self.free.0..=self.free.1).contains(&self.stand(point))
    }

    /// Whether the point is this crane's to work, and it can go there at once.
    pub fn takes(&self, point: Point) -> bool {
        (self.duty.0..=self.duty.1).contains(&point.x) && self.is_free(point)
    }

    /// How far the point lies beyond its reach.
    pub fn stretch(&self, point: Point) -> f64 {
        (point.x - self.stand(point)).abs() + (point.y - point.y.clamp(self.sides.0, self.sides.1)).abs()
    }

    /// The seconds from one point to another, and more if it is awkward to work there.
    pub fn cost(&self, from: Point, to: Point) -> f64 {
        let travel = (to.x - from.x).abs() * self.pace.0 + (to.y - from.y).abs() * self.pace.1;
        travel + (self.stretch(to) - 1.0).max(0.0) * STRETCH + if self.is_free(to) { 0.0 } else { STRETCH }
    }
}

impl Runway {
    pub fn new(origin: Origin, plan: &CranePath, entities: &[Entity]) -> Runway {
        Runway {
            pose: origin.object.frame().pose(0.0, 0.5),
            origin,
            plan: plan.clone(),
            build: &Build::YARD,
            gantries: Gantries::new(Length::cells(plan.length), entities),
            cranes: vec![Crane::default(); entities.len()],
            areas: Vec::new(),
            stops: Vec::new(),
        }
    }

    /// Whether it takes new work.
    pub fn is_working(&self) -> bool {
        !self.origin.closing && self.cranes.iter().any(|crane| !crane.halted)
    }

    /// A closing path overrides a halt, or the trucks already sent to it would never go.
    fn is_manned(&self, index: usize) -> bool {
        !self.cranes[index].halted || self.origin.closing
    }

    pub fn manned(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cranes.len()).filter(|&index| self.is_manned(index))
    }

    pub fn idle(&self) -> impl Iterator<Item = usize> + '_ {
        self.manned().filter(|&index| self.cranes[index].lift.is_none())
    }

    pub fn entity(&self, index: usize) -> Entity {
        self.gantries.cranes()[index].entity
    }

    /// Whether a point lies under the path's cranes.
    pub fn covers(&self, point: Point) -> bool {
        let (left, right) = self.sides();
        (0.0..=self.plan.length.into()).contains(&point.x) && (left..=right).contains(&point.y)
    }

    fn sides(&self) -> (f64, f64) {
        (-f64::from(self.plan.reach_left), self.plan.reach_right.into())
    }

    pub fn beat(&self, index: usize) -> Beat {
        let range_of = |index| {
            let (low, high) = self.gantries.range(index).into_inner();
            (low.as_cells(), high.as_cells())
        };
        let range = range_of(index);
        let (before, after) =
            (self.manned().filter(|&other| other < index).last(), self.manned().find(|&other| other > index));
        let duty = (
            before.map_or(f64::MIN, |other| range.0.min(range_of(other).1)),
            after.map_or(f64::MAX, |other| range.1.max(range_of(other).0)),
        );
        let seconds_a_cell = |speed: Speed| Length::CELL.as_metres() / speed.as_metres_per_second();
        Beat {
            range,
            duty,
            free: self.free_stretch(index),
            sides: self.sides(),
            pace: (seconds_a_cell(self.build.laden.top), seconds_a_cell(self.build.trolley)),
            spreader: Point::new(
                self.gantries.cranes()[index].position.as_cells(),
                self.cranes[index].trolley.as_cells(),
            ),
        }
    }

    fn free_stretch(&self, index: usize) -> (f64, f64) {
        let (mut low, mut high) = (f64::MIN, f64::MAX);
        for (other, crane) in self.cranes.iter().enumerate() {
            let Some(lift) = crane.lift.as_ref().filter(|_| other != index) else { continue };
            let clearance = GAP * (index as i64 - other as i64);
            let stands = lift.stands_ahead().map(|stand| (stand + clearance).as_cells());
            if other < index {
                low = low.max(stands[0]).max(stands[1])
            } else {
                high = high.min(stands[0]).min(stands[1])
            }
        }
        (low, high)
    }

    pub fn observe(&self, index: usize, now: Tick) -> Observation {
        let crane = &self.cranes[index];
        let fields = [(HALTED, crane.halted.into()), (LIFTING, crane.lift.as_ref().map_or(0, |lift| lift.number))];
        Observation::new(self.entity(index), self.gantries.fields(index, now).into_iter().chain(fields))
    }
}

/// Keeps the cheapest of what it is offered; the first, among equals.
pub(super) struct Cheapest<T>(Option<(f64, T)>);

impl<T> Default for Cheapest<T> {
    fn default() -> Self {
        Cheapest(None)
    }
}

impl<T> Cheapest<T> {
    pub fn offer(&mut self, cost: f64, choice: T) {
        if self.is_beaten_by(cost) {
            self.0 = Some((cost, choice));
        }
    }

    pub fn is_beaten_by(&self, cost: f64) -> bool {
        self.0.as_ref().is_none_or(|(best, _)| cost < *best)
    }

    pub fn with_cost(self) -> Option<(f64, T)> {
        self.0
    }

    pub fn choice(self) -> Option<T> {
        self.0.map(|(_, choice)| choice)
    }
}

impl<T> FromIterator<(f64, T)> for Cheapest<T> {
    fn from_iter<I: IntoIterator<Item = (f64, T)>>(offers: I) -> Self {
        let mut cheapest = Cheapest::default();
        offers.into_iter().for_each(|(cost, choice)| cheapest.offer(cost, choice));
        cheapest
    }
}

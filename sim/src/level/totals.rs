//! The limits on a level as a whole. One short line can stand for thousands of paths or stacks, so those are counted
//! before any is made.

use std::iter::Sum;
use std::ops::{Add, Sub};

use super::{Flow, Kind, Level, Load, Lot, Object, OutOfBounds, Shape};
use crate::limits;

/// What is counted, and its limit.
const LIMITS: [(&str, u64); 9] = [
    ("objects", limits::OBJECTS as u64),
    ("paths", limits::PATHS),
    ("places for stacks", limits::STACKS),
    ("cranes", limits::CRANES),
    ("containers of starting stock", limits::ALL_STOCK),
    ("timetable entries", limits::TIMETABLE as u64),
    ("traffic flows", limits::FLOWS as u64),
    ("trucks in fleets", limits::TRUCKS as u64),
    ("trips an hour", limits::TRIPS_PER_HOUR as u64),
];

/// A count for each of [`LIMITS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals([u64; LIMITS.len()]);

impl Totals {
    /// The object must be within its own bounds.
    pub fn of_object(object: &Object) -> Totals {
        let (stacks, cranes, stock) = match &object.kind {
            Kind::HoldingArea(area) => ((area.bays * area.rows) as u64, 0, area.stock.iter().map(Lot::count).sum()),
            Kind::CranePath(path) => (0, path.cranes.into(), 0),
            _ => (0, 0, 0),
        };
        Totals([1, paths(object) as u64, stacks, cranes, stock, 0, 0, 0, 0])
    }

    pub fn of_timetable(entries: usize) -> Totals {
        Totals([0, 0, 0, 0, 0, entries as u64, 0, 0, 0])
    }

    pub fn of_flow(flow: &Flow) -> Totals {
        let (fleet, trips) = match flow.load {
            Load::Fleet(trucks) => (trucks, 0),
            Load::PerHour(trips) => (0, trips),
        };
        Totals([0, 0, 0, 0, 0, 0, 1, fleet.into(), trips.into()])
    }

    pub fn check(self) -> Result<(), OutOfBounds> {
        let past = self.0.into_iter().zip(LIMITS).find(|(count, (_, most))| count > most);
        past.map_or(Ok(()), |(count, (what, most))| {
            Err(OutOfBounds(format!("a level has at most {most} {what}, and this one would have {count}")))
        })
    }
}

/// An estimate. A curve counts one more for each cell of its length, since each is a space of its own.
fn paths(object: &Object) -> i32 {
    let width = object.width();
    match (&object.kind, object.shape()) {
        (Kind::Water(_) | Kind::HoldingArea(_), _) => 0,
        (Kind::Junction(junction), _) => 2 * (junction.length + junction.width),
        (Kind::Road(road), Shape::Straight(length)) => super::ways::most_paths(&road.lanes, length),
        (Kind::Switch(_) | Kind::Fork(_), shape) | (_, shape @ (Shape::Arc { .. } | Shape::SBend { .. })) => {
            width + shape.extent(width)
        }
        (kind, _) => 2 + kind.lanes().map_or(0, |_| width),
    }
}

impl Level {
    /// Whether all its entries together are within the limits. Each must be within its own.
    pub fn check_totals(&self) -> Result<(), OutOfBounds> {
        let objects = self.objects.values().map(|object| Totals::of_object(object));
        let flows = self.traffic.values().map(|flow| Totals::of_flow(flow));
        (objects.chain(flows).sum::<Totals>() + Totals::of_timetable(self.timetable.len())).check()
    }
}

impl Add for Totals {
    type Output = Totals;

    fn add(self, other: Totals) -> Totals {
        Totals(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sub for Totals {
    type Output = Totals;

    fn sub(self, other: Totals) -> Totals {
        Totals(std::array::from_fn(|index| self.0[index] - other.0[index]))
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Totals>>(parts: I) -> Totals {
        parts.fold(Totals::default(), Add::add)
    }
}

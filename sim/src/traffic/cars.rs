//! Where a chain's cars are on the map.

use smallvec::SmallVec;

use super::VehicleId;
use super::trucks::{TRACTOR_LENGTH, TRUCK_LENGTH};
use crate::geom::{Point, Pose};
use crate::level::Role;
use crate::network::Placed;
use crate::observe::Entity;
use crate::units::{Length, Speed};

/// A vehicle on the map.
#[derive(Clone, Debug)]
pub struct VehicleView {
    pub id: VehicleId,
    pub entity: Entity,
    pub speed: Speed,
    /// Its width in cells.
    pub beam: f64,
    /// A truck's tractor comes first, and a train's locomotive. The order holds when a train reverses.
    pub cars: SmallVec<[Car; 2]>,
}

/// One rigid car, on the chord between its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Car {
    pub front: Point,
    pub back: Point,
    /// The share of it that has come through its portal, from 0 to 1.
    pub on_map: f64,
    /// Its ends in path space, as distances along the vehicle's route: `begin + length = end`.
    pub begin: Length,
    pub end: Length,
}

impl Car {
    /// Its middle, looking forward.
    pub fn middle(&self) -> Pose {
        let chord = self.front - self.back;
        Pose { point: (self.front + self.back) * 0.5, direction: chord * (1.0 / chord.length().max(1e-12)) }
    }
}

/// Lays cars end to end behind `head`, along a route that is on the map from zero to `route_length`.
pub(super) fn lay_out(
    head: Length,
    lengths: impl Iterator<Item = Length>,
    route_length: Length,
    point_at: impl Fn(Length) -> Point,
) -> SmallVec<[Car; 2]> {
    let (mut end, mut front) = (head, point_at(head));
    let next_car = |length: Length| {
        let begin = end - length;
        let shown = end.min(route_length) - begin.max(Length::ZERO);
        let car = Car { front, back: point_at(begin), on_map: shown.0.max(0) as f64 / length.0 as f64, begin, end };
        (end, front) = (begin, car.back);
        car
    };
    lengths.map(next_car).collect()
}

/// The middle of the trailer of a truck that stands in a loading area.
pub(crate) fn truck_stand(loading_area: &Placed) -> Pose {
    let bay = loading_area.ways.iter().find(|way| way.role == Role::Bay);
    let middle = Length((TRACTOR_LENGTH + TRUCK_LENGTH).0 / 2);
    bay.map_or(loading_area.object.frame().pose(0.0, 0.0), |bay| bay.path.pose_at(middle))
}

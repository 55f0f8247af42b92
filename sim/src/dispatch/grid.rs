//! Where the stacks of an area or a deck stand, on the map and as a crane path sees them. Everything is in cells.

use crate::cargo::Spot;
use crate::geom::{Frame, Point, Pose};
use crate::level::{HoldingArea, Size, Vessel};
use crate::traffic::Car;

/// Evenly spaced slots.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grid {
    /// The middle of the first slot.
    origin: Point,
    /// Of length one, towards the later bays.
    along: Point,
    bay_pitch: f64,
    /// From one row to the next.
    across: Point,
}

impl Grid {
    pub fn of_area(frame: Frame) -> Grid {
        let (along, bay_pitch) = (frame.heading.vector(), f64::from(HoldingArea::BAY_LENGTH));
        Grid { origin: frame.point(bay_pitch / 2.0, 0.5), along, bay_pitch, across: along.right() }
    }

    /// The deck of a ship or train that stands on a straight.
    pub fn of_deck(vessel: Vessel, cars: &[Car]) -> Grid {
        let (car, ahead, right) = vessel.slot(0, 0);
        let Car { front, back, .. } = cars[car];
        let length = (front - back).length();
        let middle = Pose { point: (front + back) * 0.5, direction: (front - back) * (1.0 / length) };
        let bay_pitch = if matches!(vessel, Vessel::Ship(_)) { HoldingArea::BAY_LENGTH.into() } else { length };
        let (along, across) = (middle.direction * -1.0, middle.direction.right());
        Grid { origin: middle.offset(ahead, right), along, bay_pitch, across }
    }

    /// The same slots, with `x` along `pose` and `y` to its right.
    pub fn seen_from(self, pose: Pose) -> Grid {
        let turned = |vector: Point| seen_from(pose, vector + pose.point);
        Grid { origin: seen_from(pose, self.origin), along: turned(self.along), across: turned(self.across), ..self }
    }

    /// The middle of a stack.
    pub fn point(&self, spot: Spot, size: Size) -> Point {
        let along = f64::from(spot.bay) * self.bay_pitch + off_centre(spot, size);
        self.origin + self.along * along + self.across * f64::from(spot.row)
    }

    pub fn pose(&self, spot: Spot, size: Size) -> Pose {
        Pose { point: self.point(spot, size), direction: self.along }
    }
}

/// From the middle of a slot to that of a stack in it, towards the later bays.
pub(super) fn off_centre(spot: Spot, size: Size) -> f64 {
    if size == Size::Long { 0.0 } else { f64::from(spot.half) * 2.0 - 1.0 }
}

/// A point with `x` along `pose` and `y` to its right.
pub(super) fn seen_from(pose: Pose, point: Point) -> Point {
    Point::new((point - pose.point).dot(pose.direction), (point - pose.point).dot(pose.direction.right()))
}

//! A curve that vehicles follow, from one grid edge to another.

use super::{Cell, Curve, Joint, Point, Pose};
use crate::units::Length;

/// A curve that starts and ends in the middle of a grid edge, heading along an axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub start: Joint,
    pub end: Joint,
    pub(crate) length: Length,
    pub curve: Curve,
}

impl From<Curve> for Path {
    fn from(curve: Curve) -> Path {
        let length = Length::from_cells(curve.length());
        Path { start: Joint::at(curve.start()), end: Joint::at(curve.end()), length, curve }
    }
}

impl Path {
    pub(crate) fn moved(&self, by: Cell) -> Path {
        let [start, end] = [self.start, self.end].map(|joint| Joint { cell: joint.cell + by, ..joint });
        Path { start, end, length: self.length, curve: self.curve.moved(Point::new(by.x.into(), by.y.into())) }
    }

    /// The pose at a position, which is the distance left to the path's end.
    pub(crate) fn pose_at(&self, position: Length) -> Pose {
        self.curve.pose_at((self.length - position).as_cells())
    }
}

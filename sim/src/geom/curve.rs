//! Chains of lines and circular arcs, measured in cells. Only `libm` is used, so every machine agrees.

use std::f64::consts::FRAC_PI_2;
use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use smallvec::SmallVec;

use super::Turn;

/// A place on the map or a direction, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    /// This direction after a quarter turn to the right.
    pub fn right(self) -> Point {
        Point::new(-self.y, self.x)
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// A point, and a direction of length one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub point: Point,
    pub direction: Point,
}

impl Pose {
    /// The point `along` cells ahead and `across` cells to the right.
    pub fn offset(self, along: f64, across: f64) -> Point {
        self.point + self.direction * along + self.direction.right() * across
    }

    fn moved(self, by: Point) -> Pose {
        Pose { point: self.point + by, ..self }
    }

    pub fn reversed(self) -> Pose {
        Pose { point: self.point, direction: self.direction * -1.0 }
    }
}

/// One line or arc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub(crate) start: Pose,
    pub(crate) length: f64,
    /// One over the radius: positive to the right, and zero for a line.
    pub curvature: f64,
}

impl Piece {
    pub(crate) fn pose_at(&self, distance: f64) -> Pose {
        let Pose { direction, .. } = self.start;
        if self.curvature == 0.0 {
            return Pose { point: self.start.offset(distance, 0.0), direction };
        }
        let (sin, cos) = libm::sincos(distance * self.curvature);
        Pose {
            point: self.start.offset(sin / self.curvature, (1.0 - cos) / self.curvature),
            direction: direction * cos + direction.right() * sin,
        }
    }

    pub(crate) fn end(&self) -> Pose {
        self.pose_at(self.length)
    }
}

/// Lines and arcs that join smoothly, built by driving along them: `Curve::from(pose).line(3.0).quarter(..)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// Moved copies share it, as a large map has few shapes.
    shape: Arc<Shape>,
    moved: Point,
}

#[derive(Clone, Debug, PartialEq)]
struct Shape {
    pieces: SmallVec<[Piece; 2]>,
    end: Pose,
}

impl From<Pose> for Curve {
    fn from(start: Pose) -> Curve {
        Curve { shape: Arc::new(Shape { pieces: SmallVec::new(), end: start }), moved: Point::default() }
    }
}

impl Curve {
    fn then(mut self, length: f64, curvature: f64) -> Curve {
        if length > 1e-9 {
            let shape = Arc::make_mut(&mut self.shape);
            let piece = Piece { start: shape.end, length, curvature };
            shape.end = piece.end();
            shape.pieces.push(piece);
        }
        self
    }

    pub(super) fn moved(&self, by: Point) -> Curve {
        Curve { shape: self.shape.clone(), moved: self.moved + by }
    }

    pub fn line(self, length: f64) -> Curve {
        self.then(length, 0.0)
    }

    /// Turns by `angle` radians, to the right if it is positive.
    pub(crate) fn arc(self, radius: f64, angle: f64) -> Curve {
        self.then(radius * angle.abs(), angle.signum() / radius)
    }

    pub fn quarter(self, radius: f64, turn: Turn) -> Curve {
        self.arc(radius, FRAC_PI_2 * f64::from(turn.sign()))
    }

    /// Two opposite arcs that go `length` ahead and `shift` to the right.
    pub fn s_bend(self, length: f64, shift: f64) -> Curve {
        if shift == 0.0 {
            return self.line(length);
        }
        let (radius, angle) = (Curve::s_bend_radius(length, shift), 2.0 * libm::atan(shift / length));
        self.arc(radius, angle).arc(radius, -angle)
    }

    pub(crate) fn s_bend_radius(length: f64, shift: f64) -> f64 {
        (length * length + shift * shift) / (4.0 * shift.abs())
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = Piece> {
        self.shape.pieces.iter().map(|piece| Piece { start: piece.start.moved(self.moved), ..*piece })
    }

    pub fn start(&self) -> Pose {
        self.pieces().next().map_or(self.end(), |piece| piece.start)
    }

    pub fn end(&self) -> Pose {
        self.shape.end.moved(self.moved)
    }

    pub fn length(&self) -> f64 {
        self.pieces().map(|piece| piece.length).sum()
    }

    /// The radius of the tightest arc; infinite for a line.
    pub(crate) fn least_radius(&self) -> f64 {
        1.0 / self.pieces().map(|piece| piece.curvature.abs()).fold(0.0, f64::max)
    }

    /// The pose `distance` from the start. Before the start and past the end, the curve runs straight on.
    pub fn pose_at(&self, mut distance: f64) -> Pose {
        if distance < 0.0 {
            return Pose { point: self.start().offset(distance, 0.0), ..self.start() };
        }
        for piece in self.pieces() {
            if distance <= piece.length {
                return piece.pose_at(distance);
            }
            distance -= piece.length;
        }
        Pose { point: self.end().offset(distance, 0.0), ..self.end() }
    }

    /// The parallel curve `across` cells to the right.
    pub fn offset(&self, across: f64) -> Curve {
        let start = Pose { point: self.start().offset(0.0, across), ..self.start() };
        self.pieces().fold(Curve::from(start), |curve, piece| {
            let scale = 1.0 - piece.curvature * across;
            curve.then(piece.length * scale, piece.curvature / scale)
        })
    }

    pub fn reversed(&self) -> Curve {
        let start = Curve::from(self.end().reversed());
        self.pieces().rev().fold(start, |curve, piece| curve.then(piece.length, -piece.curvature))
    }

    /// Poses from start to end, close enough that their chords stray at most `tolerance` cells from the curve.
    pub fn flatten(&self, tolerance: f64) -> impl Iterator<Item = Pose> + '_ {
        let along_pieces = self.pieces().flat_map(move |piece| {
            let steps = (piece.length * (piece.curvature.abs() / (8.0 * tolerance)).sqrt()).ceil().max(1.0);
            (0..steps as u32).map(move |step| piece.pose_at(piece.length * f64::from(step) / steps))
        });
        along_pieces.chain([self.end()])
    }
}

//! The grid: cells, headings, rectangles, and the edges at which paths meet.

use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Point, Pose};

/// A square of the grid, 3 m a side. As text it is `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    pub fn containing(point: Point) -> Cell {
        Cell::new(point.x.floor() as i32, point.y.floor() as i32)
    }

    pub fn step(self, heading: Heading, cells: i32) -> Cell {
        let (x, y) = heading.delta();
        Cell::new(self.x + x * cells, self.y + y * cells)
    }

    pub fn centre(self) -> Point {
        Point::new(f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
    }
}

impl std::ops::Add for Cell {
    type Output = Cell;

    fn add(self, other: Cell) -> Cell {
        Cell::new(self.x + other.x, self.y + other.y)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Cell {
        Cell { x, y }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> [i32; 2] {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// A direction along an axis. North is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Heading {
    North,
    #[default]
    East,
    South,
    West,
}

impl Heading {
    /// Clockwise from north.
    pub const ALL: [Heading; 4] = [Heading::North, Heading::East, Heading::South, Heading::West];

    pub fn nearest(direction: Point) -> Heading {
        match (direction.x.abs() >= direction.y.abs(), direction.x >= 0.0, direction.y >= 0.0) {
            (true, true, _) => Heading::East,
            (true, false, _) => Heading::West,
            (false, _, true) => Heading::South,
            (false, _, false) => Heading::North,
        }
    }

    pub fn delta(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    pub fn vector(self) -> Point {
        let (x, y) = self.delta();
        Point::new(x.into(), y.into())
    }

    pub fn right(self) -> Heading {
        Heading::ALL[(self as usize + 1) % 4]
    }

    pub fn opposite(self) -> Heading {
        self.right().right()
    }

    pub fn left(self) -> Heading {
        self.opposite().right()
    }

    pub fn turned(self, turn: Turn) -> Heading {
        match turn {
            Turn::Left => self.left(),
            Turn::Right => self.right(),
        }
    }
}

/// Left or right, looking forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Left,
    Right,
}

impl Turn {
    pub fn opposite(self) -> Turn {
        match self {
            Turn::Left => Turn::Right,
            Turn::Right => Turn::Left,
        }
    }

    /// 1 for right and -1 for left.
    pub fn sign(self) -> i32 {
        match self {
            Turn::Left => -1,
            Turn::Right => 1,
        }
    }
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rect {
    pub min: Cell,
    pub max: Cell,
}

impl Rect {
    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Rect {
        Rect { min: Cell::new(a.x.min(b.x), a.y.min(b.y)), max: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn of(cell: Cell) -> Rect {
        Rect { min: cell, max: cell }
    }

    pub fn width(self) -> i32 {
        self.max.x - self.min.x + 1
    }

    pub fn height(self) -> i32 {
        self.max.y - self.min.y + 1
    }

    pub fn centre(self) -> Point {
        (self.min.centre() + self.max.centre()) * 0.5
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.intersection(Rect::of(cell)).is_some()
    }

    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let min = Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Rect { min, max })
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        Rect { min: Rect::spanning(self.min, other.min).min, max: Rect::spanning(self.max, other.max).max }
    }

    pub fn grown(self, cells: i32) -> Rect {
        Rect {
            min: Cell::new(self.min.x - cells, self.min.y - cells),
            max: Cell::new(self.max.x + cells, self.max.y + cells),
        }
    }

    /// What is left of this rectangle outside `hole`, in at most four parts.
    pub fn without(self, hole: Rect) -> Vec<Rect> {
        let Some(hole) = self.intersection(hole) else { return vec![self] };
        let Rect { min, max } = self;
        [
            (min, Cell::new(max.x, hole.min.y - 1)),
            (Cell::new(min.x, hole.max.y + 1), max),
            (Cell::new(min.x, hole.min.y), Cell::new(hole.min.x - 1, hole.max.y)),
            (Cell::new(hole.max.x + 1, hole.min.y), Cell::new(max.x, hole.max.y)),
        ]
        .into_iter()
        .filter(|(min, max)| min.x <= max.x && min.y <= max.y)
        .map(|(min, max)| Rect { min, max })
        .collect()
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Cell::new(x, y)))
    }
}

/// A grid edge with a heading: the place where something going `heading` enters `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Joint {
    pub(crate) cell: Cell,
    pub heading: Heading,
}

impl Joint {
    /// The joint at a pose that lies in the middle of a grid edge.
    pub fn at(pose: Pose) -> Joint {
        let heading = Heading::nearest(pose.direction);
        Joint { cell: Cell::containing(pose.point + heading.vector() * 0.5), heading }
    }
}

/// An object's own coordinates: `along` its heading and `across` to its right, from its back left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame {
    pub at: Cell,
    pub heading: Heading,
}

impl Frame {
    pub fn new(at: Cell, heading: Heading) -> Frame {
        Frame { at, heading }
    }

    pub fn cell(self, along: i32, across: i32) -> Cell {
        self.at.step(self.heading, along).step(self.heading.right(), across)
    }

    /// The inverse of [`Frame::cell`]: `(along, across)`.
    pub fn locate(self, cell: Cell) -> (i32, i32) {
        let (x, y) = (cell.x - self.at.x, cell.y - self.at.y);
        let (forward_x, forward_y) = self.heading.delta();
        (x * forward_x + y * forward_y, y * forward_x - x * forward_y)
    }

    /// Both ranges hold at least one cell.
    pub fn rect(self, along: Range<i32>, across: Range<i32>) -> Rect {
        Rect::spanning(self.cell(along.start, across.start), self.cell(along.end - 1, across.end - 1))
    }

    /// A point measured from the back left corner.
    pub fn point(self, along: f64, across: f64) -> Point {
        self.at.centre() + self.heading.vector() * (along - 0.5) + self.heading.right().vector() * (across - 0.5)
    }

    /// That point, looking forward.
    pub fn pose(self, along: f64, across: f64) -> Pose {
        Pose { point: self.point(along, across), direction: self.heading.vector() }
    }

    pub fn shifted(self, along: i32, across: i32) -> Frame {
        Frame::new(self.cell(along, across), self.heading)
    }

    /// The frame that leaves by the back edge of something `width` cells wide that starts here.
    pub fn reversed(self, width: i32) -> Frame {
        Frame::new(self.cell(-1, width - 1), self.heading.opposite())
    }
}

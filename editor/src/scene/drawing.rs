//! A list of plain shapes in layers, which is all that the window and the picture writer are told about the map.

use std::ops::Range;

use quayside_sim::geom::{Cell, Point, Rect};

use super::pen::Pen;
use super::{Colour, Label};

/// The part of the map to draw, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub min: Point,
    pub max: Point,
    /// Pixels a cell, which sets the level of detail.
    pub scale: f64,
}

impl View {
    pub fn of(cells: Rect, scale: f64) -> View {
        let (min, max) = corners(cells);
        View { min, max, scale }
    }

    /// Every cell that shows, even in part.
    pub fn cells(&self) -> Rect {
        Rect::spanning(Cell::containing(self.min), Cell::containing(self.max))
    }

    /// The size of a pixel, in cells.
    pub fn pixel(&self) -> f64 {
        1.0 / self.scale
    }

    /// Whether anything within `margin` of the box from `min` to `max` shows.
    pub fn meets(&self, min: Point, max: Point, margin: f64) -> bool {
        min.x - margin <= self.max.x
            && max.x + margin >= self.min.x
            && min.y - margin <= self.max.y
            && max.y + margin >= self.min.y
    }

    /// The pixel at which a place lies, from the top left corner.
    pub fn to_pixels(&self, point: Point) -> Point {
        (point - self.min) * self.scale
    }
}

/// The top left and bottom right corners of some cells.
pub(crate) fn corners(cells: Rect) -> (Point, Point) {
    let half = Point::new(0.5, 0.5);
    (cells.min.centre() - half, cells.max.centre() + half)
}

/// From the bottom up. Within a layer, later shapes cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Water,
    /// Dredged water.
    Fairway,
    /// Shallows and land.
    Terrain,
    Pavement,
    Grid,
    /// Kerbs, ballast and slabs.
    Bed,
    Asphalt,
    /// Medians, coloured lanes and sleepers.
    Inlay,
    Paint,
    /// Rails, and whatever else stands a little proud of the ground.
    Steel,
    StackShadow,
    Stacks,
    /// Overlays that vehicles drive over.
    Routes,
    VehicleShadow,
    Vehicles,
    Roofs,
    CraneShadow,
    Cranes,
    Overlay,
    Marks,
}

impl Layer {
    const COUNT: usize = Layer::Marks as usize + 1;
}

/// One polygon or line.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub form: Form,
    pub colour: Colour,
    /// The width of its soft edge in cells, half inside and half outside. Zero is sharp.
    pub blur: f64,
    points: Range<usize>,
}

/// What a shape's points mean. Widths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Convex,
    /// Any polygon whose sides don't cross.
    Concave,
    /// A line through the points, cut off square at its ends.
    Line(f64),
    /// A line that returns to its first point.
    Loop(f64),
}

/// The shapes and labels that show in a view.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub view: View,
    pub labels: Vec<Label>,
    layers: [Vec<Shape>; Layer::COUNT],
    points: Vec<Point>,
}

impl Drawing {
    pub fn new(view: View) -> Drawing {
        Drawing { view, labels: Vec::new(), layers: Default::default(), points: Vec::new() }
    }

    /// The shapes from the layer `bottom` up to `top`, in the order of painting.
    pub fn shapes(&self, bottom: Layer, top: Layer) -> impl Iterator<Item = (&Shape, &[Point])> {
        let shapes = self.layers[bottom as usize..=top as usize].iter().flatten();
        shapes.map(|shape| (shape, &self.points[shape.points.clone()]))
    }

    pub fn all_shapes(&self) -> impl Iterator<Item = (&Shape, &[Point])> {
        self.shapes(Layer::Water, Layer::Marks)
    }

    pub(super) fn pen(&mut self, layer: Layer, colour: Colour) -> Pen<'_> {
        Pen::new(self, layer, colour)
    }

    /// Whether a cell is at least this many pixels wide.
    pub(super) fn shows(&self, scale: f64) -> bool {
        self.view.scale >= scale
    }

    /// Keeps a shape, unless it is out of view.
    pub(super) fn add(
        &mut self,
        layer: Layer,
        (form, colour, blur): (Form, Colour, f64),
        points: impl IntoIterator<Item = Point>,
    ) {
        let start = self.points.len();
        self.points.extend(points);
        let (mut min, mut max) = (Point::new(f64::MAX, f64::MAX), Point::new(f64::MIN, f64::MIN));
        for point in &self.points[start..] {
            min = Point::new(min.x.min(point.x), min.y.min(point.y));
            max = Point::new(max.x.max(point.x), max.y.max(point.y));
        }
        let (width, least_points) = match form {
            Form::Line(width) | Form::Loop(width) => (width, 2),
            Form::Convex | Form::Concave => (0.0, 3),
        };
        let points = start..self.points.len();
        if points.len() >= least_points && self.view.meets(min, max, width + blur + self.view.pixel()) {
            self.layers[layer as usize].push(Shape { form, colour, blur, points });
        } else {
            self.points.truncate(start);
        }
    }

    /// Drops the shapes of `top` and of the layers under it.
    pub(super) fn clear_up_to(&mut self, top: Layer) {
        self.layers[..=top as usize].iter_mut().for_each(Vec::clear);
    }

    /// Copies all of another drawing's shapes into one layer, recoloured.
    pub(super) fn absorb(&mut self, other: &Drawing, layer: Layer, recolour: impl Fn(Colour) -> Colour) {
        for (shape, points) in other.all_shapes() {
            self.add(layer, (shape.form, recolour(shape.colour), shape.blur), points.iter().copied());
        }
    }
}

/// For each point of a line or ring, the step that moves both sides next to it one unit to the right.
pub(crate) fn mitres(points: &[Point], closed: bool) -> impl Iterator<Item = Point> {
    let count = points.len();
    let side = move |from: usize| unit(points[(from + 1) % count] - points[from]).right();
    let mut before = side(if closed { count - 1 } else { 0 });
    (0..count).map(move |index| {
        let after = if closed || index + 1 < count { side(index) } else { before };
        let sum = std::mem::replace(&mut before, after) + after;
        // The floor keeps a sharp corner from growing a spike.
        sum * (2.0 / sum.dot(sum).max(1.0))
    })
}

/// 1 if the inside of a polygon lies to the right of its sides, and -1 if to the left.
pub(crate) fn winding(points: &[Point]) -> f64 {
    let fan = points.windows(2).map(|side| (side[0] - points[0]).right().dot(side[1] - points[0]));
    fan.sum::<f64>().signum()
}

/// The same direction with length one, or nothing for nothing.
pub(crate) fn unit(direction: Point) -> Point {
    direction * (1.0 / direction.length().max(1e-12))
}

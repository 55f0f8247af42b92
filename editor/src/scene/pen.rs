//! The strokes that the map is made of. Long ones are cut to the view, so their cost follows what shows.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use quayside_sim::geom::{Curve, Point, Pose, Rect};

use super::Colour;
use super::drawing::{Drawing, Form, Layer, View, corners, unit};

/// How far a chord may stray from its arc, in pixels.
const TOLERANCE: f64 = 0.15;
/// Where a shadow falls for each cell of height. The sun stands in the north-west.
pub(super) const SUN: Point = Point::new(0.3, 0.36);

/// Draws in one colour on one layer.
pub(super) struct Pen<'a> {
    drawing: &'a mut Drawing,
    layer: Layer,
    colour: Colour,
    blur: f64,
    shift: Point,
}

impl<'a> Pen<'a> {
    pub fn new(drawing: &'a mut Drawing, layer: Layer, colour: Colour) -> Pen<'a> {
        Pen { drawing, layer, colour, blur: 0.0, shift: Point::default() }
    }

    pub fn blurred(self, blur: f64) -> Pen<'a> {
        Pen { blur, ..self }
    }

    /// Draws the shadows of shapes that are `height` cells above the ground.
    pub fn cast_from(self, height: f64) -> Pen<'a> {
        Pen { shift: SUN * height, blur: 0.08 + height * 0.07, ..self }
    }

    fn view(&self) -> View {
        self.drawing.view
    }

    pub fn shape(&mut self, form: Form, points: impl IntoIterator<Item = Point>) {
        let shift = self.shift;
        self.drawing.add(self.layer, (form, self.colour, self.blur), points.into_iter().map(|point| point + shift));
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>) {
        self.shape(Form::Convex, points);
    }

    pub fn line(&mut self, from: Point, to: Point, width: f64) {
        self.shape(Form::Line(width), [from, to]);
    }

    /// A rectangle measured from a pose, along it and to its right.
    pub fn slab(&mut self, pose: Pose, along: Range<f64>, across: Range<f64>) {
        let (length, width) = ((along.end - along.start).abs(), (across.end - across.start).abs());
        let middle = |range: &Range<f64>| range.start.midpoint(range.end);
        // A line keeps its true weight when it is thinner than a pixel, so the short side is its width.
        if length >= width {
            self.line(pose.offset(along.start, middle(&across)), pose.offset(along.end, middle(&across)), width);
        } else {
            self.line(pose.offset(middle(&along), across.start), pose.offset(middle(&along), across.end), length);
        }
    }

    /// The same with round corners. Both ranges run upwards.
    pub fn rounded(&mut self, pose: Pose, along: Range<f64>, across: Range<f64>, radius: f64) {
        if radius * self.view().scale < 1.0 {
            return self.slab(pose, along, across);
        }
        self.polygon(rounded_corners(pose, along, across, radius, self.view().scale));
    }

    /// Some cells, and `margin` round them.
    pub fn cells(&mut self, cells: Rect, margin: f64) {
        if let Some(ring) = self.ring_round(cells, margin) {
            self.polygon(ring);
        }
    }

    /// A line round some cells, `margin` outside them.
    pub fn frame(&mut self, cells: Rect, margin: f64, width: f64) {
        if let Some(ring) = self.ring_round(cells, margin) {
            self.shape(Form::Loop(width), ring);
        }
    }

    fn ring_round(&self, cells: Rect, margin: f64) -> Option<[Point; 4]> {
        let out_of_sight = (margin.abs() + self.blur + 16.0 * self.view().pixel()) as i32 + 2;
        let (min, max) = corners(cells.intersection(self.view().cells().grown(out_of_sight))?);
        let (min, max) = (min - Point::new(margin, margin), max + Point::new(margin, margin));
        Some([min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)])
    }

    pub fn disc(&mut self, centre: Point, radius: f64) {
        self.polygon(circle(centre, radius, self.view().scale));
    }

    pub fn ring(&mut self, centre: Point, radius: f64, width: f64) {
        self.shape(Form::Loop(width), circle(centre, radius, self.view().scale));
    }

    /// A triangle with its tip at a pose.
    pub fn arrowhead(&mut self, tip: Pose, length: f64, width: f64) {
        self.polygon([tip.point, tip.offset(-length, width / 2.0), tip.offset(-length, -width / 2.0)]);
    }

    /// A `>` with its tip at a pose.
    pub fn chevron(&mut self, tip: Pose, size: f64, width: f64) {
        self.shape(Form::Line(width), [tip.offset(-size, -size), tip.point, tip.offset(-size, size)]);
    }

    pub fn arrow(&mut self, from: Point, to: Point, width: f64) {
        let tip = Pose { point: to, direction: unit(to - from) };
        let head = (width * 3.5).min((to - from).length());
        self.line(from, tip.offset(-head * 0.9, 0.0), width);
        self.arrowhead(tip, head, head);
    }

    pub fn curve(&mut self, curve: &Curve, width: f64) {
        let view = self.view();
        // Two smooth edges that merely meet let the ground show between them, so solid strokes overlap a little.
        let overlap = if self.colour.is_opaque() && width * view.scale > 1.5 { 0.6 * view.pixel() } else { 0.0 };
        let Range { start, end } = view.stretch(curve, width + self.blur);
        if is_straight(curve) {
            if start < end {
                self.line(curve.pose_at(start - overlap).point, curve.pose_at(end + overlap).point, width);
            }
            return;
        }
        if self.blur > 0.0 {
            return self.shape(Form::Line(width), view.trace(curve));
        }
        // Points just outside the ends keep the cuts square to the curve rather than to its chords.
        let stub = overlap.max(0.01 * view.pixel());

        let (first, last) = (curve.start().offset(-stub, 0.0), curve.end().offset(stub, 0.0));
        self.shape(Form::Line(width), [first].into_iter().chain(view.trace(curve)).chain([last]));
    }

    /// Dashes of this length, about `spacing` from one's start to the next one's.
    pub fn dashes(&mut self, curve: &Curve, width: f64, length: f64, spacing: f64) {
        for middle in self.view().steps(curve, spacing) {
            self.line(curve.pose_at(middle - length / 2.0).point, curve.pose_at(middle + length / 2.0).point, width);
        }
    }
}

impl View {
    /// The distances along a curve outside which nothing within `margin` of it shows.
    fn stretch(&self, curve: &Curve, margin: f64) -> Range<f64> {
        if !is_straight(curve) {
            return 0.0..curve.length();
        }
        let Pose { point, direction } = curve.start();
        let (to_centre, half) = ((self.min + self.max) * 0.5 - point, (self.max - self.min) * 0.5);
        let reach = |axis: Point| (half.x * axis.x).abs() + (half.y * axis.y).abs() + margin + 2.0 * self.pixel();
        if to_centre.dot(direction.right()).abs() > reach(direction.right()) {
            return 0.0..0.0;
        }
        let middle = to_centre.dot(direction);
        (middle - reach(direction)).max(0.0)..(middle + reach(direction)).min(curve.length())
    }

    /// Cuts a curve into equal parts about `spacing` long, and gives the distance to the middle of each one in view.
    pub(super) fn steps(&self, curve: &Curve, spacing: f64) -> impl Iterator<Item = f64> + use<> {
        /// How far from its place on the curve a repeated detail may reach.
        const REACH: f64 = 2.0;
        let step = curve.length() / (curve.length() / spacing).round().max(1.0);
        let Range { start, end } = self.stretch(curve, REACH + step.min(16.0 * self.pixel()));
        let parts = if start < end { (start / step) as u32..(end / step - 1e-6).ceil() as u32 } else { 0..0 };
        parts.map(move |part| (f64::from(part) + 0.5) * step)
    }

    /// The poses at those distances.
    pub(super) fn poses<'c>(&self, curve: &'c Curve, spacing: f64) -> impl Iterator<Item = Pose> + use<'c> {
        self.steps(curve, spacing).map(|distance| curve.pose_at(distance))
    }

    /// Points along a whole curve, close enough to look smooth.
    pub(super) fn trace<'c>(&self, curve: &'c Curve) -> impl Iterator<Item = Point> + use<'c> {
        curve.flatten(TOLERANCE * self.pixel()).map(|pose| pose.point)
    }
}

pub(super) fn is_straight(curve: &Curve) -> bool {
    curve.pieces().all(|piece| piece.curvature == 0.0)
}

/// How many sides make a circle of this many pixels' radius look round.
fn sides(radius: f64) -> u32 {
    (TAU * (radius / (8.0 * TOLERANCE)).sqrt()).ceil().clamp(6.0, 64.0) as u32
}

fn circle(centre: Point, radius: f64, scale: f64) -> impl Iterator<Item = Point> {
    let sides = sides(radius * scale);
    (0..sides).map(move |side| {
        let (sin, cos) = (TAU * f64::from(side) / f64::from(sides)).sin_cos();
        centre + Point::new(cos, sin) * radius
    })
}

/// The outline of a rectangle with round corners.
pub(super) fn rounded_corners(
    pose: Pose,
    along: Range<f64>,
    across: Range<f64>,
    radius: f64,
    scale: f64,
) -> impl Iterator<Item = Point> {
    let radius = radius.min((along.end - along.start).min(across.end - across.start) * 0.49);
    let (back, front, left, right) =
        (along.start + radius, along.end - radius, across.start + radius, across.end - radius);
    let steps = sides(radius * scale).div_ceil(4);
    let centres = [(front, right), (back, right), (back, left), (front, left)];
    centres.into_iter().zip(0..).flat_map(move |((along, across), quarter)| {
        (0..=steps).map(move |step| {
            let (sin, cos) = (FRAC_PI_2 * (f64::from(quarter) + f64::from(step) / f64::from(steps))).sin_cos();
            pose.offset(along + cos * radius, across + sin * radius)
        })
    })
}

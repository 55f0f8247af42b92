//! The course of a road, rail or channel of any width: its centre line, its far end and the cells that it covers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::geom::{Curve, Frame, Rect, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shape {
    /// So many cells long.
    Straight(i32),
    /// A quarter circle; `radius` is that of the inner edge.
    Arc { turn: Turn, radius: i32 },
    /// Ends `shift` cells to the right, or to the left if that is negative. The shift is at most the length.
    SBend { length: i32, shift: i32 },
}

impl Shape {
    /// How far it goes along the heading that it starts with.
    pub(crate) fn extent(self, width: i32) -> i32 {
        match self {
            Shape::Straight(length) | Shape::SBend { length, .. } => length,
            Shape::Arc { radius, .. } => radius + width,
        }
    }

    pub fn centre_line(self, frame: Frame, width: i32) -> Curve {
        let half = f64::from(width) / 2.0;
        let start = Curve::from(frame.pose(0.0, half));
        match self {
            Shape::Straight(length) => start.line(length.into()),
            Shape::Arc { turn, radius } => start.quarter(f64::from(radius) + half, turn),
            Shape::SBend { length, shift } => start.s_bend(length.into(), shift.into()),
        }
    }

    /// The frame of whatever continues it.
    pub fn exit(self, frame: Frame, width: i32) -> Frame {
        match self {
            Shape::Straight(length) => frame.shifted(length, 0),
            Shape::SBend { length, shift } => frame.shifted(length, shift),
            Shape::Arc { turn: Turn::Right, radius } => {
                Frame::new(frame.cell(radius + width - 1, radius + width), frame.heading.right())
            }
            Shape::Arc { turn: Turn::Left, radius } => {
                Frame::new(frame.cell(radius, -radius - 1), frame.heading.left())
            }
        }
    }

    /// Every cell that it touches, as rectangles that don't overlap.
    pub(crate) fn cells(self, frame: Frame, width: i32) -> Vec<Rect> {
        self.cells_with_stem(frame, width, false)
    }

    /// The same, optionally with those of a straight of the same extent.
    pub(super) fn cells_with_stem(self, frame: Frame, width: i32, stem: bool) -> Vec<Rect> {
        const SLACK: f64 = 1e-6;
        let leftward = match self {
            Shape::Straight(length) => return vec![frame.rect(0..length, 0..width)],
            Shape::Arc { turn, .. } => turn == Turn::Left,
            Shape::SBend { shift, .. } => shift < 0,
        };
        let columns: Vec<_> = (0..self.extent(width))
            .map(|along| {
                let near = if stem { 0 } else { (self.edges(width, along).0 + SLACK).floor() as i32 };
                let far = (self.edges(width, along + 1).1 - SLACK).ceil() as i32;
                (along, if leftward { width - far..width - near } else { near..far })
            })
            .collect();
        let runs = columns.chunk_by(|a, b| a.1 == b.1);
        runs.map(|run| frame.rect(run[0].0..run[0].0 + run.len() as i32, run[0].1.clone())).collect()
    }

    /// Where its left and right edges lie at `along`, if it bends to the right.
    fn edges(self, width: i32, along: i32) -> (f64, f64) {
        let (width, along) = (f64::from(width), f64::from(along));
        let sag = |radius: f64, along: f64| radius - (radius * radius - along * along).max(0.0).sqrt();
        match self {
            Shape::Straight(_) | Shape::SBend { shift: 0, .. } => (0.0, width),
            Shape::Arc { radius, .. } => (sag(f64::from(radius) + width, along), width + sag(radius.into(), along)),
            Shape::SBend { length, shift } => {
                let (length, shift) = (f64::from(length), f64::from(shift).abs());
                let radius = Curve::s_bend_radius(length, shift);
                let edge = |first: f64, second: f64| {
                    let in_first_arc = along <= first * length / (2.0 * radius);
                    if in_first_arc { sag(first, along) } else { shift - sag(second, length - along) }
                };
                let (outer, inner) = (radius + width / 2.0, radius - width / 2.0);
                (edge(outer, inner), width + edge(inner, outer))
            }
        }
    }
}

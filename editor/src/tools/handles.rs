//! The handles by which a selected object is resized.

use quayside_sim::geom::{Point, Turn};
use quayside_sim::level::{HoldingArea, Kind, LoadingArea, Object, Road, Shape, Track};
use quayside_sim::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handle {
    Back,
    Front,
    /// A side, or for a crane path the reach to that side.
    Side(Turn),
}

impl Handle {
    pub fn all_of(object: &Object) -> Vec<(Handle, Point)> {
        let (frame, length, width) = (object.frame(), f64::from(object.length()), f64::from(object.width()));
        let mut handles = Vec::new();
        if with_length(&object.kind, 1).is_some() {
            handles.extend([
                (Handle::Back, frame.point(0.0, width / 2.0)),
                (Handle::Front, frame.point(length, width / 2.0)),
            ]);
        }
        let (left, right) = match &object.kind {
            Kind::CranePath(path) => (f64::from(-path.reach_left), f64::from(path.reach_right + 1)),
            Kind::Water(_) | Kind::Junction(_) | Kind::HoldingArea(_) => (0.0, width),
            _ => return handles,
        };
        handles.extend(
            [(Turn::Left, left), (Turn::Right, right)]
                .map(|(side, across)| (Handle::Side(side), frame.point(length / 2.0, across))),
        );
        handles
    }

    /// The object with this handle at the grid line nearest to `to`. The opposite side stays put.
    pub fn drag(self, object: &Object, to: Point) -> Object {
        let (frame, mut resized) = (object.frame(), object.clone());
        let offset = to - frame.point(0.0, 0.0);
        let along = offset.dot(frame.heading.vector()).round() as i32;
        let across = offset.dot(frame.heading.right().vector()).round() as i32;
        let length = if self == Handle::Back { object.length() - along } else { along };
        let width = if self == Handle::Side(Turn::Left) { object.width() - across } else { across }.max(1);
        match (self, &mut resized.kind) {
            (Handle::Back | Handle::Front, kind) => *kind = with_length(kind, length).unwrap_or(kind.clone()),
            (Handle::Side(Turn::Left), Kind::CranePath(path)) => {
                path.reach_left = (-across).clamp(0, limits::CRANE_REACH)
            }
            (_, Kind::CranePath(path)) => path.reach_right = (across - 1).clamp(0, limits::CRANE_REACH),
            (_, Kind::Water(water)) => water.width = width,
            (_, Kind::Junction(junction)) => junction.width = width,
            (_, Kind::HoldingArea(area)) => area.rows = width,
            _ => {}
        }
        match self {
            Handle::Back => resized.at = frame.cell(object.length() - resized.length(), 0),
            Handle::Side(Turn::Left) => resized.at = frame.cell(0, object.width() - resized.width()),
            _ => {}
        }
        resized
    }
}

/// The kind as near to this length as it comes, if its length can be chosen.
pub(super) fn with_length(kind: &Kind, cells: i32) -> Option<Kind> {
    let mut kind = kind.clone();
    let (length, wish, least) = match &mut kind {
        Kind::Road(Road { shape: Shape::Straight(length), .. })
        | Kind::Rail(Track { shape: Shape::Straight(length) })
        | Kind::Channel(Track { shape: Shape::Straight(length) }) => (length, cells, 1),
        Kind::Water(water) => (&mut water.length, cells, 1),
        Kind::Junction(junction) => (&mut junction.length, cells, 1),
        Kind::Station(station) => (&mut station.length, cells, 1),
        Kind::Dock(dock) => (&mut dock.length, cells, 1),
        Kind::LoadingArea(area) => (&mut area.length, cells, LoadingArea::LEAST_LENGTH),
        Kind::CranePath(path) => (&mut path.length, cells, limits::CELLS_PER_CRANE.saturating_mul(path.cranes as i32)),
        Kind::HoldingArea(area) => (&mut area.bays, cells / HoldingArea::BAY_LENGTH, 1),
        _ => return None,
    };
    *length = wish.max(least);
    Some(kind)
}

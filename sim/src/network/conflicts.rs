//! Which links of one zone can be used at the same time. Worked out once for each shape of zone.

use std::f64::consts::TAU;

use crate::geom::{Frame, Heading, Joint, Path, Piece, Point};
use crate::ids::Lookup;
use crate::units::Length;

/// Centre lines closer than this, in cells, leave no room for two trucks. No path of whole cells passes at exactly
/// this distance, so rounding never decides.
const CLEARANCE: f64 = 0.8937;

/// How a link stands to another of its zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Apart,
    /// They are the same, or fork from one lane: a truck may follow another.
    Follows,
    /// They cross or merge: one truck at a time.
    Conflicts,
}

/// Where the cache keeps a link's relations to the links of its zone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row(u32);

impl Row {
    /// For a link in a zone of its own.
    pub const ALONE: Row = Row(0);
}

/// A path's ends and length, as seen from the start of its zone's first path.
type Outline = ([((i32, i32), usize); 2], Length);

#[derive(Clone, Debug)]
pub(super) struct ConflictCache {
    shapes: Lookup<Vec<Outline>, usize>,
    relations: Vec<Relation>,
}

impl Default for ConflictCache {
    fn default() -> ConflictCache {
        ConflictCache { shapes: Lookup::default(), relations: vec![Relation::Follows] }
    }
}

impl ConflictCache {
    /// By place in the zone. What follows the zone's last place means nothing.
    pub fn relations(&self, row: Row) -> &[Relation] {
        &self.relations[row.0 as usize..]
    }

    /// A row for each link of a zone.
    pub fn rows(&mut self, paths: &[&Path]) -> impl Iterator<Item = Row> + use<> {
        let origin = Frame::new(paths[0].start.cell, paths[0].start.heading);
        let relative = |joint: Joint| {
            (origin.locate(joint.cell), (joint.heading as usize + Heading::ALL.len() - origin.heading as usize) % 4)
        };
        let shape = paths.iter().map(|path| ([relative(path.start), relative(path.end)], path.length)).collect();
        let count = paths.len();
        let first = *self.shapes.entry(shape).or_insert_with(|| {
            let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a.min(b), a.max(b))));
            self.relations.extend(pairs.map(|(a, b)| relation(paths[a], paths[b])));
            self.relations.len() - count * count
        });
        (0..count).map(move |place| Row((first + place * count) as u32))
    }
}

fn relation(a: &Path, b: &Path) -> Relation {
    if a.start == b.start {
        Relation::Follows
    } else if a.end == b.end || come_close(a, b) {
        Relation::Conflicts
    } else {
        Relation::Apart
    }
}

/// Walks along `a` in strides as long as the room to spare, so it can't step over a near miss.
fn come_close(a: &Path, b: &Path) -> bool {
    let mut along = 0.0;
    while along <= a.curve.length() {
        let point = a.curve.pose_at(along).point;
        let room = b.curve.pieces().map(|piece| distance(point, &piece)).fold(f64::INFINITY, f64::min);
        if room < CLEARANCE {
            return true;
        }
        along += room - CLEARANCE + 0.05;
    }
    false
}

fn distance(point: Point, piece: &Piece) -> f64 {
    let offset = point - piece.start.point;
    let (ahead, across) = (offset.dot(piece.start.direction), offset.dot(piece.start.direction.right()));
    let abreast = if piece.curvature == 0.0 {
        ahead.max(0.0)
    } else {
        let radius = 1.0 / piece.curvature.abs();
        libm::atan2(ahead, radius - across * piece.curvature.signum()).rem_euclid(TAU) * radius
    };
    (point - piece.pose_at(abreast.min(piece.length)).point).length().min(offset.length())
}

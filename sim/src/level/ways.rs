//! The paths that each object exports. A junction's depend on its arms, so the network derives those.

use std::ops::Range;

use super::{Kind, LoadingArea, Mode, Object, Road, Shape};
use crate::geom::{Curve, Frame, Path};
use crate::lanes::{CrossSection, Direction, Hand, LinkKind};
use crate::units::Speed;

/// The cells that it takes to change lane.
const CHANGE_LENGTH: i32 = 6;
/// A change point, and a lane for two trucks after it.
const CHANGE_NEEDS: i32 = CHANGE_LENGTH + 13;
/// The cells between change points on a long road.
const CHANGE_SPACING: i32 = 60;
/// The sideways acceleration that a curve may cause, in m/s².
const CORNERING: f64 = 2.5;

/// A path, and how it is used.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub path: Path,
    pub role: Role,
    /// The limit, lowered for the path's tightest curve.
    pub speed: Speed,
    /// Closed to outside trucks.
    pub(crate) reserved: bool,
}

/// What a path is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Plain road, which joins up into queues.
    Lane,
    /// A loading area's bay. Trucks stop at its end.
    Bay,
    /// A way through a junction, change point, taper or level crossing, on which no truck queues. The links of one
    /// `zone` of an object are checked against each other for conflicts.
    Link { zone: u16, kind: LinkKind },
    /// The way out of a depot or road portal.
    Source,
    /// The way into one.
    Sink,
    /// One direction of a rail or channel.
    Track(Mode),
    /// A crane path, which cranes run along both ways.
    Gantry,
}

impl Way {
    pub(crate) fn new(curve: Curve, role: Role, limit: Speed, reserved: bool) -> Way {
        let radius = crate::units::Length::CELL.as_metres() * curve.least_radius();
        let speed = limit.min(Speed::from_metres_per_second((CORNERING * radius).sqrt()));
        Way { path: curve.into(), role, speed, reserved }
    }

    /// `None` for a crane path.
    pub(crate) fn mode(&self) -> Option<Mode> {
        match self.role {
            Role::Track(mode) => Some(mode),
            Role::Gantry => None,
            _ => Some(Mode::Road),
        }
    }
}

impl Object {
    /// Its own paths.
    pub(crate) fn ways(&self, hand: Hand) -> Vec<Way> {
        let mut ways = self.tracks();
        let Some(lanes) = self.kind.lanes() else { return ways };
        if let Kind::Road(Road { shape: Shape::Straight(length), .. }) = self.kind {
            ways.reserve_exact(most_paths(lanes, length) as usize);
        }
        for direction in [Direction::Forward, Direction::Backward] {
            let mut side = Carriageway::new(self, lanes, direction, &mut ways);
            match &self.kind {
                Kind::Road(road) => side.road(road.shape, hand),
                Kind::LoadingArea(area) => side.loading_area(area),
                Kind::LevelCrossing(_) => side.lanes(0..1, Role::Link { zone: 0, kind: LinkKind::Primary }),
                _ if direction == Direction::Forward => side.lanes(0..side.length, Role::Source),
                _ => side.lanes(0..side.length, Role::Sink),
            }
        }
        ways
    }

    /// Paths for trains, ships and cranes. A track's path along the heading comes first, and then its reverse.
    fn tracks(&self) -> Vec<Way> {
        let (frame, width) = (self.frame(), self.width());
        let centre = || self.shape().centre_line(frame, width);
        let (mode, curves) = match (&self.kind, self.kind.mode()) {
            (Kind::CranePath(_), _) => return vec![Way::new(centre(), Role::Gantry, Speed(u32::MAX), false)],
            (Kind::LevelCrossing(_), _) => {
                (Mode::Rail, vec![Shape::Straight(width).centre_line(Frame::new(frame.at, frame.heading.right()), 1)])
            }
            (Kind::Switch(switch) | Kind::Fork(switch), Some(mode)) => {
                (mode, vec![centre(), switch.branch.centre_line(frame, width)])
            }
            (_, Some(mode @ (Mode::Rail | Mode::Water))) => (mode, vec![centre()]),
            _ => return Vec::new(),
        };
        let straight_limit = Speed::km_per_hour(if mode == Mode::Rail { 25 } else { 14 });
        let limit = |curve: &Curve| {
            if curve.least_radius().is_finite() { Speed(straight_limit.0 * 3 / 4) } else { straight_limit }
        };
        let both_ways = curves.into_iter().flat_map(|curve| [curve.clone(), curve.reversed()]);
        both_ways.map(|curve| Way::new(curve.clone(), Role::Track(mode), limit(&curve), false)).collect()
    }
}

/// The lanes of one direction, seen the way they run.
struct Carriageway<'a> {
    object: &'a Object,
    direction: Direction,
    /// For a straight, the frame at which these lanes start.
    frame: Frame,
    length: i32,
    section: CrossSection,
    limit: Speed,
    ways: &'a mut Vec<Way>,
}

impl<'a> Carriageway<'a> {
    fn new(object: &'a Object, lanes: &CrossSection, direction: Direction, ways: &'a mut Vec<Way>) -> Self {
        let (width, length) = (lanes.width(), object.shape().extent(lanes.width()));
        let (frame, section) = match direction {
            Direction::Forward => (object.frame(), lanes.clone()),
            Direction::Backward => (object.frame().shifted(length, 0).reversed(width), lanes.reversed()),
        };
        let unsigned =
            if matches!(object.kind, Kind::Depot(_)) { Road::YARD_SPEED } else { crate::limits::SPEED_LIMIT };
        let limit = Speed::km_per_hour(object.kind.speed().unwrap_or(unsigned));
        Carriageway { object, direction, frame, length, section, limit, ways }
    }

    fn cells(&self) -> Vec<i32> {
        self.section.cells_running(Direction::Forward).map(|cell| cell as i32).collect()
    }

    fn is_reserved(&self, cell: i32) -> bool {
        usize::try_from(cell).ok().and_then(|cell| self.section.lane(cell)).is_some_and(|lane| lane.reserved)
    }

    /// A path over `along`, from one place across to another.
    fn path(&mut self, along: Range<i32>, from: i32, to: i32, role: Role) {
        let start = Curve::from(self.frame.pose(along.start.into(), f64::from(from) + 0.5));
        let curve = start.s_bend((along.end - along.start).into(), (to - from).into());
        self.ways.push(Way::new(curve, role, self.limit, self.is_reserved(from) || self.is_reserved(to)));
    }

    fn lanes(&mut self, along: Range<i32>, role: Role) {
        for cell in self.cells() {
            self.path(along.clone(), cell, cell, role);
        }
    }

    fn road(&mut self, shape: Shape, hand: Hand) {
        if !matches!(shape, Shape::Straight(_)) {
            return self.bend(shape);
        }
        let groups = self.section.groups(hand);
        let cells = self.cells();
        let neighbours = |a: &i32, b: &i32| b - a == 1 && groups[*a as usize] == groups[*b as usize];
        let runs: Vec<&[i32]> = cells.chunk_by(neighbours).collect();
        for (run_number, run) in runs.iter().enumerate() {
            let first_zone = (run_number * 2 + self.direction as usize) as u16 * ZONES_PER_RUN;
            self.run_of_lanes(run, first_zone);
        }
    }

    /// Neighbouring lanes of one group. A change point opens each stretch, so that a short block keeps one long queue.
    fn run_of_lanes(&mut self, run: &[i32], first_zone: u16) {
        let changes = change_points(run.len() as i32, self.length);
        let stretches = changes.max(1);
        for stretch in 0..stretches {
            let (mut start, end) = (self.length * stretch / stretches, self.length * (stretch + 1) / stretches);
            if changes > 0 {
                self.change_point(run, start, first_zone + stretch as u16);
                start += CHANGE_LENGTH;
            }
            for &cell in run {
                self.path(start..end, cell, cell, Role::Lane);
            }
        }
    }

    fn change_point(&mut self, run: &[i32], start: i32, zone: u16) {
        for &from in run {
            for &to in run.iter().filter(|to| (from - **to).abs() <= 1) {
                let kind = if from == to { LinkKind::Primary } else { LinkKind::Secondary };
                self.path(start..start + CHANGE_LENGTH, from, to, Role::Link { zone, kind });
            }
        }
    }

    fn bend(&mut self, shape: Shape) {
        let width = self.section.width();
        let centre = shape.centre_line(self.object.frame(), width);
        let centre = if self.direction == Direction::Forward { centre } else { centre.reversed() };
        for cell in self.cells() {
            let curve = centre.offset(f64::from(cell) + 0.5 - f64::from(width) / 2.0);
            self.ways.push(Way::new(curve, Role::Lane, self.limit, self.is_reserved(cell)));
        }
    }

    fn loading_area(&mut self, area: &LoadingArea) {
        let seen = |cell| if self.direction == Direction::Forward { cell } else { self.section.width() - 1 - cell };
        let (kerb, bay) = (seen(area.kerb_cell()), seen(area.bay_cell()));
        let middle = LoadingArea::TAPER..self.length - LoadingArea::TAPER;
        for cell in self.cells() {
            if cell != kerb {
                self.path(0..self.length, cell, cell, Role::Lane);
                continue;
            }
            for (beside, role) in [(kerb, Role::Lane), (bay, Role::Bay)] {
                self.path(0..middle.start, kerb, beside, Role::Link { zone: 0, kind: LinkKind::Primary });
                self.path(middle.clone(), beside, beside, role);
                self.path(middle.end..self.length, beside, kerb, Role::Link { zone: 1, kind: LinkKind::Primary });
            }
        }
    }
}

/// How many a straight has for so many neighbouring lanes.
fn change_points(lanes: i32, length: i32) -> i32 {
    if lanes > 1 { (lanes - 1).max(length / CHANGE_SPACING).min(length / CHANGE_NEEDS) } else { 0 }
}

/// A straight road has no more paths than this.
pub(super) fn most_paths(section: &CrossSection, length: i32) -> i32 {
    let lanes = [Direction::Forward, Direction::Backward].map(|way| section.cells_running(way).count() as i32);
    lanes.into_iter().map(|lanes| lanes.max((4 * lanes - 2) * change_points(lanes, length))).sum()
}

/// More change points than the longest road has.
const ZONES_PER_RUN: u16 = 1000;

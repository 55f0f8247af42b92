//! The sizes that a level's entries may have. All later code assumes that these checks have passed.

use std::ops::RangeInclusive;

use super::{Flow, HoldingArea, Kind, Load, LoadingArea, Mode, Object, Service, Settings, Shape};
use crate::limits;

/// Says which value lies outside which bounds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OutOfBounds(pub(crate) String);

/// An entry of a level.
pub(crate) trait Bounded {
    fn check_bounds(&self) -> Result<(), OutOfBounds>;
}

pub(crate) fn within<T>(what: &str, value: T, range: RangeInclusive<T>) -> Result<(), OutOfBounds>
where
    T: PartialOrd + std::fmt::Display,
{
    let refusal = || OutOfBounds(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()));
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

/// Whether some text may name an entry or a destination.
pub fn check_name(name: &str) -> Result<(), OutOfBounds> {
    if name.trim().is_empty() {
        return Err(OutOfBounds("a name can't be empty".into()));
    }
    if name.contains(char::is_control) {
        return Err(OutOfBounds("a name can't hold a line break or another control character".into()));
    }
    within("the length of a name", name.chars().count(), 1..=limits::NAME_LENGTH)
}

impl Object {
    /// Whether its place and sizes are within the limits.
    pub fn check(&self) -> Result<(), OutOfBounds> {
        within("the x of `at`", self.at.x, -limits::COORDINATE..=limits::COORDINATE)?;
        within("the y of `at`", self.at.y, -limits::COORDINATE..=limits::COORDINATE)?;
        if let Some(speed) = self.kind.speed() {
            within("`speed`", speed, 1..=limits::SPEED_LIMIT)?;
        }
        let length = |length, least| within("`length`", length, least..=limits::OBJECT_LENGTH);
        match &self.kind {
            Kind::Water(water) => check_sides(water.length, water.width, 2 * limits::COORDINATE),
            Kind::Junction(junction) => {
                check_sides(junction.length, junction.width, limits::JUNCTION_SIDE)?;
                within("the number of arms with `arrows`", junction.arrows.len(), 0..=limits::JUNCTION_ARMS)?;
                within("the number of `links`", junction.links.len(), 0..=limits::JUNCTION_LINKS)
            }
            Kind::Road(road) => road.shape.check(Mode::Road, self.width()),
            Kind::Rail(track) => track.shape.check(Mode::Rail, self.width()),
            Kind::Channel(track) => track.shape.check(Mode::Water, self.width()),
            Kind::Switch(switch) => check_branch(switch.branch, Mode::Rail),
            Kind::Fork(switch) => check_branch(switch.branch, Mode::Water),
            Kind::LoadingArea(area) => {
                length(area.length, LoadingArea::LEAST_LENGTH)?;
                let kerb = area.lanes.lane(area.kerb_cell() as usize);
                kerb.map(drop).ok_or_else(|| OutOfBounds("the bay must lie beside a lane, not a median".into()))
            }
            Kind::Station(station) => length(station.length, 1),
            Kind::Dock(dock) => length(dock.length, 1),
            Kind::CranePath(path) => {
                length(path.length, HoldingArea::BAY_LENGTH)?;
                within("`reach_left`", path.reach_left, 0..=limits::CRANE_REACH)?;
                within("`reach_right`", path.reach_right, 0..=limits::CRANE_REACH)?;
                let room = (path.length / limits::CELLS_PER_CRANE).max(1) as u32;
                within("`cranes`, on a path of this length,", path.cranes, 1..=room)
            }
            Kind::HoldingArea(area) => {
                within("`bays`", area.bays, 1..=limits::BAYS)?;
                within("`rows`", area.rows, 1..=limits::ROWS)?;
                within("`height`", area.height, 1..=limits::STACK_HEIGHT)?;
                area.check_stock().map_err(OutOfBounds)
            }
            Kind::Depot(_) | Kind::LevelCrossing(_) | Kind::Portal(_) => Ok(()),
        }
    }
}

fn check_sides(length: i32, width: i32, most: i32) -> Result<(), OutOfBounds> {
    within("`length`", length, 1..=most)?;
    within("`width`", width, 1..=most)
}

fn check_branch(branch: Shape, mode: Mode) -> Result<(), OutOfBounds> {
    if matches!(branch, Shape::Straight(_)) {
        return Err(OutOfBounds("a `branch` must be an arc or an S-bend".into()));
    }
    branch.check(mode, mode.width())
}

impl Shape {
    pub(crate) fn check(self, mode: Mode, width: i32) -> Result<(), OutOfBounds> {
        match self {
            Shape::Straight(length) => within("the length of a `straight`", length, 1..=limits::OBJECT_LENGTH),
            Shape::Arc { radius, .. } => within("`radius`", radius, mode.least_radius()..=limits::CURVE_SIZE),
            Shape::SBend { length, shift } => {
                within("`length`", length, 1..=limits::CURVE_SIZE)?;
                within("the size of `shift`", shift.unsigned_abs(), 1..=length as u32)?;
                let least = Shape::least_s_bend(shift, mode.least_radius(), width);
                within("`length`, for this shift,", length, least..=limits::CURVE_SIZE)
            }
        }
    }

    /// The length of the shortest S-bend whose inner edge is no tighter than `radius`.
    pub(crate) fn least_s_bend(shift: i32, radius: i32, width: i32) -> i32 {
        let shift = f64::from(shift).abs();
        let squared = shift * f64::from(4 * radius + 2 * width) - shift * shift;
        squared.max(0.0).sqrt().ceil().max(shift) as i32
    }
}

impl Bounded for Object {
    fn check_bounds(&self) -> Result<(), OutOfBounds> {
        self.check()
    }
}

impl Bounded for Service {
    fn check_bounds(&self) -> Result<(), OutOfBounds> {
        self.check().map_err(OutOfBounds)
    }
}

impl Bounded for Flow {
    fn check_bounds(&self) -> Result<(), OutOfBounds> {
        within("`laps`", self.laps, 0..=limits::LAPS)?;
        self.from.iter().chain(&self.to).try_for_each(|name| check_name(name))?;
        match self.load {
            Load::PerHour(trips) => within("`per_hour`", trips, 0..=limits::TRIPS_PER_HOUR),
            Load::Fleet(trucks) => within("`fleet`", trucks, 0..=limits::TRUCKS),
        }
    }
}

impl Bounded for Settings {
    fn check_bounds(&self) -> Result<(), OutOfBounds> {
        within("`fleet_cap`", self.fleet_cap.unwrap_or(0), 0..=limits::TRUCKS)
    }
}

//! Containers as a level lists them: a visitor's exact cargo, and a holding area's starting stock.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::timetable::is_default;
use super::{HoldingArea, Name};
use crate::limits;

/// A container's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// 1x2 cells: 20 ft, one TEU.
    Short,
    /// 1x4 cells: 40 ft, two TEU.
    Long,
}

impl Size {
    pub const ALL: [Size; 2] = [Size::Short, Size::Long];

    pub fn cells(self) -> i32 {
        2 * self.teu() as i32
    }

    pub fn teu(self) -> u32 {
        self as u32 + 1
    }
}

/// Some containers that go the same way.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lot {
    /// Their destination.
    pub to: Name,
    /// The timetable entry that they are booked on. Without it they take the first visitor for their destination.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub long: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub short: u32,
}

impl Lot {
    pub fn new(to: impl Into<Name>, long: u32, short: u32) -> Lot {
        Lot { to: to.into(), on: None, long, short }
    }

    pub fn count(&self) -> u64 {
        u64::from(self.long) + u64::from(self.short)
    }

    /// The size of each container.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = Size> + use<> {
        std::iter::repeat_n(Size::Long, self.long as usize).chain(std::iter::repeat_n(Size::Short, self.short as usize))
    }

    /// The long and the short containers in all these lots.
    pub fn totals(lots: &[Lot]) -> (u64, u64) {
        lots.iter().fold((0, 0), |(long, short), lot| (long + u64::from(lot.long), short + u64::from(lot.short)))
    }

    pub(super) fn check(&self) -> Result<(), String> {
        [&self.to].into_iter().chain(&self.on).try_for_each(check_name)
    }
}

pub(super) fn check_name(name: &Name) -> Result<(), String> {
    if name.trim().is_empty() || name.chars().count() > limits::NAME_LENGTH {
        return Err(format!("a destination or other name has 1 to {} characters", limits::NAME_LENGTH));
    }
    Ok(())
}

/// How cranes choose a stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// On containers that leave later, so that little is buried.
    #[default]
    ByDeparture,
    /// On the lowest stack, as if departures were unknown.
    Lowest,
}

impl HoldingArea {
    /// An empty area.
    pub fn new(bays: i32, rows: i32, height: u32) -> HoldingArea {
        HoldingArea { bays, rows, height, stacking: Stacking::ByDeparture, stock: Vec::new() }
    }

    /// Whether so many containers fit, with room left to dig out any of them.
    pub fn holds(&self, long: u64, short: u64) -> bool {
        let height = u64::from(self.height.max(1));
        let slots = |count: u64, per_slot: u64| if count == 0 { 0 } else { (count + height - 1).div_ceil(per_slot) };
        slots(long, height) + slots(short, 2 * height) <= (i64::from(self.bays) * i64::from(self.rows)).max(0) as u64
    }

    /// Says what is wrong with the starting stock, if anything.
    pub fn check_stock(&self) -> Result<(), String> {
        self.stock.iter().try_for_each(Lot::check)?;
        let (long, short) = Lot::totals(&self.stock);
        if long + short > limits::STOCK {
            return Err(format!("a stock of {} containers is over the limit of {}", long + short, limits::STOCK));
        }
        let too_much = || format!("a stock of {long} long and {short} short containers leaves no room for digging");
        self.holds(long, short).then_some(()).ok_or_else(too_much)
    }
}
